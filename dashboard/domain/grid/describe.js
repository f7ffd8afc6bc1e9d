// Has the server parse a map.

/** @import { Grid, GridRequest } from "../../api/types.js" */
/** @import { Settings } from "../../problem/form.js" */
import { call } from "../../api/client.js";
import { Failure } from "../../api/failure.js";
import { isMovingAi } from "./settings.js";

/**
 * @param {GridRequest} grid
 * @param {AbortSignal} signal
 * @returns {Promise<Grid>}
 */
export async function describeGrid(grid, signal) {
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
    await call("describe", { grid: { map: text }, summaryOnly: true }, signal);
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
  const isMostlyMapSymbols = (line) => 2 * line.replace(/[^#%@█.X≈]/g, "").length > line.replace(/[\s,;]/g, "").length;
  return lines.filter(isMostlyMapSymbols).length > 0.7 * lines.length;
}
