// Cards. A colour is always shown with its pips or its word too.

import { h } from "../lib/dom.js";
import { icon } from "./icon.js";

const PIPS = new Map([
  ["red", 1],
  ["yellow", 2],
  ["blue", 3],
]);
const SYMBOLS = new Map([
  ["p", "power"],
  ["d", "defense"],
  ["h", "life"],
  ["r", "●"],
  ["i", "intellect"],
]);

/** @param {string} name As the notation has it, such as "Snatch (red)". */
function read(name) {
  const [, title, colour] = /^(.*) \((red|yellow|blue)\)$/.exec(name) ?? ["", name, ""];
  return { title, colour };
}

/** @param {string} colour */
function pips(colour) {
  const dots = Array.from({ length: PIPS.get(colour) ?? 0 }, () => h("i"));
  return h(`span.pips.${colour}`, { role: "img", "aria-label": `(${colour})` }, dots);
}

/**
 * A name in a button or a list.
 * @param {string} name
 */
export function cardName(name) {
  const { title, colour } = read(name);
  return colour ? [title, " ", pips(colour)] : title;
}

/**
 * @param {Pick<api.Card, "name"> & Partial<api.Card>} shown
 * @param {() => unknown} onclick
 */
export function card({ name, traits = {}, notes = [] }, onclick) {
  if (name === "?" || /^an? unknown/.test(name)) return back();
  const { title, colour } = read(name);
  const numbers = ["cost", "power", "defense"].flatMap((e) =>
    traits[e] ? `${e} ${traits[e]}` : [],
  );
  const kind = traits.value && `${traits.kind} ${traits.value}`.toLowerCase();
  return h(
    `button.card.${colour}`,
    { type: "button", onclick, "aria-label": [name, ...numbers, ...notes].join(", ") },
    h("span.strip", colour && pips(colour), traits.cost && h("b.cost", traits.cost)),
    h("span.name", title),
    notes.length > 0 && h("span.note", notes.join(", ")),
    h(
      "span.foot",
      h(
        "span",
        traits.power ? [icon("power"), traits.power] : kind !== title.toLowerCase() && kind,
      ),
      h("span", traits.defense && [traits.defense, icon("defense")]),
    ),
  );
}

/** @param {number} [count] */
export function back(count = 1) {
  const label = count === 1 ? "An unseen card" : `${count} unseen cards`;
  return h("span.card.back", { role: "img", "aria-label": label }, count > 1 && h("b", count));
}

/** @param {api.Card} shown */
export function printed({ traits, notes }) {
  const { types, text, ...numbers } = traits;
  const spelt = (/** @type {string} */ row) =>
    row.replace(/(\d?)\{(\w)\}/g, (whole, digit, letter) =>
      SYMBOLS.has(letter) ? `${digit && `${digit} `}${SYMBOLS.get(letter)}` : whole,
    );
  // Catalogues put keywords between double asterisks.
  const marked = (/** @type {string} */ row) =>
    row.split("**").map((part, at) => (at % 2 ? h("b", part) : part));
  const sorted = Object.entries(numbers).sort(([a], [b]) => a.localeCompare(b));
  return h(
    "div.stack",
    types && h("p.muted", types),
    h(
      "dl.traits",
      sorted.map(([name, value]) => h("div", h("dt", name), h("dd", value))),
    ),
    text &&
      h(
        "div.printed",
        text.split("\n").map((row) => h("p", marked(spelt(row)))),
      ),
    notes.length > 0 &&
      h(
        "p",
        notes.map((note) => h("span.tag", note)),
      ),
  );
}
