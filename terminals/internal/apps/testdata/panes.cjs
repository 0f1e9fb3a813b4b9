// Each terminal of a fake app is a pane of a private tmux server, so its tty, screen and programs are real.
const { execFileSync } = require("node:child_process");

function panesOf(state) {
  const tmux = (args, input) =>
    execFileSync(state.tmux, ["-u", "-S", state.socket, ...args], { input, encoding: "utf8" });
  const known = new Map();
  for (const line of tmux(["list-panes", "-aF", "#{pane_id} #{pane_tty} #{pane_width} #{pane_height}"]).split("\n")) {
    const [id, tty, cols, rows] = line.split(" ");
    known.set(id, {
      tty,
      cols: Number(cols),
      rows: Number(rows),
      screen: () => tmux(["capture-pane", "-pJ", "-t", id]),
      everything: () => tmux(["capture-pane", "-pJ", "-S", "-", "-t", id]),
      send: (text, paste) =>
        text &&
        tmux(["load-buffer", "-b", id, "-", ";", "paste-buffer", paste ? "-dp" : "-dr", "-b", id, "-t", id], text),
    });
  }
  return (id) => known.get(id);
}

// The app's own file follows this one, and sets exports.build.
module.exports = (world) => exports.build(world, panesOf(world.state));
