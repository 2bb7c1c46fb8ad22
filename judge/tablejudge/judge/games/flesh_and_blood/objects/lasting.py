"""Starting the continuous effects and delayed triggers of resolved layers (CR 6.2.2, 6.6.3)."""

from msgspec.structs import replace

from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..model import queries, seating
from ..model.records import Context, ContinuousEffect
from . import amounts, filters, references
from .objects import Object

_FOR_EVER = 10**6
_OWN_WORDS = (v.Prevention, v.Replacement, v.MayPlay)


def settled(t: Table, grant: v.Grant, context: Context) -> v.Grant:
    """Amounts, names and chosen objects are fixed as the effect is made (CR 6.2.2b)."""

    def fixed(kind: v.Filter | None) -> v.Filter | None:
        return kind and filters.fixed(t, kind, context)

    match grant:
        case v.Prevention(amount, source=source):
            size = None if amount is None else amounts.amount(t, amount, context)
            return replace(grant, amount=size, source=fixed(source))
        case v.Stat() | v.EntersWith():
            return replace(grant, amount=amounts.amount(t, grant.amount, context))
        case v.Keyword(_, number):
            return replace(grant, number=amounts.amount(t, number, context))
        case v.Trait(v.NAMED):
            return replace(grant, word=context.named)
        case v.Replacement(event, plus):
            subject = event.subject and replace(event.subject, kind=fixed(event.subject.kind))
            event = replace(event, subject=subject)
            return replace(grant, event=event, plus=amounts.amount(t, plus, context))
        case v.Forbid(_, kind, beyond):
            return replace(grant, kind=fixed(kind), beyond=amounts.amount(t, beyond, context))
        case v.MayPlay() | v.MayDefend() | v.Require():
            return replace(grant, kind=fixed(grant.kind))
    return grant


def waits_for_its_object(grant: v.Grant) -> bool:
    """Whether an amount is worked out only when the effect first applies to an object.

    See CR 6.2.2b.
    """
    return isinstance(grant, v.Stat) and (
        any(v.within(grant, v.Count)) or any(e.of == "about" for e in v.within(grant, v.Number))
    )


def _begun(t: Table, until: v.Until, seat: str, context: Context) -> ContinuousEffect | None:
    """An effect with its span of turns, or None if its time is already past (CR 7.0.3d)."""
    flow = queries.flow(t)
    first, last = 0, flow.turn
    if until == "link" and not queries.active_link(t):
        return None
    if until.startswith(("their", "your")):
        whose = context.seat
        if until.startswith("their"):
            whose = seat if seat != context.seat else context.they or queries.opponent(t, seat)
        last = seating.turn_of(t, whose, flow.turn, flow.seat)
        first = 0 if until.endswith(("starts", "ends")) else last
        last -= until.endswith("starts")
    elif until == "source leaves":
        if t.zone_of(context.source) != "arena":
            return None
        last = _FOR_EVER
    elif until in ("cleared", "game"):
        last = _FOR_EVER
    return ContinuousEffect((), context.name, t.entry, seat, last, first, until)


def _brief(context: Context) -> Context:
    c = context
    brief = Context(c.seat, c.source, c.name, c.attack, c.refs, c.last_known, targets=c.targets)
    return replace(brief, they=c.they, actor=c.actor, variables=c.variables)


def start(
    t: Table,
    grants: tuple[v.Grant, ...],
    until: v.Until,
    seat: str,
    context: Context,
    **where: object,
) -> bool:
    """Whether it began: an effect whose time is already past does not."""
    lasting = _begun(t, until, seat, context)
    if lasting:
        # The words of these speak of the effect's own source and controller.
        own_words = until == "source leaves" or any(isinstance(each, _OWN_WORDS) for each in grants)
        own_words |= any(e.event for e in v.within(grants, v.Forbid) if e.action == "prevent")
        own_words |= any(e.when for each in v.within(grants, v.Unknown) for e in each.footprint)
        kept = _brief(context) if own_words or "on" not in where else None
        t.put(replace(lasting, grants=grants, context=kept, **where))
    return bool(lasting)


def give(t: Table, effect: v.Apply, context: Context) -> None:
    to, until = effect.to, effect.until
    grants = tuple(
        each if isinstance(to, v.Next) and waits_for_its_object(each) else settled(t, each, context)
        for each in effect.grants
    )
    if isinstance(to, v.Next):
        waits = replace(to, kind=filters.fixed(t, to.kind, context))
        seats = references.seats_of(t, to.whose, context)
        if to.whose == "defender" and not seats:  # It is whoever the turn player comes to attack.
            seats = [queries.opponent(t, queries.flow(t).seat)]
        for seat in seats:
            start(t, grants, until, seat, context, next=waits, spares=context.source * to.defends)
    elif isinstance(to, v.Selector):
        each = replace(to, kind=filters.fixed(t, to.kind, context))
        start(t, grants, until, context.seat, context, each=each)
    else:
        for o in references.present(t, to, context):
            put_on(t, o, replace(effect, grants=grants), context)


def put_on(t: Table, o: Object, effect: v.Apply, context: Context) -> bool:
    """Start it on one object. Its grants are settled by now."""
    unnamed = effect.to == "picked" and o.card is None and context.picked_as
    only = filters.fixed(t, unnamed, context) if unnamed else None
    return start(t, effect.grants, effect.until, o.seat, context, on=_bearer(o, effect), only=only)


def _bearer(o: Object, effect: v.Apply) -> ObjectId:
    """What an effect goes on. For "this turn" that is the weapon, and not just its attack."""
    of_weapon = o.is_ability and effect.until == "turn" and effect.to in ("this", "about")
    return o.thing if of_weapon else o.id


def delay(t: Table, effect: v.DelayedTrigger, context: Context) -> None:
    if lasting := _begun(t, effect.until, context.seat, context):
        if not effect.until and all(each.what in v.TURN_EVENTS for each in effect.events):
            lasting = replace(lasting, last_turn=_FOR_EVER)  # CR 6.6.3a
        t.put(replace(lasting, later=effect, context=replace(context, did=False)))
