// Finds the folder for sockets exactly as internal/state/home and internal/state/sockets do.
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");

const longestFolder = 56;

function stateFolder() {
  const { ACTION_HOME, XDG_STATE_HOME = "" } = process.env;
  if (ACTION_HOME) return path.resolve(ACTION_HOME, "state");
  const usual = process.platform === "darwin" ? "Library/Application Support" : ".local/state";
  return path.join(path.isAbsolute(XDG_STATE_HOME) ? XDG_STATE_HOME : path.join(os.homedir(), usual), "action-tui");
}

/** @param {string} text */
function fnv1a(text) {
  let hash = 0xcbf29ce484222325n;
  for (const byte of Buffer.from(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16);
}

function socketFolder() {
  const folder = path.join(stateFolder(), "run");
  return Buffer.byteLength(folder) > longestFolder ? `/tmp/action-${process.getuid?.()}-${fnv1a(folder)}` : folder;
}

/** Makes the folder, and throws unless only its owner can enter it. */
function ownFolder() {
  const folder = socketFolder();
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const info = fs.lstatSync(folder);
  if (!info.isDirectory() || info.mode & 0o077 || info.uid !== process.getuid?.()) {
    throw new Error(`${folder} is not a folder that only you can use`);
  }
  return folder;
}

module.exports = { socketFolder, ownFolder };
