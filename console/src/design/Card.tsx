// Cards, drawn from their traits. A pitch colour always comes with its one, two or three pips.

import { Button } from "./Button";
import "./Card.css";
import { Icon } from "./Icon";
import { Tag } from "./marks";
import { spelt } from "./words";

const PIPS: Record<string, number> = { red: 1, yellow: 2, blue: 3 };

/** The API's Card is one. A name alone will do for a card that is not on the table. */
export interface Shown {
  /** As the notation has it, such as "Snatch (red)". */
  name: string;
  traits?: Record<string, string>;
  notes?: string[];
}

function read(name: string) {
  const [, title = name, colour = ""] = /^(.*) \((red|yellow|blue)\)$/.exec(name) ?? [];
  return { title, colour };
}

export function Pips({ colour }: { colour: string }) {
  return (
    <span class={`pips ${colour}`} role="img" aria-label={`(${colour})`}>
      {Array.from({ length: PIPS[colour] ?? 0 }, () => (
        <i />
      ))}
    </span>
  );
}

/** A name in a button or a list. */
export function CardName({ name }: { name: string }) {
  const { title, colour } = read(name);
  return (
    <>
      {title}
      {colour && (
        <>
          {" "}
          <Pips colour={colour} />
        </>
      )}
    </>
  );
}

function longestWord(title: string) {
  return Math.max(...title.split(/[\s-]/).map((word) => word.length));
}

/** A card as it lies on the table. `--card` and `--card-height` set its size. */
export function Card({
  card,
  onClick,
  selected,
}: {
  card: Shown;
  onClick: () => unknown;
  selected?: boolean;
}) {
  const { name, traits = {}, notes = [] } = card;
  if (name === "?" || /^an? unknown/.test(name)) return <CardBack />;
  const { title, colour } = read(name);
  const kind = traits.value && `${traits.kind} ${traits.value}`.toLowerCase();
  const told = (word: string) => <span class="unseen"> {word} </span>;
  // The name comes first for a screen reader, and the styles put the strip above it.
  return (
    <Button class={`card ${colour}`} onClick={onClick} aria-pressed={selected}>
      <span class="name" style={{ "--letters": longestWord(title) }}>
        {title}
      </span>{" "}
      <span class="strip">
        {colour && <Pips colour={colour} />}
        {traits.cost && (
          <b class="cost">
            {told("cost")}
            {traits.cost}
          </b>
        )}
      </span>
      {traits.text && (
        <span class="text" aria-hidden="true">
          {printed(traits.text.replaceAll("\n", " "))}
        </span>
      )}{" "}
      {notes.length > 0 && (
        <span class="note">{spelt(notes.join(", ").replace(/^1 (?=[+-])/, ""))}</span>
      )}{" "}
      <span class="foot">
        <span>
          {traits.power ? (
            <>
              <Icon name="power" />
              {told("power")}
              {traits.power}
            </>
          ) : (
            kind !== title.toLowerCase() && kind
          )}
        </span>
        <span>
          {traits.defense && (
            <>
              {told("defense")}
              {traits.defense}
              <Icon name="defense" />
            </>
          )}
        </span>
      </span>
    </Button>
  );
}

export function CardBack({ count = 1 }: { count?: number }) {
  const label = count === 1 ? "An unseen card" : `${count} unseen cards`;
  return (
    <span class="card back" role="img" aria-label={label}>
      {count > 1 && <b>{count}</b>}
    </span>
  );
}

/** A card held up to be read, with its text. */
export function CardFace({ card: { name, traits = {}, notes = [] } }: { card: Shown }) {
  const { title, colour } = read(name);
  const { types, text, cost, power, defense, ...others } = traits;
  const rest = Object.entries(others)
    .filter(([trait]) => trait !== "pitch" || !colour)
    .sort(([a], [b]) => a.localeCompare(b));
  return (
    <article class={`card-face ${colour}`}>
      <header>
        {colour && <Pips colour={colour} />}
        <h3>{title}</h3>
        {cost && (
          <b class="cost" role="img" aria-label={`cost ${cost}`}>
            {cost}
          </b>
        )}
      </header>
      <div class="printed">
        {text?.split("\n").map((row) => (
          <p>{printed(row)}</p>
        ))}
      </div>
      {rest.length > 0 && (
        <dl class="traits">
          {rest.map(([trait, value]) => (
            <div>
              <dt>{trait}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      )}
      {notes.length > 0 && (
        <p>
          {notes.map((note) => (
            <Tag tone="unsure">{note}</Tag>
          ))}
        </p>
      )}
      <footer>
        {power && (
          <b role="img" aria-label={`power ${power}`}>
            <Icon name="power" />
            {power}
          </b>
        )}
        <span>{types}</span>
        {defense && (
          <b role="img" aria-label={`defense ${defense}`}>
            {defense}
            <Icon name="defense" />
          </b>
        )}
      </footer>
    </article>
  );
}

/** Catalogues put keywords between double asterisks. */
export function printed(row: string) {
  return spelt(row)
    .split("**")
    .map((part, at) => (at % 2 ? <b>{part}</b> : part));
}
