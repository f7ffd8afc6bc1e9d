// Places a graph's nodes by stress majorization: distances on the page follow distances in edges. Nothing is
// random, so a link gives everyone the same picture.

/** @import { Edge, GraphSummary } from "../../api/types.js" */
/** @import { Point, Size } from "../../stage/pen.js" */
import { boxContains } from "../../stage/cards.js";

const MAX_NODES = 150;
const MAX_EDGES = 600;
const ITERATIONS = 120;
/** The preferred gap between two cards that an edge joins. */
const GAP = 112;
/** The smallest gap between two cards that leaves room for an edge's cost. */
const MIN_GAP = 60;

/**
 * Whether a graph is small enough to be read on a screen.
 * @param {GraphSummary} summary
 */
export function isDrawable({ nodeCount = 0, edgeCount = 0 }) {
  return nodeCount <= MAX_NODES && edgeCount <= MAX_EDGES;
}

/**
 * @param {string[]} names The nodes' names, with any start first.
 * @param {Edge[]} edges
 * @param {Map<string, Point>} fixedPlaces The positions of the nodes that must not move.
 * @param {Size} card
 * @returns {Map<string, Point>}
 */
export function layOutGraph(names, edges, fixedPlaces, card) {
  const hops = hopCounts(edges, names);
  const edgeLength = card.width + GAP;

  // The first guess has a column for each distance from the start, so that the search runs from left to right.
  const places = names.map((name, index) => {
    const column = names.map((_, other) => other).filter((other) => hops[0][other] === hops[0][index]);
    const row = column.indexOf(index) - (column.length - 1) / 2 + Math.sin(index) / 10;
    return { x: hops[0][index] * edgeLength, y: row * edgeLength, ...fixedPlaces.get(name) };
  });
  for (let iteration = 0; iteration < ITERATIONS; iteration += 1) {
    names.forEach((name, index) => {
      if (!fixedPlaces.has(name) && names.length > 1) places[index] = bestPlace(index, places, hops[index], edgeLength);
    });
  }
  const settled = places.filter((_, index) => fixedPlaces.has(names[index]));
  names.forEach((name, index) => {
    if (fixedPlaces.has(name)) return;
    places[index] = nearestFreePlace(places[index], settled, card);
    settled.push(places[index]);
  });
  return new Map(names.map((name, index) => [name, places[index]]));
}

/**
 * Follows a spiral out from the wanted point to the first place that is clear of the other cards.
 * @param {Point} wanted
 * @param {Point[]} others
 * @param {Size} card
 */
function nearestFreePlace(wanted, others, card) {
  const exclusionBox = { width: 2 * (card.width + MIN_GAP), height: 2 * (card.height + MIN_GAP) };
  for (let turn = 0; ; turn += 1) {
    const radius = 16 * Math.sqrt(turn);
    const angle = 2.4 * turn;
    const place = { x: wanted.x + radius * Math.cos(angle), y: wanted.y + radius * Math.sin(angle) };
    if (!others.some((other) => boxContains(exclusionBox, other, place))) return place;
  }
}

/**
 * One step of stress majorization: the weighted mean of the points at the ideal distance from each other node.
 * @param {number} index
 * @param {Point[]} places
 * @param {number[]} hops
 * @param {number} edgeLength
 */
function bestPlace(index, places, hops, edgeLength) {
  const { x, y } = places[index];
  const sum = { x: 0, y: 0, weight: 0 };
  places.forEach((other, otherIndex) => {
    if (otherIndex === index) return;
    const weight = hops[otherIndex] ** -2;
    const stretch = (hops[otherIndex] * edgeLength) / (Math.hypot(x - other.x, y - other.y) || 1);
    sum.x += weight * (other.x + (x - other.x) * stretch);
    sum.y += weight * (other.y + (y - other.y) * stretch);
    sum.weight += weight;
  });
  return { x: sum.x / sum.weight, y: sum.y / sum.weight };
}

/**
 * The number of edges on a shortest path between every two nodes, ignoring the edges' directions.
 * @param {Edge[]} edges
 * @param {string[]} names
 */
function hopCounts(edges, names) {
  /** @type {number[][]} */
  const neighbours = names.map(() => []);
  for (const edge of edges) {
    const [source, target] = [names.indexOf(edge.source), names.indexOf(edge.target)];
    neighbours[source].push(target);
    neighbours[target].push(source);
  }
  const unreachable = Math.ceil(Math.sqrt(names.length));
  return names.map((_, origin) => {
    const reached = new Map([[origin, 0]]);
    for (const [node, hops] of reached) {
      for (const next of neighbours[node]) if (!reached.has(next)) reached.set(next, hops + 1);
    }
    return names.map((_, node) => reached.get(node) ?? unreachable);
  });
}
