// The page acts on a refusal's code and field, so the server may word its messages in any way.

import assert from "node:assert/strict";
import {
  EXPECTS_REFUSALS,
  showsOutcome,
  eventually,
  field,
  pageTest,
  pressButton,
  shows,
  visit,
} from "../support/dashboard.js";

const GRAPH = { edges: "S G 1", start: "S", goals: "G" };

/** Puts `wording` in place of every sentence of the server's refusals, and leaves their data alone. */
function rewordRefusals(page, wording) {
  return page.route("**/v1/*", async (route) => {
    const response = await route.fetch();
    if (response.ok()) return route.fulfill({ response });
    const isSentence = (key) => ["message", "description", "cause"].includes(key);
    const json = JSON.parse(await response.text(), (key, value) => (isSentence(key) ? wording : value));
    return route.fulfill({ status: response.status(), json });
  });
}

pageTest(
  "an invalid start is not taken for a missing one, whatever the message says",
  EXPECTS_REFUSALS,
  async (page) => {
    await rewordRefusals(page, "missing from the problem");
    for (const [settings, name] of [
      [{ ...GRAPH, start: "Q" }, "start"],
      [{ map: "..G", mapStart: "9,9" }, "mapStart"],
    ]) {
      await visit(page, settings);
      await eventually(() => field(page, name).getAttribute("aria-invalid"), "true");
      await shows(page, "#field-error", "Missing from the problem.");
    }
  },
);

pageTest("a depth that no board has is recognised under any wording", EXPECTS_REFUSALS, async (page) => {
  await rewordRefusals(page, "try something else");
  await visit(page, { board: "123456708" });
  await showsOutcome(page, /A path of 1 move/);
  await page.locator("#shuffle-depth").fill("50");
  await pressButton(page, "Shuffle");
  await shows(page, ".row:has(#shuffle-depth[aria-invalid]) + .error", "Try something else.");

  // A new size halves the depth until a board has it.
  await page.getByLabel("Size").selectOption("2 × 2");
  await showsOutcome(page, /A path of 6 moves/);
  assert.equal(await page.locator("#shuffle-depth").inputValue(), "6");
});
