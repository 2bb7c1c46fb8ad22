// The recorded matches that wait for a judge, at an event or not.

import { useEffect, useState } from "preact/hooks";
import { api, DisputeStage, follow, type OpenDispute, refusal } from "@/api";
import { capital, Row, Rows, timeOfDay } from "@/design";
import { AT_AN_EVENT, titleOf } from "@/match";
import { link, place } from "@/routing";
import type { Floor, OnFloor } from "./live";
import { answerTable } from "./tables/TableSheet";

const STAGES: Partial<Record<DisputeStage, string>> = {
  [DisputeStage.OPEN]: "A judge has been called",
  [DisputeStage.PROPOSED]: "A ruling is proposed",
  [DisputeStage.TO_CONFIRM]: "The head judge must confirm the ruling",
  [DisputeStage.APPEALED]: "Appealed to the head judge",
};

/** On an event's floor, its own tables go by their numbers, and a new call leads to its table. */
export function Disputes({ floor }: Partial<OnFloor>) {
  const [open, setOpen] = useState<OpenDispute[]>([]);
  useEffect(() => {
    const gone = new AbortController();
    follow(
      (options) => api.floor.watchDisputes({}, options),
      (told) => setOpen(told.disputes),
      gone.signal,
    ).catch(refusal);
    return () => gone.abort();
  }, []);
  useCalledTable(floor);
  const row = ({ match, stage, openTime, reason, appellant }: OpenDispute) => {
    const table = floor?.tables.value.find((each) => each.match === match);
    const isNew = floor && table && stage === DisputeStage.OPEN;
    const [, event, round, number] = (stage === DisputeStage.OPEN && AT_AN_EVENT.exec(match)) || [];
    const told = (stage === DisputeStage.OPEN && reason) || STAGES[stage];
    return (
      <Row
        key={match}
        href={link(event ? { event, round, table: number } : { match })}
        onClick={isNew ? () => answerTable(floor, table) : undefined}
        title={titleOf(match, floor?.name)}
        detail={
          appellant && event
            ? `${told}. It waits for the head judge`
            : isNew && table.judge
              ? `${capital(table.judge)} has taken it`
              : told
        }
        aside={timeOfDay(openTime)}
      />
    );
  };
  if (!open.length) return null;
  return (
    <div class="wanted urgent">
      <Rows label="Matches that wait for a judge">{open.map(row)}</Rows>
    </div>
  );
}

/** Opens the table that the address names, once. */
function useCalledTable(floor: Floor | undefined) {
  const { event, round, table } = place.value;
  const match = `${event}/${round}/${table}`;
  const called = floor?.tables.value.find((each) => each.match === match);
  useEffect(() => {
    if (!floor || !table || !location.hash.includes("table=")) return;
    if (!called) return void (Number(round) !== floor.current && floor.show(Number(round)));
    // A reload in a later round must not lead back here.
    history.replaceState(history.state, "", link({ event }));
    answerTable(floor, called)?.catch(refusal);
  }, [!called, place.value]);
}
