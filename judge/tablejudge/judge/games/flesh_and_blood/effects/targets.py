"""What a targeted effect can aim at (CR 1.8.5). Attacks and cards are both named by their ids."""

from functools import lru_cache

from msgspec.structs import astuple, replace

from tablejudge.judge.kernel.base import implied
from tablejudge.judge.kernel.declaration import UNNAMED
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..abilities import footprints
from ..model import queries
from ..model.instructions import Ask, DeclareTarget, Question, QuestionKind, Reply
from ..model.records import Attack, Context
from ..objects import amounts, objects, references, restrictions
from . import picks


def every(effects: object) -> list[v.Target]:
    return list(_every(tuple(effects) if isinstance(effects, list) else effects))


@lru_cache(maxsize=16384)
def _every(effects: object) -> tuple[v.Target, ...]:
    return tuple(dict.fromkeys(v.within(effects, v.Target)))


def required(effects: v.Effects) -> list[v.Target]:
    """The targets that must be declared now: those outside optional and delayed effects."""

    def is_put_off(target: v.Target) -> bool:
        lead = next(each for each in effects if target in v.within(each, v.Target))
        put_off = [
            *v.within(lead, v.May),
            *v.within(lead, v.DelayedTrigger),
            *v.within(lead, v.Prevention),
        ]
        return every(put_off).count(target) > 0 and not isinstance(lead, v.As)

    return [each for each in every(effects) if not is_put_off(each)]


def undeclared(effect: v.Effect, context: Context) -> list[v.Target]:
    """A target inside an optional or delayed effect is declared when that effect comes about."""
    own = (effect.who,) if isinstance(effect, v.As) else effect
    return [each for each in every(own) if not is_declared(each, context)]


def modes(effects: v.Effects) -> list[v.Either]:
    """A choice that hangs on what the layer has done so far must wait until it resolves."""
    return [each for each in effects if isinstance(each, v.Either) and each.modal]


def targeted_picks(effects: v.Effects) -> list[v.Pick]:
    """The targets outside play, such as in a graveyard, that have yet to be declared."""
    put_off = (v.May, v.DelayedTrigger, v.Either, v.As, v.Replacement)
    later = [*v.within([each for kind in put_off for each in v.within(effects, kind)], v.Pick)]
    return [e for e in v.within(effects, v.Pick) if e.targeted and not e.slot and e not in later]


@lru_cache(maxsize=16384)
def has_declarations(effects: v.Effects) -> bool:
    return bool(modes(effects) or targeted_picks(effects))


def limits(t: Table, target: v.Target, context: Context) -> tuple[int, int]:
    """The least and the most objects that are declared for it."""
    return amounts.amount(t, target.least, context), amounts.amount(t, target.most, context)


def can_be_declared(t: Table, target: v.Target, context: Context) -> bool:
    """Whether there is a legal target. At a table it may be equipment that nobody has named."""
    unmet = not t.setup.dealt and picks.is_of_arena(v.Pick(target.group))
    return not target.least or unmet or bool(references.members(t, target.group, context))


def is_missing(t: Table, target: v.Target, context: Context) -> bool:
    found = any(thing for slot, thing in context.targets if slot == target.slot)
    return not found and not can_be_declared(t, target, context)


def is_beneficial(target: v.Target, effects: v.Effects) -> bool:
    """Whether the target is helped, so that a seat likelier means its own."""
    gifts = [each.effects for each in v.within(effects, v.As) if each.who == target]
    helped = any(_is_a_gift(each[0]) for each in gifts)
    given = (g for each in v.within(effects, v.Apply) if each.to == target for g in each.grants)
    harmed = any(map(_is_harmful, given))
    changed = [*v.within(effects, v.Apply), *v.within(effects, v.PutCounters)]
    holes = v.within(effects, v.Unknown)
    helped |= any(e.of == target and _adds(e) for each in holes for e in each.footprint)
    return helped or (not harmed and any(target in astuple(each) for each in changed))


def _is_a_gift(effect: v.Effect) -> bool:
    if isinstance(effect, v.Unknown):
        return any(e.aspects != ("arena",) and _adds(e) for e in effect.footprint[:1])
    return isinstance(effect, v.Draw) or (isinstance(effect, v.Gain) and not effect.lose)


def _adds(change: v.Change) -> bool:
    """Whether a hole would give something, or would prevent damage."""
    if change.aspects == ("damage",):
        return True
    is_neutral = change.aspects in (("presence",), ("status",)) or change.word == footprints.COPY
    return change.sign > 0 and not is_neutral


