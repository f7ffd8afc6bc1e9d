// The student picks nodes from OPEN.

import assert from "node:assert/strict";
import {
  canvasContents,
  serverEventsOf,
  eventually,
  pageTest,
  placeOf,
  pressButton,
  rowsOf,
  shows,
  pickCorrectly,
  visit,
} from "../support/dashboard.js";

const rowOf = (page, state) => page.locator(`#open-rows [data-state="${state}"] button`);

async function practise(page, preset) {
  await page.goto("/");
  await pressButton(page, preset);
  await page.getByRole("radio", { name: "Practise" }).check();
  await shows(page, "#caption", /Your turn/);
}

pageTest("a wrong pick is explained, and right ones lead through a reopening to the goal", async (page) => {
  await practise(page, "A reopening");
  await pickCorrectly(page, "S");
  assert.deepEqual(
    (await rowsOf(page, "open")).map(([state]) => state),
    ["A", "B", "G"],
    "the order gives no clue",
  );
  await rowOf(page, "A").click();
  await shows(page, "#caption", /Not yet At step 2 you expanded A with f = 8, but B was on OPEN with f = 6/);
  await pressButton(page, "Hint");
  await shows(page, "#open-rows tr.hint", /^B/);

  const { x, y } = await placeOf(page, "B");
  await page.mouse.click(x, y);
  await shows(page, "#score", "2 right, 1 mistake, 1 hint");
  await pickCorrectly(page, "A");
  await shows(page, "#open-rows", /B ?↺ reopened 6 4 0 4/);
  await pressButton(page, "Undo");
  await eventually(
    () => rowsOf(page, "open"),
    [
      ["A", 2, 6, 8],
      ["G", 10, 0, 10],
    ],
  );
  await pickCorrectly(page, "A", "B", "G");
  await shows(page, "#caption", /reached the goal in 5 steps, with 1 mistake/);
  await shows(page, "#path-moves", "S A B G");
});

pageTest("OPEN follows the student's side of a tie, unless a tie-break is set", async (page) => {
  const opening = ["2 8 3/1 6 4/7 0 5", "2 8 3/1 0 4/7 6 5"];
  const [older, newer] = ["2 0 3/1 8 4/7 6 5", "2 8 3/0 1 4/7 6 5"];
  await practise(page, "Nilsson");
  // The server's own search takes the newer.
  await pickCorrectly(page, ...opening, older);
  assert.deepEqual((await rowsOf(page, "open")).slice(2), [
    [newer, 2, 3, 5],
    ["2 8 3/1 4 0/7 6 5", 2, 4, 6],
    ["0 2 3/1 8 4/7 6 5", 3, 2, 5],
    ["2 3 0/1 8 4/7 6 5", 3, 4, 7],
  ]);
  await pickCorrectly(page, "0 2 3/1 8 4/7 6 5", "1 2 3/0 8 4/7 6 5", "1 2 3/8 0 4/7 6 5");
  await shows(page, "#caption", /in 6 steps, with 0 mistakes/);

  await page.getByText("More options").click();
  await page.getByLabel("Ties").selectOption("NEWEST");
  await shows(page, "#score", /^0 right/);
  await pickCorrectly(page, ...opening);
  await rowOf(page, older).click();
  await shows(page, "#caption", /goes first because it is newer/);
  assert.equal(await page.locator("#caption").getByRole("img", { name: older }).count(), 1);
});

pageTest("the server's own choices give the server's own OPEN, under every rule", async (page) => {
  const edges = ["S A 0.1", "S B 6", "S B 5", "S C 0.3", "A A 0", "A C 0.2", "A B 0.7", "B D 2", "C D 9", "D G 20"];
  const graph = {
    edges: edges.map((line) => line.split(" ")).map(([source, target, cost]) => ({ source, target, cost: +cost })),
    start: "S",
    goals: ["G"],
    heuristic: { A: 8, G: 0 },
  };
  const link = { edges: edges.join("\n"), estimates: "A 8", start: "S", goals: "G", mode: "practise" };
  for (const rules of [
    { weight: 1.5 },
    { skipReopening: true },
    { depthAsCost: true, earlyGoalTest: true },
    { algorithm: "GREEDY" },
    { algorithm: "BREADTH_FIRST" },
  ]) {
    const strategy = { ...rules, algorithm: `ALGORITHM_${rules.algorithm ?? "A_STAR"}` };
    const steps = (await serverEventsOf({ graph, strategy, openRows: 10 })).filter((event) => event.open);
    await visit(page, { ...link, ...rules });
    for (const { node, open } of rules.earlyGoalTest ? steps.filter(({ node }) => node.state !== "G") : steps) {
      const expected = open.map(({ state, g, h, f }) => (f === undefined ? [state, g] : [state, g, h, f]));
      await eventually(async () => (await rowsOf(page, "open")).sort(), expected.sort());
      await pickCorrectly(page, node.state);
    }
    await shows(page, "#caption", /You reached the goal/);
  }
});

