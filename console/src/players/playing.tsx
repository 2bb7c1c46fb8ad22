// Sending a seat's choice, once it has been asked for whatever is still open.

import { type Option, Problem } from "@/api";
import { Button, capital, Field, Form, openSheet, prose, Row, Rows, type Said } from "@/design";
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

/** At a table the service cannot see the hand, so the player names the cards. */
export async function nameDefenders(live: LiveMatch, cards: string[] = []): Promise<void> {
  const { seat } = live.caller;
  const own = live.present.seats.find((each) => each.name === seat);
  const worn = own?.zones.find((each) => each.name === "arena")?.cards ?? [];
  const card = await prompt<string>(
    cards.length ? "Another defender?" : "Defend with",
    (answer) => (
      <>
        {cards.length > 0 && (
          <Button kind="primary" onClick={() => answer("")}>
            Defend with {cards.join(" and ")}
          </Button>
        )}
        <CardSearch
          hero={own?.hero}
          likely={worn.filter((each) => each.traits.defense && !cards.includes(each.name))}
          names={live.names.value}
          onPick={(picked) => answer(picked.name)}
        />
      </>
    ),
    true,
  );
  if (card) return nameDefenders(live, [...cards, card]);
  if (card === "") await play(live, `${seat} defend ${cards.join(" + ")}`, live.receipt.revision);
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
