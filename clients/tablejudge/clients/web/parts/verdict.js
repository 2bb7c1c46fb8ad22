// Verdicts, and the arithmetic behind numbers.

import { h } from "../lib/dom.js";
import { capital, plain, prose, signed } from "../lib/words.js";
import { icon } from "./icon.js";

/** @type {Record<string, Parameters<typeof icon>[0]>} */
const MARKS = { legal: "check", illegal: "flag", unverified: "query", contradiction: "unequal" };

/** @param {api.Outcome} outcome */
export function badge(outcome) {
  const word = plain(outcome);
  return h(`span.badge.${word}`, icon(MARKS[word] ?? "warn"), h("span", word));
}

/** @param {string} rule */
export function cited(rule) {
  return rule && [" ", h("cite", rule)];
}

/** @param {api.Verdict | undefined} verdict */
export function findings(verdict) {
  return (verdict?.findings ?? []).map((each) =>
    h(`span.finding.${plain(each.outcome)}`, prose(each.message), cited(each.rule)),
  );
}

/** @param {api.ValueChange} change */
function changed({ seat, name, before, after }) {
  return `${seat} ${name} ${before} → ${after}`.trim();
}

/**
 * What an entry did to the numbers that decide the game.
 * @param {api.Entry} entry
 * @param {api.Game} game
 */
export function gist(entry, game) {
  if (entry.kind !== "ENTRY_KIND_PLAY") return [];
  const decisive = [game.score, ...game.sharedValues];
  return entry.steps.flatMap((step) =>
    step.changes.flatMap(({ value }) =>
      value && decisive.includes(value.name) && value.before !== value.after
        ? h(
            "span.gist",
            h("b", changed(value)),
            " ",
            step.origin !== "ORIGIN_OBSERVED" && step.cause,
          )
        : [],
    ),
  );
}

/**
 * @param {api.Part[]} terms
 * @returns {HTMLElement | false}
 */
export function parts(terms) {
  const row = (/** @type {api.Part} */ term, /** @type {number} */ at) => {
    const [only] = term.parts;
    // A term with one plain part says the same thing twice.
    const plainly = term.parts.length === 1 && !only.parts.length;
    const source = plainly ? `${term.source}, ${only.source}` : term.source;
    const amount = at || term.amount < 0 ? signed(term.amount) : term.amount;
    return h(
      "li",
      h("b", amount),
      h("span", source, cited(term.rule || (plainly ? only.rule : ""))),
      !plainly && parts(term.parts),
    );
  };
  return terms.length > 0 && h("ul.parts", terms.map(row));
}

/** @param {api.Working[]} all */
export function workings(all) {
  const one = (/** @type {api.Working} */ each) =>
    h(
      "li",
      h(
        "p",
        h(
          "span",
          each.entry > 0 && h("span.number", each.entry),
          capital(each.title),
          cited(each.rule),
        ),
        h("b", each.before !== undefined && `${each.before} → `, each.value),
      ),
      parts(each.parts),
    );
  return h("ol.workings", all.map(one));
}

/** @param {api.Doubt[]} all */
export function doubts(all) {
  const one = (/** @type {api.Doubt} */ each) =>
    h("li", each.entry ? `Entry ${each.entry}: ` : "Assumed: ", prose(each.text));
  return all.length > 0 && h("div.callout", h("h3", "This rests on"), h("ul", all.map(one)));
}

/** @param {api.CardChange} change */
export function moved({ card, count, fromZone, toZone }) {
  const what = card ? `${count > 1 ? `${count} × ` : ""}${card}` : `${count} unseen`;
  if (fromZone === toZone) return `${what} shown in ${toZone}`;
  if (fromZone && toZone) return `${what}: ${fromZone} → ${toZone}`;
  return toZone ? `${what} into ${toZone}` : `${what} gone from ${fromZone}`;
}

/** @param {api.Step[]} all */
export function steps(all) {
  const change = (/** @type {api.Change} */ { cards, value }) =>
    value
      ? h("div", h("b", changed(value)), parts(value.working))
      : cards && h("div.muted", moved(cards));
  const one = (/** @type {api.Step} */ step) =>
    h(
      "li",
      h(
        "p",
        h("span", capital(step.cause), cited(step.rule)),
        !["ORIGIN_DECLARED", "ORIGIN_DERIVED", "ORIGIN_UNSPECIFIED"].includes(step.origin) &&
          h("span.tag", plain(step.origin)),
      ),
      step.changes.map(change),
    );
  return all.length > 0 && h("ol.workings", all.map(one));
}
