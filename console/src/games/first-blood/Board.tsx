// The battlefield as a map. A tap on a Site, a Target or a Zone says what is there.

import type { SeatState, Shape, Tile } from "@/api";
import { Button, classes, openSheet, seatColour, Tag } from "@/design";
import type { Live, LiveMatch } from "@/match";
import { Count, Listed, Score, Status } from "@/shared/Board";
import { Moves } from "@/shared/moves/choosing";
import "./Board.css";

const percent = (fraction = 0) => `${fraction * 100}%`;
const tiles = (live: LiveMatch) => live.state.panels.flatMap((each) => each.tiles);

function offersAt(live: LiveMatch, place: string) {
  const isOpen = !live.at && !live.docket.signedOff && !(live.dispute && live.caller.seat);
  return (isOpen && live.outlook?.offers.filter((each) => each.card?.name === place)) || [];
}

export function Board({ live }: Live) {
  const { seats, panels } = live.state;
  const zone = tiles(live).find(({ seat, tags }) => tags[0] === "zone" && seat === seats[0]?.name)
    ?.tags[1];
  return (
    <div class={classes("board first-blood", zone && `first-is-${zone}`)}>
      <div class="pairs">
        {seats.map((seat) => (
          <Warband key={seat.name} live={live} seat={seat} />
        ))}
      </div>
      <Status live={live} />
      {tiles(live).length > 0 && <Battlefield live={live} />}
      <div class="battle-notes">
        {panels.map((each) => (
          <Listed live={live} panel={each} />
        ))}
      </div>
    </div>
  );
}

function Warband({ live, seat }: Live & { seat: SeatState }) {
  return (
    <section
      class={classes("side", seatColour(live.seats, seat.name))}
      aria-label={`Seat ${seat.name}`}
    >
      <header>
        <h2>{live.called(seat.name)}</h2>
        <Score live={live} seat={seat} />
      </header>
      {live.state.winner === seat.name && <Tag tone="good">winner</Tag>}
      {seat.values.map(
        ({ name, amount }) =>
          name !== live.game.score && amount > 0 && <Count name={name} amount={amount} />,
      )}
    </section>
  );
}

function Battlefield({ live }: Live) {
  const of = (kind: string) => tiles(live).filter((each) => each.tags[0] === kind);
  const zones = of("zone");
  return (
    <div class="battlefield" role="group" aria-label="Map">
      <svg viewBox="0 0 1 1" aria-hidden="true">
        {zones.map(({ seat, tags, shapes }) => (
          <path
            class={classes("ground", seat ? seatColour(live.seats, seat) : tags[1])}
            d={shapes.map(({ points }) => `M${points.join(" ")}z`).join("")}
          />
        ))}
        <path class="grid" d="M.25 0v1M.5 0v1M.75 0v1M0 .25h1M0 .5h1M0 .75h1" />
        {of("piece").flatMap(({ seat, shapes }) =>
          shapes.map(({ points: [cx, cy], across }) => (
            <circle class={seat && seatColour(live.seats, seat)} cx={cx} cy={cy} r={across / 2} />
          )),
        )}
      </svg>
      {[...zones, ...of("site"), ...of("target")].map((tile) => (
        <Place key={tile.card} live={live} tile={tile} sites={of("site")} />
      ))}
    </div>
  );
}

/** A Zone's name stands in a corner of its own ground, clear of the objectives. */
function cornerOf(shapes: Shape[], isNear: boolean) {
  const corners = shapes.flatMap(({ points }) =>
    points.flatMap((x, at) => (at % 2 ? [] : [[x, points[at + 1] ?? 0] as const])),
  );
  const far = ([x, y]: readonly number[]) => ((x ?? 0) + 2 * (y ?? 0)) * (isNear ? -1 : 1);
  const [x = 0, y = 0] = corners.sort((a, b) => far(a) - far(b))[0] ?? [];
  return isNear
    ? { right: percent(1 - x), bottom: percent(1 - y) }
    : { left: percent(x), top: percent(y) };
}

function Place({ live, tile, sites }: Live & { tile: Tile; sites: Tile[] }) {
  const { card, seat, figures, shapes, tags } = tile;
  const [kind, state] = tags;
  const { points = [], across = 0 } = shapes[0] ?? {};
  const isInSite = sites.some(
    (each) => each !== tile && `${each.shapes[0]?.points}` === `${points}`,
  );
  const style =
    kind === "zone"
      ? cornerOf(shapes, state === "red")
      : { left: percent(points[0]), top: percent(points[1]), width: percent(across) };
  const holder = seat && ` ${kind === "site" ? "by" : "of"} ${live.called(seat)}`;
  const shown = (
    <>
      <small>{kind === "site" ? card.split(" ")[0] : card}</small>
      <span class="unseen">{kind === "site" ? ` Site, ${state}${holder}` : ` ${state}`} </span>
      {kind === "site" && (
        <span>
          {figures.map(({ name, amount }) => (
            <b class={seatColour(live.seats, name)}>{amount} </b>
          ))}
        </span>
      )}
    </>
  );
  const look = classes(
    "map-place",
    `map-${kind}`,
    state,
    isInSite && "beside",
    seat && seatColour(live.seats, seat),
  );
  return offersAt(live, card).length ? (
    <Button
      class={look}
      style={style}
      onClick={() => openSheet(card, <Tally live={live} place={card} />)}
    >
      {shown}
    </Button>
  ) : (
    <p class={look} style={style}>
      {shown}
    </p>
  );
}

/** Each tap is recorded at once, and the sheet stays open for the other side's count. */
function Tally({ live, place }: Live & { place: string }) {
  const rows = live.state.panels.flatMap((each) => each.rows);
  const told = rows.find((each) => each.toLowerCase().startsWith(place.toLowerCase()));
  return (
    <>
      {told && <p role="status">{live.named(told.replace(/^.*?: /, ""))}</p>}
      {offersAt(live, place).map(({ title, moves }) => (
        <section key={title} class="stack close tally" aria-label={live.named(title)}>
          <h3>{live.named(title)}</h3>
          <Moves live={live} moves={moves} onLine={(line) => live.say(line)} />
        </section>
      ))}
    </>
  );
}
