// What a key means on any layout.

/** With Shift, the numeric keypad reports arrows and the like, and Windows hides the Shift itself. @param {KeyboardEvent} event */
export function isShiftedKeypad(event) {
  const isMoving = /^Numpad\d$/.test(event.code) && !/^\d$/.test(event.key);
  return isMoving && (event.shiftKey || event.getModifierState("NumLock"));
}

/** Whether Shift or Alt is held, other than to reach a digit, as on a French keyboard. @param {KeyboardEvent} event */
export function isModified(event) {
  const isReaching = event.code.startsWith("Digit") && /^\d$/.test(event.key);
  return event.altKey || isShiftedKeypad(event) || (event.shiftKey && !isReaching);
}

/** The digit or capital letter on a key, whatever Shift, Option or another alphabet makes of it. @param {KeyboardEvent} event */
export function characterOf({ key, code }) {
  if (/^[a-z\d]$/i.test(key)) return key.toUpperCase();
  const [, kind, character] = /^(Digit|Numpad|Key)(.)$/.exec(code) ?? [];
  // A layout may have punctuation where the English one has a letter.
  return character && !(kind === "Key" && /^\p{ASCII}$/u.test(key)) ? character : key;
}
