// An appeal: a floor judge sends it to the head judge, and the head judge decides it at once.

import { useState } from "preact/hooks";
import { api, isHeadJudge, type Penalty, type Referral, randomId, type Table } from "@/api";
import {
  Check,
  closeSheets,
  dotted,
  Form,
  nameOf,
  openSheet,
  type Said,
  Segments,
  Select,
  TextField,
  timeOfDay,
  toast,
} from "@/design";
import { clause } from "@/match";
import { declareAt } from "../declare";
import type { Floor, OnFloor } from "../live";
import { kindOf, length, penaltyOf, whereOf } from "../words";
import { type Ruling, rulingsOf, sourceOf, spoken, titleOf } from "./rulings";

interface Appealing extends OnFloor {
  /** To choose among, the likeliest first. */
  rulings: [Ruling, ...Ruling[]];
  /** The player who asked at the table. */
  appellant?: string;
  /** Set if a floor judge has sent it. */
  sent?: Referral;
}

function open(props: Appealing) {
  const title = isHeadJudge(props.floor.caller)
    ? `Appeal: ${whereOf(props.rulings[0]).toLowerCase()}`
    : "Appeal to the head judge";
  openSheet(title, <Appeal {...props} />);
}

export const appeal = (floor: Floor, ruling: Ruling) => open({ floor, rulings: [ruling] });

export const appellantAt = ({ seats, appellant }: Table) =>
  seats.find((each) => each.seat === appellant)?.player;

export async function appealAt(floor: Floor, round: number, table: Table) {
  const appellant = appellantAt(table);
  const sent = floor.referrals
    .peek()
    .find((each) => !each.penalty && each.round === round && each.table === table.number);
  if (sent && isHeadJudge(floor.caller)) return decideAppeal(floor, sent);
  const left = (await rulingsOf(floor, round)).filter(
    (each) => each.table === table.number && !each.appeal,
  );
  const said = spoken(round, table.number);
  const own = left.find(({ penalties }) => penalties.some((each) => each.player === appellant));
  const first = own ?? left[0] ?? said;
  const others = [...left, said].filter((each) => each !== first);
  open({ floor, appellant, rulings: [first, ...others] });
}

export async function decideAppeal(floor: Floor, sent: Referral) {
  const { round, table, call } = sent;
  // With no entry, it is a spoken ruling or a penalty in the table's recorded match.
  const [first = spoken(round, table), ...others] = [
    ...(await rulingsOf(floor, round)).filter((e) => e.entry === call && e.table === table),
    ...(call ? [] : [spoken(round, table)]),
  ];
  open({ floor, sent, rulings: [first, ...others] });
}

function Appeal({ floor, rulings, appellant, sent }: Appealing) {
  const decides = isHeadJudge(floor.caller);
  const [requestId] = useState(randomId);
  const [chosen, setChosen] = useState("0");
  const [decision, setDecision] = useState("");
  const ruling = rulings[Number(chosen)] ?? rulings[0];
  const { entry, round, table } = ruling;
  const event = floor.name;
  const send = async (said: Said) => {
    const [ruled, objection] = [said("ruled"), said("note")];
    const note = dotted(ruled && `Ruling: ${ruled}`, objection && `Objection: ${objection}`);
    const asked = { event, entry, round, table, requestId, note };
    const referral = sent ?? (await api.floor.appealCall(asked)).referral;
    const told = decides
      ? await decide(referral, said)
      : [`${whereOf(referral)}: the appeal waits for the head judge.`];
    closeSheets();
    toast(told.join("\n"));
  };
  const decide = async (referral: Referral, said: Said) => {
    const [uphold, reason] = [decision === "uphold", said("reason")];
    const struck = ruling.penalties.filter((each) => said(strikeField(each)));
    const { notes } = await api.events.decideReferral({
      event,
      entry: referral.entry,
      requestId: `${requestId} decided`,
      uphold,
      reason,
      strike: struck.filter((each) => !each.seat).map((each) => each.entry),
    });
    for (const each of struck.filter(({ seat }) => seat)) {
      const line = `judge strike ${each.entry}${clause("reason", reason)}`;
      notes.push(...(await declareAt(`${event}/${round}/${table}`, line)));
    }
    floor.refresh();
    return [
      `${whereOf(referral)}: the ruling ${uphold ? "stands" : "is overturned"}.`,
      ...struck.map((each) => `Struck. ${penaltyOf(each)}.`),
      ...notes,
    ];
  };
  const about = rulings.map((each) => `${each.table}.${sourceOf(each)?.entry}`).join();
  return (
    <Form action={decides ? "Decide" : "Send it"} about={about} onSubmit={send}>
      {appellant && <h3>{nameOf(appellant)} appeals</h3>}
      {rulings.length > 1 && (
        <Select
          label="Which ruling?"
          name="ruling"
          chosen={chosen}
          choices={rulings.map((each, place) => [String(place), titleOf(each)] as const)}
          onChoose={setChosen}
        />
      )}
      {(decides || sourceOf(ruling)) && (
        <Appealed ruling={ruling} isStruck={!!sent?.call && !entry} />
      )}
      {!decides && !ruling.call?.note && !ruling.penalties.length && (
        <TextField label="What was ruled?" name="ruled" />
      )}
      {sent?.note && (
        <p>
          {sent.judge} wrote: “{sent.note}”
        </p>
      )}
      {sent ? (
        <small>
          Sent by {sent.judge} at {timeOfDay(sent.time)}
        </small>
      ) : (
        <TextField label="What does the player object to?" name="note" />
      )}
      {decides && (
        <Segments
          label="Your decision"
          name="decision"
          required
          choices={[
            ["uphold", "The ruling stands"],
            ["overturn", "Overturn it"],
          ]}
          onChoose={setDecision}
        />
      )}
      {decision === "overturn" &&
        ruling.penalties.map((each) => (
          <Check key={strikeField(each)} name={strikeField(each)} defaultChecked>
            Strike {penaltyOf(each)}
          </Check>
        ))}
      {decides && <TextField label="Reason" name="reason" required={decision === "overturn"} />}
    </Form>
  );
}

const strikeField = ({ seat, entry }: Penalty) => `strike ${seat}${entry}`;

function Appealed({ ruling, isStruck }: { ruling: Ruling; isStruck: boolean }) {
  const { call, penalties } = ruling;
  const source = sourceOf(ruling);
  if (!source)
    return (
      <p class="box">
        {isStruck
          ? "The penalty has been struck since it was appealed."
          : "Nothing is logged of this ruling. Hear its judge and the players."}
      </p>
    );
  const { judge, time } = source;
  const accounts = new Set([call?.note, ...penalties.map((each) => each.reason)].filter(Boolean));
  const took = call && `took ${length(call.seconds)}`;
  return (
    <div class="box stack close">
      <small>{dotted(call ? kindOf(call.kind) : "Penalty", judge, timeOfDay(time), took)}</small>
      {penalties.map((each) => (
        <b>{penaltyOf(each)}</b>
      ))}
      <p>{accounts.size ? `${judge} wrote: “${dotted(...accounts)}”` : `${judge} left no note.`}</p>
    </div>
  );
}
