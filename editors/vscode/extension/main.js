// Each window listens on a socket of its own. A connection carries one request, as a line of JSON,
// and then lines of JSON in answer, the last of which has "result" or "error".
const fs = require("node:fs");
const net = require("node:net");
const path = require("node:path");
const readline = require("node:readline");
const vscode = require("vscode");
const { Failure, messageOf } = require("./call.js");
const change = require("./change.js");
const { ownFolder } = require("./folder.js");
const state = require("./state.js");
const terminal = require("./terminal.js");

const protocol = 1;

/** @type {Record<string, (request: any, call: import("./call.js").Call) => unknown>} */
const methods = {
  state: state.read,
  open: change.open,
  show: change.show,
  edit: (request, call) => state.asOwn(() => change.edit(request, call)),
  command: (request, call) => state.asOwn(() => change.command(request, call)),
  run: terminal.run,
  interrupt: terminal.interrupt,
};

/**
 * @param {net.Socket} socket
 * @param {string} line
 */
async function answer(socket, line) {
  const send = (/** @type {object} */ message) => {
    if (socket.writable) socket.write(`${JSON.stringify(message)}\n`);
  };
  try {
    const request = JSON.parse(line);
    if (request.protocol !== protocol || !Object.hasOwn(methods, request.method)) {
      throw new Failure("ACTION_NOT_SUPPORTED", "the companion extension is from another version of Action", {
        suggestion: "Run `action-tui editor install`, and reload the editor's window.",
      });
    }
    const call = { until: request.until, abandoned: () => !socket.writable, send };
    send({ result: await methods[request.method](request, call) });
  } catch (error) {
    const known = error instanceof Failure;
    const unknown = { code: "ACTION_FAILED", message: `the editor says: ${messageOf(error)}`, delivery: "uncertain" };
    send({ error: known ? error.report : unknown });
  }
  socket.end();
}

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  const adapter = vscode.env.uriScheme.startsWith("cursor") ? "cursor" : "vscode";
  const server = net.createServer((socket) => {
    const lines = readline.createInterface({ input: socket });
    socket.on("error", () => socket.destroy());
    lines.on("error", () => socket.destroy());
    lines.once("line", (line) => answer(socket, line));
  });
  const complain = (/** @type {unknown} */ error) =>
    vscode.window.showWarningMessage(`Action cannot see this window: ${messageOf(error)}`);
  context.subscriptions.push(...state.watch(), ...terminal.watch(), { dispose: () => server.close() });
  try {
    const address = path.join(ownFolder(), `${adapter}-${process.pid}.sock`);
    fs.rmSync(address, { force: true });
    server.on("error", complain).listen(address, () => fs.chmodSync(address, 0o600));
  } catch (error) {
    complain(error);
  }
}

module.exports = { activate };
