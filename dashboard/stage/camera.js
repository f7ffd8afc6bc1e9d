// Which part of the drawing is on the screen.

/** @import { Point, Size } from "./pen.js" */

/**
 * @typedef {object} View
 * @property {number} x With y, the point of the drawing that is at the centre of the screen.
 * @property {number} y
 * @property {number} scale
 * @property {number} rowScale The minimum vertical scale. A wide tree would otherwise shrink to a line.
 */

const MARGIN = 22;
const MAX_FIT_SCALE = 1.45;

export class Camera {
  width = 1;
  height = 1;
  /** @type {View} */
  view = { x: 0, y: 0, scale: 1, rowScale: 0 };

  get scale() {
    return this.view.scale;
  }

  get #verticalScale() {
    return Math.max(this.view.scale, this.view.rowScale);
  }

  /** @param {Point} point */
  toScreen({ x, y }) {
    return {
      x: this.width / 2 + (x - this.view.x) * this.scale,
      y: this.height / 2 + (y - this.view.y) * this.#verticalScale,
    };
  }

  /** @param {Point} point */
  toWorld({ x, y }) {
    return {
      x: this.view.x + (x - this.width / 2) / this.scale,
      y: this.view.y + (y - this.height / 2) / this.#verticalScale,
    };
  }

  /**
   * Whether a box is wholly on the screen.
   * @param {Point} centre On the screen.
   * @param {Size} size
   */
  isOnScreen({ x, y }, { width, height } = { width: 0, height: 0 }) {
    return Math.abs(2 * x - this.width) + width <= this.width && Math.abs(2 * y - this.height) + height <= this.height;
  }

  /**
   * @param {number} right In pixels.
   * @param {number} down
   */
  pan(right, down) {
    this.view.x -= right / this.scale;
    this.view.y -= down / this.#verticalScale;
  }

  /**
   * Pans as little as will bring a point well onto the screen.
   * @param {Point} point
   * @param {Size} card The size of the card at that point.
   * @returns {boolean} Whether the camera moved.
   */
  reveal(point, card) {
    const { x, y } = this.toScreen(point);
    /** @type {(place: number, length: number, room: number) => number} */
    const shift = (place, length, room) => {
      const margin = Math.min(room / 2, MARGIN + (length * this.scale) / 2);
      return Math.min(Math.max(place, margin), room - margin) - place;
    };
    const [right, down] = [shift(x, card.width, this.width), shift(y, card.height, this.height)];
    this.pan(right, down);
    return right !== 0 || down !== 0;
  }

  /**
   * @param {number} factor
   * @param {Point} [anchor] The point on the screen that stays where it is.
   */
  zoom(factor, anchor = { x: this.width / 2, y: this.height / 2 }) {
    const fixedPoint = this.toWorld(anchor);
    this.view.scale = Math.min(4, Math.max(0.001, this.scale * factor));
    const moved = this.toScreen(fixedPoint);
    this.pan(anchor.x - moved.x, anchor.y - moved.y);
  }

  /**
   * The view that shows all of the targets.
   * @param {{targets: Point[], card: Size}} drawing
   * @param {boolean} canStretch Whether rows may be spread out more than columns.
   * @returns {View}
   */
  viewThatFits({ targets, card }, canStretch) {
    const [columns, rows] = [targets.map(({ x }) => x), targets.map(({ y }) => y)];
    const [left, right] = [Math.min(...columns), Math.max(...columns)];
    const [top, bottom] = [Math.min(...rows), Math.max(...rows)];
    const across = Math.max(1, this.width - 2 * MARGIN) / (right - left + card.width);
    const down = Math.max(1, this.height - 2 * MARGIN) / (bottom - top + card.height);
    const rowScale = canStretch ? Math.min(down, 1) : 0;
    return { x: (left + right) / 2, y: (top + bottom) / 2, scale: Math.min(across, down, MAX_FIT_SCALE), rowScale };
  }

  /**
   * A close view of as many of the places as fit at a legible scale. It shows no empty space beyond the drawing's
   * edges.
   * @param {Point[]} places The most important first.
   * @param {{targets: Point[], card: Size}} drawing
   * @param {{min: number, max: number}} scales
   * @returns {View}
   */
  closeUpView([first, ...others], { targets, card }, { min, max }) {
    const shown = [first];
    for (const place of others) {
      if (this.viewThatFits({ targets: [...shown, place], card }, false).scale >= min) shown.push(place);
    }
    const close = this.viewThatFits({ targets: shown, card }, false);
    const scale = Math.min(close.scale, max);
    /** @type {(axis: "x" | "y", side: "width" | "height") => number} */
    const clampToDrawing = (axis, side) => {
      const values = targets.map((target) => target[axis]);
      const reach = (this[side] / 2 - MARGIN) / scale - card[side] / 2;
      const [low, high] = [Math.min(...values) + reach, Math.max(...values) - reach];
      return low > high ? (low + high) / 2 : Math.min(Math.max(close[axis], low), high);
    };
    return { x: clampToDrawing("x", "width"), y: clampToDrawing("y", "height"), scale, rowScale: 0 };
  }

  /**
   * Moves the view a fraction of the way to a target.
   * @param {View} target
   * @param {number} fraction
   * @returns {boolean} Whether there is still some way to go.
   */
  easeTowards(target, fraction) {
    const { view } = this;
    const pixels = Math.hypot(target.x - view.x, target.y - view.y) * view.scale;
    const growth = Math.abs(target.scale / view.scale - 1) + Math.abs(target.rowScale - view.rowScale);
    const isFar = pixels > 0.5 || growth > 0.002;
    for (const key of /** @type {const} */ (["x", "y", "scale", "rowScale"])) {
      view[key] += (target[key] - view[key]) * (isFar ? fraction : 1);
    }
    return isFar;
  }
}
