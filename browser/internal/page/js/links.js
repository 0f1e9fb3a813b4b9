// Links to a new tab. Chrome takes the focus for one, but not for a link that is clicked with Ctrl or Command held.
import { domMatches } from "./dom.js";
import { ownTimer } from "./reactions.js";
import { nearest, parentOf } from "./registry.js";
import { seenFromWindow } from "./shadows.js";

/** The link that was last kept from opening its tab. @type {HTMLAnchorElement | null} */
let divertedLink = null;
let newTabListeners = new AbortController();

/**
 * Stops a link from opening a new tab, unless the page handles the click itself, so that Action can open the tab behind.
 * A link that is to keep its opener is left to the browser.
 * @param {Element} hit @param {AbortSignal} signal
 * @returns {() => {opens?: string, raisesTab?: boolean}} Gives the address that was stopped, or says that the browser may open one.
 */
export function divertNewTab(hit, signal) {
  divertedLink = null;
  const link = nearest(hit, (at) => domMatches(at, "a[href]"));
  if (!(link instanceof HTMLAnchorElement) || link.hasAttribute("download")) return () => ({});
  const target = (link.target || document.querySelector("base[target]")?.getAttribute("target") || "").toLowerCase();
  if (target !== "_blank" || link.relList.contains("opener") || !/^https?:/.test(link.href)) {
    return () => ({ raisesTab: !["", "_self", "_top", "_parent"].includes(target) });
  }
  /** @param {Event} event */
  const divert = (event) => {
    if (event.defaultPrevented || !(event.cancelBubble || event.currentTarget === window)) return;
    if (!event.composedPath().includes(seenFromWindow(link)) || !/^https?:/.test(link.href)) return;
    event.preventDefault();
    divertedLink = document.createElement("a");
    Object.assign(divertedLink, {
      href: link.href,
      rel: link.rel,
      referrerPolicy: link.referrerPolicy,
      target: "_self",
    });
  };
  /** @type {EventTarget[]} */
  const path = [document, window];
  for (let at = /** @type {Element | null} */ (link); at; at = parentOf(at)) path.push(at);
  for (const stop of path) stop.addEventListener("click", divert, { signal });
  return () => (divertedLink ? { opens: divertedLink.href } : {});
}

/**
 * Chrome opens a tab behind only during a real event with that key held. So Action sends a real button release, which
 * this hides from the page and uses to click the link.
 */
export function armNewTab() {
  newTabListeners.abort();
  const listeners = new AbortController();
  newTabListeners = listeners;
  /** @param {MouseEvent} event */
  const follow = (event) => {
    if (!event.isTrusted || !(event.ctrlKey || event.metaKey)) return;
    event.stopImmediatePropagation();
    divertedLink?.dispatchEvent(new MouseEvent("click", { ctrlKey: event.ctrlKey, metaKey: event.metaKey }));
    divertedLink = null;
  };
  addEventListener("pointerup", follow, { capture: true, signal: listeners.signal });
  addEventListener("mouseup", follow, { capture: true, signal: listeners.signal });
  ownTimer(() => listeners.abort(), 5000);
  return {};
}

export function disarmNewTab() {
  newTabListeners.abort();
  return { followed: divertedLink === null };
}
