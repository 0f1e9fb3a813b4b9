/**
 * Finds the frame that input should go to: the one at a point, or without a point the one that has the focus.
 * @param {number} [x] @param {number} [y]
 * @returns {[Window, number, number, number, number] | null} The frame, where its viewport starts in this one, and its scale.
 */
export function receiver(x, y) {
  /** @param {Document | ShadowRoot} root */
  const pick = (root) => (x === undefined || y === undefined ? root.activeElement : root.elementFromPoint(x, y));
  let element = pick(document);
  while (element?.shadowRoot) {
    const inner = pick(element.shadowRoot);
    if (!inner || inner === element) break;
    element = inner;
  }
  const frame = /** @type {HTMLIFrameElement | null} */ (element);
  if (!frame?.matches("iframe,frame,object") || !frame.contentWindow) return null;
  const box = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  // The same measure as the page script's projectionOf, which this undoes.
  const ratio = (/** @type {number} */ drawn, /** @type {number} */ laid) =>
    drawn && laid && Math.abs(drawn - laid) >= 1 ? drawn / laid : 1;
  const scaleX = ratio(box.width, frame.offsetWidth);
  const scaleY = ratio(box.height, frame.offsetHeight);
  return [
    frame.contentWindow,
    box.x + (Number.parseFloat(style.borderLeftWidth) + Number.parseFloat(style.paddingLeft)) * scaleX,
    box.y + (Number.parseFloat(style.borderTopWidth) + Number.parseFloat(style.paddingTop)) * scaleY,
    scaleX,
    scaleY,
  ];
}
