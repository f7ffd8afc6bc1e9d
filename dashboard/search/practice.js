// A search in which the student takes each node from OPEN, and GradeTrace says whether that was right.

/** @import { Grade, Problem, SearchEvent } from "../api/types.js" */
/** @import { Step } from "./attempt.js" */
/** @import { Player } from "./player.js" */
/** @import { Key, TreeNode } from "./replay.js" */
import { call } from "../api/client.js";
import { Failure } from "../api/failure.js";
import { t } from "../common/language.js";
import { Attempt } from "./attempt.js";
import { keyOf } from "./replay.js";

/** @typedef {{kind: "right" | "wrong" | "hint" | "waiting" | "failed", text: string, keys: Key[], retry?: () => void}} Feedback */

/** In milliseconds. A quicker answer replaces the last one with nothing in between. */
const WAITING_DELAY = 250;

export class Practice {
  attempt = new Attempt();
  /** @type {Feedback | undefined} */
  feedback;
  #isBusy = false;
  /** @type {{problem: Problem, goals: string[]}} */
  #reading = { problem: {}, goals: [] };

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

  /**
   * Goes on from the student's last pick, if the problem has been practised before.
   * @param {{problem: Problem, goals: string[]}} reading
   */
  async begin(reading) {
    if (!this.recording.traits.hasOpen) {
      throw new Failure(t`this strategy has no OPEN to pick from; choose another to practise`, "strategy.algorithm");
    }
    this.#reading = reading;
    this.attempt = new Attempt([reading.problem, this.recording.request.strategy]);
    const opening = await this.#grade([]);
    // An unsolvable board has no events, and Solve says why.
    if (opening.events.length === 0) return this.recording.read();
    const { events } = this.#steps.length > 0 ? await this.#grade(this.#steps) : opening;
    this.recording.status = "finished";
    this.#show(events);
  }

  /** @param {TreeNode} node */
  choose(node) {
    // The node that was just taken is under the second half of a double tap.
    if (node === this.player.replay.current) return;
    const step = { state: node.state, id: node.id };
    this.#ask(async () => {
      const { wrong, events } = await this.#grade([...this.#steps, step]);
      if (wrong) {
        this.attempt.addMistake(keyOf(step));
        return { kind: "wrong", text: wrong.explanation, keys: [keyOf(step)] };
      }
      this.attempt.picks.push({ step, position: this.recording.events.length });
      this.#show(events);
      return { kind: "right", text: "", keys: [] };
    });
  }

  hint() {
    this.#ask(async () => {
      const { mistake } = await this.#grade(this.#steps);
      const keys = mistake ? (mistake.expected?.map(keyOf) ?? []) : await this.#nextGoal();
      this.attempt.addHint();
      let text = keys.length > 0 ? t`Take the marked node.` : t`A goal can be taken now.`;
      if (keys.length > 1) text = t`The ${keys.length} marked nodes tie. Take any of them.`;
      if (mistake?.expectedTruncated) {
        text = t`The ${keys.length} marked nodes tie with others that are not marked. Take any of them.`;
      }
      return { kind: "hint", text, keys };
    });
  }

  undo() {
    const pick = this.#isBusy ? undefined : this.attempt.picks.pop();
    if (!pick) return;
    this.attempt.save();
    this.recording.events.truncate(pick.position);
    this.player.catchUp();
    this.feedback = undefined;
    this.onChange();
  }

  get #steps() {
    return this.attempt.picks.map(({ step }) => step);
  }

  /** A trace counts as complete once a goal could be taken, and then the server lists no nodes. */
  async #nextGoal() {
    const goals = [...this.player.replay.waiting].filter(({ state }) => this.#reading.goals.includes(state));
    goals.sort((first, second) => (first.f ?? 0) - (second.f ?? 0));
    for (const { state, id } of goals) {
      if (!(await this.#grade([...this.#steps, { state, id }])).wrong) return [keyOf({ state, id })];
    }
    return [];
  }

  /**
   * Also gets the events that the recording lacks.
   * @param {Step[]} steps
   */
  async #grade(steps) {
    const { request, signal } = this.recording;
    // With none named, the server accepts two depth-first orders, and could read the earlier picks anew.
    const repeatCheck = this.recording.repeatCheck ?? request.strategy.repeatCheck;
    const question = { ...this.#reading.problem, strategy: { ...request.strategy, repeatCheck }, steps };
    /** @type {SearchEvent[]} */
    let events = [];
    for (;;) {
      const eventsAfter = this.recording.events.length + events.length;
      /** @type {Grade} */
      const grade = await call("grade-trace", { ...question, eventsAfter }, signal);
      const { mistake, trace, traceTruncated } = grade;
      this.recording.repeatCheck ??= grade.repeatCheck;
      events = events.concat(trace?.events ?? []);
      const wrong = mistake?.kind === "MISTAKE_KIND_STOPPED_EARLY" ? undefined : mistake;
      if (!traceTruncated) return { mistake, wrong, events };
      if (!trace?.events?.length) throw new Failure(t`the next event is too large for the server to send`);
    }
  }

  /** @param {SearchEvent[]} events */
  #show(events) {
    for (const event of events) this.recording.events.add(event);
    this.player.seek(Infinity);
  }

  /** @param {() => Promise<Feedback>} question */
  async #ask(question) {
    if (this.#isBusy || this.isComplete) return;
    this.#isBusy = true;
    const timer = setTimeout(() => {
      this.feedback = { kind: "waiting", text: "", keys: [] };
      this.onChange();
    }, WAITING_DELAY);
    try {
      this.feedback = await question();
      this.attempt.save();
    } catch (error) {
      this.feedback = { kind: "failed", text: Failure.from(error).message, keys: [], retry: () => this.#ask(question) };
    }
    clearTimeout(timer);
    this.#isBusy = false;
    this.onChange();
  }
}
