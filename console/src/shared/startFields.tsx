// The fields of a header and of a position. Each is named after the line that it begins.

import { useRef, useState } from "preact/hooks";
import { api, type Game, type GameOption, type Grant, isJudge, Problem } from "@/api";
import {
  Await,
  capital,
  Field,
  Form,
  NumberField,
  openSheet,
  type Said,
  Segments,
  Select,
  TextField,
} from "@/design";
import { inLine, type LiveMatch } from "@/match";
import type { Beginning } from "./Start";

/** Where a record begins if nobody says: after the first turn, which may have rules of its own. */
export const SOME_TURN = "3";

/** The lines that these fields come to. An empty field has none. */
export function beginningOf(
  said: Said,
  fields: FormData,
): Required<Omit<Beginning, "told" | "invites">> {
  const filled = (kind: RegExp) =>
    [...fields.keys()].filter((name) => kind.test(name) && said(name));
  const files = filled(/^(deck|file) /);
  return {
    header: [
      ...filled(/^(seat |option |(cards|policy|rules|level)$)/).map(
        (name) => `${name}: ${inLine(said(name))}`,
      ),
      ...files.map((name) => `${name}: ${name}.txt`),
    ],
    position:
      said("cards") === "dealt"
        ? []
        : [
            ...(said("turn") ? [`set turn ${said("turn")} ${said("active") || "A"}`] : []),
            ...filled(/^set /).map((name) => `${name} ${inLine(said(name))}`),
          ],
    files: Object.fromEntries(files.map((name) => [`${name}.txt`, said(name)])),
  };
}

/** `without` names the fields that the form has elsewhere. */
export function PositionFields({
  game,
  seats,
  without = [],
}: {
  game: Game;
  seats: string[];
  without?: string[];
}) {
  const zones = game.zones.filter(
    (zone) => zone.settable && !zone.shared && !without.includes(zone.name),
  );
  const stated = (seat: string) => (
    <div class="pairs">
      {game.values.map(
        (name) =>
          !without.includes(name) && (
            <NumberField label={`${seat} ${name}`} name={`set ${seat} ${name}`} />
          ),
      )}
      {zones.map(({ name }) => (
        <TextField
          label={`${seat} ${name}`}
          name={`set ${seat} ${name}`}
          placeholder="4, or Card + Card"
        />
      ))}
    </div>
  );
  return (
    <>
      {game.sharedValues.map((name) => (
        <NumberField label={capital(name)} name={`set ${name}`} />
      ))}
      <div class="columns">{seats.map(stated)}</div>
    </>
  );
}

/** For a match that exists, such as the one at an event's table. Once play has begun, it mends the start. */
export function statePosition(live: LiveMatch) {
  const { game, seats } = live;
  const submit = async (said: Said, fields: FormData) => {
    const begun = live.plays.some(({ declaration }) => declaration?.actor !== "judge");
    const lines = beginningOf(said, fields).position.map((line) =>
      begun ? `judge insert start: ${line}` : line,
    );
    if (!lines.length) return;
    // Half a position would be worse than none, so all of it is tried first.
    const tried = await api.judge.declareBatch({
      match: live.name,
      dryRun: true,
      lines: lines.map((value) => ({ form: { case: "text", value } as const })),
    });
    const refused = tried.acknowledgements.find(({ entry }) => !entry?.applied)?.entry;
    if (refused) throw new Problem(`${refused.typed}: ${refused.verdict?.findings[0]?.message}`);
    for (const line of lines) await live.say(line);
  };
  openSheet(
    "Where the record begins",
    <Form action="Set it" onSubmit={submit}>
      <div class="pairs">
        <NumberField
          label="Turn"
          name="turn"
          defaultValue={
            live.entries?.some(({ line }) => line.startsWith("set turn")) || live.plays.length
              ? ""
              : SOME_TURN
          }
        />
        <Select
          label="Whose turn"
          name="active"
          choices={seats.map((each) => [each, live.called(each)] as const)}
        />
        {seats.map((seat) => (
          <NumberField
            label={`${live.called(seat)}'s ${game.score}`}
            name={`set ${seat} ${game.score}`}
          />
        ))}
      </div>
      <details>
        <summary>More of the position</summary>
        <PositionFields game={game} seats={seats} without={[game.score]} />
      </details>
    </Form>,
  );
}

