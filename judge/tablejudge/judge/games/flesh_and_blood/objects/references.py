"""Which heroes and objects the words of an ability mean."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tablejudge.judge.kernel.facts import EVERYONE
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..model import queries, seating
from ..model.records import INVENTORY, Attack, Context, LastKnown, Spent, Under
from . import amounts, filters, objects, text_reads
from .objects import Answer, Object

_PRIVATE = ("hand", "deck", "arsenal", INVENTORY)


def seats_of(t: Table, who: v.Who, context: Context) -> list[str]:
    """The heroes that a word means, in turn order."""
    seat = context.seat
    match who:
        case "you" | "actor":
            return [context.doer if who == "actor" else seat]
        case "anyone":
            return list(queries.in_turn_order(t))
        case "opponents":
            return queries.opponents(t, seat)
        case v.Target():
            return [each.seat for each in referred(t, who, context)]
        case v.SeatOf(of, owner):
            things = ((each, t.state.things.get(each.thing)) for each in referred(t, of, context))
            return list(dict.fromkeys(e.owner if e and owner else o.seat for o, e in things))
        case "attacker" | "defender":
            link = t.get(Attack, context.attack or context.about) or queries.latest_attack(t)
            found = "" if link is None else link.seat if who == "attacker" else link.target
            if link and link.targets[1:] and who == "defender":
                t.unverified(f"{context.name} was taken to mean {found} by the defending hero.")
            if not found and "pending" in context.marks and who == "defender":
                found = context.target_seat or seating.left_of(t, seat)
        case "turn player":
            found = queries.flow(t).seat
        case "winner" | "loser":
            found = getattr(context, who)
        case "victim":
            found = next((each.seat for each in referred(t, "victim", context)), "")
        case "owner":
            found = next((t.thing(e).owner for e in context.picked if t.zone_of(e)), "")
        case _:
            found = context.they
    return [found] if found and not seating.is_out(t, found) else []


# Selectors


def names_heroes(kind: v.Filter) -> bool:
    return "hero" in kind.words or any(map(names_heroes, kind.any_of))


def belongs(t: Table, o: Object, group: v.Selector, context: Context) -> Answer:
    """Whether a continuous effect on the selected objects reaches this one."""
    zone, seat = t.zone_of(o.thing), o.seat
    if group.zones:  # Such an effect speaks of the cards that a hero owns.
        zone = o.context.played_from if o.pending and "anywhere" not in group.zones else zone
        if not zone or ("anywhere" not in group.zones and zone not in group.zones):
            return False
        seat = t.thing(o.thing).owner
    elif not (o.attack or o.pending or o.activation or zone in objects.IN_PLAY):
        return False
    if zone == "hero" and not (o.activation or group.zones or names_heroes(group.kind)):
        return False
    if group.whose != "anyone" and seat not in seats_of(t, group.whose, context):
        return False
    return filters.matches(t, o, group.kind, context)


def _in_zone(
    t: Table, zone: str, seats: list[str], context: Context
) -> Iterable[objects.ObjectLike]:
    match zone:
        case "links":
            return (each for each in queries.links(t) if each.seat in seats)
        case "pool":
            return (each for each in context.pool if t.zone_of(each))
        case "stack" | "chain":
            return (each for each in t.zone("", zone) if each != context.source)
        case "under":
            return (each.card for each in t.all(Under) if each.host == context.source)
    zone = INVENTORY if zone == "inventory" else zone
    return (each for seat in seats for each in t.zone(seat, zone))


def _where_zones_are_shared(
    t: Table, group: v.Selector, seats: list[str], context: Context
) -> Iterator[Object]:
    """A shared card counts once, and as the card of the first hero whose zone is meant."""
    found = dict.fromkeys(e for zone in group.zones for e in _in_zone(t, zone, seats, context))
    for o in (objects.of(t, each) for each in found):
        if seats and t.is_shared(o.thing) and "pool" not in group.zones:
            o = replace(o, context=replace(o.context, seat=seats[0]))
        yield o


def _candidates(t: Table, group: v.Selector, context: Context) -> Iterator[Object]:
    seats = seats_of(t, group.whose, context)
    seats.sort(key=lambda seat: seat != context.seat)
    if group.zones and t.state.piles:
        yield from _where_zones_are_shared(t, group, seats, context)
        return
    if group.zones:
        yield from (objects.of(t, e) for z in group.zones for e in _in_zone(t, z, seats, context))
        return
    attacks = (each for each in objects.live_attacks(t) if each.seat in seats)
    attacking = any(each.attack for each in v.within(group.kind, v.Filter))
    yield from (objects.of(t, each) for each in attacks if attacking or not each.weapon)
    for link in reversed(queries.links(t)):
        for each in amounts.still_defending(t, link):
            if t.zone_of(each.card) == "chain" and queries.controller(t, each.card) in seats:
                yield objects.of(t, each.card)
    zones = ("hero", "arena") if names_heroes(group.kind) else ("arena",)
    yield from (objects.of(t, e) for zone in zones for seat in seats for e in t.zone(seat, zone))
    if "equipment" in group.kind.words and "hero" not in zones:
        heroes = (objects.hero(t, seat) for seat in seats)
        yield from (each for each in heroes if each.card and "equipment" in each.card.types)


def members(
    t: Table, group: v.Selector, context: Context, *, searching: bool = False
) -> list[tuple[Object, Answer]]:
    """The objects in a group, each with True or, if it only may be, None. A search sees all."""
    found: list[tuple[Object, Answer]] = []
    for o in _candidates(t, group, context):
        kind = group.kind
        if not searching and _is_closed_to(t, o, group, context):
            # A card that the seat may not see has no properties (CR 3.0.4e).
            blind = replace(kind, card=True, states=(), words=()) == v.ANY_CARD
            counts = t.zone_of(o.thing) in _PRIVATE or "face down" in kind.states
            if t.zone_of(o.thing) == "arena" and set(kind.words) <= {"equipment"}:
                counts, kind = True, replace(kind, words=())
            if not (blind and counts and not kind.words):
                continue
        if (answer := filters.matches(t, o, kind, context)) is not False:
            found.append((o, answer))
    return found


def _is_closed_to(t: Table, o: Object, group: v.Selector, context: Context) -> bool:
    if o.attack or "pool" in group.zones or t.thing(o.thing).audience == EVERYONE:
        return False
    return o.seat != context.doer or t.zone_of(o.thing) not in _PRIVATE


# References


def referred(t: Table, ref: v.Ref, context: Context) -> list[Object]:
    """What a reference means, as last known if it has left play (CR 1.2.3a)."""
    match ref:
        case "this":
            return [objects.source(t, context)]
        case v.Selector():
            return [o for o, answer in members(t, ref, context) if answer]
        case v.Hero(whose):
            return [objects.hero(t, each) for each in seats_of(t, whose, context)]
        case v.Behind(attack):
            things = (each.thing for each in referred(t, attack, context))
            return [objects.of(t, each) for each in things if t.zone_of(each) in ("arena", "chain")]
        case v.ThisWay(how, kind):
            paid = (spent(t, each, context) for each in context.spent if each.how == how)
            return [each for each in paid if filters.matches(t, each, kind, context) is not False]
        case "discarded" | "revealed":
            return [spent(t, each, context) for each in context.spent if each.how == ref][-1:]
    found = []
    for number in _ids(t, ref, context):
        if known := objects.last_known_in(context, number):
            found.append(replace(objects.recalled(t, known), id=number, attack=None))
        elif number in t.state.things or t.get(Attack, number):
            found.append(objects.of(t, number))
    return found


def spent(t: Table, paid: Spent, context: Context) -> Object:
    card = queries.named(t, paid.card) if paid.card else queries.card(t, paid.thing)
    known = LastKnown(paid.thing, paid.thing, paid.card, context.seat, power=paid.power)
    own = Context(context.seat, paid.thing, paid.card)
    return Object(paid.thing, card, own, past=True, last_known=known)


def _ids(t: Table, ref: v.Ref, context: Context) -> Iterable[ObjectId]:
    match ref:
        case v.Target():
            if context.illegal_target and is_for_attacks(ref):
                return (context.illegal_target,)
            return (each for slot, each in context.targets if slot == ref.slot)
        case v.Remembered(name):
            things = dict(context.variables).get(name, ())
            return things if isinstance(things, tuple) else ()
        case "picked":
            return context.picked
        case "rest":
            return (each for each in context.pool if each not in context.picked)
        case "host":
            return (each.host for each in t.all(Under) if each.card == context.source)
        case "attack":
            return (each.id for each in (queries.latest_attack(t),) if each)
        case "previous attack":
            made = queries.attacks_this_turn(t, context.seat)
            return [each.id for each in made if each.link and each.id != context.attack][-1:]
        case "last attack":
            return (each.id for each in links_before(t, objects.source(t, context))[-1:])
    return ({"about": context.about, "other": context.other, "victim": context.victim}[str(ref)],)


def present(t: Table, ref: v.Ref, context: Context) -> list[Object]:
    """The objects referred to that an effect can still act on. A target must still be legal."""
    if ref == "this":
        o = objects.source(t, context)
        if o.attack:
            return [o] * objects.exists(t, o.id)
        if not objects.is_same(t, context.source, context):
            return []
        return [objects.of(t, context.source) if o.past else o]
    if isinstance(ref, v.Selector | v.Hero | v.Behind):
        return [each for each in referred(t, ref, context) if objects.exists(t, each.id)]
    if isinstance(ref, v.ThisWay) or ref in ("discarded", "revealed"):
        return []
    there = (each for each in _ids(t, ref, context) if _is_there(t, each, context))
    found = [objects.of(t, each) for each in there]
    if isinstance(ref, v.Target) and not context.illegal_target:
        legal = {o.id for o, _ in members(t, ref.group, context)}
        found = [each for each in found if each.id in legal]
        text_reads.targets(t, found, ref, context)
    return found


def _is_there(t: Table, number: ObjectId, context: Context) -> bool:
    counted = any(ref.thing == number for ref in context.refs)
    return objects.is_same(t, number, context) if counted else objects.exists(t, number)


def is_for_attacks(target: v.Target) -> bool:
    kind = target.group.kind
    return (kind.attack or "attack" in kind.words) and not target.group.zones and not kind.states


def links_before(t: Table, o: Object) -> list[Attack]:
    """An attack that is still on the stack will be the next link."""
    links = queries.links(t)
    return links[: o.attack.link - 1] if o.attack and o.attack.link else links


def target_of(t: Table, attack: Attack) -> Object | None:
    if attack.aimed_at:
        return objects.of(t, attack.aimed_at) if t.zone_of(attack.aimed_at) == "arena" else None
    return objects.hero(t, attack.target) if attack.target else None
