// The keyboard, the themes, a phone, hostile names and the token.

import assert from "node:assert/strict";
import { startServer } from "../support/server.js";
import {
  PHONE,
  REFUSALS,
  drawing,
  eventually,
  pageTest,
  placeOf,
  press,
  rowsOf,
  seek,
  server,
  shows,
  textOf,
  visit,
} from "../support/dashboard.js";

async function tabTo(page, selector) {
  for (let count = 0; count < 60; count += 1) {
    await page.keyboard.press("Tab");
    if (await page.evaluate((selector) => document.activeElement.matches(selector), selector)) return;
  }
  assert.fail(`Tab does not reach ${selector}`);
}

pageTest("watching and practising need only the keyboard", REFUSALS, async (page) => {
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
  await press(page, "light and dark");
  assert.deepEqual(await brightness(), ["light", "light"]);
  await page.reload();
  await seek(page, 1);
  assert.deepEqual(await brightness(), ["light", "light"]);
});

pageTest("on a phone nothing spills sideways, the controls are in view, and a pinch zooms", PHONE, async (page) => {
  await page.goto("/");
  for (const preset of ["Nilsson", "Romania"]) {
    await page.getByRole("button", { name: preset }).tap();
    await seek(page, "end");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    const play = await page.locator("#play").boundingBox();
    assert.ok(play.y + play.height <= 740, "Play is in view");
    await page.getByRole("button", { name: "Fit" }).tap();
    assert.ok((await drawing(page)).texts.every(({ x }) => x > 0 && x < 360));
  }
  const span = async () => (await placeOf(page, "Eforie")).x - (await placeOf(page, "Arad")).x;
  const [before, { y }] = [await span(), await placeOf(page, "Pitesti")];
  const tools = await page.context().newCDPSession(page);
  for (const [type, reach] of [
    ["touchStart", 40],
    ["touchMove", 60],
    ["touchMove", 80],
  ]) {
    const touchPoints = [-reach, reach].map((offset, id) => ({ id, x: 180 + offset, y }));
    await tools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
  await eventually(async () => Math.round((await span()) / before), 2);
});

pageTest("names that look like markup stay text, under a strict policy", REFUSALS, async (page) => {
  const name = "<img src=x onerror=alert(1)>";
  const link = { edges: `${name}, __proto__, 1\n__proto__, <b>G, 1`, estimates: "__proto__ 1", start: name };
  await visit(page, { ...link, goals: "<b>G" });
  await seek(page, 3);
  assert.ok((await textOf(page, "#caption")).includes(name));
  assert.deepEqual(await rowsOf(page, "open"), [["__proto__", 1, 1, 2]]);
  await seek(page, "end");
  assert.ok((await textOf(page, "#closed-rows")).includes(name));
  await shows(page, "#path-moves", /^<img src=x .* <b>G$/);
  await placeOf(page, "<b>G");
  await page.getByLabel("Goals").fill("<img src=y>");
  await shows(page, "#field-error", /<img src=y>.* is on no edge/);
  assert.equal(await page.locator("img").count(), 1, "only the logo");

  const policy = (await fetch(server.url)).headers.get("content-security-policy");
  assert.match(policy, /default-src 'none'; script-src 'self';/);
  assert.doesNotMatch(policy, /unsafe/);
});

pageTest("a server's token is asked for, and kept out of every URL", { refusals: /401/ }, async (page, context) => {
  const guarded = await startServer({ environment: { STARTRACE_TOKEN: "open-sesame" } });
  context.after(guarded.stop);
  const urls = [];
  page.on("request", (request) => urls.push(request.url()));
  const token = page.locator("#token");
  await page.goto(guarded.url);
  await press(page, "Not now");
  await shows(page, "#caption", /needs a token/);
  await press(page, "Try again");
  await token.fill("open-barley");
  await token.press("Enter");
  await page.getByText("refused that token").waitFor();
  await token.fill("open-sesame");
  await token.press("Enter");
  await shows(page, "#position", /\/ 26$/);
  await page.reload();
  await shows(page, "#position", /\/ 26$/);
  assert.doesNotMatch([...urls, page.url()].join(" "), /sesame|barley/);
});
