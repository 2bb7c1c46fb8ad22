import { Button, SeatMark, seatColour } from "@/design";
import { type Live, scoreOf, surplusOf } from "@/match";
import { explain } from "@/shared/details";

/** Each seat's score over the match, beside its present value. */
export function Chart({ live }: Live) {
  const { game, seats } = live;
  const last = live.receipt.entry + 1;
  const values = [...live.scores.values()].flatMap((changes) => changes.map((each) => each.value));
  const most = Math.max(1, ...values);
  const span = Math.max(1, most - Math.min(most, ...values));
  const path = (seat: string) => {
    const changes = live.scores.get(seat) ?? [];
    return `${changes.map(({ entry, value }, at) => (at ? `H${entry}V${most - value}` : `M1 ${most - value}`)).join("")}${changes.length ? `H${last}` : ""}`;
  };
  return (
    <div class="chart">
      <svg
        viewBox={`1 0 ${last - 1} ${span}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`Chart of ${game.score}`}
      >
        {seats.map((seat) => (
          <path class={seatColour(seats, seat)} d={path(seat)} />
        ))}
      </svg>
      <div>
        {live.present.seats.map((seat) => (
          <Button kind="plain" onClick={() => explain(live, `why ${seat.name} ${game.score}`)}>
            <SeatMark seats={seats} seat={seat.name} /> {live.called(seat.name)}{" "}
            <b>{scoreOf(game, seat) - surplusOf(live.presentOutlook, seat.name)}</b>
          </Button>
        ))}
      </div>
    </div>
  );
}
