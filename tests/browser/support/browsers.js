// Starts Firefox and WebKit under WebDriver. Selenium is given a running driver, so it never looks for a download.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { rm } from "node:fs/promises";
import { createInterface } from "node:readline";
import { WebDriver } from "selenium-webdriver";
import { Executor, HttpClient } from "selenium-webdriver/http/index.js";
import { findProgram, freePort, newFolder, startDaemon } from "./daemon.js";

/**
 * geckodriver turns off updates and telemetry. These preferences stop Firefox's other traffic, and the first turns off
 * DNS altogether.
 */
const OFFLINE = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "browser.region.network.url": "",
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
};

/** Each launcher starts a browser's driver, passes `defer` a function that stops it, and returns the capabilities. */
const LAUNCHERS = {
  async Firefox({ port, home, defer }) {
    const flags = ["--host", "127.0.0.1", "--port", port, "--profile-root", home];
    // Without this, a release of Firefox ignores services.settings.server.
    const environment = { HOME: home, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" };
    defer(await startDaemon("geckodriver", flags, { port, environment }));
    // Under WebDriver, Firefox lifts its limit on writes to `history`. This puts one back.
    const prefs = { ...OFFLINE, "dom.navigation.navigationRateLimit.count": 200 };
    return { "moz:firefoxOptions": { binary: findProgram("firefox-esr"), args: ["-headless"], prefs } };
  },

  async WebKit({ port, home, defer }) {
    const environment = { HOME: home, DISPLAY: await startDisplay(defer), NO_AT_BRIDGE: "1" };
    defer(await startDaemon("WebKitWebDriver", ["--host=127.0.0.1", `--port=${port}`], { port, environment }));
    return {};
  },
};

export const ENGINES = Object.keys(LAUNCHERS);

export async function launch(engine) {
  const [port, home] = await Promise.all([freePort(), newFolder(engine)]);
  const cleanups = [() => rm(home, { recursive: true, maxRetries: 5 })];
  const defer = (cleanup) => cleanups.unshift(cleanup);
  const stop = async () => {
    const errors = [];
    for (const cleanup of cleanups) await cleanup().catch((error) => errors.push(error));
    if (errors.length > 0) throw errors[0];
  };
  try {
    const capabilities = await LAUNCHERS[engine]({ port, home, defer });
    const driver = WebDriver.createSession(new Executor(new HttpClient(`http://127.0.0.1:${port}`)), capabilities);
    await driver.getSession();
    defer(() => driver.quit());
    await driver.manage().setTimeouts({ script: 90_000 });
    return { driver, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** Starts a virtual display, since WebKitGTK has no headless mode. */
async function startDisplay(defer) {
  const flags = ["-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp"];
  const child = spawn(findProgram("Xvfb"), flags, { stdio: ["ignore", "pipe", "ignore"] });
  defer(async () => child.kill() && once(child, "exit"));
  for await (const number of createInterface(child.stdout)) return `:${number}`;
  throw new Error("Xvfb did not start");
}
