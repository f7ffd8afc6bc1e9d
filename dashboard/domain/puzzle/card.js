// A small board on the canvas, with its g, h and f at its side.

/** @import { Card } from "../../stage/cards.js" */
/** @import { Colour, Pen } from "../../stage/pen.js" */
/** @import { Board } from "./board.js" */
import { decimal } from "../../common/format.js";
import { DETAIL_SCALE } from "../../stage/cards.js";
import { readBoard } from "./board.js";

const CELL = 21;
const PADDING = 5;
/** For the values, whole or not. */
const [SIDE, WIDE_SIDE] = [40, 62];

/**
 * @param {Board} board
 * @param {boolean} hasFractions
 * @returns {Card} For every board of that size.
 */
export function boardCard({ width, height }, hasFractions) {
  const side = hasFractions ? WIDE_SIDE : SIDE;
  return {
    width: width * CELL + 2 * PADDING + side,
    height: Math.max(3, height) * CELL + 2 * PADDING,
    radius: 7,
    rowGap: 26,
    drawContent(pen, node, scene) {
      const { ink } = scene.styleOf(node);
      drawBoard(pen, readBoard(node.state), ink, -side / 2);
      if (pen.scale < DETAIL_SCALE) return;
      const { hasF, hasH } = scene.traits;
      const names = /** @type {const} */ (["g", "h", "f"]).filter((name) => ({ g: true, h: hasH, f: hasF })[name]);
      names.forEach((name, row) => {
        const centre = { x: (width * CELL + PADDING) / 2, y: (row - (names.length - 1) / 2) * CELL };
        const isKey = row === names.length - 1;
        const style = { size: 14, colour: isKey ? ink : "muted", weight: isKey ? 750 : 500, maxWidth: side - 2 };
        pen.text([`${name} ${decimal(node[name])}`, decimal(node[name])], centre, style);
      });
    },
  };
}

/**
 * @param {Pen} pen
 * @param {Board} board
 * @param {Colour} colour
 * @param {number} middle Its x.
 */
function drawBoard(pen, { width, height, tiles }, colour, middle) {
  const centres = tiles.map((_, cell) => ({
    x: ((cell % width) - (width - 1) / 2) * CELL + middle,
    y: (Math.floor(cell / width) - (height - 1) / 2) * CELL,
  }));
  const side = CELL - 2;
  pen.stroke({ colour: "faint", width: 0.6 }, (context) => {
    for (const { x, y } of centres) context.rect(x - CELL / 2, y - CELL / 2, CELL, CELL);
  });
  const style = { size: tiles.length > 10 ? 13 : 15, colour, weight: 600, maxWidth: CELL + 1 };
  // All the tiles have their numbers, or none.
  const isLegible = pen.scale >= DETAIL_SCALE && pen.fits(String(tiles.length - 1), style);
  tiles.forEach((tile, cell) => {
    if (tile === 0) pen.box(centres[cell], { width: side, height: side }, { radius: 2, fill: "faint" });
    else if (isLegible) pen.text(String(tile), centres[cell], style);
  });
}
