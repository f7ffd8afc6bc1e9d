// Keys that press a button from anywhere on the page. Each button names its own in aria-keyshortcuts.

/** @type {Record<string, string>} The keys that aria-keyshortcuts spells out. */
const SHORTCUT_NAMES = { " ": "Space", "+": "Plus" };

/** True if the focus was last moved by a click or a tap, and not by the keyboard. */
let isFocusFromPointer = false;

export function listenForShortcuts() {
  document.addEventListener("pointerdown", () => (isFocusFromPointer = true));
  document.addEventListener("keydown", (event) => {
    const { target } = event;
    if (event.key === "Tab") isFocusFromPointer = false;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!(target instanceof HTMLElement) || targetUsesKey(target, event.key)) return;
    const key = SHORTCUT_NAMES[event.key] ?? event.key;
    const buttons = document.querySelectorAll(`button[aria-keyshortcuts~="${CSS.escape(key)}" i]`);
    const button = [...buttons].find((candidate) => !candidate.closest("[hidden]"));
    // A presenter's remote sends keys that are not shortcuts. They must not operate a control that was last clicked.
    const isStrayKey =
      isFocusFromPointer &&
      /^(.|Space|Arrow.*|Page.*|Home|End)$/.test(key) &&
      target.matches("button, select, input, summary");
    if (button || isStrayKey || (buttons.length > 0 && target.matches("select, input"))) event.preventDefault();
    // Firefox would click the control when Space is released, and any key would give it a focus ring.
    if (isStrayKey && !target.matches(":read-write, [type=range]")) target.blur();
    if (button instanceof HTMLElement) button.click();
  });
}

/**
 * Whether the element that has the focus has its own use for the key. A presenter's remote sends Page Up and Page
 * Down, or the left and right arrows.
 * @param {HTMLElement} target
 * @param {string} key
 */
function targetUsesKey(target, key) {
  if (target.closest("dialog, textarea")) return true;
  if (key.startsWith("Page")) return false;
  if (target.matches(":read-write")) return true;
  const isNavigation = /^(Arrow|Home|End)/.test(key);
  if (target.matches("[type=range]")) return isNavigation;
  if (isFocusFromPointer) return false;
  if (target.matches("select")) return !/^Arrow(Left|Right)/.test(key);
  return key === " " ? target.matches("button, summary, input") : isNavigation && target.matches("[type=radio]");
}
