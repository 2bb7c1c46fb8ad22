"""What a card or an ability costs in points (CR 5.1.6): set, then increased, then reduced."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

from msgspec.structs import replace

from tablejudge.judge.kernel.facts import Part
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..cards import keywords
from ..cards.card import Card
from ..model.records import Context
from ..objects import amounts, characteristics, continuous
from ..objects.objects import Object
from .permissions import Permission

_RULE = "CR 5.1.6a"


def points(t: Table, costs: v.Effects, context: Context, value: str = "resources") -> int:
    """The points among some costs, but for any whose amount is left open."""
    paying = (each for each in costs if isinstance(each, v.Pay) and each.value == value)
    return sum(amounts.amount(t, each.amount or 0, context) for each in paying)


def has_x(costs: object) -> bool:
    return v.X in v.within(costs, v.Variable)


def ways_to_pay(ability: v.Activated) -> list[v.Activated]:
    """The ability once for each option of a cost that says "or", with that option in its place."""
    ways = product(*(e.options if isinstance(e, v.Either) else ((e,),) for e in ability.costs))
    return [replace(ability, costs=sum(each, ())) for each in ways]


@lru_cache(maxsize=4096)
def _has_extra_cost(card: Card | None) -> bool:
    return any(isinstance(each, v.ExtraCost) for each in (keywords.printed(card) if card else ()))


def extra_costs(t: Table, o: Object) -> list[v.ExtraCost]:
    """The additional and alternative costs that a card offers now (CR 5.1.3b, 5.1.3c)."""
    if continuous.is_as_printed(t, o.card) and not _has_extra_cost(o.card):
        return []
    found = (each.ability for each in continuous.abilities(t, o))
    extras = (each for each in found if isinstance(each, v.ExtraCost))
    return [each for each in extras if amounts.holds(t, each.condition, o.context)]


def _starting(t: Table, o: Object, paid: Sequence[v.ExtraCost], used: Sequence[Permission]) -> Part:
    card, context = o.card, o.context
    assert card
    if o.activation:
        return Part(points(t, o.activation.costs, context), "printed")
    if any(each.alternative for each in paid) or any(each.grant.free for each in used):
        return Part(0, "an alternative cost", "CR 5.1.6c")
    characteristics.read_printed(t, card, "cost")
    printed = (card.cost or 0) + card.x_costs * context.x
    if "melded" in context.marks:
        return Part(2 * printed, "twice the printed cost", "CR 8.3.38")
    return Part(printed, "printed")


def of(
    t: Table, o: Object, paid: Sequence[v.ExtraCost] = (), used: Sequence[Permission] = ()
) -> list[Part]:
    """The working of its resource cost, with those extra costs and permissions."""
    parts = [_starting(t, o, paid, used)]
    if characteristics.is_unmodifiable(t, o):
        return parts
    changes = [
        Part(sum(points(t, each.costs, o.context) for each in paid), "additional cost"),
        *(Part(each.grant.cost, each.context.name, _RULE, each.entry) for each in used),
    ]
    if o.activation:
        changes.append(
            Part(amounts.amount(t, o.activation.surcharge, o.context), o.context.name, _RULE)
        )
    for each in continuous.granted(t, o, v.Stat, "cost"):
        amount = amounts.amount(t, each.grant.amount, each.context)
        if each.grant.how == "base":
            parts.append(
                Part(amount - sum(e.amount for e in parts), each.context.name, _RULE, each.entry)
            )
        else:
            changes.append(Part(amount, each.context.name, _RULE, each.entry))
    return parts + sorted((each for each in changes if each.amount), key=lambda e: e.amount < 0)
