"""The lines that are the same in every game: `set`, `see`, `judge set` and `judge move`."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.declaration import UNNAMED, Declaration, is_number, number
from tablejudge.judge.kernel.errors import RefusedError, UnreadableError
from tablejudge.judge.kernel.facts import EVERYONE, Definition, Origin, Part, ValueSet
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.names import one_of
from tablejudge.judge.kernel.records import Default, PublicRecord, stored
from tablejudge.judge.kernel.sheet import Seen, Speaker, Verb, Zone
from tablejudge.judge.kernel.state import key
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.wording import OBJECTS

__all__ = [
    "ELSEWHERE",
    "JUDGE_MOVE",
    "JUDGE_SET",
    "SEE",
    "SET",
    "assume",
    "judge_move",
    "judge_set",
    "see",
    "set_position",
    "stated",
]

MAX_CARDS = 300
PLACES = ("top", "bottom", "random")

ELSEWHERE = Zone("elsewhere", Seen.BY_NOBODY, settable=False)
"""Holds a decklist's cards that are in no zone of the game. Every sheet with decks lists it."""

SET = Verb(
    "set",
    Speaker.TABLE,
    "set SEAT VALUE N | set SEAT ZONE N | set SEAT ZONE CARDS | set turn N SEAT",
    "State the position.",
    position=True,
    after_end=True,
)
SEE = Verb(
    "see",
    Speaker.TABLE,
    "see SEAT VALUE N | see SEAT ZONE N",
    "Compare the table with the record.",
    after_end=True,
)
JUDGE_SET = Verb("set", Speaker.JUDGE, "judge set SEAT VALUE N", "Fix a number.", after_end=True)
JUDGE_MOVE = Verb(
    "move",
    Speaker.JUDGE,
    "judge move SEAT CARD; from ZONE; to ZONE",
    "Move a card as a fix. A deck's places are top, bottom and random.",
    ("from", "to"),
    after_end=True,
)


@stored("Stated")
class Stated(PublicRecord, frozen=True):
    """The position fixes this zone's size or, if they are `named`, its very cards."""

    zone: str
    named: bool


InDeck = Callable[[Definition], bool]
"""Whether a card of a decklist belongs in the deck, as opposed to starting in play."""


def assume(
    t: Table,
    subject: str,
    text: str,
    question: str = "",
    correction: str = "",
    *,
    assumes_no: bool = False,
) -> None:
    t.put(Default(subject, text, question, correction, assumes_no))


def stated(t: Table, subject: str) -> None:
    """Drop the default for a subject, because a line has now stated it."""
    t.drop(*(default for default in t.all(Default) if default.subject == subject))


def _subject(t: Table, d: Declaration, usage: str) -> tuple[str, str, str]:
    seat, name, rest = d.words(usage, 3)
    name = one_of(name, [*t.sheet.values, *t.sheet.settable_zones], "a value or zone")
    return t.seat(seat), name, rest


def subject(t: Table, d: Declaration) -> tuple[str, str]:
    """The seat, and the value or zone, that a `set` or `see` line speaks of."""
    return _subject(t, d, "see SEAT VALUE N")[:2]


def _amount(t: Table, d: Declaration, seat: str, name: str, text: str) -> int:
    d.only("one number")
    amount = number(text, name) if name in t.sheet.values else number(text, name, MAX_CARDS)
    t.line.say(OBJECTS, f"{seat} {name} {amount}")
    return amount


