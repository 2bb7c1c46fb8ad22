// Creating a match with its position, and the start form of a game that brings none of its own.

import { useState } from "preact/hooks";
import { api, type Game, type Grant, isHeadJudge, Problem, randomId, whoCalls } from "@/api";
import { Button, Form, NumberField, type Said, Select, TextField } from "@/design";
import { inLine, Outbox } from "@/match";
import { navigate } from "@/routing";
import { invite } from "./Invite";
import { beginningOf, PositionFields, SettingsFields } from "./startFields";

export interface StartProps {
  game: Game;
  caller: Grant;
  /** A game from its start, and not a judge's call in the middle of one. */
  isNew?: boolean;
}

export interface Beginning {
  /** The header's lines, but for `game:`. */
  header: string[];
  position?: string[];
  /** The text of each file that the header names. */
  files?: Record<string, string>;
  /** What has happened since, in the players' words. It waits in the outbox until the match opens. */
  told?: string;
  /** The players will use their own phones, so their codes are shown at once. */
  invites?: boolean;
}

/** A name for a match that nobody named, such as "Call 31 Dec 14.05 a3f". */
export function nameOfMatch(isNew?: boolean) {
  const now = new Date();
  return `${isNew ? "Game" : "Call"} ${now.toLocaleDateString("en-GB", { day: "numeric", month: "short" })} ${now.toTimeString().slice(0, 5).replace(":", ".")} ${randomId().slice(0, 3)}`;
}

/** Creates the match, or nothing, and opens it. Keep `match` the same for a second try. */
export async function startMatch(
  match: string,
  game: Game,
  { header, position = [], files, told, invites }: Beginning,
) {
  const created = await api.judge.createMatch({
    match,
    inputs: { case: "header", value: [`game: ${game.name}`, ...header].join("\n") },
    position: position.map((value) => ({ form: { case: "text", value } as const })),
    files,
  });
  // The service takes the same header and position for a second try, and gives the old match.
  if ((created.match.receipt?.entry ?? 0) > 1 + position.length)
    throw new Problem(`"${match}" is under way already. Use a new name.`);
  if (told) {
    // This outbox only keeps the lines. The match's own screen sends them, and shows the answers.
    const outbox = new Outbox(created.match, await whoCalls(), AbortSignal.abort());
    for (const line of told.split(/[\r\n]+/))
      void outbox.add(line, created.match.receipt?.revision ?? 0);
  }
  await navigate({ match }, { replace: true });
  // Nothing happens in a dealt match until its players have their links.
  if ((invites || created.match.setup?.dealt) && isHeadJudge(await whoCalls()))
    invite(created.match, true);
}

export function Start({ game, caller, isNew }: StartProps) {
  const [count, setCount] = useState(game.leastSeats);
  const [name] = useState(() => nameOfMatch(isNew));
  const seats = [..."ABCDEFGH".slice(0, count)];
  const start = (said: Said, fields: FormData) => {
    const { header, ...rest } = beginningOf(said, fields);
    const seated = seats.map((seat) => `seat ${seat}: ${inLine(said(seat))}`);
    return startMatch(said("name") || name, game, { header: [...seated, ...header], ...rest });
  };
  return (
    <Form action="Start" about={game.name} onSubmit={start}>
      {seats.map((seat) => (
        <TextField key={seat} label={`Seat ${seat}`} name={seat} />
      ))}
      {count < Math.min(game.mostSeats, 8) && (
        <Button onClick={() => setCount(count + 1)}>Add a seat</Button>
      )}
      <details>
        <summary>The position</summary>
        <div class="stack">
          <div class="pairs">
            <NumberField label="Turn" name="turn" placeholder="From the start" />
            <Select label="Whose turn" name="active" choices={seats} />
          </div>
          <PositionFields game={game} seats={seats} />
        </div>
      </details>
      <details>
        <summary>Name and options</summary>
        <SettingsFields game={game} caller={caller} seats={seats} />
      </details>
    </Form>
  );
}
