/**
 * What each algorithm has, and so what the page offers and shows.
 * @typedef {object} Traits
 * @property {boolean} hasTrace
 * @property {boolean} hasOpen
 * @property {boolean} hasF
 * @property {boolean} hasH
 * @property {boolean} hasTies
 * @property {boolean} hasWeight
 */

/**
 * @param {string} algorithm With or without "ALGORITHM_".
 * @returns {Traits}
 */
export function traitsOf(algorithm) {
  /** @param {string[]} names */
  const is = (...names) => names.includes(algorithm.replace("ALGORITHM_", ""));
  return {
    hasTrace: !is("FASTEST"),
    hasOpen: !is("FASTEST", "IDA_STAR"),
    hasF: is("A_STAR", "GREEDY", "UNIFORM_COST", "IDA_STAR"),
    hasH: is("A_STAR", "GREEDY", "IDA_STAR"),
    hasTies: is("A_STAR", "GREEDY", "UNIFORM_COST"),
    hasWeight: is("A_STAR", "IDA_STAR"),
  };
}
