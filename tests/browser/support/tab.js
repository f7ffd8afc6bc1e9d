// The dashboard in a tab of Firefox or WebKit. The page must come through relay.js, which adds a script.

import { writeFile } from "node:fs/promises";
import { Key, until } from "selenium-webdriver";
import { TIMEOUT, eventually } from "./retry.js";

export class Tab {
  constructor(driver, url) {
    this.driver = driver;
    this.url = url;
  }

  /** Loads the page anew, from a link that holds these settings. */
  async visit(settings) {
    await this.driver.get("about:blank");
    await this.driver.get(settings ? `${this.url}#${new URLSearchParams(settings)}` : this.url);
    await this.#hasStarted();
  }

  /** Reloads the page, or waits for the reload that `cause` brings about. */
  async reload(cause = () => this.driver.navigate().refresh()) {
    await this.run(() => (window.isOld = true));
    await cause();
    await this.#hasStarted();
  }

  /** WebKit's driver may return before the page's modules have run. */
  #hasStarted() {
    const read = () => !window.isOld && document.readyState === "complete" && "drawnTexts" in window;
    return eventually(() => this.run(read), true);
  }

  /** Resizes the window so that the page inside it has this size. */
  async resize(width, height) {
    const [across, down] = await this.run(() => [outerWidth - innerWidth, outerHeight - innerHeight]);
    const window = this.driver.manage().window();
    await window.setRect({ width: width + across, height: height + down });
  }

  async screenshot(path) {
    await writeFile(path, await this.driver.takeScreenshot(), "base64");
  }

  /** Runs a function in the page, and waits for any promise that it returns. */
  run(script, ...values) {
    return this.driver.executeScript(script, ...values);
  }

  errors() {
    return this.run(() => sessionStorage.spiedErrors ?? "");
  }

  find(css) {
    return this.driver.wait(until.elementLocated({ css }), TIMEOUT);
  }

  click(css) {
    return this.find(css).click();
  }

  /** Types over a field's text. */
  async fill(css, text) {
    await this.click(css);
    await this.driver.actions().keyDown(Key.CONTROL).sendKeys("a").keyUp(Key.CONTROL).perform();
    await this.press(text ? text.replaceAll("\n", Key.RETURN) : Key.BACK_SPACE);
  }

  /** Sends keys to whatever has the focus. */
  press(...keys) {
    return this.driver
      .actions()
      .sendKeys(...keys)
      .perform();
  }

  drag(from, to) {
    const at = ({ x, y }) => ({ x: Math.round(x), y: Math.round(y) });
    return this.driver.actions().move(at(from)).press().move(at(to)).release().perform();
  }

  /** The canvas's texts with their places, once it has some and they have stopped moving. */
  async drawing() {
    let texts;
    const isStill = async () => {
      const before = JSON.stringify(texts);
      texts = await this.run(async () => {
        for (let count = 0; count < 6; count += 1) await new Promise(requestAnimationFrame);
        return window.drawnTexts;
      });
      return texts.length > 0 && JSON.stringify(texts) === before;
    };
    await eventually(isStill, true);
    return texts;
  }

  async textOf(css) {
    const text = await this.run((css) => document.querySelector(css)?.innerText ?? "", css);
    return text.replace(/\s+/g, " ").trim();
  }

  valueOf(css) {
    return this.run((css) => document.querySelector(css).value, css);
  }

  shows(css, expected) {
    return eventually(() => this.textOf(css), expected);
  }

  holds(css, expected) {
    return eventually(() => this.valueOf(css), expected);
  }
}
