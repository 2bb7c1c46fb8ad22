"""What a record that begins in mid-game takes for granted, where a result rests on it.

The rules call these functions where something that nobody stated decides a result. A default is
listed by that line, with a question that checks it and the line that corrects it.
"""

from msgspec.structs import replace

from tablejudge.judge.kernel import position
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.records import Default, PublicRecord, stored
from tablejudge.judge.kernel.state import key
from tablejudge.judge.kernel.table import Table

from . import queries

COUNTER_WORDS = {
    "power": "+1{p}",
    "defense": "-1{d}",
    "minus-power": "-1{p}",
    "plus-defense": "+1{d}",
}
"""The notation cannot hold a `+`, so these counters go by words."""

_EMPTY_UNLESS_SET = ("arsenal", "arena", "graveyard", "banished", "soul", "pitch")


@stored("Position")
class Position(PublicRecord, frozen=True):
    """Where a table's record begins. With no `turn`, that is the start of the game."""

    turn: int = 0
    known: tuple[str, ...] = ()
    """The subjects that a line has stated, or that play has since settled."""


@stored("Relied")
class Relied(PublicRecord, frozen=True):
    """The defaults that decided something in the latest turn in which any did."""

    turn: int
    subjects: tuple[str, ...] = ()


def start(t: Table) -> Position:
    return t.latest(Position) or Position()


def is_unstated(t: Table, subject: str) -> bool:
    """Whether the record began in mid-game, and no line has stated this subject since."""
    begun = t.latest(Position)
    return begun is not None and begun.turn > 0 and subject not in begun.known


def state(t: Table, *subjects: str) -> None:
    """Note that a line has stated these subjects, so that they have no default any more."""
    begun = start(t)
    if not t.setup.dealt:
        t.put(replace(begun, known=tuple(dict.fromkeys((*begun.known, *subjects)))))


def settle(t: Table, subject: str) -> None:
    """Drop a subject's default, because play has fixed its value whatever it began as."""
    if is_unstated(t, subject):
        state(t, subject)


def rely(t: Table, subject: str) -> None:
    """The line's result rests on the default for this subject, if there still is one."""
    if subject in start(t).known or not any(each.subject == subject for each in t.all(Default)):
        return
    t.rely_on(subject)
    turn, last = queries.flow(t).turn, t.latest(Relied) or Relied(0)
    earlier = last.subjects if last.turn == turn else ()
    if subject not in earlier:
        t.put(Relied(turn, (*earlier, subject), id=last.id))


def assume(t: Table, subject: str, text: str, question: str, correction: str) -> None:
    """Take it that something was not so. The question asks whether it was."""
    if not any(each.subject == subject for each in t.all(Default)):
        position.assume(t, subject, text, question, correction, assumes_no=True)
    rely(t, subject)


def at_start(statement: str) -> str:
    return f"judge insert start: set {statement}"


def of_mark(t: Table, hero: ObjectId) -> None:
    seat = t.thing(hero).owner
    if is_unstated(t, subject := key(seat, "marked")):
        line = at_start(f"{seat} state {t.name(hero)} marked")
        assume(t, subject, f"{seat} began unmarked", f"Was {seat} marked at the start?", line)


def of_resources(t: Table, seat: str) -> None:
    subject = key(seat, "resources")
    if is_unstated(t, subject) and start(t).turn == queries.flow(t).turn:
        text, question = f"{seat} began with no resources", f"Did {seat} begin with resources?"
        assume(t, subject, text, question, at_start(f"{subject} N"))


def of_zone(t: Table, seat: str, zone: str) -> None:
    subject = t.state.place(seat, zone)
    if zone not in _EMPTY_UNLESS_SET:
        rely(t, subject)
    elif is_unstated(t, subject) and (zone != "pitch" or start(t).turn == queries.flow(t).turn):
        where = f"{'else ' * (zone == 'arena')}in {zone}"
        text = f"{seat} began with nothing {where}"
        question = f"Did {seat} begin with anything {where}?"
        assume(t, subject, text, question, at_start(f"{subject} CARDS"))


def counters_subject(thing: ObjectId, name: str) -> str:
    return f"{name} counters {thing}"


def of_counters(t: Table, thing: ObjectId, name: str) -> None:
    subject = counters_subject(thing, name)
    if not is_unstated(t, subject) or t.zone_of(thing) != "arena":
        return
    if queries.status(t, thing, "entered") or not queries.card(t, thing):
        return
    seat, card = queries.controller(t, thing), t.name(thing)
    alike = [each for each in t.zone(seat, "arena") if t.name(each) == card]
    card += f" @{alike.index(thing) + 1}" * (len(alike) > 1)
    word = next((word for word, each in COUNTER_WORDS.items() if each == name), name)
    whose = f"{seat}'s {card}"
    text = f"{whose} began with no {word} counters"
    question = f"Did {whose} begin with {word} counters?"
    if name == "-1{d}":
        text, question = f"{whose} began undamaged", f"Was {whose} already damaged?"
    assume(t, subject, text, question, at_start(f"{seat} counter {card} {word} N"))
