// Describes a search's events in sentences, for the caption.

/** @import { SearchEvent, TraceNode } from "../api/types.js" */
/** @import { Recording } from "../search/recording.js" */
/** @import { Replay } from "../search/replay.js" */
/** @import { Session } from "../session.js" */
import { decimal, sentences } from "../common/format.js";
import { t } from "../common/language.js";
import { discardsFromOpen, formerParentOf } from "../search/replay.js";

/** @typedef {{tone: string, title: string, text: string}} Caption `tone` is a colour of the theme. */

/**
 * @param {SearchEvent} event The latest event, or one from the latest step.
 * @param {Session} session
 * @returns {Caption}
 */
export function narrate(event, session) {
  const { domain, recording, replay } = session;
  const { kind, node } = event;
  const { hasOpen, hasClosed, hasIds } = recording.traits;
  const { name, move } = domain.wordsFor(node);
  const values = valuesOf(node, recording);
  const bound = decimal(replay.bounds.at(-1));

  switch (kind) {
    case "EVENT_KIND_GENERATED": {
      const isRepeat = hasIds && replay.nodes.some(({ id, state }) => state === node.state && id !== node.id);
      let outcome = isRepeat ? t`It goes on OPEN, as another node of the same state.` : t`It goes on OPEN.`;
      if (!hasOpen) outcome = t`That is within the bound of ${bound}.`;
      const text = sentences(t`${node.parent ? move : t`The start`}: ${values}.`, outcome);
      return { tone: "open", title: node.parent ? t`Generate` : t`Start`, text };
    }
    case "EVENT_KIND_EXPANDED": {
      const isCutOff = replay.current?.isCutOff;
      const text = sentences(
        t`${whyTaken(name, recording)}: ${values}.`,
        hasClosed && t`It moves to CLOSED.`,
        isCutOff && cutOff(replay),
      );
      return { tone: "current", title: isCutOff ? t`At the limit` : t`Expand`, text };
    }
    case "EVENT_KIND_IMPROVED":
    case "EVENT_KIND_REOPENED":
      return narrateCheaperPath(event, session);
    case "EVENT_KIND_DISCARDED": {
      const text = discardsFromOpen(event)
        ? t`${name} is next on OPEN, with g = ${decimal(node.g)}, but its state was closed while it waited. It leaves OPEN unexpanded.`
        : t`${move}: ${whyDiscarded(event, recording)}.`;
      return { tone: "muted", title: t`Discard`, text };
    }
    case "EVENT_KIND_PRUNED":
      return { tone: "muted", title: t`Prune`, text: t`${move}: ${values}. That is above the bound of ${bound}.` };
    case "EVENT_KIND_BOUND_RAISED":
      return { tone: "current", title: t`Pass ${replay.bounds.length}`, text: narratePass(bound, session) };
    case "EVENT_KIND_GOAL_REACHED": {
      const isEarly = recording.request.strategy.earlyGoalTest;
      const text = sentences(
        t`${isEarly ? t`${name} is tested as soon as it is generated` : whyTaken(name, recording)}: ${values}.`,
        t`It is a goal, and its parents lead back to the start.`,
      );
      return { tone: "path", title: t`★ Goal`, text };
    }
  }
}

/** @param {Replay} replay A replay whose current node is at the depth limit. */
export function cutOff({ depthLimit }) {
  return t`It is at the depth limit of ${depthLimit}, so it gets no successors.`;
}

/**
 * @param {SearchEvent} event
 * @param {Session} session
 * @returns {Caption}
 */
function narrateCheaperPath({ kind, node, previous }, { domain, replay }) {
  const known = replay.nodeOf(node);
  const former = known && formerParentOf(known);
  const cheaper = sentences(
    t`${domain.wordsFor(node).move}: g falls from ${decimal(previous?.g)} to ${decimal(node.g)}.`,
    !former && t`Its parent stays the same.`,
    former && !domain.hasPictures && t`Its parent was ${domain.wordsFor({ state: former.state, g: former.g }).name}.`,
  );
  if (kind === "EVENT_KIND_REOPENED") {
    const text = sentences(cheaper, t`It leaves CLOSED and goes back on OPEN.`);
    return { tone: "reopened", title: t`↺ Reopened`, text };
  }
  const title = former ? t`⇄ New parent` : t`↓ Lower g`;
  return { tone: "improved", title, text: sentences(cheaper, t`It stays on OPEN.`) };
}

/**
 * @param {string} bound
 * @param {Session} session
 */
function narratePass(bound, { recording: { traits }, replay }) {
  if (traits.hasF) return t`IDA* searches depth first from the start, as far as f = ${bound}.`;
  if (replay.bounds.length === 1) return t`Depth-first search begins, with a depth limit of ${bound}.`;
  const emptied = traits.hasClosed ? t`CLOSED is emptied` : t`The tree is forgotten`;
  return t`The limit cut the last pass off. ${emptied}, and the search begins again with a depth limit of ${bound}.`;
}

/**
 * @param {string} name
 * @param {Recording} recording
 */
function whyTaken(name, { algorithm, traits }) {
  if (!traits.hasOpen) return t`${name} joins the current path`;
  if (traits.hasF) return t`${name} has the lowest f on OPEN`;
  return algorithm === "BREADTH_FIRST" ? t`${name} has waited longest on OPEN` : t`${name} is on top of OPEN’s stack`;
}

/**
 * @param {SearchEvent} event
 * @param {Recording} recording
 */
function whyDiscarded({ node, previous }, { traits: { hasClosed, hasIds, hasF } }) {
  const [g, formerG] = [node.g, previous?.g].map(decimal);
  if (!hasClosed) return t`it is already on the current path`;
  if (hasF && previous && node.g < previous.g) return t`g = ${g} beats ${formerG}, but CLOSED is never reopened`;
  if (hasIds) return t`it is already in CLOSED`;
  return hasF ? t`g = ${g} is no better than the ${formerG} already known` : t`it has been seen before`;
}

/**
 * The node's f, worked out: "f = g + h = 2 + 3 = 5".
 * @param {TraceNode} node
 * @param {Recording} recording
 */
function valuesOf(node, { request: { strategy }, traits }) {
  const [g, h, f] = [node.g, node.h, node.f].map(decimal);
  if (!traits.hasF) return `g = ${g}`;
  if (!traits.hasWeight) return `f = ${traits.hasH ? "h" : "g"} = ${f}`;
  const weight = (strategy.weight ?? 1) === 1 ? "" : `${decimal(strategy.weight)} × `;
  return `f = g + ${weight}h = ${g} + ${weight}${h} = ${f}`.replaceAll(" ", "\u00a0");
}
