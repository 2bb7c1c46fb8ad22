// What waits for the head judge: penalties to confirm, and appeals.

import { useState } from "preact/hooks";
import { api, type Call, isHeadJudge, type Referral, randomId } from "@/api";
import {
  Await,
  Check,
  capital,
  counted,
  dotted,
  Form,
  openSheet,
  Pending,
  Row,
  Rows,
  type Said,
  Segments,
  Select,
  TextField,
  timeOfDay,
  toast,
  useAnswer,
} from "@/design";
import type { OnFloor } from "../live";
import { kindOf, length, penaltyOf, whereOf } from "../words";

export function outcomeOf({ penalty, upheld, reason, note }: Referral) {
  const what = penalty ? penaltyOf(penalty) : `Appeal${note && ` (${note})`}`;
  if (upheld === undefined) return `${what}, waits for the head judge`;
  return `${what}: ${upheld ? "the ruling stands" : "overturned"}${reason && `. ${reason}`}`;
}

export function Referrals({ floor }: OnFloor) {
  const decides = isHeadJudge(floor.caller);
  const decide = (referral: Referral) =>
    openSheet(whereOf(referral), <Decision floor={floor} referral={referral} />);
  if (!floor.referrals.value.length) return null;
  return (
    <div class="wanted">
      <Rows label="Waiting for the head judge">
        {floor.referrals.value.map((each) => (
          <Row
            key={each.entry}
            title={dotted(
              each.table > 0 && `Table ${each.table}`,
              each.penalty ? penaltyOf(each.penalty) : "Appeal",
            )}
            detail={`${each.judge} asks ${decides ? "you" : "the head judge"} to decide`}
            aside={timeOfDay(each.time)}
            onClick={decides ? () => decide(each) : undefined}
          />
        ))}
      </Rows>
    </div>
  );
}

function Appealed({ call }: { call: Call }) {
  const { judge, time, seconds, note } = call;
  const accounts = new Set([note, ...call.penalties.map((each) => each.reason)].filter(Boolean));
  return (
    <div class="box stack close">
      <small>{dotted(kindOf(call.kind), judge, timeOfDay(time), `took ${length(seconds)}`)}</small>
      {call.penalties.map((each) => (
        <b>{penaltyOf(each)}</b>
      ))}
      <p>{accounts.size ? `${judge} wrote: “${dotted(...accounts)}”` : `${judge} left no note.`}</p>
    </div>
  );
}

function Decision({ floor, referral }: OnFloor & { referral: Referral }) {
  const { penalty, entry, round } = referral;
  const [requestId] = useState(randomId);
  const [decision, setDecision] = useState("");
  const listed = useAnswer(() => api.floor.listCalls({ event: floor.name, round }), [entry]);
  const call = listed.value?.calls.find(
    (each) => !penalty && !each.match && each.entry === referral.call,
  );
  const send = async (said: Said, form: FormData) => {
    const fields = { uphold: decision === "uphold", level: said("level"), reason: said("reason") };
    const strike = [...form.keys()]
      .flatMap((each) => /^strike (\d+)$/.exec(each)?.[1] ?? [])
      .map(Number);
    const told = await api.events.decideReferral({
      event: floor.name,
      entry,
      requestId,
      ...fields,
      strike,
    });
    const outcome = told.penalty ? penaltyOf(told.penalty) : outcomeOf(told.referral);
    const struck = strike.length
      ? [`${counted(strike.length, "penalty", "penalties")} struck.`]
      : [];
    toast([`${outcome}.`, ...struck, ...told.notes].join("\n"));
  };
  return (
    <Form action="Decide" about={entry} onSubmit={send}>
      <h3>{penalty ? penaltyOf(penalty) : "The appealed call"}</h3>
      {penalty?.reason && <p>{penalty.reason}</p>}
      {!penalty && (call ? <Appealed call={call} /> : <Pending answer={listed} />)}
      {referral.note && <p>{penalty ? referral.note : `The player says: “${referral.note}”`}</p>}
      <small>
        Sent by {referral.judge} at {timeOfDay(referral.time)}
      </small>
      <Segments
        label="Your decision"
        name="decision"
        required
        choices={[
          ["uphold", penalty ? "Give the penalty" : "The ruling stands"],
          ["overturn", "Overturn it"],
        ]}
        onChoose={setDecision}
      />
      {penalty && decision === "uphold" && (
        <Await ask={() => api.rulings.listInfractions({ game: floor.event.peek().game })}>
          {({ levels }) => (
            <Select
              label="Penalty"
              name="level"
              chosen={penalty.level}
              choices={[...new Set([...levels, penalty.level])].map(
                (e) => [e, capital(e)] as const,
              )}
            />
          )}
        </Await>
      )}
      {decision === "overturn" &&
        call?.penalties.map((each) => (
          <Check key={each.entry} name={`strike ${each.entry}`} defaultChecked>
            Strike {penaltyOf(each)}
          </Check>
        ))}
      <TextField label="Reason" name="reason" required={decision === "overturn"} />
    </Form>
  );
}
