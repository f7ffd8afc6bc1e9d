// What the two charts plot: events as far as they have been played, then progress where there are no events.

/** @import { Recording } from "../search/recording.js" */
/** @import { Session } from "../session.js" */

/** @typedef {{title: string, unit: string, points: [number, number][]}} Series */

const CHARTED = ["EVENT_KIND_BOUND_RAISED", "EVENT_KIND_EXPANDED", "EVENT_KIND_GOAL_REACHED"];

/** Of a long recording. A chart has no more pixels than this across. */
const MAX_POINTS = 300;

/**
 * @param {Session} session
 * @returns {[Series, Series]}
 */
export function seriesOf({ recording, player }) {
  const { hasTrace, hasOpen, hasF, hasPasses } = recording.traits;
  if (!hasTrace) return anytimeSeries(recording);

  const boundTitle = hasF ? "Bound on f" : "Depth limit";
  /** @type {Series[]} */
  const [size, value] = [
    { title: hasOpen ? "Size of OPEN" : "Length of the path", unit: "steps", points: [] },
    { title: hasPasses ? boundTitle : `${hasF ? "f" : "g"} at each step`, unit: "steps", points: [] },
  ];
  let bound;
  for (const { kind, step, node, openSize, closedSize } of eventsToChart(recording, player.position)) {
    if (size.points.at(-1)?.[0] === step) size.points.pop();
    size.points.push([step, hasOpen ? openSize : closedSize]);
    if (kind === "EVENT_KIND_BOUND_RAISED") bound = node.f;
    if (CHARTED.includes(kind)) value.points.push([step, bound ?? node.f ?? node.g]);
  }
  if (!recording.isTruncated) return [size, value];

  // Progress has no g to chart.
  const lastDrawn = recording.events.get(recording.events.length - 1)?.step ?? 0;
  for (const { progress } of recording.samples) {
    const step = Number(progress.statistics?.expandedCount);
    if (!(step > lastDrawn)) continue;
    size.points.push([step, Number((hasOpen ? progress.openSize : progress.closedSize) ?? 0)]);
    if ((hasF || hasPasses) && progress.f !== undefined) value.points.push([step, progress.f]);
  }
  return [size, value];
}

/**
 * Of a long recording, evenly spread steps and the latest one.
 * @param {Recording} recording
 * @param {number} position
 */
function eventsToChart({ events }, position) {
  if (position <= events.whole.length) return events.whole.slice(0, position);
  // A power of two keeps the same points from one frame to the next.
  const stride = 2 ** Math.ceil(Math.log2(position / MAX_POINTS));
  const sampled = Array.from({ length: Math.ceil(position / stride) + 1 }, (_, point) => {
    let index = Math.min(point * stride, position - 1);
    while (index > 0 && !CHARTED.includes(events.get(index).kind)) index -= 1;
    return events.get(index);
  });
  return [...sampled, events.get(position - 1)];
}

/**
 * With no trace, the best path and the lower bound close in on each other.
 * @param {Recording} recording
 * @returns {[Series, Series]}
 */
function anytimeSeries({ samples, result, path }) {
  /** @type {Series[]} */
  const [best, bound] = ["Best path", "Lower bound"].map((title) => ({ title, unit: "s", points: [] }));
  const ending = result ? [{ progress: result, bestCost: path?.cost }] : [];
  for (const { progress, bestCost } of [...samples, ...ending]) {
    const seconds = parseFloat(progress.statistics?.elapsed ?? "0");
    if (bestCost !== undefined) best.points.push([seconds, bestCost]);
    if (progress.lowerBound !== undefined) bound.points.push([seconds, progress.lowerBound]);
  }
  return [best, bound];
}
