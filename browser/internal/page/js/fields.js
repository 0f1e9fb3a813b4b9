// Text, choices, files and scrolling.
import { editedText, isDisabled, isField, isInput } from "./facts.js";
import { nameOf } from "./names.js";
import { checkedNode } from "./reach.js";
import { currentVersion, elementOf, focusedElement, nearest, nodeNumbered, numberOf, Refusal } from "./registry.js";
import { boxOf, tidy } from "./tree.js";

/** @typedef {import("./reach.js").Aim} Aim */

const typedInputs = ["text", "search", "url", "tel", "email", "password", "number"];

/** @param {Element} element @param {...string} types */
function announce(element, ...types) {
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

/** Readies an element for keys. A field that already has the focus keeps its caret. @param {Aim & {toEnd?: boolean}} request */
export function giveFocus(request) {
  const element = elementOf(checkedNode(request));
  const had = focusedElement() === element;
  takeFocus(element);
  if (request.toEnd || (!had && (isField(element) || element.isContentEditable))) placeCaret(element, false);
  return {};
}

/** @param {Aim & {text: string, append?: boolean}} request */
export function enterText(request) {
  checkText(request);
  const element = elementOf(nodeNumbered(request.node));
  const typed = !(element instanceof HTMLInputElement) || typedInputs.includes(element.type);
  if (typed) {
    takeFocus(element);
    placeCaret(element, !request.append);
    if (request.text === "" && (request.append || textIn(element) === "")) return {};
    if (insertText(element, request.text)) return request.append || !isField(element) ? {} : commit(element);
  }
  if (!isField(element)) throw new Refusal("editable", "does not take text");
  // The prototype's setter gets past a framework's own, which would hide the change from it.
  const set = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(element), "value")?.set;
  set?.call(element, (request.append ? element.value : "") + request.text);
  announce(element, "input", "change");
  return {};
}

/**
 * Has the browser send the field's one "change" now, since a page may save or cut the text only then.
 * The page is not told of the moment without the focus, at which it would close its suggestions.
 * @param {HTMLElement} field
 */
function commit(field) {
  const over = new AbortController();
  for (const type of ["blur", "focusout", "focus", "focusin"]) {
    const hide = (/** @type {Event} */ event) => event.composedPath()[0] === field && event.stopImmediatePropagation();
    addEventListener(type, hide, { capture: true, signal: over.signal });
  }
  field.blur();
  if (focusedElement() === document.body) field.focus({ preventScroll: true });
  over.abort();
  return {};
}

/** Edits as the browser does for a person, so the page gets real input events. @param {HTMLElement} element @param {string} text */
export function insertText(element, text) {
  const inputType = text === "" ? "deleteContentBackward" : "insertText";
  const init = { inputType, data: text || null, bubbles: true, cancelable: true, composed: true };
  // Rich editors take this event, cancel it, and make the change themselves.
  if (!element.dispatchEvent(new InputEvent("beforeinput", init))) return true;
  // Inserting is slow by the line, where setting a value is not.
  if (isField(element) && text.length > 20_000) return false;
  return document.execCommand(text === "" ? "delete" : "insertText", false, text);
}

/** @param {HTMLElement} element */
function textIn(element) {
  return isField(element) ? element.value : editedText(element);
}

/** Compares in the page, so that a password never leaves it. @param {{node: number, text: string, append?: boolean, before?: string}} request */
export function holdsText(request) {
  const element = elementOf(nodeNumbered(request.node));
  const [text, wanted] = [textIn(element), request.text.replace(/\r\n?/g, "\n")];
  if (isInput(element, "range")) return { holds: +text === +wanted };
  return {
    holds: request.append ? text.endsWith(wanted) && (text !== request.before || wanted === "") : text === wanted,
  };
}

/** @param {Aim} aim Names an option of a select element. */
export function chooseOption(aim) {
  const option = /** @type {HTMLOptionElement} */ (checkedNode(aim));
  const select = option.closest("select");
  if (!select || isDisabled(select)) throw new Refusal("enabled", "is disabled");
  if (select.selectedOptions.length === 1 && option.selected) return {};
  for (const other of select.options) other.selected = other === option;
  announce(select, "input", "change");
  return {};
}

/** Lists the options that a custom combo box is showing. @param {{node: number}} request */
export function shownOptions(request) {
  const box = elementOf(nodeNumbered(request.node));
  const root = /** @type {Document | ShadowRoot} */ (box.getRootNode());
  const ids = `${box.getAttribute("aria-controls") ?? ""} ${box.getAttribute("aria-owns") ?? ""}`.split(/\s+/);
  const lists = ids.flatMap((id) => root.getElementById(id) ?? []);
  const shown = (/** @type {ParentNode} */ list) =>
    Array.from(list.querySelectorAll("[role=option]")).filter((option) => boxOf(option).height > 0);
  let options = [...new Set([box, ...lists].flatMap(shown))];
  if (options.length === 0 && lists.length === 0) {
    // With nothing to link them, a list counts as the box's only while the box is open and no other list is.
    const open = Array.from(root.querySelectorAll("[role=listbox]")).filter((list) => shown(list).length > 0);
    if (open.length === 1 && box.getAttribute("aria-expanded") === "true") options = open.flatMap(shown);
  }
  const listed = options.map((option) => ({ node: numberOf(option), name: tidy(nameOf(option, "option")) }));
  return { options: listed, version: currentVersion() };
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
