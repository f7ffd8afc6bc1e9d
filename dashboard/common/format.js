// Formats numbers and joins sentences, in the page's language.

import { language, t } from "./language.js";

const exact = new Intl.NumberFormat("en", { maximumFractionDigits: 9, useGrouping: false });
const grouped = new Intl.NumberFormat("en");

/**
 * Formats a g, h, f or cost. A long fraction, such as a Euclidean h's nine decimals, is cut short with "…".
 * @param {number | undefined} value
 */
export function decimal(value) {
  const text = value === undefined ? "" : exact.format(value);
  return text.replace(/^([1-9]\d*\.\d\d)\d{5,}$|^(0\.0*[1-9]\d\d)\d{4,}$/, "$1$2…");
}

/**
 * Formats a whole number with separators, as in "1,234".
 * @param {number | string | undefined} value
 */
export function count(value) {
  return grouped.format(Number(value ?? 0));
}

/**
 * Formats a number in few characters, as in "1.23M".
 * @param {number} value
 */
export function compactNumber(value) {
  if (value < 10_000) return Number.isInteger(value) ? count(value) : decimal(value).replace(/(\.\d\d)\d+$/, "$1…");
  return value.toLocaleString(language(), { notation: "compact", maximumSignificantDigits: 3 });
}

/**
 * Formats a count with its noun, as in "1 move" or "2 moves".
 * @param {number} value
 * @param {string} noun
 */
export function plural(value, noun) {
  return value === 1 && language() === "en" ? `1 ${noun}` : t(["", ` ${noun}s`], count(value));
}

/**
 * Cuts a text to at most `max` characters, the last of which is then "…".
 * @param {string} text
 * @param {number} max
 */
export function shorten(text, max) {
  const characters = Array.from(text.slice(0, 2 * max + 2));
  return characters.length > max ? `${characters.slice(0, max - 1).join("")}…` : text;
}

/**
 * Gives a text a capital and a full stop, which the server's messages lack.
 * @param {string} text
 */
export function sentence(text) {
  if (text === "") return text;
  const capitalised = language() === "en" ? text.charAt(0).toUpperCase() + text.slice(1) : text;
  return /[.?。？]$/.test(text) ? capitalised : t`${capitalised}.`;
}

/** @param {(string | false | undefined)[]} parts Empty parts are left out. */
export function sentences(...parts) {
  return parts.filter(Boolean).join(language() === "zh" ? "" : " ");
}

/** @param {(string | false | undefined)[]} parts Empty parts are left out. */
export function commaSeparated(...parts) {
  return parts.filter(Boolean).join(language() === "zh" ? "，" : ", ");
}
