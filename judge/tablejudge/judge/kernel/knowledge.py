"""What the record knows about physical cards. It never guesses, and forgets what may be wrong.

A card is named or unknown. When named cards are mixed up unseen, they become unknown and a `Mix`
remembers that those names lie somewhere among those things.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from tablejudge.judge.kernel.entry import Policy
from tablejudge.judge.kernel.errors import RefusedError
from tablejudge.judge.kernel.facts import (
    EVERYONE,
    UNKNOWN,
    Chanced,
    Definition,
    Identified,
    Shuffled,
)
from tablejudge.judge.kernel.ids import NO_OBJECT, ObjectId
from tablejudge.judge.kernel.names import is_blend, may_be_same
from tablejudge.judge.kernel.records import Record, stored
from tablejudge.judge.kernel.state import key
from tablejudge.judge.kernel.table import Table

__all__ = [
    "blur",
    "certain",
    "could_be",
    "find",
    "identify",
    "known",
    "refuse_guess",
    "shuffle",
    "take",
]


@stored("Mix")
class Mix(Record, frozen=True):
    """These `cards` lie among these `things`, and the record does not know which is which."""

    things: tuple[ObjectId, ...]
    cards: tuple[str, ...]

    @property
    def complete(self) -> bool:
        """Whether every one of the things is among the named cards."""
        return len(self.cards) == len(self.things)


def blur(t: Table, things: Sequence[ObjectId]) -> None:
    """Forget which of these things is which, and keep their names in a mix."""
    if t.setup.dealt:  # The dealer must know every card, or a seat could draw one with no name.
        return
    held = t.state.things
    named = {thing: card for thing in things if (card := held[thing].card)}
    if len(things) < 2 or (len(named) == len(things) and len(set(named.values())) == 1):
        return
    mixes = _mixes(t, things)
    if not (named or mixes):
        return
    cards = sorted([*named.values(), *(card for mix in mixes for card in mix.cards)])
    together = sorted({*things, *(thing for mix in mixes for thing in mix.things)})
    for thing in named:
        t.emit(Identified(thing, UNKNOWN))
    t.drop(*mixes[1:])
    if cards:
        t.put(Mix(tuple(together), tuple(cards), id=mixes[0].id if mixes else NO_OBJECT))


def could_be(t: Table, thing: ObjectId, fits: Callable[[Definition], bool]) -> bool:
    """Whether the record allows the thing to be a card that fits."""
    if definition := t.definition(thing):
        return fits(definition)
    return all(
        not mix.complete or any(fits(t.state.definitions[card]) for card in set(mix.cards))
        for mix in _mixes(t, [thing])
    )


def find(t: Table, things: Sequence[ObjectId], definition: Definition) -> ObjectId | None:
    """One of the things that is, or can now be taken to be, that card."""
    card, there = definition.key, t.state.things
    for thing in things:
        if there[thing].card == card:
            return thing
    held = t.state.definitions
    # The keys by which the record may have it: its own, its blend's or, for a blend, any variant's.
    keys = {card}
    if is_blend(definition) or (definition.name in held and definition.variant):
        keys.update(e.key for e in held.values() if may_be_same(e, definition))
    barred: set[ObjectId] = set()
    for mix in _mixes(t, things):
        if mix.complete and keys.isdisjoint(mix.cards):
            barred.update(mix.things)
    keys.add(UNKNOWN)
    maybe = [thing for thing in things if there[thing].card in keys and thing not in barred]
    if not maybe:
        return None
    if len(keys) > 2 and (blends := [e for e in maybe if (d := t.definition(e)) and is_blend(d)]):
        maybe = blends[:1]  # Only its variant was unknown.
    blur(t, maybe)  # Any of them might have been the one.
    if not (is_blend(definition) and t.thing(maybe[0]).card):
        identify(t, maybe[0], definition)
    return maybe[0]


def find_seen(t: Table, things: Sequence[ObjectId], definition: Definition) -> ObjectId | None:
    """Like `find`, among cards that whoever names one is looking at.

    A seat's word for another's card is never checked against a decklist, or by trying names it
    could learn what else that list holds.
    """
    found = find(t, things, definition)
    unknown = [e for e in things if not t.thing(e).card and t.thing(e).owner != t.own_seat]
    if found is None and t.own_seat and unknown:
        found = unknown[0]
        forget(t, [found])
        identify(t, found, definition)
    return found


def find_unnamed(
    t: Table, things: Sequence[ObjectId], fits: Callable[[Definition], bool] = lambda _: True
) -> ObjectId | None:
    """One of the things that fits, when nobody said which."""
    maybe = [thing for thing in things if could_be(t, thing, fits)]
    blur(t, maybe)
    return maybe[0] if maybe else None


def identify(t: Table, thing: ObjectId, definition: Definition) -> None:
    """Name an unknown thing, and take it and its name out of any mix."""
    t.emit(Identified(thing, t.pin(definition)))
    for mix in _mixes(t, [thing]):
        cards = list(mix.cards)
        alike = [each for each in cards if may_be_same(t.state.definitions[each], definition)]
        if is_blend(definition) and len(set(alike)) > 1:  # Any variant may be the one that left.
            cards = [e for e in cards if e not in alike] + [definition.key] * (len(alike) - 1)
        elif alike:
            cards.remove(definition.key if definition.key in alike else alike[0])
        rest = tuple(each for each in mix.things if each != thing)
        if cards and len(cards) <= len(rest):
            t.put(replace(mix, things=rest, cards=tuple(cards)))
        else:
            t.drop(mix)


def forget(t: Table, things: Sequence[ObjectId]) -> None:
    """Drop all that the record held about these things, because it has proved wrong."""
    t.drop(*_mixes(t, things))
    for thing in things:
        if t.thing(thing).card:
            t.emit(Identified(thing, UNKNOWN))


def settle(t: Table) -> None:
    """Give names back to the cards of each mix in which it no longer matters which is which.

    That is so if they are all copies of one card, or all lie together in a zone with no order.
    """
    for mix in t.all(Mix):
        alike = len(set(mix.cards)) == 1 and mix.complete
        if alike or (
            not t.sheet.zone(t.zone_of(mix.things[0])).ordered
            and len({(each.zone, each.audience) for each in map(t.thing, mix.things)}) == 1
        ):
            t.drop(mix)
            for thing, card in zip(mix.things, mix.cards, strict=False):
                t.emit(Identified(thing, card))


def certain(t: Table, things: Sequence[ObjectId]) -> Counter[str]:
    """The copies of each card that must be among the things."""
    copies = Counter(card for thing in things if (card := t.thing(thing).card))
    for mix in _mixes(t, things):
        elsewhere = len(set(mix.things) - set(things))
        copies += Counter({card: n - elsewhere for card, n in Counter(mix.cards).items()})
    return copies


def known(t: Table, things: Sequence[ObjectId]) -> list[Definition]:
    """The cards to try first when a line names one of these things loosely.

    For a seat's own line, cards that are secret from that seat are left out. Otherwise the way that
    its line was read would tell it what they are.
    """
    if t.own_seat:
        things = [each for each in things if not _is_secret(t, each)]
    cards = [each.card for each in map(t.thing, things) if each.card]
    if mixes := _mixes(t, things):
        cards += [*certain(t, things), *(e for mix in mixes if mix.complete for e in mix.cards)]
    return [t.state.definitions[card] for card in dict.fromkeys(cards)]


def take(
    t: Table,
    seat: str,
    zone: str,
    definition: Definition | None,
    *,
    besides: Sequence[ObjectId] = (),
    fits: Callable[[Definition], bool] = lambda _: True,
) -> ObjectId:
    """Find the card that a line takes from a zone. The caller moves it.

    With no definition, any card that `fits` will do. If the record says that no such card is
    there, the line is a contradiction and the record is changed to agree with it.
    """
    public = t.sheet.zone(zone).audience(seat) == EVERYONE
    things = [
        thing
        for thing in t.zone(seat, zone)
        if thing not in besides and (not public or t.thing(thing).audience == EVERYONE)
    ]
    found = find(t, things, definition) if definition else find_unnamed(t, things, fits)
    if found is not None:
        t.claim(seat, found)
        return found
    t.rely_on(t.state.place(seat, zone))
    t.contradiction(lacks(seat, zone)[bool(things)])
    if t.setup.dealt:
        # In a dealt match there are no physical cards that could prove the record wrong.
        raise RefusedError
    if things and not public:
        forget(t, things)
        found = things[0]
        t.claim(seat, found)
    else:
        found = add_unrecorded(t, seat, zone)
    if definition:
        if not could_be(t, found, partial(may_be_same, definition)):
            forget(t, [found])
        identify(t, found, definition)
    return found


def lacks(seat: str, zone: str) -> list[str]:
    """The messages for a card that is missing from an empty zone, and from any other zone."""
    return [f"By the record, {seat} has {e} in {zone}." for e in ("no card left", "no such card")]


def refuse_guess(t: Table, things: Sequence[ObjectId]) -> None:
    """Refuse a seat that names one of these cards, if the record would check it against a secret.

    A refused line costs nothing, so a seat could try names until one was accepted. Under the
    `record` policy at a table a wrong name takes effect like a right one, and tells nothing sooner.
    """
    if not (t.setup.dealt or t.setup.policy is Policy.ENFORCE):
        return
    if any(_is_secret(t, each) for each in things):
        t.refuse(f"{t.own_seat} cannot see that card yet. Say `?`, and the record names it.")


def _is_secret(t: Table, number: ObjectId) -> bool:
    """Whether the record knows more of this card than the seat that is declaring for itself."""
    thing = t.thing(number)
    if not t.own_seat or thing.audience == EVERYONE or t.own_seat in thing.audience:
        return False
    # A player knows their own decklist, which is all that a mix of their cards could tell.
    listed = thing.owner != t.own_seat and any(mix.complete for mix in _mixes(t, [number]))
    return bool(t.setup.dealt or thing.card or listed)


def add_unrecorded(t: Table, seat: str, zone: str) -> ObjectId:
    """Add a card that the record missed. One in a hand is taken to have been drawn."""
    if zone == "hand" and (deck := t.zone(seat, "deck")):
        t.claim(seat, deck[0])
        t.move(deck[0], zone)
        return deck[0]
    return t.create(seat, zone, None)


def shuffle(t: Table, seat: str, zone: str) -> None:
    things, purpose = t.zone(seat, zone), f"shuffle {t.state.place(seat, zone)}"
    if t.setup.dealt:
        things = tuple(things[place] for place in t.chance(purpose, len(things), len(things)))
    else:
        t.emit(Chanced(purpose))
        blur(t, things)
    t.emit(Shuffled(key(seat, zone), things))


def _mixes(t: Table, things: Sequence[ObjectId]) -> list[Mix]:
    mixes = t.all(Mix)
    if not mixes:
        return []
    among = set(things)
    return [mix for mix in mixes if not among.isdisjoint(mix.things)]
