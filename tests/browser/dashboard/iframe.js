// The dashboard in a course page's iframe.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { eventually, pageTest } from "../support/dashboard.js";
import { startServer } from "../support/server.js";

/** Starts a site whose page frames the URL in its query string, and returns its origin. */
async function startCourse(context) {
  const course = createServer((request, response) => {
    const source = decodeURIComponent(request.url.slice(2));
    response.setHeader("content-type", "text/html");
    response.end(`<link rel="icon" href="data:,"><iframe src="${source}" width="1200" height="680"></iframe>`);
  });
  await once(course.listen(0, "127.0.0.1"), "listening");
  context.after(() => course.close().closeAllConnections());
  return `http://127.0.0.1:${course.address().port}`;
}

pageTest(
  "a page of an allowed origin may frame the dashboard, and no other",
  { expectedErrors: /frame-ancestors|Clipboard API/ },
  async (page, context) => {
    const [allowed, other] = [await startCourse(context), await startCourse(context)];
    const server = await startServer({ flags: ["--allow-origin", allowed] });
    context.after(server.stop);
    const link = `${server.url}#board=123456708&mode=practise`;
    const frame = page.frameLocator("iframe");

    await page.goto(`${allowed}/?${encodeURIComponent(link)}`);
    await frame.locator(".pick").click();
    await eventually(() => frame.locator("#score").innerText(), /^1 right/);
    // A frame has no clipboard, and the address bar is the course's.
    await frame.locator("#copy-link").click();
    await eventually(() => frame.locator("#note-selection").inputValue(), /\/#mode=practise&board=123456708$/);

    const refusal = page.waitForEvent("console", (message) => /frame-ancestors/.test(message.text()));
    await page.goto(`${other}/?${encodeURIComponent(link)}`);
    await refusal;
    assert.equal(await frame.locator("#caption").count(), 0);
  },
);
