// The line above the stage: the latest event, the tutor's answer, or how the search ended.

/** @import { Practice } from "../search/practice.js" */
/** @import { Recording } from "../search/recording.js" */
/** @import { Session } from "../session.js" */
/** @import { Caption } from "./narration.js" */
import { find, setText, setTone } from "../common/dom.js";
import { count, decimal, plural, sentence } from "../common/format.js";
import { changesParent, discardsFromOpen } from "../search/replay.js";
import { cutOff, narrate } from "./narration.js";

/** @type {Record<string, string>} */
const PHASE_MESSAGES = {
  PHASE_QUEUED: "The server is busy, and this search is in its queue.",
  PHASE_BUILDING_TABLES: "The server is building its pattern databases. It does so once.",
};

const caption = find("caption", HTMLElement);
const words = find("caption-text", HTMLElement);

/** @param {Session} session */
export function showCaption(session) {
  const { domain, recording, player, practice, replay } = session;
  const { tone, title, text } = captionOf(session);
  setTone(caption, tone);
  caption.classList.toggle("tinted", tone !== "open" && tone !== "current");
  // A screen reader cannot keep up with playback.
  caption.ariaLive = player.isPlaying ? "off" : "polite";
  setText(find("caption-title", HTMLElement), title);
  if (practice?.feedback?.kind === "wrong" && domain.illustrate)
    words.replaceChildren(...domain.illustrate(text, replay));
  else setText(words, text);
  find("retry", HTMLElement).hidden = !recording.failure || recording.failure.field !== "";

  const notice = find("notice", HTMLElement);
  notice.hidden = !recording.isTruncated;
  if (recording.isTruncated) setText(notice, noticeOf(recording));
}

/**
 * @param {Session} session
 * @returns {Caption}
 */
function captionOf(session) {
  const { recording, player, practice, replay } = session;
  const { failure } = recording;
  if (failure && (player.isPlaying || player.isAtEnd)) {
    return { tone: "error", title: failure.field ? "Check the problem" : "Failed", text: sentence(failure.message) };
  }
  if (practice && replay.event) return tutorial(practice, session);
  if (player.isOver) return outcome(session);
  if (replay.event && !(player.isAtEnd && recording.isTruncated)) return narrate(replay.event, session);
  const text = PHASE_MESSAGES[recording.progress?.phase ?? ""] ?? `${bestSoFar(recording)}${bound(recording)}`;
  return { tone: "muted", title: "Searching", text };
}

/**
 * @param {Session} session
 * @returns {Caption}
 */
function outcome({ recording, reading }) {
  const { result } = recording;
  if (!result) {
    const text = `The search was stopped after ${plural(Number(recording.statistics?.expandedCount ?? 0), "expansion")}.`;
    return { tone: "muted", title: "Cancelled", text: `${text} ${bestSoFar(recording)}${bound(recording)}` };
  }
  const reason = sentence(result.reason ?? "");
  if (result.outcome === "OUTCOME_UNSOLVABLE") return { tone: "error", title: "No path", text: reason };
  const title = result.limit === "LIMIT_DEPTH" ? "Cut off" : "Limit reached";
  if (!result.path) return { tone: "current", title, text: `${reason} ${bound(recording)}` };
  const moves = plural(result.path.moves?.length ?? 0, "move");
  const path = reading?.hasCosts ? `A path of ${moves} that costs ${decimal(result.path.cost)}` : `A path of ${moves}`;
  const claim = result.provenOptimal ? ", proven optimal." : `, not proven optimal. ${bound(recording)}`;
  return { tone: "path", title: "★ Solved", text: path + claim };
}

/**
 * @param {Practice} practice
 * @param {Session} session
 * @returns {Caption}
 */
function tutorial({ feedback, isComplete, choices, mistakeCount }, session) {
  const { replay } = session;
  if (isComplete) {
    const verdict = replay.nodes.some((node) => node.isCutOff)
      ? "but the depth limit cut the search off"
      : "so there is no path";
    const ending = replay.goal ? "You reached the goal" : `OPEN is empty, ${verdict}. You showed it`;
    const text = `${ending} in ${plural(choices.length, "step")}, with ${plural(mistakeCount, "mistake")}.`;
    return { tone: "path", title: "★ Done", text };
  }
  const question = "Which node leaves OPEN next?";
  if (!feedback) {
    const limit = replay.depthLimit === undefined ? "" : `The depth limit is ${replay.depthLimit}. `;
    return { tone: "open", title: "Your turn", text: `${limit}${question} Pick it in the table or the drawing.` };
  }
  if (feedback.kind === "hint") return { tone: "open", title: "Hint", text: feedback.text };
  if (feedback.kind === "wrong") return { tone: "error", title: "✕ Not yet", text: feedback.text };
  if (feedback.kind === "failed") return { tone: "error", title: "Failed", text: sentence(feedback.text) };
  const events = session.recording.events.whole.slice(choices.at(-1)?.position);
  const notable =
    events.find((event) => event.kind === "EVENT_KIND_BOUND_RAISED") ??
    events.find((event) => changesParent(event) || discardsFromOpen(event));
  const remarks = [replay.current?.isCutOff && cutOff(replay), notable && narrate(notable, session).text, question];
  return { tone: "path", title: "✓ Right", text: remarks.filter(Boolean).join(" ") };
}

/** @param {Recording} recording */
function noticeOf({ events, status, statistics }) {
  const drawn = `Only the first ${count(events.length)} events are drawn.`;
  const expanded = count(statistics?.expandedCount);
  if (status === "running") return `${drawn} The search goes on in the charts: ${expanded} nodes expanded.`;
  return `${drawn} The search ${status === "finished" ? "ended" : "stopped"} after ${expanded} expansions.`;
}

/** @param {Recording} recording */
function bestSoFar({ path }) {
  return path ? `The best path so far costs ${decimal(path.cost)}. ` : "";
}

/** @param {Recording} recording */
function bound({ result, progress }) {
  const lowerBound = result?.lowerBound ?? progress?.lowerBound;
  return lowerBound ? `No path costs less than ${decimal(lowerBound)}.` : "";
}
