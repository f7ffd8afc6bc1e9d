/** What a node can be marked with, in the tables and on the stage. Each has words, so none rests on colour. */
export const MARKS = {
  improved: "⇄ new parent",
  reopened: "↺ reopened",
  wasReopened: "↺ again",
  discarded: "already known",
  goal: "★ goal",
  hint: "→ next",
  wrong: "✕ not yet",
};
