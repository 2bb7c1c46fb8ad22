// A rewind, previewed as a checklist with its warnings.

import { useState } from "preact/hooks";
import { api, type PreviewRewindResponse, Problem } from "@/api";
import {
  Bullets,
  Callout,
  Check,
  capital,
  Form,
  openSheet,
  Pending,
  type Said,
  TextField,
  toast,
  useAnswer,
} from "@/design";
import { clause, type Live, type LiveMatch, toldOf } from "@/match";
import { EntrySelect, proposed, suspect } from "./saying";

export function rewind(live: LiveMatch, entry = suspect(live)) {
  if (!entry) throw new Problem("No play has been recorded yet.");
  openSheet("Rewind", <Rewind live={live} first={entry} />);
}

function Rewind({ live, first }: Live & { first: number }) {
  const [entry, setEntry] = useState(String(first));
  const preview = useAnswer(
    () => api.inquiry.previewRewind({ match: live.name, entry }),
    [entry, live.receipt.revision],
  );
  const seen = preview.value;
  const submit = async (said: Said) => {
    if (!seen) throw new Problem("Wait for the preview.");
    await live.refresh();
    if (seen.receipt.revision !== live.receipt.revision)
      throw new Problem("The match has moved on, so this is a new preview. Check it again.");
    const more = clause("repair", said("repair")) + clause("reason", said("reason"));
    await live.say(proposed(live, `judge rewind ${seen.entry}${more}`), seen.receipt.revision);
    if (!live.dispute) toast(`Play is back to just before line ${live.lineNumber(seen.entry)}.`);
  };
  return (
    <Form action={live.dispute ? "Propose this rewind" : "Rewind"} about={first} onSubmit={submit}>
      <EntrySelect
        live={live}
        label="To just before"
        name="entry"
        chosen={first}
        onChoose={setEntry}
      />
      {seen ? <Checklist live={live} seen={seen} /> : <Pending answer={preview} />}
      {seen?.needsRepair && (
        <fieldset>
          <legend>{seen.needsRepair}</legend>
          {seen.repairs.map(({ name, summary }) => (
            <Check type="radio" name="repair" value={name} required>
              {capital(summary)}
            </Check>
          ))}
        </fieldset>
      )}
      <TextField label="Reason" name="reason" />
    </Form>
  );
}

export function Checklist({
  live,
  seen: { takenBack, instructions, crossings, knowledge },
}: Live & {
  seen: PreviewRewindResponse;
}) {
  const warnings = [
    ...crossings.map((each) => `${capital(each.text)} (line ${live.lineNumber(each.entry)})`),
    ...knowledge.flatMap(({ seat, facts }) =>
      facts.map((fact) => `${live.called(seat)} now knows: ${live.named(fact)}`),
    ),
  ];
  return (
    <>
      {warnings.length > 0 && (
        <Callout title="This cannot be forgotten">
          <Bullets items={warnings} />
        </Callout>
      )}
      <section>
        <h3 class="label">At the table, in this order</h3>
        <ol aria-label="Checklist">
          {instructions.map(({ text }) => (
            <li>
              <Check>{capital(live.named(text))}</Check>
            </li>
          ))}
        </ol>
        {!instructions.length && <p class="muted">Nothing has to move.</p>}
      </section>
      <section>
        <h3 class="label">Takes back</h3>
        <ol>
          {takenBack.map((each) => (
            <li>
              <span class="number">{live.lineNumber(each.number)}</span> {toldOf(each)}
            </li>
          ))}
        </ol>
      </section>
    </>
  );
}
