// Back, Forward, a reload and the address bar. Both engines throw when `history` is written too often.

import { engineTest } from "../support/engines.js";
import { eventually } from "../support/retry.js";

const GRAPH = { edges: "S A 1\nA G 2", start: "S", goals: "G" };
const EDGES = "[name=edges]";
const EDIT_COUNT = 300;

/** How long the address bar may lag, in milliseconds. Both engines count the writes of the last 10 seconds. */
const LINK_TIMEOUT = 12_000;

function linkHas(tab, name, expected) {
  const read = () => tab.run((name) => new URLSearchParams(location.hash.slice(1)).get(name) ?? "", name);
  return eventually(read, expected, LINK_TIMEOUT);
}

engineTest("Back and Forward go between a link and an example", async (tab) => {
  await tab.visit(GRAPH);
  await tab.shows("#graph-summary", /3 nodes/);
  await tab.click("#presets button:nth-child(3)");
  await tab.shows("#graph-summary", /20 nodes/);
  await tab.driver.navigate().back();
  await tab.holds(EDGES, GRAPH.edges);
  await tab.shows("#graph-summary", /3 nodes/);
  await tab.driver.navigate().forward();
  await tab.holds("[name=start]", "Arad");
  await tab.shows("#graph-summary", /20 nodes/);
});

engineTest("a reload keeps the problem", async (tab) => {
  await tab.visit(GRAPH);
  await tab.fill(EDGES, "S A 1\nA B 1\nB G 1");
  await tab.shows("#graph-summary", /4 nodes/);
  await tab.reload();
  await tab.holds(EDGES, "S A 1\nA B 1\nB G 1");
  await tab.shows("#graph-summary", /4 nodes/);
});

engineTest("a reload at once after typing keeps the text", async (tab) => {
  await tab.visit(GRAPH);
  await tab.shows("#graph-summary", /3 nodes/);
  // The driver's own reload could come after the page has seen a pause in the typing.
  await tab.run(() => addEventListener("keyup", ({ key }) => key === "9" && location.reload()));
  await tab.reload(() => tab.fill(EDGES, "S G 9"));
  await tab.holds(EDGES, "S G 9");
});

engineTest("the link catches up with a burst of edits", async (tab) => {
  await tab.visit(GRAPH);
  await tab.shows("#graph-summary", /3 nodes/);
  await tab.run(async (editCount) => {
    const { edges, undirected } = document.getElementById("problem").elements;
    for (let cost = 1; cost <= editCount; cost += 1) {
      edges.value = `S G ${cost}`;
      edges.dispatchEvent(new Event("input", { bubbles: true }));
      // A choice takes effect at once, where typing waits for a pause.
      undirected.click();
      await new Promise((resolve) => setTimeout(resolve));
    }
  }, EDIT_COUNT);
  await linkHas(tab, "edges", `S G ${EDIT_COUNT}`);
});

engineTest("the link catches up with a burst of clicks on examples", async (tab) => {
  await tab.visit(GRAPH);
  await tab.shows("#graph-summary", /3 nodes/);
  await tab.run((editCount) => {
    const examples = document.querySelectorAll("#presets button");
    for (let count = 1; count < editCount; count += 1) examples[count % 2].click();
    examples[2].click();
  }, EDIT_COUNT);
  await linkHas(tab, "start", "Arad");
  await tab.shows("#graph-summary", /20 nodes/);
});
