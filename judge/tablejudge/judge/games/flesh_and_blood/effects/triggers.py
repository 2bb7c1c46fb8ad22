"""Noticing what an event or a state triggers (CR 6.6.5)."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from tablejudge.judge.kernel.facts import Definition, Part
from tablejudge.judge.kernel.ids import NO_OBJECT, ObjectId
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..cards import keywords
from ..cards.card import card_of
from ..model import queries
from ..model.instructions import Proposal
from ..model.records import Attack, Context, Layer, LayerKind, Used
from ..objects import (
    ability_index,
    amounts,
    characteristics,
    continuous,
    history,
    holes,
    objects,
    reads,
    restrictions,
)
from ..objects.history import Event
from ..objects.objects import AbilityInstance, Object
from . import durations, replacement, targets

_OF_AN_ATTACK = ("attacks", "hits", "boosted", "fused", "wagered")
_OF_LEAVING = ("destroyed", "dies", "leaves")
_OF_ONE_HERO = ("drew", "revealed", "destroyed uncontrolled")
"""Here "they" is whoever did it, no matter whose card it was done with."""


class Witness(NamedTuple):
    """A triggered ability of an object that is about to move, which it may no longer have after.

    It exists during the event, so the event can trigger it (CR 6.6.5a).
    """

    o: Object
    instance: AbilityInstance
    functional: bool
    sees_itself_leave: bool


def witness(t: Table, o: Object) -> list[Witness]:
    if not (found := continuous.triggered(t, o)):
        return []
    functional = objects.is_functional(t, o)
    return [
        Witness(o, each, False, False)
        if _is_spent(t, each)
        else Witness(o, each, functional, _hears_of_itself(t, o, each, "leaves"))
        for each in found
    ]


def _is_spent(t: Table, instance: AbilityInstance) -> bool:
    """Whether its one use in this turn is gone, which the move is about to erase the record of."""
    ability, context = instance.ability, instance.context
    assert isinstance(ability, v.Triggered)
    return ability.once and bool(uses(t, Used(context.source, _label(t, ability, context))))


def announce(t: Table, *events: Event, witnesses: Sequence[Witness] = ()) -> None:
    """Make a waiting layer for each ability that these simultaneous events trigger."""
    for event in events:
        history.remember(t, event)
        index = ability_index.of(t)
        if index.cards.with_holes:
            reads.notice(t, event)
            index = ability_index.of(t)
        if witnesses:
            _tell_witnesses(t, event, events, witnesses)
        heard = event.what in index.heard
        if heard and event.subject is not None and not _is_among(event.subject, witnesses):
            tell_subject(t, event, events)
        if event.what in index.listeners or event.what in index.passed_on:
            for o, instance in _listeners(t, event.what):
                if not any(each.functional and each.o.thing == o.thing for each in witnesses):
                    _consider(t, instance, event, events, own=False)
        if event.what in index.delayed:
            _tell_delayed(t, event, events)


def _is_among(subject: objects.ObjectLike, witnesses: Sequence[Witness]) -> bool:
    moved = isinstance(subject, Object) and subject.past
    return moved and any(each.o.thing == subject.thing for each in witnesses)  # type: ignore[union-attr]


def _tell_witnesses(
    t: Table, event: Event, batch: Sequence[Event], witnesses: Sequence[Witness]
) -> None:
    for o, instance, functional, sees_itself_leave in witnesses:
        assert isinstance(instance.ability, v.Triggered)
        if event.what not in [each.what for each in instance.ability.events]:
            continue
        is_subject = _is_among(event.subject or NO_OBJECT, [Witness(o, instance, True, True)])
        if is_subject and (sees_itself_leave or event.what not in _OF_LEAVING):
            _consider(t, instance, event, batch, own=True)
        if functional:
            _consider(t, instance, event, batch, own=False)


def hearing_chain_close(t: Table, things: Sequence[ObjectId]) -> Sequence[ObjectId]:
    """Those of the permanents that the chain's closing could trigger, though they took no part."""
    if "chain closes" in ability_index.of(t).gained_events:
        return things
    state = t.state
    return [e for e in things if _hears_close(state.definitions.get(state.things[e].card))]


@lru_cache(maxsize=4096)
def _hears_close(definition: Definition | None) -> bool:
    """Wear does not count, as it is only for the cards that defended."""
    own = ability_index.of_card(definition and card_of(definition))
    only_wears = all(
        each.effects in keywords.WEAR.values() and each.events[0].condition
        for each in own.triggered.get("chain closes", ())
    )
    return "chain closes" in own.hears and (own.rewrites or not only_wears)


