// Synthetic clicks, for where a real one is not possible. Synthetic events do not move the focus or the caret,
// so that is done here. A click that needs any other effect of a real one is refused.
import { currentVersion } from "./changes.js";
import { selectOnly } from "./choices.js";
import { domHas, domMatches, domRoot } from "./dom.js";
import { isField, isInput } from "./facts.js";
import { divertNewTab } from "./links.js";
import { reaches } from "./parts.js";
import { checkedNode, elementAt, openPoints } from "./reach.js";
import { reactionCount, watchReaction } from "./reactions.js";
import { noteUnfocusedField } from "./readback.js";
import { elementOf, focusedElement, nearest, nodeNumbered, parentOf, Refusal } from "./registry.js";
import { isEditingHost } from "./roles.js";
import { hasUnreadableContent } from "./shadows.js";

/** @typedef {import("./reach.js").Aim} Aim */
/** @typedef {import("./reach.js").Point} Point */
/** @typedef {Aim & {right?: boolean, double?: boolean, adding?: boolean, hovered?: boolean}} Click */

const takesFocusSelector = "a[href],button,input,select,textarea,summary,[tabindex]";
/** The nodes that have ignored a synthetic click. @type {WeakSet<Node>} */
const wantingRealPress = new WeakSet();
let lastClick = { reactions: 0, address: "", changedControl: false, isReacting: () => false };

/** @param {Element} target @param {string} type @param {Point} point @param {PointerEventInit} [more] */
function pointerEvent(target, type, point, more) {
  const passes = !/enter/.test(type);
  const init = {
    ...{ bubbles: passes, cancelable: passes, composed: true, view: window, clientX: point.x, clientY: point.y },
    ...{ screenX: screenX + point.x, screenY: screenY + point.y },
    ...{ pointerId: 1, pointerType: "mouse", isPrimary: true, ...more },
  };
  return target.dispatchEvent(
    /pointer|^click|menu/.test(type) ? new PointerEvent(type, init) : new MouseEvent(type, init),
  );
}

/** @param {Aim} aim */
export function aimedPoint(aim) {
  const [point] = openPoints(checkedNode(aim), aim);
  const hit = point && elementAt(point);
  if (!point || !hit) throw new Refusal("stable", "is still moving");
  return { point, hit };
}

/**
 * Reports a target that ignores synthetic events, such as a control that the browser itself operates.
 * @param {Element} hit
 * @param {Click} click
 */
function needsRealPress(hit, click) {
  if (click.right) return false;
  if (wantingRealPress.has(nodeNumbered(click.node))) return true;
  if (isInput(hit, "range", "color") || domMatches(hit, "iframe,select,video[controls],audio[controls]")) return true;
  // Without any real pointer, a tab opens only by its address.
  if (!click.hovered && nearest(hit, (at) => domMatches(at, "a[target=_blank][rel~=opener]"))) return true;
  const hasButtons = isInput(hit, "number", "search", "date", "time", "month", "week", "datetime-local");
  return (hasButtons && !!click.at) || hasUnreadableContent(hit);
}

/** @param {Element} hit @param {Point} point */
function hoverOver(hit, point) {
  for (const kind of ["pointer", "mouse"]) {
    pointerEvent(hit, `${kind}over`, point);
    for (let at = /** @type {Element | null} */ (hit); at; at = parentOf(at)) pointerEvent(at, `${kind}enter`, point);
    pointerEvent(hit, `${kind}move`, point);
  }
}

/** Moves the focus as a press does. A press on something unfocusable clears it. @param {Element} hit */
function focusByPress(hit) {
  const taker = nearest(hit, (at) => {
    if (at instanceof HTMLElement && at.isContentEditable && !domHas(at, "tabindex")) return isEditingHost(at);
    return domMatches(at, takesFocusSelector) && !domMatches(at, ":disabled");
  });
  const focusable = /** @type {HTMLElement | null} */ (taker);
  if (focusable) {
    noteUnfocusedField(focusable);
    focusable.focus({ preventScroll: true, ...{ focusVisible: false } });
    return;
  }
  /** @type {HTMLElement | null} */ (focusedElement())?.blur();
  // Only a click, or this, takes the focus back from a frame.
  if (!document.hasFocus()) window.focus();
}

/** @param {Element} hit @param {Point} point */
function caretAt(hit, point) {
  const root = domRoot(hit);
  const shadowRoots = root instanceof ShadowRoot ? [root] : [];
  const position = document.caretPositionFromPoint?.(point.x, point.y, { shadowRoots });
  if (position) return { node: position.offsetNode, offset: position.offset };
  const range = document.caretRangeFromPoint?.(point.x, point.y);
  return range && { node: range.startContainer, offset: range.startOffset };
}

