// One round: its clock, level, length and options, and deleting it.

import { api, isHeadJudge, Level, Problem, randomId } from "@/api";
import {
  Await,
  Button,
  closeSheets,
  confirm,
  counted,
  dotted,
  Form,
  NumberField,
  openSheet,
  plain,
  type Said,
  toast,
} from "@/design";
import type { Floor } from "../live";
import { headerOf, LevelField, MinutesField, minutesOf, OptionFields } from "./fields";
import { importFiles } from "./Import";
import { lengthOf } from "./Setup";

export function openRound(floor: Floor, number: number) {
  const event = floor.event.peek();
  const round = event.rounds.find((each) => each.number === number);
  const [here, requestId] = [{ event: event.name, round: number }, randomId()];
  const done = (told: string) => {
    floor.refresh();
    closeSheets();
    toast(told);
  };
  const save = async (said: Said, fields: FormData) => {
    if (!fields.has("lines")) throw new Problem("Wait for the round's options.");
    const was = round?.header ?? "";
    const header = headerOf(fields);
    const isSame = header.split("\n").sort().join() === was.split("\n").sort().join();
    const changes = { level: Number(said("level")), minutes: minutesOf(said) };
    const saved = (
      await api.events.updateRound({ ...here, ...changes, header: isSame ? undefined : header })
    ).round;
    done(`Round ${number}: ${dotted(plain(Level, saved.level), lengthOf(saved.clock?.minutes))}.`);
  };
  const start = async (said: Said) => {
    await api.events.setClock({ ...here, requestId, elapsedSeconds: 60 * (minutesOf(said) ?? 0) });
    done(`Round ${number} has begun.`);
  };
  const reset = async () => {
    if (!(await confirm("Reset the clock?", "Reset it", "Every table goes back to its full time.")))
      return;
    await api.events.setClock({ ...here, reset: true });
    done(`Round ${number}'s clock is set back.`);
  };
  const remove = async () => {
    const lost = `Its ${counted(round?.tables ?? 0, "table")} and their results go with it.`;
    if (!(await confirm(`Delete round ${number}?`, "Delete it", lost))) return;
    await api.events.deleteRound({ ...here, requestId });
    done(`Round ${number} is deleted.`);
  };
  const openAll = async () => {
    const consequence = "Each gets a match to record in, and its players can no longer change.";
    if (!(await confirm("Record every table?", "Record them", consequence))) return;
    const { matches, problems } = await api.events.openTables(here);
    const more = problems.length > 1 ? ` ${problems.length - 1} more could not be opened.` : "";
    done(`${counted(matches.length, "table")} can be recorded. ${problems[0] ?? ""}${more}`);
  };
  let edited: HTMLFormElement | null = null;
  const pair = async () => {
    const fields = edited && new FormData(edited);
    if (fields) await save((name) => String(fields.get(name) ?? "").trim(), fields);
    closeSheets();
    importFiles(floor);
  };
  const isHead = isHeadJudge(floor.caller);
  const canStart = !!round?.tables && !!round.clock?.minutes && !round.clock.running;
  openSheet(
    `Round ${number}`,
    <>
      {isHead && !round?.tables && (
        <Button kind="soft" onClick={pair}>
          Import its pairings
        </Button>
      )}
      {isHead && (
        <Await ask={() => api.judge.describeGame({ game: event.game })}>
          {({ game }) => (
            <Form
              action="Save"
              onSubmit={save}
              onEdit={(form) => {
                edited = form;
              }}
            >
              <LevelField level={round?.level ?? event.level} />
              <MinutesField minutes={round?.clock?.minutes ?? event.minutes} />
              <OptionFields game={game} header={round?.header ?? ""} blank="As the event" />
            </Form>
          )}
        </Await>
      )}
      {canStart && (
        <details open={!isHead}>
          <summary>Start the clock late</summary>
          <Form action="Start the clock" about="clock" onSubmit={start}>
            <NumberField label="Minutes already gone" name="minutes" />
          </Form>
        </details>
      )}
      <div class="starts">
        {!!round?.tables && <Button onClick={openAll}>Record every table</Button>}
        {round?.clock?.running && <Button onClick={reset}>Reset the clock</Button>}
        {isHead && round && !round.clock?.running && (
          <Button onClick={remove}>Delete the round</Button>
        )}
      </div>
    </>,
  );
}
