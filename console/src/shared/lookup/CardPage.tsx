// A card to be read: its face, where it is legal, and the rules of its keywords.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { api, type CardDetails } from "@/api";
import { Button, CardFace, openSheet, Pips, prose, type Shown, Tag, useAnswer } from "@/design";
import { RuleText } from "./Rule";

interface Props {
  card: Shown;
  /** Set where a play of this card can be corrected to another colour of it. */
  onColour?: (name: string) => unknown;
  children?: ComponentChildren;
}

/** `below` is what can be done with it. The card itself needs no network. */
export function openCard(card: Shown, below?: ComponentChildren, onColour?: Props["onColour"]) {
  openSheet(
    "Card",
    <CardPage card={card} onColour={onColour}>
      {below}
    </CardPage>,
  );
}

function CardPage({ card, onColour, children }: Props) {
  const name = card.name.replace(/ \((red|yellow|blue)\)$/, "");
  // A match may have a card of its own making, or be of a game with nothing to look up.
  const page = useAnswer(() => api.lookup.getCard({ name }), [name]).value;
  const [chosen, setChosen] = useState(card.name);
  const colours = page?.cards.some((each) => each.card?.name === card.name) ? page.cards : [];
  const details = colours.find((each) => each.card?.name === chosen);
  const face = chosen === card.name && card.traits ? card : (details?.card ?? card);
  return (
    <>
      <CardFace card={face} />
      {children}
      {colours.length > 1 && (
        <div class="colours">
          {colours.map(
            ({ card: each }) =>
              each && (
                <Button
                  small
                  aria-pressed={each.name === chosen}
                  onClick={() => setChosen(each.name)}
                >
                  <Pips colour={each.variant} />
                </Button>
              ),
          )}
        </div>
      )}
      {onColour && chosen !== card.name && (
        <Button kind="primary" onClick={() => onColour(chosen)}>
          It was {details?.card?.variant}: correct the play
        </Button>
      )}
      {details && <Standing details={details} />}
      {details &&
        page?.keywords.map((each) => (
          <details>
            <summary>
              {each.title ? `The rule for ${each.title.toLowerCase()}` : each.citation}
            </summary>
            <RuleText rule={each} />
          </details>
        ))}
      {details &&
        [...details.notes, ...(page?.notes ?? [])].map((each) => <small>{prose(each)}</small>)}
    </>
  );
}

function Standing({ details: { legality, automated } }: { details: CardDetails }) {
  const tone = (status: string) =>
    status === "legal" ? "good" : status === "not legal" ? "bad" : "unsure";
  const barred = legality.filter((each) => each.reason);
  return (
    <>
      <div class="wrap">
        {!automated && (
          <Tag tone="unsure" icon="query">
            Some of its text is manual
          </Tag>
        )}
        {legality.map(({ title, status }) => (
          <Tag tone={tone(status)}>
            {title}: {status}
          </Tag>
        ))}
      </div>
      {barred.length > 0 && (
        <details>
          <summary>Why</summary>
          {barred.map((each) => (
            <p>
              <b>{each.title}.</b> {each.reason}
            </p>
          ))}
        </details>
      )}
    </>
  );
}
