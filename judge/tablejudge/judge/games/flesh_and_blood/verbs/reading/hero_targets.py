"""Which hero a line attacks or targets, when there can be more than one (TRP 9.3, 5.14)."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import listing

from ... import abilities as v
from ...cards.card import Card
from ...effects import targets
from ...model import seating
from ...model.records import Attack, AttackStatus, Context
from ...objects import doubts, references
from ...objects.objects import Object
from ...play import permissions


def _focus(t: Table, seat: str) -> str:
    """The hero that the open combat chain is tied to."""
    chain = (
        each
        for each in t.all(Attack)
        if each.status is not AttackStatus.CLOSED and each.seat == seat
    )
    return next((each.target for each in chain if each.target), "")


def _say_which(what: str, seats: Sequence[str]) -> UnreadableError:
    return UnreadableError(f"{what} could target {listing(seats)}. Say `; target SEAT`.")


def one_hero(t: Table, seat: str, alike: Sequence[str]) -> str:
    """Of the seats that have the hero that was named, the one that is meant."""
    others = [each for each in alike if each != seat] or [seat]
    near = [each for each in others if each in seating.neighbours(t, seat)] or others
    if len(near) > 1:
        raise _say_which("That name", near)
    return near[0]


def attacked(t: Table, context: Context) -> str:
    seat, focus = context.seat, _focus(t, context.seat)
    named = "" if context.target_seat == seat else context.target_seat
    if focus and (named not in ("", focus) or seating.is_out(t, focus)):
        message = f"This combat chain is on {focus}. Close it before attacking another hero."
        t.illegal(message, seating.PIT_FIGHT)
    elif focus:
        return focus
    if not named and len(near := seating.neighbours(t, seat)) > 1:
        raise _say_which(context.name, near)
    return named or seating.left_of(t, seat)


def _takes_a_hero(effects: v.Effects) -> bool:
    """An intimidate in combat is for the defender, and needs no name."""
    heroes = [e for e in targets.required(effects) if references.names_heroes(e.group.kind)]
    return bool(set(heroes) - {each.who for each in v.within(effects, v.Intimidate)})


def _reaches_any_hero(effects: v.Effects) -> bool:
    """Text that targets several heroes reaches past a neighbour. "Any target" does not."""
    return any(each.group.kind == v.HERO and each.most != 1 for each in targets.every(effects))


def reach(t: Table, card: Card, context: Context) -> permissions.Reach:
    use = None if card.is_attack else v.Activated("action", attack=True)
    announced = replace(context, marks=(*context.marks, "pending"))
    return permissions.attack_reach(t, Object(context.source, card, announced, activation=use))


def with_more(t: Table, card: Card, heroes: Sequence[str], context: Context) -> Context:
    """The heroes that an attack targets after its first (CR 1.4.5c)."""
    for each in heroes[1:]:
        if each == context.seat or heroes.count(each) > 1 or seating.is_out(t, each):
            t.refuse("An attack's targets are different opponents in the game.", "CR 1.4.5c")
    if heroes[1:] and len(heroes) > (most := 1 + reach(t, card, context).more):
        message = f"{card.key} can attack only {most} of those heroes."
        doubts.unless_allowed(t, message, "CR 1.4.5", context.seat, ("reach",), card)
    return replace(context, more_seats=tuple(heroes[1:]))


def check_target(t: Table, card: Card, effects: v.Effects, context: Context, attacks: bool) -> None:
    seat, target = context.seat, context.target_seat
    near = seating.neighbours(t, seat)
    if attacks and target not in near and (context.more_seats or reach(t, card, context).anyone):
        near = seating.opponents(t, seat)
    if seating.is_out(t, target):
        t.refuse(f"{target} has left the game.", "CR 4.5.1a")
    if target not in ("", seat, *near) and not _reaches_any_hero(effects):
        message = f"{seat} can target only a neighbour: {listing(near)}."
        doubts.unless_allowed(t, message, seating.PIT_FIGHT, seat, ("reach",), card)
    if not target and len(near) > 1 and _takes_a_hero(effects) and not card.is_attack:
        raise _say_which(card.key, near)
