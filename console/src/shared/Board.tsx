// A board for any game, laid out from what the state describes. A game may bring its own instead.

import { type Panel, Role, type SeatState, type Zone } from "@/api";
import { Button, Card, CardBack, classes, prose, SeatMark, seatColour, Tag } from "@/design";
import { type Live, type LiveMatch, scoreOf } from "@/match";
import "./Board.css";
import { explain, showZone } from "./details";
import { openCard } from "./lookup/CardPage";

/** Players keep these stacked. Every other zone is spread out. */
const PILES = ["deck", "graveyard", "discard", "banished", "slain", "removed", "elsewhere"];

/** A table screen, and a player at a sanctioned table, may ask only about the score. */
export function mayAsk({ game, docket, caller }: LiveMatch, value: string) {
  return value === game.score || !(docket.restricted || caller.role === Role.TABLE_SCREEN);
}

/** What a tap on a number does, if the caller may ask about it. */
export function why(live: LiveMatch, seat: string, value: string) {
  return mayAsk(live, value) ? () => explain(live, `why ${`${seat} ${value}`.trim()}`) : undefined;
}

export function tilesOf(live: LiveMatch, panel: string) {
  return live.state.panels.find((each) => each.title === panel)?.tiles ?? [];
}

export function Board({ live }: Live) {
  const { seats, sharedValues, sharedZones, panels } = live.state;
  const own = seats.find((each) => each.name === live.caller.seat) ?? seats.at(-1);
  return (
    <div class="board">
      {seats.map((each) => each !== own && <Side key={each.name} live={live} seat={each} />)}
      <div class="felt">
        <Status live={live} />
        {sharedValues.map(({ name, amount }) => (
          <Count name={name} amount={amount} onClick={why(live, "", name)} />
        ))}
        {sharedZones.map((zone) => zone.count > 0 && <Spread seat="" zone={zone} />)}
        {panels.map((each) => (
          <Listed live={live} panel={each} />
        ))}
      </div>
      {own && <Side live={live} seat={own} />}
    </div>
  );
}

export function Status({ live, status = live.state.status }: Live & { status?: string }) {
  return (
    <p class="status" role="status">
      <b>{live.named(prose(status))}</b>{" "}
      <span class="prompt">{live.named(prose(live.state.prompt))}</span>
      {live.match.seedChosen && (
        <Tag tone="unsure" icon="flag">
          The match's creator chose its seed, and could know every shuffle and roll.
        </Tag>
      )}
    </p>
  );
}

export function Side({ live, seat }: Live & { seat: SeatState }) {
  const { game, state } = live;
  const zones = seat.zones.filter((zone) => zone.name !== game.score && zone.count);
  const spread = zones.filter((zone) => zone.cards.length && !PILES.includes(zone.name));
  return (
    <section
      class={classes(
        "side",
        seatColour(live.seats, seat.name),
        state.waitingFor.includes(seat.name) && "awaited",
      )}
      aria-label={`Seat ${seat.name}`}
    >
      <header>
        <SeatMark seats={live.seats} seat={seat.name} />
        <h2>
          {live.player(seat.name) && <small>{live.player(seat.name)}</small>}
          {seat.hero || `Seat ${seat.name}`}
        </h2>
        {state.winner === seat.name && <Tag tone="good">winner</Tag>}
        <Score live={live} seat={seat} />
      </header>
      {spread.map((zone) => (
        <Spread seat={seat.name} zone={zone} own={seat.name === live.caller.seat} />
      ))}
      <div class="wrap">
        {seat.values.map(
          ({ name, amount }) =>
            name !== game.score &&
            amount > 0 && (
              <Count name={name} amount={amount} onClick={why(live, seat.name, name)} />
            ),
        )}
        {zones.map(
          (zone) =>
            !spread.includes(zone) && (
              <Count
                name={zone.name}
                amount={zone.count}
                onClick={() => showZone(seat.name, zone, live)}
              />
            ),
        )}
      </div>
    </section>
  );
}

export function Score({ live, seat }: Live & { seat: SeatState }) {
  const { score } = live.game;
  return (
    <Button kind="plain" class="score" onClick={why(live, seat.name, score)}>
      <span class="unseen">{seat.name}</span> <span class="label">{score}</span>{" "}
      <b>{scoreOf(live.game, seat)}</b>
    </Button>
  );
}

export function Count({
  name,
  amount,
  onClick,
}: {
  name: string;
  amount: number;
  onClick?: () => unknown;
}) {
  const Kind = onClick ? Button : "span";
  return (
    <Kind class="count" onClick={onClick}>
      <b>{amount}</b> {name}
    </Kind>
  );
}

export function Spread({ seat, zone, own }: { seat: string; zone: Zone; own?: boolean }) {
  const unseen = zone.count - zone.cards.length;
  return (
    <div
      class={classes("zone", own && `own-${zone.name}`)}
      role="group"
      aria-label={`${seat} ${zone.name}`.trim()}
    >
      <span class="label">{zone.name}</span>
      <div class="cards">
        {zone.cards.map((each) => (
          <Card key={each.handle} card={each} onClick={() => openCard(each)} />
        ))}
        {unseen > 0 && <CardBack count={unseen} />}
      </div>
    </div>
  );
}

export function Listed({ live, panel: { title, rows } }: Live & { panel: Panel }) {
  return (
    <section class="panel">
      <h2 class="label">{live.named(title)}</h2>
      <ul>
        {rows.map((row) => (
          <li>{live.named(row)}</li>
        ))}
      </ul>
    </section>
  );
}
