import { api, connected, Problem, randomId } from "@/api";
import { type Action, Actions, Button, confirm, Icon, openSheet } from "@/design";
import type { Live, LiveMatch } from "@/match";
import { isAtHome } from "@/shared/MatchBar";

async function call(live: LiveMatch, withdraw: boolean, before?: () => Promise<void>) {
  if (!connected.value) throw new Problem("There is no connection. Raise your hand and call out.");
  await before?.();
  await api.pad.callJudge({ match: live.name, withdraw, requestId: randomId() });
  await live.refresh();
}

/** At home there is no judge to call, but whoever set the game up can rule on it. */
export function pausing(live: LiveMatch): Action {
  const isOpen = !live.dispute && !live.docket.signedOff;
  return isOpen && isAtHome(live) && ["Pause for a ruling", () => call(live, false)];
}

/** One button that calls a judge, says that one is called, and takes the table's own call back. */
export function CallJudge({
  live,
  before,
  short,
}: Live & { before?: () => Promise<void>; short?: boolean }) {
  const { dispute, caller } = live;
  const send = (withdraw: boolean) => () => call(live, withdraw, before);
  if (live.docket.signedOff || (!dispute && isAtHome(live))) return null;
  if (!dispute)
    return (
      <Button class="call-judge" onClick={send(false)}>
        <Icon name="flag" /> Call a judge
      </Button>
    );
  const isOwn = dispute.caller === caller.seat && !dispute.ruling.length && !dispute.appeal;
  const Kind = isOwn ? Button : "p";
  const { reportedWinner: winner } = dispute;
  if (winner) {
    const result = winner === "draw" ? "a draw" : `${live.called(winner)} won`;
    const mend = () =>
      openSheet(
        `Reported: ${result}`,
        <>
          <p>A judge will confirm it. If it is right, there is nothing more to do.</p>
          <Actions
            actions={[
              ["It is right", () => {}],
              ["Report another result", () => askForResult(live)],
              ["Withdraw it, and play on", send(true)],
              ["Withdraw it, and call a judge", () => send(true)().then(send(false))],
            ]}
          />
        </>,
      );
    return (
      <Kind class="result-reported" onClick={isOwn ? mend : undefined}>
        {short ? "Reported" : `Reported: ${result}`}
      </Kind>
    );
  }
  const [label, question, waits] = dispute.asksToAppeal
    ? ["Appealed", "Do you still want to appeal?", "It waits for the head judge."]
    : isAtHome(live)
      ? ["Paused", "Do you still need a ruling?", "Whoever set the game up can make one."]
      : ["Judge called", "Do you still need a judge?", "A judge has been called."];
  const cancel = async () =>
    (await confirm(question, "No, play on", waits, "Yes, keep waiting")) && send(true)();
  return (
    <Kind class="judge-called" onClick={isOwn ? cancel : undefined}>
      <Icon name="flag" /> {label}
    </Kind>
  );
}

function askForResult(live: LiveMatch) {
  const { seats, name } = live;
  const send = (winner: string) => async () => {
    await api.pad.callJudge({ match: name, winner, requestId: randomId() });
    await live.refresh();
  };
  const wins = seats.map((seat): Action => [`${live.called(seat)} won`, send(seat)]);
  openSheet(
    "Report the result",
    <>
      <Actions actions={[...wins, ["A draw", send("draw")]]} />
      <small>It counts once a judge has confirmed it.</small>
    </>,
  );
}

/** At an event, the players say who won, and a judge on the floor confirms it. */
export function reporting(live: LiveMatch): Action {
  const { seats, docket } = live;
  const isOpen = !docket.ended && !docket.signedOff;
  return (
    isOpen &&
    seats.some((seat) => live.player(seat)) && ["Report the result", () => askForResult(live)]
  );
}
