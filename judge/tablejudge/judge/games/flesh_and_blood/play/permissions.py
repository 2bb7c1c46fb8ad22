"""Whether a card may be played, or an ability activated, from where it is and at this time."""

from typing import NamedTuple

from msgspec.structs import replace

from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..effects import triggers
from ..model import queries
from ..model.records import Context, Status, Used
from ..objects import (
    ability_index,
    amounts,
    characteristics,
    continuous,
    filters,
    objects,
    restrictions,
)
from ..objects.objects import Granted, Object

ORDINARY_ZONES = ("hand", "arsenal")
Permission = Granted[v.MayPlay]


def _owner(t: Table, o: Object) -> str:
    """A card in a shared zone is that of whoever would play it."""
    is_held = t.zone_of(o.thing) and not t.is_shared(o.thing)
    return t.thing(o.thing).owner if is_held else o.seat


def _offered(t: Table, o: Object) -> list[Permission]:
    found = continuous.granted(t, o, v.MayPlay) + continuous.on_hero(t, o.seat, v.MayPlay)
    # A card's own permission is its owner's, and an effect's is its controller's.
    owner = _owner(t, o)
    return [
        each
        for each in found
        if each.context.doer == o.seat and (owner == o.seat or each.context.source != o.thing)
        if not each.grant.limit or triggers.uses(t, _use(each)) < each.grant.limit
        if not each.grant.kind or filters.matches(t, o, each.grant.kind, each.context)
    ]


def _use(permission: Permission) -> Used:
    return Used(permission.context.source, "permission")


def needs_permission(t: Table, o: Object) -> bool:
    """CR 5.1.1, 5.1.1a."""
    return _owner(t, o) != o.seat or o.context.played_from not in ORDINARY_ZONES


def relied_on(t: Table, o: Object) -> list[Permission]:
    """The permissions that this play uses. Of several, a player takes the cheapest (CR 5.1.3d)."""
    if not ability_index.is_given(t, v.MayPlay):
        return []
    offered = sorted(_offered(t, o), key=lambda e: (not e.grant.free, e.grant.limit, e.grant.cost))
    used = [each for each in offered if each.grant.from_there][:1] if needs_permission(t, o) else []
    others = [each for each in offered if not (each.grant.from_there and each.grant.kind)]
    for boon in ("as_instant", "free"):
        if not any(getattr(each.grant, boon) for each in used):
            used += [each for each in others if getattr(each.grant, boon)][:1]
    return used


def is_playable(t: Table, o: Object) -> bool:
    """Whether it may be played from where it is."""
    return allow(t, o, relied_on(t, o))


def allow(t: Table, o: Object, used: list[Permission]) -> bool:
    return not needs_permission(t, o) or any(each.grant.from_there for each in used)


def is_as_instant(t: Table, o: Object) -> bool:
    if o.activation:
        return any(each.grant.as_instant for each in continuous.granted(t, o.thing, v.MayActivate))
    return any(each.grant.as_instant for each in relied_on(t, o))


def marked(context: Context, used: list[Permission]) -> Context:
    """The context with the marks, such as `rune gated`, of the permissions that were used."""
    return replace(context, marks=(*context.marks, *(e.grant.mark for e in used if e.grant.mark)))


def use_up(t: Table, used: list[Permission]) -> None:
    for each in used:
        if each.grant.limit:
            t.put(_use(each))


def has_uses_left(t: Table, thing: ObjectId, ability: v.Activated, index: int) -> bool:
    """A limit that an effect sets can still be passed by additional uses (CR 5.2.3e)."""
    if not ability.limit:
        return True
    found = continuous.granted(
        t, thing, v.MayActivate, wanted=lambda e: ability.attack or not e.attacks
    )
    allowed = max([ability.limit, *(each.grant.total for each in found)])
    own = sum(each.grant.more for each in found if each.grant.each)
    shared = sum(each.grant.more for each in found) - own
    # Additional uses are shared among a card's abilities (CR 5.2.3).
    card = queries.card(t, thing)
    for other, each in enumerate(card.activations if card else ()):
        if other != index and each.limit and each.attack == ability.attack:
            shared -= max(0, triggers.uses(t, Used(thing, f"ability {other}")) - each.limit - own)
    return triggers.uses(t, Used(thing, f"ability {index}")) < allowed + own + shared


