// The pictures of the start, whose tiles slide, and of the goal. Each is of the text in its field, or is empty.

/** @import { Problem, Puzzle } from "../../api/types.js" */
/** @import { Settings } from "../../problem/form.js" */
/** @import { Board } from "./board.js" */
import { call } from "../../api/client.js";
import { Failure } from "../../api/failure.js";
import { find } from "../../common/dom.js";
import { form, readForm, requestEdit } from "../../problem/form.js";
import { moveBlank, readBoard, slideTile, writeBoard } from "./board.js";
import { SlidingBoard } from "./elements.js";
import { goalOf } from "./shuffle.js";

/** @type {Record<string, string>} */
const MOVES_BY_KEY = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };

export class BoardEditor {
  #element = find("start-board", HTMLElement);
  #start = new SlidingBoard(this.#element);
  #goal = new SlidingBoard(find("goal-board", HTMLElement));
  /** @type {Board | undefined} */
  #board;
  /** What the board was read from. */
  #text = "";

  constructor() {
    for (const type of ["edit", "search"]) {
      form.addEventListener(type, () => this.#element.classList.toggle("outdated", !this.#isCurrent));
    }
    this.#element.addEventListener("click", ({ target }) => {
      const tile = target instanceof HTMLSpanElement && target.dataset.tile;
      if (tile) this.#change((board) => slideTile(board, Number(tile)));
    });
    this.#element.addEventListener("keydown", (event) => {
      const move = MOVES_BY_KEY[event.key];
      if (!move) return;
      event.preventDefault();
      this.#change((board) => moveBlank(board, move));
    });
  }

  get #isCurrent() {
    return readForm().board === this.#text;
  }

  /**
   * Asks Describe, and shows as much as could be read.
   * @param {Settings} settings
   * @param {Problem["puzzle"]} options
   * @param {AbortSignal} signal
   */
  async read(settings, options, signal) {
    const start = settings.board;
    /** @type {(puzzle: Problem["puzzle"]) => Promise<Puzzle>} */
    const describe = async (puzzle) => (await call("describe", { puzzle }, signal)).puzzle;
    try {
      const puzzle = await describe({ start, goal: goalOf(settings), ...options });
      this.#show(start, puzzle);
      return puzzle;
    } catch (error) {
      const { field } = Failure.from(error);
      const hasGoal = field !== "puzzle.goal";
      const canAsk = field !== "" && field !== "puzzle.start";
      const known = canAsk && (await describe({ start, goal: hasGoal ? goalOf(settings) : "" }).catch(() => undefined));
      // A lost connection says nothing against a picture of the same text.
      if (!signal.aborted && (field || start !== this.#text)) {
        this.#show(start, known ? { start: known.start, goal: hasGoal ? known.goal : undefined } : {});
      }
      throw error;
    }
  }

  /**
   * @param {string} text
   * @param {{start?: string, goal?: string}} puzzle
   */
  #show(text, { start, goal }) {
    this.#text = text;
    this.#board = start ? readBoard(start) : undefined;
    this.#start.show(this.#board);
    this.#goal.show(goal ? readBoard(goal) : undefined);
    this.#element.classList.toggle("outdated", !this.#isCurrent);
  }

  /** @param {(board: Board) => boolean} change Says whether it changed anything. */
  #change(change) {
    if (!this.#board || !this.#isCurrent || !change(this.#board)) return;
    this.#start.show(this.#board);
    this.#text = writeBoard(this.#board);
    requestEdit({ board: this.#text });
  }
}
