// The table: a side for each hero, and the combat chain between them.

import type { ComponentChildren } from "preact";
import { api, type Card as Held, isStaff, type Move, type SeatState, type Zone } from "@/api";
import {
  Button,
  Card,
  classes,
  closeSheets,
  Icon,
  nameOf,
  SeatMark,
  seatColour,
  Tag,
} from "@/design";
import { type Live, type LiveMatch, scoreOf, stands, surplusOf, textOf } from "@/match";
import { Count, Listed, Spread, Status, why } from "@/shared/Board";
import { claimedNow } from "@/shared/Claims";
import { explain, isInDoubt, showZone } from "@/shared/details";
import { mend, openEntry } from "@/shared/log/EntrySheet";
import { openCard } from "@/shared/lookup/CardPage";
import { CardSearch } from "@/shared/lookup/CardSearch";
import { prompt } from "@/shared/moves/choosing";
import { enterTapped } from "@/shared/moves/entering";
import { Offers } from "@/shared/moves/Offers";
import { pickers } from "@/shared/moves/picking";
import { SOME_TURN } from "@/shared/startFields";
import "./Board.css";
import { Chain } from "./Chain";
import { useFitting } from "./fitting";
import { corrects, lineThatPlayed } from "./links";
import { unasked } from "./offline";

export function Board({ live }: Live) {
  const { seats, panels } = live.state;
  const own = seats.find((each) => each.name === live.caller.seat) ?? seats.at(-1);
  const board = useFitting();
  return (
    <div ref={board} class={classes("board fab", live.looking && "looking")}>
      {seats.map((each) => each !== own && <Side key={each.name} live={live} seat={each} />)}
      <div class="felt">
        <Chain live={live} onCard={(card, later) => touchPlayed(live, card, later)} />
        {!live.caller.seat &&
          !!live.outlook?.moves.length &&
          live.entries &&
          !live.plays.length && (
            <p class="outcome">
              Tap what {live.called(live.state.waitingFor[0] ?? "")} did first, or say it.
            </p>
          )}
        <Status live={live} status={statusOf(live)} />
        {panels.map((each) => !each.tiles.length && <Listed live={live} panel={each} />)}
      </div>
      {own && <Side live={live} seat={own} />}
    </div>
  );
}

/** A call begins on some turn after the first, and a count from there would be a guess. */
function statusOf({ entries, state }: LiveMatch) {
  const stated = entries?.findLast((each) => stands(each) && each.line.startsWith("set turn "));
  const isGuess = stated?.line.startsWith(`set turn ${SOME_TURN} `);
  return isGuess ? state.status.replace(/^Turn \d+ \((\w+)\)/, "$1's turn") : state.status;
}

/** A card on the chain also leads to the line that put it there, for whoever keeps the record. */
function touchPlayed(live: LiveMatch, card: Pick<Held, "name">, later: number) {
  const entry = lineThatPlayed(live, card.name, later);
  if (!entry || !corrects(live)) return touch(live, card);
  touch(
    live,
    card,
    undefined,
    <Button onClick={() => openEntry(live, entry)}>Correct this play</Button>,
    (name) => mend(live, `judge amend ${entry.number}: ${textOf(entry).replace(card.name, name)}`),
  );
}

/** A card opens to be read, with whatever the service says can be done with it. */
function touch(
  live: LiveMatch,
  card: Pick<Held, "name">,
  seat?: string,
  more?: ComponentChildren,
  onColour?: (name: string) => unknown,
) {
  if (!more && seat === live.caller.seat && pickers.get(live)?.(card.name)) return;
  const within = (move: Move, label: string): [string, string][] =>
    move.card?.name === card.name && move.line.includes(`${seat} `) && !/ missed /.test(move.line)
      ? [[move.line, label]]
      : move.choices.flatMap((each) => within(each, label));
  const ways = new Map(
    // A seat's search also offers what it cannot use yet.
    live.outlook?.moves
      .filter((each) => !live.caller.seat || each.card)
      .flatMap((each) =>
        within(each, each.card && !/^Use /.test(each.label) ? "Attack" : each.label),
      ),
  );
  const take = (line: string) => {
    closeSheets();
    void enterTapped(live, line, isStaff(live.caller) ? unasked : undefined);
  };
  const verb = (line: string, label: string) =>
    / defend /.test(line)
      ? "Block with it"
      : label === "Attack"
        ? "Attack with it"
        : / use /.test(line)
          ? "Use it"
          : "Play it";
  openCard(
    card,
    <>
      {ways.size > 0 && (
        <div class="starts">
          {[...ways].map(([line, label]) => (
            <Button kind="primary" onClick={() => take(line)}>
              {verb(line, label)}
            </Button>
          ))}
        </div>
      )}
      <Offers live={live} card={card.name} />
      {more}
    </>,
    onColour,
  );
}

/** A weapon, equipment or token that was there when the record began. */
async function addToArena(live: LiveMatch, { name, hero }: SeatState) {
  const card = await prompt<string>(
    `What did ${live.called(name)} have in play?`,
    (answer) => (
      <CardSearch
        hero={hero}
        format={live.match.setup?.options.format}
        type="equipment"
        onPick={(picked) => answer(picked.name)}
      />
    ),
    true,
  );
  if (!card) return;
  const lead = `set ${name} arena `;
  const stated = live.entries?.findLast(
    (each) => stands(each) && each.applied && each.line.startsWith(lead),
  );
  if (stated) return live.say(`judge amend ${stated.number}: ${stated.line} + ${card}`);
  // The line states the whole zone, and a decklist may have put cards there.
  const first = live.plays.at(-1);
  const { state } = await api.judge.getState({ match: live.name, entry: first?.parent });
  const had =
    state.seats.find((each) => each.name === name)?.zones.find((each) => each.name === "arena")
      ?.cards ?? [];
  await live.say(
    `${first ? "judge insert start: " : ""}${lead}${[...had.map((each) => each.name), card].join(" + ")}`,
  );
}

