// The server's RPCs, as JSON over HTTP.

/** @import { SolveRequest, SolveResponse } from "./types.js" */
import { Failure } from "./failure.js";
import { askForToken, savedToken } from "./token.js";

const UNREACHABLE = "The server cannot be reached.";
const LOST = "The connection to the server was lost.";

/** In milliseconds. A live server sends progress ten times a second, and a broken connection may raise no error. */
const READ_TIMEOUT = 20_000;

/** In milliseconds. A fast stream is read for no longer than this before the page may draw. */
const TIME_SLICE = 8;

/** JSON has no infinity, so these fields may hold the string "Infinity". In any other, that is a node's name. */
const MAY_BE_INFINITE = ["h", "f", "lowerBound"];

/**
 * @param {string} method
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {Promise<any>}
 */
export async function call(method, request, signal) {
  const response = await post(method, request, signal);
  return response.text().then(parse).catch(failWith(LOST));
}

/**
 * Ends after the result, or throws a Failure.
 * @param {SolveRequest} request
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<SolveResponse>}
 */
export async function* solve(request, signal) {
  const { body } = await post("solve", request, signal);
  let hasResult = false;
  let sliceStart = performance.now();
  for await (const line of body ? lines(body) : []) {
    if (signal.aborted) break;
    /** @type {SolveResponse} */
    const response = parse(line);
    if (response.error) throw Failure.fromStatus(response.error);
    hasResult = response.result !== undefined;
    yield response;
    if (performance.now() - sliceStart < TIME_SLICE) continue;
    await nextTask();
    sliceStart = performance.now();
  }
  if (!hasResult) throw new Failure(LOST);
}

/**
 * @param {string} method
 * @param {object} request
 * @param {AbortSignal} signal
 */
async function post(method, request, signal) {
  // The browser sends a Blob without copying it on the page's thread, which a large graph would hold up.
  const body = new Blob([JSON.stringify(request)]);
  for (;;) {
    const token = savedToken();
    const headers = { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) };
    const response = await fetch(`v1/${method}`, { method: "POST", headers, body, signal }).catch(
      failWith(UNREACHABLE),
    );
    if (response.ok) return response;
    // A proxy in front of the server answers in its own format.
    const status = await response.json().catch(() => ({ message: `The server answered ${response.status}.` }));
    if (response.status !== 401) throw Failure.fromStatus(status);
    if (!(await askForToken(token !== ""))) throw new Failure("This server needs a token.");
  }
}

/** @param {string} json */
function parse(json) {
  // A reviver makes parsing several times slower.
  if (!json.includes('"Infinity"')) return JSON.parse(json);
  return JSON.parse(json, (key, value) => (value === "Infinity" && MAY_BE_INFINITE.includes(key) ? Infinity : value));
}

/** @param {ReadableStream<BufferSource>} body */
async function* lines(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  try {
    for (;;) {
      const timer = setTimeout(() => reader.cancel(), READ_TIMEOUT);
      const { done, value } = await reader
        .read()
        .catch(failWith(LOST))
        .finally(() => clearTimeout(timer));
      if (done) return;
      const parts = value.split("\n");
      parts[0] = unfinished + parts[0];
      unfinished = parts.pop() ?? "";
      yield* parts.filter(Boolean);
    }
  } finally {
    // The server stops a search whose reader has left. A broken stream has been reported already.
    reader.cancel().catch(() => {});
  }
}

/** A timer would wait for a second in a hidden tab. */
function nextTask() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}

/**
 * @param {string} message
 * @returns {() => never}
 */
function failWith(message) {
  return () => {
    throw new Failure(message);
  };
}
