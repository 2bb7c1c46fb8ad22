// The log, with each line's verdict.

import { useState } from "preact/hooks";
import { type Entry, EntryKind, Origin, Outcome } from "@/api";
import { Button, classes, plain, Tag } from "@/design";
import { LATEST, type Live, type LiveMatch, outcomeOf } from "@/match";
import { claimOf } from "../Claims";
import { Badge, Findings, Gist } from "../verdicts";
import { openEntry } from "./EntrySheet";
import "./log.css";
import { Told } from "./Told";

/** An undo or an amend, and what it replaced, say how the record came about and not the game. */
function isCorrection(entry: Entry) {
  return (
    entry.abandoned || (entry.applied && [EntryKind.AMEND, EntryKind.REWIND].includes(entry.kind))
  );
}

/** Such a line's number is out of step with its neighbours'. */
function isInserted(live: LiveMatch, entry: Entry) {
  const first = live.lineNumber(entry.number);
  const amend = live.entries?.[first - 2];
  return !!amend?.applied && amend.kind === EntryKind.AMEND && amend.declaration?.verb === "insert";
}

export function Log({ live }: Live) {
  const [most, setMost] = useState(LATEST);
  const [whole, setWhole] = useState(false);
  const entries = live.log;
  if (!entries)
    return (
      <p class="empty">
        {live.docket.restricted
          ? "At this level, the log opens once the result is signed off."
          : "Loading…"}
      </p>
    );
  const shown = entries.filter(
    (each) => each.kind !== EntryKind.SETUP && (whole || !isCorrection(each)),
  );
  // The box is laid out from its end, so that it keeps to the newest line unless it is scrolled.
  return (
    <div class="log">
      <div>
        <div class="log-tools">
          {shown.length > most && (
            <Button small onClick={() => setMost(most * 3)}>
              Earlier lines
            </Button>
          )}
          {entries.some(isCorrection) && (
            <Button small aria-pressed={whole} onClick={() => setWhole(!whole)}>
              Corrections too
            </Button>
          )}
        </div>
        {!shown.length && <p class="empty">Nothing has been recorded yet.</p>}
        <ol aria-label="Log">
          {shown.slice(-most).map((each, at, all) => (
            <EntryRow
              key={each.number}
              live={live}
              entry={each}
              before={all[at - 1]}
              after={all[at + 1]}
            />
          ))}
        </ol>
      </div>
    </div>
  );
}

const isPlay = (entry?: Entry) => entry?.kind === EntryKind.PLAY && !entry.abandoned;

/** A play first lets the attack before it resolve. Those steps come first, and then its own. */
function stepsOf(entry?: Entry) {
  const steps = entry && isPlay(entry) ? entry.steps : [];
  const begins = Math.max(
    steps.findIndex((each) => each.origin === Origin.DECLARED),
    0,
  );
  return [steps.slice(0, begins), steps.slice(begins)] as const;
}

/** With its neighbours, a hit is shown under the line that it followed. */
export function EntryRow({
  live,
  entry,
  before,
  after,
}: Live & { entry: Entry; before?: Entry; after?: Entry }) {
  const { number, takesBack, verdictBefore, ruling } = entry;
  const [earlier, own] = stepsOf(entry);
  const claim = claimOf(live, entry);
  const skipped = before
    ? (live.entries ?? []).slice(live.lineNumber(before.number), live.lineNumber(number) - 1)
    : [];
  const isAfterCorrections =
    skipped.length > 1 &&
    !isInserted(live, entry) &&
    skipped.every((each) => isCorrection(each) || each.replaces || isInserted(live, each));
  return (
    <li>
      {isAfterCorrections && (
        <small class="log-gap">The numbers skip here, because corrections used them.</small>
      )}
      <Button
        class={classes("entry", entry.abandoned && "abandoned")}
        aria-current={number === live.at || undefined}
        onClick={() => openEntry(live, entry)}
      >
        <span class="number">{isInserted(live, entry) ? "+" : live.lineNumber(number)}</span>
        <span class="said">
          {!isPlay(before) && <Gist steps={earlier} live={live} />}
          <span class="spread">
            <Told live={live} entry={entry} />
            <Mark live={live} entry={entry} />
          </span>
          {claim ? (
            <span class="gist">The plays had come to {claim.byThePlays}.</span>
          ) : (
            <Findings live={live} verdict={entry.verdict} inert />
          )}
          {entry.abandoned && <span class="gist">taken back</span>}
          <Gist
            steps={[...(claim ? [] : own), ...(isPlay(entry) ? stepsOf(after)[0] : [])]}
            live={live}
          />
          {takesBack.length > 0 && (
            <span class="gist">
              {entry.kind === EntryKind.AMEND ? "goes over" : "takes back"}{" "}
              {runs(takesBack.map((each) => live.lineNumber(each)))}
            </span>
          )}
          {isInserted(live, entry) && (
            <span class="gist">added later, as line {live.lineNumber(number)}</span>
          )}
          {verdictBefore && (
            <span class="gist">{plain(Outcome, verdictBefore.outcome)} before the correction</span>
          )}
          {ruling > 0 && <span class="gist">carried out by {ruling}</span>}
        </span>
      </Button>
    </li>
  );
}

/** A rival total is marked against the plays, and not against the claim before it. */
function Mark({ live, entry }: Live & { entry: Entry }) {
  const [claim, outcome] = [claimOf(live, entry), outcomeOf(entry)];
  if (claim && claim.amount === claim.byThePlays) return <Tag tone="good">agrees</Tag>;
  if (claim) return <Badge outcome={Outcome.CONTRADICTION} />;
  if (entry.reading?.choices.length) return <Tag tone="unsure">not confirmed</Tag>;
  return [Outcome.LEGAL, Outcome.UNSPECIFIED].includes(outcome) ? null : (
    <Badge outcome={outcome} />
  );
}

/** 3, 4, 5 and 9 become "3–5, 9". */
function runs(numbers: number[]) {
  const all = new Set(numbers);
  const run = (first: number) => {
    let last = first;
    while (all.has(last + 1)) last++;
    return last > first ? `${first}–${last}` : first;
  };
  return [...all]
    .filter((each) => !all.has(each - 1))
    .sort((a, b) => a - b)
    .map(run)
    .join(", ");
}
