// The browser's history. An entry's URL holds only the problem that is shown, so its state holds the whole form.

/** @import { Settings } from "./problem/form.js" */
import { Preference } from "./common/preference.js";
import { MAX_LINK_LENGTH, toFragment } from "./link.js";

/** In milliseconds. WebKit allows 100 writes in 10 seconds, and the other browsers 200. */
const WRITE_INTERVAL = 150;
/** After a pause, so many are written with no wait. */
const BURST = 20;

const MAX_STORED_ENTRIES = 10;

/** It lasts from leaving the page until coming back. */
const stored = new Preference("entries", "sessionStorage");
/** @type {Map<number, Settings>} By key: the entries that may have been left before they were written, or are too large. */
const unwritten = new Map(JSON.parse(stored.value || "[]"));
stored.set("");

const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
/** WebKit can lose an entry's state if it is written as a reload begins. */
let reloadedKey = navigation?.type === "reload" ? [...unwritten.keys()].at(-1) : undefined;

/** Of the browser's current entry. It is random, since a counter would repeat those from before a reload. */
let key = 0;
/** @type {Settings} */
let current = {};
/** @type {"replaceState" | "pushState" | undefined} How the current settings are yet to be written. */
let pending;
let timer = 0;
/** When the writes so far would have ended, at one for each interval. */
let busyUntil = 0;

/** @returns {Settings | undefined} Of the entry that the browser has just gone to. Nothing for a new link. */
export function openEntry() {
  setAside();
  write();
  key = history.state?.key ?? reloadedKey ?? Math.random();
  reloadedKey = undefined;
  return unwritten.get(key) ?? history.state?.settings;
}

/** @param {Settings} settings */
export function saveEntry(settings) {
  current = settings;
  pending ??= "replaceState";
  if (!timer || busyUntil - performance.now() < BURST * WRITE_INTERVAL) write();
}

/** @param {Settings} settings Back then gives those that were saved last. */
export function addEntry(settings) {
  write();
  setAside();
  [current, pending] = [settings, "pushState"];
  write();
}

function setAside() {
  if (pending === "replaceState") unwritten.set(key, current);
  pending = undefined;
}

function write() {
  clearTimeout(timer);
  timer = pending ? setTimeout(write, WRITE_INTERVAL) : 0;
  if (!pending) return;
  busyUntil = Math.max(busyUntil, performance.now()) + WRITE_INTERVAL;
  const state = {
    key: pending === "pushState" ? Math.random() : key,
    revision: Math.random(),
    settings: storable(current),
  };
  try {
    history[pending](state, "", toFragment(current) ?? "#");
  } catch {
    // Past their limit, Firefox and WebKit throw and Chromium does nothing. The timer tries again.
  }
  if (history.state?.revision !== state.revision) return;
  [key, pending] = [state.key, undefined];
  if (Object.values(current).some(isTooLarge)) unwritten.set(key, current);
  else unwritten.delete(key);
}

/** @param {string} text */
function isTooLarge(text) {
  return text.length > MAX_LINK_LENGTH;
}

/** @param {Settings} settings */
function storable(settings) {
  return Object.fromEntries(Object.entries(settings).map(([name, text]) => [name, isTooLarge(text) ? "" : text]));
}

// A reload that has begun ignores later writes, so the current entry is stored even if it seems to be written.
addEventListener("pagehide", () => {
  const others = [...unwritten].filter(([other]) => other !== key).slice(-MAX_STORED_ENTRIES);
  stored.set(JSON.stringify([...others.map(([key, settings]) => [key, storable(settings)]), [key, storable(current)]]));
});

addEventListener("beforeunload", (event) => Object.values(current).some(isTooLarge) && event.preventDefault());
