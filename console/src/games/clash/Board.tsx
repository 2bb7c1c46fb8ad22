// The ring: both fighters side by side, the momentum die, and the two actions of the clash.

import type { SeatState, Tile, Value } from "@/api";
import { Button, capital, classes, seatColour, Tag } from "@/design";
import type { Live } from "@/match";
import { mayAsk, Status, tilesOf } from "@/shared/Board";
import { explain } from "@/shared/details";
import "./Board.css";

export function Board({ live }: Live) {
  const { seats, sharedValues } = live.state;
  const [now, last] = [tilesOf(live, "This clash"), tilesOf(live, "Last clash")];
  const isRevealed = now.length > 1 && now.every((each) => each.card);
  const faceUp = isRevealed ? now : last;
  const sheets = live.state.panels.find((each) => each.title === "Sheets");
  return (
    <div class="board clash">
      <div class="pairs">
        {seats.map((seat) => (
          <Fighter
            key={seat.name}
            live={live}
            seat={seat}
            committed={isRevealed ? undefined : now.find((each) => each.seat === seat.name)}
          />
        ))}
      </div>
      <div class="felt">
        {sharedValues.map((die) => (
          <Momentum live={live} die={die} />
        ))}
        <Status live={live} />
        {faceUp.length > 0 && (
          <section
            class={classes("pairs revealed", !isRevealed && "past")}
            aria-label={isRevealed ? "This clash" : "Last clash"}
          >
            <h3 class="label">{isRevealed ? "This clash" : "Last clash"}</h3>
            {faceUp.map((tile) => (
              <div class={seatColour(live.seats, tile.seat)}>
                <span class="unseen">{live.called(tile.seat)}: </span>
                <b>{tile.card}</b> <small>{tile.tags.join(", ")}</small>
              </div>
            ))}
          </section>
        )}
        {!live.caller.seat && sheets?.rows.map((row) => <small>{live.named(row)}</small>)}
      </div>
    </div>
  );
}

function Fighter({ live, seat, committed }: Live & { seat: SeatState; committed?: Tile }) {
  const sheet = tilesOf(live, "Combatants").find((each) => each.seat === seat.name);
  const gauge = ({ name, amount }: Value) => {
    const most = sheet?.figures.find((each) => each.name === name)?.amount ?? amount;
    const shown = (
      <>
        <span class="unseen">{seat.name} </span>
        <span class="label">{name}</span> <b>{amount}</b> <small>of {most}</small>
        <i style={{ "--filled": `${(100 * Math.max(amount, 0)) / (most || 1)}%` }} />
      </>
    );
    return mayAsk(live, name) ? (
      <Button kind="plain" class="gauge" onClick={() => explain(live, `why ${seat.name} ${name}`)}>
        {shown}
      </Button>
    ) : (
      <p class="gauge">{shown}</p>
    );
  };
  return (
    <section
      class={classes("side", seatColour(live.seats, seat.name))}
      aria-label={`Seat ${seat.name}`}
    >
      <h2>
        {live.called(seat.name)}
        {seat.name === live.caller.seat && <small>you</small>}
      </h2>
      {seat.values.map(gauge)}
      <p class="conditions">
        {live.state.winner === seat.name && <Tag tone="good">winner</Tag>}
        {sheet?.tags.map((each) => (
          <Tag>{each}</Tag>
        ))}
        {committed && <Tag tone="good">{committed.card || "committed"}</Tag>}
      </p>
    </section>
  );
}

/** Each face has the colour of the seat that it favours, and lies on that seat's side. */
function Momentum({ live, die: { name, amount, spans } }: Live & { die: Value }) {
  const faces = spans.flatMap(({ seat, least, most }) =>
    Array.from({ length: most - least + 1 }, (_, at) => ({ seat, face: least + at })),
  );
  const isHighFirst = (spans[0]?.least ?? 0) > (spans[1]?.least ?? 0);
  faces.sort((a, b) => (isHighFirst ? b.face - a.face : a.face - b.face));
  return (
    <div class="momentum" role="img" aria-label={`${capital(name)} ${amount || "not yet set"}`}>
      <small>{capital(name)}</small>
      {faces.map(({ seat, face }) => (
        <span class={classes(seatColour(live.seats, seat), face === amount && "shown")}>
          {face}
        </span>
      ))}
    </div>
  );
}
