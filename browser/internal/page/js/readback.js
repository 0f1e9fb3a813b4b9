// Reads entered text back once the page has finished reacting to it.
import { domContains, domMatches } from "./dom.js";
import { editedText, isField, isInput } from "./facts.js";
import { elementAt } from "./reach.js";
import { ownTimer, watchReaction } from "./reactions.js";
import { elementOf, focusedElement, nearest, nodeNumbered } from "./registry.js";

const suggestingSelector = `[role=combobox],[role=searchbox],[type=search],[list],[aria-autocomplete]:not([aria-autocomplete=none]),
  [aria-haspopup],[aria-expanded],input[autocomplete=off]`;
/**
 * Fields that were seen without the focus, and so survive losing it. An editor that opens in place may not.
 * @type {WeakSet<Element>}
 */
const seenUnfocused = new WeakSet();
/** @type {HTMLElement | null} */
let leftField = null;
let isReacting = () => false;
/** Reports whether something has appeared since the text began, which may be a list of suggestions. */
let hasShownMore = () => false;
let stopWatching = () => {};

/** @param {HTMLElement} element */
export function textIn(element) {
  return isField(element) ? element.value : editedText(element);
}

/** Call it before a field is given the focus. @param {HTMLElement} field */
export function noteUnfocusedField(field) {
  if (focusedElement() !== field) seenUnfocused.add(field);
}

/** @param {HTMLElement} field */
export function beginEntry(field) {
  noteUnfocusedField(field);
  stopWatching();
  const below = () => {
    const box = field.getBoundingClientRect();
    return [14, 32].map((gap) => elementAt({ x: box.x + Math.min(box.width / 2, 40), y: box.bottom + gap }));
  };
  const wasBelow = below();
  /** @type {Node[]} */
  const added = [];
  const arrivals = new MutationObserver((records) => {
    for (const record of records) added.push(...record.addedNodes);
  });
  arrivals.observe(document, { subtree: true, childList: true });
  const isShown = (/** @type {Node} */ node) =>
    node instanceof Element && !domContains(field, node) && node.getBoundingClientRect().height > 0;
  hasShownMore = () => added.some(isShown) || below().some((element, i) => element !== wasBelow[i]);
  stopWatching = () => arrivals.disconnect();
  ownTimer(stopWatching, 10_000);
  isReacting = watchReaction();
}

/** Reports the same number, or else the same letters and digits. @param {string} one @param {string} other */
function saysTheSame(one, other) {
  const [first, second] = [one, other].map((text) => Number(text.replace(/[\s,%\p{Sc}]/gu, "") || Number.NaN));
  if (one.includes(".") || other.includes(".") || first === second) {
    if (Number.isFinite(first) && Number.isFinite(second)) return first === second;
  }
  const bare = (/** @type {string} */ text) => text.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
  return bare(one) === bare(other);
}

/**
 * Compares in the page, so that a password never leaves it.
 * @param {{node: number, text: string, append?: boolean, before?: string}} request
 */
export function readField(request) {
  const field = elementOf(nodeNumbered(request.node));
  const text = textIn(field);
  const wanted = request.text.replace(/\r\n?/g, "\n");
  let holds = text === wanted;
  if (isInput(field, "range")) holds = +text === +wanted;
  else if (request.append) holds = text.endsWith(wanted) && (text !== request.before || wanted === "");
  return { holds, reformatted: saysTheSame(text, wanted), reacting: isReacting() };
}

/**
 * Takes the focus from a field, since a page may save or cut the text only then. Where that could close a list of
 * suggestions, or the field itself, the page hears only of the field's "change".
 * @param {{node: number}} request
 */
export function leaveField(request) {
  const field = elementOf(nodeNumbered(request.node));
  // The page has sent the focus on, as one does between the digits of a code.
  if (focusedElement() !== field) return { left: true };
  const suggests = domMatches(field, suggestingSelector) || nearest(field, (at) => domMatches(at, "[role=combobox]"));
  const left = seenUnfocused.has(field) && !suggests && !hasShownMore();
  isReacting = watchReaction();
  if (left) {
    field.blur();
    leftField = field;
  } else if (isField(field)) sendChange(field);
  return { left };
}

/** Gives the focus back for the keys that follow. */
export function returnToField() {
  if (leftField) refocus(leftField);
  leftField = null;
  return {};
}

/** Focuses the field again, unless the page has sent the focus elsewhere. @param {HTMLElement} field */
function refocus(field) {
  if (focusedElement() === document.body) field.focus({ preventScroll: true });
}

/**
 * Has the browser send "change", by taking the focus away for a moment and hiding that from the page.
 * @param {HTMLElement} field
 */
function sendChange(field) {
  const over = new AbortController();
  for (const type of ["blur", "focusout", "focus", "focusin"]) {
    const hide = (/** @type {Event} */ event) => event.composedPath()[0] === field && event.stopImmediatePropagation();
    addEventListener(type, hide, { capture: true, signal: over.signal });
  }
  field.blur();
  refocus(field);
  over.abort();
}
