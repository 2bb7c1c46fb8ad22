import { api, connected, Problem, randomId } from "@/api";
import { Button, confirm, Icon } from "@/design";
import type { Live } from "@/match";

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
      <Icon name="flag" /> {live.docket.judge ? "Judge coming" : "Judge called"}
    </Kind>
  );
}
