/** @typedef {{kind: number, code: number, x: number, y: number, pid: number}} Release */

/**
 * Lets go of the keys and buttons of an Action that was killed.
 * @param {string[]} argv One argument, with a JSON list of events on each line.
 */
// biome-ignore lint/correctness/noUnusedVariables: osascript calls it.
function run(argv) {
  ObjC.import("CoreGraphics");
  const hardwareTap = 0;
  const lines = (argv[0] ?? "").split("\n").filter(Boolean);
  for (const line of lines) {
    /** @type {Release[]} */
    const releases = JSON.parse(line);
    for (const { kind, code, x, y, pid } of releases) {
      const event = kind
        ? $.CGEventCreateMouseEvent(null, kind, { x, y }, code)
        : $.CGEventCreateKeyboardEvent(null, code, false);
      $.CGEventSetFlags(event, 0);
      if (pid) {
        $.CGEventPostToPid(pid, event);
      } else {
        $.CGEventPost(hardwareTap, event);
      }
      // An app needs a moment to see that a drag is back where it began.
      delay(kind ? 0.06 : 0.005);
    }
  }
}
