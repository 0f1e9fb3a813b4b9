// Drag and drop, for a browser whose pointer cannot do it, and what came of a real one.
import { aimedPoint } from "./clicks.js";
import { buttonEvents, swallow } from "./guard.js";
import { checkedNode, elementAt, openPoints } from "./reach.js";
import { nearest, nodeNumbered, Refusal } from "./registry.js";

/** @typedef {import("./reach.js").Aim} Aim */
/** @typedef {import("./reach.js").Point} Point */
/** @typedef {{to: Aim, byScript: boolean}} Drag */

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
    on("pointermove", (event) => {
      const source = draggableAt(hit);
      const [to] = openPoints(nodeNumbered(drag.to.node), drag.to);
      if (dropped !== undefined || !source || !to) return;
      dropped = dragAndDrop(source, { x: event.clientX, y: event.clientY }, to);
      if (dropped === undefined) return;
      // As in a real drag and drop, the page gets no more pointer events.
      for (const type of [...buttonEvents, "pointermove", "mousemove"]) on(type, swallow);
    });
  }
  return () => (dropped !== undefined || (start && !start.defaultPrevented) ? { dropped: !!dropped } : {});
}

/** Without a real pointer, only drag and drop has its true effect. @param {{from: Aim, to: Aim}} request */
export function makeDrag(request) {
  const from = aimedPoint(request.from);
  const [to] = openPoints(checkedNode(request.to), request.to);
  if (!to) throw new Refusal("visible", "and its destination cannot both be seen at once");
  const source = draggableAt(from.hit);
  const dropped = source ? dragAndDrop(source, from.point, to) : undefined;
  if (dropped === undefined) throw new Refusal("real", "can be dragged only by a real pointer");
  return { dropped };
}

/**
 * Returns whether the drop was accepted, or undefined if the page cancels the drag to follow the pointer itself.
 * @param {Element} source
 * @param {Point} from
 * @param {Point} to
 */
function dragAndDrop(source, from, to) {
  const dataTransfer = new DataTransfer();
  /** @param {Element} target @param {string} type @param {Point} point */
  const send = (target, type, point) => {
    const init = { bubbles: true, cancelable: true, composed: true, clientX: point.x, clientY: point.y, dataTransfer };
    return target.dispatchEvent(new DragEvent(type, init));
  };
  if (!send(source, "dragstart", from)) return undefined;
  const target = elementAt(to) ?? source;
  send(source, "drag", to);
  send(target, "dragenter", to);
  // A drop zone says yes by cancelling this event.
  const accepted = !send(target, "dragover", to);
  send(target, accepted ? "drop" : "dragleave", to);
  send(source, "dragend", to);
  return accepted;
}
