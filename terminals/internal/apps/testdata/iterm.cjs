// A synthetic iTerm2, with the terms of iTerm2.sdef. Its windows are lists of terminals, one to a tab.
exports.build = ({ state, record }, pane) => {
  const select = (what) => ({ select: () => record("select", "", what) });
  const session = ({ id, title, pane: paneID, tty, tmuxRole }) => ({
    id,
    name: title,
    tty: tmuxRole ? null : (tty ?? pane(paneID).tty),
    columns: pane(paneID).cols,
    rows: pane(paneID).rows,
    // The dictionary calls it the visible contents, but it runs from the top of the scrollback to the foot of the screen.
    get contents() {
      return pane(paneID).everything();
    },
    commands: {
      ...select(id),
      variable: ({ named }) => (named === "tmuxRole" && tmuxRole) || null,
      write({ text, newline = true }) {
        const bytes = newline ? `${text}\r` : text;
        record("write", bytes, id);
        pane(paneID).send(bytes);
      },
    },
  });
  return {
    bundle: "com.googlecode.iterm2",
    currentWindow: { id: 1 },
    windows: state.windows.map((terminals, w) => ({
      id: w + 1,
      tabs: terminals.map((terminal) => ({ sessions: [session(terminal)], commands: select(`tab of ${terminal.id}`) })),
      commands: select(`window ${w + 1}`),
    })),
    commands: { activate: () => record("activate") },
  };
};
