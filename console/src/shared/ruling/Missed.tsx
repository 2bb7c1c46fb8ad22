// The missed triggers that no judge has put on the stack, with what can be done about each.

import { type Entry, isJudge } from "@/api";
import { Button, CardName } from "@/design";
import type { Live } from "@/match";
import { penalise } from "./Penalty";
import { proposed } from "./saying";

const about = ({ declaration }: Entry) => `${declaration?.actor} ${declaration?.objects[0]}`;

export function Missed({ live }: Live) {
  const waiting: Entry[] = [];
  for (const entry of [...live.plays].reverse()) {
    const { verb, objects } = entry.declaration ?? {};
    const mended = waiting.findLastIndex((each) => about(each) === objects?.[0]);
    if (verb === "missed") waiting.push(entry);
    if (verb === "trigger" && mended >= 0) waiting.splice(mended, 1);
  }
  const one = (entry: Entry) => (
    <div class="box stack close">
      <h3>
        {live.called(entry.declaration?.actor ?? "")} missed the trigger of{" "}
        <CardName name={entry.declaration?.objects[0] ?? ""} />
      </h3>
      {isJudge(live.caller) && !live.docket.signedOff && (
        <div class="pairs">
          <Button onClick={() => live.say(proposed(live, `judge trigger ${about(entry)}`))}>
            Put it on the stack
          </Button>
          <Button onClick={() => penalise(live)}>Penalty</Button>
        </div>
      )}
    </div>
  );
  return <>{waiting.map(one)}</>;
}
