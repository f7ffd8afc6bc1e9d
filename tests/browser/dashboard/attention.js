// What the caption describes is in view, and a presenter's keys work wherever the focus was left.

import assert from "node:assert/strict";
import { choose, drawing, eventsOf, field, pageTest, press, seek, shows, textOf, visit } from "../support/dashboard.js";

const REOPENS = { board: "867254301", heuristic: "INDEX_DISTANCE" };
const serverEvents = () =>
  eventsOf({ puzzle: { start: REOPENS.board, heuristic: "HEURISTIC_INDEX_DISTANCE" }, maxEvents: 5000 });

/** The texts of the boards whose cards lie wholly on the canvas. */
async function boardsInView(page) {
  const [{ texts }, canvas] = [await drawing(page), await page.locator("#canvas").boundingBox()];
  const isInView = ({ x, y }) =>
    x > canvas.x && x < canvas.x + canvas.width && y > canvas.y && y < canvas.y + canvas.height;
  return texts.flatMap(({ text }, index) => {
    const card = texts.slice(index - 8, index + 3);
    return text.startsWith("g ") && card.every(isInView)
      ? [
          card
            .slice(0, 8)
            .map(({ text }) => text)
            .join(""),
        ]
      : [];
  });
}

const tilesOf = (state) => state.replace(/[ /0]/g, "");

function isRowInView(page) {
  return page.locator("#tables tr.subject").evaluate((row) => {
    const [{ top, bottom }, list] = [row.getBoundingClientRect(), row.closest(".rows").getBoundingClientRect()];
    return top >= list.top && bottom <= list.bottom + 1 && row.dataset.state;
  });
}

pageTest("each reopening shows its node, its row and both parents, and R goes round to the first", async (page) => {
  const reopenings = (await serverEvents()).filter(({ kind }) => kind.endsWith("REOPENED"));
  assert.ok(reopenings.length > 10);
  await visit(page, REOPENS);
  await seek(page, 1);
  for (const { sequence, node, previous } of [...reopenings, reopenings[0]]) {
    await page.keyboard.press("r");
    await shows(page, "#position", `${sequence.toLocaleString("en")} / 5,000`);
    const boards = await boardsInView(page);
    for (const state of [node.state, node.parent, previous.parent])
      assert.ok(boards.includes(tilesOf(state)), `${state} at ${sequence}`);
    assert.equal(await isRowInView(page), node.state);
  }
});

pageTest(
  "each step brings its node and its row into view, however far down the list, also after a pan",
  async (page) => {
    const events = await serverEvents();
    await visit(page, REOPENS);
    await seek(page, 3000);
    await page.locator("#canvas").focus();
    for (let position = 3001; position < 3020; position += 1) {
      if (position > 3010) for (let count = 0; count < 15; count += 1) await page.keyboard.press("Shift+ArrowLeft");
      await page.keyboard.press("ArrowRight");
      const { state } = events[position - 1].node;
      assert.ok((await boardsInView(page)).includes(tilesOf(state)), `event ${position}`);
      assert.equal(await isRowInView(page), state);
    }
  },
);

pageTest("after a click on an example, Space pauses it", async (page) => {
  await page.goto("/");
  await press(page, "Romania");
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
  await choose(page, "Practise");
  await field(page, "algorithm").press("PageDown");
  assert.equal(await field(page, "algorithm").inputValue(), "A_STAR");
});
