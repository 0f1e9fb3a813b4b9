// Which parts of an element are its own, and which belong to another control inside it.
import { listensForPress } from "./cues.js";
import { domChildren, domMatches, domRoot, domTag } from "./dom.js";
import { faceOf, isControl } from "./facts.js";
import { folderName, nameOf } from "./names.js";
import { parentOf } from "./registry.js";
import { isEditingHost, roleOf } from "./roles.js";
import { isLayer, standInFor } from "./standins.js";
import { collapseSpaces } from "./tree.js";

/**
 * What a point on an element is wanted for. "sight" only needs it uncovered, "pointer" also keeps off the controls
 * inside it, and "press" also keeps as far as it can from what might be one.
 * @typedef {{use?: "sight" | "pointer" | "press", at?: import("./reach.js").Point | null}} Purpose
 */

const pressHandlers = ["onclick", "ondblclick", "onmousedown", "onmouseup", "onpointerdown", "onpointerup"];
/** Items with these roles are often built around a link or a button, which then counts as the item itself. */
const itemRoles = new Set(["tab", "treeitem", "option", "menuitem", "menuitemcheckbox", "menuitemradio"]);
/** With these roles the text is not a caption: all of it may belong to a "Delete" button inside. */
const recordRoles = new Set(["row", "listitem", "article", "group"]);
const lastResort = 1000;

/** @param {Element} element */
function handlesPresses(element) {
  const isSet = (/** @type {string} */ name) => domMatches(element, `[${name}]`) || !!Reflect.get(element, name);
  return listensForPress(element) || pressHandlers.some(isSet);
}

/** The list that an open folder holds. @param {Element} element */
function sublistOf(element) {
  return domMatches(element, "li,[role=treeitem]") ? element.querySelector("[role=group],[role=menu],ul,ol") : null;
}

/** The box of an open folder's own line, or null for any other element. @param {Element} element */
export function headingBoxOf(element) {
  const branch = sublistOf(element)?.getBoundingClientRect();
  const box = element.getBoundingClientRect();
  if (!branch?.height || branch.top <= box.top || branch.top >= box.bottom) return null;
  return new DOMRect(box.x, box.y, box.width, branch.top - box.top);
}

/** @param {Element} part @param {Element} whole */
function isDeclaredControl(part, whole) {
  if (part === sublistOf(whole) || domMatches(part, "input,iframe,video[controls],audio[controls]")) return true;
  return isControl(roleOf(part)) || isEditingHost(part);
}

/** @param {Element} part */
function looksLikeControl(part) {
  // A grid's cells listen on behalf of their row.
  if (domMatches(part, "[role=gridcell],[role=cell]") || !looksClickable(part)) return false;
  if (!(part instanceof HTMLTableCellElement)) return true;
  // So do a table's cells, if most of them look clickable.
  const cells = Array.from(part.parentElement?.children ?? []);
  const alike = cells.filter(looksClickable).length;
  return alike <= cells.length / 2 || (alike < 3 && handlesPresses(part));
}

/** @param {Element} part */
function looksClickable(part) {
  if (handlesPresses(part) || domMatches(part, "[draggable=true]")) return true;
  if (part instanceof HTMLLabelElement && part.control) return true;
  const parent = parentOf(part);
  return getComputedStyle(part).cursor === "pointer" && !!parent && getComputedStyle(parent).cursor !== "pointer";
}

/** @param {Element | null} element */
function shownText(element) {
  return collapseSpaces(element instanceof HTMLElement ? element.innerText : "");
}

/** Reports whether a part shows the words by which the whole is known. @param {Element} part @param {Element} whole */
function isCaption(part, whole) {
  const text = shownText(part);
  const role = roleOf(whole);
  const branch = sublistOf(whole);
  if (text === "" || (recordRoles.has(role) && !branch)) return false;
  const name = collapseSpaces((role === "treeitem" && folderName(whole)) || nameOf(whole, role));
  const allWords = collapseSpaces(shownText(whole).replace(shownText(branch), ""));
  return text === name || (text === allWords && (name.includes(text) || text.includes(name)));
}

/** @param {Element} part @param {Element} whole */
function fills(part, whole) {
  const inner = part.getBoundingClientRect();
  const outer = headingBoxOf(whole) ?? faceOf(whole).getBoundingClientRect();
  const width = Math.min(inner.right, outer.right) - Math.max(inner.left, outer.left);
  const height = Math.min(inner.bottom, outer.bottom) - Math.max(inner.top, outer.top);
  return width > 0 && width * height >= 0.8 * outer.width * outer.height;
}

