// What lies under the thumb: the last line, the likely next ones, and the field.

import { useEffect } from "preact/hooks";
import { connected, type Entry, EntryKind, Outcome } from "@/api";
import { Button, classes, confirm, Icon, IconButton } from "@/design";
import { partsOf } from "@/games";
import { type Live, type LiveMatch, outcomeOf, stands, textOf, toldOf } from "@/match";
import { claimOf } from "@/shared/Claims";
import { explain } from "@/shared/details";
import { openEntry } from "@/shared/log/EntrySheet";
import { Told } from "@/shared/log/Told";
import { Moves } from "@/shared/moves/choosing";
import { enterTapped } from "@/shared/moves/entering";
import { openOffer } from "@/shared/moves/Offers";
import { Findings, toneOf } from "@/shared/verdicts";
import { Waiting } from "@/shared/Waiting";
import { Heard } from "./Heard";
import { Completions, Foreseen, TalkField } from "./TalkField";

const FLAGGED = [Outcome.ILLEGAL, Outcome.CONTRADICTION];

export function Dock({ live, buttons }: Live & { buttons: boolean }) {
  const { Actions, offlineMoves, unasked } = partsOf(live.game.name);
  const moves = live.paused ? [] : (live.outlook?.moves ?? []);
  const heard = live.answered?.reading;
  useEffect(() => {
    const question = heard?.questions.at(-1);
    if (question) explain(live, question);
  }, [heard]);
  const typing = live.draft.text !== "";
  // With no answer to the last line, the buttons would be those of an earlier moment.
  const isHeld = live.outbox.lines.some((each) => each.held);
  const stale = !connected.value || isHeld;
  const fixed =
    !connected.value && !isHeld && !live.paused && !live.present.winner && offlineMoves?.(live);
  // The last line is then in the outbox, and the board needs the room.
  const isQueued = !connected.value && live.outbox.lines.length > 0;
  return (
    <>
      <Waiting live={live} />
      <div class="entering">
        {typing ? (
          <Foreseen live={live} />
        ) : (
          !isQueued && <Latest live={live} heard={heard?.notes} />
        )}
        {!typing && !isQueued && (
          <Heard
            live={live}
            entry={live.answered}
            onChoose={(choice) => void live.declare(choice)}
          />
        )}
        {buttons && !typing && Actions && <Actions live={live} />}
        {buttons && !typing && !stale && moves.length > 0 && !heard?.choices.length && (
          <Moves
            live={live}
            moves={moves}
            disabled={live.behind}
            onLine={(line) => enterTapped(live, line, unasked)}
          />
        )}
        {buttons && !typing && fixed && (
          <Moves live={live} moves={fixed} onLine={(line) => enterTapped(live, line)} />
        )}
        {(typing || (buttons && !Actions && !stale && !moves.length && !live.dispute)) && (
          <Completions live={live} />
        )}
        {!typing && !connected.value && !isQueued && (
          <small class="unconnected">
            What you enter is kept, and checked once you are online.
          </small>
        )}
        <TalkField live={live} />
      </div>
    </>
  );
}

function Latest({ live, heard = [] }: Live & { heard?: string[] }) {
  const breath = lastBreath(live.entries ?? []);
  // A legal last line must not hide a flag on one that was said with it.
  const entry =
    breath.find((each) => FLAGGED.includes(outcomeOf(each)) && !claimOf(live, each)) ??
    breath.find((each) => outcomeOf(each) === Outcome.UNVERIFIED) ??
    breath.at(-1);
  if (!entry || live.at || live.paused) return null;
  const outcome = outcomeOf(entry);
  const seen = live.receipt.revision;
  // Its doubt is already on the screen, as a question.
  const isAsked =
    (outcome === Outcome.UNVERIFIED && openOffer(live)?.entry === entry.number) ||
    claimOf(live, entry);
  // The reader's own note on a pitch that nobody named says the same, and what to do about it.
  const isNoted =
    outcome === Outcome.UNVERIFIED &&
    entry.verdict?.findings.length === 1 &&
    /; pitch \?/.test(entry.line) &&
    heard.some((each) => each.includes("pitched"));
  const isCorrected = entry.applied && entry.replaces > 0;
  const undo = async () => (await isMeant(live, breath)) && live.say("undo", seen);
  // A line that changed nothing would leave a doubt, so it is struck.
  const drop = () => live.say(`judge strike ${entry.number}`, seen);
  const reword = async () => {
    await drop();
    if (!live.draft.text) live.draft.type(textOf(entry));
  };
  return (
    <div class={classes("latest", toneOf(outcome))} role="status">
      <Button kind="plain" onClick={() => openEntry(live, entry)}>
        <Icon
          name={
            outcome === Outcome.LEGAL ? "check" : outcome === Outcome.UNVERIFIED ? "query" : "flag"
          }
        />
        <span class="said">
          <Told live={live} entry={entry} />
          {isCorrected && <small class="muted">The record was corrected after it.</small>}
          {breath.length > 1 && !isCorrected && (
            <small class="muted">
              {entry === breath.at(-1) ? "The last" : "One"} of {breath.length} lines from those
              words
            </small>
          )}
          {!entry.reading?.choices.length && !isAsked && !isNoted && (
            <Findings live={live} verdict={entry.verdict} inert />
          )}
        </span>
      </Button>
      {entry.applied ? (
        <IconButton small icon="undo" label="Undo" disabled={live.behind} onClick={undo} />
      ) : (
        <div class="stack close">
          <Button small disabled={live.behind} onClick={reword}>
            Reword
          </Button>
          <Button small disabled={live.behind} onClick={drop}>
            Drop it
          </Button>
        </div>
      )}
    </div>
  );
}

/** The last line, with those that were said together with it, oldest first. */
function lastBreath(entries: Entry[]) {
  const last = entries.findLast((each) => stands(each) && each.declaration?.verb !== "penalty");
  const breath = last ? [last] : [];
  for (let first = last; first?.applied && first.reading?.follows; ) {
    const earlier: Entry | undefined = entries[first.parent - 1];
    if (!earlier || !stands(earlier) || earlier.reading?.words !== first.reading.words) break;
    breath.unshift(earlier);
    first = earlier;
  }
  return breath;
}

/** The person is asked if an undo would take back anything but the one line on show. */
async function isMeant(live: LiveMatch, breath: Entry[]) {
  const taken =
    (await live.tryOut("undo")).entry?.takesBack.flatMap(
      (each) => live.entries?.[each - 1] ?? [],
    ) ?? [];
  const isInBreath = (entry: Entry) => breath.some((each) => each.number === entry.number);
  const amend = taken.find((each) => each.kind === EntryKind.AMEND);
  const lines = taken.filter(stands).sort((one, other) => one.number - other.number);
  if (!lines.every(isInBreath) || (amend && lines.length > 1)) {
    const last = amend ?? taken[0];
    return confirm(
      "Undo this instead?",
      "Undo it",
      `What was recorded last is “${last && toldOf(last)}”.`,
    );
  }
  if (lines.length < 2) return true;
  return confirm(
    `Undo these ${lines.length} lines?`,
    "Undo them",
    <span class="said">
      {lines.map((each) => (
        <Told live={live} entry={each} />
      ))}
      <span class="muted">They were said together. To change only one, tap it in the Log.</span>
    </span>,
  );
}
