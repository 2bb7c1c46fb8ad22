// A total that was seen at the table, and that the plays do not bear out.

import type { ComponentChildren } from "preact";
import { isJudge, isStaff, type Score } from "@/api";
import { Button, toast } from "@/design";
import type { Live, LiveMatch } from "@/match";

/** The totals that were claimed for the present, such as "26 or 27". Play may have moved on since. */
export function claimedNow({ claims, byThePlays }: Score) {
  const now = claims.filter((each) => each.byThePlays === byThePlays);
  return [...new Set(now.map((each) => each.amount))].join(" or ");
}

function titleOf(live: LiveMatch, score: Score) {
  const [now, earlier] = [claimedNow(score), score.claims[0]];
  const plays = `The plays put ${live.called(score.seat)} on ${score.byThePlays}`;
  if (now) return `${plays}, and the table says ${now}.`;
  return `${plays}. Earlier the table said ${earlier?.amount}, when they had come to ${earlier?.byThePlays}.`;
}

async function takeThePlays(live: LiveMatch, { seat, claims, byThePlays }: Score) {
  // The latest goes first, or it would be judged again against what the earlier ones left.
  for (const { entry } of [...claims].reverse())
    await live.say(`judge strike ${live.lineNumber(entry)}`);
  toast(`${live.called(seat)} is on ${byThePlays}.`);
}

export function Claims({
  live,
  score,
  children,
}: Live & { score: Score; children?: ComponentChildren }) {
  const { seat, amount, resolved, byThePlays, claims } = score;
  if (!claims.length) return null;
  const decides = isStaff(live.caller) && !live.at && !live.docket.signedOff && !live.paused;
  const rule = () => live.say(`judge set ${seat} ${live.game.score} ${amount}`);
  const title = titleOf(live, score);
  return (
    <section class="asked claims" aria-label={title}>
      <h2>{title}</h2>
      <div class="wrap">
        {decides && (
          <Button small kind="soft" onClick={() => takeThePlays(live, score)}>
            {byThePlays} is right
          </Button>
        )}
        {decides && !children && isJudge(live.caller) && resolved !== byThePlays && (
          <Button small onClick={rule}>
            Rule that it is {resolved}
          </Button>
        )}
        {children}
      </div>
    </section>
  );
}
