// Presenting: the node in the caption is kept in view, and a remote's keys work wherever the focus is.

import assert from "node:assert/strict";
import {
  chooseRadio,
  canvasContents,
  serverEventsOf,
  field,
  pageTest,
  pressButton,
  seek,
  shows,
  textOf,
  visit,
} from "../support/dashboard.js";

const MANY_REOPENINGS = { board: "867254301", heuristic: "INDEX_DISTANCE" };
const serverEvents = () =>
  serverEventsOf({ puzzle: { start: MANY_REOPENINGS.board, heuristic: "HEURISTIC_INDEX_DISTANCE" }, maxEvents: 5000 });

/** The texts of the boards whose cards lie wholly on the canvas. */
async function boardsInView(page) {
  const { texts } = await canvasContents(page);
  const canvas = await page.locator("#canvas").boundingBox();
  const isInView = ({ x, y }) =>
    x > canvas.x && x < canvas.x + canvas.width && y > canvas.y && y < canvas.y + canvas.height;
  return texts.flatMap(({ text }, index) => {
    // A card draws its eight tiles, and then g, h and f.
    const card = texts.slice(index - 8, index + 3);
    if (!text.startsWith("g ") || !card.every(isInView)) return [];
    const tiles = card.slice(0, 8).map(({ text }) => text);
    return [tiles.join("")];
  });
}

const tilesOf = (state) => state.replace(/[ /0]/g, "");

/** The state of the caption's row if that row is scrolled into view, or else false. */
function stateOfVisibleSubjectRow(page) {
  return page.locator("#tables tr.subject").evaluate((row) => {
    const { top, bottom } = row.getBoundingClientRect();
    const list = row.closest(".rows").getBoundingClientRect();
    return top >= list.top && bottom <= list.bottom + 1 && row.dataset.state;
  });
}

pageTest("each reopening shows its node, its row and both parents, and R goes round to the first", async (page) => {
  const reopenings = (await serverEvents()).filter(({ kind }) => kind.endsWith("REOPENED"));
  assert.ok(reopenings.length > 10);
  await visit(page, MANY_REOPENINGS);
  await seek(page, 1);
  for (const { sequence, node, previous } of [...reopenings, reopenings[0]]) {
    await page.keyboard.press("r");
    await shows(page, "#position", `${sequence.toLocaleString("en")} / 5,000`);
    const boards = await boardsInView(page);
    for (const state of [node.state, node.parent, previous.parent])
      assert.ok(boards.includes(tilesOf(state)), `${state} at ${sequence}`);
    assert.equal(await stateOfVisibleSubjectRow(page), node.state);
  }
});

pageTest(
  "each step brings its node and its row into view, however far down the list, also after a pan",
  async (page) => {
    const events = await serverEvents();
    await visit(page, MANY_REOPENINGS);
    await seek(page, 3000);
    await page.locator("#canvas").focus();
    for (let position = 3001; position < 3020; position += 1) {
      if (position > 3010) for (let count = 0; count < 15; count += 1) await page.keyboard.press("Shift+ArrowLeft");
      await page.keyboard.press("ArrowRight");
      const { state } = events[position - 1].node;
      assert.ok((await boardsInView(page)).includes(tilesOf(state)), `event ${position}`);
      assert.equal(await stateOfVisibleSubjectRow(page), state);
    }
  },
);

pageTest("after a click on an example, Space pauses it", async (page) => {
  await page.goto("/");
  await pressButton(page, "Romania");
  await shows(page, "#position", /^[3-9] \/ 22/);
  await page.keyboard.press("Space");
  await page.locator("#play[aria-label=Play]").waitFor();
  assert.match(await textOf(page, "#position"), /^([3-9]|1\d) \/ 22/);
});

pageTest("a remote steps through the search, and changes no control that has the focus", async (page) => {
  await page.goto("/");
  await seek(page, 5);
  const values = () =>
    page.evaluate(() => [...new FormData(document.forms.problem).values(), document.querySelector("#speed").value]);
  const before = await values();
  for (const control of [field(page, "algorithm"), page.locator("#speed"), page.locator("[value=watch]")]) {
    await control.dispatchEvent("pointerdown");
    await control.focus();
    for (const [key, position] of Object.entries({ PageDown: 6, ArrowRight: 7, PageUp: 6, ArrowLeft: 5 })) {
      await control.press(key);
      await shows(page, "#position", `${position} / 26`);
    }
  }
  for (const control of [field(page, "algorithm"), page.locator("[value=watch]")]) {
    for (const key of ["ArrowDown", "b"]) await control.press(key);
  }
  assert.deepEqual(await values(), before);
  await chooseRadio(page, "Practise");
  await field(page, "algorithm").press("PageDown");
  assert.equal(await field(page, "algorithm").inputValue(), "A_STAR");
});
