// The match so far, in sentences.

import { type Change, type Entry, EntryKind, Outcome } from "@/api";
import { capital, classes, prose, seatColour } from "@/design";
import { type Live, type LiveMatch, outcomeOf } from "@/match";

const SHOWN = 60;

/** Other seats' refused lines are private, and a pass that changed nothing is no news. */
export function news({ entries = [] }: LiveMatch) {
  return entries.filter(
    (each) =>
      ![EntryKind.SETUP, EntryKind.POSITION].includes(each.kind) &&
      outcomeOf(each) !== Outcome.WITHHELD &&
      !(each.declaration?.verb === "pass" && each.applied && !outcomes(each).length),
  );
}

function outcomes({ steps, declaration }: Entry) {
  const isOwn = (cause: string) => cause.startsWith(`${declaration?.actor} `);
  return steps.filter(
    ({ cause, changes }) =>
      changes.some(({ what }) => what.case === "value" && !isOwn(cause)) ||
      (!isOwn(cause) && !/\bpassed\b/.test(cause) && cause),
  );
}

function headline(live: LiveMatch, entry: Entry) {
  const why = entry.verdict?.findings[0]?.message ?? "";
  if (!entry.applied) return live.named(prose(`Your move was refused. ${why}`));
  if (entry.kind === EntryKind.LOOK) return "A judge looked at the hidden cards.";
  return entry.sentence || `${capital(live.named(prose(entry.steps[0]?.cause ?? "")))}.`;
}

function changed(live: LiveMatch, { what }: Change) {
  if (what.case !== "value" || what.value.before === what.value.after) return [];
  const { seat, name, before, after } = what.value;
  return `${seat && `${live.called(seat)}'s `}${name} ${before} to ${after}`;
}

export function Told({ live, entry }: Live & { entry: Entry }) {
  const actor = entry.declaration?.actor ?? "";
  const told = (entry.sentence ? outcomes(entry) : []).map(({ cause, changes }) => {
    const numbers = changes.flatMap((each) => changed(live, each)).join(", ");
    return `${capital(live.named(prose(cause)))}${numbers && `: ${numbers}`}.`;
  });
  return (
    <li
      class={classes(
        live.seats.includes(actor) && seatColour(live.seats, actor),
        entry.abandoned && entry.applied && "taken-back",
      )}
    >
      <b>{headline(live, entry)}</b> {entry.abandoned && entry.applied && "It was taken back. "}
      {told.length > 0 && <small>{told.join(" ")}</small>}
    </li>
  );
}

/** The newest comes first. */
export function Story({ live, most = SHOWN }: Live & { most?: number }) {
  const shown = news(live).slice(-most).reverse();
  if (!shown.length) return <p class="empty">Nothing has happened yet.</p>;
  return (
    <ol class="story" aria-label="What has happened">
      {shown.map((entry) => (
        <Told key={entry.number} live={live} entry={entry} />
      ))}
    </ol>
  );
}
