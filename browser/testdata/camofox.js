// What Playwright does in a page for the routes of the stand-in for Camofox.
export function inPage(step, selector) {
  if (step === "tab") return { url: location.href, title: document.title };
  if (step === "parsed") return document.readyState !== "loading";
  if (step === "whole") {
    const root = document.documentElement;
    return { x: 0, y: 0, width: root.scrollWidth, height: root.scrollHeight, scale: 1 };
  }
  const within = (root) => [
    ...root.querySelectorAll(selector),
    ...Array.from(root.querySelectorAll("*")).flatMap((at) => (at.shadowRoot ? within(at.shadowRoot) : [])),
  ];
  const [element, other] = within(document);
  if (!element || other) return { code: other ? "ambiguous_selector" : "element_not_actionable" };
  if (step === "middle") {
    const box = element.getClientRects()[0];
    return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  }
  if (element.matches("[type=range],[type=color]")) return { code: "element_not_actionable" };
  element.focus();
  if (element.select) element.select();
  else getSelection().selectAllChildren(element);
  return {};
}
