// Opening a table's match, to record it or to give its players a code.

import { api, Problem, type Table } from "@/api";
import { Button, Form, folded, nameOf, openSheet, type Said, TextField, useAnswer } from "@/design";
import { navigate } from "@/routing";
import { prompt } from "@/shared/moves/choosing";
import type { Floor } from "../live";
import { optionsOf } from "../setup/fields";

export function record(floor: Floor, table: Table) {
  return table.opened
    ? navigate({ match: table.match })
    : openMatch(floor, table, "Record the match", (match) => navigate({ match }));
}

/** A table whose heroes are known opens at once. The service says if it needs to be told them. */
export async function openMatch(
  floor: Floor,
  table: Table,
  action: string,
  then: (match: string) => unknown,
) {
  const here = { ...floor.here, table: table.number };
  const attempt = async (heroes: string[]) => {
    const { matches, problems } = await api.events.openTables({ ...here, heroes });
    if (matches[0]) await then(matches[0]);
    return problems[0];
  };
  if (!(await attempt([]))) return;
  const submit = async (said: Said) => {
    const heroes = [];
    for (const { seat, player } of table.seats) {
      const hero = await heroMeant(floor, player, said(seat));
      if (hero === undefined) throw new Problem(`Say which hero ${nameOf(player)} plays.`);
      heroes.push(hero);
    }
    const problem = await attempt(heroes);
    if (problem) throw new Problem(problem);
  };
  openSheet(
    `Heroes at table ${table.number}`,
    <Form action={action} about={here.round} onSubmit={submit}>
      {table.seats.map(({ seat, player, hero }) => (
        <TextField
          label={nameOf(player)}
          name={seat}
          defaultValue={hero}
          list="heroes"
          placeholder="Their hero"
        />
      ))}
      <Heroes game={floor.event.peek().game} />
    </Form>,
  );
}

/** A first name may be one hero's whole name too, and only a format would say which is meant. */
async function heroMeant(floor: Floor, player: string, typed: string) {
  const { game, header } = floor.event.peek();
  if (optionsOf(header).has("format")) return typed;
  const { names } = await api.join.listHeroes({ game });
  const isTyped = (name: string) => folded(name) === folded(typed);
  const namesakes = names.filter((each) => isTyped(each.split(/[ ,]/)[0] ?? ""));
  if (namesakes.length < 2 || !namesakes.some(isTyped)) return typed;
  return prompt<string>(`Which hero does ${nameOf(player)} play?`, (answer) =>
    namesakes.map((each) => <Button onClick={() => answer(each)}>{each}</Button>),
  );
}

function Heroes({ game }: { game: string }) {
  const { value } = useAnswer(() => api.join.listHeroes({ game }), [game]);
  return (
    <datalist id="heroes">
      {value?.names.map((name) => (
        <option key={name} value={name} />
      ))}
    </datalist>
  );
}
