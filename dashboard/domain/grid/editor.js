// Edits a map with the chosen tool, by pointer or keyboard. Each finished stroke is written into the form.

/** @import { Settings } from "../../problem/form.js" */
/** @import { DragHandle } from "../../stage/drawing.js" */
/** @import { Point } from "../../stage/pen.js" */
/** @import { GridMap } from "./map.js" */
import { find, setText } from "../../common/dom.js";
import { commaSeparated, decimal, sentences } from "../../common/format.js";
import { t } from "../../common/language.js";
import { readForm, requestUndoableChange } from "../../problem/form.js";
import { cellUnder, centreOf } from "./geometry.js";
import { fromMap, haveSameMap } from "./settings.js";
import { HINTS, brushFor, lineBetween } from "./tools.js";

const tools = find("map-tool", HTMLElement);
const cost = find("map-cost", HTMLSelectElement);
const status = find("map-status", HTMLElement);
/** @type {"nothing" | "hint" | "cell"} What the status line under the tools is showing. */
let statusKind = "nothing";

export class MapEditor {
  /** @type {GridMap | undefined} A copy of the map with the changes of the unfinished stroke. */
  draft;
  /** True in practice mode, where a click picks a node and does not edit. */
  isLocked = false;

  /**
   * @param {GridMap} map
   * @param {Settings} settings The settings that the map was read from.
   */
  constructor(map, settings) {
    this.map = map;
    this.settings = settings;
    this.cursorCell = map.start ?? 0;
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
   * @returns {DragHandle | undefined}
   */
  grab(point) {
    const { map } = this;
    const tool = chosenTool();
    let lastPoint = cellUnder(point);
    const pressedCell = map.cellAt(lastPoint);
    if (pressedCell === undefined) return undefined;
    this.cursorCell = pressedCell;
    const isEndpoint = map.endpoints.includes(pressedCell);
    if (this.isLocked || (tool === "move" && !isEndpoint)) return undefined;

    const draft = map.copy();
    const { brush, fillsGaps } = brushFor(draft, tool, { pressedCell, cost: cost.value });
    /** @param {Point} place */
    const applyBrush = (place) => {
      const cell = draft.cellAt(place);
      if (cell !== undefined && brush(cell)) this.draft = draft;
    };
    if (tool !== "move") applyBrush(lastPoint);
    return {
      move(to) {
        const next = cellUnder(to);
        for (const place of fillsGaps ? lineBetween(lastPoint, next) : [next]) applyBrush(place);
        lastPoint = next;
      },
      drop: () => this.#commitStroke(),
      cancel: () => (this.draft = undefined),
    };
  }

  /** Writes the finished stroke into the form. */
  #commitStroke() {
    const { draft } = this;
    const settings = readForm();
    this.draft = undefined;
    // A map that was typed a moment ago is not drawn yet, and must not be overwritten.
    if (!draft || !haveSameMap(settings, this.settings)) return;
    const changes = fromMap(draft, settings);
    this.map = draft;
    this.settings = { ...settings, ...changes };
    requestUndoableChange(changes);
    if (statusKind === "cell") this.#announceCell();
  }

  /** @type {(right: number, down: number) => void} */
  #moveCursor = (right, down) => {
    const { x, y } = this.map.pointOf(this.cursorCell);
    this.cursorCell = this.map.cellAt({ x: x + right, y: y + down }) ?? this.cursorCell;
    this.#announceCell();
  };

  /** Describes the cell under the cursor in the status line, which a screen reader reads out. */
  #announceCell() {
    const { map, cursorCell: cell } = this;
    const ground = map.isWall(cell) ? t`a wall` : t`cost ${decimal(map.costOf(cell))}`;
    const facts = [
      map.isWater(cell) && t`water`,
      ground,
      cell === map.start && t`the start`,
      map.goals.includes(cell) && t`a goal`,
    ];
    setText(status, t`Cell ${map.nameOf(cell)}: ${commaSeparated(...facts)}.`);
    statusKind = "cell";
  }
}

export function listenForTools() {
  tools.addEventListener("change", () => showHint(false));
  // Choosing a cost also selects the Terrain tool.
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
