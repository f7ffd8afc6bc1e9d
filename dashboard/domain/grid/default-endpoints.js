// Chooses a start and a goal for a map that marks none. They are far apart, and connected without diagonal moves.

/** @import { GridMap } from "./map.js" */

/** @param {GridMap} map It gets the start and the goal that it lacks, unless it has no open cell. */
export function addMissingEndpoints(map) {
  map.start ??= farthestFrom(map, cellInLargestRegion(map));
  const goal = map.start === undefined || map.goals.length > 0 ? undefined : farthestFrom(map, map.start);
  if (goal !== undefined) map.goals = [goal];
}

/**
 * @param {GridMap} map
 * @param {number} cell
 * @returns {number | undefined} Undefined if the cell is a wall.
 */
function farthestFrom(map, cell) {
  const queue = new Int32Array(map.cells.length);
  return queue[floodFill(map, cell, new Uint8Array(map.cells.length), queue) - 1];
}

/**
 * @param {GridMap} map
 * @returns {number} A cell of the map's largest connected region of land, or else of water.
 */
function cellInLargestRegion(map) {
  const seen = new Uint8Array(map.cells.length);
  const queue = new Int32Array(map.cells.length);
  let best = { cell: 0, rank: 0 };
  for (let cell = seen.length - 1; cell >= 0; cell -= 1) {
    const size = seen[cell] || map.isWall(cell) ? 0 : floodFill(map, cell, seen, queue);
    const rank = size > 0 && !map.isWater(cell) ? seen.length + size : size;
    if (rank > best.rank) best = { cell, rank };
  }
  return best.cell;
}

/**
 * Visits, breadth first, every open cell that is connected to `first`.
 * @param {GridMap} map
 * @param {number} first
 * @param {Uint8Array} seen
 * @param {Int32Array} queue Filled with the cells that are reached, the nearest first.
 * @returns {number} The number of cells reached.
 */
function floodFill(map, first, seen, queue) {
  const { width } = map;
  const isInWater = map.isWater(first);
  let length = 0;
  /** @param {number} cell */
  const visit = (cell) => {
    if (cell < 0 || cell >= seen.length || seen[cell] || map.isWall(cell) || map.isWater(cell) !== isInWater) return;
    seen[cell] = 1;
    queue[length++] = cell;
  };
  visit(first);
  for (let index = 0; index < length; index += 1) {
    const cell = queue[index];
    visit(cell - width);
    visit(cell + width);
    if (cell % width > 0) visit(cell - 1);
    if (cell % width < width - 1) visit(cell + 1);
  }
  return length;
}
