// The log, with each line's verdict.

import { button, fill, h } from "../lib/dom.js";
import { capital, plain, timeOfDay } from "../lib/words.js";
import { actionList } from "./bar.js";
import { sheet } from "./sheet.js";
import { badge, doubts, findings, gist, steps } from "./verdict.js";

/** @import { LiveMatch } from "../lib/live.js" */
/** @import { Action } from "./bar.js" */

const PAGE = 150;

/** @param {api.Entry} entry */
export function lineOf(entry) {
  if (entry.verdict?.outcome === "OUTCOME_WITHHELD" && !entry.applied)
    return "A line that changed nothing";
  return entry.line || entry.typed || capital(plain(entry.kind, "ENTRY_KIND"));
}

/**
 * @param {api.Entry} entry
 * @param {api.Game} game
 */
export function entryRow(entry, game) {
  return [
    h("span.number", entry.number),
    h(
      "span.said",
      h("code", lineOf(entry)),
      findings(entry.verdict),
      entry.abandoned ? h("span.gist", "abandoned") : gist(entry, game),
      entry.takesBack.length > 0 && h("span.gist", `takes back ${runs(entry.takesBack)}`),
      entry.replaces > 0 &&
        h(
          "span.gist",
          `in place of ${entry.replaces}`,
          entry.verdictBefore && `, which was ${plain(entry.verdictBefore.outcome)}`,
        ),
      entry.ruling > 0 && h("span.gist", `carried out by ${entry.ruling}`),
    ),
    entry.verdict && badge(entry.verdict.outcome),
  ];
}

/**
 * 3, 4, 5 and 9 become "3–5, 9".
 * @param {number[]} numbers
 */
function runs(numbers) {
  const all = new Set(numbers);
  const starts = [...all].filter((each) => !all.has(each - 1)).sort((a, b) => a - b);
  const run = (/** @type {number} */ first) => {
    let last = first;
    while (all.has(last + 1)) last++;
    return last > first ? `${first}–${last}` : first;
  };
  return starts.map(run).join(", ");
}

/**
 * @param {LiveMatch} live
 * @param {(entry: api.Entry) => unknown} open
 */
export function log(live, open) {
  const root = h("div.log");
  let [most, at] = [PAGE, 0];
  const draw = () => {
    const entries = live.entries ?? [];
    const more = () => {
      most += PAGE;
      draw();
    };
    const row = (/** @type {api.Entry} */ entry) =>
      h(
        "li",
        button(
          entryRow(entry, live.game),
          () => open(entry),
          entry.abandoned ? "entry.abandoned" : "entry",
          {
            "aria-current": entry.number === live.at,
          },
        ),
      );
    // The box is laid out from its end, so that it keeps to the newest line unless scrolled.
    fill(
      root,
      h(
        "div",
        !live.entries && h("p.empty", "Waiting for the log…"),
        entries.length > most && button("Show earlier lines", more, "small"),
        h("ol", { "aria-label": "Log" }, entries.slice(-most).map(row)),
      ),
    );
    if (at !== live.at)
      root.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
    at = live.at;
  };
  live.onChange(draw);
  return root;
}

/**
 * @param {api.Entry} entry
 * @param {(Action | false | undefined)[]} actions
 * @param {api.Doubt[]} [restsOn]
 */
export function showEntry(entry, actions, restsOn = []) {
  const effect = entry.abandoned ? "Abandoned" : !entry.applied && "Changed nothing";
  sheet(
    `Entry ${entry.number}`,
    h("p.spread", h("code", lineOf(entry)), entry.verdict && badge(entry.verdict.outcome)),
    findings(entry.verdict),
    h(
      "p.muted",
      [effect, `${capital(plain(entry.recorderRole))}, ${timeOfDay(entry.time)}`]
        .filter(Boolean)
        .join(" · "),
    ),
    actionList(actions),
    steps(entry.steps),
    entry.learned.length > 0 &&
      h(
        "div.callout",
        h("h3", "The players saw"),
        h(
          "ul",
          entry.learned.map((each) => h("li", each)),
        ),
      ),
    doubts(restsOn),
  );
}

/**
 * The line to start from in changing an entry.
 * @param {api.Entry} entry
 */
export function textOf(entry) {
  return (entry.applied ? entry.line : entry.typed || entry.line).replace(/^\s*\[[^\]]*\]\s*/, "");
}
