"""The hole test: the same lines, played with an effect automated and with it left as a hole.

    python -m tools.holes [GAMES] [--first SEED] [--only effects|sentences] [--named] [--show]

Every line whose result differs should be marked, and few others. docs/contributors/card-checks.md
says what a result is. Nobody declares what the hole did, so its doubts stay for as long as they
can.
"""

import argparse
import gc
import random
import re
import sys
from collections import Counter, defaultdict
from copy import copy
from dataclasses import dataclass, field
from functools import cache

from msgspec.structs import fields, replace

from support import scenarios
from tablejudge.judge.games.flesh_and_blood import abilities as v
from tablejudge.judge.games.flesh_and_blood.abilities import effects_as_holes, footprints
from tablejudge.judge.games.flesh_and_blood.cards import catalogue, keywords
from tablejudge.judge.games.flesh_and_blood.cards.card import card_of
from tablejudge.judge.games.flesh_and_blood.compiler.holes.sentences import sentences
from tablejudge.judge.games.flesh_and_blood.compiler.tokenise import paragraphs
from tablejudge.judge.games.flesh_and_blood.decks import building
from tablejudge.judge.games.flesh_and_blood.model import records, slots
from tablejudge.judge.games.flesh_and_blood.verbs.reading import costs
from tablejudge.judge.kernel.facts import Moved, Shuffled, ValueSet
from tablejudge.judge.kernel.state import evolve_by
from tablejudge.judge.notation import lines
from tools.abilities import props

TURNS = 4
HOLES = 2
"""How many effects of a game's cards are tried, one at a time, and as many sentences."""
JAM = " of of"
"""Words that the grammar knows and cannot read there. They name nothing that could change."""
KEEN = 0.7
"""How often an optional cost or effect of a card just played is taken."""
NEEDLESS = 0.05
"""The share of needless marks that the holes of effects must stay under."""
EXCUSED = "may allow it"
BOOKKEEPING = ("counted", "entered", "seen")
"""The record keeps these as states of a card, though no player could point to them."""
ACCEPTED = ("legal", "unverified")
UNNAMED = re.compile(r"nobody named 1 card (?:at random|off the top) from (\w)'s")


# A table, and a scribe who writes down random legal play


class Table:
    def __init__(self, referee, state):
        self.referee, self.state, self.entry = referee, state.copy(), 100

    def decide(self, text):
        line, _ = lines.parse(text, self.referee.setup.names, self.referee.game.sheet.verbs)
        decision = self.referee.decide(self.state, line, self.entry + 1)
        if decision.error:
            raise decision.error
        return decision

    def apply(self, decision):
        self.state, self.entry = self.state.copy(), self.entry + 1
        evolve_by(self.state, decision.steps)

    def look(self):
        return self.referee.table(self.state)


@cache
def _cards(sets):
    installed = catalogue.installed()
    cards = (each for each in installed.cards if ";" not in each.key)
    return [e for e in cards if not sets or set(sets) & set(installed.sets.get(e.key, ()))]


@cache
def _heroes(sets):
    heroes = (each for each in _cards(sets) if {"hero", "young"} <= card_of(each).types)
    return [each for each in heroes if card_of(each).automated]


@cache
def _open_to(hero, sets):
    """Its own class's cards come four times as often as generic ones."""
    own = card_of(hero).types - {"hero", "young"}
    cards = [
        each for each in _cards(sets) if not card_of(each).types & {"hero", "token", "demi-hero"}
    ]
    cards = [each for each in cards if card_of(each).types & {"generic", *own}]
    return [e for e in cards for _ in range(1 if "generic" in card_of(e).types else 4)]


def _draw(chance, hero, sets, count, fits):
    """Cards are compiled only as they are drawn, so that a few games need few of them."""
    found = []
    for each in chance.sample(_open_to(hero, sets), len(_open_to(hero, sets))):
        card = card_of(each)
        if len(found) == count:
            break
        if fits(card, found) and not any(building.objections(each, hero)) and card.automated:
            found.append(card)
    return found


