// A line as people read it.

import { type Entry, EntryKind } from "@/api";
import { capital, Pips, prose, SeatMark } from "@/design";
import { type Live, lineOf, toldOf } from "@/match";

const CORRECTION = /^judge (amend|insert|strike) (\d+|start)(?:: (.*))?$/;

function Coloured({ text }: { text: string }) {
  const parts = text.split(/\((red|yellow|blue)\)/);
  return <>{parts.map((each, at) => (at % 2 ? <Pips colour={each} /> : each))}</>;
}

/** What a line about the match did, unless that would leave out the words or the fix in it. */
function deedOf({ kind, applied, declaration, steps }: Entry) {
  const hasMore =
    declaration?.verb === "propose" ||
    declaration?.clauses.some((each) => ["text", "reason"].includes(each.name));
  return kind === EntryKind.DESK && applied && !hasMore ? steps[0]?.cause : undefined;
}

/** An entry in the service's sentence or, where it has none, as it was written. */
export function Told({ live, entry }: Live & { entry: Entry }) {
  const deed = deedOf(entry);
  if (deed) return <span class="line">{capital(live.named(prose(deed)))}</span>;
  if (!entry.sentence) return <Written live={live} line={lineOf(entry)} />;
  const seat = live.seats.find((each) => each === entry.declaration?.actor);
  return (
    <span class="line">
      {seat && <SeatMark seats={live.seats} seat={seat} />}
      <Coloured text={`${seat ? " " : ""}${toldOf(entry)}`} />
    </span>
  );
}

/** A line of notation, with its seat and its colours drawn. */
export function Written({ live, line }: Live & { line: string }) {
  const seat = live.seats.find((each) => line.startsWith(`${each} `));
  return (
    <span class="line">
      {seat && <SeatMark seats={live.seats} seat={seat} />}
      <Coloured text={line.slice(seat?.length)} />
      {line === `${seat} defend` && <span class="muted"> with nothing</span>}
    </span>
  );
}

/** A line that is on offer. A correction also shows the line that it is about. */
export function Proposed({ live, line }: Live & { line: string }) {
  const [, way, ref, other = ""] = CORRECTION.exec(line) ?? [];
  if (!way) return <Written live={live} line={line} />;
  const entry = live.entries?.[Number(ref) - 1];
  const lead = way === "insert" ? (entry ? "Before" : "At the start") : "Instead of";
  return (
    <>
      <small>
        {way === "strike" ? "Delete" : lead}: {entry && <Told live={live} entry={entry} />}
      </small>
      {other && <Written live={live} line={other} />}
    </>
  );
}
