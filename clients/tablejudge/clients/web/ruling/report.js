// The report of a dispute, which the service makes as one page.

import { call } from "../lib/api.js";
import { button, h } from "../lib/dom.js";
import { download, sheet } from "../parts/sheet.js";

/** @import { LiveMatch } from "../lib/live.js" */

/**
 * It is shown in a frame whose policy allows the report's own styles, and no script or network.
 * @param {LiveMatch} live
 * @param {api.Dispute} dispute
 */
export async function printReport(live, { number }) {
  const { html } = await call("EvidenceService/GetReport", { match: live.name, dispute: number });
  const frame = h("iframe.paper", {
    title: "Report",
    sandbox: "allow-same-origin allow-modals",
    src: new URL("../paper.html", import.meta.url).href,
  });
  const write = () => {
    frame.contentDocument?.write(html);
    frame.contentDocument?.close();
  };
  frame.addEventListener("load", write, { once: true });
  sheet(
    "Report",
    h(
      "div.actions",
      button("Print", () => frame.contentWindow?.print(), "primary"),
      button("Save", () => download(`${live.name} dispute ${number}.html`, "text/html", html)),
    ),
    frame,
  );
}
