// Numbers for nodes, and the ways from one node to another.
import { domClosedSlot, domParent, domShadow } from "./dom.js";

/** Differs for each document, so that a reload makes every ref stale. */
export const documentToken = Math.random().toString(36).slice(2, 10);

/** @type {WeakMap<Node, number>} */
const numbers = new WeakMap();
/** @type {Map<number, WeakRef<Node>>} */
const numbered = new Map();
let lastNumber = 0;
let sweepAt = 50_000;

/** Stops an operation before it has changed anything. */
export class Refusal extends Error {
  /** @param {string} check @param {string} message */
  constructor(check, message) {
    super(message);
    this.check = check;
  }
}

/** @param {Node} node */
export function numberOf(node) {
  let number = numbers.get(node);
  if (number === undefined) {
    number = ++lastNumber;
    numbers.set(node, number);
    numbered.set(number, new WeakRef(node));
  }
  return number;
}

/** Zero for a node that has not been given a number. @param {Node} node */
export function knownNumber(node) {
  return numbers.get(node) ?? 0;
}

/** @param {number} number */
export function nodeIfAny(number) {
  return numbered.get(number)?.deref();
}

/** @param {number} number */
export function nodeNumbered(number) {
  const node = nodeIfAny(number);
  if (!node?.isConnected) throw new Refusal("gone", "is no longer on the page");
  return node;
}

/** Lets go of the numbers of nodes that are gone, once there are many. */
export function sweepNumbers() {
  if (numbered.size <= sweepAt) return;
  for (const [number, reference] of numbered) if (!reference.deref()) numbered.delete(number);
  sweepAt = 2 * numbered.size + 50_000;
}

/** A text node is acted on through its parent. @param {Node} node @returns {HTMLElement} */
export function elementOf(node) {
  return /** @type {HTMLElement} */ (node instanceof Element ? node : parentOf(node));
}

/** The parent as it is drawn, across slots and shadow roots. @param {Node} node @returns {Element | null} */
export function parentOf(node) {
  if (node instanceof Element) return domParent(node);
  const parent = /** @type {Text} */ (node).assignedSlot ?? domClosedSlot(node) ?? node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : null;
}

/** @param {Node | null} node @param {(element: Element) => boolean} test @returns {Element | null} */
export function nearest(node, test) {
  for (let at = node; at; at = parentOf(at)) {
    if (at instanceof Element && test(at)) return at;
  }
  return null;
}

export function focusedElement() {
  let element = document.activeElement;
  for (let inner = element; inner; inner = domShadow(inner)?.activeElement ?? null) element = inner;
  return element;
}
