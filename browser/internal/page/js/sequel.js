// What followed an action, as far as the page itself can tell.
import { currentVersion } from "./changes.js";
import { domAll, domAttribute, domMatches, domReferences, domText } from "./dom.js";
import { isField, isSecret } from "./facts.js";
import { nameOf } from "./names.js";
import { afterFrames, pageRequests } from "./reactions.js";
import { documentToken, nearest, Refusal } from "./registry.js";
import { roleOf } from "./roles.js";
import { noteSecret, withoutSecrets } from "./secrets.js";
import { isTouched } from "./touched.js";
import { collapseSpaces, observe } from "./tree.js";

/** How long, in milliseconds, the timers and frames that input set off are waited for, and how long a fade-out. */
const drawingWait = 250;
const fadingWait = 600;
/** What changes later than this is not put down to the input. */
const inputLife = 3000;
const mostInvalidFields = 5;

/**
 * The page's timers and frames when the input began. Once that input has been told of, toldSince is the version before it.
 * @type {{timers: number, frames: number, at: number, toldSince?: number} | null}
 */
let atInput = null;
/** Stands for the last change, until a few frames have been drawn after it. @type {object | null} */
let undrawnChange = null;
/** The version in which each field was last rejected. @type {Map<Element, number>} */
const rejectedIn = new Map();
/** What the last link or navigation should lead to. @type {{version: number, kind: () => string} | null} */
let awaitedByLink = null;

/** @typedef {Event & {downloadRequest?: string, navigationType: string, destination: {url: string, sameDocument: boolean}}} Navigating */

/** @param {() => number} nextVersion Counts a change. */
export function watchSequels(nextVersion) {
  /** @param {Event} event @param {string} kind */
  const expect = (event, kind) => {
    awaitedByLink = { version: nextVersion(), kind: () => (event.defaultPrevented ? "" : kind) };
  };
  for (const type of ["pointerover", "pointerdown", "keydown", "input"]) addEventListener(type, noteInputStart, true);
  addEventListener("input", noteEnteredSecret, true);
  addEventListener(
    "click",
    (event) => {
      const link = nearest(/** @type {Node} */ (event.composedPath()[0]), (at) => domMatches(at, "a[href]"));
      if (!(link instanceof HTMLAnchorElement)) return;
      const kind = kindOfLink(link);
      if (kind) expect(event, kind);
    },
    true,
  );
  // This also hears of a link that a script makes and clicks, without putting it in the page.
  const navigation = /** @type {{navigation?: EventTarget}} */ (/** @type {unknown} */ (window)).navigation;
  navigation?.addEventListener?.("navigate", (event) => {
    const going = /** @type {Navigating} */ (event);
    const leaves =
      !going.destination.sameDocument &&
      going.navigationType !== "traverse" &&
      /^(https?|file):/.test(going.destination.url);
    if (typeof going.downloadRequest === "string") expect(event, "download");
    else if (leaves) expect(event, "page");
  });
  // A router has taken the navigation over.
  navigation?.addEventListener?.("currententrychange", () => {
    if (awaitedByLink?.kind() === "page") awaitedByLink = null;
  });
  addEventListener(
    "submit",
    (event) => {
      const form = /** @type {Element} */ (event.target);
      if (!domAttribute(form, "target") && domAttribute(form, "method") !== "dialog") expect(event, "page");
    },
    true,
  );
}

/** @param {HTMLAnchorElement} link */
function kindOfLink(link) {
  if (!/^(https?|blob|data|file):/.test(link.href)) return "";
  if (link.hasAttribute("download") && (link.origin === location.origin || link.protocol === "data:"))
    return "download";
  return link.target.toLowerCase() === "_blank" ? "tab" : "";
}

/** @param {Event} event */
function noteEnteredSecret(event) {
  const field = event.composedPath()[0];
  if (field instanceof Element && isField(field) && isSecret(field)) noteSecret(field);
}

function noteInputStart() {
  const at = performance.now();
  if (!atInput || atInput.toldSince !== undefined || at - atInput.at > inputLife) atInput = { ...pageRequests(), at };
}

/** Call it after each batch of mutations. */
export function noteUndrawn() {
  if (!atInput || performance.now() - atInput.at > inputLife) return;
  const change = {};
  undrawnChange = change;
  afterFrames(3, () => {
    if (undrawnChange === change) undrawnChange = null;
  });
}

/** @param {EventTarget | null} field @param {number} version */
export function noteRejected(field, version) {
  if (!(field instanceof Element)) return;
  rejectedIn.delete(field);
  rejectedIn.set(field, version);
  if (rejectedIn.size > 100) rejectedIn.delete(/** @type {Element} */ (rejectedIn.keys().next().value));
}

