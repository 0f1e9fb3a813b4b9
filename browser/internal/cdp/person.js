/**
 * Settles when the person starts to use the page, or after a time.
 * @param {number} timeout In milliseconds.
 */
export function awaitPerson(timeout) {
  const signal = AbortSignal.timeout(timeout);
  return new Promise((settle) => {
    signal.addEventListener("abort", () => settle(false));
    for (const type of ["pointermove", "pointerdown", "keydown"]) {
      addEventListener(type, (event) => event.isTrusted && settle(true), { capture: true, signal });
    }
  });
}
