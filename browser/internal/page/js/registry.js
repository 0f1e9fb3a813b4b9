// Numbers for nodes, and a record of what has changed since they were observed.
import { domMatches, domParent, domText } from "./dom.js";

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

/** @param {number} number */
export function nodeNumbered(number) {
  const node = numbered.get(number)?.deref();
  if (!node?.isConnected) throw new Refusal("gone", "is no longer on the page");
  return node;
}

/** A text node is acted on through its parent. @param {Node} node @returns {HTMLElement} */
export function elementOf(node) {
  return /** @type {HTMLElement} */ (node instanceof Element ? node : parentOf(node));
}

/** The parent as it is drawn, across slots and shadow roots. @param {Node} node @returns {Element | null} */
export function parentOf(node) {
  if (node instanceof Element) return domParent(node);
  const parent = /** @type {Text} */ (node).assignedSlot ?? node.parentNode;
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
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

let version = 1;
/** The version in which the content of a node last changed. @type {WeakMap<Node, number>} */
const changedIn = new WeakMap();
/** @type {WeakSet<Node>} */
const watchedRoots = new WeakSet();
/** @type {Set<() => void>} */
const waitingForChange = new Set();
const namingAttributes = ["aria-label", "aria-labelledby", "role", "alt", "title", "href", "value"];
const mutations = new MutationObserver(noteMutations);

function noteChange() {
  version++;
  for (const wake of waitingForChange) wake();
}

/** @param {MutationRecord[]} records */
function noteMutations(records) {
  if (records.length === 0) return;
  noteChange();
  for (const record of records) {
    if (record.attributeName && !namingAttributes.includes(record.attributeName)) continue;
    // A row may gain buttons as the pointer arrives. One that is reused also loses something.
    if (record.type === "childList" && record.removedNodes.length === 0) continue;
    /** @type {Node | null} */
    let node = record.target;
    for (; node && changedIn.get(node) !== version; node = parentOf(node) ?? /** @type {ShadowRoot} */ (node).host) {
      changedIn.set(node, version);
    }
  }
}

/** @param {Document | ShadowRoot} root */
export function watchRoot(root) {
  if (watchedRoots.has(root)) return;
  watchedRoots.add(root);
  mutations.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
  for (const type of ["input", "change", "scroll", "focusin"]) root.addEventListener(type, noteChange, true);
}

export function currentVersion() {
  noteMutations(mutations.takeRecords());
  if (numbered.size > sweepAt) {
    for (const [number, reference] of numbered) if (!reference.deref()) numbered.delete(number);
    sweepAt = 2 * numbered.size + 50_000;
  }
  return version;
}

/** @param {{version: number, patience: number}} request @returns {Promise<{version: number}>} */
export function awaitChange(request) {
  return new Promise((resolve) => {
    const wake = () => {
      waitingForChange.delete(wake);
      clearTimeout(timer);
      resolve({ version });
    };
    const timer = setTimeout(wake, request.patience);
    if (currentVersion() === request.version) waitingForChange.add(wake);
    else wake();
  });
}

const rowSelector = "tr,li,article,[role=row],[role=listitem],[role=treeitem],[role=option],[role=alertdialog]";

/**
 * Refuses a node whose row has changed since the given version. A list may
 * reuse the node for other data between the look and the click.
 * @param {Node} node @param {number} since
 */
export function checkUnchanged(node, since) {
  currentVersion();
  let row = nearest(node, (element) => domMatches(element, rowSelector));
  if (!row) {
    // Without a row, the nearest box that says more than the node does stands for one.
    const own = (domText(node) ?? "").trim().length;
    row = nearest(node, (element) => (domText(element) ?? "").trim().length > own);
    if (!row || row === document.body || (domText(row) ?? "").length > 2000) row = elementOf(node);
  }
  if ((changedIn.get(row) ?? 0) > since) throw new Refusal("stable", "or its row keeps changing");
}
