/**
 * Firefox does not show a page's listeners to a driver. So this runs before the page's own scripts, and records the
 * elements that are given one for a press. It leaves a function that the page script can ask.
 */
export function recordListeners() {
  const presses = new Set(["click", "dblclick", "mousedown", "mouseup", "pointerdown", "pointerup"]);
  // A framework's root listens for every kind of event.
  const mostOwnListeners = 40;
  /** @type {WeakMap<object, {all: number, hearsPress: boolean}>} */
  const listeners = new WeakMap();
  const { apply } = Reflect;
  const { get, set } = WeakMap.prototype;
  EventTarget.prototype.addEventListener = new Proxy(EventTarget.prototype.addEventListener, {
    apply(add, target, given) {
      apply(add, target, given);
      if (!(target instanceof Element)) return;
      const { all = 0, hearsPress = false } = apply(get, listeners, [target]) ?? {};
      apply(set, listeners, [target, { all: all + 1, hearsPress: hearsPress || presses.has(given[0]) }]);
    },
  });
  /** @param {HTMLElement} element */
  const listens = (element) => {
    const own = apply(get, listeners, [element]);
    if (own?.all > mostOwnListeners) return false;
    return !!(own?.hearsPress || element.onclick || element.onmousedown || element.onpointerdown);
  };
  Object.defineProperty(window, Symbol.for("action.listens"), { value: listens });
}
