// From a link on the chain to its arithmetic, and to the lines that made it.

import { type Entry, isStaff, type Tile } from "@/api";
import { Actions, openSheet } from "@/design";
import { type LiveMatch, textOf } from "@/match";
import { Explained } from "@/shared/details";
import { openEntry } from "@/shared/log/EntrySheet";

export function corrects(live: LiveMatch) {
  return isStaff(live.caller) && !live.dealt && !live.at && !live.docket.signedOff;
}

/** `later` is how many more cards of that name come after it on the chain. */
export function lineThatPlayed(live: LiveMatch, card: string, later: number): Entry | undefined {
  const named = live.plays.flatMap((each) => {
    const cards = /^\S+ (?:play|use|defend) ([^;]*)/.exec(textOf(each))?.[1]?.split(" + ") ?? [];
    return cards.filter((name) => name === card).map(() => each);
  });
  return named[later];
}

/** `laterCards` has the names of the cards that come after the attack on the chain. */
function lineOfAttack(live: LiveMatch, { card }: Tile, laterCards: string[]) {
  const later = laterCards.filter((each) => each === card).length;
  const byNumber = live.plays.filter((each) => each.declaration?.verb === "attack");
  return lineThatPlayed(live, card, later) ?? byNumber[later];
}

/** Each link comes with the names of the cards after its attack. */
export function openLink(live: LiveMatch, question: string, links: [Tile, string[]][]) {
  const [attack, next] = links.slice(0, 2).map((each) => lineOfAttack(live, ...each));
  const since = live.plays.filter((each) => each.number > (attack?.number ?? Infinity)).reverse();
  const block = since.find(
    (each) => each.declaration?.verb === "defend" && each.number < (next?.number ?? Infinity),
  );
  const [following] = since;
  const defender = live.seats.find((each) => each !== attack?.declaration?.actor);
  const mendBlock = block
    ? () => openEntry(live, block)
    : following && (() => openEntry(live, following, `${defender} defend`));
  openSheet(
    links[0]?.[0].card.replace(/ \(\w+\)$/, "") ?? "",
    <>
      {corrects(live) && (
        <Actions
          actions={[
            !!attack && ["Correct the attack", () => openEntry(live, attack)],
            !!mendBlock && [block ? "Correct the block" : "It was blocked", mendBlock],
          ]}
        />
      )}
      <Explained live={live} question={question} bare />
    </>,
  );
}
