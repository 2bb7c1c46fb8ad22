// One table: its players, and all that a judge does there.

import { useEffect } from "preact/hooks";
import {
  api,
  CallKind,
  DisputeStage,
  isHeadJudge,
  isJudge,
  isStaff,
  type Penalty,
  type Table,
  TableStatus,
} from "@/api";
import {
  Button,
  Callout,
  Clock,
  capital,
  closeSheets,
  confirm,
  counted,
  dotted,
  Form,
  nameOf,
  openSheet,
  prose,
  Row,
  Rows,
  Tag,
  TextField,
  toast,
  useAnswer,
  useSheet,
} from "@/design";
import { link } from "@/routing";
import { appealAt, appellantAt } from "../calls/appeal";
import { hasCall, takeCall } from "../calls/CallSheet";
import { CallRows } from "../calls/Calls";
import { declareAt } from "../declare";
import { Latest } from "../Latest";
import { givePenalty, markServed, PenaltyRow } from "../ledger/penalties";
import type { Floor, OnFloor, Timed } from "../live";
import { openPlayer } from "../players/PlayerSheet";
import { Stopwatch } from "../Stopwatch";
import { isOut, penaltyOf, resultOf, surname } from "../words";
import { showTableCode } from "./codes";
import { extend } from "./extraTime";
import { openMatch, record } from "./opening";
import { setStatus } from "./status";

interface AtTable extends OnFloor {
  table: Timed<Table>;
}

/** What a table's own call leads to. An appeal is the head judge's, who decides it at once. */
export function answerTable(floor: Floor, table: Table) {
  if (table.appellant && isHeadJudge(floor.caller)) return appealAt(floor, floor.here.round, table);
  openTable(floor, table.number);
  return undefined;
}

export function openTable(floor: Floor, number: number, { picked = false } = {}) {
  const about = { floor, number, picked, round: floor.here.round };
  // Its penalties and calls come later, and must not move the buttons above them.
  openSheet(`Table ${number}`, <TableSheet {...about} />, { tall: isJudge(floor.caller) });
}

