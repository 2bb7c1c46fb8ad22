// What a tap on a number, a card or a zone opens.

import { useState } from "preact/hooks";
import {
  api,
  type Entry,
  isStaff,
  Outcome,
  randomId,
  type Score,
  type Working,
  type Zone,
} from "@/api";
import { Await, Button, Card, CardBack, capital, counted, openSheet, signed } from "@/design";
import type { Live, LiveMatch } from "@/match";
import { Claims } from "./Claims";
import { Doubts } from "./Doubts";
import { openCard } from "./lookup/CardPage";
import { Offers } from "./moves/Offers";
import { comparePad, Differences } from "./ruling/Audit";
import { moved } from "./verdicts";
import { Workings } from "./workings";

/** `question` is a `why` or `show` line, and is asked of the moment on show. */
export function explain(live: LiveMatch, question: string) {
  const score = live.outlook?.scores.find(
    ({ seat }) => question.replace(/^show/, "why") === `why ${seat} ${live.game.score}`,
  );
  if (score)
    return void openSheet(
      `${live.called(score.seat)}'s ${live.game.score}`,
      <ScoreSheet live={live} seat={score.seat} />,
    );
  openSheet(
    capital(question.replace(/^\s*(why|show)\s+/i, "")),
    <Explained live={live} question={question} />,
  );
}

/** With `bare`, the working stands alone, for a question that has no one number for an answer. */
export function Explained({ live, question, bare }: Live & { question: string; bare?: boolean }) {
  const [requestId] = useState(randomId);
  return (
    <Await
      ask={() => api.judge.explain({ match: live.name, question, entry: live.at, requestId })}
      inputs={[live.receipt.revision, live.at]}
    >
      {({ value, working, doubts, readAs }) => (
        <>
          {readAs && <small>Read as “{readAs}”</small>}
          {!bare && (
            <p class="answer">
              <b>{value.value}</b>
              {live.at > 0 && <small>after line {live.lineNumber(live.at)}</small>}
            </p>
          )}
          <Workings all={working} />
          <Doubts live={live} doubts={doubts} />
        </>
      )}
    </Await>
  );
}

/** Whether it rests on a line that could not be read or verified. */
export function isInDoubt(score: Score | undefined) {
  return !!score?.doubts.some((each) => each.outcome !== Outcome.UNSPECIFIED);
}

function ScoreSheet({ live, seat }: Live & { seat: string }) {
  const score = live.outlook?.scores.find((each) => each.seat === seat);
  if (!score) return <p class="empty">Loading…</p>;
  const { amount, resolved, byThePlays, changes, coming, doubts, claims } = score;
  const isClaimed = resolved !== byThePlays;
  // A stated total replaces all that came before it.
  const begun = changes.findLastIndex((each) => each.before === undefined && !each.parts.length);
  // The claims at the end are told above it.
  const isPlayed = ({ entry }: Working) => !claims.some((each) => each.entry === entry);
  const doubted = (
    <>
      <Doubts live={live} doubts={doubts} />
      {isInDoubt(score) && <Offers live={live} entry={0} />}
      {isInDoubt(score) && isStaff(live.caller) && !live.at && byThePlays === amount && (
        <Button kind="soft" onClick={() => live.say(`see ${seat} ${live.game.score} ${amount}`)}>
          The table has {amount} too
        </Button>
      )}
    </>
  );
  return (
    <>
      <p class="answer">
        <b>
          {isClaimed ? byThePlays : amount}
          {resolved !== amount && !isClaimed && ","}
        </b>
        {isClaimed && <span>by the plays</span>}
        {resolved !== amount && !isClaimed && (
          <span>
            {" "}
            and <b>{resolved}</b> once {live.outlook?.pending.replace(/ \(\w+\)$/, "")} resolves
          </span>
        )}
        {live.at > 0 && <small>after line {live.lineNumber(live.at)}</small>}
      </p>
      <Claims live={live} score={score} />
      {isInDoubt(score) && doubted}
      <div>
        <Workings
          all={changes
            .slice(Math.max(begun, 0), changes.findLastIndex(isPlayed) + 1)
            .map((each) => ({ ...each, title: live.named(each.title) }))}
        />
        {coming.length > 0 && (
          <div class="coming" role="group" aria-label="Still to come">
            <Workings all={coming} />
          </div>
        )}
      </div>
      <Stopped live={live} seat={seat} />
      {claims.length > 0 && isStaff(live.caller) && !live.at && (
        <Differences live={live} entries={claims.map((each) => each.entry)} />
      )}
      {!isInDoubt(score) && doubted}
      {isStaff(live.caller) && !live.at && (
        <Button onClick={() => comparePad(live, seat)}>The table has another number</Button>
      )}
    </>
  );
}

/** An attack that did no damage has no place among the changes, but may be the one in dispute. */
function Stopped({ live, seat }: Live & { seat: string }) {
  const tiles = (live.outlook?.resolved ?? live.state).panels.flatMap((each) => each.tiles);
  const told = tiles.flatMap((tile) => {
    const sum = tile.figures.map(({ name, amount }) => `${name} ${amount}`);
    return tile.seat !== seat && sum.includes("damage 0") ? `${tile.card}: ${sum.join(", ")}.` : [];
  });
  return told.length && live.seats.length === 2 ? <p class="muted">{told.join(" ")}</p> : null;
}

/** With `live`, it also lists the moves that brought the zone to its size. */
export function showZone(seat: string, zone: Zone, live?: LiveMatch) {
  const [name, unseen] = [`${seat} ${zone.name}`.trim(), zone.count - zone.cards.length];
  const moves = (live ? lineage(live) : []).flatMap((entry) =>
    entry.steps.flatMap((step) =>
      step.changes.map(
        ({ what }) =>
          what.case === "cards" &&
          (what.value.fromZone === name) !== (what.value.toZone === name) && (
            <li>
              <p>
                <span>{capital(step.cause)}</span>
                <b>{signed(what.value.count * (what.value.toZone === name ? 1 : -1))}</b>
              </p>
              <div class="muted">{live && moved(live, what.value)}</div>
            </li>
          ),
      ),
    ),
  );
  openSheet(
    `${capital(name)}: ${counted(zone.count, "card")}`,
    <>
      <div class="wrap">
        {zone.cards.map((each) => (
          <Card card={each} onClick={() => openCard(each)} />
        ))}
        {unseen > 0 && <CardBack count={unseen} />}
      </div>
      <ol class="workings">{moves.filter(Boolean).slice(-30)}</ol>
    </>,
  );
}

/** The entries that lead to the state on show, oldest first. */
function lineage({ entries = [], state }: LiveMatch) {
  const found: Entry[] = [];
  for (let entry = entries[state.entry - 1]; entry; entry = entries[entry.parent - 1])
    found.push(entry);
  return found.reverse();
}
