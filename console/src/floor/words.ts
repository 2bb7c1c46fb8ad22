// An event's things, as a judge would say them.

import { type Call, CallKind, type Penalty, type Table, TableStatus } from "@/api";
import { capital, counted, folded, nameOf, plain } from "@/design";

/** What fits on a table's tile. GEM puts the family name first, before a comma. */
export function surname(player: string) {
  const name = nameOf(player);
  return (name.includes(",") ? name.split(",")[0] : name.split(" ").at(-1)) ?? name;
}

export function givenName(player: string) {
  const name = nameOf(player);
  return (name.includes(",") ? name.split(",").slice(1) : name.split(" ").slice(0, -1))
    .join(" ")
    .trim();
}

export const isOut = (table: Table) => !table.winner && table.status !== TableStatus.FINISHED;

export const playersOf = (table: Pick<Table, "seats">) =>
  table.seats.map((each) => nameOf(each.player)).join(" v ");

export function resultOf({ seats, winner }: Pick<Table, "seats" | "winner">, name = nameOf) {
  const won = seats.find((each) => each.seat === winner);
  return won ? `${name(won.player)} won` : { draw: "Draw", nobody: "All lose" }[winner];
}

export function length(seconds: number) {
  const whole = Math.max(0, Math.floor(seconds));
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

export const kindOf = (kind: CallKind) => capital(plain(CallKind, kind));

export const whereOf = ({ round, table }: { round: number; table: number }) =>
  table ? `Round ${round}, table ${table}` : `Round ${round}`;

export const infractionOf = ({ infraction }: { infraction: string }) =>
  infraction.replaceAll("-", " ");

export function penaltyOf(penalty: Penalty) {
  const when = penalty.deferred ? ", in their next match" : "";
  const since = penalty.strike ? " (struck)" : when;
  return `${nameOf(penalty.player)}: ${penalty.level} for ${infractionOf(penalty)}${since}`;
}

/** What the service stored of a call, as lines for a confirmation. */
export function stored(call: Call) {
  const { table, extensionMinutes: minutes } = call;
  const more = minutes ? `${counted(minutes, "minute")} more` : "no extension";
  const about = `${plain(CallKind, call.kind)}, ${length(call.seconds)}`;
  return [
    table ? `Table ${table}: ${about}, ${more}.` : `${capital(about)}.`,
    ...call.penalties.map((each) => `${penaltyOf(each)}.`),
    ...call.referrals.flatMap(({ penalty }) =>
      penalty ? [`${penaltyOf(penalty)}, waits for the head judge.`] : [],
    ),
  ];
}

/** Whether every word that was typed is somewhere in these texts. */
export function fits(sought: string, ...texts: unknown[]) {
  const all = folded(texts.join(" "));
  return sought.split(/[\s,]+/).every((word) => all.includes(folded(word)));
}

/** "classic-constructed" becomes "Classic Constructed". */
export const formatTitle = (name: string) => name.split("-").map(capital).join(" ");
