// What one element is: its states, its value and what it takes.
import { domAttribute, domAttributeNames, domHas, domHasAttributes, domMatches, domReferences, domTag } from "./dom.js";
import { editorText, hasEditContext, isPartlyDrawn } from "./editors.js";
import { focusedElement, nearest } from "./registry.js";
import { labelsOfControl } from "./relations.js";
import { isStepper, stepperRange } from "./steppers.js";

const toggleRoles = new Set(["checkbox", "switch", "radio", "menuitemcheckbox", "menuitemradio"]);
const pressRoles = new Set(["button", "link", "menuitem", "option", "tab", "treeitem"]);
const fieldRoles = new Set(["textbox", "searchbox", "combobox", "spinbutton", "slider"]);
const choiceRoles = new Set(["combobox", "listbox", "tablist", "radiogroup"]);
const pickedTypes = new Set(["range", "color", "date", "time", "month", "week", "datetime-local"]);
const sensitivePurposes = /\b(cc-|transaction-|one-time-code|username|webauthn)/i;

/** @param {string} role */
export function isControl(role) {
  return toggleRoles.has(role) || pressRoles.has(role) || fieldRoles.has(role) || choiceRoles.has(role);
}

/** @param {Element} element @returns {element is HTMLInputElement | HTMLTextAreaElement} */
export function isField(element) {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
}

/** @param {Element} element @param {...string} types */
export function isInput(element, ...types) {
  return element instanceof HTMLInputElement && types.includes(element.type);
}

/** A password stays one while the page's "show" button is on. @param {Element} element */
export function isSecret(element) {
  if (!isField(element)) return false;
  const masked = getComputedStyle(element).getPropertyValue("-webkit-text-security");
  if (element.type === "password" || /password/.test(element.autocomplete) || (masked && masked !== "none")) {
    seenAsSecret.add(element);
  }
  return seenAsSecret.has(element);
}

/** @type {WeakSet<Element>} */
const seenAsSecret = new WeakSet();

/** @param {Element} element @param {string} role */
function takesText(element, role) {
  if (!fieldRoles.has(role)) return false;
  return isField(element) || /** @type {HTMLElement} */ (element).isContentEditable || hasEditContext(element);
}

/** @param {Element} element @param {string} role @returns {string} */
export function actionsOf(element, role) {
  const type = element instanceof HTMLInputElement ? element.type : "";
  if (type === "file") return "upload";
  if (element instanceof HTMLSelectElement) return "select press";
  if (role === "radio" || role === "menuitemradio") return "click check press";
  if (toggleRoles.has(role) || (role === "button" && domHas(element, "aria-pressed"))) {
    return "click check uncheck press";
  }
  if (pressRoles.has(role)) return "click press";
  if (pickedTypes.has(type)) return "fill press";
  if (takesText(element, role)) return role === "combobox" ? "fill type select press click" : "fill type press click";
  if (fieldRoles.has(role) && isStepper(element)) return "fill press click";
  if (role === "combobox") return "select click press";
  if (choiceRoles.has(role)) return domHas(element, "tabindex") ? "select press" : "select";
  return fieldRoles.has(role) ? "press click" : "";
}

/** aria-disabled also applies to everything that is drawn inside the element. @param {Element} element */
export function isAriaDisabled(element) {
  return !!nearest(element, (at) => domAttribute(at, "aria-disabled") === "true");
}

/** @param {Element} element */
export function isDisabled(element) {
  return domMatches(element, ":disabled") || isAriaDisabled(element);
}

/** @type {[string, Record<string, string>][]} */
const ariaStates = [
  ["aria-checked", { true: "checked", mixed: "mixed" }],
  ["aria-pressed", { true: "pressed", mixed: "mixed" }],
  ["aria-selected", { true: "selected" }],
  ["aria-expanded", { true: "expanded", false: "collapsed" }],
  ["aria-readonly", { true: "readonly" }],
  ["aria-required", { true: "required" }],
  ["aria-invalid", { true: "invalid" }],
  ["aria-multiline", { true: "multiline" }],
  ["aria-multiselectable", { true: "multiselectable" }],
  ["aria-modal", { true: "modal" }],
  ["aria-busy", { true: "busy" }],
];

const currentClass = /(^|[\s_-])(active|selected|current)(\s|$)/;

/** Many pages mark the chosen item only by a class. @param {Element} element @param {boolean} isTarget */
export function isCurrent(element, isTarget) {
  if (!domHasAttributes(element)) return false;
  const declared = domAttribute(element, "aria-current");
  if (declared !== null) return declared !== "false";
  if (!currentClass.test(domAttribute(element, "class") ?? "")) return false;
  return domMatches(element, "li,tr,[role=row],[role=listitem]") || (isTarget && !isField(element));
}

