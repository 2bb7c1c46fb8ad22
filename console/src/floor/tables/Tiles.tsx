import { type Table, TableStatus } from "@/api";
import { Button, classes, Icon } from "@/design";
import type { OnFloor, Timed } from "../live";
import { Stopwatch } from "../Stopwatch";
import { givenName, isOut, resultOf, surname } from "../words";
import { openTable } from "./TableSheet";

/** With more tables than this, a tile leaves the names out, so that a hall fits on a screen. */
const MOST_NAMED = 60;

export function Tiles({ floor, tables }: OnFloor & { tables: Timed<Table>[] }) {
  return (
    <ul class={classes("tiles", tables.length > MOST_NAMED && "dense")} aria-label="Tables">
      {tables.map((table) => (
        <li key={table.number}>
          <Tile floor={floor} table={table} />
        </li>
      ))}
    </ul>
  );
}

function Tile({ floor, table }: OnFloor & { table: Timed<Table> }) {
  const [tone, status] = statusOf(table);
  const extension = table.clock?.extensionMinutes;
  return (
    <Button class={classes("tile", tone)} onClick={() => openTable(floor, table.number)}>
      <span class="tile-top">
        <b>
          <span class="unseen">Table </span>
          {table.number}
        </b>{" "}
        {!!extension && <span class="tile-extension">+{extension}</span>}
        {!extension && !isOut(table) && <Icon name="check" />}
      </span>{" "}
      {table.seats.map(({ seat, player, score }) => (
        <span class={classes("tile-seat", table.winner === seat && "won")}>
          <span>
            {surname(player)}
            <span class="tile-given"> {givenName(player)}</span>
          </span>{" "}
          {isOut(table) && score}{" "}
        </span>
      ))}
      <span class="tile-status">{status}</span>
    </Button>
  );
}

/** The one thing about a table that a judge most needs to know, with its colour. */
function statusOf(table: Timed<Table>) {
  const { status, covering, due } = table;
  if (table.damage) return ["bad", "Damaged"];
  if (table.report) return ["unsure", "Result is in"];
  if (table.appellant) return ["bad", "Appeal"];
  if (table.dispute) return ["bad", "Judge called"];
  if (status === TableStatus.JUDGE_PRESENT)
    return [
      "unsure",
      <>
        <Stopwatch since={table.when - table.judgeSeconds * 1000} /> {table.judge}
      </>,
    ];
  if (due[0]) return ["bad", `${due[0].level} due`];
  if (table.warnings.length) return ["bad", "Needs a look"];
  if (!isOut(table)) return ["good", resultOf(table, surname) ?? "Finished"];
  if (status === TableStatus.EXTRA_TURNS)
    return ["differs", `Turns ${covering && `· ${covering}`}`];
  return [undefined, table.flags ? `${table.flags} flagged` : covering];
}
