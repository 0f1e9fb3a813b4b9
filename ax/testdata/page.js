// Tells the test server what really happens on the page.
const log = (/** @type {string} */ line) => fetch("/log", { method: "POST", body: line });

for (const button of document.querySelectorAll("button")) {
  button.addEventListener("click", () => log(`click ${button.id}`));
}
document.addEventListener("change", (event) => {
  const field = /** @type {HTMLInputElement} */ (event.target);
  log(`${field.id}=${field.type === "checkbox" ? field.checked : field.value}`);
});
document.addEventListener("scroll", () => log("scroll page"));
document.getElementById("again")?.addEventListener("click", () => setTimeout(() => location.reload(), 100));
history.scrollRestoration = "manual";
log("loaded");
