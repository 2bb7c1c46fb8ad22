// Taking a call: its timer, kind, note and penalties, which are logged together.

import { useState } from "preact/hooks";
import { api, CallKind, Problem, randomId, refusal, type Table, TableStatus } from "@/api";
import {
  Button,
  confirm,
  NumberField,
  nameOf,
  openSheet,
  prose,
  Row,
  Rows,
  Segments,
  TextField,
  toast,
  useSheet,
} from "@/design";
import { askPenalty } from "../ledger/penalties";
import type { Floor, OnFloor } from "../live";
import { Decklists } from "../players/Decklist";
import { Stopwatch } from "../Stopwatch";
import { record } from "../tables/opening";
import { infractionOf, kindOf, length, stored } from "../words";
import { appeal } from "./appeal";
import "./calls.css";
import { type Draft, type DraftPenalty, drafts, forget, keep } from "./draft";
import { ofCall } from "./rulings";

export const KINDS = [
  CallKind.RULES_QUESTION,
  CallKind.PENALTY,
  CallKind.DECK_CHECK,
  CallKind.LIFE_TOTAL,
  CallKind.OTHER,
];
const USUAL_MINUTES = ["1", "2", "3", "4", "5"];

/** The last word that this device sent of being at a table. The call must not overtake it. */
let arriving: Promise<unknown> = Promise.resolve();

const own = (floor: Floor) => drafts().filter((each) => each.event === floor.name);

export const hasCall = (floor: Floor, round: number, table: number) =>
  own(floor).find((each) => each.round === round && each.table === table);

/** Starts the timer, or goes back to the call that is under way at that table. */
export function takeCall(floor: Floor, kind: CallKind, table?: Table) {
  const here = { ...floor.here, table: table?.number ?? 0 };
  const ongoing = hasCall(floor, here.round, here.table);
  if (ongoing) return resume(floor, ongoing);
  const players = table?.seats.map((each) => each.player) ?? [];
  const blank = { note: "", length: "", extension: "", penalties: [] };
  const draft = { ...here, ...blank, players, kind, requestId: randomId(), started: Date.now() };
  keep(draft);
  // The other judges see it if the network allows. The call itself does not wait for that.
  if (table)
    arriving = api.floor
      .setTableStatus({ ...here, status: TableStatus.JUDGE_PRESENT })
      .catch(refusal);
  resume(floor, draft);
}

const titleOf = ({ table }: Draft) => (table ? `call at table ${table}` : "call at no table");

function resume(floor: Floor, draft: Draft) {
  openSheet(`Your ${titleOf(draft)}`, <CallSheet floor={floor} id={draft.requestId} />);
}

export function OwnCalls({ floor }: OnFloor) {
  if (!own(floor).length) return null;
  return (
    <div class="wanted">
      <Rows label="Your calls">
        {own(floor).map((draft) => (
          <Row
            key={draft.requestId}
            title={`Your ${titleOf(draft)}`}
            detail="Not logged yet"
            aside={draft.length || <Stopwatch since={draft.started} />}
            onClick={() => resume(floor, draft)}
          />
        ))}
      </Rows>
    </div>
  );
}

