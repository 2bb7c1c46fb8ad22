// Choices that would be passed over, and buttons for what manual text did.

import type { Offer } from "@/api";
import { Button, prose } from "@/design";
import type { Live, LiveMatch } from "@/match";
import { openCard } from "../lookup/CardPage";
import { Moves } from "./choosing";
import { enterTapped } from "./entering";
import { pass, passed } from "./passed";

/** Whether it asks which card a line left unnamed, which the table may no longer know. */
export const isOfAName = ({ entry, moves }: Offer) => entry > 0 && moves.length === 1;

const keyOf = (live: LiveMatch, { title, moves }: Offer) =>
  `${live.lineNumber(Number(/\d+/.exec(moves[0]?.line ?? "")))} ${title}`;

/** The one to ask unprompted. */
export function openOffer(live: LiveMatch) {
  return live.outlook?.offers.find(
    (each) => !each.quiet && !passed(live).includes(keyOf(live, each)),
  );
}

/**
 * For a judge or a seat. With `card`, only those about it, the quiet ones too. With `entry`, only
 * the choice which that line passed over, or with 0 only what is still to come.
 */
export function Offers({ live, card, entry }: Live & { card?: string; entry?: number }) {
  const shown = live.outlook?.offers.filter(
    (each) =>
      (card ? each.card?.name === card : !each.quiet) && each.entry === (entry ?? each.entry),
  );
  return (
    <>
      {shown?.map((each) => (
        <Asked key={`${each.entry} ${each.title}`} live={live} offer={each} />
      ))}
    </>
  );
}

export function Asked({ live, offer }: Live & { offer: Offer }) {
  const { title, card, moves } = offer;
  return (
    <section class="asked" aria-label={title}>
      <header class="spread">
        <h2>{live.named(prose(title))}</h2>
        {card && (
          <Button small onClick={() => openCard(card)}>
            Read it
          </Button>
        )}
        {isOfAName(offer) && offer === openOffer(live) && (
          <Button small onClick={() => pass(live, keyOf(live, offer))}>
            Not known
          </Button>
        )}
      </header>
      <Moves
        live={live}
        moves={moves}
        layout="wrap"
        disabled={live.behind}
        onLine={(line) => enterTapped(live, line)}
      />
    </section>
  );
}
