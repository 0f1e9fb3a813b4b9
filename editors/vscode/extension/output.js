// Takes what the shell's integration and the terminal add out of a command's output.

const opening = "\x1b]633;";
const closing = "\x07";
/** zsh pads the last line before it reports the end of a command. It is made to print this first. */
const endMark = `${opening}ActionEnd${closing}`;

const control = String.raw`\x1b(\[[?\d;]*[a-z]|\(B|\]0;[^\x07]*\x07)`;
/** fish sets the title and returns the carriage after it has reported the start of a command. */
const preamble = new RegExp(String.raw`^(?=.*\x1b\]0;)(${control})+\r`);
const unfinishedPreamble = new RegExp(String.raw`^(${control})*(\x1b(\[[?\d;]*|\(|\](0(;[^\x07]*)?)?)?)?$`);

/**
 * Returns a function that takes the output in any pieces, and at last nothing.
 * @param {(text: string) => void} emit
 */
function cleaner(emit) {
  let held = "";
  let ended = false;
  /** @type {string | undefined} The output so far, for as long as it may all be a preamble. */
  let start = "";
  return (/** @type {string | undefined} */ piece) => {
    let rest = held + (piece ?? "");
    let text = "";
    let mark = rest.indexOf(opening);
    for (; !ended && mark >= 0 && rest.includes(closing, mark); mark = rest.indexOf(opening)) {
      text += rest.slice(0, mark);
      ended = rest.startsWith(endMark, mark);
      rest = rest.slice(rest.indexOf(closing, mark) + 1);
    }
    if (ended) rest = "";
    const ready = piece === undefined ? rest.length : unfinishedFrom(rest);
    held = rest.slice(ready);
    text += rest.slice(0, ready);
    if (start !== undefined) {
      start += text;
      if (piece !== undefined && unfinishedPreamble.test(start)) return;
      text = start.replace(preamble, "");
      start = undefined;
    }
    if (text) emit(text.replaceAll("\r\n", "\n"));
  };
}

/**
 * Finds a mark, a line end or a character that the next piece may complete.
 * @param {string} text
 */
function unfinishedFrom(text) {
  const last = text.lastIndexOf("\x1b");
  if (last >= 0 && opening.startsWith(text.slice(last, last + opening.length))) return last;
  return /[\r\ud800-\udbff]/.test(text.slice(-1)) ? text.length - 1 : text.length;
}

module.exports = { cleaner, endMark };
