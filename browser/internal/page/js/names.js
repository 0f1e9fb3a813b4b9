// The accessible name of an element, after accname 1.2, HTML-AAM and SVG-AAM.
import {
  domAll,
  domAttribute,
  domChildTagged,
  domHasAttributes,
  domMatches,
  domTag,
  domWords,
  isBlankText,
} from "./dom.js";
import { isSecret } from "./facts.js";
import { forgetGenerated, generatedContent } from "./generated.js";
import {
  forgetRelations,
  isAriaHidden,
  isHiddenFromAll,
  labelsOfControl,
  namingChildren,
  referencedLabels,
} from "./relations.js";
import { exactRole, isEditingHost } from "./roles.js";

/**
 * @typedef {object} Naming How one part of a name is being read.
 * @property {Element} subject The element whose name this is.
 * @property {Set<Element>} used Each element is read once, which also ends cycles.
 * @property {boolean} referenced Inside aria-labelledby, which is not followed twice.
 * @property {boolean} withHidden Inside a hidden element that aria-labelledby names: all of it counts.
 * @property {boolean} withInvisible Inside an invisible element that is read as if it were shown.
 */

const contentNamedRoles = new Set(
  `button cell checkbox columnheader gridcell heading link menuitem menuitemcheckbox menuitemradio option radio row
  rowheader switch tab term tooltip treeitem`.split(/\s+/),
);
/** Containers whose content is no part of an ancestor's name, such as the submenu of a menu item. */
const closedRoles = new Set(
  `alertdialog application dialog document feed grid iframe img listbox menu menubar radiogroup tablist tabpanel toolbar
  tree treegrid`.split(/\s+/),
);
const rangeRoles = new Set(["slider", "spinbutton", "progressbar", "meter", "scrollbar"]);
const labelableTags = new Set(["button", "input", "meter", "output", "progress", "select", "textarea"]);
const unnamedTags = new Set(["script", "style", "template", "noscript", "title", "desc", "metadata", "datalist"]);
/** Their children are a value or a fallback, and CSS adds no content to them. */
const contentlessTags = new Set("input textarea select img iframe audio video progress meter".split(" "));
const captionTags = new Map(Object.entries({ fieldset: "legend", table: "caption", figure: "figcaption" }));
const buttonWords = new Map(Object.entries({ submit: "Submit", reset: "Reset", image: "Submit", file: "Choose File" }));
/** Keeps the recursion inside the stack, whatever the page nests or chains. */
const deepestName = 200;
let nameDepth = 0;
let decidingRole = false;

/** Drops what is remembered about the page. Call it whenever the page may have changed. */
export function forgetNames() {
  forgetRelations();
  forgetGenerated();
}

