// Has the server parse a map, and chooses a start and a goal if the map has none.

/** @import { Grid, GridRequest } from "../../api/types.js" */
/** @import { Settings } from "../../problem/form.js" */
import { call } from "../../api/client.js";
import { Failure } from "../../api/failure.js";
import { defaultStart, farthestFrom } from "./default-endpoints.js";
import { GridMap } from "./map.js";
import { isMovingAi } from "./settings.js";

/** @typedef {{start?: string, goals?: string[]}} Endpoints */

/** Stands in for a wall. No real map has this cost, and the server does not round it. */
const STAND_IN_WALL_COST = 2 ** -9;
const USUAL_WALLS = "#@X█■OTW";

/**
 * @param {GridRequest} grid
 * @param {Endpoints} chosen The start and goal that the page has already chosen for this map.
 * @param {AbortSignal} signal
 * @returns {Promise<{grid: Grid, chosen: Endpoints}>} The parsed grid, and the endpoints that the page chose.
 */
export async function describeGrid(grid, chosen, signal) {
  const request = { ...grid, ...chosen };
  try {
    return { grid: await describe(request, signal), chosen };
  } catch (error) {
    const { field, isMissing } = Failure.from(error);
    const lacksStart = field === "grid.start";
    // In a map of 0 and 1, only the user's start can say which is the wall.
    const canChoose = lacksStart ? /[^01\s,;[\](){}]/.test(grid.map ?? "") : field === "grid.goals";
    if (!canChoose || !isMissing) throw error;
    const map = await readWithoutEndpoints({ ...request, ...(lacksStart && { start: "0,0" }) }, signal).catch(() => {
      throw error;
    });
    const end = lacksStart
      ? { start: map.nameOf(defaultStart(map)) }
      : { goals: [map.nameOf(farthestFrom(map, map.start))] };
    return describeGrid(grid, { ...chosen, ...end }, signal);
  }
}

/**
 * Reads the cells of a map that has no start or goal yet. Describe needs both on open cells, so this call makes the
 * walls passable, uses cell 0,0, and then restores the walls.
 * @param {GridRequest} grid
 * @param {AbortSignal} signal
 */
async function readWithoutEndpoints(grid, signal) {
  const walls = Object.fromEntries(
    [...USUAL_WALLS, ...(grid.walls ?? "")].map((symbol) => [symbol, STAND_IN_WALL_COST]),
  );
  const terrain = { ...walls, ...grid.terrain };
  const map = new GridMap(await describe({ ...grid, goals: ["0,0"], walls: "", terrain }, signal));
  map.costs = map.costs.map((cost) => (cost === STAND_IN_WALL_COST ? Infinity : cost));
  return map;
}

/**
 * @param {GridRequest} grid
 * @param {AbortSignal} signal
 * @returns {Promise<Grid>}
 */
async function describe(grid, signal) {
  return (await call("describe", { grid }, signal)).grid;
}

/**
 * Says whether a file's text is for the Map field. Rows of digits, or `S G`, could be edges too, so they count as a map
 * only while the form shows a map.
 * @param {string} text
 * @param {Settings} settings
 * @param {AbortSignal} signal
 */
export async function fieldsForFile(text, { kind }, signal) {
  if (looksLikeMap(text)) return ["map"];
  if (kind !== "grid") return [];
  try {
    await describe({ map: text }, signal);
    return ["map"];
  } catch (error) {
    const { field } = Failure.from(error);
    if (!field) throw error;
    return field.startsWith("grid.map") ? [] : ["map"];
  }
}

/**
 * Whether a text is clearly meant as a map. It then goes to Map even with a mistake, which the server will point out.
 * @param {string} text
 */
function looksLikeMap(text) {
  if (isMovingAi(text)) return true;
  const lines = text
    .slice(0, 20_000)
    .split("\n")
    .filter((line) => line.trim());
  // A graph's comments and decimals have these characters too, but beside names and numbers.
  /** @param {string} line */
  const isMostlyMapSymbols = (line) => 2 * line.replace(/[^#%@█.X]/g, "").length > line.replace(/[\s,;]/g, "").length;
  return lines.filter(isMostlyMapSymbols).length > 0.7 * lines.length;
}
