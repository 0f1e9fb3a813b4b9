// The computed role of an element, after WAI-ARIA, HTML-AAM and SVG-AAM.
import {
  domAttribute,
  domChildren,
  domChildTagged,
  domEditable,
  domHasAttributes,
  domMatches,
  domParent,
  domTag,
  domWords,
} from "./dom.js";
import { authoredName } from "./names.js";

/** Reads words such as "nav:navigation"; a lone word stands for itself. @param {string} words */
function roleTable(words) {
  const pairs = words.split(/\s+/).map((word) => word.split(":"));
  return new Map(pairs.map(([key, role = key]) => [key, role]));
}

/** What the role attribute may say, and the published role that stands for it. */
const authorRoles = roleTable(`alert alertdialog application article banner blockquote button caption cell checkbox code
  columnheader combobox complementary contentinfo definition deletion dialog document emphasis feed figure form generic
  grid gridcell group heading img insertion link list listbox listitem log main mark marquee math menu menubar menuitem
  menuitemcheckbox menuitemradio meter navigation none note option paragraph progressbar radio radiogroup region row
  rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong subscript superscript switch
  tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem presentation:none image:img
  directory:list comment:article suggestion:group sectionheader:group sectionfooter:group graphics-document:document
  graphics-object:group graphics-symbol:img doc-backlink:link doc-biblioref:link doc-glossref:link doc-noteref:link
  doc-cover:img doc-pagebreak:separator doc-subtitle:heading doc-notice:note doc-tip:note doc-toc:navigation
  doc-index:navigation doc-pagelist:navigation doc-biblioentry:listitem doc-endnote:listitem`);

/** Elements whose role does not depend on where they are. */
const rolesByTag = roleTable(`address:group article blockquote button caption code datalist:listbox dd:definition
  del:deletion details:group dfn:term dialog dt:term em:emphasis fieldset:group figcaption:caption figure frame:iframe
  h1:heading h2:heading h3:heading h4:heading h5:heading h6:heading hgroup:group hr:separator iframe ins:insertion main
  mark math menu:list meter nav:navigation ol:list optgroup:group option output:status p:paragraph progress:progressbar
  s:deletion search strong sub:subscript summary:button sup:superscript table textarea:textbox time ul:list`);

const rolesByInputType = roleTable(`button checkbox file:button hidden:generic image:button number:spinbutton radio
  range:slider reset:button search:searchbox submit:button`);
const suggestingTypes = new Set(["text", "search", "email", "tel", "url", "number"]);
const svgPartRoles = roleTable(`svg:img image:img g:group foreignObject:group use:group circle:img ellipse:img line:img
  path:img polygon:img polyline:img rect:img`);

const focusableSelector = `[tabindex],a[href],area[href],iframe,summary,:is(button,input,select,textarea):enabled,
  [contenteditable]:not([contenteditable=false i])`;
const globalAriaSelector = `atomic busy controls current describedby description details flowto keyshortcuts label
  labelledby live owns relevant roledescription`.replace(/(\w+)\s*/g, ",[aria-$1]");
const sectioningSelector = `article,aside,nav,section,[role=article],[role=complementary],[role=navigation],
  [role=region]`;
/** Bounds a look upwards, so that a very deep page costs no more for each element than a usual one. */
const farthestAncestor = 200;

/** ARIA ignores role=none on what can be focused or has a global attribute. @param {Element} element */
function ignoresRoleNone(element) {
  return domMatches(element, focusableSelector + globalAriaSelector);
}

/** The first word of the role attribute that applies, or "". @param {Element} element */
function statedRole(element) {
  const stated = domAttribute(element, "role");
  if (!stated) return "";
  for (const word of authorRoles.has(stated) ? [stated] : stated.toLowerCase().split(/\s+/)) {
    const role = authorRoles.get(word);
    if (role === "none") return ignoresRoleNone(element) ? "" : role;
    if (role && ((role !== "region" && role !== "form") || hasOwnName(element))) return role;
  }
  return "";
}

/** @param {Element} element */
function hasOwnName(element) {
  return domHasAttributes(element) && (authoredName(element) !== "" || domWords(element, "title") !== "");
}

/** @param {Element} element @param {string} selector */
function ancestorMatching(element, selector) {
  let ancestor = domParent(element);
  for (let steps = 0; ancestor && steps < farthestAncestor; steps++, ancestor = domParent(ancestor)) {
    if (domMatches(ancestor, selector)) return ancestor;
  }
  return null;
}

