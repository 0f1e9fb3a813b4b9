// A field that cuts its text, one that sends it on Enter, and a list that takes several options.
const log = (/** @type {string} */ line) => fetch("/log", { method: "POST", body: line });
const code = /** @type {HTMLInputElement} */ (document.getElementById("code"));
const chat = /** @type {HTMLTextAreaElement} */ (document.getElementById("chat"));
const fruit = /** @type {HTMLSelectElement} */ (document.getElementById("fruit"));

code.addEventListener("blur", () => {
  code.value = code.value.slice(0, 4);
});
chat.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && !event.shiftKey) {
    event.preventDefault();
    log(`sent ${JSON.stringify(chat.value)}`);
  }
});
document.getElementById("report")?.addEventListener("click", () => {
  log([...fruit.selectedOptions].map((option) => option.text).join(" "));
});
log("loaded");

export {};
