// Describes the window in the shape of workbench.State.
const vscode = require("vscode");
const terminal = require("./terminal.js");

const longestText = 1 << 20;
const severities = ["error", "warning", "information", "hint"];
/** The person counts as typing for this many milliseconds after a key. */
const typingPause = 3000;

/** The loaded documents that something has reported on. */
const analysed = new WeakSet();
/** @type {WeakMap<vscode.TextDocument, {version: number, edition: number}>} */
const ownEdits = new WeakMap();
let lastKey = 0;
let ownChanges = 0;

function watch() {
  return [
    vscode.languages.onDidChangeDiagnostics(({ uris }) => {
      const reported = new Set(uris.map(String));
      for (const document of vscode.workspace.textDocuments) {
        if (reported.has(String(document.uri))) analysed.add(document);
      }
    }),
    vscode.window.onDidChangeTextEditorSelection(({ kind }) => {
      if (kind === vscode.TextEditorSelectionChangeKind.Keyboard && ownChanges === 0) lastKey = Date.now();
    }),
  ];
}

function isTyping() {
  return vscode.window.state.focused && Date.now() - lastKey < typingPause;
}

/**
 * Keeps a change, such as the command cursorDown, from passing for the person's keys.
 * @template T
 * @param {() => Promise<T>} change
 */
async function asOwn(change) {
  ownChanges++;
  try {
    return await change();
  } finally {
    ownChanges--;
  }
}

/** @param {vscode.Uri | undefined} uri */
function pathOf(uri) {
  return uri?.scheme === "file" ? uri.fsPath : "";
}

/** @param {vscode.Range} range */
function rangeOf({ start, end }) {
  return {
    start: { line: start.line + 1, column: start.character + 1 },
    end: { line: end.line + 1, column: end.character + 1 },
  };
}

/** @param {vscode.Tab} tab */
function textOf(tab) {
  return tab.input instanceof vscode.TabInputText ? tab.input.uri : undefined;
}

/**
 * Only a tab of text has an id, because no other can be shown without the focus.
 * @param {vscode.Tab} tab
 */
function idOf(tab) {
  return textOf(tab) ? `${tab.group.viewColumn} ${textOf(tab)}` : "";
}

function allTabs() {
  return vscode.window.tabGroups.all.flatMap((group) => group.tabs);
}

/** @param {vscode.TextDocument} document */
function revisionOf(document) {
  return `${document.version} ${document.uri}`;
}

/**
 * The last version that is not the result of an edit by Action.
 * @param {vscode.TextDocument} document
 */
function editionOf(document) {
  const edit = ownEdits.get(document);
  return edit?.version === document.version ? edit.edition : document.version;
}

/** @param {{with_text?: boolean}} request */
function read(request) {
  const editor = vscode.window.activeTextEditor;
  const tabs = allTabs().map((tab) => ({
    id: idOf(tab),
    label: tab.label,
    path: pathOf(textOf(tab)),
    active: tab.isActive && tab.group.isActive,
    dirty: tab.isDirty,
  }));
  const diagnostics = vscode.languages.getDiagnostics().flatMap(([uri, list]) =>
    list.map(({ range, severity, message, source }) => ({
      file: pathOf(uri) || String(uri),
      range: rangeOf(range),
      severity: severities[severity],
      message,
      source,
    })),
  );
  const checked = new Set([
    ...diagnostics.map(({ file }) => file),
    ...vscode.workspace.textDocuments.filter((document) => analysed.has(document)).map(({ uri }) => pathOf(uri)),
  ]);
  const text = request.with_text ? editor?.document.getText() : undefined;
  return {
    name: vscode.workspace.name,
    in_browser: vscode.env.uiKind === vscode.UIKind.Web,
    trusted: vscode.workspace.isTrusted,
    typing: isTyping(),
    in_background: !vscode.window.state.focused,
    folders: vscode.workspace.workspaceFolders?.map(({ uri }) => pathOf(uri)).filter(Boolean),
    active_file: pathOf(editor?.document.uri),
    revision: editor && revisionOf(editor.document),
    edition: editor && `${editionOf(editor.document)} ${editor.document.uri}`,
    selection: editor && {
      ...rangeOf(editor.selection),
      text: request.with_text ? editor.document.getText(editor.selection).slice(0, longestText) : "",
    },
    text: text !== undefined && Buffer.byteLength(text) <= longestText ? text : null,
    tabs,
    diagnostics,
    unanalysed: [...new Set(tabs.map(({ path }) => path))].filter((path) => path && !checked.has(path)),
    terminals: vscode.window.terminals.map((one) => ({
      id: terminal.idOf(one),
      name: one.name,
      cwd: one.shellIntegration?.cwd?.fsPath,
    })),
    ...terminal.describe(),
  };
}

module.exports = { watch, read, isTyping, asOwn, allTabs, idOf, textOf, revisionOf, editionOf, ownEdits };
