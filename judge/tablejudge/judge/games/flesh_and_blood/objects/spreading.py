"""Putting a footprint in doubt, together with all that would follow from it.

A card that may have moved leaves two zones in doubt, damage that may have been dealt may have used
up a prevention, and whatever may have happened may have triggered something. Such a trigger goes on
the stack as a hole, so that it marks the line in which it would have resolved.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import inf

from msgspec.structs import replace

from tablejudge.judge.kernel.facts import EVERYONE
from tablejudge.judge.kernel.ids import NO_OBJECT
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..abilities import footprints
from ..cards import keywords
from ..cards.card import Card, card_of
from ..model import queries
from ..model.records import Context, ContinuousEffect, Layer, LayerKind
from . import (
    ability_index,
    amounts,
    characteristics,
    continuous,
    doubts,
    filters,
    history,
    holes,
    lasting,
    objects,
    references,
    text_reads,
)
from .objects import Object

MAX_DEPTH = 4
"""How many triggers in doubt may follow one from another, so that no two feed each other."""
AMOUNT = "amount"
"""The word of a doubt in a seat's history that is only about how much damage there was."""
_MOST_DAMAGE = 99
_DEEPER = "in doubt"
_COUNTED_ONLY = ("hand", "deck", "arsenal")


def each_hole(found: Iterable[doubts.Doubt]) -> list[doubts.Doubt]:
    return list({(each.card, each.hole.words): each for each in found}.values())


def between(aspect: v.Aspect, margin: doubts.Margin) -> tuple[v.Change, ...]:
    """The footprint of a margin in one of a seat's counts."""
    ends = ((-1, -margin.low), (1, margin.high))
    return tuple(
        change
        for sign, most in ends
        if most > 0
        for change in v.of_heroes(v.Hero(), (aspect,), sign, 0 if most == inf else int(most))
    )


def spread(
    t: Table, found: Iterable[doubts.Doubt], changes: Iterable[v.Change], context: Context
) -> None:
    """What was worked out from a doubt is in doubt too, until the same lines clear it."""
    changes = tuple(changes)
    for doubt in each_hole(found):
        leave(t, doubt, changes, context)


def leave(
    t: Table,
    doubt: doubts.Doubt,
    changes: Iterable[v.Change],
    context: Context,
    *,
    adds: bool = True,
) -> bool:
    """Put things in doubt on account of a hole, and say whether there were any.

    The context says what "this" is. Unless it `adds`, what is already in doubt is left as it is.
    """
    spreader = _Spreader(t, doubt, context, adds)
    for each in changes:
        if change := text_reads.limited(t, each, context):
            spreader.change(change)
        elif each.until != "cleared" and each.aspects[0] in v.OF_OBJECTS and adds:
            spreader.reached = True  # An effect begins, though it adds nothing.
    return spreader.reached


