"""The same game, played two ways that the rules cannot tell apart, must come out the same.

    python -m tools.two_ways [GAMES] [--first SEED]

A random scribe writes down four turns at a table. Each way below then plays those lines again,
and the tables are compared after each one. No expected value is needed.
"""

import argparse
import gc
import re
import sys
from collections import Counter
from dataclasses import replace as changed

from msgspec.structs import replace

from support import scenarios
from tablejudge.judge.games.flesh_and_blood.cards import catalogue
from tablejudge.judge.games.flesh_and_blood.cards.card import define
from tablejudge.judge.games.flesh_and_blood.model import queries, records
from tablejudge.judge.kernel import facts
from tablejudge.judge.kernel.state import evolve
from tools import holes

IDLE = define("Idle Lantern", "", "Generic Action - Item", cost=0)
FILLER = define("Plain Pebble", "blue", "Generic Resource", pitch=3)
MOST_PASSES = 60


class UndecidedError(Exception):
    """The rules leave the rest to chance, or to a choice that no line has made."""


class Game(holes.Scribe):
    """Its defenders come in pairs and its graveyards are stocked, so that lists have an order."""

    def __init__(self, seed, sets=()):
        super().__init__(seed, sets)
        self.position = ["set turn 3 A"]
        for seat in "AB":
            for zone, cards in (
                ("arena", self.gear[seat][1:]),
                ("graveyard", self.decks[seat][3:6]),
            ):
                if cards:
                    self.position.append(f"set {seat} {zone} {' + '.join(e.key for e in cards)}")
        self.table = self.laid_out()
        for number in range(holes.TURNS):
            self.turn(*("AB", "BA")[number % 2])

    def laid_out(self, reword=str, seats="AB"):
        heroes = (f"seat {s}: {self.gear[of][0].key}\n" for s, of in zip("AB", seats, strict=True))
        match = scenarios.create("game: flesh-and-blood\n" + "".join(heroes))
        for line in self.position:
            scenarios.declare(match, reword(line))
        return holes.Table(match.referee, match.timeline.state)

    def write(self, text):
        if " defend " in text:
            second = self.chance.choice(self.decks[text[0]]).key
            if super().write(f"{text} + {second}"):
                return True
        return super().write(text)


def picture(table, seats="AB"):
    """What players could point to, with the seats called as in the first game."""
    t = table.look()

    def place(text):
        if text in t.state.piles.values():  # A pile that the seats share is the first seat's zone.
            return text.partition(" ")[2]
        return re.sub(r"^[AB](?= )", lambda seat: seats["AB".index(seat[0])], text)

    things = [each for each in t.state.things.values() if each.card != IDLE.key]
    found = Counter((place(each.zone), each.card) for each in things)
    for each in (*t.all(records.Counters), *t.all(records.Status)):
        if each.name not in holes.BOOKKEEPING and each.card in t.state.things:
            found[place(t.thing(each.card).zone), t.thing(each.card).card, each.name] += each.count
    found.update({place(name): amount for name, amount in t.state.values.items()})
    return +found


def declare(table, text):
    decision = table.decide(text)
    if decision.applied:
        table.apply(decision)
    return decision


# The ways. Each gives two tables, how the second takes a line, and what it calls the seats.


def _swap(text):
    return re.sub(r"^(set )?([AB])(?= )|(?<=^set turn 3 )(A)", _other_seat, text)


def _other_seat(found):
    return (found[1] or "") + "BA"["AB".index(found[2] or found[3])]


def swapped_seats(game):
    second = game.laid_out(_swap, "BA")
    return game.laid_out(), second, lambda text: declare(second, _swap(text)), "BA"


def an_idle_card(game):
    """A card with no text, out of the game, and an id for it that shifts every later one."""
    second = game.laid_out()
    evolve(second.state, facts.Defined(IDLE))
    for seat in "AB":
        thing = second.state.last_id + 1
        evolve(second.state, facts.Created(thing, seat, f"{seat} elsewhere", IDLE.key, (seat,)))
    return game.laid_out(), second, lambda text: declare(second, text), "AB"


def _reordered(text):
    found = re.fullmatch(r"([AB] defend |set [AB] \w+ )(.+)", text)
    return found[1] + " + ".join(found[2].split(" + ")[::-1]) if found else text


def lists_reordered(game):
    second = game.laid_out(_reordered)
    return game.laid_out(), second, lambda text: declare(second, _reordered(text)), "AB"


def _pass(table):
    flow = queries.flow(table.look())
    decision = declare(table, f"{flow.asking or flow.priority} pass")
    if not decision.applied:
        raise UndecidedError


def passes_spoken(game):
    second = game.laid_out()

    def speak(text):
        for _ in range(MOST_PASSES):
            steps = second.decide(text).steps
            turn = queries.flow(second.look())
            if text.endswith(" end") and turn.step is records.Step.END_OF_TURN:
                break
            if not any(each.cause == "everyone passed in turn" for each in steps):
                break
            if turn.step is records.Step.OPENING:
                break  # A seat's pass would itself open the turn, and be one too many.
            _pass(second)
        return declare(second, text)

    return game.laid_out(), second, speak, "AB"


