// Which node each cell shows, and how it looks. While a search plays, only the cells that can have changed are visited.

/** @import { TreeNode } from "../../search/replay.js" */
/** @import { Scene } from "../../stage/scene.js" */
/** @import { GridMap } from "./map.js" */

export const LOOKS = /** @type {const} */ ({ unseen: 0, closed: 1, open: 2, reopened: 3, closedAgain: 4 });

export class Overlay {
  /** @type {TreeNode[]} */
  #nodes = [];
  #position = 0;
  #takenCount = 0;

  /** @param {GridMap} map */
  constructor(map) {
    this.map = map;
    this.looks = new Uint8Array(map.cells.length);
    /** By cell: its node's index, plus 1. */
    this.numbers = new Int32Array(map.cells.length);
    /** @type {number[]} By node index, so that a name is read once. */
    this.cells = [];
  }

  /**
   * @param {number} cell
   * @returns {TreeNode | undefined}
   */
  nodeAt(cell) {
    return this.numbers[cell] ? this.#nodes[this.numbers[cell] - 1] : undefined;
  }

  /** @param {Scene} scene */
  update(scene) {
    const { replay, traits } = scene;
    const hasRepeats = traits.hasIds || !traits.hasOpen;
    if (hasRepeats || replay.nodes !== this.#nodes || replay.position < this.#position) {
      for (const cell of this.cells) this.looks[cell] = this.numbers[cell] = 0;
      if (replay.nodes === this.#nodes && !hasRepeats) this.cells.length = replay.nodes.length;
      else this.cells = [];
      const groups = hasRepeats ? [...replay.nodesByState().values()] : undefined;
      // IDA* enters a cell many times, and only the latest visit can be on its path.
      const shown = groups?.map(
        (nodes) =>
          nodes.findLast((node) => scene.currentPath.has(node) && !traits.hasOpen) ?? scene.mostRelevant(nodes),
      );
      this.#show(shown ?? replay.nodes, replay.nodes);
    } else if (replay.position > this.#position) {
      this.#show(replay.taken.slice(this.#takenCount), replay.nodes);
      this.#show(replay.waiting, replay.nodes);
    }
    [this.#nodes, this.#position, this.#takenCount] = [replay.nodes, replay.position, replay.taken.length];
  }

  /**
   * @param {Iterable<TreeNode>} nodes
   * @param {TreeNode[]} all
   */
  #show(nodes, all) {
    for (let index = this.cells.length; index < all.length; index += 1) {
      this.cells.push(this.map.cellNamed(all[index].state));
    }
    for (const node of nodes) {
      const cell = this.cells[node.index];
      this.numbers[cell] = node.index + 1;
      this.looks[cell] = lookOf(node);
    }
  }
}

/** @param {TreeNode} node */
function lookOf({ status, wasReopened }) {
  if (status === "open") return wasReopened ? LOOKS.reopened : LOOKS.open;
  if (status === "pruned") return LOOKS.unseen;
  return wasReopened ? LOOKS.closedAgain : LOOKS.closed;
}
