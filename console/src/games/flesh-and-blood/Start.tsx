// A new call or game: two heroes, and then whatever else is known.

import { useState } from "preact/hooks";
import { api, Problem, tab } from "@/api";
import {
  Button,
  Field,
  Form,
  NumberField,
  type Said,
  SeatMark,
  seatColour,
  useAnswer,
} from "@/design";
import { nameOfMatch, type StartProps, startMatch } from "@/shared/Start";
import { Played } from "@/shared/Starting";
import {
  beginningOf,
  Decklists,
  PositionFields,
  SettingsFields,
  SOME_TURN,
} from "@/shared/startFields";
import { FormatSelect, GAME, HeroField, heroesIn, type Roster, useRoster } from "./heroes";
import { pasteLog } from "./Talishar";

const KEPT = "seen/new call";
const LETTERS = [..."ABCDEFGH"];

interface Seat {
  hero: string;
  weapons: string[];
}

const EMPTY: Seat = { hero: "", weapons: [] };

export function Start({ game, caller, isNew }: StartProps) {
  const roster = useRoster(isNew);
  const [name] = useState(() => nameOfMatch(isNew));
  const [dealt, setDealt] = useState(false);
  const [chosen, setChosen] = useState(tab.recall<Seat[]>(KEPT) ?? [EMPTY, EMPTY]);
  const [passage, setPassage] = useState<string>();
  const keep = (all: Seat[]) => {
    tab.keep(KEPT, all);
    setChosen(all);
  };
  // A hero who was tapped away must not come back from the words.
  const [refused, setRefused] = useState<string[]>([]);
  const spoken = heroesIn(passage ?? "", roster).filter(
    (hero) => !refused.includes(hero) && chosen.every((each) => each.hero !== hero),
  );
  const sitting = chosen.map((each) =>
    each.hero ? each : { ...each, hero: spoken.shift() ?? "" },
  );
  const seats = LETTERS.slice(0, sitting.length);

  const start = async (said: Said, fields: FormData) => {
    if (dealt && seats.some((seat) => !said(`deck ${seat}`)))
      throw new Problem(
        "Paste or choose a decklist for each player. Their cards are dealt from it.",
      );
    if (sitting.some((each, at) => !each.hero && !said(`deck ${seats[at]}`)))
      throw new Problem(
        isNew ? "Choose both heroes." : "Choose both heroes. What you said did not tell which.",
      );
    const { header, position, files } = beginningOf(said, fields);
    const armed = sitting.flatMap(({ weapons }, at) =>
      weapons.length && said("cards") !== "dealt" && !said(`set ${seats[at]} arena`)
        ? `set ${seats[at]} arena ${weapons.join(" + ")}`
        : [],
    );
    await startMatch(said("name") || name, game, {
      header: [
        ...sitting.map(({ hero }, at) => `seat ${seats[at]}: ${hero}`),
        ...(roster.format ? [`option format: ${roster.format}`] : []),
        ...header,
      ],
      position: [...position, ...armed],
      files,
      told: said("passage"),
      invites: isNew,
    });
    tab.forget(KEPT);
  };
  const next = passage !== undefined ? -1 : sitting.findIndex((each) => !each.hero);
  return (
    <Form action="Start" about={game.name} onSubmit={start}>
      {isNew && <Played caller={caller} dealtAs="Dealt here" dealt={dealt} onChoose={setDealt} />}
      <FormatSelect roster={roster} />
      {dealt && roster.format && (
        <small>The lists must be legal in this format. With Any format, any list will do.</small>
      )}
      {dealt && <Decklists seats={seats} />}
      {dealt && <small>Choose a hero only if the list does not name one.</small>}
      {sitting.map((seat, at) => (
        <SeatBox
          key={at}
          roster={roster}
          seats={seats}
          at={at}
          seat={seat}
          label={
            at ? "The other hero" : `The hero ${isNew ? "who goes first" : "whose turn it is"}`
          }
          dealt={dealt}
          focused={at === next && !dealt && (!isNew || at > 0)}
          onChange={(changed) => {
            if (!changed.hero) setRefused([...refused, seat.hero]);
            keep(sitting.map((each, place) => (place === at ? changed : each)));
          }}
        />
      ))}
      {!isNew && (
        <>
          <Field label="What happened, if you would rather say it">
            <textarea
              name="passage"
              rows={2}
              placeholder="Dictate or type the players' own words"
              onInput={(event) => setPassage(event.currentTarget.value)}
            />
          </Field>
          <Button small onClick={pasteLog}>
            Paste a Talishar log
          </Button>
        </>
      )}
      <details>
        <summary>{isNew ? "Name, seats and options" : "More of the position, and options"}</summary>
        <div class="stack">
          {!isNew && (
            <>
              <NumberField
                label="Turn"
                name="turn"
                defaultValue={SOME_TURN}
                hint="Leave it empty to record a game from its start."
              />
              <PositionFields game={game} seats={seats} without={[game.score]} />
            </>
          )}
          <div class="starts">
            {seats.length < game.mostSeats && (
              <Button onClick={() => keep([...sitting, EMPTY])}>Add a seat</Button>
            )}
            {seats.length > game.leastSeats && (
              <Button onClick={() => keep(sitting.slice(0, -1))}>Remove a seat</Button>
            )}
          </div>
          <SettingsFields
            game={game}
            caller={caller}
            seats={seats}
            without={dealt ? ["format", "deck"] : ["format"]}
            dealt={isNew ? dealt : undefined}
          />
        </div>
      </details>
    </Form>
  );
}

interface Seating {
  roster: Roster;
  seats: string[];
  at: number;
  seat: Seat;
  label: string;
  /** The decklist then gives the weapons, and the hero the life. */
  dealt: boolean;
  focused: boolean;
  onChange: (seat: Seat) => void;
}

function SeatBox({
  roster,
  seats,
  at,
  seat: { hero, weapons },
  label,
  dealt,
  focused,
  onChange,
}: Seating) {
  const [letter = "", { format }] = [seats[at], roster];
  const page = useAnswer(
    async () => (hero ? api.lookup.getHero({ game: GAME, hero, format }) : undefined),
    [hero, format],
  ).value;
  const toggle = (name: string) =>
    onChange({
      hero,
      weapons: weapons.includes(name)
        ? weapons.filter((each) => each !== name)
        : [...weapons, name],
    });
  return (
    <section class={`box hero-slot ${seatColour(seats, letter)}`} aria-label={`Seat ${letter}`}>
      <HeroField
        label={label}
        roster={roster}
        hero={hero}
        focused={focused}
        mark={<SeatMark seats={seats} seat={letter} />}
        onChoose={(name) => onChange({ hero: name, weapons: [] })}
      >
        {!dealt && (
          <NumberField
            label="Life"
            name={`set ${letter} life`}
            placeholder={page?.hero.traits.life}
          />
        )}
      </HeroField>
      {!dealt && !!page?.usualWeapons.length && (
        <div class="wrap" role="group" aria-label="Weapons">
          {page.usualWeapons.slice(0, 4).map(({ name }) => (
            <Button small aria-pressed={weapons.includes(name)} onClick={() => toggle(name)}>
              {name}
            </Button>
          ))}
        </div>
      )}
    </section>
  );
}
