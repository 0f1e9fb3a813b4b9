// Hands an element over to a browser that finds it by selector and sends its own input, as Camofox does. That browser
// may wait, try again, and press whatever lies on top, so every press is judged as it lands.
import { domChildren, domMatches } from "./dom.js";
import { editorBoxOf } from "./editors.js";
import { faceOf, isInput } from "./facts.js";
import { checkText } from "./fields.js";
import { buttonEvents, landsOn } from "./guard.js";
import { headingBoxOf, reaches } from "./parts.js";
import { checkedNode, elementAt, pointsOn } from "./reach.js";
import { ownTimer } from "./reactions.js";
import { beginEntry } from "./readback.js";
import { elementOf, Refusal } from "./registry.js";
import { boxOf } from "./tree.js";

/** @typedef {import("./reach.js").Aim} Aim */

/** Ends a handover whose command has died. It is longer than all of the browser's attempts. */
const longestHandover = 70_000;
let handover = new AbortController();
let handoverVerdict = "none";

/** Returns a selector that matches the element alone, until takeBack. @param {Element} element */
function markElement(element) {
  takeBack();
  const mine = new AbortController();
  handover = mine;
  handoverVerdict = "none";
  const mark = `data-${Math.random().toString(36).slice(2, 12)}`;
  element.setAttribute(mark, "");
  mine.signal.addEventListener("abort", () => element.removeAttribute(mark));
  ownTimer(() => mine.abort(), longestHandover);
  return { selector: `[${mark}]` };
}

/** Gives no selector for an input that is set rather than typed into. @param {Aim & {text: string}} request */
export function handOverField(request) {
  checkText(request);
  const element = elementOf(checkedNode(request));
  beginEntry(element);
  return isInput(element, "range", "color") || editorBoxOf(element) ? {} : markElement(element);
}

/**
 * Lets one press through: the first, if it reaches the node by the deadline, which is a Date.now().
 * @param {Aim & {deadline: number}} aim
 */
export function handOverPress(aim) {
  const node = checkedNode(aim);
  const element = elementOf(node);
  // The browser presses the middle of the whole box, which for an open folder includes its files.
  const box = boxOf(element);
  const middle = headingBoxOf(element)
    ? { x: box.x + box.width / 2, y: box.y + box.height / 2 }
    : pointsOn(element, null)[0];
  if (!middle || !reaches(elementAt(middle), element, aim)) {
    throw new Refusal("covered", "has something else in its middle, which is where this browser would press");
  }
  const marked = markElement(faceOf(element));
  const signal = handover.signal;
  const withFramesEnabled = disableFrames(signal);
  let passing = false;
  /** @param {Event} event */
  const judge = (event) => {
    if (!event.isTrusted || !(event instanceof MouseEvent)) return;
    if (handoverVerdict === "none") {
      const onTop = withFramesEnabled(() => elementAt({ x: event.clientX, y: event.clientY }));
      if (Date.now() > aim.deadline) handoverVerdict = "late";
      else if (!reaches(onTop, element, aim)) handoverVerdict = "covered";
      else handoverVerdict = landsOn(event, node, aim) ? "passed" : "changed";
      passing = handoverVerdict === "passed";
    } else if (event.type === "pointerdown") passing = false;
    if (passing) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  for (const type of buttonEvents) addEventListener(type, judge, { capture: true, signal });
  return marked;
}

/**
 * Makes frames inert until the signal, since this document would never see a press on one.
 * The returned function runs a hit test with the frames enabled.
 * @param {AbortSignal} signal @returns {(look: () => Element | null) => Element | null}
 */
function disableFrames(signal) {
  /** @type {HTMLElement[]} */
  const frames = [];
  const setInert = (/** @type {boolean} */ inert) => {
    for (const frame of frames) frame.inert = inert;
  };
  const arrivals = new MutationObserver((records) => {
    for (const record of records) for (const node of record.addedNodes) if (node instanceof Element) search(node);
    setInert(true);
  });
  /** @param {Element} element */
  const search = (element) => {
    if (element instanceof HTMLElement && domMatches(element, "iframe,frame,object,embed") && !element.inert) {
      frames.push(element);
    }
    if (element.shadowRoot) arrivals.observe(element.shadowRoot, { subtree: true, childList: true });
    for (const child of domChildren(element)) if (child instanceof Element) search(child);
  };
  arrivals.observe(document, { subtree: true, childList: true });
  search(document.documentElement);
  setInert(true);
  signal.addEventListener("abort", () => {
    arrivals.disconnect();
    setInert(false);
  });
  return (look) => {
    setInert(false);
    const found = look();
    setInert(true);
    return found;
  };
}

/** The verdict is "passed", why the press was stopped, or "none" if there was no press. */
export function takeBack() {
  handover.abort();
  return { verdict: handoverVerdict };
}
