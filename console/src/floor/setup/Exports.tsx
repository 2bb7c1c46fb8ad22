// The files that an event gives out.

import { useState } from "preact/hooks";
import { api, isHeadJudge } from "@/api";
import { download, Row, Rows, Select, TextField, toast } from "@/design";
import type { OnFloor } from "../live";

export function Exports({ floor }: OnFloor) {
  const event = floor.name;
  const [round, setRound] = useState(0);
  const [day, setDay] = useState("");
  const ofRound = round ? `, round ${round}` : "";
  const ofDay = (day: string) => ofRound + (day && `, ${day}`);
  const save = (what: string, { csv, warnings }: { csv: Uint8Array; warnings: string[] }) => {
    download(`${event} ${what}.csv`, "text/csv", csv);
    if (warnings.length) toast(warnings.join("\n"));
  };
  const results = async () =>
    save(`results${ofRound}`, await api.events.exportResults({ event, round }));
  const ledger = async () => save("penalties", await api.events.exportPenalties({ event }));
  const calls = (what: string, file: "csv" | "summaryCsv", day: string) => async () => {
    const files = await api.floor.exportCalls({ event, round, day });
    save(what + ofDay(day), { ...files, csv: files[file] });
  };
  // Swedes write a date as the service does.
  const today = new Date().toLocaleDateString("sv", { timeZone: floor.event.value.timeZone });
  const archive = async () => {
    const told = await api.evidence.exportArchive({ subject: { case: "event", value: event } });
    download(`${event}.jsonl.gz`, "application/gzip", told.archive);
  };
  const row = (title: string, detail: string, save: () => unknown, kind = "CSV") => (
    <Row title={title} detail={detail} aside={kind} onClick={save} />
  );
  const rounds = floor.paired.map(({ number }) => [String(number), `Round ${number}`] as const);
  return (
    <>
      <Rows label="Export">
        {row("Results", `Who won at each table${ofRound}`, results)}
        {row("Penalties", "The whole ledger", ledger)}
        {row("Call log", `Every call${ofDay(day)}`, calls("calls", "csv", day))}
        {row("Today's calls", `Every call${ofDay(today)}`, calls("calls", "csv", today))}
        {row(
          "Call summary",
          `Calls by round and kind${ofDay(day)}`,
          calls("call summary", "summaryCsv", day),
        )}
        {isHeadJudge(floor.caller) &&
          row("Whole archive", "Every log, to import into another Tablejudge", archive, "")}
      </Rows>
      <details>
        <summary>Export only one round or day</summary>
        <div class="pairs">
          <Select
            label="Results and calls of"
            name="round"
            choices={[["0", "All rounds"], ...rounds]}
            onChoose={(number) => setRound(Number(number))}
          />
          <TextField
            label="Calls of the day"
            type="date"
            onInput={(e) => setDay(e.currentTarget.value)}
          />
        </div>
      </details>
    </>
  );
}
