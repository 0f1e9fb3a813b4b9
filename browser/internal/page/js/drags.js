// Drag and drop, for a browser whose pointer cannot do it, and what came of a real one.
import { aimedPoint } from "./clicks.js";
import { domContains, domMatches } from "./dom.js";
import { buttonEvents, swallow } from "./guard.js";
import { checkedNode, elementAt, openPoints } from "./reach.js";
import { nearest, nodeNumbered, parentOf, Refusal } from "./registry.js";

/** @typedef {import("./reach.js").Aim} Aim */
/** @typedef {import("./reach.js").Point} Point */
/** @typedef {{byScript: boolean}} Drag */
/** @typedef {{moveTo: (point: Point) => void, drop: () => boolean}} Carried */

/** @param {Element} hit */
function draggableAt(hit) {
  return nearest(hit, (at) => at instanceof HTMLElement && at.draggable);
}

/**
 * Follows a real drag from its press. An element may turn draggable only then.
 * @param {Element} hit @param {Drag} drag @param {AbortSignal} signal
 * @returns {() => {dropped?: boolean}} Returns {} for a drag that the page follows by the pointer alone.
 */
export function watchDrag(hit, drag, signal) {
  /** @type {boolean | undefined} */
  let dropped;
  /** @type {Event | undefined} */
  let start;
  /** @param {string} type @param {(event: any) => void} listener */
  const on = (type, listener) => addEventListener(type, listener, { capture: true, signal });
  on("dragstart", (event) => {
    start = event;
    if (drag.byScript && event.isTrusted) swallow(event);
  });
  on("drop", () => {
    dropped = true;
  });
  if (drag.byScript) {
    /** @type {Carried | null | undefined} */
    let carried;
    on("pointermove", (event) => {
      const source = draggableAt(hit);
      const point = { x: event.clientX, y: event.clientY };
      if (carried === undefined && source) carried = pickUp(source, point);
      else carried?.moveTo(point);
      // As in a real drag and drop, the page gets no more pointer events.
      if (carried) swallow(event);
    });
    on("pointerup", () => {
      dropped = carried?.drop();
    });
    for (const type of [...buttonEvents, "mousemove"]) on(type, (event) => carried && swallow(event));
  }
  return () => (dropped !== undefined || (start && !start.defaultPrevented) ? { dropped: !!dropped } : {});
}

/** The drag that makeDrag has begun. @type {{carried: Carried, to: Point} | null} */
let begunDrag = null;

/**
 * Without a real pointer, only drag and drop has its true effect. finishDrag follows, once the page has had its turn.
 * @param {{from: Aim, to: Aim, past: Point}} request
 */
export function makeDrag(request) {
  const from = aimedPoint(request.from);
  const [to] = openPoints(checkedNode(request.to), request.to);
  if (!to) throw new Refusal("visible", "and its destination cannot both be seen at once");
  const source = draggableAt(from.hit);
  const carried = source && pickUp(source, from.point);
  if (!carried) throw new Refusal("real", "can be dragged only by a real pointer");
  begunDrag = { carried, to: { x: to.x + request.past.x, y: to.y + request.past.y } };
  return {};
}

export function finishDrag() {
  begunDrag?.carried.moveTo(begunDrag.to);
  const dropped = begunDrag?.carried.drop();
  begunDrag = null;
  return { dropped };
}

/**
 * Begins a drag and drop. Returns null if the page cancels it, to follow the pointer itself.
 * @param {Element} source @param {Point} point @returns {Carried | null}
 */
