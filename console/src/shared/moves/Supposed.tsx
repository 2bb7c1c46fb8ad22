// What a line would come to, before it is recorded.

import { api, type GetOutlookResponse, Outcome, type Score } from "@/api";
import { Button, Pending, SeatMark, useAnswer } from "@/design";
import { type Live, type LiveMatch, outcomeOf } from "@/match";
import { claimedNow } from "../Claims";
import { Told } from "../log/Told";
import { Badge, Findings } from "../verdicts";

const TYPING_MS = 200;
const WAYS = /takes one sure line, and that is (.*)/;

/** It is asked again whenever the line or the match changes. */
export function useSupposed(live: LiveMatch, line: string) {
  return useAnswer(
    async (signal) => {
      await new Promise((paused) => setTimeout(paused, TYPING_MS));
      if (!line.trim() || signal.aborted) return undefined;
      return api.outlook.getOutlook({ match: live.name, suppose: line }, { signal });
    },
    [line, live.receipt.revision],
  );
}

/** With `onMeant`, the lines that a correction's words could mean are buttons. */
export function Supposed({
  live,
  line,
  onMeant,
}: Live & { line: string; onMeant?: (line: string) => void }) {
  const answer = useSupposed(live, line);
  if (!line.trim()) return null;
  if (!answer.value)
    return (
      <div class="supposed">
        <Pending answer={answer} />
      </div>
    );
  const { entry, decidedAgain = [] } = answer.value.supposed ?? {};
  const [, listed = ""] = WAYS.exec(entry?.verdict?.findings[0]?.message ?? "") ?? [];
  const ways = listed.split("`").filter((each, at) => at % 2 && !each.includes(" / "));
  if (onMeant && ways.length > 1)
    return (
      <div class="supposed stack close" role="status">
        <b>Which was it?</b>
        {ways.map((each) => (
          <Button kind="soft" onClick={() => onMeant(each)}>
            {each}
          </Button>
        ))}
      </div>
    );
  // A preview sees no player's open question, so it cannot promise that a doubt will go.
  const turned = decidedAgain.filter(
    (each) =>
      each.verdictBefore &&
      !(each.verdictBefore.outcome === Outcome.UNVERIFIED && outcomeOf(each) === Outcome.LEGAL),
  );
  return (
    <div class="supposed" role="status">
      {entry?.applied && <Totals live={live} after={answer.value} />}
      <Findings live={live} verdict={entry?.verdict} />
      {turned.map((each) => (
        <p>
          <Told live={live} entry={each} /> would be <Badge outcome={outcomeOf(each)} />
          {outcomeOf(each) !== Outcome.LEGAL && <Findings live={live} verdict={each.verdict} />}
        </p>
      ))}
    </div>
  );
}

/** Each score as it is heading now, and as it would be. */
export function Totals({ live, after }: Live & { after: GetOutlookResponse }) {
  // A claimed total would hide what a correction does, so the plays' own total comes first.
  const total = (score: Score) => {
    const { seat, byThePlays } = score;
    const now =
      live.presentOutlook?.scores.find((each) => each.seat === seat)?.byThePlays ?? byThePlays;
    return (
      <li>
        <SeatMark seats={live.seats} seat={seat} /> <span>{live.called(seat)}</span>{" "}
        <b>
          {now !== byThePlays && <span class="muted">{now} → </span>}
          {byThePlays}
        </b>
        {claimedNow(score) && <span class="muted">(the table says {claimedNow(score)})</span>}
      </li>
    );
  };
  return (
    <ul class="totals" aria-label="Totals">
      {after.scores.map(total)}
    </ul>
  );
}
