// The script's one entry. Arguments arrive as data, never as code.
import { awaitChange } from "./changes.js";
import { chooseOptions, searchFor, shownOptions } from "./choices.js";
import { makeClick, readClick, requireRealPress } from "./clicks.js";
import { notePressListeners } from "./cues.js";
import { readDialogs, watchDialogs } from "./dialogs.js";
import { finishDrag, makeDrag, planDrop, readDrop } from "./drags.js";
import { checkTarget, checkText, checkUpload, enterText, giveFocus, scrollNode } from "./fields.js";
import { armGuard, disarmGuard, expectPointer } from "./guard.js";
import { handOverField, handOverPress, takeBack } from "./handover.js";
import { makeKeys } from "./keyboard.js";
import { armNewTab, disarmNewTab } from "./links.js";
import { forgetItems } from "./longlists.js";
import { shownLook } from "./look.js";
import { forgetNames } from "./names.js";
import { reach, reachFrame, shownBox } from "./reach.js";
import { awaitTasks, beginChoice, readChoice } from "./reactions.js";
import { awaitField, leaveField, readField, returnToField } from "./readback.js";
import { documentToken, nodeNumbered, Refusal } from "./registry.js";
import { restoreScrollbars } from "./scrollbars.js";
import { scrollToward } from "./scrollers.js";
import { awaitIdle, concealSecrets, observeSequel } from "./sequel.js";
import { noteClosedRoots, takeSuspectedHosts } from "./shadows.js";
import { readKey, watchKey } from "./shortcuts.js";
import { readStepper } from "./steppers.js";
import { pageState } from "./stillness.js";
import { describe, documentFacts, observe, observeProbing, withLine } from "./tree.js";

/** @type {Record<string, (request: any) => unknown>} */
const methods = {
  ...{ observe, observeProbing, describe, documentFacts, reach, reachFrame, scrollToward, shownBox, scrollNode },
  ...{ expectPointer, armGuard, armNewTab, disarmNewTab, makeClick, makeDrag, makeKeys },
  ...{ watchKey, readKey, shownLook },
  ...{ observeSequel, concealSecrets, pageState },
  ...{ planDrop, finishDrag, readDrop },
  ...{ readClick, requireRealPress },
  ...{ checkText, giveFocus, enterText, readField, leaveField, returnToField, readStepper },
  ...{ restoreScrollbars },
  ...{ awaitChange, awaitField, awaitChoice, awaitIdle },
  ...{ chooseOptions, shownOptions, searchFor, beginChoice, checkUpload },
  ...{ checkTarget: withLine(checkTarget), disarmGuard: withLine(disarmGuard), readChoice: withLine(readChoice) },
  ...{ handOverField, handOverPress, takeBack, watchDialogs, readDialogs },
};

/** readChoice for a driver that can wait for a promise. @param {{node: number}} request */
async function awaitChoice(request) {
  await awaitTasks();
  forgetNames();
  return withLine(readChoice)(request);
}

/**
 * Returns a string: JSON, or for observe and describe their lines. A refusal starts with "!".
 * "element" and "takeSuspectedHosts" return nodes themselves, for the driver's own use, and a name with "await" returns a promise.
 * @param {string} method
 * @param {string} json An object. If it has a token, that must be this document's.
 * @param {Node[]} nodes What the driver has found, for "notePressListeners" and "noteClosedRoots".
 */
export function runMethod(method, json, ...nodes) {
  try {
    const request = JSON.parse(json);
    if (request.token && request.token !== documentToken) throw new Refusal("gone", "was on a page that has been left");
    if (method === "element") return nodeNumbered(request.node);
    if (nodes.length > 0) forgetItems();
    if (method === "notePressListeners") return notePressListeners(nodes);
    if (method === "takeSuspectedHosts") return takeSuspectedHosts();
    if (method === "noteClosedRoots") return noteClosedRoots(nodes);
    forgetNames();
    const result = methods[method]?.(request);
    if (result instanceof Promise) return result.then(JSON.stringify, refusalText);
    return typeof result === "string" ? result : JSON.stringify(result);
  } catch (error) {
    return refusalText(error);
  }
}

/** Throws anything that is no refusal. @param {unknown} error */
function refusalText(error) {
  if (!(error instanceof Refusal)) throw error;
  return `!${JSON.stringify({ check: error.check, message: error.message })}`;
}
