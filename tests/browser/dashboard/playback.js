// Controlling the search's playback, and the path's.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { startServer } from "../support/server.js";
import {
  ENDLESS,
  boardOf,
  canvasContents,
  serverEventsOf,
  eventually,
  pageTest,
  placeOf,
  pressButton,
  rowsOf,
  seek,
  shows,
  textOf,
  visit,
} from "../support/dashboard.js";

pageTest("it pauses, steps both ways, scrubs, and plays on", async (page) => {
  await page.goto("/");
  await shows(page, "#position", /^1\d \//);
  await pressButton(page, "Pause");
  const paused = await textOf(page, "#position");
  await sleep(900);
  assert.equal(await textOf(page, "#position"), paused);

  await seek(page, 5);
  const before = [await rowsOf(page, "open"), await rowsOf(page, "closed"), await canvasContents(page)];
  await pressButton(page, "Step forward");
  await shows(page, "#caption", /Expand This board has the lowest f on OPEN/);
  assert.equal((await rowsOf(page, "closed")).length, 2);
  await pressButton(page, "Step back");
  assert.deepEqual([await rowsOf(page, "open"), await rowsOf(page, "closed"), await canvasContents(page)], before);

  await page.locator("#scrubber").click();
  await shows(page, "#position", /^1[34] \/ 26$/);
  await page.getByLabel("Speed").selectOption("30");
  await page.locator("#play").click();
  await shows(page, "#caption", /Solved/);
});

pageTest("the path then plays on the board, and can be scrubbed", async (page) => {
  await page.goto("/");
  await seek(page, 25);
  assert.equal(await page.locator("#path").isVisible(), false);
  await pressButton(page, "Go to the end");

  await eventually(() => boardOf(page, "#path-board"), "1 2 3/8 0 4/7 6 5");
  await shows(page, "#path-moves", "start U U L D R");
  await page.locator("#path-scrubber").press("Home");
  assert.equal(await boardOf(page, "#path-board"), "2 8 3/1 6 4/7 0 5");
  await page.locator("#path-scrubber").fill("2");
  assert.equal(await boardOf(page, "#path-board"), "2 0 3/1 8 4/7 6 5");
});

pageTest("jumping to a reopening in a large tree goes close enough to read it", async (page) => {
  const puzzle = { start: "867254301", heuristic: "HEURISTIC_INDEX_DISTANCE" };
  const reopenings = (await serverEventsOf({ puzzle, maxEvents: 3000 })).filter(({ kind }) =>
    kind.endsWith("REOPENED"),
  );
  const [previous, { sequence, node }] = reopenings.slice(-2);
  await visit(page, { board: puzzle.start, heuristic: "INDEX_DISTANCE" });
  await seek(page, 1);
  await pressButton(page, "Next reopening");
  await placeOf(page, `f ${reopenings[0].node.f}`);
  await pressButton(page, "Fit");
  await seek(page, previous.sequence);
  await pressButton(page, "Next reopening");
  await shows(page, "#position", `${sequence.toLocaleString("en")} / 5,000`);
  await placeOf(page, `f ${node.f}`);
  await placeOf(page, "↺ reopened");
  await placeOf(page, "✕");
});

pageTest("a pause longer than the server's stall timeout loses nothing", async (page, context) => {
  const server = await startServer({ flags: ["--stall-timeout", "300ms"] });
  context.after(server.stop);
  await page.goto(`${server.url}#${new URLSearchParams({ ...ENDLESS, maxTime: 2 })}`);
  await page.keyboard.press("Space");
  await page.locator("#play[aria-label=Play]").waitFor();
  const paused = Math.max(1, parseInt(await textOf(page, "#position")));
  await shows(page, "#notice", /The search ended after/);
  await shows(page, "#position", `${paused} / 5,000`);
  await pressButton(page, "Go to the end");
  await shows(page, "#caption", /Limit reached/);
});

pageTest("Cancel stops the search on the server, and keeps what was drawn", async (page, context) => {
  const server = await startServer();
  context.after(server.stop);
  const cancelled = async () => {
    const metrics = await (await fetch(`${server.url}metrics`)).text();
    return Number(/calls_total\{.*outcome="cancelled".*\} (\d+)/.exec(metrics)?.[1] ?? 0);
  };
  await page.goto(`${server.url}#${new URLSearchParams(ENDLESS)}`);
  await shows(page, "#notice", /goes on/);
  assert.equal(await cancelled(), 0);
  await pressButton(page, "Cancel");
  await shows(page, "#caption", /Cancelled/);
  await eventually(cancelled, 1);
  await seek(page, 2);
  await shows(page, "#caption", /Expand/);
});
