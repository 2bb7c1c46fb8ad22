"""Resolving holes, and clearing the doubts that they leave."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.entry import Outcome
from tablejudge.judge.kernel.facts import ValueSet
from tablejudge.judge.kernel.state import split_key
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..abilities import footprints
from ..cards import keywords
from ..model import queries
from ..model.records import Context, ContinuousEffect, ManualText, Unhandled
from . import doubts, hole_triggers, spreading


def resolve(t: Table, hole: v.Unknown, context: Context) -> bool:
    """Whether it may have done anything."""
    doubt = doubts.Doubt(hole, hole.card or context.name)
    reached = spreading.leave(t, doubt, hole.footprint, context)
    if reached or not (hole.parsed and hole.footprint):
        doubts.mark(t, doubt, context.seat)
        note(t, doubt.card)
    return reached or not hole.parsed


def stacked(t: Table, effects: v.Effects, context: Context) -> None:
    """A layer is being made, which may rest on a doubt or have a hole of its own."""
    if not doubts.possible(t):
        return
    for doubt in spreading.each_hole(_may_stop(t, effects, context)) if effects else ():
        hole_triggers.untrigger(t, doubt, effects, context)
    for hole in effects:
        if isinstance(hole, v.Unknown) and _acts_as_it_is_stacked(hole):
            doubts.mark(t, doubts.Doubt(hole, context.name), context.seat)


def _may_stop(t: Table, effects: v.Effects, context: Context) -> list[doubts.Doubt]:
    """The doubts about whether the source has the ability at all."""
    zone = t.zone_of(context.source)
    if zone in ("arena", "hero"):
        return doubts.of_working(t, context.source)

    def stands_for_them(keyword: str) -> bool:
        spelled = v.within(keywords.spelled_out(v.Keyword(keyword)), v.Triggered)
        return any(each.effects == effects for each in spelled)

    found = doubts.on(t, context.source, "keywords") if zone else []
    return [each for each in found if each.change.sign < 0 and stands_for_them(each.change.word)]


def _acts_as_it_is_stacked(hole: v.Unknown) -> bool:
    """Words that could mean anything may have targets, modes or costs too.

    A contract is completed at once, and only its reward waits (CR 8.5.39a).
    """
    completes = any("completed contract" in each.events for each in hole.footprint)
    return hole.declares or completes or hole.footprint == v.EVERYTHING


def note(t: Table, card: str, declared: int = 0, nothing: bool = False) -> None:
    t.drop(*(each for each in t.all(ManualText) if each.card == card))
    t.put(ManualText(card, queries.flow(t).turn, declared, nothing))


def _doubts(t: Table, card: str = "") -> list[ContinuousEffect]:
    return [
        each
        for each in t.all(ContinuousEffect)
        if card in ("", each.source) and _change(each) is not None
    ]


def open_cards(t: Table) -> list[str]:
    """The cards whose resolved holes have left something in doubt."""
    return list(dict.fromkeys(each.source for each in _doubts(t)))


def _change(effect: ContinuousEffect) -> v.Change | None:
    match effect.grants:
        case (v.Unknown(_, (change,)),):
            return change
    return None


# Clearing


def _clear(
    t: Table, effects: Iterable[ContinuousEffect], test: Callable[[v.Change], object]
) -> None:
    t.drop(*(each for each in effects if (change := _change(each)) and test(change)))


def declared(t: Table, card: str, *, nothing: bool = False, cost: bool = False) -> None:
    """A line has said what the card did. What it may yet do, or allow, stays in doubt."""
    lasting = v.UNDECLARABLE - {"cost"} if cost else v.UNDECLARABLE

    def is_settled(change: v.Change) -> bool:
        stays = change.when or (change.aspects and lasting.issuperset(change.aspects))
        return nothing or "token" in change.aspects or not stays

    def rest(effect: v.Effect) -> v.Effects:
        if not isinstance(effect, v.Unknown):
            return (effect,)
        left = tuple(each for each in effect.footprint if not is_settled(each))
        return (replace(effect, footprint=left),) * bool(left)

    _clear(t, _doubts(t, card), is_settled)
    layers = queries.stack(t)
    t.drop(*(e for e in layers if any(hole.card == card for hole in footprints.holes(e.effects))))
    # Where nobody passes for another, it is declared before its layer resolves.
    for layer in [each for each in queries.stack(t) if each.context.name == card][-1:]:
        t.put(replace(layer, effects=sum(map(rest, layer.effects), ())))
    note(t, card, doubts.moment(t), nothing)


def stated(t: Table, seat: str, name: str) -> bool:
    """A line has said what one of a seat's counts is. Whether it had been in doubt."""
    before = len(t.all(ContinuousEffect))
    names = {name, *("token", "presence") * (name == "arena")}
    own = (each for each in _doubts(t) if each.seat == seat)
    _clear(t, own, lambda change: names.intersection(change.aspects))
    return len(t.all(ContinuousEffect)) < before


def narrow(t: Table, found: Iterable[doubts.Doubt], count: float) -> None:
    """So much of what the doubts allowed for has been used, and is in doubt no longer."""
    for doubt in found:
        change = doubt.effect and _change(doubt.effect)
        if doubt.effect and change and change.most and change.sign and count > 0:
            left = replace(change, most=int(max(0, change.most - count)))
            count -= change.most
            if left.most:
                t.put(replace(doubt.effect, grants=(replace(doubt.hole, footprint=(left,)),)))
            else:
                t.drop(doubt.effect)


def fall_short(t: Table, seat: str, aspect: v.Aspect, count: int) -> None:
    """A line has spent that many more than the record had, so the table had them."""
    narrow(t, (e for e in doubts.of_seat(t, seat, aspect) if e.change.sign > 0), count)


def settle(t: Table, found: Iterable[doubts.Doubt]) -> None:
    """The table is now as the record has it, whatever those holes did."""
    left = {each.effect.id for each in found if each.effect}
    t.drop(*(each for each in _doubts(t) if each.id in left))


# Each line


def adopt(t: Table) -> None:
    """Format 1 kept only the name of a manual card that had resolved, so all is in doubt."""
    for old in t.all(Unhandled):
        t.drop(old)
        for hole in queries.named(t, old.card).holes[:1] if old.owed else ():
            doubt = doubts.Doubt(hole, old.card)
            spreading.leave(t, doubt, v.EVERYTHING, Context(queries.flow(t).seat))
        note(t, old.card)


def review(t: Table) -> None:
    """After a line of play: the counts that it changed, and the cards that the record lacked."""
    if not doubts.possible(t):
        return
    turn = queries.flow(t).turn
    t.drop(*(each for each in t.all(ManualText) if each.turn < turn - 1))
    changed = (split_key(each.key) for each in t.facts() if isinstance(each, ValueSet))
    for seat, name in dict.fromkeys(changed):
        for aspect in v.COUNTS if seat else ():
            if aspect == name.replace("chi", "resources"):
                doubts.read_seat(t, seat, aspect)
    for finding in [each for each in t.findings if each.outcome is Outcome.CONTRADICTION]:
        for seat in t.seats if not t.setup.dealt else ():
            zones = (e for e in v.COUNTS if finding.message in knowledge.lacks(seat, e))
            found = (each for zone in zones for each in doubts.of_seat(t, seat, zone))
            for doubt in [each for each in found if each.change.sign >= 0][:1]:
                t.findings.remove(finding)
                doubts.excuse(t, finding.message, finding.rule, doubt)
                fall_short(t, seat, doubt.change.aspects[0], 1)
