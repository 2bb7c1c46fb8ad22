// One line: what it did, and changing, deleting or inserting before it.

import { useEffect, useRef, useState } from "preact/hooks";
import { type Entry, isJudge, isStaff, Role } from "@/api";
import {
  Actions,
  Bullets,
  Button,
  Callout,
  capital,
  closeSheets,
  dotted,
  Field,
  Form,
  openSheet,
  plain,
  prose,
  Segments,
  timeOfDay,
  toast,
} from "@/design";
import { inLine, type Live, type LiveMatch, outcomeOf, stands, textOf } from "@/match";
import { Offers } from "../moves/Offers";
import { Supposed } from "../moves/Supposed";
import { openDispute } from "../ruling/Dispute";
import { rewind } from "../ruling/Rewind";
import { whatIf } from "../ruling/WhatIf";
import { Badge, Findings, Steps } from "../verdicts";
import { LineParts } from "./LineParts";
import { Told } from "./Told";

const WAYS = [
  ["amend", "Change"],
  ["insert", "Insert before"],
  ["strike", "Delete"],
] as const;
const ACTIONS: Record<string, string> = {
  amend: "Change it",
  insert: "Insert it",
  strike: "Delete it",
};

interface Editing extends Live {
  entry: Entry;
  missing: string;
}

/** With `missing`, it opens on inserting a line that begins so. */
export function openEntry(live: LiveMatch, entry: Entry, missing = "") {
  openSheet(
    `${missing ? "Before line" : "Line"} ${live.lineNumber(entry.number)}`,
    <EntrySheet live={live} entry={entry} missing={missing} />,
  );
}

export async function mend(live: LiveMatch, line: string) {
  await live.say(line);
  closeSheets();
  const seen = live.receipt.revision;
  toast("The record is mended.", { undo: () => live.say("undo", seen) });
}

function EntrySheet({ live, entry, missing }: Editing) {
  const { caller } = live;
  const { number } = entry;
  const first = live.entries?.[live.lineNumber(number) - 1] ?? entry;
  const open = stands(entry) && !live.docket.signedOff;
  const rules = open && entry.applied && isJudge(caller);
  const effect = entry.abandoned ? "Taken back" : !entry.applied && "Changed nothing";
  return (
    <>
      <p class="spread">
        <Told live={live} entry={entry} />
        {entry.verdict && <Badge outcome={outcomeOf(entry)} />}
      </p>
      {!!entry.verdict?.findings.length && (
        <div>
          <Findings live={live} verdict={entry.verdict} />
        </div>
      )}
      <Offers live={live} entry={number} />
      {open && isStaff(caller) && <Editor live={live} entry={entry} missing={missing} />}
      <Actions
        actions={[
          ["Show the board", () => live.goTo(number)],
          rules && ["Rewind to before", () => rewind(live, number)],
          stands(entry) && isJudge(caller) && ["What if", () => whatIf(live, number)],
          rules && !live.dispute && ["Dispute from here", () => openDispute(live, number)],
          open &&
            entry.applied &&
            !!caller.seat && [
              "Ask to go back to before",
              () => live.say(`${caller.seat} takeback ${number}`),
            ],
        ]}
      />
      {entry.reading && (
        <small>
          From the words “{entry.reading.words}” {entry.reading.notes.map(prose).join(" ")}
        </small>
      )}
      <Steps live={live} steps={entry.steps} />
      {entry.learned.length > 0 && (
        <Callout title="The players saw">
          <Bullets items={entry.learned} />
        </Callout>
      )}
      <small>
        {dotted(
          effect,
          `${entry.recorderName || capital(plain(Role, entry.recorderRole))}, ${timeOfDay(first.time)}`,
        )}
      </small>
    </>
  );
}

function Editor({ live, entry, missing }: Editing) {
  const [way, setWay] = useState(missing ? "insert" : "amend");
  const [texts, setTexts] = useState<Record<string, string>>({
    amend: textOf(entry),
    insert: missing,
  });
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => void (way === "insert" && !missing && field.current?.focus()), [way]);
  const text = texts[way] ?? "";
  const write = (written: string) => setTexts((had) => ({ ...had, [way]: written }));
  const isChanged =
    way === "strike" || (text.trim() !== "" && (way === "insert" || text !== textOf(entry)));
  const line = `judge ${way} ${entry.number}${way === "strike" ? "" : `: ${inLine(text)}`}`;
  const send = async () => {
    if (isChanged) await mend(live, line);
    else closeSheets();
  };
  return (
    <div class="box editor">
      <Form action={ACTIONS[way] ?? ""} onSubmit={send}>
        <Segments label="" name="way" choices={WAYS} chosen={way} onChoose={setWay} />
        {way !== "strike" && <LineParts live={live} line={text} onChange={write} />}
        {way !== "strike" && (
          <Field label={way === "amend" ? "The line" : "The missing line"}>
            <input
              key={way}
              ref={field}
              name={way}
              value={text}
              required
              placeholder="Say or type what happened"
              autocapitalize="off"
              spellcheck={false}
              onInput={(event) => write(event.currentTarget.value)}
            />
          </Field>
        )}
        {way === "insert" && !text && (
          <Button
            small
            onClick={() => {
              closeSheets();
              return live.goTo(entry.parent);
            }}
          >
            Step back to there, and use the buttons
          </Button>
        )}
        {isChanged && <Supposed live={live} line={line} onMeant={write} />}
      </Form>
    </div>
  );
}
