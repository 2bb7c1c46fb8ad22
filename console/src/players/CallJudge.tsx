import { api, connected, Problem, randomId } from "@/api";
import { type Action, Actions, Button, confirm, Icon, openSheet } from "@/design";
import type { Live, LiveMatch } from "@/match";

/** One button that calls a judge, says that one is called, and takes the table's own call back. */
export function CallJudge({ live, before }: Live & { before?: () => Promise<void> }) {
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
  const cancel = async () =>
    (await confirm("Take the call back?", "No judge needed", "Play goes on.")) && send(true)();
  const Kind = isOwn ? Button : "p";
  return (
    <Kind class="judge-called" onClick={isOwn ? cancel : undefined}>
      <Icon name="flag" /> Judge called
    </Kind>
  );
}

/** At an event, the players say who won, and a judge on the floor confirms it. */
export function reporting(live: LiveMatch): Action {
  const { seats, docket, name } = live;
  const send = (winner: string) => async () => {
    await api.pad.callJudge({ match: name, winner, requestId: randomId() });
    await live.refresh();
  };
  const wins = seats.map((seat): Action => [`${live.called(seat)} won`, send(seat)]);
  const ask = () =>
    openSheet(
      "Report the result",
      <>
        <Actions actions={[...wins, ["A draw", send("draw")]]} />
        <small>It counts once a judge has confirmed it.</small>
      </>,
    );
  const isOpen = !docket.ended && !docket.signedOff;
  return isOpen && seats.some((seat) => live.player(seat)) && ["Report the result", ask];
}