/**
 * Reports an inner control that is the whole's own caption or surface, and not a separate control.
 * @param {Element} part
 * @param {Element} whole
 */
function isSameControl(part, whole) {
  if (!isDeclaredControl(part, whole)) return isCaption(part, whole) || fills(part, standInFor(whole) ?? whole);
  return isCaption(part, whole) && (itemRoles.has(roleOf(whole)) || fills(part, whole));
}

/** @param {Element} part */
function hasNeighbours(part) {
  const shows = (/** @type {Node} */ node) => node instanceof Element || (node instanceof Text && /\S/.test(node.data));
  const parent = parentOf(part);
  return !!parent && domChildren(parent).some((other) => other !== part && shows(other));
}

/**
 * Reports a small icon. Even alone in a large box it is not the caption: it may be a "Delete".
 * @param {Element} part
 * @param {Element} whole
 */
function isSmallIcon(part, whole) {
  const inner = part.getBoundingClientRect();
  const outer = faceOf(whole).getBoundingClientRect();
  return inner.width * inner.height < 0.1 * outer.width * outer.height && !/[\p{L}\p{N}]/u.test(part.textContent ?? "");
}

/**
 * Counts the parts that may be separate controls. A narrow one counts for more, since controls are small.
 * @param {Element[]} parts
 * @param {Element} whole
 */
function separateness(parts, whole) {
  const separate = parts.filter((part) => (hasNeighbours(part) || isSmallIcon(part, whole)) && !fills(part, whole));
  const innermost = separate[0];
  if (!innermost) return 0;
  const share = innermost.getBoundingClientRect().width / faceOf(whole).getBoundingClientRect().width;
  return separate.length + 1 - Math.min(share, 1);
}

/**
 * The elements from a hit up to the element, or null if the hit is outside it.
 * @param {Element | null} hit
 * @param {Element} element
 */
function partsUnder(hit, element) {
  const parts = [];
  for (let at = hit; at; at = parentOf(at)) {
    if (at === element || (at instanceof HTMLLabelElement && at.control === element)) return parts;
    parts.push(at);
  }
  const standIn = standInFor(element);
  if (standIn && parts.includes(standIn)) {
    const inside = parts.slice(0, parts.indexOf(standIn));
    return inside.some(isLayer) ? null : inside;
  }
  // Text that is slotted into a control is hit as the control's host.
  const host = /** @type {ShadowRoot} */ (domRoot(element)).host;
  return hit && hit === host && element.querySelector("slot") ? [] : null;
}

/**
 * The other control that a hit inside the element would go to.
 * @param {Element | null} hit
 * @param {Element} element
 * @param {Purpose} purpose
 */
export function otherControlAt(hit, element, purpose) {
  if (purpose.use === "sight") return undefined;
  // A point that the caller chose may well be on a map's pin or a slider's thumb.
  const counts = (/** @type {Element} */ part) =>
    isDeclaredControl(part, element) || (!purpose.at && looksLikeControl(part));
  return partsUnder(hit, element)?.find((part) => counts(part) && !isSameControl(part, element));
}

/**
 * Reports whether an event on hit would go to the element.
 * @param {Element | null} hit
 * @param {Element} element
 * @param {Purpose} purpose
 */
export function reaches(hit, element, purpose) {
  return partsUnder(hit, element) !== null && !otherControlAt(hit, element, purpose);
}

/**
 * Grades a hit that reaches the element, with 0 for the best. A control whose listener is on an ancestor shows no sign
 * of itself, so the fewer separate things lie under the point the better.
 * @param {Element} hit @param {HTMLElement} element @param {Purpose} purpose
 */
export function pressRisk(hit, element, purpose) {
  if (purpose.use !== "press" || element.isContentEditable || domTag(element) === "html") return 0;
  const parts = partsUnder(hit, element) ?? [];
  const separate = separateness(parts, element);
  if (handlesPresses(element) && !itemRoles.has(roleOf(element))) {
    return parts.some(looksLikeControl) ? lastResort : separate;
  }
  // The listener may be on the caption, where the element's own padding would not reach it.
  const isFace = (/** @type {Element} */ part) => isCaption(part, element) || fills(part, element);
  const isFaceItself = parts.length > 0 && (separate === 0 || isCaption(hit, element));
  if (isFaceItself || element.childElementCount === 0) return 0;
  return parts.some(isFace) ? 1 + separate : lastResort + separate;
}
