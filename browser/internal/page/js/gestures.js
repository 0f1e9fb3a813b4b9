// The pointer: a guard around real events, and made-up ones where real ones would take the focus.
import { domContains, domHas, domMatches, domParent } from "./dom.js";
import { checkedNode, elementAt, openPoint, reaches } from "./reach.js";
import { checkUnchanged, elementOf, nearest, nodeNumbered, parentOf, Refusal } from "./registry.js";

/** @typedef {import("./reach.js").Aim} Aim */
/** @typedef {import("./reach.js").Point} Point */

export const buttonEvents = "pointerdown mousedown pointerup mouseup click auxclick dblclick contextmenu".split(" ");
let guardVerdict = "none";
let guardListeners = new AbortController();

/**
 * Lets the next real press through only if it lands on the node, still unchanged.
 * The page may move between aiming and pressing. A frame's holder stops every press.
 * @param {Aim & {stopAll: boolean}} aim
 */
export function armGuard(aim) {
  const node = aim.stopAll ? null : nodeNumbered(aim.node);
  disarmGuard();
  guardVerdict = "none";
  const listeners = new AbortController();
  guardListeners = listeners;
  /** @param {Event} event */
  const judge = (event) => {
    if (!event.isTrusted) return;
    if (guardVerdict === "none") guardVerdict = node && landsOn(event, node, aim.version) ? "passed" : "stopped";
    if (guardVerdict === "passed") return listeners.abort();
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of buttonEvents) addEventListener(type, judge, { capture: true, signal: listeners.signal });
  setTimeout(() => listeners.abort(), 5000);
  return {};
}

/** @param {Event} event @param {Node} node @param {number} version */
export function landsOn(event, node, version) {
  try {
    checkUnchanged(node, version);
  } catch {
    return false;
  }
  const hit = event.composedPath()[0];
  return hit instanceof Element && reaches(hit, elementOf(node));
}

export function disarmGuard() {
  guardListeners.abort();
  return { verdict: guardVerdict };
}

/** @param {Element} target @param {string} type @param {Point} point @param {PointerEventInit} [more] */
function pointerEvent(target, type, point, more) {
  const passes = !/enter|leave/.test(type);
  const init = {
    ...{ bubbles: passes, cancelable: passes, composed: true, view: window, clientX: point.x, clientY: point.y },
    ...{ pointerId: 1, pointerType: "mouse", isPrimary: true, ...more },
  };
  return target.dispatchEvent(
    /pointer|^click|menu/.test(type) ? new PointerEvent(type, init) : new MouseEvent(type, init),
  );
}

/** @type {Element | null} */
let hovered = null;

/** @param {Point} point @param {number} buttons */
function movePointer(point, buttons) {
  const hit = elementAt(point) ?? document.documentElement;
  for (const kind of ["pointer", "mouse"]) {
    if (hit !== hovered) {
      if (hovered) pointerEvent(hovered, `${kind}out`, point, { buttons, relatedTarget: hit });
      for (let left = hovered; left && !domContains(left, hit); left = domParent(left)) {
        pointerEvent(left, `${kind}leave`, point, { buttons });
      }
      pointerEvent(hit, `${kind}over`, point, { buttons, relatedTarget: hovered });
      for (let entered = /** @type {Element | null} */ (hit); entered && !domContains(entered, hovered); ) {
        pointerEvent(entered, `${kind}enter`, point, { buttons });
        entered = domParent(entered);
      }
    }
    pointerEvent(hit, `${kind}move`, point, { buttons });
  }
  hovered = hit;
  return hit;
}

/** @param {Aim} aim */
function aimedPoint(aim) {
  const node = checkedNode(aim);
  const point = openPoint(node, aim.at);
  if (!point) throw new Refusal("stable", "is still moving");
  return { point, element: elementOf(node) };
}

/** @param {Element} hit @param {Point} point @param {PointerEventInit} init */
function pressButton(hit, point, init) {
  const wantsMouse = pointerEvent(hit, "pointerdown", point, { ...init, pressure: 0.5 });
  if (wantsMouse && !pointerEvent(hit, "mousedown", point, init)) return wantsMouse;
  const focusable = nearest(hit, (at) => at instanceof HTMLElement && (at.tabIndex >= 0 || domHas(at, "tabindex")));
  if (focusable instanceof HTMLElement) focusable.focus({ preventScroll: true });
  return wantsMouse;
}