def _is_harmful(grant: v.Grant) -> bool:
    if isinstance(grant, v.Text) and isinstance(grant.ability, v.Static):
        return any(map(_is_harmful, grant.ability.grants))
    if isinstance(grant, v.Forbid):
        return grant.action in ("play", "pitch", "defend", "attack") and not grant.on_link
    return isinstance(grant, v.Lose) or grant == v.Trait("frozen", "state")


def legal(t: Table, target: v.Target, context: Context) -> list[ObjectId]:
    """The likeliest first: the latest attack, and the seat's own permanents."""
    reach = (context.seat, *queries.in_reach(t, context.seat))
    found = references.members(t, target.group, context)
    attacks_only = references.is_for_attacks(target)
    return [
        o.id
        for o, answer in found
        if answer and (o.attack or (o.seat in reach and not attacks_only))
        if not restrictions.forbidding(t, "target", context.seat, o)
    ]


def defending(t: Table, target: v.Target, context: Context) -> list[ObjectId]:
    """An "attack action card" can be one that defends (CR 1.8.5a), if the line names it."""
    found = (
        references.members(t, target.group, context) if references.is_for_attacks(target) else []
    )
    return [o.id for o, answer in found if answer and objects.defended_by(t, o.thing)]


def is_hero(t: Table, number: ObjectId) -> bool:
    return t.zone_of(number) == "hero"


def sensible(t: Table, aim: DeclareTarget, context: Context) -> tuple[ObjectId, ...]:
    """The different things that a table could mean if it names none."""
    found, link, seat = legal(t, aim.target, context), queries.active_link(t), context.seat
    if any(is_hero(t, each) for each in found):
        found = [
            each for each in found if (queries.controller(t, each) == seat) == aim.own
        ] or found
        foes = [
            e
            for e in found
            if link and {seat, queries.controller(t, e)} == {link.seat, link.target}
        ]
        found = foes or found
    here = [link.id, *(each.card for each in link.defenders)] if link else []
    different: dict[str, ObjectId] = {}
    for each in [each for each in found if each in here] or found:
        different.setdefault(called(t, each), each)
    return tuple(different.values())


def called(t: Table, target: ObjectId) -> str:
    """A hero's seat, a card or, for a defender that nobody named, the defense given for it."""
    if is_hero(t, target):
        return t.thing(target).owner
    defenders = (
        each for link in queries.links(t) for each in link.defenders if each.card == target
    )
    stated = next((str(each.stated) for each in defenders if each.stated is not None), UNNAMED)
    thing = t.thing(card_behind(t, target))
    return (thing.card if t.name(thing.id) == thing.card else "") or stated


def card_behind(t: Table, target: ObjectId) -> ObjectId:
    attack = t.get(Attack, target)
    return attack.card if attack else target


def is_declared(target: v.Target, context: Context) -> bool:
    return any(slot == target.slot for slot, _ in context.targets)


def declared(context: Context, target: v.Target, chosen: tuple[ObjectId, ...]) -> Context:
    pairs = tuple((target.slot, each) for each in chosen or (0,))
    return replace(context, targets=context.targets + pairs)


def aim(t: Table, todo: DeclareTarget, context: Context, reply: Reply | None) -> Context:
    """Declare the target of a trigger, or of an optional effect that has been accepted."""
    target = todo.target
    if reply is not None or is_declared(target, context):
        return context if reply is None else declared(context, target, reply.cards)
    found = legal(t, target, context)
    likely = sensible(t, todo, context)
    # The seat that is attacked tells one hero from another, but not a hero from an ally.
    is_open = context.attack and not all(is_hero(t, each) for each in likely)
    hints = context.hints if is_open else (*context.hints, context.target_seat)
    hinted = [each for each in found if called(t, each) in hints]
    least, most = limits(t, target, context)
    is_only_one = len({called(t, each) for each in found}) < 2
    if not (found or t.setup.dealt) and picks.is_of_arena(v.Pick(target.group)):
        is_only_one = references.is_for_attacks(target)  # It may be one that the record lacks.
    elif implied(t) and any(t.zone_of(each) == "arena" for each in found):
        is_only_one = False  # A scribe may well name the permanent, though it is the only one.
    if not t.setup.dealt and (hinted or (is_only_one and least)):
        return declared(context, target, tuple(hinted[:most]) or likely * least)
    if is_only_one and (least or not found):
        return declared(context, target, tuple(found[:most]))
    text = f"the target of {context.name}"
    things = (*likely, *(each for each in found if each not in likely))
    raise Ask(
        Question(context.seat, QuestionKind.TARGET, text, things=things, least=least, most=most)
    )
