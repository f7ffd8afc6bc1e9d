// The data for the two charts. It comes from the events played so far and, beyond the last, from progress reports.

/** @import { Recording } from "../search/recording.js" */
/** @import { Session } from "../session.js" */
import { count } from "../common/format.js";
import { t } from "../common/language.js";

/** @typedef {{title: string, unit: string, points: [number, number][], sampledFrom?: number}} Series
 *   The points from index `sampledFrom` on come from progress reports. */

const CHARTED_KINDS = ["EVENT_KIND_BOUND_RAISED", "EVENT_KIND_EXPANDED", "EVENT_KIND_GOAL_REACHED"];

/** The most points to plot for a long recording. A chart is no wider than this, in pixels. */
const MAX_POINTS = 300;

/**
 * @param {Session} session
 * @returns {[Series, Series]}
 */
export function seriesOf({ recording, replay, showsTotals }) {
  const { hasTrace, hasOpen, hasF, hasPasses } = recording.traits;
  if (!hasTrace) return anytimeSeries(recording);

  const boundTitle = hasF ? t`Bound on f` : t`Depth limit`;
  /** @type {Series[]} */
  const [size, value] = [
    { title: hasOpen ? t`Size of OPEN` : t`Moves on the path`, unit: "steps", points: [] },
    { title: hasPasses ? boundTitle : t`${hasF ? "f" : "g"} at each step`, unit: "steps", points: [] },
  ];
  /** @type {(open: number, closed: number) => number} IDA*'s CLOSED is the nodes of its path. */
  const sizeOf = (open, closed) => (hasOpen ? open : Math.max(0, closed - 1));
  let bound;
  for (const { kind, step, node, openSize, closedSize } of eventsToChart(recording, replay.position)) {
    if (size.points.at(-1)?.[0] === step) size.points.pop();
    size.points.push([step, sizeOf(openSize, closedSize)]);
    if (kind === "EVENT_KIND_BOUND_RAISED") bound = node.f;
    if (CHARTED_KINDS.includes(kind)) value.points.push([step, bound ?? node.f ?? node.g]);
  }
  if (!showsTotals) return [size, value];

  const lastDrawn = replay.event?.step ?? 0;
  for (const series of [size, value]) series.sampledFrom = Math.max(0, series.points.length - 1);
  // Progress has no g to chart.
  if (!hasF && !hasPasses) value.title = t`g to step ${count(lastDrawn)}`;
  // The samples may lack the latest report, which shows how a finished search ended.
  for (const progress of new Set([...recording.samples.map((sample) => sample.progress), recording.progress])) {
    const step = Number(progress?.statistics?.expandedCount);
    if (progress?.phase !== "PHASE_SEARCHING" || !(step >= lastDrawn)) continue;
    size.points.push([step, sizeOf(Number(progress.openSize ?? 0), Number(progress.closedSize ?? 0))]);
    if ((hasF || hasPasses) && progress.f !== undefined) value.points.push([step, progress.f]);
  }
  return [size, value];
}

/**
 * The events up to a position. For a long recording, only evenly spread steps and the latest event.
 * @param {Recording} recording
 * @param {number} position
 */
function eventsToChart({ events }, position) {
  if (position <= events.unpacked.length) return events.unpacked.slice(0, position);
  // A power of two keeps the same points from one frame to the next.
  const stride = 2 ** Math.ceil(Math.log2(position / MAX_POINTS));
  const sampled = Array.from({ length: Math.ceil(position / stride) + 1 }, (_, point) => {
    let index = Math.min(point * stride, position - 1);
    while (index > 0 && !CHARTED_KINDS.includes(events.get(index).kind)) index -= 1;
    return events.get(index);
  });
  return [...sampled, events.get(position - 1)];
}

/**
 * The charts for a strategy with no trace: the best path's cost and the lower bound, over time.
 * @param {Recording} recording
 * @returns {[Series, Series]}
 */
function anytimeSeries({ samples, result, path }) {
  /** @type {Series[]} */
  const [best, bound] = [t`Best path`, t`Lower bound`].map((title) => ({ title, unit: "s", points: [] }));
  const ending = result ? [{ progress: result, bestCost: path?.cost }] : [];
  for (const { progress, bestCost } of [...samples, ...ending]) {
    const seconds = parseFloat(progress.statistics?.elapsed ?? "0");
    if (bestCost !== undefined) best.points.push([seconds, bestCost]);
    if (progress.lowerBound !== undefined) bound.points.push([seconds, progress.lowerBound]);
  }
  return [best, bound];
}
