// A proxy that adds a recording script to the dashboard. WebKit's driver can neither inject one nor report errors.

import { once } from "node:events";
import { createServer, request } from "node:http";
import { pipeline } from "node:stream";
import { text } from "node:stream/consumers";

/**
 * Runs in the page. It keeps errors in storage, where they survive a reload, and the text of the canvas's latest frame.
 */
function spy() {
  const recordError = (error) => (sessionStorage.spiedErrors = `${sessionStorage.spiedErrors ?? ""}${error}\n`);
  addEventListener("error", ({ message, filename, lineno }) => recordError(`${message} at ${filename}:${lineno}`));
  addEventListener("unhandledrejection", ({ reason }) => recordError(`${reason} at ${reason?.stack}`));
  addEventListener("securitypolicyviolation", (event) => recordError(`CSP: ${event.violatedDirective}`));

  const prototype = CanvasRenderingContext2D.prototype;
  const { clearRect, fillText } = prototype;
  window.drawnTexts = [];
  prototype.clearRect = function (...values) {
    window.drawnTexts = [];
    clearRect.apply(this, values);
  };
  prototype.fillText = function (text, x, y, ...rest) {
    const point = this.getTransform().transformPoint({ x, y });
    const { left, top } = this.canvas.getBoundingClientRect();
    window.drawnTexts.push({ text, x: left + point.x / devicePixelRatio, y: top + point.y / devicePixelRatio });
    fillText.call(this, text, x, y, ...rest);
  };
}

/** Each relay is a new origin, so its page begins with empty storage. */
export async function startRelay(server) {
  const relay = createServer((incoming, outgoing) => {
    const { method, url, headers } = incoming;
    if (url === "/spy.js") return outgoing.setHeader("content-type", "text/javascript").end(`(${spy})();`);
    delete headers["accept-encoding"];
    const call = request(server.url, { method, path: url, headers }, async (answer) => {
      if (url !== "/") return pipeline(answer, outgoing.writeHead(answer.statusCode, answer.headers), () => {});
      const page = (await text(answer)).replace("<script", '<script src="spy.js"></script><script');
      delete answer.headers["content-length"];
      outgoing.writeHead(answer.statusCode, answer.headers).end(page);
    });
    call.on("error", () => outgoing.destroy());
    outgoing.on("close", () => call.destroy());
    incoming.pipe(call);
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${relay.address().port}/`,
    stop: () => relay.close().closeAllConnections(),
  };
}
