// A match at an event is named EVENT/ROUND/TABLE, which people should never have to read.

export const AT_AN_EVENT = /^(.*)\/(\d+)\/(\d+)$/;

/** The event is left out if it is the one on show. */
export function titleOf(match: string, shown?: string) {
  const [, event, round, table] = AT_AN_EVENT.exec(match) ?? [];
  if (!event) return match;
  return `${event === shown ? "Table" : `${event}, table`} ${table}, round ${round}`;
}
