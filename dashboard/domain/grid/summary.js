// The sentence under Map that says how the server read the map.

/** @import { Grid } from "../../api/types.js" */
/** @import { GridMap } from "./map.js" */
import { find, setText } from "../../common/dom.js";
import { commaSeparated, count, plural, sentences } from "../../common/format.js";
import { t } from "../../common/language.js";
import { describeDistance } from "../distance.js";

const element = find("map-summary", HTMLElement);
const start = find("map-start", HTMLInputElement);
const goals = find("map-goals", HTMLInputElement);

/**
 * @param {GridMap} map The map, with any start and goal that the page chose.
 * @param {Grid} grid The map as the server read it.
 * @param {boolean} hasH
 */
export function showSummary(map, grid, hasH) {
  const facts = commaSeparated(
    t`${count(map.width)} × ${count(map.height)} cells`,
    plural(map.goals.length, "goal"),
    grid.diagonals === "DIAGONALS_NONE" ? t`4 moves` : t`8 moves`,
    hasH && grid.heuristic && describeDistance(grid.heuristic),
  );
  let unmarked = "";
  if (!grid.start && !grid.goals) unmarked = t`start or goal`;
  else if (!grid.start) unmarked = t`start`;
  else if (!grid.goals) unmarked = t`goal`;
  const names = map.endpointNames;
  const advice = unmarked && names.start && t`It marks no ${unmarked}, so the page chose. Drag to change that.`;
  setText(element, sentences(t`${facts}.`, advice));
  start.placeholder = names.start;
  goals.placeholder = names.goals.slice(0, 10).join(" ");
}

export function clearSummary() {
  setText(element, "");
  start.placeholder = goals.placeholder = "";
}
