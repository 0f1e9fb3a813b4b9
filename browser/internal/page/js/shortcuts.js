// Finds out whether the page keeps a key for itself, or leaves it to the browser.
import { isField } from "./facts.js";
import { focusedElement, Refusal } from "./registry.js";

/** @type {KeyboardEvent | null} */
let watchedKey = null;

/** @param {KeyboardEvent} event */
function noteWatchedKey(event) {
  watchedKey = event;
}

export function watchKey() {
  const focused = /** @type {HTMLElement | null} */ (focusedElement());
  if (focused instanceof HTMLIFrameElement)
    throw new Refusal("frame", "has its focus in a frame, which may use that key");
  watchedKey = null;
  addEventListener("keydown", noteWatchedKey, true);
  return { edits: !!focused && (isField(focused) || focused.isContentEditable) };
}

export function readKey() {
  removeEventListener("keydown", noteWatchedKey, true);
  // A listener that keeps the event from ours has taken it too.
  return { taken: watchedKey?.defaultPrevented ?? true };
}
