// Routes edges round nodes, and places their costs where nothing covers them. Lengths are in the drawing's units.

/** @import { Edge, Graph } from "../../api/types.js" */
/** @import { Point, Size } from "../../stage/pen.js" */
import { boxContains } from "../../stage/cards.js";
import { curveBetween } from "../../stage/curve.js";

/** The distance between parallel edges. */
const PARALLEL_EDGE_GAP = 44;
/** The sideways offsets that are tried in order, to take an edge round a node in its way. */
const DETOURS = [0, 30, -30, 60, -60, 90, -90, 130, -130];
/** The fractions of an edge's length at which its cost may be drawn, the best first. */
const COST_POSITIONS = [0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82, 0.1, 0.9];
const CLEARANCE = 5;
/** The cell size of the spatial hash that finds the edges under a cost. */
const HASH_CELL_SIZE = 16;

/** @typedef {{edge: Edge, points: Point[], isCheapest: boolean}} Route */

/**
 * @param {Graph} graph
 * @param {Map<string, Point>} places
 * @param {Size} card
 * @returns {Route[]}
 */
export function routeEdges({ edges, undirected }, places, card) {
  const centres = [...places.values()];
  const clearanceBox = { width: card.width + 2 * CLEARANCE, height: card.height + 2 * CLEARANCE };
  const bundles = Map.groupBy(edges, ({ source, target }) => [source, target].sort().join("\n"));
  return [...bundles.values()].flatMap((bundle) => {
    const { source, target } = bundle[0];
    const [from, to] = [source, target].map((name) => /** @type {Point} */ (places.get(name)));
    /** @param {number} detour */
    const curves = (detour) =>
      bundle.map((_, index) => {
        const offset = index - (source === target ? 0 : (bundle.length - 1) / 2);
        return curveBetween(card, from, to, offset * PARALLEL_EDGE_GAP + detour);
      });
    const span = { width: Math.abs(to.x - from.x) + 3 * card.width, height: Math.abs(to.y - from.y) + 3 * card.width };
    const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 };
    const near = centres.filter((centre) => centre !== from && centre !== to && boxContains(span, middle, centre));
    const detour = DETOURS.find((detour) =>
      curves(detour).every(
        (points) => !points.some((point) => near.some((centre) => boxContains(clearanceBox, centre, point))),
      ),
    );
    return curves(detour ?? 0).map((points, index) => {
      const edge = bundle[index];
      // Of parallel edges, a search keeps the cheapest.
      const parallel = bundle.filter((other) => undirected || other.source === edge.source);
      const isCheapest = edge === parallel.reduce((best, other) => (other.cost < best.cost ? other : best));
      return { edge, points: edge.source === source ? points : points.reverse(), isCheapest };
    });
  });
}

/**
 * @param {Route[]} routes
 * @param {Size[]} sizes The size of each route's cost label.
 * @param {(Point & Size)[]} nodes
 * @returns {(Point | undefined)[]} The centre of each label, or undefined if it has no room at this size.
 */
export function placeCosts(routes, sizes, nodes) {
  const occupied = [...nodes];
  const isCrossed = crossingTest(routes);
  /** @type {(Point | undefined)[]} */
  const places = [];
  // Short edges go first, since they have the fewest places to choose from.
  const order = [...routes.keys()].sort((first, second) => length(routes[first]) - length(routes[second]));
  for (const index of order) {
    const { points } = routes[index];
    const { width, height } = sizes[index];
    const onEdge = points.length === 0 ? [] : COST_POSITIONS.map((along) => points[Math.floor(along * points.length)]);
    const beside = onEdge.flatMap(({ x, y }) => [
      ...[-height, height].map((down) => ({ x, y: y + down * 0.6 })),
      ...[-width, width].map((right) => ({ x: x + right * 0.5, y })),
    ]);
    /** @param {Point} spot */
    const isFree = (spot) =>
      !occupied.some((box) => boxContains({ width: box.width + width, height: box.height + height }, box, spot));
    // Crossings are avoided, since a cost there could belong to either edge.
    const place =
      onEdge.find((spot) => !isCrossed(spot, sizes[index], index) && isFree(spot)) ??
      onEdge.find(isFree) ??
      beside.find(isFree);
    if (place) occupied.push({ ...place, width, height });
    places[index] = place;
  }
  return places;
}

/** @param {Route} route */
function length({ points }) {
  const [first, last] = [points[0], points[points.length - 1]];
  return first ? Math.hypot(last.x - first.x, last.y - first.y) : 0;
}

/**
 * @param {Route[]} routes
 * @returns {(centre: Point, size: Size, ownIndex: number) => boolean} Whether another route passes under a box.
 */
function crossingTest(routes) {
  /** @type {(x: number, y: number) => number} */
  const squareOf = (x, y) => Math.round(x / HASH_CELL_SIZE) * 1e6 + Math.round(y / HASH_CELL_SIZE);
  /** @type {Map<number, number>} The index of the route in each square, or -1 for several. */
  const owners = new Map();
  routes.forEach(({ points }, index) => {
    for (const { x, y } of points) {
      const square = squareOf(x, y);
      const isShared = owners.has(square) && owners.get(square) !== index;
      owners.set(square, isShared ? -1 : index);
    }
  });
  return ({ x, y }, { width, height }, ownIndex) =>
    [-0.3, 0, 0.3].some((across) =>
      [-0.4, 0, 0.4].some(
        (down) => (owners.get(squareOf(x + across * width, y + down * height)) ?? ownIndex) !== ownIndex,
      ),
    );
}
