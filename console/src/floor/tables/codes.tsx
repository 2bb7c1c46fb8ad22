// The codes by which players open their table's life pad: one table's, or a round's on paper.

import { render } from "preact";
import { api, Role, type Table } from "@/api";
import { Await, Callout, confirm, nameOf, openSheet, prose } from "@/design";
import { AT_AN_EVENT, titleOf } from "@/match";
import { granted, Qr, showCode } from "@/shared/Invite";
import { Paper } from "@/shared/Paper";
import type { Floor } from "../live";

const STYLES = `
  body { display: flex; flex-wrap: wrap; margin: 0; font: 10pt sans-serif; text-align: center }
  section { width: 54mm; padding: 3mm; border: 1px dashed #888; break-inside: avoid }
  h2, p { margin: 0 }
  svg { width: 40mm; shape-rendering: crispEdges }
`;

const padOf = (match: string) => granted({ role: Role.TABLE_SCREEN, match });

export async function showTableCode(match: string) {
  const title = titleOf(match, AT_AN_EVENT.exec(match)?.[1]);
  showCode(await padOf(match), `${title}: the players' code`);
}

/** Every table is opened first, because a life pad belongs to a match. */
export async function printCodes(floor: Floor, round: number) {
  const consequence = "Each table gets a match, and its players can no longer change.";
  if (!(await confirm("Make a code for every table?", "Make them", consequence))) return;
  const here = { event: floor.name, round };
  const { problems } = await api.events.openTables(here);
  const { tables } = await api.events.getFloor(here);
  const opened = tables.filter((each) => each.opened);
  const lacksHeroes = tables.some((each) => !each.opened && each.seats.some(({ hero }) => !hero));
  // A try that the network cuts short goes on from where it was.
  const slips = new Map<Table, string[]>();
  const makeCodes = async (signal: AbortSignal) => {
    for (const table of opened)
      if (!slips.has(table) && !signal.aborted) slips.set(table, (await padOf(table.match)).rows);
    return slips;
  };
  const slip = ([{ number, seats }, rows]: [Table, string[]]) => (
    <section>
      <h2>
        Round {round}, table {number}
      </h2>
      <p>{seats.map((each) => nameOf(each.player)).join(" v ")}</p>
      <Qr rows={rows} />
      <p>Scan to keep life and call a judge.</p>
    </section>
  );
  const write = ({ body }: Document) =>
    render([<style>{STYLES}</style>, [...slips].map(slip)], body);
  openSheet(
    `Codes for round ${round}`,
    <>
      {problems.length > 0 && (
        <Callout title={`No code for ${problems.length} of the tables`}>
          {lacksHeroes
            ? "A life pad needs both heroes. Import the heroes or the decklists, or name them under Code for the players at each table."
            : prose(problems[0] ?? "")}
        </Callout>
      )}
      {opened.length > 0 && (
        <Await ask={makeCodes}>{() => <Paper title="Codes" write={write} />}</Await>
      )}
    </>,
    { wide: true },
  );
}
