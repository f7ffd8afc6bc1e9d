// How the page has a graph or a map read: with no start or goal, in a named format, and for the goal that is chosen.

import assert from "node:assert/strict";
import {
  EXPECTS_REFUSALS,
  drawnTexts,
  eventually,
  field,
  hasValue,
  pageTest,
  placeOf,
  pressButton,
  shows,
  showsFirstCaption,
  showsOutcome,
  visit,
} from "../support/dashboard.js";

pageTest("a graph with no start or goal is drawn, and searched once it has both", async (page) => {
  await visit(page, { edges: "P Q 7\nQ R 2", estimates: "P 0 0\nQ 3 0\nR 3 4" });
  await shows(page, "#field-error", /names no start, so fill in Start/);
  await shows(page, "#graph-summary", /^Read as an edge list: 3 nodes/);
  const drawn = await drawnTexts(page);
  assert.deepEqual(
    ["P", "Q", "R", "7", "★"].filter((text) => drawn.includes(text)),
    ["P", "Q", "R", "7"],
  );
  await field(page, "start").fill("P");
  await shows(page, "#field-error", /names no goal, so fill in Goals/);
  await field(page, "goals").fill("R");
  await showsFirstCaption(page, /0 \+ 5 = 5/);
});

pageTest("a map with no start or goal gets them with no refused call", async (page) => {
  await visit(page, { map: "#..\n..." });
  await shows(page, "#map-summary", /It marks no start or goal, so the page chose/);
  await showsOutcome(page, /A path of 3 moves/);
});

pageTest("water is drawn, is not entered from land, and is kept through an edit", async (page) => {
  await visit(page, { map: "type octile\nheight 3\nwidth 5\nmap\n..WWW\n..WWW\n..WWW" });
  await showsOutcome(page, /2 moves that costs 2\.41/);
  await shows(page, "#legend", /water/);
  assert.equal((await drawnTexts(page)).filter((text) => text === "≈").length, 9);
  await page.getByRole("radio", { name: "Wall" }).check();
  const { x, y } = await placeOf(page, "≈");
  await page.mouse.click(x, y);
  await eventually(async () => (await field(page, "map").inputValue()).replace(/[SG]/g, "."), "..#≈≈\n..≈≈≈\n..≈≈≈");
  await showsOutcome(page, /2 moves that costs 2\.41/);
  await field(page, "mapGoals").fill("4,0");
  await showsOutcome(page, /^No path/);
});

pageTest("a map that is all walls can be carved", EXPECTS_REFUSALS, async (page) => {
  await visit(page, { map: "###\n###" });
  await shows(page, "#field-error", /^Missing/);
  await page.getByRole("radio", { name: "Erase" }).check();
  await page.locator("#canvas").press("Enter");
  await hasValue(page, "map", ".##\n###");
  await showsOutcome(page, /A path of 0 moves/);
});

pageTest(
  "a named format overrules the guess, and is kept in the link and the history",
  EXPECTS_REFUSALS,
  async (page) => {
    await visit(page, { edges: "0 1 5\n1 0 2\n5 2 0", start: "0", goals: "2" });
    await page.getByText("More options").click();
    await page.getByLabel("Format of Edges").selectOption("Matrix");
    await shows(page, "#graph-summary", /^Read as a matrix: 3 nodes/);
    await eventually(() => page.url(), /format=MATRIX/);
    await pressButton(page, "Romania");
    await hasValue(page, "format", "");
    await page.goBack();
    await shows(page, "#graph-summary", /^Read as a matrix/);
    await visit(page, { edges: "0 1\n0 0", format: "GRAPH_FORMAT_MATRIX" });
    await shows(page, "#graph-summary", /^Read as a matrix: 2 nodes/);
  },
);

pageTest("a goal whose h is above 0 is warned of, while the strategy uses h", async (page) => {
  await page.goto("/");
  await pressButton(page, "Romania");
  await field(page, "goals").fill("Fagaras");
  await shows(page, "#warning", /^The goal "Fagaras" has h = 176, .*“Uniform/);
  await page.getByLabel("Strategy").selectOption("UNIFORM_COST");
  await showsFirstCaption(page, /f = g = 0/);
  assert.ok(await page.locator("#warning").isHidden());
});

pageTest("a table of distances gives the h of the goal that is chosen", async (page) => {
  const estimates = ",S,A,G\nS,0,2,5\nA,2,0,3\nG,5,3,0";
  await visit(page, { edges: "S A 2\nA G 3", estimates, start: "S", goals: "G" });
  await showsFirstCaption(page, /0 \+ 5 = 5/);
  await field(page, "goals").fill("A");
  await showsFirstCaption(page, /0 \+ 2 = 2/);
  assert.ok((await drawnTexts(page)).includes("h = 3"), "the unreached node G shows its h for A");
  assert.ok(await page.locator("#warning").isHidden());
});
