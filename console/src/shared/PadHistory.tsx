// The life pad's history, as on paper. A judge can start the record from any point in it.

import { isJudge, type PadMark } from "@/api";
import { Button, classes, closeSheets, openSheet, seatColour, signed, timeOfDay } from "@/design";
import type { Live } from "@/match";
import { prompt } from "./moves/choosing";
import "./PadHistory.css";

/** Any turn but the first will do, since only the first has rules of its own. */
const SOME_TURN = 3;

/** The changes that count: neither an undo, nor undone. */
export function standing(marks: PadMark[] = []) {
  const undone = new Set(marks.map((each) => each.undoes));
  return marks.filter((each) => !each.undoes && !undone.has(each.entry));
}

export function PadHistory({ live }: Live) {
  const { columns = [], marks = [] } = live.docket.pad ?? {};
  const takes = isJudge(live.caller) && !live.docket.signedOff;
  const take = async (mark?: PadMark) => {
    const hasTurn = live.plays.length || live.entries?.some((e) => e.line.startsWith("set turn"));
    const seat =
      !hasTurn &&
      (await prompt<string>("Whose turn was it?", (answer) => (
        <div class="starts">
          {live.seats.map((each) => (
            <Button onClick={() => answer(each)}>{live.called(each)}</Button>
          ))}
        </div>
      )));
    if (seat === undefined) return;
    if (seat) await live.say(`set turn ${SOME_TURN} ${seat}`);
    await live.say(`judge pad ${mark?.entry ?? ""}`);
    closeSheets();
  };
  const counts = standing(marks);
  const change = (mark: PadMark) => {
    const amount = signed(mark.after - mark.before);
    if (mark.undoes) return "undo";
    return counts.includes(mark) ? amount : `${amount}, undone`;
  };
  if (!marks.length) return <p class="empty">No total has changed yet.</p>;
  return (
    <>
      {takes && (
        <Button kind="primary" onClick={() => take()}>
          Start from the present totals
        </Button>
      )}
      <table class="pad-history">
        <thead>
          <tr>
            <th>Time</th>
            {columns.map(({ seat, name }) => (
              <th class={seatColour(live.seats, seat)}>{name}</th>
            ))}
            {takes && <th>Start</th>}
          </tr>
        </thead>
        <tbody>
          {[...marks].reverse().map((mark) => (
            <tr
              key={mark.entry}
              class={classes(!mark.undoes && !counts.includes(mark) && "undone")}
            >
              <td class="muted">{timeOfDay(mark.time)}</td>
              {columns.map(({ seat }) => (
                <td class={seatColour(live.seats, seat)}>
                  {seat === mark.seat && (
                    <>
                      <b>{mark.after}</b> <small>{change(mark)}</small>
                    </>
                  )}
                </td>
              ))}
              {takes && (
                <td>
                  <Button small onClick={() => take(mark)}>
                    Before
                  </Button>
                </td>
              )}
            </tr>
          ))}
          <tr>
            <td class="muted">At first</td>
            {columns.map(({ seat, total }) => (
              <td class={seatColour(live.seats, seat)}>
                <b>{marks.find((each) => each.seat === seat)?.before ?? total}</b>
              </td>
            ))}
          </tr>
        </tbody>
      </table>
    </>
  );
}

/** For the judge's screen, where the players have kept a pad. */
export function PadButton({ live }: Live) {
  const { pad } = live.docket;
  if (!pad?.marks.length) return null;
  return (
    <Button
      small
      kind={live.plays.length ? undefined : "soft"}
      onClick={() => openSheet("The players' life pad", <PadHistory live={live} />)}
    >
      Life pad: {pad.columns.map(({ name, total }) => `${name} ${total}`).join(", ")}
    </Button>
  );
}