function pickUp(source, point) {
  const dataTransfer = new DataTransfer();
  /** @param {Element} target @param {string} type */
  const send = (target, type) => {
    const init = { bubbles: true, cancelable: true, composed: true, clientX: point.x, clientY: point.y, dataTransfer };
    return target.dispatchEvent(new DragEvent(type, init));
  };
  if (!send(source, "dragstart")) return null;
  let over = source;
  let accepted = false;
  return {
    moveTo(next) {
      point = next;
      send(source, "drag");
      const left = over;
      over = elementAt(point) ?? source;
      if (over !== left) {
        send(over, "dragenter");
        send(left, "dragleave");
      }
      // A drop zone says yes by cancelling this event.
      accepted = !send(over, "dragover");
    },
    drop() {
      send(over, accepted ? "drop" : "dragleave");
      send(source, "dragend");
      return accepted;
    },
  };
}

/** Tells where the item of the last planned drag stands in its list. */
let placeInList = () => "unmoved";

/**
 * Between two items of one list, a drag means "take that one's place". A list makes room only once the pointer has
 * passed an item's middle, so "past" says how much further to go.
 * @param {{node: number, to: Aim}} request
 */
export function planDrop(request) {
  const from = nodeNumbered(request.node);
  const to = nodeNumbered(request.to.node);
  const list = nearest(from, (at) => domContains(at, to));
  if (list && planMoveBetweenLists(from, to, list)) return { sorts: true, way: { x: 1, y: 0 } };
  const item = nearest(from, (at) => parentOf(at) === list);
  const other = nearest(to, (at) => parentOf(at) === list);
  if (!list || !item || !other || item.localName !== other.localName) return {};
  const start = item.getBoundingClientRect();
  const end = other.getBoundingClientRect();
  const isAlike = item.classList[0] === other.classList[0] && domMatches(list, ":not(body)");
  if (!isAlike || (Math.abs(start.width - end.width) > 2 && Math.abs(start.height - end.height) > 2)) return {};
  const placeOf = (/** @type {Element} */ one) => Array.from(list.children).indexOf(one);
  const began = placeOf(item);
  const goal = placeOf(other);
  const count = list.children.length;
  placeInList = () => {
    const place = placeOf(item);
    if (place < 0) return "gone";
    // The list still holds a placeholder or a copy.
    if (list.children.length !== count) return "unmoved";
    return place === goal ? "arrived" : place === began ? "unmoved" : "elsewhere";
  };
  const way = { x: Math.sign(Math.round(end.x - start.x)), y: Math.sign(Math.round(end.y - start.y)) };
  const [aimed] = openPoints(to, request.to);
  const beyond = aimed && {
    x: way.x ? end.x + end.width / 2 + way.x * Math.min(5, end.width / 4) : aimed.x,
    y: way.y ? end.y + end.height / 2 + way.y * Math.min(5, end.height / 4) : aimed.y,
  };
  // The middle of an item that holds a list of its own belongs to another item.
  const isOpen = beyond && domContains(other, elementAt(beyond)) && !other.querySelector(likeSelector(other));
  return { sorts: true, way, past: isOpen ? { x: beyond.x - aimed.x, y: beyond.y - aimed.y } : { x: 0, y: 0 } };
}

/**
 * Reports a drag of a card onto one like it in another list, as on a board.
 * @param {Node} from @param {Node} to @param {Element} around Holds them both.
 */
function planMoveBetweenLists(from, to, around) {
  const isCard = (/** @type {Element} */ at) => domMatches(at, "li,[role=listitem],[draggable]");
  const card = nearest(from, isCard);
  const peer = nearest(to, isCard);
  const home = card && parentOf(card);
  const goal = peer && parentOf(peer);
  if (!card || !home || !goal || home === around || goal === around || !domContains(around, home)) return false;
  placeInList = () => {
    if (!card.isConnected) return "gone";
    if (parentOf(card) === goal) return "arrived";
    return parentOf(card) === home ? "unmoved" : "elsewhere";
  };
  return true;
}

/** @param {Element} item */
function likeSelector(item) {
  return CSS.escape(item.localName) + (item.classList[0] ? `.${CSS.escape(item.classList[0])}` : "");
}

export function readDrop() {
  return { place: placeInList() };
}
