// Practice does not reveal the answer, counts picks and mistakes correctly, and ends with a score.

import assert from "node:assert/strict";
import {
  REOPENING,
  drawnTexts,
  pageTest,
  placeOf,
  pressButton,
  rowsOf,
  shows,
  pickCorrectly,
  visit,
} from "../support/dashboard.js";

const PRACTICE = { ...REOPENING, mode: "practise" };

pageTest("in breadth-first and depth-first practice, the right node has no usual place in OPEN", async (page) => {
  const leaves = [..."ABCDEFHIJKLM"];
  for (const algorithm of ["BREADTH_FIRST", "DEPTH_FIRST"]) {
    await visit(page, {
      ...PRACTICE,
      edges: [...leaves, "G"].map((leaf) => `S ${leaf}`).join("\n"),
      estimates: "",
      algorithm,
    });
    await shows(page, "#score", /^0 right/);
    await pickCorrectly(page, "S");
    const places = [];
    for (const leaf of leaves.slice(0, 8)) {
      const states = (await rowsOf(page, "open")).map(([state]) => state);
      places.push([states.indexOf(leaf), states.length - states.indexOf(leaf)]);
      await pickCorrectly(page, leaf);
    }
    for (const end of [0, 1]) assert.ok(new Set(places.map((place) => place[end])).size > 3, algorithm);
  }
});

pageTest("a double click is one pick, in the table or the drawing, and a wrong pick counts once", async (page) => {
  await visit(page, PRACTICE);
  await page.locator("#open-rows tr").dblclick({ delay: 150 });
  await shows(page, "#caption", /Right/);
  const { x, y } = await placeOf(page, "B");
  await page.mouse.dblclick(x, y, { delay: 150 });
  await shows(page, "#score", "2 right, 0 mistakes");
  for (let count = 0; count < 2; count += 1) {
    await Promise.all([page.waitForResponse("**/grade-trace"), page.locator('#open-rows [data-state="G"]').click()]);
    await page.locator("#open-rows tr.wrong").waitFor();
  }
  await shows(page, "#score", "2 right, 1 mistake");
});

pageTest("hints are marked and counted, Undo forgives nothing, and the end gives the score", async (page) => {
  await visit(page, PRACTICE);
  await pickCorrectly(page, "S");
  await pressButton(page, "Hint");
  await shows(page, "#open-rows tr.hint", /^B/);
  await pickCorrectly(page, "B");
  await shows(page, "#closed-rows tr.hinted", /^B ?with a hint/);
  await page.locator('#open-rows [data-state="G"]').click();
  await shows(page, "#score", "2 right, 1 mistake, 1 hint");
  await pressButton(page, "Undo");
  await pickCorrectly(page, "B", "A", "B");
  await pressButton(page, "Hint");
  await shows(page, "#open-rows tr.hint", /^G/);
  assert.ok((await drawnTexts(page)).includes("→ next"));
  await pickCorrectly(page, "G");
  await shows(page, "#caption", /in 5 steps, with 1 mistake and 2 hints\. Score: 40%, for 2 right at the first try/);
});

pageTest("while a pick waits for its answer, the last answer is not shown", async (page) => {
  await visit(page, PRACTICE);
  await pickCorrectly(page, "S");
  await page.route("**/v1/grade-trace", () => {});
  await page.locator('#open-rows [data-state="G"]').click();
  await shows(page, "#caption", /^Checking/);
});
