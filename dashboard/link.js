// Settings as a link. They are in the URL's fragment, which no server logs or limits.

/** @import { Settings } from "./problem/form.js" */
import { DOMAINS, domainOf } from "./domain/index.js";
import { DEFAULTS } from "./problem/form.js";

/** In characters. Firefox opens no URL of more than 1 MiB. */
const MAX_LENGTH = 1_000_000;

/**
 * @param {Settings} settings
 * @returns {string | undefined} Nothing, if the problem is too large for a link.
 */
export function toFragment(settings) {
  const unused = DOMAINS.filter((domain) => domain !== domainOf(settings)).flatMap((domain) => domain.fields);
  const names = Object.keys(DEFAULTS).filter((name) => settings[name] !== DEFAULTS[name] && !unused.includes(name));
  // Encoding a large file only to measure it would hold up the page.
  if (names.some((name) => settings[name].length > MAX_LENGTH)) return undefined;
  const fragment = `#${new URLSearchParams(names.map((name) => [name, settings[name]]))}`;
  return fragment.length > MAX_LENGTH ? undefined : fragment;
}

/**
 * @param {string} fragment
 * @returns {Settings | undefined} Nothing, if it holds no problem.
 */
export function fromFragment(fragment) {
  const parameters = new URLSearchParams(fragment.slice(1));
  const domain =
    DOMAINS.findLast(({ fields }) => parameters.has(fields[0])) ??
    DOMAINS.find(({ kind }) => kind === parameters.get("kind"));
  if (!domain) return undefined;
  const defaults = Object.entries({ ...DEFAULTS, kind: domain.kind });
  return Object.fromEntries(defaults.map(([name, value]) => [name, parameters.get(name) ?? value]));
}
