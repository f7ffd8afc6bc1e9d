// Searches too large to draw.

import assert from "node:assert/strict";
import {
  ENDLESS,
  drawnTexts,
  showsOutcome,
  eventually,
  pageTest,
  placeOf,
  pressButton,
  seek,
  shows,
  textOf,
  visit,
  watchLongTasks,
} from "../support/dashboard.js";

const expandedCount = async (page) => Number((await textOf(page, "#expanded-count")).replaceAll(",", ""));

pageTest("a search of millions leaves the page responsive and its memory bounded", async (page) => {
  const devTools = await page.context().newCDPSession(page);
  const heapSize = async () => {
    await devTools.send("HeapProfiler.collectGarbage");
    return (await devTools.send("Runtime.getHeapUsage")).usedSize;
  };
  await visit(page, ENDLESS);
  await shows(page, "#notice", /Only the first 5,000 events are drawn\. The search goes on/);
  await pressButton(page, "Go to the end");
  const earlyHeap = await heapSize();
  const earlyCount = await expandedCount(page);
  const longestTask = await watchLongTasks(page);

  await eventually(async () => (await expandedCount(page)) > earlyCount + 2_000_000, true, 60_000);
  await shows(page, "#size-chart .extent", /^step [\d.]+M$/);
  await shows(page, "#size-chart .latest", /^[\d.]+M$/);
  await pressButton(page, "Step back");
  await pressButton(page, "Step back");
  await shows(page, "#position", "4,999 / 5,000");
  assert.ok((await longestTask()) < 1000, "no task blocks the page for a second");
  assert.ok((await heapSize()) - earlyHeap < 3e6, "the heap does not grow with the search");
  assert.ok((await page.locator("*").count()) < 4000, "the tables are cut short");
});

pageTest(
  "the hard preset plays, with its animation, to a shortest path",
  { reducedMotion: "no-preference" },
  async (page) => {
    await page.goto("/");
    await pressButton(page, "Hard 15-puzzle");
    await page.getByLabel("Speed").selectOption("1000");
    await shows(page, "#position", "5,000 / 5,000");
    await page.locator("#notice", { hasText: "ended" }).waitFor({ timeout: 60_000 });
    await shows(page, "#caption", /55 moves, proven optimal/);
    assert.ok((await expandedCount(page)) > 2_000_000);
  },
);

pageTest("the largest board asks for fewer events, and numbers its nodes", async (page) => {
  const tiles = Array.from({ length: 1024 }, (_, cell) => (cell + 1) % 1024);
  [tiles[0], tiles[1], tiles[2]] = [2, 3, 1];
  await visit(page, { board: tiles.join(" "), maxExpansions: 300 });
  await shows(page, "#notice", /first 499 events/);
  await seek(page, 3);
  await placeOf(page, "#2 U");
  await shows(page, "#open-rows", /^#2 1 /);
});

pageTest("a graph too large to read is drawn as its search tree", async (page) => {
  const edges = Array.from({ length: 400 }, (_, index) => `n${index} n${index + 1}`).join("\n");
  await visit(page, { edges, start: "n0", goals: "n400" });
  await seek(page, 3);
  assert.deepEqual(
    (await drawnTexts(page)).filter((text) => text.startsWith("n")),
    ["n0", "n1"],
  );
  await showsOutcome(page, /400 moves/);
});
