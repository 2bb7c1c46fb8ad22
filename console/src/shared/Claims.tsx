// A total that was seen at the table, and that the plays do not bear out.

import type { ComponentChildren } from "preact";
import { type Claim, type Entry, isJudge, isStaff, type Score } from "@/api";
import { Button, toast } from "@/design";
import type { Live, LiveMatch } from "@/match";

const differs = (claim: Claim) => claim.amount !== claim.byThePlays;

/** The totals that were claimed for the present. Play may have moved on since a claim. */
function present({ claims, byThePlays }: Score) {
  const now = claims.filter((each) => each.byThePlays === byThePlays);
  return [...new Set(now.map((each) => each.amount))];
}

/** Those of them that the plays do not bear out, such as "26 or 27". */
export function claimedNow(score: Score) {
  return present(score)
    .filter((each) => each !== score.byThePlays)
    .join(" or ");
}

export function claimOf(live: LiveMatch, { number }: Entry) {
  const claims = live.presentOutlook?.scores.flatMap((each) => each.claims);
  return claims?.find((each) => each.entry === number);
}

function titleOf(live: LiveMatch, score: Score) {
  const [now, earlier] = [present(score), score.claims.find(differs)];
  const plays = `The plays put ${live.called(score.seat)} on ${score.byThePlays}`;
  if (now.length > 1) return `${plays}. The players say ${now.join(" and ")}.`;
  if (claimedNow(score)) return `${plays}, and the table says ${now[0]}.`;
  return `${plays}. Earlier the table said ${earlier?.amount}, when they had come to ${earlier?.byThePlays}.`;
}

async function takeThePlays(live: LiveMatch, { seat, claims, byThePlays }: Score) {
  // The latest goes first, or it would be judged again against what the earlier ones left.
  for (const { entry } of claims.filter(differs).reverse())
    await live.say(`judge strike ${live.lineNumber(entry)}`);
  toast(`${live.called(seat)} is on ${byThePlays}.`);
}

/** Without `children`, a judge can also rule for the table. */
export function Claims({
  live,
  score,
  children,
}: Live & { score: Score; children?: ComponentChildren }) {
  const { seat, amount, resolved, byThePlays, claims } = score;
  if (!claims.length) return null;
  const decides = isStaff(live.caller) && !live.at && !live.docket.signedOff && !live.paused;
  const rules = decides && !children && isJudge(live.caller) && amount === resolved;
  const rivals = new Set([...present(score), amount].filter((each) => each !== byThePlays));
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
        {rules &&
          [...rivals].map((each) => (
            <Button small onClick={() => live.say(`judge set ${seat} ${live.game.score} ${each}`)}>
              Rule that it is {each}
            </Button>
          ))}
        {children}
      </div>
    </section>
  );
}
