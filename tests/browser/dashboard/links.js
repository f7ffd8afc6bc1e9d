// Links that the first release wrote, which people have saved, and links that are written by hand.

import assert from "node:assert/strict";
import {
  EXPECTS_REFUSALS,
  boardOf,
  drawnTexts,
  showsOutcome,
  field,
  hasValue,
  pageTest,
  pick,
  placeOf,
  rowsOf,
  seek,
  shows,
  showsFirstCaption,
} from "../support/dashboard.js";

const PUZZLE =
  "#board=2+8+3%2F1+6+4%2F7+0+5&goal=board&goalBoard=123804765&heuristic=MISPLACED&moveOrder=LURD&countBlank=on&w" +
  "eight=1.5&tieBreak=OLDEST&maxExpansions=50&maxTime=5";

const GRAPH =
  "#kind=graph&edges=%23+roads%0A%E8%B5%B7%E7%82%B9%EF%BC%8CNew+York%EF%BC%8C2%0A%E8%B5%B7%E7%82%B9+%22Washington" +
  "%2C+D.C.%22+1%0A%22Washington%2C+D.C.%22%09%22the+%22%22Hub%22%22%22%090.5%0ANew+York%2C+%E7%BB%88%E7%82%B9%2C" +
  "+4%0A%22the+%22%22Hub%22%22%22+%22New+York%22+0.25%0A%E8%B5%B7%E7%82%B9+%E6%B8%AF%E5%8F%A3+9&estimates=New+Yor" +
  "k%2C+1%0A%22Washington%2C+D.C.%22+4&places=%E8%B5%B7%E7%82%B9+0+0%0A%22New+York%22+300+0%0A%22Washington%2C+D." +
  "C.%22+0+200%0A%22the+%22%22Hub%22%22%22+300+200%0A%E7%BB%88%E7%82%B9+600+0%0A%E6%B8%AF%E5%8F%A3+-300+0%0AGone+" +
  "9+9&start=%E8%B5%B7%E7%82%B9&goals=%E7%BB%88%E7%82%B9%EF%BC%8C%E6%B8%AF%E5%8F%A3&undirected=on";

const PRACTICE =
  "#kind=graph&edges=S+A+2%0AA+B+2%0AB+G+5%0AS+B+6%0AS+G+10&estimates=A+6&start=S&goals=G&skipReopening=on&mode=p" +
  "ractise";

pageTest("a saved link to a puzzle opens with all its options", async (page) => {
  await page.goto(`/${PUZZLE}`);
  await showsFirstCaption(page, /0 \+ 1\.5 × 5 = 7\.5/);
  assert.equal(await boardOf(page, "#goal-board"), "1 2 3/8 0 4/7 6 5");
  await seek(page, 3);
  await shows(page, "#caption", /Blank left/);
  await seek(page, "end");
  await shows(page, "#counts", "expanded 6 generated 14 reopened 0");
  assert.deepEqual((await rowsOf(page, "open")).slice(1, 3), [
    ["2 8 3/1 4 0/7 6 5", 2, 5, 9.5],
    ["1 2 3/7 8 4/0 6 5", 5, 3, 9.5],
  ]);
});

pageTest("a saved link to a graph keeps its commas, quotes, Chinese, estimates and places", async (page) => {
  await page.goto(`/${GRAPH}`);
  await seek(page, "end");
  await shows(page, "#position", "23 / 23");
  await shows(page, "#caption", /4 moves that costs 5\.75, proven optimal/);
  assert.deepEqual(await rowsOf(page, "closed"), [
    ["终点", 5.75, 0, 5.75],
    ["New York", 1.75, 1, 2.75],
    ['the "Hub"', 1.5, 0, 1.5],
    ["Washington, D.C.", 1, 4, 5],
    ["起点", 0, 0, 0],
  ]);
  const texts = ["0.25", "0.5", "1", "2", "4", "9", "★", "Gone"];
  const drawn = await drawnTexts(page);
  assert.deepEqual(
    texts.filter((text) => !drawn.includes(text)),
    ["Gone"],
    "a place on no edge is not drawn",
  );
  assert.equal(drawn.filter((text) => text === "0.25").length, 1, "an undirected edge is drawn once");

  const origin = await placeOf(page, "起点");
  const scale = 600 / ((await placeOf(page, "终点")).x - origin.x);
  for (const [name, ...expected] of [
    ["港口", -300, 0],
    ['the "Hub"', 300, 200],
    ["Washington, D.C.", 0, 200],
  ]) {
    const { x, y } = await placeOf(page, name);
    assert.ok(Math.hypot((x - origin.x) * scale - expected[0], (y - origin.y) * scale - expected[1]) < 2, name);
  }
});

