// What labels, owns and hides what, as far as names depend on it.
import { domAll, domAttribute, domChildren, domParent, domReferences, domRoot } from "./dom.js";

/** @type {Map<Node, {labels: Map<Element, Element[]>, owners: Map<Element, Element>}>} */
const relationsByRoot = new Map();

export function forgetRelations() {
  relationsByRoot.clear();
}

/** One pass for each tree, as element.labels searches the whole tree for each control. @param {Element} element */
function relationsAround(element) {
  const root = domRoot(element);
  let relations = relationsByRoot.get(root);
  if (relations) return relations;
  relations = { labels: new Map(), owners: new Map() };
  relationsByRoot.set(root, relations);
  for (const label of domAll(root, "label")) {
    const control = label instanceof HTMLLabelElement ? label.control : null;
    if (control && !relations.labels.get(control)?.push(label)) relations.labels.set(control, [label]);
  }
  for (const owner of domAll(root, "[aria-owns]")) {
    for (const owned of domReferences(owner, "aria-owns")) {
      if (relations.owners.has(owned) || Node.prototype.contains.call(owned, owner)) continue;
      if (!isHiddenFromAll(owner) && isRendered(owned)) relations.owners.set(owned, owner);
    }
  }
  return relations;
}

/** @param {Element} element */
export function isAriaHidden(element) {
  return domAttribute(element, "aria-hidden")?.toLowerCase() === "true";
}

/** @param {Element} element */
function isRendered(element) {
  if (getComputedStyle(element).visibility !== "visible") return false;
  if (Element.prototype.checkVisibility?.call(element)) return true;
  for (let at = /** @type {Element | null} */ (element); at; at = domParent(at)) {
    if (getComputedStyle(at).display === "none") return false;
  }
  return true;
}

/** @param {Element} element */
export function isHiddenFromAll(element) {
  return !isRendered(element) || Element.prototype.closest.call(element, "[aria-hidden=true i]") !== null;
}

/** The children after aria-owns has moved them. @param {Element} element */
export function namingChildren(element) {
  const children = domChildren(element).filter((child) => {
    return !(child instanceof Element && domAttribute(child, "id") && relationsAround(child).owners.has(child));
  });
  const owned = domReferences(element, "aria-owns");
  return children.concat(owned.filter((child) => relationsAround(child).owners.get(child) === element));
}

/**
 * A script that sets ariaLabelledByElements leaves the attribute empty.
 * @param {Element} element
 * @returns {Element[]}
 */
export function referencedLabels(element) {
  if (domAttribute(element, "aria-labelledby") !== "") return domReferences(element, "aria-labelledby");
  return Array.from(Reflect.get(Element.prototype, "ariaLabelledByElements", element) ?? []);
}

/** @param {Element} control */
export function labelsOfControl(control) {
  return relationsAround(control).labels.get(control) ?? [];
}