class _Spreader:
    def __init__(self, t: Table, doubt: doubts.Doubt, context: Context, adds: bool) -> None:
        self.t, self.doubt, self.adds = t, doubt, adds
        self.context = replace(context, they=context.they or queries.opponent(t, context.seat))
        self.reached = False

    def change(self, change: v.Change) -> None:
        of = change.of
        if of == v.Hero("opponents") and self.context.target_seat == self.context.seat:
            of = v.Hero("anyone")  # The line aimed it at its own hero.
        elif of == "about" and not self.context.about:
            of = v.ANY_OBJECT
        if isinstance(of, v.Next) or (isinstance(of, v.Selector) and change.until != "cleared"):
            self._give(change, of)
        elif isinstance(of, v.Selector) and of.zones and change.aspects == ("presence",):
            self._move_any(change, of)
        else:
            for o in self._meant(of):
                self._on(o, change)

    def _meant(self, of: v.Ref) -> list[Object]:
        with doubts.unread():
            if isinstance(of, v.Selector):
                return [o for o, _ in references.members(self.t, of, self.context)]
            return references.present(self.t, of, self.context)

    def _on(self, o: Object, change: v.Change) -> None:
        is_hero = self.t.zone_of(o.thing) == "hero"
        if change.aspects == ("presence",):
            self._move(o, change)
        elif change.aspects == ("life",) and change.word in ("arcane", "generic"):
            self._deal(o, change)
        elif change.word == footprints.COPY:
            self._copy(o, change)
        elif not self._is_idle(o, change):
            self._give(change, o)
            for what in change.events:
                self._happens(what, o, change)
            if change.aspects == ("arena",) and is_hero:
                self._permanents(o.seat, change)
            if change.aspects == ("power",) and change.sign > 0:
                self.heard(history.Event("gains power", o.seat, o, amount=change.most or 1), 1)

    def _is_idle(self, o: Object, change: v.Change) -> bool:
        """Whether the object is already as the change would make it."""
        t, sign = self.t, change.sign
        match change.aspects:
            case ("actions",) if sign > 0:
                return queries.flow(t).seat != o.seat or not queries.in_action_phase(t)
            case ("status",) if change.word in ("tapped", "marked") and sign and self.adds:
                is_so = bool(queries.status(t, o.thing, change.word)) == (sign > 0)
                return is_so and not doubts.on(t, o, "status")
        return False

    def _give(self, change: v.Change, to: Object | v.Selector | v.Next) -> None:
        t, doubt = self.t, self.doubt
        hole = v.Unknown(
            doubt.hole.words, (replace(change, of="this", until=""),), parsed=doubt.hole.parsed
        )
        context, before = replace(self.context, name=doubt.card), list(t.all(ContinuousEffect))
        if not isinstance(to, Object):
            lasting.give(t, v.Apply(to, (hole,), change.until), context)
        elif change.until == "cleared":  # It is of the card, and outlasts an attack.
            lasting.start(t, (hole,), change.until, to.seat, context, on=to.thing)
        else:
            ref = "this" if isinstance(change.of, v.Next) else change.of
            lasting.put_on(t, to, v.Apply(ref, (hole,), change.until), context)
        known = {replace(each, id=0, entry=0) for each in before}
        for effect in list(t.all(ContinuousEffect))[len(before) :]:
            adds = self.adds and (change.most or change.once)
            if replace(effect, id=0, entry=0) in known and not adds:
                t.drop(effect)
                self.reached |= self.adds
            else:
                self.reached = True

    def _of_seat(self, seat: str, changes: Iterable[v.Change]) -> None:
        for change in changes:
            self._on(objects.hero(self.t, seat), change)

    # Moves

    def _move(self, o: Object, change: v.Change) -> None:
        """With a sign of -1, the record moves a card that may have stayed."""
        t, thing, to = self.t, self.t.thing(o.thing), change.word
        origin, sign = t.zone_of(o.thing), change.sign or 1
        if origin == "hero":
            return
        if to == "arsenal" and sign > 0 and not self._has_room(thing.owner):
            return
        if to == "defending" and origin == "arena":  # It defends from where it is.
            self._joins_the_link(o, sign)
            return
        is_shown = thing.audience == EVERYONE
        names = (thing.card,) * bool(is_shown and thing.card)
        if sign > 0 and (is_shown or origin not in _COUNTED_ONLY):
            self._give(replace(change, until="cleared"), o)
            for static in v.within(keywords.printed(o.card) if o.card else (), v.Static):
                changes = footprints.of_ability(static, self.doubt.hole.words)
                if static.to != "this" and objects.is_functional(t, o):
                    lost = (replace(e, until="source leaves") for e in footprints.undone(changes))
                    leave(t, self.doubt, lost, o.context, adds=False)
        ceases = o.card and "token" in o.card.types
        goes = footprints.zones_of(to) * (not ceases or to == "arena")
        self._of_seat(o.seat, v.of_heroes(v.Hero(), footprints.zones_of(origin), -sign, 1, names))
        gets = queries.opponent(t, o.seat) if to == origin else thing.owner
        self._of_seat(gets, v.of_heroes(v.Hero(), goes, sign, 1, names))
        if to in ("defending", "attacking"):
            self._joins_the_link(o, sign)
        is_stacked = any(t.thing(each).card for each in t.zone(o.seat, "deck"))
        if (to == "top" and thing.card) or (origin == "deck" and is_stacked):
            self._of_seat(thing.owner, v.of_heroes(v.Hero(), ("top",)))
        self._moved(o, o.seat, origin, to, sign, names)

    def _has_room(self, seat: str) -> bool:
        room = characteristics.arsenal_room(self.t, seat)
        return bool(room or doubts.margin(doubts.of_seat(self.t, seat, "arsenal")).low)

    def _joins_the_link(self, o: Object, sign: int) -> None:
        if link := queries.active_link(self.t):
            self._give(v.Change(("damage",), until="link"), objects.of(self.t, link))
            self._happens("defends", o, v.Change(sign=sign))
            for each in continuous.triggered(self.t, o, "chain closes"):
                changes = footprints.of_ability(each.ability, self.doubt.hole.words)
                then = v.Unknown(self.doubt.hole.words, changes, parsed=True)
                closes = (v.EventPattern("chain closes", by="anyone"),)
                self._give(v.Change(until="chain", when=closes, then=then), o)

    def _move_any(self, change: v.Change, group: v.Selector) -> None:
        sign, goes = change.sign or 1, footprints.zones_of(change.word)
        for seat in references.seats_of(self.t, group.whose, self.context):
            for zone in group.zones:
                left = footprints.zones_of(zone)
                self._of_seat(seat, v.of_heroes(v.Hero(), left, -sign, change.most))
                self._of_seat(seat, v.of_heroes(v.Hero(), goes, sign, change.most))
                self._moved(None, seat, zone, change.word, sign, ())

    def _moved(
        self, o: Object | None, seat: str, origin: str, to: str, sign: int, names: tuple[str, ...]
    ) -> None:
        self.reached = True
        zone = next(iter(footprints.zones_of(to)), "")
        for what in footprints.events_of_move(origin, to) if to else ("leaves", "destroyed", "put"):
            by = self.context.doer if what.startswith(("destroyed", "banished")) else seat
            (past,) = v.may_happen(v.Hero(), what, sign=sign, cards=names, tag=zone)
            self._give(past, objects.hero(self.t, by))
            tags = (zone, f"from {origin}", *self.context.marks) if to else None
            self.heard(history.Event(what, by, o, cause=self.context.source), sign, tags)

    def _permanents(self, seat: str, change: v.Change) -> None:
        """The permanents that the record may lack, or may have too many of."""
        for card in named(self.t, change.tokens):
            there = (self.t.thing(each).card for each in self.t.zone(seat, "arena"))
            if change.sign < 0 and card.key in there and "token" not in card.types:
                continue  # The doubt is on the card itself.
            found = footprints.of_permanent(
                keywords.printed(card), self.doubt.hole.words, change.most
            )
            own = tuple(
                replace(e, tokens=change.tokens) if "token" in e.aspects else e for e in found
            )
            context = Context(seat, marks=self.context.marks.count(_DEEPER) * (_DEEPER,))
            leave(self.t, self.doubt, footprints.undone(own) if change.sign < 0 else own, context)

    def _copy(self, hero: Object, change: v.Change) -> None:
        """The seat's hero may have that one's abilities or, with a sign of -1, may lack them."""
        own = objects.hero(self.t, self.context.seat)
        printed = keywords.printed(hero.card) if hero.card else ()
        found = tuple(footprints.of_permanent(printed, self.doubt.hole.words, 1))
        for each in footprints.undone(found) if change.sign < 0 else found:
            self.change(replace(each, until=change.until))
        self._give(replace(change, word="classes"), own)
        if hero.card and own.card and hero.card.intellect != own.card.intellect:
            self._give(v.Change(("intellect",), until=change.until), own)

    # Damage

    def _deal(self, victim: Object, change: v.Change) -> None:
        t, tags = self.t, (change.word,)
        source = objects.source(t, self.context)
        most = change.most or _MOST_DAMAGE
        event = history.Event("deals", source.seat, source, victim, most * (change.sign > 0), tags)
        is_changed = may_apply(t, self.doubt, event)
        if t.zone_of(victim.thing) == "hero":
            self._give(replace(change, word="", most=change.most * (not is_changed)), victim)
        else:
            self._give(v.Change(("damage",), until="turn"), victim)
            self._move(victim, v.Change(("presence",), sign=-change.sign, word="destroy"))
        self.dealt(event, range((_MOST_DAMAGE if is_changed else most) + 1))

    def dealt(self, event: history.Event, possible: range) -> None:
        """The event is the damage that the record has, and any of those amounts may be right."""
        t, victim = self.t, objects.of(self.t, event.other or NO_OBJECT)
        hits = (replace(event, what="hits"),) * ("physical" in event.tags)
        lost = history.Event("lost life", victim.seat, amount=event.amount)
        sign = -1 if event.amount else 1
        word = event.tags[0] if 0 in possible else AMOUNT
        for each in (*(lost,) * (t.zone_of(victim.thing) == "hero"), *hits, event):
            (past,) = v.may_happen(v.Hero(), each.what, sign=sign * (word != AMOUNT), tag=word)
            self._give(past, objects.hero(t, each.seat))
            self.heard(each, sign, event.tags, possible)

    # Triggers

    def _happens(self, what: v.EventKind, o: Object, change: v.Change) -> None:
        """`o` is the hero who may have done it, or else the object that it may be done to."""
        t, seat, subject = self.t, o.seat, None
        if "history" not in change.aspects:
            seat, subject = self.context.doer, o
            (past,) = v.may_happen(v.Hero(), what, sign=change.sign)
            self._give(past, objects.hero(t, seat))
        elif cards := named(t, change.tokens):
            subject = Object(NO_OBJECT, cards[0], Context(seat, name=cards[0].key), past=True)
        elif what in footprints.OF_THE_SOURCE:
            subject = objects.source(t, self.context)
        self.heard(history.Event(what, seat, subject, cause=self.context.source), change.sign or 1)

    def heard(
        self,
        event: history.Event,
        sign: int,
        tags: tuple[str, ...] | None = None,
        possible: range | None = None,
    ) -> None:
        """Stack what the event would trigger or, with a sign of -1, what it might not.

        Where the `possible` amounts of damage are given, they decide that for each trigger.
        """
        t, words, depth = self.t, self.doubt.hole.words, self.context.marks.count(_DEEPER) + 1
        if depth > MAX_DEPTH:
            return
        with doubts.unread():
            listening = list(_listeners(t, event))
        for events, effects, context, waiting in listening:
            told = _told(t, context, event, depth)
            pattern = next((e for e in events if may_trigger(t, e, event, told, tags)), None)
            if pattern is None:
                continue
            way = sign if possible is None else _way(t, pattern, event.amount, possible, told)
            asks = any(each.name in ("that", "dealt") for each in v.within(effects, v.Variable))
            changes = footprints.of_effects(effects, words)
            if way and waiting and waiting.later and not waiting.later.each:
                rest = footprints.of_effects((waiting.later,), words)  # It may be waiting still.
                leave(t, self.doubt, footprints.either_way(rest), context, adds=False)
            if asks and way is not None:
                trigger(t, self.doubt, footprints.either_way(changes), told)
            elif way == -1:
                trigger(t, self.doubt, footprints.undone(changes), told)
            elif way:
                stack(t, footprints.as_holes(effects, v.Unknown(words, card=self.doubt.card)), told)
        for o in bearers(t, event) if sign > 0 else ():
            fire(t, o, event, depth)


