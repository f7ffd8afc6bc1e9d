// Layout and selection that differ between browser engines, and the page in Chinese.

import assert from "node:assert/strict";
import { engineTest } from "../support/engines.js";
import { eventually } from "../support/retry.js";

const PUZZLE = { board: "283164705", goal: "snail" };

engineTest("a board that is pasted as three lines is wholly visible", async (tab) => {
  await tab.visit(PUZZLE);
  const field = await tab.find("[name=board]");
  await tab.run((field) => {
    field.focus();
    field.select();
    document.execCommand("insertText", false, "2 8 3\n1 0 4\n7 6 5");
  }, field);
  await tab.holds("[name=board]", "2 8 3\n1 0 4\n7 6 5");
  const hiddenHeight = () => tab.run((field) => field.scrollHeight - field.clientHeight, field);
  await eventually(hiddenHeight, 0);
});

engineTest("a double click on a tile selects no text", async (tab) => {
  await tab.visit(PUZZLE);
  await tab.shows("#start-board", /2/);
  // This tile is in a corner, far from the blank, so it stays under the pointer.
  const tile = await tab.driver.findElement({ xpath: "//*[@id='start-board']/*[.='2']" });
  await tab.driver.actions().doubleClick(tile).perform();
  assert.equal(await tab.run(() => getSelection().toString()), "");
});

engineTest("the page switches to Chinese and back", async (tab) => {
  const language = () => tab.run(() => document.documentElement.lang);
  await tab.visit(PUZZLE);
  await tab.shows("#copy-link", "Copy link");
  await tab.click("#language");
  await tab.shows("#copy-link", "复制链接");
  assert.equal(await language(), "zh");
  await tab.shows("#caption", /\p{Script=Han}/u);
  await tab.click("#language");
  await tab.shows("#copy-link", "Copy link");
  assert.equal(await language(), "en");
});
