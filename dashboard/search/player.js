// A position in a recording, and the clock that moves it. After the last event's position comes the outcome's.

/** @import { Failure } from "../api/failure.js" */
/** @import { Recording } from "./recording.js" */
import { Replay, changesParent } from "./replay.js";

/** At the automatic speed, in events a second, and the longest that a whole recording then takes. */
const MIN_RATE = 1.6;
const MAX_SECONDS = 20;
/** In events a second. At this rate nobody can follow single events. */
const FAST_RATE = 10;
/** A new parent, a reopening or the goal stays this many times as long as another event, where it can be seen at all. */
const NOTABLE_SLOWDOWN = 3;
/** How many steps back a long recording can take before it must be replayed from its start. */
const UNDO_DEPTH = 500;

export class Player {
  isPlaying = true;
  /** The position that is wanted. The recording may not have reached it yet. */
  target = 1;
  /** @type {Failure | undefined} One that the user has since moved on from. */
  seenFailure;
  #rate = MIN_RATE;
  /** The fraction of the next event's wait that has passed. */
  #elapsed = 0;
  /** @type {(() => void)[]} For the latest events, the last one last. */
  #undos = [];

  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.replay = new Replay(recording);
  }

  /** The last position so far. */
  get end() {
    const { events, status, isTruncated } = this.recording;
    return events.length + Number(status !== "running" || isTruncated);
  }

  get position() {
    return Math.min(this.target, this.end);
  }

  /** Whether it shows the outcome, or the search going on beyond its last event. */
  get isPastEvents() {
    return this.position > this.recording.events.length;
  }

  get isOver() {
    return this.isPastEvents && this.recording.status !== "running";
  }

  get isFast() {
    return !this.isPastEvents && (this.target === Infinity || (this.isPlaying && this.#rate >= FAST_RATE));
  }

  /** The position of the next reopening, after the last that of the first, or 0. */
  get nextReopening() {
    const { reopenings } = this.recording.events;
    return reopenings.find((position) => position > this.position) ?? reopenings[0] ?? 0;
  }

  toggle() {
    if (this.isOver) this.seek(1);
    this.isPlaying = !this.isPlaying;
    this.#elapsed = 0;
  }

  /** @param {number} position */
  seek(position) {
    this.isPlaying = false;
    this.seenFailure = this.recording.failure;
    this.target = Math.max(1, position);
    this.catchUp();
  }

  /**
   * @param {number} seconds
   * @param {number} rate Events a second, or 0 to suit the recording's length.
   * @returns {boolean} Whether anything changed.
   */
  advance(seconds, rate) {
    if (!this.isPlaying) return false;
    if (this.target >= this.end) {
      // After a failure it waits to play on.
      this.isPlaying = !this.isOver || this.recording.failure !== undefined;
      return !this.isPlaying;
    }
    this.#rate = rate || Math.max(MIN_RATE, this.recording.events.length / MAX_SECONDS);
    const isNotable = !this.isFast && (changesParent(this.replay.event) || this.replay.goal);
    this.#elapsed += (seconds * this.#rate) / (isNotable ? NOTABLE_SLOWDOWN : 1);
    const due = Math.floor(this.#elapsed);
    this.#elapsed -= due;
    this.target = Math.min(this.target + due, this.end);
    return due > 0;
  }

  /** Brings the replay to the position. */
  catchUp() {
    const { events } = this.recording;
    const position = Math.min(this.target, events.length);
    // Whole events are so few that replaying them is simpler than undoing them, and quick enough.
    if (this.replay.position - position > this.#undos.length) this.replay = new Replay(this.recording);
    const { replay } = this;
    while (position < replay.position) this.#undos.pop()?.();
    const isJump = replay.position === 0 || position - replay.position > UNDO_DEPTH;
    this.#undos = isJump ? [] : this.#undos.slice(-UNDO_DEPTH);
    for (let index = replay.position; index < position; index += 1) {
      const event = events.get(index);
      if (index < Math.max(events.whole.length, position - UNDO_DEPTH)) replay.apply(event);
      else this.#undos.push(replay.applyUndoably(event));
    }
  }
}
