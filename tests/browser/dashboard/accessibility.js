// Using the page by keyboard alone, and in either theme.

import assert from "node:assert/strict";
import { EXPECTS_REFUSALS, pageTest, placeOf, pressButton, seek, shows } from "../support/dashboard.js";

async function tabTo(page, selector) {
  for (let count = 0; count < 60; count += 1) {
    await page.keyboard.press("Tab");
    if (await page.evaluate((selector) => document.activeElement.matches(selector), selector)) return;
  }
  assert.fail(`Tab does not reach ${selector}`);
}

pageTest("watching and practising need only the keyboard", EXPECTS_REFUSALS, async (page) => {
  await page.goto("/");
  await tabTo(page, "#presets :nth-child(2)");
  await page.keyboard.press("Enter");
  await shows(page, "#position", /\/ 12$/);
  for (const [key, position] of [
    ["Home", 1],
    ["r", 9],
    ["ArrowRight", 10],
    ["PageUp", 9],
    ["End", 12],
  ]) {
    await page.keyboard.press(key);
    await shows(page, "#position", `${position} / 12`);
  }
  await tabTo(page, "[name=mode]");
  await page.keyboard.press("ArrowRight");
  await shows(page, "#caption", /Your turn/);

  await tabTo(page, "#canvas");
  const home = await placeOf(page, "S");
  await page.keyboard.press("Shift+ArrowLeft");
  assert.equal(Math.round((await placeOf(page, "S")).x - home.x), 60);

  await tabTo(page, ".pick");
  await page.keyboard.press("Enter");
  await shows(page, "#score", /^1 right/);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await shows(page, "#score", "2 right, 0 mistakes");

  await tabTo(page, "[name=goals]");
  await page.keyboard.type("up");
  assert.equal(await page.locator("[name=goals]").inputValue(), "up", "letters in a field are not shortcuts");
});

pageTest("the page and its canvas follow the system's theme, or the user's", { colorScheme: "dark" }, async (page) => {
  const brightness = async () => {
    const { x, y } = await placeOf(page, "g 0");
    return page.locator("#canvas").evaluate(
      (canvas, [x, y]) => {
        const { left, top } = canvas.getBoundingClientRect();
        const [card] = canvas.getContext("2d").getImageData(x - left, y - top - 15, 1, 1).data;
        const [background] = getComputedStyle(document.body).backgroundColor.match(/\d+/);
        return [card, background].map((red) => (red > 128 ? "light" : "dark"));
      },
      [x, y],
    );
  };
  await page.goto("/");
  await seek(page, 1);
  assert.deepEqual(await brightness(), ["dark", "dark"]);
  await pressButton(page, "light and dark");
  assert.deepEqual(await brightness(), ["light", "light"]);
  await page.reload();
  await seek(page, 1);
  assert.deepEqual(await brightness(), ["light", "light"]);
});