def _way(
    t: Table, pattern: v.EventPattern, amount: int, possible: range, context: Context
) -> int | None:
    """1 if only the table may trigger it, -1 if only the record may, 0 if both do, else None."""
    with doubts.unread():
        bound = amounts.fixed(t, pattern.amount or v.Bound(), context)
    answers = {each > 0 and filters.admits(bound, each) for each in possible}
    if amount > 0 and filters.admits(bound, amount):
        return -(False in answers)
    return 1 if True in answers else None


def _told(t: Table, context: Context, event: history.Event, depth: int) -> Context:
    """The context in which "it" and "they" mean what may have happened."""
    subject, other = (
        objects.of(t, each) if each else None for each in (event.subject, event.other)
    )
    seats = (*(each.seat for each in (other, subject) if each), event.seat)
    return replace(
        context,
        about=subject.id if subject else NO_OBJECT,
        other=other.id if other else NO_OBJECT,
        they=next((each for each in seats if each != context.seat), context.they or event.seat),
        marks=(*context.marks, *depth * (_DEEPER,)),
        actor="",
    )


def dealt(t: Table, doubt: doubts.Doubt, damage: history.Event, margin: doubts.Margin) -> None:
    """The amount of some damage is in doubt by that margin."""
    source, amount = objects.of(t, damage.subject or NO_OBJECT), damage.amount
    possible = range(int(amount + margin.low), int(min(amount + margin.high, _MOST_DAMAGE)) + 1)
    _Spreader(t, doubt, source.context, adds=True).dealt(damage, possible)


