// Boards as the server writes them: "2 8 3/1 6 4/7 0 5". Only the server parses other forms.

/** @typedef {{width: number, height: number, tiles: number[]}} Board */

/** Larger boards cannot be read at the size of a tree's node or a table's row. */
const MAX_SMALL_CELLS = 25;

/** @param {Board} board */
export function isSmall({ tiles }) {
  return tiles.length <= MAX_SMALL_CELLS;
}

/**
 * @param {string} state
 * @returns {Board}
 */
export function readBoard(state) {
  const height = state.split("/").length;
  const tiles = state.split(/[ /]/).map(Number);
  return { width: tiles.length / height, height, tiles };
}

/** @param {Board} board */
export function writeBoard({ width, height, tiles }) {
  return Array.from({ length: height }, (_, row) => tiles.slice(row * width, (row + 1) * width).join(" ")).join("/");
}

/**
 * Moves the blank, in place.
 * @param {Board} board
 * @param {string} move U, D, L or R.
 * @returns {boolean} Whether the blank can go that way.
 */
export function moveBlank({ width, height, tiles }, move) {
  const blank = tiles.indexOf(0);
  const row = Math.floor(blank / width) + Number(move === "D") - Number(move === "U");
  const column = (blank % width) + Number(move === "R") - Number(move === "L");
  if (row < 0 || row >= height || column < 0 || column >= width) return false;
  tiles[blank] = tiles[row * width + column];
  tiles[row * width + column] = 0;
  return true;
}

/**
 * Slides a tile towards the blank, with any that lie between them.
 * @param {Board} board
 * @param {number} tile
 * @returns {boolean} Whether the tile is in the blank's row or column.
 */
export function slideTile(board, tile) {
  const { width, tiles } = board;
  const [cell, blank] = [tiles.indexOf(tile), tiles.indexOf(0)];
  const isInColumn = cell % width === blank % width;
  if (!isInColumn && Math.floor(cell / width) !== Math.floor(blank / width)) return false;
  const [backward, forward] = isInColumn ? "UD" : "LR";
  while (tiles[cell] !== 0) moveBlank(board, cell < blank ? backward : forward);
  return true;
}

/**
 * @param {string} move
 * @returns {string}
 */
export function opposite(move) {
  return "DURL"["UDLR".indexOf(move)];
}
