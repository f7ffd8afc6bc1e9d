import { language, t } from "./language.js";

const exact = new Intl.NumberFormat("en", { maximumFractionDigits: 9, useGrouping: false });
const grouped = new Intl.NumberFormat("en");

/** @param {number | undefined} value A g, h, f or cost. A Euclidean h has nine decimals, which fit nowhere. */
export function decimal(value) {
  const text = value === undefined ? "" : exact.format(value);
  return text.replace(/^([1-9]\d*\.\d\d)\d{5,}$|^(0\.0*[1-9]\d\d)\d{4,}$/, "$1$2…");
}

/** @param {number | string | undefined} value */
export function count(value) {
  return grouped.format(Number(value ?? 0));
}

/** @param {number} value */
export function brief(value) {
  if (value < 10_000) return Number.isInteger(value) ? count(value) : decimal(value).replace(/(\.\d\d)\d+$/, "$1…");
  return value.toLocaleString(language(), { notation: "compact", maximumSignificantDigits: 3 });
}

/**
 * @param {number} value
 * @param {string} noun
 */
export function plural(value, noun) {
  return value === 1 && language() === "en" ? `1 ${noun}` : t(["", ` ${noun}s`], count(value));
}

/**
 * @param {string} text
 * @param {number} max
 */
export function shorten(text, max) {
  const characters = Array.from(text.slice(0, 2 * max + 2));
  return characters.length > max ? `${characters.slice(0, max - 1).join("")}…` : text;
}

/** @param {string} text The server's reasons begin in lower case, and have no full stop. */
export function sentence(text) {
  if (text === "") return text;
  const begun = language() === "en" ? text.charAt(0).toUpperCase() + text.slice(1) : text;
  return /[.?。？]$/.test(text) ? begun : t`${begun}.`;
}

/** @param {(string | false | undefined)[]} parts Those that are empty are left out. */
export function sentences(...parts) {
  return parts.filter(Boolean).join(language() === "zh" ? "" : " ");
}

/** @param {(string | false | undefined)[]} parts Those that are empty are left out. */
export function commaSeparated(...parts) {
  return parts.filter(Boolean).join(language() === "zh" ? "，" : ", ");
}
