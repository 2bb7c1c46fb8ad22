// The fields that an event and its rounds share.

import { api, type DeckFormat, type Game, Level, Problem, refusal } from "@/api";
import {
  capital,
  Field,
  NumberField,
  plain,
  type Said,
  Segments,
  Select,
  TextField,
  useAnswer,
} from "@/design";
import { inLine } from "@/match";

const LEVELS = [Level.CASUAL, Level.COMPETITIVE, Level.PROFESSIONAL];
const OPTION = /^option ([^:]+):(.*)$/;

export function LevelField({ level }: { level?: Level }) {
  return (
    <Segments
      label="Level"
      name="level"
      required
      chosen={level ? String(level) : undefined}
      choices={LEVELS.map((each) => [String(each), capital(plain(Level, each))] as const)}
    />
  );
}

export function MinutesField({ minutes }: { minutes?: number }) {
  return (
    <NumberField
      label="Minutes a round"
      name="minutes"
      hint="0 is untimed."
      placeholder="The format's usual length"
      defaultValue={minutes === undefined ? "" : String(minutes)}
    />
  );
}

export function minutesOf(said: Said) {
  if (!/^\d{0,4}$/.test(said("minutes"))) throw new Problem("Give the minutes as a number.");
  return said("minutes") ? Number(said("minutes")) : undefined;
}

export function optionsOf(header: string) {
  const lines = header.split("\n").map((line) => OPTION.exec(line));
  return new Map(lines.flatMap((found) => (found ? [[found[1], found[2]?.trim()] as const] : [])));
}

/** The form's header lines, with its options in place of any that those give. */
export function headerOf(fields: FormData) {
  const own = [...fields].filter(([name]) => name.startsWith("option "));
  const isOwn = (line: string) => own.some(([name, value]) => value && line.startsWith(`${name}:`));
  const lines = String(fields.get("lines") ?? "").split(/[\r\n]+/);
  const kept = lines.filter((line) => line && !isOwn(line));
  const given = own.filter(([, value]) => value).map(([n, value]) => `${n}: ${inLine(`${value}`)}`);
  return [...kept, ...given].join("\n");
}

/** A game that has no formats shows nothing. */
export function FormatField(props: { game: string; header: string; blank: string; hint?: string }) {
  const formats = useAnswer(() => formatsOf(props.game), [props.game]).value;
  return formats?.length ? <FormatSelect {...props} formats={formats} /> : null;
}

function FormatSelect(props: {
  formats: DeckFormat[];
  header: string;
  blank: string;
  hint?: string;
}) {
  const given = optionsOf(props.header).get("format") ?? "";
  const known = props.formats.map((each) => [each.name, each.title] as const);
  // A header may spell its format in another way, which saving the form must not lose.
  const own = given && !known.some(([name]) => name === given) ? [given] : [];
  return (
    <Select
      label="Format"
      name="option format"
      hint={props.hint}
      chosen={given}
      choices={[["", props.blank], ...own, ...known]}
    />
  );
}

/** `blank` is what a field says while it has no value of its own. */
export function OptionFields(props: { game: Game; header: string; blank: string }) {
  const { game, blank } = props;
  const given = optionsOf(props.header);
  const formats = useAnswer(() => formatsOf(game.name), [game.name]).value;
  const format = game.options.find(({ name }) => name === "format" && formats?.length);
  const others = game.options.filter((each) => each !== format);
  const hasField = (line: string) =>
    game.options.some(({ name }) => name === OPTION.exec(line)?.[1]);
  const further = props.header.split("\n").filter((line) => !hasField(line));
  if (!formats) return null;
  return (
    <>
      {format && <FormatSelect formats={formats} header={props.header} blank={blank} />}
      <details>
        <summary>Options for every table</summary>
        <div class="stack">
          {others.map(({ name, summary, choices }) => {
            const label = capital(name.replace(/[-_]/g, " "));
            const field = { label, name: `option ${name}`, hint: summary };
            return choices.length ? (
              <Select
                {...field}
                chosen={given.get(name) ?? ""}
                choices={[["", blank], ...choices]}
              />
            ) : (
              <TextField {...field} defaultValue={given.get(name)} />
            );
          })}
          <Field label="Further header lines" hint="As in a match file, such as policy: enforce.">
            <textarea name="lines" rows={2} spellcheck={false} defaultValue={further.join("\n")} />
          </Field>
        </div>
      </details>
    </>
  );
}

export async function formatsOf(game: string) {
  try {
    return (await api.decks.listFormats({ game })).formats;
  } catch (error) {
    if (refusal(error).reason === "NOT_FOUND") return [];
    throw error;
  }
}
