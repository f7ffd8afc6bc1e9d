// Starts third-party programs, such as HAProxy and the browsers' drivers, that listen on a loopback port.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ROOT, SCRATCH } from "./server.js";

const START_TIMEOUT = 30_000;

export function findProgram(name) {
  const folders = [...process.env.PATH.split(delimiter), "/usr/sbin", `${ROOT}target/tools/conda/bin`];
  const path = folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
  if (!path) throw new Error(`${name} is not on PATH; .ci/install installs it`);
  return path;
}

export async function newFolder(name) {
  await mkdir(SCRATCH, { recursive: true });
  return mkdtemp(`${SCRATCH}/${name}-`);
}

export async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

/** Starts a program, waits until it listens on the port, and returns a function that stops it. */
export async function startDaemon(name, flags, { port, environment = {} }) {
  const child = spawn(findProgram(name), flags, {
    env: { PATH: process.env.PATH, ...environment },
    stdio: ["ignore", "ignore", "pipe"],
  });
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  const stop = async () => {
    if (child.kill()) await once(child, "exit");
    // A process that it started may still hold the pipe, which would keep Node running.
    child.stderr.destroy();
  };
  const deadline = Date.now() + START_TIMEOUT;
  while (!(await isListening(port))) {
    if (child.exitCode !== null || Date.now() > deadline) {
      await stop();
      throw new Error(`${name} did not start:\n${log}`);
    }
    await sleep(25);
  }
  return stop;
}

function isListening(port) {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(() => true)
    .catch(() => false)
    .finally(() => socket.destroy());
}
