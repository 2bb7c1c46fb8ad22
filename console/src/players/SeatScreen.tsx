// A match as one of its players has it. It shows sentences, and never notation.

import { useState } from "preact/hooks";
import { tab } from "@/api";
import { type Action, Button, confirm } from "@/design";
import { partsOf } from "@/games";
import type { Live, LiveMatch } from "@/match";
import { MatchBar } from "@/shared/MatchBar";
import { Offers } from "@/shared/moves/Offers";
import { DisputeCard } from "@/shared/ruling/Dispute";
import { Notices } from "@/shared/ruling/Notices";
import { CallJudge, reporting } from "./CallJudge";
import { Decision } from "./Decision";
import { LifePad, turning } from "./LifePad";
import { play, sayIt, Unsent } from "./playing";
import "./SeatScreen.css";
import { Story } from "./Story";
import { hasPad } from "./TableScreen";

export function SeatScreen({ live }: Live) {
  const { Board, padFirst } = partsOf(live.game.name);
  const plays = live.dealt || !live.docket.restricted;
  const panes = [
    ...(plays || !hasPad(live) ? ["Table"] : []),
    ...(live.docket.restricted ? [] : ["Log"]),
  ];
  if (hasPad(live)) panes.splice(padFirst ? 0 : panes.length, 0, "Life pad");
  const [chosen, setChosen] = useState(tab.recall<string>(`seen/pane/${live.name}`));
  const pane = panes.find((each) => each === chosen) ?? panes[0];
  const choose = (name: string) => {
    tab.keep(`seen/pane/${live.name}`, name);
    setChosen(name);
  };
  const [passesAlone, setPassesAlone] = useState(false);
  const passing: Action = live.dealt && [
    passesAlone ? "Ask me before every pass" : "Pass for me when I have no play",
    async () => setPassesAlone(!passesAlone && (await mayPassAlone())),
  ];
  return (
    <>
      <MatchBar
        live={live}
        actions={() => [
          ...(plays ? [...menu(live), passing] : []),
          pane === "Life pad" && reporting(live),
          pane === "Life pad" && turning(),
        ]}
      />
      <main class="seat-screen">
        <nav class="tabs seat-tabs" aria-label="Panes">
          {panes.map((name) => (
            <Button key={name} aria-pressed={name === pane} onClick={() => choose(name)}>
              {name}
            </Button>
          ))}
          {pane !== "Life pad" && <CallJudge live={live} />}
        </nav>
        {pane === "Life pad" && <LifePad live={live} />}
        {pane !== "Life pad" && (
          <div class="seat-panes">
            {/* biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard must be able to scroll it. */}
            <div class="seat-table" tabIndex={0}>
              {live.dispute && <DisputeCard live={live} dispute={live.dispute} />}
              {pane === "Log" ? <Story live={live} /> : <Board live={live} />}
            </div>
            {pane === "Table" && live.entries && (
              // biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard must be able to scroll it.
              <div class="seat-news" tabIndex={0}>
                <Story live={live} />
              </div>
            )}
          </div>
        )}
        <div class="seat-notices">
          <Unsent live={live} />
          {!live.dispute && <Notices live={live} />}
          {pane === "Table" && <Offers live={live} />}
        </div>
        {plays && pane !== "Life pad" && <Decision live={live} passesAlone={passesAlone} />}
      </main>
    </>
  );
}

function mayPassAlone() {
  const cost = "A pass that comes at once can tell your opponent that you hold no reaction.";
  return confirm("Pass whenever nothing else is possible?", "Pass for me", cost);
}

function menu(live: LiveMatch): Action[] {
  const { seat } = live.caller;
  const goesOn = !live.present.winner && !live.dispute;
  const send = (verb: string) => play(live, `${seat} ${verb}`, 0);
  const concede = async () =>
    (await confirm("Concede the game?", "Concede", "Only a judge can take it back.")) &&
    send("concede");
  const last = live.plays.find(({ declaration }) => declaration?.actor === seat);
  return [
    goesOn && ["Say it in my own words", () => sayIt(live)],
    !live.dispute &&
      !live.docket.signedOff &&
      !live.docket.takeBack &&
      last && ["Ask to take back my last move", () => send(`takeback ${last.number}`)],
    goesOn && ["Concede", concede],
  ];
}
