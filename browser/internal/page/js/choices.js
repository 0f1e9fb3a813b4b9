// The options of lists and combo boxes.
import { currentVersion } from "./changes.js";
import { domMatches } from "./dom.js";
import { isDisabled } from "./facts.js";
import { fireEvents } from "./fields.js";
import { nameOf } from "./names.js";
import { checkedNode } from "./reach.js";
import { elementOf, nodeNumbered, numberOf, Refusal } from "./registry.js";
import { boxOf, collapseSpaces } from "./tree.js";

/** Leaves these as the only selected options. @param {HTMLSelectElement} select @param {Node[]} chosen */
export function selectOnly(select, chosen) {
  const changing = Array.from(select.options).filter((option) => option.selected !== chosen.includes(option));
  for (const option of changing) option.selected = chosen.includes(option);
  if (changing.length > 0) fireEvents(select, "input", "change");
}

/** @param {import("./reach.js").Aim & {options: number[]}} aim Names a select element. */
export function chooseOptions(aim) {
  const select = /** @type {HTMLSelectElement} */ (checkedNode(aim));
  const chosen = aim.options.map(nodeNumbered);
  if (chosen.some((option) => isDisabled(elementOf(option)))) throw new Refusal("enabled", "has that option disabled");
  selectOnly(select, chosen);
  return {};
}

/** Lists the options that a custom list or combo box is showing. @param {{node: number}} request */
export function shownOptions(request) {
  const box = elementOf(nodeNumbered(request.node));
  const root = /** @type {Document | ShadowRoot} */ (box.getRootNode());
  const ids = `${box.getAttribute("aria-controls") ?? ""} ${box.getAttribute("aria-owns") ?? ""}`.split(/\s+/);
  const lists = ids.flatMap((id) => root.getElementById(id) ?? []);
  const shown = (/** @type {ParentNode} */ list) =>
    Array.from(list.querySelectorAll("[role=option]")).filter((option) => boxOf(option).height > 0);
  let options = [...new Set([box, ...lists].flatMap(shown))];
  if (options.length === 0 && lists.length === 0) {
    // Without aria-controls or aria-owns, take the only open list, and only while the box is expanded.
    const open = Array.from(root.querySelectorAll("[role=listbox]")).filter((list) => shown(list).length > 0);
    if (open.length === 1 && box.getAttribute("aria-expanded") === "true") options = open.flatMap(shown);
  }
  const listed = options.map((option) => ({
    node: numberOf(option),
    name: collapseSpaces(nameOf(option, "option")),
    selected: domMatches(option, "[aria-selected=true],[aria-checked=true]"),
  }));
  return { options: listed, version: currentVersion() };
}
