// Asks the server what a graph's texts hold, without fetching a large graph back.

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
  const plain = toGraph(settings);
  const description = await describe(plain, signal).catch(nameWhatIsMissing);
  if (!description.graphSummary.positionCount) return { ...description, request: plain };
  // With no distance named, one node without a position would leave every h at 0, and nothing would be refused.
  const request = /** @type {GraphRequest} */ ({ ...plain, distance: `DISTANCE_${settings.distance}` });
  return { ...(await describe(request, signal)), request };
}

/**
 * A text is estimates if it is so for the graph in the form. Any other is a new graph.
 * @param {string} text
 * @param {Settings} settings
 * @param {AbortSignal} signal
 */
export async function fieldsFor(text, settings, signal) {
  if (settings.kind !== "graph") return ["edges"];
  try {
    const { positionCount, nodeCount } = await summarise(toGraph({ ...settings, estimates: text }), signal);
    // `1 2 5` is an edge as well as a position.
    return positionCount && positionCount !== nodeCount ? ["edges", "estimates"] : ["estimates"];
  } catch (error) {
    const { field } = Failure.from(error);
    if (!field) throw error;
    // The server looks at the start and the goals after it has read both texts.
    return /^graph\.(start|goals)/.test(field) ? ["estimates"] : ["edges"];
  }
}

/**
 * The caption stands far from the field, so the message must name it.
 * @param {unknown} error
 * @returns {never}
 */
function nameWhatIsMissing(error) {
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
 * A search of no expansions gives the summary alone, where Describe sends every edge too.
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
