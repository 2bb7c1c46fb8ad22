import { api, type Infraction, type Rule } from "@/api";
import { Await, Bullets, Button, Callout, capital, openSheet, printed } from "@/design";
import "./lookup.css";

export function openRule(citation: string) {
  openSheet(
    citation,
    <Await ask={() => api.lookup.getRule({ citation })}>
      {({ rule, parent, subrules, others, source, infraction }) => (
        <>
          <small>{rule.place}</small>
          {infraction && <InBrief infraction={infraction} />}
          {parent && (
            <div class="muted">
              <RuleText rule={parent} />
            </div>
          )}
          <RuleText rule={rule} />
          {subrules.map((each) => (
            <RuleText rule={each} />
          ))}
          <Citations all={others.map((each) => each.citation)} />
          <small>{source}</small>
        </>
      )}
    </Await>,
  );
}

function InBrief({ infraction: { title, level, circumstances, fix } }: { infraction: Infraction }) {
  return (
    <Callout advice title={`${title}, in brief`}>
      <p>
        <b>Penalty.</b> {capital(level)}, for a first offence at Competitive level.
      </p>
      <Bullets items={circumstances.map((each) => `${capital(each.summary)}: ${each.level}.`)} />
      {fix && (
        <p>
          <b>Remedy.</b> {fix}
        </p>
      )}
    </Callout>
  );
}

export function RuleText({ rule }: { rule: Rule }) {
  return (
    <section class="rule">
      <h3>
        <Button kind="plain" onClick={() => openRule(rule.citation)}>
          {rule.citation} {rule.title}
        </Button>
      </h3>
      {rule.text.split("\n").map((row) => (
        <p>{printed(row)}</p>
      ))}
      <Citations all={rule.references} />
    </section>
  );
}

function Citations({ all }: { all: string[] }) {
  if (!all.length) return null;
  return (
    <div class="wrap">
      {all.map((each) => (
        <Button small onClick={() => openRule(each)}>
          {each}
        </Button>
      ))}
    </div>
  );
}
