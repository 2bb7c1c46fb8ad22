// Giving, serving and striking an event's penalties.

import { api, isHeadJudge, type Penalty, Problem, randomId, refusal } from "@/api";
import {
  Button,
  Check,
  capital,
  dotted,
  Form,
  nameOf,
  openSheet,
  Row,
  type Said,
  Tag,
  TextField,
  timeOfDay,
  toast,
  useAnswer,
} from "@/design";
import { clause } from "@/match";
import { link } from "@/routing";
import { choosePenalty } from "@/shared/ruling/Penalty";
import { appeal } from "../calls/appeal";
import type { DraftPenalty } from "../calls/draft";
import { rulingsOf } from "../calls/rulings";
import { declareAt } from "../declare";
import type { Floor, OnFloor } from "../live";
import { findPlayer } from "../players/Players";
import { infractionOf, penaltyOf, whereOf } from "../words";
import { outcomeOf } from "./Referrals";

const PATIENCE_MS = 3000;

interface Whose {
  round: number;
  /** Those who are offered. The judge can find any other. */
  players: string[];
  /** Whether the judge has picked the one player already. */
  isPicked?: boolean;
  /** The penalty that this one replaces. */
  was?: Omit<DraftPenalty, "next"> & { next?: boolean };
}

export function askPenalty(
  floor: Floor,
  { round, players, isPicked, was }: Whose,
  action: string,
  take: (penalty: DraftPenalty) => unknown,
) {
  const here = { event: floor.name, round };
  choosePenalty({
    game: floor.event.peek().game,
    action,
    about: [round, players, was?.player, was?.infraction].join("/"),
    was,
    findOther: isPicked
      ? undefined
      : (then) => findPlayer(floor, (each) => then([each, nameOf(each)])),
    people: players.map((each) => [each, nameOf(each)]),
    more: (
      <>
        <Check name="next" defaultChecked={was?.next}>
          Serve it in their next match
        </Check>
        {round < floor.current && <small>It is entered in round {round}, an earlier round.</small>}
      </>
    ),
    suggest: async ({ who, ...offence }) =>
      (await api.events.givePenalty({ ...here, ...offence, player: who, dryRun: true })).suggestion,
    async give({ who, ...offence }, level, reason, said) {
      const penalty = { ...offence, player: who, level, reason, next: !!said("next") };
      // A call's penalty is sent only when the call ends, and by then this form is gone.
      // A dead network does not hold it up, since it is weighed again then.
      const tried = await api.events
        .givePenalty({ ...here, ...penalty, dryRun: true }, { timeoutMs: PATIENCE_MS })
        .catch((error) => void refusal(error));
      if (tried?.objection) throw new Problem(tried.objection);
      return take(penalty);
    },
  });
}

export function penalise(floor: Floor, player: string) {
  givePenalty(floor, { round: floor.current, players: [player], isPicked: true });
}

/** The same offence for another player, whose own record decides the suggestion. */
export async function giveToAnother(floor: Floor, was: Penalty) {
  const { round } = was;
  const { tables } = await api.events.getFloor({ event: floor.name, round });
  const seated = tables.map(({ seats }) => seats.map((each) => each.player));
  const players = seated.find((each) => each.includes(was.player)) ?? [];
  givePenalty(floor, { round, was, players: players.filter((each) => each !== was.player) });
}

/** A penalty with no call, as for lateness or a decklist. */
export function givePenalty(floor: Floor, whose: Whose) {
  const here = { event: floor.name, round: whose.round, requestId: randomId() };
  askPenalty(floor, whose, "Give this penalty", async (asked) => {
    const { penalty, referral, notes } = await api.events.givePenalty({
      ...here,
      ...asked,
      refer: true,
    });
    const told = referral?.penalty
      ? `${penaltyOf(referral.penalty)}, waits for the head judge.`
      : `${penaltyOf(penalty)}.`;
    const mend = ["Correct it", () => openPenalty(floor, penalty)] as const;
    toast([told, ...notes].join("\n"), { next: referral?.penalty ? undefined : mend });
  });
}

export async function markServed(floor: Floor, { player, entry }: Penalty, undo = false) {
  const which = { event: floor.name, player, entry, undo, requestId: randomId() };
  const { penalty, notes } = await api.events.servePenalty(which);
  const told = `${nameOf(penalty.player)}: ${penalty.level} is ${penalty.served ? "served" : "due again"}.`;
  toast([told, ...notes].join("\n"), { undo: () => markServed(floor, penalty, !undo) });
}

const judgesOf = ({ judge, referredBy }: Penalty) =>
  referredBy ? `${judge}, referred by ${referredBy}` : judge;

const struckOf = ({ strike }: Penalty) =>
  strike &&
  `Struck by ${strike.judge} at ${timeOfDay(strike.time)}${strike.reason && `: ${strike.reason}`}`;

