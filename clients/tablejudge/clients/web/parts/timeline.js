// The log as a line to scrub along, and the score as a chart over it.

import { call } from "../lib/api.js";
import { button, fill, h, svg } from "../lib/dom.js";
import { capital, plain } from "../lib/words.js";
import { seatColour } from "./board.js";
import { icon } from "./icon.js";
import { closeSheets, sheet } from "./sheet.js";

/** @import { LiveMatch } from "../lib/live.js" */

const [MAIN, BRANCH] = [19, 33];

/**
 * @param {LiveMatch} live
 * @param {number} entry
 */
function across(live, entry) {
  return `${((entry - 1) / Math.max(live.receipt.entry - 1, 1)) * 100}%`;
}

/** @param {LiveMatch} live */
export function timeline(live) {
  const shown = () => live.at || live.receipt.entry;
  const slider = h("input", { type: "range", min: 1, "aria-label": "Timeline" });
  slider.oninput = () => live.goTo(slider.valueAsNumber);
  const step = (/** @type {number} */ by) => () => live.goTo(Math.max(shown() + by, 1));
  const [drawing, caption] = [svg("svg", { "aria-hidden": true }), h("div.elsewhen")];
  const root = h(
    "div.timeline",
    h(
      "div.scrubber",
      button(icon("back"), step(-1), "round", { "aria-label": "Earlier" }),
      h("div.track", drawing, slider),
      button(icon("next"), step(1), "round", { "aria-label": "Later" }),
    ),
    caption,
  );
  live.onChange(() => {
    const entry = live.entries?.[shown() - 1];
    root.hidden = !live.entries;
    slider.max = String(live.receipt.entry);
    slider.value = String(shown());
    slider.ariaValueText = `Entry ${shown()}: ${entry?.line ?? ""}`;
    const x = across(live, shown());
    fill(drawing, lanes(live), svg("line.cursor", { x1: x, x2: x, y1: 7, y2: 35 }));
    const when = live.at ? `After ${live.at}${entry?.abandoned ? ", abandoned" : ""}` : "";
    fill(
      caption,
      (live.at > 0 || live.looking) && [
        h("p", h("b", when || "Hidden cards shown"), " ", live.at > 0 && h("code", entry?.line)),
        button(live.at ? "Back to now" : "Hide", () => live.goTo(0), "small"),
      ],
    );
  });
  return root;
}

/**
 * Abandoned entries hang below the line, from the entry that they followed.
 * @param {LiveMatch} live
 */
function lanes(live) {
  const entries = live.entries ?? [];
  const lane = (/** @type {api.Entry | undefined} */ entry) => (entry?.abandoned ? BRANCH : MAIN);
  const flagged = (/** @type {api.Entry} */ entry) =>
    entry.verdict && !["OUTCOME_LEGAL", "OUTCOME_WITHHELD"].includes(entry.verdict.outcome);
  const branches = entries
    .filter((entry) => entry.abandoned)
    .map((entry) =>
      svg("line.branch", {
        x1: across(live, entry.parent),
        y1: lane(entries[entry.parent - 1]),
        x2: across(live, entry.number),
        y2: BRANCH,
      }),
    );
  const dots = entries
    .filter((entry) => entries.length <= 40 || flagged(entry))
    .map((entry) =>
      svg(
        `circle.${flagged(entry) ? plain(entry.verdict.outcome) : ""}.${entry.abandoned ? "abandoned" : ""}`,
        {
          cx: across(live, entry.number),
          cy: lane(entry),
          r: flagged(entry) ? 5 : 3,
        },
      ),
    );
  return [svg("line.main", { x1: 0, x2: "100%", y1: MAIN, y2: MAIN }), branches, dots];
}

/** @param {LiveMatch} live */
export function chart(live) {
  const root = h("section.chart");
  live.onChange(() => {
    const all = [...live.scores].filter(([, history]) => history.length);
    root.hidden = !all.length || (live.entries?.length ?? 0) < 2;
    const values = all.flatMap(([, history]) => history.map((each) => each.value));
    const top = Math.max(1, ...values);
    const foot = Math.floor(Math.min(top - 1, ...values) / 10) * 10;
    const y = (/** @type {number} */ value) => `${((top - value) / (top - foot)) * 100}%`;
    const lines = all.map(([seat, history]) =>
      svg(
        `g.${seatColour(live.seats, seat)}`,
        history.map(({ entry, value }, at) => {
          const next = history[at + 1];
          const [x1, x2] = [
            across(live, entry || 1),
            across(live, next?.entry || live.receipt.entry),
          ];
          return [
            svg("line", { x1, x2, y1: y(value), y2: y(value) }),
            next && svg("line", { x1: x2, x2, y1: y(value), y2: y(next.value) }),
          ];
        }),
      ),
    );
    const grid = [...new Set([foot, Math.round((foot + top) / 2), top])].map((value) => [
      svg("line.grid", { x1: 0, x2: "100%", y1: y(value), y2: y(value) }),
      svg("text", { x: -8, y: y(value) }, value),
    ]);
    const told = all.map(([seat, history]) => `${seat}: ${history.map((e) => e.value).join(", ")}`);
    const key = all.map(([seat]) =>
      h(
        "span",
        svg(
          `svg.${seatColour(live.seats, seat)}`,
          svg("line", { x1: 0, x2: "100%", y1: "50%", y2: "50%" }),
        ),
        seat,
      ),
    );
    const x = across(live, live.at);
    fill(
      root,
      h("header", h("h2.label", capital(live.game.score)), h("p.key", key)),
      svg(
        "svg.plot",
        { role: "img", "aria-label": `${capital(live.game.score)} chart. ${told.join(". ")}` },
        grid,
        live.at > 0 && svg("line.cursor", { x1: x, x2: x, y1: 0, y2: "100%" }),
        lines,
      ),
    );
  });
  return root;
}

/**
 * The turns and their parts, to jump to.
 * @param {LiveMatch} live
 */
export async function outline(live) {
  const { stretches } = await call("InquiryService/GetOutline", {
    match: live.name,
    branch: live.at,
  });
  const row = (/** @type {api.Stretch} */ { name, title, depth, last }) => {
    const visit = () => {
      closeSheets();
      live.show("Board");
      return live.goTo(last);
    };
    return h(
      "li",
      button(
        [
          h("span.number", last),
          h("span", depth ? capital(name) : h("b", capital(name)), h("span.muted", ` ${title}`)),
        ],
        visit,
        "entry",
      ),
    );
  };
  sheet(
    "Go to the end of",
    stretches.length ? h("ol", stretches.map(row)) : h("p.empty", "Play has not begun."),
  );
}
