// Giving a table more time with no call, and taking that back.

import { api, randomId, type Table } from "@/api";
import { Button, counted, openSheet, toast } from "@/design";
import { NumberPad } from "@/shared/moves/choosing";
import type { Floor } from "../live";

export function extend(floor: Floor, { number, clock }: Table) {
  const here = { ...floor.here, table: number };
  const change = async (asked: { delay: string } | { takeBack: true }) => {
    const { table } = await api.events.extendTable({ ...here, requestId: randomId(), ...asked });
    floor.put(here.round, table);
    close();
    const inAll = table.clock?.extensionMinutes;
    toast(`Table ${number} has ${inAll ? `${counted(inAll, "minute")} of` : "no"} extra time.`, {
      undo: "delay" in asked ? () => change({ takeBack: true }) : undefined,
    });
  };
  const close = openSheet(
    `More minutes for table ${number}`,
    <>
      <NumberPad onNumber={(minutes) => (minutes ? change({ delay: `${minutes}` }) : close())} />
      {!!clock?.extensionMinutes && (
        <Button onClick={() => change({ takeBack: true })}>Take back the last extra time</Button>
      )}
    </>,
  );
}
