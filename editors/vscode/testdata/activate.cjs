// Starts the extension's listener with no editor around it.
const Module = require("node:module");

const load = Module._load;
const standIns = {
  vscode: { env: { uriScheme: "vscode" }, window: { showWarningMessage: console.log } },
  "./change.js": {},
  "./state.js": { watch: () => [] },
  "./terminal.js": { watch: () => [] },
};
Module._load = (name, ...rest) => standIns[name] ?? load(name, ...rest);
process.umask(0);
require("../extension/main.js").activate({ subscriptions: [] });