pageTest("a pick is one call, and a trace that was cut is asked for again", async (page) => {
  await practise(page, "A reopening");
  const calls = [];
  page.on("request", (request) => calls.push(new URL(request.url()).pathname));
  await pickCorrectly(page, "S");
  assert.deepEqual(calls, ["/v1/grade-trace"]);

  await page.route("**/v1/grade-trace", async (route) => {
    const grade = await (await route.fetch()).json();
    const traceTruncated = grade.trace.events.splice(1).length > 0;
    await route.fulfill({ json: { ...grade, traceTruncated } });
  });
  await pickCorrectly(page, "B", "A");
  assert.deepEqual(await rowsOf(page, "open"), [
    ["B", 4, 0, 4],
    ["G", 10, 0, 10],
  ]);

  await page.route("**/v1/grade-trace", (route) => route.fulfill({ json: { traceTruncated: true } }));
  await rowOf(page, "B").click();
  await shows(page, "#caption", /^Failed The next event is too large/);
});

pageTest("a hint says when more nodes tie than it marks", async (page) => {
  const edges = [...Array.from({ length: 101 }, (_, leaf) => `S n${leaf}`), "n0 G"].join("\n");
  await visit(page, { edges, start: "S", goals: "G", mode: "practise" });
  await shows(page, "#caption", /Your turn/);
  await pickCorrectly(page, "S");
  await pressButton(page, "Hint");
  await shows(page, "#caption", /The 100 marked nodes tie with others that are not marked/);
});

pageTest("practice says when there is nothing to pick from", async (page) => {
  await visit(page, { board: "283164705", goal: "snail", algorithm: "IDA_STAR", mode: "practise" });
  await shows(page, "label:has([name=algorithm]) + .error", /no OPEN to pick from/);
  await visit(page, { board: "213456780", mode: "practise" });
  await shows(page, "#caption", /No path/);
  await visit(page, { edges: "S A\nG A", start: "S", goals: "G", mode: "practise" });
  await shows(page, "#caption", /Your turn/);
  await pickCorrectly(page, "S", "A");
  await shows(page, "#caption", /OPEN is empty/);
});

const DIAMOND = { edges: "S A\nS B\nA C\nB C\nC G", start: "S", goals: "G", mode: "practise" };

pageTest("of two nodes of one state, the one that is picked is graded, marked and expanded", async (page) => {
  const pick = (via) => page.locator("#open-rows tr", { hasText: via }).click();
  await visit(page, { ...DIAMOND, algorithm: "BREADTH_FIRST", repeatCheck: "NONE" });
  await shows(page, "#caption", /Your turn/);
  await pickCorrectly(page, "S", "A", "B");
  await pick("via S, B");
  await shows(page, "#open-rows tr.wrong", /^C via S, B/);
  await pressButton(page, "Hint");
  await shows(page, "#open-rows tr.hint", /^C via S, A/);

  // Now they tie, and the server's own search would take the other.
  await visit(page, { ...DIAMOND, algorithm: "UNIFORM_COST", repeatCheck: "NONE" });
  await shows(page, "#score", /^0 right/);
  await pickCorrectly(page, "S", "A", "B");
  const { x, y } = (await canvasContents(page)).texts.findLast(({ text }) => text === "C");
  await page.mouse.click(x, y);
  await shows(page, "#open-rows", /^C via S, A .* G /);
  await shows(page, "#closed-rows", /^C via S, B /);
});

pageTest("practice keeps to one depth-first order, and tells of a node that leaves OPEN by itself", async (page) => {
  const link = { ...DIAMOND, edges: "S A\nS B\nS C\nS G\nA C", algorithm: "DEPTH_FIRST" };
  await visit(page, link);
  await shows(page, "#caption", /Your turn/);
  await pickCorrectly(page, "S", "A");
  // This would be right under CLOSED.
  await rowOf(page, "C").click();
  await shows(page, "#score", "2 right, 1 mistake");

  await visit(page, { ...link, repeatCheck: "CLOSED" });
  await shows(page, "#score", /^0 right/);
  await pickCorrectly(page, "S", "A");
  await rowOf(page, "C").last().click();
  await shows(page, "#score", "3 right, 0 mistakes");
  await pickCorrectly(page, "B");
  await shows(page, "#caption", /Right C is next on OPEN, with g = 1, but its state was closed/);
  assert.deepEqual(await rowsOf(page, "open"), [["G", 1]]);
});

pageTest("iterative deepening is practised pass after pass, and Undo goes back into the last pass", async (page) => {
  for (const repeatCheck of ["", "OPEN_AND_CLOSED"]) {
    await visit(page, { ...DIAMOND, edges: "S A\nS B\nB G", algorithm: "ITERATIVE_DEEPENING", repeatCheck });
    await shows(page, "#caption", /Your turn .*depth limit is 0/);
    await pickCorrectly(page, "S", "S", "A");
    await shows(page, "#caption", /Right It is at the depth limit of 1/);
    await pickCorrectly(page, "B");
    await shows(page, "#caption", /begins again with a depth limit of 2/);
    assert.deepEqual(await rowsOf(page, "closed"), []);
    await pressButton(page, "Undo");
    assert.deepEqual(await rowsOf(page, "open"), [["B", 1]]);
    await pickCorrectly(page, "B", "S", "A", "B", "G");
    await shows(page, "#caption", /reached the goal in 8 steps, with 0 mistakes/);
    await shows(page, "#path-moves", "S B G");
  }
});

pageTest("practice that a depth limit ends does not claim that there is no path", async (page) => {
  await visit(page, { ...DIAMOND, algorithm: "DEPTH_FIRST", depthLimit: 1 });
  await shows(page, "#caption", /Your turn/);
  await pickCorrectly(page, "S", "A", "B");
  await shows(page, "#caption", /OPEN is empty, but the depth limit cut the search off/);
});