def tell_subject(t: Table, event: Event, batch: Sequence[Event] = ()) -> None:
    o = objects.of(t, event.subject or NO_OBJECT)
    for instance in continuous.triggered(t, o, event.what):
        if _hears_of_itself(t, o, instance, event.what):
            _consider(t, instance, event, batch, own=True)


def _hears_of_itself(t: Table, o: Object, instance: AbilityInstance, what: str) -> bool:
    ability, zone = instance.ability, t.zone_of(o.thing)
    assert isinstance(ability, v.Triggered)
    if instance.gained or ability.anywhere or o.attack:
        return True
    if zone == "chain":  # It is defending (CR 1.7.4a).
        says_so = any("defending" in each.states for each in v.within(ability.events, v.Filter))
        return says_so or what in ("defends", "protected")
    return zone not in ("arena", "hero") or objects.is_functional(t, o)


def _listeners(t: Table, what: v.EventKind) -> Iterator[tuple[Object, AbilityInstance]]:
    index = ability_index.of(t)
    things = index.listeners.get(what, ())
    if what in index.passed_on:
        found = objects.and_all_in_play(t, things)
    else:
        found = [objects.of(t, each) for each in things]
    for o in found:
        for instance in continuous.triggered(t, o, what):
            assert isinstance(instance.ability, v.Triggered)
            if instance.ability.anywhere or objects.is_functional(t, o):
                yield o, instance


def _tell_delayed(t: Table, event: Event, batch: Sequence[Event]) -> None:
    for lasting in queries.in_force(t):
        if (later := lasting.later) and lasting.context:
            ability = v.Triggered(later.events, later.effects, at_once=later.at_once)
            instance = AbilityInstance(ability, lasting.context)
            if _consider(t, instance, event, batch, own=None) and not later.each:
                t.drop(lasting)


def _told(
    t: Table, pattern: v.EventPattern, context: Context, event: Event, is_new: bool
) -> Context:
    """The context in which "it", "they" and "that many" mean what happened.

    An object that the event moved is followed to its new zone (CR 3.0.9a).
    """
    subject, other = (e and objects.of(t, e) for e in (event.subject, event.other))
    context = replace(context, did=False, actor="", dealt=event.amount, that=event.amount)
    things = [context.source] * is_new
    if subject and (pattern.own or pattern.subject or pattern.what in _OF_AN_ATTACK):
        # An attack that leaves the chain is no more, so "it" is the card in its new zone.
        left = subject.past and subject.attack and not subject.attack.weapon
        context = replace(context, about=subject.thing if left else subject.id)
        things.append(context.about)
    if subject and pattern.own and event.what == "activated":  # "This way" is how it was paid for.
        context = replace(context, spent=subject.context.spent)
    if other:
        context = replace(context, other=other.id)
    involved = () if event.what in _OF_ONE_HERO else (other, subject)
    seats = [each.seat for each in involved if each] + [event.seat]
    if other or pattern.by != "you" or not context.they:
        context = replace(context, they=next((e for e in seats if e != context.seat), event.seat))
    known = (each.last_known for each in (subject, other) if each and each.past and each.last_known)
    return objects.follow(t, context, things, known)


def _consider(
    t: Table, instance: AbilityInstance, event: Event, batch: Sequence[Event], *, own: bool | None
) -> bool:
    """Whether the event triggers the ability. A delayed trigger's `own` is None."""
    ability, context = instance.ability, instance.context
    assert isinstance(ability, v.Triggered)
    for pattern in ability.events:
        if pattern.what != event.what or own not in (None, pattern.own):
            continue
        answer = history.is_it(t, pattern, event, context)
        if answer is False:
            continue
        told = _told(t, pattern, context, event, own is not None)
        if pattern.together:  # The whole multi-event triggers it once (CR 1.9.2a).
            alike = [
                e for e in batch or (event,) if history.is_it(t, pattern, e, context) is not False
            ]
            if next(n for n, e in enumerate(alike) if e is event):
                continue
            told = replace(told, that=len(alike))
        use = Used(context.source, _label(t, ability, context) if ability.once else "")
        if (ability.once and uses(t, use)) or not amounts.holds(t, pattern.condition, told):
            continue
        if answer is None:
            amounts.depends_on_unknown(t, context.name)
            amounts.excuse_an_action(t, (pattern,), context)
            continue
        if pattern.nth and amounts.amount(t, v.Done(ability.events), context) != pattern.nth:
            continue
        if ability.once:
            t.put(use)
        source = objects.source(t, context)
        if ability.at_once:
            _do_at_once(t, ability.effects, told, event)
        elif bar := restrictions.forbidding(
            t, "trigger", context.seat, source, _with_keyword(event, ability)
        ):
            t.because(f"{context.name} did not trigger, because of {bar.context.name}", "CR 6.6.5f")
        else:
            tags = ("printed",) * (own is not None and not instance.gained)
            once = Proposal("triggered", context.seat, (Part(1, context.name),), tags=tags)
            replaceable = source.card and ability_index.is_given(t, v.Replacement, "triggered")
            final = replacement.at_once(t, once, told) if replaceable else once
            for _ in range(final.amount if final else 0):
                put(t, ability.effects, told)
        return True
    return False


