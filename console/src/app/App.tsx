// Chooses the screen for the address and the token. Only this folder knows every area.

import { useLayoutEffect } from "preact/hooks";
import { connected, type Grant, Role, whoCalls } from "@/api";
import { token } from "@/api/session";
import { CallScreen } from "@/call/CallScreen";
import { NewCall } from "@/call/NewCall";
import { AwaitScreen, closeSheets, DeadEnd, LookUp, Overlays } from "@/design";
import { FloorScreen } from "@/floor/FloorScreen";
import { WorkBack } from "@/games/flesh-and-blood/WorkBack";
import { type Live, LiveMatch } from "@/match";
import { Coverage } from "@/players/Overlay";
import { SeatScreen } from "@/players/SeatScreen";
import { TableScreen } from "@/players/TableScreen";
import { link, place } from "@/routing";
import { lookUp } from "@/shared/lookup/LookUp";
import "./App.css";
import { FrontPage } from "./FrontPage";
import { Join } from "./Join";

export function App() {
  useLayoutEffect(closeSheets, [token.value]);
  return (
    <LookUp.Provider value={lookUp}>
      <Connection />
      {token.value ? (
        <AwaitScreen key={token.value} ask={whoCalls}>
          {(caller) => <Screen key={link(place.value)} caller={caller} />}
        </AwaitScreen>
      ) : (
        <Join />
      )}
      <Overlays />
    </LookUp.Provider>
  );
}

function Connection() {
  return (
    <div class="connection" role="status">
      {!connected.value && (
        <p>
          <b>No connection.</b> This may be out of date.
        </p>
      )}
    </div>
  );
}

function Screen({ caller }: { caller: Grant }) {
  const { event, view } = place.value;
  const match = caller.match || place.value.match;
  if (caller.role === Role.BROADCAST) return <Coverage caller={caller} match={match} />;
  if (match)
    return (
      <AwaitScreen ask={(signal) => LiveMatch.open(match, caller, signal)}>
        {(live) => <MatchScreen live={live} />}
      </AwaitScreen>
    );
  if (event) return <FloorScreen caller={caller} name={event} />;
  if (view === "back") return <WorkBack caller={caller} />;
  return view === "new" || view === "game" ? (
    <NewCall caller={caller} />
  ) : (
    <FrontPage caller={caller} />
  );
}

function MatchScreen({ live }: Live) {
  if (live.ended.value)
    return (
      <DeadEnd onRetry={() => location.reload()}>
        <p role="alert">{live.ended.value.message}</p>
      </DeadEnd>
    );
  if (live.caller.role === Role.TABLE_SCREEN) return <TableScreen live={live} />;
  return live.caller.seat ? <SeatScreen live={live} /> : <CallScreen live={live} />;
}
