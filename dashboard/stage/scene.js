// How the search looks at one moment. The tree and the graph share these rules.

/** @import { TreeNode } from "../search/replay.js" */
/** @import { Session } from "../search/session.js" */
/** @import { Colour, Stroke } from "./pen.js" */
/** @import { MARKS } from "../view/marks.js" */
import { lineage } from "../search/replay.js";
import { decimal } from "../view/format.js";

/** @typedef {{fill: Colour, stroke: Stroke, ink: Colour}} Look */
/** @typedef {{kind: keyof MARKS, colour: Colour, isUrgent: boolean}} Mark An urgent one is drawn at any zoom. */

export class Scene {
  /** @type {string | undefined} The state that the path's playback has reached. */
  walker;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.replay = session.replay;
    this.traits = session.recording.traits;
    /** The nodes from the start to the goal, or else to the node being expanded. */
    this.trail = new Set(lineage(this.replay.current));
    this.solution = session.solution?.states ?? [];
    this.isDiscarding = !session.practice && this.replay.event?.kind === "EVENT_KIND_DISCARDED";
  }

  /**
   * @param {TreeNode} node
   * @returns {Look}
   */
  lookOf(node) {
    const { goal, current } = this.replay;
    if (goal && this.trail.has(node)) return look("path-wash", "path", 2.5);
    if (node === current) return look("current-wash", "current", 3.5);
    if (node.change) return look(`${node.change.kind}-wash`, node.change.kind, 3);
    if (node.status === "open") return look("surface", "open", 2.5);
    if (node.status === "closed") return look("closed", "faint", 1);
    if (node.status === "left") return { ...look("closed", "line", 1), ink: "muted" };
    return { fill: "surface", ink: "muted", stroke: { colour: "faint", width: 1.5, dash: [3, 4] } };
  }

  /**
   * The edge from its parent.
   * @param {TreeNode} node
   * @returns {Stroke | undefined} Nothing for an ordinary one.
   */
  emphasisOf(node) {
    if (this.replay.goal && this.trail.has(node)) return { colour: "path", width: 5 };
    if (this.changeOf(node) && node.change) return { colour: node.change.kind, width: 5 };
    return this.trail.has(node) ? { colour: "current", width: 3.5 } : undefined;
  }

  /**
   * A change of parent in the latest expansion.
   * @param {TreeNode} node
   */
  changeOf(node) {
    return node.arrivalStep === this.replay.event?.step ? node.change : undefined;
  }

  /**
   * @param {TreeNode} node
   * @returns {Mark | undefined}
   */
  markOf(node) {
    const feedback = this.session.practice?.feedback;
    if (feedback?.states.includes(node.state)) {
      const isHint = feedback.kind === "hint";
      return { kind: isHint ? "hint" : "wrong", colour: isHint ? "open" : "error", isUrgent: true };
    }
    if (node === this.replay.goal) return { kind: "goal", colour: "path", isUrgent: true };
    if (node.change) return { kind: node.change.kind, colour: node.change.kind, isUrgent: !!this.changeOf(node) };
    if (this.isDiscarding && node === this.replay.subject)
      return { kind: "discarded", colour: "muted", isUrgent: false };
    return undefined;
  }

  /**
   * What orders the node on OPEN, in few characters.
   * @param {TreeNode} node
   */
  valuesOf(node) {
    const [g, h, f] = [node.g, node.h, node.f].map(decimal);
    if (!this.traits.hasH) return `g = ${g}`;
    if (!this.traits.hasWeight) return `h = ${h}`;
    const { weight = 1 } = this.session.recording.request.strategy;
    return `${g} + ${weight === 1 ? "" : `${decimal(weight)}×`}${h} = ${f}`;
  }
}

/**
 * @param {Colour} fill
 * @param {Colour} colour
 * @param {number} width
 * @returns {Look}
 */
function look(fill, colour, width) {
  return { fill, ink: "ink", stroke: { colour, width } };
}
