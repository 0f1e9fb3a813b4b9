// Text, files and scrolling.
import { editorBoxOf, pasteIntoEditor, readWholeEditor, selectAllInEditor } from "./editors.js";
import { isField, isSecret } from "./facts.js";
import { codeBoxesFrom, completedStart } from "./kept.js";
import { checkedNode, reach } from "./reach.js";
import { beginEntry, noteEditorEntry, textIn } from "./readback.js";
import { elementOf, focusedElement, nearest, nodeNumbered, Refusal } from "./registry.js";
import { isUserName } from "./secrets.js";
import { checkStepperValue, isStepper } from "./steppers.js";
import { boxOf } from "./tree.js";

/** @typedef {import("./reach.js").Aim} Aim */

const typedInputs = ["text", "search", "url", "tel", "email", "password", "number"];

/** @param {Element} element @param {...string} types */
export function fireEvents(element, ...types) {
  for (const type of types) element.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}

/**
 * Refuses text that the field would cut or alter, and says what kind of field it is, unless it is an ordinary one.
 * @param {Aim & {text: string, append?: boolean}} request
 * @returns {{kind?: "stepper" | "editor" | "boxes", number?: number, isUserName?: boolean}}
 */
export function checkText(request) {
  const element = elementOf(checkedNode(request));
  if (isStepper(element)) return { kind: "stepper", number: checkStepperValue(element, request.text) };
  if (isField(element) && element.readOnly) throw new Refusal("editable", "is read-only");
  if (editorBoxOf(element)) return { kind: "editor" };
  if (!isField(element)) return {};
  if (/^\w{2,}$/.test(request.text) && codeBoxesFrom(element).length >= request.text.length) return { kind: "boxes" };
  const whole = (request.append ? element.value : "") + request.text;
  if (element.maxLength >= 0 && whole.length > element.maxLength) {
    throw new Refusal("length", `takes at most ${element.maxLength} character${element.maxLength === 1 ? "" : "s"}`);
  }
  if (element instanceof HTMLInputElement) {
    const probe = document.createElement("input");
    for (const name of ["type", "min", "max", "step", "multiple"]) {
      if (element.hasAttribute(name)) probe.setAttribute(name, element.getAttribute(name) ?? "");
    }
    probe.value = whole;
    const same = element.type === "range" ? whole !== "" && +probe.value === +whole : probe.value === whole;
    const fault = /[\r\n]/.test(whole) ? "a line break" : "that text";
    if (!same) throw new Refusal("value", `is an input of type ${element.type}, which cannot hold ${fault}`);
  }
  return { isUserName: isSecret(element) && isUserName(whole) };
}

/**
 * Every check that comes before an action, in one call.
 * @param {Aim & {framed?: boolean, entry?: {text: string, append?: boolean}}} request
 */
export function checkTarget(request) {
  const field = request.entry && checkText({ ...request, ...request.entry });
  return { field, ...reach(request) };
}

/** @param {HTMLElement} element */
function takeFocus(element) {
  element.focus({ preventScroll: true });
  const focused = focusedElement();
  if (focused !== element && !(element.isContentEditable && focused?.contains(element))) {
    throw new Refusal("focus", "does not take the page's focus");
  }
}

/** @param {HTMLElement} element @param {boolean} all Selects everything, or else puts the caret at the end. */
function placeCaret(element, all) {
  if (isField(element)) {
    element.select();
    if (!all && element.selectionStart !== null) element.setSelectionRange(element.value.length, element.value.length);
    else if (!all) getSelection()?.collapseToEnd();
    return;
  }
  getSelection()?.selectAllChildren(element);
  if (!all) getSelection()?.collapseToEnd();
}

/**
 * Readies an element for keys. A field that already has the focus keeps its caret.
 * @param {Aim & {toEnd?: boolean, replace?: boolean}} request
 */
export function giveFocus(request) {
  const element = elementOf(checkedNode(request));
  const had = focusedElement() === element;
  if (request.toEnd) beginEntry(element);
  takeFocus(element);
  if (request.replace) selectOnArrival(codeBoxesFrom(element).slice(1));
  // A code editor keeps its own caret, and text that follows an inline completion replaces it.
  if (editorBoxOf(element) || (had && completedStart(element) !== null)) return {};
  const placesCaret = request.toEnd || (!had && (isField(element) || element.isContentEditable));
  if (placesCaret) placeCaret(element, !!request.replace);
  return {};
}

