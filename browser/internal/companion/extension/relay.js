// Looks like a browser's DevTools connection. A tab's commands go through chrome.debugger,
// and the browser's own, which an extension may not send, are answered from chrome.tabs.

import { activate, openTab, pages } from "./tabs.js";

/** @typedef {{ id: number, sessionId?: string, method: string, params?: Record<string, any> }} Command */
/** @typedef {{ tabId: number, sessionId?: string }} Debuggee */

export class Relay {
  /** @type {(message: object) => void} */
  #post;
  #ended = false;
  /** Set from when the person clicks Cancel on Chrome's bar, until they click the extension. */
  cancelled = false;
  /** The tab of each target that the driver has been told about. @type {Map<string, number>} */
  #tabs = new Map();
  /** @type {Map<string, Debuggee>} */
  #sessions = new Map();
  /** @type {Set<number>} */
  #closing = new Set();

  /** @param {(message: object) => void} post */
  constructor(post) {
    this.#post = (message) => this.#ended || post(message);
  }

  /** @param {Command} command */
  async take({ id, sessionId, method, params = {} }) {
    try {
      const result = await (sessionId ? this.#forward(sessionId, method, params) : this.#answer(method, params));
      this.#post({ id, result: result ?? {} });
    } catch (error) {
      this.#post({ id, error: { message: protocolErrorText(method, error) } });
    }
  }

  /** Lets go of every tab, which also takes Chrome's bar away. */
  end() {
    this.#ended = true;
    chrome.debugger.onEvent.removeListener(this.#onEvent);
    chrome.debugger.onDetach.removeListener(this.#onDetach);
    chrome.tabs.onRemoved.removeListener(this.#onRemoved);
    for (const { tabId, sessionId } of this.#sessions.values()) {
      if (!sessionId) release(tabId);
    }
  }

  /** @param {string} session @param {string} method @param {Record<string, any>} params */
  #forward(session, method, params) {
    const debuggee = this.#sessions.get(session);
    if (!debuggee) throw new Error("Session with given id not found");
    return chrome.debugger.sendCommand(debuggee, method, params);
  }

  /** @param {string} method @param {Record<string, any>} params */
  async #answer(method, params) {
    switch (method) {
      case "Companion.hello":
        return { headless: navigator.userAgent.includes("HeadlessChrome") };
      case "Target.setDiscoverTargets":
        // Listening wakes the worker, so it starts only when there is someone to tell.
        chrome.debugger.onEvent.addListener(this.#onEvent);
        chrome.debugger.onDetach.addListener(this.#onDetach);
        return chrome.tabs.onRemoved.addListener(this.#onRemoved);
      case "Target.getTargets":
        return { targetInfos: await this.#pages() };
      case "Target.getTargetInfo":
        return { targetInfo: await this.#page(params.targetId) };
      case "Target.createTarget": {
        this.#checkNotCancelled();
        const tabId = await openTab(params.url);
        return (await this.#pages()).find((page) => page.tabId === tabId) ?? noTarget();
      }
      case "Target.attachToTarget":
        return this.#attach(await this.#page(params.targetId));
      case "Target.activateTarget":
        return activate((await this.#page(params.targetId)).tabId);
      case "Target.closeTarget": {
        const { tabId } = await this.#page(params.targetId);
        this.#closing.add(tabId);
        return chrome.tabs.remove(tabId);
      }
      default:
        throw new Error(`the companion has no ${method}`);
    }
  }

  #checkNotCancelled() {
    if (!this.cancelled) return;
    throw new Error('you clicked Cancel on its bar; to go on, click "Action companion" in its Extensions menu');
  }

  async #pages() {
    const all = await pages();
    for (const page of all) this.#tabs.set(page.targetId, page.tabId);
    return all;
  }

  /** @param {string} targetId */
  async #page(targetId) {
    return (await this.#pages()).find((page) => page.targetId === targetId) ?? noTarget();
  }

  /** @param {import("./tabs.js").Page} page */
  async #attach(page) {
    const { tabId } = page;
    this.#checkNotCancelled();
    if ((await chrome.tabs.get(tabId)).discarded) throw new Error("the tab is unloaded to save memory; select it once");
    await chrome.debugger.attach({ tabId }, "1.3");
    if (this.#ended) return release(tabId);
    const sessionId = topSession(tabId);
    this.#sessions.set(sessionId, { tabId });
    this.#post({ method: "Target.attachedToTarget", params: { sessionId, targetInfo: page } });
    return { sessionId };
  }

  /** @param {chrome.debugger.DebuggerSession} source @param {string} method @param {Record<string, any>} [params] */
  #onEvent = ({ tabId, sessionId }, method, params = {}) => {
    if (tabId === undefined) return;
    if (method === "Target.attachedToTarget") {
      this.#sessions.set(params.sessionId, { tabId, sessionId: params.sessionId });
    } else if (method === "Target.detachedFromTarget") {
      this.#sessions.delete(params.sessionId);
    } else if (params.type === "beforeunload" && this.#closing.has(tabId)) {
      // Target.closeTarget does not ask either.
      chrome.debugger.sendCommand({ tabId }, "Page.handleJavaScriptDialog", { accept: true }).catch(() => {});
      return;
    }
    this.#post({ sessionId: sessionId ?? topSession(tabId), method, params });
  };

  /** @param {chrome.debugger.Debuggee} source @param {string} reason */
  #onDetach = ({ tabId }, reason) => {
    this.cancelled ||= reason === "canceled_by_user";
    for (const [sessionId, debuggee] of this.#sessions) {
      if (debuggee.tabId !== tabId) continue;
      this.#sessions.delete(sessionId);
      this.#post({ method: "Target.detachedFromTarget", params: { sessionId } });
    }
  };

  /** @param {number} tabId */
  #onRemoved = (tabId) => {
    this.#closing.delete(tabId);
    for (const [targetId, its] of this.#tabs) {
      if (its !== tabId) continue;
      this.#tabs.delete(targetId);
      this.#post({ method: "Target.targetDestroyed", params: { targetId } });
    }
  };
}

/** @param {number} tabId */
function topSession(tabId) {
  return `tab-${tabId}`;
}

/** It fails only for a tab that has gone already. @param {number} tabId */
function release(tabId) {
  chrome.debugger.detach({ tabId }).catch(() => {});
}

/** @returns {never} */
function noTarget() {
  throw new Error("No target with given id found");
}

/**
 * Rewords the extension API's errors as the protocol's, which the driver knows.
 * @param {string} method
 * @param {unknown} error
 */
function protocolErrorText(method, error) {
  const text = error instanceof Error ? error.message : String(error);
  if (text.startsWith("No tab with")) return "No target with given id found";
  if (text.startsWith("Debugger is not attached")) return "Session with given id not found";
  if (text.startsWith("Detached while handling")) return "Inspected target navigated or closed";
  if (/local URL/.test(text) || (method === "DOM.setFileInputFiles" && text.includes("Not allowed"))) {
    return 'files need "Allow access to file URLs", under Details of Action companion at chrome://extensions';
  }
  try {
    return JSON.parse(text).message ?? text;
  } catch {
    return text;
  }
}