def may_defend_from_arsenal(t: Table, seat: str, o: Object) -> bool:
    found = continuous.granted(t, o, v.MayDefend) + continuous.on_hero(t, seat, v.MayDefend)
    answers = [(e, filters.matches(t, o, e.grant.kind or v.Filter(), e.context)) for e in found]
    for each, answer in answers:
        if answer is None:
            amounts.depends_on_unknown(t, each.context.name)
    return any(answer for _, answer in answers) or characteristics.has_keyword(t, o, "ambush")


def show_top_cards(t: Table) -> None:
    """The dealer shows a seat each new top card that it may look at (CR 1.10.2c)."""
    for seat in t.seats if ability_index.is_given(t, v.MayLook) else ():
        deck = t.zone(seat, "deck")
        if (
            deck
            and not queries.status(t, deck[0], "seen")
            and continuous.on_hero(t, seat, v.MayLook)
        ):
            t.because(f"{seat} looked at the top card of their deck", "CR 1.10.2c")
            t.drop(*(each for each in t.all(Status) if each.name == "seen" and each.card in deck))
            queries.set_status(t, deck[0], "seen")
            t.show(deck[0], (seat,))


def prohibition(t: Table, o: Object, is_action: bool) -> tuple[str, str] | None:
    """Why an effect forbids this play or activation, and the rule; or None if none does."""
    assert o.card
    seat, name = o.seat, o.card.key
    taken = o
    if is_action and ability_index.is_given(t, v.Forbid, "play"):
        taken = replace(o, context=replace(o.context, marks=(*o.context.marks, "action")))
    if found := restrictions.forbidding(t, "play", seat, taken):
        source, verb = found.context.name, "use" if o.activation else "play"
        if found.grant.on_link:
            return f"{source} does not let {name} be played to this chain link.", "CR 1.0.2"
        if most := restrictions.allowed(t, found):
            what = "action" if found.grant.kind == v.ANY_ACTION else "such card"
            return f"{source} lets {seat} take only {most} {what} this turn.", "CR 1.0.2"
        return f"{source} does not let {seat} {verb} {name}.", "CR 1.0.2"
    if t.zone_of(o.thing) and (source := characteristics.made_so_by(t, o.thing, "frozen")):
        return f"{name} is frozen by {source}.", "CR 8.5.34"
    for only in (each for each in o.card.abilities if isinstance(each, v.PlayOnly)):
        if continuous.abilities_lost_to(t, o):
            break
        if (not o.activation or o.activation.attack) and amounts.fails(
            t, only.condition, o.context
        ):
            doing = "attacking with" if o.activation else "playing"
            return f"The condition for {doing} {name} is not met.", "CR 5.1.5"
    return None


class Reach(NamedTuple):
    anyone: bool
    more: int
    allies: bool


def attack_reach(t: Table, o: Object) -> Reach:
    """All that effects let an attack target."""
    found = continuous.granted(t, o, v.MayAttack) + continuous.on_hero(t, o.seat, v.MayAttack)
    more = sum(max(0, amounts.amount(t, each.grant.more, each.context)) for each in found)
    return Reach(any(e.grant.anyone for e in found), more, any(e.grant.allies for e in found))


def must_be_attacked(t: Table, things: list[ObjectId]) -> list[ObjectId]:
    """Those of the permanents that an attack must target if it can (CR 1.0.2)."""
    return [each for each in things if restrictions.requiring(t, objects.of(t, each), "attack")]