def _with_known_cards(table):
    evolve(table.state, facts.Defined(FILLER))
    for thing in [each for each in table.state.things.values() if not each.card]:
        evolve(table.state, facts.Identified(thing.id, FILLER.key))
    return table


def _hand_out(table, text):
    """Turn plain cards of a hand into those that the line names, and name those that it pitches."""
    found = re.match(r"([AB]) (?:play|defend) ([^;]+)", text)
    t = table.look()
    plain = [e for e in t.zone(text[0], "hand") if t.thing(e).card == FILLER.key] if found else []
    cards = [t.library.cards[each] for each in found[2].split(" + ")] if found else []
    held = [each for each in cards if holes.card_of(each).is_deck_card]
    if len(held) > len(plain):
        raise UndecidedError
    for thing, card in zip(plain, held, strict=False):
        evolve(table.state, facts.Defined(card))
        evolve(table.state, facts.Identified(thing, card.key))
    return re.sub(r"(?<=pitch )blue|(?<=\+ )blue", FILLER.key, text)


def dealt(game):
    """Every card is known at both tables, and only the dealer waits for each pass."""
    first, second = _with_known_cards(game.laid_out()), _with_known_cards(game.laid_out())
    setup = replace(second.referee.setup, dealt=True, seed="two ways")
    second.referee = changed(second.referee, setup=setup)
    first.reword = lambda text: _hand_out(first, text)

    def speak(text):
        text, turn = _hand_out(second, text), queries.flow(second.look()).turn
        for _ in range(MOST_PASSES):
            decision = second.decide(text)
            said = decision.wording and decision.wording.full()
            if decision.verdict.outcome in holes.ACCEPTED and not said.has("respond"):
                break
            if _needs_a_choice(decision) or queries.flow(second.look()).turn != turn:
                break
            _pass(second)
        if _needs_a_choice(decision):
            raise UndecidedError
        decision = declare(second, text)
        opened = (first, second) * text.endswith(" end")  # The dealer opens a turn at once.
        if any(_is_open(declare(each, "resolve")) for each in opened):
            raise UndecidedError
        return decision

    return first, second, speak, "AB"


def _needs_a_choice(decision):
    told = " ".join(each.message for each in decision.verdict.findings)
    return decision.verdict.outcome == "unreadable" or "must first choose" in told


WAYS = (swapped_seats, an_idle_card, lists_reordered, passes_spoken, dealt)


def _is_open(decision):
    """Whether chance had a say, or the record says that it had to guess."""
    chanced = any(isinstance(e, facts.Chanced) for step in decision.steps for e in step.facts)
    return chanced or decision.verdict.outcome != "legal"


def _awaits_an_unrecorded_card(table):
    """A table may have equipment that no line has named yet, which the dealer rules out."""
    asked = queries.question(table.look())
    return bool(asked and asked.pick and not asked.things)


def compare(game, way):
    """How many lines came out the same, and what differed after them, if anything."""
    first, second, take, seats = way(game)
    exact = way in (swapped_seats, an_idle_card)
    for count, text in enumerate(game.lines):
        try:
            one = declare(first, first.reword(text) if way is dealt else text)
            if not exact and _is_open(one):
                return count, ""
            if way is dealt and _awaits_an_unrecorded_card(first):
                return count, ""
            other = take(text)
        except UndecidedError:
            return count, ""
        if way is dealt and other.verdict.outcome == "legal" and _is_open(other):
            return count, ""
        ours, theirs = picture(first), picture(second, seats)
        # Where the order of triggers is free, two tables need agree only once all have resolved.
        settled = exact or text == "resolve" or text.endswith(" end")
        if one.verdict.outcome != other.verdict.outcome:
            return count, f"`{text}` is {one.verdict.findings} or {other.verdict.findings}"
        if settled and ours != theirs:
            return count, f"after `{text}`: {dict(ours - theirs)} or {dict(theirs - ours)}"
    return len(game.lines), ""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=int, nargs="?", default=1000)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    asked = parser.parse_args()
    if catalogue.installed() is None:
        sys.exit(f"No catalogue is installed: run {catalogue.UPDATE}.")
    gc.set_threshold(50_000)
    compared, faults = Counter(), 0
    for seed in range(asked.first, asked.first + asked.games):
        game = Game(seed)
        for way in WAYS:
            count, fault = compare(game, way)
            compared[way.__name__] += count
            if fault:
                faults += 1
                lines = "\n    ".join(
                    [
                        *(e[0].key for e in game.gear.values()),
                        *game.position,
                        *game.lines[: count + 1],
                    ]
                )
                print(f"seed {seed}, {way.__name__}: {fault}\n    {lines}", flush=True)
    print(f"{asked.games:,} games, {faults} differences. Lines compared: {dict(compared)}")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