/** @param {Aim & {right?: boolean, double?: boolean}} request */
export function makeClick(request) {
  const { point, element } = aimedPoint(request);
  const hit = movePointer(point, 0);
  // The page has had its turn in those handlers.
  if (!reaches(elementAt(point), elementOf(checkedNode(request)))) throw new Refusal("stable", "is still moving");
  const link = nearest(hit, (at) => domMatches(at, "a[href]"));
  const opened = link instanceof HTMLAnchorElement ? divertNewTab(link) : null;
  const button = request.right ? 2 : 0;
  for (let detail = 1; detail <= (request.double ? 2 : 1); detail++) {
    const wantsMouse = pressButton(hit, point, { button, buttons: request.right ? 2 : 1, detail });
    if (request.right) pointerEvent(hit, "contextmenu", point, { button });
    const under = hit.isConnected ? hit : element;
    pointerEvent(under, "pointerup", point, { button });
    if (wantsMouse) pointerEvent(under, "mouseup", point, { button, detail });
    pointerEvent(under, request.right ? "auxclick" : "click", point, { button, detail });
  }
  if (request.double) pointerEvent(hit, "dblclick", point, { detail: 2 });
  return { opens: opened?.() };
}

/**
 * The browser takes the focus when a link opens a tab. So, once the page has had the
 * click and let it be, this stops that, for Action to open the tab behind instead.
 * @param {HTMLAnchorElement} link @returns {(() => string) | null} Ends the watch, and gives the address if it was stopped.
 */
function divertNewTab(link) {
  const target = link.target || document.querySelector("base[target]")?.getAttribute("target");
  if (target?.toLowerCase() !== "_blank" || !/^https?:/.test(link.href) || link.hasAttribute("download")) return null;
  const listeners = new AbortController();
  let address = "";
  /** @param {Event} event */
  const divert = (event) => {
    if (event.defaultPrevented || !(event.cancelBubble || event.currentTarget === window)) return;
    event.preventDefault();
    address = /^https?:/.test(link.href) ? link.href : "";
  };
  /** @type {EventTarget[]} */
  const path = [document, window];
  for (let at = /** @type {Element | null} */ (link); at; at = parentOf(at)) path.push(at);
  for (const stop of path) stop.addEventListener("click", divert, { signal: listeners.signal });
  return () => {
    listeners.abort();
    return address;
  };
}

/** @param {Aim} aim */
export function makeHover(aim) {
  movePointer(aimedPoint(aim).point, 0);
  return {};
}

/**
 * Makes a drag, unless real events can: a real one of a draggable element would start the system's own.
 * @param {{from: Aim, to: Aim, hasRealPointer: boolean}} request
 */
export function makeDrag(request) {
  const from = aimedPoint(request.from);
  const to = openPoint(checkedNode(request.to), request.to.at);
  if (!to) throw new Refusal("visible", "and its destination cannot both be seen at once");
  const draggable = nearest(from.element, (at) => at instanceof HTMLElement && at.draggable);
  if (draggable) return { made: true, dropped: dragAndDrop(draggable, from.point, to) };
  if (request.hasRealPointer) return { made: false };
  pressButton(movePointer(from.point, 0), from.point, { buttons: 1, detail: 1 });
  for (let step = 1; step <= 8; step++) {
    const along = (/** @type {number} */ start, /** @type {number} */ end) => start + ((end - start) * step) / 8;
    movePointer({ x: along(from.point.x, to.x), y: along(from.point.y, to.y) }, 1);
  }
  for (const type of ["pointerup", "mouseup"]) pointerEvent(elementAt(to) ?? from.element, type, to);
  return { made: true };
}

/** @param {Element} source @param {Point} from @param {Point} to */
function dragAndDrop(source, from, to) {
  const dataTransfer = new DataTransfer();
  /** @param {Element} target @param {string} type @param {Point} point */
  const send = (target, type, point) => {
    const init = { bubbles: true, cancelable: true, composed: true, clientX: point.x, clientY: point.y, dataTransfer };
    return target.dispatchEvent(new DragEvent(type, init));
  };
  if (!send(source, "dragstart", from)) return false;
  const target = elementAt(to) ?? source;
  send(source, "drag", to);
  send(target, "dragenter", to);
  // A drop zone says yes by cancelling this event.
  const accepted = !send(target, "dragover", to);
  send(target, accepted ? "drop" : "dragleave", to);
  send(source, "dragend", to);
  return accepted;
}
