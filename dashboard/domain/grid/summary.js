// What the server read, in a sentence under Map.

/** @import { Grid } from "../../api/types.js" */
/** @import { Ends } from "./describe.js" */
/** @import { GridMap } from "./map.js" */
import { find, setText } from "../../common/dom.js";
import { commaSeparated, count, plural, sentences } from "../../common/format.js";
import { t } from "../../common/language.js";
import { byDistance } from "../distance.js";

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
  const facts = commaSeparated(
    t`${count(map.width)} × ${count(map.height)} cells`,
    plural(map.goals.length, "goal"),
    grid.diagonals === "DIAGONALS_NONE" ? t`4 moves` : t`8 moves`,
    hasH && grid.heuristic && byDistance(grid.heuristic),
  );
  const placed = ends.start ? (ends.goals ? t`start or goal` : t`start`) : ends.goals && t`goal`;
  const advice = placed && t`It marks no ${placed}, so the page chose. Drag to change that.`;
  setText(element, sentences(t`${facts}.`, advice));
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
