// A recording's events. The first are kept whole. Those of a long search's sequel are packed, at 60 bytes each.

/** @import { SearchEvent } from "../api/types.js" */

const CHUNK_LENGTH = 4096;
const [INTEGER_COUNT, VALUE_COUNT] = [7, 4];

export class EventLog {
  /** @type {SearchEvent[]} */
  whole = [];
  /** @type {number[]} The position just after each reopening. */
  reopenings = [];
  #packedCount = 0;
  /** @type {{integers: Int32Array, values: Float64Array}[]} */
  #chunks = [];
  /** @type {string[]} Each kind, state and move once. */
  #texts = [];
  /** @type {Map<string, number>} */
  #textIndexes = new Map();

  get length() {
    return this.whole.length + this.#packedCount;
  }

  get isLong() {
    return this.#packedCount > 0;
  }

  /** @param {SearchEvent} event */
  add(event) {
    this.whole.push(event);
    if (event.kind === "EVENT_KIND_REOPENED") this.reopenings.push(this.length);
  }

  /** @param {number} length Only a log with no sequel can be cut. */
  truncate(length) {
    this.whole.length = length;
    this.reopenings = this.reopenings.filter((position) => position <= length);
  }

  /** @param {SearchEvent} event Of a search with one node for each state. */
  pack({ kind, step, node, previous, openSize, closedSize }) {
    // These are most of a search's events, and they change nothing.
    if (kind === "EVENT_KIND_DISCARDED") return;
    const row = this.#packedCount++ % CHUNK_LENGTH;
    if (row === 0) {
      const integers = new Int32Array(CHUNK_LENGTH * INTEGER_COUNT);
      this.#chunks.push({ integers, values: new Float64Array(CHUNK_LENGTH * VALUE_COUNT) });
    }
    const { integers, values } = this.#chunks[this.#chunks.length - 1];
    const texts = [kind, node.state, node.parent ?? "", node.move ?? ""].map((text) => this.#indexOf(text));
    integers.set([...texts, step, openSize, closedSize], row * INTEGER_COUNT);
    values.set([node.g, node.h ?? NaN, node.f ?? NaN, previous?.g ?? NaN], row * VALUE_COUNT);
    if (kind === "EVENT_KIND_REOPENED") this.reopenings.push(this.length);
  }

  /**
   * @param {number} index From 0.
   * @returns {SearchEvent}
   */
  get(index) {
    const packed = index - this.whole.length;
    if (packed < 0) return this.whole[index];
    const { integers, values } = this.#chunks[Math.floor(packed / CHUNK_LENGTH)];
    const [integer, value] = [(packed % CHUNK_LENGTH) * INTEGER_COUNT, (packed % CHUNK_LENGTH) * VALUE_COUNT];
    const texts = this.#texts;
    const state = texts[integers[integer + 1]];
    return {
      kind: /** @type {SearchEvent["kind"]} */ (texts[integers[integer]]),
      node: {
        state,
        parent: texts[integers[integer + 2]],
        move: texts[integers[integer + 3]],
        g: values[value],
        h: ifPresent(values[value + 1]),
        f: ifPresent(values[value + 2]),
      },
      previous: Number.isNaN(values[value + 3]) ? undefined : { state, g: values[value + 3] },
      step: integers[integer + 4],
      openSize: integers[integer + 5],
      closedSize: integers[integer + 6],
    };
  }

  /** @param {string} text */
  #indexOf(text) {
    let index = this.#textIndexes.get(text);
    if (index === undefined) this.#textIndexes.set(text, (index = this.#texts.push(text) - 1));
    return index;
  }
}

/** @param {number} value */
function ifPresent(value) {
  return Number.isNaN(value) ? undefined : value;
}
