// A search in which the student takes each node from OPEN, and GradeTrace says whether that was right.

/** @import { Grade, SolveResponse } from "../api/types.js" */
/** @import { Player } from "./player.js" */
/** @import { TreeNode } from "./replay.js" */
import { call, solve } from "../api/client.js";
import { Failure } from "../api/failure.js";
import { expansion, successorsOf } from "./expansion.js";

/** @typedef {{kind: "right" | "wrong" | "hint" | "failed", text: string, states: string[]}} Feedback */

export class Practice {
  /** @type {{state: string, position: number}[]} Each right choice, and how many events came before it. */
  choices = [];
  mistakeCount = 0;
  /** @type {Feedback | undefined} */
  feedback;
  isBusy = false;

  /**
   * @param {Player} player Its recording is filled with the student's search.
   * @param {(response?: SolveResponse) => void} onChange
   */
  constructor(player, onChange) {
    this.player = player;
    this.recording = player.recording;
    this.request = player.recording.request;
    this.onChange = onChange;
  }

  get isComplete() {
    const { goal, event } = this.player.replay;
    return goal !== undefined || event?.openSize === 0;
  }

  /** A search of no expansions checks the problem, and gives the start's h. */
  async begin() {
    const { recording } = this;
    const request = { ...this.request, limits: { maxExpansions: 0 }, maxEvents: 1 };
    try {
      for await (const response of solve(request, recording.signal)) {
        recording.started ??= response.started;
        recording.events.push(...(response.trace?.events ?? []));
        // An unsolvable board has no events, and so nothing to practise on.
        if (recording.events.length === 0) recording.result = response.result;
        this.onChange(response);
      }
      // The strategy stays as it was asked: with the default tie-break filled in, only one order would be right.
      this.request = { ...this.request, puzzle: recording.started?.puzzle };
      recording.status = "finished";
      this.player.seek(1);
    } catch (error) {
      if (!recording.signal.aborted) recording.fail(Failure.from(error));
    }
    this.onChange();
  }

  /** @param {TreeNode} node */
  choose(node) {
    return this.#ask(async () => {
      const { mistake } = await this.#grade(node.state);
      if (mistake && mistake.kind !== "MISTAKE_KIND_STOPPED_EARLY") {
        this.mistakeCount += 1;
        return { kind: "wrong", text: mistake.explanation, states: [node.state] };
      }
      const successors = await successorsOf(this.request, node.state, this.recording.signal);
      const { events } = this.recording;
      this.choices.push({ state: node.state, position: events.length });
      for (const event of expansion(this.player.replay, node, successors, this.request)) {
        this.player.seek(events.push(event));
      }
      return { kind: "right", text: "", states: [] };
    });
  }

  hint() {
    return this.#ask(async () => {
      const { mistake } = await this.#grade();
      // A trace counts as complete once a goal could be taken, and then no nodes are listed.
      if (!mistake) return { kind: "hint", text: "A goal can be taken now.", states: [] };
      const states = mistake.expected?.map((node) => node.state) ?? [];
      const text =
        states.length > 1 ? `The ${states.length} marked nodes tie. Take any of them.` : "Take the marked node.";
      return { kind: "hint", text, states };
    });
  }

  undo() {
    const choice = this.isBusy ? undefined : this.choices.pop();
    if (!choice) return;
    this.recording.events.length = choice.position;
    this.player.seek(choice.position);
    this.feedback = undefined;
    this.onChange();
  }

  /**
   * @param {string[]} next
   * @returns {Promise<Grade>}
   */
  #grade(...next) {
    const { puzzle, graph, strategy } = this.request;
    const steps = [...this.choices.map(({ state }) => state), ...next].map((state) => ({ state }));
    return call("grade-trace", { puzzle, graph, strategy, steps }, this.recording.signal);
  }

  /** @param {() => Promise<Feedback>} question */
  async #ask(question) {
    if (this.isBusy || this.isComplete) return;
    this.isBusy = true;
    this.onChange();
    try {
      this.feedback = await question();
    } catch (error) {
      this.feedback = { kind: "failed", text: Failure.from(error).message, states: [] };
    }
    this.isBusy = false;
    this.onChange();
  }
}
