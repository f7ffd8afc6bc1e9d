// Keeps the form in the browser's history. An entry's URL has only the problem shown, and its state has the whole form.

/** @import { Settings } from "./problem/form.js" */
import { StoredValue } from "./common/stored-value.js";
import { MAX_LINK_LENGTH, toFragment } from "./link.js";

/** The average time between writes, in milliseconds. WebKit allows 100 in 10 seconds, and the other browsers 200. */
const WRITE_INTERVAL = 150;
/** How many writes may be made at once after a pause. */
const MAX_BURST = 20;

const MAX_STORED_ENTRIES = 10;

/** Holds `unwritten` while the user is away from the page. */
const stored = new StoredValue("entries", "sessionStorage");
/**
 * By key, the settings of entries that are too large for the history, or that the user may have left before they were
 * written.
 * @type {Map<number, Settings>}
 */
const unwritten = new Map(JSON.parse(stored.value || "[]"));
stored.set("");

const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
/** The current entry's key before a reload. WebKit can lose an entry's state if it is written as a reload begins. */
let reloadedKey = navigation?.type === "reload" ? [...unwritten.keys()].at(-1) : undefined;

/** The key of the browser's current entry. It is random, since a counter would repeat those from before a reload. */
let key = 0;
/** @type {Settings} */
let currentSettings = {};
/**
 * The method that will write the current settings, if a write is due.
 * @type {"replaceState" | "pushState" | undefined}
 */
let pendingWrite;
let timer = 0;
/** For rate limiting: a time that each write moves on by WRITE_INTERVAL. */
let busyUntil = 0;

/**
 * Reads the entry that the browser has just gone to.
 * @returns {Settings | undefined} The entry's settings, or undefined for a new link.
 */
export function openEntry() {
  cancelPendingWrite();
  write();
  key = history.state?.key ?? reloadedKey ?? Math.random();
  reloadedKey = undefined;
  return unwritten.get(key) ?? history.state?.settings;
}

/**
 * Replaces the current entry's settings.
 * @param {Settings} settings
 */
export function saveEntry(settings) {
  currentSettings = settings;
  pendingWrite ??= "replaceState";
  if (!timer || busyUntil - performance.now() < MAX_BURST * WRITE_INTERVAL) write();
}

/**
 * Adds an entry, so that Back returns to the settings that were saved last.
 * @param {Settings} settings
 */
export function addEntry(settings) {
  write();
  cancelPendingWrite();
  currentSettings = settings;
  pendingWrite = "pushState";
  write();
}

/** Cancels the pending write. The settings of an entry that is being left are kept in `unwritten` instead. */
function cancelPendingWrite() {
  if (pendingWrite === "replaceState") unwritten.set(key, currentSettings);
  pendingWrite = undefined;
}

/** Makes the pending write, and tries again later if the browser refuses it. */
function write() {
  clearTimeout(timer);
  timer = pendingWrite ? setTimeout(write, WRITE_INTERVAL) : 0;
  if (!pendingWrite) return;
  busyUntil = Math.max(busyUntil, performance.now()) + WRITE_INTERVAL;
  const state = {
    key: pendingWrite === "pushState" ? Math.random() : key,
    revision: Math.random(),
    settings: storable(currentSettings),
  };
  try {
    history[pendingWrite](state, "", toFragment(currentSettings) ?? "#");
  } catch {
    // Past their limit, Firefox and WebKit throw and Chromium does nothing. The timer tries again.
  }
  if (history.state?.revision !== state.revision) return;
  key = state.key;
  pendingWrite = undefined;
  if (Object.values(currentSettings).some(isTooLarge)) unwritten.set(key, currentSettings);
  else unwritten.delete(key);
}

/** @param {string} text */
function isTooLarge(text) {
  return text.length > MAX_LINK_LENGTH;
}

/**
 * The settings, with any text that is too large to store left empty.
 * @param {Settings} settings
 */
function storable(settings) {
  return Object.fromEntries(Object.entries(settings).map(([name, text]) => [name, isTooLarge(text) ? "" : text]));
}

// A reload that has begun ignores later writes, so the current entry is stored even if it seems to be written.
addEventListener("pagehide", () => {
  const others = [...unwritten].filter(([otherKey]) => otherKey !== key).slice(-MAX_STORED_ENTRIES);
  const entries = others.map(([otherKey, settings]) => [otherKey, storable(settings)]);
  stored.set(JSON.stringify([...entries, [key, storable(currentSettings)]]));
});

// Leaving the page would lose a text that is too large to store, so the browser asks first.
addEventListener("beforeunload", (event) => {
  if (Object.values(currentSettings).some(isTooLarge)) event.preventDefault();
});
