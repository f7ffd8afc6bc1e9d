// What each tool does to a map.

/** @import { Point } from "../../stage/pen.js" */
/** @import { GridMap } from "./map.js" */
import { t } from "../../common/language.js";
import { FLOOR, WALL } from "./map.js";

/** @typedef {(cell: number) => boolean} Brush Applies a tool to a cell, and says whether the map changed. */

/** @type {Record<string, () => string>} */
export const HINTS = {
  move: () => t`Drag the start or a goal. Drag elsewhere to pan.`,
  wall: () => t`Click or drag to paint walls.`,
  terrain: () => t`Click or drag to paint cells that cost more to enter.`,
  erase: () => t`Click or drag to clear cells.`,
  start: () => t`Click a cell to start there.`,
  goal: () => t`Click a cell to make it the only goal.`,
  goals: () => t`Click a cell to add a goal, or a goal to remove it.`,
};

/**
 * @param {GridMap} map The map that the brush changes.
 * @param {string} tool
 * @param {{pressedCell: number, cost: string}} stroke The cell that was pressed, and the terrain's digit.
 * @returns {{brush: Brush, fillsGaps: boolean}} `fillsGaps` is true if the cells that a fast drag skips are painted
 *   too.
 */
export function brushFor(map, tool, { pressedCell, cost }) {
  const symbol = { wall: WALL, erase: FLOOR, terrain: cost }[tool];
  if (symbol) return { brush: painter(map, map.symbols.indexOf(symbol)), fillsGaps: true };
  const place = endpointPlacer(map, tool, pressedCell);
  /** @type {Brush} */
  const brush = (cell) => {
    const before = String([map.start, map.goals]);
    if (!map.isWall(cell)) place(cell);
    return String([map.start, map.goals]) !== before;
  };
  return { brush, fillsGaps: false };
}

/**
 * @param {GridMap} map
 * @param {string} tool
 * @param {number} pressedCell
 * @returns {(cell: number) => void} Puts the start or a goal on a cell.
 */
function endpointPlacer(map, tool, pressedCell) {
  if (tool === "start" || (tool === "move" && pressedCell === map.start)) return (cell) => (map.start = cell);
  const others = tool === "goal" ? [] : map.goals.filter((goal) => goal !== pressedCell);
  const removes = tool === "goals" && map.goals.includes(pressedCell) && others.length > 0;
  return (cell) => (map.goals = removes || others.includes(cell) ? others : [...others, cell]);
}

/**
 * @param {GridMap} map
 * @param {number} index The index of the symbol to paint.
 * @returns {Brush}
 */
function painter(map, index) {
  const protectedCells = new Set(map.costs[index] === Infinity ? map.endpoints : []);
  return (cell) => {
    if (protectedCells.has(cell) || map.cells[cell] === index) return false;
    map.cells[cell] = index;
    return true;
  };
}

/**
 * The cells along a line. Each shares a side with the last, so a quickly drawn wall has no diagonal gap.
 * @param {Point} from This cell is not included.
 * @param {Point} to
 */
export function* lineBetween(from, to) {
  const [across, down] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
  for (let [x, y] = [0, 0]; x < across || y < down;) {
    if ((2 * x + 1) * down < (2 * y + 1) * across) x += 1;
    else y += 1;
    yield { x: from.x + x * Math.sign(to.x - from.x), y: from.y + y * Math.sign(to.y - from.y) };
  }
}
