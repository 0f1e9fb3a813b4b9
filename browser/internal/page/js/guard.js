// A guard around real pointer events. They are sent separately, so the page may move between aiming and pressing.
import { checkUnchanged } from "./changes.js";
import { watchDrag } from "./drags.js";
import { divertNewTab } from "./links.js";
import { reaches } from "./parts.js";
import { ownTimer } from "./reactions.js";
import { noteUnfocusedField } from "./readback.js";
import { elementOf, nodeNumbered, Refusal } from "./registry.js";
import { hitOf } from "./shadows.js";

/** @typedef {import("./reach.js").Aim} Aim */

export const buttonEvents = "pointerdown mousedown pointerup mouseup click auxclick dblclick contextmenu".split(" ");
let guardVerdict = "none";
let guardListeners = new AbortController();
/** Tells what came of the press. @type {() => object} */
let guardReport = () => ({});

let pointerArrived = false;

/** Call it before the pointer moves to a point that is to be pressed. */
export function expectPointer() {
  pointerArrived = false;
  addEventListener("pointermove", notePointer, true);
  return {};
}

/** @param {Event} event */
function notePointer(event) {
  pointerArrived ||= event.isTrusted;
}

/**
 * Lets the next real press through only if it lands on the node, still unchanged. A frame's holder stops every press.
 * @param {Aim & {stopAll?: boolean, inWindow?: boolean, drag?: import("./drags.js").Drag}} aim
 */
export function armGuard(aim) {
  const node = aim.stopAll ? null : nodeNumbered(aim.node);
  // A tab that is not on the screen draws late, and until then its input goes to the wrong frame, or nowhere.
  if (aim.inWindow && !pointerArrived) throw new Refusal("stable", "is not yet drawn where the pointer would reach it");
  disarmGuard();
  guardVerdict = "none";
  guardReport = () => ({});
  const listeners = new AbortController();
  guardListeners = listeners;
  /** @param {Event} event */
  const judge = (event) => {
    if (!event.isTrusted) return;
    if (guardVerdict === "none") {
      guardVerdict = node && landsOn(event, node, aim) ? "passed" : "stopped";
      const hit = /** @type {HTMLElement} */ (hitOf(event));
      noteUnfocusedField(hit);
      if (aim.drag) guardReport = watchDrag(hit, aim.drag, listeners.signal);
      else if (aim.inWindow) guardReport = divertNewTab(hit, listeners.signal);
    }
    if (guardVerdict !== "passed") swallow(event);
  };
  for (const type of buttonEvents) addEventListener(type, judge, { capture: true, signal: listeners.signal });
  ownTimer(() => listeners.abort(), 5000);
  return {};
}

/** @param {Event} event */
export function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {Event} event @param {Node} node @param {Aim} aim */
export function landsOn(event, node, aim) {
  try {
    checkUnchanged(node, aim.version);
  } catch {
    return false;
  }
  const hit = hitOf(event);
  return hit instanceof Element && reaches(hit, elementOf(node), aim);
}

export function disarmGuard() {
  guardListeners.abort();
  return { verdict: guardVerdict, ...guardReport() };
}
