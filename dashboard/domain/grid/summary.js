// The sentence under Map that says how the server read the map.

/** @import { Grid } from "../../api/types.js" */
/** @import { Endpoints } from "./describe.js" */
/** @import { GridMap } from "./map.js" */
import { find, setText } from "../../common/dom.js";
import { commaSeparated, count, plural, sentences } from "../../common/format.js";
import { t } from "../../common/language.js";
import { describeDistance } from "../distance.js";

const element = find("map-summary", HTMLElement);
const start = find("map-start", HTMLInputElement);
const goals = find("map-goals", HTMLInputElement);

/**
 * @param {GridMap} map
 * @param {Grid} grid
 * @param {Endpoints} chosen The start and goal that the page chose, if any.
 * @param {boolean} hasH
 */
export function showSummary(map, grid, chosen, hasH) {
  const facts = commaSeparated(
    t`${count(map.width)} × ${count(map.height)} cells`,
    plural(map.goals.length, "goal"),
    grid.diagonals === "DIAGONALS_NONE" ? t`4 moves` : t`8 moves`,
    hasH && grid.heuristic && describeDistance(grid.heuristic),
  );
  let unmarked = "";
  if (chosen.start && chosen.goals) unmarked = t`start or goal`;
  else if (chosen.start) unmarked = t`start`;
  else if (chosen.goals) unmarked = t`goal`;
  const advice = unmarked && t`It marks no ${unmarked}, so the page chose. Drag to change that.`;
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
