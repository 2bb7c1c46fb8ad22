// Sending a seat's choice, once it has been asked for whatever is still open.

import { useState } from "preact/hooks";
import { type Move, type Option, Problem } from "@/api";
import {
  Button,
  capital,
  Field,
  Form,
  IconButton,
  openSheet,
  prose,
  Row,
  Rows,
  type Said,
} from "@/design";
import type { Live, LiveMatch } from "@/match";
import { CardSearch } from "@/shared/lookup/CardSearch";
import { prompt } from "@/shared/moves/choosing";
import { detailOf, undecided } from "./choices";

/** Asks for a mode, a target or a pitch, one at a time, until one option is left. */
export async function narrow(options: Option[]): Promise<Option | undefined> {
  const clause = undecided(options);
  if (!clause) return options[0];
  const ways = [...new Set(options.map((each) => detailOf(each, clause)))];
  const chosen = await prompt<string>(options[0]?.label ?? "", (answer) => (
    <Rows label="Choose one">
      {ways.map((way) => (
        <Row title={capital(prose(way)) || `No ${clause}`} onClick={() => answer(way)} />
      ))}
    </Rows>
  ));
  if (chosen === undefined) return undefined;
  return narrow(options.filter((each) => detailOf(each, clause) === chosen));
}

/** Throws a Problem that says why, unless the line takes effect. */
export async function play(live: LiveMatch, line: string, seen: number) {
  const answer = await live.declare(line, seen);
  const stale = live.outbox.lines.filter((each) => each.held?.reason === "CONFLICT");
  for (const each of stale) live.outbox.discard(each);
  void live.refresh();
  if (stale.length) throw new Problem("The game moved on just then. Look, and choose again.");
  const { applied = true, verdict, reading } = answer?.entry ?? {};
  const why = [...(verdict?.findings.map((each) => each.message) ?? []), ...(reading?.notes ?? [])];
  if (!applied) throw new Problem(`That was refused. ${live.named(why.join(" "))}`);
}

/** For what no list can hold, such as a move to a measured point. */
export function sayIt(live: LiveMatch) {
  const submit = (said: Said) => play(live, said("words"), live.receipt.revision);
  openSheet(
    "Say what you do",
    <Form action="Do it" onSubmit={submit}>
      <Field label="In your own words">
        <textarea name="words" rows={2} required autofocus />
      </Field>
    </Form>,
  );
}

/** At a table the service cannot see the hand, so the player gives each card's name or defense. */
export async function nameDefenders(live: LiveMatch, move: Move) {
  const chosen = await prompt<string[]>(
    "Block",
    (answer) => <Defenders live={live} move={move} onDone={answer} />,
    true,
  );
  return chosen && move.line + chosen.join(" + ");
}

function Defenders({ live, move, onDone }: Live & { move: Move; onDone: (all: string[]) => void }) {
  const [chosen, setChosen] = useState<string[]>([]);
  const add = (one: string) => setChosen((had) => [...had, one]);
  return (
    <>
      <small>Add each card that blocks, by its defense or by its name.</small>
      <div class="move-row">
        {move.choices
          .filter((each) => !each.card)
          .map(({ label, line }) => (
            <Button
              key={label}
              kind="soft"
              repeats
              onClick={() => add(line.slice(move.line.length))}
            >
              {label}
            </Button>
          ))}
      </div>
      <div class="blocking">
        <Button kind="primary" disabled={!chosen.length} onClick={() => onDone(chosen)}>
          {chosen.length ? `Defend with ${chosen.join(" + ")}` : "No card yet"}
        </Button>
        <IconButton
          icon="erase"
          label="Remove the last card"
          repeats
          disabled={!chosen.length}
          onClick={() => setChosen((had) => had.slice(0, -1))}
        />
      </div>
      <CardSearch
        key={chosen.filter((each) => !Number(each)).length}
        hero={live.present.seats.find((each) => each.name === move.seat)?.hero}
        likely={move.choices.flatMap((each) => each.card ?? [])}
        names={live.names.value}
        having="defense"
        onPick={({ name }) => add(name)}
      />
    </>
  );
}

export function mayTakeBack({ dispute, docket, plays, caller }: LiveMatch) {
  const hasMoved = plays.some(({ declaration }) => declaration?.actor === caller.seat);
  return hasMoved && !dispute && !docket.signedOff && !docket.takeBack;
}

/** A move that the service has yet to acknowledge. A player is not shown its notation. */
export function Unsent({ live }: Live) {
  const { outbox } = live;
  const [line] = outbox.lines;
  if (!line?.held) return null;
  return (
    <div class="notice paused" role="alert">
      <p>
        <b>Your last move was not made.</b>{" "}
        {line.held.reason === "CONFLICT" ? "The game had moved on." : prose(line.held.message)}
      </p>
      <Button small onClick={() => outbox.discard(line)}>
        OK
      </Button>
    </div>
  );
}
