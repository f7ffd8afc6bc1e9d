// The line of an edge, from the outline of one card to the outline of another.

/** @import { Pen, Point, Size, Stroke } from "./pen.js" */
import { boxContains } from "./cards.js";

const SEGMENTS = 64;

/**
 * @param {Size} card
 * @param {Point} from
 * @param {Point} to The same point gives a loop.
 * @param {number} bend How far to one side it bows, so that parallel edges stay apart.
 * @returns {Point[]} Empty where the cards overlap.
 */
export function curveBetween(card, from, to, bend) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const points = Array.from({ length: SEGMENTS + 1 }, (_, index) => {
    const along = index / SEGMENTS;
    if (length === 0) {
      const angle = along * 2 * Math.PI;
      const radius = card.height * 0.6 + Math.abs(bend) / 2;
      return { x: from.x + Math.sin(angle) * radius * 0.8, y: from.y + (Math.cos(angle) - 1) * radius };
    }
    const aside = (4 * along * (1 - along) * bend) / length;
    return {
      x: from.x + (to.x - from.x) * along + (to.y - from.y) * aside,
      y: from.y + (to.y - from.y) * along - (to.x - from.x) * aside,
    };
  });
  const outside = points.filter((point) => !boxContains(card, from, point) && !boxContains(card, to, point));
  return outside.length > 1 ? outside : [];
}

/**
 * @param {Pen} pen
 * @param {Point[]} points
 * @param {Stroke} stroke
 * @param {number} arrowSize The arrowhead's length, or 0 for no arrowhead.
 */
export function drawCurve(pen, points, stroke, arrowSize) {
  if (points.length === 0) return;
  const tip = points[points.length - 1];
  const line = points.filter(({ x, y }) => Math.hypot(tip.x - x, tip.y - y) >= arrowSize * 0.6);
  pen.stroke(stroke, (context) => line.forEach(({ x, y }) => context.lineTo(x, y)));
  if (arrowSize === 0) return;
  const before = points[points.length - 2];
  const angle = Math.atan2(tip.y - before.y, tip.x - before.x);
  pen.fill(stroke.colour, (context) => {
    context.moveTo(tip.x, tip.y);
    for (const side of [-0.42, 0.42]) {
      context.lineTo(tip.x - arrowSize * Math.cos(angle + side), tip.y - arrowSize * Math.sin(angle + side));
    }
  });
}
