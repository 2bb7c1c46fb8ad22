// A Talishar game log, pasted, as a new match.

import { useState } from "preact/hooks";
import { api, type ConvertLogResponse, type LogRemark, Problem, randomId } from "@/api";
import { Button, counted, Form, openSheet, prose, Row, Rows, type Said, TextField } from "@/design";
import { navigate } from "@/routing";
import { nameOfMatch } from "@/shared/Start";
import { Pasted } from "@/shared/startFields";
import { HeroField, useRoster } from "./heroes";

const BATCH = 500;

export function pasteLog() {
  openSheet("A Talishar log", <Log />, { tall: true });
}

function Log() {
  const roster = useRoster();
  const [heroes, setHeroes] = useState(["", ""]);
  const convert = async (said: Said) => {
    if (heroes.includes("")) throw new Problem("Choose both heroes. A log does not name them.");
    const players = [said("user 0"), said("user 1")].filter(Boolean);
    const asked = { source: "talishar", text: said("log"), heroes, players };
    openSheet("What the log comes to", <Checked made={await api.convert.convertLog(asked)} />);
  };
  return (
    <Form action="Check it" stays onSubmit={convert}>
      <Pasted name="log" label="The log" hint="Copy it from Talishar's chat pane." />
      {heroes.map((hero, at) => (
        <div class="box hero-slot">
          <HeroField
            label={`Player ${at + 1}'s hero`}
            roster={roster}
            hero={hero}
            focused={false}
            mark={null}
            onChoose={(name) => setHeroes(heroes.map((each, n) => (n === at ? name : each)))}
          />
        </div>
      ))}
      <details>
        <summary>If the log has user names</summary>
        <div class="pairs">
          {heroes.map((_, at) => (
            <TextField label={`Player ${at + 1}`} name={`user ${at}`} />
          ))}
        </div>
      </details>
    </Form>
  );
}

function Checked({
  made: { header, lines, checks, differences, notes },
}: {
  made: ConvertLogResponse;
}) {
  // A second try must repeat the first, so the name and the request ids are made once.
  const [[match, id]] = useState([nameOfMatch().replace("Call", "Talishar"), randomId()] as const);
  const keep = async () => {
    await api.judge.createMatch({ match, inputs: { case: "header", value: header } });
    const all = lines.map((value, at) => ({
      requestId: `${id} ${at}`,
      form: { case: "text", value } as const,
    }));
    for (let at = 0; at < all.length; at += BATCH)
      await api.judge.declareBatch({ match, lines: all.slice(at, at + BATCH) });
    await navigate({ match }, { replace: true });
  };
  const row = ({ line, text, message }: LogRemark) => (
    <Row title={prose(message)} detail={line > 0 && `Line ${line}: ${text}`} />
  );
  return (
    <>
      <p>
        {counted(checks, "number")} checked, with{" "}
        <b>{differences.length ? counted(differences.length, "difference") : "no difference"}</b>.
      </p>
      <Button kind="primary" onClick={keep}>
        Open it as a match
      </Button>
      <Rows label="Differences">{differences.map(row)}</Rows>
      <Rows label="Notes">{notes.map(row)}</Rows>
    </>
  );
}
