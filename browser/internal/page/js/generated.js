// The text that CSS adds to an element: ::before and ::after, with their counters and alternative text.
import { domAttribute, domChildren, domTag } from "./dom.js";

/** @typedef {"::before" | "::after"} Pseudo */
/** A counter, the one of the same name around it, and the box whose end ends it.
 * @typedef {{value: number, outer: Counter | undefined, scope: object}} Counter */

/** The values of the counters that each pseudo-element shows, outermost first.
 * @type {Record<Pseudo, Map<Element, Map<string, number[]>>> | null} */
let shownCounters = null;

export function forgetGenerated() {
  shownCounters = null;
}

/** Splits a computed value into strings, "name(", ")", "/" and words. @param {string} value @returns {string[]} */
function cssTokens(value) {
  return value.match(/"(?:[^"\\]|\\[\s\S])*"|[^\s"(),/]+\(?|[()/]/g) ?? [];
}

/** @param {string} token */
function cssString(token) {
  return token.slice(1, -1).replace(/\\(?:([\da-f]{1,6}) ?|([\s\S]))/gi, (_, hex, plain) => {
    return plain ?? String.fromCodePoint(Math.min(Number.parseInt(hex, 16), 0x10ffff));
  });
}

/** @param {Element} element @param {Pseudo} pseudo */
function pseudoStyle(element, pseudo) {
  const style = getComputedStyle(element, pseudo);
  const content = style.content;
  return content === "none" || content === "normal" || content === "" || style.display === "none" ? null : style;
}

/** @param {string} value @param {number} usual @returns {[string, number][]} */
function counterChanges(value, usual) {
  if (value === "none") return [];
  return Array.from(value.matchAll(/(\S+)(?: (-?\d+)\b)?/g), ([, name, by]) => [name, by ? Number(by) : usual]);
}

/** No API gives a counter's value, so this replays CSS Lists over the page, once, when a name needs one. */
function replayCounters() {
  /** @type {NonNullable<typeof shownCounters>} */
  const shown = { "::before": new Map(), "::after": new Map() };
  /** @type {Map<string, Counter | undefined>} */
  const live = new Map();
  /** @param {string} name @param {number} value @param {string[]} scope The counters that the parent's end ends. */
  const start = (name, value, scope) => {
    const last = live.get(name);
    if (last?.scope !== scope) scope.push(name);
    const counter = { value, scope, outer: last?.scope === scope ? last.outer : last };
    live.set(name, counter);
    return counter;
  };
  /** @param {CSSStyleDeclaration} style @param {string[]} scope */
  const apply = (style, scope) => {
    for (const [name, to] of counterChanges(style.counterReset, 0)) start(name, to, scope);
    for (const [name, by] of counterChanges(style.counterIncrement, 1)) {
      (live.get(name) ?? start(name, 0, scope)).value += by;
    }
    for (const [name, to] of counterChanges(style.counterSet ?? "none", 0)) {
      (live.get(name) ?? start(name, 0, scope)).value = to;
    }
  };
  /** @param {Element} element @param {Pseudo} pseudo @param {string[]} scope */
  const record = (element, pseudo, scope) => {
    const style = pseudoStyle(element, pseudo);
    if (!style) return;
    apply(style, scope);
    const values = new Map();
    for (const [, name] of style.content.matchAll(/counters?\(([^\s,)]+)/g)) {
      const chain = [];
      for (let counter = live.get(name); counter; counter = counter.outer) chain.push(counter.value);
      values.set(name, chain.reverse());
    }
    shown[pseudo].set(element, values);
  };
  /** @type {{element: Element, scope: string[], leaving?: boolean}[]} */
  const steps = [{ element: document.documentElement, scope: [] }];
  for (let step = steps.pop(); step; step = steps.pop()) {
    const { element, scope } = step;
    if (step.leaving) {
      record(element, "::after", scope);
      for (const name of scope) live.set(name, live.get(name)?.outer);
      continue;
    }
    const style = getComputedStyle(element);
    if (style.display === "none") continue;
    // Lists count their items with no rule that says so.
    if (["ol", "ul", "menu"].includes(domTag(element))) {
      start("list-item", element instanceof HTMLOListElement ? element.start - 1 : 0, scope);
    } else if (style.display.includes("list-item") && !style.counterIncrement.includes("list-item")) {
      (live.get("list-item") ?? start("list-item", 0, scope)).value++;
    }
    apply(style, scope);
    /** @type {string[]} */
    const inner = [];
    record(element, "::before", inner);
    steps.push({ element, scope: inner, leaving: true });
    for (const child of domChildren(element).reverse()) {
      if (child instanceof Element) steps.push({ element: child, scope: inner });
    }
  }
  return shown;
}

/** @param {number} value */
function romanNumeral(value) {
  const digits = ["", "a", "aa", "aaa", "ab", "b", "ba", "baa", "baaa", "ac"];
  const places = ["m", "cdm", "xlc", "ivx"];
  const spelled = Array.from(String(value).padStart(4, "0"), (digit, place) => {
    return digits[Number(digit)].replace(/./g, (letter) => places[place]["abc".indexOf(letter)]);
  });
  return spelled.join("");
}

/** Styles that are not known here come out as decimals. @param {number} value @param {string} style */
export function spellCounter(value, style) {
  if (style === "none") return "";
  if (style === "decimal-leading-zero") return String(value).padStart(2, "0");
  let text = "";
  if (/^(lower|upper)-roman$/.test(style) && value > 0 && value < 4000) text = romanNumeral(value);
  if (/^(lower|upper)-(alpha|latin)$/.test(style)) {
    for (let rest = value; rest > 0; rest = Math.floor((rest - 1) / 26)) {
      text = String.fromCharCode(97 + ((rest - 1) % 26)) + text;
    }
  }
  return (style.startsWith("upper") ? text.toUpperCase() : text) || String(value);
}

/** @param {Element} element @param {Pseudo} pseudo @param {string[]} call A function's name and arguments. */
function cssCallText(element, pseudo, [called, name, ...rest]) {
  if (called === "attr(") return domAttribute(element, name) ?? "";
  if (called !== "counter(" && called !== "counters(") return "";
  shownCounters ??= replayCounters();
  const chain = shownCounters[pseudo].get(element)?.get(name);
  const values = chain?.length ? chain : [0];
  if (called === "counter(") return spellCounter(values[values.length - 1], rest[0] ?? "");
  return values.map((value) => spellCounter(value, rest[1] ?? "")).join(cssString(rest[0] ?? ""));
}

/**
 * @param {Element} element @param {Pseudo} pseudo
 * @returns {{text: string, style: CSSStyleDeclaration, alternative: boolean} | null}
 */
export function generatedContent(element, pseudo) {
  const style = pseudoStyle(element, pseudo);
  if (!style) return null;
  const content = { text: "", style, alternative: false };
  /** @type {string[]} */
  let call = [];
  let open = 0;
  for (const token of cssTokens(style.content)) {
    if (token.endsWith("(")) open++;
    if (open > 0) call.push(token);
    else if (token === "/") Object.assign(content, { text: "", alternative: true });
    else if (token.startsWith('"')) content.text += cssString(token);
    else if (token === "open-quote" || token === "close-quote") content.text += token === "open-quote" ? "“" : "”";
    if (token === ")" && --open === 0) {
      content.text += cssCallText(element, pseudo, call.slice(0, -1));
      call = [];
    }
  }
  return content;
}
