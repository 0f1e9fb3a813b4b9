// The script's one entry. Arguments arrive as data, never as code.
import {
  checkText,
  checkUpload,
  chooseOption,
  enterText,
  giveFocus,
  holdsText,
  scrollNode,
  shownOptions,
} from "./fields.js";
import { armGuard, disarmGuard, makeClick, makeDrag, makeHover } from "./gestures.js";
import { handOverField, handOverPress, takeBack } from "./handover.js";
import { makeKeys } from "./keyboard.js";
import { forgetNames } from "./names.js";
import { reach, reachFrame, shownBox } from "./reach.js";
import { awaitChange, documentToken, nodeNumbered, Refusal } from "./registry.js";
import { scrollToward } from "./scrollers.js";
import { describe, documentFacts, observe } from "./tree.js";

/**
 * Returns a string: JSON, or for observe and describe their lines. A refusal starts with "!".
 * "element" returns a node itself, for the driver's own use, and only "awaitChange" returns a promise.
 * @param {string} method
 * @param {string} json An object. If it has a token, that must be this document's.
 */
export function runMethod(method, json) {
  /** @type {Record<string, (request: any) => unknown>} */
  const methods = {
    ...{ observe, describe, documentFacts, reach, reachFrame, scrollToward, shownBox, scrollNode },
    ...{ armGuard, disarmGuard, makeClick, makeHover, makeDrag, makeKeys },
    ...{ checkText, giveFocus, enterText, holdsText, chooseOption, shownOptions, checkUpload },
    ...{ handOverField, handOverPress, takeBack },
  };
  try {
    const request = JSON.parse(json);
    if (request.token && request.token !== documentToken) throw new Refusal("gone", "was on a page that has been left");
    if (method === "element") return nodeNumbered(request.node);
    if (method === "awaitChange") return awaitChange(request).then(JSON.stringify);
    forgetNames();
    const result = methods[method]?.(request);
    return typeof result === "string" ? result : JSON.stringify(result);
  } catch (error) {
    if (error instanceof Refusal) return `!${JSON.stringify({ check: error.check, message: error.message })}`;
    throw error;
  }
}
