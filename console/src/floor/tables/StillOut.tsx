// The tables that hold the round up, at time in the order in which they must end.

import { isJudge, type Table, TableStatus } from "@/api";
import { Button, Clock, dotted } from "@/design";
import type { OnFloor, Timed } from "../live";
import { surname } from "../words";
import { setStatus } from "./status";
import { openTable } from "./TableSheet";

export function StillOut({ floor, tables }: OnFloor & { tables: Timed<Table>[] }) {
  const endOf = ({ clock }: Table) =>
    Number(clock?.startTime?.seconds ?? 0) / 60 +
    (clock?.minutes ?? 0) +
    (clock?.extensionMinutes ?? 0);
  // Until time is up, a judge looks for a table by its number.
  const ordered = floor.isTime.value ? [...tables].sort((a, b) => endOf(a) - endOf(b)) : tables;
  return (
    <ul class="rows still-out" aria-label="Tables that are still out">
      {ordered.map((table) => (
        <li key={table.number}>
          <Button class="row" onClick={() => openTable(floor, table.number)}>
            <b class="still-out-number">
              <span class="unseen">Table </span>
              {table.number}
            </b>{" "}
            <span class="row-text">
              <span class="wrap">
                <Clock told={table.clock} when={table.when} />
                <b>
                  {dotted(
                    table.status === TableStatus.EXTRA_TURNS && "Turns",
                    table.judge || table.covering,
                  )}
                </b>
              </span>
              <span class="muted">
                {table.seats.map((each) => surname(each.player)).join(" v ")}
              </span>
            </span>
          </Button>
          {isJudge(floor.caller) && (
            <div class="still-out-actions">
              {!table.covering && (
                <Button
                  small
                  aria-label={`Cover table ${table.number}`}
                  onClick={() => setStatus(floor, table, { covering: "me" })}
                >
                  Cover
                </Button>
              )}
              <Button
                small
                kind="soft"
                aria-label={`Done at table ${table.number}`}
                onClick={() => setStatus(floor, table, { status: TableStatus.FINISHED })}
              >
                Done
              </Button>
            </div>
          )}
        </li>
      ))}
    </ul>
  );
}
