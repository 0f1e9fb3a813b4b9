// The walk's short cut for ordinary rows and cells.
import { listensForPress } from "./cues.js";
import { domAttributeNames, domHasAttributes, domText } from "./dom.js";
import { isCurrent } from "./facts.js";
import { numberOf } from "./registry.js";
import { addLine, collapseSpaces, formatBox, isPlain, walkChildren } from "./tree.js";

/** @typedef {import("./tree.js").Place} Place */
/** @typedef {import("./tree.js").Walk} Walk */

const cosmeticAttributes = new Set("class id style colspan rowspan align valign width height".split(" "));

/**
 * Rows and cells are most of a large page, and an ordinary one needs few of walkElement's questions.
 * Returns false, having done nothing, for any other.
 * @param {Element} element @param {string} tag @param {CSSStyleDeclaration} style @param {Place} place @param {Walk} walk
 */
export function walkTablePart(element, tag, style, place, walk) {
  const isRow = tag === "tr";
  if (place.role !== (isRow ? "rowgroup" : "row") || place.muted || walk.wanted.has(element)) return false;
  if (domHasAttributes(element) && !domAttributeNames(element).every(isCosmetic)) return false;
  if ((isRow && isCurrent(element, false)) || listensForPress(element)) return false;
  if (style.display !== (isRow ? "table-row" : "table-cell") || style.visibility !== "visible") return false;
  const text = element.firstElementChild ? null : collapseSpaces(domText(element) ?? "");
  if (style.cursor === "pointer" || (isRow ? text !== null : !isOrdinaryCell(element, text, style, walk))) return false;
  const role = isRow ? "row" : place.cellRole;
  const box = formatBox(element.getBoundingClientRect());
  addLine(walk, `${place.depth}\t${numberOf(element)}\t${role}\t${box}\t\t\t${tag}\t${place.path}\t${text ?? ""}\t`);
  if (text !== null) return true;
  walkChildren(
    element,
    { ...place, depth: place.depth + 1, nesting: place.nesting + 1, path: "", pointer: false, role },
    walk,
  );
  return true;
}

/** @param {string} attribute */
function isCosmetic(attribute) {
  return cosmeticAttributes.has(attribute) || attribute.startsWith("data-");
}

/** @param {Element} cell @param {string | null} text @param {CSSStyleDeclaration} style @param {Walk} walk */
function isOrdinaryCell(cell, text, style, walk) {
  const overflow = style.overflowY;
  return overflow !== "auto" && overflow !== "scroll" && (text !== null || !isPlain(cell, walk));
}
