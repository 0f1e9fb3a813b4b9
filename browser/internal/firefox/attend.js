/**
 * Gives the page the browser's own focus, which starts in the address bar.
 * Without it a page gets no focus events, and its buttons ignore Enter and Space.
 */
export async function attend() {
  if (document.hasFocus()) return;
  window.focus();
  for (let tries = 0; tries < 100 && !document.hasFocus(); tries++) await new Promise((wake) => setTimeout(wake, 10));
}
