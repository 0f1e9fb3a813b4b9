// Lists Ghostty's terminals and writes to one. The dictionary has no screen text.

/**
 * @typedef {{id(): string}} Terminal
 *
 * One message reads a property of every terminal.
 * @typedef {Record<"id" | "name" | "workingDirectory" | "tty", () => string[]>} Terminals
 * @typedef {{name(): string, selectedTab: {terminals: Terminals, focusedTerminal: Terminal}}} TerminalWindow
 *
 * @typedef {object} Ghostty
 * @property {{id(): string[], byId(id: string): TerminalWindow}} windows
 * @property {Terminals & {byId(id: string): Terminal}} terminals
 * @property {(text: string, options: {to: Terminal}) => void} inputText
 * @property {(key: string, options: {to: Terminal}) => void} sendKey
 * @property {(action: string, options: {on: Terminal}) => boolean} performAction
 * @property {(terminal: Terminal) => void} focus
 *
 * @typedef {{paste?: string, key?: string, action?: string}} Input
 * @typedef {{do: "list" | "write" | "focus", id: string, inputs: Input[]}} Request
 */

/**
 * @param {Ghostty} app
 * @param {Request} request
 * @param {() => void} commit
 */
function handle(app, request, commit) {
  if (request.do === "list") return list(app);
  if (!app.terminals.id().includes(request.id)) refuse("SURFACE_NOT_FOUND", "the Ghostty terminal has closed");
  const terminal = app.terminals.byId(request.id);
  commit();
  if (request.do === "focus") app.focus(terminal);
  for (const input of request.inputs ?? []) {
    if (input.paste) app.inputText(input.paste, { to: terminal });
    if (input.key) app.sendKey(input.key, { to: terminal });
    if (input.action && !app.performAction(input.action, { on: terminal })) {
      refuse("ACTION_FAILED", "Ghostty did not take the input");
    }
  }
  return null;
}

/** @param {Ghostty} app */
function list(app) {
  const all = app.terminals;
  for (let attempt = 0; attempt < 3; attempt++) {
    const ids = all.id();
    const [titles, cwds, ttys] = [all.name(), all.workingDirectory(), ttysOf(all)];
    const windows = app.windows.id().flatMap((id) => unlessGone(() => [shownBy(app.windows.byId(id))], []));
    // The lists line up only if no terminal came, went or moved meanwhile.
    if (String(all.id()) !== String(ids)) continue;
    return { terminals: ids.map((id, t) => ({ id, title: titles[t], cwd: cwds[t], tty: ttys[t] })), windows };
  }
  return refuse("NOT_ACTIONABLE", "Ghostty's terminals keep changing");
}

/** @param {Terminals} terminals */
function ttysOf(terminals) {
  try {
    return terminals.tty();
  } catch {
    // The term came after 1.3.1.
    return [];
  }
}

/** @param {TerminalWindow} window */
function shownBy(window) {
  const tab = window.selectedTab;
  return { title: window.name(), shown: tab.terminals.id(), focused: unlessGone(() => tab.focusedTerminal.id(), "") };
}
