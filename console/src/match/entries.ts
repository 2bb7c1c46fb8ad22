// Reading the log, and writing lines for it.

import {
  api,
  type Entry,
  EntryKind,
  type Game,
  type GetOutlookResponse,
  Outcome,
  type SeatState,
} from "@/api";

const PAGE = 500;
/** How many lines the log shows until earlier ones are asked for. */
export const LATEST = 60;
/** Entries of any other kind can change how earlier ones are shown. */
const SIMPLY_APPENDED = [EntryKind.PLAY, EntryKind.POSITION, EntryKind.LOOK];

/** The log up to entry `last`. It asks only for what is new, unless that changes the rest. */
export async function readLog(match: string, had: Entry[], last: number): Promise<Entry[]> {
  const pages = [];
  for (let after = had.length; after < last; after += PAGE)
    pages.push(api.judge.listEntries({ match, after, pageSize: Math.min(PAGE, last - after) }));
  const added = (await Promise.all(pages)).flatMap((page) => page.entries);
  const simple = added.every(
    (each) =>
      (SIMPLY_APPENDED.includes(each.kind) || each.declaration?.verb === "pad") && !each.replaces,
  );
  // A line that offered choices is abandoned once one of them is taken.
  const answered = added.length > 0 && !!had.at(-1)?.reading?.choices.length;
  return (simple && !answered) || !had.length ? [...had, ...added] : readLog(match, [], last);
}

export function outcomeOf(entry: Entry | undefined) {
  return entry?.verdict?.outcome ?? Outcome.UNSPECIFIED;
}

/** Whether it is a line of play or of the position, and has not been abandoned. */
export function stands(entry: Entry) {
  return !entry.abandoned && [EntryKind.PLAY, EntryKind.POSITION].includes(entry.kind);
}

/** The line to start from in changing an entry. */
export function textOf(entry: Entry) {
  return (entry.applied ? entry.line : entry.typed || entry.line).replace(/^\s*\[[^\]]*\]\s*/, "");
}

/** A seat's score, which is one of its values or the size of one of its zones. */
export function scoreOf(game: Game, seat: SeatState) {
  const value = seat.values.find((each) => each.name === game.score);
  return value?.amount ?? seat.zones.find((each) => each.name === game.score)?.count ?? 0;
}

/** What totals that were only claimed have added to a score, beyond what the plays come to. */
export function surplusOf(outlook: GetOutlookResponse | undefined, seat: string) {
  const score = outlook?.scores.find((each) => each.seat === seat);
  return score ? score.resolved - score.byThePlays : 0;
}

/** Free text as part of a line, where a line break or a lone "#" would cut it short. */
export function inLine(text: string) {
  return text
    .replace(/\s+/g, " ")
    .trim()
    .replace(/(^| )#(?=[ =!]|$)/g, "$1＃");
}

/** "; reason ..." for the end of a line, or nothing if there is no text. */
export function clause(name: string, text: string) {
  return text && `; ${name} ${inLine(text)}`;
}

/** An entry in plain words, where the service has any. */
export function toldOf(entry: Entry) {
  return entry.sentence.replace(/\.$/, "") || lineOf(entry);
}

/** An entry's line in notation. */
export function lineOf(entry: Entry) {
  if (outcomeOf(entry) === Outcome.WITHHELD && !entry.applied) return "A line that changed nothing";
  return entry.line || entry.typed || (entry.kind === EntryKind.SETUP ? "The set-up" : "A line");
}
