// A whole text for a field: a file that is dropped or chosen, or a text that is pasted over what was there.

import { Failure } from "../api/failure.js";
import { choose } from "../common/choice.js";
import { find } from "../common/dom.js";
import { shorten } from "../common/format.js";
import { t } from "../common/language.js";
import { fieldsFor } from "../domain/index.js";
import { readText } from "../problem/file.js";
import { controlOf, form, isLong, readForm } from "../problem/form.js";
import { labelOf } from "../problem/labels.js";
import { showProblem } from "./header.js";
import { hideNote, showNote } from "./note.js";

/** @typedef {(field: string, text: string) => void} OnOpen */

let opening = new AbortController();

/** @param {OnOpen} onOpen */
export function listenForFiles(onOpen) {
  const picker = find("file-picker", HTMLInputElement);
  for (const opener of form.querySelectorAll("button[data-opens]")) {
    opener.addEventListener("click", () => {
      // Otherwise the same file, chosen again, would be no change.
      picker.value = "";
      picker.onchange = () => openFiles([...(picker.files ?? [])], opener.getAttribute("data-opens") ?? "", onOpen);
      picker.click();
    });
  }

  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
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
    const [before, after] = [target.value.slice(0, target.selectionStart), target.value.slice(target.selectionEnd)];
    // A long text would freeze the field, wherever in it it went.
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

/** For when the page goes to another problem, which a file that is still being read must not replace. */
export function abandonFile() {
  opening.abort();
}

/**
 * @param {File[]} files
 * @param {string} target The field that the user meant, if any.
 * @param {OnOpen} onOpen
 */
async function openFiles([file, ...others], target, onOpen) {
  if (!file) return;
  abandonFile();
  hideNote();
  const { signal } = (opening = new AbortController());
  const name = `“${shorten(file.name, 60)}”`;
  try {
    if (others.length > 0) throw new Failure(t`drop one file at a time, and a graph before its estimates`);
    const text = await readText(file);
    if (text === undefined) return;
    if (!/\S/.test(text)) throw new Failure(t`it is empty`);
    const fields = target ? [target] : await fieldsFor(text, readForm(), signal);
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
