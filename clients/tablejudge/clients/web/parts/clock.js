// A round's or a table's clock, counted down on this device between the service's words.

import { h } from "../lib/dom.js";
import { icon } from "./icon.js";

/** @param {number} ms */
function face(ms) {
  const seconds = Math.abs(Math.ceil(ms / 1000));
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  return ms <= -1000 ? `${time} over` : time;
}

/**
 * Only time that has passed is taken from this device, so its own clock may be set wrong.
 * @param {api.Clock | undefined} told
 * @param {number} when When it was told, by `Date.now`.
 */
export function clock(told, when) {
  if (!told?.minutes) return false;
  const ends = when + Number(told.remainingMs);
  const left = told.running ? ends - Date.now() : Number(told.remainingMs);
  return h(
    `span.clock.${left <= 0 ? "over" : ""}.${told.running ? "" : "muted"}`,
    { role: "timer" },
    icon("clock"),
    h("time", { "data-ends": told.running && ends }, face(left)),
    told.extensionMinutes > 0 && h("small", `+${told.extensionMinutes}`),
  );
}

setInterval(() => {
  for (const each of document.querySelectorAll("time[data-ends]")) {
    const left = Number(each.getAttribute("data-ends")) - Date.now();
    each.textContent = face(left);
    each.parentElement?.classList.toggle("over", left <= 0);
  }
}, 1000);
