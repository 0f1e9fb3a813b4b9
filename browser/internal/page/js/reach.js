// Finds the point at which a pointer would reach a node, and refuses one that it would not.
import { domMatches, domShadow } from "./dom.js";
import { faceOf, isDisabled } from "./facts.js";
import { checkUnchanged, elementOf, nearest, nodeNumbered, parentOf, Refusal } from "./registry.js";
import { boxOf, contentOrigin, tidy } from "./tree.js";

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

/** Reports whether a scroller, or the viewport, cuts off the node's middle. @param {Node} node */
function isScrolledAway(node) {
  const box = boxOf(node);
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  if (x < 0 || y < 0 || x >= innerWidth || y >= innerHeight) return true;
  return !!nearest(node, (element) => {
    if (element === document.body || element === document.documentElement) return false;
    const frame = element.getBoundingClientRect();
    const outside = x < frame.left || x > frame.right || y < frame.top || y > frame.bottom;
    return outside && getComputedStyle(element).overflow !== "visible";
  });
}

/** @param {Element | null} cover */
function coveredBy(cover) {
  const text = tidy(cover?.getAttribute("aria-label") ?? /** @type {HTMLElement} */ (cover)?.innerText ?? "");
  const what = cover ? `<${cover.localName}>${text ? ` "${text.slice(0, 40)}"` : ""}` : "something";
  return new Refusal("covered", `is covered by ${what}`);
}

/**
 * Without mayScroll it changes nothing, and lets pass what scrolling might yet uncover.
 * @param {Aim & {mayScroll?: boolean}} aim
 * @returns {{point?: Point, animated?: boolean}}
 */
export function reach(aim) {
  const node = checkedNode(aim);
  const before = boxOf(node);
  if (before.width === 0 || before.height === 0) throw new Refusal("visible", "takes up no room on the page");
  if (aim.at && (aim.at.x < 0 || aim.at.y < 0 || aim.at.x >= before.width || aim.at.y >= before.height)) {
    throw new Refusal("point", "does not reach to that point");
  }
  const point = openPoint(node, aim.at);
  if (point) return { point, animated: isAnimated(node) };
  const cover = elementAt(pointsOn(node, aim.at)[0] ?? before);
  const isBar = (/** @type {Element} */ at) =>
    /fixed|sticky/.test(getComputedStyle(at).position) && at.getBoundingClientRect().height < innerHeight / 2;
  if (!isScrolledAway(node) && !nearest(cover, isBar)) throw coveredBy(cover);
  if (!aim.mayScroll) return {};
  faceOf(elementOf(node)).scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  const after = boxOf(node);
  if (after.x !== before.x || after.y !== before.y) return {};
  throw isScrolledAway(node) ? new Refusal("visible", "cannot be scrolled into view") : coveredBy(cover);
}

/**
 * Carries a point in a frame out to the document that holds the frame.
 * @param {{node: number, point: Point, mayScroll?: boolean}} request
 * @returns {{point?: Point}}
 */
export function reachFrame(request) {
  const frame = elementOf(nodeNumbered(request.node));
  const origin = contentOrigin(frame);
  const point = { x: origin.x + request.point.x, y: origin.y + request.point.y };
  const hit = elementAt(point);
  if (hit === frame) return { point };
  if (hit && !isScrolledAway(frame)) throw coveredBy(hit);
  if (!request.mayScroll) return {};
  frame.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  scrollBy({ top: contentOrigin(frame).y + request.point.y - innerHeight / 2, behavior: "instant" });
  if (contentOrigin(frame).y === origin.y) throw coveredBy(hit);
  return {};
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
