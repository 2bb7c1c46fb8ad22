// Buttons for each number and card of a line, so that correcting it takes no notation.

import { Button, CardName, capital, Pips } from "@/design";
import type { Live } from "@/match";
import { askCard, askNumber } from "../moves/choosing";

const COLOURS = ["red", "yellow", "blue"];
const COLOUR = /\b(red|yellow|blue)\b(?=\)?$)/;
const UNNAMED = /(\?|\b(red|yellow|blue))$/;
const BY_A_NUMBER = ["attack", "react"];
const NUMBER = /\b\d+$/;

interface Props extends Live {
  line: string;
  onChange: (line: string) => void;
}

export function LineParts({ live, line, onChange }: Props) {
  // The even pieces are the line's parts, and the odd ones what joins them.
  const pieces = line.split(/(; | \+ )/);
  const [seat = "", verb = "", ...objects] = pieces[0]?.split(" ") ?? [];
  const names = new Set(live.names.value);
  const isList = live.game.verbs.some((each) => each.usage === `SEAT ${verb} CARDS`);
  const takesPitch = live.game.verbs.some(
    (each) => each.usage === `SEAT ${verb} CARD; pitch CARDS`,
  );
  const pitch = pieces.findIndex((each, at) => at > 0 && each.startsWith("pitch "));
  const clauses = pieces.includes("; ") ? pieces.indexOf("; ") : pieces.length;
  const splice = (at: number, count: number, text: string) =>
    onChange([...pieces.slice(0, at), text, ...pieces.slice(at + count)].join(""));

  // Table talk knows whether that card is played or used.
  const name = async () => {
    const card = await askCard(live, "Which card was it?", seat);
    if (card) onChange(`${seat} ${verb}s with ${card}`);
  };

  const part = (piece: string, at: number) => {
    const words = piece.split(" ");
    const card = words.map((_, from) => words.slice(from).join(" ")).find((e) => names.has(e));
    const number = card ? undefined : NUMBER.exec(piece)?.[0];
    const value = card ?? number ?? UNNAMED.exec(piece)?.[0];
    if (at % 2 || !value) return null;
    const lead = piece.slice(0, -value.length);
    const put = (next?: string | number) => next !== undefined && splice(at, 1, lead + next);
    const pick = async () => put(await askCard(live, "Which card was it?", seat));
    const isListed = isList && at < clauses;
    const isJoined = pieces[at - 1] === " + ";
    const remove = () => {
      if (isJoined) return splice(at - 1, 2, "");
      return pieces[1] === " + " ? splice(0, 2, lead) : splice(0, 1, lead.trim());
    };
    const colour = COLOUR.exec(value)?.[0];
    const least = Math.max(Number(number) - 2, isListed ? 1 : 0);
    return (
      <fieldset class="line-part">
        <legend>{isJoined ? "And" : capital(lead.replace(`${seat} `, "").trim())}</legend>
        {card && (
          <Button small aria-label={`Another card than ${card}`} onClick={pick}>
            <CardName name={card.replace(/ \(\w+\)$/, "")} />…
          </Button>
        )}
        {number &&
          [0, 1, 2, 3, 4].map((step) => (
            <Button
              small
              aria-pressed={least + step === Number(number)}
              onClick={() => put(least + step)}
            >
              {least + step}
            </Button>
          ))}
        {number && (
          <Button small onClick={async () => put(await askNumber("What was the number?"))}>
            Other
          </Button>
        )}
        {(colour || (value === "?" && at > clauses)) &&
          COLOURS.filter((each) => !card || names.has(card.replace(COLOUR, each))).map((each) => (
            <Button
              small
              aria-pressed={each === colour}
              onClick={() => put(colour ? value.replace(COLOUR, each) : each)}
            >
              <Pips colour={each} />
            </Button>
          ))}
        {card && isListed && (
          <Button
            small
            onClick={async () => put(await askNumber(`${capital(verb)} for how much?`))}
          >
            Just a number
          </Button>
        )}
        {number && at === 0 && BY_A_NUMBER.includes(verb) && (
          <Button small onClick={name}>
            Name the card
          </Button>
        )}
        {!card && (!number || isListed) && (
          <Button small onClick={pick}>
            Name the card
          </Button>
        )}
        {(isJoined || isListed) && (
          <Button small onClick={remove}>
            Remove
          </Button>
        )}
      </fieldset>
    );
  };

  const add = (more?: string | number) =>
    more !== undefined && splice(clauses, 0, `${objects.length ? " +" : ""} ${more}`);
  const addPitch = () => {
    if (pitch < 0) return onChange(`${line}; pitch ?`);
    const end = pieces.indexOf("; ", pitch);
    splice(end < 0 ? pieces.length : end, 0, " + ?");
  };
  const isNotation = live.game.verbs.some((each) => [seat, verb].includes(each.name));
  if (!isNotation) return null;
  return (
    <>
      {pieces.map(part)}
      {takesPitch && (
        <div class="line-part">
          <Button small onClick={addPitch}>
            Add a pitch
          </Button>
        </div>
      )}
      {isList && (
        <fieldset class="line-part">
          <legend>{objects.length ? "One more card, for" : `${capital(verb)} for`}</legend>
          {[1, 2, 3, 4].map((each) => (
            <Button small aria-label={`Add ${each}`} onClick={() => add(each)}>
              {objects.length > 0 && "+"}
              {each}
            </Button>
          ))}
          <Button small onClick={async () => add(await askCard(live, "Which card?", seat))}>
            Add a card
          </Button>
        </fieldset>
      )}
    </>
  );
}
