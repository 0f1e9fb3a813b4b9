// Finds the point at which a pointer would reach a node, and refuses one that it would not.
import { checkUnchanged } from "./changes.js";
import { domShadow } from "./dom.js";
import { faceOf, isDisabled } from "./facts.js";
import { intoFrame, outOfFrame, projectionOf } from "./frames.js";
import { headingBoxOf, otherControlAt, pressRisk, reaches } from "./parts.js";
import { elementOf, nearest, nodeNumbered, parentOf, Refusal } from "./registry.js";
import { cutByScrollers, isScrolledAway, scrollPoint } from "./scrollers.js";
import { standInFor } from "./standins.js";
import { boxOf, collapseSpaces } from "./tree.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {import("./parts.js").Purpose} Purpose */
/** @typedef {{node: number, version: number} & Purpose} Aim */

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

/**
 * Points to try: the middle first, then others, since a badge or another control may cover part of the node.
 * @param {Node} node
 * @param {Point | null | undefined} at
 */
export function pointsOn(node, at) {
  const whole = boxOf(node);
  if (at) return [{ x: whole.x + at.x, y: whole.y + at.y }];
  const standIn = standInFor(node);
  return [node, ...(standIn ? [standIn] : [])].flatMap(shownPiecesOf).flatMap((box) => {
    const left = Math.max(box.left, 0);
    const right = Math.min(box.right, innerWidth);
    const top = Math.max(box.top, 0);
    const bottom = Math.min(box.bottom, innerHeight);
    if (right <= left || bottom <= top) return [];
    const across = stopsBetween(left, right);
    return stopsBetween(top, bottom).flatMap((y) => across.map((x) => ({ x, y })));
  });
}

/** What its scrollers show comes first. The rest is tried too, since a positioned box may escape them. @param {Node} node */
function shownPiecesOf(node) {
  const pieces = piecesOf(node);
  return [...pieces.flatMap((box) => cutByScrollers(node, box) ?? []), ...pieces];
}

/** @param {Node} node */
function piecesOf(node) {
  if (!(node instanceof Element)) return [boxOf(node)];
  const head = headingBoxOf(node);
  return head ? [head] : Array.from(faceOf(node).getClientRects()).slice(0, 4);
}

/**
 * Positions along one side. The last two are in the padding, which may be the only part of a card that is not another
 * control.
 * @param {number} start
 * @param {number} end
 */
function stopsBetween(start, end) {
  const inset = Math.min(3, (end - start) / 2);
  return [...[0.5, 0.15, 0.85, 0.33, 0.67].map((part) => start + (end - start) * part), start + inset, end - inset];
}

/** Returns the node once its identity and state have been checked again. @param {Aim} aim */
export function checkedNode(aim) {
  const node = nodeNumbered(aim.node);
  checkUnchanged(node, aim.version);
  if (isDisabled(elementOf(node))) throw new Refusal("enabled", "is disabled");
  return node;
}

/**
 * The points at which the node is reached, best first. Unless all are wanted, the search ends at one that leaves no doubt.
 * @param {Node} node @param {Purpose} purpose @param {boolean} [all]
 */
export function openPoints(node, purpose, all) {
  const element = elementOf(node);
  /** @type {Map<Element | null, number>} */
  const doubts = new Map();
  const open = [];
  for (const point of pointsOn(node, purpose.at)) {
    const hit = elementAt(point);
    const grade = () => (hit && reaches(hit, element, purpose) ? pressRisk(hit, element, purpose) : Infinity);
    const doubt = doubts.get(hit) ?? grade();
    doubts.set(hit, doubt);
    if (doubt === 0 && !all) return [point];
    if (doubt < Infinity) open.push({ point, doubt });
  }
  return open.sort((a, b) => a.doubt - b.doubt).map(({ point }) => point);
}

/**
 * Reports whether scrolling might free a point from its cover.
 * @param {Node} node
 * @param {Point} point
 * @param {Element | null} cover
 */
function mayScrollFree(node, point, cover) {
  const isBar = (/** @type {Element} */ at) =>
    /fixed|sticky/.test(getComputedStyle(at).position) && at.getBoundingClientRect().height < innerHeight / 2;
  return isScrolledAway(node, point) || !!nearest(cover, isBar);
}

/**
 * Why a point stays out of reach after scrolling.
 * @param {Node} node
 * @param {Point} point
 * @param {Element | null} cover
 */
