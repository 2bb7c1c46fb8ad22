// Every penalty of the event, by player.

import { useState } from "preact/hooks";
import { api, type Penalty } from "@/api";
import { Button, Callout, prose, Rows, Search } from "@/design";
import { Latest } from "../Latest";
import type { OnFloor } from "../live";
import { openPlayer } from "../players/PlayerSheet";
import { findPlayer } from "../players/Players";
import { fits } from "../words";
import { PenaltyRow, penalise } from "./penalties";
import { Referrals } from "./Referrals";

export function Ledger({ floor }: OnFloor) {
  const [sought, setSought] = useState("");
  const ask = () =>
    Promise.all([
      api.events.listPenalties({ event: floor.name }),
      api.rulings.listInfractions({ game: floor.event.peek().game }),
    ]);
  return (
    <div class="stack floor-narrow">
      <Referrals floor={floor} />
      <div class="spread">
        <Search placeholder="Player or infraction" onSearch={setSought} />
        {floor.current > 0 && (
          <Button small onClick={() => findPlayer(floor, (each) => penalise(floor, each))}>
            Give a penalty
          </Button>
        )}
      </div>
      <Latest floor={floor} ask={ask}>
        {([{ penalties, struck, warnings }, { infractions }]) => {
          const initials = new Map(infractions.map((each) => [each.name, each.initials]));
          const fitting = [...struck, ...penalties].filter(
            ({ player, infraction, level, judge, reason }) =>
              fits(sought, player, infraction, initials.get(infraction), level, judge, reason),
          );
          return (
            <>
              {warnings.map((each) => (
                <Callout>{prose(each)}</Callout>
              ))}
              {byPlayer(fitting).map(([player, own]) => (
                <section key={player} class="stack close">
                  <h2 class="floor-heading">
                    <Button kind="plain" onClick={() => openPlayer(floor, player)}>
                      {player}
                    </Button>
                  </h2>
                  <Rows>
                    {own.map((each) => (
                      <PenaltyRow floor={floor} penalty={each} />
                    ))}
                  </Rows>
                </section>
              ))}
              {!fitting.length && (
                <p class="empty">{sought ? "No penalty fits that." : "No penalties."}</p>
              )}
            </>
          );
        }}
      </Latest>
    </div>
  );
}

/** The player who was penalised last comes first. */
function byPlayer(penalties: Penalty[]) {
  const groups = new Map<string, Penalty[]>();
  for (const each of [...penalties].reverse())
    groups.set(each.player, [each, ...(groups.get(each.player) ?? [])]);
  return [...groups];
}
