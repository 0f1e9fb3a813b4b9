// Goes in front of every script, and turns its result or exception into one JSON reply.

class Refusal extends Error {
  /**
   * @param {string} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** @type {typeof globalThis.refuse} */
function refuse(code, message) {
  throw new Refusal(code, message);
}

/** @type {typeof globalThis.unlessGone} */
function unlessGone(read, otherwise, alsoGone = []) {
  try {
    return read() ?? otherwise;
  } catch (error) {
    if ([-1719, -1728, ...alsoGone].includes(numberOf(error))) return otherwise;
    throw error;
  }
}

/** @param {unknown} error */
function numberOf(error) {
  return Number(/** @type {{errorNumber?: number}} */ (error).errorNumber ?? 0);
}

function run() {
  const { bundle, request } = JSON.parse(call);
  let committed = false;
  let reply;
  try {
    const app = Application(bundle);
    // Any other message would launch the app.
    if (!app.running()) throw Object.assign(new Error("not running"), { errorNumber: -600 });
    const commit = () => {
      committed = true;
    };
    reply = { result: handle(app, request, commit) ?? null };
  } catch (error) {
    const code = error instanceof Refusal ? error.code : "";
    reply = { failure: { code, number: numberOf(error), message: /** @type {Error} */ (error).message, committed } };
  }
  // ASCII survives whatever encoding osascript prints in.
  return JSON.stringify(reply).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
}
