// The match so far, in sentences.

import { type Change, type Entry, EntryKind, Origin, Outcome, type Step } from "@/api";
import { Button, capital, classes, prose, seatColour, signed } from "@/design";
import { partsOf } from "@/games";
import { type Live, type LiveMatch, outcomeOf, stands } from "@/match";
import { mayTakeBack, play } from "./playing";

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

/** What followed from a line. The step that only repeats the line is left out. */
function outcomes({ steps, declaration }: Entry) {
  const isOwn = ({ cause, origin }: Step) =>
    origin === Origin.DECLARED && cause.startsWith(`${declaration?.actor} `);
  return steps.filter((each) => each.cause && !isOwn(each) && !/\bpassed\b/.test(each.cause));
}

function headline(live: LiveMatch, entry: Entry): string {
  const why = entry.verdict?.findings[0]?.message ?? "";
  if (!entry.applied) return live.named(prose(`Your move was refused. ${why}`));
  if (entry.kind === EntryKind.LOOK) return "A judge looked at the hidden cards.";
  const { verb, actor } = entry.declaration ?? {};
  const [first] = entry.steps;
  // An answer such as "none" means little without its question, which its step has.
  if (verb === "choose" && first?.cause.startsWith(`${actor} `) && !/ chose /.test(first.cause))
    return `${capital(live.named(prose(first.cause)))}.`;
  const target =
    verb === "takeback" ? live.entries?.[Number(entry.declaration?.objects[0]) - 1] : undefined;
  if (target) return `${live.called(actor ?? "")} asked to take back “${headline(live, target)}”`;
  if (entry.kind === EntryKind.REWIND && !entry.sentence) {
    const undone = news(live).find((e) => e.number > entry.parent && e.abandoned && e.sentence);
    const isIts = undone && undone.number < entry.number && undone.parent >= entry.parent;
    return isIts ? `Play went back to before “${undone.sentence}”` : "Play went back.";
  }
  return entry.sentence || `${capital(live.named(prose(entry.steps[0]?.cause ?? "")))}.`;
}

const isScore = (live: LiveMatch, { what }: Change) =>
  what.case === "value" && what.value.name === live.game.score;

/** A step whose numbers all stay as they were, as when stamina is full already. */
const isIdle = ({ changes }: Step) =>
  changes.length > 0 &&
  changes.every(({ what }) => what.case === "value" && what.value.before === what.value.after);

/** A score comes with its arithmetic, which also says why it stayed as it was. */
function changed(live: LiveMatch, change: Change, cause: string) {
  if (change.what.case !== "value") return [];
  const { seat, name, before, after, working } = change.what.value;
  const subject = `${seat && !cause.startsWith(`${seat} `) ? `${live.called(seat)}'s ` : ""}${name}`;
  // Beside a loss, "+1 Block" would read as a gain.
  const isLessened =
    after <= before && (working[0]?.amount ?? 0) < 0 && working.some((e) => e.amount > 0);
  const part = ({ amount, source }: (typeof working)[number]) => {
    if (!isLessened) return `${signed(amount)} ${source}`;
    return amount < 0 ? `${-amount} from ${source}` : `less ${amount} for ${source}`;
  };
  const parts = isScore(live, change) ? working.map(part) : [];
  const why = parts.length ? ` (${live.named(parts.join(", "))})` : "";
  if (before === after) return why ? `${subject} stays ${after}${why}` : [];
  const isDie = live.present.sharedValues.some((each) => each.name === name && each.spans.length);
  return isDie && !before
    ? `${subject} starts at ${after}`
    : `${subject} ${before} to ${after}${why}`;
}

/** The outcomes that a player would mention. */
function notable(live: LiveMatch, entry: Entry) {
  const { bookkeeping = [] } = partsOf(live.game.name);
  return outcomes(entry).filter(
    ({ rule, cause, changes }) =>
      !bookkeeping.includes(rule) || changes.flatMap((each) => changed(live, each, cause)).length,
  );
}

const isPass = ({ applied, declaration }: Entry) => applied && declaration?.verb === "pass";

/** A brief account leaves out the bookkeeping. */
type Telling = Live & { brief?: boolean };

function Told({ live, brief, entry, isLast }: Telling & { entry: Entry; isLast: boolean }) {
  const actor = entry.declaration?.actor ?? "";
  const head = headline(live, entry);
  const tell = ({ cause, changes }: Step) => {
    const numbers = changes.flatMap((each) => changed(live, each, cause)).join(", ");
    return `${capital(live.named(prose(cause)))}${numbers && `: ${numbers}`}.`;
  };
  const steps = entry.sentence ? (brief ? notable(live, entry) : outcomes(entry)) : [];
  const scoring = steps.filter(({ changes }) => changes.some((each) => isScore(live, each)));
  const told = steps
    .filter((each) => !scoring.includes(each) && !isIdle(each))
    .map(tell)
    .filter((each) => each !== head);
  const scored = scoring.map(tell);
  const isRevealed =
    entry.declaration?.verb === partsOf(live.game.name).commits &&
    !entry.abandoned &&
    scored.length + told.length > 0;
  // A pass or a commitment says less than what came of it.
  let lead: string | undefined = head;
  if (isPass(entry)) lead = scored.shift();
  else if (isRevealed) {
    lead = scored.shift() ?? told.shift();
    told.push(head);
  }
  return (
    <li
      class={classes(
        live.seats.includes(actor) && seatColour(live.seats, actor),
        entry.abandoned && entry.applied && "taken-back",
      )}
    >
      {isLast && (
        <Button
          small
          class="take-back"
          onClick={() => play(live, `${actor} takeback ${entry.number}`, live.receipt.revision)}
        >
          Take back
        </Button>
      )}
      {lead && <b>{lead} </b>}
      {entry.abandoned && entry.applied && "It was taken back. "}
      {scored.map((each) => (
        <small class="scored">{each}</small>
      ))}
      {told.length > 0 && <small>{told.join(" ")}</small>}
    </li>
  );
}

/** The newest comes first. */
export function Story({ live, brief }: Telling) {
  // An open request has a notice of its own.
  const shown = news(live)
    .filter((each) => each.number !== live.docket.takeBack?.number)
    .filter((each) => !brief || !isPass(each) || notable(live, each).length)
    .slice(-SHOWN)
    .reverse();
  const last =
    mayTakeBack(live) &&
    shown.find(
      (each) =>
        stands(each) &&
        each.applied &&
        each.declaration?.actor === live.caller.seat &&
        each.declaration.verb !== "pass",
    );
  if (!shown.length) return <p class="empty">Nothing has happened yet.</p>;
  return (
    <ol class="story" aria-label="What has happened">
      {shown.map((entry) => (
        <Told key={entry.number} live={live} brief={brief} entry={entry} isLast={entry === last} />
      ))}
    </ol>
  );
}
