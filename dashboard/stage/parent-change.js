// Labels the old and the new parent of a node whose parent has just changed. One that is out of view gets an inset.

/** @import { TreeNode } from "../search/replay.js" */
/** @import { Frame } from "./cards.js" */
/** @import { Point } from "./pen.js" */
import { t } from "../common/language.js";
import { formerParentOf } from "../search/replay.js";
import { ORIGIN, boxContains, drawNode, sizeOnScreen } from "./cards.js";
import { curveBetween, drawCurve } from "./curve.js";

/** The gap between an inset and the canvas's edge, in pixels. It leaves room for the label. */
const INSET_MARGIN = 26;

/**
 * @param {Frame} frame
 * @param {(node: TreeNode) => Point} centreOf Gives a node's centre on the screen.
 */
export function drawParentChange(frame, centreOf) {
  const { pen, camera, card, scene } = frame;
  const node = scene.changed;
  const former = node && formerParentOf(node);
  if (!node?.parent || !node.change || !former || !camera.isOnScreen(centreOf(node))) return;
  const colour = node.change.kind;
  const size = sizeOnScreen(frame);
  const taken = [node, node.parent, former].map(centreOf).filter((centre) => camera.isOnScreen(centre));

  for (const parent of [node.parent, former]) {
    let centre = centreOf(parent);
    if (!camera.isOnScreen(centre, size)) {
      centre = freeCorner(frame, centre, taken);
      taken.push(centre);
      if (parent === former) drawFormerEdge(frame, centre, centreOf(node), colour);
      else drawCurve(pen, curveBetween(size, centre, centreOf(node), 0), { colour, width: 4 }, 0);
      pen.at(centre, camera.scale, () => {
        const backing = { width: card.width + 22, height: card.height + 22 };
        pen.box(ORIGIN, backing, { radius: 12, fill: "surface", stroke: { colour, width: 1.5 } });
        drawNode(frame, parent);
      });
    }
    const text = parent === former ? t`old parent` : t`parent now`;
    pen.label(text, { x: centre.x, y: centre.y - size.height / 2 - 9 }, { size: 11, colour: "surface", fill: colour });
  }
}

/**
 * @param {Frame} frame
 * @param {Point} from On the screen.
 * @param {Point} to
 * @param {"improved" | "reopened"} colour
 */
export function drawFormerEdge(frame, from, to, colour) {
  const points = curveBetween(sizeOnScreen(frame), from, to, 0);
  if (points.length === 0) return;
  drawCurve(frame.pen, points, { colour, width: 2.5, dash: [5, 7] }, 0);
  frame.pen.label("✕", points[points.length >> 1], { size: 13, colour: "surface", fill: colour });
}

/**
 * The corner of the canvas that is closest to `near`, among those where an inset covers no `taken` point.
 * @param {Frame} frame
 * @param {Point} near
 * @param {Point[]} taken
 */
function freeCorner(frame, near, taken) {
  const { camera } = frame;
  const { width, height } = sizeOnScreen(frame);
  const [across, down] = [width / 2 + INSET_MARGIN, height / 2 + INSET_MARGIN];
  /** @param {Point} corner */
  const distance = ({ x, y }) => Math.hypot(x - near.x, y - near.y);
  const corners = [down, camera.height - down]
    .flatMap((y) => [across, camera.width - across].map((x) => ({ x, y })))
    .sort((first, second) => distance(first) - distance(second));
  const reach = { width: 2 * width + INSET_MARGIN, height: 2 * height + INSET_MARGIN };
  return corners.find((corner) => !taken.some((centre) => boxContains(reach, centre, corner))) ?? corners[0];
}
