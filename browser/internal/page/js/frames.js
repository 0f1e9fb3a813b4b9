// How a frame's own coordinates lie in the document that holds it.
import { parentOf } from "./registry.js";

/** @typedef {import("./reach.js").Point} Point */
/** @typedef {{x: number, y: number, scaleX: number, scaleY: number, turned: boolean}} Projection */

/**
 * How much larger an element is drawn than it is laid out, by transforms and zoom.
 * @param {Element} element
 * @param {DOMRect} box
 */
export function scaleOf(element, box) {
  const { offsetWidth, offsetHeight } = /** @type {HTMLElement} */ (element);
  // The laid-out size is rounded, so less than a pixel's difference is none.
  const ratio = (/** @type {number} */ drawn, /** @type {number} */ laid) =>
    drawn && laid && Math.abs(drawn - laid) >= 1 ? drawn / laid : 1;
  return { scaleX: ratio(box.width, offsetWidth), scaleY: ratio(box.height, offsetHeight) };
}

/** @param {Element} frame @returns {Projection} */
export function projectionOf(frame) {
  const box = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  const { scaleX, scaleY } = scaleOf(frame, box);
  return {
    x: box.x + (Number.parseFloat(style.borderLeftWidth) + Number.parseFloat(style.paddingLeft)) * scaleX,
    y: box.y + (Number.parseFloat(style.borderTopWidth) + Number.parseFloat(style.paddingTop)) * scaleY,
    scaleX,
    scaleY,
    turned: isTurned(frame),
  };
}

/** @param {Projection} by @param {Point} point */
export function outOfFrame(by, point) {
  return { x: by.x + point.x * by.scaleX, y: by.y + point.y * by.scaleY };
}

/** @param {Projection} by @param {Point} point */
export function intoFrame(by, point) {
  return { x: (point.x - by.x) / by.scaleX, y: (point.y - by.y) / by.scaleY };
}

/**
 * Reports a rotation, skew or mirroring, after which a box no longer says where things are in it.
 * @param {Element} frame
 */
function isTurned(frame) {
  let all = new DOMMatrix();
  for (let at = /** @type {Element | null} */ (frame); at; at = parentOf(at)) {
    if (at instanceof SVGGraphicsElement) {
      const { a, b, c, d } = at.getScreenCTM() ?? new DOMMatrix();
      all = new DOMMatrix([a, b, c, d, 0, 0]).multiply(all);
      break;
    }
    const style = getComputedStyle(at);
    if (style.offsetPath && style.offsetPath !== "none") return true;
    all = transformOf(style).multiply(all);
  }
  const slants = [all.m12, all.m13, all.m21, all.m23].some((term) => Math.abs(term) > 1e-4);
  const tapers = [all.m14, all.m24].some((term) => Math.abs(term) > 1e-7);
  return slants || tapers || all.m11 < 0 || all.m22 < 0;
}

/** The rotate and scale properties are no part of the computed transform. @param {CSSStyleDeclaration} style */
function transformOf(style) {
  const words = (/** @type {string} */ value) => (value && value !== "none" ? value.split(" ") : []);
  const axis = words(style.rotate);
  const angle = axis.pop() ?? "0deg";
  const rotation = axis.length === 3 ? `rotate3d(${axis},${angle})` : `rotate${axis[0] ?? ""}(${angle})`;
  const [across = "1", down = across] = words(style.scale);
  // An element that has no box keeps its transform as written, with units that a matrix cannot take.
  const rest = style.transform.startsWith("matrix") ? style.transform : "";
  return new DOMMatrix(`${rotation} scale(${across},${down}) ${rest}`);
}
