// Opens, edits and commands. None of them asks for the focus.
const fs = require("node:fs");
const vscode = require("vscode");
const { Failure, refusal, refuseIfLate, eventually, messageOf } = require("./call.js");
const state = require("./state.js");

/** @typedef {import("./call.js").Call} Call */
/** @typedef {{interrupt?: boolean}} Change `interrupt` says that the caller has accepted the risk "focus". */

/** How long the workbench gets to report a change that it has made, in milliseconds. */
const echoTimeout = 700;

/**
 * The last check before a change.
 * @param {Change} request
 * @param {Call} call
 */
function admit(request, call) {
  refuseIfLate(call);
  if (state.isTyping() && !request.interrupt) throw refusal("stable", "someone has begun to type in the editor");
}

/**
 * A file reached through a link keeps its name in the workspace, or it would be open twice.
 * @param {string} path
 */
function uriOf(path) {
  const real = fs.realpathSync(path);
  for (const { uri } of vscode.workspace.workspaceFolders ?? []) {
    const folder = fs.existsSync(uri.fsPath) && `${fs.realpathSync(uri.fsPath)}/`;
    if (path.startsWith(`${uri.fsPath}/`)) break;
    if (folder && real.startsWith(folder)) return vscode.Uri.joinPath(uri, real.slice(folder.length));
  }
  return vscode.Uri.file(path);
}

/**
 * @param {Change & {path: string, line: number, column: number}} request
 * @param {Call} call
 */
async function open(request, call) {
  let document;
  try {
    document = await vscode.workspace.openTextDocument(uriOf(request.path));
  } catch (error) {
    throw new Failure("ACTION_FAILED", `the editor cannot show the file as text: ${messageOf(error)}`);
  }
  const wanted = new vscode.Position(Math.max(request.line - 1, 0), Math.max(request.column - 1, 0));
  const at = document.validatePosition(wanted);
  const selection = request.line > 0 ? new vscode.Range(at, at) : undefined;
  admit(request, call);
  const editor = await vscode.window.showTextDocument(document, { preserveFocus: true, preview: false, selection });
  await eventually(
    echoTimeout,
    () => vscode.window.activeTextEditor === editor && (!selection || editor.selection.isEqual(selection)),
  );
  return state.read({});
}

/**
 * @param {Change & {tab: string}} request
 * @param {Call} call
 */
async function show(request, call) {
  const find = () => state.allTabs().find((tab) => state.idOf(tab) === request.tab);
  const tab = find();
  const uri = tab && state.textOf(tab);
  if (!tab || !uri) throw new Failure("STALE_REF", "the tab has been closed");
  admit(request, call);
  await vscode.window.showTextDocument(uri, {
    preserveFocus: true,
    preview: tab.isPreview,
    viewColumn: tab.group.viewColumn,
  });
  return eventually(echoTimeout, () => find()?.isActive);
}

/**
 * Replaces the whole text or the selection, as one step of the undo history. Returns whether that reads back.
 * @param {Change & {revision: string, text: string, whole: boolean}} request
 * @param {Call} call
 */
async function edit(request, call) {
  const changed = refusal("stable", "the document changed meanwhile", "Read it again first.");
  const editor = vscode.window.activeTextEditor;
  if (!editor || state.revisionOf(editor.document) !== request.revision) throw changed;
  const { document } = editor;
  const before = document.getText();
  const edition = state.editionOf(document);
  const range = request.whole
    ? new vscode.Range(document.positionAt(0), document.positionAt(before.length))
    : editor.selection;
  const text = request.text.replace(/\r\n|\r|\n/g, document.eol === vscode.EndOfLine.CRLF ? "\r\n" : "\n");
  const wanted = before.slice(0, document.offsetAt(range.start)) + text + before.slice(document.offsetAt(range.end));
  admit(request, call);
  // The workbench compares versions too, so a key that is still on its way here is not overwritten.
  const applied = await editor.edit((builder) => {
    builder.delete(range);
    builder.insert(range.start, text);
  });
  if (!applied) throw changed;
  const readsBack = await eventually(echoTimeout, () => document.getText() === wanted);
  if (readsBack) state.ownEdits.set(document, { version: document.version, edition });
  return readsBack;
}

/**
 * Returns whether the command has ended. One that asks the person something has not.
 * @param {Change & {command: string, arguments?: unknown[]}} request
 * @param {Call} call
 */
async function command(request, call) {
  admit(request, call);
  let ended = false;
  /** @type {string | undefined} */
  let failure;
  Promise.resolve(vscode.commands.executeCommand(request.command, ...(request.arguments ?? [])))
    .catch((error) => {
      failure = messageOf(error);
    })
    .finally(() => {
      ended = true;
    });
  await eventually(call.until - Date.now() - 2 * echoTimeout, () => ended || call.abandoned());
  await eventually(echoTimeout / 2, () => ended);
  if (failure === `command '${request.command}' not found`) {
    throw new Failure("INVALID_ARGS", `the editor has no command ${JSON.stringify(request.command)}`, {
      suggestion: 'In its list of keyboard shortcuts, right-click a command and choose "Copy Command ID".',
    });
  }
  if (failure !== undefined) {
    throw new Failure("ACTION_FAILED", `the editor says: ${failure}`, { delivery: "delivered" });
  }
  return ended;
}

module.exports = { open, show, edit, command };
