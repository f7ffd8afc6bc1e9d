// Keys that press a button from anywhere on the page. Each button names its own in aria-keyshortcuts.

/** The focus was left where it is by a click or a tap, and not put there by the keyboard. */
let isPointing = false;

export function listenForShortcuts() {
  document.addEventListener("pointerdown", () => (isPointing = true));
  document.addEventListener("keydown", (event) => {
    const { target } = event;
    if (event.key === "Tab") isPointing = false;
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!(target instanceof HTMLElement) || isFor(target, event.key)) return;
    const key = event.key === " " ? "Space" : event.key === "+" ? "Plus" : event.key;
    const buttons = document.querySelectorAll(`button[aria-keyshortcuts~="${CSS.escape(key)}" i]`);
    const button = [...buttons].find((candidate) => !candidate.closest("[hidden]"));
    // A remote has keys that press nothing here, and they still must not work a control.
    const isLeftOver =
      isPointing && /^(.|Space|Arrow.*|Page.*|Home|End)$/.test(key) && target.matches("button, select, input, summary");
    if (button || isLeftOver || (buttons.length > 0 && target.matches("select, input"))) event.preventDefault();
    // Firefox would click it when Space comes up, and any key gives it a focus ring.
    if (isLeftOver && !target.matches(":read-write, [type=range]")) target.blur();
    if (button instanceof HTMLElement) button.click();
  });
}

/**
 * Whether the element that has the focus has its own use for the key. A presenter's remote sends Page Up and Page
 * Down, or the left and right arrows.
 * @param {HTMLElement} target
 * @param {string} key
 */
function isFor(target, key) {
  if (target.closest("dialog, textarea")) return true;
  if (key.startsWith("Page")) return false;
  if (target.matches(":read-write")) return true;
  const isNavigation = /^(Arrow|Home|End)/.test(key);
  if (target.matches("[type=range]")) return isNavigation;
  if (isPointing) return false;
  if (target.matches("select")) return !/^Arrow(Left|Right)/.test(key);
  return key === " " ? target.matches("button, summary, input") : isNavigation && target.matches("[type=radio]");
}
