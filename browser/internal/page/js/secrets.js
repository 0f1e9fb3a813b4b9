// Keeps what the password fields hold out of what is told of the page, without its leaving the page.

const shortestSecret = 3;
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
  lastSecrets.set(field, secret);
  if (lastSecrets.size > mostSecretFields) lastSecrets.delete(/** @type {Element} */ (lastSecrets.keys().next().value));
}

/** Takes the passwords out of some texts. @param {string[]} texts */
export function withoutSecrets(texts) {
  // The longest goes first, since another may be a part of it.
  const patterns = [...lastSecrets.values()].sort((a, b) => b.length - a.length).map(secretPattern);
  return texts.map((text) =>
    patterns.reduce((/** @type {string} */ rest, pattern) => rest.replaceAll(pattern, "…"), text),
  );
}

/** Matches a secret even if it has been escaped for an address or for JSON, or its spaces have been collapsed. @param {string} secret */
function secretPattern(secret) {
  if (secret.length > longestRespelled) return secret;
  const words = secret.split(/\s+/).map((word) => Array.from(word, characterPattern).join(""));
  return new RegExp(words.join("(?:[\\s+]|%20|%09|%C2%A0)*"), "gu");
}

/** @param {string} character */
function characterPattern(character) {
  if (/[a-zA-Z0-9]/.test(character)) return character;
  const code = character.charCodeAt(0);
  const escaped =
    code < 128 ? `%${code.toString(16).padStart(2, "0")}` : encodeURIComponent(character.replace(/\p{Cs}/u, "\ufffd"));
  return `(?:\\\\?\\u{${character.codePointAt(0)?.toString(16)}}|${escaped.toLowerCase()}|${escaped.toUpperCase()})`;
}
