// The page at a phone's width.

import assert from "node:assert/strict";
import {
  PHONE,
  REOPENING,
  canvasContents,
  eventually,
  field,
  pageTest,
  placeOf,
  seek,
  shows,
  visit,
} from "../support/dashboard.js";

const isInView = async (page, selector) => {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return x >= 0 && y >= 0 && x + width <= PHONE.viewport.width && y + height <= PHONE.viewport.height;
};

pageTest("on a phone no text is under 10 pixels, and a step shows its node's values", PHONE, async (page) => {
  await page.goto("/");
  for (const [example, position, values] of [
    ["Nilsson", 23, /^f \d/],
    ["Romania", 19, /^418 ?\+ ?0 ?= ?418$/],
    ["Greedy trap", 9, /^\d+$/],
  ]) {
    await page.getByRole("button", { name: example }).tap();
    await seek(page, position);
    const { texts } = await canvasContents(page);
    assert.ok(
      texts.some(({ text, x }) => values.test(text) && x > 0 && x < 360),
      example,
    );
    await page.getByRole("button", { name: "Fit" }).tap();
    assert.deepEqual(
      [...texts, ...(await canvasContents(page)).texts].filter(({ size }) => size < 9.9),
      [],
    );
  }
});

pageTest("a finger drags the drawing up and down, and not the page", PHONE, async (page) => {
  await visit(page, REOPENING);
  await seek(page, 3);
  const before = await placeOf(page, "S");
  const canvas = await page.locator("#canvas").boundingBox();
  const devTools = await page.context().newCDPSession(page);
  for (const [step, type] of ["touchStart", "touchMove", "touchMove", "touchMove"].entries()) {
    await devTools.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: 8, y: canvas.y + 200 - 30 * step }] });
  }
  await devTools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  assert.equal(await page.evaluate(() => scrollY), 0);
  assert.equal(Math.round((await placeOf(page, "S")).y - before.y), -90);
});

pageTest(
  "on a phone the caption is in view of a pick and of a field, and so is Copy link at the top",
  { ...PHONE, expectedErrors: /400/ },
  async (page) => {
    await visit(page, { ...REOPENING, mode: "practise" });
    assert.ok(await isInView(page, "#copy-link"));
    await page.locator("#counts").scrollIntoViewIfNeeded();
    await page.locator("#open-rows .pick").tap();
    await shows(page, "#caption", /Right/);
    assert.ok((await isInView(page, "#caption")) && (await isInView(page, "#open-rows")));
    await field(page, "goals").fill("Q");
    await shows(page, "#caption", /Check the problem/);
    assert.ok((await isInView(page, "#caption")) && (await isInView(page, "[name=goals]")));
  },
);

pageTest("on a phone nothing spills sideways, the controls are in view, and a pinch zooms", PHONE, async (page) => {
  await page.goto("/");
  for (const preset of ["Nilsson", "Romania"]) {
    await page.getByRole("button", { name: preset }).tap();
    await seek(page, "end");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    const play = await page.locator("#play").boundingBox();
    assert.ok(play.y + play.height <= 740, "Play is in view");
    await page.getByRole("button", { name: "Fit" }).tap();
    assert.ok((await canvasContents(page)).texts.every(({ x }) => x > 0 && x < 360));
  }
  const span = async () => (await placeOf(page, "Eforie")).x - (await placeOf(page, "Arad")).x;
  const before = await span();
  const { y } = await placeOf(page, "Pitesti");
  const devTools = await page.context().newCDPSession(page);
  for (const [type, reach] of [
    ["touchStart", 40],
    ["touchMove", 60],
    ["touchMove", 80],
  ]) {
    const touchPoints = [-reach, reach].map((offset, id) => ({ id, x: 180 + offset, y }));
    await devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await eventually(async () => Math.round((await span()) / before), 2);
});
