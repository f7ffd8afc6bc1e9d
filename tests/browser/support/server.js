// A real server on a free port.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../../", import.meta.url));
export const SCRATCH = `${ROOT}target/browser-tests`;

const PROGRAM = process.env.STARTRACE_SERVER_PROGRAM ?? `${ROOT}target/debug/startrace-server`;

export async function startServer({ flags = [], environment = {}, listen = "127.0.0.1:0" } = {}) {
  const child = spawn(PROGRAM, ["--listen", listen, "--cache-dir", `${SCRATCH}/cache`, "--memory", "2GiB", ...flags], {
    env: { NO_COLOR: "1", ...environment },
    stdio: ["ignore", "ignore", "pipe"],
  });
  const log = [];
  const address = await new Promise((resolve, reject) => {
    child.on("error", reject);
    child.on("exit", () => reject(new Error(`the server exited:\n${log.join("\n")}`)));
    createInterface(child.stderr).on("line", (line) => {
      log.push(line);
      const found = /listening.*address=(\S+)/.exec(line);
      if (found) resolve(found[1]);
    });
  });
  return {
    address,
    url: `http://${address}/`,
    freeze: () => child.kill("SIGSTOP"),
    thaw: () => child.kill("SIGCONT"),
    async stop() {
      if (child.kill("SIGKILL")) await once(child, "exit");
    },
  };
}
