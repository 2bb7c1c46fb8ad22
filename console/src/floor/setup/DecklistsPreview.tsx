// One report on many decklists: whose each is, and whether it is legal.

import { useState } from "preact/hooks";
import { api, DeckVerdict, type ImportedDecklist, type Player } from "@/api";
import {
  Bullets,
  Callout,
  counted,
  dotted,
  nameOf,
  Pending,
  prose,
  Rows,
  Select,
  Tag,
  useAnswer,
} from "@/design";
import type { Floor, OnFloor } from "../live";
import { CheckedFor, Remark, remarksOf, Verdict } from "../players/Decklist";
import { formatsOf } from "./fields";
import type { Picked } from "./Import";
import { Commit } from "./previews";

const AT_ONCE = 200;
/** One byte past the largest list that the service takes. */
const MOST_BYTES = 100_001;

async function send(floor: Floor, files: (Picked & { player?: string })[], dryRun: boolean) {
  const lists: ImportedDecklist[] = [];
  let missing: string[] = [];
  for (let start = 0; start < files.length; start += AT_ONCE) {
    const some = files
      .slice(start, start + AT_ONCE)
      .map((each) => ({ ...each, data: each.data.subarray(0, MOST_BYTES) }));
    const told = await api.players.importDecklists({ event: floor.name, files: some, dryRun });
    lists.push(...told.decklists);
    missing = told.missing.filter((player) => !lists.some((each) => each.player === player));
  }
  return { lists, missing };
}

function summaryOf(lists: ImportedDecklist[]) {
  const count = (verdict: DeckVerdict, words: string) => {
    const found = lists.filter((each) => each.player && each.check?.verdict === verdict).length;
    return found > 0 && `${found} ${words}`;
  };
  const loose = lists.filter((each) => !each.player).length;
  const counts = [
    count(DeckVerdict.LEGAL, "legal"),
    count(DeckVerdict.NOT_LEGAL, "not legal"),
    count(DeckVerdict.CANNOT_TELL, "cannot tell"),
    loose > 0 && `${loose} not attached`,
  ];
  return `${counted(lists.length, "list")}: ${counts.filter(Boolean).join(", ")}.`;
}

/** The lists that need the judge come first. */
function urgency({ player, check, warnings }: ImportedDecklist) {
  if (!player) return 0;
  if (check?.verdict === DeckVerdict.NOT_LEGAL) return 1;
  return warnings.length || check?.problems.length ? 2 : 3;
}

export function DecklistsPreview({ floor, files }: OnFloor & { files: Picked[] }) {
  const [owners, setOwners] = useState<Record<number, string>>({});
  const named = files.map((each, place) => ({ ...each, player: owners[place] }));
  const answer = useAnswer(() => send(floor, named, true), [owners, floor.event.value.header]);
  const players = useAnswer(() => api.players.listPlayers({ event: floor.name }), []).value
    ?.players;
  if (!answer.latest) return <Pending answer={answer} />;
  const { lists, missing } = answer.latest;
  const checks = lists.flatMap(({ check }) => check ?? []);
  // A doubt that holds for every list, such as an old ban list, is said once.
  const shared = (checks.length > 1 ? (checks[0]?.unchecked ?? []) : []).filter(({ message }) =>
    checks.every(({ unchecked }) => unchecked.some((each) => each.message === message)),
  );
  const attached = lists.filter((each) => each.player).length;
  // One that was given its player here stays where it was, under the judge's finger.
  const rank = ([place, list]: [number, ImportedDecklist]) => (place in owners ? 0 : urgency(list));
  return (
    <>
      <Commit
        floor={floor}
        action={`Attach ${counted(attached, "list")}`}
        disabled={!attached || !answer.value}
        commit={async () => summaryOf((await send(floor, named, false)).lists)}
      >
        {summaryOf(lists)}
      </Commit>
      <CheckedFor floor={floor} checks={checks} />
      {checks.length > 1 && checks.every((each) => each.verdict === DeckVerdict.NOT_LEGAL) && (
        <LegalIn floor={floor} file={files[lists.findIndex((each) => each.check)]} />
      )}
      {shared.map((each) => (
        <Callout>
          <p>
            For every list: <Remark remark={each} />
          </p>
        </Callout>
      ))}
      {missing.length > 0 && (
        <details>
          <summary>{counted(missing.length, "player")} with no list</summary>
          <p>{missing.map(nameOf).join("; ")}</p>
        </details>
      )}
      <Rows label="Decklists">
        {[...lists.entries()]
          .sort((a, b) => rank(a) - rank(b))
          .map(([place, list]) => (
            <List
              key={place}
              list={list}
              said={shared.map((each) => each.message)}
              players={
                list.check && (!list.player || place in owners || files.length === 1)
                  ? players
                  : undefined
              }
              choose={(player) => setOwners({ ...owners, [place]: player })}
            />
          ))}
      </Rows>
    </>
  );
}

/** One list stands for them all, since each format is a check of its own. */
function LegalIn({ floor, file }: OnFloor & { file: Picked | undefined }) {
  const { game } = floor.event.value;
  const ask = async () => {
    const [text, titles] = [new TextDecoder().decode(file?.data), [] as string[]];
    for (const { name, title } of await formatsOf(game)) {
      const { verdict } = await api.decks.checkDeck({ game, text, format: name });
      if (verdict === DeckVerdict.LEGAL) titles.push(title);
    }
    return titles.join(" or ");
  };
  const titles = useAnswer(ask, [file]).value;
  return titles ? (
    <Callout advice>
      {file?.name} would be legal in {titles}.
    </Callout>
  ) : null;
}

interface Listed {
  list: ImportedDecklist;
  /** What has been said of every list. */
  said: string[];
  /** Given if the judge is to say whose it is. */
  players?: Player[];
  choose: (player: string) => void;
}

function List({ list: { name, player, problem, check, warnings }, said, players, choose }: Listed) {
  const remarks = check ? remarksOf(check).filter((each) => !said.includes(each.message)) : [];
  return (
    <li class="import-list">
      <p class="spread">
        <b>{player ? nameOf(player) : name}</b>
        {player && check ? <Verdict verdict={check.verdict} /> : <Tag tone="bad">Not attached</Tag>}
      </p>
      <p class="muted">
        {dotted(check?.hero, check && counted(check.cards, "card"), player && name)}
      </p>
      <Bullets
        items={[
          ...[problem, ...warnings].filter(Boolean).map(prose),
          ...remarks.map((each) => <Remark remark={each} />),
        ]}
      />
      {!!players?.length && (
        <Select
          bare
          label={`Whose is ${name}?`}
          name="player"
          chosen={player}
          choices={[["", "Whose is it?"], ...players.map((each) => each.player)]}
          onChoose={choose}
        />
      )}
    </li>
  );
}
