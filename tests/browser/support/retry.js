import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

export const TIMEOUT = 15_000;

/** Calls `read` again and again until its result equals or matches what is expected. */
export async function eventually(read, expected, timeout = TIMEOUT) {
  const deadline = Date.now() + timeout;
  for (;;) {
    const actual = await read();
    try {
      return expected instanceof RegExp ? assert.match(actual, expected) : assert.deepEqual(actual, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(25);
  }
}