/** @param {string} text @param {CSSStyleDeclaration} style */
function transformedText(text, style) {
  const transform = style.textTransform;
  if (transform === "uppercase") return text.toUpperCase();
  if (transform === "lowercase") return text.toLowerCase();
  if (transform !== "capitalize") return text;
  return text.replace(/(^|[^\p{L}\p{M}\p{N}'’_])(\p{Ll})/gu, (_, before, letter) => before + letter.toUpperCase());
}

/** @param {string} display */
function runsInline(display) {
  return display === "inline" || display === "contents" || display === "ruby" || display === "";
}

/** @param {Element} element @param {import("./generated.js").Pseudo} pseudo @param {Naming} naming */
function pseudoText(element, pseudo, naming) {
  const content = naming.withHidden ? null : generatedContent(element, pseudo);
  if (!content || (content.style.visibility !== "visible" && !naming.withInvisible)) return "";
  if (content.alternative) return content.text && ` ${content.text} `;
  const text = transformedText(content.text, content.style);
  return runsInline(content.style.display) ? text : ` ${text} `;
}

/** @param {Element} element @param {CSSStyleDeclaration} style @param {Naming} naming */
function contentText(element, style, naming) {
  const tag = domTag(element);
  if (contentlessTags.has(tag)) return "";
  const visible = naming.withInvisible || style.visibility === "visible";
  const folded = tag === "details" && !naming.withHidden && domAttribute(element, "open") === null;
  let text = pseudoText(element, "::before", naming);
  for (const child of folded ? [domChildTagged(element, "summary")] : namingChildren(element)) {
    if (child instanceof Element) text += childText(child, naming);
    else if (visible && child instanceof Text) text += transformedText(child.data, style);
  }
  return text + pseudoText(element, "::after", naming);
}

/** What an element adds to the name of an ancestor. @param {Element} element @param {Naming} naming */
function childText(element, naming) {
  const tag = domTag(element);
  if (unnamedTags.has(tag) || naming.used.has(element) || nameDepth > deepestName) return "";
  if (element === naming.subject && !naming.referenced) return " ";
  const style = getComputedStyle(element);
  const display = style.display;
  if (!naming.withHidden && (display === "none" || isAriaHidden(element))) return "";
  if (tag === "br") return " ";
  naming.used.add(element);
  nameDepth++;
  try {
    const role = exactRole(element);
    const speaks = tag !== "slot" && (naming.withInvisible || style.visibility === "visible");
    const own = speaks ? (embeddedValue(element, role, naming) ?? givenName(element, role, naming)) : null;
    if (own !== null) return ` ${own} `;
    const closed = closedRoles.has(role) && !naming.referenced;
    const text = closed ? "" : contentText(element, style, naming);
    const last = speaks && role !== "none" && isBlankText(text) ? lastResortName(element) : "";
    return last || !runsInline(display) ? ` ${last || text} ` : text;
  } finally {
    nameDepth--;
  }
}

/** The value that a control inside a label stands for, or null for anything else.
 * @param {Element} element @param {string} role @param {Naming} naming @returns {string | null} */
function embeddedValue(element, role, naming) {
  if (element === naming.subject) return null;
  const field = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  if (field && isSecret(element)) return null;
  if (rangeRoles.has(role)) {
    const native = field || element instanceof HTMLProgressElement || element instanceof HTMLMeterElement;
    const stated = domWords(element, "aria-valuetext") || domWords(element, "aria-valuenow");
    return stated || (native ? String(element.value) : null);
  }
  if (role !== "textbox" && role !== "searchbox" && role !== "combobox" && role !== "listbox") return null;
  if (field) return element.value || null;
  if (element instanceof HTMLSelectElement) {
    return Array.from(element.selectedOptions, (option) => domWords(option, "aria-label") || option.label).join(" ");
  }
  const chosen = Array.from(domAll(element, "[role=option][aria-selected=true]"));
  if (role === "listbox" || chosen.length > 0) return chosen.map((one) => childText(one, naming)).join(" ") || null;
  return contentText(element, getComputedStyle(element), naming);
}

/** The text of a label, a caption or a target of aria-labelledby.
 * @param {Element} source @param {Naming} naming @returns {string} */
function sourceText(source, naming) {
  if (nameDepth > deepestName) return "";
  naming.used.add(source);
  nameDepth++;
  try {
    const style = getComputedStyle(source);
    const inner = { ...naming, withInvisible: naming.withHidden || style.visibility !== "visible" };
    const role = exactRole(source);
    const text = embeddedValue(source, role, inner) ?? givenName(source, role, inner);
    if (text !== null) return text;
    const content = contentText(source, style, inner);
    return isBlankText(content) ? lastResortName(source) : content;
  } finally {
    nameDepth--;
  }
}

/** The name from aria-labelledby or aria-label. @param {Element} element @param {Naming} naming */
function ariaName(element, naming) {
  if (!domHasAttributes(element)) return "";
  const sources = naming.referenced ? [] : referencedLabels(element);
  const parts = sources.map((source) => {
    // A referenced source is read even if it was used before, but is not read again as content.
    const used = new Set();
    const text = sourceText(source, { ...naming, used, referenced: true, withHidden: isHiddenFromAll(source) });
    for (const spoken of used) naming.used.add(spoken);
    return text;
  });
  const text = parts.join(" ");
  return isBlankText(text) ? domWords(element, "aria-label") : text;
}

/** The name that HTML or SVG markup gives. @param {Element} element @param {Naming} naming */
function markupName(element, naming) {
  const tag = domTag(element);
  if (labelableTags.has(tag) || tag.includes("-")) {
    const labels = labelsOfControl(element);
    const text = labels.map((label) => (naming.used.has(label) ? "" : sourceText(label, naming))).join(" ");
    if (!isBlankText(text)) return text;
  }
  if (element instanceof HTMLInputElement) return inputButtonName(element);
  if (tag === "img" || tag === "area") return domWords(element, "alt");
  if (tag === "option" || tag === "optgroup") return domWords(element, "label");
  if (element instanceof SVGElement) {
    const title = domChildTagged(element, "title")?.textContent ?? "";
    return isBlankText(title) ? domWords(element, "xlink:title") : title;
  }
  const captionTag = captionTags.get(tag);
  const caption = captionTag && domChildTagged(element, captionTag);
  // As part of an ancestor's name, a caption is read in its place with the rest.
  if (!caption || element !== naming.subject || getComputedStyle(caption).display === "none") return "";
  return sourceText(caption, naming);
}

/** @param {HTMLInputElement} input */
function inputButtonName(input) {
  const type = input.type;
  if (type !== "button" && !buttonWords.has(type)) return "";
  const alt = type === "image" ? domWords(input, "alt") : "";
  const value = type === "file" || isSecret(input) ? "" : domWords(input, "value");
  const title = type === "image" || type === "file" ? domWords(input, "title") : "";
  return alt || value || title || (buttonWords.get(type) ?? "");
}

/** The name that outranks the content, or null. @param {Element} element @param {string} role @param {Naming} naming */
function givenName(element, role, naming) {
  const text = ariaName(element, naming) || (role === "none" ? "" : markupName(element, naming));
  return isBlankText(text) ? null : text;
}

/** @param {Element} element */
function lastResortName(element) {
  if (!domHasAttributes(element)) return "";
  const hinted = domMatches(element, "input,textarea") ? domWords(element, "placeholder") : "";
  return domWords(element, "title") || hinted || domWords(element, "aria-placeholder");
}

/** @param {Element} subject @returns {Naming} */
function startNaming(subject) {
  return { subject, used: new Set(), referenced: false, withHidden: false, withInvisible: false };
}

/** Unlike collapseSpaces, it keeps no-break spaces, as accname does. @param {string} text */
export function flatName(text) {
  return text.replace(/[ \t\n\f\r]+/g, " ").replace(/^ | $/g, "");
}

/** The name from ARIA attributes alone, on which some roles depend. @param {Element} element */
export function authoredName(element) {
  // Reading a label asks for the roles in it, which may depend on labels in turn. One level is enough.
  if (decidingRole || nameDepth > 0) return domWords(element, "aria-label") || domWords(element, "aria-labelledby");
  decidingRole = true;
  try {
    return flatName(ariaName(element, startNaming(element)));
  } finally {
    decidingRole = false;
  }
}

/** The name of an open folder without the items in it, or "" if that is its name anyway. @param {Element} item */
export function folderName(item) {
  const naming = startNaming(item);
  const groups = Array.from(domAll(item, "[role=group]"));
  if (groups.length === 0 || givenName(item, "treeitem", naming) !== null) return "";
  naming.used = new Set(groups);
  return flatName(contentText(item, getComputedStyle(item), naming));
}

/** A hidden element gets the name it would have if shown. @param {Element} element @param {string} role */
export function nameOf(element, role) {
  const exact = role === "generic" ? exactRole(element) : role;
  if (exact === "none") return "";
  const naming = startNaming(element);
  let text = givenName(element, exact, naming) ?? "";
  if (!text && contentNamedRoles.has(role) && !isEditingHost(element)) {
    const style = getComputedStyle(element);
    naming.withInvisible = style.visibility !== "visible";
    text = contentText(element, style, naming).trim();
  }
  return flatName(text) || flatName(lastResortName(element));
}