def may_apply(t: Table, doubt: doubts.Doubt, damage: history.Event) -> bool:
    """Damage in doubt may have used up what changes it. Whether anything could add to it."""
    victim, adds = objects.of(t, damage.other or NO_OBJECT), False
    with doubts.unread():
        shields = continuous.granted(
            t,
            victim,
            v.Prevention,
            wanted=lambda e: not e.optional and e.type in ("", *damage.tags),
        )
        replacing = [
            each
            for seat in t.seats
            for each in continuous.on_hero(t, seat, v.Replacement)
            if may_trigger(t, each.grant.event, damage, each.context, damage.tags)
        ]
    for shield in shields:
        costs = footprints.of_effects((*shield.grant.costs, *shield.grant.then), doubt.hole.words)
        leave(t, doubt, costs, shield.context)
        if shield.grant.lasts != "each":
            left = footprints.of_grants((shield.grant,), v.Hero(), "", doubt.hole.words)
            leave(t, doubt, footprints.undone(left), Context(victim.seat), adds=False)
    for each in replacing:
        adds = True
        if each.grant.once:
            left = footprints.of_grants((each.grant,), v.Hero(), "", doubt.hole.words)
            leave(t, doubt, footprints.undone(left), each.context, adds=False)
    return adds


def named(t: Table, names: tuple[str, ...]) -> list[Card]:
    found: list[Card] = []
    for name in names:
        pinned = (each for each in t.state.definitions.values() if each.key == name)
        homemade = (each for each in t.state.homemade if each.name == name)
        found += map(card_of, (*pinned, *homemade, *t.library.named(name))[:1])
    return found


