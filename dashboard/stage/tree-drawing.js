// The search tree. Nodes grow out of their parents, and move smoothly when the layout changes.

/** @import { TreeNode } from "../search/replay.js" */
/** @import { Card, Frame } from "./cards.js" */
/** @import { Point, Stroke } from "./pen.js" */
/** @import { Scene } from "./scene.js" */
import { plural } from "../common/format.js";
import { t } from "../common/language.js";
import { formerParentOf } from "../search/replay.js";
import { LEGIBLE_SCALE, drawMark, drawNode, drawRing, sizeOnScreen } from "./cards.js";
import { drawFormerEdge, drawParentChange } from "./parent-change.js";
import { layOutTree } from "./tree-layout.js";

/** Larger trees are not animated, so that they are drawn only once for each change. */
const MAX_ANIMATED_NODES = 300;

export class TreeDrawing {
  title = "";
  /** @type {Point[]} Where the layout puts each node, by node index. */
  targets = [];
  /** @type {Point[]} Where each node is now, on its way to its target. */
  #places = [];

  /** @param {Card} card */
  constructor(card) {
    this.card = card;
  }

  /** @param {Scene} scene */
  arrange({ replay: { nodes } }) {
    this.title = t`The search tree, of ${plural(nodes.length, "node")}`;
    const [across, down] = [this.card.width + 16, this.card.height + this.card.rowGap];
    this.targets = layOutTree(nodes).map(({ x, y }) => ({ x: x * across, y: y * down }));
    const known = nodes.length > MAX_ANIMATED_NODES ? [] : this.#places;
    this.#places = nodes.map(
      ({ index, parent }) => known[index] ?? { ...((parent && known[parent.index]) ?? this.targets[index]) },
    );
  }

  /** @param {TreeNode} node */
  placeOf(node) {
    return this.targets[node.index];
  }

  /**
   * Moves each node a fraction of the way to its target.
   * @param {number} fraction
   * @returns {boolean} Whether anything moved.
   */
  ease(fraction) {
    let hasMoved = false;
    this.#places.forEach((place, index) => {
      const [right, down] = [this.targets[index].x - place.x, this.targets[index].y - place.y];
      if (Math.abs(right) + Math.abs(down) < 0.2) return;
      place.x += right * fraction;
      place.y += down * fraction;
      hasMoved = true;
    });
    return hasMoved;
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { pen, camera, card, scene } = frame;
    const { scale } = camera;
    const centres = this.#places.map((place) => camera.toScreen(place));
    const nodes = scene.replay.nodes.slice(0, centres.length);
    for (const node of nodes) drawEdge(frame, node, centres, { colour: "faint", width: 1.5 });
    for (const node of nodes) drawEdge(frame, node, centres, scene.edgeHighlightOf(node));

    const margin = Math.max(card.width, card.height) * scale;
    const visible = nodes.filter(({ index }) => {
      const { x, y } = centres[index];
      return x > -margin && y > -margin && x < camera.width + margin && y < camera.height + margin;
    });
    for (const node of visible) {
      if (scale < LEGIBLE_SCALE) {
        drawDot(frame, node, centres[node.index]);
        continue;
      }
      pen.at(centres[node.index], scale, () => {
        if (node === scene.pathNode) drawRing(frame, { fill: "path" });
        drawNode(frame, node);
      });
    }
    // Edges from old parents are drawn over the nodes, since the old parent may be anywhere in the tree.
    for (const node of nodes) {
      const change = scene.changeOf(node);
      const former = formerParentOf(node);
      if (!change || !former || !camera.isOnScreen(centres[former.index], sizeOnScreen(frame))) continue;
      drawFormerEdge(frame, centres[former.index], centres[node.index], change.kind);
    }
    drawParentChange(frame, (node) => centres[node.index]);
    for (const node of visible) drawMark(frame, node, centres[node.index]);
  }
}

/**
 * @param {Frame} frame
 * @param {TreeNode} node
 * @param {Point[]} centres
 * @param {Stroke | undefined} stroke
 */
function drawEdge({ pen, camera: { scale }, card }, { index, parent }, centres, stroke) {
  if (!parent || !stroke) return;
  const half = scale < LEGIBLE_SCALE ? 0 : (card.height / 2) * scale;
  pen.stroke({ ...stroke, width: stroke.width * Math.max(0.5, scale) }, (context) => {
    context.moveTo(centres[parent.index].x, centres[parent.index].y + half);
    context.lineTo(centres[index].x, centres[index].y - half);
  });
}

/**
 * Draws a node that is too small for a card: round if it is on OPEN, and otherwise square.
 * @param {Frame} frame
 * @param {TreeNode} node
 * @param {Point} centre
 */
function drawDot({ pen, camera, card, scene }, node, centre) {
  const side = Math.max(3, card.width * camera.scale * 0.8);
  const { colour } = scene.styleOf(node).stroke;
  const radius = node.status === "open" ? side / 2 : 0;
  pen.box(centre, { width: side, height: side }, { radius, fill: colour === "faint" ? "muted" : colour });
}
