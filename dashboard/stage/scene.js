// How the search looks at one moment. Every drawing follows these rules.

/** @import { Practice } from "../search/practice.js" */
/** @import { Recording } from "../search/recording.js" */
/** @import { Replay, TreeNode } from "../search/replay.js" */
/** @import { Colour, Stroke } from "./pen.js" */
import { decimal } from "../common/format.js";
import { markOf } from "../search/marks.js";
import { keyOf, pathTo } from "../search/replay.js";

/** @typedef {{fill: Colour, stroke: Stroke, ink: Colour}} NodeStyle */

export class Scene {
  /** @type {string | undefined} The state that the path's playback has reached. */
  pathState;
  /** @type {TreeNode | undefined} Its node, if the tree holds the path. */
  pathNode;
  /** How many of the path's moves have been played. */
  pathPosition = 0;

  /** @param {{recording: Recording, replay: Replay, practice?: Practice, solution?: {states: string[], moves: string[]}}} search */
  constructor({ recording, replay, practice, solution }) {
    this.replay = replay;
    this.practice = practice;
    this.traits = recording.traits;
    this.weight = recording.request.strategy.weight ?? 1;
    /** The nodes from the start to the goal, or else to the node being expanded. */
    this.currentPath = new Set(pathTo(replay.current));
    this.solution = solution?.states ?? [];
    this.solutionMoves = solution?.moves;
    this.discarded = !practice && replay.event?.kind === "EVENT_KIND_DISCARDED" ? replay.subject : undefined;
  }

  /** @param {number} position How many of the path's moves have been played. */
  markPath(position) {
    const node = [...this.currentPath][position];
    this.pathPosition = position;
    this.pathState = this.solution[position];
    this.pathNode = node?.state === this.pathState ? node : undefined;
  }

  /**
   * The one to show where a state has room for only one.
   * @param {TreeNode[]} nodes Of one state, the oldest first.
   */
  mostRelevant(nodes) {
    const { replay, practice, currentPath } = this;
    /** @type {((node: TreeNode) => unknown)[]} */
    const preferences = [
      (node) => practice?.feedback?.keys.includes(keyOf(node)),
      (node) => node === replay.subject,
      (node) => (replay.goal ? currentPath.has(node) : node === replay.current),
      (node) => node.status === "open",
      (node) => node.status === "closed",
    ];
    const preferred = preferences.map((holds) => nodes.filter(holds)).find((some) => some.length > 0) ?? nodes;
    return preferred.reduce((best, node) => ((node.f ?? 0) <= (best.f ?? 0) ? node : best));
  }

  /**
   * @param {TreeNode} node
   * @returns {NodeStyle}
   */
  styleOf(node) {
    const { goal, current } = this.replay;
    if (goal && this.currentPath.has(node)) return nodeStyle("path-tint", "path", 2.5);
    if (node === current) return nodeStyle("current-tint", "current", 3.5);
    if (node.change) return nodeStyle(`${node.change.kind}-tint`, node.change.kind, 3);
    if (node.status === "open") return nodeStyle("surface", "open", 2.5);
    if (node.status === "closed") return nodeStyle("closed", "faint", 1);
    if (node.status === "left") return { ...nodeStyle("closed", "line", 1), ink: "muted" };
    return { fill: "surface", ink: "muted", stroke: { colour: "faint", width: 1.5, dash: [3, 4] } };
  }

  /**
   * The edge from its parent.
   * @param {TreeNode} node
   * @returns {Stroke | undefined} Nothing for an ordinary one.
   */
  emphasisOf(node) {
    if (this.replay.goal && this.currentPath.has(node)) return { colour: "path", width: 5 };
    const change = this.changeOf(node);
    if (change) return { colour: change.kind, width: 5 };
    return this.currentPath.has(node) ? { colour: "current", width: 3.5 } : undefined;
  }

  /**
   * A change of parent in the latest expansion.
   * @param {TreeNode} node
   */
  changeOf(node) {
    return node.change?.step === this.replay.event?.step ? node.change : undefined;
  }

  /**
   * An urgent mark is drawn at any zoom.
   * @param {TreeNode} node
   */
  markOf(node) {
    const kind = markOf(node, this);
    if (node === this.discarded && !node.change) return /** @type {const} */ ({ kind: "discarded", isUrgent: false });
    if (!kind) return undefined;
    if (kind === "cutOff") return { kind, isUrgent: node === this.replay.current };
    return { kind, isUrgent: kind !== node.change?.kind || this.changeOf(node) !== undefined };
  }

  /**
   * What orders the node on OPEN, in few characters.
   * @param {TreeNode} node
   */
  valuesOf(node) {
    const [g, h, f] = [node.g, node.h, node.f].map(decimal);
    if (!this.traits.hasH) return `g = ${g}`;
    if (!this.traits.hasWeight) return `h = ${h}`;
    return `${g} + ${this.weight === 1 ? "" : `${decimal(this.weight)}×`}${h} = ${f}`;
  }
}

/**
 * @param {Colour} fill
 * @param {Colour} colour
 * @param {number} width
 * @returns {NodeStyle}
 */
function nodeStyle(fill, colour, width) {
  return { fill, ink: "ink", stroke: { colour, width } };
}
