// Code editors. They keep their text and their selection to themselves and draw only a part, so they are worked as a
// person would: select all, paste, copy. A paste goes in exactly, with no bracket closed and no line indented.
// The events are made up, so the system's clipboard is never touched.
import { domAttribute, domMatches } from "./dom.js";
import { editedText } from "./facts.js";
import { focusedElement, nearest, parentOf } from "./registry.js";
import { standInFor } from "./standins.js";

/** What an editor draws in place of lines that are far away or folded. */
const undrawnSelector = ":scope > :empty[style*=height],span:empty[style*=width],[contenteditable=false]:not(img)";
/** The editor in which the last key selected everything. @type {Element | null} */
let wholeSelection = null;

addEventListener("keydown", noteSelectAll, true);
addEventListener("pointerdown", noteSelectAll, true);

/** @param {Event} event */
function noteSelectAll(event) {
  const key = event instanceof KeyboardEvent ? event : null;
  if (key && /^(Control|Meta)$/.test(key.key)) return;
  wholeSelection = key?.key === "a" && (key.ctrlKey || key.metaKey) ? focusedElement() : null;
}

/** @param {Element} element */
export function hasEditContext(element) {
  return !!Reflect.get(element, "editContext");
}

/** The box in which a code editor draws, given the element that takes its keys; or null. @param {Element} element */
export function editorBoxOf(element) {
  if (element instanceof HTMLTextAreaElement) {
    // A terminal takes keys in the same way, and would pass the shortcuts on to its program.
    const box = domAttribute(element, "aria-multiline") === "false" ? null : standInFor(element);
    const isOverlay = box && element.offsetHeight > box.clientHeight / 2 && element.offsetWidth > box.clientWidth / 2;
    return isOverlay && getComputedStyle(element).opacity === "0" ? null : box;
  }
  if (domMatches(element, "[contenteditable][spellcheck=false]")) {
    const style = getComputedStyle(element);
    const isCode = /monospace/.test(style.fontFamily) || domMatches(element, "[autocorrect=off][translate=no]");
    return isCode && /pre|break-spaces/.test(style.whiteSpace) ? element : null;
  }
  if (!hasEditContext(element)) return null;
  return nearest(element.clientHeight > 40 ? element : parentOf(element), (at) => at.clientHeight > 2);
}

/** Reports an editor that may hold more than editorText gives. @param {Element} element */
export function isPartlyDrawn(element) {
  const box = editorBoxOf(element);
  if (!box || (box === element && !element.querySelector(undrawnSelector))) return false;
  return selectedWhole(element, box) === null;
}

/** A code editor's text as far as it can be had without moving its caret, or null. @param {Element} element */
export function editorText(element) {
  const box = editorBoxOf(element);
  if (!box) return null;
  return selectedWhole(element, box) ?? drawnText(element, box);
}

/** @param {Element} element @param {Element} box */
function drawnText(element, box) {
  if (box === element) return editedText(/** @type {HTMLElement} */ (box));
  return drawnLines(box) || (element instanceof HTMLTextAreaElement ? element.value.trim() : "");
}

/** All of the text, while it is selected; or null. @param {Element} element @param {Element} box */
function selectedWhole(element, box) {
  if (wholeSelection !== element || focusedElement() !== element) return null;
  const text = copyFromEditor(element);
  // The page may have changed the selection since. Then some of what is drawn is missing from it.
  const wordsIn = (/** @type {string} */ some) => some.match(/[\p{L}\p{N}]+/gu) ?? [];
  const copied = wordsIn(text).join("");
  return text !== "" && wordsIn(drawnText(element, box)).every((word) => copied.includes(word)) ? text : null;
}

/** The lines that are drawn, top to bottom and without their numbers. @param {Element} box */
function drawnLines(box) {
  /** @type {Set<HTMLElement>} */
  const lines = new Set();
  const walker = document.createTreeWalker(box, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    if (!/\S/.test(walker.currentNode.nodeValue ?? "")) continue;
    const line = nearest(walker.currentNode, (at) => !getComputedStyle(at).display.startsWith("inline"));
    if (line instanceof HTMLElement && !(line instanceof HTMLTextAreaElement)) lines.add(line);
  }
  const placed = [...lines].filter(isLineOfCode).map((line) => ({ line, at: line.getBoundingClientRect() }));
  placed.sort((a, b) => a.at.top - b.at.top);
  const texts = placed.map(({ line, at }, i) => {
    const gap = at.top - (placed[i - 1]?.at.bottom ?? at.top);
    const emptyLines = "\n".repeat(Math.min(Math.max(Math.round(gap / at.height), 0), 100));
    return emptyLines + (line.textContent ?? "").replaceAll("\u00a0", " ").replace(/\u200b|\u200c/g, "");
  });
  return texts.join("\n");
}

/** @param {HTMLElement} line */
function isLineOfCode(line) {
  const style = getComputedStyle(line);
  const isShown = style.visibility === "visible" && line.offsetHeight > 2;
  return isShown && style.cursor === "text" && style.textAlign !== "right";
}

/**
 * Returns whether the page took the key.
 * @param {Element} element @param {string} key @param {number} keyCode @param {KeyboardEventInit} [more]
 */
export function offerKey(element, key, keyCode, more) {
  const init = { key, code: key, keyCode, which: keyCode, bubbles: true, cancelable: true, composed: true, ...more };
  const taken = !element.dispatchEvent(new KeyboardEvent("keydown", init));
  element.dispatchEvent(new KeyboardEvent("keyup", init));
  return taken;
}

/** Returns false if the editor leaves its selection to the browser. @param {Element} element */
export function selectAllInEditor(element) {
  const held = /Mac/.test(navigator.platform) ? { metaKey: true } : { ctrlKey: true };
  return offerKey(element, "a", 65, { code: "KeyA", ...held });
}

/** @param {Element} element @param {string} type @param {string} [text] */
function offerClipboard(element, type, text) {
  const init = { clipboardData: new DataTransfer(), bubbles: true, cancelable: true, composed: true };
  const event = new ClipboardEvent(type, init);
  // Firefox gives the event data of its own.
  if (text) event.clipboardData?.setData("text/plain", text);
  const taken = !element.dispatchEvent(event);
  return { taken, text: event.clipboardData?.getData("text/plain") ?? "" };
}

/** @param {Element} element */
function copyFromEditor(element) {
  let { taken, text } = offerClipboard(element, "copy");
  if (!taken && !text && element instanceof HTMLTextAreaElement) {
    text = element.value.slice(element.selectionStart, element.selectionEnd);
  }
  return text.replace(/\r\n?/g, "\n");
}

/** Reads everything, and leaves the caret at the end. @param {HTMLElement} element */
export function readWholeEditor(element) {
  element.focus({ preventScroll: true });
  selectAllInEditor(element);
  const text = copyFromEditor(element);
  offerKey(element, "ArrowRight", 39);
  // With nothing to select, an editor copies its one empty line.
  return text === "\n" ? "" : text;
}

/** Replaces the selection. Returns false if the editor leaves that to the browser. @param {Element} element @param {string} text */
export function pasteIntoEditor(element, text) {
  if (text === "") return offerKey(element, "Backspace", 8);
  // An editor may take one pasted mark for a typed one, and close it.
  if (!/^[([{<"'`]$/.test(text)) return offerClipboard(element, "paste", text).taken;
  return offerClipboard(element, "paste", `${text}x`).taken && offerKey(element, "Backspace", 8);
}
