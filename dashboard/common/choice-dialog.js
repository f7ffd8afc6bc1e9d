// A dialog that asks the user to choose one answer from a list.

import { bindButton, find, setText } from "./dom.js";

const dialog = find("choice-dialog", HTMLDialogElement);
const select = find("choice", HTMLSelectElement);

bindButton("choice-cancel", () => dialog.close());

/**
 * @param {string} question
 * @param {string} reason
 * @param {Record<string, string>} answers The label of each answer, by its value.
 * @returns {Promise<string | undefined>} The chosen value, or undefined if the user cancels.
 */
export function choose(question, reason, answers) {
  setText(find("choice-question", HTMLElement), question);
  setText(find("choice-reason", HTMLElement), reason);
  select.replaceChildren(...Object.entries(answers).map(([value, label]) => new Option(label, value)));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue ? select.value : undefined), { once: true });
  });
}
