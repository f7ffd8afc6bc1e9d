/** A text in the browser's storage, which survives a reload. A framed or private page may have no storage. */
export class StoredValue {
  value = "";

  /**
   * @param {string} name
   * @param {"localStorage" | "sessionStorage"} storage
   */
  constructor(name, storage) {
    this.key = `startrace.${name}`;
    this.storage = storage;
    try {
      this.value = window[storage].getItem(this.key) ?? "";
    } catch {
      // Without storage, the value starts empty.
    }
  }

  /** @param {string} value */
  set(value) {
    this.value = value;
    try {
      window[this.storage].setItem(this.key, value);
    } catch {
      // Without storage, the value lasts until the page is left.
    }
  }
}
