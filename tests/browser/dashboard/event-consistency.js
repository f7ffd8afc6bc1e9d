// The caption, tables, charts and counts all show the same event, or say which event they show.

import assert from "node:assert/strict";
import {
  REOPENING,
  canvasContents,
  drawnTexts,
  serverEventsOf,
  pageTest,
  pressButton,
  seek,
  shows,
  textOf,
  visit,
} from "../support/dashboard.js";

const count = (number) => number.toLocaleString("en");

pageTest(
  "a search beyond the drawn events shows one event, and at its end says where the tables stop",
  async (page) => {
    const events = await serverEventsOf({ puzzle: { start: "867254301" } });
    const expandedBy = (position) => events.slice(0, position).filter(({ kind }) => kind.endsWith("EXPANDED"));
    await visit(page, { board: "867254301" });
    for (const position of [300, 5000]) {
      await seek(page, position);
      const { openSize } = events[position - 1];
      await shows(page, "#expanded-count", count(expandedBy(position).length));
      await shows(page, "#size-chart .latest", count(openSize));
      await shows(page, "#open .size", count(openSize));
      await shows(page, "#value-chart .latest", String(expandedBy(position).at(-1).node.f));
      assert.ok(await page.locator("#tables-moment").isHidden());
    }
    await page.keyboard.press("End");
    await shows(page, "#caption", /Solved A path of 31 moves/);
    await shows(page, "#value-chart .latest", "31");
    await shows(page, "#size-chart .latest", count(events.at(-1).openSize));
    await shows(page, "#expanded-count", count(expandedBy(Infinity).length));
    await shows(page, "#tables-moment", `At event 5,000, in step ${count(events[4999].step)}:`);
    await shows(page, "#notice", /^The drawing and the tables stop at event 5,000/);
  },
);

pageTest("the last pass of IDA* reaches the chart, and a chart of g says where it ends", async (page) => {
  await visit(page, { board: "867254301", algorithm: "IDA_STAR" });
  await seek(page, "end");
  await shows(page, "#value-chart figcaption", "Bound on f 31");
  await shows(page, "#size-chart figcaption", "Moves on the path 31");
  await visit(page, { board: "13 5 4 10/9 12 8 14/2 3 7 1/0 15 11 6", goal: "blank-first", algorithm: "IDA_STAR" });
  await shows(page, "#notice", /ended/);
  await seek(page, "end");
  await shows(page, "#size-chart figcaption", "Moves on the path 55");
  await visit(page, { board: "867254301", algorithm: "BREADTH_FIRST" });
  await seek(page, "end");
  await shows(page, "#value-chart .title", /^g to step 1,\d{3}$/);
});

pageTest("a cheaper path through the same parent is no new parent", async (page) => {
  await visit(page, { ...REOPENING, edges: REOPENING.edges.replace("\nS G 10", "") });
  await seek(page, 10);
  await shows(
    page,
    "#caption",
    "↓ Lower g G, by way of B: g falls from 11 to 9. Its parent stays the same. It stays on OPEN.",
  );
  await shows(page, "#open-rows", /^G ?↓ lower g 11 9/);
  assert.doesNotMatch((await drawnTexts(page)).join(), /parent|✕/);
  assert.equal((await canvasContents(page)).dashes, 0);
});

pageTest("the goal's own step is narrated, and the outcome is one step further", async (page) => {
  await visit(page, REOPENING);
  await seek(page, 12);
  await shows(page, "#caption", /^★ Goal G has the lowest f on OPEN: .* = 9\. It is a goal/);
  assert.ok(await page.locator("#path").isHidden());
  await pressButton(page, "Step forward");
  await shows(page, "#caption", /Solved/);
  await pressButton(page, "Step back");
  await shows(page, "#caption", /^★ Goal/);
});

pageTest("the length of IDA*'s path is in moves", async (page) => {
  await visit(page, { board: "283164705", goal: "snail", algorithm: "IDA_STAR" });
  await seek(page, "end");
  assert.deepEqual([await textOf(page, "#size-chart .latest"), await textOf(page, "#closed .size")], ["5", "5 moves"]);
});
