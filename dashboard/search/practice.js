// A search in which the student takes each node from OPEN, and GradeTrace says whether that was right.

/** @import { Grade, Problem, SearchEvent } from "../api/types.js" */
/** @import { Player } from "./player.js" */
/** @import { Key } from "./replay.js" */
import { call } from "../api/client.js";
import { Failure } from "../api/failure.js";
import { keyOf } from "./replay.js";

/** @typedef {{kind: "right" | "wrong" | "hint" | "failed", text: string, keys: Key[]}} Feedback */
/** @typedef {{state: string, id?: number}} Step */

export class Practice {
  /** @type {{step: Step, position: number}[]} Each right choice, and how many events came before it. */
  choices = [];
  mistakeCount = 0;
  /** @type {Feedback | undefined} */
  feedback;
  isBusy = false;
  /** @type {Problem} */
  #problem = {};

  /**
   * @param {Player} player Its recording is filled with the student's search.
   * @param {() => void} onChange
   */
  constructor(player, onChange) {
    this.player = player;
    this.recording = player.recording;
    this.onChange = onChange;
  }

  get isComplete() {
    const { goal, event } = this.player.replay;
    return goal !== undefined || event?.openSize === 0;
  }

  /** @param {Problem} problem */
  async begin(problem) {
    if (!this.recording.traits.hasOpen) {
      throw new Failure("this strategy has no OPEN to pick from; choose another to practise", "strategy.algorithm");
    }
    this.#problem = problem;
    const { events } = await this.#grade();
    // An unsolvable board has no events, and Solve says why.
    if (events.length === 0) return this.recording.read();
    this.recording.status = "finished";
    this.#show(events);
  }

  /** @param {Step} node */
  choose({ state, id }) {
    const step = { state, id };
    return this.#ask(async () => {
      const { mistake, events } = await this.#grade(step);
      if (mistake && mistake.kind !== "MISTAKE_KIND_STOPPED_EARLY") {
        this.mistakeCount += 1;
        return { kind: "wrong", text: mistake.explanation, keys: [keyOf(step)] };
      }
      this.choices.push({ step, position: this.recording.events.length });
      this.#show(events);
      return { kind: "right", text: "", keys: [] };
    });
  }

  hint() {
    return this.#ask(async () => {
      const { mistake } = await this.#grade();
      // A trace counts as complete once a goal could be taken, and then no nodes are listed.
      if (!mistake) return { kind: "hint", text: "A goal can be taken now.", keys: [] };
      const keys = mistake.expected?.map(keyOf) ?? [];
      const others = mistake.expectedTruncated ? " with others that are not marked" : "";
      const tie = `The ${keys.length} marked nodes tie${others}. Take any of them.`;
      const text = keys.length > 1 ? tie : "Take the marked node.";
      return { kind: "hint", text, keys };
    });
  }

  undo() {
    const choice = this.isBusy ? undefined : this.choices.pop();
    if (!choice) return;
    this.recording.events.truncate(choice.position);
    this.player.seek(choice.position);
    this.feedback = undefined;
    this.onChange();
  }

  /**
   * Grades the choices so far and any next one, and gets the events that the recording lacks.
   * @param {Step[]} next
   */
  async #grade(...next) {
    const { request, signal } = this.recording;
    const steps = [...this.choices.map(({ step }) => step), ...next];
    // With none named, the server accepts two depth-first orders, and could read the earlier picks anew.
    const repeatCheck = this.recording.repeatCheck ?? request.strategy.repeatCheck;
    const question = { ...this.#problem, strategy: { ...request.strategy, repeatCheck }, steps };
    /** @type {SearchEvent[]} */
    let events = [];
    for (;;) {
      const eventsAfter = this.recording.events.length + events.length;
      /** @type {Grade} */
      const grade = await call("grade-trace", { ...question, eventsAfter }, signal);
      const { mistake, trace, traceTruncated } = grade;
      this.recording.repeatCheck ??= grade.repeatCheck;
      events = events.concat(trace?.events ?? []);
      if (!traceTruncated) return { mistake, events };
      if (!trace?.events?.length) throw new Failure("the next event is too large for the server to send");
    }
  }

  /** @param {SearchEvent[]} events */
  #show(events) {
    for (const event of events) this.recording.events.add(event);
    this.player.seek(Infinity);
  }

  /** @param {() => Promise<Feedback>} question */
  async #ask(question) {
    if (this.isBusy || this.isComplete) return;
    this.isBusy = true;
    this.onChange();
    try {
      this.feedback = await question();
    } catch (error) {
      this.feedback = { kind: "failed", text: Failure.from(error).message, keys: [] };
    }
    this.isBusy = false;
    this.onChange();
  }
}
