#!/usr/bin/env node
// Stands in for `osascript -l JavaScript -e SCRIPT -- ARGUMENT`, and logs posted events beside the link that it was run by.
const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");

const [script, , ...argv] = process.argv.slice(process.argv.indexOf("-e") + 1);
const log = (line) => fs.appendFileSync(path.join(path.dirname(process.argv[1]), "posted"), `${line}\n`);
const $ = {
  CGEventCreateMouseEvent: (_source, kind, at) => `mouse ${kind} at ${at.x},${at.y}`,
  CGEventCreateKeyboardEvent: (_source, code, down) => `key ${code} ${down ? "down" : "up"}`,
  CGEventSetFlags() {},
  CGEventPost: (_tap, event) => log(`real: ${event}`),
  CGEventPostToPid: (pid, event) => log(`to ${pid}: ${event}`),
};
vm.runInNewContext(`${script}\nrun(argv);`, { $, argv, ObjC: { import() {} }, delay() {} });
