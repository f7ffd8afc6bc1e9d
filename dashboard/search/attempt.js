// What a student has done on a problem. It is kept in the tab, so that coming back to the problem brings it back.

/** @import { Key } from "./replay.js" */
import { hash } from "../common/hash.js";
import { Preference } from "../common/preference.js";

const MAX_KEPT = 50;

const stored = new Preference("attempts", "sessionStorage");

/** @typedef {{state: string, id?: number}} Step */

export class Attempt {
  /** @type {{step: Step, position: number}[]} Each right pick, and how many events came before it. */
  picks = [];
  /** @type {{index: number, key: Key}[]} With the index of the pick that was due. Undo does not take them back. */
  mistakes = [];
  /** @type {number[]} The indexes of the picks that had one. */
  hints = [];
  #id;

  /** @param {object} [problem] With its strategy. */
  constructor(problem) {
    this.#id = problem && hash(JSON.stringify(problem));
    Object.assign(this, kept().get(this.#id));
  }

  get isBegun() {
    return this.picks.length + this.mistakes.length + this.hints.length > 0;
  }

  /** How many picks were right at the first try, with no hint. */
  get unaidedCount() {
    const aided = new Set([...this.hints, ...this.mistakes.map(({ index }) => index)]);
    return this.picks.filter((_, index) => !aided.has(index)).length;
  }

  /** @param {Key} key The same wrong node at the same step counts once. */
  addMistake(key) {
    const index = this.picks.length;
    if (!this.mistakes.some((known) => known.index === index && known.key === key)) this.mistakes.push({ index, key });
  }

  addHint() {
    if (!this.hints.includes(this.picks.length)) this.hints.push(this.picks.length);
  }

  save() {
    const others = [...kept()].filter(([id]) => id !== this.#id);
    stored.set(JSON.stringify([...others, [this.#id, this]].slice(-MAX_KEPT)));
  }

  clear() {
    Object.assign(this, { picks: [], mistakes: [], hints: [] }).save();
  }
}

/** @returns {Map<number | undefined, object>} */
function kept() {
  return new Map(JSON.parse(stored.value || "[]"));
}
