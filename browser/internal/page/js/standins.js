// Editors, sliders and switches often keep their real input out of sight, and draw something else in its place.
import { domAll, domAttribute, domMatches } from "./dom.js";
import { faceOf, isInput } from "./facts.js";
import { focusedElement, nearest, parentOf } from "./registry.js";

const inputSelector = "textarea,input:not([type=file]),[role=textbox]";
const layerSelector = "dialog,[role=dialog],[role=alertdialog],[aria-modal=true],[aria-busy=true],[popover]";
/** How far from its widget an input may be parked. One that is put far off the page is a trap for robots. */
const farthestInput = 200;
/** A box that is larger than this around a hidden checkbox is a row or a card, where a click may mean something else. */
const largestToggle = { width: 100, height: 48 };

/** @param {Element} element */
function isSpeck(element) {
  const { width, height } = element.getBoundingClientRect();
  return width <= 2 || height <= 2;
}

/** Reports an input that its own style keeps from being seen. @param {Element} input */
function isVeiled(input) {
  const style = getComputedStyle(input);
  const hasNoRoom = Number.parseFloat(style.width) <= 2 || Number.parseFloat(style.height) <= 2;
  if (hasNoRoom || style.opacity === "0" || Number(style.zIndex) < 0) return true;
  if (/^rect\((?:[01]px,? ?){4}\)/.test(style.clip) || /^inset\((50|100)%/.test(style.clipPath)) return true;
  const parent = parentOf(input);
  return !!parent && isSpeck(parent) && getComputedStyle(parent).overflow !== "visible";
}

/** Reports a box that is one widget, made around this input. @param {Element} box @param {Element} input */
function isWidgetOf(box, input) {
  const outer = box.getBoundingClientRect();
  const inner = input.getBoundingClientRect();
  const across = Math.max(outer.left - inner.right, inner.left - outer.right);
  const down = Math.max(outer.top - inner.bottom, inner.top - outer.bottom);
  const isFar = Math.max(across, down) > farthestInput && !domMatches(input, "[role=combobox]");
  if (isFar || domAttribute(input, "tabindex") === "-1") return false;
  const isShown = (/** @type {Element} */ other) =>
    other.checkVisibility({ visibilityProperty: true }) && !isVeiled(other);
  return !Array.from(domAll(box, "input,select,textarea,button")).some(isShown);
}

/** The box that a person sees and clicks in place of a hidden input, or null. @param {Node} input */
export function standInFor(input) {
  if (!(input instanceof Element) || !domMatches(input, inputSelector)) return null;
  if (faceOf(input) !== input || input.getClientRects().length === 0 || !isVeiled(input)) return null;
  const box = nearest(parentOf(input), (at) => !isSpeck(at));
  if (!box || domMatches(box, "html,body,form,main")) return null;
  if (isInput(input, "checkbox", "radio")) {
    const { width, height } = box.getBoundingClientRect();
    if (width > largestToggle.width || height > largestToggle.height) return null;
  }
  const whole = domMatches(input, "[role=combobox]") ? withSnugWrappers(box) : box;
  return input === focusedElement() || isWidgetOf(whole, input) ? whole : null;
}

/** A combo box draws its value beside the box of its input, and over it. @param {Element} box @returns {Element} */
function withSnugWrappers(box) {
  const outer = parentOf(box);
  const isSnug = outer && outer.clientWidth <= box.clientWidth + 24 && outer.clientHeight <= box.clientHeight + 4;
  const isOverlaid = outer && getComputedStyle(box).position === "absolute" && !domMatches(outer, "body,form,main");
  return isSnug && isOverlaid ? outer : box;
}

/** Reports something that lies over a widget, even if the page has put it inside. @param {Element} part */
export function isLayer(part) {
  return domMatches(part, layerSelector) || getComputedStyle(part).position === "fixed";
}
