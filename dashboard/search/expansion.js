// The events of expanding a node that a student chose. After a tie the student's search is no longer the one that
// Solve streams, so the server is asked for the successors alone, and step 4 of the procedure is applied here.

/** @import { EventKind, SearchEvent, SolveRequest, TraceNode } from "../api/types.js" */
/** @import { Replay, TreeNode } from "./replay.js" */
import { solve } from "../api/client.js";
import { traitsOf } from "../problem/algorithms.js";

/**
 * A search of one expansion from `state`, in which g is the cost of the move.
 * @param {SolveRequest} request
 * @param {string} state
 * @param {AbortSignal} signal
 */
export async function successorsOf({ puzzle, graph, strategy, detail }, state, signal) {
  const request = {
    puzzle: puzzle && { ...puzzle, start: state },
    graph: graph && { ...graph, start: state },
    strategy: { ...strategy, earlyGoalTest: false },
    limits: { maxExpansions: 1 },
    detail,
    maxEvents: 1_000_000,
  };
  /** @type {SearchEvent[]} */
  const events = [];
  for await (const { trace } of solve(request, signal)) events.push(...(trace?.events ?? []));
  return events.filter(({ kind, node }) => node.parent && kind !== "EVENT_KIND_GOAL_REACHED").map(({ node }) => node);
}

/**
 * Each event must be applied to `replay` before the next is asked for.
 * @param {Replay} replay
 * @param {TreeNode} chosen
 * @param {TraceNode[]} successors
 * @param {SolveRequest} request
 * @returns {Generator<SearchEvent>}
 */
export function* expansion(replay, chosen, successors, request) {
  const { strategy } = request;
  const goals = request.graph?.goals ?? [request.puzzle?.goal];
  let { step, openSize, closedSize } = replay.event ?? { step: 0, openSize: 1, closedSize: 0 };
  /** @param {TraceNode} node */
  const take = (node) => {
    const kind = goals.includes(node.state) ? "EVENT_KIND_GOAL_REACHED" : "EVENT_KIND_EXPANDED";
    return /** @type {const} */ ({ kind, node, step: ++step, openSize: --openSize, closedSize: ++closedSize });
  };

  yield take(toTraceNode(chosen));
  for (const successor of successors) {
    const g = add(chosen.g, successor.g);
    const costSoFar = strategy.algorithm === "ALGORITHM_GREEDY" ? 0 : chosen.g;
    const node = { ...successor, g, f: successor.f === undefined ? undefined : add(costSoFar, successor.f) };
    const known = replay.byState.get(node.state);
    const kind = classify(known, g, request);
    if (kind === "EVENT_KIND_GENERATED" || kind === "EVENT_KIND_REOPENED") openSize += 1;
    if (kind === "EVENT_KIND_REOPENED") closedSize -= 1;
    yield { kind, node, step, openSize, closedSize, previous: known && toTraceNode(known) };
    if (strategy.earlyGoalTest && goals.includes(node.state)) return yield take(node);
  }
}

/**
 * @param {TreeNode | undefined} known
 * @param {number} g
 * @param {SolveRequest} request
 * @returns {EventKind}
 */
function classify(known, g, { strategy }) {
  if (!known) return "EVENT_KIND_GENERATED";
  if (g >= known.g || !traitsOf(strategy.algorithm).hasF) return "EVENT_KIND_DISCARDED";
  if (known.status === "open") return "EVENT_KIND_IMPROVED";
  return strategy.skipReopening ? "EVENT_KIND_DISCARDED" : "EVENT_KIND_REOPENED";
}

/**
 * Exact to nine places, as on the server, so that 0.1 + 0.2 ties with 0.3.
 * @param {number} first
 * @param {number} second
 */
function add(first, second) {
  return Number((first + second).toFixed(9));
}

/** @param {TreeNode} node */
function toTraceNode({ state, parent, move, g, h, f }) {
  return { state, parent: parent?.state, move, g, h, f };
}