def set_position(t: Table, d: Declaration, in_deck: InDeck = bool) -> None:
    seat, name, rest = _subject(t, d, "set SEAT VALUE N` or `set SEAT ZONE CARDS")
    t.because("the position", origin=Origin.DECLARED)
    stated(t, t.state.place(seat, name))
    if name in t.sheet.values:
        t.emit(ValueSet(key(seat, name), _amount(t, d, seat, name, rest)))
    elif is_number(rest):
        lay_out(t, seat, name, [None] * _amount(t, d, seat, name, rest), in_deck)
    else:
        cards = [read_listed(t, seat, text, any_variant=True) for text in (rest, *d.objects[1:])]
        audience, lead = t.sheet.zone(name).audience(seat), f"{seat} {name} "
        for card in cards:
            text = card.key if card else UNNAMED
            t.line.confide(OBJECTS, lead + text, audience, lead + UNNAMED)
            lead = ""
        lay_out(t, seat, name, cards, in_deck)


def read_listed(t: Table, seat: str, text: str, *, any_variant: bool = False) -> Definition | None:
    """Read a name, looking first in the seat's decklist."""
    if text == UNNAMED:
        return None
    read = t.read_any_variant if any_variant else t.read_card
    return read(text, [t.state.definitions[card] for card in decklist(t, seat)])


def decklist(t: Table, seat: str) -> tuple[str, ...]:
    return t.setup.seats[t.seats.index(seat)].deck


def lay_out(
    t: Table, seat: str, zone: str, cards: Sequence[Definition | None], in_deck: InDeck = bool
) -> None:
    """Make these cards the whole of a zone. A decklist's cards are moved, never made or lost."""
    if not decklist(t, seat):
        for thing in t.zone(seat, zone):
            t.remove(thing)
        for card, alike in groupby(cards):
            t.create(seat, zone, card, len([*alike]))
        return
    at = partial(t.state.place, seat)
    t.drop(*(each for each in t.all(Stated) if each.zone == at(zone)))
    t.put(Stated(at(zone), any(cards)))
    fixed = {each.zone: each.named for each in t.all(Stated)}
    spares = [ELSEWHERE.name] if at("deck") in fixed else ["deck", ELSEWHERE.name]
    # A zone whose cards nobody has named can give one up, and gets another for it.
    lenders = [z for z in ("deck", "hand") if z not in (zone, *spares) and not fixed.get(at(z))]

    def place(card: Definition | None, to: str, sources: list[str]) -> None:
        for source in sources:
            things = t.zone(seat, source)
            fillers = (each for each in things if knowledge.could_be(t, each, in_deck))
            found = knowledge.find(t, things, card) if card else next(fillers, None)
            if found is not None:
                t.claim(seat, found)
                t.move(found, to)
                if source in lenders:
                    place(None, source, spares)
                return
        if at(to) not in fixed:
            return  # Nobody has said how large it is.
        t.contradiction(f"{seat}'s decklist has too few such cards for this position.")
        if t.setup.dealt:
            raise RefusedError
        t.create(seat, to, card)

    for thing in t.zone(seat, zone):
        t.claim(seat, thing)
        t.move(thing, spares[0] if knowledge.could_be(t, thing, in_deck) else ELSEWHERE.name)
    for card in cards:
        place(card, zone, [*spares, *lenders])


def agrees(t: Table, d: Declaration) -> bool:
    """Whether a `see` line matches the record as it stands."""
    seat, name, rest = _subject(t, d, "see SEAT VALUE N")
    return count(t, seat, name) == number(rest, name)


def count(t: Table, seat: str, name: str) -> int:
    return t.value(seat, name) if name in t.sheet.values else len(t.zone(seat, name))


def see(t: Table, d: Declaration) -> None:
    seat, name, rest = _subject(t, d, "see SEAT VALUE N")
    seen, recorded = _amount(t, d, seat, name, rest), count(t, seat, name)
    t.because(f"the table shows {seat}'s {name} at {seen}", origin=Origin.OBSERVED)
    if seen == recorded:
        stated(t, t.state.place(seat, name))
        return
    t.rely_on(t.state.place(seat, name))
    t.contradiction(f"The table shows {seat}'s {name} at {seen}, but the record has {recorded}.")
    if name in t.sheet.values:
        t.set_value(seat, name, seen, Part(seen - recorded, "to match the table"))
        return
    if t.setup.dealt:
        raise RefusedError
    for _ in range(recorded, seen):
        knowledge.add_unrecorded(t, seat, name)
    things = t.zone(seat, name)
    if seen < recorded:
        knowledge.blur(t, things)
    for thing in things[: max(0, recorded - seen)]:
        t.move(thing, ELSEWHERE.name)


