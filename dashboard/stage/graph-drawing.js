// A graph as a graph: every node and edge from the outset, with the search spreading over them.

/** @import { Edge, Graph } from "../api/types.js" */
/** @import { Point } from "../problem/graph-text.js" */
/** @import { Camera } from "./camera.js" */
/** @import { Card } from "./cards.js" */
/** @import { Pen, Stroke } from "./pen.js" */
/** @import { Look, Scene } from "./scene.js" */
import { decimal } from "../view/format.js";
import { LEGIBLE_SCALE, drawMark, drawNameCard, drawNode, drawRing } from "./cards.js";
import { curveBetween, drawCurve } from "./curve.js";

const BEND = 44;

/** @type {Look} */
const UNSEEN = { fill: "surface", ink: "muted", stroke: { colour: "line", width: 1.5 } };
/** @type {Look} */
const ON_PATH = { fill: "path-wash", ink: "ink", stroke: { colour: "path", width: 2.5 } };

export class GraphDrawing {
  canStretch = false;

  /**
   * @param {Card} card
   * @param {Graph} graph
   * @param {Map<string, Point>} places
   */
  constructor(card, graph, places) {
    this.card = card;
    this.graph = graph;
    this.places = places;
    this.targets = [...places.values()];
    this.links = graph.edges.map((edge) => {
      const ends = [edge.source, edge.target].sort().join("\n");
      const bundle = graph.edges.filter((other) => [other.source, other.target].sort().join("\n") === ends);
      const side = edge.source < edge.target ? 1 : -1;
      const lane = bundle.indexOf(edge) - (edge.source === edge.target ? 0 : (bundle.length - 1) / 2);
      // Of parallel edges, a search keeps the cheapest.
      const rivals = bundle.filter((other) => graph.undirected || other.source === edge.source);
      const isCheapest = edge === rivals.reduce((best, other) => (other.cost < best.cost ? other : best));
      return { edge, bend: side * lane * BEND, isCheapest };
    });
  }

  arrange() {}

  glide() {
    return false;
  }

  /** @param {{state: string}} node */
  placeOf({ state }) {
    return this.places.get(state) ?? { x: 0, y: 0 };
  }

  /**
   * @param {Pen} pen
   * @param {Camera} camera
   * @param {Scene} scene
   */
  draw(pen, camera, scene) {
    const { card, graph } = this;
    const { scale } = camera;
    /** @param {string} state */
    const centreOf = (state) => camera.toScreen(this.placeOf({ state }));
    const rim = { width: card.width * scale, height: card.height * scale };

    for (const { edge, bend, isCheapest } of this.links) {
      const points = curveBetween(centreOf(edge.source), centreOf(edge.target), bend * scale, rim);
      if (points.length === 0) continue;
      const role = isCheapest ? this.#roleOf(edge, scene) : undefined;
      const stroke = role?.stroke ?? { colour: "faint", width: 1.5 };
      const arrowSize = graph.undirected ? 0 : (10 + stroke.width * 1.6) * scale;
      drawCurve(pen, points, { ...stroke, width: stroke.width * Math.max(0.6, scale) }, arrowSize);
      if (scale < LEGIBLE_SCALE) continue;
      const text = (role?.isFormer ? "✕ " : "") + decimal(edge.cost);
      const colour = role ? stroke.colour : "muted";
      pen.label(text, points[points.length >> 1], { size: 15 * scale, colour, fill: "surface", weight: 600 });
    }

    for (const name of this.places.keys()) pen.at(centreOf(name), scale, () => this.#drawPlace(pen, name, scene));
    for (const node of scene.replay.nodes) drawMark(pen, card, node, { scene, centre: centreOf(node.state), scale });
  }

  /**
   * @param {Pen} pen
   * @param {string} name
   * @param {Scene} scene
   */
  #drawPlace(pen, name, scene) {
    const { card, graph } = this;
    const node = scene.replay.byState.get(name);
    if (name === scene.walker) drawRing(pen, card, { fill: "path" });
    if (node) {
      drawNode(pen, card, node, scene);
    } else {
      const h = Object.hasOwn(graph.heuristic, name) ? graph.heuristic[name] : 0;
      const values = scene.traits.hasH ? `h = ${decimal(h)}` : "";
      drawNameCard(pen, card, { name, values, look: scene.solution.includes(name) ? ON_PATH : UNSEEN });
    }
    if (graph.goals.includes(name) && scene.replay.goal?.state !== name) {
      pen.label("★", { x: card.width / 2, y: -card.height / 2 }, { size: 12, colour: "surface", fill: "path" });
    }
  }

  /**
   * @param {Edge} edge
   * @param {Scene} scene
   * @returns {{stroke: Stroke, isFormer?: boolean} | undefined} Nothing for an edge that the search is not using.
   */
  #roleOf({ source, target }, scene) {
    const { solution, replay } = scene;
    const ways = [[source, target], ...(this.graph.undirected ? [[target, source]] : [])];
    for (const [from, to] of ways) {
      if (solution[solution.indexOf(to) - 1] === from) return { stroke: { colour: "path", width: 5 } };
    }
    for (const [from, to] of ways) {
      const node = replay.byState.get(to);
      if (!node) continue;
      if (node.parent?.state === from) return { stroke: scene.emphasisOf(node) ?? { colour: "ink", width: 2.5 } };
      const change = scene.changeOf(node);
      if (change?.formerParent?.state === from) {
        return { stroke: { colour: change.kind, width: 2, dash: [5, 7] }, isFormer: true };
      }
    }
    return undefined;
  }
}
