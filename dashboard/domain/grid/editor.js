// Strokes on the map with the chosen tool, and the keyboard's cursor. A finished stroke goes into the form.

/** @import { Settings } from "../../problem/form.js" */
/** @import { Hold } from "../../stage/drawing.js" */
/** @import { Point } from "../../stage/pen.js" */
/** @import { GridMap } from "./map.js" */
import { find, setText } from "../../common/dom.js";
import { commaSeparated, decimal, sentences } from "../../common/format.js";
import { t } from "../../common/language.js";
import { readForm, requestRevision } from "../../problem/form.js";
import { cellUnder, centreOf } from "./geometry.js";
import { fromMap, haveSameMap } from "./settings.js";
import { HINTS, brushFor, lineBetween } from "./tools.js";

const tools = find("map-tool", HTMLElement);
const cost = find("map-cost", HTMLSelectElement);
const status = find("map-status", HTMLElement);
/** @type {"nothing" | "hint" | "cell"} What the status line under the tools is showing. */
let statusKind = "nothing";

export class MapEditor {
  /** @type {GridMap | undefined} The map as the stroke under way has changed it. */
  draft;
  /** In practice a press is a pick. */
  isLocked = false;

  /**
   * @param {GridMap} map
   * @param {Settings} settings Those that it was read from.
   */
  constructor(map, settings) {
    this.map = map;
    this.settings = settings;
    this.cursorCell = map.start;
  }

  get cursor() {
    if (!this.isLocked && chosenTool() === "move") return undefined;
    return { place: centreOf(this.map.pointOf(this.cursorCell)), move: this.#moveCursor };
  }

  /** @param {boolean} isLocked */
  setLocked(isLocked) {
    this.isLocked = isLocked;
    if (document.activeElement?.id !== "canvas" || statusKind === "nothing") showHint(isLocked);
  }

  /**
   * @param {Point} point
   * @returns {Hold | undefined}
   */
  grab(point) {
    const { map } = this;
    const tool = chosenTool();
    let last = cellUnder(point);
    const first = map.cellAt(last);
    if (first === undefined) return undefined;
    this.cursorCell = first;
    if (this.isLocked || (tool === "move" && first !== map.start && !map.goals.includes(first))) return undefined;

    const draft = map.copy();
    const { brush, fillsGaps } = brushFor(draft, tool, { first, cost: cost.value });
    /** @param {Point} place */
    const touch = (place) => {
      const cell = draft.cellAt(place);
      if (cell !== undefined && brush(cell)) this.draft = draft;
    };
    if (tool !== "move") touch(last);
    return {
      move(to) {
        const next = cellUnder(to);
        for (const place of fillsGaps ? lineBetween(last, next) : [next]) touch(place);
        last = next;
      },
      drop: () => this.#publish(),
      cancel: () => (this.draft = undefined),
    };
  }

  #publish() {
    const [{ draft }, settings] = [this, readForm()];
    this.draft = undefined;
    // A map that was typed a moment ago is not drawn yet, and must not be overwritten.
    if (!draft || !haveSameMap(settings, this.settings)) return;
    const changes = fromMap(draft, settings);
    this.map = draft;
    this.settings = { ...settings, ...changes };
    requestRevision(changes);
    if (statusKind === "cell") this.#announce();
  }

  /** @type {(right: number, down: number) => void} */
  #moveCursor = (right, down) => {
    const { x, y } = this.map.pointOf(this.cursorCell);
    this.cursorCell = this.map.cellAt({ x: x + right, y: y + down }) ?? this.cursorCell;
    this.#announce();
  };

  #announce() {
    const { map, cursorCell: cell } = this;
    const ground = map.isWall(cell) ? t`a wall` : t`cost ${decimal(map.costOf(cell))}`;
    const facts = [ground, cell === map.start && t`the start`, map.goals.includes(cell) && t`a goal`];
    setText(status, t`Cell ${map.nameOf(cell)}: ${commaSeparated(...facts)}.`);
    statusKind = "cell";
  }
}

export function listenForTools() {
  tools.addEventListener("change", () => showHint(false));
  // Choosing a cost means painting with it.
  cost.addEventListener("change", () => {
    /** @type {HTMLElement} */ (tools.querySelector("[value=terrain]")).click();
  });
}

function chosenTool() {
  return /** @type {HTMLInputElement} */ (tools.querySelector(":checked")).value;
}

/** @param {boolean} isLocked */
function hint(isLocked) {
  const keys = t`Arrows and Enter do it too.`;
  if (isLocked) return sentences(t`Click a cell on OPEN.`, keys);
  return chosenTool() === "move" ? HINTS.move() : sentences(HINTS[chosenTool()](), keys, t`Back undoes.`);
}

/** @param {boolean} isLocked */
function showHint(isLocked) {
  setText(status, hint(isLocked));
  statusKind = "hint";
}
