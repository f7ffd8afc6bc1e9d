// The canvas: which drawing is on it, where the camera points, and what a gesture does.

/** @import { Point } from "../problem/graph-text.js" */
/** @import { Session } from "../search/session.js" */
import { button, find } from "../view/dom.js";
import { Camera } from "./camera.js";
import { cardFor } from "./cards.js";
import { listenForGestures } from "./gestures.js";
import { GraphDrawing } from "./graph-drawing.js";
import { layOutGraph } from "./graph-layout.js";
import { showLegend } from "./legend.js";
import { Pen } from "./pen.js";
import { Scene } from "./scene.js";
import { TreeDrawing } from "./tree-drawing.js";

const GLIDE_SECONDS = 0.11;
const READABLE_SCALE = 0.6;
const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Stage {
  #canvas = find("canvas", HTMLCanvasElement);
  #pen = new Pen(this.#canvas);
  #camera = new Camera();
  /** @type {"fit" | "follow" | "free"} */
  #aim = "fit";
  #prefersTree = false;
  #isStale = true;
  #hasAimed = false;
  /** @type {Scene | undefined} */
  #scene;
  /** @type {TreeDrawing | undefined} */
  #tree;
  /** @type {GraphDrawing | undefined} */
  #graph;
  #pathPosition = 0;
  #buttons = {
    fit: button("fit", () => this.#aimAt("fit")),
    follow: button("follow", () => this.#aimAt("follow")),
    tree: button("as-tree", () => this.#switchDrawing()),
  };

  /** @param {(places: Map<string, Point>) => void} onArrange The user has moved a node of the graph. */
  constructor(onArrange) {
    this.#listen(onArrange);
    button("zoom-in", () => this.#zoom(1.4));
    button("zoom-out", () => this.#zoom(1 / 1.4));
    new ResizeObserver(([{ contentRect }]) => {
      Object.assign(this.#camera, { width: contentRect.width, height: contentRect.height });
      this.#isStale = true;
    }).observe(this.#canvas);
  }

  get #drawing() {
    return this.#prefersTree ? this.#tree : (this.#graph ?? this.#tree);
  }

  readTheme() {
    this.#pen.readTheme();
    this.#isStale = true;
  }

  /** @param {Session} session */
  show(session) {
    const { recording } = session;
    if (session !== this.#scene?.session) this.#tree = this.#graph = undefined;
    if (recording.started && !this.#tree) {
      const card = cardFor(recording);
      const { graph } = recording.request;
      const places = graph && layOutGraph(graph, session.places, card.width * 1.9);
      this.#tree = new TreeDrawing(card);
      this.#graph = places && new GraphDrawing(card, graph, places);
      this.#prefersTree &&= recording.traits.hasTrace;
      this.#hasAimed = false;
      this.#aimAt("fit");
    }
    this.#scene = new Scene(session);
    this.#drawing?.arrange(this.#scene);
    this.#buttons.tree.hidden = !this.#graph || !recording.traits.hasTrace;
    this.#buttons.tree.ariaPressed = String(this.#prefersTree);
    showLegend(session, this.#drawing === this.#tree);
    this.#isStale = true;
  }

  /** @param {number} position How many of the path's moves have been played. */
  markPath(position) {
    this.#pathPosition = position;
    this.#isStale = true;
  }

  /** Makes sure that the latest event's node can be read. */
  revealSubject() {
    if (this.#aim === "free" || (this.#fitting()?.scale ?? 1) < READABLE_SCALE) this.#aimAt("follow");
  }

  /** @param {number} seconds Since the last frame. */
  animate(seconds) {
    if (!this.#isStale) return;
    const [drawing, scene] = [this.#drawing, this.#scene];
    const fraction = prefersStillness.matches ? 1 : 1 - Math.exp(-seconds / GLIDE_SECONDS);
    const target = this.#target();
    const isPanning = target !== undefined && this.#camera.approach(target, this.#hasAimed ? fraction : 1);
    this.#hasAimed ||= target !== undefined;
    this.#isStale = drawing?.glide(fraction) || isPanning;
    this.#pen.clear(this.#camera);
    if (!drawing || !scene) return;
    scene.walker = scene.solution[this.#pathPosition];
    drawing.draw(this.#pen, this.#camera, scene);
  }

  #target() {
    if (this.#aim === "free") return undefined;
    const subject = this.#scene?.replay.subject;
    const place = this.#aim === "follow" && subject && this.#drawing?.placeOf(subject);
    return place ? { ...place, scale: 1, rowScale: 0 } : this.#fitting();
  }

  #fitting() {
    const drawing = this.#drawing;
    if (!drawing?.targets.length) return undefined;
    const { targets, card, canStretch } = drawing;
    const [columns, rows] = [targets.map(({ x }) => x), targets.map(({ y }) => y)];
    const bounds = {
      left: Math.min(...columns) - card.width / 2,
      right: Math.max(...columns) + card.width / 2,
      top: Math.min(...rows) - card.height / 2,
      bottom: Math.max(...rows) + card.height / 2,
    };
    return this.#camera.fitting(bounds, canStretch);
  }

  /** @param {"fit" | "follow" | "free"} aim */
  #aimAt(aim) {
    this.#aim = aim;
    this.#buttons.fit.ariaPressed = String(aim === "fit");
    this.#buttons.follow.ariaPressed = String(aim === "follow");
    this.#isStale = true;
  }

  #switchDrawing() {
    this.#prefersTree = !this.#prefersTree;
    this.#hasAimed = false;
    this.#aimAt("fit");
    if (this.#scene) this.show(this.#scene.session);
  }

  /**
   * @param {number} factor
   * @param {Point} [anchor]
   */
  #zoom(factor, anchor) {
    this.#aimAt("free");
    this.#camera.zoom(factor, anchor);
  }

  /**
   * Whether the card at `place` is under a point on the screen.
   * @param {Point | undefined} place
   * @param {Point} point
   */
  #covers(place, point) {
    if (!place || !this.#drawing) return false;
    const { x, y } = this.#camera.toScreen(place);
    const [{ width, height }, { scale }] = [this.#drawing.card, this.#camera];
    return Math.abs(x - point.x) < (width * scale) / 2 && Math.abs(y - point.y) < (height * scale) / 2;
  }

  /** @param {(places: Map<string, Point>) => void} onArrange */
  #listen(onArrange) {
    /** @type {Point | undefined} The place of the graph's node that is being dragged. */
    let held;
    let hasMoved = false;
    listenForGestures(this.#canvas, {
      press: (point) => {
        held =
          this.#drawing === this.#graph ? this.#graph?.targets.find((place) => this.#covers(place, point)) : undefined;
      },
      drag: (right, down) => {
        this.#aimAt("free");
        if (!held) return this.#camera.pan(right, down);
        held.x += right / this.#camera.scale;
        held.y += down / this.#camera.scale;
        hasMoved = true;
      },
      release: () => {
        if (hasMoved && this.#graph) onArrange(this.#graph.places);
        [held, hasMoved] = [undefined, false];
      },
      zoom: (factor, anchor) => this.#zoom(factor, anchor),
      tap: (point) => {
        const node = this.#scene?.replay.nodes.find((node) => this.#covers(this.#drawing?.placeOf(node), point));
        if (node) this.#scene?.session.practice?.choose(node);
      },
    });
  }
}
