import { signal } from "@preact/signals";
import type { Clock as Told } from "@/api";
import "./Clock.css";
import { Icon } from "./Icon";
import { classes } from "./words";

/** Whatever reads this is drawn again each second. */
export const tick = signal(0);
setInterval(() => tick.value++, 1000);

function face(ms: number) {
  const seconds = Math.abs(Math.ceil(ms / 1000));
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return ms <= -1000 ? `${time} over` : time;
}

/** Whoever calls this is drawn again each second while the clock runs. */
export function isTimeUp(told: Told | undefined, when: number) {
  if (!told?.running || !told.minutes) return false;
  tick.value;
  return Date.now() - when >= told.remainingMs;
}

/**
 * A round's or a table's clock. `when` is when the service told it, by `Date.now`. Only the time
 * since then is taken from this device, so its own clock may be set wrong.
 */
export function Clock({ told, when }: { told: Told | undefined; when: number }) {
  if (!told?.minutes) return null;
  // Reading the signal has a running clock drawn again each second.
  if (told.running) tick.value;
  const left = Number(told.remainingMs) - (told.running ? Date.now() - when : 0);
  return (
    <span class={classes("clock", left <= 0 && "over", !told.running && "muted")} role="timer">
      <Icon name="clock" />
      <time>{face(left)}</time>
      {told.extensionMinutes > 0 && <small>+{told.extensionMinutes}</small>}
    </span>
  );
}
