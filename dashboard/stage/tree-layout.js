// A tidy tree, after Reingold and Tilford: subtrees stand as close as their contours allow, and each parent is
// centred over its children. It has no recursion, since a depth-first tree may be thousands deep.

/** @import { Point } from "./pen.js" */
/** @import { TreeNode } from "../search/replay.js" */

/**
 * A subtree's extent at each depth, deepest first. Adding `shift` makes it relative to the subtree's root.
 * @typedef {{rows: {left: number, right: number}[], shift: number}} Contour
 */

/**
 * @param {TreeNode[]} nodes The root first.
 * @returns {Point[]} Each node's position, by node index, in columns and rows.
 */
export function layOutTree(nodes) {
  /** @type {TreeNode[][]} */
  const children = nodes.map(() => []);
  for (const node of nodes) if (node.parent) children[node.parent.index].push(node);
  // A node that changed parents is older than its parent, so indices do not give this order.
  const topDown = nodes.slice(0, 1);
  for (const node of topDown) topDown.push(...children[node.index]);

  const places = nodes.map(() => ({ x: 0, y: 0 }));
  /** @type {Contour[]} */
  const contours = new Array(nodes.length);
  for (const node of topDown.toReversed()) {
    const [first, ...others] = children[node.index];
    let contour = first ? contours[first.index] : { rows: [], shift: 0 };
    let span = 0;
    for (const child of others) {
      span = places[child.index].x = clearance(contour, contours[child.index]);
      contours[child.index].shift += span;
      contour = merge(contour, contours[child.index]);
    }
    for (const child of children[node.index]) places[child.index].x -= span / 2;
    contour.shift -= span / 2;
    contour.rows.push({ left: -contour.shift, right: -contour.shift });
    contours[node.index] = contour;
  }

  for (const { index, parent } of topDown) {
    if (parent) places[index] = { x: places[parent.index].x + places[index].x, y: places[parent.index].y + 1 };
  }
  return places;
}

/**
 * How far right the second subtree must move to clear the first.
 * @param {Contour} first
 * @param {Contour} second
 */
function clearance(first, second) {
  let max = -Infinity;
  for (let depth = 1; depth <= Math.min(first.rows.length, second.rows.length); depth += 1) {
    max = Math.max(max, first.rows[first.rows.length - depth].right - second.rows[second.rows.length - depth].left);
  }
  return max + first.shift - second.shift + 1;
}

/**
 * Joins two contours. It reuses the deeper one, so that the whole layout takes linear time.
 * @param {Contour} first
 * @param {Contour} second
 */
function merge(first, second) {
  const [deep, shallow] = first.rows.length >= second.rows.length ? [first, second] : [second, first];
  const offset = shallow.shift - deep.shift;
  shallow.rows.forEach(({ left, right }, index) => {
    const row = deep.rows[deep.rows.length - shallow.rows.length + index];
    row.left = Math.min(row.left, left + offset);
    row.right = Math.max(row.right, right + offset);
  });
  return deep;
}
