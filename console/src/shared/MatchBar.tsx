import { isHeadJudge } from "@/api";
import { type Action, Bar, Clock } from "@/design";
import { AT_AN_EVENT, type Live, type LiveMatch, titleOf, UNNAMED } from "@/match";
import { link } from "@/routing";
import { invite } from "./Invite";

export function headingOf(live: LiveMatch) {
  const { name, game, seats } = live;
  if (UNNAMED.test(name))
    return { title: seats.map((seat) => live.called(seat)).join(" v "), subtitle: game.title };
  const event = AT_AN_EVENT.exec(name)?.[1];
  return { title: titleOf(name, event), subtitle: event || game.title };
}

/** A game among friends: it began as New game, and was given no name or level. */
export function isAtHome({ name, match }: LiveMatch) {
  return !match.setup?.level && UNNAMED.exec(name)?.[1] === "Game";
}

/** The bar of any screen that shows a match. */
export function MatchBar({ live, actions }: Live & { actions?: () => Action[] }) {
  const { caller, name, docket } = live;
  const event = AT_AN_EVENT.exec(name)?.[1];
  return (
    <Bar
      {...headingOf(live)}
      caller={caller}
      role={isHeadJudge(caller) && isAtHome(live) ? "Host" : undefined}
      back={!caller.match && link({ event })}
      actions={() => [
        ...(actions?.() ?? []),
        isHeadJudge(caller) && ["Invite", () => invite(live.match)],
      ]}
    >
      {!docket.ended && <Clock told={docket.clock} when={live.when} />}
    </Bar>
  );
}
