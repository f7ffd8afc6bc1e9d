// The cells' colours, as an image of the part that is in view. Its size is bounded by the screen's, not the map's.

/** @import { Frame } from "../../stage/cards.js" */
/** @import { Colour, Pen } from "../../stage/pen.js" */
/** @import { Region } from "./geometry.js" */
/** @import { GridMap } from "./map.js" */
import { SIDE, centreOf } from "./geometry.js";
import { LOOKS } from "./overlay.js";

const LOOK_COUNT = Object.keys(LOOKS).length;

export class Raster {
  #context = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext("2d"));
  #image = new ImageData(1, 1);

  /**
   * @param {Frame} frame
   * @param {GridMap} map
   * @param {{region: Region, looks: Uint8Array | undefined, isTinted: boolean}} view Tints leave text legible.
   */
  draw({ pen, camera }, map, { region: { left, top, right, bottom }, looks, isTinted }) {
    const side = SIDE * camera.scale;
    const stride = Math.max(1, Math.floor(1 / side));
    const [width, height] = [Math.ceil((right - left) / stride), Math.ceil((bottom - top) / stride)];
    if (width !== this.#image.width || height !== this.#image.height) {
      this.#image = new ImageData(width, height);
      Object.assign(this.#context.canvas, { width, height });
    }
    const [palette, pixels] = [paletteOf(pen, map, isTinted), new Uint32Array(this.#image.data.buffer)];
    const { cells } = map;
    for (let y = top, pixel = 0; y < bottom; y += stride) {
      for (let cell = y * map.width + left, end = cell + right - left; cell < end; cell += stride) {
        pixels[pixel++] = palette[cells[cell] * LOOK_COUNT + (looks ? looks[cell] : LOOKS.unseen)];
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
 * @returns {Uint32Array} A pixel for each symbol and look.
 */
function paletteOf(pen, { costs }, isTinted) {
  /** @type {Colour[]} In the order of LOOKS. */
  const colours = isTinted
    ? ["surface", "searched", "open-tint", "reopened-tint", "searched"]
    : ["surface", "searched", "open", "reopened", "reopened-tint"];
  const [wall, terrain] = [pen.channelsOf("wall"), pen.channelsOf("terrain")];
  const pixels = costs.flatMap((cost) =>
    colours.flatMap((colour) => {
      if (cost === Infinity) return [...wall, 255];
      const isSolid = colour === "open" || colour === "reopened";
      const shade = cost === 1 || isSolid ? 0 : Math.min(0.8, 0.15 + 0.25 * Math.abs(Math.log(cost)));
      // Ground that is cheaper than usual, such as a road, must not look dearer.
      const ground = cost < 1 ? pen.channelsOf("path-tint") : terrain;
      const share = colour === "surface" ? shade : shade * 0.6;
      return [...pen.channelsOf(colour).map((channel, index) => channel + (ground[index] - channel) * share), 255];
    }),
  );
  return new Uint32Array(Uint8ClampedArray.from(pixels).buffer);
}
