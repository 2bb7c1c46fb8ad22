// A what-if: one line changed in a stream of its own, and how the results differ.

import { useEffect, useRef, useState } from "preact/hooks";
import { api, Problem, type Retrial, randomId, type Supposition } from "@/api";
import { Callout, capital, Form, openSheet, prose, type Said, Segments, TextField } from "@/design";
import { type Live, type LiveMatch, textOf, toldOf } from "@/match";
import { Told, Written } from "../log/Told";
import { Badge, Findings } from "../verdicts";
import "./ruling.css";
import { EntrySelect, suspect } from "./saying";

const CHANGES = [
  ["instead", "Replaced"],
  ["insert", "Preceded"],
  ["strike", "Left out"],
] as const;

export function whatIf(live: LiveMatch, entry = suspect(live)) {
  if (!entry) throw new Problem("No play has been recorded yet.");
  openSheet("What if", <WhatIf live={live} first={entry} />);
}

function WhatIf({ live, first }: Live & { first: number }) {
  const [entry, setEntry] = useState(String(first));
  const [change, setChange] = useState("instead");
  const [tried, setTried] = useState<Supposition>();
  const result = useRef<HTMLDivElement>(null);
  useEffect(() => void (tried && result.current?.scrollIntoView({ block: "nearest" })), [tried]);
  // It was compared with a record that has since changed.
  useEffect(() => setTried(undefined), [live.receipt.revision]);
  const recorded = live.entries?.[Number(entry) - 1];
  const submit = async (said: Said) => {
    const supposed =
      change === "strike"
        ? ({ case: "strike", value: true } as const)
        : { case: change as "instead" | "insert", value: said("line") };
    setTried(
      (
        await api.inquiry.whatIf({
          match: live.name,
          requestId: randomId(),
          entry,
          change: supposed,
        })
      ).supposition,
    );
  };
  return (
    <>
      <Form action="Try it" about={first} stays onSubmit={submit}>
        <EntrySelect
          live={live}
          label="This line"
          name="entry"
          chosen={first}
          onChoose={setEntry}
        />
        <Segments
          label="Had been"
          name="change"
          choices={CHANGES}
          chosen={change}
          onChoose={setChange}
        />
        {change !== "strike" && (
          <TextField
            key={entry + change}
            label="By"
            name="line"
            required
            autocapitalize="off"
            spellcheck={false}
            defaultValue={recorded && change === "instead" ? textOf(recorded) : ""}
          />
        )}
      </Form>
      <div ref={result} class="stack" role="status">
        {tried && <Result live={live} tried={tried} />}
      </div>
    </>
  );
}

function Result({ live, tried }: Live & { tried: Supposition }) {
  const { supposed, lines, stopped, differences } = tried;
  const side = (value: string, only: string[]) => (
    <td>
      {value && <b>{value}</b>}
      {only.map((each) => (
        <div class="muted">{live.named(each)}</div>
      ))}
    </td>
  );
  return (
    <>
      <h3>{prose(live.numbered(supposed))}</h3>
      {stopped && <Callout>{live.numbered(stopped)}</Callout>}
      {differences.length ? (
        <table class="differences">
          <thead>
            <tr>
              <td />
              <th>Record</th>
              <th>What if</th>
            </tr>
          </thead>
          <tbody>
            {differences.map((each) => (
              <tr>
                <th scope="row">{capital(live.owned(each.subject))}</th>
                {side(each.first, each.onlyFirst)}
                {side(each.second, each.onlySecond)}
              </tr>
            ))}
          </tbody>
        </table>
      ) : (
        <p>The table would be the same.</p>
      )}
      <Retrials live={live} lines={lines.filter((each) => each.differs)} />
      <small>The match itself is unchanged.</small>
    </>
  );
}

export function Retrials({ live, lines }: Live & { lines: Retrial[] }) {
  const listed = (changes: string[]) => changes.map((each) => live.owned(each)).join("; ");
  const one = ({ recorded, line, verdict, onlyRecorded, onlyRetried }: Retrial) => (
    <li>
      <p>
        <span>
          <span class="number">{recorded && live.lineNumber(recorded.number)}</span>{" "}
          {line && recorded?.line !== line ? (
            <Written live={live} line={line} />
          ) : (
            recorded && (line ? <Told live={live} entry={recorded} /> : <s>{toldOf(recorded)}</s>)
          )}
        </span>
        {line && verdict && <Badge outcome={verdict.outcome} />}
      </p>
      <Findings live={live} verdict={verdict} />
      {onlyRecorded.length > 0 && <span class="gist">No longer: {listed(onlyRecorded)}</span>}
      {onlyRetried.length > 0 && <span class="gist">Instead: {listed(onlyRetried)}</span>}
    </li>
  );
  return <ol class="workings">{lines.map(one)}</ol>;
}
