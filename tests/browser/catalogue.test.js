// Checks the Chinese catalogue against the texts in the dashboard's source. dashboard/language.js checks the page
// itself.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import ts from "typescript";
import { ROOT } from "./support/server.js";

const read = (file) => readFileSync(`${ROOT}dashboard/${file}`, "utf8");
const { CHINESE } = await import(`data:text/javascript,${encodeURIComponent(read("common/chinese.js"))}`);

const keys = new Set();
for (const file of readdirSync(`${ROOT}dashboard`, { recursive: true }).filter((file) => file.endsWith(".js"))) {
  const visit = (node) => {
    if (ts.isTaggedTemplateExpression(node) && node.tag.text === "t") {
      const { text, head, templateSpans } = node.template;
      keys.add(text ?? head.text + templateSpans.map(({ literal }, index) => `{${index}}${literal.text}`).join(""));
    }
    if (ts.isCallExpression(node) && node.expression.text === "plural") keys.add(`{0} ${node.arguments[1].text}s`);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, read(file), ts.ScriptTarget.Latest));
}

test("every text has a translation, with the same values", () => {
  assert.deepEqual(
    [...keys].filter((key) => !CHINESE.has(key)),
    [],
  );
  const valuesIn = (text) => (text.match(/\{\d\}/g) ?? []).sort();
  for (const [english, chinese] of CHINESE) assert.deepEqual(valuesIn(chinese), valuesIn(english), english);
});

test("every translation is used", () => {
  const page = read("index.html").replace(/\s+/g, " ");
  const isInPage = (text) => [`>${text}<`, `> ${text} <`, `"${text}"`].some((form) => page.includes(form));
  assert.deepEqual(
    [...CHINESE.keys()].filter((key) => !keys.has(key) && !isInPage(key)),
    [],
  );
});