function TableSheet(props: OnFloor & { round: number; number: number; picked: boolean }) {
  const { floor, round, number, picked } = props;
  const sheet = useSheet();
  const isSameRound = floor.round.value?.number === round;
  const table = isSameRound && floor.tables.value.find((each) => each.number === number);
  // In the next round this number is other players, and a tap must not reach them.
  useEffect(() => void (table || sheet?.close()), [!table]);
  const judges = isJudge(floor.caller);
  const penalties = usePenalties(floor, round, judges && table);
  if (!table) return null;
  const call = (kind: CallKind) => () => {
    closeSheets();
    takeCall(floor, kind, table);
  };
  const ongoing = hasCall(floor, round, number);
  const appellant = judges && appellantAt(table);
  return (
    <>
      {picked && <Callout advice>Picked at random for a deck check.</Callout>}
      <Rows label="Players">
        {table.seats.map(({ seat, player, hero, score }) => (
          <Row
            key={seat}
            title={nameOf(player)}
            detail={hero}
            aside={
              <span class="wrap">
                <Penalised given={penalties.filter((e) => e.player === player && !e.strike)} />
                {table.winner === seat ? <b>Won</b> : score !== undefined && <b>{score}</b>}
              </span>
            }
            onClick={judges ? () => openPlayer(floor, player) : undefined}
          />
        ))}
      </Rows>
      <Notices floor={floor} table={table} />
      {judges && table.report && <Reported floor={floor} table={table} />}
      {appellant && (
        <Callout advice>
          {nameOf(appellant)} appeals.
          {!isHeadJudge(floor.caller) && " It waits for the head judge, who has it on their floor."}
        </Callout>
      )}
      {appellant && isHeadJudge(floor.caller) && (
        <Button kind="primary" onClick={() => appealAt(floor, round, table)}>
          Decide the appeal
        </Button>
      )}
      {/* A table that has reported or appealed needs that answered, and no call. */}
      {judges && (ongoing || !(table.report || appellant)) && (
        <div class="table-starts">
          <Button kind={picked ? undefined : "primary"} onClick={call(CallKind.RULES_QUESTION)}>
            {ongoing
              ? "Back to your call"
              : table.dispute === DisputeStage.OPEN
                ? "Take their call"
                : "Start a call"}
          </Button>
          {!ongoing && (
            <Button kind={picked ? "primary" : undefined} onClick={call(CallKind.DECK_CHECK)}>
              Deck check
            </Button>
          )}
        </div>
      )}
      {judges && <Status floor={floor} table={table} />}
      <div class="starts">
        {judges && !ongoing && (
          <Button
            small
            onClick={() =>
              givePenalty(floor, { round, players: table.seats.map((each) => each.player) })
            }
          >
            Give a penalty
          </Button>
        )}
        {judges && !appellant && !table.signedOff && (
          <Button small onClick={() => appealAt(floor, round, table)}>
            Appeal a ruling
          </Button>
        )}
        {judges && table.opened && table.winner && !table.signedOff && (
          <Button small onClick={() => signOff({ floor, table })}>
            Sign off
          </Button>
        )}
        {judges && isOut(table) && !!table.clock?.minutes && (
          <Button small onClick={() => extend(floor, table)}>
            Extra time
          </Button>
        )}
        {isHeadJudge(floor.caller) && isOut(table) && (
          <Button small onClick={() => openMatch(floor, table, "Show the code", showTableCode)}>
            Code for the players
          </Button>
        )}
        {judges && isOut(table) && (
          <Button small onClick={() => cover({ floor, table })}>
            {table.covering ? `Covered by ${table.covering}` : "Who is covering?"}
          </Button>
        )}
        {table.opened && (
          <a class="button small" href={link({ match: table.match })}>
            Open the match
          </a>
        )}
        {!table.opened && isStaff(floor.caller) && (
          <Button small onClick={() => record(floor, table)}>
            Record the match
          </Button>
        )}
      </div>
      <Rows label="Penalties">
        {penalties.map((each) => (
          <PenaltyRow floor={floor} penalty={each} named />
        ))}
      </Rows>
      {table.calls > 0 && (
        <Latest floor={floor} ask={() => api.floor.listCalls({ event: floor.name, round })}>
          {({ calls }) => (
            <CallRows floor={floor} calls={calls.filter((each) => each.table === number)} />
          )}
        </Latest>
      )}
    </>
  );
}

/** Those that were given at the table in that round: in a call, with none, or in its record. */
function usePenalties(floor: Floor, round: number, table: Timed<Table> | false | undefined) {
  const ask = async () => {
    const seats = table ? table.seats : [];
    const asked = seats.map(({ player }) =>
      api.events.listPenalties({ event: floor.name, player }),
    );
    const all = (await Promise.all(asked)).flatMap((each) => [...each.penalties, ...each.struck]);
    return all.filter((each) => each.round === round);
  };
  return useAnswer(ask, [table]).latest ?? [];
}

function Penalised({ given: [first, ...more] }: { given: Penalty[] }) {
  if (!first) return null;
  return (
    <Tag tone="unsure">{more.length ? `${more.length + 1} penalties` : capital(first.level)}</Tag>
  );
}

function Reported({ floor, table }: AtTable) {
  const won = table.seats.find(({ player }) => table.report.endsWith(` for ${player}`));
  const winner = won?.player ?? (table.report.endsWith(" a draw") && "draw");
  const agree = (winner: string) => async () => {
    await setStatus(floor, table, { winner });
    closeSheets();
  };
  return (
    <>
      <Callout advice>{table.report}.</Callout>
      {winner && (
        <Button kind="primary" onClick={agree(winner)}>
          Confirm: {resultOf({ seats: table.seats, winner: won?.seat ?? winner })}
        </Button>
      )}
    </>
  );
}

