// Where cells are in the drawing, whose origin is the centre of the top left one.

/** @import { Camera } from "../../stage/camera.js" */
/** @import { Point, Size } from "../../stage/pen.js" */

export const SIDE = 64;

/** @typedef {{left: number, top: number, right: number, bottom: number}} Region Columns and rows; the ends are outside it. */

/** @param {Point} cell A column and a row. */
export function centreOf({ x, y }) {
  return { x: x * SIDE, y: y * SIDE };
}

/** @param {Point} point */
export function cellUnder({ x, y }) {
  return { x: Math.floor(x / SIDE + 0.5), y: Math.floor(y / SIDE + 0.5) };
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
