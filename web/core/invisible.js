// Pasted text often holds characters that draw nothing. Unicode counts some of them, such as U+3164, as letters.
// The blank Braille pattern is not among its ignorable characters, but looks the same.
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\u2800]/gu;

/** @param {string} text */
export const withoutInvisible = (text) => text.replace(INVISIBLE, "");

/**
 * Whether a reader would see anything.
 * @param {string | undefined} text
 * @returns {text is string}
 */
export const isVisible = (text) => withoutInvisible(text ?? "").trim() !== "";
