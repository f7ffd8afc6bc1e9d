// What the tree, the graph, the tables and the charts show.

import assert from "node:assert/strict";
import {
  boardOf,
  canvasContents,
  drawnTexts,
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

pageTest("the tree grows, with a board for each node", async (page) => {
  await page.goto("/");
  await seek(page, 1);
  assert.deepEqual(await drawnTexts(page), [..."28316475", "g 0", "h 4", "f 4"]);
  await seek(page, "end");
  const nodes = (await canvasContents(page)).texts.filter(({ text }) => text.startsWith("g "));
  assert.equal(nodes.length, 14);
  for (const node of nodes) {
    for (const other of nodes.filter((other) => other !== node)) {
      assert.equal(Math.sign(Math.round(node.y - other.y)), Math.sign(node.text.slice(2) - other.text.slice(2)));
      assert.ok(Math.hypot(node.x - other.x, node.y - other.y) > 50, "nodes do not overlap");
    }
  }
});

pageTest("the drawing pans and zooms, and Fit brings it back", async (page) => {
  await page.goto("/");
  await seek(page, 5);
  const gap = async () => (await placeOf(page, "g 1")).y - (await placeOf(page, "g 0")).y;
  const home = await placeOf(page, "g 0");
  const homeGap = await gap();
  await page.mouse.move(home.x, home.y);
  await page.mouse.down();
  await page.mouse.move(home.x + 70, home.y - 20);
  await page.mouse.up();
  const moved = await placeOf(page, "g 0");
  assert.deepEqual([moved.x - home.x, moved.y - home.y].map(Math.round), [70, -20]);
  await page.mouse.wheel(0, 120);
  await eventually(async () => (await gap()) < homeGap * 0.9, true);
  await pressButton(page, "Fit");
  assert.deepEqual(await placeOf(page, "g 0"), home);
});

pageTest("Romania is drawn as a map, with its tables and charts", async (page) => {
  await page.goto("/");
  await pressButton(page, "Romania");
  await seek(page, 10);
  const texts = await drawnTexts(page);
  for (const text of ["Neamt", "h = 234", "211", "220 + 193 = 413"]) assert.ok(texts.includes(text), text);
  assert.deepEqual(await rowsOf(page, "open"), [
    ["Rimnicu Vilcea", 220, 193, 413],
    ["Fagaras", 239, 176, 415],
    ["Timisoara", 118, 329, 447],
    ["Zerind", 75, 374, 449],
    ["Oradea", 291, 380, 671],
  ]);
  assert.deepEqual(await rowsOf(page, "closed"), [
    ["Sibiu", 140, 253, 393],
    ["Arad", 0, 366, 366],
  ]);
  await shows(page, "#size-chart figcaption", "Size of OPEN 5");
  await shows(page, "#value-chart .latest", "393");
  await seek(page, "end");
  assert.equal((await page.locator("#value-chart .line").getAttribute("d")).split("L").length, 6);
  await shows(page, "#caption", /costs 418, proven optimal/);
  await page.locator("#as-tree").click();
  assert.ok(!(await drawnTexts(page)).includes("Neamt"));
});

pageTest("a reopening and a new parent are told in words and shapes", async (page) => {
  await page.goto("/");
  await pressButton(page, "A reopening");
  await seek(page, 6);
  assert.equal((await canvasContents(page)).dashes, 0);
  await seek(page, 7);
  await shows(page, "#closed-rows", /^B /);
  await pressButton(page, "Next reopening");
  await shows(page, "#caption", /↺ Reopened B, by way of A: g falls from 6 to 4/);
  await shows(page, "#open-rows", /^B ?↺ reopened 6 4/);
  assert.doesNotMatch(await textOf(page, "#closed-rows"), /B/);
  assert.equal((await canvasContents(page)).dashes, 1);
  await placeOf(page, "↺ reopened");
  await placeOf(page, "✕ 6");

  await seek(page, 11);
  await shows(page, "#caption", /⇄ New parent G, by way of B: g falls from 10 to 9/);
  await shows(page, "#open-rows", /^G ?⇄ new parent 10 9/);
  await placeOf(page, "⇄ new parent");
  await placeOf(page, "✕ 10");
});

const STRATEGIES = [
  {},
  { tieBreak: "OLDEST" },
  { tieBreak: "NEWEST" },
  { tieBreak: "ALPHABETICAL" },
  { algorithm: "GREEDY" },
  { algorithm: "BREADTH_FIRST" },
  { algorithm: "DEPTH_FIRST" },
];

pageTest("OPEN has the server's rows in the server's order, under every strategy", async (page) => {
  const board = "1 5 2/4 0 8/7 6 3";
  for (const { algorithm = "A_STAR", tieBreak = "" } of STRATEGIES) {
    const events = await serverEventsOf({
      puzzle: { start: board, heuristic: "HEURISTIC_INDEX_DISTANCE" },
      strategy: { algorithm: `ALGORITHM_${algorithm}`, tieBreak: tieBreak ? `TIE_BREAK_${tieBreak}` : undefined },
      limits: { maxExpansions: 28 },
      openRows: 40,
    });
    await visit(page, { board, heuristic: "INDEX_DISTANCE", algorithm, tieBreak, maxExpansions: 28 });
    const { sequence, open } = events.findLast((event) => event.open);
    await seek(page, sequence - 1);
    const expected = open.map(({ state, g, h, f }) => (f === undefined ? [state, g] : [state, g, h, f]));
    assert.deepEqual(await rowsOf(page, "open"), expected, `${algorithm} ${tieBreak}`);
  }
});

pageTest("under each tie-break, OPEN has the server's order at every step, through new parents", async (page) => {
  // UTF-16 would put the emoji before the full-width letter, and code points put it after.
  const edges = ["S b 2", "S 😀 2", "S Ａ 2", "S a 1", "S c 4", "S d 1", "S e 1", "a c 1", "d b 0", "b G 9"];
  const text = edges.join("\n");
  const estimates = "a 1\nd 2\ne 1";
  const orders = new Set();
  for (const tieBreak of ["LOWEST_H", "OLDEST", "NEWEST", "ALPHABETICAL"]) {
    const graph = { text, nodeText: estimates, start: "S", goals: ["G"] };
    const events = await serverEventsOf({ graph, strategy: { tieBreak: `TIE_BREAK_${tieBreak}` }, openRows: 40 });
    for (const kind of ["IMPROVED", "REOPENED"]) assert.ok(events.some((event) => event.kind.endsWith(kind)));
    const steps = events.filter((event) => event.open);
    orders.add(steps.map(({ node }) => node.state).join());
    await visit(page, { edges: text, estimates, start: "S", goals: "G", tieBreak });
    for (const { sequence, open } of steps) {
      await seek(page, sequence - 1);
      const expected = open.map(({ state, g, h, f }) => [state, g, h, f]);
      assert.deepEqual(await rowsOf(page, "open"), expected, `${tieBreak}, before event ${sequence}`);
    }
  }
  assert.equal(orders.size, 4, "each tie-break gives its own search");
});

pageTest("IDA* shows its passes and its current path, and no OPEN", async (page) => {
  await visit(page, { board: "283164705", goal: "snail", heuristic: "MISPLACED", algorithm: "IDA_STAR" });
  const events = await serverEventsOf({
    puzzle: { start: "283164705", goal: "snail", heuristic: "HEURISTIC_MISPLACED" },
    strategy: { algorithm: "ALGORITHM_IDA_STAR" },
  });
  const { sequence } = events.findLast(({ kind }) => kind === "EVENT_KIND_BOUND_RAISED");
  await seek(page, sequence - 1);
  await shows(page, "#caption", /Prune .* above the bound of 4/);
  assert.equal((await canvasContents(page)).dashes, 5);
  assert.equal((await rowsOf(page, "closed")).length, 1);
  await seek(page, sequence);
  await shows(page, "#caption", /Pass 2 .* f = 5/);
  assert.deepEqual(await drawnTexts(page), []);
  await seek(page, "end");
  assert.equal(await page.locator("#open").isVisible(), false);
  assert.deepEqual(
    (await rowsOf(page, "closed")).map(([, g]) => g),
    [5, 4, 3, 2, 1, 0],
  );
});

pageTest("the fastest strategy plays its path on a large board, with no trace", async (page) => {
  const tiles = Array.from({ length: 36 }, (_, cell) => (cell + 1) % 36);
  const goal = [0, 1, 2, 3, 4, 5].map((row) => tiles.slice(6 * row, 6 * row + 6).join(" ")).join("/");
  [tiles[0], tiles[14], tiles[29]] = [tiles[14], tiles[29], tiles[0]];
  await visit(page, { board: tiles.join(" "), algorithm: "FASTEST", maxTime: 0.3 });
  await shows(page, "#caption", /Solved A path of \d+ moves/);
  await shows(page, "#size-chart figcaption", /^Best path \d+$/);
  assert.equal(await page.locator("#tables").isVisible(), false);
  await page.locator("#stage #path-scrubber").press("End");
  assert.equal(await boardOf(page, "#path-board", 6), goal);
});
