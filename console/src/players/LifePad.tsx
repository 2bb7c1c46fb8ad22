// The life pad: a large total facing each player, with the clock and the history between them.

import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { connected, device, type PadColumn } from "@/api";
import {
  type Action,
  Button,
  Clock,
  classes,
  closeSheets,
  counted,
  Icon,
  isTimeUp,
  openSheet,
  seatColour,
  signed,
} from "@/design";
import type { Live } from "@/match";
import { askNumber } from "@/shared/moves/choosing";
import { PadHistory, standing } from "@/shared/PadHistory";
import { CallJudge, reporting } from "./CallJudge";
import "./LifePad.css";
import { type Marks, marksOf } from "./marks";
import { TableNews } from "./TableNews";

const TRAIL = 5;

/** A laptop stands at the table's side, and anything else lies between the players. */
const standsUp = matchMedia("(hover: hover) and (orientation: landscape)").matches;
const facing = signal(device.recall<boolean>("facing") ?? !standsUp);

/** For the screen's menu. */
export function turning(): Action {
  const turn = () => {
    facing.value = !facing.value;
    device.keep("facing", facing.value);
  };
  return [facing.value ? "Turn all totals one way" : "Turn a total to each player", turn];
}

export function LifePad({ live }: Live) {
  const marks = marksOf(live);
  useEffect(stayAwake, []);
  const all = marks.pad?.columns ?? [];
  const own = all.find((each) => each.seat === live.caller.seat) ?? all[0];
  // The near side is the holder's own, or else the first seat's.
  const columns = [...all.filter((each) => each === own), ...all.filter((each) => each !== own)];
  const near = Math.ceil(columns.length / 2);
  const side = (some: PadColumn[], far: boolean) => (
    <div class={classes("pad-side", far && "far")}>
      {some.map((each) => (
        <Total key={each.seat} live={live} marks={marks} column={each} />
      ))}
    </div>
  );
  const { ended } = live.docket;
  const isDecided = live.game.score === "life" && all.some((each) => marks.total(each.seat) <= 0);
  const isDue = isDecided || isTimeUp(live.docket.clock, live.when);
  const report = (isDue ? !live.dispute?.reportedWinner : !live.dispute) && reporting(live);
  const history = () => {
    void marks.send();
    openSheet(
      "History",
      <>
        <Undo live={live} marks={marks} />
        <PadHistory live={live} />
      </>,
    );
  };
  return (
    <div class={classes("pad", facing.value && "facing")}>
      {side(columns.slice(0, near), false)}
      <div class="pad-middle">
        <Button onClick={history}>History</Button>
        {!ended && <Clock told={live.docket.clock} when={live.when} />}
        <CallJudge live={live} before={() => marks.send()} />
        {report && (
          <Button
            kind={isDue ? "primary" : undefined}
            small={!isDue}
            class="pad-report"
            onClick={report[1]}
          >
            {report[0]}
          </Button>
        )}
        <TableNews live={live} />
        {!connected.value && marks.unsent > 0 && (
          <small role="status">{counted(marks.unsent, "change")} kept on this device</small>
        )}
      </div>
      {side(columns.slice(near), true)}
    </div>
  );
}

/** The history is evidence, so an undo is one more change in it. */
function Undo({ live, marks }: Live & { marks: Marks }) {
  const last = standing(marks.pad?.marks).at(-1);
  // While a change is unsent, the history does not have the last one.
  if (!last || marks.pad?.closed || marks.unsent) return null;
  const undo = () => {
    marks.set(last.seat, last.before);
    closeSheets();
  };
  return (
    <Button onClick={undo}>
      Undo the last change: {live.called(last.seat)} back to {last.before}
    </Button>
  );
}

function Total({ live, marks, column }: Live & { marks: Marks; column: PadColumn }) {
  const { seat, name, recorded } = column;
  const [total, gathered, unit] = [marks.total(seat), marks.gathered(seat), live.game.score];
  const trail = standing(marks.pad?.marks)
    .filter((each) => each.seat === seat)
    .slice(-TRAIL);
  const isOpen = !marks.pad?.closed;
  const step = (change: number) =>
    isOpen && (
      <Button
        repeats
        class={change < 0 ? "pad-less" : "pad-more"}
        aria-label={`${name} ${change < 0 ? "loses" : "gains"} 1 ${unit}`}
        onClick={() => marks.tap(seat, change)}
      >
        <Icon name={change < 0 ? "minus" : "add"} />
      </Button>
    );
  const retype = async () => {
    const amount = await askNumber(`${name}'s ${unit}`);
    if (amount !== undefined) marks.set(seat, amount);
  };
  return (
    <section class={classes("pad-total", seatColour(live.seats, seat))} aria-label={name}>
      {step(-1)}
      {step(1)}
      <h2>
        {isOpen ? (
          <Button kind="plain" aria-label={`Set ${name}'s ${unit}`} onClick={retype}>
            {name}
          </Button>
        ) : (
          name
        )}
      </h2>
      <output aria-label={`${name}'s ${unit}`}>{total}</output>
      <p class="pad-trail">
        {gathered ? (
          <b>{signed(gathered)}</b>
        ) : isOpen && recorded !== undefined && recorded !== total ? (
          <Button small onClick={() => marks.set(seat, recorded)}>
            Take the record's {recorded}
          </Button>
        ) : (
          trail.map(({ entry, before }) => <s key={entry}>{before}</s>)
        )}
      </p>
    </section>
  );
}

/** Browsers allow this only over HTTPS, and let the lock go whenever the page is hidden. */
function stayAwake() {
  const left = new AbortController();
  const hold = async () => {
    const lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
    left.signal.addEventListener("abort", () => lock?.release());
  };
  document.addEventListener("visibilitychange", hold, { signal: left.signal });
  void hold();
  return () => left.abort();
}
