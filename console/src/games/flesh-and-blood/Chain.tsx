// The combat chain as a row of links with their arithmetic, and then whatever is on the stack.

import { useLayoutEffect, useRef } from "preact/hooks";
import type { State, Tile } from "@/api";
import { Button, Card, classes, Icon, type Shown, seatColour } from "@/design";
import type { Live } from "@/match";
import { openLink } from "./links";

interface Showing extends Live {
  /** `later` is how many more cards of that name come after it on the chain. */
  onCard: (card: Shown, later: number) => unknown;
}

const cardsOf = (tile: Tile) => [tile.card, ...tile.against];

function tilesOf(state: State | undefined, title: string) {
  return state?.panels.find((each) => each.title.startsWith(title))?.tiles ?? [];
}

function figure(tile: Tile, name: string) {
  return tile.figures.find((each) => each.name === name);
}

export function Chain({ live, onCard }: Showing) {
  const stack = tilesOf(live.state, "Stack").slice().reverse();
  const links = [
    ...tilesOf(live.state, "Combat chain"),
    ...stack.filter((each) => figure(each, "power")),
  ];
  const layers = stack.filter((each) => !links.includes(each));
  const foreseen = tilesOf(live.outlook?.resolved, "Combat chain");
  const row = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => row.current?.scrollTo({ left: row.current.scrollWidth }), [live.state]);
  if (!links.length && !layers.length) return null;
  const after = (tile: Tile) => {
    const all = [...links, ...layers];
    return all.slice(all.indexOf(tile) + 1).flatMap(cardsOf);
  };
  const hit = live.outlook?.scores.filter((each) => each.resolved !== each.amount) ?? [];
  return (
    <>
      <ol ref={row} class="chain" aria-label="Combat chain">
        {links.map((tile, at) => {
          const then =
            !figure(tile, "damage") && foreseen[at]?.card === tile.card ? foreseen[at] : undefined;
          return (
            <Link
              key={at}
              live={live}
              onCard={onCard}
              number={at + 1}
              tile={tile}
              then={then}
              after={after(tile)}
              onSum={(question) =>
                openLink(
                  live,
                  question,
                  links.slice(at).map((each) => [each, [...each.against, ...after(each)]]),
                )
              }
            />
          );
        })}
        {layers.map((tile) => (
          <li class={`link pending ${seatColour(live.seats, tile.seat)}`}>
            <p class="link-head">{tile.tags[0] ?? "stack"}</p>
            <Face live={live} onCard={onCard} name={tile.card} after={after(tile)} />
          </li>
        ))}
      </ol>
      {hit.map(({ seat, amount, resolved, byThePlays }) => (
        <p class="outcome">
          {live.called(seat)} is on <b>{amount - resolved + byThePlays}</b>, and <b>{byThePlays}</b>{" "}
          once {live.outlook?.pending.replace(/ \(\w+\)$/, "")} resolves.
        </p>
      ))}
    </>
  );
}

/** `then` is the same link once it has resolved, if it has yet to. */
function Link({
  live,
  onCard,
  number,
  tile,
  then,
  after,
  onSum,
}: Showing & {
  number: number;
  tile: Tile;
  then?: Tile;
  after: string[];
  onSum: (question: string) => void;
}) {
  const [power, defense, damage] = ["power", "defense", "damage"].map((name) =>
    figure(then ?? tile, name),
  );
  const question = figure(tile, "power")?.question.replace(/ power$/, "");
  // Prevention and the like come between the difference and the damage, and its working says how.
  const adds = damage?.amount === Math.max(0, (power?.amount ?? 0) - (defense?.amount ?? 0));
  return (
    <li
      class={classes(
        "link",
        seatColour(live.seats, tile.seat),
        !figure(tile, "damage") && "pending",
      )}
    >
      <p class="link-head">
        <b>{number}</b> {(then ?? tile).tags.join(", ")}
      </p>
      <div class="link-cards">
        <Face live={live} onCard={onCard} name={tile.card} after={[...tile.against, ...after]} />
        {tile.against.length > 0 && (
          <div class="blockers">
            {tile.against.map((name, at) => (
              <Face
                live={live}
                onCard={onCard}
                name={name}
                after={[...tile.against.slice(at + 1), ...after]}
              />
            ))}
          </div>
        )}
      </div>
      <Button
        class="sum"
        disabled={!question || !live.entries}
        onClick={() => question && onSum(question)}
      >
        <span class="unseen">Link {number}: power </span>
        <Icon name="power" />
        <b>{power?.amount}</b>
        {defense && (
          <>
            {" "}
            − <span class="unseen">defense </span>
            <b>{defense.amount}</b>
          </>
        )}
        {damage && (
          <>
            {" "}
            {adds ? "=" : "→"} <span class="unseen">damage </span>
            <b class={classes("damage", damage.amount > 0 && "hit")}>{damage.amount}</b>
          </>
        )}
      </Button>
    </li>
  );
}

function Face({ live, name, after, onCard }: Showing & { name: string; after: string[] }) {
  const { sharedZones, seats } = live.state;
  const seen = [...sharedZones, ...seats.flatMap((seat) => seat.zones)].flatMap(
    (each) => each.cards,
  );
  const card = seen.find((each) => each.name === name) ?? { name };
  return (
    <Card card={card} onClick={() => onCard(card, after.filter((each) => each === name).length)} />
  );
}
