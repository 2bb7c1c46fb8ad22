// An event's files, rounds, judges and settings.

import { api, type Event, isHeadJudge, Level, type Round } from "@/api";
import {
  Button,
  Check,
  capital,
  counted,
  dotted,
  Form,
  openSheet,
  plain,
  Row,
  Rows,
  type Said,
  TextField,
  toast,
} from "@/design";
import { inviteJudge, rename } from "@/shared/Invite";
import { Latest } from "../Latest";
import type { Floor, OnFloor } from "../live";
import { printCodes } from "../tables/codes";
import { formatTitle } from "../words";
import { Exports } from "./Exports";
import { FormatField, LevelField, MinutesField, minutesOf, optionsOf } from "./fields";
import { importFiles } from "./Import";
import { openRound } from "./RoundSheet";

export const lengthOf = (minutes = 0) => (minutes ? counted(minutes, "minute") : "untimed");

export function Setup({ floor }: OnFloor) {
  const event = floor.event.value;
  const isHead = isHeadJudge(floor.caller);
  const ownFormat = ({ header }: Round) => {
    const own = optionsOf(header).get("format");
    return own && own !== optionsOf(event.header).get("format") && formatTitle(own);
  };
  const round = (each: Round) => (
    <Row
      key={each.number}
      title={`Round ${each.number}`}
      detail={dotted(
        capital(plain(Level, each.level)),
        lengthOf(each.clock?.minutes),
        ownFormat(each),
      )}
      aside={each.tables ? counted(each.tables, "table") : "Not paired"}
      onClick={() => openRound(floor, each.number)}
    />
  );
  const next = (event.rounds.at(-1)?.number ?? 0) + 1;
  return (
    <div class="stack floor-narrow">
      {isHead && (
        <div class="pairs">
          <Button kind="primary" onClick={() => importFiles(floor)}>
            Import
          </Button>
          <Button kind="soft" onClick={inviteJudge}>
            Judges
          </Button>
        </div>
      )}
      {isHead && floor.current > 0 && (
        <Button onClick={() => printCodes(floor, floor.current)}>Print the players' codes</Button>
      )}
      <header class="spread floor-heading">
        <h2>Rounds</h2>
        {isHead && (
          <Button small onClick={() => openRound(floor, next)}>
            Set up round {next}
          </Button>
        )}
      </header>
      <Rows label="Rounds">{event.rounds.map(round)}</Rows>
      <h2 class="floor-heading">Settings</h2>
      <Latest floor={floor} ask={() => api.join.getCaller({})}>
        {({ grant }) => (
          <Rows label="Settings">
            <Row
              title="The event"
              detail={settingsOf(event)}
              onClick={isHead ? () => changeSettings(floor) : undefined}
            />
            <Row
              title="Your name"
              detail={grant.name || "Not given, so calls and penalties show your role"}
              onClick={
                isHead || !grant.name ? () => rename(grant, () => floor.refresh()) : undefined
              }
            />
          </Rows>
        )}
      </Latest>
      <h2 class="floor-heading">Export</h2>
      <Exports floor={floor} />
    </div>
  );
}

function optionOf(line: string) {
  const option = line.slice("option ".length);
  return option.startsWith("format: ") ? formatTitle(option.slice("format: ".length)) : option;
}

function settingsOf({ level, minutes, timeZone, openRecords, header }: Event) {
  const options = header.split("\n").filter((line) => line.startsWith("option "));
  return dotted(
    capital(plain(Level, level)),
    lengthOf(minutes),
    ...options.map(optionOf),
    `times in ${timeZone}`,
    openRecords && "open records",
  );
}

export function changeSettings(floor: Floor) {
  const was = floor.event.peek();
  const save = async (said: Said, fields: FormData) => {
    const { event } = await api.events.updateEvent({
      event: was.name,
      level: Number(said("level")),
      // Left as it was, a format's usual length follows the format.
      minutes: minutesOf(said) === was.minutes ? undefined : minutesOf(said),
      timeZone: said("zone"),
      openRecords: !!said("open"),
      format: fields.has("option format") ? said("option format") : undefined,
    });
    floor.refresh();
    toast(settingsOf(event));
  };
  openSheet(
    "The event",
    <Form action="Save" onSubmit={save}>
      <p class="muted">
        Level and minutes are for rounds to come. Change a paired round in its own row.
      </p>
      <FormatField
        game={was.game}
        header={was.header}
        blank="Not set"
        hint="Decklists are checked afresh. If you leave the minutes at the old format's usual length, every round that has not started takes the new one's. Open tables keep their format."
      />
      <LevelField level={was.level} />
      <MinutesField minutes={was.minutes} />
      <TextField label="Time zone" name="zone" defaultValue={was.timeZone} required />
      <Check name="open" defaultChecked={was.openRecords}>
        Open records: players see a live log, and spectators see a signed-off match's decks
      </Check>
    </Form>,
  );
}
