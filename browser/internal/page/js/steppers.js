// Sliders and spin buttons that a page draws itself, and that tell their value through ARIA.
import { currentVersion } from "./changes.js";
import { domAttribute, domMatches } from "./dom.js";
import { isField } from "./facts.js";
import { elementOf, nearest, nodeNumbered, parentOf, Refusal } from "./registry.js";

/** @param {Element} element */
export function isStepper(element) {
  const isTyped = isField(element) || /** @type {HTMLElement} */ (element).isContentEditable;
  return !isTyped && domMatches(element, ":is([role=slider],[role=spinbutton])[aria-valuenow]");
}

/** @param {Element} element @param {string} attribute */
function ariaNumber(element, attribute) {
  return Number.parseFloat(domAttribute(element, attribute) ?? "");
}

/** A bound that the page does not give is NaN. @param {Element} element */
export function stepperRange(element) {
  return { min: ariaNumber(element, "aria-valuemin"), max: ariaNumber(element, "aria-valuemax") };
}

/** Returns the number that the text stands for. @param {Element} element @param {string} text */
export function checkStepperValue(element, text) {
  const { min, max } = stepperRange(element);
  const value = text.trim() === "" ? Number.NaN : Number(text);
  if (Number.isFinite(value) && !(value < min || value > max)) return value;
  throw new Refusal("value", `takes a number${min <= max ? ` from ${min} to ${max}` : ""}`);
}

/** perUnit is about how many pixels the thumb moves for one unit, or 0 if it has no track. @param {{node: number}} request */
export function readStepper(request) {
  const element = elementOf(nodeNumbered(request.node));
  const { min, max } = stepperRange(element);
  const isSlider = domMatches(element, "[role=slider]");
  const vertical = !isSlider || domAttribute(element, "aria-orientation") === "vertical";
  const lengthOf = (/** @type {Element} */ at) => at.getBoundingClientRect()[vertical ? "height" : "width"];
  const isThumb = isSlider && lengthOf(element) < 80 && max > min;
  const track = isThumb ? nearest(parentOf(element), (at) => lengthOf(at) > 3 * lengthOf(element)) : null;
  return {
    now: ariaNumber(element, "aria-valuenow") || 0,
    span: max - min || 0,
    perUnit: track ? lengthOf(track) / (max - min) : 0,
    vertical,
    version: currentVersion(),
  };
}