/** A box that is full takes no key, unless its character is selected. @param {HTMLInputElement[]} boxes */
function selectOnArrival(boxes) {
  const signal = AbortSignal.timeout(5000);
  for (const box of boxes) box.addEventListener("focus", () => box.select(), { once: true, signal });
}

/** @param {Aim & {text: string, append?: boolean}} request */
export function enterText(request) {
  const element = elementOf(nodeNumbered(request.node));
  // This comes first, since a read may follow even a refusal, and must not take the field for an earlier editor.
  beginEntry(element);
  checkText(request);
  const typed = !(element instanceof HTMLInputElement) || typedInputs.includes(element.type);
  if (typed) {
    takeFocus(element);
    if (editorBoxOf(element) && enterInEditor(element, request)) return {};
    placeCaret(element, !request.append);
    if (request.text === "" && (request.append || textIn(element) === "")) return {};
    if (insertBetweenKeys(element, request.text)) return {};
  }
  if (!isField(element)) throw new Refusal("editable", "does not take text");
  element.focus({ preventScroll: true });
  // The prototype's setter gets past a framework's own, which would hide the change from it.
  const set = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(element), "value")?.set;
  set?.call(element, (request.append ? element.value : "") + request.text);
  fireEvents(element, "input", "change");
  return {};
}

/**
 * Returns false, having changed nothing, for an editor that leaves the editing to the browser.
 * @param {HTMLElement} element @param {{text: string, append?: boolean}} request
 */
function enterInEditor(element, request) {
  if (!selectAllInEditor(element)) return false;
  noteEditorEntry(request.append ? readWholeEditor(element) : "");
  if (request.append && request.text === "") return true;
  if (!pasteIntoEditor(element, request.text)) insertText(element, request.text);
  return true;
}

/**
 * Many suggestion lists wait for a key. As from a phone's keyboard, it has no name, and so sets off no shortcut.
 * @param {HTMLElement} element @param {string} text
 */
export function insertBetweenKeys(element, text) {
  if (!(element instanceof HTMLInputElement)) return insertText(element, text);
  const init = { key: "Unidentified", bubbles: true, composed: true };
  element.dispatchEvent(new KeyboardEvent("keydown", init));
  const inserted = insertText(element, text);
  element.dispatchEvent(new KeyboardEvent("keyup", init));
  return inserted;
}

/**
 * Edits as the browser does for a person, so the page gets real input events.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function insertText(element, text) {
  const inputType = text === "" ? "deleteContentBackward" : "insertText";
  const init = { inputType, data: text || null, bubbles: true, cancelable: true, composed: true };
  // Rich editors take this event, cancel it, and make the change themselves.
  if (!element.dispatchEvent(new InputEvent("beforeinput", init))) return true;
  // Inserting is slow by the line, where setting a value is not.
  if (isField(element) && text.length > 20_000) return false;
  return document.execCommand(text === "" ? "delete" : "insertText", false, text);
}

/** @param {Aim & {count: number}} request */
export function checkUpload(request) {
  const input = /** @type {HTMLInputElement} */ (checkedNode(request));
  if (request.count > 1 && !input.multiple) throw new Refusal("value", "takes only one file");
  return {};
}

/** @param {{node: number, direction: string, pages: number}} request */
export function scrollNode(request) {
  const node = nodeNumbered(request.node);
  const element = elementOf(node);
  if (request.direction === "") {
    element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
    const box = boxOf(node);
    return { moved: box.bottom > 0 && box.top < innerHeight };
  }
  const sideways = request.direction === "left" || request.direction === "right";
  const scroller =
    nearest(element, (at) => {
      const style = getComputedStyle(at);
      const overflows = sideways ? at.scrollWidth > at.clientWidth : at.scrollHeight > at.clientHeight;
      return overflows && /auto|scroll/.test(sideways ? style.overflowX : style.overflowY);
    }) ??
    document.scrollingElement ??
    element;
  const whole = request.direction === "top" || request.direction === "bottom";
  const page = sideways ? scroller.clientWidth : scroller.clientHeight;
  const distance =
    (whole ? scroller.scrollHeight : page * request.pages) * (/up|left|top/.test(request.direction) ? -1 : 1);
  const before = scroller.scrollLeft + scroller.scrollTop;
  scroller.scrollBy({ [sideways ? "left" : "top"]: distance, behavior: "instant" });
  return { moved: scroller.scrollLeft + scroller.scrollTop !== before };
}
