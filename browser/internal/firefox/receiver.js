/**
 * Finds the frame that input should go to: the one at a point, or without a point the one that has the focus.
 * @param {number} [x] @param {number} [y]
 * @returns {[Window, number, number] | null} The frame, and where its viewport starts in this one.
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
  return [
    frame.contentWindow,
    box.x + frame.clientLeft + Number.parseFloat(style.paddingLeft),
    box.y + frame.clientTop + Number.parseFloat(style.paddingTop),
  ];
}
