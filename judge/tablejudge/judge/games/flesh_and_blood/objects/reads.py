"""What the rules and card text read of the things that a hole can put in doubt."""

from __future__ import annotations

from tablejudge.judge.kernel.ids import NO_OBJECT
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..abilities import footprints
from ..cards import keywords
from ..model import queries
from ..model.instructions import Proposal
from ..model.records import Context
from . import amounts, characteristics, continuous, doubts, history, holes, objects, references

_NUMBERS: dict[str, v.Aspect] = {
    **dict.fromkeys(("power", "base power"), "power"),
    **dict.fromkeys(("defense", "base defense"), "defense"),
}
_STATUSES = {"tapped", "untapped", "marked", "frozen", "face up", "face down", "sharpened"}
_ACTIONS = v.of_heroes(v.Hero(), ("actions",))


# The rules


def notice(t: Table, event: history.Event) -> None:
    """Read what decided an event, and resolve the holes that were waiting for it."""
    if not doubts.possible(t):
        return
    subject = objects.of(t, event.subject) if event.subject else None
    match event.what:
        case "played" | "activated" if subject:
            doubts.read(t, subject, "restriction")
            doubts.read_seat(t, event.seat, "restriction")
            costs = v.of_heroes(v.Hero(), ("resources",))
            holes.spread(t, doubts.read(t, subject, "cost"), costs, subject.context)
        case "defends" if subject and event.other:
            link = objects.of(t, event.other)
            doubts.read(t, subject, "defenders", "presence")
            doubts.read_seat(t, event.seat, "defenders")
            doubts.read(t, link, "defenders")
        case "hits" if event.other and t.zone_of(objects.of(t, event.other).thing) == "hero":
            doubts.read(t, event.other, "status")  # A hit ends its being marked (CR 9.3.3).
        case "leaves" if subject and t.zone_of(subject.thing) == "arena":
            doubts.read(t, subject, "presence", "counters")
        case "link resolves" if subject:
            go_again(t, subject)
        case "drew":
            is_known = any(queries.card(t, each) for each in t.zone(event.seat, "hand")[-1:])
            doubts.read_seat(t, event.seat, "deck" if is_known else "top", "top")
            holes.stated(t, event.seat, "top")
    for o in (objects.of(t, queries.hero(t, seat)) for seat in t.seats):
        _fire(t, o, event, own=False)
    if subject:
        _fire(t, subject, event, own=True)


def _fire(t: Table, o: objects.Object, event: history.Event, *, own: bool) -> None:
    for doubt in doubts.on(t, o):
        for change in doubt.hole.footprint:
            patterns = [e for e in change.when if (e.what, e.own) == (event.what, own)]
            if change.then and any(
                history.is_it(t, each, event, o.context) is not False for each in patterns
            ):
                if change.once and doubt.effect:
                    t.drop(doubt.effect)
                about = objects.of(t, event.subject).id if event.subject else NO_OBJECT
                context = Context(o.seat, o.thing, doubt.card, o.context.attack, about=about)
                holes.happen(t, change, context)


def go_again(t: Table, o: objects.Object) -> None:
    found = doubts.on(t, o, "go again")
    if found and not (
        _signs(found, "go again") == {1} and characteristics.has_keyword(t, o, "go again")
    ):
        holes.spread(t, doubts.read(t, o, "go again"), _ACTIONS, o.context)


def _signs(found: list[doubts.Doubt], *aspects: v.Aspect) -> set[int]:
    changes = (change for doubt in found for change in doubt.hole.footprint)
    return {each.sign for each in changes if not set(aspects).isdisjoint(each.aspects)}


def damage(t: Table, dealt: Proposal, source: objects.Object) -> None:
    if not doubts.possible(t):
        return
    victim = dealt.other or queries.hero(t, dealt.seat)
    found = doubts.read(t, source, "damage") + doubts.read(t, victim, "damage")
    is_hit = "physical" in dealt.tags
    if is_hit and source.attack:
        found += doubts.read(t, source, "power", "keywords")
        for defender in amounts.still_defending(t, source.attack):
            found += doubts.read(t, defender.card, "defense")
    if not found:
        return
    signs = _signs(found, "power", "keywords", "damage") | {-e for e in _signs(found, "defense")}
    if not dealt.other and (dealt.amount or signs != {-1}):
        holes.spread(t, found, v.of_heroes(v.Hero(), ("life",)), Context(dealt.seat))
    if signs == {1 if dealt.amount else -1}:
        return
    holes.spread(t, found, v.may_happen(v.Hero(), "hits", "deals", "lost life"), source.context)
    for each in continuous.triggered(t, source, "hits") if is_hit else ():
        # Whether it hits is in doubt, and so is what its hit would do.
        changes = footprints.of_ability(each.ability, found[0].hole.words)
        holes.spread(t, found, changes, each.context)


