/**
 * All that Camofox evaluates in a page. An exception would count against the tab there, so none gets out.
 * @param {{method: string, json: string}} call With no method, it tells how far the document has loaded.
 * @param {(() => (method: string, json: string) => string) | null} pageScript Sent only to a document that lacks it.
 */
export function bridge(call, pageScript) {
  if (!call.method) return { state: document.readyState };
  const globals = /** @type {Record<symbol, ((method: string, json: string) => string) | undefined>} */ (globalThis);
  const key = Symbol.for("action");
  try {
    globals[key] ??= pageScript?.();
    return globals[key] ? { text: globals[key](call.method, call.json) } : { missing: true };
  } catch (error) {
    // The message could hold typed text.
    return { exception: error instanceof Error ? error.name : "Error" };
  }
}
