// Sends one POST to the server, and turns errors of the network or a proxy into Failures.

import { language, t } from "../common/language.js";
import { Failure } from "./failure.js";
import { askForToken, savedToken } from "./token.js";

/**
 * The longest silence to wait through, in milliseconds. A live server sends progress ten times a second, while a broken
 * connection may raise no error.
 */
const TIMEOUT = 20_000;
/** The slowest upload to allow for, in bytes a millisecond. It lengthens the timeout of a large request. */
const MIN_UPLOAD_RATE = 100;

export const connectionLost = () => new Failure(t`The connection to the server was lost.`);
const unreachable = () => new Failure(t`The server cannot be reached.`);
const unanswered = () => new Failure(t`The server does not answer.`);

/**
 * @param {string} method
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<string>} The response's body, in chunks as they arrive. An error is thrown as a Failure.
 */
export async function* post(method, request, signal) {
  const connection = new AbortController();
  try {
    const reader = (await send(method, request, AbortSignal.any([signal, connection.signal]))).body?.getReader();
    const decoder = new TextDecoder();
    while (reader) {
      const { done, value } = await withTimeout(TIMEOUT, reader.read(), connectionLost, connectionLost);
      if (done) return;
      yield decoder.decode(value, { stream: true });
    }
  } finally {
    // Closing the connection makes the server stop the search.
    connection.abort();
  }
}

/**
 * Returns a successful response. If the server wants a token, asks the user for one and sends the request again.
 * @param {string} method
 * @param {object} request
 * @param {AbortSignal} signal
 */
async function send(method, request, signal) {
  // A Blob is not copied on the page's thread, so a large graph does not block the page.
  const body = new Blob([JSON.stringify(request)]);
  for (;;) {
    const token = savedToken();
    const headers = {
      "content-type": "application/json",
      "accept-language": language(),
      ...(token && { authorization: `Bearer ${token}` }),
    };
    const sent = fetch(`v1/${method}`, { method: "POST", headers, body, signal });
    const response = await withTimeout(TIMEOUT + body.size / MIN_UPLOAD_RATE, sent, unanswered, unreachable);
    if (response.ok) return response;
    const fromProxy = () => new Failure(t`A proxy answered in the server’s place, with the error ${response.status}.`);
    const status = await withTimeout(TIMEOUT, response.json(), fromProxy, fromProxy);
    if (typeof status?.code !== "number" || typeof status.message !== "string") throw fromProxy();
    if (response.status !== 401) throw Failure.fromStatus(status);
    if (!(await askForToken(token !== ""))) throw new Failure(t`This server needs a token.`);
  }
}

/**
 * Waits for a promise, and throws one Failure if it is late and another if it is rejected.
 * @template Value
 * @param {number} milliseconds
 * @param {Promise<Value>} promise
 * @param {() => Failure} lateFailure
 * @param {() => Failure} rejectedFailure
 * @returns {Promise<Value>}
 */
function withTimeout(milliseconds, promise, lateFailure, rejectedFailure) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(lateFailure()), milliseconds);
    promise.then(resolve, () => reject(rejectedFailure())).finally(() => clearTimeout(timer));
  });
}
