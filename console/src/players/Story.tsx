// The match so far, in sentences.

import { type Change, type Entry, EntryKind, Origin, Outcome, type Part, type Step } from "@/api";
import { Button, capital, classes, confirm, counted, prose, seatColour } from "@/design";
import { partsOf } from "@/games";
import { type Live, type LiveMatch, outcomeOf, stands } from "@/match";
import { withoutAdvice } from "@/shared/verdicts";
import { mayTakeBack, play } from "./playing";

const SHOWN = 60;
const RESOLVED = / resolved$/;

const isPass = ({ applied, declaration }: Entry) => applied && declaration?.verb === "pass";

/** Other seats' refused lines are private, and a pass that changed nothing is no news. */
export function news({ entries = [] }: LiveMatch) {
  return entries.filter(
    (each) =>
      ![EntryKind.SETUP, EntryKind.POSITION].includes(each.kind) &&
      outcomeOf(each) !== Outcome.WITHHELD &&
      !(isPass(each) && !outcomes(each).length),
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

/** Such as " (3 from Jab, less 1 for Block)". Beside a loss, "+1 Block" would read as a gain. */
function arithmetic(live: LiveMatch, working: Part[], cause: string) {
  const [first, second] = working;
  // One part is the whole change, so it is news only if it names something new.
  if (!first || (!second && (first.parts.length || cause.includes(first.source)))) return "";
  const part = ({ amount, source }: Part) =>
    amount * first.amount < 0
      ? `less ${Math.abs(amount)} for ${source}`
      : `${Math.abs(amount)} from ${source}`;
  return ` (${live.named(working.map(part).join(", "))})`;
}

/** A score comes with its arithmetic, which also says why it stayed as it was. */
function changed(live: LiveMatch, change: Change, cause: string) {
  if (change.what.case !== "value") return [];
  const { seat, name, before, after, working } = change.what.value;
  const subject = `${seat && !cause.startsWith(`${seat} `) ? `${live.called(seat)}'s ` : ""}${name}`;
  const why = isScore(live, change) ? arithmetic(live, working, cause) : "";
  if (before === after) return why ? `${subject} stays ${after}${why}` : [];
  const isDie = live.present.sharedValues.some((each) => each.name === name && each.spans.length);
  return isDie && !before
    ? `${subject} starts at ${after}`
    : `${subject} ${before} to ${after}${why}`;
}

/** The tokens, the cards drawn and what was broken, of which "it resolved" says nothing. */
function gained(live: LiveMatch, { what }: Change, cause: string) {
  if (what.case !== "cards" || / (drew|created) /.test(cause)) return [];
  const { card, count, fromZone, toZone } = what.value;
  const [seat = "", zone] = toZone.split(" ");
  if (!fromZone && card && zone === "arena") return `${live.called(seat)} got ${count} ${card}`;
  if (fromZone === `${seat} arena` && zone === "graveyard" && !cause.includes("destroy"))
    return `${card} went to the graveyard`;
  const isDrawn = fromZone === `${seat} deck` && zone === "hand";
  return isDrawn ? `${live.called(seat)} took ${counted(count, "card")} from the deck` : [];
}

interface Sentence {
  text: string;
  /** A move, or a change of score. */
  isMain?: boolean;
}

/** A brief account leaves out the bookkeeping. */
type Telling = Live & { brief?: boolean };

/** An entry in the order that it happened. */
function sentences({ live, brief }: Telling, entry: Entry, repeats: Set<Step>): Sentence[] {
  const { bookkeeping = [] } = partsOf(live.game.name);
  const head = headline(live, entry);
  const told: Sentence[] = isPass(entry) ? [] : [{ text: head, isMain: true }];
  let isResolving = false;
  for (const step of entry.sentence ? outcomes(entry) : []) {
    const { changes, rule } = step;
    const cause = repeats.has(step) ? `after ${step.cause.replace(RESOLVED, "")}` : step.cause;
    const isBookkeeping = bookkeeping.includes(rule);
    isResolving ||= RESOLVED.test(step.cause);
    const gains = isResolving ? changes.flatMap((each) => gained(live, each, cause)) : [];
    const what = [...changes.flatMap((each) => changed(live, each, cause)), ...gains].join(", ");
    const text = `${capital(live.named(prose(cause)))}${what && `: ${what}`}.`;
    const isMain = changes.some((each) => isScore(live, each));
    if (!what && repeats.has(step)) continue;
    if (brief && isBookkeeping && !isMain && !gains.length) continue;
    if (isMain || (!isIdle(step) && text !== head)) told.push({ text, isMain });
  }
  if (entry.abandoned && entry.applied && told.length) told.push({ text: "It was taken back." });
  const doubts = (live.outlook?.scores ?? [])
    .flatMap((each) => each.doubts)
    .filter((each) => each.entry === entry.number && each.outcome !== Outcome.UNSPECIFIED);
  for (const why of new Set(doubts.map((each) => live.named(withoutAdvice(each.text)))))
    told.push({ text: `${why} So a wavy total may be wrong.` });
  return told;
}

/** A card has a step as it begins to resolve, and the same again as it leaves the stack. */
function repeated(entries: Entry[]) {
  const leaves = ({ changes }: Step) =>
    changes.some(({ what }) => what.case === "cards" && what.value.fromZone === "stack");
  const steps = entries.flatMap(outcomes).filter((each) => RESOLVED.test(each.cause));
  return new Set(
    steps.filter((each, at) => {
      const before = steps[at - 1];
      return before?.cause === each.cause && !leaves(before) && leaves(each);
    }),
  );
}

/** The latest comes last, next to the decision that it leads to. */
export function Story({ live, brief }: Telling) {
  const { seat } = live.caller;
  // An open request has a notice of its own.
  const entries = news(live)
    .filter((each) => each.number !== live.docket.takeBack?.number)
    .slice(-SHOWN);
  const repeats = repeated(entries);
  const shown = entries
    .map((entry) => ({ entry, told: sentences({ live, brief }, entry, repeats) }))
    .filter(({ told }) => told.length);
  const last =
    mayTakeBack(live) &&
    entries.findLast((e) => stands(e) && e.applied && e.declaration?.actor === seat && !isPass(e));
  const takeBack = async (entry: Entry) => {
    const seen = live.receipt.revision;
    const what = `“${headline(live, entry)}” Whatever came after it goes back too.`;
    if (await confirm("Ask to take this back?", "Ask", what))
      await play(live, `${seat} takeback ${entry.number}`, seen);
  };
  const item = ({ entry, told }: (typeof shown)[number]) => {
    const actor = entry.declaration?.actor ?? "";
    return (
      <li
        key={entry.number}
        class={classes(
          live.seats.includes(actor) && !isPass(entry) && seatColour(live.seats, actor),
          entry.abandoned && entry.applied && "taken-back",
        )}
      >
        {told.map(({ text, isMain }) => (isMain ? <b>{text} </b> : <small>{text} </small>))}
      </li>
    );
  };
  return (
    <div class="seat-news">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard must be able to scroll it. */}
      <div tabIndex={0}>
        {shown.length ? (
          <ol class="story" aria-label="What has happened">
            {shown.map(item)}
          </ol>
        ) : (
          <p class="empty">Nothing has happened yet.</p>
        )}
      </div>
      {last && (
        <Button small class="take-back" onClick={() => takeBack(last)}>
          Take back
        </Button>
      )}
    </div>
  );
}
