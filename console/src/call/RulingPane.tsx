// The dispute, a judge's tools, the audit and the penalties.

import { isJudge, isStaff } from "@/api";
import {
  type Action,
  Actions,
  Button,
  Callout,
  Check,
  confirm,
  NumberField,
  Select,
  TextField,
} from "@/design";
import { clause, type Live, type LiveMatch, surplusOf } from "@/match";
import { claimedNow } from "@/shared/Claims";
import { explain } from "@/shared/details";
import { Audit, comparePad } from "@/shared/ruling/Audit";
import { DisputeCard, openDispute } from "@/shared/ruling/Dispute";
import { Missed } from "@/shared/ruling/Missed";
import { Penalties, penalise } from "@/shared/ruling/Penalty";
import { rewind } from "@/shared/ruling/Rewind";
import { ask, proposed, SeatSelect } from "@/shared/ruling/saying";
import { whatIf } from "@/shared/ruling/WhatIf";
import { chooseFix } from "./fixes";

export function RulingPane({ live }: Live) {
  const { docket, dispute, caller } = live;
  const judges = isJudge(caller);
  const closed = docket.disputes.filter((each) => each.closingEntry).reverse();
  return (
    <div class="pane scrolls">
      <div class="stack desk">
        {docket.signedOff && <Callout advice>The result is signed off, and final.</Callout>}
        <Actions actions={totals(live)} />
        {dispute ? (
          <DisputeCard live={live} dispute={dispute} />
        ) : (
          judges &&
          !docket.signedOff && (
            <Button kind="soft" onClick={() => openDispute(live)}>
              Open a dispute
            </Button>
          )
        )}
        {!docket.disputes.length && !docket.penalties.length && !isStaff(caller) && (
          <p class="empty">There has been no dispute or penalty.</p>
        )}
        <Missed live={live} />
        {judges && <Actions actions={tools(live)} />}
        {closed.map((each) => (
          <DisputeCard key={each.number} live={live} dispute={each} />
        ))}
        {isStaff(caller) && <Audit live={live} />}
        {docket.penalties.length > 0 && (
          <section>
            <h2 class="label">Penalties</h2>
            <Penalties live={live} />
          </section>
        )}
        {judges && !docket.signedOff && (
          <section class="stack close">
            <h2 class="label">Time and result</h2>
            <Actions actions={timeAndResult(live)} />
          </section>
        )}
      </div>
    </div>
  );
}

function totals(live: LiveMatch): Action[] {
  return (live.outlook?.scores ?? []).map((score) => {
    const { seat, amount } = score;
    const rival = claimedNow(score) && `, not ${claimedNow(score)}`;
    return [
      `Why is ${live.called(seat)} on ${amount - surplusOf(live.outlook, seat)}${rival}?`,
      () => explain(live, `why ${seat} ${live.game.score}`),
    ];
  });
}

function tools(live: LiveMatch): Action[] {
  const open = !live.docket.signedOff;
  const { score, values } = live.game;
  const reason = <TextField label="Reason" name="reason" />;
  const action = live.dispute ? "Propose it" : "Fix it";
  const setNumber = () =>
    ask(
      live,
      "Fix a number",
      action,
      (said) =>
        proposed(
          live,
          `judge set ${said("seat")} ${said("value")} ${said("number")}${clause("reason", said("reason"))}`,
        ),
      <>
        <SeatSelect live={live} />
        <div class="pairs">
          <Select
            label="Number"
            name="value"
            choices={values}
            chosen={values.includes(score) ? score : undefined}
          />
          <NumberField label="To" name="number" required />
        </div>
        {reason}
      </>,
    );
  return [
    open && ["Rewind", () => rewind(live)],
    ["Penalty", () => penalise(live)],
    ["What if", () => whatIf(live)],
    ["Check a pad", () => comparePad(live)],
    open && values.length > 0 && ["Fix a number", setNumber],
    open && ["Another fix", () => chooseFix(live)],
  ];
}

function timeAndResult(live: LiveMatch): Action[] {
  const start = () =>
    ask(
      live,
      "This table's own clock",
      "Start",
      (said) => `judge clock ${said("minutes")}`,
      <NumberField label="Minutes" name="minutes" required />,
    );
  const extend = () =>
    ask(
      live,
      "More time",
      "Extend",
      (said) => `judge extend ${said("delay")}${said("check") && "; check"}`,
      <>
        <TextField label="The delay" name="delay" placeholder="M:SS" required />
        <Check name="check">It was a deck check</Check>
      </>,
    );
  const winners = [
    ["", "Choose…"],
    ...live.seats.map((seat) => [seat, live.called(seat)] as const),
    ["draw", "A draw"],
    ["nobody", "Nobody"],
  ] as const;
  const award = () =>
    ask(
      live,
      "Award the match",
      live.dispute ? "Propose it" : "Award it",
      (said) => proposed(live, `judge award ${said("winner")}${clause("reason", said("reason"))}`),
      <>
        <Select label="To" name="winner" required choices={winners} />
        <TextField label="Reason" name="reason" />
      </>,
    );
  const callTime = async () =>
    (await confirm("Call time?", "Call it", "The end-of-round procedure begins at this table.")) &&
    live.say("judge time");
  return [
    live.docket.clock?.minutes ? ["Extend", extend] : ["Clock", start],
    live.game.verbs.some((verb) => verb.name === "time") && ["Call time", callTime],
    ["Award", award],
  ];
}
