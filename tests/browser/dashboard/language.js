// The page in Chinese.

import assert from "node:assert/strict";
import { REOPENING, drawnTexts, pageTest, seek, shows, showsAt, pickCorrectly, visit } from "../support/dashboard.js";

const CHINESE = { locale: "zh-CN", expectedErrors: /400/ };

/** English names and terms that the Chinese page keeps, as Chinese textbooks do. */
const UNTRANSLATED =
  /startrace|English|OPEN|CLOSED|IDA|JSON|DOT|DIMACS|GraphML|UDLR|Home|End|Esc|Shift|Nilsson|JavaScript.*|This page needs/g;

/** Every text of the page with an English word in it, whether it is shown or not. */
async function englishIn(page) {
  const texts = await page.evaluate(() =>
    [...document.querySelectorAll("*")].flatMap((element) => [
      ...[...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
      ...["title", "aria-label", "placeholder"].map((name) => element.getAttribute(name) ?? ""),
    ]),
  );
  return [...texts, ...(await drawnTexts(page))].filter((text) => /[a-z]{3}/i.test(text.replace(UNTRANSLATED, "")));
}

pageTest("a Chinese browser gets no English, from the page or from the server", CHINESE, async (page) => {
  for (const [settings, position, expected] of [
    [{ board: "283164705", goal: "snail" }, 3, /^生成 空格上移/],
    [REOPENING, 9, /^↺ 重新打开 经 A 到 B：g 从 6 降为 4。原来的父节点是 S。/],
    [{ map: "S.G" }, "end", /^★ 已求解 路径共 2 步，代价为 2，已证明最优。$/],
    [{ board: "867254301", maxExpansions: 3 }, "end", /^达到上限 .*“扩展次数上限”/],
    [{ board: "213456780" }, "end", /^无解/],
    [{ board: "113456780" }, "end", /^请检查问题/],
    [{ ...REOPENING, edges: "S G -1" }, "end", /^请检查问题/],
    [{ ...REOPENING, start: "" }, "end", /缺少起点/],
    [{ map: "..\n.." }, "end", /已求解/],
  ]) {
    await visit(page, settings);
    await showsAt(page, position, "#caption", expected);
    assert.deepEqual(await englishIn(page), []);
  }
  assert.equal(await page.locator("html").getAttribute("lang"), "zh");
});

pageTest("the switch keeps the place and the picks, reaches the tutor, and outlasts a reload", async (page) => {
  await visit(page, REOPENING);
  await seek(page, 9);
  await page.locator("#language").click();
  await shows(page, "#caption", /^↺ 重新打开/);
  await shows(page, "#position", "9 / 12");

  await visit(page, { ...REOPENING, mode: "practise" });
  await pickCorrectly(page, "S");
  await page.locator('#open-rows [data-state="A"]').click();
  await shows(page, "#caption", /第 2 步，你扩展了 A/);
  await page.reload();
  await shows(page, "#score", "答对 1 步，1 次错误");
  await page.locator("#language").click();
  await shows(page, "#score", "1 right, 1 mistake");
  assert.doesNotMatch((await page.locator("body").textContent()).replace("中文", ""), /\p{sc=Han}/u);
});