class Scribe:
    def __init__(self, seed, sets, named=False):
        self.named = named
        self.chance = chance = random.Random(seed)
        heroes = dict(zip("AB", chance.sample(_heroes(sets), 2), strict=True))
        header = "".join(f"seat {seat}: {hero.key}\n" for seat, hero in heroes.items())
        match = scenarios.create(f"game: flesh-and-blood\n{header}")
        self.gear, self.decks = {}, {}
        for seat, hero in heroes.items():
            gear = _draw(
                chance, hero, sets, 3, lambda c, on: c.is_equipped and slots.room_for(on, c, 2)
            )
            self.gear[seat] = [card_of(hero), *gear]
            self.decks[seat] = [
                *_draw(chance, hero, sets, 5, lambda card, _: card.is_attack and card.is_deck_card),
                *_draw(
                    chance, hero, sets, 5, lambda card, _: card.is_deck_card and not card.is_attack
                ),
            ]
            if gear:
                scenarios.declare(match, f"set {seat} arena {' + '.join(e.key for e in gear)}")
        scenarios.declare(match, "set turn 3 A")
        self.start = Table(match.referee, match.timeline.state)
        self.table = Table(match.referee, match.timeline.state)
        self.lines, self.results, self.used = [], [], []
        self.refused = defaultdict(dict)
        """The illegal lines that were tried before each line, with their results."""

    def write(self, text):
        decision = self.table.decide(text)
        if self.named and decision.verdict.outcome in ACCEPTED and self.name_a_card(decision):
            decision = self.table.decide(text)
        if decision.verdict.outcome == "illegal":
            self.refused[len(self.lines)][text] = tried(self.table, decision)
        if decision.verdict.outcome not in ACCEPTED or self.table.state.winner:
            return False
        self.lines.append(text)
        self.results.append(played(self.table, decision))
        return True

    def name_a_card(self, decision):
        """If the line would pass over a card that came up by chance, say first which it was."""
        unnamed = next(filter(None, (UNNAMED.match(each.cause) for each in decision.steps)), None)
        if not unnamed or self.chance.random() > KEEN:
            return False
        line = f"{unnamed[1]} choose {self.chance.choice(self.decks[unnamed[1]]).key}"
        answer = self.table.decide(line)
        if answer.verdict.outcome not in ACCEPTED:
            return False
        self.lines.append(line)
        self.results.append(played(self.table, answer))
        return True

    def pay_for(self, seat, verb, card):
        t = self.table.look()
        points = (e.amount for e in v.within(card.activations[:1], v.Pay) if e.amount)
        cost = (card.cost or 0) if verb == "play" else sum(e for e in points if isinstance(e, int))
        fewest = max(0, -((t.value(seat, "resources") - cost) // 3))
        if fewest + (verb == "play") > len(t.zone(seat, "hand")):
            return False
        pitch = f"; pitch {' + '.join(['blue'] * fewest)}" * bool(fewest)
        extras = v.within(keywords.printed(card), v.ExtraCost)
        clauses = [e for extra in extras for e in costs.clauses_of(extra.costs, extra.mark)]
        options = [f"; {each}" for each in clauses if self.chance.random() < KEEN]
        options += ["; mode 1"] * any(isinstance(each, v.Modal) for each in card.abilities)
        for more in (*options, ""):
            if self.write(f"{seat} {verb} {card.key}{pitch}{more}"):
                self.used.append(card)
                self.roll(seat, card)
                offers = any(v.within(card.abilities, v.May)) and not card.activations
                if offers and not card.is_attack and self.chance.random() < KEEN:
                    self.write(f"{seat} use {card.key}")
                return True
        return False

    def roll(self, seat, card):
        """Report the die, if the play makes anyone roll one."""
        if any(v.within([each.abilities for each in (card, *self.gear[seat])], v.Roll)):
            line = f"{seat} choose {self.chance.randint(1, 6)}"
            if self.table.decide(line).verdict.outcome in ACCEPTED:
                self.write(line)

    def act(self, seat, timings):
        plays = [("play", each) for each in self.decks[seat] if each.timing in timings]
        uses = [
            ("use", each)
            for each in self.gear[seat]
            if each.activations and each.activations[0].timing in timings
        ]
        tries = self.chance.sample(plays + uses, min(3, len(plays + uses)))
        return any(self.pay_for(seat, verb, card) for verb, card in tries)

    def turn(self, seat, other):
        while self.table.look().value(seat, "actions") and self.act(seat, ("action", "instant")):
            if any(each.status == "stack" for each in self.table.look().all(records.Attack)):
                self.combat(seat, other)
            self.write("resolve")
            if len(self.lines) > 20 * TURNS:
                break
        self.write(f"{seat} end")

    def combat(self, seat, other):
        attack = self.used[-1]
        able = [e for e in (*self.decks[other], *self.gear[other]) if e.defense is not None]
        for card in self.chance.sample(able, 1) if self.chance.random() < 0.5 else ():
            if self.write(f"{other} defend {card.key}") and card.is_equipped:
                self.used.append(card)
        for who, timing in ((seat, "attack reaction"), (other, "defense reaction")):
            if self.chance.random() < 0.4:
                self.act(who, (timing,))
        offers = any(v.within(attack.abilities, v.May)) and not attack.activations
        if offers and self.chance.random() < KEEN:
            self.write(f"{seat} use {attack.key}")


# Results


def _standing(t):
    """What lies where, and what is on it. The cards of a deck or a hand are only counted."""
    things = t.state.things.values()
    found = Counter(
        (each.zone, each.card * (not each.zone.endswith(("deck", "hand")))) for each in things
    )
    for each in (*t.all(records.Counters), *t.all(records.Status)):
        if each.name not in BOOKKEEPING:
            thing = t.thing(each.card)  # A hero is the same hero when it has become a copy.
            found[thing.zone if t.zone_of(thing.id) == "hero" else thing.card, each.name] += (
                each.count
            )
    return found


def _reordering(before, fact):
    """The deck whose order a fact changes, if any."""
    if isinstance(fact, Moved) and fact.zone.endswith("deck"):
        return before.zone_of(fact.thing) == "deck" and fact.zone
    return isinstance(fact, Shuffled) and fact.zone


def broken(decision):
    """The rules that a line breaks, whether or not a hole excuses that."""
    findings = decision.verdict.findings
    return {e.rule for e in findings if e.outcome not in ACCEPTED or EXCUSED in e.message}


def played(table, decision):
    """Apply a line, and say what its result was."""
    before = table.look()
    table.apply(decision)
    after = table.look()
    changes = _standing(after)
    changes.subtract(_standing(before))
    dealt = {each.id for each in before.all(records.Attack) if each.damage is not None}
    facts = [fact for step in decision.steps for fact in step.facts]
    past = {each.id for each in before.all(records.PastEvent)}
    return {
        "verdict": broken(decision),
        "values": {fact.key for fact in facts if isinstance(fact, ValueSet)},
        "totals": after.state.values,
        "cards and counters": {key: count for key, count in changes.items() if count},
        "links": [
            [sum(part.amount for part in parts) for parts in (each.power, each.defense)]
            for each in after.all(records.Attack)
            if each.damage is not None and each.id not in dealt
        ],
        "effects": Counter(
            each.source
            for each in after.all(records.ContinuousEffect)
            if each.entry == table.entry
            and not all(isinstance(e, v.Unknown) for e in each.grants or [0])
        ),
        "events": Counter(
            (each.what, each.seat) for each in after.all(records.PastEvent) if each.id not in past
        )
        + Counter(filter(None, (_reordering(before, fact) for fact in facts))),
        "cards seen to be drawn": Counter(
            after.thing(each.thing).card
            for each in facts
            if isinstance(each, Moved) and after.zone_of(each.thing) == "hand"
            if before.zone_of(each.thing) == "deck" and after.thing(each.thing).card
        ),
        "drawn up": [step.cause for step in decision.steps if step.rule == "CR 4.4.3f"],
    }


def tried(table, decision):
    """The result of a line that is taken back at once."""
    return played(copy(table), decision)


def differences(one, other):
    parts = (
        "verdict",
        "cards and counters",
        "links",
        "effects",
        "events",
        "drawn up",
        "cards seen to be drawn",
    )
    found = [each for each in parts if one[each] != other[each]]
    keys = sorted(one["values"] | other["values"])
    return found + [key for key in keys if one["totals"].get(key, 0) != other["totals"].get(key, 0)]


# Holes

_STEERING = (
    v.If, v.May, v.Unless, v.Either, v.As, v.Repeat, v.RepeatWhile, v.ForEach, v.Pick, v.Reveal,
    v.NameCard, v.Choose, v.Let, v.Remember, v.Pay,
)  # fmt: skip
"""These only decide whether and to what the other effects are done."""
_LISTS = ("effects", "then", "otherwise", "options", "grants", "modes", "ability")
"""The fields that lead to effects. Costs are none."""


def _hole(node):
    return v.Unknown(re.sub(r"\w+=(None|False|\(\)|''),? ?", "", repr(node)), parsed=True)


def _of_grants(grants):
    hole = _hole(grants)
    return (replace(hole, footprint=footprints.of_grants(grants, "this", "", hole.words)),)


def _leaning_on(first, effects, hole):
    """The effects after one with a hole deep inside it are holes too, if that hole was reached."""
    if not effects:
        return (first,)
    holed = effects_as_holes.as_holes(effects, hole)
    if any(v.within([each.condition for each in v.within(effects, v.If)], v.Variable)):
        holed = (replace(hole, footprint=footprints.in_place(effects, hole.words)),)
    noted = v.If(v.AllOf(()), (hole, v.Let("reached", 1)))
    is_an_effect = hole in v.within(first, v.Unknown) and not any(v.within(first, v.Apply))
    if not is_an_effect:
        return first, *holed
    reached = v.Compare(v.Variable("reached"))
    return v.rewritten(first, lambda e: noted if e == hole else e), v.If(reached, holed, effects)


def _each_holed(root):
    """The abilities with each of their effects, and each static's grant, in turn made a hole.

    The effects after it that speak of what it did go with it, as they do in manual text.
    """
    if isinstance(root, tuple):
        for place, each in enumerate(root):
            before, after = root[:place], root[place + 1 :]
            is_effect = isinstance(each, v.Effect)
            leaning = after * (is_effect and effects_as_holes.leans(after, each))
            rest = after[len(leaning) :]
            if is_effect and not isinstance(each, _STEERING):
                yield *before, *effects_as_holes.as_holes((each, *leaning), _hole(each)), *rest
            for inner in _each_holed(each):
                hole = next(footprints.holes(inner))
                yield *before, *_leaning_on(inner, leaning, hole), *rest
    elif isinstance(root, v.Activated) and root.attack:
        for place, each in enumerate(root.effects):  # They are the attack's statics.
            given = v.Apply("this", (v.Keyword("go again"),)) if each == v.GoAgain() else each
            hole = v.rewritten(
                given,
                lambda e: replace(e, grants=_of_grants(e.grants)) if isinstance(e, v.Apply) else e,
            )
            yield replace(root, effects=(*root.effects[:place], hole, *root.effects[place + 1 :]))
    elif isinstance(root, v.Static):
        for place, each in enumerate(root.grants):
            before, after = root.grants[:place], root.grants[place + 1 :]
            yield replace(root, grants=(*before, *_of_grants((each,)), *after))
    elif isinstance(root, v.Node):
        for name in (each.name for each in fields(root) if each.name in _LISTS):
            yield from (replace(root, **{name: e}) for e in _each_holed(getattr(root, name)))


def effects(definition):
    """The card with each effect in turn replaced by a hole that has the effect's own footprint."""
    for abilities in _each_holed(card_of(definition).abilities):
        yield props.twin(definition, abilities)


def garbled_sentences(definition):
    """The card with each of its sentences in turn made unreadable. A keyword is no sentence."""
    traits = dict(definition.traits)
    texts = paragraphs(traits.get("text", ""))
    for place, text in enumerate(texts):
        for sentence in sentences(text):
            if sentence.endswith((".", '."')) and not sentence.endswith(("Go again.", "Attack.")):
                jammed = text.replace(sentence, f"{JAM}.".join(sentence.rsplit(".", 1)), 1)
                traits["text"] = "\n".join([*texts[:place], jammed, *texts[place + 1 :]])
                yield replace(definition, traits=tuple(traits.items()))


WAYS = {"effects": effects, "sentences": garbled_sentences}


@dataclass
class Tally:
    holes: int = 0
    lines: int = 0
    differing: int = 0
    marked: int = 0
    missed: list = field(default_factory=list)
    needless: list = field(default_factory=list)

    def __str__(self):
        share = len(self.needless) / max(1, self.marked)
        return (
            f"{self.holes:,} holes, {self.lines:,} lines. {self.differing:,} differ, of which"
            f" {len(self.missed):,} are not marked. {self.marked:,} are marked, of which"
            f" {len(self.needless):,} ({share:.1%}) do not differ."
        )

    def add(self, where, decision, differs, card):
        marks = [e.message for e in decision.verdict.findings if "is not automated" in e.message]
        self.lines += 1
        self.differing += bool(differs)
        self.marked += bool(marks)
        if differs and not marks:
            self.missed.append(
                f"{where}: {differs} {card.key}: {[e.words[:150] for e in card.holes]}"
            )
        elif marks and not differs:
            self.needless.append(f"{where}: {marks[0].partition(': ')[0]}")


def game(seed, sets, tallies, named):
    scribe = Scribe(seed, sets, named)
    for turn in range(TURNS):
        scribe.turn(*("AB", "BA")[turn % 2])
    cards = dict.fromkeys([*scribe.used, *(gear[0] for gear in scribe.gear.values())])
    for way, tally in tallies.items():
        holed = [e for card in cards for e in WAYS[way](scribe.table.state.definitions[card.key])]
        for definition in random.Random(seed).sample(holed, min(HOLES, len(holed))):
            assert card_of(definition).holes, definition
            _compare(seed, scribe, definition, tally)


def _compare(seed, scribe, definition, tally):
    table, card = Table(scribe.start.referee, scribe.start.state), card_of(definition)
    table.state.definitions = {**table.state.definitions, definition.key: definition}
    tally.holes += 1
    for place, (text, expected) in enumerate(zip(scribe.lines, scribe.results, strict=True)):
        for illegal, result in scribe.refused[place].items():
            decision = table.decide(illegal)
            differs = differences(tried(table, decision), result)
            tally.add(f"seed {seed}, before line {place}, `{illegal}`", decision, differs, card)
        decision = table.decide(text)
        differs = differences(played(table, decision), expected)
        tally.add(f"seed {seed}, line {place}, `{text}`", decision, differs, card)
        if not decision.applied or table.state.winner:
            break  # The two games have parted, and the later lines belong to only one.


def run(seeds, sets=(), ways=tuple(WAYS), named=False):
    """With no sets named, on the whole catalogue."""
    tallies = {way: Tally() for way in ways}
    with props.in_use():
        for seed in seeds:
            game(seed, sets, tallies, named)
    return tallies


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=1000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--only", choices=WAYS, help="make holes in this way alone")
    parser.add_argument("--named", action="store_true", help="name the cards that chance turns up")
    parser.add_argument("--show", action="store_true", help="list the needless marks too")
    asked = parser.parse_args()
    if catalogue.installed() is None:
        sys.exit(f"No catalogue is installed: run {catalogue.UPDATE}.")
    gc.set_threshold(50_000)
    seeds = range(asked.first, asked.first + asked.games)
    tallies = run(seeds, ways=[asked.only] if asked.only else WAYS, named=asked.named)
    for way, tally in tallies.items():
        for each in tally.missed:
            print(f"{way}, not marked:", each)
        for each in tally.needless if asked.show else ():
            print(f"{way}, needless:", each)
    for way, tally in tallies.items():
        print(f"{asked.games:,} games, {way}: {tally}")
    # The footprint of a sentence is a guess, so that kind is measured and has no target.
    exact = tallies.get("effects", Tally())
    sys.exit(bool(exact.missed) or len(exact.needless) >= NEEDLESS * max(1, exact.marked))


if __name__ == "__main__":
    main()