def _do_at_once(t: Table, effects: v.Effects, context: Context, event: Event) -> None:
    t.put(Layer(LayerKind.TRIGGER, context, effects, at_once=True))
    # What is done as a card is played may need an answer, and the triggers of playing cannot wait.
    for _, each in _listeners(t, "played") if event.what == "played" else ():
        assert isinstance(each.ability, v.Triggered)
        if any(e.name == "power" for e in v.within(each.ability.events, v.Having)):
            t.unverified(
                f"{each.context.name} read the power of {context.name} before its mode was known."
                " If it should have triggered, have a judge carry that out."
            )


def _with_keyword(event: Event, ability: v.Triggered) -> Event:
    """An effect can stop one keyword of equipment from triggering, and leave the others."""
    if event.what != "chain closes":
        return event
    words = (word for word, effects in keywords.WEAR.items() if effects == ability.effects)
    return replace(event, tags=(*event.tags, *words))


def _label(t: Table, ability: v.Triggered, context: Context) -> str:
    """A card's limited triggers are told apart by their places in its text."""
    printed = v.within(queries.named(t, context.name).abilities, v.Triggered)
    place = next((n for n, e in enumerate(e for e in printed if e.once) if e == ability), 0)
    return f"trigger {place + 1}"


def put(t: Table, effects: v.Effects, context: Context, state: v.Condition | None = None) -> None:
    early = [each for each in effects if isinstance(each, v.Let) and each.on_trigger]
    for each in early:
        context = context.having(each.name, amounts.amount(t, each.amount, context))
    effects = tuple(each for each in effects if each not in early)
    if effects[:1] == (v.Note("completed contract"),):  # Only the reward waits (CR 8.5.39a).
        announce(t, Event("completed contract", context.seat, cause=context.source))
        effects = effects[1:]
    holes.stacked(t, effects, context)
    undeclared = bool(targets.required(effects)) or targets.has_declarations(effects)
    t.put(Layer(LayerKind.TRIGGER, context, effects, undeclared=undeclared, state=state))
    if "triggered" in ability_index.of(t).cards.listening:
        announce(t, Event("triggered", context.seat, objects.source(t, context)))


def uses(t: Table, use: Used) -> int:
    return sum((each.card, each.ability) == (use.card, use.ability) for each in t.all(Used))


# States


def notice_states(t: Table) -> bool:
    """Trigger what waits for a state, not an event (CR 6.6.5c). Whether anything did."""
    index = ability_index.of(t)
    if not index.watching:
        return False
    listening = index.cards.listening
    before = len(t.all(Layer))
    for attack in objects.live_attacks(t) if "gains power" in listening else ():
        durations.notice_gains(t, attack)
    if "state" in index.listeners or "state" in index.passed_on:
        for o, instance in _listeners(t, "state"):
            _notice_state(t, o, instance)
    for attack in objects.live_attacks(t) if "gains go again" in listening else ():
        if not attack.went_again and _has_gained_go_again(t, attack):
            attack = queries.change_attack(t, attack.id, went_again=True)
            announce(t, Event("gains go again", attack.seat, attack))
    return len(t.all(Layer)) > before


def _has_gained_go_again(t: Table, attack: Attack) -> bool:
    card = queries.named(t, attack.context.name)
    attacks = (each for each in card.activations if each.attack and attack.weapon)
    printed = "go again" in card.keywords or any(v.GoAgain() in each.effects for each in attacks)
    return not printed and characteristics.has_keyword(t, attack, "go again")


def _notice_state(t: Table, o: Object, instance: AbilityInstance) -> None:
    ability, context = instance.ability, instance.context
    assert isinstance(ability, v.Triggered)
    condition = ability.events[0].condition
    if any((e.context.source, e.effects) == (o.thing, ability.effects) for e in t.all(Layer)):
        return
    if amounts.holds(t, condition, context):
        if any(v.within(condition, v.CountersOn)) and not queries.status(t, o.thing, "counted"):
            t.unverified(f"The position gives {context.name} no counters. Amend it if it has any.")
        put(t, ability.effects, context, condition)
