// What players at a table leave unsaid: the passes where nobody stops, and a card laid down early.

import { useEffect, useRef, useState } from "preact/hooks";
import { Problem, tab } from "@/api";
import { Button, CardName, prose } from "@/design";
import type { Live, LiveMatch } from "@/match";
import { completed } from "@/shared/moves/entering";
import { play } from "./playing";

/**
 * Passes wherever the service says that players do. It goes by the public state and never waits for
 * the seat's options, so how soon the pass comes says nothing of the hand.
 */
export function usePassing(live: LiveMatch) {
  const key = `seen/holds/${live.name}`;
  const [holds, setHolds] = useState(!!tab.recall<boolean>(key));
  const hold = (on: boolean) => {
    tab.keep(key, on);
    setHolds(on);
  };
  const { seat } = live.caller;
  const { routine, waitingFor } = live.present;
  const { revision } = live.receipt;
  // Going on would leave a take-back with nothing to answer.
  const passes =
    routine && waitingFor.includes(seat) && !holds && !live.dispute && !live.docket.takeBack;
  const pass = async () => {
    const answer = await live.declare(`${seat} pass`, revision);
    for (const each of live.outbox.lines)
      if (each.held?.reason === "CONFLICT") live.outbox.discard(each);
    if (answer?.entry?.applied === false) hold(true);
    void live.refresh();
  };
  const passed = useRef(-1);
  const isDue = passes && !live.behind;
  useEffect(() => {
    if (!isDue || passed.current === revision) return;
    passed.current = revision;
    void pass();
  }, [isDue, revision]);
  return { passes, holds, hold };
}

export type Passing = ReturnType<typeof usePassing>;

/** A move that was chosen before it could be made. */
export interface Early {
  card: string;
  /** At a table, its line. In a dealt match it is looked for among the options. */
  line?: string;
  why?: string;
  /** Whether the seat has made another move since. After a second one, it is dropped. */
  isOld?: boolean;
}

/** Plays a line at a table, asking for what it lacks. If it cannot be played yet, says so instead. */
export async function attempt(live: LiveMatch, tapped: string): Promise<Early | undefined> {
  const line = await completed(live, tapped);
  if (!line) return undefined;
  const seen = live.receipt.revision;
  const { entry } = await live.tryOut(line);
  if (!entry || entry.applied) return void (await play(live, line, seen));
  const why = live.named(entry.verdict?.findings[0]?.message ?? "");
  const [, verb, card = ""] = /^\S+ (play|use) ([^;]+)/.exec(line) ?? [];
  if (!verb) throw new Problem(why);
  return { card, line, why };
}

export function Awaiting({ early, onDrop }: { early: Early; onDrop: () => void }) {
  return (
    <div class="notice early" role="status">
      <p>
        <b>
          <CardName name={early.card} /> is played as soon as it can be.
        </b>{" "}
        {early.why && <small>{prose(early.why)}</small>}
      </p>
      <Button small onClick={onDrop}>
        Do not play it
      </Button>
    </div>
  );
}

export function HoldSwitch({ live, holds, hold }: Live & Passing) {
  const hasPriority = useRef(false);
  hasPriority.current ||= !!live.present.moment || live.present.routine || holds;
  if (!hasPriority.current || live.present.winner) return null;
  return (
    <label class="holding" title="Stop wherever you could play an instant">
      <input type="checkbox" checked={holds} onChange={() => hold(!holds)} /> Hold priority
    </label>
  );
}
