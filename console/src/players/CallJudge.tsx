import { api, connected, Problem, randomId } from "@/api";
import { type Action, Actions, Button, confirm, Icon, openSheet } from "@/design";
import type { Live, LiveMatch } from "@/match";

/** One button that calls a judge, says that one is called, and takes the table's own call back. */
export function CallJudge({
  live,
  before,
  short,
}: Live & { before?: () => Promise<void>; short?: boolean }) {
  const { dispute, caller, name } = live;
  const send = (withdraw: boolean) => async () => {
    if (!connected.value)
      throw new Problem("There is no connection. Raise your hand and call out.");
    await before?.();
    await api.pad.callJudge({ match: name, withdraw, requestId: randomId() });
    await live.refresh();
  };
  if (live.docket.signedOff) return null;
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
  const cancel = async () =>
    (await confirm(
      dispute.asksToAppeal ? "Do you still want to appeal?" : "Do you still need a judge?",
      "No, play on",
      dispute.asksToAppeal ? "It waits for the head judge." : "A judge has been called.",
      "Yes, keep waiting",
    )) && send(true)();
  return (
    <Kind class="judge-called" onClick={isOwn ? cancel : undefined}>
      <Icon name="flag" /> {dispute.asksToAppeal ? "Appealed" : "Judge called"}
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
