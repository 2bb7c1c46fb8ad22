// Giving a table more time with no call, and taking that back.

import { api, randomId, type Table } from "@/api";
import { Button, confirm, counted, openSheet, toast } from "@/design";
import { NumberPad } from "@/shared/moves/choosing";
import type { Floor } from "../live";

const MOST_UNASKED = 15;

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
  const give = async (minutes: number) => {
    if (!minutes) return close();
    const question = [
      `${minutes} minutes more?`,
      "Give them",
      "That is a long extension.",
    ] as const;
    if (minutes <= MOST_UNASKED || (await confirm(...question)))
      await change({ delay: `${minutes}` });
  };
  const close = openSheet(
    `More minutes for table ${number}`,
    <>
      {!!clock?.extensionMinutes && (
        <p class="muted">It has had {counted(clock.extensionMinutes, "minute")} so far.</p>
      )}
      <NumberPad onNumber={give} />
      {!!clock?.extensionMinutes && (
        <Button onClick={() => change({ takeBack: true })}>Take back the last extra time</Button>
      )}
    </>,
  );
}
