// Stepping through the match. The label is always that of the board that is on show.

import { api } from "@/api";
import { Button, capital, classes, closeSheets, IconButton, openSheet, Row, Rows } from "@/design";
import { type Live, type LiveMatch, stands } from "@/match";
import { Told } from "@/shared/log/Told";

export function Timeline({ live }: Live) {
  const stops =
    live.entries
      ?.filter((each) => each.number === 1 || (stands(each) && each.applied))
      .map((each) => each.number) ?? [];
  const last = stops.length - 1;
  const place = live.heading ? stops.findLastIndex((each) => each <= live.heading) : last;
  const go = (to: number) => live.goTo(to >= last ? 0 : (stops[to] ?? 0));
  const shown = live.entries?.[live.at - 1];
  return (
    <div class={classes("timeline", (live.at || live.looking) && "elsewhen")}>
      <div class="track">
        <IconButton
          small
          repeats
          icon="back"
          label="Earlier"
          disabled={place < 1}
          onClick={() => go(place - 1)}
        />
        <input
          type="range"
          aria-label="Timeline"
          min={0}
          max={Math.max(last, 1)}
          value={last < 1 ? 1 : place}
          disabled={last < 1}
          aria-valuetext={live.at ? `after line ${live.lineNumber(live.at)}` : "now"}
          onInput={(event) => go(event.currentTarget.valueAsNumber)}
        />
        <IconButton
          small
          repeats
          icon="next"
          label="Later"
          disabled={!live.heading}
          onClick={() => go(place + 1)}
        />
      </div>
      {(shown || live.looking) && (
        <p class="spread" role="status">
          <span>
            {live.looking && <b>Hidden cards are on show. </b>}
            {shown && (
              <>
                <b>
                  After line {live.lineNumber(shown.number)}
                  {shown.abandoned && ", since taken back"}:
                </b>{" "}
                <Told live={live} entry={shown} />
              </>
            )}
          </span>
          <Button small onClick={() => live.goTo(0)}>
            {shown ? "Back to now" : "Hide them"}
          </Button>
        </p>
      )}
    </div>
  );
}

export async function goToTurn(live: LiveMatch) {
  const { stretches } = await api.inquiry.getOutline({ match: live.name });
  const go = (entry: number) => {
    closeSheets();
    return live.goTo(entry);
  };
  openSheet(
    "Go to a turn",
    stretches.length ? (
      <Rows>
        {stretches.map((each) => (
          <Row
            title={
              each.depth ? <span class="muted">{capital(each.name)}</span> : capital(each.name)
            }
            detail={live.named(each.title)}
            onClick={() => go(each.last)}
          />
        ))}
      </Rows>
    ) : (
      <p class="empty">No turn has been recorded yet.</p>
    ),
  );
}
