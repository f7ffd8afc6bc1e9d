// The browser's history. An entry's URL holds only the problem that is shown, so its state holds the whole form.

/** @import { Settings } from "./problem/form.js" */
import { Preference } from "./common/preference.js";
import { MAX_LINK_LENGTH, toFragment } from "./link.js";

/** In milliseconds. WebKit allows 100 writes in 10 seconds, and the other browsers 200. */
const WRITE_INTERVAL = 150;

const stored = new Preference("entries", "sessionStorage");
/** @type {Map<number, Settings>} By key: the entries that were left before they were written, or are too large. */
const unwritten = new Map(JSON.parse(stored.value || "[]"));

/** Of the browser's current entry. It is random, since a counter would repeat those from before a reload. */
let key = 0;
/** @type {Settings | undefined} What waits to be written. */
let pending;
let isPendingNew = false;
let timer = 0;

/** @returns {Settings | undefined} Of the entry that the browser has just gone to. Nothing for a new link. */
export function openEntry() {
  setAside();
  write();
  key = history.state?.key ?? Math.random();
  return unwritten.get(key) ?? history.state?.settings;
}

/** @param {Settings} settings */
export function saveEntry(settings) {
  pending = settings;
  if (!timer) write();
}

/** @param {Settings} settings Back then gives those that were saved last. */
export function addEntry(settings) {
  write();
  setAside();
  [pending, isPendingNew] = [settings, true];
  write();
}

function setAside() {
  if (pending && !isPendingNew) unwritten.set(key, pending);
  [pending, isPendingNew] = [undefined, false];
}

function write() {
  clearTimeout(timer);
  timer = pending ? setTimeout(write, WRITE_INTERVAL) : 0;
  if (!pending) return;
  const state = { key: isPendingNew ? Math.random() : key, revision: Math.random(), settings: storable(pending) };
  try {
    history[isPendingNew ? "pushState" : "replaceState"](state, "", toFragment(pending) ?? "#");
  } catch {
    // Past their limit, Firefox and WebKit throw and Chromium does nothing. The timer tries again.
  }
  if (history.state?.revision !== state.revision) return;
  key = state.key;
  if (Object.values(pending).some(isTooLarge)) unwritten.set(key, pending);
  else unwritten.delete(key);
  [pending, isPendingNew] = [undefined, false];
}

/** @param {string} text */
function isTooLarge(text) {
  return text.length > MAX_LINK_LENGTH;
}

/** @param {Settings} settings */
function storable(settings) {
  return Object.fromEntries(Object.entries(settings).map(([name, text]) => [name, isTooLarge(text) ? "" : text]));
}

addEventListener("pagehide", () => {
  const entries = new Map(pending ? [...unwritten, [key, pending]] : unwritten);
  stored.set(JSON.stringify([...entries].map(([key, settings]) => [key, storable(settings)])));
});

addEventListener("beforeunload", (event) => {
  if (Object.values(pending ?? unwritten.get(key) ?? {}).some(isTooLarge)) event.preventDefault();
});
