"""Moving cards and changing counters, with what the rules attach to that."""

from msgspec.structs import replace

from tablejudge.judge.kernel.facts import Audience, Part
from tablejudge.judge.kernel.names import counted
from tablejudge.judge.kernel.table import Table

from ..text import vocabulary as v
from . import board, continuous, lasting, manual, triggers
from .records import Attack, Counters, Intimidated, Layer, Used
from .triggers import Happened

_KEPT_WHEN_GONE = ("go again", "dominate", "overpower")


def move(
    t: Table, thing: int, zone: str, *, top: bool = False, audience: Audience | None = None
) -> None:
    """Outside the arena and the stack a card is a new object (CR 3.0.9), and a token is none."""
    card = board.card(t, thing)
    if zone not in ("stack", "chain", "arena"):
        reset(t, thing)
        if card and "token" in card.types and t.zone_of(thing) == "arena":
            t.remove(thing)
            return
    t.move(thing, zone, top=top, audience=audience)
    if card and zone == "banished" and audience is None:
        manual.note(t, card, manual.ON_BANISHING)


def reset(t: Table, thing: int) -> None:
    """Forget everything that was true of a card where it was."""
    for attack in t.all(Attack):
        if attack.card == thing and attack.status != "closed" and not attack.gone:
            known = tuple(w for w in _KEPT_WHEN_GONE if continuous.has_keyword(t, attack, w))
            settled = attack.damage is not None
            power = attack.power if settled else continuous.power(t, attack)
            t.put(replace(attack, last_keywords=known, power=power))
        elif attack.status != "closed" and any(d.card == thing for d in attack.defenders):
            rest = tuple(each for each in attack.defenders if each.card != thing)
            t.put(replace(attack, defenders=rest))
    lasting.end(t, lambda each: each.on == thing)
    for marks in (t.all(Counters), t.all(Used), t.all(Intimidated)):
        t.drop(*(each for each in marks if each.card == thing))
    t.drop(*(e for e in t.all(Layer) if e.kind == "card" and e.context.source == thing))


def to_graveyard(t: Table, thing: int) -> None:
    card = board.card(t, thing)
    instead = next(v.within(card.abilities, v.InsteadOfGraveyard), None) if card else None
    if card:
        manual.note(t, card, manual.ON_LEAVING)
    if instead is None:
        move(t, thing, "graveyard")
    else:
        t.show(thing)  # It is public on its way there (CR 3.0.8).
        move(t, thing, "banished" if instead.to == "banished" else "deck")


def discard(t: Table, thing: int) -> None:
    if card := board.card(t, thing):
        manual.note(t, card, manual.ON_DISCARD)
    to_graveyard(t, thing)
    triggers.announce(t, Happened("discarded", t.thing(thing).owner, thing))


def enter_arena(t: Table, thing: int) -> None:
    if t.zone_of(thing) != "arena":
        move(t, thing, "arena")
    if card := board.card(t, thing):
        manual.note(t, card)
    triggers.announce(t, Happened("enters", t.thing(thing).owner, thing))


def draw(t: Table, seat: str, count: int) -> None:
    """Drawing from an empty deck simply fails (CR 8.5.6b)."""
    if count > 0 and (source := board.forbids(t, seat, "no draws")):
        t.because(f"{seat} cannot draw, because of {source}", "CR 1.0.2")
        return
    for thing in t.zone(seat, "deck")[: max(0, count)]:
        move(t, thing, "hand")


def gain(t: Table, seat: str, value: str, amount: int, source: str, rule: str = "") -> None:
    if value == "actions" and amount > 0 and not _may_gain_actions(t, seat):
        t.because(f"{seat} cannot gain {counted(amount, 'action point')} now", "CR 1.13.2b")
    elif amount:
        t.add_value(seat, value, Part(amount, source, rule))


def _may_gain_actions(t: Table, seat: str) -> bool:
    return board.flow(t).seat == seat and board.in_action_phase(t)


def set_counters(t: Table, thing: int, name: str, count: int) -> None:
    t.drop(*(each for each in t.all(Counters) if (each.card, each.name) == (thing, name)))
    if count > 0:
        t.put(Counters(thing, name, count))


def add_counters(t: Table, thing: int, name: str, count: int) -> None:
    now = max(0, board.counters(t, thing, name) + count)
    t.because(f"{t.name(thing)} now has {counted(now, f'{name} counter')}", "CR 1.15")
    set_counters(t, thing, name, now)
