// A third-party client: a page on another origin that streams with @connectrpc/connect-web.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, before, test } from "node:test";
import { buildSync } from "esbuild";
import { launchChromium } from "./support/chromium.js";
import { ROOT, SCRATCH, startServer } from "./support/server.js";

const MODULES = `${ROOT}tests/browser/node_modules`;
const STUBS = `${SCRATCH}/stubs`;

const CLIENT = `
  import { createClient } from "@connectrpc/connect";
  import { createGrpcWebTransport } from "@connectrpc/connect-web";
  import { SearchService } from "./startrace/v1/search_pb.js";
  window.connect = (baseUrl) => createClient(SearchService, createGrpcWebTransport({ baseUrl }));
`;

let browser, server, allowedSite, otherSite;

function bundleClient() {
  const plugin = { local: `${MODULES}/.bin/protoc-gen-es`, out: STUBS, opt: "target=js" };
  const template = JSON.stringify({ version: "v2", plugins: [plugin] });
  execFileSync(`${MODULES}/.bin/buf`, ["generate", `${ROOT}proto`, "--template", template]);
  const stdin = { contents: CLIENT, resolveDir: STUBS };
  return buildSync({ stdin, bundle: true, write: false, nodePaths: [MODULES] }).outputFiles[0].text;
}

async function startSite(script) {
  const site = createServer((request, response) => {
    const isScript = request.url === "/client.js";
    response.setHeader("content-type", isScript ? "text/javascript" : "text/html");
    response.end(isScript ? script : '<!doctype html><script src="client.js"></script>');
  });
  await once(site.listen(0, "127.0.0.1"), "listening");
  return { origin: `http://127.0.0.1:${site.address().port}`, stop: () => site.close() };
}

before(async () => {
  const script = bundleClient();
  [browser, allowedSite, otherSite] = await Promise.all([launchChromium(), startSite(script), startSite(script)]);
  server = await startServer({ flags: ["--allow-origin", allowedSite.origin] });
});
after(() => Promise.all([browser?.close(), server?.stop(), allowedSite?.stop(), otherSite?.stop()]));

/** Streams from a page of `site`, until the end or the first update of the kind `until`. */
async function solveFrom(site, puzzle, until) {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.goto(site.origin);
  const outcome = await page.evaluate(
    async ([url, puzzle, until]) => {
      const outcome = { kinds: [], eventCount: 0 };
      try {
        for await (const { update } of window.connect(url).solve({ problem: { case: "puzzle", value: puzzle } })) {
          outcome.kinds.push(update.case);
          outcome.eventCount += update.value.events?.length ?? 0;
          outcome.moves = update.value.path?.moves.join("");
          if (update.case === until) break;
        }
      } catch (error) {
        outcome.failure = { code: error.code, message: error.rawMessage };
      }
      return outcome;
    },
    [server.url, puzzle, until],
  );
  await page.close();
  return { ...outcome, errors };
}

const NILSSON = { start: "283164705", goal: "snail" };

test("an allowed origin reads a whole search over gRPC-Web", async () => {
  const { kinds, eventCount, moves, failure, errors } = await solveFrom(allowedSite, NILSSON);
  assert.deepEqual([failure, errors], [undefined, []]);
  assert.deepEqual([kinds[0], kinds.at(-1), eventCount, moves], ["started", "result", 6, "UULDR"]);
});

test("updates arrive while the search is still running", { timeout: 15_000 }, async () => {
  const endless = { start: "15 2 12 11/14 13 9 5/1 3 8 7/0 10 6 4", goal: "blank-first", heuristic: 2 };
  const { kinds, errors } = await solveFrom(allowedSite, endless, "progress");
  assert.deepEqual([kinds.at(-1), errors], ["progress", []]);
});

test("an allowed origin can read why a request was refused", async () => {
  const { failure } = await solveFrom(allowedSite, { start: "283164708" });
  assert.equal(failure.code, 3);
  assert.match(failure.message, /^puzzle\.start: tile 8 appears twice/);
});

test("another origin reads nothing", async () => {
  const { kinds, errors } = await solveFrom(otherSite, NILSSON);
  assert.deepEqual(kinds, []);
  assert.match(errors.join("\n"), /blocked by CORS policy/);
});
