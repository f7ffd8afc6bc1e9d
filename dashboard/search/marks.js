// The marks that a node can have in the tables and on the canvas. Each has a text, so none relies on colour alone.

/** @import { Practice } from "./practice.js" */
/** @import { Replay, TreeNode } from "./replay.js" */
import { t } from "../common/language.js";
import { formerParentOf, keyOf } from "./replay.js";

export const MARKS = /** @type {const} */ ({
  improved: { text: () => t`⇄ new parent`, colour: "improved" },
  cheaper: { text: () => t`↓ lower g`, colour: "improved" },
  reopened: { text: () => t`↺ reopened`, colour: "reopened" },
  wasReopened: { text: () => t`↺ again`, colour: "muted" },
  discarded: { text: () => t`already known`, colour: "muted" },
  cutOff: { text: () => t`at the limit`, colour: "muted" },
  goal: { text: () => t`★ goal`, colour: "path" },
  hint: { text: () => t`→ next`, colour: "open" },
  hinted: { text: () => t`with a hint`, colour: "muted" },
  wrong: { text: () => t`✕ not yet`, colour: "error" },
});

/**
 * @param {TreeNode} node
 * @param {{replay: Replay, practice?: Practice}} search
 * @returns {keyof MARKS | undefined}
 */
export function markOf(node, { replay, practice }) {
  const feedback = practice?.feedback;
  if (feedback?.keys.includes(keyOf(node))) return feedback.kind === "hint" ? "hint" : "wrong";
  if (node.status === "closed" && practice?.attempt.hints.includes((node.takenStep ?? 0) - 1)) return "hinted";
  if (node === replay.goal) return "goal";
  if (node.isCutOff) return "cutOff";
  return node.change?.kind === "improved" && !formerParentOf(node) ? "cheaper" : node.change?.kind;
}
