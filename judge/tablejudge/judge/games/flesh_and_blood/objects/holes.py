"""Resolving holes, and the doubts that they leave: how those spread, and what clears them."""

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
from ..cards.card import card_of
from ..model import queries
from ..model.records import Context, ContinuousEffect, Layer, LayerKind, ManualText, Unhandled
from . import ability_index, doubts, lasting, objects, references


def resolve(t: Table, hole: v.Unknown, context: Context) -> None:
    doubts.mark(t, doubts.Doubt(hole, context.name), context.seat)
    note(t, context.name)
    leave(t, context.name, hole.words, hole.footprint, context)
    if any(("presence" in each.aspects, each.of) == (True, "this") for each in hole.footprint):
        _may_leave(t, hole, context)
    for change in hole.footprint:
        _may_be_heard(t, hole.words, change, context)


def _may_be_heard(t: Table, words: str, change: v.Change, context: Context) -> None:
    """What the hole may have done may have triggered an ability that is understood."""
    if not (change.events and isinstance(change.of, v.Hero)):
        return
    doers = set(references.seats_of(t, change.of.whose, context))
    listening = ability_index.of(t).cards.listening
    for o in objects.holders(t, {key for what in change.events for key in listening.get(what, ())}):
        for ability in keywords.printed(o.card) if o.card and objects.is_functional(t, o) else ():
            patterns = ability.events if isinstance(ability, v.Triggered) else ()
            heard = (each for each in patterns if each.what in change.events and not each.own)
            if any(doers.intersection(references.seats_of(t, e.by, o.context)) for e in heard):
                # What it would do in turn is left out, so that no two can feed each other.
                changes = (e for e in footprints.of_ability(ability, words) if not e.events)
                then = v.Change(then=v.Unknown(words, tuple(changes)))
                happen(t, then, replace(o.context, name=context.name))


def _may_leave(t: Table, hole: v.Unknown, context: Context) -> None:
    """A permanent that may have left may have triggered by leaving."""
    card = queries.card(t, context.source) if t.zone_of(context.source) == "arena" else None
    for ability in v.within(keywords.printed(card) if card else (), v.Triggered):
        if any(each.own and each.what in ("leaves", "destroyed") for each in ability.events):
            changes = footprints.of_effects(ability.effects, hole.words)
            changes = tuple(each for each in changes if "presence" not in each.aspects)
            trigger(t, v.Unknown(hole.words, changes), context)


def happen(t: Table, change: v.Change, context: Context) -> None:
    """What a hole was waiting for has come."""
    if change.then and change.at_once:
        resolve(t, change.then, context)
    elif change.then and not any(change.then in e.effects and not e.height for e in t.all(Layer)):
        trigger(t, change.then, context)


def trigger(t: Table, hole: v.Unknown, context: Context) -> None:
    stacked(t, (hole,), context)
    t.put(Layer(LayerKind.TRIGGER, context, (hole,)))


def stacked(t: Table, effects: v.Effects, context: Context) -> None:
    """Words that could mean anything may have targets, modes or costs, which are due now."""
    if doubts.possible(t) and t.zone_of(context.source) == "arena":
        found = doubts.read(t, context.source, "presence")
        spread(
            t, found, footprints.of_effects(effects, found[0].hole.words) if found else (), context
        )
    for hole in effects:
        if isinstance(hole, v.Unknown) and hole.footprint == v.EVERYTHING:
            doubts.mark(t, doubts.Doubt(hole, context.name), context.seat)


def note(t: Table, card: str, declared: int = 0, nothing: bool = False) -> None:
    t.drop(*(each for each in t.all(ManualText) if each.card == card))
    t.put(ManualText(card, queries.flow(t).turn, declared, nothing))


def leave(t: Table, card: str, words: str, changes: Iterable[v.Change], context: Context) -> None:
    """Put things in doubt on account of a card's words. The context says what "this" is."""
    context = replace(context, name=card)
    for change in changes:
        rest = replace(change, of="this", until="", tokens=())
        to = change.of
        if isinstance(to, v.Selector) and change.until == "cleared":  # It is of those there now.
            there = tuple(o.id for o, _ in references.members(t, to, context))
            to, context = "picked", replace(context, picked=there, picked_as=None)
        elif to == v.Hero("opponents") and context.target_seat == context.seat:
            to = v.Hero("anyone")  # The line aimed it at its own hero.
        elif to == "about" and not context.about:
            to = v.ANY_OBJECT
        lasting.give(t, v.Apply(to, (v.Unknown(words, (rest,)),), change.until), context)
        if isinstance(change.of, v.Hero) and change.tokens:
            for seat in references.seats_of(t, change.of.whose, context):
                leave(t, card, words, _of_tokens(t, change.tokens, words), Context(seat))
    seen: set[ContinuousEffect] = set()
    for effect in _doubts(t, card):
        if (same := replace(effect, id=0, entry=0)) in seen:
            t.drop(effect)
        seen.add(same)


def _of_tokens(t: Table, names: tuple[str, ...], words: str) -> Iterable[v.Change]:
    for name in names:
        homemade = (each for each in t.state.homemade if each.name == name)
        for definition in (*homemade, *t.library.named(name))[:1]:
            yield from footprints.of_token(keywords.printed(card_of(definition)), words)


def spread(
    t: Table, found: list[doubts.Doubt], changes: Iterable[v.Change], context: Context
) -> None:
    """What was worked out from a doubt is in doubt too, until the same lines clear it."""
    changes = tuple(changes) if found else ()
    for card, words in dict.fromkeys((each.card, each.hole.words) for each in found):
        leave(t, card, words, changes, context)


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


# Each line


def adopt(t: Table) -> None:
    """Format 1 kept only the name of a manual card that had resolved, so all is in doubt."""
    for old in t.all(Unhandled):
        t.drop(old)
        for hole in queries.named(t, old.card).holes[:1] if old.owed else ():
            leave(t, old.card, hole.words, v.EVERYTHING, Context(queries.flow(t).seat))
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
            for doubt in [each for zone in zones for each in doubts.of_seat(t, seat, zone)][:1]:
                t.findings.remove(finding)
                doubts.excuse(t, finding.message, finding.rule, doubt)
