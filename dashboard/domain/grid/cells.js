// Draws the details of a map: the cells' outlines and values, the grid lines, and the row and column numbers.

/** @import { TreeNode } from "../../search/replay.js" */
/** @import { Card, Frame } from "../../stage/cards.js" */
/** @import { Region } from "./geometry.js" */
/** @import { GridMap } from "./map.js" */
/** @import { Overlay } from "./overlay.js" */
import { decimal } from "../../common/format.js";
import { ORIGIN } from "../../stage/cards.js";
import { CELL_SIZE, centreOf } from "./geometry.js";
import { WATER } from "./map.js";

/** The smallest cells, in pixels, that get grid lines, that show one value, and that show g, h and f. */
const MIN_SIZE_FOR_LINES = 9;
export const MIN_SIZE_FOR_ONE_VALUE = 22;
const MIN_SIZE_FOR_ALL_VALUES = 42;
/** The narrowest character that can be read, in pixels, with its share of the cell's margin. */
const MIN_CHARACTER_WIDTH = 7.5;

/** @type {Card} */
export const CELL_CARD = {
  width: CELL_SIZE,
  height: CELL_SIZE,
  radius: 5,
  rowGap: 0,
  drawContent(pen, node, scene) {
    const names = valueNamesOf(scene.traits);
    names.forEach((name, row) => {
      const style = { size: 15, weight: row === names.length - 1 ? 700 : 450, maxWidth: CELL_SIZE - 8 };
      const y = (row - (names.length - 1) / 2) * 16.5;
      pen.text(`${name} ${decimal(node[name])}`, { x: 0, y }, { ...style, colour: scene.styleOf(node).ink });
    });
  },
};

/**
 * @param {{hasH: boolean, hasF: boolean}} traits
 * @returns {("g" | "h" | "f")[]} The values to show. OPEN is ordered by the last.
 */
function valueNamesOf({ hasH, hasF }) {
  return hasH && hasF ? ["g", "h", "f"] : ["g"];
}

/**
 * @param {Frame} frame
 * @param {GridMap} map
 * @param {Region} region
 * @param {Overlay | undefined} overlay
 * @returns {TreeNode[]} The nodes of the cells in the region.
 */
export function drawCells(frame, map, { left, top, right, bottom }, overlay) {
  const { pen, camera } = frame;
  const cells = [];
  for (let y = top; y < bottom; y += 1) for (let x = left; x < right; x += 1) cells.push(y * map.width + x);
  const nodes = cells.flatMap((cell) => overlay?.nodeAt(cell) ?? []);
  const room = valuesThatFit(nodes, frame);
  for (const cell of cells) {
    const centre = camera.toScreen(centreOf(map.pointOf(cell)));
    pen.at(centre, camera.scale, () => drawCell(frame, overlay?.nodeAt(cell), groundLabel(map, cell), room));
  }
  return nodes;
}

/**
 * @param {GridMap} map
 * @param {number} cell
 */
function groundLabel(map, cell) {
  if (map.isWater(cell)) return WATER;
  return map.isWall(cell) || map.costOf(cell) === 1 ? "" : decimal(map.costOf(cell));
}

/**
 * How many values fit in a cell. The longest value decides, so that all cells look alike.
 * @param {TreeNode[]} nodes
 * @param {Frame} frame
 */
function valuesThatFit(nodes, { camera }) {
  const side = CELL_SIZE * camera.scale;
  const values = new Set(nodes.flatMap(({ g, f }) => [g, f]));
  const length = Math.max(...[...values].map((value) => decimal(value).length));
  if (side >= Math.max(MIN_SIZE_FOR_ALL_VALUES, (length + 2) * MIN_CHARACTER_WIDTH)) return "all";
  return side >= length * MIN_CHARACTER_WIDTH ? "one" : "none";
}

/**
 * Draws a cell whose centre is at the pen's origin.
 * @param {Frame} frame
 * @param {TreeNode | undefined} node
 * @param {string} ground What a cell that has no node shows.
 * @param {ReturnType<valuesThatFit>} room
 */
function drawCell({ pen, scene }, node, ground, room) {
  if (!node) {
    if (ground) pen.text(ground, ORIGIN, { size: 24, colour: "muted", maxWidth: 50 });
    return;
  }
  const { stroke, ink } = scene.styleOf(node);
  if (!["faint", "line", "path"].includes(stroke.colour) || stroke.dash) {
    pen.box(ORIGIN, { width: CELL_SIZE - 5, height: CELL_SIZE - 5 }, { radius: CELL_CARD.radius, stroke });
  }
  if (room === "all") CELL_CARD.drawContent(pen, node, scene);
  if (room === "one")
    pen.text(decimal(scene.traits.hasF ? node.f : node.g), ORIGIN, { size: 28, colour: ink, maxWidth: CELL_SIZE - 10 });
  if (node.wasReopened) pen.text("↺", { x: 22, y: 22 }, { size: 16, colour: "reopened", weight: 700 });
}

/**
 * @param {Frame} frame
 * @param {Region} region
 */
export function drawLines({ pen, camera }, { left, top, right, bottom }) {
  const corner = camera.toScreen(centreOf({ x: left - 0.5, y: top - 0.5 }));
  const side = CELL_SIZE * camera.scale;
  const [width, height] = [(right - left) * side, (bottom - top) * side];
  pen.stroke({ colour: "line", width: 1 }, (context) => {
    context.rect(corner.x, corner.y, width, height);
    if (side < MIN_SIZE_FOR_LINES) return;
    for (let x = 1; x < right - left; x += 1) context.rect(corner.x + x * side, corner.y, 0, height);
    for (let y = 1; y < bottom - top; y += 1) context.rect(corner.x, corner.y + y * side, width, 0);
  });
}

/**
 * Draws the row and column numbers. They stay on the screen when the map's edge is scrolled off it.
 * @param {Frame} frame
 * @param {GridMap} map
 * @param {Region} region
 */
export function drawAxes({ pen, camera }, map, { left, top, right, bottom }) {
  const corner = camera.toScreen(centreOf({ x: -0.5, y: -0.5 }));
  const interval = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((step) => step * CELL_SIZE * camera.scale >= 28) ?? 1000;
  const style = /** @type {const} */ ({ size: 10, colour: "muted", fill: "surface", weight: 500 });
  for (let x = Math.ceil(left / interval) * interval; x < right; x += interval) {
    pen.label(String(x), { x: camera.toScreen(centreOf({ x, y: 0 })).x, y: Math.max(9, corner.y - 10) }, style);
  }
  for (let y = top; y < bottom; y += 1) {
    if (map.rowNumber(y) % interval !== 0) continue;
    const text = String(map.rowNumber(y));
    const half = 5 + 3 * text.length;
    pen.label(text, { x: Math.max(half, corner.x - half - 2), y: camera.toScreen(centreOf({ x: 0, y })).y }, style);
  }
}
