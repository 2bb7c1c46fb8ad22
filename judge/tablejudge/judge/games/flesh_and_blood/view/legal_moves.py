"""The lines that a seat could declare now, worked out from what that seat can see."""

import dataclasses
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import permutations

from tablejudge.judge.kernel.budget import Budget, selections
from tablejudge.judge.kernel.declaration import UNNAMED, Clause, Declaration
from tablejudge.judge.kernel.game import Options
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.table import Table

from ..effects import defenders
from ..model import queries
from ..model.instructions import Question, QuestionKind
from ..model.records import Step
from ..turn import results
from ..verbs import defend
from ..verbs.reading import card_choices, passes
from . import offers

Clauses = tuple[Clause, ...]


def options(t: Table, seat: str) -> Options:
    flow, asked = queries.flow(t), queries.question(t)
    if results.stopped(t) or (flow.asking or flow.priority) != seat:
        return Options()
    if flow.step is Step.OPENING:
        passes.open_turn(t)
        asked = queries.question(t)
    budget = Budget()
    found = budget.options(answers(t, budget, asked) if asked else offers.plays(t, budget, seat))
    if asked and asked.kind is QuestionKind.CARDS:
        return Options(found.lines, found.complete, asked.cards, asked.least, asked.most)
    if asked and asked.kind is QuestionKind.NAME:
        return dataclasses.replace(found, complete=False)  # The name of any card will do.
    return found


def _keys(t: Table, things: Iterable[ObjectId]) -> list[str]:
    return sorted(card for thing in things if (card := t.thing(thing).card))


def _subsets(keys: Sequence[str], least: int, most: int) -> Iterator[tuple[str, ...]]:
    return (each for size in range(least, most + 1) for each in selections(keys, size))


def _picks(t: Table, asked: Question, least: int) -> Iterator[tuple[str, ...]]:
    """A card that the seat must pick without seeing it goes by `?`."""
    unseen = (UNNAMED,) * (len(asked.things) - len(asked.cards)) * t.setup.dealt
    return _subsets((*asked.cards, *unseen), least, asked.most)


def answers(t: Table, budget: Budget, asked: Question) -> Iterator[Declaration]:
    seat = asked.seat

    def choose(*objects: str, clauses: Clauses = ()) -> Declaration:
        return Declaration(seat, "choose", objects or ("none",), clauses)

    match asked.kind:
        case QuestionKind.MAY:
            yield choose("no")
            if asked.pick:
                yield from (choose(*each) for each in _picks(t, asked, max(1, asked.least)))
            elif asked.most:
                for paid in budget.within(
                    range(1, min(asked.most, offers.most_points(t, seat)) + 1)
                ):
                    ways = offers.pitches(t, budget, seat, t.zone(seat, "hand"), paid)
                    yield from (choose(str(paid), clauses=each) for each, _ in ways)
            else:
                ways = offers.pitches(t, budget, seat, t.zone(seat, "hand"), asked.pay)
                yield from (choose("yes", clauses=each) for each, _ in ways)
        case QuestionKind.CARDS if asked.purpose == "arrange":
            yield from (choose(*each) for each in budget.within(permutations(asked.cards)))
        case QuestionKind.CARDS:
            yield from (choose(*each) for each in _picks(t, asked, asked.least))
        case QuestionKind.TARGET:
            names = card_choices.target_names(t, asked.things)
            yield from (choose(*each) for each in _subsets(names, asked.least, asked.most))
        case QuestionKind.NAME:
            yield from map(choose, _names_in_sight(t))
        case QuestionKind.WORD:
            words = (
                _subsets(asked.words, asked.least, asked.most) if asked.most else zip(asked.words)
            )
            yield from (choose(*each) for each in budget.within(words))
        case QuestionKind.ROLL:
            yield from (choose(str(face)) for face in range(1, asked.most + 1))
        case QuestionKind.ORDER:
            orders = budget.within(permutations(asked.cards))
            yield from (Declaration(seat, "order", each) for each in orders)
        case QuestionKind.ARSENAL:
            yield choose()
            yield from map(choose, _keys(t, t.zone(seat, "hand")))
            yield from offers.hidden_triggers(t, budget, seat)
        case QuestionKind.BOTTOM:
            pitched = _keys(t, t.zone(seat, "pitch"))
            yield from (choose(*each) for each in budget.within(permutations(pitched)))
        case QuestionKind.DEFEND:
            yield from _defenses(t, budget, seat)
    if not t.setup.dealt:
        yield Declaration(seat, "pass")


def _names_in_sight(t: Table) -> list[str]:
    """The match's pinned definitions would not do here: they include the opponent's secrets."""
    return sorted({card.name for thing in t.state.things if (card := t.definition(thing))})


def _defenses(t: Table, budget: Budget, seat: str) -> Iterator[Declaration]:
    """Each set of defenders that the attack allows, smallest first.

    Adding a card to a forbidden set never makes it allowed, so only allowed sets are extended.
    """
    able = [
        (card, zone)
        for zone in ("arsenal", "hand", "arena", "hero")
        for thing in t.zone(seat, zone)
        if defend.is_able(t, seat, thing) and (card := defenders.as_it_is(t, thing))
    ]
    able.sort(key=lambda each: (each[1] != "arsenal", each[0].key))
    link = queries.active_link(t)
    allowed: deque[tuple[int, ...]] = deque([()])
    yield Declaration(seat, "defend")
    while link and allowed:
        places = allowed.popleft()
        start = places[-1] + 1 if places else 0
        for place in budget.within(range(start, len(able))):
            if place > start and able[place] == able[place - 1]:
                continue  # A second copy would give the same line as the first.
            chosen = [able[each] for each in (*places, place)]
            if not defenders.limit(t, link, seat, chosen):
                allowed.append((*places, place))
                origin = (Clause("from", ("arsenal",)),) * any(z == "arsenal" for _, z in chosen)
                yield Declaration(seat, "defend", tuple(card.key for card, _ in chosen), origin)
