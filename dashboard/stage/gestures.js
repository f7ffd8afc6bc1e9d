// Turns pointer, wheel and key events on the canvas into drags, zooms and taps.

/** @import { Point } from "./pen.js" */

/**
 * @typedef {object} Gestures
 * @property {(point: Point) => void} press
 * @property {(right: number, down: number, point?: Point) => void} drag A drag by keyboard has no point.
 * @property {() => void} release
 * @property {() => void} cancel
 * @property {(factor: number, anchor: Point) => void} zoom
 * @property {(point: Point) => void} tap A double click is one tap.
 * @property {(right: number, down: number) => boolean} moveCursor Returns false if there is no cursor.
 * @property {() => Point | undefined} cursor
 */

/** A press that moves less than this, in pixels, is a tap. */
const DRAG_THRESHOLD = 5;

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PAN_STEP = 60;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Gestures} gestures
 */
export function listenForGestures(canvas, gestures) {
  /** @type {Map<number, Point>} */
  const pointers = new Map();
  let isDragging = false;
  /** @param {MouseEvent} event */
  const pointOf = (event) => ({ x: event.offsetX, y: event.offsetY });
  /** @type {(first: Point, second: Point) => number} */
  const distance = (first, second) => Math.hypot(first.x - second.x, first.y - second.y);

  canvas.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointOf(event));
    isDragging = pointers.size > 1;
    if (isDragging) gestures.cancel();
    else gestures.press(pointOf(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    const [from, to] = [pointers.get(event.pointerId), pointOf(event)];
    if (!from || (!isDragging && distance(from, to) < DRAG_THRESHOLD)) return;
    isDragging = true;
    const other = [...pointers.values()].find((point) => point !== from);
    if (other) gestures.zoom(distance(to, other) / Math.max(1, distance(from, other)), other);
    else gestures.drag(to.x - from.x, to.y - from.y, to);
    pointers.set(event.pointerId, to);
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    canvas.addEventListener(type, (event) => {
      if (!pointers.delete(event.pointerId)) return;
      if (type === "pointercancel") gestures.cancel();
      else gestures.release();
    });
  }
  canvas.addEventListener("click", (event) => {
    if (!isDragging && event.detail < 2) gestures.tap(pointOf(event));
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    gestures.zoom(Math.exp(-pixels / 400), pointOf(event));
  });
  canvas.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const cursor = event.key === "Enter" && !event.repeat && gestures.cursor();
    if (cursor) {
      gestures.press(cursor);
      gestures.tap(cursor);
      gestures.release();
    }
    const [right, down] = DIRECTIONS[event.key] ?? [0, 0];
    if (!right && !down) return;
    // With no cursor, plain arrows step through the search, also after a click on the canvas.
    if (event.shiftKey) gestures.drag(-right * PAN_STEP, -down * PAN_STEP);
    else if (!gestures.moveCursor(right, down)) return;
    event.preventDefault();
  });
}