Listener = tuple[tuple[v.EventPattern, ...], v.Effects, Context, ContinuousEffect | None]


def _listeners(t: Table, event: history.Event) -> Iterator[Listener]:
    subject = objects.of(t, event.subject) if event.subject else None
    others = objects.holders(t, ability_index.of(t).cards.listening.get(event.what, ()))
    for o in {e.id: e for e in (*others, *objects.in_play(t), subject) if e}.values():
        is_subject = bool(subject and subject.id == o.id)
        for ability, context, _ in continuous.triggered(t, o, event.what):
            assert isinstance(ability, v.Triggered)
            works = ability.anywhere or objects.is_functional(t, o)
            if events := tuple(e for e in ability.events if (is_subject if e.own else works)):
                yield events, ability.effects, context, None
    for each in queries.in_force(t):
        if each.later and each.context:
            yield each.later.events, each.later.effects, each.context, each


def may_trigger(
    t: Table,
    pattern: v.EventPattern,
    event: history.Event,
    context: Context,
    tags: tuple[str, ...] | None = None,
) -> bool:
    """What is not known of an event that only may have happened is taken to fit."""
    if pattern.what != event.what:
        return False
    loose = replace(
        pattern,
        subject=pattern.subject if event.subject else None,
        other=pattern.other if event.other else None,
        amount=None,
        tags=pattern.tags * (tags is not None),
    )
    return triggers(t, loose, replace(event, tags=tags or ()), context)


