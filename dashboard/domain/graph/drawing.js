// A graph as a graph: every node and edge from the outset, with the search spreading over them.

/** @import { Edge, Graph } from "../../api/types.js" */
/** @import { TreeNode } from "../../search/replay.js" */
/** @import { Card, Frame } from "../../stage/cards.js" */
/** @import { Hold } from "../../stage/drawing.js" */
/** @import { Point, Stroke } from "../../stage/pen.js" */
/** @import { NodeStyle, Scene } from "../../stage/scene.js" */
import { decimal } from "../../common/format.js";
import { LEGIBLE_SCALE, ORIGIN, covers, drawMark, drawName, drawNode, drawRing } from "../../stage/cards.js";
import { curveBetween, drawCurve } from "../../stage/curve.js";

const BEND = 44;

/** @type {NodeStyle} */
const UNSEEN = { fill: "surface", ink: "muted", stroke: { colour: "line", width: 1.5 } };
/** @type {NodeStyle} */
const ON_PATH = { fill: "path-tint", ink: "ink", stroke: { colour: "path", width: 2.5 } };

export class GraphDrawing {
  title = "The graph";
  /** @type {Map<string, {nodes: TreeNode[], shown: TreeNode}>} By state. A place has room for one of its nodes. */
  #reached = new Map();

  /**
   * @param {Card} card
   * @param {Graph} graph
   * @param {Map<string, Point>} places
   * @param {() => void} onDrop
   */
  constructor(card, graph, places, onDrop) {
    this.card = card;
    this.graph = graph;
    this.places = places;
    this.onDrop = onDrop;
    this.targets = [...places.values()];
    this.curves = graph.edges.map((edge) => {
      const ends = [edge.source, edge.target].sort().join("\n");
      const bundle = graph.edges.filter((other) => [other.source, other.target].sort().join("\n") === ends);
      const side = edge.source < edge.target ? 1 : -1;
      const offset = bundle.indexOf(edge) - (edge.source === edge.target ? 0 : (bundle.length - 1) / 2);
      // Of parallel edges, a search keeps the cheapest.
      const parallel = bundle.filter((other) => graph.undirected || other.source === edge.source);
      const isCheapest = edge === parallel.reduce((best, other) => (other.cost < best.cost ? other : best));
      return { edge, bend: side * offset * BEND, isCheapest };
    });
  }

  /** @param {Scene} scene */
  arrange(scene) {
    const groups = [...scene.replay.nodesByState()];
    this.#reached = new Map(groups.map(([state, nodes]) => [state, { nodes, shown: scene.mostRelevant(nodes) }]));
  }

  /** @param {TreeNode} node */
  placeOf(node) {
    return this.#reached.get(node.state)?.shown === node ? this.places.get(node.state) : undefined;
  }

  /**
   * @param {Point} point
   * @returns {Hold | undefined}
   */
  grab(point) {
    const place = this.targets.find((centre) => covers(this.card, centre, point));
    if (!place) return undefined;
    const origin = { ...place };
    return {
      move: ({ x, y }) => Object.assign(place, { x: origin.x + x - point.x, y: origin.y + y - point.y }),
      drop: () => (place.x !== origin.x || place.y !== origin.y) && this.onDrop(),
      cancel: () => Object.assign(place, origin),
    };
  }

  /** @param {Frame} frame */
  draw(frame) {
    const { pen, camera, scene } = frame;
    const { scale } = camera;
    /** @param {string} state */
    const centreOf = (state) => camera.toScreen(this.places.get(state) ?? ORIGIN);

    for (const { edge, bend, isCheapest } of this.curves) {
      const points = curveBetween(frame, centreOf(edge.source), centreOf(edge.target), bend * scale);
      if (points.length === 0) continue;
      const role = isCheapest ? this.#roleOf(edge, scene) : undefined;
      const stroke = role?.stroke ?? { colour: "faint", width: 1.5 };
      const arrowSize = this.graph.undirected ? 0 : (10 + stroke.width * 1.6) * scale;
      drawCurve(pen, points, { ...stroke, width: stroke.width * Math.max(0.6, scale) }, arrowSize);
      if (scale < LEGIBLE_SCALE) continue;
      const text = (role?.isFormer ? "✕ " : "") + decimal(edge.cost);
      const colour = role ? stroke.colour : "muted";
      pen.label(text, points[points.length >> 1], { size: 15 * scale, colour, fill: "surface", weight: 600 });
    }

    for (const name of this.places.keys()) pen.at(centreOf(name), scale, () => this.#drawPlace(frame, name));
    for (const [name, { shown }] of this.#reached) drawMark(frame, shown, centreOf(name));
  }

  /**
   * @param {Frame} frame
   * @param {string} name
   */
  #drawPlace(frame, name) {
    const { pen, card, scene } = frame;
    const { graph } = this;
    const { nodes = [], shown } = this.#reached.get(name) ?? {};
    if (name === scene.pathState) drawRing(frame, { fill: "path" });
    if (shown) {
      drawNode(frame, shown);
    } else {
      const h = graph.heuristic && Object.hasOwn(graph.heuristic, name) ? Number(graph.heuristic[name]) : 0;
      const style = scene.solution.includes(name) ? ON_PATH : UNSEEN;
      pen.box(ORIGIN, card, { radius: card.radius, ...style });
      drawName(pen, name, scene.traits.hasH ? `h = ${decimal(h)}` : "", style.ink);
    }
    if (scene.traits.hasIds && nodes.length > 1) {
      const corner = { x: card.width / 2 + 4, y: card.height / 2 + 4 };
      pen.label(`×${nodes.length}`, corner, { size: 12, colour: "surface", fill: "open" });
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
    /** @type {(from: string | undefined, to: string) => boolean} */
    const joins = (from, to) =>
      (from === source && to === target) || (this.graph.undirected === true && from === target && to === source);
    const { solution } = scene;
    if (solution.some((state, index) => joins(solution[index - 1], state))) {
      return { stroke: { colour: "path", width: 5 } };
    }
    const ends = [target, source].flatMap((state) => this.#reached.get(state)?.nodes ?? []);
    const children = ends.filter((node) => joins(node.parent?.state, node.state));
    if (children.length > 0) {
      return { stroke: children.map((node) => scene.emphasisOf(node)).find(Boolean) ?? { colour: "ink", width: 2.5 } };
    }
    const moved = ends.find((node) => joins(scene.changeOf(node)?.formerParent?.state, node.state));
    return moved?.change && { stroke: { colour: moved.change.kind, width: 2, dash: [5, 7] }, isFormer: true };
  }
}
