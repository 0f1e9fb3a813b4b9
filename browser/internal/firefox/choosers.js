/**
 * Keeps file inputs from opening their chooser. Firefox can do that only for a whole session, which would leave the person
 * without one. This runs among the page's own scripts, since the click on an input outside the document reaches no listener.
 * @param {number} cancels Whether the page hears that each chooser was cancelled.
 * @param {number} longest In milliseconds.
 */
export function holdChoosers(cancels, longest) {
  const key = Symbol.for("action.choosers");
  Reflect.get(window, key)?.end();
  const listeners = new AbortController();
  const { signal } = listeners;
  /** @type {HTMLInputElement | null} */
  let asked = null;
  let wake = () => {};

  /** @param {unknown} target @returns {target is HTMLInputElement} */
  const isFileInput = (target) => target instanceof HTMLInputElement && target.type === "file";
  /** @param {HTMLInputElement} input */
  const take = (input) => {
    asked ??= input;
    wake();
    if (cancels) setTimeout(() => input.dispatchEvent(new Event("cancel", { bubbles: true })));
  };
  /** @param {Event} event */
  const stop = (event) => {
    if (event.defaultPrevented || !isFileInput(event.currentTarget)) return;
    event.preventDefault();
    take(event.currentTarget);
  };
  /** @param {unknown} target */
  const watch = (target) => isFileInput(target) && target.addEventListener("click", stop, { signal });
  addEventListener("click", (event) => watch(event.composedPath()[0]), { capture: true, signal });

  const inputs = HTMLInputElement.prototype;
  for (const name of ["click", "dispatchEvent", "showPicker"]) {
    const before = Object.getOwnPropertyDescriptor(inputs, name);
    const original = Reflect.get(inputs, name);
    /** @this {HTMLInputElement} @param {unknown[]} given */
    const value = function (...given) {
      if (name === "showPicker" && !signal.aborted && isFileInput(this)) return take(this);
      const [event] = given;
      if (!signal.aborted && isFileInput(this) && event instanceof MouseEvent && event.type === "click") {
        // One that cannot be cancelled could not be stopped.
        if (!event.cancelable) given[0] = new MouseEvent("click", { bubbles: event.bubbles, cancelable: true });
      }
      watch(this);
      return original.apply(this, given);
    };
    Reflect.defineProperty(inputs, name, { value, configurable: true, writable: true });
    signal.addEventListener("abort", () => {
      if (Reflect.get(inputs, name) !== value) return;
      if (before) Reflect.defineProperty(inputs, name, before);
      else Reflect.deleteProperty(inputs, name);
    });
  }

  const end = () => listeners.abort();
  /** @param {number} wait @param {number} linger */
  const release = async (wait, linger) => {
    if (!asked && wait > 0) {
      await new Promise((settle) => {
        wake = () => settle(null);
        setTimeout(wake, wait);
      });
    }
    setTimeout(end, linger);
    for (const type of ["pointerdown", "keydown"]) {
      addEventListener(type, (event) => event.isTrusted && end(), { capture: true, signal });
    }
    return asked && [asked, asked.multiple];
  };
  Reflect.defineProperty(window, key, { value: { end, release }, configurable: true });
  signal.addEventListener("abort", () => Reflect.deleteProperty(window, key));
  setTimeout(end, longest);
}
