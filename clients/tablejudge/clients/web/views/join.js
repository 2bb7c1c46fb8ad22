// For somebody who came without a good link.

import { field, h } from "../lib/dom.js";
import { join } from "../lib/session.js";
import { logo } from "../parts/bar.js";
import { form } from "../parts/sheet.js";

/** @param {string} [problem] */
export function joinView(problem) {
  document.title = "Tablejudge";
  const enter = async (/** @type {(name: string) => string} */ said) => {
    const [, fragment] = said("token").split("#");
    join(new URLSearchParams(fragment).get("token") ?? said("token"));
    dispatchEvent(new HashChangeEvent("hashchange"));
  };
  return h(
    "main.page.welcome",
    logo(),
    h("h1", "Tablejudge"),
    problem && h("p.callout", { role: "alert" }, problem),
    h("p.muted", "Scan the head judge's QR code, or paste the link that you were sent."),
    form(
      "Join",
      enter,
      field("Link or token", h("input", { name: "token", type: "password", required: true })),
    ),
  );
}
