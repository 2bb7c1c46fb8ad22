// Choices that would be passed over, and buttons for what manual text did.

import type { Offer } from "@/api";
import { Button, prose } from "@/design";
import type { Live } from "@/match";
import { openCard } from "../lookup/CardPage";
import { Moves } from "./choosing";
import { enterTapped } from "./entering";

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

export function Asked({ live, offer: { title, card, moves } }: Live & { offer: Offer }) {
  return (
    <section class="asked" aria-label={title}>
      <header class="spread">
        <h2>{live.named(prose(title))}</h2>
        {card && (
          <Button small onClick={() => openCard(card)}>
            Read it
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
