// The problem as the form holds it, and as the URL does. It is in the fragment, which no server logs or limits.

export const DEFAULTS = {
  kind: "puzzle",
  board: "",
  goal: "ordered",
  goalBoard: "",
  heuristic: "MANHATTAN",
  moveOrder: "",
  countBlank: "",
  edges: "",
  estimates: "",
  places: "",
  start: "",
  goals: "",
  undirected: "",
  algorithm: "A_STAR",
  weight: "",
  tieBreak: "",
  skipReopening: "",
  earlyGoalTest: "",
  depthAsCost: "",
  maxExpansions: "",
  maxTime: "",
  mode: "watch",
};

/** @typedef {typeof DEFAULTS} Settings */

export const NAMES = /** @type {(keyof Settings)[]} */ (Object.keys(DEFAULTS));

const PUZZLE_ONLY = ["board", "goal", "goalBoard", "heuristic", "moveOrder", "countBlank"];
const GRAPH_ONLY = ["edges", "estimates", "places", "start", "goals", "undirected"];

/** @param {Settings} settings */
export function toFragment(settings) {
  const unused = settings.kind === "graph" ? PUZZLE_ONLY : GRAPH_ONLY;
  const names = NAMES.filter((name) => settings[name] !== DEFAULTS[name] && !unused.includes(name));
  return `#${new URLSearchParams(names.map((name) => [name, settings[name]]))}`;
}

/**
 * @param {string} fragment
 * @returns {Settings | undefined} Nothing, if it holds no problem.
 */
export function fromFragment(fragment) {
  const parameters = new URLSearchParams(fragment.slice(1));
  if (!parameters.has("board") && !parameters.has("edges")) return undefined;
  const settings = { ...DEFAULTS, kind: parameters.has("edges") ? "graph" : "puzzle" };
  for (const name of NAMES) settings[name] = parameters.get(name) ?? settings[name];
  return settings;
}