/** Only a recorded result can be signed, so one that the floor alone has is awarded first. */
async function signOff({ floor, table }: AtTable) {
  const { match, winner } = table;
  const consequence = "The result becomes final, and the record's hidden cards are shown.";
  if (!(await confirm(`${resultOf(table)}. Sign it off?`, "Sign it off", consequence))) return;
  if (!(await api.judge.getState({ match })).state.winner)
    await declareAt(match, `judge award ${winner}; reason As reported on the floor`);
  await declareAt(match, "judge sign");
  floor.refresh();
  toast(`Table ${table.number} is signed off.`);
}

function Notices({ floor, table }: AtTable) {
  const judges = isJudge(floor.caller);
  return (
    <>
      <p class="spread">
        {isOut(table) ? (
          <Clock told={table.clock} when={table.when} />
        ) : (
          <b>{dotted(resultOf(table) ?? "Finished", table.signedOff && "signed off")}</b>
        )}
        <span class="muted">{table.flags > 0 && `${counted(table.flags, "line")} flagged`}</span>
      </p>
      {table.status === TableStatus.JUDGE_PRESENT && (
        <Callout>
          <div class="spread">
            <span>
              {table.judge} has been here for{" "}
              <Stopwatch since={table.when - table.judgeSeconds * 1000} />.
            </span>
            {judges && !hasCall(floor, floor.here.round, table.number) && (
              <Button small onClick={() => setStatus(floor, table, { leave: true })}>
                They have left
              </Button>
            )}
          </div>
        </Callout>
      )}
      {table.due.map((penalty) => (
        <Callout>
          <div class="spread">
            <span>
              <b>Due here.</b> {penaltyOf({ ...penalty, deferred: false })}
            </span>
            <Button small onClick={() => markServed(floor, penalty)}>
              Served
            </Button>
          </div>
        </Callout>
      ))}
      {[table.damage, ...table.warnings].map((each) => each && <Callout>{prose(each)}</Callout>)}
    </>
  );
}

function Status({ floor, table }: AtTable) {
  const status = (each: TableStatus, label: string) => (
    <Button
      aria-pressed={table.status === each}
      onClick={() => setStatus(floor, table, { status: each })}
    >
      {label}
    </Button>
  );
  const result = (seat: string, winner: string, label: string) => (
    <Button
      aria-pressed={table.winner === seat}
      onClick={async () => {
        await setStatus(floor, table, { winner });
        closeSheets();
      }}
    >
      {label}
    </Button>
  );
  const isAmbiguous = new Set(table.seats.map((e) => surname(e.player))).size < table.seats.length;
  if (table.signedOff) return null;
  return (
    <>
      <fieldset class="table-choices">
        <legend>Status</legend>
        {status(TableStatus.PLAYING, "Playing")}
        {status(TableStatus.EXTRA_TURNS, "Extra turns")}
        {status(TableStatus.FINISHED, "Finished")}
      </fieldset>
      <fieldset class="table-choices results">
        <legend>Result</legend>
        {table.seats.map(({ seat, player }) =>
          result(seat, player, `${isAmbiguous ? player : surname(player)} won`),
        )}
        {result("draw", "draw", "Draw")}
        {result("nobody", "nobody", "All lose")}
      </fieldset>
    </>
  );
}

function cover({ floor, table }: AtTable) {
  const covered = async (covering: string) => {
    await setStatus(floor, table, { covering });
    close();
  };
  const close = openSheet(
    `Who is covering table ${table.number}?`,
    <>
      <div class="pairs">
        <Button kind="soft" onClick={() => covered("me")}>
          I am
        </Button>
        <Button onClick={() => covered("")}>Nobody</Button>
      </div>
      <Form action="They are" onSubmit={(said) => covered(said("judge"))}>
        <TextField label="Another judge" name="judge" required />
      </Form>
    </>,
  );
}
