// Where the user wants nodes drawn. That comes from the graph's positions, which also give h, or the Places field.

/** @import { Edge, Graph } from "../../api/types.js" */
/** @import { Point } from "../../stage/pen.js" */
import { call } from "../../api/client.js";
import { Failure } from "../../api/failure.js";
import { shorten } from "../../common/format.js";
import { t } from "../../common/language.js";
import { requestEdit } from "../../problem/form.js";

/**
 * Converts positions, which have any unit and y upwards, to the drawing's coordinates, which have y downwards.
 * @param {Graph} graph
 * @param {number} spacing The distance wanted between the closest two nodes, side by side.
 * @returns {Map<string, Point>}
 */
export function scalePositions(graph, spacing) {
  const positions = positionsOf(graph);
  const points = [...positions.values()];
  // A card is about twice as wide as it is high, so a vertical gap counts double.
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
 * Has the server parse the Places field. Places only affect the drawing, so they are never sent with a search.
 * @param {string} text
 * @param {Edge[]} edges
 * @param {AbortSignal} signal
 * @returns {Promise<Map<string, Point>>}
 */
export async function readPlaces(text, edges, signal) {
  if (text.trim() === "") return new Map();
  // The edges are sent with no h and no goal, so any h in the response is a line of Places with only one number.
  const problem = { graph: { edges, nodeText: text } };
  /** @type {{graph: Graph}} */
  const { graph } = await call("describe", problem, signal).catch((error) => {
    const { message, field } = Failure.from(error);
    throw new Failure(message, field && "places");
  });
  const [nodeWithH] = Object.keys(graph.heuristic ?? {});
  if (nodeWithH === undefined) return positionsOf(graph);
  throw new Failure(t`give “${shorten(nodeWithH, 40)}” two numbers, x and y; an h goes in Estimates`, "places");
}

/**
 * Writes the nodes' positions into the Places field.
 * @param {Map<string, Point>} places
 */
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
