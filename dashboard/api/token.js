// The bearer token. It lasts as long as the tab, and never enters the URL.

import { bindButton, find } from "../common/dom.js";
import { StoredValue } from "../common/stored-value.js";

const token = new StoredValue("token", "sessionStorage");
const dialog = find("token-dialog", HTMLDialogElement);
const input = find("token", HTMLInputElement);

find("token-form", HTMLFormElement).addEventListener("submit", () => token.set(input.value.trim()));
bindButton("token-cancel", () => dialog.close());

export function savedToken() {
  return token.value;
}

/**
 * @param {boolean} wasRefused
 * @returns {Promise<boolean>} Whether the user entered a token.
 */
export function askForToken(wasRefused) {
  if (!dialog.open) {
    find("token-error", HTMLElement).hidden = !wasRefused;
    input.value = dialog.returnValue = "";
    dialog.showModal();
  }
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "entered"), { once: true });
  });
}
