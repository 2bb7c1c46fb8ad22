// Choosing a penalty, with the one that the game's guide suggests.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import {
  api,
  type Infraction,
  type ListInfractionsResponse,
  type Penalty,
  Problem,
  type Suggestion,
} from "@/api";
import {
  Await,
  Bullets,
  Button,
  Callout,
  type Choice,
  capital,
  dotted,
  Form,
  openSheet,
  Pending,
  type Said,
  Segments,
  Select,
  TextField,
  timeOfDay,
  toast,
  useAnswer,
} from "@/design";
import { clause, inLine, type Live, type LiveMatch } from "@/match";
import { Cited } from "../Cited";
import { proposed } from "./saying";

const MOST_OFFERED = 4;

export type Offence = Record<"who" | "infraction" | "circumstance", string>;

interface Penalising {
  game: string;
  action: string;
  people: Choice[];
  /** Lets the judge find a player who is not among `people`. */
  findOther?: (then: (other: Choice) => void) => void;
  /** The penalty that this one replaces, to fill the form with. */
  was?: Pick<Penalty, "infraction" | "circumstance" | "level" | "reason">;
  suggest: (offence: Offence) => Promise<Suggestion>;
  give: (offence: Offence, level: string, reason: string, said: Said) => Promise<unknown>;
  /** What tells this form's draft from another's. */
  about?: string;
  /** Further fields. */
  more?: ComponentChildren;
}

/** The guide names an intellect penalty by its usual turns, and the head judge may give others. */
export function levelChoices(levels: string[], chosen: string) {
  const all = levels.flatMap((each) =>
    /^IP\d/.test(each) ? ["IP1", "IP2", "IP3", "IP4", "IP5"] : each,
  );
  return [...new Set([...all, chosen])].map((each) => [each, capital(each)] as const);
}

export function choosePenalty(about: Penalising) {
  openSheet(
    "Penalty",
    <Await ask={() => api.rulings.listInfractions({ game: about.game })}>
      {(guide) => <PenaltyForm {...about} guide={guide} />}
    </Await>,
  );
}

function PenaltyForm({
  game,
  about,
  more,
  action,
  people,
  findOther,
  was,
  suggest,
  give,
  guide,
}: Penalising & { guide: ListInfractionsResponse }) {
  // Nobody is preselected, unless the judge has already picked the one player.
  const only = people.length === 1 && !findOther ? people[0]?.[0] : undefined;
  const [other, setOther] = useState<Choice>();
  const [offence, setOffence] = useState<Offence>({
    who: only ?? "",
    infraction: was?.infraction ?? "",
    circumstance: was?.circumstance ?? "",
  });
  const change = (part: Partial<Offence>) => setOffence((had) => ({ ...had, ...part }));
  const isWhole = !!offence.who && !!offence.infraction;
  const advice = useAnswer(async () => (isWhole ? suggest(offence) : undefined), [offence]);
  const { infractions } = guide;
  const circumstances =
    infractions.find((each) => each.name === offence.infraction)?.circumstances ?? [];
  const level = advice.value?.level ?? was?.level ?? "warning";
  const take = (found: Choice) => {
    if (!people.some(([who]) => who === found[0])) setOther(found);
    change({ who: found[0] });
  };
  const submit = (said: Said) => {
    if (!offence.who) throw new Problem("Choose the player.");
    if (infractions.length && !advice.value) throw new Problem("Wait for the suggestion.");
    // An account is worth keeping, unlike a search, but is no reason to depart from the suggestion.
    const isNote = said("happened").split(" ").length > 2 && said("level") === advice.value?.level;
    const reason = said("reason") || (isNote ? said("happened") : "");
    return give({ ...offence, infraction: said("infraction") }, said("level"), reason, said);
  };
  return (
    <Form action={action} about={about} onSubmit={submit}>
      <div class="penalty-players">
        <Segments
          label="Player"
          name="who"
          required
          choices={other ? [...people, other] : people}
          chosen={offence.who}
          onChoose={(who) => change({ who })}
        />
        {findOther && (
          <Button onClick={() => findOther(take)}>
            {people.length || other ? "Other" : "Find the player"}
          </Button>
        )}
      </div>
      {infractions.length ? (
        <InfractionField
          game={game}
          all={infractions}
          first={was?.infraction}
          choose={(infraction) => change({ infraction, circumstance: "" })}
        />
      ) : (
        <TextField label="Infraction" name="infraction" defaultValue={was?.infraction} required />
      )}
      {circumstances.length > 0 && (
        <Segments
          key={offence.infraction}
          label="Does any of this apply? It changes the penalty."
          name="circumstance"
          chosen={offence.circumstance}
          choices={[
            ["", "No, the usual case"],
            ...circumstances.map((each) => [each.name, capital(each.summary)] as const),
          ]}
          onChoose={(circumstance) => change({ circumstance })}
        />
      )}
      {isWhole &&
        (advice.value ? <Suggested suggestion={advice.value} /> : <Pending answer={advice} />)}
      {(advice.value || !infractions.length) && (
        <Select
          label="Penalty"
          name="level"
          choices={levelChoices((advice.value ?? guide).levels, level)}
          chosen={level}
        />
      )}
      <TextField
        label={
          advice.value?.needsHeadJudge
            ? "What happened, for the head judge"
            : `Note${infractions.length ? ", or why you depart from the suggestion" : ""}`
        }
        name="reason"
        defaultValue={was?.reason}
      />
      {more}
    </Form>
  );
}

