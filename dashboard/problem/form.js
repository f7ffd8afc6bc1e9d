// The problem's form: its values, and which of its fields apply.

import { allowedOptions } from "../api/options.js";
import { find, setText, showWhen } from "../common/dom.js";
import { count } from "../common/format.js";

/** @typedef {Record<string, string>} Settings By the names of the form's controls, which a link uses too. */

const TYPING_PAUSE = 500;

/** In characters. The browser lays out all of a field's text, which for a longer one freezes the page. */
const MAX_SHOWN_LENGTH = 200_000;

/** @type {Map<string, string>} The texts that are too long to be in their fields. */
const longTexts = new Map();

export const form = find("problem", HTMLFormElement);

const NAMES = [...new Set([...form.elements].flatMap((element) => element.getAttribute("name") ?? []))];

// The defaults are those of index.html, whatever was typed while the page loaded.
form.reset();
export const DEFAULTS = readForm();

/** @param {string} text */
export function isLong(text) {
  return text.length > MAX_SHOWN_LENGTH;
}

/** @returns {Settings} */
export function readForm() {
  const values = new FormData(form);
  return Object.fromEntries(NAMES.map((name) => [name, longTexts.get(name) ?? String(values.get(name) ?? "")]));
}

/** @param {Settings} settings Some or all of them. A choice that the form does not offer gives the default. */
export function writeForm(settings) {
  for (const [name, value] of Object.entries(settings)) {
    const field = /** @type {HTMLInputElement} */ (form.elements.namedItem(name));
    if (field.type === "checkbox") {
      field.checked = value !== "";
      continue;
    }
    if (field instanceof HTMLTextAreaElement) {
      writeText(field, value);
      continue;
    }
    field.value = DEFAULTS[name];
    field.value = value;
    if (field.value === "") field.value = DEFAULTS[name];
  }
  showWhatApplies();
}

/**
 * @param {HTMLTextAreaElement} field
 * @param {string} text
 */
function writeText(field, text) {
  longTexts.delete(field.name);
  field.value = field.placeholder = "";
  if (isLong(text)) {
    longTexts.set(field.name, text);
    field.placeholder = `${count(text.length)} characters, too many to edit here:\n${text.slice(0, 200)}…`;
  } else {
    field.value = text;
  }
}

/** Tells the listeners to the form's "search" event that it holds a new problem. */
export function requestSearch() {
  form.dispatchEvent(new Event("search"));
}

/** @param {Settings} changes The listeners to the form's "revise" event make them, in a way that Back undoes. */
export function requestRevision(changes) {
  form.dispatchEvent(new CustomEvent("revise", { detail: changes }));
}

/** Searches at once after a choice, and after a pause in typing. */
export function searchOnEdit() {
  let timer = 0;
  /** @param {number} delay */
  const schedule = (delay) => {
    clearTimeout(timer);
    timer = setTimeout(requestSearch, delay);
  };
  // The mode's buttons belong to the form but stand outside it, so their events do not pass through it.
  document.addEventListener("input", (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    if (field.form !== form || !field.name) return;
    showWhatApplies();
    schedule(["text", "textarea"].includes(field.type) ? TYPING_PAUSE : 0);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    schedule(0);
    // On a phone the search is above the form, out of sight.
    scrollTo({ top: 0 });
  });
}

/** @param {string | undefined} inForce The repeat check that the server says it uses. */
export function showDefaultCheck(inForce) {
  const option = find("default-check", HTMLOptionElement);
  const { options } = /** @type {HTMLSelectElement} */ (option.parentElement);
  const meant = option.selected && [...options].find(({ value }) => `REPEAT_CHECK_${value}` === inForce);
  setText(option, meant ? `Default: ${meant.text}` : "Default");
}

/** A condition is a setting, as in "goal=board", or an option that the server allows, as in "tie_break". */
export function showWhatApplies() {
  const settings = readForm();
  const facts = [...NAMES.map((name) => `${name}=${settings[name]}`), ...allowedOptions(settings)];
  showWhen(form, (condition) => facts.includes(condition));
}
