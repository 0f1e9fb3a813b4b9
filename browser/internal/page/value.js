/**
 * Returns JSON for the value of a caller's script. What JSON lacks becomes what a console would show.
 * It runs among the page's own scripts, so it uses nothing from outside itself.
 * @param {unknown} result
 * @returns {Promise<string>} Or "!" and the reason.
 */
export async function valueAsJSON(result) {
  const longest = 1 << 20;
  let room = longest;
  /** @param {any} value @param {unknown[]} holders @returns {unknown} */
  const plain = (value, holders) => {
    room -= typeof value === "string" ? value.length + 3 : 2;
    if (room < 0) return null;
    if (value === undefined || value === null) return null;
    if (typeof value === "number") return Number.isFinite(value) ? value : String(value);
    if (typeof value === "string" || typeof value === "boolean") return value;
    if (typeof value !== "object" || value instanceof Error || value instanceof RegExp) return String(value);
    if (holders.includes(value)) return "[circular]";
    if (value instanceof Node) return plain(value instanceof Element ? value.outerHTML : value.textContent, holders);
    if (value.window === value) return "[window]";
    const inner = (/** @type {unknown} */ part) => plain(part, [...holders, value]);
    if (typeof value.toJSON === "function") return inner(value.toJSON());
    if (Symbol.iterator in value && !(value instanceof Map)) return Array.from(value, inner);
    const entries = value instanceof Map ? [...value] : Object.entries(value);
    return Object.fromEntries(entries.map(([key, part]) => [String(key), inner(part)]));
  };
  const text = JSON.stringify(plain(await result, []));
  return room < 0 || text.length > longest ? "!its value is larger than 1 MiB" : text;
}
