// A synthetic Ghostty, with the terms of Ghostty.sdef. As in 1.3.1, `send key` drops characters.
// There is a tty only with state.hasTTY. A window's selected tab holds its terminals that are not hidden.
const keyBytes = { enter: "\r", arrowUp: "\x1b[A", arrowDown: "\x1b[B", arrowRight: "\x1b[C", arrowLeft: "\x1b[D" };

exports.build = ({ state, record, objectOf }, pane) => {
  const terminal = ({ id, title, pane: paneID }) => ({
    id,
    name: title,
    workingDirectory: "/Users/me/src",
    ...(state.hasTTY && { tty: pane(paneID).tty }),
  });
  const deliver = (name, text, to, bytes) => {
    const { id } = objectOf(to);
    record(name, text, id);
    pane(state.windows.flat().find((each) => each.id === id).pane).send(bytes, name === "input text");
  };
  return {
    bundle: "com.mitchellh.ghostty",
    terminals: state.windows.flat().map(terminal),
    windows: state.windows.map((terminals, w) => {
      const shown = terminals.filter((each) => !each.hidden).map(terminal);
      return { id: `window-${w}`, name: shown[0].name, selectedTab: { terminals: shown, focusedTerminal: shown[0] } };
    }),
    commands: {
      inputText: (text, { to }) => deliver("input text", text, to, text),
      sendKey: (key, { to }) => deliver("send key", key, to, keyBytes[key] ?? ""),
      focus: (to) => record("focus", "", objectOf(to).id),
      performAction(action, { on }) {
        // The text is a Zig string literal. One that does not parse is dropped, and still counts as performed.
        const text = action.match(/^text:((?:[^\\]|\\x[0-9a-f]{2})*)$/s)?.[1] ?? "";
        const bytes = text.replace(/\\x(..)/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
        deliver("perform action", action, on, bytes);
        return action.startsWith("text:");
      },
    },
  };
};
