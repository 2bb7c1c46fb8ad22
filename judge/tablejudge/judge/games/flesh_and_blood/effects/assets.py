"""Changing a seat's points, a card's counters, and the cards in a hand (CR 1.13, 1.15)."""

from tablejudge.judge.kernel.facts import Part
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import counted

from .. import abilities as v
from ..cards.card import Card
from ..model import defaults, queries
from ..model.instructions import Proposal
from ..model.records import Context, Counters
from ..objects import ability_index, characteristics, reads, restrictions
from ..objects.history import Event
from ..objects.objects import Object
from . import moves, replacement, triggers


def draw(t: Table, seat: str, count: int, source: Object | None = None) -> int:
    """How many were drawn. Drawing from an empty deck simply fails (CR 8.5.6b)."""
    if count <= 0 or restrictions.is_stopped(t, "draw", seat, source):
        return 0
    drawn = t.zone(seat, "deck")[:count]
    if len(drawn) < count:
        defaults.of_zone(t, seat, "deck")
    reads.draw(t, seat, drawn)
    t.claim(seat, *drawn)
    for thing in drawn:
        moves.reset(t, thing)
        t.move(thing, "hand")
    triggers.announce(t, *(Event("drew", seat, source) for _ in drawn))
    return len(drawn)


def pitch(t: Table, thing: ObjectId, value: int, card: Card | None, colour: str = "") -> None:
    seat = t.thing(thing).owner
    characteristics.read_printed(t, card, "pitch")
    moves.move(t, thing, "pitch")
    asset = "chi" if card and "chi" in card.types else "resources"
    name = card.key if card else colour or "?"
    if asset == "resources" and ability_index.may_change(t, card, v.Replacement, "pitched"):
        proposal = Proposal("pitched", seat, (Part(value, name),), thing)
        final = replacement.at_once(t, proposal, Context(seat))
        value = final.amount if final else 0
    gain(t, seat, asset, value, f"pitched {name}", "CR 1.14.3")
    triggers.announce(t, Event("pitched", seat, thing, amount=value, tags=(colour,) * bool(colour)))


def gain(
    t: Table,
    seat: str,
    value: str,
    amount: int,
    source: str,
    rule: str = "",
    tags: tuple[str, ...] = (),
) -> None:
    """A negative amount is a loss."""
    if value == "actions" and amount > 0 and not _may_gain_actions(t, seat):
        t.because(f"{seat} cannot gain {counted(amount, 'action point')} now", "CR 1.13.2b")
    elif amount and not (
        value == "life" and amount > 0 and restrictions.is_stopped(t, "gain life", seat)
    ):
        t.add_value(seat, value, Part(amount, source, rule))
        if value == "life":
            what: v.EventKind = "gained life" if amount > 0 else "lost life"
            triggers.announce(t, Event(what, seat, amount=abs(amount), tags=tags))


def go_again(t: Table, o: Object, rule: str) -> None:
    gain(t, o.seat, "actions", 1, f"go again on {o.context.name}", rule)
    if _may_gain_actions(t, o.seat):
        triggers.announce(t, Event("goes again", o.seat, o))


def _may_gain_actions(t: Table, seat: str) -> bool:
    return queries.flow(t).seat == seat and queries.in_action_phase(t)


def set_counters(t: Table, thing: ObjectId, name: str, count: int) -> None:
    t.drop(*(each for each in t.all(Counters) if (each.card, each.name) == (thing, name)))
    queries.set_status(t, thing, "counted")
    if count > 0:
        t.put(Counters(thing, name, count))


def add_counters(t: Table, thing: ObjectId, name: str, count: int) -> None:
    """A negative count takes them off."""
    before = queries.counters(t, thing, name)
    now = max(0, before + count)
    t.because(f"{t.name(thing)} now has {counted(now, f'{name} counter')}", "CR 1.15")
    set_counters(t, thing, name, now)
    if now != before:
        tags = (name, "put" if now > before else "removed")
        seat = queries.controller(t, thing)
        triggers.announce(t, Event("counters", seat, thing, None, abs(now - before), tags))
