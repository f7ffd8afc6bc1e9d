// A position in a recording, and the clock that moves it.

/** @import { Recording } from "./recording.js" */
import { Replay, changesParent } from "./replay.js";

/** At the automatic speed, in events a second, and the longest that a whole recording then takes. */
const MIN_RATE = 1.6;
const MAX_SECONDS = 20;
/** A new parent or a reopening stays this many times as long as another event, where it can be seen at all. */
const CHANGE_SLOWDOWN = 3;
/** How many steps back a long recording can take before it must be replayed from its start. */
const UNDO_DEPTH = 500;

export class Player {
  isPlaying = true;
  /** Playback begins with this many events already shown. */
  minPosition = 0;
  /** The fraction of the next event's wait that has passed. */
  #elapsed = 1;
  /** @type {(() => void)[]} For the latest events, the last one last. */
  #undos = [];

  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.replay = new Replay(recording);
  }

  get position() {
    return this.replay.position;
  }

  get isAtEnd() {
    return this.position === this.recording.events.length;
  }

  /** Whether nothing is left to show but the outcome. */
  get isOver() {
    return this.isAtEnd && this.recording.status !== "running";
  }

  /** The position just after the next reopening, or 0. */
  get nextReopening() {
    return this.recording.events.reopenings.find((position) => position > this.position) ?? 0;
  }

  toggle() {
    if (this.isOver) this.seek(1);
    this.isPlaying = !this.isPlaying;
    this.#elapsed = 0;
  }

  /** @param {number} position */
  seek(position) {
    this.isPlaying = false;
    this.minPosition = 0;
    this.#moveTo(Math.max(1, position));
  }

  /**
   * @param {number} seconds
   * @param {number} rate Events a second, or 0 to suit the recording's length.
   * @returns {boolean} Whether anything changed.
   */
  advance(seconds, rate) {
    if (!this.isPlaying) return false;
    if (this.isAtEnd) {
      this.isPlaying = !this.isOver;
      return this.isOver;
    }
    rate ||= Math.max(MIN_RATE, this.recording.events.length / MAX_SECONDS);
    const isNotable = rate < 10 && changesParent(this.replay.event);
    this.#elapsed += (seconds * rate) / (isNotable ? CHANGE_SLOWDOWN : 1);
    const due = Math.floor(this.#elapsed);
    this.#elapsed -= due;
    const before = this.position;
    this.#moveTo(Math.max(before + due, this.minPosition));
    return this.position > before;
  }

  /** @param {number} position */
  #moveTo(position) {
    const { events } = this.recording;
    position = Math.min(position, events.length);
    // Whole events are so few that replaying them is simpler than undoing them, and quick enough.
    if (this.position - position > this.#undos.length) this.replay = new Replay(this.recording);
    while (position < this.position) this.#undos.pop()?.();
    this.#undos = this.position === 0 || position - this.position > UNDO_DEPTH ? [] : this.#undos.slice(-UNDO_DEPTH);
    for (let index = this.position; index < position; index += 1) {
      const event = events.get(index);
      if (index < Math.max(events.whole.length, position - UNDO_DEPTH)) this.replay.apply(event);
      else this.#undos.push(this.replay.applyUndoably(event));
    }
  }
}
