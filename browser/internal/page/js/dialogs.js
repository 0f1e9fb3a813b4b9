// Dialogs, for a browser that cancels each by itself and does not report it.
import { ownTimer, watchReaction } from "./reactions.js";
import { concealSecrets } from "./sequel.js";

/** Ends a watch whose command has died, in milliseconds. */
const longestDialogWatch = 70_000;
const cancelAnswers = { alert: undefined, confirm: false, prompt: null };
let dialogWatch = new AbortController();
let mayRaiseDialog = () => false;
/** @type {{type: string, texts: URLSearchParams}[]} */
let dialogLogs = [];

/**
 * Returns a function that adds its first argument to the log, under the name String({}), and gives the answer.
 * Firefox lets a page call none of an isolated script's functions, and a page's policy may forbid eval.
 * So this one is made of the page's own built-ins: it reads its argument as a property of a proxy.
 * The proxy gives the answer, which the language then checks against the proxy inside, and that keeps the log.
 * @param {typeof globalThis} page @param {URLSearchParams} log @param {unknown} answer
 */
function loggingFunction(page, log, answer) {
  /** @param {string} key @param {unknown} value @returns {object} */
  const objectWith = (key, value) => Object.assign(new page.Object(), { [key]: value });
  const logging = new page.Proxy(new page.Object(), objectWith("getOwnPropertyDescriptor", log.append.bind(log)));
  const giveAnswer = page.Reflect.get.bind(null, objectWith("answer", answer), "answer");
  return page.Reflect.get.bind(null, new page.Proxy(logging, objectWith("get", giveAnswer)));
}

/** Until readDialogs, cancels each dialog of the page's as the browser would, and notes its text. */
export function watchDialogs() {
  dialogWatch.abort();
  const watch = new AbortController();
  dialogWatch = watch;
  dialogLogs = [];
  // Firefox shows an isolated script the page's own globals under this name.
  const page = Reflect.get(window, "wrappedJSObject") ?? window;
  for (const [type, answer] of Object.entries(cancelAnswers)) {
    const original = page[type];
    // A page's own replacement opens no dialog of the browser's.
    if (!String(original).includes("[native code]")) continue;
    const texts = new page.URLSearchParams();
    const standIn = loggingFunction(page, texts, answer);
    dialogLogs.push({ type, texts });
    page[type] = standIn;
    watch.signal.addEventListener("abort", () => {
      if (page[type] === standIn) page[type] = original;
    });
  }
  ownTimer(() => watch.abort(), longestDialogWatch);
  mayRaiseDialog = watchReaction();
  return {};
}

/** @param {{mayWait: boolean}} request */
export function readDialogs(request) {
  const dialogs = dialogLogs.flatMap(({ type, texts }) =>
    concealSecrets({ texts: Array.from(texts.getAll(String({}))) }).map((text) => ({ type, text })),
  );
  if (request.mayWait && dialogs.length === 0 && mayRaiseDialog()) return { waiting: true };
  dialogWatch.abort();
  return { dialogs };
}
