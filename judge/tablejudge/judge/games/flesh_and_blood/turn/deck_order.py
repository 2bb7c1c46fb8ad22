"""The random part of a deck, and the cards above and below it whose places somebody knows."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.facts import Chanced, Moved, Shown, Shuffled
from tablejudge.judge.kernel.ids import NO_OBJECT, ObjectId
from tablejudge.judge.kernel.state import key, split_key
from tablejudge.judge.kernel.table import Table

from ..model.match_records import Placed


def _keeper(t: Table, seat: str) -> str:
    """The seat under whose name this one's deck is kept, which is another if they share it."""
    return split_key(t.state.place(seat, "deck"))[0]


def placed(t: Table, seat: str) -> set[ObjectId]:
    seat = _keeper(t, seat) if t.state.piles else seat
    return {thing for each in t.all(Placed) if each.seat == seat for thing in each.things}


def set_placed(t: Table, seat: str, things: Iterable[ObjectId]) -> None:
    seat = _keeper(t, seat)
    held = [each for each in t.all(Placed) if each.seat == seat]
    if kept := tuple(sorted(set(things) & set(t.state.zones.get(key(seat, "deck"), ())))):
        t.put(Placed(seat, kept, id=held[0].id if held else NO_OBJECT))
    else:
        t.drop(*held)


def track(t: Table) -> None:
    """After a line: a card put into a deck or seen there has a known place, until a shuffle."""
    facts = [
        fact
        for fact in t.facts()
        if type(fact) in (Shown, Chanced) or (type(fact) is Moved and fact.zone.endswith("deck"))
    ]
    for seat in t.seats if facts else ():
        deck, before = key(seat, "deck"), placed(t, seat)
        things = before.copy()
        for fact in facts:
            if isinstance(fact, Chanced):
                if fact.purpose == f"shuffle {deck}":
                    things.clear()
            elif isinstance(fact, Shown) or (isinstance(fact, Moved) and fact.zone == deck):
                things.add(fact.thing)
        if things != before:
            set_placed(t, seat, things)


def random_part(t: Table, seat: str) -> range:
    """The places, from the top, of the longest run of cards that nobody can place."""
    known, runs, at = placed(t, seat), [range(0)], 0
    for is_known, run in groupby(thing in known for thing in t.zone(seat, "deck")):
        size = len(list(run))
        if not is_known:
            runs.append(range(at, at + size))
        at += size
    return max(runs, key=len)


def shuffle_part(t: Table, seat: str, part: range, joining: Sequence[ObjectId] = ()) -> None:
    """Shuffle those places, with the cards `joining` them from the bottom of the deck."""
    deck = [thing for thing in t.zone(seat, "deck") if thing not in joining]
    things = [*deck[part.start : part.stop], *joining]
    purpose = f"shuffle part of {key(seat, 'deck')}"
    if t.setup.dealt:
        things = [things[place] for place in t.chance(purpose, len(things), len(things))]
    else:
        t.emit(Chanced(purpose))
        knowledge.blur(t, things)
    t.emit(Shuffled(key(seat, "deck"), (*deck[: part.start], *things, *deck[part.stop :])))
    set_placed(t, seat, placed(t, seat) - set(things))
