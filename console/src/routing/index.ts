// Where the address points. It is all in the fragment, which a browser sends to nobody.

import { batch, signal } from "@preact/signals";
import { join, token } from "@/api/session";
import { leaveSheets } from "./history";

export interface Place {
  match?: string;
  event?: string;
  round?: string;
  /** With `event` and `round`, a table whose call is to be taken. */
  table?: string;
  /** Which screen, where the other fields do not say: "new" (a call), "game" or "back". */
  view?: string;
}

/** A token in the address is taken, and struck from the address bar. */
function read(): Place {
  const fields = new URLSearchParams(location.hash.slice(1));
  const given = fields.get("token");
  if (given !== null) {
    fields.delete("token");
    history.replaceState(null, "", `#${fields}`);
  }
  if (given || token.value) join(given || token.value);
  return Object.fromEntries(fields);
}

export const place = signal(read());

addEventListener("hashchange", () =>
  batch(() => {
    place.value = read();
  }),
);

/** For an `href`. */
export function link(to: Place & { token?: string } = {}) {
  return `#${new URLSearchParams(Object.entries(to).filter(([, value]) => value))}`;
}

/** With `replace`, Back skips the present screen, as it should a form that has been sent. */
export async function navigate(to: Place, { replace = false } = {}) {
  await leaveSheets();
  if (replace) location.replace(link(to));
  else location.assign(link(to));
}
