// Picks a file and decodes it. If it is not Unicode, the user is asked for the encoding, which is never guessed.

import { Failure } from "../api/failure.js";
import { choose } from "../common/choice-dialog.js";
import { find } from "../common/dom.js";
import { t } from "../common/language.js";

/** The server's limit on a request. */
const MAX_MEBIBYTES = 128;

/** @type {Record<string, string>} Encodings by a file's first two bytes. The UTF-8 decoder skips its own mark. */
const BYTE_ORDER_MARKS = { "255,254": "UTF-16LE", "254,255": "UTF-16BE" };

const encodings = () => ({
  GBK: t`GBK: Excel in China`,
  Big5: t`Big5: traditional Chinese`,
  Shift_JIS: t`Shift JIS: Japanese`,
  "EUC-KR": t`EUC-KR: Korean`,
  "Windows-1252": t`Windows-1252: Western European`,
  "Windows-1250": t`Windows-1250: Central European`,
  "Windows-1251": t`Windows-1251: Cyrillic`,
});

/**
 * Opens the browser's file picker.
 * @param {(files: File[]) => void} onPick
 */
export function pickFiles(onPick) {
  const picker = find("file-picker", HTMLInputElement);
  // Without this, choosing the same file again would fire no change event.
  picker.value = "";
  picker.onchange = () => onPick([...(picker.files ?? [])]);
  picker.click();
}

/**
 * @param {File} file
 * @returns {Promise<string | undefined>} Undefined if the user cancels the choice of an encoding.
 */
export async function readText(file) {
  if (file.size > MAX_MEBIBYTES * 2 ** 20) throw new Failure(t`the server takes ${MAX_MEBIBYTES} MiB at most`);
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Failure(t`it is a folder, or cannot be read`);
  });
  const bytes = new Uint8Array(buffer);
  const markedEncoding = BYTE_ORDER_MARKS[bytes.subarray(0, 2).join()];
  if (!markedEncoding && isBinary(bytes)) {
    throw new Failure(
      t`it is not a text file. Save a workbook or a document as CSV or plain text, or type the text in`,
    );
  }
  /** @type {string | undefined} */
  let encoding = markedEncoding ?? "UTF-8";
  while (encoding) {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      encoding = await choose(t`Which encoding is it in?`, t`“${file.name}” is not ${encoding} text.`, encodings());
    }
  }
  return undefined;
}

/**
 * Images, workbooks and archives have zero bytes, which text has only in UTF-16. A small PDF may have none.
 * @param {Uint8Array} bytes
 */
function isBinary(bytes) {
  return bytes.includes(0) || String.fromCharCode(...bytes.subarray(0, 5)) === "%PDF-";
}