pageTest("a saved link to practice opens under its rules", async (page) => {
  await page.goto(`/${PRACTICE}`);
  // With reopening, B would have to be taken again before G.
  for (const [index, state] of ["S", "B", "A", "G"].entries()) {
    await pick(page, state);
    await shows(page, "#score", `${index + 1} right, 0 mistakes`);
  }
  await shows(page, "#path-moves", "S G");
});

pageTest(
  "a saved link whose text is now refused keeps all of it, beside the message",
  EXPECTS_REFUSALS,
  async (page) => {
    await page.goto("/#kind=graph&edges=S+A+2%0AA+G+3%0AS+G&estimates=A+1&places=S+0+0&start=S&goals=G&undirected=on");
    for (const reloads of [false, true]) {
      if (reloads) await page.reload();
      await shows(page, "label:has([name=edges][aria-invalid]) + #field-error", /^Line 3: /);
      const texts = { edges: "S A 2\nA G 3\nS G", estimates: "A 1", places: "S 0 0", start: "S", goals: "G" };
      for (const [name, text] of Object.entries(texts)) await hasValue(page, name, text);
    }
    await field(page, "edges").fill("S A 2\nA G 3\nS G 9");
    await showsOutcome(page, /2 moves that costs 5,/);
  },
);

const formOf = (page) => page.evaluate(() => Object.fromEntries(new FormData(document.forms.problem)));

pageTest("a link written by hand opens what it says", async (page) => {
  for (const [link, expected] of [
    ["#board=283164705&goal=123804765", { goal: "board", goalBoard: "123804765" }],
    ["#Board=283164705&goal=SNAIL&heuristic=misplaced", { goal: "snail", heuristic: "MISPLACED" }],
    [
      "#start=123456708&mode=practice&strategy=bfs",
      { board: "123456708", mode: "practise", algorithm: "BREADTH_FIRST" },
    ],
    ["#board=123456708&tie_break=TIE_BREAK_LOWEST_H&algorithm=A*", { tieBreak: "LOWEST_H", algorithm: "A_STAR" }],
    ["#edges=S+G&start=S&goal=G&undirected=false", { goals: "G", undirected: undefined }],
    ["#edges=S+G&start=S&goals=G&undirected&skip-reopening=TRUE", { undirected: "on", skipReopening: "on" }],
    ["#map=...&start=0,0&goal=2,0&heuristic=euclidean", { mapGoals: "2,0", mapHeuristic: "EUCLIDEAN" }],
    ["#kind=Graph&algorithm=greedy", { kind: "graph", start: "S", algorithm: "GREEDY" }],
    ["?board=123456708", { board: "123456708" }],
  ]) {
    await page.goto("about:blank");
    await page.goto(`/${link}`);
    await shows(page, "#position", /^[1-9]/);
    const form = await formOf(page);
    for (const [name, value] of Object.entries(expected)) assert.equal(form[name], value, `${name} of ${link}`);
    assert.ok(await page.locator("#note").isHidden(), link);
  }
  await page.goto("/#board=283164705&goal=123804765");
  await showsOutcome(page, /5 moves/);
});

pageTest("a link says which of its parts it could not use, as text", async (page) => {
  const parts = ["heuristic=<b>guess", "colour=red", "countBlank=maybe", "board=123456780", "places=A", "goalBoard=1"];
  await page.goto(`/#board=123456708&${parts.join("&")}`);
  await shows(
    page,
    "#note-text",
    `This part of the link could not be used: ${parts.map((part) => `“${part}”`).join(" ")}`,
  );
  await hasValue(page, "board", "123456708");
  assert.equal(await field(page, "countBlank").isChecked(), false);

  await page.goto("about:blank");
  await page.goto("/#board=123456708&algorithm=ids&depthLimit=2&heuristic=misplaced");
  await shows(page, "#note-text", /: “depthLimit=2” “heuristic=misplaced”$/);
});