/** The role of the table that a cell, row or row group belongs to. @param {Element} part */
function owningTableRole(part) {
  let table = domParent(part);
  for (let steps = 0; table && steps < 3; steps++, table = domParent(table)) {
    if (table instanceof HTMLTableElement) return statedRole(table) || "table";
  }
  const stated = ancestorMatching(part, "[role=table],[role=grid],[role=treegrid]");
  return stated ? statedRole(stated) : "table";
}

/** @param {Element} part @param {string} tag */
function tablePartRole(part, tag) {
  const table = owningTableRole(part);
  if (table !== "table" && table !== "grid" && table !== "treegrid") return "generic";
  if (tag === "td") return table === "table" ? "cell" : "gridcell";
  if (tag === "th") return headerCellRole(part);
  return tag === "tr" ? "row" : "rowgroup";
}

/** @param {Element} cell */
function headerCellRole(cell) {
  const scope = domAttribute(cell, "scope")?.toLowerCase();
  if (scope === "row" || scope === "rowgroup") return "rowheader";
  if (scope === "col" || scope === "colgroup" || domMatches(cell, "thead > tr > th")) return "columnheader";
  // An empty cell beside it is a corner, not data.
  const around = [cell.previousElementSibling, cell.nextElementSibling, cell.parentElement?.lastElementChild];
  const besideData = around.some((other) => other && domTag(other) === "td" && domChildren(other).length > 0);
  return besideData ? "rowheader" : "columnheader";
}

/** @param {HTMLInputElement} input */
function inputRole(input) {
  const type = input.type;
  if (suggestingTypes.has(type) && input.hasAttribute("list") && input.list) return "combobox";
  if (type === "checkbox" && input.hasAttribute("switch")) return "switch";
  return rolesByInputType.get(type) ?? "textbox";
}

/** @param {Element} element @param {string} tag */
function svgRole(element, tag) {
  if (tag === "a") return domMatches(element, "[*|href]") ? "link" : "generic";
  const role = svgPartRoles.get(tag);
  if (!role || !(hasOwnName(element) || domChildTagged(element, "title"))) return "generic";
  // The content of an image is not exposed, which would lose the links of a chart.
  return tag === "svg" && element.querySelector("a,[role],[tabindex],foreignObject") ? "group" : role;
}

/** @param {Element} element @param {string} tag @returns {string} */
function nativeRole(element, tag) {
  switch (tag) {
    case "div":
    case "span":
      return "generic";
    case "td":
    case "th":
    case "tr":
    case "thead":
    case "tbody":
    case "tfoot":
      return tablePartRole(element, tag);
    case "a":
    case "area":
      return domMatches(element, "[*|href]") ? "link" : "generic";
    case "li": {
      const list = domParent(element);
      const role = list ? statedRole(list) : "";
      return role === "" || role === "list" ? "listitem" : "generic";
    }
    case "img":
      return domAttribute(element, "alt") === "" && !authoredName(element) ? "none" : "img";
    case "header":
    case "footer":
      if (ancestorMatching(element, `${sectioningSelector},main,[role=main]`)) return "generic";
      return tag === "header" ? "banner" : "contentinfo";
    case "aside":
      return !ancestorMatching(element, sectioningSelector) || hasOwnName(element) ? "complementary" : "generic";
    case "section":
      return hasOwnName(element) ? "region" : "generic";
    case "form":
      return hasOwnName(element) ? "form" : "generic";
  }
  if (element instanceof HTMLInputElement) return inputRole(element);
  if (element instanceof HTMLSelectElement) return element.multiple || element.size > 1 ? "listbox" : "combobox";
  return rolesByTag.get(tag) ?? (element instanceof SVGElement ? svgRole(element, tag) : "generic");
}

/** @param {Element} element */
export function isEditingHost(element) {
  if (domAttribute(element, "contenteditable") === null || !(element instanceof HTMLElement)) return false;
  const parent = domParent(element);
  return domEditable(element) && !(parent instanceof HTMLElement && domEditable(parent));
}

/** Like roleOf, but "none" for an element that its author took out of the tree. @param {Element} element */
export function exactRole(element) {
  const tag = domTag(element);
  if (!domHasAttributes(element)) return nativeRole(element, tag);
  const stated = statedRole(element);
  if (stated) return stated;
  return tag !== "input" && tag !== "select" && isEditingHost(element) ? "textbox" : nativeRole(element, tag);
}

/** The role, from the list that Action publishes. @param {Element} element @returns {string} */
export function roleOf(element) {
  const role = exactRole(element);
  return role === "none" ? "generic" : role;
}