/** Reports a page that has begun something because of the input, and is not done. @param {number} since @param {number} waited */
function isStillReacting(since, waited) {
  if (!atInput || (atInput.toldSince ?? since) !== since) return false;
  const began = atInput.at;
  if (waited < fadingWait && document.getAnimations().some((animation) => isFadeOut(animation, began))) return true;
  const now = pageRequests();
  if (waited > drawingWait || (now.timers === atInput.timers && now.frames === atInput.frames)) return false;
  return isTouched(document.documentElement, since) ? undrawnChange !== null : now.timers !== atInput.timers;
}

/**
 * Waits for every task that is queued, and reports whether the page has put off no work since the input began.
 * A frame has timers of its own.
 */
export async function awaitIdle() {
  await Reflect.get(window, "scheduler").postTask(() => {}, { priority: "background" });
  const now = pageRequests();
  return now.timers === atInput?.timers && now.frames === atInput.frames && window.length === 0;
}

/** A dialog or a menu that closes is removed only after it has faded. @param {Animation} animation @param {number} since */
function isFadeOut(animation, since) {
  const effect = animation.effect;
  if (!(effect instanceof KeyframeEffect) || !["running", "paused"].includes(animation.playState)) return false;
  if (Number(animation.startTime ?? since) < since - 20 || Number(effect.getComputedTiming().endTime) > fadingWait)
    return false;
  const last = effect.getKeyframes().at(-1);
  const hasText = !effect.pseudoElement && !!effect.target && /\S/.test(domText(effect.target) ?? "");
  return hasText && (last?.opacity === "0" || last?.height === "0px");
}

/** @param {number} since */
function rejectedFields(since) {
  const fields = [];
  for (const [field, version] of rejectedIn) {
    const marked = !["false", "", null].includes(domAttribute(field, "aria-invalid"));
    const native = /** @type {HTMLInputElement} */ (field).validationMessage ?? "";
    if (version <= since || !field.isConnected || !(marked || native)) continue;
    const notes = ["aria-errormessage", "aria-describedby"].map((attribute) => domReferences(field, attribute));
    const said = (notes.find((found) => found.length > 0) ?? []).map(
      (note) => /** @type {HTMLElement} */ (note).innerText,
    );
    const message = (marked && collapseSpaces(said.join(" "))) || withoutLength(field, native);
    fields.push({ field: nameOf(field, roleOf(field)) || domAttribute(field, "name") || roleOf(field), message });
  }
  return fields.slice(0, mostInvalidFields);
}

/** The browser's own words would say how long a password is. @param {Element} field @param {string} message */
function withoutLength(field, message) {
  if (!isField(field) || !isSecret(field) || field.validity.customError) return message;
  if (field.validity.tooShort) return `It needs at least ${field.minLength} characters.`;
  return field.validity.tooLong ? `It takes at most ${field.maxLength} characters.` : message;
}

/**
 * Returns a line of JSON, and then what observe does, unless the page is still reacting or is too large to read again.
 * @param {{earlier: import("./touched.js").Earlier, waited: number, read: boolean, css?: string}} request
 */
export function observeSequel(request) {
  currentVersion();
  const since = request.earlier[documentToken]?.version ?? 0;
  if (isStillReacting(since, request.waited)) return JSON.stringify({ reacting: true });
  if (atInput) atInput.toldSince ??= since;
  const entry = /** @type {{responseStatus?: number} | undefined} */ (performance.getEntriesByType("navigation")[0]);
  const facts = {
    token: documentToken,
    url: location.href,
    title: document.title,
    status: entry?.responseStatus ?? 0,
    awaits: awaitedByLink && awaitedByLink.version > since ? awaitedByLink.kind() : "",
    invalid: rejectedFields(since),
  };
  try {
    const lines = request.read ? observe(request) : "";
    const hasNoSecret = concealSecrets({ texts: [lines] })[0] === lines;
    return `${JSON.stringify({ ...facts, hasNoSecret })}\n${lines}`;
  } catch (error) {
    if (error instanceof Refusal && error.check === "size") return JSON.stringify({ ...facts, unread: true });
    throw error;
  }
}

/** Takes what the password fields hold out of some texts, so that it need not leave the page. @param {{texts: string[]}} request */
export function concealSecrets(request) {
  for (const field of domAll(document, "input,textarea")) {
    if (isField(field) && isSecret(field)) noteSecret(field);
  }
  return withoutSecrets(request.texts);
}
