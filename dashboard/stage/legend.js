// What stands round the canvas: the key to the drawing, and a word where there is nothing to draw.

/** @import { Session } from "../search/session.js" */
import { find, setText } from "../view/dom.js";
import { plural } from "../view/format.js";

/**
 * @param {Session} session
 * @param {boolean} isTree
 */
export function showLegend(session, isTree) {
  const { recording, replay } = session;
  const { hasOpen, hasTrace } = recording.traits;
  const isBlank = isTree && recording.events.length === 0;
  /** @type {Record<string, boolean>} */
  const facts = { hasOpen, hasTrace, isGraph: !isTree, hasPasses: hasTrace && !hasOpen };
  for (const item of find("legend", HTMLElement).children) {
    item.toggleAttribute("hidden", !facts[item.getAttribute("data-when") ?? ""]);
  }
  find("stage-tools", HTMLElement).classList.toggle("idle", isBlank);
  setText(find("stage-note", HTMLElement), isBlank && !session.solution ? noteOf(session) : "");
  const subject = isTree ? `The search tree, of ${plural(replay.nodes.length, "node")}` : "The graph";
  find("canvas", HTMLElement).ariaLabel = `${subject}. Shift and the arrow keys move it.`;
}

/** @param {Session} session */
function noteOf({ recording }) {
  if (recording.failure) return "There is no search to show.";
  if (recording.result?.outcome === "OUTCOME_UNSOLVABLE") return "No search was needed to know that there is no path.";
  return recording.traits.hasTrace ? "" : "This strategy sends no trace. Its path plays here when the search ends.";
}
