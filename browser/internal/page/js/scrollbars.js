// The page's scroll bars, which Chrome takes away for a picture that reaches beyond the viewport.

/** Chrome draws them again only once their style has changed. The sheet is gone before the page can see it. */
export function restoreScrollbars() {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(":root { scrollbar-width: none !important }");
  document.adoptedStyleSheets.push(sheet);
  document.documentElement.getBoundingClientRect();
  document.adoptedStyleSheets.pop();
  return {};
}
