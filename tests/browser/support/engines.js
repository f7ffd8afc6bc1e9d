// Tests that run in both Firefox and WebKit. An uncaught error, or a breach of the page's security policy, fails them.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { ENGINES, launch } from "./browsers.js";
import { startRelay } from "./relay.js";
import { startServer } from "./server.js";
import { Tab } from "./tab.js";

const browsers = {};
let server;

before(async () => (server = await startServer()));
after(() => Promise.allSettled([server, ...Object.values(browsers)].map(async (started) => (await started).stop())));

/** Declares a test for each engine. Its body gets a blank `Tab` of 1280x720. */
export function engineTest(name, body) {
  for (const engine of ENGINES) {
    test(`${engine}: ${name}`, { timeout: 120_000 }, async (context) => {
      const { driver } = await (browsers[engine] ??= launch(engine));
      const relay = await startRelay(server);
      context.after(async () => {
        relay.stop();
        await driver.get("about:blank");
      });
      const tab = new Tab(driver, relay.url);
      await tab.resize(1280, 720);
      try {
        await body(tab, engine);
      } finally {
        assert.equal(await tab.errors(), "");
      }
    });
  }
}
