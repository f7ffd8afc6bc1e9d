// Replaces a field's whole text with a file that is dropped or chosen, or with a text that is pasted over it.

import { Failure } from "../api/failure.js";
import { choose } from "../common/choice-dialog.js";
import { shorten } from "../common/format.js";
import { t } from "../common/language.js";
import { fieldsForFile } from "../domain/index.js";
import { pickFiles, readText } from "../problem/file.js";
import { controlOf, form, isLong, readForm } from "../problem/form.js";
import { labelOf } from "../problem/labels.js";
import { showProblem } from "./header.js";
import { hideNote, showNote } from "./note.js";

/** @typedef {(field: string, text: string) => void} OnOpen */

let fileOpening = new AbortController();

/** @param {OnOpen} onOpen */
export function listenForFiles(onOpen) {
  for (const opener of form.querySelectorAll("button[data-opens]")) {
    const field = opener.getAttribute("data-opens") ?? "";
    opener.addEventListener("click", () => pickFiles((files) => openFiles(files, field, onOpen)));
  }

  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const { target, dataTransfer } = event;
    if (!dataTransfer?.files.length) return;
    event.preventDefault();
    if (document.querySelector("dialog[open]")) return;
    openFiles([...dataTransfer.files], target instanceof HTMLTextAreaElement ? target.name : "", onOpen);
  });

  form.addEventListener("paste", (event) => {
    const { target, clipboardData } = event;
    const text = clipboardData?.getData("text/plain");
    if (!(target instanceof HTMLTextAreaElement) || !text) return;
    const before = target.value.slice(0, target.selectionStart);
    const after = target.value.slice(target.selectionEnd);
    // An ordinary paste into a text is left to the browser, unless it is so long that it would freeze the field.
    if ((before + after).trim() !== "" && !isLong(text)) return;
    event.preventDefault();
    onOpen(target.name, before + text + after);
    showOpened(() => t`The pasted text is in ${labelOf(target)}.`);
  });

  // A long text is not in its field, so the field's own undo could not bring it back.
  form.addEventListener("beforeinput", ({ target }) => {
    if (!(target instanceof HTMLTextAreaElement) || target.value || !readForm()[target.name]) return;
    onOpen(target.name, "");
    showOpened(() => t`The long text in ${labelOf(target)} was removed.`);
  });
}

/** Stops opening a file, so that it cannot replace a problem that the user has since gone to. */
export function cancelFileOpening() {
  fileOpening.abort();
}

/**
 * @param {File[]} files
 * @param {string} target The field that the user meant, if any.
 * @param {OnOpen} onOpen
 */
async function openFiles([file, ...others], target, onOpen) {
  if (!file) return;
  cancelFileOpening();
  hideNote();
  fileOpening = new AbortController();
  const { signal } = fileOpening;
  const name = `“${shorten(file.name, 60)}”`;
  try {
    if (others.length > 0) throw new Failure(t`drop one file at a time, and a graph before its estimates`);
    const text = await readText(file);
    if (text === undefined) return;
    if (!/\S/.test(text)) throw new Failure(t`it is empty`);
    const fields = target ? [target] : await fieldsForFile({ name: file.name, text }, readForm(), signal);
    const labels = Object.fromEntries(fields.map((field) => [field, labelOf(controlOf(field))]));
    const field = fields[1] ? await choose(t`Where does it go?`, t`${name} has two readings.`, labels) : fields[0];
    if (!field || signal.aborted) return;
    onOpen(field, text);
    showOpened(() => t`${name} is in ${labelOf(controlOf(field))}.`);
  } catch (error) {
    const { message } = Failure.from(error);
    if (!signal.aborted)
      showNote(() => t`${name} was not opened: ${message.replace(/[.。]$/, "")}.`, { isError: true });
  }
}

/** @param {() => string} text */
function showOpened(text) {
  showProblem(true);
  showNote(text, { canGoBack: true });
}
