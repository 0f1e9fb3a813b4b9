// Finds the point at which a pointer would reach a node, and refuses one that it would not.
import { domMatches, domShadow } from "./dom.js";
import { faceOf, isDisabled } from "./facts.js";
import { intoFrame, outOfFrame, projectionOf } from "./frames.js";
import { checkUnchanged, elementOf, nearest, nodeNumbered, parentOf, Refusal } from "./registry.js";
import { isScrolledAway, scrollPoint } from "./scrollers.js";
import { boxOf, tidy } from "./tree.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{node: number, version: number, at?: Point | null}} Aim */

/** @param {Point} point */
export function elementAt(point) {
  let element = document.elementFromPoint(point.x, point.y);
  while (element) {
    const inner = domShadow(element)?.elementFromPoint(point.x, point.y);
    if (!inner || inner === element) break;
    element = inner;
  }
  return element;
}

/** Reports whether an event on hit would go to the element. @param {Element | null} hit @param {Element} element */
export function reaches(hit, element) {
  const isOwnLabel = (/** @type {Element} */ at) => at instanceof HTMLLabelElement && at.control === element;
  // A button or link inside the target would take the click for itself.
  const taker = nearest(hit, (at) => at === element || isOwnLabel(at) || domMatches(at, takesClicks));
  if (taker && (taker === element || isOwnLabel(taker))) return true;
  // Text that is slotted into a control is hit as the control's host.
  return !!hit && hit === /** @type {ShadowRoot} */ (element.getRootNode()).host && !!element.querySelector("slot");
}

const takesClicks = "a[href],button,input,select,textarea,[role=button],[role=checkbox],[role=link]";

/** The middle first, and then other spots, since a badge may cover only part. @param {Node} node @param {Point | null | undefined} at */
export function pointsOn(node, at) {
  const whole = boxOf(node);
  if (at) return [{ x: whole.x + at.x, y: whole.y + at.y }];
  const pieces = node instanceof Element ? Array.from(faceOf(node).getClientRects()).slice(0, 4) : [whole];
  return pieces.flatMap((box) => {
    const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
    const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
    if (right <= left || bottom <= top) return [];
    return spots.map(([across, down]) => ({ x: left + (right - left) * across, y: top + (bottom - top) * down }));
  });
}

