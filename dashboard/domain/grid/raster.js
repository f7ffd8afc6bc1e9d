// Draws the colours of the visible cells as one image, so that the work depends on the screen's size and not the map's.

/** @import { Frame } from "../../stage/cards.js" */
/** @import { Colour, Pen } from "../../stage/pen.js" */
/** @import { Region } from "./geometry.js" */
/** @import { GridMap } from "./map.js" */
import { CELL_SIZE, centreOf } from "./geometry.js";
import { WATER } from "./map.js";
import { CELL_STATES } from "./overlay.js";

const CELL_STATE_COUNT = Object.keys(CELL_STATES).length;

export class Raster {
  #context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
  #image = new ImageData(1, 1);

  /**
   * @param {Frame} frame
   * @param {GridMap} map
   * @param {{region: Region, cellStates: Uint8Array | undefined, isTinted: boolean}} view `isTinted` asks for pale
   *   colours, on which text is legible.
   */
  draw({ pen, camera }, map, { region: { left, top, right, bottom }, cellStates, isTinted }) {
    const side = CELL_SIZE * camera.scale;
    const stride = Math.max(1, Math.floor(1 / side));
    const [width, height] = [Math.ceil((right - left) / stride), Math.ceil((bottom - top) / stride)];
    if (width !== this.#image.width || height !== this.#image.height) {
      this.#image = new ImageData(width, height);
      Object.assign(this.#context.canvas, { width, height });
    }
    const palette = paletteOf(pen, map, isTinted);
    const pixels = new Uint32Array(this.#image.data.buffer);
    const { cells } = map;
    for (let y = top, pixel = 0; y < bottom; y += stride) {
      for (let cell = y * map.width + left, end = cell + right - left; cell < end; cell += stride) {
        pixels[pixel++] =
          palette[cells[cell] * CELL_STATE_COUNT + (cellStates ? cellStates[cell] : CELL_STATES.unseen)];
      }
    }
    this.#context.putImageData(this.#image, 0, 0);
    const { x, y } = camera.toScreen(centreOf({ x: left - 0.5, y: top - 0.5 }));
    // Without smoothing, a wall that is thinner than a pixel would come and go.
    pen.context.imageSmoothingEnabled = side * devicePixelRatio < 2;
    pen.context.drawImage(this.#context.canvas, x, y, (right - left) * side, (bottom - top) * side);
  }
}

/**
 * @param {Pen} pen
 * @param {GridMap} map
 * @param {boolean} isTinted
 * @returns {Uint32Array} An RGBA pixel for each pair of a symbol and a cell state.
 */
function paletteOf(pen, { costs, symbols }, isTinted) {
  /** @type {Colour[]} In the order of CELL_STATES. */
  const colours = isTinted
    ? ["surface", "searched", "open-tint", "reopened-tint", "searched"]
    : ["surface", "searched", "open", "reopened", "reopened-tint"];
  const wall = pen.channelsOf("wall");
  const pixels = costs.flatMap((cost, index) =>
    colours.flatMap((colour) => {
      if (cost === Infinity) return [...wall, 255];
      const { tint, strength } = tintOf(symbols[index], cost);
      const ground = pen.channelsOf(tint);
      const shade = colour === "open" || colour === "reopened" ? 0 : strength;
      const share = colour === "surface" ? shade : shade * 0.6;
      return [...pen.channelsOf(colour).map((channel, index) => channel + (ground[index] - channel) * share), 255];
    }),
  );
  return new Uint32Array(Uint8ClampedArray.from(pixels).buffer);
}

/**
 * @param {string} symbol
 * @param {number} cost
 * @returns {{tint: Colour, strength: number}} The colour of an open cell's ground, and its share from 0 to 1.
 */
function tintOf(symbol, cost) {
  if (symbol === WATER) return { tint: "water", strength: 0.55 };
  const strength = cost === 1 ? 0 : Math.min(0.8, 0.15 + 0.25 * Math.abs(Math.log(cost)));
  // Ground that is cheaper than usual, such as a road, must not look like costly terrain.
  return { tint: cost < 1 ? "path-tint" : "terrain", strength };
}
