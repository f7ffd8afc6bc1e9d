/** @import { TreeNode } from "../search/replay.js" */
/** @import { Card, Frame } from "./cards.js" */
/** @import { Point } from "./pen.js" */
/** @import { Scene } from "./scene.js" */

/**
 * What the canvas can show: the search tree, or a domain's own view.
 * @typedef {object} Drawing
 * @property {string} title For a screen reader.
 * @property {Card} card
 * @property {Point[]} targets Where its cards are, or are moving to.
 * @property {(scene: Scene) => void} arrange Comes before the next two, for each new scene.
 * @property {(node: TreeNode) => Point | undefined} placeOf Nothing for a node that it does not show.
 * @property {(frame: Frame) => void} draw
 * @property {(point: Point) => Hold | undefined} [grab] What a press there takes hold of. With nothing, a drag pans.
 * @property {Cursor} [cursor] While it has one, the arrow keys move it and Enter presses there.
 * @property {string} [viewKey] The camera stays where it is between drawings that have the same.
 * @property {boolean} [takesLongSearches] Its work for a frame does not grow with the search.
 */

/**
 * One press, drag and release. Points are in the drawing's units.
 * @typedef {object} Hold
 * @property {(point: Point) => void} move
 * @property {() => void} drop It may change the form.
 * @property {() => void} cancel The press turned out to begin a pinch.
 */

/** @typedef {{place: Point, move: (right: number, down: number) => void}} Cursor */

export {};
