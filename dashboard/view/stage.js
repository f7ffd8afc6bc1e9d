// The canvas: which drawing is on it, where the camera points, and what a gesture does.

/** @import { Session } from "../session.js" */
/** @import { Drawing, Hold } from "../stage/drawing.js" */
/** @import { Point } from "../stage/pen.js" */
import { button, find } from "../common/dom.js";
import { t } from "../common/language.js";
import { Camera } from "../stage/camera.js";
import { LEGIBLE_SCALE, covers, drawBrackets } from "../stage/cards.js";
import { listenForGestures } from "../stage/gestures.js";
import { Pen } from "../stage/pen.js";
import { Scene } from "../stage/scene.js";
import { TreeDrawing } from "../stage/tree-drawing.js";
import { showLegend } from "./legend.js";

const EASING_SECONDS = 0.11;
/** The least at which a whole card can be read, and those of the camera when it follows by itself or is told to. */
const [READABLE_SCALE, AUTO_SCALE, FOLLOW_SCALE] = [0.62, 0.85, 1];
const prefersReducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {"auto" | "fit" | "follow" | "free"} CameraMode The first fits what can be read whole, or else follows. */

export class Stage {
  #canvas = find("canvas", HTMLCanvasElement);
  #pen = new Pen(this.#canvas);
  #camera = new Camera();
  /** @type {CameraMode} */
  #cameraMode = "auto";
  #prefersTree = false;
  /** Of the last search that had events. */
  #hadIds = false;
  #isDirty = true;
  #isCameraSet = false;
  /** @type {Scene | undefined} */
  #scene;
  /** @type {TreeDrawing | undefined} */
  #tree;
  /** @type {Session | undefined} */
  #session;
  #pathPosition = 0;
  /** @type {string | undefined} Of the last problem that was read. */
  #viewKey;
  #buttons = {
    fit: button("fit", () => this.#setCameraMode("fit")),
    follow: button("follow", () => this.#setCameraMode("follow")),
    tree: button("as-tree", () => this.#switchDrawing()),
  };

  constructor() {
    this.#listen();
    button("zoom-in", () => this.#zoom(1.4));
    button("zoom-out", () => this.#zoom(1 / 1.4));
    new ResizeObserver(([{ contentRect }]) => {
      Object.assign(this.#camera, { width: contentRect.width, height: contentRect.height });
      this.#isDirty = true;
    }).observe(this.#canvas);
  }

  /** @returns {Drawing | undefined} */
  get #drawing() {
    return this.#showsTree ? this.#tree : (this.#session?.drawing ?? this.#tree);
  }

  /** A long search has too many nodes for a tree. */
  get #showsTree() {
    return this.#prefersTree && !this.#session?.recording.events.isLong;
  }

  readTheme() {
    this.#pen.forgetColours();
    this.#isDirty = true;
  }

  /** @param {Session} session */
  show(session) {
    const { recording, reading } = session;
    if (session !== this.#session) this.#tree = undefined;
    this.#session = session;
    if (reading && !this.#tree) {
      this.#tree = new TreeDrawing(reading.card);
      this.#prefersTree &&= recording.traits.hasTrace;
      const viewKey = this.#prefersTree ? undefined : reading.drawing?.viewKey;
      if (!viewKey || viewKey !== this.#viewKey) this.#resetCamera();
      this.#viewKey = viewKey;
    }
    // Only the tree can show a state twice. The user's own choice lasts while searches are of the same kind.
    const { hasIds } = recording.traits;
    if (recording.events.length > 0 && hasIds !== this.#hadIds) {
      this.#prefersTree = this.#hadIds = hasIds;
      this.#resetCamera();
    }
    this.#scene = new Scene(session);
    this.#drawing?.arrange(this.#scene);
    this.#buttons.tree.hidden = !reading?.drawing || !recording.traits.hasTrace || recording.events.isLong;
    this.#buttons.tree.ariaPressed = String(this.#prefersTree);
    this.#canvas.ariaLabel = t`${this.#drawing?.title ?? t`The drawing`}. Shift and the arrow keys move it.`;
    this.#canvas.role = this.#drawing?.viewKey ? "application" : "img";
    showLegend(session, this.#drawing === this.#tree);
    this.#isDirty = true;
  }

  /** @param {number} position How many of the path's moves have been played. */
  markPath(position) {
    this.#pathPosition = position;
    this.#isDirty = true;
  }

  /** @param {boolean} isJump The user came here to see this one event, so its node must be large enough to read. */
  revealSubject(isJump) {
    const [drawing, subject] = [this.#drawing, this.#scene?.subject];
    const place = subject && drawing?.placeOf(subject);
    if (!drawing || !place) return;
    if (isJump && (this.#cameraMode === "free" || (this.#fitting()?.scale ?? 1) < READABLE_SCALE)) {
      this.#setCameraMode("follow");
    } else if (this.#cameraMode === "free") {
      this.#camera.reveal(place, drawing.card);
    }
  }

  /** @param {number} seconds Since the last frame. */
  animate(seconds) {
    if (!this.#isDirty) return;
    const [drawing, scene, camera] = [this.#drawing, this.#scene, this.#camera];
    scene?.markPath(this.#pathPosition);
    const fraction = prefersReducedMotion.matches ? 1 : 1 - Math.exp(-seconds / EASING_SECONDS);
    const target = this.#aim();
    const isPanning = target !== undefined && camera.approach(target, this.#isCameraSet ? fraction : 1);
    this.#isCameraSet ||= target !== undefined;
    this.#isDirty = this.#tree?.ease(fraction) || isPanning;
    this.#pen.clear(camera);
    if (!drawing || !scene) return;
    const frame = { pen: this.#pen, camera, card: drawing.card, scene };
    drawing.draw(frame);
    const place = scene.subject && !this.#session?.player.isFast && drawing.placeOf(scene.subject);
    if (place) drawBrackets(frame, camera.toScreen(place));
  }

  /** Where the camera should be, which the buttons show. */
  #aim() {
    const [drawing, whole, mode] = [this.#drawing, this.#fitting(), this.#cameraMode];
    const follows = mode === "follow" || (mode === "auto" && this.#shouldFollow(whole?.scale ?? 1));
    this.#buttons.fit.ariaPressed = String(mode !== "free" && !follows);
    this.#buttons.follow.ariaPressed = String(follows);
    if (mode === "free" || !drawing) return undefined;
    const places = follows ? (this.#scene?.focus ?? []).flatMap((node) => drawing.placeOf(node) ?? []) : [];
    const scales = { min: READABLE_SCALE, max: mode === "follow" ? FOLLOW_SCALE : AUTO_SCALE };
    return places.length > 0 ? this.#camera.framing(places, drawing, scales) : whole;
  }

  /** @param {number} scale That shows everything. */
  #shouldFollow(scale) {
    const session = this.#session;
    // A map must stay still under the brush, and fast playback has no one node to follow.
    if (!session || scale >= READABLE_SCALE || this.#drawing?.viewKey || session.player.isFast) return false;
    // At the end, a large tree says most by its shape.
    return !session.player.isPastEvents || session.practice !== undefined || scale >= LEGIBLE_SCALE;
  }

  #fitting() {
    const drawing = this.#drawing;
    return drawing?.targets.length ? this.#camera.fitting(drawing, drawing === this.#tree) : undefined;
  }

  /** @param {CameraMode} mode */
  #setCameraMode(mode) {
    this.#cameraMode = mode;
    this.#isDirty = true;
  }

  #resetCamera() {
    this.#isCameraSet = false;
    this.#setCameraMode("auto");
  }

  #switchDrawing() {
    this.#prefersTree = !this.#prefersTree;
    this.#resetCamera();
    if (this.#session) this.show(this.#session);
  }

  /**
   * @param {number} factor
   * @param {Point} [anchor]
   */
  #zoom(factor, anchor) {
    this.#setCameraMode("free");
    this.#camera.zoom(factor, anchor);
  }

  /** @param {Point} point On the screen. */
  #pick(point) {
    const [drawing, practice, camera] = [this.#drawing, this.#session?.practice, this.#camera];
    if (!drawing || !practice) return;
    const size = { width: drawing.card.width * camera.scale, height: drawing.card.height * camera.scale };
    const node = this.#scene?.replay.nodes.find((node) => {
      const place = drawing.placeOf(node);
      return place && covers(size, camera.toScreen(place), point);
    });
    if (node) practice.choose(node);
  }

  #listen() {
    const camera = this.#camera;
    /** @type {Hold | undefined} */
    let hold;
    /** @param {Hold} [next] */
    const setHold = (next) => ([hold, this.#isDirty] = [next, true]);
    listenForGestures(this.#canvas, {
      press: (point) => setHold(this.#drawing?.grab?.(camera.toWorld(point))),
      drag: (right, down, point) => {
        this.#setCameraMode("free");
        if (hold && point) hold.move(camera.toWorld(point));
        else camera.pan(right, down);
      },
      release: () => {
        hold?.drop();
        setHold();
      },
      cancel: () => {
        hold?.cancel();
        setHold();
      },
      zoom: (factor, anchor) => this.#zoom(factor, anchor),
      tap: (point) => this.#pick(point),
      cursor: () => this.#drawing?.cursor && camera.toScreen(this.#drawing.cursor.place),
      moveCursor: (right, down) => {
        const cursor = this.#drawing?.cursor;
        if (!this.#drawing || !cursor) return false;
        cursor.move(right, down);
        if (camera.reveal(cursor.place, this.#drawing.card)) this.#setCameraMode("free");
        return (this.#isDirty = true);
      },
    });
    // A cursor is drawn only while the canvas has the focus.
    for (const type of ["focus", "blur"]) this.#canvas.addEventListener(type, () => (this.#isDirty = true));
  }
}
