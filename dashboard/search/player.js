// Plays a recording. Position n shows the search after n events, and one more position shows the outcome.

/** @import { Failure } from "../api/failure.js" */
/** @import { Recording } from "./recording.js" */
import { Replay, changesParent } from "./replay.js";

/** The lowest automatic speed, in events a second. */
const MIN_RATE = 1.6;
/** The automatic speed plays a whole recording in at most this time. */
const MAX_SECONDS = 20;
/** The speed at which nobody can follow single events, in events a second. */
const FAST_RATE = 10;
/** Unless playback is fast, a new parent, a reopening or the goal is shown this many times as long as other events. */
const NOTABLE_SLOWDOWN = 3;
/** How many steps back a long recording can take before it must be replayed from its start. */
const UNDO_DEPTH = 500;

export class Player {
  isPlaying = true;
  /** The position that is wanted. The recording may not have reached it yet. */
  target = 1;
  /** @type {Failure | undefined} A failure that the user has dismissed by seeking. */
  seenFailure;
  #rate = MIN_RATE;
  /** The fraction of the next event's wait that has passed. */
  #elapsed = 0;
  /** @type {(() => void)[]} A stack of functions that undo the latest events. */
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

  /** The position of the next reopening, going round to the first after the last. It is 0 if there are none. */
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
      // After a failure it stays in the playing state, so that it goes on after a retry.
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

  /** Applies or undoes events until the replay is at the player's position. */
  catchUp() {
    const { events } = this.recording;
    const position = Math.min(this.target, events.length);
    // Only packed events can be undone. The others are so few that replaying from the start is quick enough.
    if (this.replay.position - position > this.#undos.length) this.replay = new Replay(this.recording);
    const { replay } = this;
    while (position < replay.position) this.#undos.pop()?.();
    const isJump = replay.position === 0 || position - replay.position > UNDO_DEPTH;
    this.#undos = isJump ? [] : this.#undos.slice(-UNDO_DEPTH);
    for (let index = replay.position; index < position; index += 1) {
      const event = events.get(index);
      if (index < Math.max(events.unpacked.length, position - UNDO_DEPTH)) replay.apply(event);
      else this.#undos.push(replay.applyUndoably(event));
    }
  }
}
