// One player: where they sit, their penalties and their decklist.

import { api } from "@/api";
import { Button, dotted, nameOf, openSheet, Rows } from "@/design";
import { Latest } from "../Latest";
import { PenaltyRow, penalise } from "../ledger/penalties";
import type { Floor } from "../live";
import { Decklist } from "./Decklist";
import { standingOf } from "./Players";

export function openPlayer(floor: Floor, player: string) {
  const event = floor.name;
  const ask = () =>
    Promise.all([
      api.players.listPlayers({ event, query: player }),
      api.events.listPenalties({ event, player }),
    ]);
  openSheet(
    nameOf(player),
    <Latest floor={floor} ask={ask}>
      {([{ players }, { penalties, struck }]) => {
        const own = players.find((each) => each.player === player);
        if (!own) return null;
        const where = own.dropped ? "dropped" : own.table > 0 && `table ${own.table}`;
        return (
          <>
            <p class="muted">{dotted(own.id, own.hero, where, standingOf(own))}</p>
            <Rows label="Penalties">
              {[...penalties, ...struck].map((each) => (
                <PenaltyRow floor={floor} penalty={each} />
              ))}
            </Rows>
            {floor.current > 0 && (
              <Button onClick={() => penalise(floor, player)}>Give a penalty</Button>
            )}
            {!!own.decklist && <Decklist floor={floor} player={player} />}
          </>
        );
      }}
    </Latest>,
  );
}
