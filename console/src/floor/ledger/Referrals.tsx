// What waits for the head judge: penalties to confirm, and appeals.

import { useState } from "preact/hooks";
import { api, isHeadJudge, type Penalty, type Referral, randomId } from "@/api";
import {
  Await,
  dotted,
  Form,
  openSheet,
  Row,
  Rows,
  type Said,
  Segments,
  Select,
  TextField,
  timeOfDay,
  toast,
} from "@/design";
import { levelChoices } from "@/shared/ruling/Penalty";
import { decideAppeal } from "../calls/appeal";
import type { OnFloor } from "../live";
import { penaltyOf, whereOf } from "../words";
import { giveToAnother } from "./penalties";

export function outcomeOf({ penalty, upheld, reason, note }: Referral) {
  const what = penalty ? penaltyOf(penalty) : `Appeal${note && ` (${note})`}`;
  if (upheld === undefined) return `${what}, waits for the head judge`;
  return `${what}: ${upheld ? "the ruling stands" : "overturned"}${reason && `. ${reason}`}`;
}

export function Referrals({ floor }: OnFloor) {
  const decides = isHeadJudge(floor.caller);
  const decide = (referral: Referral) =>
    referral.penalty
      ? openSheet(
          whereOf(referral),
          <Decision floor={floor} referral={referral} penalty={referral.penalty} />,
        )
      : decideAppeal(floor, referral);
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

function Decision({
  floor,
  referral,
  penalty,
}: OnFloor & { referral: Referral; penalty: Penalty }) {
  const { entry } = referral;
  const [requestId] = useState(randomId);
  const [decision, setDecision] = useState("");
  const send = async (said: Said) => {
    const fields = { uphold: decision === "uphold", level: said("level"), reason: said("reason") };
    const told = await api.events.decideReferral({
      event: floor.name,
      entry,
      requestId,
      ...fields,
    });
    const outcome = told.penalty ? penaltyOf(told.penalty) : outcomeOf(told.referral);
    const next = ["Another player", () => giveToAnother(floor, penalty)] as const;
    toast([`${outcome}.`, ...told.notes].join("\n"), told.penalty ? {} : { next });
  };
  return (
    <Form action="Decide" about={entry} onSubmit={send}>
      <h3>{penaltyOf(penalty)}</h3>
      {penalty.reason && <p>{penalty.reason}</p>}
      {referral.note && <p>{referral.note}</p>}
      <small>
        Sent by {referral.judge} at {timeOfDay(referral.time)}
      </small>
      <Segments
        label="Your decision"
        name="decision"
        required
        choices={[
          ["uphold", "Give the penalty"],
          ["overturn", "Overturn it"],
        ]}
        onChoose={setDecision}
      />
      {decision === "uphold" && (
        <Await ask={() => api.rulings.listInfractions({ game: floor.event.peek().game })}>
          {({ levels }) => (
            <Select
              label="Penalty"
              name="level"
              chosen={penalty.level}
              choices={levelChoices(levels, penalty.level)}
            />
          )}
        </Await>
      )}
      <TextField label="Reason" name="reason" required={decision === "overturn"} />
    </Form>
  );
}
