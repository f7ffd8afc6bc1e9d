// Nothing that is typed, dragged or picked is lost, through Back, Forward, a reload or a failure.

import assert from "node:assert/strict";
import {
  ENDLESS,
  EXPECTS_REFUSALS,
  REOPENING,
  boardOf,
  chooseRadio,
  eventually,
  field,
  hasValue,
  pageTest,
  placeOf,
  pressButton,
  seek,
  shows,
  showsFirstCaption,
  pickCorrectly,
  textOf,
  visit,
} from "../support/dashboard.js";

const PRACTICE = { ...REOPENING, mode: "practise" };

pageTest(
  "what is typed for one kind of problem outlasts all that is done with another",
  EXPECTS_REFUSALS,
  async (page) => {
    const typed = { Graph: ["edges", "S X 1\nX G 1"], Puzzle: ["board", "283104765"], Grid: ["map", "S.G"] };
    await page.goto("/");
    for (const [kind, [name, text]] of Object.entries(typed)) {
      await chooseRadio(page, kind);
      await field(page, name).fill(text);
    }
    await field(page, "mapWidth").fill("31");
    const isAllThere = async (...except) => {
      for (const [name, text] of Object.values(typed)) if (!except.includes(name)) await hasValue(page, name, text);
      await hasValue(page, "mapWidth", "31");
    };
    await page.reload();
    await isAllThere();
    await pressButton(page, "Nilsson");
    await pressButton(page, "Shuffle");
    await eventually(async () => (await field(page, "board").inputValue()) !== "2 8 3/1 6 4/7 0 5", true);
    await page.reload();
    await isAllThere("board");
    await page.goBack();
    await hasValue(page, "board", "2 8 3/1 6 4/7 0 5");
    await page.goBack();
    await isAllThere();
    await visit(page, { board: "123456708" });
    await isAllThere("board");

    await chooseRadio(page, "Graph");
    await field(page, "edges").fill("");
    await page.reload();
    await shows(page, "#field-error", /at least one edge/);
    await hasValue(page, "board", "123456708");
    await page.goto("about:blank");
    await page.goBack();
    await hasValue(page, "map", "S.G");
  },
);

pageTest(
  "an edge is kept and copied at once, even while the history refuses writes",
  { permissions: ["clipboard-read", "clipboard-write"] },
  async (page) => {
    await visit(page, REOPENING);
    await showsFirstCaption(page, /^Start/);
    await page.evaluate(() => {
      history.replaceState = () => {
        throw new DOMException("Too many calls", "SecurityError");
      };
    });
    await field(page, "edges").fill("S A 1\nA G 77");
    await pressButton(page, "Copy link");
    await eventually(() => page.evaluate(() => navigator.clipboard.readText()), /A\+G\+77/);
    assert.doesNotMatch(new URL(page.url()).hash, /77/);
    await page.reload();
    await hasValue(page, "edges", "S A 1\nA G 77");
    await eventually(() => page.url(), /A\+G\+77/);
  },
);

pageTest("typing writes to the history less often than WebKit allows", EXPECTS_REFUSALS, async (page) => {
  await visit(page, REOPENING);
  await showsFirstCaption(page, /^Start/);
  const { count, seconds } = await page.evaluate(async () => {
    const write = history.replaceState;
    const began = performance.now();
    const { edges } = document.forms.problem;
    let count = 0;
    history.replaceState = (...values) => ((count += 1), write.apply(history, values));
    for (let index = 0; index < 100; index += 1) {
      edges.value = `S A 1\nA G ${index}`;
      edges.dispatchEvent(new Event("input", { bubbles: true }));
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    return { count, seconds: (performance.now() - began) / 1000 };
  });
  assert.ok(count <= 30 + 7 * seconds, `${count} writes in ${seconds} s`);
  await eventually(() => page.url(), /A\+G\+99&/);
});

pageTest("a dragged node stays where it was put", async (page) => {
  await visit(page, REOPENING);
  await showsFirstCaption(page, /^Start/);
  const { x, y } = await placeOf(page, "A");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 150, y + 20);
  await page.mouse.up();
  const places = await field(page, "places").inputValue();
  assert.match(places, /^A /m);
  await page.reload();
  await hasValue(page, "places", places);
});

