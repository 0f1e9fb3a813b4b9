/**
 * Gives the page the browser's own focus, which starts in the address bar.
 * Without it a page gets no focus events, and its buttons ignore Enter and Space.
 */
export async function focusPage() {
  if (document.hasFocus()) return;
  window.focus();
  const until = Date.now() + 1000;
  while (!document.hasFocus() && Date.now() < until) await new Promise((wake) => setTimeout(wake, 10));
}
