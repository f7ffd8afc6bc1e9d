// Plays the path that was found: on a board, or along the names of a graph's nodes.

/** @import { Board } from "../search/board.js" */
/** @import { Session } from "../search/session.js" */
import { moveBlank, opposite, readBoard } from "../search/board.js";
import { SlidingBoard } from "./board.js";
import { button, create, find, setText } from "./dom.js";
import { count, shorten } from "./format.js";

const SECONDS_A_MOVE = 0.7;
const LONGEST_SECONDS = 30;
const MOVES_A_PAGE = 60;

export class PathView {
  /** How many moves have been made. */
  position = 0;
  #card = find("path", HTMLElement);
  #view = new SlidingBoard(find("path-board", HTMLElement));
  #scrubber = find("path-scrubber", HTMLInputElement);
  #play = button("path-play", () => this.#toggle());
  #isPlaying = false;
  #credit = 0;
  /** @type {Session | undefined} The session whose path is showing. */
  #session;
  /** @type {string[]} */
  #moves = [];
  /** @type {string[]} One for each position. */
  #labels = [];
  /** @type {Board | undefined} */
  #board;

  /** @param {() => void} onMove */
  constructor(onMove) {
    this.onMove = onMove;
    this.#scrubber.addEventListener("input", () => {
      this.#isPlaying = false;
      this.#moveTo(this.#scrubber.valueAsNumber);
    });
  }

  /** @param {Session} session */
  show(session) {
    const { solution, recording } = session;
    this.#card.hidden = !solution;
    if (!solution) this.#session = undefined;
    if (!solution || session === this.#session) return;

    this.#session = session;
    // With no tree to show, the board has the stage to itself.
    const hasStage = !recording.traits.hasTrace && !recording.request.graph;
    find(hasStage ? "stage" : "inspector", HTMLElement).prepend(this.#card);
    const start = recording.started?.puzzle?.start;
    this.#board = start ? readBoard(start) : undefined;
    this.#view.element.hidden = !start;
    this.#moves = solution.moves;
    this.#labels = [recording.request.graph?.start ?? "start", ...solution.moves];
    this.#scrubber.max = String(solution.moves.length);
    this.position = 0;
    this.#toggle(true);
  }

  /** @param {number} seconds */
  advance(seconds) {
    if (!this.#session || !this.#isPlaying) return;
    this.#credit += seconds * Math.max(1 / SECONDS_A_MOVE, this.#moves.length / LONGEST_SECONDS);
    const due = Math.floor(this.#credit);
    this.#credit -= due;
    if (due > 0) this.#moveTo(Math.min(this.position + due, this.#moves.length));
  }

  #toggle(isPlaying = !this.#isPlaying) {
    this.#isPlaying = isPlaying;
    this.#credit = 0;
    this.#moveTo(isPlaying && this.position === this.#moves.length ? 0 : this.position);
  }

  /** @param {number} position */
  #moveTo(position) {
    const board = this.#board;
    if (board) {
      while (this.position < position) moveBlank(board, this.#moves[this.position++]);
      while (this.position > position) moveBlank(board, opposite(this.#moves[--this.position]));
      this.#view.show(board);
    }
    this.position = this.#scrubber.valueAsNumber = position;
    if (position === this.#moves.length) this.#isPlaying = false;
    this.#play.dataset.playing = String(this.#isPlaying);
    this.#play.ariaLabel = this.#isPlaying ? "Pause the path" : "Play the path";
    setText(find("path-position", HTMLElement), `move ${count(position)} of ${count(this.#moves.length)}`);
    this.#showLabels();
    this.onMove();
  }

  #showLabels() {
    const first = this.position - (this.position % MOVES_A_PAGE);
    const items = this.#labels.slice(first, first + MOVES_A_PAGE).map((label) => create("li", "", shorten(label, 24)));
    const list = find("path-moves", HTMLElement);
    const current = items[this.position - first];
    current.ariaCurrent = "step";
    list.replaceChildren(...items);
    list.scrollTop = current.offsetTop - current.offsetHeight;
  }
}
