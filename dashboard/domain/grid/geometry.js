// Converts between cells and the drawing's coordinates, whose origin is the centre of the top left cell.

/** @import { Camera } from "../../stage/camera.js" */
/** @import { Point, Size } from "../../stage/pen.js" */

export const CELL_SIZE = 64;

/**
 * @typedef {{left: number, top: number, right: number, bottom: number}} Region A rectangle of cells. `right` and
 *   `bottom` are exclusive.
 */

/** @param {Point} cell A column and a row. */
export function centreOf({ x, y }) {
  return { x: x * CELL_SIZE, y: y * CELL_SIZE };
}

/** @param {Point} point */
export function cellUnder({ x, y }) {
  return { x: Math.floor(x / CELL_SIZE + 0.5), y: Math.floor(y / CELL_SIZE + 0.5) };
}

/**
 * @param {Camera} camera
 * @param {Size} map
 * @returns {Region}
 */
export function visibleRegion(camera, { width, height }) {
  const first = cellUnder(camera.toWorld({ x: 0, y: 0 }));
  const last = cellUnder(camera.toWorld({ x: camera.width, y: camera.height }));
  const [right, bottom] = [Math.min(width, last.x + 1), Math.min(height, last.y + 1)];
  return { left: Math.max(0, first.x), top: Math.max(0, first.y), right, bottom };
}
