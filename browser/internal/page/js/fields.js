// Text, files and scrolling.
import { isField } from "./facts.js";
import { checkedNode } from "./reach.js";
import { beginEntry, textIn } from "./readback.js";
import { elementOf, focusedElement, nearest, nodeNumbered, Refusal } from "./registry.js";
import { boxOf } from "./tree.js";

/** @typedef {import("./reach.js").Aim} Aim */

const typedInputs = ["text", "search", "url", "tel", "email", "password", "number"];

/** @param {Element} element @param {...string} types */
export function fireEvents(element, ...types) {
  for (const type of types) element.dispatchEvent(new Event(type, { bubbles: true, composed: true }));
}

/** Refuses text that the field would cut or alter. @param {Aim & {text: string, append?: boolean}} request */
export function checkText(request) {
  const element = elementOf(checkedNode(request));
  if (!isField(element)) return {};
  if (element.readOnly) throw new Refusal("editable", "is read-only");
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
  return {};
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
 * @param {Aim & {toEnd?: boolean}} request
 */
export function giveFocus(request) {
  const element = elementOf(checkedNode(request));
  const had = focusedElement() === element;
  if (request.toEnd) beginEntry(element);
  takeFocus(element);
  if (request.toEnd || (!had && (isField(element) || element.isContentEditable))) placeCaret(element, false);
  return {};
}

/** @param {Aim & {text: string, append?: boolean}} request */
export function enterText(request) {
  checkText(request);
  const element = elementOf(nodeNumbered(request.node));
  const typed = !(element instanceof HTMLInputElement) || typedInputs.includes(element.type);
  beginEntry(element);
  if (typed) {
    takeFocus(element);
    placeCaret(element, !request.append);
    if (request.text === "" && (request.append || textIn(element) === "")) return {};
    if (insertText(element, request.text)) return {};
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
