/**
 * All that `do JavaScript` runs in a page. Safari returns only plain values from it, and nothing for an exception.
 * @param {"state" | "leave" | "has" | "install" | "call"} step
 * @param {{url: string, method: string, json: string}} data
 * @param {() => (method: string, json: string) => string} pageScript
 */
export function bridge(step, data, pageScript) {
  const globals = /** @type {Record<symbol, {run?: ReturnType<typeof pageScript>, leaving?: string}>} */ (globalThis);
  globals[Symbol.for("action")] ??= {};
  const kept = globals[Symbol.for("action")];
  switch (step) {
    case "state":
      if (kept.leaving === location.href) return "leaving";
      return location.protocol === "safari-resource:" ? "failed" : document.readyState;
    case "leave":
      // Going to the fragment that is shown changes nothing.
      kept.leaving = location.hash && data.url === location.href ? "" : location.href;
      return true;
    case "has":
      return kept.run !== undefined;
    case "install":
      kept.run ??= pageScript();
      return true;
    default:
      try {
        return JSON.stringify(kept.run ? { text: kept.run(data.method, data.json) } : { left: true });
      } catch (error) {
        // The message could hold typed text.
        return JSON.stringify({ exception: error instanceof Error ? error.name : "Error" });
      }
  }
}
