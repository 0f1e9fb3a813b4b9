// Dialogs, for a browser that closes each by itself and tells nobody.
import { ownTimer, watchReaction } from "./reactions.js";

/** Ends a watch whose command has died, in milliseconds. */
const longestDialogWatch = 70_000;
let dialogWatch = new AbortController();
let mayRaiseDialog = () => false;
/** @type {{type: string, text: string, cancelled: boolean}[]} */
let closedDialogs = [];

/** Notes each dialog of the page's until readDialogs. The page's calls still reach the browser. */
export function watchDialogs() {
  dialogWatch.abort();
  const watch = new AbortController();
  dialogWatch = watch;
  closedDialogs = [];
  // Firefox shows an isolated script the page's own globals under this name.
  const globals = Reflect.get(window, "wrappedJSObject") ?? window;
  for (const type of ["alert", "confirm", "prompt"]) {
    const original = globals[type];
    if (typeof original !== "function") continue;
    const noting = new Proxy(original, {
      apply(_target, _this, given) {
        const answer = Reflect.apply(original, globals, given);
        const cancelled = type !== "alert" && (answer === false || answer === null);
        closedDialogs.push({ type, text: String(given[0] ?? ""), cancelled });
        return answer;
      },
    });
    globals[type] = noting;
    watch.signal.addEventListener("abort", () => {
      if (globals[type] === noting) globals[type] = original;
    });
  }
  ownTimer(() => watch.abort(), longestDialogWatch);
  mayRaiseDialog = watchReaction();
  return {};
}

/** @param {{mayWait: boolean}} request */
export function readDialogs(request) {
  if (request.mayWait && closedDialogs.length === 0 && mayRaiseDialog()) return { waiting: true };
  dialogWatch.abort();
  return { dialogs: closedDialogs };
}