/** Typing initials or what happened puts the likeliest few in place of the whole list. */
function InfractionField(props: {
  game: string;
  all: Infraction[];
  /** It is chosen until something is typed. */
  first?: string;
  choose: (name: string) => void;
}) {
  const { game, all, choose } = props;
  const [query, setQuery] = useState("");
  const [first, setFirst] = useState(props.first);
  const found = useAnswer(
    async () => (query ? (await api.rulings.listInfractions({ game, query })).infractions : []),
    [query],
  );
  const offered = query ? (found.latest ?? []).slice(0, MOST_OFFERED) : [];
  const only = query && found.value?.length === 1 ? found.value[0]?.name : undefined;
  useEffect(() => void (only && choose(only)), [only, query]);
  const field = { label: "Infraction", name: "infraction", required: true, onChoose: choose };
  const choices = (some: Infraction[]) => some.map((each) => [each.name, each.title] as const);
  return (
    <>
      <TextField
        label="What happened, or its initials"
        name="happened"
        placeholder="extra card, GRV"
        onInput={(event) => {
          const typed = event.currentTarget.value.trim();
          if (typed === query) return;
          choose("");
          setFirst(undefined);
          setQuery(typed);
        }}
      />
      {offered.length ? (
        <Segments key={query} {...field} choices={choices(offered)} chosen={only} />
      ) : (
        <Select
          key={query}
          {...field}
          chosen={first}
          choices={[["", "Choose…"], ...choices(all)]}
        />
      )}
    </>
  );
}

function Suggested({
  suggestion: { level, working, fix, rule, needsHeadJudge },
}: {
  suggestion: Suggestion;
}) {
  return (
    <Callout
      advice
      title={
        <>
          Suggested: {level}
          <Cited rule={rule} />
        </>
      }
    >
      <Bullets items={working} />
      {fix && (
        <p>
          <b>Remedy.</b> {fix}
        </p>
      )}
      {needsHeadJudge && (
        <p>
          <b>The head judge must confirm it.</b>
        </p>
      )}
    </Callout>
  );
}

export function penalise(live: LiveMatch) {
  choosePenalty({
    game: live.game.name,
    action: live.dispute ? "Propose this penalty" : "Give this penalty",
    people: live.seats.map((seat) => [seat, live.called(seat)]),
    suggest: async ({ who, ...offence }) =>
      (await api.rulings.suggestPenalty({ match: live.name, seat: who, ...offence })).suggestion,
    async give({ who, infraction, circumstance }, level, reason) {
      const more =
        clause("level", level) + clause("circumstance", circumstance) + clause("reason", reason);
      await live.say(
        proposed(
          live,
          `judge penalty ${who} ${inLine(infraction).replace(/[\s;+#]+/g, "-")}${more}`,
        ),
      );
      const stored = live.docket.penalties.at(-1);
      if (stored && !live.dispute)
        toast(
          `${live.called(stored.seat)}: ${stored.level}, for ${stored.infraction.replaceAll("-", " ")}.`,
        );
    },
  });
}

export function Penalties({ live }: Live) {
  const one = (each: Penalty) => (
    <li>
      <p>
        <span>{each.seat ? live.called(each.seat) : each.player}</span>
        <b>{capital(each.level)}</b>
      </p>
      <div class="muted">
        {dotted(
          capital(each.infraction.replaceAll("-", " ")),
          each.circumstance,
          each.deferred && "served in the next match",
          each.carried && "carried in",
          timeOfDay(each.time),
        )}
      </div>
      {each.reason && <div>{each.reason}</div>}
    </li>
  );
  return (
    <ol class="workings" aria-label="Penalties">
      {live.docket.penalties.map(one)}
    </ol>
  );
}
