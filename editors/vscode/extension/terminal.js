// Runs commands in a terminal of Action's own. In one of the person's, it would wipe a half-typed line.
const fs = require("node:fs");
const path = require("node:path");
const vscode = require("vscode");
const { Failure, refusal, refuseIfLate, eventually } = require("./call.js");
const { ownFolder } = require("./folder.js");
const { cleaner, endMark } = require("./output.js");

/** @typedef {import("./call.js").Call} Call */

/** Milliseconds for each try at a new shell. The first zsh that an editor starts can come without its integration. */
const shellTimeouts = [6000, 20000];

/** Undoes the strict mode of an earlier command. Only fish, which has no such mode, has the builtin `status`. */
const relax = "eval builtin status >/dev/null 2>&1 || set +euo pipefail";

/** @type {vscode.Terminal | undefined} */
let own;
/** Set from a request until its command ends, which may be long after the caller has gone. */
let claimed = false;
/** Set while anything runs in the terminal, whoever started it. */
let executing = false;
/**
 * Where the last shell was when it ended. The next starts there.
 * @type {vscode.Uri | undefined}
 */
let folder;
/** @type {WeakMap<vscode.Terminal, string>} */
const ids = new WeakMap();
let lastId = 0;

/** @param {vscode.Terminal} terminal */
function idOf(terminal) {
  if (!ids.has(terminal)) ids.set(terminal, String(++lastId));
  return ids.get(terminal);
}

function watch() {
  return [
    vscode.window.onDidStartTerminalShellExecution(({ terminal }) => {
      if (terminal === own) executing = true;
    }),
    vscode.window.onDidEndTerminalShellExecution(({ terminal }) => {
      if (terminal === own) executing = false;
    }),
    vscode.window.onDidCloseTerminal((terminal) => {
      if (terminal !== own) return;
      folder = terminal.shellIntegration?.cwd;
      own = undefined;
      executing = false;
    }),
  ];
}

function describe() {
  return { own_terminal: own && idOf(own), running: claimed || executing };
}

/** @param {Call} call */
async function prompt(call) {
  for (const timeout of shellTimeouts) {
    own ??= vscode.window.createTerminal({
      name: "Action",
      isTransient: true,
      cwd: folder && fs.existsSync(folder.fsPath) ? folder : vscode.workspace.workspaceFolders?.[0]?.uri,
      env: { PROMPT_EOL_MARK: `%{${endMark}%}` },
    });
    const terminal = own;
    // The folder is reported with the first prompt.
    await eventually(timeout, () => terminal.shellIntegration?.cwd || terminal.exitStatus || call.abandoned());
    refuseIfLate(call);
    if (terminal.shellIntegration && !terminal.exitStatus) return { terminal, shell: terminal.shellIntegration };
    own = undefined;
    terminal.dispose();
  }
  throw new Failure("ACTION_NOT_SUPPORTED", "the editor's terminal did not start with shell integration", {
    suggestion: "Turn on terminal.integrated.shellIntegration.enabled, and use bash, zsh or fish.",
  });
}

/**
 * Spells the command as one complete line, so that the shell's line editor finds no tab, history
 * mark or open quote in it. What bash, zsh and fish do not all quote alike goes through a file.
 * @param {string} command
 * @param {string} file
 */
function lineFor(command, file) {
  if (/^(?!-)[ -~]{0,500}$/.test(command) && !/['\\]/.test(command)) return `eval '${command}'`;
  fs.writeFileSync(file, `${command}\n`, { mode: 0o600 });
  return `source '${file.replace(/['\\]/g, "'\\$&'")}'`;
}

/**
 * @param {vscode.Terminal} terminal
 * @param {vscode.TerminalShellExecution} execution
 * @param {Call} call
 */
async function follow(terminal, execution, call) {
  const write = cleaner((output) => call.send({ output }));
  // Output is kept only from the moment that it is asked for.
  const copied = (async () => {
    for await (const piece of execution.read()) write(piece);
  })();
  /** @type {vscode.Disposable[]} */
  const listeners = [];
  /** @type {number | undefined} */
  const code = await new Promise((resolve) => {
    listeners.push(
      vscode.window.onDidEndTerminalShellExecution((end) => {
        if (end.execution === execution) copied.finally(() => resolve(end.exitCode));
      }),
      vscode.window.onDidCloseTerminal((closed) => {
        if (closed !== terminal) return;
        const exited = closed.exitStatus?.reason === vscode.TerminalExitReason.Process;
        resolve(exited ? closed.exitStatus?.code : undefined);
      }),
    );
  });
  for (const listener of listeners) listener.dispose();
  write(undefined);
  if (code === undefined) {
    throw new Failure("ACTION_FAILED", "the command ended without an exit code", { delivery: "delivered" });
  }
  return code;
}

/**
 * Sends the output as it comes, and returns the exit code.
 * @param {{command: string}} request
 * @param {Call} call
 */
async function run(request, call) {
  if (claimed || executing) throw refusal("busy", "another command got to the terminal first");
  const file = path.join(ownFolder(), `command-${process.pid}`);
  claimed = true;
  try {
    const { terminal, shell } = await prompt(call);
    const execution = shell.executeCommand(`${relax}; ${lineFor(request.command, file)}`);
    call.send({ started: true });
    return await follow(terminal, execution, call);
  } finally {
    claimed = false;
    fs.rmSync(file, { force: true });
  }
}

/**
 * Presses ctrl+c, and returns whether the terminal came free.
 * @param {object} _request
 * @param {Call} call
 */
function interrupt(_request, call) {
  refuseIfLate(call);
  if (!own) throw new Failure("STALE_REF", "the terminal has been closed");
  own.sendText("\x03", false);
  return eventually(700, () => !claimed && !executing);
}

module.exports = { watch, describe, idOf, run, interrupt };
