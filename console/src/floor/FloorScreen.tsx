// An event: its floor, calls, ledger, players and set-up, a thumb's reach apart.

import { type Grant, isHeadJudge, isJudge } from "@/api";
import { AwaitScreen, Bar, Button, Clock, DeadEnd, dismissToast, Icon } from "@/design";
import { link } from "@/routing";
import { Calls } from "./calls/Calls";
import { Disputes } from "./Disputes";
import "./floor.css";
import { Ledger } from "./ledger/Ledger";
import { Floor, type OnFloor } from "./live";
import { Players } from "./players/Players";
import { openRound } from "./setup/RoundSheet";
import { Setup } from "./setup/Setup";
import { Tables } from "./tables/Tables";

const PARTS = [
  ["Floor", "tables", Tables],
  ["Calls", "query", Calls],
  ["Ledger", "flag", Ledger],
  ["Players", "person", Players],
  ["Event", "sliders", Setup],
] as const;

export function FloorScreen({ caller, name }: { caller: Grant; name: string }) {
  return (
    <AwaitScreen ask={(signal) => Floor.open(name, caller, signal)}>
      {(floor) => <Parts floor={floor} />}
    </AwaitScreen>
  );
}

function Parts({ floor }: OnFloor) {
  const [title, , Part] = PARTS.find(([each]) => each === floor.part.value) ?? PARTS[0];
  const round = floor.round.value;
  const isHead = isHeadJudge(floor.caller);
  const waiting = isHead ? floor.referrals.value.length : 0;
  const clock = round && round.number >= floor.current && !!round.clock?.minutes && (
    <Clock told={round.clock} when={round.when} />
  );
  const show = (part: string) => {
    floor.turnTo(part);
    dismissToast();
  };
  if (floor.ended.value)
    return (
      <DeadEnd onRetry={() => location.reload()}>
        <p role="alert">{floor.ended.value.message}</p>
      </DeadEnd>
    );
  return (
    <>
      <Bar
        title={floor.name}
        subtitle={round && `Round ${round.number}`}
        caller={floor.caller}
        back={link()}
      >
        {clock && isHead ? (
          <Button
            class="floor-clock"
            title="Change this round"
            onClick={() => openRound(floor, round.number)}
          >
            {clock}
          </Button>
        ) : (
          clock
        )}
      </Bar>
      <main key={title} class="page wide floor-page">
        {isJudge(floor.caller) && <Disputes floor={floor} />}
        <Part floor={floor} />
      </main>
      {isJudge(floor.caller) && (
        <nav class="floor-parts" aria-label="Parts of the event">
          {PARTS.map(([each, icon]) => (
            <Button
              aria-current={each === title ? "page" : undefined}
              title={each === "Floor" && waiting ? `${waiting} waiting for you` : undefined}
              onClick={() => show(each)}
            >
              <Icon name={icon} />
              {each}
              {each === "Floor" && waiting > 0 && (
                <b class="floor-badge" aria-hidden="true">
                  {waiting}
                </b>
              )}
            </Button>
          ))}
        </nav>
      )}
    </>
  );
}
