// A file's bytes as text. The encoding is never guessed.

import { Failure } from "../api/failure.js";
import { choose } from "../common/choice.js";
import { t } from "../common/language.js";

/** The server's limit on a request. */
const MAX_MEBIBYTES = 128;

/** @type {Record<string, string>} By the first two bytes. The decoder for UTF-8 skips its own mark. */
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
 * @param {File} file
 * @returns {Promise<string | undefined>} Nothing if the user, asked for its encoding, cancels.
 */
export async function readText(file) {
  if (file.size > MAX_MEBIBYTES * 2 ** 20) throw new Failure(t`the server takes ${MAX_MEBIBYTES} MiB at most`);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Failure(t`it is a folder, or cannot be read`);
  });
  /** @type {string | undefined} */
  let encoding = BYTE_ORDER_MARKS[new Uint8Array(bytes).subarray(0, 2).join()] ?? "UTF-8";
  while (encoding) {
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      encoding = await choose(
        t`Which encoding is it in?`,
        t`“${file.name}” is not ${encoding} text. If it is a workbook or a document, save it as CSV or plain text first.`,
        encodings(),
      );
    }
  }
  return undefined;
}
