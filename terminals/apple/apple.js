// Lists and reads Terminal's tabs, and submits a line to one.

/**
 * @typedef {{tty(): string, processes(): string[], selected: boolean}} Tab
 *
 * One message reads a property of every tab.
 * @typedef {object} Tabs
 * @property {() => string[]} tty
 * @property {() => string[]} customTitle
 * @property {() => string[]} contents
 * @property {() => string[][]} processes
 * @property {() => number[]} numberOfColumns
 * @property {() => number[]} numberOfRows
 * @property {(test: {tty: string}) => Record<number, Tab>} whose
 *
 * @typedef {{name(): string, tabs: Tabs, frontmost: boolean}} TerminalWindow
 *
 * @typedef {object} Terminal
 * @property {{id(): number[], byId(id: number): TerminalWindow}} windows
 * @property {(text: string, options: {in: Tab}) => Tab} doScript
 * @property {() => void} activate
 *
 * @typedef {{do: "list" | "submit" | "focus", window: number, tty: string, text: string}} Request
 */

/**
 * @param {Terminal} app
 * @param {Request} request
 * @param {() => void} commit
 */
function handle(app, request, commit) {
  if (request.do === "list") {
    const ids = request.window ? [request.window] : app.windows.id();
    return ids.flatMap((id) => unlessGone(() => tabsOf(app.windows.byId(id), id), []));
  }
  // Terminal runs the text in a new window when the tab is missing. A tab has no
  // id, and one whose shell has ended keeps a tty name that another may have by now.
  const window = app.windows.byId(request.window);
  const holders = ttysOf(window).filter((tty) => tty === request.tty).length;
  if (holders === 0) refuse("SURFACE_NOT_FOUND", "the Terminal tab has closed");
  if (holders > 1) refuse("AMBIGUOUS_TARGET", "a finished tab of that window has the same tty; close it");
  const tab = window.tabs.whose({ tty: request.tty })[0];
  if (tab.processes().length === 0) refuse("STALE_REF", "the Terminal tab's shell has ended");
  commit();
  if (request.do === "focus") {
    tab.selected = true;
    window.frontmost = true;
    app.activate();
    return null;
  }
  const receiver = app.doScript(request.text, { in: tab });
  // A line such as "exit" can close the tab at once.
  if (unlessGone(() => receiver.tty(), request.tty) !== request.tty) {
    refuse("ACTION_FAILED", "the tab closed just then, and Terminal ran the text in a new window");
  }
  return null;
}

/**
 * The settings, the inspector and some invisible windows have no tabs, and each kind fails in its own way.
 * @param {TerminalWindow} window
 */
function ttysOf(window) {
  const [handlerFailed, wrongType] = [-10000, -1700];
  return unlessGone(() => window.tabs.tty(), [], [handlerFailed, wrongType]);
}

/**
 * @param {TerminalWindow} window
 * @param {number} windowID
 */
function tabsOf(window, windowID) {
  const all = window.tabs;
  for (let attempt = 0; attempt < 3; attempt++) {
    const ttys = ttysOf(window);
    if (ttys.length === 0) return [];
    const titles = ttys.length === 1 ? [window.name()] : all.customTitle();
    const [texts, processes, cols, rows] = [all.contents(), all.processes(), all.numberOfColumns(), all.numberOfRows()];
    // The lists line up only if no tab came, went or moved meanwhile.
    if (String(all.tty()) !== String(ttys)) continue;
    return ttys
      .map((tty, t) => ({ window: windowID, tty, title: titles[t], text: texts[t], cols: cols[t], rows: rows[t] }))
      .filter((_, t) => processes[t].length > 0);
  }
  return refuse("NOT_ACTIONABLE", "Terminal's tabs keep changing");
}
