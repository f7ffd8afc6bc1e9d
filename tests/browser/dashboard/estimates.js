// Positions, and an infinite h.

import assert from "node:assert/strict";
import {
  drawnTexts,
  pageTest,
  pick,
  placeOf,
  rowsOf,
  seek,
  shows,
  showsFirstCaption,
  visit,
} from "../support/dashboard.js";

const MAP = { edges: "S A 4\nA G 5\nS G 10", estimates: "S 0 0\nA 0 4\nG 3 4", start: "S", goals: "G" };

/** The offsets on the screen from S to A and to G, in units that put G 3 to the right of S. */
async function shapeOf(page) {
  const [start, ...others] = [await placeOf(page, "S"), await placeOf(page, "A"), await placeOf(page, "G")];
  const unit = (others[1].x - start.x) / 3;
  assert.ok(unit > 40, "the nodes are clear of each other");
  return others.map(({ x, y }) => [x - start.x, y - start.y].map((length) => Math.round(length / unit) + 0));
}

pageTest("positions give h by the chosen distance, which the link keeps", async (page) => {
  await visit(page, MAP);
  await showsFirstCaption(page, /0 \+ 5 = 5/);
  await shows(page, "#graph-summary", /h by Euclidean distance/);
  await page.getByLabel("h from positions").selectOption("MANHATTAN");
  await showsFirstCaption(page, /0 \+ 7 = 7/);
  await page.reload();
  await showsFirstCaption(page, /0 \+ 7 = 7/);
  await page.getByLabel("h from positions").selectOption("OCTILE");
  await showsFirstCaption(page, /0 \+ 5\.24… = 5\.24…/);
  await page.getByLabel("Estimates").fill("S 2");
  await showsFirstCaption(page, /0 \+ 2 = 2/);
  assert.equal(await page.getByLabel("h from positions").isVisible(), false);
});

pageTest("positions of any scale place the nodes, with y upwards", async (page) => {
  for (const estimates of [
    MAP.estimates,
    "S 116.4 39.9\nA 116.4 39.904\nG 116.403 39.904",
    "S 0 0\nA 0 4e6\nG 3e6 4e6",
  ]) {
    await visit(page, { ...MAP, estimates });
    await showsFirstCaption(page, /^Start/);
    assert.deepEqual((await shapeOf(page)).flat(), [0, -4, 3, -4]);
  }
});

pageTest("Places override positions in the drawing, and give no h", async (page) => {
  const places = "S 0 0\nA 100 200\nG 300 0";
  for (const [estimates, h] of [
    [MAP.estimates, /0 \+ 5 = 5/],
    ["", /0 \+ 0 = 0/],
  ]) {
    await visit(page, { ...MAP, estimates, places });
    await showsFirstCaption(page, h);
    assert.deepEqual((await shapeOf(page)).flat(), [1, 2, 3, 0]);
  }
});

// The goal is named "Infinity", which must not be read as a number. D, whose h is infinite, is generated first.
const DEAD_END = { edges: "S D 1\nS A 2\nA Infinity 3", estimates: "D inf\nA 1", start: "S", goals: "Infinity" };

pageTest("an infinite h is shown as ∞, and its node waits behind every other", async (page) => {
  await visit(page, DEAD_END);
  await seek(page, 1);
  await placeOf(page, "h = ∞");
  await seek(page, 3);
  await shows(page, "#caption", /1 \+ ∞ = ∞/);
  await placeOf(page, "1 + ∞ = ∞");
  await seek(page, 4);
  await shows(page, "#open-rows", "A 2 1 3 D 1 ∞ ∞");
  await seek(page, "end");
  await shows(page, "#path-moves", "S A Infinity");
  assert.deepEqual((await rowsOf(page, "closed"))[0], ["Infinity", 5, 0, 5]);
  assert.ok((await drawnTexts(page)).includes("Infinity"));
});

pageTest("a chart plots an infinite f above the finite ones", async (page) => {
  await visit(page, { ...DEAD_END, edges: "S D 1\nS A 2\nD G 1", goals: "G" });
  await seek(page, 6);
  await shows(page, "#value-chart .latest", "∞");
  await shows(page, "#value-chart .highest", "∞");
  const line = await page.locator("#value-chart .line").getAttribute("d");
  assert.deepEqual(
    line.split("L").map((point) => Math.round(point.split(" ")[1])),
    [100, 33, 0],
  );
});

pageTest("in practice a node with an infinite f is not yet to be taken", async (page) => {
  await visit(page, { ...DEAD_END, mode: "practise" });

  await pick(page, "S");
  await pick(page, "D");
  await shows(page, "#caption", /Not yet.*∞/);
  await pick(page, "A");
  await pick(page, "Infinity");
  await shows(page, "#caption", /3 steps, with 1 mistake/);
});

pageTest("in practice a node named inf keeps its name", async (page) => {
  await visit(page, { edges: "S inf 2\nS G 1", start: "S", goals: "G", mode: "practise" });
  await pick(page, "S");
  await pick(page, "inf");
  await shows(page, "#caption", /^✕ Not yet .*\binf\b/);
});
