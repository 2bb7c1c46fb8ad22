// From a tap on one of the service's buttons to a whole line.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Blank, type Move } from "@/api";
import {
  Button,
  CardName,
  classes,
  IconButton,
  openSheet,
  prose,
  Segments,
  useAction,
} from "@/design";
import type { Live, LiveMatch } from "@/match";
import { CardSearch } from "../lookup/CardSearch";
import "./moves.css";

/** A sheet that ends with an answer, or with nothing if it is closed. */
export function prompt<T>(
  title: string,
  content: (answer: (value: T) => void) => ComponentChildren,
  tall = false,
) {
  return new Promise<T | undefined>((resolve) => {
    const answer = (value: T) => {
      resolve(value);
      close();
    };
    const close = openSheet(title, content(answer), { tall, onClose: () => resolve(undefined) });
  });
}

/** The move's line, once the person has filled in what it leaves open. */
export async function lineFrom(live: LiveMatch, move: Move): Promise<string | undefined> {
  if (!move.blank && move.line) return move.line;
  const title = live.named(move.label);
  const sides = move.blank ? [move] : move.choices;
  if (sides.length <= 2 && sides.every((each) => each.blank)) {
    const tall = sides.some((each) => each.blank === Blank.CARD);
    return prompt<string>(
      title,
      (answer) => <Sides live={live} sides={sides} onLine={answer} />,
      tall,
    );
  }
  return askAmong(live, title, move.choices, "actions");
}

/** A sheet of buttons. Going back from one of them returns to it. */
export function askAmong(live: LiveMatch, title: string, moves: Move[], layout = "") {
  return prompt<string>(title, (answer) => (
    <Moves live={live} moves={moves} layout={layout} onLine={answer} />
  ));
}

interface Taking extends Live {
  onLine: (line: string) => unknown;
}

export function Moves({
  live,
  moves,
  onLine,
  layout,
  disabled,
}: Taking & { moves: Move[]; layout?: string; disabled?: boolean }) {
  // Until one button's line is on its way, a tap on any other would be about the wrong moment.
  const [, run] = useAction();
  const take = (move: Move) =>
    run(async () => {
      const line = await lineFrom(live, move);
      if (line) await onLine(line);
    });
  const button = (move: Move) => (
    <Button
      key={move.label}
      kind={move.likely ? "soft" : undefined}
      disabled={disabled}
      class={classes(/^(Red|Yellow|Blue)$/.test(move.label) && `pitch ${move.label.toLowerCase()}`)}
      onClick={() => void take(move)}
    >
      <span>
        <CardName name={live.named(prose(move.label))} />
      </span>
    </Button>
  );
  const rows = [...new Set(moves.map((each) => each.row))];
  return (
    <div class="moves">
      {rows.map((row) => (
        <div class={layout || "move-row"}>
          {moves.filter((each) => each.row === row).map(button)}
        </div>
      ))}
    </div>
  );
}

function Sides({ live, sides, onLine }: Taking & { sides: Move[] }) {
  const [label, setLabel] = useState(sides[0]?.label);
  const move = sides.find((each) => each.label === label);
  return (
    <>
      {sides.length > 1 && (
        <Segments
          label=""
          name="side"
          choices={sides.map((each) => each.label)}
          chosen={label}
          onChoose={setLabel}
        />
      )}
      {move?.blank === Blank.CARD && (
        <CardBlank key={label} live={live} move={move} onLine={onLine} />
      )}
      {move?.blank === Blank.NUMBER && (
        <NumberPad onNumber={(number) => onLine(move.line + number + move.rest)} />
      )}
    </>
  );
}

function CardBlank({ live, move, onLine }: Taking & { move: Move }) {
  const [clause, setClause] = useState("");
  const pick = ({ name }: { name: string }) => {
    const line =
      move.choices.find((each) => each.card?.name === name)?.line ?? move.line + name + move.rest;
    onLine(clause ? `${line}; ${clause}` : line);
  };
  const take = async (other: Move) => {
    const line = await lineFrom(live, other);
    if (line) onLine(line);
  };
  const faceless = move.choices.filter((each) => !each.card);
  return (
    <>
      {move.clauses.length + faceless.length > 0 && (
        <div class="wrap">
          {move.clauses.map((each) => (
            <Button
              small
              keepsFocus
              aria-pressed={each === clause}
              onClick={() => setClause(each === clause ? "" : each)}
            >
              {each}
            </Button>
          ))}
          {faceless.map((each) => (
            <Button small onClick={() => take(each)}>
              {each.label}
            </Button>
          ))}
        </div>
      )}
      <CardSearch
        hero={live.state.seats.find((each) => each.name === move.seat)?.hero}
        format={live.match.setup?.options.format}
        type={move.type}
        likely={move.choices.flatMap((each) => each.card ?? [])}
        names={live.names.value}
        onPick={pick}
      />
    </>
  );
}

/** It needs no keyboard, so nothing on the screen moves. */
export function NumberPad({ onNumber }: { onNumber: (number: number) => unknown }) {
  const [digits, setDigits] = useState("");
  const digit = (each: string) => (
    <Button repeats onClick={() => setDigits((had) => (had + each).slice(0, 3))}>
      {each}
    </Button>
  );
  return (
    <div class="number-pad">
      <output aria-label="The number">{digits}</output>
      {[..."123456789"].map(digit)}
      <IconButton
        icon="erase"
        label="Erase"
        repeats
        onClick={() => setDigits((had) => had.slice(0, -1))}
      />
      {digit("0")}
      <Button kind="primary" disabled={!digits} onClick={() => onNumber(Number(digits))}>
        OK
      </Button>
    </div>
  );
}

export function askCard(live: LiveMatch, title: string, seat = "") {
  const hero = live.state.seats.find((each) => each.name === seat)?.hero;
  return prompt<string>(
    title,
    (answer) => (
      <CardSearch hero={hero} names={live.names.value} onPick={({ name }) => answer(name)} />
    ),
    true,
  );
}

export function askNumber(title: string) {
  return prompt<number>(title, (answer) => <NumberPad onNumber={answer} />);
}
