// A dispute, from "Judge!" to the applied ruling.

import {
  api,
  type Dispute,
  DisputeStage,
  isHeadJudge,
  isJudge,
  isStaff,
  Problem,
  type Statement,
} from "@/api";
import {
  Await,
  Button,
  Callout,
  classes,
  Field,
  Form,
  openSheet,
  plain,
  type Said,
  Tag,
  TextField,
  timeOfDay,
} from "@/design";
import { clause, type Live, type LiveMatch } from "@/match";
import { openReport } from "./Report";
import { Checklist } from "./Rewind";
import "./ruling.css";
import { ask, EntrySelect, SeatSelect, suspect } from "./saying";

const STAGES: Partial<Record<DisputeStage, string>> = {
  [DisputeStage.OPEN]: "judge called",
  [DisputeStage.PROPOSED]: "ruling proposed",
  [DisputeStage.TO_CONFIRM]: "awaits head judge",
};

export function stageName(stage: DisputeStage) {
  return STAGES[stage] ?? plain(DisputeStage, stage);
}

export function openDispute(live: LiveMatch, first = suspect(live)) {
  const last = live.plays[0]?.number;
  const line = (said: Said) =>
    `judge dispute ${said("first")}${clause("to", said("last"))}${clause("reason", said("reason"))}`;
  ask(
    live,
    "Open a dispute",
    "Pause play",
    line,
    <>
      {last && <EntrySelect live={live} label="From" name="first" chosen={first} />}
      {last && <EntrySelect live={live} label="To" name="last" chosen={last} />}
      <TextField label="What it is about" name="reason" />
    </>,
  );
}

function hear(live: LiveMatch, verb: "statement" | "appeal") {
  const { seat } = live.caller;
  ask(
    live,
    verb === "appeal" ? "Appeal to the head judge" : "Statement",
    "Record it",
    (said) => `${seat || said("seat")} ${verb}${clause("text", said("text"))}`,
    <>
      {!seat && <SeatSelect live={live} />}
      <Field label="In their own words" required>
        <textarea name="text" rows={3} required={verb === "statement"} />
      </Field>
    </>,
  );
}

/** The last look before a ruling takes effect, with what a rewind in it takes at the table. */
function apply(live: LiveMatch, { ruling, rulingSentences }: Dispute) {
  const { revision } = live.receipt;
  const entry = ruling.map((line) => /^judge rewind ([^;]+)/.exec(line)?.[1]).find(Boolean);
  const submit = async (said: Said) => {
    await live.refresh();
    if (live.dispute?.ruling.join("\n") !== ruling.join("\n"))
      throw new Problem("The ruling has changed meanwhile. Close this, and read it again.");
    await live.say(
      `judge apply${clause("took", said("took"))}${clause("reason", said("reason"))}`,
      revision,
    );
  };
  openSheet(
    "Apply the ruling",
    <Form action="Apply, and play on" onSubmit={submit}>
      {ruling.length ? (
        <Ruling steps={rulingSentences} />
      ) : (
        <TextField label="Why nothing changes" name="reason" required />
      )}
      {entry && (
        <Await ask={() => api.inquiry.previewRewind({ match: live.name, entry })}>
          {(seen) => <Checklist live={live} seen={seen} />}
        </Await>
      )}
      <TextField
        label="Time taken"
        name="took"
        placeholder="M:SS"
        hint="Left out, it runs from the call."
      />
    </Form>,
  );
}

function Ruling({ steps }: { steps: string[] }) {
  return (
    <ol class="ruling-steps" aria-label="Ruling">
      {steps.map((sentence) => (
        <li>{sentence}</li>
      ))}
    </ol>
  );
}

export function DisputeCard({ live, dispute }: Live & { dispute: Dispute }) {
  const { appeal, closingEntry } = dispute;
  const [first, last] = [live.lineNumber(dispute.firstEntry), live.lineNumber(dispute.lastEntry)];
  const quoted = ({ seat, text }: Statement, verb = "") => (
    <blockquote>
      <b>
        {live.called(seat)}
        {verb}
      </b>{" "}
      {text || (!verb && <span class="muted">gave a statement.</span>)}
    </blockquote>
  );
  return (
    <section
      class={classes("box stack dispute", !closingEntry && "urgent")}
      aria-label={`Dispute ${dispute.number}`}
    >
      <header class="spread">
        <h2>
          Dispute{" "}
          <small>
            {timeOfDay(dispute.openTime)}
            {first > 0 && (first === last ? `, line ${first}` : `, lines ${first} to ${last}`)}
          </small>
        </h2>
        <Tag tone={closingEntry ? "good" : "bad"}>{stageName(dispute.stage)}</Tag>
      </header>
      {dispute.reason && <p>{dispute.reason}</p>}
      {dispute.statements.map((each) => quoted(each))}
      {dispute.ruling.length > 0 && <Ruling steps={dispute.rulingSentences} />}
      {appeal && quoted(appeal, " appeals.")}
      {!closingEntry && dispute.awaits && <Callout>{dispute.awaits}</Callout>}
      <div class="actions">
        {closingEntry ? (
          isJudge(live.caller) && (
            <Button onClick={() => openReport(live, dispute)}>Print the report</Button>
          )
        ) : (
          <NextSteps live={live} dispute={dispute} />
        )}
      </div>
    </section>
  );
}

function NextSteps({ live, dispute }: Live & { dispute: Dispute }) {
  const { caller } = live;
  const speaks = isStaff(caller) || !!caller.seat;
  const ruled = dispute.ruling.length > 0;
  const referred = [DisputeStage.TO_CONFIRM, DisputeStage.APPEALED].includes(dispute.stage);
  return (
    <>
      {speaks && <Button onClick={() => hear(live, "statement")}>Add a statement</Button>}
      {speaks && (ruled || !caller.seat) && !dispute.appeal && (
        <Button onClick={() => hear(live, "appeal")}>Appeal</Button>
      )}
      {isJudge(caller) && ruled && (
        <Button onClick={() => live.say("judge withdraw")}>Withdraw ruling</Button>
      )}
      {isHeadJudge(caller) && referred && (
        <Button kind="primary" onClick={() => live.say("judge confirm")}>
          Confirm
        </Button>
      )}
      {isJudge(caller) && !referred && (
        <Button kind={ruled ? "primary" : undefined} onClick={() => apply(live, dispute)}>
          {ruled ? "Apply the ruling" : "Play stands"}
        </Button>
      )}
    </>
  );
}
