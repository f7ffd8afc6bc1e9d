// The main flows: watching, entering a problem, practice and grading.

import assert from "node:assert/strict";
import { Key } from "selenium-webdriver";
import { engineTest } from "../support/engines.js";
import { eventually } from "../support/retry.js";

// A* takes S, B, A, B and G.
const REOPENING = { edges: "S A 2\nA B 2\nB G 5\nS B 6\nS G 10", estimates: "A 6", start: "S", goals: "G" };

/** Waits for the outcome's caption. The End key goes to the last event so far, so it is pressed until all have come. */
function showsOutcome(tab, expected) {
  return eventually(async () => {
    await tab.press(Key.END);
    return tab.textOf("#caption");
  }, expected);
}

async function placeOf(tab, name) {
  const place = (await tab.drawing()).find(({ text }) => text === name);
  assert.ok(place, `${name} is drawn`);
  return place;
}

/** A cell's centre on the screen, by the numbers along the map's edges. */
async function cellAt(tab, column, row) {
  const numbers = (await tab.drawing()).filter(({ text }) => /^\d+$/.test(text));
  const [top, left] = ["y", "x"].map((axis) => Math.min(...numbers.map((number) => number[axis])));
  const { x } = numbers.find((number) => number.y === top && number.text === String(column));
  const { y } = numbers.find((number) => number.x < left + 5 && number.text === String(row));
  return { x, y };
}

engineTest("the first example plays, and End shows it solved", async (tab) => {
  await tab.visit();
  await tab.shows("#open-rows", /\d/);
  const first = Number(await tab.valueOf("#scrubber"));
  await eventually(async () => Number(await tab.valueOf("#scrubber")) > first, true);
  await showsOutcome(tab, /Solved A path of 5 moves/);
});

engineTest("a graph is typed, and stepped through by key", async (tab) => {
  await tab.visit();
  await tab.click("label:has([name=kind][value=graph])");
  const typed = { edges: "P Q 1\nQ R 2\nP R 7", estimates: "", start: "P", goals: "R" };
  for (const [name, text] of Object.entries(typed)) await tab.fill(`[name=${name}]`, text);
  await tab.click("#caption");
  await showsOutcome(tab, /Solved A path of 2 moves that costs 3/);
  await tab.press(Key.HOME);
  await tab.shows("#caption", /^Start/);
  await tab.press(Key.ARROW_RIGHT);
  await tab.shows("#caption", /Expand.* P\b/);
  await tab.press(Key.PAGE_DOWN, Key.PAGE_DOWN);
  await tab.shows("#open-rows", /^Q 1 .*R 7 /);
  await tab.press(Key.ARROW_LEFT, Key.PAGE_UP);
  await tab.holds("#scrubber", "2");
});

engineTest("a node that is dragged stays there, and fills Places", async (tab) => {
  await tab.visit(REOPENING);
  await showsOutcome(tab, /Solved/);
  const from = await placeOf(tab, "A");
  const start = await placeOf(tab, "S");
  await tab.drag(from, { x: from.x + 30, y: from.y + 80 });
  await tab.holds("[name=places]", /^A -?\d/m);
  const drop = (await placeOf(tab, "A")).y - (await placeOf(tab, "S")).y - (from.y - start.y);
  assert.ok(drop > 40, `A went down by ${drop} pixels`);
});

engineTest("a wall is painted on a map", async (tab) => {
  await tab.visit({ map: ".....\nS...G\n....." });
  await showsOutcome(tab, /Solved/);
  await tab.click("label:has([name=tool][value=wall])");
  await tab.drag(await cellAt(tab, 2, 0), await cellAt(tab, 2, 2));
  await tab.holds("[name=map]", "..#..\nS.#.G\n..#..");
  await showsOutcome(tab, /No path/);
});

engineTest("practice goes through a mistake and a reopening to the goal", async (tab) => {
  const pick = (state) => tab.click(`#open-rows [data-state="${state}"] button`);
  await tab.visit(REOPENING);
  await tab.click("label:has([name=mode][value=practise])");
  await tab.shows("#caption", /Your turn/);
  await pick("S");
  await tab.shows("#score", /^1 right/);
  await pick("G");
  await tab.shows("#caption", /Not yet/);
  for (const [index, state] of ["B", "A", "B", "G"].entries()) {
    await pick(state);
    await tab.shows("#score", new RegExp(`^${index + 2} right`));
  }
  await tab.shows("#caption", /reached the goal/);
  await tab.shows("#path-moves", /^S\W*A\W*B\W*G$/);
});

engineTest("a written answer is graded", async (tab) => {
  await tab.visit(REOPENING);
  await showsOutcome(tab, /Solved/);
  await tab.click("#open-grading");
  await tab.fill("#answer", "S B A G");
  await tab.click("#grade-answer");
  await tab.shows("#grade", /^Score: \d+% At step 4 you expanded G/);
  await tab.fill("#answer", "S B A B G\nPath: S A B G");
  await tab.click("#grade-answer");
  await tab.shows("#grade", /^Right: 100%/);
});
