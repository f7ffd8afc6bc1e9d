// The dialog in which a written answer to the present problem is graded.

/** @import { Grade } from "../api/types.js" */
/** @import { Session } from "../session.js" */
import { call } from "../api/client.js";
import { Failure } from "../api/failure.js";
import { bindButton, create, find } from "../common/dom.js";
import { shorten } from "../common/format.js";
import { t } from "../common/language.js";
import { StoredValue } from "../common/stored-value.js";
import { pickFiles, readText } from "../problem/file.js";
import { withFormLabels } from "../problem/labels.js";

/** @type {Record<string, () => string>} */
const MISCONCEPTIONS = {
  MISCONCEPTION_NEVER_REOPENS: () => t`never reopens a node in CLOSED`,
  MISCONCEPTION_NEVER_IMPROVES: () => t`keeps the first path that it finds to each node`,
  MISCONCEPTION_EARLY_GOAL_TEST: () => t`stops as soon as it generates a goal`,
  MISCONCEPTION_COUNTS_BLANK: () => t`counts the blank as a tile`,
  MISCONCEPTION_ORDERS_BY_H: () => t`orders OPEN by h alone`,
  MISCONCEPTION_ORDERS_BY_G: () => t`orders OPEN by g alone`,
  MISCONCEPTION_IGNORES_CLOSED: () => t`expands states again, as tree search does`,
  MISCONCEPTION_REVERSES_SUCCESSORS: () => t`looks at the last successor first`,
  MISCONCEPTION_LAST_COST_AS_G: () => t`takes the last move's cost for g`,
  MISCONCEPTION_GIVES_PATH: () => t`lists the path, and not the order of expansion`,
};

const dialog = find("grading-dialog", HTMLDialogElement);
const answer = find("answer", HTMLTextAreaElement);
const result = find("grade", HTMLElement);
const draft = new StoredValue("answer", "sessionStorage");
let grading = new AbortController();

/** @param {() => Session} currentSession */
export function setUpGrading(currentSession) {
  answer.value = draft.value;
  bindButton("open-grading", () => {
    // The problem may have changed.
    clear();
    dialog.showModal();
  });
  bindButton("grading-close", () => dialog.close());
  answer.addEventListener("input", () => setAnswer(answer.value));

  bindButton("answer-file", () => pickFiles(([file]) => open(file)));
  dialog.addEventListener("drop", (event) => open(event.dataTransfer?.files[0]));
  find("grading-form", HTMLFormElement).addEventListener("submit", (event) => {
    event.preventDefault();
    report((signal) => grade(currentSession(), signal));
  });
}

function clear() {
  grading.abort();
  grading = new AbortController();
  result.replaceChildren();
}

/** @param {string} text */
function setAnswer(text) {
  if (answer.value !== text) answer.value = text;
  draft.set(text);
  clear();
}

/** @param {File | undefined} file */
function open(file) {
  if (!file) return;
  report(async () => {
    setAnswer((await readText(file)) ?? answer.value);
    return [];
  });
}

/**
 * Shows the elements that `work` returns, or its error, unless the answer has changed in the meantime.
 * @param {(signal: AbortSignal) => Promise<HTMLElement[]>} work
 */
async function report(work) {
  clear();
  const { signal } = grading;
  const shown = await work(signal).catch((error) => [
    create("p", "error", withFormLabels(Failure.from(error).message)),
  ]);
  if (!signal.aborted) result.replaceChildren(...shown);
}

/**
 * @param {Session} session
 * @param {AbortSignal} signal
 */
async function grade({ parsed, recording }, signal) {
  if (!parsed) throw new Failure(t`the problem has not been read; correct it first`);
  result.replaceChildren(create("p", "note", t`Grading…`));
  const request = { ...parsed.problem, strategy: recording.request.strategy, text: answer.value };
  /** @type {Grade} */
  const { correct, score = 0, ...grade } = await call("grade-trace", request, signal);
  const { mistakes = [], misconceptions = [], steps = [], path = [] } = grade;
  // Rounded down, so that only a right answer shows as 100.
  const percent = Math.min(Math.floor(score * 100 + 1e-9), 99);
  const [order, route] = [steps.map((step) => step.state), path].map((states) => shorten(states.join(", "), 600));
  const answerAsRead = [order && t`Your order: ${order}`, route && t`Your path: ${route}`].filter(Boolean);
  return [
    create("h2", "", correct ? t`Right: 100%` : t`Score: ${percent}%`),
    create("ol", "", ...mistakes.map(({ explanation }) => create("li", "", explanation))),
    ...misconceptions.map((name) => create("p", "", t`The whole trace fits a search that ${MISCONCEPTIONS[name]()}.`)),
    ...answerAsRead.map((text) => create("p", "note", text)),
  ];
}
