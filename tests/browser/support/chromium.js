import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export function launchChromium() {
  const candidates = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error("chromium is not on PATH; install it, or set CHROMIUM to the program");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", "--enable-precise-memory-info"] });
}
