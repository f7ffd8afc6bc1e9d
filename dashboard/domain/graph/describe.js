// Has the server parse a graph's texts, without downloading a large graph again.

/** @import { Description, GraphRequest } from "../../api/types.js" */
/** @import { Settings } from "../../problem/form.js" */
import { call, solve } from "../../api/client.js";
import { Failure } from "../../api/failure.js";
import { t } from "../../common/language.js";
import { isLong } from "../../problem/form.js";
import { isDrawable } from "./layout.js";

/**
 * @param {Settings} settings
 * @param {AbortSignal} signal
 * @returns {Promise<Description & {request: GraphRequest}>}
 */
export async function describeGraph(settings, signal) {
  const basicRequest = toGraph(settings);
  const description = await describe(basicRequest, signal).catch(rethrowNamingMissingField);
  if (!description.graphSummary.positionCount) return { ...description, request: basicRequest };
  // Naming the distance makes the server refuse a node without a position. Otherwise every h would silently be 0.
  const request = /** @type {GraphRequest} */ ({ ...basicRequest, distance: `DISTANCE_${settings.distance}` });
  return { ...(await describe(request, signal)), request };
}

/**
 * A text goes to Estimates if it is valid as estimates for the graph in the form. Any other text is a new graph.
 * @param {string} text
 * @param {Settings} settings
 * @param {AbortSignal} signal
 */
export async function fieldsForFile(text, settings, signal) {
  if (settings.kind !== "graph") return ["edges"];
  try {
    const { positionCount, nodeCount } = await summarise(toGraph({ ...settings, estimates: text }), signal);
    // `1 2 5` is an edge as well as a position.
    return positionCount && positionCount !== nodeCount ? ["edges", "estimates"] : ["estimates"];
  } catch (error) {
    const { field } = Failure.from(error);
    if (!field) throw error;
    // The server checks the start and the goals last, so an error there means that the estimates were accepted.
    return /^graph\.(start|goals)/.test(field) ? ["estimates"] : ["edges"];
  }
}

/**
 * Rethrows an error. For a missing start or goal it names the field, since the caption is far from the form.
 * @param {unknown} error
 * @returns {never}
 */
function rethrowNamingMissingField(error) {
  const { field, isMissing } = Failure.from(error);
  if (isMissing && field === "graph.start")
    throw new Failure(t`missing: the graph names no start, so fill in Start`, field);
  if (isMissing && field === "graph.goals")
    throw new Failure(t`missing: the graph names no goal, so fill in Goals`, field);
  throw error;
}

/**
 * @param {Settings} settings
 * @returns {GraphRequest}
 */
function toGraph({ edges, estimates, start, goals, undirected }) {
  return {
    text: edges,
    nodeText: estimates,
    start: start.trim(),
    goals: goals.trim() ? [goals.trim()] : [],
    undirected: undirected !== "",
  };
}

/**
 * @param {GraphRequest} graph
 * @param {AbortSignal} signal
 * @returns {Promise<Description>}
 */
async function describe(graph, signal) {
  if (isLong(graph.text ?? "") || isLong(graph.nodeText ?? "")) {
    const graphSummary = await summarise(graph, signal);
    if (!isDrawable(graphSummary)) return { graphSummary };
  }
  return call("describe", { graph }, signal);
}

/**
 * Gets the summary from a search of no expansions, since Describe would send every edge too.
 * @param {GraphRequest} graph
 * @param {AbortSignal} signal
 */
async function summarise(graph, signal) {
  const strategy = /** @type {const} */ ({ algorithm: "ALGORITHM_BREADTH_FIRST" });
  for await (const { started } of solve({ graph, strategy, limits: { maxExpansions: "0" } }, signal)) {
    if (started?.graphSummary) return started.graphSummary;
  }
  throw new Failure(t`The server did not say what it read.`);
}
