"""Effects that forbid or require an action (CR 1.0.2). Every rule that they touch asks here.

A restriction on a hero binds that player. One on any other object binds what is done with that
object or, if it says `on_link`, what is done on that attack's chain link.
"""

from __future__ import annotations

from collections.abc import Sequence

from msgspec.structs import replace

from tablejudge.judge.kernel.ids import NO_OBJECT
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..cards.card import SLOTS, Card
from ..model import queries, slots
from ..model.records import Context, PastEvent
from . import ability_index, amounts, continuous, filters, history, objects
from .objects import Answer, Granted, Object

_WEAPON_ZONES = 2
"""CR 3.0.2."""


def on_link(t: Table, action: v.Action) -> list[Granted[v.Forbid]]:
    link = queries.active_link(t)
    if link is None:
        return []
    return continuous.granted(t, link, v.Forbid, action, lambda each: each.on_link)


def _binding(t: Table, action: v.Action, seat: str, o: Object | None) -> list[Granted[v.Forbid]]:
    def wanted(forbid: v.Forbid) -> bool:
        return not forbid.on_link

    found = continuous.on_hero(t, seat, v.Forbid, action, wanted)
    if o and ability_index.may_change(t, o.card, v.Forbid, action) and t.zone_of(o.thing) != "hero":
        of_card = o.activation and not o.attack and t.zone_of(o.thing)
        found += continuous.granted(t, o.thing if of_card else o, v.Forbid, action, wanted)
    # A limit on defenders counts all that are declared together, so `defenders` checks it.
    return found + on_link(t, action) if action in ("play", "trigger") else found


def forbidding(
    t: Table,
    action: v.Action,
    seat: str,
    o: Object | None = None,
    event: history.Event | None = None,
    by: Object | None = None,
) -> Granted[v.Forbid] | None:
    """The effect that forbids the seat this action with that object, if there is one."""
    for each in _binding(t, action, seat, o) if ability_index.is_given(t, v.Forbid, action) else ():
        forbid, context = each.grant, each.context
        applies = _is_about(t, forbid, event, context) if event else not forbid.event
        if applies and forbid.kind:
            applies = filters.matches(t, o, forbid.kind, context) if o else False
        if applies and forbid.by:
            applies = filters.matches(t, by, forbid.by, context) if by else False
        if applies is None:
            amounts.depends_on_unknown(t, context.name)
        if applies and (not forbid.beyond or _plays(t, seat, each) >= allowed(t, each)):
            return each
    return None


def is_unpreventable(t: Table, damage: history.Event) -> bool:
    source = objects.of(t, damage.subject or NO_OBJECT)
    return any(
        isinstance(forbid.event, str) or history.is_it(t, forbid.event, damage, context)
        for forbid, context, *_ in _binding(t, "prevent", source.seat, source)
        if not forbid.kind or filters.matches(t, source, forbid.kind, context)
    )


def _is_about(t: Table, forbid: v.Forbid, event: history.Event, context: Context) -> Answer:
    pattern = forbid.event
    what = pattern if isinstance(pattern, str) else pattern.what
    if (what, event.what) == ("hits", "deals") and "physical" in event.tags:
        event = replace(event, what="hits")  # An attack's damage and its hit are one event.
    if isinstance(pattern, str):
        return pattern in ("", event.what)
    return history.is_it(t, pattern, event, context)


def use_up(t: Table, hit: history.Event) -> None:
    """End the restrictions that waited for this one hit."""
    for each in queries.in_force(t) if ability_index.is_given(t, v.Forbid) else ():
        waiting = (e for e in each.grants if isinstance(e, v.Forbid) and e.once)
        if any(_is_about(t, e, hit, each.context or Context(each.seat)) for e in waiting):
            t.drop(each)


def allowed(t: Table, each: Granted[v.Forbid]) -> int:
    return amounts.amount(t, each.grant.beyond, each.context)


def _plays(t: Table, seat: str, each: Granted[v.Forbid]) -> int:
    """How many of this turn's plays and activations the restriction counts."""
    kind, count = each.grant.kind or v.Filter(), 0
    for event in t.all(PastEvent):
        if event.seat == seat and event.what in ("played", "activated") and event.subject:
            played = objects.recalled(t, event.subject)
            # That it was taken as an action is a tag of the event, and a state of a pending play.
            if "action" in kind.states and "action" not in event.tags:
                continue
            count += bool(
                filters.matches(t, played, filters.ignoring(kind, "action"), each.context)
            )
    return count


def is_stopped(
    t: Table, action: v.Action, seat: str, o: Object | None = None, by: Object | None = None
) -> bool:
    """Whether what an effect would do is forbidden. If it is, the log says so."""
    if found := forbidding(t, action, seat, o, by=by):
        t.because(f"{seat} cannot {action}, because of {found.context.name}", "CR 1.0.2")
    return bool(found)


def has_room(t: Table, seat: str, card: Card, beside: Sequence[Card] | None = None) -> bool:
    """Whether the seat may have the card equipped, beside those or else all that it has."""
    if forbidding(
        t, "equip", seat, Object(NO_OBJECT, card, Context(seat, name=card.key), past=True)
    ):
        return False
    stats = continuous.on_hero(t, seat, v.Stat, "weapon zones")
    first = queries.set_up_by(t, seat).weapon_zones
    zones = _WEAPON_ZONES if first is None else first
    for each in stats:
        amount = amounts.amount(t, each.grant.amount, each.context)
        zones = amount if each.grant.how == "base" else zones + amount
    return slots.room_for(slots.equipped(t, seat) if beside is None else beside, card, zones)


def can_equip(t: Table, seat: str, card: Card) -> bool:
    free = card.types.intersection(SLOTS).issubset(slots.exposed(t, seat))
    return free and slots.needs_a_zone(card) and has_room(t, seat, card)


def requiring(t: Table, like: objects.ObjectLike, action: v.Action) -> list[Granted[v.Require]]:
    return continuous.granted(t, like, v.Require, action)
