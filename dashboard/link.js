// Settings as a link. They are in the URL's fragment, which no server logs or limits.

/** @import { Domain } from "./domain/types.js" */
/** @import { Settings } from "./problem/form.js" */
import { DOMAINS, domainOf, namesOf } from "./domain/index.js";
import { DEFAULTS, applies, choicesOf, isCheckbox } from "./problem/form.js";

/** In characters. Firefox opens no URL of more than 1 MiB. */
export const MAX_LINK_LENGTH = 1_000_000;

/** Other words that people write for a setting or a choice, as `plain` gives them. */
const SYNONYMS = new Map(
  Object.entries({
    strategy: "algorithm",
    practice: "practise",
    "a*": "astar",
    "ida*": "idastar",
    ucs: "uniformcost",
    dijkstra: "uniformcost",
    bfs: "breadthfirst",
    dfs: "depthfirst",
    ids: "iterativedeepening",
    iddfs: "iterativedeepening",
  }),
);

/**
 * @param {Settings} settings
 * @returns {string | undefined} Nothing, if the problem is too large for a link.
 */
export function toFragment(settings) {
  const domain = domainOf(settings);
  const isNeeded = (/** @type {string} */ name) => name === domain.fields[0] || settings[name] !== DEFAULTS[name];
  const names = namesOf(domain).filter((name) => isNeeded(name) && applies(name, settings));
  // Encoding a large file only to measure it would hold up the page.
  if (names.some((name) => settings[name].length > MAX_LINK_LENGTH)) return undefined;
  const fragment = `#${new URLSearchParams(names.map((name) => [name, settings[name]]))}`;
  return fragment.length > MAX_LINK_LENGTH ? undefined : fragment;
}

/**
 * Links are also written by hand, so names and choices are read in any case, and with the API's spelling too.
 * @param {{hash: string, search: string}} url
 * @returns {{settings: Settings, unused: () => string[]} | undefined} Nothing, if it says nothing. More of its parts
 *   may be unused once the server has listed its options.
 */
export function fromUrl({ hash, search }) {
  // A query may be a typo for a fragment. One that names no problem was added by some other site.
  const parameters = hash.length > 1 || !domainIn(parametersOf(search)) ? parametersOf(hash) : parametersOf(search);
  if (parameters.length === 0) return undefined;
  const domain = domainIn(parameters) ?? DOMAINS[0];
  const names = namesOf(domain);
  const synonyms = new Map(Object.entries(domain.synonyms));

  /** @type {Settings} */
  const given = {};
  /** @type {Map<string, string>} By setting. */
  const sources = new Map();
  /** @type {string[]} */
  const unread = [];
  for (const { key, value, source } of parameters) {
    const name = synonyms.get(key) ?? names.find((name) => plain(name) === key);
    const read = name && !(name in given) && readValue(name, value, domain);
    if (!read) unread.push(source);
    for (const [name, value] of Object.entries(read || {})) {
      given[name] = value;
      sources.set(name, source);
    }
  }
  const base = domain.fields[0] in given ? DEFAULTS : { ...DEFAULTS, ...domain.example };
  /** @type {Settings} */
  const settings = { ...Object.fromEntries(names.map((name) => [name, base[name]])), ...given, kind: domain.kind };
  const idle = () => [...sources].filter(([name]) => settings[name] !== DEFAULTS[name] && !applies(name, settings));
  return { settings, unused: () => [...new Set([...unread, ...idle().map(([, source]) => source)])] };
}

/** @param {string} text A fragment or a query, with its first character. */
function parametersOf(text) {
  return text
    .slice(1)
    .split("&")
    .flatMap((pair) =>
      [...new URLSearchParams(pair)].map(([key, value]) =>
        pair.includes("=")
          ? { key: plain(key), value, source: `${key}=${value}` }
          : { key: plain(key), value: undefined, source: key },
      ),
    );
}

/** @param {ReturnType<parametersOf>} parameters */
function domainIn(parameters) {
  const named = parameters.find(({ key }) => key === "kind")?.value ?? "";
  return (
    DOMAINS.find(({ kind }) => kind === plain(named)) ??
    DOMAINS.findLast(({ fields }) => parameters.some(({ key }) => key === fields[0]))
  );
}

/**
 * @param {string} name
 * @param {string | undefined} value Nothing for a name that stands alone.
 * @param {Domain} domain
 * @returns {Settings | undefined}
 */
function readValue(name, value, domain) {
  if (isCheckbox(name)) {
    if (/^(on|true|yes|1)$/.test(plain(value ?? "on"))) return { [name]: "on" };
    return /^(off|false|no|0|)$/.test(plain(value ?? "")) ? { [name]: "" } : undefined;
  }
  const choices = choicesOf(name);
  if (value === undefined) return undefined;
  if (!choices) return { [name]: value };
  const word = plain(
    value.replace(/^(algorithm|heuristic|distance|diagonals|coordinates|[a-z]+_(break|check|order))_/i, ""),
  );
  const choice = word === "" ? DEFAULTS[name] : choices.find((choice) => plain(choice) === word);
  if (choice !== undefined) return { [name]: choice };
  const other = domain.otherChoices?.[name];
  return other?.pattern.test(value) ? { [name]: other.value, [other.field]: value } : undefined;
}

/** @param {string} text */
function plain(text) {
  const word = text.toLowerCase().replace(/[\s_-]/g, "");
  return SYNONYMS.get(word) ?? word;
}