def triggers(t: Table, pattern: v.EventPattern, event: history.Event, context: Context) -> bool:
    """Whether an event could be the one that a pattern speaks of, for all that is in doubt."""
    with doubts.unread():
        answer = history.is_it(t, pattern, event, context)
    if answer is None and event.subject and not objects.of(t, event.subject).card:
        amounts.depends_on_unknown(t, context.name)  # As if the event had been worked out.
        return False
    if answer is False:
        return False
    return not pattern.condition or text_reads.may_hold(t, pattern.condition, context)


def bearers(t: Table, event: history.Event) -> list[Object]:
    """The objects whose holes may be waiting for an event."""
    subject = (objects.of(t, event.subject),) if event.subject else ()
    chain = (objects.of(t, each) for each in t.zone("", "chain"))
    return list({o.id: o for o in (*objects.in_play(t), *chain, *subject) if not o.past}.values())


def fire(t: Table, o: Object, event: history.Event, depth: int = 0, *, own: bool = False) -> None:
    """Resolve the object's holes that wait for the event. With a `depth` it only may have come."""
    for doubt in doubts.on(t, o):
        change = doubt.change
        if not any(each.what == event.what and each.own >= own for each in change.when):
            continue
        # A hero holds the delayed triggers of others, whose words speak of their own source.
        is_held = t.zone_of(o.thing) == "hero" and doubt.context.source
        context = doubt.context if is_held else o.context
        if event.what == "chain closes":
            event = replace(event, subject=o)
        context = _told(t, context, event, depth)
        fits = may_trigger if depth else triggers
        if any(fits(t, each, event, context) for each in change.when):
            if not depth:
                use_up(t, doubt, o)
            happen(t, doubt, context)


def use_up(t: Table, doubt: doubts.Doubt, bearer: Object) -> None:
    """If it was there, it is no longer. A permanent that goes takes all its doubts with it."""
    if doubt.change.once:
        gone = doubts.of_seat(t, bearer.seat, "token", "arena") if doubt.change.tokens else []
        same = (e for e in gone if (e.card, e.change.tokens) == (doubt.card, doubt.change.tokens))
        holes.settle(t, (doubt, *same))


def happen(t: Table, doubt: doubts.Doubt, context: Context) -> None:
    """What a hole was waiting for has come."""
    if then := doubt.change.then:
        then = replace(then, card=doubt.card)
        if doubt.change.at_once or "damage" in doubt.change.aspects:
            holes.resolve(t, then, context)
        else:
            stack(t, (then,), context)


def untrigger(t: Table, doubt: doubts.Doubt, effects: v.Effects, context: Context) -> None:
    """The record has a trigger that the table may not have."""
    changes = footprints.undone(footprints.of_effects(effects, doubt.hole.words))
    hole = v.Unknown(doubt.hole.words, changes, parsed=True, card=doubt.card)
    match effects:
        case (v.If(condition, _, ()),) if not text_reads.may_hold(t, condition, context):
            stack(t, (v.If(condition, (hole,)),), context)
        case _:
            stack(t, (hole,), context)


def trigger(t: Table, doubt: doubts.Doubt, changes: Iterable[v.Change], context: Context) -> None:
    hole = v.Unknown(doubt.hole.words, tuple(changes), parsed=True, card=doubt.card)
    stack(t, (hole,), context)


def stack(t: Table, effects: v.Effects, context: Context) -> None:
    context = replace(context, name=context.name or next(footprints.holes(effects)).card)
    for hole in effects:
        if isinstance(hole, v.Unknown) and hole.footprint == v.EVERYTHING:
            doubts.mark(t, doubts.Doubt(hole, hole.card), context.seat)
    waiting = ((e.effects, e.context.source) for e in t.all(Layer) if not e.height)
    if effects and (effects, context.source) not in waiting:
        t.put(Layer(LayerKind.TRIGGER, context, effects))
