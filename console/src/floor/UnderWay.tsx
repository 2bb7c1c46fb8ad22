// The event that is being played now, on the front page.

import { useEffect } from "preact/hooks";
import { device, type Event, refusal } from "@/api";
import { Icon } from "@/design";
import { link } from "@/routing";
import { formatsOf, optionsOf } from "./setup/fields";

/** Nothing marks an event's end, so it is over once its clocks have been out for this long. */
const OVER_AFTER_MS = 2 * 60 * 60 * 1000;

export const isUnderWay = ({ rounds }: Event) =>
  rounds.some(({ clock }) => clock?.running && Number(clock.remainingMs) > -OVER_AFTER_MS);

export function UnderWay({ event }: { event: Event }) {
  const round = event.rounds.findLast((each) => each.tables);
  const [own, shared] = [round, event].map((each) => optionsOf(each?.header ?? "").get("format"));
  const format = own ?? shared;
  useEffect(() => void suggest(event, format).catch(refusal), [event.name, format]);
  return (
    <a class="button primary way" href={link({ event: event.name })}>
      <Icon name="tables" />
      <b>{event.name}</b> <small>Round {round?.number}: its tables and calls</small>
    </a>
  );
}

/** A new call starts on the event's format. It is set once, so the judge's own choice then stays. */
async function suggest({ name, game }: Event, format: string | undefined) {
  const suggested = `${name}/${format}`;
  if (device.recall("seen/format") === suggested) return;
  if ((await formatsOf(game)).some((each) => each.name === format)) device.keep("format", format);
  device.keep("seen/format", suggested);
}
