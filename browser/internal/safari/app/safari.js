// Opens, reads, scripts and closes the windows that Action has in Safari.
// A tab has no id there, so each of Action's is the only one in its window, after the pinned tabs that every window shows.
// Nothing says which tabs are pinned. They are those that the window had when it was made, and are never reported.

/**
 * @typedef {{url: string}} Tab
 * @typedef {{tabs: Record<"url" | "name", () => (string | null)[]> & Record<number, Tab>, index: number, close(): void}} SafariWindow
 * @typedef {object} Safari
 * @property {{id(): number[], byId(id: number): SafariWindow}} windows
 * @property {() => boolean} frontmost
 * @property {(options: {new: string, withProperties: Tab}) => unknown} make
 * @property {(source: string, options: {in: Tab}) => unknown} doJavaScript
 * @property {() => void} activate
 *
 * @typedef {object} Request
 * @property {"list" | "open" | "navigate" | "state" | "call" | "focus" | "close"} do
 * @property {{id: number, pinned: number}[]} windows For "list".
 * @property {number} window
 * @property {number} [pinned]
 * @property {string} url
 * @property {string} bridge The source of page/bridge.js.
 * @property {string} script The page script.
 * @property {string} method
 * @property {string} json
 */

/**
 * @param {Safari} app
 * @param {Request} request
 * @param {() => void} commit
 */
function handle(app, request, commit) {
  if (request.do === "list") return list(app, request.windows);
  if (request.do === "open") return openWindow(app, commit);
  const window = app.windows.byId(request.window);
  const pinned = request.pinned ?? 0;
  if (window.tabs.url().length !== pinned + 1) refuse("AMBIGUOUS_TARGET", "the tab's window has other tabs in it now");
  const tab = window.tabs[pinned];
  /** @param {string} step @param {string} [code] An expression of Action's own. All else goes in as JSON. */
  const inPage = (step, code = "undefined") => {
    const data = JSON.stringify({ url: request.url, method: request.method, json: request.json });
    return app.doJavaScript(`(${request.bridge})(${JSON.stringify(step)}, ${data}, () => ${code})`, { in: tab });
  };
  switch (request.do) {
    case "state":
      return unlessSwitchedOff(() => inPage("state") ?? "loading") ?? "unknown";
    case "navigate":
      unlessSwitchedOff(() => inPage("leave"));
      commit();
      tab.url = request.url;
      return null;
    case "call": {
      const installed = unlessSwitchedOff(() => inPage("has") === true);
      if (installed === null) return { switchedOff: true };
      if (!installed) inPage("install", request.script);
      commit();
      return JSON.parse(String(inPage("call") ?? "{}"));
    }
    case "focus":
      commit();
      window.index = 1;
      return app.activate();
    default:
      commit();
      return window.close();
  }
}

/** @param {Safari} app @param {Request["windows"]} wanted */
function list(app, wanted) {
  const ids = app.windows.id();
  const open = wanted.filter(({ id }) => ids.includes(id));
  return open.map(({ id, pinned }) => {
    const tabs = app.windows.byId(id).tabs;
    const urls = unlessGone(() => tabs.url(), []);
    const titles = unlessGone(() => tabs.name(), []);
    return { id, urls: urls.slice(pinned), titles: titles.slice(pinned) };
  });
}

/** @param {Safari} app @param {() => void} commit */
function openWindow(app, commit) {
  if (app.frontmost()) return { frontmost: true };
  const before = app.windows.id();
  commit();
  app.make({ new: "document", withProperties: { url: "about:blank" } });
  const made = app.windows.id().filter((id) => !before.includes(id));
  if (made.length !== 1) refuse("ACTION_FAILED", "Safari made a tab, but no one new window is known to hold it");
  const urls = app.windows.byId(made[0]).tabs.url();
  // Pinned tabs come first, so the last should be the blank one.
  if (urls.length > 1 && /^(https?|file):/.test(urls[urls.length - 1] ?? "")) {
    refuse("ACTION_FAILED", "Safari made a window, but its last tab is not the new one");
  }
  return { window: made[0], pinned: Math.max(0, urls.length - 1) };
}

/**
 * Gives null while "Allow JavaScript from Apple Events" is off.
 * @template T @param {() => T} attempt
 */
function unlessSwitchedOff(attempt) {
  try {
    return attempt();
  } catch (error) {
    const { errorNumber, message } = /** @type {Error & {errorNumber?: number}} */ (error);
    // The message is in the person's language.
    if (errorNumber === 8 || message.includes("Allow JavaScript from Apple Events")) return null;
    throw error;
  }
}
