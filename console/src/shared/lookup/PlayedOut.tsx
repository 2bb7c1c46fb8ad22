// A question such as "what if I block a phantasm attack with Breaker?", played out at a spare table.

import { api, Outcome } from "@/api";
import { Await, capital, openSheet, prose } from "@/design";
import { outcomeOf, toldOf } from "@/match";
import { Badge, Findings } from "../verdicts";
import { Workings } from "../workings";
import { RuleText } from "./Rule";

export function playOut(words: string) {
  openSheet(
    "Played out",
    <Await ask={() => api.lookup.ask({ words })}>
      {({ answer, entries, working, rules, assumed }) => (
        <>
          {answer && <h3>{prose(answer)}</h3>}
          {entries.some((each) => outcomeOf(each) === Outcome.ILLEGAL) && (
            <p>Any numbers below are what it would come to if it were left to stand.</p>
          )}
          {entries.map((each) => (
            <div>
              <p class="spread">
                <span>{toldOf(each)}</span>
                <Badge outcome={outcomeOf(each)} />
              </p>
              <Findings verdict={each.verdict} />
              {each.reading?.notes.map((note) => (
                <span class="finding unsure">{prose(note)}</span>
              ))}
            </div>
          ))}
          <Workings all={working} />
          <small>{assumed.map((each) => capital(prose(each))).join(" ")}</small>
          {rules.map((each) => each.text && <RuleText rule={each} />)}
        </>
      )}
    </Await>,
  );
}
