// No value is clipped, wrapped or covered, and no two names look alike.

import assert from "node:assert/strict";
import {
  ENDLESS,
  EXPECTS_REFUSALS,
  canvasContents,
  eventually,
  field,
  pageTest,
  pressButton,
  seek,
  shows,
  showsFirstCaption,
  visit,
} from "../support/dashboard.js";

/** The values in the tables, charts and counts that wrap or overflow their boxes. */
function clippedValues(page) {
  return page.evaluate(() =>
    [...document.querySelectorAll("#tables td, .small-board span, #counts dd, .latest")].flatMap((element) => {
      if (!element.lastChild || !element.checkVisibility()) return [];
      const range = document.createRange();
      range.selectNode(element.lastChild);
      const lines = range.getClientRects();
      const box = element.closest(".rows, .chart, #counts > div");
      const right = box.getBoundingClientRect().left + box.clientLeft + box.clientWidth;
      return lines.length === 1 && lines[0].right <= right + 1 ? [] : [element.textContent];
    }),
  );
}

pageTest("the tables and counts show every value whole, in a wide font", async (page) => {
  const huge = {
    edges: "S A 123456789.123456\nA G 876543.654321",
    estimates: "A 123456789.654321",
    start: "S",
    goals: "G",
  };
  for (const [settings, position] of [
    [{ ...ENDLESS, weight: 1.5, maxExpansions: 60 }, 150],
    [{ ...ENDLESS, weight: 1.234567, maxExpansions: 60 }, 150],
    [huge, 3],
  ]) {
    await visit(page, settings);
    await page.evaluate(() => (document.body.style.fontFamily = "DejaVu Sans"));
    await seek(page, position);
    await shows(page, "#position", new RegExp(`^${position} /`));
    assert.deepEqual(await clippedValues(page), []);
  }
  const boxes = await page.locator("#counts dd").evaluateAll((counts) => {
    for (const count of counts) count.textContent = "1,234,567,890";
    return counts.map((count) => {
      const range = document.createRange();
      range.selectNodeContents(count);
      return range.getBoundingClientRect().toJSON();
    });
  });
  for (const index of [1, 2]) {
    assert.ok(boxes[index].left > boxes[index - 1].right + 8 || boxes[index].top > boxes[index - 1].bottom);
  }
});

function overlapCount(boxes) {
  const overlap = (first, second) =>
    Math.min(first.right, second.right) - Math.max(first.left, second.left) > 1 &&
    Math.min(first.bottom, second.bottom) - Math.max(first.top, second.top) > 1;
  return boxes.flatMap((box, index) => boxes.slice(0, index).filter((other) => overlap(box, other))).length;
}

pageTest("in random graphs every cost is drawn, clear of the others and of the nodes, pinned or not", async (page) => {
  let seed = 16;
  const random = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const names = [..."SABCDG"];
  for (let round = 0; round < 40; round += 1) {
    const pairs = new Set(names.slice(1).map((name, index) => `${names[random(index + 1)]} ${name}`));
    while (pairs.size < (round % 2 ? 8 : 10)) {
      const [from, to] = [names[random(6)], names[random(6)]];
      if (from !== to) pairs.add(`${from} ${to}`);
    }
    const edges = [...pairs].map((pair, index) => `${pair} ${round * 20 + index + 1}`);
    const places = round % 4 < 2 ? "" : "S 0 140\nA 190 0\nB 380 140\nG 190 280";
    await visit(page, { edges: edges.join("\n"), places, start: "S", goals: "G", maxExpansions: 0 });
    await eventually(
      async () => (await canvasContents(page)).texts.some(({ text }) => text === `${round * 20 + 1}`),
      true,
    );
    const { texts, boxes } = await canvasContents(page);
    assert.equal(texts.filter(({ text }) => /^\d+$/.test(text)).length, edges.length, edges.join());
    // A card is traced for its fill and for its outline. The last box is a card's or the goal's star.
    const distinct = [...new Map(boxes.map((box) => [JSON.stringify(box), box])).values()];
    const widest = Math.max(...distinct.map(({ left, right }) => right - left));
    const cards = distinct.slice(edges.length).filter(({ left, right }) => right - left > widest - 1);
    assert.equal(cards.length, 6);
    assert.equal(overlapCount([...distinct.slice(0, edges.length), ...cards]), 0, edges.join());
  }
});

pageTest("a graph that is typed over the first example gets none of its places", EXPECTS_REFUSALS, async (page) => {
  await page.goto("/");
  for (const example of ["A reopening", "Deepening"]) {
    await pressButton(page, example);
    assert.equal(await field(page, "places").inputValue(), "");
  }
});

pageTest("long names are legible, differ from each other, and stand apart in the path", async (page) => {
  const names = ["North", "South", "North Annexe"].map(
    (end) => `Department of Computer Science and Engineering, ${end}`,
  );
  const edges = `"${names[0]}" "${names[1]}" 1\n"${names[1]}" "${names[2]}" 1`;
  await visit(page, { edges, start: names[0], goals: names[2] });
  await showsFirstCaption(page, /^Start/);
  await seek(page, "end");
  for (const view of ["graph", "tree"]) {
    const labels = (await canvasContents(page)).texts.filter(({ text }) => text.startsWith("Depa"));
    assert.equal(new Set(labels.map(({ text }) => text)).size, 3, view);
    assert.match(labels.map(({ text }) => text).join(), /North,.*South,.*North Annexe/);
    assert.ok(labels.every(({ size }) => size > 9.9));
    await page.locator("#as-tree").click();
  }
  assert.deepEqual(await page.locator("#path-moves li").allInnerTexts(), names);
  const backgrounds = await page
    .locator("#path-moves li")
    .evaluateAll((items) => items.map((item) => getComputedStyle(item).backgroundColor));
  assert.ok(!backgrounds.includes("rgba(0, 0, 0, 0)"));
});
