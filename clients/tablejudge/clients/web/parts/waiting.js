// The lines that the service has not acknowledged yet.

import { connection } from "../lib/api.js";
import { button, field, fill, h } from "../lib/dom.js";
import { isOurs } from "../lib/outbox.js";
import { counted } from "../lib/words.js";
import { icon } from "./icon.js";
import { Problem, closeSheets, form, sheet } from "./sheet.js";

/** @import { LiveMatch } from "../lib/live.js" */
/** @import { Queued } from "../lib/outbox.js" */

/** @param {LiveMatch} live */
export function waiting(live) {
  const { outbox } = live;
  const root = h("section.waiting", { "aria-label": "Outbox" });
  const row = (/** @type {Queued} */ line) => {
    const change = async (/** @type {(name: string) => string} */ said) => {
      if (!outbox.reword(line, said("line")))
        throw new Problem("It has been sent meanwhile. Amend it in the log.");
      closeSheets();
    };
    const edit = () =>
      sheet(
        "A waiting line",
        form(
          "Change it",
          change,
          field("The line", h("input", { name: "line", value: line.text, required: true })),
        ),
      );
    const ours = isOurs(line);
    return h(
      "li",
      h("code", line.text),
      ours && button("Edit", edit, "small", { "aria-label": `Edit ${line.text}` }),
      ours &&
        button(icon("close"), () => outbox.discard(line), "round.small", {
          "aria-label": `Discard ${line.text}`,
        }),
    );
  };
  const draw = () => {
    const { lines } = outbox;
    const held = lines[0]?.held;
    const moved = held?.reason === "CONFLICT";
    const kept = outbox.durable ? "kept on this device" : "NOT kept: do not close this page";
    root.hidden = !lines.length;
    root.classList.toggle("brief", !held && connection.up);
    fill(
      root,
      h(
        "p",
        h("b", `${counted(lines.length, "line")} ${held ? "held" : "waiting"}`),
        held ? ". " : `, ${kept}.`,
        moved
          ? "The match moved on meanwhile. Check the log, then send or discard."
          : held?.message,
      ),
      h("ol", lines.map(row)),
      held &&
        button(
          moved ? "Send anyway" : "Send again",
          () => outbox.release(live.receipt.revision),
          "small",
        ),
    );
  };
  outbox.addEventListener("change", draw);
  connection.addEventListener("change", draw, { signal: live.signal });
  // A reload needs the network, even though opening the link again does not.
  const risky = () => !outbox.durable || (!connection.up && outbox.lines.length > 0);
  addEventListener("beforeunload", (event) => risky() && event.preventDefault(), {
    signal: live.signal,
  });
  draw();
  return root;
}