def refill(t: Table, seat: str) -> None:
    """Drawing up to intellect settles the size of a hand, unless the intellect is in doubt."""
    if not doubts.possible(t):
        return
    hand, intellect = doubts.read_seat(t, seat, "hand"), doubts.read_seat(t, seat, "intellect")
    if len(t.zone(seat, "deck")) <= characteristics.intellect(t, seat):
        hand += doubts.read_seat(t, seat, "deck")
    if len(t.zone(seat, "hand")) < characteristics.intellect(t, seat):
        holes.stated(t, seat, "hand")
    holes.spread(t, hand + intellect, v.of_heroes(v.Hero(), ("deck",)), Context(seat))
    holes.spread(t, intellect, v.of_heroes(v.Hero(), ("hand",)), Context(seat))


# Card text


def text(t: Table, node: v.Node, context: Context) -> bool:
    """Read a condition, an amount or a group. Whether it is in doubt."""
    if not doubts.possible(t):
        return False
    found = [doubt for each in v.within(node, v.Node) for doubt in _read(t, each, context)]
    _spread(t, found, node, context)
    return bool(found)


def _spread(t: Table, found: list[doubts.Doubt], node: v.Node, context: Context) -> None:
    """All is in doubt that the ability with those words does."""
    if not found or context.name not in t.state.definitions:
        return
    for ability in keywords.printed(queries.named(t, context.name)):
        for each in (*v.within(ability, v.DelayedTrigger), ability):
            if node in v.within(each, type(node)):
                holes.spread(t, found, footprints.of_ability(each, found[0].hole.words), context)
                break


def _read(t: Table, node: v.Node, context: Context) -> list[doubts.Doubt]:
    match node:
        case v.Life(whose):
            return _of_seats(t, whose, context, "life")
        case v.Count(v.Selector() as group) | v.Pick(group):
            permanents = not (group.kind.attack or group.kind.card or "hero" in group.kind.words)
            zones = group.zones or ("arena",) * permanents
            return _of_seats(t, group.whose, context, *(e for e in v.COUNTS if e in zones))
        case v.CountersOn(on):
            return _of_objects(t, on, context, "counters")
        case v.Number(of, name) if name in _NUMBERS:
            return _of_objects(t, of, context, _NUMBERS[name])
        case v.Is(what, kind):
            return _of_objects(t, what, context, *_aspects(kind))
        case v.Done(events):
            return [doubt for each in events for doubt in _of_history(t, each, context)]
    return []


def _of_seats(t: Table, who: v.Who, context: Context, *aspects: v.Aspect) -> list[doubts.Doubt]:
    seats = references.seats_of(t, who, context) if aspects else ()
    return [doubt for seat in seats for doubt in doubts.read_seat(t, seat, *aspects)]


def _of_objects(t: Table, ref: v.Ref, context: Context, *aspects: v.Aspect) -> list[doubts.Doubt]:
    found = references.referred(t, ref, context) if aspects else ()
    return [doubt for o in found for doubt in doubts.read(t, o, *aspects)]


def _of_history(t: Table, event: v.EventPattern, context: Context) -> list[doubts.Doubt]:
    # Damage and hits are put down to whoever's card it is, and lost life to the other side.
    who = "anyone" if event.own or event.what == "lost life" else event.by
    seats = references.seats_of(t, who, context)
    found = [
        doubt
        for seat in seats
        for doubt in doubts.of_seat(t, seat, "history")
        if any(event.what in (e.events or (event.what,)) for e in doubt.hole.footprint)
    ]
    for doubt in found:
        doubts.mark(t, doubt, context.seat, f"may change what {context.name} does")
    return found


def _aspects(kind: v.Filter) -> list[v.Aspect]:
    found = [_NUMBERS[each.name] for each in kind.having if each.name in _NUMBERS]
    if kind.keyword:
        found.append(footprints.keyword_aspect(kind.keyword))
    if kind.words or kind.without or kind.names or kind.colour:
        found.append("types")
    if kind.counter:
        found.append("counters")
    if _STATUSES.intersection(kind.states):
        found.append("status")
    return found


def matched(t: Table, o: objects.Object, kind: v.Filter, context: Context) -> None:
    """Read what a filter asks of an object."""
    if doubts.possible(t) and (aspects := _aspects(kind)):
        found = doubts.read(t, o, *aspects)
        if "types" in aspects and t.zone_of(o.thing) not in objects.IN_PLAY:
            found += doubts.read_seat(t, o.seat, "types")  # On a hero, it is of all that they own.
        _spread(t, found, kind, context)
