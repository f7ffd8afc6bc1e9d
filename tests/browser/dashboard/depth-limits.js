// Depth limits and iterative deepening.

import assert from "node:assert/strict";
import {
  drawnTexts,
  showsOutcome,
  pageTest,
  pressButton,
  rowsOf,
  seek,
  shows,
  showsAt,
  visit,
} from "../support/dashboard.js";

const CHAIN = { edges: "S A 5\nA B 5\nB G 5", start: "S", goals: "G", algorithm: "DEPTH_FIRST" };

pageTest("a depth limit counts moves, marks the node that it cuts off, and spares a goal", async (page) => {
  await visit(page, { ...CHAIN, depthLimit: 2 });
  await seek(page, 4);
  await shows(page, "#caption", "Expand A is on top of OPEN’s stack: g = 5.");
  await showsOutcome(page, /^Cut off No path is within the depth limit/);
  await shows(page, "#closed-rows .cutOff", /^B ?at the limit 10$/);
  assert.equal((await drawnTexts(page)).filter((text) => text === "at the limit").length, 1);

  await visit(page, { ...CHAIN, depthLimit: 3 });
  await showsOutcome(page, /Solved/);
  assert.ok(!(await drawnTexts(page)).includes("at the limit"));
});

pageTest("each pass of iterative deepening begins afresh, and the counts go on", async (page) => {
  await page.goto("/");
  await pressButton(page, "Deepening");
  await seek(page, 1);
  await shows(page, "#caption", /^Pass 1 .* depth limit of 0/);
  await seek(page, 10);
  await shows(page, "#caption", /^At the limit B .* depth limit of 1, so it gets no successors/);
  assert.equal((await rowsOf(page, "closed")).length, 3);
  await seek(page, 11);
  await shows(page, "#caption", /^Pass 3 .* begins again with a depth limit of 2/);
  await shows(page, "#value-chart figcaption", "Depth limit 2");
  await shows(page, "#counts", "expanded 4 generated 4 reopened 0");
  assert.deepEqual([await rowsOf(page, "closed"), await drawnTexts(page)], [[], []]);
  await seek(page, "end");
  await shows(page, "#path-moves", "S B E G");

  await page.getByLabel("Strategy").selectOption("DEPTH_FIRST");
  await showsAt(page, "end", "#path-moves", "S A C F G");
});
