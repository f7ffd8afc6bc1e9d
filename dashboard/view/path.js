// Plays the path that was found: along its list of moves and, if the domain draws one, on a picture.

/** @import { Session } from "../session.js" */
import { bindButton, create, find, setText } from "../common/dom.js";
import { count } from "../common/format.js";
import { t } from "../common/language.js";

const SECONDS_PER_MOVE = 0.7;
const MAX_SECONDS = 30;
const MOVES_PER_PAGE = 60;

export class PathView {
  /** How many moves have been made. */
  position = 0;
  #card = find("path", HTMLElement);
  #picture = find("path-board", HTMLElement);
  #scrubber = find("path-scrubber", HTMLInputElement);
  #play = bindButton("path-play", () => this.#toggle());
  #isPlaying = false;
  #elapsed = 0;
  /** @type {Session | undefined} The session whose path is showing. */
  #session;
  #moveCount = 0;
  /** @type {string[]} The list's items: the start, and then each move. */
  #labels = [];
  /** @type {((position: number) => void) | undefined} */
  #showState;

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
    const { solution, recording, parsed } = session;
    this.#card.hidden = !solution;
    if (!solution) this.#session = undefined;
    if (!solution || !parsed || session === this.#session) return;

    this.#session = session;
    this.#showState = parsed.animatePath?.(this.#picture, solution.moves);
    this.#picture.hidden = !this.#showState;
    // With no tree to show, the picture takes the canvas's place.
    find(this.#showState && !recording.traits.hasTrace ? "stage" : "inspector", HTMLElement).prepend(this.#card);
    this.#moveCount = solution.moves.length;
    this.#labels = [parsed.startName, ...solution.moves];
    this.#scrubber.max = String(solution.moves.length);
    this.position = 0;
    this.#toggle(true);
  }

  /** @param {number} seconds */
  advance(seconds) {
    if (!this.#session || !this.#isPlaying) return;
    this.#elapsed += seconds * Math.max(1 / SECONDS_PER_MOVE, this.#moveCount / MAX_SECONDS);
    const due = Math.floor(this.#elapsed);
    this.#elapsed -= due;
    if (due > 0) this.#moveTo(Math.min(this.position + due, this.#moveCount));
  }

  #toggle(isPlaying = !this.#isPlaying) {
    this.#isPlaying = isPlaying;
    this.#elapsed = 0;
    this.#moveTo(isPlaying && this.position === this.#moveCount ? 0 : this.position);
  }

  /** @param {number} position */
  #moveTo(position) {
    this.#showState?.(position);
    this.position = this.#scrubber.valueAsNumber = position;
    if (position === this.#moveCount) this.#isPlaying = false;
    this.#play.dataset.playing = String(this.#isPlaying);
    this.#play.ariaLabel = this.#isPlaying ? t`Pause the path` : t`Play the path`;
    setText(find("path-position", HTMLElement), t`move ${count(position)} of ${count(this.#moveCount)}`);
    this.#showLabels();
    this.onMove();
  }

  #showLabels() {
    const first = this.position - (this.position % MOVES_PER_PAGE);
    const items = this.#labels
      .slice(first, first + MOVES_PER_PAGE)
      .map((label) => create("li", "", create("bdi", "", label)));
    const list = find("path-moves", HTMLElement);
    const current = items[this.position - first];
    current.ariaCurrent = "step";
    list.replaceChildren(...items);
    list.scrollTop = current.offsetTop - current.offsetHeight;
  }
}
