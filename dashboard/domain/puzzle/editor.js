// The form's pictures of the start, whose tiles can be slid, and of the goal. Each shows its field's board, or is
// empty.

/** @import { Problem, Puzzle } from "../../api/types.js" */
/** @import { Settings } from "../../problem/form.js" */
/** @import { Board } from "./board.js" */
import { call } from "../../api/client.js";
import { Failure } from "../../api/failure.js";
import { find } from "../../common/dom.js";
import { form, readForm, requestEdit } from "../../problem/form.js";
import { SlidingBoard } from "./board-elements.js";
import { moveBlank, readBoard, slideTile, writeBoard } from "./board.js";
import { goalOf } from "./shuffle.js";

/** @type {Record<string, string>} */
const MOVES_BY_KEY = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };

export class BoardEditor {
  #element = find("start-board", HTMLElement);
  #start = new SlidingBoard(this.#element);
  #goal = new SlidingBoard(find("goal-board", HTMLElement));
  /** @type {Board | undefined} */
  #board;
  /** The text that the board was parsed from. */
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
   * Has the server parse the puzzle, and shows it. If the server refuses another field, the valid boards are still
   * shown.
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
      const mayHaveStart = field !== "" && field !== "puzzle.start";
      const describeBoards = () => describe({ start, goal: hasGoal ? goalOf(settings) : "" }).catch(() => undefined);
      const known = mayHaveStart && (await describeBoards());
      // After a lost connection, the picture stays if the text has not changed.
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

  /** @param {(board: Board) => boolean} change Changes the board in place, and returns whether it did. */
  #change(change) {
    if (!this.#board || !this.#isCurrent || !change(this.#board)) return;
    this.#start.show(this.#board);
    this.#text = writeBoard(this.#board);
    requestEdit({ board: this.#text });
  }
}
