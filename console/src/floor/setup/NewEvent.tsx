import { useState } from "preact/hooks";
import { api, type Game, randomId } from "@/api";
import { Await, capital, Form, openSheet, type Said, Select, TextField } from "@/design";
import { navigate } from "@/routing";
import { Pasted } from "@/shared/startFields";
import { headerOf, LevelField, MinutesField, minutesOf, OptionFields } from "./fields";

const USUAL_GAME = "flesh-and-blood";

export function newEvent(games: Game[]) {
  openSheet(
    "New event",
    <Await ask={() => api.join.getCaller({})}>
      {({ grant }) => <NewEvent games={games} isNamed={!!grant.name} />}
    </Await>,
  );
}

function NewEvent({ games, isNamed }: { games: Game[]; isNamed: boolean }) {
  const [requestId] = useState(randomId);
  const [name, setName] = useState(USUAL_GAME);
  const game = games.find((each) => each.name === name) ?? games[0];
  if (!game) return null;
  const shared = game.documents.filter((each) => !each.perSeat);
  const create = async (said: Said, fields: FormData) => {
    const documents = shared.flatMap(({ name }) =>
      said(`data ${name}`)
        .split(/[\r\n]+/)
        .filter(Boolean)
        .map((line) => `data ${name}: ${line}`),
    );
    if (said("judge")) await api.join.setName({ name: said("judge") });
    const { event } = await api.events.createEvent({
      event: said("event"),
      header: [`game: ${game.name}`, headerOf(fields), ...documents].filter(Boolean).join("\n"),
      level: Number(said("level")),
      minutes: minutesOf(said),
      timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
      requestId,
    });
    await navigate({ event: event.name });
  };
  return (
    <Form action="Create the event" onSubmit={create}>
      <TextField label="Name of the event" name="event" required maxLength={60} />
      {!isNamed && (
        <TextField
          label="Your name"
          name="judge"
          hint="Calls and penalties show it."
          maxLength={60}
        />
      )}
      <LevelField />
      <Select
        label="Game"
        name="game"
        chosen={game.name}
        choices={games.map((each) => [each.name, each.title] as const)}
        onChoose={setName}
      />
      <OptionFields key={game.name} game={game} header="" blank="Not set" />
      {shared.length > 0 && (
        <details>
          <summary>The organiser's own lists</summary>
          {shared.map(({ name, summary }) => (
            <Pasted key={name} name={`data ${name}`} label={capital(name)} hint={summary} />
          ))}
        </details>
      )}
      <MinutesField />
    </Form>
  );
}
