// The walk that gives a document's text in order, with what the tree leaves out: spaces, line breaks and how boxes lie.
// Each line starts with a sign. "<" opens an element: number, flags, tag and JSON extras, between tabs. ">" closes it.
// '"' is text whose spaces collapse and "'" text whose spaces count, each after its node's number. "/" breaks the line.
import { domAll, domAttribute, domChildren, domHas, domHasAttributes, domTag } from "./dom.js";
import { isField, isSecret } from "./facts.js";
import { spellCounter } from "./generated.js";
import { knownNumber } from "./registry.js";
import { isHidden } from "./tree.js";

const deepestProse = 900;
/** A box up to this many pixels tall holds a line or two, and reads best beside its neighbours. */
const tallestInRow = 64;
/** A margin of this many pixels parts two blocks. */
const partingMargin = 8;
const withoutProse = new Set("script style template noscript head datalist wbr title desc defs rp".split(" "));
/** Their children are a value or a fallback, and are not drawn as text. */
const drawnWhole = new Set("textarea select iframe canvas video audio object progress meter".split(" "));

/**
 * @typedef {object} ProseExtras
 * @property {string[]} [anchors]
 * @property {string} [label]
 * @property {number} [level]
 * @property {number} [number]
 * @property {number} [columns]
 * @property {number} [rows]
 */

/** @typedef {{lines: string[], counters: Map<Element | null, number>}} ProseWalk */

/** @param {Element} element */
function isShortBox(element) {
  return element.getBoundingClientRect().height <= tallestInRow;
}

/** Reports a box whose children lie side by side on one line. @param {Element} element @param {CSSStyleDeclaration} style @param {string} display */
function laysOutInRow(element, style, display) {
  if (display.endsWith("flex")) {
    return (
      style.flexDirection.startsWith("row") &&
      domChildren(element).every((child) => !(child instanceof Element) || isShortBox(child))
    );
  }
  if (display.endsWith("grid")) return style.gridTemplateColumns.includes(" ") && isShortBox(element);
  if (display !== "table-row") return false;
  const isData =
    element instanceof HTMLTableRowElement && !element.closest("table")?.matches("[role=none],[role=presentation]");
  return !isData && isShortBox(element);
}

/**
 * b: a block. r: what it holds lies in a row. m: it has margins above or below. u, d: it can scroll up or down.
 * @param {Element} element @param {CSSStyleDeclaration} style @param {string} display
 */
function boxFlags(element, style, display) {
  if (display === "inline" || display === "contents" || display.startsWith("ruby") || display === "math") return "";
  if (display === "table-cell") return "b";
  const mayFlow = display.startsWith("inline") || style.float !== "none";
  if (mayFlow && display !== "list-item" && isShortBox(element)) return "r";
  let flags = laysOutInRow(element, style, display) ? "br" : "b";
  if (display === "table-row") return flags;
  if (Math.max(Number.parseFloat(style.marginTop), Number.parseFloat(style.marginBottom)) >= partingMargin)
    flags += "m";
  if (style.overflowY === "auto" || style.overflowY === "scroll") flags += scrollFlags(element);
  return flags;
}

/** @param {Element} scroller */
function scrollFlags(scroller) {
  const below = scroller.scrollHeight - scroller.clientHeight - scroller.scrollTop;
  return (scroller.scrollTop > 1 ? "u" : "") + (below > 1 ? "d" : "");
}

/** B: bold. I: italic. C: preformatted, in a fixed width. @param {CSSStyleDeclaration} style @param {string} spacing */
function fontFlags(style, spacing) {
  const isCode = spacing.startsWith("pre") && spacing !== "pre-line" && style.fontFamily.includes("monospace");
  return (Number(style.fontWeight) >= 600 ? "B" : "") + (style.fontStyle === "normal" ? "" : "I") + (isCode ? "C" : "");
}

/** A drawer that has slid or faded out may still call itself modal. @param {Element} element */
function isInSight(element) {
  const box = element.getBoundingClientRect();
  const isInside = box.right > 0 && box.bottom > 0 && box.left < innerWidth && box.top < innerHeight;
  return isInside && (element.checkVisibility?.({ opacityProperty: true, visibilityProperty: true }) ?? true);
}

/** l: words beside it name it. f: a password that is filled in. o: a modal dialog. @param {Element} element @param {string} tag */
function controlFlags(element, tag) {
  if (tag === "dialog" && element.matches(":modal")) return "o";
  if (domHasAttributes(element) && domAttribute(element, "aria-modal") === "true") return isInSight(element) ? "o" : "";
  const labels =
    tag === "button" || tag === "select" || isField(element) ? /** @type {HTMLInputElement} */ (element).labels : null;
  const hasLabel =
    !!labels && Array.from(labels).some((label) => label.innerText.trim() && label.getClientRects().length > 0);
  const isLabelled = hasLabel || (domHasAttributes(element) && domHas(element, "aria-labelledby"));
  return (isLabelled ? "l" : "") + (isField(element) && element.value && isSecret(element) ? "f" : "");
}