/** The bounds of the word around an offset. @param {string} text @param {number} offset @returns {[number, number]} */
function wordAround(text, offset) {
  const word = new Intl.Segmenter(undefined, { granularity: "word" })
    .segment(text)
    .containing(Math.min(offset, text.length - 1));
  return word ? [word.index, word.index + word.segment.length] : [offset, offset];
}

/**
 * One press puts the caret at the point, and a second selects the word there.
 * @param {Element} hit
 * @param {Point} point
 * @param {boolean} word
 */
function selectByPress(hit, point, word) {
  const caret = caretAt(hit, point);
  if (isField(hit)) {
    const offset = caret?.node === hit ? caret.offset : hit.value.length;
    const [start, end] = word ? wordAround(hit.value, offset) : [offset, offset];
    if (hit.selectionStart !== null) hit.setSelectionRange(start, end);
    else if (word) hit.select();
    return;
  }
  const keepsSelection = (/** @type {Element} */ at) =>
    domMatches(at, "button,a[href],img,[draggable=true]") || getComputedStyle(at).userSelect === "none";
  const editable = hit instanceof HTMLElement && hit.isContentEditable;
  if (!caret || (!editable && nearest(hit, keepsSelection))) return;
  const { node, offset } = caret;
  const [start, end] = word && node instanceof Text ? wordAround(node.data, offset) : [offset, offset];
  getSelection()?.setBaseAndExtent(node, start, node, end);
}

/** @param {Element} hit @param {Point} point @param {Click} click @param {number} detail */
function pressAndRelease(hit, point, click, detail) {
  const addingKey = /Mac/.test(navigator.platform) ? "metaKey" : "ctrlKey";
  const released = { button: click.right ? 2 : 0, [addingKey]: !!click.adding };
  const pressed = { ...released, buttons: click.right ? 2 : 1 };
  const wantsMouse = pointerEvent(hit, "pointerdown", point, { ...pressed, pressure: 0.5 });
  const wantsUsual = !wantsMouse || pointerEvent(hit, "mousedown", point, { ...pressed, detail });
  if (wantsUsual && hit.isConnected) {
    focusByPress(hit);
    if (!click.right) selectByPress(hit, point, detail === 2);
  }
  if (click.right) pointerEvent(hit, "contextmenu", point, pressed);
  // The press may have drawn something else there.
  const under = elementAt(point) ?? hit;
  pointerEvent(under, "pointerup", point, released);
  if (wantsMouse) pointerEvent(under, "mouseup", point, { ...released, detail });
  const select = hit instanceof HTMLOptionElement ? hit.closest("select") : null;
  if (select && wantsUsual && !click.right) selectOnly(select, [hit]);
  const shared = nearest(under, (at) => !!nearest(hit, (other) => other === at)) ?? under;
  pointerEvent(shared, click.right ? "auxclick" : "click", point, { ...released, detail });
  if (detail === 2) pointerEvent(shared, "dblclick", point, { detail });
}

/** @param {AbortSignal} signal Ends with the click's own events. */
function watchClick(signal) {
  currentVersion();
  const watched = {
    reactions: reactionCount(),
    address: location.href,
    changedControl: false,
    isReacting: watchReaction(),
  };
  const noteInput = () => {
    watched.changedControl = true;
  };
  addEventListener("input", noteInput, { capture: true, signal });
  lastClick = watched;
}

/** Tells whether the page has done anything since the last synthetic click, and whether it still may. */
export function readClick() {
  currentVersion();
  const { reactions, address, changedControl, isReacting } = lastClick;
  return {
    reacted: changedControl || reactionCount() > reactions || location.href !== address,
    reacting: isReacting(),
  };
}

/** @param {Aim} aim */
export function requireRealPress(aim) {
  wantingRealPress.add(nodeNumbered(aim.node));
  return {};
}

/** @param {Click} click */
export function makeClick(click) {
  const { point, hit } = aimedPoint(click);
  if (needsRealPress(hit, click)) throw new Refusal("real", "takes only a real click");
  if (!click.hovered) hoverOver(hit, point);
  // Check again, since the page's hover handlers may have moved things.
  if (!reaches(elementAt(point), elementOf(checkedNode(click)), click)) throw new Refusal("stable", "is still moving");
  const over = new AbortController();
  const report = divertNewTab(hit, over.signal);
  watchClick(over.signal);
  pressAndRelease(hit, point, click, 1);
  if (click.double) pressAndRelease(elementAt(point) ?? hit, point, click, 2);
  over.abort();
  return report();
}
