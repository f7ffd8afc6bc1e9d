// Tests that get a page of the dashboard. An error in its console, or a breach of its security policy, fails them.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { launchChromium } from "./chromium.js";
import { TIMEOUT, eventually } from "./retry.js";
import { startServer } from "./server.js";

export { eventually };

/** In milliseconds. It allows for a long search by a debug server. */
const SEARCH_TIMEOUT = 60_000;

let browser;
export let server;

before(async () => {
  [browser, server] = await Promise.all([launchChromium(), startServer()]);
});
after(() => Promise.all([browser?.close(), server?.stop()]));

/**
 * Takes a name, any options and a body, as `test` does.
 * `options.refusals` matches the failures that the test means to cause, since Chromium logs each one.
 * The other options are the browser context's.
 */
export function pageTest(name, ...rest) {
  const [body, { refusals, ...options } = {}] = rest.reverse();
  test(name, async (context) => {
    const profile = await browser.newContext({
      viewport: { width: 1280, height: 720 },
      reducedMotion: "reduce",
      baseURL: server.url,
      ...options,
    });
    context.after(() => profile.close());
    profile.setDefaultTimeout(TIMEOUT);
    const errors = [];
    profile.on("weberror", (error) => errors.push(error.error().stack));
    profile.on("console", (message) => {
      const isMeant = refusals?.test(message.text());
      if (message.type() === "error" && !isMeant) errors.push(message.text());
    });
    await profile.addInitScript(spy);
    try {
      await body(await profile.newPage(), context);
    } finally {
      assert.deepEqual(errors, []);
    }
  });
}

/** Runs in the page. It keeps the texts and boxes of the canvas's latest frame, and counts its dashed lines. */
function spy() {
  addEventListener("securitypolicyviolation", (event) => console.error(`CSP: ${event.violatedDirective}`));
  const prototype = CanvasRenderingContext2D.prototype;
  const watch = (method, note) => {
    const original = prototype[method];
    prototype[method] = function (...values) {
      note(this, ...values);
      return original.apply(this, values);
    };
  };
  window.frame = { texts: [], boxes: [], dashes: 0 };
  watch("clearRect", () => (window.frame = { texts: [], boxes: [], dashes: 0 }));
  watch("roundRect", (context, x, y, width, height) => {
    const transform = context.getTransform();
    const [from, to] = [transform.transformPoint({ x, y }), transform.transformPoint({ x: x + width, y: y + height })];
    window.frame.boxes.push({ left: from.x, top: from.y, right: to.x, bottom: to.y });
  });
  watch("stroke", (context) => (window.frame.dashes += Math.sign(context.getLineDash().length)));
  watch("fillText", (context, text, x, y) => {
    const point = context.getTransform().transformPoint({ x, y });
    const { left, top } = context.canvas.getBoundingClientRect();
    const scale = context.getTransform().a / devicePixelRatio;
    const [size, width] = [Number(/([\d.]+)px/.exec(context.font)[1]), context.measureText(text).width];
    const place = { x: left + point.x / devicePixelRatio, y: top + point.y / devicePixelRatio };
    window.frame.texts.push({ text, ...place, size: size * scale, width: width * scale });
  });
}

/** What is on the canvas once it has caught up. */
export function drawing(page) {
  return page.evaluate(async () => {
    for (let count = 0; count < 3; count += 1) await new Promise(requestAnimationFrame);
    return window.frame;
  });
}

export async function drawnTexts(page) {
  return (await drawing(page)).texts.map(({ text }) => text);
}

export async function placeOf(page, text) {
  const place = (await drawing(page)).texts.find((drawn) => drawn.text === text);
  assert.ok(place, `${text} is drawn`);
  return place;
}

export async function textOf(page, selector) {
  return (await page.locator(selector).innerText()).replace(/\s+/g, " ").trim();
}

export function shows(page, selector, expected) {
  return eventually(() => textOf(page, selector), expected);
}

export const field = (page, name) => page.locator(`[name=${name}]`);

export function holds(page, name, expected) {
  return eventually(() => field(page, name).inputValue(), expected);
}

