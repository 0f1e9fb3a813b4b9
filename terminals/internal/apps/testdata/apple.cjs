// A synthetic Terminal, with the terms of Terminal.sdef. A window without terminals is the settings.
exports.build = ({ state, record, objectOf, fail }, pane) => {
  const tab = ({ title, pane: paneID, finished }) => ({
    tty: pane(paneID).tty,
    customTitle: title,
    numberOfColumns: pane(paneID).cols,
    numberOfRows: pane(paneID).rows,
    processes: finished ? [] : ["login", "-zsh"],
    selected: false,
    get contents() {
      return finished ? "[Process completed]\n" : pane(paneID).screen();
    },
    [Symbol.for("pane")]: pane(paneID),
  });
  // Terminal keeps invisible windows, which fail when they are asked for their tabs.
  const invisible = (errorNumber) => ({
    id: -errorNumber,
    name: "",
    get tabs() {
      return fail(errorNumber, "AppleEvent handler failed.");
    },
  });
  const windows = state.windows.map((terminals, w) => ({
    id: w + 1,
    name: terminals[0]?.title ?? "Settings",
    frontmost: false,
    ...(terminals.length > 0 && { tabs: terminals.map(tab) }),
  }));
  return {
    bundle: "com.apple.Terminal",
    windows: [invisible(-10000), ...windows, invisible(-1700)],
    commands: {
      activate: () => record("activate"),
      doScript(text, options) {
        let receiver;
        try {
          receiver = state.closesJustBefore ? undefined : objectOf(options.in);
        } catch {
          // A target that cannot be found counts as none.
        }
        record("do script", text, receiver?.tty ?? "a new window");
        receiver?.[Symbol.for("pane")].send(`${text}\r`);
        return receiver ?? { tty: "/dev/ttys999" };
      },
    },
  };
};
