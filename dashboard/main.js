// Joins the form, the session and the views.

/** @import { Settings } from "./problem/form.js" */
import { button } from "./common/dom.js";
import { withExamples, withText } from "./domain/index.js";
import { saveEntry, savedEntry } from "./history.js";
import { fromFragment } from "./link.js";
import { clearFieldError, focusFieldError, showFieldError } from "./problem/field-error.js";
import {
  form,
  readForm,
  requestSearch,
  searchOnEdit,
  showDefaultCheck,
  showWhatApplies,
  writeForm,
} from "./problem/form.js";
import { NILSSON } from "./problem/presets.js";
import { Session } from "./session.js";
import { showCaption } from "./view/caption.js";
import { showCharts } from "./view/charts.js";
import { dismissFile, listenForFiles } from "./view/files.js";
import { setUpGrading } from "./view/grading.js";
import { setUpHeader, showPreset, showProblem } from "./view/header.js";
import { PathView } from "./view/path.js";
import { listenForShortcuts } from "./view/shortcuts.js";
import { Stage } from "./view/stage.js";
import { showTables } from "./view/tables.js";
import { Transport } from "./view/transport.js";

/** Playback and the stream redraw the page no more often than this, in milliseconds. User input does so at once. */
const TICK = 80;
/** The same for a long recording, where hundreds of nodes change in each tick, and nothing eases between ticks. */
const LONG_TICK = 30;

/** With no link, the page opens on a tree of three levels, and not on a single node. */
const INITIAL_EVENTS = 10;

/** @type {Session} */
let session;
/** @type {Session | undefined} The first search of a new text. What it lacks gets the focus. */
let openedSession;
/** @type {string[]} The fields with a new text that the server has yet to read. */
let openedFields = [];
let isDirty = true;
let lastFrame = 0;
let lastTick = 0;

const stage = new Stage(updateLink);
const path = new PathView(() => stage.markPath(path.position));
const transport = new Transport(() => session, { onChange: redraw, onReopening: () => stage.revealSubject() });

function load() {
  const [saved, linked] = [savedEntry(), fromFragment(location.hash)];
  dismissFile();
  openedFields = [];
  writeForm(saved ?? withExamples(linked ?? NILSSON));
  requestSearch();
  if (!saved && !linked) session.player.minPosition = INITIAL_EVENTS;
}

/** @param {Settings} changes They make a new entry in the history, so that Back restores the form as it is now. */
function navigate(changes) {
  updateLink();
  saveEntry({ ...readForm(), ...changes }, "pushState");
  load();
}

/**
 * @param {string} field
 * @param {string} text
 */
function open(field, text) {
  const unread = openedFields;
  navigate(withText(field, text));
  if (text === "") return;
  openedFields = [...unread, field];
  openedSession = session;
}

function updateLink() {
  saveEntry(readForm());
}

function search() {
  const settings = readForm();
  updateLink();
  showPreset(settings);
  clearFieldError();
  session?.recording.cancel();
  const next = new Session(settings, {
    onChange: () => next === session && update(),
    onStream: () => (isDirty = true),
  });
  session = next;
  redraw();
}

function update() {
  // The first session brings the list of options.
  showWhatApplies();
  const { reading, recording } = session;
  if (recording.failure && showFieldError(recording.failure)) {
    showProblem(true);
    if (session === openedSession) focusFieldError();
  }
  const implied = reading ? openedFields.splice(0).map((field) => reading.impliedBy?.[field]) : [];
  if (!implied.some(Boolean)) return redraw();
  writeForm(Object.assign({}, ...implied));
  requestSearch();
}

function redraw() {
  isDirty = false;

  showDefaultCheck(session.recording.repeatCheck);
  showCaption(session);
  showTables(session);
  showCharts(session);
  transport.show(session);
  stage.show(session);
  path.show(session);
}

/** @param {number} now */
function frame(now) {
  requestAnimationFrame(frame);
  const seconds = secondsBetween(lastFrame, now);
  lastFrame = now;
  // The player moves only just before a redraw, so that the stage never holds a tree newer than its layout.
  if (now - lastTick > (session.recording.events.isLong ? LONG_TICK : TICK)) {
    const hasMoved = !session.practice && session.player.advance(secondsBetween(lastTick, now), transport.rate);
    lastTick = now;
    if (hasMoved || isDirty) redraw();
  }
  path.advance(seconds);
  stage.animate(seconds);
}

/**
 * A hidden tab gets no frames, and must not skip ahead when it is shown again.
 * @param {number} before
 * @param {number} now
 */
function secondsBetween(before, now) {
  return Math.min((now - before) / 1000, 0.5);
}

setUpHeader({
  onPreset: (settings) => navigate(withExamples({ ...settings, mode: readForm().mode })),
  onTheme: () => stage.readTheme(),
});
setUpGrading(() => session);
form.addEventListener("search", search);
form.addEventListener("revise", (event) => navigate(/** @type {CustomEvent<Settings>} */ (event).detail));
searchOnEdit();
button("retry", requestSearch);
button("restart", requestSearch);
listenForShortcuts();
listenForFiles(open);
addEventListener("popstate", load);
load();
requestAnimationFrame(frame);