function Side({ live, seat }: Live & { seat: SeatState }) {
  const zone = (name: string) => seat.zones.find((each) => each.name === name);
  const hero = zone("hero")?.cards[0];
  const kit = zone("arena")?.cards ?? [];
  // Whoever may see a hand wants it laid out, unless a judge is recording by the buttons.
  const laidOut = seat.zones.filter(
    (each) =>
      ["hand", "arsenal"].includes(each.name) &&
      each.cards.length &&
      (live.looking || !isStaff(live.caller)),
  );
  // The other piles are a tap away, on the hero's card.
  const piles = seat.zones.filter(
    (each) =>
      (each.name === "hand" || (each.name === "arsenal" && each.count)) && !laidOut.includes(each),
  );
  const values = seat.values.filter((each) => each.amount && each.name !== live.game.score);
  const pile = (each: Zone) => (
    <Count name={each.name} amount={each.count} onClick={() => showZone(seat.name, each, live)} />
  );
  const adds = corrects(live);
  const adding = (labelled: boolean) =>
    adds && (
      <Button
        class="count"
        aria-label={`Put a weapon or equipment in ${seat.name}'s arena`}
        onClick={() => addToArena(live, seat)}
      >
        <Icon name="add" /> {labelled && "Weapon or equipment"}
      </Button>
    );
  const openHero = () =>
    touch(
      live,
      hero ?? { name: seat.hero },
      seat.name,
      <div class="wrap">
        {seat.zones.filter((each) => each.name !== "hero").map(pile)}
        {adding(true)}
      </div>,
    );
  const [, name, title] = /^(.*?)(,.*| of the .*|)$/.exec(seat.hero) ?? [];
  return (
    <section
      class={classes("side", seatColour(live.seats, seat.name))}
      aria-label={`Seat ${seat.name}`}
    >
      <header>
        <SeatMark seats={live.seats} seat={seat.name} />
        <h2>
          {live.player(seat.name) && <small>{nameOf(live.player(seat.name))}</small>}
          <Button kind="plain" onClick={openHero}>
            <span>
              {name}
              <span class="title">{title}</span>
            </span>
          </Button>
        </h2>
        {live.state.winner === seat.name && <Tag tone="good">winner</Tag>}
        {hero?.notes.map((note) => (
          <Tag tone="unsure">{note}</Tag>
        ))}
        {piles.map(pile)}
        {values.map(({ name, amount }) => (
          <Count
            name={amount === 1 ? name.replace(/s$/, "") : name}
            amount={amount}
            onClick={why(live, seat.name, name)}
          />
        ))}
        <span class="roomy">
          {seat.zones
            .filter(
              (each) =>
                each.count &&
                !["hero", "arena"].includes(each.name) &&
                ![...piles, ...laidOut].includes(each),
            )
            .map(pile)}
        </span>
        <Button class="count" aria-label={`${seat.name}'s zones`} onClick={openHero}>
          {kit.length > 0 && (
            <span class="kit-gist">{kit.length > 1 ? `${kit.length} in arena` : kit[0]?.name}</span>
          )}
          <Icon name="more" />
        </Button>
      </header>
      <Life live={live} seat={seat} />
      {(kit.length > 0 || (adds && !live.outlook?.pending)) && (
        <div class="kit" role="group" aria-label={`${seat.name} arena`}>
          {adding(!kit.length)}
          {kit.map((each) => (
            <Card key={each.handle} card={each} onClick={() => touch(live, each, seat.name)} />
          ))}
        </div>
      )}
      {laidOut.map((each) => (
        <Spread seat={seat.name} zone={each} own={seat.name === live.caller.seat} />
      ))}
    </section>
  );
}

function Life({ live, seat }: Live & { seat: SeatState }) {
  const amount = scoreOf(live.game, seat);
  const score = live.outlook?.scores.find((each) => each.seat === seat.name);
  const pending = score && score.resolved !== amount;
  // The plays' own total comes first, or a judge in a hurry would rule on a player's slip.
  const surplus = surplusOf(live.outlook, seat.name);
  return (
    <Button
      kind="plain"
      class={classes("life", isInDoubt(score) && "doubted")}
      onClick={() => explain(live, `why ${seat.name} life`)}
    >
      <span class="unseen">{seat.name} life</span> <b>{amount - surplus}</b>
      {pending && (
        <span class="then">
          <span class="unseen"> then</span>
          <Icon name="next" /> {score.byThePlays}
        </span>
      )}
      {score && surplus !== 0 && (
        <span class="claimed">
          <span class="unseen"> by the plays, but</span>{" "}
          {claimedNow(score) ? `table ${claimedNow(score)}` : "table differs"}
        </span>
      )}
      {isInDoubt(score) && (
        <span class="doubt-mark">
          <Icon name="query" />
          <span class="unseen"> in doubt</span>
        </span>
      )}
    </Button>
  );
}
