"""Evaluating the vocabulary's kinds, amounts and conditions against the table."""

from collections.abc import Iterable
from typing import assert_never

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.facts import EVERYONE
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.kernel.table import Table

from ..cards.card import Card, card_of
from ..text import vocabulary as v
from . import board, seating
from .records import Attack, Context, Defender

_EQUIPMENT_FREE = v.Kind(without=("equipment",), card=True)


def fits(card: Card, kind: v.Kind, *, attacking: bool = False, ability: bool = False) -> bool:
    """With `ability`, it is the card's activated ability or weapon attack that is described."""
    return (
        (attacking or not kind.attack)
        and not (ability and kind.card)
        and card.types.issuperset(kind.words)
        and card.types.isdisjoint(kind.without)
        and (not kind.either or not card.types.isdisjoint(kind.either))
        and _within(kind.cost, card.cost)
        and _within(kind.power, card.power)
        and kind.colour in ("", card.colour)
        and (not kind.keyword or card.mentions(kind.keyword))
        and (not kind.names or fold(card.name) in map(fold, kind.names))
    )


def _within(bound: v.Bound | None, number: int | None) -> bool:
    # A missing number is not 0 (CR 1.8.7).
    return bound is None or (number is not None and bound.admits(number))


def attack_fits(t: Table, attack: Attack, kind: v.Kind) -> bool:
    card = board.named(t, attack.context.name)
    return fits(card, kind, attacking=True, ability=attack.weapon)


def thing_fits(t: Table, thing: int, kind: v.Kind) -> bool | None:
    """None if that depends on which card an unknown one is."""
    if card := board.card(t, thing):
        return fits(card, kind)
    if kind in (v.ANY_CARD, _EQUIPMENT_FREE):
        return True  # Equipment is always named.
    if kind.attack or {"weapon", "equipment"} & set(kind.words):
        return False
    # It may be one of a few known cards that all give the same answer.
    can = knowledge.could_be(t, thing, lambda each: fits(card_of(each), kind))
    need_not = knowledge.could_be(t, thing, lambda each: not fits(card_of(each), kind))
    return None if can and need_not else can


def paid_with(t: Table, kind: v.Kind, context: Context) -> bool | None:
    """Whether the card discarded or banished along the way is of a kind, if that is known."""
    if context.paid_with is None:
        return False
    if context.paid_with:
        return fits(board.named(t, context.paid_with), kind)
    return thing_fits(t, context.paid_card, kind)


def depends_on_unknown(t: Table, name: str) -> None:
    t.unverified(f"What {name} does depends on a card that nobody named. Amend a line to name it.")


def _tally(t: Table, things: Iterable[int], kind: v.Kind) -> tuple[int, int]:
    """The least and the most of the things that can be of the kind."""
    answers = [thing_fits(t, thing, kind) for thing in things]
    return answers.count(True), len(answers) - answers.count(False)


def _counted(t: Table, things: Iterable[int], kind: v.Kind, bound: v.Bound, name: str) -> bool:
    least, most = _tally(t, things, kind)
    if len({bound.admits(number) for number in range(least, most + 1)}) > 1:
        depends_on_unknown(t, name)
    return bound.admits(least)


def cards_in(t: Table, seat: str, zone: str) -> list[int]:
    """Face-down cards in a public zone do not count (CR 3.0.4e)."""
    public = t.sheet.zone(zone).audience(seat) == EVERYONE
    return [each for each in t.zone(seat, zone) if not public or t.thing(each).audience == EVERYONE]


def amount(t: Table, number: v.Amount, context: Context) -> int:
    if isinstance(number, int):
        return number
    match number.of:
        case "hits":
            count = sum(bool(link.damage) for link in board.links(t))
        case "roll":
            count = context.roll
        case "paid":
            count = context.paid
        case zone:
            things = context.picked if zone == "picked" else cards_in(t, context.seat, zone)
            count, most = _tally(t, things, number.kind)
            if most != count:
                depends_on_unknown(t, context.name)
    return count * number.times // number.over


def still_defending(t: Table, link: Attack) -> list[Defender]:
    return [each for each in link.defenders if t.zone_of(each.card) in ("chain", "arena")]


def holds(t: Table, condition: v.Condition | None, context: Context) -> bool:
    seat, name = context.seat, context.name
    match condition:
        case None:
            return True
        case v.Holds(zone, kind, bound):
            return _counted(t, cards_in(t, seat, zone), kind, bound, name)
        case v.LifeCompared(less):
            lead = t.value(seat, "life") - t.value(_compared_with(t, seat, less), "life")
            return lead < 0 if less else lead > 0
        case v.DefendedFromHand():
            link = board.active_link(t)
            return bool(link and link.defended_from_hand)
        case v.PlayedFrom(zone):
            return context.played_from == zone
        case v.LastAttack() | v.LinkNumber() | v.DefendedBy() | v.HitsInARow():
            return _holds_of_attack(t, condition, context)
        case v.HitsThisTurn(bound, kind):
            hits = [each for each in board.attacks_this_turn(t, seat) if each.damage]
            own = [attack_fits(t, a, kind) if kind else a.card == context.source for a in hits]
            return bound.admits(sum(own))
        case v.HasCounters(counter, bound):
            return bound.admits(board.counters(t, context.source, counter))
        case v.PaidWith(kind):
            answer = paid_with(t, kind, context)
            # A cost has already made its own line unverified; an effect's pick has not.
            if answer is None and context.paid_card in context.picked:
                depends_on_unknown(t, name)
            return bool(answer)
        case v.PickedIs(kind):
            return _counted(t, context.picked, kind, v.Bound(1), name)
        case v.Rolled(faces):
            return context.roll in faces
        case v.Did():
            return context.did
        case v.YourActionPhase():
            return board.flow(t).seat == seat and board.in_action_phase(t)
        case _:
            assert_never(condition)


def _compared_with(t: Table, seat: str, less: bool) -> str:
    """One opposing hero with more life, or with less, is enough."""
    others = sorted(seating.opponents(t, seat), key=lambda each: t.value(each, "life")) or [seat]
    return others[-1] if less else others[0]


def _holds_of_attack(
    t: Table, condition: v.LastAttack | v.LinkNumber | v.DefendedBy | v.HitsInARow, context: Context
) -> bool:
    links = board.links(t)
    attack = t.get(Attack, context.attack or context.about)
    # An attack that is still on the stack will be the next link.
    before = links[: attack.link - 1] if attack and attack.link else links
    match condition:
        case v.LastAttack(names):
            return bool(before) and attack_fits(t, before[-1], v.Kind(names=names))
        case v.LinkNumber(bound):
            return bound.admits(len(before) + 1)
        case v.DefendedBy(kind, bound):
            defenders = [each.card for each in still_defending(t, attack)] if attack else []
            return _counted(t, defenders, kind, bound, context.name)
        case v.HitsInARow(bound):
            missed = [number for number, link in enumerate(before, 1) if not link.damage]
            return bound.admits(len(before) + 1 - max(missed, default=0))
