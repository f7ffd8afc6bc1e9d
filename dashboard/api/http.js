// One POST to the server, and the ways in which a network or a proxy can spoil it.

import { language, t } from "../common/language.js";
import { Failure } from "./failure.js";
import { askForToken, savedToken } from "./token.js";

/** In milliseconds. A live server sends progress ten times a second, and a broken connection may raise no error. */
const TIMEOUT = 20_000;
/** In bytes a millisecond. A large request gets the time that it needs on a slow link. */
const MIN_UPLOAD_RATE = 100;

export const connectionLost = () => new Failure(t`The connection to the server was lost.`);
const unreachable = () => new Failure(t`The server cannot be reached.`);
const unanswered = () => new Failure(t`The server does not answer.`);

/**
 * @param {string} method
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<string>} The reply as it comes. Or it throws a Failure.
 */
export async function* post(method, request, signal) {
  const connection = new AbortController();
  try {
    const reader = (await send(method, request, AbortSignal.any([signal, connection.signal]))).body?.getReader();
    const decoder = new TextDecoder();
    while (reader) {
      const { done, value } = await within(TIMEOUT, reader.read(), connectionLost, connectionLost);
      if (done) return;
      yield decoder.decode(value, { stream: true });
    }
  } finally {
    // The server stops a search whose reader has left.
    connection.abort();
  }
}

/**
 * @param {string} method
 * @param {object} request
 * @param {AbortSignal} signal
 */
async function send(method, request, signal) {
  // The browser sends a Blob without copying it on the page's thread, which a large graph would hold up.
  const body = new Blob([JSON.stringify(request)]);
  for (;;) {
    const token = savedToken();
    const headers = {
      "content-type": "application/json",
      "accept-language": language(),
      ...(token && { authorization: `Bearer ${token}` }),
    };
    const sent = fetch(`v1/${method}`, { method: "POST", headers, body, signal });
    const response = await within(TIMEOUT + body.size / MIN_UPLOAD_RATE, sent, unanswered, unreachable);
    if (response.ok) return response;
    const fromProxy = () => new Failure(t`A proxy answered in the server’s place, with the error ${response.status}.`);
    const status = await within(TIMEOUT, response.json(), fromProxy, fromProxy);
    if (typeof status?.code !== "number" || typeof status.message !== "string") throw fromProxy();
    if (response.status !== 401) throw Failure.fromStatus(status);
    if (!(await askForToken(token !== ""))) throw new Failure(t`This server needs a token.`);
  }
}

/**
 * @template Value
 * @param {number} milliseconds
 * @param {Promise<Value>} promise
 * @param {() => Failure} ifLate
 * @param {() => Failure} ifRejected
 * @returns {Promise<Value>}
 */
function within(milliseconds, promise, ifLate, ifRejected) {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(ifLate()), milliseconds);
    promise.then(resolve, () => reject(ifRejected())).finally(() => clearTimeout(timer));
  });
}
