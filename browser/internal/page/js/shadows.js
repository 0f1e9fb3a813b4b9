// Shadow roots. No script can enter a closed one, so the walk names the elements that may have one, and the driver looks.
import { domAttribute, domFirst, domMatches, domRoot, domShadow, domTag, noteClosedRoot } from "./dom.js";
import { elementAt } from "./reach.js";
import { Refusal } from "./registry.js";

/** Besides custom elements, these are the usual hosts. */
const hostTags = new Set("div span section article aside header footer main nav p".split(" "));
/** An empty box up to this size is taken for an icon. */
const largestIcon = 32;
/** The size at which each element was last looked at. An empty box may get its root later. @type {WeakMap<Element, number>} */
const probedAt = new WeakMap();
/** @type {Map<Element, number>} */
const suspects = new Map();

/** Notes an element that may have a closed root, unless the driver has looked. @param {Element} element @param {string} tag */
export function suspectHost(element, tag) {
  if (!tag.includes("-") && !hostTags.has(tag)) return;
  // A framework's own tags, which it never registers, are too many to look at. They count as boxes like any other.
  const isCustom = tag.includes("-") && domMatches(element, ":defined");
  if (!isCustom && (element.firstElementChild || /\S/.test(element.textContent ?? ""))) return;
  if (domShadow(element)) return;
  const box = isCustom && domFirst(element) ? null : element.getBoundingClientRect();
  if (!isCustom && box && (box.height === 0 || Math.max(box.width, box.height) <= largestIcon)) return;
  const height = Math.round(box?.height ?? 0);
  if (probedAt.get(element) !== height) suspects.set(element, height);
}

export function hasSuspectedHosts() {
  return suspects.size > 0;
}

/** Hands the suspects to the driver. */
export function takeSuspectedHosts() {
  for (const [element, height] of suspects) probedAt.set(element, height);
  const taken = [...suspects.keys()];
  suspects.clear();
  return taken;
}

/** @param {Node[]} roots */
export function noteClosedRoots(roots) {
  for (const root of roots) if (root instanceof ShadowRoot) noteClosedRoot(root);
}

/** Reports an embedded object, whose content no script can read. @param {Element} element @param {string} tag */
export function isEmbedded(element, tag) {
  return (tag === "embed" || tag === "object") && !/^image\//.test(domAttribute(element, "type") ?? "");
}

/**
 * Without a driver's help, a closed root shows only as a custom element that is empty and still takes up room.
 * @param {Element} element
 * @param {string} tag
 */
export function seemsClosed(element, tag) {
  if (!tag.includes("-") || domFirst(element) || domShadow(element) || !domMatches(element, ":defined")) return false;
  const box = element.getBoundingClientRect();
  return box.width > 0 && box.height > 0;
}

/** Reports content that only the browser's own input reaches. @param {Element} element */
export function hasUnreadableContent(element) {
  return isEmbedded(element, domTag(element)) || seemsClosed(element, domTag(element));
}

/** What an event's path shows of an element to a listener on the window. @param {Element} element */
export function seenFromWindow(element) {
  let seen = element;
  for (let root = domRoot(element); root instanceof ShadowRoot; root = domRoot(root.host)) {
    if (root.mode === "closed") seen = root.host;
  }
  return seen;
}

/** What a pointer event landed on, also inside a closed root. @param {Event} event */
export function hitOf(event) {
  const hit = event.composedPath()[0];
  if (!(hit instanceof Element && event instanceof MouseEvent) || domShadow(hit)?.mode !== "closed") return hit;
  const inner = elementAt({ x: event.clientX, y: event.clientY });
  return inner && seenFromWindow(inner) === hit ? inner : hit;
}

/** Searches shadow roots too. In a selector, ">>>" enters one. @param {string} selector */
export function queryDeep(selector) {
  /** @type {ParentNode[]} */
  let roots = [document];
  for (const root of roots) {
    for (const element of root.querySelectorAll("*")) {
      const shadow = domShadow(element);
      if (shadow) roots.push(shadow);
    }
  }
  /** @type {Element[]} */
  let found = [];
  try {
    for (const part of selector.split(">>>")) {
      found = roots.flatMap((root) => Array.from(root.querySelectorAll(part)));
      roots = found.flatMap((element) => domShadow(element) ?? []);
    }
  } catch {
    throw new Refusal("selector", "is not a CSS selector");
  }
  return new Set(found);
}
