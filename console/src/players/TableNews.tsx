// What the judges have told a table: who is coming, its penalties, its appeal and its result.

import { signal } from "@preact/signals";
import { api, DisputeStage, device, type Penalty, randomId } from "@/api";
import { type Action, Actions, Button, capital, nameOf, openSheet } from "@/design";
import type { Live, LiveMatch } from "@/match";

function told(live: LiveMatch, { seat, player, level, infraction, deferred }: Penalty) {
  const what = `${level} for ${infraction.replaceAll("-", " ")}`;
  return `${seat ? live.called(seat) : nameOf(player)}: ${what}${deferred ? ", in their next match" : ""}.`;
}

const SEEN = "seen/appeal";
/** The last decision on an appeal that the table put away on this device. */
const seen = signal(device.recall<string>(SEEN));

const timeOf = (time?: Penalty["time"]) => Number(time?.seconds ?? 0) + (time?.nanos ?? 0) / 1e9;

function waiting(live: LiveMatch) {
  const { dispute, docket } = live;
  if (!dispute) return docket.appealDecideTime ? "" : docket.appeal;
  if (dispute.stage === DisputeStage.APPEALED) return "An appeal waits for the head judge.";
  if (dispute.reportedWinner) return "A judge will confirm it.";
  if (dispute.asksToAppeal && !dispute.ruling.length)
    return `${live.called(dispute.asksToAppeal)} appeals. It waits for the head judge.`;
  if (docket.judge) return `${capital(docket.judge)} has taken your call.`;
  return dispute.reason;
}

/** For the menu, since a ruling that is only spoken leaves nothing on the screen to appeal from. */
export function appealing(live: LiveMatch): Action {
  const { ended, signedOff } = live.docket;
  const isAtAnEvent = live.seats.some((seat) => live.player(seat));
  return isAtAnEvent && !ended && !signedOff && ["Appeal a ruling", () => askToAppeal(live)];
}

function askToAppeal(live: LiveMatch) {
  const send = (appellant: string) => async () => {
    await api.pad.callJudge({ match: live.name, appellant, requestId: randomId() });
    await live.refresh();
  };
  const seats = live.caller.seat ? [live.caller.seat] : live.seats;
  openSheet(
    "Appeal to the head judge",
    <>
      <Actions actions={seats.map((seat) => [`${live.called(seat)} appeals`, send(seat)])} />
      <small>Stop play until the head judge comes. Their word is final.</small>
    </>,
  );
}

export function TableNews({ live }: Live) {
  const { dispute, docket } = live;
  const ruled = dispute?.rulingSentences ?? [];
  const penalties = [...docket.penalties, ...docket.floorPenalties].sort(
    (a, b) => timeOf(a.time) - timeOf(b.time),
  );
  const lines = [...penalties.slice(-2).map((each) => told(live, each)), ...ruled];
  const decided = timeOf(docket.appealDecideTime);
  // A decision is final, but a penalty that comes after it is a new ruling.
  const isSettled = decided ? decided >= timeOf(penalties.at(-1)?.time) : !!docket.appeal;
  const isAsked = dispute ? !!dispute.appeal || !ruled.length : isSettled;
  const key = `${live.name} ${decided}`;
  const hasDecision = decided > 0 && isSettled && !dispute && seen.value !== key;
  const putAway = () => {
    device.keep(SEEN, key);
    seen.value = key;
  };
  const news = [docket.ended, waiting(live)].filter(Boolean);
  if (!lines.length && !news.length && !hasDecision) return null;
  return (
    <div class="table-news" role="status">
      {lines.length > 0 && (
        <div class="spread">
          <small>{lines.join(" ")}</small>
          {!isAsked && !docket.ended && !docket.signedOff && (
            <Button small onClick={() => askToAppeal(live)}>
              Appeal
            </Button>
          )}
        </div>
      )}
      {hasDecision && (
        <div class="spread">
          <b>{docket.appeal}</b>
          <Button small onClick={putAway}>
            OK
          </Button>
        </div>
      )}
      {news.length > 0 && <b>{news.join(" ")}</b>}
      {docket.ended && <small>For the next round, scan the code at your next table.</small>}
    </div>
  );
}
