// What this token opens, and the way into each area.

import { timestampMs } from "@bufbuild/protobuf/wkt";
import { useState } from "preact/hooks";
import { allGames, allMatches, api, type Grant, isStaff, type Match } from "@/api";
import {
  AwaitScreen,
  Bar,
  Button,
  classes,
  dotted,
  folded,
  Icon,
  Row,
  Rows,
  Search,
  timeOfDay,
} from "@/design";
import { Events } from "@/floor/Events";
import { isUnderWay, UnderWay } from "@/floor/UnderWay";
import { queued, titleOf } from "@/match";
import { link } from "@/routing";
import { lookUp } from "@/shared/lookup/LookUp";
import "./FrontPage.css";

const MAX_SHOWN = 100;

type Titles = (game?: string) => string | undefined;

export function FrontPage({ caller }: { caller: Grant }) {
  const unsent = [...new Set(queued().map((line) => line.match))];
  return (
    <AwaitScreen ask={() => Promise.all([allMatches(), allGames(), api.events.listEvents({})])}>
      {([matches, games, { events }]) => {
        const title: Titles = (name) => games.find((each) => each.name === name)?.title ?? name;
        const others = matches.filter(
          (match) => !events.some(({ name }) => match.name.startsWith(`${name}/`)),
        );
        // With several under way, the list below is the fairer way in.
        const underWay = events.filter(isUnderWay);
        const running = underWay.length === 1 ? underWay[0] : undefined;
        return (
          <>
            <Bar title="Tablejudge" caller={caller} />
            <main class="page">
              {unsent.map((match) => (
                <a class="callout" href={link({ match })}>
                  Unsent lines for {match}. Open it to send them.
                </a>
              ))}
              {running && <UnderWay event={running} />}
              <div class="ways">
                {isStaff(caller) && (
                  <a
                    class={classes("button way", !running && "primary")}
                    href={link({ view: "new" })}
                  >
                    <Icon name="add" />
                    <b>New call</b> <small>Two heroes, then what happened</small>
                  </a>
                )}
                <Button class="way" onClick={lookUp}>
                  <Icon name="search" />
                  <b>Look up</b> <small>A card or a rule</small>
                </Button>
                <a class="button way" href={link({ view: "back" })}>
                  <Icon name="undo" />
                  <b>Work back</b> <small>From two life totals</small>
                </a>
              </div>
              <Events caller={caller} events={events} games={games} />
              <Matches
                heading={events.length ? "Other matches" : "Matches"}
                matches={others}
                title={title}
                starts={isStaff(caller)}
              />
            </main>
          </>
        );
      }}
    </AwaitScreen>
  );
}

function Matches({
  heading,
  matches,
  title,
  starts,
}: {
  heading: string;
  matches: Match[];
  title: Titles;
  starts: boolean;
}) {
  const [sought, setSought] = useState("");
  const fitting = matches
    .filter((each) =>
      folded(each.name + titleOf(each.name) + heroes(each)).includes(folded(sought)),
    )
    .sort((a, b) => created(b) - created(a));
  return (
    <section class="stack">
      <header class="spread">
        <h2>{heading}</h2>
        {starts && (
          <a class="button small" href={link({ view: "game" })}>
            New game
          </a>
        )}
      </header>
      {matches.length > 5 && <Search onSearch={setSought} />}
      <Rows label="Matches">
        {fitting.slice(0, MAX_SHOWN).map((each) => (
          <Row
            key={each.name}
            href={link({ match: each.name })}
            title={titleOf(each.name)}
            detail={
              each.damage ||
              dotted(heroes(each), title(each.setup?.game), each.setup?.dealt && "dealt")
            }
            aside={!each.damage && begun(each)}
          />
        ))}
        {fitting.length > MAX_SHOWN && (
          <li class="empty">{fitting.length - MAX_SHOWN} more. Search to find them.</li>
        )}
        {!fitting.length && (
          <li class="empty">
            {sought ? "No match fits that." : "No match has been recorded yet."}
          </li>
        )}
      </Rows>
    </section>
  );
}

/** A damaged match has no time, and goes first so that it is seen. */
const created = (match: Match) => (match.createTime ? timestampMs(match.createTime) : Date.now());

function begun(match: Match) {
  const made = new Date(created(match));
  return made.toDateString() === new Date().toDateString()
    ? timeOfDay(match.createTime)
    : made.toLocaleDateString();
}

function heroes(match: Match) {
  return match.setup?.seats.map((seat) => seat.hero || seat.name).join(" v ") ?? "";
}
