/** @import { TreeNode } from "../search/replay.js" */
/** @import { Card, Frame } from "./cards.js" */
/** @import { Point } from "./pen.js" */
/** @import { Scene } from "./scene.js" */

/**
 * What the canvas can show: the search tree, or a domain's own view.
 * @typedef {object} Drawing
 * @property {string} title The drawing's name for a screen reader.
 * @property {Card} card
 * @property {Point[]} targets Where its cards are, or are moving to.
 * @property {(scene: Scene) => void} arrange Lays out a new scene. It is called before `placeOf` and `draw`.
 * @property {(node: TreeNode) => Point | undefined} placeOf A node's centre, or undefined for a node that it does not
 *   show.
 * @property {(frame: Frame) => void} draw
 * @property {(point: Point) => DragHandle | undefined} [grab] Starts a drag of whatever is at that point. If it returns
 *   undefined, the drag pans the camera.
 * @property {Cursor} [cursor] The keyboard's cursor. The arrow keys move it, and Enter clicks there.
 * @property {string} [viewKey] The camera stays where it is between drawings with the same key.
 * @property {boolean} [supportsLongSearches] True if the work for a frame does not grow with the search.
 */

/**
 * One press, drag and release. Points are in the drawing's units.
 * @typedef {object} DragHandle
 * @property {(point: Point) => void} move
 * @property {() => void} drop Ends the drag, which may change the form.
 * @property {() => void} cancel Undoes the drag, as when the press turns out to begin a pinch.
 */

/** @typedef {{place: Point, move: (right: number, down: number) => void}} Cursor */

export {};
