// What a number rests on, each with the way to settle it.

import { type Doubt, isStaff, Outcome } from "@/api";
import { Button, capital, classes, prose } from "@/design";
import { type Live, type LiveMatch, stands, toldOf } from "@/match";
import { openEntry } from "./log/EntrySheet";
import { askCard, askNumber } from "./moves/choosing";
import { Asked, isOfAName } from "./moves/Offers";
import { pass, passed } from "./moves/passed";
import { toneOf, withoutAdvice } from "./verdicts";

/** The assumptions behind the scores that nobody here has confirmed yet. */
export function openQuestions(live: LiveMatch, doubts: Doubt[]) {
  const known = passed(live);
  const asked = doubts.filter((each) => each.question && !known.includes(each.question));
  return isStaff(live.caller) && !live.docket.signedOff
    ? [...new Map(asked.map((each) => [each.question, each])).values()]
    : [];
}

async function correct(live: LiveMatch, { question, correction, assumesNo }: Doubt) {
  const [, lead = correction, blank] = /^(.* )(N|CARDS)$/.exec(correction) ?? [];
  const title = `${live.named(question)} ${assumesNo ? "Yes" : "No"},`;
  const filling =
    blank === "N"
      ? await askNumber(`${title} ${assumesNo ? "this many" : "it was"}:`)
      : blank
        ? await askCard(live, `${title} there was:`)
        : "";
  if (filling !== undefined) await live.say(lead + filling);
}

export function Question({ live, doubt }: Live & { doubt: Doubt }) {
  const agree = () => pass(live, doubt.question);
  const differ = doubt.correction ? () => correct(live, doubt) : undefined;
  const [yes, no] = doubt.assumesNo ? [differ, agree] : [agree, differ];
  return (
    <section class="asked question" aria-label={live.named(doubt.question)}>
      <h2>{live.named(prose(doubt.question))}</h2>
      {yes && (
        <Button small onClick={yes}>
          Yes
        </Button>
      )}
      {no && (
        <Button small onClick={no}>
          No
        </Button>
      )}
    </section>
  );
}

export function Doubts({ live, doubts }: Live & { doubts: Doubt[] }) {
  const questions = openQuestions(live, doubts);
  const lines = doubts.filter((each) => each.outcome !== Outcome.UNSPECIFIED);
  const assumed = doubts.filter(
    (each) => !lines.includes(each) && !questions.some(({ text }) => text === each.text),
  );
  const line = (doubt: Doubt) => {
    const entry = live.entries?.[doubt.entry - 1];
    // A doubt about what is pending has no entry yet.
    const choice = live.outlook?.offers.find((each) =>
      entry ? each.entry === entry.number : isOfAName(each),
    );
    if (choice && /`choose`|nobody named/.test(doubt.text))
      return <Asked live={live} offer={choice} />;
    const isUnread = entry && !entry.applied && stands(entry);
    return (
      <div class={classes("callout doubt", toneOf(doubt.outcome))}>
        <p>
          {isUnread && <b>“{toldOf(entry)}” is not counted. </b>}
          {live.named(withoutAdvice(doubt.text))}
        </p>
        {isUnread && isStaff(live.caller) && (
          <Button small onClick={() => live.say(`judge strike ${entry.number}`)}>
            Drop it
          </Button>
        )}
        {entry && (
          <Button small onClick={() => openEntry(live, entry)}>
            {isStaff(live.caller) ? "Fix" : "See"} line {live.lineNumber(entry.number)}
          </Button>
        )}
      </div>
    );
  };
  return (
    <>
      {lines.map(line)}
      {questions.map((each) => (
        <Question key={each.question} live={live} doubt={each} />
      ))}
      {assumed.length > 0 && (
        <small>
          {assumed.map((each) => `${capital(live.named(prose(each.text)))}.`).join(" ")}
        </small>
      )}
    </>
  );
}
