// A small board on the canvas, with its g, h and f at its side.

/** @import { Card } from "../../stage/cards.js" */
/** @import { Colour, Pen } from "../../stage/pen.js" */
/** @import { Board } from "./board.js" */
import { decimal } from "../../common/format.js";
import { DETAIL_SCALE } from "../../stage/cards.js";
import { readBoard } from "./board.js";

const TILE_SIZE = 21;
const PADDING = 5;
/** The room beside the board for g, h and f, when they are whole numbers and when they may have fractions. */
const VALUES_WIDTH = 40;
const FRACTIONAL_VALUES_WIDTH = 62;

/**
 * @param {Board} board
 * @param {boolean} hasFractions
 * @returns {Card} The card for all boards of that size.
 */
export function boardCard({ width, height }, hasFractions) {
  const valuesWidth = hasFractions ? FRACTIONAL_VALUES_WIDTH : VALUES_WIDTH;
  return {
    width: width * TILE_SIZE + 2 * PADDING + valuesWidth,
    height: Math.max(3, height) * TILE_SIZE + 2 * PADDING,
    radius: 7,
    rowGap: 26,
    drawContent(pen, node, scene) {
      const { ink } = scene.styleOf(node);
      drawBoard(pen, readBoard(node.state), ink, -valuesWidth / 2);
      if (pen.scale < DETAIL_SCALE) return;
      const { hasF, hasH } = scene.traits;
      const names = /** @type {const} */ (["g", "h", "f"]).filter((name) => ({ g: true, h: hasH, f: hasF })[name]);
      names.forEach((name, row) => {
        const centre = { x: (width * TILE_SIZE + PADDING) / 2, y: (row - (names.length - 1) / 2) * TILE_SIZE };
        const isSortKey = row === names.length - 1;
        const style = {
          size: 14,
          colour: isSortKey ? ink : "muted",
          weight: isSortKey ? 750 : 500,
          maxWidth: valuesWidth - 2,
        };
        pen.text([`${name} ${decimal(node[name])}`, decimal(node[name])], centre, style);
      });
    },
  };
}

/**
 * @param {Pen} pen
 * @param {Board} board
 * @param {Colour} colour
 * @param {number} middle The x of the board's centre.
 */
function drawBoard(pen, { width, height, tiles }, colour, middle) {
  const centres = tiles.map((_, cell) => ({
    x: ((cell % width) - (width - 1) / 2) * TILE_SIZE + middle,
    y: (Math.floor(cell / width) - (height - 1) / 2) * TILE_SIZE,
  }));
  const side = TILE_SIZE - 2;
  pen.stroke({ colour: "faint", width: 0.6 }, (context) => {
    for (const { x, y } of centres) context.rect(x - TILE_SIZE / 2, y - TILE_SIZE / 2, TILE_SIZE, TILE_SIZE);
  });
  const style = { size: tiles.length > 10 ? 13 : 15, colour, weight: 600, maxWidth: TILE_SIZE + 1 };
  // Either every tile shows its number, or none does.
  const isLegible = pen.scale >= DETAIL_SCALE && pen.fits(String(tiles.length - 1), style);
  tiles.forEach((tile, cell) => {
    if (tile === 0) pen.box(centres[cell], { width: side, height: side }, { radius: 2, fill: "faint" });
    else if (isLegible) pen.text(String(tile), centres[cell], style);
  });
}
