// A line under the caption, about what just happened to the problem or its link.

import { button, find, setText } from "../common/dom.js";

const note = find("note", HTMLElement);
const field = find("note-selection", HTMLInputElement);
const back = button("note-back", () => history.back());
button("note-close", hideNote);

let write = () => "";

/**
 * @param {() => string} text In the page's language of the moment.
 * @param {{isError?: boolean, canGoBack?: boolean, selection?: string}} [options] A selection is there to be copied.
 */
export function showNote(text, { isError = false, canGoBack = false, selection = "" } = {}) {
  write = text;
  note.hidden = false;
  note.classList.toggle("error", isError);
  back.hidden = !canGoBack;
  Object.assign(field, { value: selection, hidden: !selection });
  if (selection) field.select();
  rewriteNote();
}

export function rewriteNote() {
  setText(find("note-text", HTMLElement), write());
}

/** @param {() => string} text Any other note stays. */
export function hideNote(text = write) {
  if (text === write) note.hidden = true;
}
