"""Starting and ending the continuous effects of resolved layers (CR 6.2.2)."""

from collections.abc import Callable

from msgspec.structs import replace

from tablejudge.judge.kernel.table import Table

from ..text import vocabulary as v
from . import board, conditions, seating, targets
from .records import Attack, Context, Lasting


def give(t: Table, effect: v.Give, context: Context) -> None:
    # Amounts are fixed as the effect is made (CR 6.2.2b).
    grants = tuple(
        replace(g, amount=conditions.amount(t, g.amount, context)) if isinstance(g, v.Stat) else g
        for g in effect.grants
    )
    flow, to = board.flow(t), effect.to
    seat = board.seat_of(t, to.whose, context) if isinstance(to, v.Next | v.Hero) else context.seat
    lasting = Lasting(grants, context.name, t.entry, seat, flow.turn, until=effect.until)
    if effect.until.startswith("their"):
        whose = board.seat_of(t, "opponent", context) if seat == context.seat else seat
        theirs = seating.turn_of(t, whose, flow.turn, flow.seat)
        first = 0 if effect.until == "their turn ends" else theirs
        lasting = replace(lasting, first_turn=first, last_turn=theirs)
    if effect.until == "link" and not board.active_link(t):
        return  # CR 7.0.3d
    if isinstance(to, v.Next):
        t.put(replace(lasting, next=to, spares=context.source if to.defends else 0))
    elif isinstance(to, v.Each):
        t.put(replace(lasting, each=to))
    elif isinstance(to, v.Hero):
        t.put(replace(lasting, on=board.hero(t, seat)))
    else:
        only = context.picked_as if to == "picked" else None
        for each in _recipients(t, effect, to, context):
            t.put(replace(lasting, on=each, only=only))


def _recipients(t: Table, effect: v.Give, to: v.Ref | v.Target, context: Context) -> list[int]:
    if isinstance(to, v.Target):
        return targets.still_legal(t, to, context)
    if to == "picked":
        return list(context.picked)
    attack = t.get(Attack, context.about if to == "attack" else context.attack)
    if attack is None:
        return [context.source] if to == "this" and t.zone_of(context.source) else []
    if attack.gone:
        return []
    # With a duration, it is the weapon that is meant and not just this one attack.
    return [attack.card if attack.weapon and effect.until == "turn" else attack.id]


def awaiting(t: Table, seat: str, *, defends: bool = False) -> list[tuple[Lasting, v.Next]]:
    """The effects that wait for a seat's next play, or for its next defender."""
    return [
        (each, each.next)
        for each in board.in_force(t)
        if each.next and each.seat == seat and each.next.defends == defends
    ]


def attach(t: Table, lasting: Lasting, on: int) -> None:
    t.put(replace(lasting, next=None, on=on))


def end(t: Table, ended: Callable[[Lasting], bool]) -> None:
    t.drop(*filter(ended, t.all(Lasting)))
