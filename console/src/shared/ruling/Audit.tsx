// What is wrong or uncertain in a match, and why a pad may differ.

import { useState } from "preact/hooks";
import { api, type Cause, type Discrepancy, Problem } from "@/api";
import {
  Await,
  Button,
  Callout,
  capital,
  closeSheets,
  Form,
  openSheet,
  Rows,
  type Said,
  Segments,
  TextField,
} from "@/design";
import type { Live, LiveMatch } from "@/match";
import { Cited } from "../Cited";
import { Doubts } from "../Doubts";
import { EntryRow } from "../log/Log";
import { Retrials } from "./WhatIf";

/** It decides lines again, so it is asked for only while it is on show. */
export function Audit({ live }: Live) {
  return (
    <section class="stack close" aria-label="Audit">
      <h2 class="label">Audit</h2>
      <Await ask={() => api.inquiry.audit({ match: live.name })} inputs={[live.receipt.entry]}>
        {({ flagged, firstIllegal, dependents, untraced, discrepancies }) => (
          <>
            {!flagged.length && <p class="muted">Every line that stands is legal.</p>}
            <Rows>
              {flagged.map((each) => (
                <EntryRow live={live} entry={each} />
              ))}
            </Rows>
            {firstIllegal > 0 && (
              <div class="box">
                <h3>The first illegal line is {live.lineNumber(firstIllegal)}.</h3>
                <p class="muted">
                  {dependents.length
                    ? "Without it, these lines go otherwise:"
                    : !untraced && "No later line depends on it."}{" "}
                  {untraced}
                </p>
                <Retrials live={live} lines={dependents} />
              </div>
            )}
            {discrepancies.map((each) => (
              <Differing live={live} found={each} />
            ))}
          </>
        )}
      </Await>
    </section>
  );
}

/** What would account for the totals that some `see` lines gave. */
export function Differences({ live, entries }: Live & { entries: number[] }) {
  return (
    <Await ask={() => api.inquiry.audit({ match: live.name })} inputs={[live.receipt.entry]}>
      {({ discrepancies }) =>
        discrepancies
          .filter((each) => entries.includes(each.entry))
          .map((each) => <Differing live={live} found={each} />)
      }
    </Await>
  );
}

function Differing({ live, found }: Live & { found: Discrepancy }) {
  const { subject, seen, recorded, agreedEntry, agreedValue, causes, doubts, cutShort } = found;
  const mend = async ({ mends }: Cause) => {
    for (const line of mends) await live.say(line);
    closeSheets();
  };
  const cause = (each: Cause) => (
    <li>
      {capital(live.named(each.text))}
      <Cited rule={each.rule} />{" "}
      {each.mends.length > 0 && (
        <Button small onClick={() => mend(each)}>
          It was there
        </Button>
      )}
    </li>
  );
  return (
    <>
      <Callout
        advice
        title={`${live.owned(subject)}: ${seen} at the table, ${recorded} in the record`}
      >
        <p>
          They last agreed on {agreedValue}, at line {live.lineNumber(agreedEntry)}.{" "}
          {causes.length
            ? "Any one of these accounts for the difference:"
            : "Nothing that was tried accounts for the difference."}
          {cutShort && " Not every cause was tried."}
        </p>
        <ul class="bullets">{causes.map(cause)}</ul>
      </Callout>
      <Doubts live={live} doubts={doubts} />
    </>
  );
}

export function comparePad(live: LiveMatch, seat?: string) {
  openSheet("Work back from a pad", <Pad live={live} seat={seat} />);
}

function Pad({ live, seat }: Live & { seat?: string }) {
  const [pad, setPad] = useState<{ seat: string; totals: number[] }>();
  const { score } = live.game;
  // A pad is written once the damage is dealt, so the record must have got that far too.
  const pending = live.presentOutlook?.scores.some((each) => each.resolved !== each.amount);
  const submit = (said: Said) => {
    const totals = said("totals")
      .match(/\d{1,9}/g)
      ?.map(Number);
    if (!totals) throw new Problem("Give the pad's totals as numbers.");
    setPad({ seat: said("seat"), totals });
  };
  const take = async (line: string) => {
    await live.say(line);
    closeSheets();
  };
  return (
    <>
      {pending && (
        <div class="callout doubt">
          <p>{live.presentOutlook?.pending} has not resolved in the record.</p>
          <Button small onClick={() => live.say("resolve")}>
            Resolve it
          </Button>
        </div>
      )}
      <Form action="Compare" about={seat} stays onSubmit={submit}>
        <Segments
          label="Player"
          name="seat"
          required
          chosen={seat}
          choices={live.seats.map((each) => [each, live.called(each)] as const)}
        />
        <TextField
          label={`${capital(score)} on the pad`}
          name="totals"
          autofocus={!!seat}
          placeholder="20 19 16"
          hint="Oldest first. The last one alone will do. Nothing is recorded."
        />
      </Form>
      <div class="stack" role="status">
        {pad && (
          <Await
            ask={() => api.inquiry.audit({ match: live.name, pads: [pad] })}
            inputs={[pad, live.receipt.revision]}
          >
            {({ discrepancies }) => {
              const found = discrepancies.filter((each) => !each.entry);
              if (!found.length)
                return <p>The pad agrees with the record{pending && ", before that damage"}.</p>;
              return (
                <>
                  {found.map((each) => (
                    <Differing live={live} found={each} />
                  ))}
                  <Button onClick={() => take(`see ${pad.seat} ${score} ${pad.totals.at(-1)}`)}>
                    Record the table's number
                  </Button>
                </>
              );
            }}
          </Await>
        )}
      </div>
    </>
  );
}
