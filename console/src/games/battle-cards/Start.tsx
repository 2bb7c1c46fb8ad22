// A new game: who plays, and for a dealt one how many of each card their decks hold.

import { useState } from "preact/hooks";
import { Button, NumberField, type Said, Segments, Select, seatColour, TextField } from "@/design";
import type { StartProps } from "@/shared/Start";
import { Starting } from "@/shared/Starting";
import "./Board.css";

const LETTERS = [..."ABCDEFGH"];
/** No official deck is known, so the form begins with an even one. */
const COPIES = "2";

export function Start(props: StartProps) {
  const { lists, leastSeats, options } = props.game;
  const [count, setCount] = useState(leastSeats);
  const seats = LETTERS.slice(0, count);
  const decks = (said: Said) => {
    const listed = (seat: string) =>
      lists
        .flatMap((each) => each.items)
        .flatMap(({ name }) =>
          Number(said(`${seat} ${name}`)) ? `${said(`${seat} ${name}`)} ${name}` : [],
        );
    const built = seats.filter((seat) => !said(`deck ${seat}`) && listed(seat).length);
    return { header: built.map((seat) => `deck ${seat}: ${listed(seat).join(" + ")}`) };
  };
  const player = (seat: string, dealt: boolean) => (
    <section class={`box stack close ${seatColour(seats, seat)}`} aria-label={`Seat ${seat}`}>
      <TextField
        label={`${seat}'s Character`}
        name={`seat ${seat}`}
        placeholder="Its name"
        required
      />
      {dealt ? (
        lists.map(({ items }) => (
          <div class="deck-counts">
            {items.map(({ name }) => (
              <Select
                label={name}
                name={`${seat} ${name}`}
                chosen={COPIES}
                choices={[..."0123456789"]}
              />
            ))}
          </div>
        ))
      ) : (
        <NumberField
          label="Cards in the deck"
          name={`set ${seat} deck`}
          placeholder="As at the start"
        />
      )}
    </section>
  );
  return (
    <Starting {...props} seats={seats} dealtAs="Dealt here" own={["mode"]} more={decks}>
      {(dealt) => (
        <>
          <div class="columns">{seats.map((seat) => player(seat, dealt))}</div>
          <div class="starts">
            {count < LETTERS.length && (
              <Button onClick={() => setCount(count + 1)}>Add a player</Button>
            )}
            {count > leastSeats && <Button onClick={() => setCount(count - 1)}>Remove one</Button>}
          </div>
          <Segments
            label="Rules"
            name="option mode"
            chosen="regular"
            choices={options.find((each) => each.name === "mode")?.choices ?? []}
          />
        </>
      )}
    </Starting>
  );
}
