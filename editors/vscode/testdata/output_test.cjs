const assert = require("node:assert");
const { cleaner, endMark } = require("../extension/output.js");

const printed = "a\r\n\x1b[1m😀\r\r\nb\r";
const bash = `\x1b]633;C\x07${printed}`;
const zsh = `${bash}${endMark}    \r \r`;
const fish = `\x1b]633;C\x07\x1b[?2004l\x1b]0;eval ~\x07\x1b[30m\x1b(B\x1b[m\r${printed}`;
for (const stream of [bash, zsh, fish]) {
  for (let first = 0; first <= stream.length; first++) {
    for (let second = first; second <= stream.length; second++) {
      const pieces = [];
      const write = cleaner((text) => pieces.push(Buffer.from(text)));
      for (const piece of [stream.slice(0, first), stream.slice(first, second), stream.slice(second), undefined]) {
        write(piece);
      }
      assert.equal(Buffer.concat(pieces).toString(), "a\n\x1b[1m😀\r\nb\r", `split at ${first} and ${second}`);
    }
  }
}