interface Listed extends OnFloor {
  penalty: Penalty;
  /** Whether the row must say whose it is. */
  named?: boolean;
  /** For a list that does not follow the ledger by itself. */
  onChange?: () => void;
}

export function PenaltyRow({ floor, penalty, named, onChange }: Listed) {
  const what = `${named ? `${nameOf(penalty.player)}: ${penalty.level}` : capital(penalty.level)} for ${infractionOf(penalty)}`;
  return (
    <Row
      title={penalty.strike ? <s>{what}</s> : what}
      detail={dotted(whereOf(penalty), judgesOf(penalty), penalty.reason, struckOf(penalty))}
      aside={
        penalty.strike ? (
          <Tag>Struck</Tag>
        ) : penalty.dueRound ? (
          <Tag tone="bad">Due at table {penalty.dueTable}</Tag>
        ) : (
          penalty.served && <Tag tone="good">Served</Tag>
        )
      }
      onClick={() => openPenalty(floor, penalty, onChange)}
    />
  );
}

/** A penalty that was given in a call is appealed with that call. */
function Appeal({ floor, penalty }: OnFloor & { penalty: Penalty }) {
  const { round, table, seat, entry } = penalty;
  const ruling = useAnswer(() => rulingsOf(floor, round), [entry]).value?.find(({ penalties }) =>
    penalties.some((each) => each.entry === entry && each.seat === seat && each.table === table),
  );
  if (ruling?.appeal) return <p>{outcomeOf(ruling.appeal)}.</p>;
  return ruling ? <Button onClick={() => appeal(floor, ruling)}>Appeal</Button> : null;
}

function openPenalty(floor: Floor, penalty: Penalty, onChange?: () => void) {
  const { dueRound, dueTable, served } = penalty;
  const match = penalty.seat && `${floor.name}/${penalty.round}/${penalty.table}`;
  const done = () => {
    close();
    onChange?.();
  };
  const serve = async () => {
    await markServed(floor, penalty, served);
    done();
  };
  const reassign = () => {
    done();
    return giveToAnother(floor, penalty);
  };
  const { caller } = floor;
  const strikes = isHeadJudge(caller) || penalty.judgeId === caller.id;
  const strikeFirst = () => strike(floor, penalty, match, reassign, true);
  const close = openSheet(
    nameOf(penalty.player),
    <>
      <h3>
        {dotted(`${capital(penalty.level)} for ${infractionOf(penalty)}`, penalty.circumstance)}
      </h3>
      <p class="muted">{dotted(whereOf(penalty), judgesOf(penalty), timeOfDay(penalty.time))}</p>
      {penalty.reason && <p>{penalty.reason}</p>}
      {penalty.strike && (
        <p>
          <b>{struckOf(penalty)}</b>
        </p>
      )}
      {dueRound > 0 && (
        <p>
          It is due at table {dueTable} of round {dueRound}.
        </p>
      )}
      {penalty.deferred && !penalty.strike && !dueRound && !served && (
        <p>It is for their next match.</p>
      )}
      <div class="starts">
        {(dueRound > 0 || served) && (
          <Button kind={served ? undefined : "primary"} onClick={serve}>
            {served ? "It was not served" : "Mark as served"}
          </Button>
        )}
        {match && (
          <a class="button" href={link({ match })}>
            Open the match
          </a>
        )}
        {!penalty.strike && strikes && (
          <Button onClick={() => strike(floor, penalty, match, done)}>Strike this penalty</Button>
        )}
        {(penalty.strike || strikes) && (
          <Button onClick={penalty.strike ? reassign : strikeFirst}>
            Give it to another player
          </Button>
        )}
        <Appeal floor={floor} penalty={penalty} />
      </div>
      {!penalty.strike && !strikes && (
        <small>Only the judge who gave it, or the head judge, can strike it.</small>
      )}
    </>,
  );
}

/** One that was given in a recorded match is struck there. */
function strike(
  floor: Floor,
  penalty: Penalty,
  match: string,
  then: () => unknown,
  isMoved = false,
) {
  const send = async (said: Said) => {
    const asked = { event: floor.name, entry: penalty.entry, reason: said("reason") };
    const notes = match
      ? await declareAt(match, `judge strike ${penalty.entry}${clause("reason", asked.reason)}`)
      : (await api.events.strikePenalty(asked)).notes;
    floor.refresh();
    // It is struck whatever becomes of the next step, so the form must not be sent again.
    close();
    toast([`Struck. ${penaltyOf(penalty)}.`, ...notes].join("\n"));
    void then();
  };
  const close = openSheet(
    isMoved ? "First, strike this penalty" : "Strike this penalty?",
    <Form action="Strike it" about={`${match}/${penalty.entry}`} onSubmit={send}>
      <p>{penaltyOf(penalty)}. It will no longer count, and the ledger will show it as struck.</p>
      <TextField
        label="Why"
        name="reason"
        required
        autofocus={!isMoved}
        defaultValue={isMoved ? "Given to the wrong player" : ""}
      />
    </Form>,
  );
}
