import { api, randomId, type SetTableStatusRequest, type Table, TableStatus } from "@/api";
import { plain, toast } from "@/design";
import type { Floor } from "../live";
import { isOut, resultOf } from "../words";

type Change = Partial<Pick<SetTableStatusRequest, "status" | "winner" | "covering" | "leave">>;

/** Finishing a table, or reopening one, takes it off a list or puts it on, so it can be undone. */
export async function setStatus(floor: Floor, was: Table, change: Change) {
  const here = { ...floor.here, table: was.number };
  const send = async (fields: Change) => {
    const { table } = await api.floor.setTableStatus({ ...here, ...fields, requestId: randomId() });
    floor.put(here.round, table);
    return table;
  };
  const table = await send(change);
  if (table.winner === was.winner && isOut(table) === isOut(was)) {
    // A penalty or a record may have overruled the result that was just marked.
    if (change.winner && table.warnings.length) toast(table.warnings.join("\n"));
    return;
  }
  const before = was.status === TableStatus.JUDGE_PRESENT ? TableStatus.PLAYING : was.status;
  const winner = was.seats.find(({ seat }) => seat === was.winner)?.player ?? was.winner;
  const undo = async () => {
    // A result is kept until the table is said to be playing.
    await send({ status: isOut(was) ? before : TableStatus.PLAYING });
    if (!isOut(was)) await send({ status: TableStatus.FINISHED, winner });
  };
  toast(`Table ${table.number}: ${resultOf(table) ?? plain(TableStatus, table.status)}.`, { undo });
}
