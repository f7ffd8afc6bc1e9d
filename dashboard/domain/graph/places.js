// Where the user wants nodes drawn: by their positions, and by Places.

/** @import { Edge, Graph } from "../../api/types.js" */
/** @import { Point } from "../../stage/pen.js" */
import { call } from "../../api/client.js";
import { Failure } from "../../api/failure.js";
import { shorten } from "../../common/format.js";
import { t } from "../../common/language.js";
import { requestEdit } from "../../problem/form.js";

/**
 * Positions are in any unit and have y upwards, as on a map. Places are in the drawing's units, with y downwards.
 * @param {Graph} graph
 * @param {number} spacing The distance wanted between the closest two nodes, side by side.
 * @returns {Map<string, Point>}
 */
export function scalePositions(graph, spacing) {
  const positions = positionsOf(graph);
  const points = [...positions.values()];
  // A card is wide and low, so it needs half the room upwards that it needs across.
  const gaps = points
    .flatMap((from) => points.map(({ x, y }) => Math.hypot(x - from.x, 2 * (y - from.y))))
    .filter(Boolean);
  // Two nodes that nearly coincide must not shrink all the others to dots.
  const unit = Math.max(Math.min(...gaps), Math.max(...gaps) / (2.5 * Math.sqrt(points.length)));
  const [left, top] = [Math.min(...points.map(({ x }) => x)), Math.max(...points.map(({ y }) => y))];
  const scale = spacing / unit;
  return new Map([...positions].map(([name, { x, y }]) => [name, { x: (x - left) * scale, y: (top - y) * scale }]));
}

/**
 * Places only affect the drawing, so they have a call of their own and are in no search request.
 * @param {string} text
 * @param {Edge[]} edges
 * @param {AbortSignal} signal
 * @returns {Promise<Map<string, Point>>}
 */
export async function readPlaces(text, edges, signal) {
  if (text.trim() === "") return new Map();
  // The edges go without their DOT text, so that any h in the answer comes from Places.
  const problem = { graph: { edges, nodeText: text, start: edges[0].source, goals: [edges[0].target] } };
  /** @type {{graph: Graph}} */
  const { graph } = await call("describe", problem, signal).catch((error) => {
    const { message, field } = Failure.from(error);
    throw new Failure(message, field && "places");
  });
  // The server takes h from a distance only where no line gave one.
  const [misplaced] = graph.distance ? [] : Object.keys(graph.heuristic ?? {});
  if (misplaced === undefined) return positionsOf(graph);
  throw new Failure(t`give “${shorten(misplaced, 40)}” two numbers, x and y; an h goes in Estimates`, "places");
}

/** @param {Map<string, Point>} places */
export function writePlaces(places) {
  /** @param {string} name */
  const quote = (name) => (/^[\p{L}\p{N}]+$/u.test(name) ? name : `"${name.replaceAll('"', '""')}"`);
  const lines = [...places].map(([name, { x, y }]) => `${quote(name)} ${Math.round(x)} ${Math.round(y)}`);
  requestEdit({ places: lines.join("\n") }, { changesProblem: false });
}

/**
 * @param {Graph} graph
 * @returns {Map<string, Point>}
 */
function positionsOf({ nodes = [] }) {
  return new Map(nodes.flatMap(({ name, x, y }) => (x === undefined || y === undefined ? [] : [[name, { x, y }]])));
}
