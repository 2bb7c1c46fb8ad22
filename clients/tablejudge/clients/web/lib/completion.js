// What can come next in a line, worked out from the usages that the game describes itself with.

import { folded } from "./words.js";

const MOST = 40;
const PREAMBLE = /^\s*(judge\s+(amend|insert|propose)\b[^:]*:\s*)?(\[[^\]]*\]\s*)?/i;
const NUMBERS = ["N", "DIE", "DICE", "WOUNDS", "REF", "REQUEST", "MINUTES"];
const FREE_TEXT = ["TEXT", "LINE", "POINTS", "X,Y", "MSS"];

/**
 * @typedef {object} Offer
 * @property {string} label
 * @property {string} line The whole line, once it is taken.
 * @property {"seat" | "word" | "card" | "digit" | "clause"} kind
 * @property {string} [note]
 */

/**
 * @typedef {object} Known
 * @property {api.Game} game
 * @property {api.State} state
 * @property {api.Grant} caller
 * @property {Record<string, string[]>} slots The words for further slots, such as INFRACTION.
 * @property {string[]} names Every name that the match can use.
 * @property {(seat: string) => string[]} likely The names that a seat has had to do with.
 */

/**
 * @param {string} line
 * @param {Known} known
 * @returns {{offers: Offer[], verb?: api.Verb}}
 */
export function complete(line, known) {
  const [head, ...clauses] = line.replace(PREAMBLE, "").split(";");
  const words = head.split(/ +/);
  const seats = known.state.seats.map((seat) => seat.name);
  const first = words.length > 1 || clauses.length ? folded(words[0]) : "";
  const actor = [...seats, "judge"].find((each) => folded(each) === first) ?? "";
  const verbs = verbsOf(actor, known);
  const [said = "", ...objects] = words.slice(actor ? 1 : 0);
  const next = new Next(line, known, actor);
  if (!objects.length && !clauses.length) {
    const { seat, role } = known.caller;
    if (!actor) next.words(said, seat ? [seat] : seats, "seat");
    for (const { name, usage, summary } of verbs)
      next.words(said, [usage.includes(`${name}:`) ? `${name}:` : name], "word", summary);
    if (!actor && role !== "ROLE_SEAT") next.words(said, ["judge"]);
    return { offers: next.offers };
  }
  const meant = verbs.filter((each) => [each.name, ...each.aliases].includes(said.toLowerCase()));
  const [verb] = meant;
  if (!verb) return { offers: [] };
  const named = [...(verb.seatClauses ? seats : []), ...verb.clauses];
  const clause = clauses.at(-1)?.trimStart().split(/ +/);
  if (clause?.length === 1) {
    next.words(clause[0], named);
  } else {
    const forms = clause
      ? clauseForms(verb, clause[0], seats)
      : meant.flatMap((each) => headForms(each));
    const typed = clause ? clause.slice(1) : objects;
    for (const form of forms) next.within(form, typed);
    const used = clauses.map((each) => each.trim().split(" ")[0]);
    const bare = forms.some((form) => !form.length);
    if (!/[+;]\s*$/.test(line) && (bare || typed[0]))
      next.clauses(named.filter((each) => !used.includes(each)));
  }
  return { offers: next.offers, verb };
}

/**
 * @param {string} actor
 * @param {Known} known
 */
function verbsOf(actor, { game, caller }) {
  const speaker = actor === "judge" ? "SPEAKER_JUDGE" : actor ? "SPEAKER_SEAT" : "SPEAKER_TABLE";
  const verbs = [...game.verbs, ...game.questions].filter((each) => each.speaker === speaker);
  const own = (/** @type {api.Verb} */ verb) =>
    actor || verb.name === "undo" || game.questions.includes(verb);
  return caller.seat ? verbs.filter(own) : verbs;
}

/**
 * "set SEAT VALUE N | set turn N SEAT" has two forms, each a list of slots.
 * @param {api.Verb} verb
 */
function headForms(verb) {
  const usages = verb.usage.split(" | ").map((usage) => usage.split(";")[0].trim().split(" "));
  const whole = usages.filter((slots) => slots.includes(verb.name));
  return whole.map((slots) => slots.slice(slots.indexOf(verb.name) + 1));
}

/**
 * @param {api.Verb} verb
 * @param {string} name
 * @param {string[]} seats
 */
