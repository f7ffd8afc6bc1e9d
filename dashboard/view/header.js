// The bar at the top: presets, the link, the theme, and hiding the form.

/** @import { Settings } from "../problem/form.js" */
import { bindButton, create, find, setText } from "../common/dom.js";
import { language, t } from "../common/language.js";
import { StoredValue } from "../common/stored-value.js";
import { toFragment } from "../link.js";
import { readForm } from "../problem/form.js";
import { PRESETS } from "../problem/presets.js";
import { showNote } from "./note.js";

const presetButtons = PRESETS.map(() => create("button", ""));
const theme = new StoredValue("theme", "localStorage");
const prefersDark = matchMedia("(prefers-color-scheme: dark)");

/** @param {{onPreset: (settings: Settings) => void, onTheme: () => void}} listeners */
export function setUpHeader({ onPreset, onTheme }) {
  find("presets", HTMLElement).append(...presetButtons);
  presetButtons.forEach((link, index) => link.addEventListener("click", () => onPreset(PRESETS[index].settings)));

  const applyTheme = () => {
    document.documentElement.style.colorScheme = theme.value || (prefersDark.matches ? "dark" : "light");
    onTheme();
  };
  applyTheme();
  prefersDark.addEventListener("change", applyTheme);
  bindButton("theme", () => {
    theme.set(document.documentElement.style.colorScheme === "dark" ? "light" : "dark");
    applyTheme();
  });

  const toggle = bindButton("toggle-problem", () => showProblem(toggle.ariaExpanded === "false"));
  bindButton("copy-link", copyLink);
}

/** Copies a link to the problem. It is made from the form, since the address bar may be a moment behind it. */
async function copyLink() {
  const fragment = toFragment(readForm());
  if (!fragment) return showNote(tooLarge, { isError: true });
  const link = location.origin + location.pathname + fragment;
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    // A page in a frame, or served over plain HTTP from another machine, has no clipboard.
    return showNote(() => t`Copy this link:`, { selection: link });
  }
  const label = /** @type {Text} */ (find("copy-link", HTMLElement).firstChild);
  label.data = t`Copied`;
  setTimeout(() => (label.data = t`Copy link`), 2000);
}

function tooLarge() {
  return t`This problem is too large for a link. Share its files instead.`;
}

/** @param {boolean} isShown */
export function showProblem(isShown) {
  find("toggle-problem", HTMLElement).ariaExpanded = String(isShown);
}

/**
 * Highlights the example that the settings match, if any, and shows its description.
 * @param {Settings} settings
 */
export function showPreset(settings) {
  const fragment = toFragment({ ...settings, mode: "watch" });
  const preset = PRESETS.find((candidate) => toFragment(candidate.settings) === fragment);
  presetButtons.forEach((link, index) => {
    setText(link, PRESETS[index].name());
    link.ariaPressed = String(PRESETS[index] === preset);
  });
  setText(find("about", HTMLElement), fragment ? (preset?.about() ?? "") : tooLarge());
  find("language", HTMLElement).lang = language() === "zh" ? "en" : "zh";
}
