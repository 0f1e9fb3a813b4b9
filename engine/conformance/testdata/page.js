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

async function follow() {
  const main = document.querySelector("main");
  for (;;) {
    const controls = await (await fetch("/scene", { method: "POST" })).json();
    main.replaceChildren();
    for (const control of controls) {
      if (control.group && main.lastChild?.ariaLabel !== control.group) {
        main.append(Object.assign(document.createElement("fieldset"), { ariaLabel: control.group }));
      }
      (control.group ? main.lastChild : main).append(make(control));
    }
    tell("shown", "");
  }
}

follow();
