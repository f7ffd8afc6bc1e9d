// The page behind a real HAProxy: its error pages, replies that are not the server's, and a server that freezes.

import assert from "node:assert/strict";
import { ENDLESS, eventually, pageTest, pick, seek, shows, textOf } from "../support/dashboard.js";
import { startProxy } from "../support/haproxy.js";
import { startServer } from "../support/server.js";

const GRAPH = { edges: "S A 1\nA B 1\nB G 1", start: "S", goals: "G" };
const PUZZLE = { board: "283164705", goal: "snail" };

/** How far the page's clock is advanced to make a call time out. */
const TIMEOUT_SECONDS = 30;

/** Opens a link through a proxy with these rules, and returns the server behind it. */
async function openThroughProxy(page, context, settings, rules) {
  const server = await startServer();
  context.after(server.stop);
  const proxy = await startProxy(server, rules);
  context.after(proxy.stop);
  await page.goto(`${proxy.url}#${new URLSearchParams(settings)}`);
  return server;
}

async function restart(server, context) {
  context.after((await startServer({ listen: server.address })).stop);
}

const search = (page) => page.locator("#presets").getByRole("button", { name: "Romania" }).click();
const shuffle = (page) => page.locator("#shuffle").click();
const retry = (page) => page.locator("#retry").click();
const isSearched = (page) => shows(page, "#position", /\/ [1-9]/);

async function failsWith(page, expected) {
  await shows(page, "#caption", expected);
  assert.doesNotMatch(await textOf(page, "#caption"), /[<>]/);
  assert.ok(await page.locator("#retry").isVisible());
}

async function retriesSearch(page) {
  await retry(page);
  await shows(page, "#closed-rows", /Arad/);
  assert.ok(await page.locator("#retry").isHidden());
}

/** Freezes the server, makes a call, and runs the page's clock until the page gives up. */
async function timesOut(page, server, act, selector = "#caption") {
  server.freeze();
  await Promise.all([page.waitForRequest("**/v1/*"), act()]);
  for (let second = 0; second < TIMEOUT_SECONDS; second += 1) await page.clock.fastForward(1000);
  const read = async () => (await page.locator(selector).allInnerTexts()).join();
  await eventually(read, /does not answer/, 2000);
  server.thaw();
}

pageTest("a proxy's 503 is told in words, and can be tried again", { expectedErrors: /503/ }, async (page, context) => {
  const server = await openThroughProxy(page, context, GRAPH);
  await isSearched(page);
  await server.stop();
  await search(page);
  await failsWith(page, /^Failed .*proxy.*503/i);
  await restart(server, context);
  await retriesSearch(page);
});

pageTest("a proxy's 504 is told in words, and can be tried again", { expectedErrors: /504/ }, async (page, context) => {
  const server = await openThroughProxy(page, context, GRAPH, ["timeout server 2s"]);
  await isSearched(page);
  server.freeze();
  await search(page);
  await failsWith(page, /^Failed .*proxy.*504/i);
  server.thaw();
  await retriesSearch(page);
});

pageTest(
  "Try again keeps the place in a stream that a proxy lost",
  { expectedErrors: /net::ERR_/ },
  async (page, context) => {
    const server = await openThroughProxy(page, context, ENDLESS);
    await shows(page, "#notice", /goes on/);
    await page.locator("#scrubber").fill("7");
    await shows(page, "#position", /^7 \//);
    const seventh = await textOf(page, "#caption");
    await server.stop();
    await failsWith(page, /connection to the server was lost/);
    await restart(server, context);
    await retry(page);
    await shows(page, "#notice", /goes on/);
    await shows(page, "#caption", seventh);
    assert.equal(await page.locator("#scrubber").inputValue(), "7");
  },
);

const FOREIGN_REPLIES = {
  "a sign-in page": `content-type text/html string '<!doctype html><h1>Sign in</h1>'`,
  "a sign-in page of several lines": `content-type text/html string "<!doctype html>\\n<h1>Sign in</h1>\\n"`,
  "JSON that is cut short": `content-type application/json string '{"started":{"strat'`,
};

for (const [name, reply] of Object.entries(FOREIGN_REPLIES)) {
  for (const path of ["/v1/describe", "/v1/solve"]) {
    pageTest(`${name} from ${path} is a reply that could not be read`, async (page, context) => {
      await openThroughProxy(page, context, GRAPH, [`http-request return status 200 ${reply} if { path ${path} }`]);
      await failsWith(page, /^Failed .*could not be read/);
    });
  }
}

pageTest("a Shuffle that a proxy fails does not blame Depth", { expectedErrors: /503/ }, async (page, context) => {
  const server = await openThroughProxy(page, context, PUZZLE);
  await isSearched(page);
  await seek(page, 1);
  await server.stop();
  await shuffle(page);
  await shows(page, "#problem .error", /503/);
  assert.equal(await page.locator("#shuffle-depth").getAttribute("aria-invalid"), null);
});

pageTest("a search that a frozen server never answers can be tried again", async (page, context) => {
  await page.clock.install();
  const server = await openThroughProxy(page, context, GRAPH);
  await isSearched(page);
  await timesOut(page, server, () => search(page));
  await retriesSearch(page);
});

pageTest("a pick that a frozen server never answers loses no earlier pick", async (page, context) => {
  await page.clock.install();
  const server = await openThroughProxy(page, context, { ...GRAPH, mode: "practise" });
  await pick(page, "S");
  await shows(page, "#score", /^1 right/);
  await pick(page, "A");
  await shows(page, "#score", /^2 right/);
  await timesOut(page, server, () => pick(page, "B"));
  await Promise.all([page.waitForResponse("**/v1/grade-trace"), retry(page)]);
  await shows(page, "#caption", /Right|Your turn/);
  // Try again may also send the pick that had no answer.
  await shows(page, "#score", /^[23] right/);
  await shows(page, "#closed-rows", /\bA .*\bS /);
});

pageTest("a Shuffle that a frozen server never answers can be made again", async (page, context) => {
  await page.clock.install();
  const server = await openThroughProxy(page, context, PUZZLE);
  await isSearched(page);
  await seek(page, 1);
  await timesOut(page, server, () => shuffle(page), "#problem .error");
  await shuffle(page);
  await eventually(async () => (await page.locator("[name=board]").inputValue()) !== PUZZLE.board, true);
  assert.equal(await page.locator("#problem .error").count(), 0);
});