export function choose(page, name) {
  return page.getByRole("radio", { name, exact: true }).check();
}

/** In practice, clicks a node in the table of OPEN, whether or not it is the right one. */
export function pick(page, state) {
  return page.locator(`#open-rows [data-state="${state}"] button`).click();
}

/** In practice, picks these nodes from OPEN in order. Each must be right. */
export async function take(page, ...states) {
  const rightCount = async () => Number(/\d+/.exec(await textOf(page, "#score"))[0]);
  for (const state of states) {
    await page.locator(`#open-rows [data-state="${state}"] button`).first().waitFor();
    const before = await rightCount();
    await page.locator(`#open-rows [data-state="${state}"] button`).press("Enter");
    await eventually(rightCount, before + 1);
  }
}

export function press(page, name) {
  return page.getByRole("button", { name }).click();
}

/** Opens a link that holds these settings. A page that is already open takes it without loading again. */
export async function visit(page, settings) {
  const fragment = `#${new URLSearchParams(settings)}`;
  if (page.url() === "about:blank") return page.goto(`/${fragment}`);
  await page.evaluate((fragment) => {
    location.hash = fragment;
    return new Promise((resolve) => addEventListener("hashchange", () => resolve(), { once: true }));
  }, fragment);
}

/** Waits for the whole of a stream that has events, and pauses at the given one. */
export async function seek(page, position) {
  await page.locator("#cancel[aria-disabled=true]").waitFor({ state: "attached" });
  await page.locator("#scrubber").evaluate((scrubber, value) => {
    scrubber.value = value === "end" ? scrubber.max : value;
    scrubber.dispatchEvent(new Event("input"));
  }, position);
}

/** Waits until an element has the expected text at a position. It seeks each time, since a new search may begin. */
export function showsAt(page, position, selector, expected) {
  const read = async () => {
    await seek(page, position);
    return textOf(page, selector);
  };
  return eventually(read, expected, SEARCH_TIMEOUT);
}

/** Waits for the caption of the first event. */
export function startsWith(page, expected) {
  return showsAt(page, 1, "#caption", expected);
}

/** Waits for the caption of the outcome. */
export function endsWith(page, expected) {
  return showsAt(page, "end", "#caption", expected);
}

/** Each row as [state, g, h, f], without the values that are hidden or struck out. */
export function rowsOf(page, table) {
  return page.locator(`#${table}-rows tr`).evaluateAll((rows) =>
    rows.map((row) => {
      const cells = [...row.querySelectorAll("td")].filter((cell) => cell.checkVisibility());
      return [row.dataset.state, ...cells.map((cell) => Number(cell.lastChild.textContent))];
    }),
  );
}

/** A board, read from where its tiles lie on the screen. */
export function boardOf(page, selector, side = 3) {
  return page.locator(selector).evaluate((board, side) => {
    const frame = board.getBoundingClientRect();
    const rows = Array.from({ length: side }, () => Array(side).fill(0));
    for (const tile of board.children) {
      const { left, top, width } = tile.getBoundingClientRect();
      rows[Math.round((top - frame.top) / width)][Math.round((left - frame.left) / width)] = tile.textContent;
    }
    return rows.map((row) => row.join(" ")).join("/");
  }, side);
}

/** The server's own answer, to compare the page with. */
export async function eventsOf(request) {
  const response = await fetch(`${server.url}v1/solve`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ detail: "DETAIL_FULL", ...request }),
  });
  assert.equal(response.status, 200);
  const lines = (await response.text()).trim().split("\n");
  return lines.flatMap((line) => JSON.parse(line).trace?.events ?? []);
}

/** The options of a test in which the server refuses a request. */
export const REFUSALS = { refusals: /400/ };

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** The example "A reopening". */
export const REOPENING = { edges: "S A 2\nA B 2\nB G 5\nS B 6\nS G 10", estimates: "A 6", start: "S", goals: "G" };

/** A* with Manhattan distance never finishes this board. */
export const ENDLESS = { board: "15 2 12 11/14 13 9 5/1 3 8 7/0 10 6 4", goal: "blank-first" };