function CallSheet({ floor, id }: OnFloor & { id: string }) {
  const sheet = useSheet();
  const [problem, setProblem] = useState("");
  const latest = () => drafts().find((each) => each.requestId === id);
  const draft = latest();
  if (!draft) return null;
  const change = (part: Partial<Draft>) => keep({ ...(latest() ?? draft), ...part });
  const isOnShow = floor.round.value?.number === draft.round;
  const table = isOnShow && floor.tables.value.find((each) => each.number === draft.table);
  const isAboutLife = draft.kind === CallKind.LIFE_TOTAL;
  const addPenalty = (was?: DraftPenalty) =>
    askPenalty(floor, { ...draft, was }, "Add it to the call", (penalty) => {
      const others = draft.penalties.filter(
        (e) => ![penalty.player, was?.player].includes(e.player),
      );
      const kind = draft.kind === CallKind.RULES_QUESTION ? CallKind.PENALTY : draft.kind;
      change({ kind, penalties: [...others, penalty] });
    });
  const end = async () => {
    // The table stops waiting now, however long the network takes.
    const ended = { ...draft, length: draft.length || length((Date.now() - draft.started) / 1000) };
    keep(ended);
    try {
      await log(floor, ended);
      sheet?.close();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      setProblem(`${prose(error.message)} The call is kept on this device.`);
    }
  };
  return (
    <>
      <div class="call-timer" role="timer">
        {draft.length ? (
          draft.length.replace(/^\d+$/, "$&:00")
        ) : (
          <Stopwatch since={draft.started} />
        )}
        <small>{draft.players.map(nameOf).join(" v ")}</small>
      </div>
      <Segments
        label="Kind"
        name="kind"
        chosen={String(draft.kind)}
        choices={KINDS.map((each) => [String(each), kindOf(each)] as const)}
        onChoose={(kind) => change({ kind: Number(kind) })}
      />
      {draft.kind === CallKind.DECK_CHECK && draft.table > 0 && (
        <Decklists floor={floor} players={draft.players} />
      )}
      {table && draft.kind !== CallKind.DECK_CHECK && (
        <Button kind={isAboutLife ? "primary" : undefined} onClick={() => record(floor, table)}>
          {isAboutLife ? "Work out the life totals" : "Record what happened"}
        </Button>
      )}
      <TextField
        label="Note"
        value={draft.note}
        onInput={(event) => change({ note: event.currentTarget.value })}
      />
      <Rows label="Penalties">
        {draft.penalties.map((penalty) => (
          <Row
            title={`${nameOf(penalty.player)}: ${penalty.level}`}
            detail={infractionOf(penalty)}
            aside={
              <>
                <Button small onClick={() => addPenalty(penalty)}>
                  Change
                </Button>
                <Button
                  small
                  onClick={() =>
                    change({
                      penalties: draft.penalties.filter((e) => e.player !== penalty.player),
                    })
                  }
                >
                  Remove
                </Button>
              </>
            }
          />
        ))}
      </Rows>
      <Button
        kind={draft.kind === CallKind.PENALTY ? "soft" : undefined}
        onClick={() => addPenalty()}
      >
        Add a penalty
      </Button>
      <Length draft={draft} change={change} />
      <div class="call-end">
        <p class="problem" role="alert">
          {problem}
        </p>
        <Button onClick={async () => (await discard(floor, draft)) && sheet?.close()}>
          Discard
        </Button>
        <Button kind="primary" onClick={end}>
          End the call
        </Button>
      </div>
    </>
  );
}

function Length({ draft, change }: { draft: Draft; change: (part: Partial<Draft>) => void }) {
  return (
    <div>
      <Segments
        label="Minutes that it took"
        name="length"
        chosen={draft.length}
        choices={[["", "Timer"], ...USUAL_MINUTES]}
        onChoose={(length) => change({ length })}
      />
      {draft.table > 0 && <small>A call of over a minute gives the table that time back.</small>}
      <details>
        <summary>Another length or extension</summary>
        <div class="pairs">
          <TextField
            label="Length"
            placeholder="M:SS"
            value={draft.length}
            onInput={(event) => change({ length: event.currentTarget.value })}
          />
          {draft.table > 0 && (
            <NumberField
              label="Extension"
              placeholder="As it earns"
              value={draft.extension}
              onInput={(event) => change({ extension: event.currentTarget.value.trim() })}
            />
          )}
        </div>
      </details>
    </div>
  );
}

async function log(floor: Floor, draft: Draft) {
  const { event, round, table, requestId, kind, note, length, penalties, extension } = draft;
  if (!/^\d{0,4}$/.test(extension)) throw new Problem("An extension is a number of minutes.");
  const extensionMinutes = extension ? Number(extension) : undefined;
  await arriving;
  const asked = { event, round, table, requestId, kind, note, length, penalties, extensionMinutes };
  const answer = await api.floor.logCall(asked);
  forget(draft);
  floor.put(round, answer.table);
  const undo = async () => {
    await api.floor.strikeCall({ event, entry: answer.call.entry, reason: "undone at once" });
    keep({ ...draft, requestId: randomId() });
  };
  const next = ["Appeal", () => appeal(floor, ofCall(answer.call))] as const;
  // Only the head judge takes a penalty back, so a call that gave one has no quick way out.
  const canUndo = !answer.call.penalties.length;
  toast([...stored(answer.call), ...answer.notes].join("\n"), canUndo ? { undo } : { next });
}

async function discard(floor: Floor, draft: Draft) {
  const hasWork = draft.note || draft.penalties.length || Date.now() - draft.started > 60_000;
  const consequence = "Nothing is logged, and the table gets no extension.";
  if (hasWork && !(await confirm("Discard this call?", "Discard it", consequence))) return false;
  forget(draft);
  const { round, table } = draft;
  if (table)
    arriving = arriving
      .then(() => api.floor.setTableStatus({ event: floor.name, round, table, leave: true }))
      .catch(refusal);
  return true;
}
