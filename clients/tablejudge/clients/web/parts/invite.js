// Letting people in: a new token as a link and a QR code, and the tokens that stand.

import { call } from "../lib/api.js";
import { button, fill, h, svg } from "../lib/dom.js";
import { link } from "../lib/session.js";
import { roleName } from "./bar.js";
import { sheet, toast } from "./sheet.js";

/** @param {api.Match} [match] Without one, the token opens every match. */
export function invite(match) {
  /** @type {[api.Role, string][]} */
  const roles = [];
  for (const seat of match?.setup.seats ?? []) roles.push(["ROLE_SEAT", seat.name]);
  if (match) roles.push(["ROLE_TABLE_SCREEN", ""]);
  roles.push(["ROLE_SPECTATOR", ""]);
  if (!match?.setup.dealt) roles.push(["ROLE_SCRIBE", ""]);
  roles.push(["ROLE_JUDGE", ""]);
  const standing = h("div.stack");
  const list = async () => {
    const { grants } = await call("JudgeService/ListTokens", {});
    const shown = grants.filter((each) => !match || each.match === match.name);
    const row = (/** @type {api.Grant} */ grant) =>
      h(
        "li.spread",
        h(
          "span",
          roleName(grant),
          h("span.muted", ` · ${grant.match || "every match"} · ${grant.id}`),
        ),
        button(
          "Revoke",
          () => call("JudgeService/RevokeToken", { id: grant.id }).then(list),
          "small",
        ),
      );
    fill(
      standing,
      shown.length > 0 && [h("h3.label", "Already invited"), h("ul.stack", shown.map(row))],
    );
  };
  const offers = roles.map(([role, seat]) => {
    const grant = { id: "", role, seat, match: match?.name ?? "" };
    return button(roleName(grant), () => showCode(grant).then(list));
  });
  sheet(
    match ? `Invite to ${match.name}` : "Invite to every match",
    h("p.muted", "Each choice makes a new link. Whoever holds it has that role."),
    h("div.actions", offers),
    standing,
  );
  return list();
}

/** @param {api.Grant} grant */
async function showCode(grant) {
  const { token } = await call("JudgeService/GrantToken", { grant });
  const url = `${location.origin}/${link({ token })}`;
  const { rows } = await call("JoinService/EncodeQr", { text: url });
  const dark = rows.flatMap((row, y) =>
    [...row].map((bit, x) => (bit === "1" ? `M${x} ${y}h1v1h-1z` : "")),
  );
  const side = rows.length + 8;
  const text = h("input", { readonly: true, value: url, "aria-label": "Link" });
  const copy = async () => {
    text.select();
    // The clipboard API is withheld from plain HTTP.
    if (navigator.clipboard) await navigator.clipboard.writeText(url);
    else if (!document.execCommand("copy")) return;
    toast("Copied.");
  };
  sheet(
    `${roleName(grant)}${grant.match && ` of ${grant.match}`}`,
    svg(
      "svg.qr",
      { viewBox: `-4 -4 ${side} ${side}`, role: "img", "aria-label": "QR code" },
      svg("path", { d: dark.join("") }),
    ),
    h("div.typing", text, button("Copy", copy)),
    /^(localhost|127\.|\[::1\])/.test(location.hostname) &&
      h(
        "p.callout",
        "This link works only on this machine. For phones, start the service with --host.",
      ),
    h("p.muted", "It is shown only now. If it is lost, revoke it and make another."),
  );
}