/** @param {HTMLLIElement} item @param {ProseWalk} walk */
function itemNumber(item, walk) {
  const list = item.parentElement;
  const ordered = list instanceof HTMLOListElement ? list : null;
  const step = ordered?.reversed ? -1 : 1;
  const first =
    ordered?.reversed && !domHas(ordered, "start") ? [...domAll(ordered, ":scope > li")].length : (ordered?.start ?? 1);
  const number = domHas(item, "value") ? item.value : (walk.counters.get(list) ?? first);
  walk.counters.set(list, number + step);
  return number;
}

/** @param {Element} element @param {string} tag @param {CSSStyleDeclaration} style @param {ProseWalk} walk */
function proseExtras(element, tag, style, walk) {
  /** @type {ProseExtras} */
  const extras = {};
  if (element instanceof HTMLLIElement) {
    const number = itemNumber(element, walk);
    const type = style.listStyleType;
    if (/^(decimal|lower-|upper-)/.test(type)) Object.assign(extras, { number, label: spellCounter(number, type) });
  } else if (tag === "pre") {
    const classes = [element, element.firstElementChild, element.parentElement].map(
      (at) => at && domAttribute(at, "class"),
    );
    extras.label = /(?:^|\s)language-([\w+#-]+)/.exec(classes.join(" "))?.[1];
  }
  if (domHasAttributes(element)) {
    const anchors = [domAttribute(element, "id") ?? "", (tag === "a" && domAttribute(element, "name")) || ""].filter(
      Boolean,
    );
    if (anchors.length > 0) extras.anchors = anchors;
    if (domHas(element, "aria-level"))
      extras.level = Number.parseInt(domAttribute(element, "aria-level") ?? "", 10) || 0;
    if (isField(element)) extras.label = element.placeholder;
    if (element instanceof HTMLTableCellElement && element.colSpan > 1) extras.columns = element.colSpan;
    if (element instanceof HTMLTableCellElement && element.rowSpan > 1) extras.rows = element.rowSpan;
  }
  const json = JSON.stringify(extras);
  return json === "{}" ? "" : json;
}

/**
 * Reports what shows only under the pointer, and is no part of the text: a heading's own link, or a button laid over code.
 * @param {Element} element @param {CSSStyleDeclaration} style
 */
function waitsForHover(element, style) {
  if (element instanceof HTMLButtonElement) return style.opacity === "0" && style.position === "absolute";
  return element instanceof HTMLAnchorElement && element.hash !== "" && style.opacity === "0";
}

/** Reports whether a style, and no space, parts an element from the one just before it. @param {Element} element @param {CSSStyleDeclaration} style */
function standsApart(element, style) {
  const before = element.previousSibling;
  if (!(before instanceof Element)) return false;
  const other = getComputedStyle(before);
  const room = [other.marginRight, other.paddingRight, style.marginLeft, style.paddingLeft];
  return room.some((length) => Number.parseFloat(length) >= 3);
}

/** @param {Text} node @param {string} spacing @param {ProseWalk} walk */
function addProseText(node, spacing, walk) {
  const number = knownNumber(node);
  if (!spacing.startsWith("pre") && spacing !== "break-spaces") {
    walk.lines.push(`"${number}\t${node.data.replace(/[ \t\n\f\r]+/g, " ")}`);
    return;
  }
  const sign = spacing === "pre-line" ? '"' : "'";
  for (const [index, line] of node.data.split("\n").entries()) {
    if (index > 0) walk.lines.push("/");
    if (line) walk.lines.push(`${sign}${number}\t${line}`);
  }
}

/** @param {Element} element @param {number} nesting @param {ProseWalk} walk */
function walkProse(element, nesting, walk) {
  const tag = domTag(element);
  if (withoutProse.has(tag) || nesting > deepestProse) return;
  const style = getComputedStyle(element);
  const display = style.display;
  if (tag === "br") {
    if (display !== "none") walk.lines.push("/");
    return;
  }
  if (isHidden(element, style) || waitsForHover(element, style)) return;
  const spacing = style.whiteSpace;
  const isVisible = style.visibility === "visible";
  let flags = boxFlags(element, style, display) + fontFlags(style, spacing) + controlFlags(element, tag);
  // g: a gap stands before it. n: an item without a marker. h: only its children can be seen.
  if (!flags.includes("b") && !flags.includes("C") && standsApart(element, style)) flags += "g";
  if (tag === "li" && (display !== "list-item" || style.listStyleType === "none")) flags += "n";
  if (!isVisible) flags += "h";
  if (nesting === 0) flags += scrollFlags(document.scrollingElement ?? element);
  walk.lines.push(`<${knownNumber(element)}\t${flags}\t${tag}\t${proseExtras(element, tag, style, walk)}`);
  const showsText = isVisible && !(element instanceof HTMLDetailsElement && !element.open);
  for (const child of drawnWhole.has(tag) ? [] : domChildren(element)) {
    if (child instanceof Element) walkProse(child, nesting + 1, walk);
    else if (child instanceof Text && showsText) addProseText(child, spacing, walk);
  }
  walk.lines.push(">");
}

/** Comes after the walk of the tree, which gives the nodes their numbers. */
export function readProse() {
  /** @type {ProseWalk} */
  const walk = { lines: [], counters: new Map() };
  const body = document.body ?? document.documentElement;
  if (body) walkProse(body, 0, walk);
  return walk.lines.join("\n");
}
