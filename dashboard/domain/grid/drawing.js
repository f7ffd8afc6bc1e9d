// A map, with the search spreading over it.

/** @import { TreeNode } from "../../search/replay.js" */
/** @import { Frame } from "../../stage/cards.js" */
/** @import { Colour, Point } from "../../stage/pen.js" */
/** @import { Scene } from "../../stage/scene.js" */
/** @import { MapEditor } from "./editor.js" */
import { t } from "../../common/language.js";
import { formerParentOf } from "../../search/replay.js";
import { drawMark, sizeOnScreen } from "../../stage/cards.js";
import { CELL, ONE_VALUE_SIDE, drawAxes, drawCells, drawLines } from "./cells.js";
import { SIDE, centreOf, visibleRegion } from "./geometry.js";
import { Overlay } from "./overlay.js";
import { Raster } from "./raster.js";

/** In pixels. However small the cells, the start and the goals can be seen and dragged. */
const BADGE_RADIUS = 12;

export class MapDrawing {
  card = CELL;
  takesLongSearches = true;
  #raster = new Raster();
  /** @type {Point[]} The cells of the path that was found, or else of the one to the node being expanded. */
  #route = [];
  #scale = 1;

  /** @param {MapEditor} editor */
  constructor(editor) {
    const { map } = editor;
    this.editor = editor;
    this.overlay = new Overlay(map);
    this.viewKey = `${map.width} ${map.height}`;
    this.targets = [0, map.cells.length - 1].map((cell) => centreOf(map.pointOf(cell)));
  }

  get title() {
    return t`The map, of ${this.editor.map.width} by ${this.editor.map.height} cells`;
  }

  get cursor() {
    return this.editor.cursor;
  }

  /** @param {Point} point */
  grab(point) {
    const { map } = this.editor;
    /** @param {Point} cell */
    const isUnder = (cell) => {
      const { x, y } = badgePlace(cell, this.#scale);
      return Math.hypot(x - point.x, y - point.y) * this.#scale < BADGE_RADIUS;
    };
    // Only the Move tool has no cursor. It takes a badge by the part that lies outside its cell too.
    const cell = this.cursor ? undefined : [map.start, ...map.goals].map((end) => map.pointOf(end)).find(isUnder);
    return this.editor.grab(cell ? centreOf(cell) : point);
  }

  /** @param {Scene} scene */
  arrange(scene) {
    this.editor.setLocked(scene.practice !== undefined);
    this.overlay.update(scene);
    const moves = scene.solutionMoves ?? [...scene.currentPath].slice(1).map((node) => node.move ?? "");
    this.#route = this.editor.map.walk(moves);
  }

  /** @param {TreeNode} node */
  placeOf(node) {
    const { map } = this.editor;
    const cell = map.cellNamed(node.state);
    return this.overlay.nodeAt(cell) === node ? centreOf(map.pointOf(cell)) : undefined;
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { draft } = this.editor;
    const map = draft ?? this.editor.map;
    this.#scale = frame.camera.scale;
    const region = visibleRegion(frame.camera, map);
    if (region.left >= region.right || region.top >= region.bottom) return;
    const isLarge = SIDE * this.#scale >= ONE_VALUE_SIDE;
    // The search is of the map as it was before the stroke.
    const overlay = draft ? undefined : this.overlay;
    this.#raster.draw(frame, map, { region, looks: overlay?.looks, isTinted: isLarge });
    drawLines(frame, region);
    if (overlay) this.#drawRoute(frame, isLarge);
    const shown = isLarge ? drawCells(frame, map, region, overlay) : [];
    drawAxes(frame, map, region);
    for (const goal of map.goals) drawBadge(frame, map.pointOf(goal), { text: "★", fill: "path" });
    drawBadge(frame, map.pointOf(map.start), { text: "S", fill: "open" });
    if (overlay) this.#drawMarks(frame, shown);
    this.#drawCursor(frame);
  }

  /**
   * @param {Frame} frame
   * @param {boolean} isUnderText
   */
  #drawRoute({ pen, camera, scene }, isUnderText) {
    const isSolution = scene.solutionMoves !== undefined || scene.replay.goal !== undefined;
    const side = SIDE * camera.scale;
    const points = this.#route.map((cell) => camera.toScreen(centreOf(cell)));
    const width = Math.max(2, side * (isSolution ? 0.4 : 0.2));
    pen.context.globalAlpha = isUnderText ? 0.35 : 1;
    pen.stroke({ colour: isSolution ? "path" : "current", width }, (context) => {
      for (const { x, y } of points) context.lineTo(x, y);
    });
    const walker = scene.solutionMoves && points[scene.pathPosition];
    const size = Math.max(9, side * 0.85);
    if (walker) pen.box(walker, { width: size, height: size }, { radius: size / 2, fill: "path" });
    pen.context.globalAlpha = 1;
  }

  /**
   * @param {Frame} frame
   * @param {TreeNode[]} shown
   */
  #drawMarks(frame, shown) {
    const { pen, scene, camera } = frame;
    const former = scene.changed && formerParentOf(scene.changed);
    const formerPlace = former && shown.includes(former) && this.placeOf(former);
    if (formerPlace && scene.changed?.change) {
      const stroke = { colour: scene.changed.change.kind, width: 2.5, dash: [5, 7] };
      pen.box(camera.toScreen(formerPlace), sizeOnScreen(frame), { radius: CELL.radius, stroke });
    }
    // A mark covers the cell below, so only urgent ones are drawn. A hint must show at any zoom.
    for (const node of scene.practice ? scene.replay.nodes : shown) {
      const mark = scene.markOf(node);
      const place = mark?.isUrgent && mark.kind !== "goal" && this.placeOf(node);
      if (place) drawMark(frame, node, camera.toScreen(place));
    }
  }

  /** @param {Frame} frame */
  #drawCursor({ pen, camera }) {
    if (!this.cursor || !pen.canvas.matches(":focus-visible")) return;
    const side = Math.max(8, SIDE * camera.scale);
    const [centre, size] = [camera.toScreen(this.cursor.place), { width: side, height: side }];
    // Two colours, so that it shows on walls and off them.
    pen.box(centre, size, { radius: 2, stroke: { colour: "surface", width: 6 } });
    pen.box(centre, size, { radius: 2, stroke: { colour: "ink", width: 2.5 } });
  }
}

/**
 * In a cell that has values, a badge stands in the corner.
 * @param {Point} cell
 * @param {number} scale
 */
function badgePlace({ x, y }, scale) {
  const offset = SIDE * scale >= ONE_VALUE_SIDE ? 0.5 - 4 / (SIDE * scale) : 0;
  return centreOf({ x: x - offset, y: y - offset });
}

/**
 * @param {Frame} frame
 * @param {Point} cell
 * @param {{text: string, fill: Colour}} badge
 */
function drawBadge({ pen, camera }, cell, { text, fill }) {
  const side = SIDE * camera.scale;
  const centre = camera.toScreen(badgePlace(cell, camera.scale));
  if (centre.x < -side || centre.y < -side || centre.x > camera.width + side || centre.y > camera.height + side) return;
  pen.label(text, centre, { size: Math.max(11, side * 0.2), colour: "surface", fill });
}