function refusalAfterScroll(node, point, cover) {
  return isScrolledAway(node, point) ? new Refusal("visible", "cannot be scrolled into view") : coveredBy(cover);
}

/** @param {Element | null} element */
function elementSummary(element) {
  const text = collapseSpaces(
    element?.getAttribute("aria-label") ?? /** @type {HTMLElement} */ (element)?.innerText ?? "",
  );
  const start = text.length > 40 ? `${text.slice(0, 40)}…` : text;
  return element ? `<${element.localName}>${start ? ` "${start}"` : ""}` : "something";
}

/** @param {Element | null} cover */
function coveredBy(cover) {
  return new Refusal("covered", `is covered by ${elementSummary(cover)}`);
}

/**
 * Without mayScroll it changes nothing, and does not refuse what scrolling might still uncover.
 * In a frame it gives every open point, since the page around may cover some.
 * @param {Aim & {mayScroll?: boolean, framed?: boolean}} aim
 * @returns {{points?: Point[], animated?: boolean}}
 */
export function reach(aim) {
  const node = checkedNode(aim);
  const seen = (aim.at ? null : standInFor(node)) ?? node;
  const before = boxOf(seen);
  if (before.width === 0 || before.height === 0) throw new Refusal("visible", "takes up no room on the page");
  if (aim.at && (aim.at.x < 0 || aim.at.y < 0 || aim.at.x >= before.width || aim.at.y >= before.height)) {
    throw new Refusal("point", "does not reach to that point");
  }
  const element = elementOf(node);
  const points = openPoints(node, aim, aim.framed);
  if (points.length > 0) return { points, animated: isAnimated(node) };
  const head = aim.at ? null : headingBoxOf(element);
  const { x, y, width, height } = head ?? before;
  const point = { x: x + (aim.at?.x ?? width / 2), y: y + (aim.at?.y ?? height / 2) };
  const cover = elementAt(pointsOn(seen, aim.at)[0] ?? before);
  const other = otherControlAt(cover, element, aim);
  const taken =
    other && new Refusal("taken", `has another control where the pointer would go: ${elementSummary(other)}`);
  if (!mayScrollFree(seen, point, cover)) throw taken ?? coveredBy(cover);
  if (!aim.mayScroll) return {};
  if (aim.at || head) scrollPoint(node, point);
  else faceOf(elementOf(seen)).scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
  const after = boxOf(seen);
  if (after.x !== before.x || after.y !== before.y) return {};
  throw taken ?? refusalAfterScroll(seen, point, cover);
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
  const { check, message } = refusalAfterScroll(frame, point, cover);
  const goal = openingIn(frame, point.x);
  return { stuck: { check, message }, goal: goal ? intoFrame(projection, goal) : null };
}

/** The middle of a frame's uncovered part, along one vertical line. @param {Element} frame @param {number} x */
function openingIn(frame, x) {
  const box = frame.getBoundingClientRect();
  const top = Math.max(box.top, 0);
  const bottom = Math.min(box.bottom, innerHeight);
  const line = Array.from({ length: 16 }, (_, step) => ({ x, y: top + ((bottom - top) * (step + 0.5)) / 16 }));
  const open = line.filter((point) => elementAt(point) === frame);
  return open[open.length >> 1];
}

/**
 * The part of a node that its scrollers leave in view. The viewport does not count as one.
 * @param {{node: number}} request
 */
export function shownBox(request) {
  const node = nodeNumbered(request.node);
  let { left, top, right, bottom } = boxOf(node);
  nearest(parentOf(node), (element) => {
    const style = getComputedStyle(element);
    if (element !== document.body && element !== document.documentElement && /auto|scroll/.test(style.overflow)) {
      const frame = element.getBoundingClientRect();
      left = Math.max(left, frame.left);
      right = Math.min(right, frame.right);
      top = Math.max(top, frame.top);
      bottom = Math.min(bottom, frame.bottom);
    }
    return style.position === "fixed";
  });
  const x = Math.floor(left);
  const y = Math.floor(top);
  return { x, y, w: Math.max(Math.ceil(right) - x, 0), h: Math.max(Math.ceil(bottom) - y, 0) };
}

/** Reports a running animation on a node or around it, which may be moving it. @param {Node} node */
function isAnimated(node) {
  const runs = (/** @type {Element} */ at) => at.getAnimations().some((one) => one.playState === "running");
  return !!nearest(node, runs);
}
