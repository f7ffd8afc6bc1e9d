// A real HAProxy on a free port, in front of one server.

import { rm, writeFile } from "node:fs/promises";
import { freePort, newFolder, startDaemon } from "./daemon.js";

/**
 * The proxy speaks HTTP/2 to the server, like deploy/haproxy.cfg, which itself needs a fixed port and a DNS name.
 * `rules` are further lines of the configuration.
 */
export async function startProxy(server, rules = []) {
  const [port, folder] = await Promise.all([freePort(), newFolder("haproxy")]);
  const configuration = `
global
    maxconn 100
defaults
    mode http
    timeout connect 2s
    timeout client 1h
    timeout server 1h
    option abortonclose
    retries 0
listen callers
    bind 127.0.0.1:${port}
    http-reuse never
    server replica ${server.address} proto h2
    ${rules.join("\n")}
`;
  await writeFile(`${folder}/haproxy.cfg`, configuration);
  try {
    const stop = await startDaemon("haproxy", ["-db", "-f", `${folder}/haproxy.cfg`], { port });
    return { url: `http://127.0.0.1:${port}/`, stop };
  } finally {
    await rm(folder, { recursive: true });
  }
}
