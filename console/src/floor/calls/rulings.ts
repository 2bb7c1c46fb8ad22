// What can be appealed: a call, a penalty that was given with no call, or what a judge only said.

import { api, type Call, type Penalty, type Referral } from "@/api";
import { dotted } from "@/design";
import type { Floor } from "../live";
import { kindOf, penaltyOf } from "../words";

export interface Ruling {
  /** In the event's log. 0 for a penalty in a recorded match, and for a spoken ruling. */
  entry: number;
  round: number;
  table: number;
  call?: Call;
  penalties: Penalty[];
  appeal?: Referral;
}

export const ofCall = (call: Call): Ruling => ({
  entry: call.entry,
  round: call.round,
  table: call.table,
  call,
  penalties: call.penalties,
  appeal: call.referrals.find((each) => !each.penalty),
});

export const spoken = (round: number, table: number): Ruling => ({
  entry: 0,
  round,
  table,
  penalties: [],
});

/** The call or the penalty, which has the ruling's judge and time. */
export const sourceOf = ({ call, penalties }: Ruling) => call ?? penalties[0];

export const titleOf = ({ call, penalties }: Ruling) =>
  dotted(...penalties.map(penaltyOf)) ||
  (call ? dotted(kindOf(call.kind), call.note) : "A ruling that was only spoken");

/** Those of a round that stand, newest first. */
export async function rulingsOf(floor: Floor, round: number) {
  const [listed, ledger] = await Promise.all([
    api.floor.listCalls({ event: floor.name, round }),
    api.events.listPenalties({ event: floor.name }),
  ]);
  const calls = listed.calls.filter((each) => !each.match);
  const called = new Set(calls.flatMap((each) => each.penalties.map(({ entry }) => entry)));
  const alone = ledger.penalties
    .filter((each) => each.round === round && (each.seat || !called.has(each.entry)))
    .map((each): Ruling => {
      const entry = each.seat ? 0 : each.entry;
      const appeal = listed.appeals.find(({ call }) => entry && call === entry);
      return { entry, round, table: each.table, penalties: [each], appeal };
    });
  const when = (ruling: Ruling) => {
    const time = sourceOf(ruling)?.time;
    return Number(time?.seconds ?? 0) + (time?.nanos ?? 0) / 1e9;
  };
  return [...calls.map(ofCall), ...alone].sort((a, b) => when(b) - when(a));
}
