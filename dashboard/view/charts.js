// The counts, and two line charts.

/** @import { Session } from "../session.js" */
/** @import { Series } from "./chart-series.js" */
import { fillFromTemplate, find, setText } from "../common/dom.js";
import { compactNumber, count } from "../common/format.js";
import { t } from "../common/language.js";
import { seriesOf } from "./chart-series.js";

const sizeChart = fillFromTemplate("size-chart", "chart-template");
const valueChart = fillFromTemplate("value-chart", "chart-template");

/** @param {Session} session */
export function showCharts(session) {
  const [size, value] = seriesOf(session);
  showChart(sizeChart, size, session.recording.traits.hasTrace);
  showChart(valueChart, value, false);

  const { recording, replay } = session;
  const totals = session.showsTotals ? recording.statistics : undefined;
  for (const name of /** @type {const} */ (["expanded", "generated", "reopened"])) {
    setText(find(`${name}-count`, HTMLElement), count(totals ? totals[`${name}Count`] : replay.counts[name]));
  }
}

/**
 * @param {(className: string) => Element} part Finds an element of the chart by its class.
 * @param {Series} series
 * @param {boolean} startsAtZero
 */
function showChart(part, { title, unit, points, sampledFrom = points.length }, startsAtZero) {
  const values = points.map(([, y]) => y).filter(Number.isFinite);
  const firstX = points[0]?.[0];
  const last = points.at(-1);
  const lowest = startsAtZero || values.length === 0 ? 0 : Math.min(...values);
  const highestFinite = Math.max(...values, lowest + 1);
  // Infinity is plotted at the top, clear of every finite value.
  const hasInfinity = values.length < points.length;
  const highest = highestFinite + (hasInfinity ? (highestFinite - lowest) / 2 : 0);
  const right = Math.max(last?.[0] ?? 0, unit === "s" ? 0.001 : 1);

  /** @param {number} x */
  const percentAcross = (x) => ((100 * x) / right).toFixed(2);
  /** @param {number} y */
  const percentDown = (y) => ((100 * Math.max(0, highest - y)) / (highest - lowest)).toFixed(2);
  /** @param {[number, number]} point */
  const coordinatesOf = ([x, y]) => `${percentAcross(x)} ${percentDown(y)}`;
  /** @param {[number, number][]} points */
  const pathThrough = (points) => (points.length > 0 ? `M${points.map(coordinatesOf).join("L")}` : "");
  const line = pathThrough(points);
  part("line").setAttribute("d", pathThrough(points.slice(0, sampledFrom + 1)));
  part("sampled").setAttribute("d", pathThrough(points.slice(sampledFrom)));
  part("area").setAttribute("d", last ? `${line}V100H${percentAcross(firstX)}Z` : "");
  part("tip").setAttribute("d", last ? `M${coordinatesOf(last)}h0` : "");
  setText(part("title"), title);
  setText(part("latest"), last ? compactNumber(last[1]) : "");
  setText(part("highest"), last ? compactNumber(hasInfinity ? Infinity : highest) : "");
  setText(part("lowest"), last ? compactNumber(lowest) : "");
  setText(part("extent"), last ? (unit === "s" ? t`${right.toFixed(2)} s` : t`step ${compactNumber(last[0])}`) : "");
}
