// Verdicts, and what an entry changed.

import { type CardChange, Origin, Outcome, type Step, type ValueChange, type Verdict } from "@/api";
import { capital, classes, type IconName, plain, prose, Tag, type Tone } from "@/design";
import type { Live, LiveMatch } from "@/match";
import { Cited } from "./Cited";
import "./verdicts.css";
import { Parts } from "./workings";

const MARKS: Partial<Record<Outcome, [Tone, IconName]>> = {
  [Outcome.LEGAL]: ["good", "check"],
  [Outcome.ILLEGAL]: ["bad", "flag"],
  [Outcome.UNVERIFIED]: ["unsure", "query"],
  [Outcome.CONTRADICTION]: ["differs", "unequal"],
  [Outcome.FAILED]: ["bad", "warn"],
};

export function toneOf(outcome: Outcome) {
  return MARKS[outcome]?.[0];
}

export function Badge({ outcome }: { outcome: Outcome }) {
  return (
    <Tag tone={toneOf(outcome)} icon={MARKS[outcome]?.[1] ?? "warn"}>
      {plain(Outcome, outcome)}
    </Tag>
  );
}

/** A message may end with the notation that settles it. Here that is buttons. */
export function withoutAdvice(message: string) {
  return prose(
    message
      .replace(/ ?(That could be \(1|To record it as \(1).*/s, "")
      .replace(
        /(: declare what it did|: enter `see |\. Insert a `choose` line|\. Amend a line to name it).*/s,
        ".",
      ),
  );
}

/** Inside a button, set `inert`, and the rules are named but do not open. */
export function Findings({
  live,
  verdict,
  inert,
}: Partial<Live> & { verdict: Verdict | undefined; inert?: boolean }) {
  return (
    <>
      {verdict?.findings.map((each) => (
        <span class={classes("finding", toneOf(each.outcome))}>
          {withoutAdvice(live?.named(each.message) ?? each.message)}
          <Cited rule={each.rule} inert={inert} />
        </span>
      ))}
    </>
  );
}

function changed(live: LiveMatch, { seat, name, before, after }: ValueChange) {
  return `${live.owned(`${seat} ${name}`.trim())} ${before} → ${after}`;
}

/** What some steps did to the numbers that decide the game. */
export function Gist({ live, steps }: Live & { steps: Step[] }) {
  const decisive = [live.game.score, ...live.game.sharedValues];
  const told = steps.flatMap((step) =>
    step.changes.map(
      ({ what }) =>
        what.case === "value" &&
        decisive.includes(what.value.name) &&
        what.value.before !== what.value.after && (
          <span class="gist">
            <b>{changed(live, what.value)}</b>{" "}
            {step.origin !== Origin.OBSERVED && live.named(step.cause)}
          </span>
        ),
    ),
  );
  // A line such as a choice says little by itself, so the tokens that came of it are told too.
  const made = steps.flatMap((step) =>
    step.changes.map(
      ({ what }) =>
        what.case === "cards" &&
        step.origin === Origin.DERIVED &&
        what.value.card &&
        !what.value.fromZone && (
          <span class="gist">
            <b>{moved(live, what.value)}</b> {live.named(step.cause)}
          </span>
        ),
    ),
  );
  return (
    <>
      {told}
      {made}
    </>
  );
}

export function moved(live: LiveMatch, change: CardChange) {
  const { card, count } = change;
  const [fromZone, toZone] = [live.owned(change.fromZone), live.owned(change.toZone)];
  const what = card ? `${count > 1 ? `${count} × ` : ""}${card}` : `${count} unseen`;
  if (fromZone === toZone) return `${what} shown in ${toZone}`;
  if (fromZone && toZone) return `${what}: ${fromZone} → ${toZone}`;
  return toZone ? `${what} into ${toZone}` : `${what} gone from ${fromZone}`;
}

export function Steps({ live, steps }: Live & { steps: Step[] }) {
  if (!steps.length) return null;
  return (
    <ol class="workings">
      {steps.map((step) => (
        <li>
          <p>
            <span>
              {capital(live.named(step.cause))}
              <Cited rule={step.rule} />
            </span>
            {step.origin > Origin.DERIVED && <Tag>{plain(Origin, step.origin)}</Tag>}
          </p>
          {step.changes.map(({ what }) =>
            what.case === "value" ? (
              <div>
                <b>{changed(live, what.value)}</b>
                <Parts terms={what.value.working} />
              </div>
            ) : (
              what.value && <div class="muted">{moved(live, what.value)}</div>
            ),
          )}
        </li>
      ))}
    </ol>
  );
}
