// The list of domains, and which of the form's settings belong to each.

/** @import { Settings } from "../problem/form.js" */
/** @import { Domain } from "./types.js" */
import { LINKED_NAMES } from "../problem/form.js";
import { graph } from "./graph.js";
import { grid } from "./grid.js";
import { puzzle } from "./puzzle.js";

/** The first domain is the default. */
export const DOMAINS = [puzzle, grid, graph];

/** @param {Settings} settings */
export function domainOf({ kind }) {
  return DOMAINS.find((domain) => domain.kind === kind) ?? DOMAINS[0];
}

/**
 * @param {Domain} domain
 * @returns {string[]} The settings that make up a problem of that kind, with its strategy.
 */
export function settingNamesOf(domain) {
  const otherDomainsFields = DOMAINS.filter((other) => other !== domain).flatMap(({ fields }) => fields);
  return LINKED_NAMES.filter((name) => !otherDomainsFields.includes(name));
}

/**
 * @param {Settings} settings
 * @returns {Settings} The settings without the other domains' fields, so that writing them to the form leaves those
 *   alone.
 */
export function withoutOtherDomains(settings) {
  return Object.fromEntries(settingNamesOf(domainOf(settings)).map((name) => [name, settings[name]]));
}

/**
 * The fields that a file could be meant for. Unless its name's ending tells, the first domain that accepts its text
 * wins, since a board could also be read as edges between numbers.
 * @param {{name: string, text: string}} file
 * @param {Settings} settings
 * @param {AbortSignal} signal
 */
export async function fieldsForFile({ name, text }, settings, signal) {
  const endings = DOMAINS.flatMap(({ fieldsByEnding = {} }) => Object.entries(fieldsByEnding));
  const [, field] = endings.find(([ending]) => name.toLowerCase().endsWith(`.${ending}`)) ?? [];
  if (field) return [field];
  for (const domain of DOMAINS) {
    const fields = await domain.fieldsForFile(text, settings, signal);
    if (fields.length > 0) return fields;
  }
  return [];
}

/**
 * @param {string} field
 * @param {string} text
 * @returns {Settings} The settings to change when the field's whole text is replaced.
 */
export function changesForNewText(field, text) {
  const domain = DOMAINS.find(({ fields }) => fields.includes(field)) ?? DOMAINS[0];
  return { ...domain.resetBy?.[field], kind: domain.kind, [field]: text };
}