/** The match is laid out again with the right hero, and every line is decided again. */
export function correctHero(live: LiveMatch) {
  const { seats } = live.present;
  const submit = (said: Said) =>
    live.say(
      `judge amend setup: ${seats.map(({ name }) => `seat ${name}: ${inLine(said(name))}`).join(" | ")}`,
    );
  openSheet(
    "Correct a hero",
    <Await ask={() => api.join.listHeroes({ game: live.game.name })}>
      {({ names }) => (
        <Form action="Correct it" onSubmit={submit}>
          {seats.map(({ name, hero }) => (
            <TextField label={`Seat ${name}`} name={name} defaultValue={hero} list="heroes" />
          ))}
          <datalist id="heroes">
            {names.map((each) => (
              <option value={each} />
            ))}
          </datalist>
        </Form>
      )}
    </Await>,
  );
}

/** Alone, this name would read as the form's own button. */
const LABELS: Record<string, string> = { start: "Decks" };

interface Settings {
  game: Game;
  caller: Grant;
  seats: string[];
  without?: string[];
  /** Given by a form that itself asks whether the match is dealt. */
  dealt?: boolean;
}

export function SettingsFields({ game, caller, seats, without = [], dealt: told }: Settings) {
  const [chosen, setDealt] = useState(false);
  const dealt = told ?? chosen;
  const option = ({ name, summary, choices }: GameOption) => {
    const field = {
      label: LABELS[name] ?? capital(name.replace(/[-_]/g, " ")),
      name: `option ${name}`,
      hint: summary,
    };
    return choices.length ? (
      <Select {...field} choices={[["", choices[0] ?? ""], ...choices.slice(1)]} />
    ) : (
      <TextField {...field} />
    );
  };
  const documents = game.documents.flatMap(({ name, summary, perSeat }) =>
    (perSeat ? seats : [""]).map((seat) => (
      <Pasted
        name={`file ${name} ${seat}`.trim()}
        label={capital(`${seat} ${name}`.trim())}
        hint={summary}
      />
    )),
  );
  return (
    <div class="columns">
      <TextField label="Name of the match" name="name" placeholder="Made up from the time" />
      {isJudge(caller) && told === undefined && (
        <Segments
          label="Played"
          name="cards"
          chosen="table"
          choices={[
            ["table", "At a table"],
            ["dealt", "Dealt here"],
          ]}
          onChoose={(kind) => setDealt(kind === "dealt")}
        />
      )}
      {game.zones.some((zone) => zone.name === "deck") && !without.includes("deck") && (
        <Decklists seats={seats} />
      )}
      {documents}
      <Select
        label="An illegal play is"
        name="policy"
        choices={[
          ["", dealt ? "refused" : "recorded and flagged"],
          dealt ? ["record", "recorded and flagged"] : ["enforce", "refused"],
        ]}
      />
      <Select
        label="Level"
        name="level"
        choices={[["", "none"], "casual", "competitive", "professional"]}
      />
      {game.rules.length > 1 && <Select label="Rules" name="rules" choices={game.rules} />}
      {game.options.filter(({ name }) => !without.includes(name)).map(option)}
    </div>
  );
}

export function Decklists({ seats }: { seats: string[] }) {
  return (
    <>
      {seats.map((seat) => (
        <Pasted
          name={`deck ${seat}`}
          label={`${seat}'s decklist`}
          hint="One card a line, as 3x Name (red)."
        />
      ))}
    </>
  );
}

/** Text that is pasted, or read from a file. */
export function Pasted({ name, label, hint }: { name: string; label: string; hint: string }) {
  const area = useRef<HTMLTextAreaElement>(null);
  const read = async (file: File | undefined) => {
    if (!file || !area.current) return;
    area.current.value = await textOfFile(file);
    area.current.dispatchEvent(new Event("input", { bubbles: true }));
  };
  return (
    <div class="stack close">
      <Field label={label} hint={hint}>
        <textarea ref={area} name={name} rows={3} spellcheck={false} />
      </Field>
      <input
        type="file"
        aria-label={`${label} file`}
        onChange={(event) => read(event.currentTarget.files?.[0])}
      />
    </div>
  );
}

/** The browser reads UTF-8 and marked UTF-16, and puts U+FFFD for any byte that is neither. */
async function textOfFile(file: File) {
  const reader = new FileReader();
  reader.readAsText(file);
  await new Promise((read) => reader.addEventListener("loadend", read));
  if (reader.error) throw new Problem(`${file.name} cannot be read: ${reader.error.message}`);
  const text = String(reader.result);
  if (/[\0\ufffd]/.test(text))
    throw new Problem(
      `${file.name} is not UTF-8 or UTF-16 text. Save it as UTF-8, or paste its text.`,
    );
  return text;
}
