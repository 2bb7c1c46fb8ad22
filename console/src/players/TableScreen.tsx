import { Bar, openSheet } from "@/design";
import { partsOf } from "@/games";
import type { Live, LiveMatch } from "@/match";
import { headingOf, MatchBar } from "@/shared/MatchBar";
import { CallJudge, pausing, reporting } from "./CallJudge";
import { LifePad, turning } from "./LifePad";
import "./SeatScreen.css";
import { appealing, TableNews } from "./TableNews";

/** Whether the players keep their own totals. A finished pad can still be read. */
export function hasPad({ docket: { pad } }: LiveMatch) {
  return !!pad && (!pad.closed || pad.marks.length > 0);
}

/** The screen that lies between the players: their life pad or, where they need none, the board. */
export function TableScreen({ live }: Live) {
  const { Board } = partsOf(live.game.name);
  const board = <Board live={live} />;
  if (hasPad(live))
    return (
      <>
        <Bar
          {...headingOf(live)}
          caller={live.caller}
          actions={() => [
            pausing(live),
            reporting(live),
            appealing(live),
            turning(),
            [
              "What has been recorded",
              () =>
                openSheet(
                  "The record",
                  <>
                    <small>It has only the plays that were entered, and not your pad.</small>
                    {board}
                  </>,
                  { wide: true },
                ),
            ],
          ]}
        />
        <main class="seat-screen">
          <LifePad live={live} />
        </main>
      </>
    );
  return (
    <>
      <MatchBar live={live} actions={() => [pausing(live), reporting(live), appealing(live)]} />
      <main class="seat-screen">
        <div class="seat-table">{board}</div>
        <div class="seat-foot">
          <TableNews live={live} />
          <CallJudge live={live} />
        </div>
      </main>
    </>
  );
}
