// Replaces the API's names of fields and values, in the server's messages, with the form's labels.

import { sentence } from "../common/format.js";
import { controlOf, form } from "./form.js";

/** A text in quotes, a field such as `limits.max_time` or `undirected`, or a value such as ALGORITHM_FASTEST. */
const QUOTATION_OR_API_NAME = /"[^"]*"|“[^”]*”|`[a-z_.]+`|\b[a-z]+(?:[._][a-z]+)+\b|\b[A-Z][A-Z_]+\b/g;

/**
 * Turns a message from the server into a sentence that uses the form's labels.
 * @param {string} message
 */
export function withFormLabels(message) {
  const text = message.replace(QUOTATION_OR_API_NAME, (name) => {
    const label = labelOfName(name);
    return label ? `“${label}”` : name;
  });
  // Chinese has spaces round a Latin name, but not round the quoted label that has replaced it.
  return sentence(text.replace(/(?<=\p{sc=Han}) (?=“)|(?<=”) (?=\p{sc=Han})/gu, ""));
}

/** @param {string} name */
function labelOfName(name) {
  if (/^[A-Z]/.test(name)) return labelOfValue(name) ?? labelOfValue(`HEURISTIC_${name}`);
  if (/^[`a-z]/.test(name)) return labelOfField(name.replaceAll("`", ""));
  // In a puzzle, a quoted word may be a standard goal. In other domains it is one of the user's names.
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

/** @param {string} field Such as "limits.max_time", or only "max_time". */
function labelOfField(field) {
  const controls = [...form.querySelectorAll("[data-field]")].filter((control) =>
    fieldsOf(control).some((name) => name === field || name.endsWith(`.${field}`)),
  );
  return labelOf(controls.findLast((control) => !control.closest("[hidden]")) ?? controls[0]);
}

/** @param {string} value An enum's value, such as "ALGORITHM_FASTEST". */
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
