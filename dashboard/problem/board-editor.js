// The start board, whose tiles slide, and shuffling.

/** @import { Board } from "../search/board.js" */
import { call } from "../api/client.js";
import { Failure } from "../api/failure.js";
import { moveBlank, readBoard, slideTile, writeBoard } from "../search/board.js";
import { SlidingBoard } from "../view/board.js";
import { button, find } from "../view/dom.js";
import { showFieldError } from "./field-error.js";
import { readForm, setField } from "./form.js";
import { goalOf, readWholeNumber } from "./request.js";

/** @type {Record<string, string>} */
const MOVES_BY_KEY = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };

export class BoardEditor {
  #element = find("start-board", HTMLElement);
  #start = new SlidingBoard(this.#element);
  #goal = new SlidingBoard(find("goal-board", HTMLElement));
  #size = find("shuffle-size", HTMLSelectElement);
  #shuffle = button("shuffle", () => this.#askForBoard());
  #shuffling = new AbortController();
  /** @type {Board | undefined} */
  #board;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    this.#element.addEventListener("click", ({ target }) => {
      const tile = target instanceof HTMLElement && target.dataset.tile;
      if (this.#board && tile && slideTile(this.#board, Number(tile))) this.#publish(this.#board);
    });
    this.#element.addEventListener("keydown", (event) => {
      const move = MOVES_BY_KEY[event.key];
      if (!move) return;
      event.preventDefault();
      if (this.#board && moveBlank(this.#board, move)) this.#publish(this.#board);
    });
  }

  /** @param {{start: string, goal: string}} puzzle As the server understood it. */
  show(puzzle) {
    this.#board = readBoard(puzzle.start);
    this.#start.show(this.#board);
    this.#goal.show(readBoard(puzzle.goal));
    const size = `${this.#board.height} × ${this.#board.width}`;
    if (![...this.#size.options].some((option) => option.value === size)) this.#size.add(new Option(size));
    this.#size.value = size;
  }

  /** A shuffle that comes late must not replace a newer problem. */
  stopShuffling() {
    this.#shuffling.abort();
  }

  /** @param {Board} board */
  #publish(board) {
    this.#start.show(board);
    setField("board", writeBoard(board));
    this.onChange();
  }

  async #askForBoard() {
    this.stopShuffling();
    const { signal } = (this.#shuffling = new AbortController());
    const [height, width] = this.#size.value.split("×").map(Number);
    this.#shuffle.ariaBusy = "true";
    try {
      const depth = readWholeNumber(find("shuffle-depth", HTMLInputElement).value, "puzzle.depth");
      const puzzle = { width, height, depth, goal: goalOf(readForm()) };
      const seed = Math.floor(Math.random() * 2 ** 31);
      const exercise = await call("generate-exercise", { seed, puzzle }, signal);
      this.#publish((this.#board = readBoard(exercise.puzzle.start)));
    } catch (error) {
      const failure = Failure.from(error);
      if (!signal.aborted && !showFieldError(failure)) showFieldError(failure, "puzzle.depth");
    } finally {
      this.#shuffle.ariaBusy = null;
    }
  }
}
