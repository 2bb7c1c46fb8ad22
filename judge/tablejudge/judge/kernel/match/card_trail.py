"""Following cards through some entries, only as far as a viewer could have followed them.

This is the part of redaction that a rewind's preview needs. Once a card rests where the viewer
cannot see it, whatever leaves that place is another card to them. Otherwise the preview would
tell a player which of an opponent's cards had been drawn, and which held all along.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from tablejudge.judge.kernel import facts as f
from tablejudge.judge.kernel.entry import Entry
from tablejudge.judge.kernel.facts import EVERYONE, UNKNOWN, Audience, Origin
from tablejudge.judge.kernel.ids import EntryNumber, ObjectId
from tablejudge.judge.kernel.redaction import Viewer
from tablejudge.judge.kernel.state import State, Thing, evolve


@dataclass
class Journey:
    """A card's way from one place to another.

    An empty `source` means that the card was created, and an empty `zone` that it ceased to exist.
    """

    entry: EntryNumber
    card: str
    source: str
    source_end: str
    """"top" or "bottom" if it came from that end of its zone. Otherwise, or if unknown, empty."""
    was_seen_by: Audience
    zone: str = ""
    zone_end: str = ""
    is_seen_by: Audience = ()
    witnesses: Audience = ()
    """The seats that saw the card on its way."""
    moved: bool = False


def is_shuffle(fact: f.Fact) -> bool:
    """Look for the chance and not for `Shuffled`, which also records an order that was chosen."""
    return isinstance(fact, f.Chanced) and fact.purpose.startswith("shuffle")


def shuffled(entry: Entry) -> list[str]:
    """The zones that an entry shuffled."""
    pairs = pairwise(e for e in entry.facts if isinstance(e, f.Chanced | f.Shuffled))
    return [then.zone for fact, then in pairs if is_shuffle(fact) and isinstance(then, f.Shuffled)]


def journeys(state: State, entries: Iterable[Entry], viewer: Viewer) -> list[Journey]:
    """The journeys that cards made in the entries, oldest first, given the state before them.

    A card that was only shown has a journey that ends where it began.
    """
    state, found = state.copy(), []
    followed: dict[ObjectId, Journey] = {}
    for entry in entries:
        shuffles = any(map(is_shuffle, entry.facts))
        for step in entry.steps:
            for fact in step.facts:
                if isinstance(fact, f.Created) and step.origin is not Origin.ASSUMED:
                    evolve(state, fact)
                    for made in fact.things:
                        followed[made] = Journey(entry.number, UNKNOWN, "", "", EVERYONE)
                        found.append(followed[made])
                        _arrive(followed, state.things[made], fact.audience, viewer, "")
                    continue
                if isinstance(fact, f.Moved | f.Shown | f.Removed):
                    thing = state.things[fact.thing]
                    if thing.id not in followed:
                        # Nobody may learn from where in the deck a search took its card.
                        searched = shuffles or isinstance(fact, f.Shown)
                        end = "" if searched and not viewer.sees_all else _end(state, thing)
                        start = Journey(entry.number, UNKNOWN, thing.zone, end, thing.audience)
                        start.zone, start.is_seen_by = thing.zone, thing.audience
                        followed[thing.id] = start
                        found.append(start)
                    _go_on(followed, thing, fact, viewer)
                elif isinstance(fact, f.Identified) and fact.thing in followed:
                    followed[fact.thing].card = fact.card or followed[fact.thing].card
                    if not fact.card:
                        del followed[fact.thing]
                evolve(state, fact)
    return found


def _end(state: State, thing: Thing) -> str:
    there = state.zones[thing.zone]
    return "top" if there[0] == thing.id else "bottom" if there[-1] == thing.id else ""


def _go_on(
    followed: dict[ObjectId, Journey],
    thing: Thing,
    fact: f.Moved | f.Shown | f.Removed,
    viewer: Viewer,
) -> None:
    journey = followed[thing.id]
    if viewer.sees(thing.audience):
        journey.card = thing.card
    if isinstance(fact, f.Removed):
        journey.zone, journey.moved = "", True
        del followed[thing.id]
    elif isinstance(fact, f.Moved):
        there = Thing(thing.id, thing.card, thing.owner, fact.zone, fact.audience)
        _arrive(followed, there, fact.audience, viewer, "top" if fact.top else "bottom")
    else:
        _witness(followed, thing, fact.audience, viewer)


def _arrive(
    followed: dict[ObjectId, Journey], thing: Thing, audience: Audience, viewer: Viewer, end: str
) -> None:
    journey = followed[thing.id]
    journey.zone, journey.zone_end, journey.is_seen_by = thing.zone, end, audience
    journey.moved = True
    _witness(followed, thing, audience, viewer)


def _witness(
    followed: dict[ObjectId, Journey], thing: Thing, audience: Audience, viewer: Viewer
) -> None:
    journey = followed[thing.id]
    journey.witnesses += audience
    if viewer.sees(audience):
        journey.card = thing.card
    # The record's choice among unknown cards in a hand is arbitrary, so nobody follows those.
    if not viewer.sees(thing.audience) or not (thing.card or thing.audience == EVERYONE):
        del followed[thing.id]
