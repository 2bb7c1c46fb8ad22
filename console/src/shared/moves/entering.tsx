// Recording a line: asking for what it lacks, and where it belongs.

import { api, connected, isStaff, refusal } from "@/api";
import { Button, closeSheets, toast } from "@/design";
import { type LiveMatch, stands, toldOf } from "@/match";
import { Written } from "../log/Told";
import { askAmong, prompt } from "./choosing";
import { Supposed } from "./Supposed";

type Unasked = (line: string) => string;

/** A line is worth more than its pitch, so a slow network does not hold it up for long. */
const PATIENCE_MS = 4000;

/** What the line lacks, or null if the service could not be asked. */
async function lacking(live: LiveMatch, line: string) {
  if (!connected.value || live.outbox.lines.length) return null;
  try {
    const asked = { match: live.name, entry: live.at, line };
    return (await api.outlook.completeLine(asked, { timeoutMs: PATIENCE_MS })).offer;
  } catch (error) {
    refusal(error);
    return null;
  }
}

/** The line with all that it lacked. If the person backs out, it waits in the field. */
export async function completed(live: LiveMatch, tapped: string, unasked?: Unasked) {
  let line = tapped;
  let offer = await lacking(live, line);
  for (; offer; offer = await lacking(live, line)) {
    const [only, other] = offer.moves;
    const answer = other ? await askAmong(live, live.named(offer.title), offer.moves) : only?.line;
    if (!answer) return void (live.draft.text || live.draft.type(line));
    if (answer === line) break;
    line = answer;
  }
  return offer === null && unasked ? unasked(line) : line;
}

/** Records a line that a button made. */
export async function enterTapped(live: LiveMatch, tapped: string, unasked?: Unasked) {
  const seen = live.receipt.revision;
  const line = await completed(live, tapped, unasked);
  if (!line) return;
  const placed = await place(live, line);
  if (!placed) return;
  closeSheets();
  void live.declare(placed, seen).then((answer) => {
    // It goes in where the trigger was, so the last line on show does not change.
    if (answer?.entry?.applied && /^\w+ missed /.test(line))
      toast("The missed trigger is recorded. Its remedy is under Ruling.");
  });
}

/** The line as it is to be declared. While the board is an earlier one, the person must say when. */
export async function place(live: LiveMatch, line: string) {
  const next = live.entries?.find((each) => each.number > live.at && stands(each));
  if (!live.at || !next || !isStaff(live.caller) || /^\s*(judge|undo)\b/i.test(line)) return line;
  const inserted = `judge insert ${next.number}: ${line}`;
  // With no network it goes to the outbox untried, like any other line.
  const take = async (text: string, answer: (line: string) => void) => {
    if (connected.value) await live.check(text);
    answer(text);
  };
  return prompt<string>("Where does it belong?", (answer) => (
    <>
      <p>
        <Written live={live} line={line} />
      </p>
      <div class="box stack">
        <Supposed live={live} line={inserted} />
        <Button kind="primary" onClick={() => take(inserted, answer)}>
          Here, before “{toldOf(next)}”
        </Button>
      </div>
      <Button onClick={() => answer(line)}>At the end, as the latest play</Button>
    </>
  ));
}
