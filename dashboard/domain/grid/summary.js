// What the server read, in a sentence under Map.

/** @import { Grid } from "../../api/types.js" */
/** @import { Ends } from "./describe.js" */
/** @import { GridMap } from "./map.js" */
import { find, setText } from "../../common/dom.js";
import { count, plural } from "../../common/format.js";

const element = find("map-summary", HTMLElement);
const start = find("map-start", HTMLInputElement);
const goals = find("map-goals", HTMLInputElement);

/**
 * @param {GridMap} map
 * @param {Grid} grid
 * @param {Ends} ends Those that the page chose.
 * @param {boolean} hasH
 */
export function showSummary(map, grid, ends, hasH) {
  const moves = grid.diagonals === "DIAGONALS_NONE" ? 4 : 8;
  const distance = grid.heuristic?.replace(/DISTANCE_(.)(.*)/, (_, first, rest) => first + rest.toLowerCase());
  const h = hasH && distance ? `, h by ${distance} distance` : "";
  const placed = [ends.start && "start", ends.goals && "goal"].filter(Boolean);
  const advice =
    placed.length > 0 ? ` It marks no ${placed.join(" or ")}, so the page chose. Drag to change that.` : "";
  const size = `${count(map.width)} × ${count(map.height)} cells`;
  setText(element, `${size}, ${plural(map.goals.length, "goal")}, ${moves} moves${h}.${advice}`);
  start.placeholder = map.nameOf(map.start);
  goals.placeholder = map.goals
    .slice(0, 10)
    .map((goal) => map.nameOf(goal))
    .join(" ");
}

export function clearSummary() {
  setText(element, "");
  start.placeholder = goals.placeholder = "";
}
