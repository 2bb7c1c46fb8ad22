// A ruling is lines of notation. These forms write them.

import type { ComponentChildren } from "preact";
import { Outcome } from "@/api";
import { Form, openSheet, type Said, Segments, Select } from "@/design";
import { type Live, type LiveMatch, outcomeOf, toldOf } from "@/match";

/** A sheet whose form comes to one line. */
export function ask(
  live: LiveMatch,
  title: string,
  action: string,
  line: (said: Said) => string,
  fields: ComponentChildren,
) {
  openSheet(
    title,
    <Form action={action} onSubmit={(said) => live.say(line(said))}>
      {fields}
    </Form>,
  );
}

/** During a dispute, a fix or a penalty is proposed rather than given. */
export function proposed(live: LiveMatch, line: string) {
  return live.dispute ? `judge propose: ${line}` : line;
}

/** Where a judge most likely wants to start: the dispute, the first illegal play, or the last play. */
export function suspect(live: LiveMatch) {
  const illegal = live.plays.findLast((each) => outcomeOf(each) === Outcome.ILLEGAL);
  return live.dispute?.firstEntry || (illegal ?? live.plays[0])?.number;
}

interface Choosing extends Live {
  label: string;
  name: string;
  chosen?: number;
  onChoose?: (entry: string) => unknown;
}

export function EntrySelect({ live, chosen = 0, ...rest }: Choosing) {
  const listed = [...new Set([...live.plays, live.entries?.[chosen - 1]])].filter((each) => !!each);
  return (
    <Select
      {...rest}
      chosen={String(chosen)}
      choices={listed.map(
        (each) =>
          [String(each.number), `${live.lineNumber(each.number)} · ${toldOf(each)}`] as const,
      )}
    />
  );
}

/** Nobody is chosen at first, since a slip would be held against a player. */
export function SeatSelect({ live }: Live) {
  return (
    <Segments
      label="Player"
      name="seat"
      required
      choices={live.seats.map((each) => [each, live.called(each)] as const)}
    />
  );
}
