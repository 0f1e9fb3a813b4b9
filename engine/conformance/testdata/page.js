// A synthetic page that shows the test's scenes, and tells it what happens.
function tell(what, text) {
  const request = new XMLHttpRequest();
  request.open("POST", `/${what}`, false);
  request.send(text);
}

function make(control) {
  const element = document.createElement(control.field ? "input" : "button");
  Object.assign(element, { disabled: control.disabled, hidden: control.hidden, readOnly: control.readonly });
  element.classList.toggle("moving", control.moving);
  if (control.field) {
    element.setAttribute("aria-label", control.name);
    element.oninput = () => tell("text", element.value);
  } else {
    element.textContent = control.name;
    element.onclick = () => tell("click", control.id);
  }
  return element;
}

const main = document.querySelector("main");

function showControls(controls) {
  main.replaceChildren();
  for (const control of controls) {
    if (control.group && main.lastChild?.ariaLabel !== control.group) {
      main.append(Object.assign(document.createElement("fieldset"), { ariaLabel: control.group }));
    }
    (control.group ? main.lastChild : main).append(make(control));
  }
}

// The elements of each row of the list that is shown, by its node.
let rows = new Map();

function makeRow(shape) {
  const [label, button] = [document.createElement("span"), document.createElement("button")];
  button.textContent = "Delete";
  if (shape === "button") return { button, parts: [button], write: (text) => button.replaceChildren(text) };
  if (shape === "flat") return { button, parts: [label, button], write: (text) => label.replaceChildren(text) };
  const box = document.createElement({ group: "fieldset", row: "li", box: "div" }[shape]);
  box.append(label, button);
  const write = (text) => (shape === "group" ? box.setAttribute("aria-label", text) : label.replaceChildren(text));
  return { button, parts: [box], write };
}

function showList({ shape, rows: records }) {
  const holder = document.createElement(shape === "row" ? "ul" : "div");
  rows = new Map(records.map(({ node }) => [node, rows.get(node) ?? makeRow(shape)]));
  for (const { node, id, text } of records) {
    const row = rows.get(node);
    row.write(text);
    row.button.onclick = () => tell("click", id);
    holder.append(...row.parts);
  }
  main.replaceChildren(holder);
}

let shownMarkup = "";

// A layout stays as it is, and only what names its record changes: text in [data-text], and whatever its data-show does.
function showLayout({ markup, record }) {
  if (markup !== shownMarkup) {
    shownMarkup = markup;
    main.innerHTML = markup;
    document.title = "Conformance";
    history.replaceState(null, "", "/page.html");
  }
  for (const element of main.querySelectorAll("[data-text]"))
    element.textContent = element.dataset.text.replace("$", record);
  for (const element of main.querySelectorAll("[data-show]"))
    new Function("record", element.dataset.show).call(element, record);
  main.onsubmit = () => false;
  main.onclick = (event) => {
    if (event.target.textContent !== "Delete") return;
    event.preventDefault();
    tell("click", record);
  };
}

function show(scene) {
  if (scene.markup) return showLayout(scene);
  shownMarkup = "";
  main.onclick = null;
  return Array.isArray(scene) ? showControls(scene) : showList(scene);
}

async function follow() {
  for (;;) {
    const scene = await (await fetch("/scene", { method: "POST" })).json();
    show(scene);
    tell("shown", "");
  }
}

follow();
