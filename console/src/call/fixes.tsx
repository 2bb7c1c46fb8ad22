// A judge's other fixes. Each form is made from the fix's usage, as the game gives it.

import { useState } from "preact/hooks";
import { Problem } from "@/api";
import {
  Button,
  CardName,
  capital,
  NumberField,
  openSheet,
  Row,
  Rows,
  type Said,
  Segments,
  Select,
  TextField,
} from "@/design";
import { clause, inLine, type Live, type LiveMatch } from "@/match";
import { askCard } from "@/shared/moves/choosing";
import { ask, proposed, SeatSelect } from "@/shared/ruling/saying";

const IN_A_DECK = [
  ["bottom", "the bottom of the deck"],
  ["random", "a random place in the deck"],
] as const;

const isBlank = (word: string) => /^([A-Z]+|up)$/.test(word);

export function chooseFix(live: LiveMatch) {
  const fixes = live.game.verbs
    .filter(({ name }) => !["set", "penalty", "award"].includes(name))
    .flatMap(({ usage, summary }) => usage.split(" | ").map((form) => ({ form, summary })))
    .filter(({ form }) => /^judge \w+ SEAT/.test(form));
  const close = openSheet(
    "Another fix",
    <Rows>
      {fixes.map(({ form, summary }) => (
        <Row
          title={titleOf(form)}
          detail={gistOf(summary)}
          onClick={() => {
            close();
            fix(live, form);
          }}
        />
      ))}
    </Rows>,
  );
}

/** A summary goes on to its notation, which the form replaces. */
const gistOf = (summary: string) => summary.split(/[,.:]/)[0];

function titleOf(form: string) {
  const words = form.split(";")[0]?.split(" ").slice(1) ?? [];
  return capital(words.filter((each) => !isBlank(each)).join(" "));
}

function fix(live: LiveMatch, form: string) {
  const parts = form.split("; ").map((each) => each.split(" "));
  const nameOf = (word: string, part: number) => (word === "SEAT" ? "seat" : `${part} ${word}`);
  const line = (said: Said) => {
    const filled = parts.map((words, at) =>
      words.map((word) => (isBlank(word) ? inLine(said(nameOf(word, at))) : word)),
    );
    if (filled[0]?.includes("")) throw new Problem("Choose the card.");
    const given = filled.filter((words) => !words.includes("")).map((words) => words.join(" "));
    return proposed(live, given.join("; ") + clause("reason", said("reason")));
  };
  const fields = parts.flatMap((words, at) =>
    words
      .filter(isBlank)
      .map((word) => (
        <Blank
          live={live}
          word={word}
          name={nameOf(word, at)}
          label={at ? capital(words[0] ?? "") : ""}
        />
      )),
  );
  ask(live, titleOf(form), live.dispute ? "Propose it" : "Fix it", line, [
    ...fields,
    <TextField label="Reason" name="reason" />,
  ]);
}

/** One in a clause has that clause for its label, and may be left empty. */
function Blank({ live, word, name, label }: Live & Record<"word" | "name" | "label", string>) {
  const field = { name, label: label || capital(word.toLowerCase()), required: !label };
  if (word === "SEAT") return <SeatSelect live={live} />;
  if (word.startsWith("CARD")) return <CardField live={live} name={name} />;
  if (word === "up") return <Segments {...field} choices={["up", "down"]} chosen="up" />;
  if (word === "N")
    return <NumberField {...field} label={label || "How many"} pattern="-?[0-9]*" />;
  if (word !== "ZONE") return <TextField {...field} />;
  const zones = live.game.zones.map((each) => each.name);
  const places = label === "To" && zones.includes("deck") ? IN_A_DECK : [];
  return <Select {...field} choices={[["", "Choose…"], ...zones, ...places]} />;
}

function CardField({ live, name }: Live & { name: string }) {
  const [card, setCard] = useState("");
  const isNamed = !!card && card !== "?";
  return (
    <fieldset class="line-part">
      <legend>Card</legend>
      <input type="hidden" name={name} value={card} />
      <Button
        aria-pressed={isNamed}
        onClick={async () => setCard((await askCard(live, "Which card?")) ?? card)}
      >
        {isNamed ? <CardName name={card} /> : "Choose the card"}
      </Button>
      <Button aria-pressed={card === "?"} onClick={() => setCard("?")}>
        Not seen
      </Button>
    </fieldset>
  );
}
