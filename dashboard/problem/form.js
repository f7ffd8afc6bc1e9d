// The problem's form: its values, and which of its fields apply.

/** @import { Settings } from "./settings.js" */
import { find } from "../view/dom.js";
import { traitsOf } from "./algorithms.js";
import { NILSSON, REOPENING } from "./presets.js";
import { canCountBlank } from "./request.js";
import { DEFAULTS, NAMES } from "./settings.js";

const TYPING_PAUSE = 500;

export const form = find("problem", HTMLFormElement);

export function readForm() {
  const settings = { ...DEFAULTS };
  for (const name of NAMES) {
    const field = control(name);
    settings[name] = isCheckbox(field) && !field.checked ? "" : field.value;
  }
  return settings;
}

/** @param {Settings} settings */
export function writeForm(settings) {
  // The other kind of problem gets an example, so that switching to it shows something.
  const { board, goal } = NILSSON;
  const { edges, estimates, places, start, goals } = REOPENING;
  const example = settings.kind === "graph" ? { board, goal } : { edges, estimates, places, start, goals };
  const values = { ...settings, ...example };
  for (const name of NAMES) setField(name, values[name]);
  showWhatApplies();
}

/**
 * @param {keyof Settings} name
 * @param {string} value A choice that the form does not offer gives the default.
 */
export function setField(name, value) {
  const field = control(name);
  if (isCheckbox(field)) {
    field.checked = value !== "";
    return;
  }
  field.value = DEFAULTS[name];
  field.value = value;
  if (field.value === "") field.value = DEFAULTS[name];
}

/** @param {() => void} action Runs at once after a choice, and after a pause in typing. */
export function onEdit(action) {
  let timer = 0;
  /** @param {number} delay */
  const schedule = (delay) => {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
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

function showWhatApplies() {
  const settings = readForm();
  /** @type {Record<string, boolean>} */
  const facts = {
    ...traitsOf(settings.algorithm),
    isPuzzle: settings.kind === "puzzle",
    isGraph: settings.kind === "graph",
    hasGoalBoard: settings.goal === "board",
    canCountBlank: canCountBlank(settings),
  };
  for (const element of form.querySelectorAll("[data-when]")) {
    const conditions = element.getAttribute("data-when")?.split(" ") ?? [];
    element.toggleAttribute("hidden", !conditions.every((condition) => facts[condition]));
  }
}

/** @param {string} name */
function control(name) {
  return /** @type {{value: string}} */ (form.elements.namedItem(name));
}

/**
 * @param {object} field
 * @returns {field is HTMLInputElement}
 */
function isCheckbox(field) {
  return field instanceof HTMLInputElement && field.type === "checkbox";
}
