// The event's players, found by any part of a name.

import { useState } from "preact/hooks";
import { api, DeckVerdict, isHeadJudge, type Player, type Round } from "@/api";
import { Button, counted, dotted, openSheet, Row, Rows, Search, Tag } from "@/design";
import { Latest } from "../Latest";
import type { Floor, OnFloor } from "../live";
import { importFiles } from "../setup/Import";
import { fits } from "../words";
import { Verdict } from "./Decklist";
import { openPlayer } from "./PlayerSheet";

const MAX_SHOWN = 200;

export function Players({ floor }: OnFloor) {
  const [sought, setSought] = useState("");
  return (
    <div class="stack floor-narrow">
      <div class="spread">
        <Search placeholder="Name, id or hero" onSearch={setSought} />
        {isHeadJudge(floor.caller) && (
          <Button small onClick={() => importFiles(floor)}>
            Import
          </Button>
        )}
      </div>
      <Found floor={floor} sought={sought} choose={(player) => openPlayer(floor, player)} />
    </div>
  );
}

export function findPlayer(floor: Floor, then: (player: string) => void) {
  const choose = (player: string) => {
    close();
    then(player);
  };
  const close = openSheet("Which player?", <Finder floor={floor} choose={choose} />, {
    tall: true,
  });
}

type Choosing = OnFloor & { choose: (player: string) => void };

function Finder(props: Choosing) {
  const [sought, setSought] = useState("");
  return (
    <>
      <input
        type="search"
        aria-label="Search"
        placeholder="Name or id"
        onInput={(event) => setSought(event.currentTarget.value)}
      />
      <Found {...props} sought={sought} />
    </>
  );
}

function Found({ floor, sought, choose }: Choosing & { sought: string }) {
  return (
    <Latest floor={floor} ask={() => api.players.listPlayers({ event: floor.name })}>
      {({ players }) => {
        const fitting = players.filter((each) => fits(sought, each.player, each.hero));
        return (
          <PlayerRows
            players={fitting}
            hasLists={players.some((e) => e.decklist)}
            round={floor.paired.at(-1)}
            choose={choose}
          />
        );
      }}
    </Latest>
  );
}

interface Listing {
  players: Player[];
  /** Whether a player with no decklist stands out. */
  hasLists?: boolean;
  /** The one that their tables are in. */
  round?: Round;
  choose?: (player: string) => void;
}

export function PlayerRows({ players, hasLists, round, choose }: Listing) {
  const row = (each: Player) => (
    <Row
      key={each.player}
      title={each.name}
      detail={dotted(each.id, each.hero, standingOf(each))}
      aside={
        <>
          {each.table > 0 && <span>Table {each.table}</span>}
          {round && !each.table && !each.dropped && (
            <span>{round.byes.includes(each.player) ? "Bye" : "Not paired"}</span>
          )}
          {each.dropped && <Tag>Dropped</Tag>}
          {hasLists && !each.dropped && each.decklist !== DeckVerdict.LEGAL && (
            <Verdict verdict={each.decklist} />
          )}
        </>
      }
      onClick={choose && (() => choose(each.player))}
    />
  );
  return (
    <Rows label="Players">
      {players.slice(0, MAX_SHOWN).map(row)}
      {players.length > MAX_SHOWN && <li class="empty">{players.length - MAX_SHOWN} more.</li>}
      {!players.length && <li class="empty">No players.</li>}
    </Rows>
  );
}

export function standingOf({ rank, wins }: Player) {
  return dotted(rank > 0 && `rank ${rank}`, wins !== undefined && counted(wins, "win"));
}
