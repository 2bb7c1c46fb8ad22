// A decklist, sorted as a judge lays the cards out to count them.

import { useState } from "preact/hooks";
import {
  api,
  type CheckDeckResponse,
  type DeckRemark,
  DeckVerdict,
  isHeadJudge,
  type Pile,
  refusal,
  tab,
} from "@/api";
import {
  Await,
  Bullets,
  Button,
  Callout,
  Check,
  classes,
  counted,
  nameOf,
  prose,
  Segments,
  Tag,
} from "@/design";
import { Cited } from "@/shared/Cited";
import type { OnFloor } from "../live";
import { changeSettings } from "../setup/Setup";
import { formatTitle } from "../words";
import "./decklist.css";

export function Verdict({ verdict }: { verdict: DeckVerdict }) {
  if (verdict === DeckVerdict.LEGAL) return <Tag tone="good">Legal</Tag>;
  if (verdict === DeckVerdict.NOT_LEGAL) return <Tag tone="bad">Not legal</Tag>;
  return <Tag tone="unsure">{verdict ? "Cannot tell" : "No list"}</Tag>;
}

/** A name that may be a new card's is both a problem and unchecked, and is said once. */
export function remarksOf({ problems, unchecked }: CheckDeckResponse) {
  return [...new Map([...problems, ...unchecked].map((each) => [each.message, each])).values()];
}

export function Remark({ remark }: { remark: DeckRemark }) {
  return (
    <>
      {prose(remark.message)}
      <Cited rule={remark.rule} />
    </>
  );
}

/** If none of the lists is legal, the fault may be the event's, so it leads to the format. */
export function CheckedFor({ floor, checks }: OnFloor & { checks: CheckDeckResponse[] }) {
  const formats = [...new Set(checks.map((each) => formatTitle(each.format)))].filter(Boolean);
  const isInDoubt = checks.every((each) => each.verdict === DeckVerdict.NOT_LEGAL);
  const lead = (label: string) =>
    isInDoubt &&
    isHeadJudge(floor.caller) && (
      <Button small onClick={() => changeSettings(floor)}>
        {label}
      </Button>
    );
  const checked = `Checked for ${formats.join(", ")}.`;
  if (!formats.length) return null;
  return isInDoubt && checks.length > 1 ? (
    <Callout>
      <p>{checked} No list is legal, so the event may have the wrong format.</p>
      {lead("Change the format")}
    </Callout>
  ) : (
    <div class="spread">
      <small>{checked}</small>
      {lead("Wrong format?")}
    </div>
  );
}

export function Decklists({ floor, players }: OnFloor & { players: string[] }) {
  const [shown, setShown] = useState(players[0] ?? "");
  return (
    <>
      <Segments
        label="Decklist"
        name="decklist"
        chosen={shown}
        choices={players.map((each) => [each, nameOf(each)] as const)}
        onChoose={setShown}
      />
      <Decklist key={shown} floor={floor} player={shown} />
    </>
  );
}

export function Decklist({ floor, player }: OnFloor & { player: string }) {
  const ask = () =>
    api.players.getDecklist({ event: floor.name, player }).catch((error) => {
      if (refusal(error).reason === "NOT_FOUND") return null;
      throw error;
    });
  const ticks = `seen/counted/${floor.name}/${floor.here.round}/${player}`;
  return (
    <Await ask={ask} inputs={[floor.event.value.header]}>
      {(listed) =>
        listed ? (
          <section class="stack close" aria-label={`${nameOf(player)}'s decklist`}>
            <p class="spread">
              <b>
                {listed.check.hero || "No hero"}, {counted(listed.check.cards, "card")}
              </b>
              <Verdict verdict={listed.check.verdict} />
            </p>
            <CheckedFor floor={floor} checks={[listed.check]} />
            <Bullets items={remarksOf(listed.check).map((each) => <Remark remark={each} />)} />
            <div class="counted-piles">
              {listed.check.piles.map((pile) => (
                <Counted pile={pile} ticks={`${ticks}/${pile.title}`} />
              ))}
            </div>
            <details>
              <summary>As it was handed in</summary>
              <pre>{listed.text}</pre>
            </details>
          </section>
        ) : (
          <p class="empty">{nameOf(player)} has no decklist.</p>
        )
      }
    </Await>
  );
}

/** The ticks outlast a look at the other player's list. `ticks` is where they are kept. */
function Counted({ pile, ticks }: { pile: Pile; ticks: string }) {
  const [ticked, setTicked] = useState(tab.recall<string[]>(ticks) ?? []);
  const toggle = (card: string) => {
    const now = ticked.includes(card) ? ticked.filter((e) => e !== card) : [...ticked, card];
    tab.keep(ticks, now);
    setTicked(now);
  };
  return (
    <fieldset
      class={classes(
        "counted-pile",
        /^(Red|Yellow|Blue)$/.test(pile.title) && pile.title.toLowerCase(),
      )}
    >
      <legend>
        {pile.title} · {pile.cards.reduce((sum, each) => sum + each.copies, 0)}
      </legend>
      {pile.cards.map(({ card, copies }) => (
        <Check key={card} checked={ticked.includes(card)} onChange={() => toggle(card)}>
          <b>{copies}</b> {card}
        </Check>
      ))}
    </fieldset>
  );
}
