// What the start forms of games without a hero to find have in common.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { type Game, type Grant, isJudge } from "@/api";
import { Form, type Said, Segments } from "@/design";
import { inLine } from "@/match";
import { type Beginning, nameOfMatch, type StartProps, startMatch } from "./Start";
import { beginningOf, SettingsFields } from "./startFields";

export function itemsOf(game: Game, list: string) {
  return game.lists.find((each) => each.name === list)?.items ?? [];
}

interface Props extends StartProps {
  seats: string[];
  /** The label for a match that the service runs, such as "Dealt here". */
  dealtAs: string;
  /** The options that the game's own fields set. */
  own: string[];
  /** Lines to go with those of the fields that are named after theirs. */
  more?: (said: Said, fields: FormData) => Partial<Beginning> & { heroes?: string[] };
  children: (dealt: boolean) => ComponentChildren;
}

export function Starting({ game, caller, isNew, seats, dealtAs, own, more, children }: Props) {
  const [name] = useState(() => nameOfMatch(isNew));
  const [dealt, setDealt] = useState(false);
  const start = (said: Said, fields: FormData) => {
    const [named, added] = [beginningOf(said, fields), more?.(said, fields)];
    const others = named.header.filter((each) => !each.startsWith("seat "));
    const seated = seats.map(
      (seat, at) => `seat ${seat}: ${added?.heroes?.[at] ?? inLine(said(`seat ${seat}`))}`,
    );
    return startMatch(said("name") || name, game, {
      header: [...seated, ...others, ...(added?.header ?? [])],
      position: [...(added?.position ?? []), ...named.position],
      files: named.files,
      invites: isNew,
    });
  };
  return (
    <Form action="Start" about={game.name} onSubmit={start}>
      <Played caller={caller} dealtAs={dealtAs} dealt={dealt} onChoose={setDealt} />
      {children(dealt)}
      <details>
        <summary>Name, files and options</summary>
        <SettingsFields game={game} caller={caller} seats={seats} without={own} dealt={dealt} />
      </details>
    </Form>
  );
}

interface Playing {
  caller: Grant;
  dealtAs: string;
  dealt: boolean;
  onChoose: (dealt: boolean) => void;
}

export function Played({ caller, dealtAs, dealt, onChoose }: Playing) {
  return (
    <>
      {isJudge(caller) && (
        <Segments
          label="Played"
          name="cards"
          chosen="table"
          choices={[
            ["table", "At a table"],
            ["dealt", dealtAs],
          ]}
          onChoose={(kind) => onChoose(kind === "dealt")}
        />
      )}
      <small>
        {dealt
          ? "The shuffling and rolling is done here. Each player plays on their own phone, by a code that you show them next."
          : "The players use their own cards and dice. They enter their moves on their own phones, by a code that you show them next, or you record them here."}
      </small>
    </>
  );
}
