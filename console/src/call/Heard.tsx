// How table talk was read: what was mended or left out, and the readings to choose among.

import type { Entry } from "@/api";
import { Button, prose } from "@/design";
import type { Live } from "@/match";
import { Proposed, Told } from "@/shared/log/Told";
import { Supposed, Totals, useSupposed } from "@/shared/moves/Supposed";
import { withoutAdvice } from "@/shared/verdicts";

/** The line's own sheet keeps these notes, for which the table has no room. */
const IDLE = /^("\w{1,4}" was left out|The record already has \S+ turn)\.$/;

export function Heard({
  live,
  entry,
  onChoose,
}: Live & { entry: Entry | undefined; onChoose: (choice: string) => unknown }) {
  const reading = entry?.reading;
  const doubt =
    reading?.choices.length && withoutAdvice(entry?.verdict?.findings[0]?.message ?? "");
  if (!reading?.notes.length && !reading?.choices.length) return null;
  const [only] = reading.choices.length === 1 ? reading.choices : [];
  return (
    <>
      <div class="heard stack close">
        {[...reading.notes.filter((each) => !IDLE.test(each)), ...(doubt ? [doubt] : [])].map(
          (each) => (
            <span class="finding unsure">{live.named(prose(each))}</span>
          ),
        )}
        {reading.choices.length > 1 && <b>Which was it?</b>}
        {only && <Meant live={live} choice={only} />}
        {!only &&
          reading.choices.map((choice) => (
            <Button kind="soft" keepsFocus onClick={() => onChoose(choice)}>
              <span class="said">
                {choice.split(" / ").map((line) => (
                  <Proposed live={live} line={line} />
                ))}
              </span>
            </Button>
          ))}
      </div>
      {only && (
        <p class="spread">
          <b>Was it this?</b>
          <Button small kind="primary" keepsFocus onClick={() => onChoose(only)}>
            Yes, record it
          </Button>
        </p>
      )}
    </>
  );
}

/** The one reading on offer, in sentences and with its totals once the service has tried it. */
function Meant({ live, choice }: Live & { choice: string }) {
  const isCorrection = choice.includes("judge ");
  const answer = useSupposed(live, isCorrection ? "" : choice).value;
  const { entry, further = [] } = answer?.supposed ?? {};
  return (
    <>
      {answer && entry?.applied && <Totals live={live} after={answer} />}
      <div class="said meant">
        {entry?.applied
          ? [entry, ...further].map((each) => <Told live={live} entry={each} />)
          : choice.split(" / ").map((line) => <Proposed live={live} line={line} />)}
      </div>
      {isCorrection && !choice.includes(" / ") && <Supposed live={live} line={choice} />}
    </>
  );
}
