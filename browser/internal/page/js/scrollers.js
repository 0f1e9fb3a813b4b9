// The boxes that scroll around a node, and how to bring one point of it into their view.
import { intoFrame, projectionOf, scaleOf } from "./frames.js";
import { elementOf, nearest, nodeNumbered } from "./registry.js";
import { boxOf } from "./tree.js";

/** @typedef {import("./reach.js").Point} Point */

/**
 * The boxes that may clip the node, from the inside out. The window is last, unless the node is fixed.
 * @param {Node} node
 */
function scrollersOf(node) {
  /** @type {(Element | Window)[]} */
  const scrollers = [];
  const root = document.documentElement;
  // The body's overflow is the window's, unless the root has its own.
  const body = getComputedStyle(root).overflow === "visible" ? document.body : null;
  const fixed = nearest(node, (at) => {
    const style = getComputedStyle(at);
    const clips = style.overflow !== "visible" && style.display !== "inline" && style.display !== "contents";
    if (clips && at !== node && at !== root && at !== body) scrollers.push(at);
    // Under a transform, a fixed box scrolls like any other, and has an offset parent.
    const anchor = style.position === "fixed" ? elementOf(at).offsetParent : undefined;
    return anchor === null || anchor === document.body;
  });
  return fixed ? scrollers : [...scrollers, window];
}

/** What a scroller shows, without its borders and scroll bars. @param {Element | Window} scroller */
function portOf(scroller) {
  if (!(scroller instanceof Element)) {
    const width = visualViewport?.width ?? innerWidth;
    const height = visualViewport?.height ?? innerHeight;
    return { port: new DOMRect(0, 0, width, height), scaleX: 1, scaleY: 1 };
  }
  const box = scroller.getBoundingClientRect();
  const { scaleX, scaleY } = scaleOf(scroller, box);
  const x = box.x + scroller.clientLeft * scaleX;
  const y = box.y + scroller.clientTop * scaleY;
  return { port: new DOMRect(x, y, scroller.clientWidth * scaleX, scroller.clientHeight * scaleY), scaleX, scaleY };
}

/**
 * The part of a node's box that its scrollers show. It is null if they show all of it, or none.
 * @param {Node} node
 * @param {DOMRect} box
 */
export function cutByScrollers(node, box) {
  let { left, top, right, bottom } = box;
  for (const scroller of scrollersOf(node)) {
    const { port } = portOf(scroller);
    left = Math.max(left, port.left);
    top = Math.max(top, port.top);
    right = Math.min(right, port.right);
    bottom = Math.min(bottom, port.bottom);
  }
  const isWhole = left === box.left && top === box.top && right === box.right && bottom === box.bottom;
  return isWhole || right <= left || bottom <= top ? null : new DOMRect(left, top, right - left, bottom - top);
}

/**
 * Reports whether a scroller, or the viewport, cuts off a point of the node.
 * @param {Node} node
 * @param {Point} point
 */
export function isScrolledAway(node, { x, y }) {
  return [...scrollersOf(node), window].some((scroller) => {
    const { port } = portOf(scroller);
    return x < port.left || x >= port.right || y < port.top || y >= port.bottom;
  });
}

/**
 * Scrolls a point of the node to the middle of each scroller, or as near to a height as they show. Reports whether it moved.
 * scrollIntoView cannot, since it aims at the whole node.
 * @param {Node} node @param {Point} point @param {number} [height]
 */
export function scrollPoint(node, point, height) {
  const before = boxOf(node);
  let { x, y } = point;
  for (const scroller of scrollersOf(node)) {
    const { port, scaleX, scaleY } = portOf(scroller);
    const goal = Math.min(Math.max(height ?? port.y + port.height / 2, port.top + 2), port.bottom - 2);
    const across = x < port.left || x >= port.right ? x - port.x - port.width / 2 : 0;
    const left = Math.trunc(across / scaleX);
    const top = Math.trunc((y - goal) / scaleY);
    scroller.scrollBy({ left, top, behavior: "instant" });
    const now = boxOf(node);
    x = point.x + now.x - before.x;
    y = point.y + now.y - before.y;
  }
  return Math.abs(x - point.x) >= 1 || Math.abs(y - point.y) >= 1;
}

/**
 * Scrolls inside a frame, toward a goal that the page around it leaves open. If that fails, a frame further in may try.
 * @param {{node: number, point: Point, goal: Point, isFrame: boolean}} request
 * @returns {{moved: boolean, goal?: Point}}
 */
export function scrollToward(request) {
  const node = nodeNumbered(request.node);
  if (scrollPoint(node, request.point, request.goal.y)) return { moved: true };
  return request.isFrame
    ? { moved: false, goal: intoFrame(projectionOf(elementOf(node)), request.goal) }
    : { moved: false };
}
