// A match at an event is named EVENT/ROUND/TABLE, which people should never have to read.

export const AT_AN_EVENT = /^(.*)\/(\d+)\/(\d+)$/;

/** What the start form calls a match that nobody named. Its tail only keeps two of them apart. */
export const UNNAMED = /^(Call|Game) (\d+ \w+) (\d\d)\.(\d\d) \w{3}$/;

/** The event is left out if it is the one on show. */
export function titleOf(match: string, shown?: string) {
  const [, event, round, table] = AT_AN_EVENT.exec(match) ?? [];
  if (!event) return match.replace(UNNAMED, "$1 on $2, $3:$4");
  return `${event === shown ? "Table" : `${event}, table`} ${table}, round ${round}`;
}
