// All that the server has sent for one search. The stream is read as fast as it comes, whatever the player does.

/** @import { Failure } from "../api/failure.js" */
/** @import { Path, Progress, SearchResult, SolveRequest, SolveResponse, Strategy } from "../api/types.js" */
import { solve } from "../api/client.js";
import { traitsOf } from "../api/options.js";
import { EventLog } from "./event-log.js";

const MAX_SAMPLES = 400;

/** @typedef {{progress: Progress, bestCost: number | undefined}} Sample */

export class Recording {
  /** @type {"running" | "finished" | "cancelled" | "failed"} */
  status = "running";
  /** @type {SolveRequest} Filled in once the problem has been read. */
  request = { strategy: {} };
  /** @type {Strategy["repeatCheck"]} The repeat check in use, once the server has named it. */
  repeatCheck;
  /** @type {SolveRequest | undefined} Asks for the events after those of `request`, if the page can show more. */
  continuation;
  events = new EventLog();
  /** @type {Progress | undefined} */
  progress;
  /** @type {Sample[]} Progress reports for the charts, evenly spread over the search so far. */
  samples = [];
  /** @type {Path | undefined} The best path so far. */
  path;
  /** @type {SearchResult | undefined} */
  result;
  /** @type {Failure | undefined} */
  failure;
  #controller = new AbortController();
  #eventCount = 0;
  #progressCount = 0;
  #sampleStride = 1;

  /**
   * @param {string} algorithm
   * @param {() => void} onMessage
   */
  constructor(algorithm, onMessage) {
    this.algorithm = algorithm;
    this.onMessage = onMessage;
  }

  get traits() {
    return traitsOf(this.algorithm, this.repeatCheck);
  }

  get signal() {
    return this.#controller.signal;
  }

  /** Whether the search went on beyond its last event. */
  get isTruncated() {
    if (this.result) return this.result.traceTruncated === true;
    return this.#eventCount >= ((this.continuation ?? this.request).maxEvents ?? Infinity);
  }

  get statistics() {
    return this.result?.statistics ?? this.progress?.statistics;
  }

  /** Reads the search's stream, starting after the events that have already arrived. */
  async read() {
    const { request, continuation, signal } = this;
    const needsContinuation = () => this.#eventCount >= (continuation?.resumeAfter ?? Infinity);
    for (const part of continuation ? [request, continuation] : [request]) {
      if (this.result || (part === request && needsContinuation())) continue;
      for await (const response of solve({ ...part, resumeAfter: this.#eventCount }, signal)) {
        this.#add(response);
        if (part === request && needsContinuation()) break;
      }
    }
  }

  /** Prepares to read again after a failure. The server restarts the search, so only the events are still valid. */
  resume() {
    Object.assign(this, { status: "running", failure: undefined, progress: undefined, samples: [], path: undefined });
  }

  /** @param {Failure} failure */
  fail(failure) {
    // Cancelling makes the pending call fail.
    if (this.signal.aborted) return;
    this.status = "failed";
    this.failure = failure;
  }

  /** Closes the call, which makes the server stop the search. */
  cancel() {
    if (this.status === "running") this.status = "cancelled";
    this.#controller.abort();
  }

  /** @param {SolveResponse} response */
  #add({ started, trace, progress, betterPath, result }) {
    this.repeatCheck ??= started?.strategy?.repeatCheck;
    for (const event of trace?.events ?? []) {
      if (this.#eventCount++ < (this.continuation?.resumeAfter ?? Infinity)) this.events.add(event);
      else this.events.pack(event);
    }
    this.path = result?.path ?? betterPath ?? this.path;
    this.progress = progress ?? this.progress;
    if (progress?.phase === "PHASE_SEARCHING") this.#sample(progress);
    if (result) {
      this.result = result;
      this.status = "finished";
    }
    this.onMessage();
  }

  /** @param {Progress} progress */
  #sample(progress) {
    if (this.#progressCount++ % this.#sampleStride !== 0) return;
    this.samples.push({ progress, bestCost: this.path?.cost });
    if (this.samples.length === MAX_SAMPLES) {
      this.samples = this.samples.filter((_, index) => index % 2 === 0);
      this.#sampleStride *= 2;
    }
  }
}
