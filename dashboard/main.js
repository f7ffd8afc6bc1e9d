// Joins the form, the session and the views.

/** @import { Settings } from "./problem/form.js" */
import { button } from "./common/dom.js";
import { shorten } from "./common/format.js";
import { switchLanguage, t, translatePage } from "./common/language.js";
import { DOMAINS, withText, withoutOthers } from "./domain/index.js";
import { addEntry, openEntry, saveEntry } from "./history.js";
import { fromUrl } from "./link.js";
import { clearFieldError, focusFieldError, showFieldError } from "./problem/field-error.js";
import {
  form,
  listenForEdits,
  readForm,
  requestEdit,
  requestSearch,
  showDefaultCheck,
  showWhatApplies,
  writeForm,
} from "./problem/form.js";
import { NILSSON } from "./problem/presets.js";
import { Session } from "./session.js";
import { showCaption } from "./view/caption.js";
import { showCharts } from "./view/charts.js";
import { abandonFile, listenForFiles } from "./view/files.js";
import { setUpGrading } from "./view/grading.js";
import { setUpHeader, showPreset, showProblem } from "./view/header.js";
import { hideNote, rewriteNote, showNote } from "./view/note.js";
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
/** @type {Session | undefined} The last whose picks were left in an entry of their own. */
let leftSession;
/** @type {Session | undefined} The first search of a new text. What it lacks gets the focus. */
let openedSession;
/** @type {string[]} The fields with a new text that the server has yet to read. */
let openedFields = [];
/**
 * The last link that was opened.
 * @type {{session: Session, unused: () => string[], reportedCount?: number} | undefined}
 */
let linked;
let isDirty = true;
let lastFrame = 0;
let lastTick = 0;

const stage = new Stage();
const path = new PathView(() => stage.markPath(path.position));
const transport = new Transport(() => session, { onChange: redraw, onSeek: (isJump) => stage.revealSubject(isJump) });

/** Shows the history's current entry. */
function load() {
  const saved = openEntry();
  const link = saved ? undefined : fromUrl(location);
  show(saved ?? link?.settings ?? withoutOthers(NILSSON));
  if (!saved && !link) session.player.target = INITIAL_EVENTS;
  linked = link && { session, unused: link.unused };
  reportLink();
}

/** Which options apply is known only once the server has listed them, so this is called again. */
function reportLink() {
  const parts = linked?.session === session ? linked.unused() : [];
  if (!linked || parts.length === (linked.reportedCount ?? 0)) return;
  linked.reportedCount = parts.length;
  const list = shorten(parts.map((part) => `“${shorten(part, 60)}”`).join(" "), 400);
  showNote(() => t`This part of the link could not be used: ${list}`, { isError: true });
}

/** @param {Settings} settings Some or all of them. */
function show(settings) {
  abandonFile();
  hideNote();
  openedFields = [];
  writeForm(settings);
  requestSearch();
}

/** @param {Settings} changes They make a new entry in the history, so that Back restores the form as it is now. */
function navigate(changes) {
  const hadPicks = session.hasPicks;
  addEntry({ ...readForm(), ...changes });
  show(changes);
  if (hadPicks) offerPicks();
}

/** @param {boolean} changesProblem */
function save(changesProblem) {
  if (!changesProblem || !session.hasPicks || session === leftSession) return saveEntry(readForm());
  leftSession = session;
  addEntry(readForm());
  offerPicks();
}

function offerPicks() {
  showNote(picksAreKept, { canGoBack: true });
}

function picksAreKept() {
  return t`Your picks are kept with the problem as it was.`;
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

function search() {
  const settings = readForm();
  saveEntry(settings);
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

/** The server's words must change too, so it is asked again, unless the user has stopped the search. */
function changeLanguage() {
  const { target, isPlaying } = session.player;
  switchLanguage();
  rewriteNote();
  if (session.recording.status === "cancelled") {
    showPreset(readForm());
    return redraw();
  }
  requestSearch();
  Object.assign(session.player, { target, isPlaying });
}

function update() {
  // The first session brings the list of options.
  showWhatApplies();
  reportLink();
  const { reading, fault } = session;
  if (fault && showFieldError(fault)) {
    showProblem(true);
    if (session === openedSession) focusFieldError();
  }
  if (session.hasPicks && session !== leftSession) hideNote(picksAreKept);
  const implied = reading ? openedFields.splice(0).map((field) => reading.impliedBy?.[field]) : [];
  if (implied.some(Boolean)) requestEdit(Object.assign({}, ...implied));
  else redraw();
}

function redraw() {
  isDirty = false;
  // Playback only moves the player's target. The replay catches up here, just before the views lay it out.
  session.player.catchUp();
  showDefaultCheck(session.recording.repeatCheck);
  showCaption(session);
  showCharts(session);
  transport.show(session);
  stage.show(session);
  path.show(session);
  // Last, since they scroll within the room that the others leave.
  showTables(session);
}

/** @param {number} now */
function frame(now) {
  requestAnimationFrame(frame);
  const seconds = secondsBetween(lastFrame, now);
  lastFrame = now;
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

translatePage();
setUpHeader({
  onPreset: (settings) => navigate(withoutOthers({ ...settings, mode: readForm().mode })),
  onTheme: () => stage.readTheme(),
});
setUpGrading(() => session);
form.addEventListener("edit", (event) => save(/** @type {CustomEvent<boolean>} */ (event).detail));
form.addEventListener("search", search);
form.addEventListener("revise", (event) => navigate(/** @type {CustomEvent<Settings>} */ (event).detail));
listenForEdits();
button("language", changeLanguage);
button("retry", () => session.retry());
listenForShortcuts();
listenForFiles(open);
addEventListener("popstate", load);
// So that switching to another kind of problem shows something.
for (const { example } of DOMAINS) writeForm(example);
load();
requestAnimationFrame(frame);
