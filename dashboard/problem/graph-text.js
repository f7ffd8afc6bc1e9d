// A graph as it is typed: one record a line. Fields are parted by spaces or, in a line that has any, by commas or
// tabs. Double quotes protect a name that holds one of those.

/** @import { Edge, Graph } from "../api/types.js" */
/** @import { Settings } from "./settings.js" */
import { Failure } from "../api/failure.js";

/** @typedef {{x: number, y: number}} Point */

const QUOTED = /"((?:[^"]|"")*)"/g;
const BETWEEN_SPACES = /"((?:[^"]|"")*)"|\S+/g;
const BETWEEN_COMMAS = /"((?:[^"]|"")*)"|[^,，\s][^,，\t]*/g;

/**
 * @param {Settings} settings
 * @returns {Graph}
 */
export function readGraph(settings) {
  const estimates = records(settings.estimates, "graph.heuristic", "a node and its h", [2]);
  return {
    edges: readEdges(settings.edges),
    start: settings.start.trim(),
    goals: split(settings.goals, BETWEEN_COMMAS),
    heuristic: Object.fromEntries(estimates.map(({ fields, number }) => [fields[0], number(1)])),
    undirected: settings.undirected !== "",
  };
}

/**
 * @param {string} text
 * @returns {Map<string, Point>}
 */
export function readPlaces(text) {
  const places = records(text, "places", "a node, x and y", [3]);
  return new Map(places.map(({ fields, number }) => [fields[0], { x: number(1), y: number(2) }]));
}

/** @param {Map<string, Point>} places */
export function writePlaces(places) {
  /** @param {string} name */
  const quote = (name) => (/[\s,，"#]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name);
  return [...places].map(([name, { x, y }]) => `${quote(name)} ${Math.round(x)} ${Math.round(y)}`).join("\n");
}

/**
 * The server counts edges, and people count lines.
 * @param {string} text
 * @param {number} index
 */
export function lineOfEdge(text, index) {
  return filledLines(text)[index]?.line;
}

/**
 * @param {string} text
 * @returns {Edge[]}
 */
function readEdges(text) {
  return records(text, "graph.edges", "two nodes and a cost", [2, 3]).map(({ fields, number }) => ({
    source: fields[0],
    target: fields[1],
    cost: fields.length > 2 ? number(2) : 1,
  }));
}

/**
 * @param {string} text
 * @param {string} field
 * @param {string} expected
 * @param {number[]} lengths
 */
function records(text, field, expected, lengths) {
  return filledLines(text).map(({ content, line }) => {
    const hasCommas = /[,，\t]/.test(content.replace(QUOTED, ""));
    const fields = split(content, hasCommas ? BETWEEN_COMMAS : BETWEEN_SPACES);
    if (!lengths.includes(fields.length)) {
      throw new Failure(`line ${line}: write ${expected}, with commas between them if a name has spaces`, field);
    }
    /** @param {number} index */
    const number = (index) => {
      if (fields[index] && Number.isFinite(Number(fields[index]))) return Number(fields[index]);
      throw new Failure(`line ${line}: “${fields[index]}” is not a number`, field);
    };
    return { fields, number };
  });
}

/** @param {string} text */
function filledLines(text) {
  const lines = text.split("\n").map((content, index) => ({ content: content.trim(), line: index + 1 }));
  return lines.filter(({ content }) => content && !content.startsWith("#"));
}

/**
 * @param {string} text
 * @param {RegExp} pattern
 */
function split(text, pattern) {
  return [...text.matchAll(pattern)].map(([whole, quoted]) => quoted?.replaceAll('""', '"') ?? whole.trim());
}
