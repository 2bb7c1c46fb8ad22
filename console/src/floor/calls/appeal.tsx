// Taking a logged call to the head judge.

import { api, type Call, Problem, randomId } from "@/api";
import {
  closeSheets,
  dotted,
  Form,
  openSheet,
  Row,
  Rows,
  type Said,
  TextField,
  timeOfDay,
  toast,
} from "@/design";
import type { Floor } from "../live";
import { kindOf, penaltyOf, whereOf } from "../words";

/** A call is appealed once, and a dispute in its own match. */
export const canAppeal = (call: Call) => !call.match && call.referrals.every((e) => e.penalty);

const rulingOf = (call: Call) => dotted(...call.penalties.map(penaltyOf), call.note);

export function appeal(floor: Floor, call: Call) {
  const asked = { event: floor.name, entry: call.entry, requestId: randomId() };
  const send = async (said: Said) => {
    const { referral } = await api.floor.appealCall({ ...asked, note: said("note") });
    closeSheets();
    toast(`${whereOf(referral)}: the appeal waits for the head judge.`);
  };
  openSheet(
    "Appeal to the head judge",
    <Form action="Send it" about={call.entry} onSubmit={send}>
      <p>{rulingOf(call) || kindOf(call.kind)}</p>
      <TextField label="What does the player object to?" name="note" />
    </Form>,
  );
}

export async function appealAt(floor: Floor, round: number, table: number) {
  const { calls } = await api.floor.listCalls({ event: floor.name, round });
  const open = calls.filter((each) => each.table === table && canAppeal(each)).reverse();
  const [latest, other] = open;
  if (!latest) throw new Problem("Every call at this table has been appealed already.");
  if (!other) return appeal(floor, latest);
  openSheet(
    "Which ruling is appealed?",
    <Rows>
      {open.map((call) => (
        <Row
          title={rulingOf(call) || kindOf(call.kind)}
          detail={dotted(call.judge, timeOfDay(call.time))}
          onClick={() => appeal(floor, call)}
        />
      ))}
    </Rows>,
  );
}
