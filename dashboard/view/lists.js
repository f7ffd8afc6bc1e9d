// The first rows of OPEN and CLOSED, found without sorting either whole.

/** @import { TreeNode } from "../search/replay.js" */
/** @import { Session } from "../session.js" */
import { hash } from "../common/hash.js";
import { t } from "../common/language.js";
import { keyOf } from "../search/replay.js";

/**
 * @param {Session} session
 * @param {number} count At least so many, if there are.
 * @returns {{nodes: TreeNode[], order: string}}
 */
export function listOpen({ replay, practice, recording }, count) {
  const { hasF } = recording.traits;
  if (practice) {
    const nodes = replay.nodes.filter((node) => node.status === "open");
    // With no f, the order of generation would be the answer.
    return { nodes: hasF ? nodes : shuffled(nodes, practice.attempt.picks.length), order: t`pick one` };
  }
  if (replay.isOrdered) return { nodes: replay.open, order: t`next first` };
  // The server no longer says how ties fall, so the heading promises less.
  const isStack = recording.algorithm === "DEPTH_FIRST";
  /** @type {(first: TreeNode, second: TreeNode) => number} */
  const compare = hasF
    ? (first, second) =>
        (first.f ?? 0) - (second.f ?? 0) || (first.h ?? 0) - (second.h ?? 0) || second.index - first.index
    : (first, second) => (isStack ? second.index - first.index : first.index - second.index);
  const order = hasF ? t`lowest f first` : isStack ? t`newest first` : t`oldest first`;
  return { nodes: lowest([...replay.waiting], count, compare, !hasF && !isStack), order };
}

/**
 * @param {Session} session
 * @param {number} count At most so many.
 * @returns {TreeNode[]} The last taken first.
 */
export function listClosed({ replay: { taken } }, count) {
  // A reopened node is taken more than once.
  const nodes = new Set();
  for (let index = taken.length - 1; index >= 0 && nodes.size < count; index -= 1) {
    if (taken[index].status === "closed") nodes.add(taken[index]);
  }
  return [...nodes];
}

/**
 * @param {TreeNode[]} nodes
 * @param {number} seed
 */
function shuffled(nodes, seed) {
  const ranked = nodes.map((node) => ({ node, rank: hash(`${seed} ${keyOf(node)}`) }));
  return ranked.sort((first, second) => first.rank - second.rank).map(({ node }) => node);
}

/**
 * @param {TreeNode[]} nodes Roughly the oldest first.
 * @param {number} count
 * @param {(first: TreeNode, second: TreeNode) => number} compare
 * @param {boolean} favoursOld Beginning at the likelier end lets one comparison rule out most nodes.
 */
function lowest(nodes, count, compare, favoursOld) {
  /** @type {TreeNode[]} */
  const best = [];
  for (const node of favoursOld ? nodes : nodes.reverse()) {
    if (best.length === count && compare(node, best[count - 1]) >= 0) continue;
    best.splice(best.findLastIndex((other) => compare(other, node) <= 0) + 1, 0, node);
    if (best.length > count) best.pop();
  }
  return best;
}