def judge_set(t: Table, d: Declaration) -> None:
    seat, name, rest = d.words(JUDGE_SET.usage, 3)
    seat, name = t.seat(seat), one_of(name, t.sheet.values, "a value")
    amount = _amount(t, d, seat, name, rest)
    t.because(f"the judge set {seat}'s {name} to {amount}", origin=Origin.RULED)
    stated(t, key(seat, name))
    t.set_value(seat, name, amount, Part(amount - t.value(seat, name), "the judge's fix"))


def judge_move(t: Table, d: Declaration) -> ObjectId:
    d.only("a seat and one card")
    seat, text = d.words(JUDGE_MOVE.usage, 2)
    seat = t.seat(seat)
    t.because(f"the judge moved a card of {seat}'s", origin=Origin.RULED)
    return move(t, d, seat, text, lead=f"{seat} ")


def read_place(t: Table, d: Declaration, clause: str) -> tuple[str, str]:
    """The zone in a `from` or `to` clause and, for a deck, the place in it if one is given."""
    words = [word for word in d.single(clause).casefold().split() if word not in ("of", "the")]
    places = [word for word in words if word in PLACES]
    zones = [word for word in words if word not in PLACES] or ["deck"]
    if not words or len(places) > 1 or len(zones) > 1:
        raise UnreadableError(f"Say `; {clause} ZONE`. A deck takes top, bottom or random.")
    zone = one_of(zones[0], t.sheet.settable_zones, "a zone")
    if places and not t.sheet.zone(zone).ordered:
        raise UnreadableError(f"A {zone} has no {places[0]} place.")
    return zone, "".join(places)


def taken(t: Table, seat: str, zone: str, place: str, card: Definition | None) -> ObjectId:
    """The card that a move takes from a zone, left where it is."""
    thing = _meant(t, seat, zone, place, card)
    t.claim(seat, thing)
    return thing


def _meant(t: Table, seat: str, zone: str, place: str, card: Definition | None) -> ObjectId:
    things = t.zone(seat, zone)
    if t.sheet.zone(zone).ordered and place != "random" and (place or not card):
        end = things[-1:] if place == "bottom" else things[:1]
        return knowledge.take(t, seat, zone, card, besides=[*set(things) - set(end)])
    if card is None and t.setup.dealt and things:
        return things[t.chance(f"random {key(seat, zone)}", len(things), 1)[0]]
    if card and (named := [each for each in things if t.thing(each).card == card.key]):
        return named[0]  # Face down too, which an ordinary line could not take.
    return knowledge.take(t, seat, zone, card)


def move(t: Table, d: Declaration, seat: str, text: str, lead: str = "") -> ObjectId:
    """Move one named or unnamed card between two of a seat's zones, as the line's clauses say."""
    source, from_place = read_place(t, d, "from")
    target, to_place = read_place(t, d, "to")
    known = knowledge.known(t, t.zone(seat, source))
    card = None if text == UNNAMED else t.read_card(text, known)
    thing = taken(t, seat, source, from_place, card)
    before = t.thing(thing).audience
    t.move(thing, target, top=to_place != "bottom" and t.sheet.zone(target).ordered)
    after = t.thing(thing).audience
    if to_place == "random":
        knowledge.shuffle(t, seat, target)
    audience = EVERYONE if EVERYONE in (before, after) else (*before, *after)
    t.line.confide(OBJECTS, lead + (card.key if card else UNNAMED), audience, lead + UNNAMED)
    t.line.say("from", f"{source} {from_place}".strip())
    t.line.say("to", f"{target} {to_place}".strip())
    return thing
