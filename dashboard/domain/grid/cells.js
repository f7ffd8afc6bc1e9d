// What large cells have room for: outlines, values, and the numbers of rows and columns.

/** @import { TreeNode } from "../../search/replay.js" */
/** @import { Card, Frame } from "../../stage/cards.js" */
/** @import { Region } from "./geometry.js" */
/** @import { GridMap } from "./map.js" */
/** @import { Overlay } from "./overlay.js" */
import { decimal } from "../../common/format.js";
import { ORIGIN } from "../../stage/cards.js";
import { SIDE, centreOf } from "./geometry.js";

/** The least side of a cell, in pixels, for lines between cells, for one value, and for all three. */
const LINES_SIDE = 9;
export const ONE_VALUE_SIDE = 22;
const ALL_VALUES_SIDE = 42;
/** In pixels, with its share of the margin. A narrower one could not be read. */
const MIN_CHARACTER_WIDTH = 7.5;

/** @type {Card} */
export const CELL = {
  width: SIDE,
  height: SIDE,
  radius: 5,
  rowGap: 0,
  drawContent(pen, node, scene) {
    const names = namesOf(scene.traits);
    names.forEach((name, row) => {
      const style = { size: 15, weight: row === names.length - 1 ? 700 : 450, maxWidth: SIDE - 8 };
      const y = (row - (names.length - 1) / 2) * 16.5;
      pen.text(`${name} ${decimal(node[name])}`, { x: 0, y }, { ...style, colour: scene.styleOf(node).ink });
    });
  },
};

/**
 * @param {{hasH: boolean, hasF: boolean}} traits
 * @returns {("g" | "h" | "f")[]} The last orders OPEN.
 */
function namesOf({ hasH, hasF }) {
  return hasH && hasF ? ["g", "h", "f"] : ["g"];
}

/**
 * @param {Frame} frame
 * @param {GridMap} map
 * @param {Region} region
 * @param {Overlay | undefined} overlay
 * @returns {TreeNode[]} Those that are in view.
 */
export function drawCells(frame, map, { left, top, right, bottom }, overlay) {
  const { pen, camera } = frame;
  const cells = [];
  for (let y = top; y < bottom; y += 1) for (let x = left; x < right; x += 1) cells.push(y * map.width + x);
  const nodes = cells.flatMap((cell) => overlay?.nodeAt(cell) ?? []);
  const room = roomFor(nodes, frame);
  for (const cell of cells) {
    const centre = camera.toScreen(centreOf(map.pointOf(cell)));
    pen.at(centre, camera.scale, () => drawCell(frame, overlay?.nodeAt(cell), map.costOf(cell), room));
  }
  return nodes;
}

/**
 * How many values each cell shows. The longest decides for all.
 * @param {TreeNode[]} nodes
 * @param {Frame} frame
 */
function roomFor(nodes, { camera }) {
  const side = SIDE * camera.scale;
  const values = new Set(nodes.flatMap(({ g, f }) => [g, f]));
  const length = Math.max(...[...values].map((value) => decimal(value).length));
  if (side >= Math.max(ALL_VALUES_SIDE, (length + 2) * MIN_CHARACTER_WIDTH)) return "all";
  return side >= length * MIN_CHARACTER_WIDTH ? "one" : "none";
}

/**
 * Draws about the cell's centre.
 * @param {Frame} frame
 * @param {TreeNode | undefined} node
 * @param {number} cost
 * @param {ReturnType<roomFor>} room
 */
function drawCell({ pen, scene }, node, cost, room) {
  if (!node) {
    if (cost !== 1 && cost !== Infinity) pen.text(decimal(cost), ORIGIN, { size: 24, colour: "muted", maxWidth: 50 });
    return;
  }
  const { stroke, ink } = scene.styleOf(node);
  if (!["faint", "line", "path"].includes(stroke.colour) || stroke.dash) {
    pen.box(ORIGIN, { width: SIDE - 5, height: SIDE - 5 }, { radius: CELL.radius, stroke });
  }
  if (room === "all") CELL.drawContent(pen, node, scene);
  if (room === "one")
    pen.text(decimal(scene.traits.hasF ? node.f : node.g), ORIGIN, { size: 28, colour: ink, maxWidth: SIDE - 10 });
  if (node.wasReopened) pen.text("↺", { x: 22, y: 22 }, { size: 16, colour: "reopened", weight: 700 });
}

/**
 * @param {Frame} frame
 * @param {Region} region
 */
export function drawLines({ pen, camera }, { left, top, right, bottom }) {
  const corner = camera.toScreen(centreOf({ x: left - 0.5, y: top - 0.5 }));
  const side = SIDE * camera.scale;
  const [width, height] = [(right - left) * side, (bottom - top) * side];
  pen.stroke({ colour: "line", width: 1 }, (context) => {
    context.rect(corner.x, corner.y, width, height);
    if (side < LINES_SIDE) return;
    for (let x = 1; x < right - left; x += 1) context.rect(corner.x + x * side, corner.y, 0, height);
    for (let y = 1; y < bottom - top; y += 1) context.rect(corner.x, corner.y + y * side, width, 0);
  });
}

/**
 * The numbers stay on the screen when the map's edge does not.
 * @param {Frame} frame
 * @param {GridMap} map
 * @param {Region} region
 */
export function drawAxes({ pen, camera }, map, { left, top, right, bottom }) {
  const corner = camera.toScreen(centreOf({ x: -0.5, y: -0.5 }));
  const every = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((step) => step * SIDE * camera.scale >= 28) ?? 1000;
  const style = /** @type {const} */ ({ size: 10, colour: "muted", fill: "surface", weight: 500 });
  for (let x = Math.ceil(left / every) * every; x < right; x += every) {
    pen.label(String(x), { x: camera.toScreen(centreOf({ x, y: 0 })).x, y: Math.max(9, corner.y - 10) }, style);
  }
  for (let y = top; y < bottom; y += 1) {
    if (map.rowNumber(y) % every !== 0) continue;
    const text = String(map.rowNumber(y));
    const half = 5 + 3 * text.length;
    pen.label(text, { x: Math.max(half, corner.x - half - 2), y: camera.toScreen(centreOf({ x: 0, y })).y }, style);
  }
}
