// Keeps what the password fields hold out of what is told of the page, without its leaving the page.
import { domAll } from "./dom.js";
import { isField, isSecret } from "./facts.js";

const shortestSecret = 3;
/** How much of a secret must stand before a cut for that to be hidden too. */
const shortestStart = 4;
/** Begins an escape in an address, which may itself be a value in another. */
const percent = "%(?:25)*";
/** Bounds the pattern. A longer secret is only looked for as it is. */
const longestRespelled = 1024;
const mostSecretFields = 50;
/** What each password field last held. A page often clears or removes the field as it answers. @type {Map<Element, string>} */
const lastSecrets = new Map();

/** @param {HTMLInputElement | HTMLTextAreaElement} field */
export function noteSecret(field) {
  const secret = field.value.trim();
  if (secret.length < shortestSecret) return;
  lastSecrets.delete(field);
  if (isUserName(field.value)) return;
  lastSecrets.set(field, secret);
  if (lastSecrets.size > mostSecretFields) lastSecrets.delete(/** @type {Element} */ (lastSecrets.keys().next().value));
}

/**
 * Reports a password that a plain field shows too, as with a test account's "admin" and "admin". To hide it would
 * garble the user's name, and tell that the two are the same.
 * @param {string} password
 */
export function isUserName(password) {
  return Array.from(domAll(document, "input")).some((field) => {
    const isSame = isField(field) && field.value === password && !field.readOnly;
    return isSame && !isSecret(field) && field.getClientRects().length > 0;
  });
}

/** Takes the passwords out of some texts. @param {string[]} texts */
export function withoutSecrets(texts) {
  // The longest goes first, since another may be a part of it.
  const concealers = [...lastSecrets.values()].sort((a, b) => b.length - a.length).map(concealerOf);
  return texts.map((text) => concealers.reduce((rest, conceal) => conceal(rest), text));
}

/**
 * Hides a secret even if it has been escaped for an address or for JSON, its spaces have been collapsed, or "…" stands for its end.
 * @param {string} secret @returns {(text: string) => string}
 */
function concealerOf(secret) {
  if (secret.length > longestRespelled) return (text) => text.replaceAll(secret, "…");
  const wholes = secretPattern(secret, Infinity);
  const starts = secretPattern(secret, shortestStart);
  return (text) => {
    const pieces = text.replaceAll(wholes, "…").split("…");
    return pieces.map((piece, i) => (i < pieces.length - 1 ? piece.replace(starts, "") : piece)).join("…");
  };
}

/** @param {string} secret @param {number} required How many of its characters must come before the text ends. */
function secretPattern(secret, required) {
  let count = 0;
  const patternOf = (/** @type {string} */ character) => {
    count++;
    return `(?:${spellingsOf(character)}${count > required ? "|$" : ""})`;
  };
  const words = secret.split(/\s+/).map((word) => Array.from(word, patternOf).join(""));
  return new RegExp(words.join(`(?:[\\s+]|${percent}(?:20|09|2[Bb]|[Cc]2${percent}[Aa]0))*`), "gu");
}

/** @param {string} character */
function spellingsOf(character) {
  if (/[a-zA-Z0-9]/.test(character)) return character;
  // Firefox does not let an isolated script read what a TextEncoder makes.
  const escaped = encodeURIComponent(character.replace(/\p{Cs}/u, "\ufffd"));
  const bytes = escaped.match(/\w\w/g)?.map((hex) => Number.parseInt(hex, 16)) ?? [character.charCodeAt(0)];
  const inAddress = bytes.map((byte) => percent + hexPattern(byte, 2));
  const inJSON = character.split("").map((unit) => `\\\\u${hexPattern(unit.charCodeAt(0), 4)}`);
  return `${inAddress.join("")}|${inJSON.join("")}|\\\\?\\u{${character.codePointAt(0)?.toString(16)}}`;
}

/** @param {number} value @param {number} digits */
function hexPattern(value, digits) {
  const hex = value.toString(16).padStart(digits, "0");
  return hex.replace(/[a-f]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
}
