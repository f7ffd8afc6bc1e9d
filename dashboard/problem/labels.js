// The page's words for what the server names by the API's.

import { sentence } from "../common/format.js";
import { controlOf, form } from "./form.js";

/** A text in quotes, a field such as `limits.max_time` or `undirected`, or a value such as ALGORITHM_FASTEST. */
const NAME = /"[^"]*"|“[^”]*”|`[a-z_.]+`|\b[a-z]+(?:[._][a-z]+)+\b|\b[A-Z][A-Z_]+\b/g;

/** @param {string} message From the server. */
export function explain(message) {
  const text = message.replace(NAME, (name) => {
    const label = labelOfName(name);
    return label ? `“${label}”` : name;
  });
  // Chinese sets a Latin name off with spaces, but not a quotation.
  return sentence(text.replace(/(?<=\p{sc=Han}) (?=“)|(?<=”) (?=\p{sc=Han})/gu, ""));
}

/** @param {string} name */
function labelOfName(name) {
  if (/^[A-Z]/.test(name)) return labelOfValue(name) ?? labelOfValue(`HEURISTIC_${name}`);
  if (/^[`a-z]/.test(name)) return labelOfField(name.replaceAll("`", ""));
  // Only a puzzle's goals are quoted. Elsewhere such a word is a name of the user's.
  return controlOf("kind").value === "puzzle" ? labelOfValue(`GOAL_${name.slice(1, -1)}`) : undefined;
}

/**
 * A control's name in a sentence: the data-short-label of its label, or else the label's text.
 * @param {Element | null | undefined} control
 */
export function labelOf(control) {
  const label = control?.closest("label");
  if (!label) return "";
  const text = [...label.childNodes].find((node) => node instanceof Text);
  return label.dataset.shortLabel ?? text?.data.trim() ?? "";
}

/** @param {string} field With or without its message's name. */
function labelOfField(field) {
  const controls = [...form.querySelectorAll("[data-field]")].filter((control) =>
    fieldsOf(control).some((name) => name === field || name.endsWith(`.${field}`)),
  );
  return labelOf(controls.findLast((control) => !control.closest("[hidden]")) ?? controls[0]);
}

/** @param {string} value It begins with the name of its field. */
function labelOfValue(value) {
  return [...form.querySelectorAll("select")]
    .flatMap((select) => fieldsOf(select).map((field) => ({ select, prefix: field.split(".")[1]?.toUpperCase() })))
    .flatMap(({ select, prefix }) => [...select.options].filter((option) => `${prefix}_${option.value}` === value))
    .at(0)?.text;
}

/** @param {Element} control */
function fieldsOf(control) {
  return control.getAttribute("data-field")?.split(" ") ?? [];
}
