// Importing any file of the day. What was read is shown, and nothing is stored until it is agreed.

import { useState } from "preact/hooks";
import { api } from "@/api";
import { Await, counted, Field, Form, openSheet, Segments, toast } from "@/design";
import type { Floor, OnFloor } from "../live";
import { DecklistsPreview } from "./DecklistsPreview";
import "./import.css";
import { NextImport, PairingsPreview, PlayersPreview } from "./previews";

/** One byte past the largest file that the service takes, so that it says what is wrong. */
const MOST_BYTES = 2_000_001;
const KINDS = [
  ["pairings", "Pairings"],
  ["players", "Heroes or standings"],
  ["decklist", "Decklist"],
] as const;

export interface Picked {
  name: string;
  data: Uint8Array;
}

export function importFiles(floor: Floor) {
  openSheet("Import", <Choose floor={floor} />);
}

/** Decklists go together, and any other file goes alone. */
async function inTurns(files: Picked[]) {
  const tables = files.length > 1 ? files.filter(({ name }) => /\.(csv|json)$/i.test(name)) : [];
  const alone: Picked[] = [];
  for (const file of tables) {
    const { kind } = await api.events.identifyFile({ data: file.data });
    if (kind && kind !== "decklist") alone.push(file);
  }
  return [...alone.map((each) => [each]), files.filter((each) => !alone.includes(each))];
}

function preview(floor: Floor, [files = [], ...later]: Picked[][], done = "") {
  const title = files.length > 1 ? `${files.length} decklists` : files[0]?.name;
  if (!title) return void (done && toast(done));
  const left = later.flat().length;
  openSheet(
    title,
    <NextImport.Provider value={(told) => preview(floor, later, told)}>
      {done && <small>The previous file is imported. {done}</small>}
      {left > 0 && <small>{counted(left, "more file")} will follow this one.</small>}
      <Preview floor={floor} files={files} />
    </NextImport.Provider>,
    { tall: true },
  );
}

function Choose({ floor }: OnFloor) {
  const show = async (files: Picked[]) => preview(floor, await inTurns(files));
  const read = async (input: HTMLInputElement) => {
    const files = [...(input.files ?? [])].filter(({ name }) => !name.startsWith("."));
    const picked = files.map(async (file) => ({
      name: file.name,
      data: new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer()),
    }));
    const chosen = await Promise.all(picked);
    // Otherwise choosing the same file again, once it is mended, would do nothing.
    input.value = "";
    await show(chosen);
  };
  const paste = (_: unknown, fields: FormData) =>
    show([{ name: "Pasted text", data: new TextEncoder().encode(String(fields.get("text"))) }]);
  return (
    <>
      <label class="import-files">
        <b>Choose files</b>
        <span class="muted">
          GEM's pairings, heroes or standings, Purple Fox's tables, or any number of decklists
        </span>
        <input type="file" multiple onChange={(event) => read(event.currentTarget)} />
      </label>
      <Form action="Preview" stays onSubmit={paste}>
        <Field label="Or paste rows from GEM's run page, or a decklist">
          <textarea name="text" rows={3} required spellcheck={false} />
        </Field>
      </Form>
    </>
  );
}

function Preview({ floor, files }: OnFloor & { files: Picked[] }) {
  const [said, setSaid] = useState("");
  const [file] = files;
  if (!file || files.length > 1) return <DecklistsPreview floor={floor} files={files} />;
  return (
    <Await ask={() => api.events.identifyFile({ data: file.data })}>
      {({ kind: found, hasRounds }) => {
        const kind = found || said;
        const about = { floor, csv: file.data };
        return (
          <>
            {!found && (
              <Segments label="What is this file?" name="kind" choices={KINDS} onChoose={setSaid} />
            )}
            {kind === "pairings" && <PairingsPreview {...about} hasRounds={hasRounds} />}
            {["heroes", "standings", "players"].includes(kind) && <PlayersPreview {...about} />}
            {kind === "decklist" && <DecklistsPreview floor={floor} files={files} />}
            {kind === "game log" && (
              <p class="problem" role="alert">
                This is a Talishar game log. It belongs to one match, and not to an event.
              </p>
            )}
          </>
        );
      }}
    </Await>
  );
}
