// Draws shapes and text on the canvas, in the theme's colours.

/** @typedef {"open" | "current" | "improved" | "reopened" | "path" | "error"} Accent */
/**
 * @typedef {"surface" | "ink" | "muted" | "faint" | "line" | "closed" | "wall" | "terrain" | "water" | "searched" |
 *   Accent | `${Accent}-tint`} Colour
 */
/** @typedef {{colour: Colour, width: number, dash?: number[]}} Stroke */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {{width: number, height: number}} Size */

/** The smallest font size on the screen, in pixels. Smaller text is enlarged, shortened or left out. */
export const MIN_TEXT_SIZE = 10;

const FONT_FAMILY = getComputedStyle(document.documentElement).fontFamily;
const measuringContext = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
let measuringFont = "";

/**
 * The width of a text in a font of this size and weight.
 * @param {string} text
 * @param {number} size
 * @param {number} weight
 */
export function measure(text, size, weight) {
  // Text is measured at one size and scaled, so that the font is seldom set and hinting has no effect.
  const font = `${weight} 100px ${FONT_FAMILY}`;
  if (font !== measuringFont) measuringContext.font = measuringFont = font;
  return (measuringContext.measureText(text).width * size) / 100;
}

/**
 * @param {string} text
 * @param {number} size
 * @param {number} weight
 * @returns {Size} The size of the label's background.
 */
export function labelSize(text, size, weight) {
  return { width: Math.max(size * 1.5, measure(text, size, weight) + size * 0.8), height: size * 1.5 };
}

export class Pen {
  /** The scale of what is being drawn. */
  scale = 1;
  /** @type {Record<string, string>} */
  #colours = {};

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  }

  clearColourCache() {
    this.#colours = {};
  }

  /** @param {Size} size In CSS pixels. */
  clear({ width, height }) {
    const [columns, rows] = [width, height].map((length) => Math.round(length * devicePixelRatio));
    if (this.canvas.width !== columns || this.canvas.height !== rows)
      Object.assign(this.canvas, { width: columns, height: rows });
    this.context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    this.context.clearRect(0, 0, width, height);
    Object.assign(this.context, { textAlign: "center", textBaseline: "middle", lineCap: "round", lineJoin: "round" });
  }

  /**
   * Runs `draw` with the origin moved and the scale set.
   * @param {Point} origin
   * @param {number} scale
   * @param {() => void} draw
   */
  at(origin, scale, draw) {
    this.context.save();
    this.context.transform(scale, 0, 0, scale, origin.x, origin.y);
    this.scale = scale;
    draw();
    this.scale = 1;
    this.context.restore();
  }

  /**
   * @param {Stroke} stroke
   * @param {(context: CanvasRenderingContext2D) => void} buildPath
   */
  stroke({ colour, width, dash = [] }, buildPath) {
    this.context.beginPath();
    buildPath(this.context);
    this.context.strokeStyle = this.#resolve(colour);
    this.context.lineWidth = width;
    this.context.setLineDash(dash);
    this.context.stroke();
  }

  /**
   * @param {Colour} colour
   * @param {(context: CanvasRenderingContext2D) => void} buildPath
   */
  fill(colour, buildPath) {
    this.context.beginPath();
    buildPath(this.context);
    this.context.fillStyle = this.#resolve(colour);
    this.context.fill();
  }

  /**
   * @param {Point} centre
   * @param {Size} size
   * @param {{radius: number, fill?: Colour, stroke?: Stroke}} style
   */
  box({ x, y }, { width, height }, { radius, fill, stroke }) {
    const buildPath = () => this.context.roundRect(x - width / 2, y - height / 2, width, height, radius);
    if (fill) this.fill(fill, buildPath);
    if (stroke) this.stroke(stroke, buildPath);
  }

  /**
   * Whether a text can be read within a width, at the present scale.
   * @param {string} text
   * @param {{weight?: number, maxWidth?: number}} style
   */
  fits(text, { weight = 500, maxWidth }) {
    return maxWidth === undefined || measure(text, MIN_TEXT_SIZE / this.scale, weight) <= maxWidth;
  }

  /**
   * @param {string | string[]} forms Ways to write the text. The first that fits is drawn, shrunk if necessary.
   * @param {Point} centre
   * @param {{size: number, colour: Colour, weight?: number, maxWidth?: number}} style
   */
  text(forms, { x, y }, style) {
    const text = [forms].flat().find((form) => this.fits(form, style));
    if (!text) return;
    const { colour, weight = 500, maxWidth } = style;
    const shrunk = maxWidth ? Math.min(style.size, maxWidth / measure(text, 1, weight)) : style.size;
    const size = Math.max(shrunk, MIN_TEXT_SIZE / this.scale);
    this.context.font = `${weight} ${size}px ${FONT_FAMILY}`;
    this.context.fillStyle = this.#resolve(colour);
    this.context.fillText(text, x, y + size * 0.05);
  }

  /**
   * Draws text on a rounded background.
   * @param {string} text
   * @param {Point} centre
   * @param {{size: number, colour: Colour, fill: Colour, weight?: number}} style
   */
  label(text, centre, style) {
    const { fill, weight = 700 } = style;
    const size = labelSize(text, Math.max(style.size, MIN_TEXT_SIZE / this.scale), weight);
    this.box(centre, size, { radius: size.height / 2, fill });
    this.text(text, centre, { ...style, weight });
  }

  /**
   * @param {Colour} colour
   * @returns {number[]} Red, green and blue, from 0 to 255.
   */
  channelsOf(colour) {
    return (this.#resolve(colour).match(/[\d.]+/g) ?? []).slice(0, 3).map(Number);
  }

  /**
   * A canvas cannot read the style sheet's variables, so each is resolved through the element's own colour.
   * @param {Colour} colour
   */
  #resolve(colour) {
    if (!this.#colours[colour]) {
      this.canvas.style.color = `var(--${colour})`;
      this.#colours[colour] = getComputedStyle(this.canvas).color;
    }
    return this.#colours[colour];
  }
}
