// Shows boards as HTML elements.

/** @import { Board } from "./board.js" */
import { create } from "../../common/dom.js";
import { writeBoard } from "./board.js";

/** A board whose tiles slide to their new cells. */
export class SlidingBoard {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  /** @param {Board | undefined} board */
  show(board) {
    this.element.ariaDescription = board ? writeBoard(board) : null;
    if (!board) return this.element.replaceChildren();
    const { width, height, tiles } = board;
    if (this.element.children.length !== tiles.length - 1) {
      this.element.replaceChildren(...tiles.slice(1).map((_, index) => createTile(index + 1)));
    }
    this.element.style.setProperty("--columns", String(width));
    this.element.style.setProperty("--rows", String(height));
    this.element.classList.toggle("dense", Math.max(width, height) > 8);
    this.element.querySelectorAll("span").forEach((tile, index) => {
      const cell = tiles.indexOf(index + 1);
      tile.style.translate = `${(cell % width) * 100}% ${Math.floor(cell / width) * 100}%`;
    });
  }
}

/** @param {number} number */
function createTile(number) {
  const tile = create("span", "tile", String(number));
  tile.dataset.tile = String(number);
  return tile;
}

/**
 * Creates a small picture of a board, for a table or a sentence.
 * @param {Board} board
 */
export function smallBoard(board) {
  const cells = board.tiles.map((tile) => (tile === 0 ? create("span", "blank") : create("span", "", String(tile))));
  const element = create("span", "small-board", ...cells);
  element.style.setProperty("--columns", String(board.width));
  element.role = "img";
  element.ariaLabel = writeBoard(board);
  return element;
}
