// A position in a recording, and the clock that moves it.

/** @import { Recording } from "./recording.js" */
import { Replay } from "./replay.js";

/** At the automatic speed, in events a second, and the longest that a whole recording then takes. */
const LECTURE_RATE = 1.6;
const LONGEST_SECONDS = 20;
/** A new parent or a reopening stays this many times as long as another event, where it can be seen at all. */
const DWELL = 3;

export class Player {
  replay = new Replay();
  isPlaying = true;
  /** Playback begins with this many events already shown. */
  headStart = 0;
  /** The part of the next event's wait that has passed. */
  #credit = 1;

  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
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
    const { events } = this.recording;
    return 1 + events.findIndex((event, index) => index >= this.position && event.kind === "EVENT_KIND_REOPENED");
  }

  toggle() {
    if (this.isOver) this.seek(1);
    this.isPlaying = !this.isPlaying;
    this.#credit = 0;
  }

  /** @param {number} position */
  seek(position) {
    this.isPlaying = false;
    this.headStart = 0;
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
    rate ||= Math.max(LECTURE_RATE, this.recording.events.length / LONGEST_SECONDS);
    const isNotable = rate < 10 && this.replay.subject?.change && this.replay.subject.arrival === this.position;
    this.#credit += (seconds * rate) / (isNotable ? DWELL : 1);
    const due = Math.floor(this.#credit);
    this.#credit -= due;
    const before = this.position;
    this.#moveTo(Math.max(before + due, this.headStart));
    return this.position > before;
  }

  /** @param {number} position */
  #moveTo(position) {
    const { events } = this.recording;
    // A recording is short enough that replaying it is simpler than undoing events, and quick enough.
    if (position < this.position) this.replay = new Replay();
    for (const event of events.slice(this.position, position)) this.replay.apply(event);
  }
}
