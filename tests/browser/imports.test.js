// Checks the dashboard's layers, as docs/dashboard-code.md lists them. Imports of types count too.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { ROOT } from "./support/server.js";

const LAYERS = [
  "main.js",
  "view",
  "session.js",
  "history.js",
  "link.js",
  "domain",
  "stage",
  "search",
  "problem",
  "api",
  "common",
];

const files = readdirSync(`${ROOT}dashboard`, { recursive: true }).filter((file) => file.endsWith(".js"));

function importsOf(file) {
  const source = readFileSync(`${ROOT}dashboard/${file}`, "utf8");
  return [...source.matchAll(/(?:from|import) "(\.[^"]+)"/g)].map(([, path]) => join(dirname(file), path));
}

function layerOf(file) {
  const layer = LAYERS.indexOf(file.split("/")[0]);
  assert.notEqual(layer, -1, `${file} is in no layer`);
  return layer;
}

test("the dashboard's imports never go up a layer, and reach a domain only through its interface", () => {
  for (const file of files) {
    for (const target of importsOf(file)) {
      assert.ok(layerOf(target) >= layerOf(file), `${file} imports ${target}`);
      if (!file.startsWith("domain/")) assert.doesNotMatch(target, /^domain\/(?!index\.js|types\.js)/, file);
    }
  }
});

test("the dashboard's imports have no cycle, and reach every file", () => {
  const visited = new Set();
  const visit = (file, path) => {
    assert.ok(!path.includes(file), [...path, file].join(" → "));
    if (visited.has(file)) return;
    visited.add(file);
    for (const target of importsOf(file)) visit(target, [...path, file]);
  };
  visit("main.js", []);
  assert.deepEqual([...visited].sort(), files.toSorted());
});
