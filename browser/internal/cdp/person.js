/**
 * Settles when the person turns to the page, or after a time.
 * @param {number} patience In milliseconds.
 */
export function awaitPerson(patience) {
  const signal = AbortSignal.timeout(patience);
  return new Promise((settle) => {
    signal.addEventListener("abort", () => settle(false));
    for (const type of ["pointermove", "pointerdown", "keydown"]) {
      addEventListener(type, (event) => event.isTrusted && settle(true), { capture: true, signal });
    }
  });
}
