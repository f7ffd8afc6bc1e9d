/** @import { Settings } from "../problem/form.js" */
/** @import { Domain } from "./types.js" */
import { LINKED_NAMES } from "../problem/form.js";
import { graph } from "./graph.js";
import { grid } from "./grid.js";
import { puzzle } from "./puzzle.js";

/** The first is the default. */
export const DOMAINS = [puzzle, grid, graph];

/** @param {Settings} settings */
export function domainOf({ kind }) {
  return DOMAINS.find((domain) => domain.kind === kind) ?? DOMAINS[0];
}

/**
 * @param {Domain} domain
 * @returns {string[]} The settings that make up a problem of that kind, with its strategy.
 */
export function namesOf(domain) {
  const foreign = DOMAINS.filter((other) => other !== domain).flatMap(({ fields }) => fields);
  return LINKED_NAMES.filter((name) => !foreign.includes(name));
}

/**
 * @param {Settings} settings
 * @returns {Settings} Those that can go into the form without losing what it holds of the other kinds.
 */
export function withoutOthers(settings) {
  return Object.fromEntries(namesOf(domainOf(settings)).map((name) => [name, settings[name]]));
}

/**
 * Where a file may go. The first domain that takes it has it: a board could also be read as edges between numbers.
 * @param {string} text
 * @param {Settings} settings
 * @param {AbortSignal} signal
 */
export async function fieldsFor(text, settings, signal) {
  for (const domain of DOMAINS) {
    const fields = await domain.fieldsFor(text, settings, signal);
    if (fields.length > 0) return fields;
  }
  return [];
}

/**
 * @param {string} field
 * @param {string} text
 * @returns {Settings} What changes when the field gets a whole new text.
 */
export function withText(field, text) {
  const domain = DOMAINS.find(({ fields }) => fields.includes(field)) ?? DOMAINS[0];
  return { ...domain.resetBy?.[field], kind: domain.kind, [field]: text };
}
