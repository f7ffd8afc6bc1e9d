// A line under the caption, about what just happened to the problem or its link.

import { bindButton, find, setText } from "../common/dom.js";

const note = find("note", HTMLElement);
const field = find("note-selection", HTMLInputElement);
const back = bindButton("note-back", () => history.back());
bindButton("note-close", hideNote);

let currentText = () => "";

/**
 * @param {() => string} text Gives the text. It is called again when the language changes.
 * @param {{isError?: boolean, canGoBack?: boolean, selection?: string}} [options] `selection` is shown selected, for
 *   the user to copy.
 */
export function showNote(text, { isError = false, canGoBack = false, selection = "" } = {}) {
  currentText = text;
  note.hidden = false;
  note.classList.toggle("error", isError);
  back.hidden = !canGoBack;
  Object.assign(field, { value: selection, hidden: !selection });
  if (selection) field.select();
  rewriteNote();
}

export function rewriteNote() {
  setText(find("note-text", HTMLElement), currentText());
}

/** @param {() => string} text If this is given, the note is hidden only if it is the one shown. */
export function hideNote(text = currentText) {
  if (text === currentText) note.hidden = true;
}