pageTest(
  "the Start picture is of the typed board, whatever is in error, or else it is empty",
  EXPECTS_REFUSALS,
  async (page) => {
    await visit(page, { board: "123456708", goal: "board", goalBoard: "123456780" });
    await showsFirstCaption(page, /^Start/);
    await field(page, "goalBoard").fill("12345");
    await field(page, "board").fill("283164705");
    await page.locator("#start-board").getByText("8").click();
    await hasValue(page, "board", "283164705");
    await eventually(() => boardOf(page, "#start-board"), "2 8 3/1 6 4/7 0 5");
    assert.equal(await page.locator("#goal-board .tile").count(), 0);
    await page.locator("#start-board").getByText("6").click();
    await hasValue(page, "board", "2 8 3/1 0 4/7 6 5");

    await field(page, "board").fill("2 8 3/1 1");
    await eventually(() => page.locator("#start-board .tile").count(), 0);
    await page.locator("#start-board").press("ArrowUp");
    await hasValue(page, "board", "2 8 3/1 1");
  },
);

pageTest("picks come back with their problem, and only Start again erases them", async (page) => {
  await visit(page, PRACTICE);
  await pickCorrectly(page, "S");
  await page.locator('#open-rows [data-state="A"]').click();
  await shows(page, "#score", "1 right, 1 mistake");
  await pickCorrectly(page, "B");
  await page.reload();
  await shows(page, "#score", "2 right, 1 mistake");

  await field(page, "estimates").fill("A 1");
  await shows(page, "#score", "0 right, 0 mistakes");
  await shows(page, "#note-text", "Your picks are kept with the problem as it was.");
  await pressButton(page, "Go back");
  await hasValue(page, "estimates", "A 6");
  await shows(page, "#score", "2 right, 1 mistake");
  await page.goForward();
  await hasValue(page, "estimates", "A 1");
  await page.goBack();

  await chooseRadio(page, "Watch");
  await showsFirstCaption(page, /^Start/);
  await chooseRadio(page, "Practise");
  await shows(page, "#score", "2 right, 1 mistake");
  await pressButton(page, "Undo");
  await pickCorrectly(page, "B", "A");
  await pressButton(page, "Start again");
  await page.reload();
  await shows(page, "#caption", /Your turn/);
  await shows(page, "#score", "0 right, 0 mistakes");
});

pageTest("Try again makes the pick that failed", { expectedErrors: /net::ERR_/ }, async (page) => {
  await visit(page, PRACTICE);
  await pickCorrectly(page, "S");
  await page.route("**/v1/grade-trace", (route) => route.abort(), { times: 1 });
  await page.locator('#open-rows [data-state="B"]').click();
  await shows(page, "#caption", /cannot be reached/);
  await pressButton(page, "Try again");
  await shows(page, "#score", "2 right, 0 mistakes");
});

pageTest("Try again reads on from the last event, and keeps the place", async (page) => {
  await page.route(
    "**/v1/solve",
    async (route) => {
      const response = await route.fetch({
        postData: {
          puzzle: { start: ENDLESS.board, goal: ENDLESS.goal },
          strategy: { algorithm: "ALGORITHM_A_STAR" },
          detail: "DETAIL_FULL",
          openPositions: true,
          maxEvents: 30,
          limits: { maxExpansions: 20 },
        },
      });
      await route.fulfill({ response, body: (await response.text()).replace(/\{"result".*\n/, "") });
    },
    { times: 1 },
  );
  await visit(page, { ...ENDLESS, maxExpansions: 20 });
  await shows(page, "#caption", /connection to the server was lost/);
  await seek(page, 7);
  await shows(page, "#position", "7 / 30");
  await pressButton(page, "Try again");
  await shows(page, "#position", /^7 \/ [4-9]\d$/);
  await seek(page, "end");
  const resumed = await textOf(page, "#inspector");
  await page.reload();
  await seek(page, "end");
  await shows(page, "#inspector", resumed);
});
