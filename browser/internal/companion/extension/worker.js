// Keeps the connection to action-tui, which Chrome can start only after `action-tui browser attach`.

import { Relay } from "./relay.js";

const HOST = "action_tui.companion";
const QUICK_RETRIES = 5;

/** @type {Relay | undefined} */
let connection;
let failures = 0;

function connect() {
  if (connection) return;
  const port = chrome.runtime.connectNative(HOST);
  const relay = new Relay((message) => port.postMessage(message));
  let pieces = "";
  connection = relay;
  port.onMessage.addListener((message) => {
    if (message.method === "Companion.hello") {
      failures = 0;
      show(true);
    }
    if (message.piece === undefined) {
      relay.take(message);
      return;
    }
    pieces += message.piece;
    if (message.last) {
      relay.take(JSON.parse(pieces));
      pieces = "";
    }
  });
  port.onDisconnect.addListener(() => {
    // Reading it keeps an absent host off the extension's page of errors.
    void chrome.runtime.lastError;
    connection = undefined;
    relay.end();
    show(false);
    if (failures < QUICK_RETRIES) setTimeout(connect, 500 * 2 ** failures++);
  });
}

/** @param {boolean} paired */
function show(paired) {
  chrome.action.setBadgeText({ text: paired ? "on" : "" });
  chrome.action.setTitle({ title: paired ? "Action is attached" : "Action is not attached. Click to try now." });
}

// An open connection keeps the worker running. Without one, only these wake it.
chrome.runtime.onStartup.addListener(connect);
chrome.action.onClicked.addListener(() => {
  if (connection) connection.cancelled = false;
  connect();
});
chrome.alarms.onAlarm.addListener(connect);
chrome.alarms.create("connect", { periodInMinutes: 0.5 });
connect();
