// Stands in for osascript under Node: osascript.cjs FOLDER -l JavaScript -
// FOLDER holds app.cjs, which builds the fake app from state.json, and receives the log.
const fs = require("node:fs");
const path = require("node:path");
const vm = require("node:vm");

const [folder, ...args] = process.argv.slice(2);
const state = JSON.parse(fs.readFileSync(path.join(folder, "state.json"), "utf8"));
const record = (name, text = "", target = "") =>
  fs.appendFileSync(path.join(folder, "log"), `${JSON.stringify({ name, text, target })}\n`);

function fail(errorNumber, message) {
  throw Object.assign(new Error(message), { errorNumber });
}

function hang() {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60000);
}

// An object is a plain one whose keys are the dictionary's terms: arrays of
// objects are elements, `commands` holds commands, and the rest are properties.
const isObject = (value) => value !== null && typeof value === "object" && !Array.isArray(value);

function termOf(value, name) {
  if (Array.isArray(value)) return value.map((each) => termOf(each, name));
  if (!(name in value)) fail(-1728, `Can't get ${name}.`);
  return value[name];
}

// Each message launches the app, and needs the person's consent.
function send() {
  if (state.quit) record("launch");
  if (state.hangs === "always") hang();
  if (state.denied) fail(-1743, "Not authorized to send Apple events.");
}

const resolvers = new WeakMap();
const exist = (value) => value ?? fail(-1728, "Can't get object.");

// A specifier is lazy, as in JavaScript for Automation: nothing is sent until it is called.
function specifier(resolve, owner, name) {
  const proxy = new Proxy(() => {}, {
    get(_, key) {
      if (key === "byId") return (id) => specifier(() => exist(resolve().find((each) => each.id === id)));
      if (key === "whose") {
        return (test) =>
          specifier(() => resolve().filter((each) => Object.entries(test).every(([k, v]) => each[k] === v)));
      }
      if (/^\d+$/.test(key)) return specifier(() => resolve()[key] ?? fail(-1719, "Invalid index."));
      return specifier(() => termOf(resolve(), key), resolve, key);
    },
    set(_, key, value) {
      send();
      termOf(resolve(), key);
      record(`set ${key}`, String(value), String(resolve().id ?? resolve().tty));
      resolve()[key] = value;
      return true;
    },
    apply(_, __, parameters) {
      send();
      const command = owner?.().commands?.[name];
      if (!command) return parameters.length > 0 ? fail(-1708, "Message not understood.") : resolve();
      const result = command(...parameters);
      if (state.hangs === name) hang();
      if (state.fails === name) fail(-10000, `Can't handle ${JSON.stringify(parameters[0])}.`);
      return isObject(result) ? specifier(() => result) : result;
    },
  });
  resolvers.set(proxy, resolve);
  return proxy;
}

const objectOf = (given) => (resolvers.get(given) ?? fail(-1700, "Can't convert types."))();
const app = require(path.join(folder, "app.cjs"))({ state, record, fail, objectOf });

function Application(bundle) {
  if (bundle !== app.bundle) fail(-2700, "Application can't be found.");
  const root = specifier(() => app);
  return new Proxy({}, { get: (_, key) => (key === "running" ? () => !state.quit : root[key]) });
}

record("osascript", args.join(" "));
const source = fs.readFileSync(0, "latin1");
process.stdout.write(`${vm.runInNewContext(`${source}\nrun([])`, { Application })}\n`, "latin1");
