// One search for cards and rules, over any screen.

import { useState } from "preact/hooks";
import { api } from "@/api";
import {
  Button,
  Card,
  dotted,
  folded,
  openSheet,
  Pending,
  printed,
  Row,
  Rows,
  useAnswer,
} from "@/design";
import { openCard } from "./CardPage";
import { playOut } from "./PlayedOut";
import { openRule } from "./Rule";
import { SearchField, settled } from "./SearchField";

/** Few enough that the rules begin on the same screen. */
const CARDS = 6;
const MORE_CARDS = 60;

export function lookUp() {
  openSheet("Look up", <Results />, { tall: true });
}

function Results() {
  const [words, setWords] = useState("");
  const [most, setMost] = useState(CARDS);
  const search = (typed: string) => {
    setWords(typed);
    setMost(CARDS);
  };
  const asked =
    <T,>(ask: () => Promise<T>) =>
    async (signal: AbortSignal) =>
      words && (await settled(signal)) ? ask() : undefined;
  const cards = useAnswer(
    asked(() => api.lookup.searchCards({ words, pageSize: most })),
    [words, most],
  );
  const rules = useAnswer(
    asked(() => api.lookup.searchRules({ words })),
    [words],
  );
  const cited = /^([a-z]{2,3} ?)?\d+(\.\d+[a-z]?)+$/i.test(words);
  const faces = cards.latest?.cards ?? [];
  // Where the words name a card, rules that have only some of them are beside the point.
  const isCard = faces.some((each) => folded(each.name).includes(folded(words)));
  const hasRules = !(isCard && rules.latest?.partial);
  const isRule =
    !isCard && rules.latest?.rules.some(({ title }) => folded(title) === folded(words));
  const ruleRows = words && !cited && hasRules && (
    <section class="stack close" aria-label="Rules">
      <h3 class="label">
        {dotted("Rules", rules.latest?.partial && "with only some of the words")}
      </h3>
      <Rows>
        {rules.latest?.rules.map((each) => (
          <Row
            key={each.citation}
            title={dotted(each.citation, each.title || each.place)}
            detail={printed(each.excerpt)}
            onClick={() => openRule(each.citation)}
          />
        ))}
      </Rows>
      {!rules.latest?.rules.length &&
        (rules.value ? <p class="muted">No rule has those words.</p> : <Pending answer={rules} />)}
    </section>
  );
  return (
    <>
      <SearchField label="A card, a rule or a question" onSearch={search} />
      {!words && (
        <p class="empty">
          Any word of a card's name or text will do, and so will a rule's number. A sentence about a
          play can be played out.
        </p>
      )}
      {cited && (
        <Rows>
          <Row title={`Open ${words}`} onClick={() => openRule(words)} />
        </Rows>
      )}
      {words.split(" ").length > 3 && (
        <Rows>
          <Row
            title="Play it out"
            detail="See what happens when these cards meet"
            onClick={() => playOut(words)}
          />
        </Rows>
      )}
      {isRule && ruleRows}
      {words && !cited && (
        <section class="stack close" aria-label="Cards">
          <h3 class="label">
            {dotted(
              "Cards",
              cards.latest &&
                cards.latest.total > faces.length &&
                `${faces.length} of ${cards.latest.total}`,
            )}
          </h3>
          <div class="card-grid">
            {faces.map((each) => (
              <Card key={each.name} card={each} onClick={() => openCard(each)} />
            ))}
          </div>
          {most === CARDS && !!cards.latest && cards.latest.total > CARDS && (
            <Button small onClick={() => setMost(MORE_CARDS)}>
              More cards
            </Button>
          )}
          {!faces.length &&
            (cards.value ? (
              <p class="muted">No card has those words.</p>
            ) : (
              <Pending answer={cards} />
            ))}
        </section>
      )}
      {!isRule && ruleRows}
    </>
  );
}
