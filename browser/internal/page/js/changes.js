// A record of what has changed since the page was observed.
import { domMatches, domText } from "./dom.js";
import { noteReactions, ownTimer, watchInput } from "./reactions.js";
import { elementOf, nearest, parentOf, Refusal, sweepNumbers } from "./registry.js";
import { noteRejected, noteUndrawn, watchSequels } from "./sequel.js";
import { touchMutated, touchNode } from "./touched.js";

let version = 1;
/** The version in which the content of a node last changed. @type {WeakMap<Node, number>} */
const changedIn = new WeakMap();
/** The version in which words inside a node last gave way to others. @type {WeakMap<Node, number>} */
const rewordedIn = new WeakMap();
/** The times of the last two such changes to an element's own words. @type {WeakMap<Node, number[]>} */
const rewordedAt = new WeakMap();
/** The version in which the address or a heading last changed. */
let subjectChangedIn = 0;
let address = location.href;
/** @type {WeakSet<Node>} */
const watchedRoots = new WeakSet();
/** @type {Set<() => void>} */
const waitingForChange = new Set();
const namingAttributes = ["aria-label", "aria-labelledby", "role", "alt", "title", "href", "value"];
const headingSelector = "h1,h2,h3,h4,h5,h6,[role=heading]";
const liveSelector = "[aria-live],[role=status],[role=log],[role=timer],[role=progressbar],[role=marquee],title";
/** Text that changes three times within this many milliseconds may be a clock or a counter. */
const frequentChangeWindow = 5000;
/** A box with more text than this is a whole page or list, rather than one record. */
const longestRecord = 2000;
const mutations = new MutationObserver(noteMutations);

function noteChange() {
  version++;
  for (const wake of waitingForChange) wake();
  return version;
}

/** Notes a change that no mutation tells of. @param {Event} event */
function noteStateChange(event) {
  touchNode(/** @type {Node} */ (event.target), noteChange(), true);
  if (event.type === "invalid") noteRejected(event.target, version);
}

/** @param {MutationRecord[]} records */
function noteMutations(records) {
  if (records.length === 0) return;
  noteChange();
  noteReactions();
  noteUndrawn();
  for (const record of records) {
    touchMutated(record, version);
    if (record.attributeName === "aria-invalid") noteRejected(record.target, version);
    if (record.attributeName && !namingAttributes.includes(record.attributeName)) continue;
    // Additions do not count: a row may gain buttons on hover. A reused row also loses nodes.
    if (record.type === "childList" && record.removedNodes.length === 0) continue;
    if (isRestacking(record)) continue;
    markUpwards(changedIn, record.target);
    if (!record.attributeName) noteRewording(record);
  }
}

/** A drawing brings a shape to the front by adding it again, often on hover. @param {MutationRecord} record */
function isRestacking({ type, target, removedNodes }) {
  if (type !== "childList" || !(target instanceof SVGElement)) return false;
  return Array.from(removedNodes).every((node) => node.parentNode === target);
}

/** @param {WeakMap<Node, number>} versions @param {Node | null} node */
function markUpwards(versions, node) {
  for (let at = node; at && versions.get(at) !== version; at = parentOf(at) ?? /** @type {ShadowRoot} */ (at).host) {
    versions.set(at, version);
  }
}

/**
 * Notes replaced words, except for clocks, counters and streaming text, which say nothing of which record is shown.
 * @param {MutationRecord} record
 */
function noteRewording(record) {
  const textOf = (/** @type {Iterable<Node>} */ nodes) => Array.from(nodes, domText).join("").trim();
  const before = record.oldValue?.trim() ?? textOf(record.removedNodes);
  const after = textOf(record.type === "childList" ? record.addedNodes : [record.target]);
  const place = nearest(record.target, () => true);
  if (!place || before === "" || before === after) return;
  const holdsHeading = (/** @type {Node} */ node) =>
    node instanceof Element && (domMatches(node, headingSelector) || !!node.querySelector(headingSelector));
  const isHeading =
    !!nearest(place, (at) => domMatches(at, headingSelector)) || Array.from(record.removedNodes).some(holdsHeading);
  if (changesOften(place) && isTickerUpdate(place, before, after, isHeading)) return;
  if (isHeading || domMatches(place, "title")) subjectChangedIn = version;
  markUpwards(rewordedIn, place);
}

/** Counts one more change of an element's words, and reports whether they change often. @param {Element} place */
function changesOften(place) {
  const now = performance.now();
  const [last = -Infinity, earlier = -Infinity] = rewordedAt.get(place) ?? [];
  rewordedAt.set(place, [now, last]);
  return now - earlier < frequentChangeWindow;
}

/**
 * Reports a change like that of a clock, a counter or a log. One short name replacing another never is.
 * @param {Element} place
 * @param {string} before
 * @param {string} after
 * @param {boolean} isHeading
 */
function isTickerUpdate(place, before, after, isHeading) {
  const lettersOf = (/** @type {string} */ text) => text.replace(/\P{L}/gu, "");
  if (before.length > 200 || after.startsWith(before) || nearest(place, (at) => domMatches(at, liveSelector))) {
    return true;
  }
  return lettersOf(before) === lettersOf(after) && (!isHeading || lettersOf(after) === "");
}

/** @param {Document | ShadowRoot} root */
export function watchRoot(root) {
  if (watchedRoots.has(root)) return;
  watchedRoots.add(root);
  if (root === document) {
    watchInput();
    watchSequels(noteChange);
  }
  mutations.observe(root, { subtree: true, childList: true, characterDataOldValue: true, attributes: true });
  for (const type of ["scroll", "focusin"]) root.addEventListener(type, noteChange, true);
  for (const type of ["input", "change", "toggle", "invalid"]) root.addEventListener(type, noteStateChange, true);
}

export function currentVersion() {
  noteMutations(mutations.takeRecords());
  if (location.href !== address) {
    address = location.href;
    noteChange();
    subjectChangedIn = version;
  }
  sweepNumbers();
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
    const timer = ownTimer(wake, request.patience);
    if (currentVersion() === request.version) waitingForChange.add(wake);
    else wake();
  });
}

const rowSelector = "tr,li,article,[role=row],[role=listitem],[role=treeitem],[role=option],[role=alertdialog]";

/**
 * Refuses a node whose row, or the record that the page shows, has changed since the given version.
 * A list or a detail view may reuse the node for other data between the look and the click.
 * @param {Node} node @param {number} since
 */
export function checkUnchanged(node, since) {
  currentVersion();
  let row = nearest(node, (element) => domMatches(element, rowSelector));
  if (subjectChangedIn > since || (!row && isRewordedAround(node, since))) {
    throw new Refusal("stable", "is in a view that keeps changing");
  }
  if (!row) {
    // Without a row, use the nearest box that has more text than the node.
    const own = (domText(node) ?? "").trim().length;
    row = nearest(node, (element) => (domText(element) ?? "").trim().length > own);
    if (!row || row === document.body || (domText(row) ?? "").length > longestRecord) row = elementOf(node);
  }
  if ((changedIn.get(row) ?? 0) > since) throw new Refusal("stable", "or its row keeps changing");
}

/** @param {Node} node @param {number} since */
function isRewordedAround(node, since) {
  const around = nearest(node, (element) => (rewordedIn.get(element) ?? 0) > since);
  return around instanceof HTMLElement && around.innerText.length <= longestRecord;
}
