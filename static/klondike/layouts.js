// Reads a key the same way on every keyboard layout.

// Anything that a Latin layout would not type. Hebrew also has an apostrophe in the place of W.
const OTHER_SCRIPT = /^[^\p{ASCII}\p{Script=Latin}]+$|^'$/u;

/**
 * The letter that was typed wins, as on AZERTY or Dvorak. Where a layout has no Latin letters,
 * as in Russian or Arabic, a key stands for the one that QWERTY has in its place.
 * @param {KeyboardEvent} event
 * @returns {string} A small letter, a digit, or else the key's own name.
 */
export function keyOf({ key, code, shiftKey }) {
  if (/^[a-z\d]$/i.test(key)) return key.toLowerCase();
  if (key === "؟") return "?";
  // AZERTY's top row types digits only with Shift.
  if (code.startsWith("Digit") && !shiftKey) return code.at(-1);
  if (code.startsWith("Key") && OTHER_SCRIPT.test(key)) return code.at(-1).toLowerCase();
  return key;
}
