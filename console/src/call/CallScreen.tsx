// A match as a judge, a scribe or a spectator has it.

import { useEffect, useState } from "preact/hooks";
import { api, connected, EntryKind, isJudge, isStaff, type Score } from "@/api";
import {
  type Action,
  Button,
  classes,
  closeSheets,
  download,
  Icon,
  openSheet,
  Row,
  Rows,
} from "@/design";
import { partsOf } from "@/games";
import type { Live, LiveMatch } from "@/match";
import { Claims } from "@/shared/Claims";
import { openQuestions, Question } from "@/shared/Doubts";
import { explain } from "@/shared/details";
import { Log } from "@/shared/log/Log";
import { MatchBar } from "@/shared/MatchBar";
import { enterTapped } from "@/shared/moves/entering";
import { Asked, Offers, openOffer } from "@/shared/moves/Offers";
import { pass, passed } from "@/shared/moves/passed";
import { PadButton } from "@/shared/PadHistory";
import { Notices } from "@/shared/ruling/Notices";
import { correctHero, statePosition } from "@/shared/startFields";
import "./CallScreen.css";
import { Chart } from "./Chart";
import { Dock } from "./Dock";
import { RulingPane } from "./RulingPane";
import { goToTurn, Timeline } from "./Timeline";

const PANES = ["Table", "Log", "Ruling"];
const wide = matchMedia("(min-width: 56rem), (min-width: 36rem) and (orientation: landscape)");

function useWide() {
  const [isWide, setWide] = useState(wide.matches);
  useEffect(() => {
    const follow = () => setWide(wide.matches);
    wide.addEventListener("change", follow);
    return () => wide.removeEventListener("change", follow);
  }, []);
  return isWide;
}

/** A phone shows one pane. A laptop always shows the table, and one other beside it. */
export function CallScreen({ live }: Live) {
  const isWide = useWide();
  const [chosen, setChosen] = useState("Table");
  useEffect(() => void (live.at && !isWide && setChosen("Table")), [live.at]);
  const pane = isWide && chosen === "Table" ? "Log" : chosen;
  const flags = live.flagged.length;
  const tab = (name: string) => (
    <Button aria-pressed={name === pane} onClick={() => setChosen(name)}>
      {name}
      {name === "Ruling" && flags > 0 && (
        <span class="tag bad">
          <Icon name="flag" />
          {flags}
          <span class="unseen"> flagged</span>
        </span>
      )}
    </Button>
  );
  return (
    <>
      <MatchBar live={live} actions={() => menu(live)} />
      <main class={classes("call", isWide && "two-panes")}>
        <nav class="tabs" aria-label="Panes">
          {PANES.slice(isWide ? 1 : 0).map(tab)}
        </nav>
        {(isWide || pane === "Table") && <TablePane live={live} />}
        {pane === "Log" && (
          <div class="pane">
            <Chart live={live} />
            <Log live={live} />
          </div>
        )}
        {pane === "Ruling" && <RulingPane live={live} />}
        <div class="dock">
          <Notices live={live} onOpen={pane === "Ruling" ? undefined : () => setChosen("Ruling")} />
          {isStaff(live.caller) && !live.docket.signedOff && (
            <Dock live={live} buttons={isWide || pane === "Table"} />
          )}
        </div>
      </main>
    </>
  );
}

function TablePane({ live }: Live) {
  const { Board } = partsOf(live.game.name);
  const staff = isStaff(live.caller);
  // Nobody needs to be asked where a score began until something has moved it.
  const doubts = live.outlook?.scores.flatMap(({ seat, changes, coming, doubts }) => {
    const moved = coming.length > 0 || changes.some(({ before }) => before !== undefined);
    return doubts.filter(
      ({ correction }) => moved || !correction.endsWith(`set ${seat} ${live.game.score} N`),
    );
  });
  const claimOf = ({ claims }: Score) => `claim ${live.lineNumber(claims.at(-1)?.entry ?? 0)}`;
  const isUnsettled = (score: Score) =>
    score.claims.length > 0 && !passed(live).includes(claimOf(score));
  // One question at a time leaves the chain in sight.
  const asked = staff ? openOffer(live) : undefined;
  const claimed = staff && !asked && live.outlook?.scores.find(isUnsettled);
  const [question] = live.at || asked || claimed ? [] : openQuestions(live, doubts ?? []);
  const isAnswering = live.draft.text !== "" || !!live.answered?.reading?.choices.length;
  const unbegun =
    staff &&
    !live.dealt &&
    live.entries
      ?.slice(1)
      .every(({ kind, declaration }) => kind === EntryKind.DESK || declaration?.actor === "judge");
  return (
    <div class="table-pane">
      {(connected.value || live.at > 0) && <Timeline live={live} />}
      <div class="pane scrolls">
        <Board live={live} />
      </div>
      <div class="asking" hidden={isAnswering || !connected.value}>
        <PadButton live={live} />
        {unbegun && (
          <Button kind="soft" onClick={() => statePosition(live)}>
            Start from the middle of a game
          </Button>
        )}
        {asked &&
          (asked.entry ? <Asked live={live} offer={asked} /> : <Offers live={live} entry={0} />)}
        {claimed && (
          <Claims live={live} score={claimed}>
            <Button small onClick={() => explain(live, `why ${claimed.seat} ${live.game.score}`)}>
              Look into it
            </Button>
            <Button small onClick={() => pass(live, claimOf(claimed))}>
              Not now
            </Button>
          </Claims>
        )}
        {question && <Question key={question.question} live={live} doubt={question} />}
      </div>
    </div>
  );
}

function menu(live: LiveMatch): Action[] {
  const { caller, name } = live;
  const staff = isStaff(caller);
  const logged = isJudge(caller) ? " (logged)" : "";
  const save = async () =>
    download(`${name}.match`, "text/plain", (await api.judge.export({ match: name })).notation);
  return [
    !!live.entries && ["Go to a turn", () => goToTurn(live)],
    staff && !live.dealt && ["State the position", () => statePosition(live)],
    staff && !live.docket.signedOff && ["Correct a hero", () => correctHero(live)],
    isJudge(caller) && ["Look at hidden cards (logged)", () => live.look()],
    ...live.present.waitingFor.map(
      (seat): Action =>
        staff && [`${live.called(seat)}'s legal moves${logged}`, () => legalMoves(live, seat)],
    ),
    staff && [`Export${logged}`, save],
  ];
}

async function legalMoves(live: LiveMatch, seat: string) {
  const { options, complete } = await api.judge.listOptions({ match: live.name, seat });
  const take = (line: string) => {
    closeSheets();
    void enterTapped(live, line);
  };
  openSheet(
    `${live.called(seat)}'s legal moves`,
    <>
      <Rows>
        {options.map(({ text }) => (
          <Row title={text} onClick={() => take(text)} />
        ))}
      </Rows>
      <small>{complete ? "These are all that the record knows of." : "There are more."}</small>
    </>,
  );
}
