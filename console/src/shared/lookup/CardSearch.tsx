// Finding the card that was played.

import { useState } from "preact/hooks";
import { api } from "@/api";
import { Card, folded, Pending, type Shown, useAnswer } from "@/design";
import { SearchField, settled } from "./SearchField";

const MAX_SHOWN = 24;

export interface Sought {
  hero?: string;
  format?: string;
  type?: string;
  /** Until words are typed, only cards with this trait are suggested. */
  having?: string;
  /** These come first. */
  likely?: Shown[];
  /** What to search where the catalogue has nothing, or cannot be reached. */
  names?: string[];
}

function fits(text: string, words: string) {
  const all = text.split(/[\s-]+/).map(folded);
  return words.split(/\s+/).every((word) => all.some((each) => each.startsWith(folded(word))));
}

/** What the hero may play comes first. Any card follows, since a judge is called for the others. */
async function search(words: string, { hero, format, type, having }: Sought) {
  const asked = [api.lookup.searchCards({ words, hero, format, type, pageSize: MAX_SHOWN })];
  if (words)
    asked.push(
      api.lookup.searchCards({ words, hero, pageSize: MAX_SHOWN }),
      api.lookup.searchCards({ words, pageSize: MAX_SHOWN }),
    );
  const answers = await Promise.allSettled(asked);
  const found = answers.flatMap((each) => (each.status === "fulfilled" ? each.value.cards : []));
  if (having && !words) return found.filter((each) => each.traits[having]);
  return [...found.filter((each) => fits(each.name, words)), ...found];
}

export function CardSearch({ onPick, ...sought }: Sought & { onPick: (card: Shown) => unknown }) {
  const [words, setWords] = useState("");
  const found = useAnswer(
    async (signal) => (!words || (await settled(signal)) ? search(words, sought) : []),
    [words, sought.hero, sought.type],
  );
  const named = (all: Shown[] = []) => all.filter((each) => fits(each.name, words));
  const others = words ? named(sought.names?.map((name) => ({ name }))) : [];
  const all = [...named(sought.likely), ...(found.value ?? named(found.latest)), ...others];
  const cards = all
    .filter((each, at) => all.findIndex(({ name }) => name === each.name) === at)
    .slice(0, MAX_SHOWN);
  return (
    <>
      <SearchField
        label="Any word of the card"
        onSearch={setWords}
        onEnter={() => found.value && cards[0] && onPick(cards[0])}
      />
      <div class="card-grid" role="group" aria-label="Cards">
        {cards.map((each) => (
          <Card key={each.name} card={each} onClick={() => onPick(each)} />
        ))}
      </div>
      {!cards.length &&
        (found.value ? <p class="empty">No card has those words.</p> : <Pending answer={found} />)}
    </>
  );
}
