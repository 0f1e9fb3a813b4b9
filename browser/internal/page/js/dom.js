// Reads of the DOM that a page cannot redirect. A form's <input name="parentNode"> hides the form's own property, and
// an <img name="getElementById"> the document's, so these go through the prototypes.

/** @param {object} prototype @param {string} property @returns {(node: Node) => any} */
function unshadowed(prototype, property) {
  const read = /** @type {() => unknown} */ (Object.getOwnPropertyDescriptor(prototype, property)?.get);
  return (node) => read.call(node);
}

/** @type {(element: Element) => string} */
export const domTag = unshadowed(Element.prototype, "localName");
/** @type {(element: Element) => ShadowRoot | null} */
const domOpenShadow = unshadowed(Element.prototype, "shadowRoot");
/** @type {(element: Element) => HTMLSlotElement | null} */
const domSlot = unshadowed(Element.prototype, "assignedSlot");
/** @type {(node: Node) => Node | null} */
const domParentNode = unshadowed(Node.prototype, "parentNode");
/** @type {(node: Node) => Node | null} */
export const domFirst = unshadowed(Node.prototype, "firstChild");
/** @type {(node: Node) => Node | null} */
const domNext = unshadowed(Node.prototype, "nextSibling");
/** @type {(node: Node) => string | null} */
export const domText = unshadowed(Node.prototype, "textContent");
/** @type {(element: HTMLElement) => boolean} */
export const domEditable = unshadowed(HTMLElement.prototype, "isContentEditable");

/** The closed roots that the driver has found, by their hosts. @type {WeakMap<Node, ShadowRoot> | undefined} */
let closedRoots;

/** @param {ShadowRoot} root */
export function noteClosedRoot(root) {
  closedRoots ??= new WeakMap();
  closedRoots.set(root.host, root);
}

/** @param {Element} element @returns {ShadowRoot | null} */
export function domShadow(element) {
  return domOpenShadow(element) ?? closedRoots?.get(element) ?? null;
}

/** The slot of a closed root that shows a node, which the node itself does not tell. @param {Node} node */
export function domClosedSlot(node) {
  const root = closedRoots?.get(domParentNode(node) ?? node);
  return root && Array.from(root.querySelectorAll("slot")).find((slot) => slot.assignedNodes().includes(node));
}

/** @param {Element} element @param {string} name */
export function domAttribute(element, name) {
  return Element.prototype.getAttribute.call(element, name);
}

/** An attribute's text, or "" when it is missing or only white space. @param {Element} element @param {string} name */
export function domWords(element, name) {
  const text = domAttribute(element, name);
  return text && !isBlankText(text) ? text : "";
}

/** Only ASCII white space counts: a no-break space is text. @param {string} text */
export function isBlankText(text) {
  return !/[^ \t\n\f\r]/.test(text);
}

/** @param {Element} element @param {string} name */
export function domHas(element, name) {
  return Element.prototype.hasAttribute.call(element, name);
}

/** @param {Node} node @param {Node | null} inner */
export function domContains(node, inner) {
  return Node.prototype.contains.call(node, inner);
}

/** @param {Element} element */
export function domHasAttributes(element) {
  return Element.prototype.hasAttributes.call(element);
}

/** One call that saves a dozen about single attributes. @param {Element} element @returns {string[]} */
export function domAttributeNames(element) {
  return Element.prototype.getAttributeNames.call(element);
}

/** @param {Element} element @param {string} selector */
export function domMatches(element, selector) {
  return Element.prototype.matches.call(element, selector);
}

/** @param {Node} node */
export function domRoot(node) {
  return Node.prototype.getRootNode.call(node);
}

/** @param {Node} root @param {string} selector @returns {Iterable<Element>} */
export function domAll(root, selector) {
  const kind = root instanceof Document ? Document : root instanceof Element ? Element : DocumentFragment;
  return kind.prototype.querySelectorAll.call(root, selector);
}

/** The elements that an attribute's list of ids names. @param {Element} element @param {string} attribute */
export function domReferences(element, attribute) {
  const ids = domAttribute(element, attribute)?.match(/[^ \t\n\f\r]+/g);
  if (!ids) return [];
  const root = domRoot(element);
  if (root instanceof Element) return [];
  const kind = root instanceof Document ? Document : DocumentFragment;
  return ids.flatMap((id) => kind.prototype.getElementById.call(root, id) ?? []);
}

/** The parent as it is drawn, across slots and shadow roots. @param {Element} element @returns {Element | null} */
export function domParent(element) {
  const parent = domSlot(element) ?? domClosedSlot(element) ?? domParentNode(element);
  if (parent instanceof Element) return parent;
  return parent instanceof ShadowRoot ? parent.host : null;
}

/** The children as they are drawn. @param {Element} element @returns {Node[]} */
export function domChildren(element) {
  const children = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
  if (children.length > 0) return children;
  for (let child = domFirst(domShadow(element) ?? element); child; child = domNext(child)) children.push(child);
  return children;
}

/** @param {Element} element @param {string} tag @returns {Element | null} */
export function domChildTagged(element, tag) {
  for (let child = domFirst(element); child; child = domNext(child)) {
    if (child instanceof Element && domTag(child) === tag) return child;
  }
  return null;
}
