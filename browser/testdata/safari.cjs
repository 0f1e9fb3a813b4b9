// A fake Safari, written from its dictionary. The test keeps its windows, and runs its pages in Chromium.
const fs = require("node:fs");
const path = require("node:path");

module.exports = ({ state, record, fail, objectOf }) => {
  // An Apple event blocks, so the test is asked through files.
  const ask = (question) => {
    const file = path.join(state.mailbox, String(process.pid));
    fs.writeFileSync(file, JSON.stringify(question));
    fs.renameSync(file, `${file}.question`);
    while (!fs.existsSync(`${file}.answer`)) {
      if (!fs.existsSync(state.mailbox)) fail(-609, "Connection is invalid.");
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2);
    }
    const answer = JSON.parse(fs.readFileSync(`${file}.answer`, "utf8"));
    fs.rmSync(`${file}.answer`);
    return answer;
  };
  const tabOf = (id, shown) => ({
    id: shown.pinned ? "1" : id,
    name: shown.name,
    get url() {
      return shown.url;
    },
    set url(text) {
      if (shown.pinned) record("navigate", "", "1");
      ask({ do: "navigate", text });
    },
  });
  const close = (id) => {
    record("close", "", String(id));
    ask({ do: "close" });
  };
  return {
    bundle: "com.apple.Safari",
    frontmost: state.frontmost === true,
    get windows() {
      return Object.entries(ask({ do: "windows" })).map(([id, tabs]) => ({
        id: Number(id),
        index: 2,
        tabs: tabs.map((shown) => tabOf(id, shown)),
        commands: { close: () => close(id) },
      }));
    },
    commands: {
      activate: () => record("activate"),
      make: (what) => {
        record("make", what.new);
        ask({ do: "make", text: what.withProperties.url });
      },
      doJavaScript: (text, options) => {
        if (state.switchedOff) fail(8, "You must enable 'Allow JavaScript from Apple Events' to use 'do JavaScript'.");
        if (objectOf(options.in).id === "1") record("do JavaScript", "", "1");
        return ask({ do: "script", text });
      },
    },
  };
};
