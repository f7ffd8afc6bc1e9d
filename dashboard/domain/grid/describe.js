// Asks the server what a map's text holds.

/** @import { Grid, GridRequest } from "../../api/types.js" */
/** @import { Settings } from "../../problem/form.js" */
import { call } from "../../api/client.js";
import { Failure } from "../../api/failure.js";
import { defaultStart, farthestFrom } from "./ends.js";
import { GridMap } from "./map.js";
import { isMovingAi } from "./settings.js";

/** @typedef {{start?: string, goals?: string[]}} Ends */

/** A cost that no map has, and that the server does not round. */
const WALL_COST = 2 ** -9;
const USUAL_WALLS = "#@X█■OTW";

/**
 * @param {GridRequest} grid
 * @param {Ends} placed Those that the page chose for this map before.
 * @param {AbortSignal} signal
 * @returns {Promise<{grid: Grid, placed: Ends}>} With a start and a goal of the page's choice, where it has none.
 */
export async function describeGrid(grid, placed, signal) {
  const request = { ...grid, ...placed };
  try {
    return { grid: await describe(request, signal), placed };
  } catch (error) {
    const { field, isMissing } = Failure.from(error);
    const lacksStart = field === "grid.start";
    // In a map of 0 and 1, only the user's start can say which is the wall.
    const canPlace = lacksStart ? /[^01\s,;[\](){}]/.test(grid.map ?? "") : field === "grid.goals";
    if (!canPlace || !isMissing) throw error;
    const map = await survey({ ...request, ...(lacksStart && { start: "0,0" }) }, signal).catch(() => {
      throw error;
    });
    const end = lacksStart
      ? { start: map.nameOf(defaultStart(map)) }
      : { goals: [map.nameOf(farthestFrom(map, map.start))] };
    return describeGrid(grid, { ...placed, ...end }, signal);
  }
}

/**
 * Describe needs a start and a goal on open cells, which are not known yet. So walls are given a cost for this call.
 * @param {GridRequest} grid
 * @param {AbortSignal} signal
 */
async function survey(grid, signal) {
  const walls = Object.fromEntries([...USUAL_WALLS, ...(grid.walls ?? "")].map((symbol) => [symbol, WALL_COST]));
  const terrain = { ...walls, ...grid.terrain };
  const map = new GridMap(await describe({ ...grid, goals: ["0,0"], walls: "", terrain }, signal));
  map.costs = map.costs.map((cost) => (cost === WALL_COST ? Infinity : cost));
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
 * Rows of digits, or `S G`, could be edges too. They are a map only while a map is shown.
 * @param {string} text
 * @param {Settings} settings
 * @param {AbortSignal} signal
 */
export async function fieldsFor(text, { kind }, signal) {
  if (looksDrawn(text)) return ["map"];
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
 * Such a text is meant as a map even if it has a mistake, which the server should then name.
 * @param {string} text
 */
function looksDrawn(text) {
  if (isMovingAi(text)) return true;
  const lines = text
    .slice(0, 20_000)
    .split("\n")
    .filter((line) => line.trim());
  // A graph's comments and decimals have these characters too, but beside names and numbers.
  const drawn = lines.filter((line) => 2 * line.replace(/[^#%@█.X]/g, "").length > line.replace(/[\s,;]/g, "").length);
  return drawn.length > 0.7 * lines.length;
}