function clauseForms(verb, name, seats) {
  const clauses = verb.usage.split(/;| \| /).map((clause) => clause.trim().split(" "));
  const found = clauses.slice(1).filter((slots) => slots[0] === name);
  if (found.length) return found.map((slots) => slots.slice(1));
  if (["from", "to"].includes(name)) return [["ZONE"]];
  if (["reason", "text"].includes(name)) return [["TEXT"]];
  return seats.includes(name) ? [["N"]] : [["CARDS"], []];
}

/** The offers for one line. */
class Next {
  /** @type {Offer[]} */
  offers = [];

  /**
   * @param {string} line
   * @param {Known} known
   * @param {string} seat
   */
  constructor(line, known, seat) {
    this.line = line;
    this.known = known;
    this.seat = seat;
  }

  /**
   * Walks a form's slots along the typed words, and offers what fits the last.
   * @param {string[]} slots
   * @param {string[]} typed
   */
  within(slots, typed) {
    for (const [at, written] of slots.entries()) {
      const slot = written.replace(/[[\]:]/g, "");
      const choices = slot.split("|").flatMap((each) => this.#choices(each));
      const last = at === typed.length - 1;
      if (FREE_TEXT.includes(slot)) return;
      if (last) this.words(typed[at], choices, slot === "SEAT" ? "seat" : "word");
      if (NUMBERS.includes(slot)) {
        if (last && /^\d*$/.test(typed[at])) this.#digits();
        if (!/^\d+$/.test(typed[at])) return;
      } else if (!choices.length) {
        return this.#names(typed.slice(at).join(" "), slot.endsWith("S"));
      } else if (!choices.some((each) => folded(each) === folded(typed[at]))) {
        return;
      }
      if (slot === "SEAT") this.seat = typed[at];
      if (last) {
        if (NUMBERS.includes(slot) && slots[at + 1]) this.#add("next", `${this.line} `, "clause");
        return;
      }
    }
  }

  /** @param {string} slot */
  #choices(slot) {
    const { game, state } = this.known;
    if (slot === "SEAT") return state.seats.map((seat) => seat.name);
    if (Object.hasOwn(this.known.slots, slot)) return this.known.slots[slot];
    if (slot === "VALUE") return game.values;
    if (slot === "ZONE") return game.zones.filter((zone) => !zone.shared).map((zone) => zone.name);
    return /^[a-z]/.test(slot) ? [slot] : [];
  }

  /**
   * @param {string} typed
   * @param {string[]} words
   * @param {Offer["kind"]} [kind]
   * @param {string} [note]
   */
  words(typed, words, kind = "word", note = "") {
    const before = this.line.slice(0, this.line.length - typed.length);
    for (const word of words)
      if (folded(word).startsWith(folded(typed))) this.#add(word, `${before}${word} `, kind, note);
  }

  /** @param {string[]} names */
  clauses(names) {
    for (const name of names) this.#add(`; ${name}`, `${this.line.trimEnd()}; ${name} `, "clause");
  }

  #digits() {
    for (const digit of "1234567890") this.#add(digit, this.line + digit, "digit");
  }

  /**
   * @param {string} objects
   * @param {boolean} several
   */
  #names(objects, several) {
    const typed = objects.slice(objects.lastIndexOf("+") + 1).trimStart();
    const begun = folded(typed);
    const { names, likely } = this.known;
    const pool = [...likely(this.seat), ...(begun || names.length <= MOST ? names : [])];
    const fitting = pool.filter((name) => foldedOnce(name).startsWith(begun));
    const whole = typed === "? " || (/ $/.test(typed) && fitting.includes(typed.trim()));
    if (!whole) this.words(typed, [...new Set(fitting)].slice(0, MOST), "card");
    if (!typed) this.#add("?", `${this.line}? `, "word", "A card that nobody has named.");
    if (typed && several) this.#add("+", `${this.line.trimEnd()} + `, "clause", "Another.");
  }

  /**
   * @param {string} label
   * @param {string} line
   * @param {Offer["kind"]} kind
   * @param {string} [note]
   */
  #add(label, line, kind, note) {
    if (this.offers.every((each) => each.label !== label))
      this.offers.push({ label, line, kind, note });
  }
}

/** @type {Map<string, string>} */
const foldedNames = new Map();

/**
 * A catalogue has thousands of names, and each key press goes through them all.
 * @param {string} name
 */
function foldedOnce(name) {
  const found = foldedNames.get(name) ?? folded(name);
  foldedNames.set(name, found);
  return found;
}
