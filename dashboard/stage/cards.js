// One node on the canvas. Cards are drawn about the origin, at their natural size.

/** @import { TreeNode } from "../search/replay.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Colour, Pen, Point, Size, Stroke } from "./pen.js" */
/** @import { Scene } from "./scene.js" */
import { shorten } from "../common/format.js";
import { MARKS } from "../search/marks.js";

/** Below this scale nothing on a card could be read. */
export const LEGIBLE_SCALE = 0.28;

export const ORIGIN = { x: 0, y: 0 };

const NAME_CARD = { width: 124, height: 50, radius: 12, rowGap: 44 };

/** @typedef {Size & {radius: number, rowGap: number, drawContent(pen: Pen, node: TreeNode, scene: Scene): void}} Card */
/** @typedef {{pen: Pen, camera: Camera, card: Card, scene: Scene}} Frame All that one repaint draws with. */

/**
 * @param {Size} card
 * @param {Point} centre
 * @param {Point} point
 */
export function covers({ width, height }, centre, point) {
  return Math.abs(centre.x - point.x) < width / 2 && Math.abs(centre.y - point.y) < height / 2;
}

/**
 * @param {(node: TreeNode) => string} nameOf
 * @returns {Card} A name above the node's values.
 */
export function nameCard(nameOf) {
  return {
    ...NAME_CARD,
    drawContent: (pen, node, scene) => drawName(pen, nameOf(node), scene.valuesOf(node), scene.styleOf(node).ink),
  };
}

/**
 * @param {Pen} pen
 * @param {string} name
 * @param {string} values
 * @param {Colour} colour
 */
export function drawName(pen, name, values, colour) {
  const style = { colour, maxWidth: NAME_CARD.width - 10 };
  pen.text(shorten(name, 18), { x: 0, y: values ? -10 : 0 }, { ...style, size: 18, weight: 650 });
  if (values) pen.text(values, { x: 0, y: 12 }, { ...style, size: 15 });
}

/**
 * @param {Frame} frame
 * @param {TreeNode} node
 */
export function drawNode(frame, node) {
  const { pen, card, scene } = frame;
  // A reopened node has a second outline.
  if (node.change?.kind === "reopened") drawRing(frame, { stroke: { colour: "reopened", width: 3 } });
  pen.box(ORIGIN, card, { radius: card.radius, ...scene.styleOf(node) });
  card.drawContent(pen, node, scene);
  if (node.status === "closed" && scene.traits.hasOpen) {
    const corner = { x: -card.width / 2 - 2, y: -card.height / 2 };
    pen.label(String(node.takenStep), corner, { size: 12, colour: "surface", fill: "ink" });
  }
}

/**
 * @param {Frame} frame
 * @param {{fill?: Colour, stroke?: Stroke}} style
 */
export function drawRing({ pen, card: { width, height, radius } }, style) {
  pen.box(ORIGIN, { width: width + 12, height: height + 12 }, { radius: radius + 5, ...style });
}

/**
 * The words under a node. They never shrink with the drawing.
 * @param {Frame} frame
 * @param {TreeNode} node
 * @param {Point} centre
 */
export function drawMark({ pen, camera: { scale }, card, scene }, node, centre) {
  const mark = scene.markOf(node);
  if (!mark || (!mark.isUrgent && scale < 2 * LEGIBLE_SCALE)) return;
  const { text, colour } = MARKS[mark.kind];
  const size = Math.max(mark.isUrgent ? 12 : 10, 12 * scale);
  const y = centre.y + (card.height / 2) * scale + size * 0.7;
  pen.label(text, { x: centre.x, y }, { size, colour: "surface", fill: colour });
}
