// Synthetic key presses, for a browser that offers no real ones. They have no
// effect by themselves, so the usual effects are produced here.
import { domMatches } from "./dom.js";
import { isField, isInput } from "./facts.js";
import { insertText } from "./fields.js";
import { focusedElement, Refusal } from "./registry.js";

/** @typedef {{key: string, code: string, keyCode: number, text: string, ctrlKey: boolean, altKey: boolean, shiftKey: boolean, metaKey: boolean}} Stroke */

/** @param {{strokes: Stroke[]}} request */
export function makeKeys(request) {
  const receiver = focusedElement() ?? document.body;
  if (request.strokes.some((stroke) => needsRealKey(receiver, stroke))) {
    throw new Refusal("real", "needs a real key for that");
  }
  for (const stroke of request.strokes) {
    const element = /** @type {HTMLElement} */ (focusedElement() ?? document.body);
    const send = (/** @type {string} */ type) =>
      element.dispatchEvent(new KeyboardEvent(type, { ...stroke, bubbles: true, cancelable: true, composed: true }));
    if (send("keydown") && (stroke.text === "" || send("keypress"))) applyDefaultEffect(element, stroke);
    send("keyup");
  }
  return {};
}

/**
 * Reports a key whose effect is the browser's own, and is not produced here.
 * @param {Element} element
 * @param {Stroke} stroke
 */
function needsRealKey(element, stroke) {
  const edits = isField(element) || /** @type {HTMLElement} */ (element).isContentEditable;
  if (element instanceof HTMLSelectElement) return stroke.key !== "Tab";
  if (stroke.ctrlKey || stroke.metaKey) return edits && /^([cvxyz]|Arrow.*|Home|End)$/i.test(stroke.key);
  // A combo box takes these for its list.
  if (/^Arrow(Up|Down)$/.test(stroke.key) && domMatches(element, "[role=combobox]")) return false;
  return /^(Arrow.*|Home|End|Page.*)$/.test(stroke.key) && (edits || element === document.body);
}

/** @param {HTMLElement} element @param {Stroke} stroke */
function applyDefaultEffect(element, stroke) {
  const isButton = domMatches(element, "button,summary") || isInput(element, "button", "submit", "reset");
  const isToggle = isInput(element, "checkbox", "radio");
  if (stroke.key === "Tab") return moveFocus(element, stroke.shiftKey ? -1 : 1);
  if (stroke.key === "Enter" && (isButton || domMatches(element, "a[href]"))) return element.click();
  if (stroke.key === " " && (isButton || isToggle)) return element.click();
  if (stroke.key === "Enter" && element instanceof HTMLInputElement) return submitFrom(element);
  if (stroke.key === "a" && (stroke.ctrlKey || stroke.metaKey)) return document.execCommand("selectAll");
  if (!isField(element) && !element.isContentEditable) return;
  if (stroke.key === "Backspace") return insertText(element, "");
  if (stroke.key === "Delete") return document.execCommand("forwardDelete");
  if (stroke.text !== "") insertText(element, stroke.text.replace("\r", "\n"));
}

/** @param {HTMLInputElement} input */
function submitFrom(input) {
  const button = Array.from(input.form?.elements ?? []).find(
    (control) => /** @type {HTMLInputElement} */ (control).type === "submit",
  );
  if (button instanceof HTMLElement) button.click();
  else input.form?.requestSubmit();
}

/** @param {HTMLElement} from @param {number} step */
function moveFocus(from, step) {
  const stops = Array.from(document.querySelectorAll("*")).filter(
    (at) =>
      at instanceof HTMLElement && at.tabIndex >= 0 && !domMatches(at, ":disabled") && at.getClientRects().length > 0,
  );
  /** @type {HTMLElement | undefined} */ (stops.at((stops.indexOf(from) + step) % stops.length))?.focus();
}
