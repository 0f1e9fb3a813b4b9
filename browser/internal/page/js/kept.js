// Whether text survives in a field that does not hold it letter for letter.
import { domAll } from "./dom.js";
import { parentOf } from "./registry.js";

/** @param {string} text */
export function lettersAndDigits(text) {
  return text.replace(/[^\p{L}\p{N}]/gu, "").toLowerCase();
}

/** @param {string} text */
function amountIn(text) {
  return Number(text.replace(/[\s,%\p{Sc}]/gu, "") || Number.NaN);
}

/** @param {string} text */
function dayIn(text) {
  const isDate = /\b\d{4}\b/.test(text) && (text.match(/[\p{L}\p{N}]+/gu) ?? []).length >= 3 && text.length < 40;
  return isDate ? Date.parse(text.replaceAll("-", "/")) : Number.NaN;
}

/** @param {string} part @param {string} whole */
function occursInOrder(part, whole) {
  let at = 0;
  for (const character of part) {
    at = whole.indexOf(character, at) + 1;
    if (at === 0) return false;
  }
  return true;
}

/**
 * Reports the same amount or day, or else all of the letters and digits, to which a mask may have added its own.
 * @param {string} text What the field holds. @param {string} wanted @param {string} before What it held.
 */
export function isReformatting(text, wanted, before) {
  const amount = amountIn(text);
  const wantedAmount = amountIn(wanted);
  const isPlainNumber = /^[-\d.,]+$/.test(text) || text.includes(".") || wanted.includes(".");
  if (amount === wantedAmount || dayIn(text) === dayIn(wanted)) return true;
  if (isPlainNumber && Number.isFinite(amount) && Number.isFinite(wantedAmount)) return false;
  const has = lettersAndDigits(text);
  const needs = lettersAndDigits(wanted);
  if (needs === "") return has === "" && (wanted === "" || text !== before);
  if (has === needs) return true;
  // An old value that the page has put back may contain a short text by chance.
  if (text === before) return has.endsWith(needs) && needs.length > 0.7 * has.length;
  return occursInOrder(needs, has);
}

/** The same for text that was added at the end. @param {string} text @param {string} wanted @param {string} before */
export function isReformattedAddition(text, wanted, before) {
  const has = lettersAndDigits(text);
  const had = lettersAndDigits(before);
  let same = 0;
  while (same < had.length && has[same] === had[same]) same++;
  return text !== before && occursInOrder(lettersAndDigits(wanted), has.slice(same));
}

/** What was typed, if the page has completed it and left the rest selected; or null. @param {Element} field */
export function completedStart(field) {
  if (!(field instanceof HTMLInputElement) || !field.selectionStart) return null;
  const isCompleted = field.selectionStart < field.value.length && field.selectionEnd === field.value.length;
  return isCompleted ? field.value.slice(0, field.selectionStart) : null;
}

/** For a code that has a box for each character, this box and those after it. @param {Element} field */
export function codeBoxesFrom(field) {
  /** @param {Element} one @returns {one is HTMLInputElement} */
  const isBox = (one) => one instanceof HTMLInputElement && (one.maxLength === 1 || one.size === 1);
  if (!isBox(field)) return [];
  let group = parentOf(field);
  for (let steps = 0; group && steps < 3; steps++, group = parentOf(group)) {
    const boxes = Array.from(domAll(group, "input")).filter(isBox);
    if (boxes.length > 1) return boxes.slice(boxes.indexOf(field));
  }
  return [];
}