/** @param {Element} element @param {boolean} isTarget @param {boolean} ariaDisabled @returns {string[]} */
export function statesOf(element, isTarget, ariaDisabled) {
  const states = [];
  if (isTarget && (ariaDisabled || domMatches(element, ":disabled"))) states.push("disabled");
  if (isTarget && element === focusedElement()) states.push("focused");
  const nativeToggle = isInput(element, "checkbox", "radio");
  const attributes = domAttributeNames(element);
  if (attributes.some((attribute) => attribute.startsWith("aria-"))) {
    for (const [attribute, meanings] of ariaStates) {
      const state = meanings[domAttribute(element, attribute) ?? ""];
      if (typeof state === "string" && !(nativeToggle && attribute === "aria-checked")) states.push(state);
    }
  }
  if (isCurrent(element, isTarget)) states.push("current");
  const isMultiline = states.includes("multiline") || element instanceof HTMLTextAreaElement;
  if (isMultiline && isPartlyDrawn(element)) states.push("partial");
  const purpose = isTarget && attributes.includes("autocomplete") ? domAttribute(element, "autocomplete") : null;
  if (purpose && sensitivePurposes.test(purpose)) states.push("sensitive");
  if (element instanceof HTMLInputElement && nativeToggle) {
    const mixed = element.type === "checkbox" && (element.indeterminate || element.ariaChecked === "mixed");
    if (mixed || element.checked) states.push(mixed ? "mixed" : "checked");
  } else if (element instanceof HTMLSelectElement) {
    if (element.multiple) states.push("multiselectable");
  } else if (isField(element)) {
    if (element.readOnly) states.push("readonly");
    if (element.required) states.push("required");
    if (element instanceof HTMLTextAreaElement) states.push("multiline");
    if (isSecret(element)) states.push("secure");
  } else if (element instanceof HTMLOptionElement && element.selected) {
    states.push("selected");
  } else if (domTag(element) === "summary") {
    states.push(element.parentElement?.hasAttribute("open") ? "expanded" : "collapsed");
  }
  return states;
}

/** @param {Element} element @param {string} role @returns {string} */
export function shownValue(element, role) {
  if (element instanceof HTMLSelectElement) return Array.from(element.selectedOptions, (o) => o.label).join(", ");
  if (element instanceof HTMLInputElement && element.type === "file") {
    return Array.from(element.files ?? [], (file) => file.name).join(", ");
  }
  if (element instanceof HTMLProgressElement || element instanceof HTMLMeterElement) return String(element.value);
  const code = role === "textbox" && !isSecret(element) ? editorText(element) : null;
  if (code !== null) return code;
  if (isField(element)) return fieldRoles.has(role) && element.value && !isSecret(element) ? element.value : "";
  if (!domHasAttributes(element) && !fieldRoles.has(role)) return "";
  const told = domAttribute(element, "aria-valuetext") ?? domAttribute(element, "aria-valuenow");
  if (told !== null || !fieldRoles.has(role)) return told ?? "";
  // A combo box that is built around a select has all the options in its text.
  const select = role === "combobox" ? element.querySelector("select") : null;
  if (select) return shownValue(select, role);
  const drawn = /** @type {HTMLElement} */ (element);
  return role === "combobox" && !drawn.isContentEditable ? chosenText(drawn) : editedText(drawn);
}

/** What a combo box shows, without the open list that it may hold. @param {HTMLElement} box */
function chosenText(box) {
  const lists = domReferences(box, "aria-controls").filter((list) => list !== box && box.contains(list));
  if (lists.length === 0) return editedText(box).trim();
  /** @type {(node: Node) => string} */
  const textOf = (node) => {
    if (node instanceof Text) return node.data;
    if (!(node instanceof HTMLElement) || lists.includes(node)) return "";
    if (lists.some((list) => node.contains(list))) return Array.from(node.childNodes, textOf).join(" ");
    return node.getClientRects().length > 0 ? node.innerText : "";
  };
  return textOf(box).replace(/\s+/g, " ").trim();
}

/** An editor keeps a last line break, and spells runs of space with no-break spaces. @param {HTMLElement} element */
export function editedText(element) {
  const blocks = Array.from(element.children);
  const byBlock = blocks.length > 1 && blocks.length === element.childNodes.length;
  if (byBlock && blocks.every((block) => block.matches("p,div"))) {
    return blocks.map((block) => lineText(/** @type {HTMLElement} */ (block))).join("\n");
  }
  return lineText(element);
}

/** @param {HTMLElement} element */
function lineText(element) {
  return (element.innerText ?? "").replace(/\n$/, "").replaceAll("\u00a0", " ");
}

/** @param {Element} element @param {string} role */
export function extrasOf(element, role) {
  /** @type {{value?: string, url?: string, range?: {min: number, max: number}}} */
  const extras = {};
  const value = shownValue(element, role);
  if (value) extras.value = value;
  if (element instanceof HTMLAnchorElement && element.href) extras.url = element.href;
  if (element instanceof HTMLImageElement) extras.url = element.currentSrc || element.src;
  if (element instanceof HTMLInputElement && element.type === "range") {
    extras.range = { min: Number(element.min || 0), max: Number(element.max || 100) };
  }
  if (value && fieldRoles.has(role) && isStepper(element)) {
    const range = stepperRange(element);
    if (range.min <= range.max) extras.range = range;
  }
  return value || extras.url ? extras : null;
}

/**
 * The element that is seen for a control: itself, or the label of a styled checkbox or upload button whose input is hidden.
 * @param {Element} element @returns {Element}
 */
export function faceOf(element) {
  if (!(element instanceof HTMLInputElement) || !isInput(element, "checkbox", "radio", "file")) return element;
  const box = element.getBoundingClientRect();
  const style = getComputedStyle(element);
  const onPage = box.right + scrollX > 0 && box.bottom + scrollY > 0;
  if (box.width > 2 && box.height > 2 && onPage && style.visibility === "visible" && style.pointerEvents !== "none") {
    return element;
  }
  return labelsOfControl(element).find((label) => label.getClientRects().length > 0) ?? element;
}
