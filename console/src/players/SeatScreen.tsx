// A match as one of its players has it. It shows sentences, and never notation.

import { useState } from "preact/hooks";
import { tab } from "@/api";
import { type Action, Button, classes, confirm } from "@/design";
import { partsOf } from "@/games";
import type { Live, LiveMatch } from "@/match";
import { MatchBar } from "@/shared/MatchBar";
import { Offers } from "@/shared/moves/Offers";
import { DisputeCard } from "@/shared/ruling/Dispute";
import { Notices } from "@/shared/ruling/Notices";
import { CallJudge, pausing, reporting } from "./CallJudge";
import { Decision } from "./Decision";
import { LifePad, turning } from "./LifePad";
import { mayTakeBack, play, sayIt, Unsent } from "./playing";
import "./SeatScreen.css";
import { Story } from "./Story";
import { usePassing } from "./shortcuts";
import { appealing, TableNews } from "./TableNews";
import { hasPad } from "./TableScreen";

export function SeatScreen({ live }: Live) {
  const { Board } = partsOf(live.game.name);
  const plays = live.dealt || !live.docket.restricted;
  const panes = [
    ...(plays || !hasPad(live) ? ["Table"] : []),
    ...(live.docket.restricted ? [] : ["Log"]),
  ];
  if (hasPad(live)) panes.push("Life pad");
  const [chosen, setChosen] = useState(tab.recall<string>(`seen/pane/${live.name}`));
  const pane = panes.find((each) => each === chosen) ?? panes[0];
  // It is kept here, so that the device goes on passing while the life pad is on show.
  const passing = usePassing(live);
  const isAwaited = plays && !passing.passes && live.present.waitingFor.includes(live.caller.seat);
  const choose = (name: string) => {
    tab.keep(`seen/pane/${live.name}`, name);
    setChosen(name);
  };
  return (
    <>
      <MatchBar
        live={live}
        actions={() => [
          ...(plays ? menu(live) : []),
          pausing(live),
          reporting(live),
          appealing(live),
          pane === "Life pad" && turning(),
        ]}
      />
      <main class="seat-screen">
        <nav class="tabs seat-tabs" aria-label="Panes">
          {panes.map((name) => (
            <Button
              key={name}
              class={classes(name === "Table" && pane === "Life pad" && isAwaited && "awaited")}
              aria-pressed={name === pane}
              onClick={() => choose(name)}
            >
              {name}
            </Button>
          ))}
          {pane !== "Life pad" && <CallJudge live={live} short />}
        </nav>
        {pane === "Life pad" && <LifePad live={live} />}
        {pane !== "Life pad" && (
          <div class="seat-panes">
            {pane === "Table" && (
              // biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard must be able to scroll it.
              <div class="seat-table" tabIndex={0}>
                {live.dispute && !live.dispute.reportedWinner && (
                  <DisputeCard live={live} dispute={live.dispute} />
                )}
                <Board live={live} />
              </div>
            )}
            {live.entries && <Story key={pane} live={live} brief={pane === "Table"} />}
          </div>
        )}
        <div class="seat-notices">
          <Unsent live={live} />
          {pane !== "Life pad" && (!live.dispute || live.dispute.reportedWinner) && (
            <TableNews live={live} />
          )}
          {!live.dispute && <Notices live={live} />}
          {pane === "Table" && <Offers live={live} />}
        </div>
        {plays && pane !== "Life pad" && <Decision live={live} passing={passing} />}
      </main>
    </>
  );
}

function menu(live: LiveMatch): Action[] {
  const { seat } = live.caller;
  const goesOn = !live.present.winner && !live.dispute;
  const send = (verb: string) => play(live, `${seat} ${verb}`, live.receipt.revision);
  const concede = async () =>
    (await confirm("Concede the game?", "Concede", "You cannot take it back.")) && send("concede");
  return [
    goesOn && ["Say it in my own words", () => sayIt(live)],
    mayTakeBack(live) && ["Ask to take back my last move", () => send("takeback")],
    goesOn && ["Concede", concede],
  ];
}
