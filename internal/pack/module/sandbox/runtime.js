// Loads an adapter and calls one of its functions. The parent checks every question, so nothing here is a guard.
/** @import { Adapter, Found, Surface } from "action-tui" */
/** @typedef {{ hook: string, name: string, surface: Surface, argument: Found & Record<string, string> }} Call */
{
  const host = /** @type {Partial<Host>} */ (globalThis);
  const { hostAsk, hostCompile } = /** @type {Host} */ (host);
  delete host.hostAsk;
  delete host.hostCompile;

  /** @type {Map<string, { exports: { default?: Adapter } }>} */
  const loaded = new Map();
  /** @type {Map<unknown, number>} */
  const failures = new Map();
  let ending = JSON.stringify({ problem: "it waits for a promise that nothing will settle" });

  /** @type {(importer: string, specifier: string) => { default?: Adapter }} */
  const load = (importer, specifier) => {
    const { path, code, problem } = JSON.parse(hostCompile(importer, specifier));
    if (problem) throw problem;
    const module = loaded.get(path) ?? { exports: {} };
    if (!loaded.has(path)) {
      loaded.set(path, module);
      const require = (/** @type {string} */ other) => load(path, other);
      new Function("module", "exports", "require", code)(module, module.exports, require);
    }
    return module.exports;
  };

  /** @type {(method: string, args: unknown[]) => unknown} */
  const ask = (method, args) => {
    // A value that is missing must not empty a field, nor an object be typed as "[object Object]".
    if (["fill", "type", "select", "press"].includes(method) && !["string", "number"].includes(typeof args[1])) {
      throw new TypeError(`${method} needs text, and was given ${args[1] === null ? "null" : typeof args[1]}`);
    }
    const question = { method, arguments: args.map((argument) => String(argument ?? "")) };
    const { value, failure, number } = JSON.parse(hostAsk(JSON.stringify(question)));
    if (!failure) return value;
    const error = Object.assign(new Error(failure.message), { code: failure.code, delivery: failure.delivery });
    failures.set(error, number);
    throw error;
  };

  /** @param {Surface} surface */
  const pageOf = ({ id, kind, app, title, url }) => {
    const methods = "tree find text readFile listFiles click check uncheck scroll fill type select press waitFor";
    const page = Object.fromEntries(
      methods.split(" ").map((method) => [method, (/** @type {unknown[]} */ ...args) => ask(method, args)]),
    );
    return /** @type {import("action-tui").Actor} */ ({ ...page, surface: { id, kind, app, title, url } });
  };

  /** @param {Adapter} adapter */
  const describe = ({ actions = {} }) => ({
    actions: Object.fromEntries(
      Object.entries(actions).map(([name, action]) => {
        if (typeof action?.run !== "function") throw `the action ${name} has no run function`;
        return [name, { values: action.values ?? [], verifies: Boolean(action.verify) }];
      }),
    ),
  });

  /** @type {(entry: string, call: Call) => Promise<object>} */
  const perform = async (entry, { hook, name, surface, argument }) => {
    const adapter = load("", entry).default;
    if (typeof adapter !== "object" || !adapter) throw `${entry} must export an object as its default`;
    if (hook === "describe") return { result: describe(adapter) };
    const page = pageOf(surface);
    if (adapter.match && !adapter.match(page.surface)) return { unmatched: true };
    /** @type {Record<string, () => unknown>} */
    const hooks = {
      observe: () => adapter.observe?.(page),
      extract: async () => {
        const own = Object.entries(adapter.extract ?? {}).find(([kind]) => kind.toLowerCase() === name);
        // Null would say that the adapter has no such kind.
        return own && ((await own[1](page)) ?? false);
      },
      captureHint: () => adapter.captureHint?.(page, argument),
      run: () => adapter.actions?.[name].run(page, argument ?? {}),
      verify: () => adapter.actions?.[name].verify?.(page, argument ?? {}),
    };
    return { result: (await hooks[hook]()) ?? null };
  };

  Object.assign(globalThis, {
    ending: () => ending,
    /** @type {(entry: string, call: string) => void} */
    begin: (entry, call) => {
      perform(entry, JSON.parse(call))
        .then((message) => JSON.stringify(message))
        .catch((error) =>
          JSON.stringify({ problem: String(error) || "it threw", stack: error?.stack, rethrown: failures.get(error) }),
        )
        .then(
          (message) => {
            ending = message;
          },
          () => {
            ending = '{"problem":"null"}';
          },
        );
    },
  });
}
