// Opens, reads, scripts and closes the windows that Action has in Safari.
// A tab has no id there, so each of Action's is the only one in its window.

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
 * @property {number[]} windows For "list".
 * @property {number} window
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
  if (window.tabs.url().length !== 1) refuse("AMBIGUOUS_TARGET", "the tab's window has other tabs in it now");
  const tab = window.tabs[0];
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

/** @param {Safari} app @param {number[]} wanted */
function list(app, wanted) {
  const open = app.windows.id().filter((id) => wanted.includes(id));
  return open.map((id) => {
    const tabs = app.windows.byId(id).tabs;
    return { id, urls: unlessGone(() => tabs.url(), []), titles: unlessGone(() => tabs.name(), []) };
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
  return { window: made[0] };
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
