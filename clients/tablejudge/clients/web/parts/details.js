// What a tap on a number, a zone or a card opens.

import { call } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { declares, randomId } from "../lib/session.js";
import { capital, counted } from "../lib/words.js";
import { actionList } from "./bar.js";
import { back, card, printed } from "./card.js";
import { sheet } from "./sheet.js";
import { doubts, moved, workings } from "./verdict.js";

/** @import { LiveMatch } from "../lib/live.js" */

/**
 * @param {LiveMatch} live
 * @param {string} question
 */
export async function explain(live, question) {
  const asked = { match: live.name, question, entry: live.at, requestId: randomId() };
  const answer = await call("JudgeService/Explain", asked);
  sheet(
    capital(question.replace(/^\s*(why|show)\s+/i, "")),
    h(
      "p.answer",
      answer.number ?? answer.word,
      live.at > 0 && h("small", `after entry ${live.at}`),
    ),
    workings(answer.working),
    doubts(answer.doubts),
  );
}

/**
 * A zone's cards, and the moves that brought it to its size.
 * @param {LiveMatch} live
 * @param {string} seat
 * @param {api.Zone} zone
 */
export function showZone(live, seat, zone) {
  const name = `${seat} ${zone.name}`.trim();
  const unseen = zone.count - zone.cards.length;
  const moves = lineage(live).flatMap((entry) =>
    entry.steps.flatMap((step) =>
      step.changes.flatMap(({ cards }) =>
        cards && (cards.fromZone === name) !== (cards.toZone === name)
          ? h(
              "li",
              h(
                "p",
                h("span", h("span.number", entry.number), capital(step.cause)),
                h("b", `${cards.toZone === name ? "+" : "−"}${cards.count}`),
              ),
              h("div.muted", moved(cards)),
            )
          : [],
      ),
    ),
  );
  sheet(
    capital(name),
    h("p.answer", counted(zone.count, "card")),
    h(
      "div.cards",
      zone.cards.map((each) => card(each, () => showCard(live, seat, each))),
      unseen > 0 && back(unseen),
    ),
    h("ol.workings", moves),
  );
}

/**
 * The entries that lead to the state on show, oldest first.
 * @param {LiveMatch} live
 */
function lineage({ entries = [], state }) {
  const found = [];
  for (let entry = entries[state.entry - 1]; entry; entry = entries[entry.parent - 1])
    found.push(entry);
  return found.reverse();
}

/**
 * @param {LiveMatch} live
 * @param {string} seat
 * @param {api.Card} shown
 */
export function showCard(live, seat, shown) {
  const speaks = declares(live.caller) && seat && [seat, ""].includes(live.caller.seat);
  const verbs = live.game.verbs.filter(
    (verb) => speaks && /^SEAT \w+ CARDS?(;|$)/.test(verb.usage) && !verb.usage.includes("source"),
  );
  sheet(
    shown.name,
    printed(shown),
    actionList(
      verbs.map(({ name }) => [
        `${seat} ${name} it`,
        () => live.propose(`${seat} ${name} ${shown.name} `),
      ]),
    ),
  );
}
