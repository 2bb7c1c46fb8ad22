// What a number rests on, each with the way to settle it.

import { signal } from "@preact/signals";
import { type Doubt, device, isStaff, Outcome } from "@/api";
import { Button, capital, classes, prose } from "@/design";
import type { Live, LiveMatch } from "@/match";
import { openEntry } from "./log/EntrySheet";
import { CardSearch } from "./lookup/CardSearch";
import { askNumber, prompt } from "./moves/choosing";
import { Asked } from "./moves/Offers";
import { toneOf, withoutAdvice } from "./verdicts";

const confirmations = signal(0);

/** Confirming a default changes nothing in the record, so only this device needs to remember it. */
function confirmed(live: LiveMatch) {
  confirmations.value;
  return device.recall<string[]>(`seen/confirmed/${live.name}`) ?? [];
}

/** The assumptions behind the scores that nobody here has confirmed yet. */
export function openQuestions(live: LiveMatch, doubts: Doubt[]) {
  const known = confirmed(live);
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
        ? await prompt<string>(
            `${title} there was:`,
            (answer) => <CardSearch names={live.names.value} onPick={({ name }) => answer(name)} />,
            true,
          )
        : "";
  if (filling !== undefined) await live.say(lead + filling);
}

export function Question({ live, doubt }: Live & { doubt: Doubt }) {
  const agree = () => {
    device.keep(`seen/confirmed/${live.name}`, [...confirmed(live), doubt.question]);
    confirmations.value++;
  };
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
    const choice = entry && live.outlook?.offers.find((each) => each.entry === entry.number);
    if (choice && doubt.text.includes("`choose`")) return <Asked live={live} offer={choice} />;
    return (
      <div class={classes("callout doubt", toneOf(doubt.outcome))}>
        <p>{live.named(withoutAdvice(doubt.text))}</p>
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
