// Grid maps.

/** @import { Settings } from "../problem/form.js" */
/** @import { Ends } from "./grid/describe.js" */
/** @import { Domain } from "./types.js" */
import { allowedOptions } from "../api/options.js";
import { create } from "../common/dom.js";
import { t } from "../common/language.js";
import { GREEDY_TRAP } from "../problem/presets.js";
import { nameCard } from "../stage/cards.js";
import { describeGrid, fieldsFor } from "./grid/describe.js";
import { MapDrawing } from "./grid/drawing.js";
import { MapEditor, listenForTools } from "./grid/editor.js";
import { GridMap } from "./grid/map.js";
import { listenForNewMaps } from "./grid/new-map.js";
import { NEW_MAP, haveSameMap, toGrid } from "./grid/settings.js";
import { clearSummary, showSummary } from "./grid/summary.js";

const FIELDS = [
  "map",
  ...Object.keys(NEW_MAP),
  "diagonals",
  "mapHeuristic",
  "coordinates",
  "directions",
  "diagonalCost",
];
const CARD = nameCard((node) => node.state);

/** @type {Record<string, () => string>} */
const DIRECTIONS = {
  U: () => t`Up`,
  D: () => t`Down`,
  L: () => t`Left`,
  R: () => t`Right`,
  UL: () => t`Up and left`,
  UR: () => t`Up and right`,
  DL: () => t`Down and left`,
  DR: () => t`Down and right`,
};

/** @type {MapDrawing | undefined} The latest. It stays on the canvas from one stroke to the next. */
let drawing;
/** @type {{settings?: Settings, placed: Ends}} Choosing them takes several calls, which a change of strategy skips. */
let lastEnds = { placed: {} };

listenForTools();
listenForNewMaps();

/** @type {Domain} */
export const grid = {
  kind: "grid",
  fields: FIELDS,
  example: Object.fromEntries(FIELDS.map((name) => [name, GREEDY_TRAP[name]])),
  synonyms: {
    start: "mapStart",
    goal: "mapGoals",
    goals: "mapGoals",
    heuristic: "mapHeuristic",
    moveorder: "directions",
  },
  hasPictures: false,
  resetBy: { map: NEW_MAP },
  fieldsFor,
  preview,

  async read(settings, signal) {
    if (!preview(settings)) clearSummary();
    const request = toGrid(settings);
    const known = lastEnds.settings && haveSameMap(settings, lastEnds.settings) ? lastEnds.placed : {};
    const { grid: described, placed } = await describeGrid(request, known, signal);
    lastEnds = { settings, placed };
    drawing = preview(settings) ?? new MapDrawing(new MapEditor(new GridMap(described), settings));
    const { map } = drawing.editor;
    showSummary(map, described, placed, allowedOptions(settings).has("heuristic"));
    return {
      problem: { grid: { ...request, ...placed } },
      hasCosts: true,
      maxStateLength: `${map.width},${map.height}`.length,
      goals: map.goals.map((goal) => map.nameOf(goal)),
      startName: map.nameOf(map.start),
      card: CARD,
      drawing,
    };
  },

  createLabel: (node) => create("span", "name cell-name", node.state),

  routeOf(nodes) {
    const moves = nodes.slice(1).map((node) => node.move);
    return `${moves.length > 6 ? "… " : ""}${moves.slice(-6).join(" ")}`;
  },

  wordsFor: ({ state, parent, move = "" }) => ({
    name: t`Cell ${state}`,
    move: t`${DIRECTIONS[move]?.()} from ${parent} to ${state}`,
  }),
};

/** @param {Settings} settings */
function preview(settings) {
  return drawing && haveSameMap(settings, drawing.editor.settings) ? drawing : undefined;
}
