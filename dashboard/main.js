// Joins the form, the session and the views.

/** @import { SolveResponse } from "./api/types.js" */
import { BoardEditor } from "./problem/board-editor.js";
import { clearFieldError, showFieldError } from "./problem/field-error.js";
import { onEdit, readForm, setField, writeForm } from "./problem/form.js";
import { writePlaces } from "./problem/graph-text.js";
import { NILSSON } from "./problem/presets.js";
import { fromFragment, toFragment } from "./problem/settings.js";
import { Session } from "./search/session.js";
import { Stage } from "./stage/stage.js";
import { showCaption } from "./view/caption.js";
import { showCharts } from "./view/charts.js";
import { button } from "./view/dom.js";
import { setUpHeader, showPreset, showProblem } from "./view/header.js";
import { PathView } from "./view/path.js";
import { listenForShortcuts } from "./view/shortcuts.js";
import { showTables } from "./view/tables.js";
import { Transport } from "./view/transport.js";

/** Playback and the stream redraw the page no more often than this, in milliseconds. The user's own acts do at once. */
const TICK = 80;

/** A visitor with no link is met by a tree of three levels, and not by a lone node. */
const WELCOME_EVENTS = 10;

/** @type {Session} */
let session;
let isStale = true;
let lastFrame = 0;
let lastTick = 0;

const editor = new BoardEditor(search);
const stage = new Stage((places) => {
  setField("places", writePlaces(places));
  history.replaceState(null, "", toFragment(readForm()));
});
const path = new PathView(() => stage.markPath(path.position));
const transport = new Transport(() => session, { onChange: redraw, onReopening: () => stage.revealSubject() });

function load() {
  const linked = fromFragment(location.hash);
  writeForm(linked ?? NILSSON);
  search();
  if (!linked) session.player.headStart = WELCOME_EVENTS;
}

function search() {
  const settings = readForm();
  history.replaceState(null, "", toFragment(settings));
  showPreset(settings);
  clearFieldError();
  editor.stopShuffling();
  session?.recording.cancel();
  const next = new Session(settings, (response) => next === session && update(response));
  session = next;
  redraw();
}

/** @param {SolveResponse} [response] */
function update(response) {
  const { failure } = session.recording;
  if (response?.started?.puzzle) editor.show(response.started.puzzle);
  if (failure && showFieldError(failure)) showProblem(true);
  if (response) isStale = true;
  else redraw();
}

function redraw() {
  isStale = false;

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
  if (now - lastTick > TICK) {
    const hasMoved = !session.practice && session.player.advance(secondsBetween(lastTick, now), transport.rate);
    lastTick = now;
    if (hasMoved || isStale) redraw();
  }
  path.advance(seconds);
  stage.animate(seconds);
}

/**
 * A hidden tab gets no frames, and must not leap ahead when it is shown again.
 * @param {number} before
 * @param {number} now
 */
function secondsBetween(before, now) {
  return Math.min((now - before) / 1000, 0.5);
}

setUpHeader({
  onPreset(settings) {
    history.pushState(null, "", toFragment({ ...settings, mode: readForm().mode }));
    load();
  },
  onTheme: () => stage.readTheme(),
});
onEdit(search);
button("retry", search);
button("restart", search);
listenForShortcuts();
addEventListener("hashchange", load);
load();
requestAnimationFrame(frame);