/** @type {[number, number][]} */
const spots = [
  [0.5, 0.5],
  [0.15, 0.5],
  [0.85, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
  [0.03, 0.5],
];

/** Returns the node once its identity and state have been checked again. @param {Aim} aim */
export function checkedNode(aim) {
  const node = nodeNumbered(aim.node);
  checkUnchanged(node, aim.version);
  if (isDisabled(elementOf(node))) throw new Refusal("enabled", "is disabled");
  return node;
}

/** @param {Node} node @param {Point | null | undefined} at */
export function openPoint(node, at) {
  return pointsOn(node, at).find((point) => reaches(elementAt(point), elementOf(node)));
}

/** Reports whether scrolling might free a point from its cover. @param {Node} node @param {Point} point @param {Element | null} cover */
function mayScrollFree(node, point, cover) {
  const isBar = (/** @type {Element} */ at) =>
    /fixed|sticky/.test(getComputedStyle(at).position) && at.getBoundingClientRect().height < innerHeight / 2;
  return isScrolledAway(node, point) || !!nearest(cover, isBar);
}

/** Why a point stays out of reach after scrolling. @param {Node} node @param {Point} point @param {Element | null} cover */
function stuckAt(node, point, cover) {
  return isScrolledAway(node, point) ? new Refusal("visible", "cannot be scrolled into view") : coveredBy(cover);
}

/** @param {Element | null} cover */
function coveredBy(cover) {
  const text = tidy(cover?.getAttribute("aria-label") ?? /** @type {HTMLElement} */ (cover)?.innerText ?? "");
  const what = cover ? `<${cover.localName}>${text ? ` "${text.slice(0, 40)}"` : ""}` : "something";
  return new Refusal("covered", `is covered by ${what}`);
}

/**
 * Without mayScroll it changes nothing, and lets pass what scrolling might yet uncover.
 * In a frame it gives every open point, since the page around may cover some.
 * @param {Aim & {mayScroll?: boolean, framed?: boolean}} aim
 * @returns {{points?: Point[], animated?: boolean}}
 */
export function reach(aim) {
  const node = checkedNode(aim);
  const before = boxOf(node);
  if (before.width === 0 || before.height === 0) throw new Refusal("visible", "takes up no room on the page");
  if (aim.at && (aim.at.x < 0 || aim.at.y < 0 || aim.at.x >= before.width || aim.at.y >= before.height)) {
    throw new Refusal("point", "does not reach to that point");
  }
  const open = openPoint(node, aim.at);
  if (open) {
    const isOpen = (/** @type {Point} */ point) => reaches(elementAt(point), elementOf(node));
    return { points: aim.framed ? pointsOn(node, aim.at).filter(isOpen) : [open], animated: isAnimated(node) };
  }
  const point = { x: before.x + (aim.at?.x ?? before.width / 2), y: before.y + (aim.at?.y ?? before.height / 2) };
  const cover = elementAt(pointsOn(node, aim.at)[0] ?? before);
  if (!mayScrollFree(node, point, cover)) throw coveredBy(cover);
  if (!aim.mayScroll) return {};
  if (aim.at) scrollPoint(node, point);
  else faceOf(elementOf(node)).scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  const after = boxOf(node);
  if (after.x !== before.x || after.y !== before.y) return {};
  throw stuckAt(node, point, cover);
}

/**
 * Carries points in a frame out to the document that holds the frame, and keeps those that are open there.
 * If this document cannot scroll one free, it is stuck, and the goal is where the frame itself might scroll it to.
 * @param {{node: number, points: [Point, ...Point[]], mayScroll?: boolean}} request
 * @returns {{points?: Point[], stuck?: {check: string, message: string}, goal?: Point | null}}
 */
export function reachFrame(request) {
  const frame = elementOf(nodeNumbered(request.node));
  const projection = projectionOf(frame);
  if (projection.turned)
    throw new Refusal("visible", "is rotated, skewed or mirrored, so nothing in it can be aimed at");
  const points = request.points.map((at) => outOfFrame(projection, at)).filter((at) => elementAt(at) === frame);
  if (points.length > 0) return { points };
  const point = outOfFrame(projection, request.points[0]);
  const cover = elementAt(point);
  if (!mayScrollFree(frame, point, cover)) throw coveredBy(cover);
  if (!request.mayScroll || scrollPoint(frame, point)) return {};
  const { check, message } = stuckAt(frame, point, cover);
  const goal = openingIn(frame, point.x);
  return { stuck: { check, message }, goal: goal ? intoFrame(projection, goal) : null };
}

/** The middle of what is open of a frame, along one vertical line. @param {Element} frame @param {number} x */
function openingIn(frame, x) {
  const box = frame.getBoundingClientRect();
  const [top, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
  const line = Array.from({ length: 16 }, (_, step) => ({ x, y: top + ((bottom - top) * (step + 0.5)) / 16 }));
  const open = line.filter((point) => elementAt(point) === frame);
  return open[open.length >> 1];
}

/** The part of a node that its scrollers leave in view. The viewport does not count as one. @param {{node: number}} request */
export function shownBox(request) {
  const node = nodeNumbered(request.node);
  let { left, top, right, bottom } = boxOf(node);
  nearest(parentOf(node), (element) => {
    const style = getComputedStyle(element);
    if (element !== document.body && element !== document.documentElement && /auto|scroll/.test(style.overflow)) {
      const frame = element.getBoundingClientRect();
      [left, right] = [Math.max(left, frame.left), Math.min(right, frame.right)];
      [top, bottom] = [Math.max(top, frame.top), Math.min(bottom, frame.bottom)];
    }
    return style.position === "fixed";
  });
  const [x, y] = [Math.floor(left), Math.floor(top)];
  return { x, y, w: Math.max(Math.ceil(right) - x, 0), h: Math.max(Math.ceil(bottom) - y, 0) };
}

/** Reports a running animation on a node or around it, which may be moving it. @param {Node} node */
function isAnimated(node) {
  const runs = (/** @type {Element} */ at) => at.getAnimations().some((one) => one.playState === "running");
  return !!nearest(node, runs);
}
