// Choosing a format, and a hero of the right age for it.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { api, type Card, type DeckFormat, device } from "@/api";
import { Button, folded, Select, useAnswer } from "@/design";
import { SearchField } from "@/shared/lookup/SearchField";
import "./heroes.css";

export const GAME = "flesh-and-blood";
const [MAX_OFFERED, MAX_RECENT] = [10, 4];
/** Whoever has typed this many letters has not found their hero among the format's. */
const A_NAME = 4;

export interface Roster {
  formats: DeckFormat[];
  /** Empty for none, and where no installed hero is legal in the one that was chosen. */
  format: string;
  heroes: Card[];
  /** Those who are not legal in it. A judge in a hurry may have the wrong format. */
  others: Card[];
  choose(format: string): void;
}

async function heroesOf(format: string): Promise<Pick<Roster, "format" | "heroes">> {
  const { cards } = await api.lookup.searchCards({
    game: GAME,
    type: "hero",
    format,
    pageSize: 500,
  });
  return cards.length || !format ? { format, heroes: cards } : heroesOf("");
}

/** The format is the one that this device last judged. A game among friends needs none. */
export function useRoster(isGame = false): Roster {
  const [kept, usual] = isGame ? ["format of a game", ""] : ["format", "classic-constructed"];
  const [chosen, setChosen] = useState(device.recall<string>(kept) ?? usual);
  const formats = useAnswer(() => api.decks.listFormats({ game: GAME }), []).value?.formats ?? [];
  const found = useAnswer(() => heroesOf(chosen), [chosen]).value;
  const all = useAnswer(() => heroesOf(""), []).value?.heroes ?? [];
  const others = found ? all.filter(({ name }) => found.heroes.every((e) => e.name !== name)) : [];
  const choose = (format: string) => {
    device.keep(kept, format);
    setChosen(format);
  };
  return { formats, format: found?.format ?? chosen, heroes: found?.heroes ?? [], others, choose };
}

export function FormatSelect({ roster }: { roster: Roster }) {
  const choices = [
    ...roster.formats.map((each) => [each.name, each.title] as const),
    ["", "Any format"] as const,
  ];
  return (
    <Select
      bare
      label="Format"
      name=""
      choices={choices}
      chosen={roster.format}
      onChoose={roster.choose}
    />
  );
}

export function firstName(hero: string) {
  return hero.replace(/^The /, "").split(/[ ,]/)[0] ?? "";
}

const TURN = /\S+(?=['’]s turn)/gi;
const ATTACKS = /\S+(?= (attack|swing|swung))/gi;

/**
 * The heroes whom a passage names: the one whose turn it is or who attacks, and then in its order.
 * A first name alone means the hero of the format's age, and one that still fits two is left out.
 */
export function heroesIn(passage: string, { heroes, others }: Roster) {
  const isAdult = (hero: Card) => !/\bYoung\b/i.test(hero.traits.types ?? "");
  const hasAdults = heroes.some(isAdult);
  const acting = [TURN, ATTACKS].flatMap((each) => passage.match(each) ?? []);
  const words = [
    ...new Set(
      [...acting, passage]
        .join(" ")
        .replace(/['’]s\b/g, "")
        .split(/\s+/)
        .map(folded),
    ),
  ];
  return words.flatMap((word) => {
    const called = [...heroes, ...others].filter((each) => folded(firstName(each.name)) === word);
    const ways = [
      called.filter(({ name }) => /[ ,]/.test(name) && folded(passage).includes(folded(name))),
      called.filter((each) => heroes.includes(each)),
      called.filter((each) => isAdult(each) === hasAdults),
      called,
    ];
    return ways.find((each) => each.length === 1)?.map((each) => each.name) ?? [];
  });
}

interface Choosing {
  label: string;
  roster: Roster;
  hero: string;
  focused: boolean;
  onChoose: (hero: string) => void;
  mark: ComponentChildren;
  /** These stand beside the hero, once there is one. */
  children?: ComponentChildren;
}

export function HeroField({
  label,
  roster: { heroes, others },
  hero,
  focused,
  onChoose,
  mark,
  children,
}: Choosing) {
  const [typed, setTyped] = useState("");
  const recent = device.recall<string[]>("heroes") ?? [];
  const choose = (name: string) => {
    if (name)
      device.keep("heroes", [name, ...recent.filter((each) => each !== name)].slice(0, MAX_RECENT));
    setTyped("");
    onChoose(name);
  };
  if (hero)
    return (
      <>
        <header>
          {mark}
          <Button kind="plain" title="Choose another" onClick={() => choose("")}>
            {hero}
          </Button>
          {children}
        </header>
        {others.some((each) => each.name === hero) && <small>Not legal in this format.</small>}
      </>
    );
  const names = heroes.map((each) => each.name);
  const begins = (text: string) => folded(text).startsWith(folded(typed));
  const among = (some: string[]) => [
    ...new Set([...some.filter(begins), ...some.filter((name) => name.split(" ").some(begins))]),
  ];
  const illegal = others.map((each) => each.name);
  const isLegal = among(names).length > 0;
  const fitting = typed
    ? [...among(names), ...(isLegal && typed.length < A_NAME ? [] : among(illegal))]
    : names.length <= MAX_OFFERED
      ? names
      : recent.filter((each) => names.includes(each));
  const offer = (name: string) => (
    <Button
      kind={illegal.includes(name) ? undefined : "soft"}
      keepsFocus
      onClick={() => choose(name)}
    >
      {name}
    </Button>
  );
  return (
    <>
      <SearchField
        label={label}
        unfocused={!focused}
        onSearch={setTyped}
        onEnter={() => fitting[0] && choose(fitting[0])}
      />
      {(focused || typed) && fitting.length > 0 && (
        <div class="wrap">{fitting.slice(0, MAX_OFFERED).map(offer)}</div>
      )}
      {typed && !isLegal && heroes.length > 0 && (
        <p class="muted">
          {fitting.length ? "These are not legal in this format." : "No hero has that name."}
        </p>
      )}
    </>
  );
}
