// The call log, with its summary.

import { useState } from "preact/hooks";
import { api, type Call, type CallCount, CallKind, isHeadJudge } from "@/api";
import {
  Button,
  Callout,
  capital,
  closeSheets,
  counted,
  dotted,
  Form,
  openSheet,
  prose,
  Row,
  Rows,
  type Said,
  Search,
  Tag,
  TextField,
  timeOfDay,
  toast,
} from "@/design";
import { link } from "@/routing";
import { Latest } from "../Latest";
import { PenaltyRow } from "../ledger/penalties";
import { outcomeOf } from "../ledger/Referrals";
import type { Floor, OnFloor } from "../live";
import { fits, kindOf, length, penaltyOf, whereOf } from "../words";
import { appeal } from "./appeal";
import { KINDS, OwnCalls, takeCall } from "./CallSheet";
import { ofCall } from "./rulings";

const MAX_SHOWN = 200;
const HEADINGS = ["Rules", "Penalty", "Deck", "Life", "Other"];

export function Calls({ floor }: OnFloor) {
  const [sought, setSought] = useState("");
  const fitting = (calls: Call[]) =>
    calls.filter((each) =>
      /^\d+$/.test(sought.trim())
        ? each.table === Number(sought)
        : fits(
            sought,
            each.note,
            each.judge,
            kindOf(each.kind),
            ...penaltiesOf(each).map(penaltyOf),
          ),
    );
  return (
    <div class="stack floor-narrow">
      <OwnCalls floor={floor} />
      <div class="spread">
        <Search placeholder="Table or word" onSearch={setSought} />
        {floor.current > 0 && (
          <Button small onClick={() => takeCall(floor, CallKind.RULES_QUESTION)}>
            Call at no table
          </Button>
        )}
      </div>
      <Latest floor={floor} ask={() => api.floor.listCalls({ event: floor.name })}>
        {({ calls, summary, warnings, appeals }) => (
          <>
            {warnings.map((each) => (
              <Callout>{prose(each)}</Callout>
            ))}
            {calls.length > 0 && !sought && <Summary counts={summary} />}
            <CallRows floor={floor} calls={fitting(calls)} />
            {appeals.length > 0 && !sought && (
              <Rows label="Appeals with no call">
                {[...appeals].reverse().map((each) => (
                  <Row
                    key={each.entry}
                    title={whereOf(each)}
                    detail={outcomeOf(each)}
                    aside={timeOfDay(each.time)}
                  />
                ))}
              </Rows>
            )}
            {!fitting(calls).length && (
              <p class="empty">
                {sought ? "No call fits that." : "No calls yet. Tap a table to start one."}
              </p>
            )}
          </>
        )}
      </Latest>
    </div>
  );
}

function Summary({ counts }: { counts: CallCount[] }) {
  const sum = (some: CallCount[], field: "calls" | "extensionMinutes" = "calls") =>
    some.reduce((total, each) => total + each[field], 0);
  const row = (title: string | number, some: CallCount[]) => (
    <tr>
      <th scope="row">{title}</th>
      {KINDS.map((kind) => (
        <td>{sum(some.filter((each) => each.kind === kind)) || "·"}</td>
      ))}
      <td>+{sum(some, "extensionMinutes")}</td>
    </tr>
  );
  const rounds = [...new Set(counts.map((each) => each.round))];
  return (
    <div class="box">
      <table class="call-counts" aria-label="Calls by round and kind">
        <thead>
          <tr>
            {["Round", ...HEADINGS, "Time"].map((each) => (
              <th scope="col">{each}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rounds.map((round) =>
            row(
              round,
              counts.filter((each) => each.round === round),
            ),
          )}
        </tbody>
        {rounds.length > 1 && <tfoot>{row("All", counts)}</tfoot>}
      </table>
    </div>
  );
}

const penaltiesOf = (call: Call) => [...call.penalties, ...call.struck];

const referralsOf = (call: Call) =>
  call.referrals.filter((each) => !each.penalty || !each.upheld).map(outcomeOf);

export function CallRows({ floor, calls }: OnFloor & { calls: Call[] }) {
  const row = (call: Call) => (
    <Row
      key={`${call.match}/${call.entry}`}
      title={dotted(call.table > 0 && `Table ${call.table}`, kindOf(call.kind))}
      detail={
        <>
          {[call.note, ...penaltiesOf(call).map(penaltyOf), ...referralsOf(call)].map(
            (each) => each && <div>{each}</div>,
          )}
          {dotted(`Round ${call.round}`, call.judge, timeOfDay(call.time))}
        </>
      }
      aside={
        <>
          <span>{length(call.seconds)}</span>
          {call.extensionMinutes > 0 && <Tag tone="good">+{call.extensionMinutes}</Tag>}
        </>
      }
      onClick={() => openCall(floor, call)}
    />
  );
  return (
    <Rows label="Calls">
      {calls.slice(-MAX_SHOWN).reverse().map(row)}
      {calls.length > MAX_SHOWN && (
        <li class="empty">{calls.length - MAX_SHOWN} earlier. Search to find them.</li>
      )}
    </Rows>
  );
}

function openCall(floor: Floor, call: Call) {
  const { caller } = floor;
  const which = { event: floor.name, entry: call.entry };
  const more = call.extensionMinutes && `${counted(call.extensionMinutes, "minute")} more`;
  const strike = () => {
    const stays = call.penalties.length ? " Its penalties stay until they are struck." : "";
    const consequence = `It leaves the log${more ? ", and the table loses its extension" : ""}.${stays}`;
    const send = async (said: Said) => {
      const { notes } = await api.floor.strikeCall({ ...which, reason: said("reason") });
      closeSheets();
      toast(["The call is struck.", ...notes].join("\n"));
    };
    openSheet(
      "Strike this call?",
      <Form action="Strike it" about={call.entry} onSubmit={send}>
        <p>{consequence}</p>
        <TextField label="Why" name="reason" />
      </Form>,
    );
  };
  const close = openSheet(
    `${kindOf(call.kind)}${call.table ? ` at table ${call.table}` : ""}`,
    <>
      <p class="muted">
        {dotted(
          `Round ${call.round}`,
          call.judge,
          timeOfDay(call.time),
          length(call.seconds),
          more,
        )}
      </p>
      {[call.note, ...referralsOf(call)].map((each) => each && <p>{capital(each)}</p>)}
      <Rows label="Penalties">
        {penaltiesOf(call).map((each) => (
          <PenaltyRow floor={floor} penalty={each} named onChange={() => close()} />
        ))}
      </Rows>
      <div class="starts">
        {call.match && (
          <a class="button" href={link({ match: call.match })}>
            Open the match
          </a>
        )}
        {!call.match && !ofCall(call).appeal && (
          <Button onClick={() => appeal(floor, ofCall(call))}>Appeal</Button>
        )}
        {!call.match && (isHeadJudge(caller) || caller.id === call.judgeId) && (
          <Button onClick={strike}>Strike this call</Button>
        )}
      </div>
    </>,
  );
}
