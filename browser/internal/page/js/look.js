/** The size and the colours that the page sees. */
export function shownLook() {
  const scheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  return { width: innerWidth, height: innerHeight, scheme };
}
