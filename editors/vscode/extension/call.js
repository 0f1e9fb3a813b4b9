// One request from action-tui, and the ways in which it can fail.

/**
 * @typedef {object} Call
 * @property {number} until When the caller stops waiting, in milliseconds since 1970.
 * @property {() => boolean} abandoned Whether the caller has gone.
 * @property {(message: object) => void} send
 */

/** An error in the shape of surface.Error. */
class Failure extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {{delivery?: string, suggestion?: string, details?: object}} [more]
   */
  constructor(code, message, more) {
    super(message);
    this.report = { code, message, delivery: "not_delivered", ...more };
  }
}

/**
 * @param {string} check
 * @param {string} message
 * @param {string} [suggestion]
 */
function refusal(check, message, suggestion) {
  return new Failure("NOT_ACTIONABLE", message, { suggestion, details: { check } });
}

/**
 * A request can wait behind a busy extension, and must not act once its caller has gone.
 * @param {Call} call
 */
function refuseIfLate(call) {
  if (call.abandoned() || Date.now() > call.until) throw new Failure("TIMEOUT", "the editor got to it too late");
}

/**
 * Polls, and returns whether the condition came to hold.
 * @param {number} timeout In milliseconds.
 * @param {() => unknown} condition
 */
async function eventually(timeout, condition) {
  const end = Date.now() + timeout;
  while (!condition() && Date.now() < end) await new Promise((resolve) => setTimeout(resolve, 15));
  return Boolean(condition());
}

/** @param {unknown} error */
function messageOf(error) {
  return (error instanceof Error ? error.message : String(error)).slice(0, 300);
}

module.exports = { Failure, refusal, refuseIfLate, eventually, messageOf };
