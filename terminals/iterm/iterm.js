// Lists, reads and writes iTerm2's sessions.

/**
 * @typedef {object} Session
 * @property {() => string} id
 * @property {() => string | null} tty
 * @property {() => string} contents
 * @property {(options: {named: string}) => string | null} variable
 * @property {(options: {text: string, newline: boolean}) => void} write
 * @property {() => void} select
 *
 * @typedef {{sessions: {id(): string[], byId(id: string): Session}, select(): void}} Tab
 *
 * One message reads a property of every session, as a list for each tab.
 * @typedef {Record<"id" | "name" | "tty" | "contents", () => string[][]> & Record<"columns" | "rows", () => number[][]>} Sessions
 * @typedef {{tabs: {sessions: Sessions} & Record<number, Tab>, select(): void}} TerminalWindow
 * @typedef {{windows: {id(): number[], byId(id: number): TerminalWindow}, currentWindow: {id(): number}, activate(): void}} ITerm
 * @typedef {{do: "list" | "write" | "focus", id: string, tty: string, text: string, history: number}} Request
 */

/**
 * @param {ITerm} app
 * @param {Request} request
 * @param {() => void} commit
 */
function handle(app, request, commit) {
  if (request.do === "list") {
    const current = unlessGone(() => app.currentWindow.id(), -1);
    return app.windows.id().flatMap((id) => {
      const sessions = unlessGone(() => sessionsOf(app.windows.byId(id), request), []);
      return sessions.map((session) => ({ ...session, inCurrentWindow: id === current }));
    });
  }
  const { window, tab, session } = find(app, request.id);
  // A session that is restarted keeps its id.
  if ((session.tty() ?? "") !== request.tty) refuse("STALE_REF", "the iTerm2 session has been restarted");
  commit();
  if (request.do === "write") {
    session.write({ text: request.text, newline: false });
    return null;
  }
  tab.select();
  session.select();
  window.select();
  app.activate();
  return null;
}

/**
 * @param {TerminalWindow} window
 * @param {Request} request its id is a session's, or "" for all
 */
function sessionsOf(window, { id: only, history }) {
  const all = window.tabs.sessions;
  for (let attempt = 0; attempt < 3; attempt++) {
    const ids = all.id() ?? [];
    if (only && !ids.flat().includes(only)) return [];
    const [titles, ttys, cols, rows] = [all.name(), all.tty(), all.columns(), all.rows()];
    // Whatever the dictionary says, the contents are the whole scrollback, and so costly to ask for.
    const texts = only
      ? ids.map((inTab, t) => inTab.map((id) => (id === only ? window.tabs[t].sessions.byId(id).contents() : "")))
      : all.contents();
    // The lists line up only if no session came, went or moved meanwhile.
    if (JSON.stringify(all.id()) !== JSON.stringify(ids)) continue;
    return ids.flatMap((inTab, t) =>
      inTab.map((id, s) => ({
        id,
        title: titles[t][s],
        tty: ttys[t][s],
        text: lastLines(texts[t][s] ?? "", history + rows[t][s]),
        cols: cols[t][s],
        rows: rows[t][s],
        siblings: ids.flat().length - 1,
        tmux: !ttys[t][s] && window.tabs[t].sessions.byId(id).variable({ named: "tmuxRole" }) === "client",
      })),
    );
  }
  return refuse("NOT_ACTIONABLE", "iTerm2's sessions keep changing");
}

/**
 * @param {string} text each of whose lines has its line break
 * @param {number} count
 */
function lastLines(text, count) {
  return text
    .split("\n")
    .slice(-count - 1)
    .join("\n");
}

/**
 * @param {ITerm} app
 * @param {string} id
 */
function find(app, id) {
  for (const windowID of app.windows.id()) {
    const window = app.windows.byId(windowID);
    const at = unlessGone(() => window.tabs.sessions.id(), []).findIndex((ids) => ids.includes(id));
    // Addressed by id, a session whose tab moves is missed rather than mistaken for another.
    if (at >= 0) return { window, tab: window.tabs[at], session: window.tabs[at].sessions.byId(id) };
  }
  return refuse("SURFACE_NOT_FOUND", "the iTerm2 session has closed");
}
