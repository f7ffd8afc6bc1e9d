// The order in which the server takes nodes from OPEN, as docs/procedure.md gives it.

/** @import { Strategy } from "../api/types.js" */
/** @import { TreeNode } from "./replay.js" */

/** @typedef {(first: TreeNode, second: TreeNode) => number} Order */

/** @type {Order} */
const oldest = (first, second) => first.arrival - second.arrival;

/** @type {Record<string, Order>} */
const TIE_BREAKS = {
  TIE_BREAK_OLDEST: oldest,
  TIE_BREAK_NEWEST: (first, second) => oldest(second, first),
  TIE_BREAK_LOWEST_H: (first, second) => (first.h ?? 0) - (second.h ?? 0) || oldest(second, first),
  TIE_BREAK_ALPHABETICAL: (first, second) => compareCodePoints(first.state, second.state),
};

/**
 * @param {Strategy} strategy With its defaults filled in.
 * @returns {Order}
 */
export function openOrder({ algorithm, tieBreak }) {
  if (algorithm === "ALGORITHM_DEPTH_FIRST") {
    return (first, second) => second.arrivalStep - first.arrivalStep || oldest(first, second);
  }
  const breakTie = TIE_BREAKS[tieBreak ?? ""] ?? oldest;
  return (first, second) => (first.f ?? 0) - (second.f ?? 0) || breakTie(first, second);
}

/**
 * `<` compares UTF-16 units, which puts emoji before some letters.
 * @param {string} first
 * @param {string} second
 */
function compareCodePoints(first, second) {
  let index = 0;
  while (index < first.length && first[index] === second[index]) index += 1;
  return (first.codePointAt(index) ?? -1) - (second.codePointAt(index) ?? -1);
}
