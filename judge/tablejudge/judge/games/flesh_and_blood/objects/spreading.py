"""Putting a footprint in doubt, together with all that would follow from it.

A card that may have moved leaves two zones in doubt, damage that may have been dealt may have used
up a prevention, and whatever may have happened may have triggered something (`hole_triggers.py`).
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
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
from ..model.records import Context, ContinuousEffect
from . import (
    characteristics,
    continuous,
    doubts,
    history,
    hole_triggers,
    lasting,
    objects,
    references,
    text_reads,
)
from .objects import Object

AMOUNT = "amount"
"""The word of a doubt in a seat's history that is only about how much damage there was."""
_MOST_DAMAGE = 99
_MOST_PITCH = 3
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
        self._heard = partial(hole_triggers.heard, t, doubt, self.context)

    def change(self, change: v.Change) -> None:
        of = change.of
        if of == v.Hero("opponents") and self.context.target_seat == self.context.seat:
            of = v.Hero("anyone")  # The line aimed it at its own hero.
        elif of == "about" and not self.context.about:
            of = v.ANY_OBJECT
        # A token's static ability reaches whatever comes later, for as long as it may be there.
        goes_on = change.until != "cleared" or "token" in change.aspects
        if isinstance(of, v.Next) or (isinstance(of, v.Selector) and goes_on):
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
            if change.word in ("face up", "face down") and self.t.zone_of(o.thing) == "arena":
                self._turn(o, change)
            if change.aspects == ("go again",) and change.sign > 0:
                self._heard(history.Event("gains go again", o.seat, o), 1)
            if change.aspects == ("power",) and change.sign > 0:
                self._heard(history.Event("gains power", o.seat, o, amount=change.most or 1), 1)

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
        elif to == "pitch":
            self._of_seat(thing.owner, v.of_heroes(v.Hero(), ("resources",), sign, _MOST_PITCH))
        is_stacked = any(t.thing(each).card for each in t.zone(o.seat, "deck"))
        if (to == "top" and thing.card) or (origin == "deck" and is_stacked):
            self._of_seat(thing.owner, v.of_heroes(v.Hero(), ("top",)))
        # What a hidden card is must not show in what it may have triggered.
        blank = Object(NO_OBJECT, None, Context(o.seat), past=True)
        self._moved(o if is_shown or not thing.card else blank, o.seat, origin, to, sign, names)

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
            self._heard(history.Event(what, by, o, cause=self.context.source), sign, tags)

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
            context = hole_triggers.as_deep_as(self.context, Context(seat))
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
        if hero.card and own.card and hero.card.life != own.card.life:  # CR 2.5.3c
            self._give(v.Change(("life",), until=change.until), own)

    def _turn(self, o: Object, change: v.Change) -> None:
        """A permanent's text works only while it is face up."""
        up = change.word == "face up"
        if queries.is_face_down(self.t, o.thing) != up:
            return
        if o.card and self.t.thing(o.thing).audience == EVERYONE:
            found = footprints.of_permanent(keywords.printed(o.card), self.doubt.hole.words, 1)
            changes = tuple(found) if up else footprints.undone(found)
        else:  # What a hidden card would do must not show in what is marked.
            changes = (v.Change(("damage",), v.Hero(), "cleared"),)
        leave(self.t, self.doubt, changes, hole_triggers.as_deep_as(self.context, Context(o.seat)))

    # Damage

    def _deal(self, victim: Object, change: v.Change) -> None:
        t, tags = self.t, (change.word,)
        source = objects.source(t, self.context)
        most = change.most or _MOST_DAMAGE
        event = history.Event("deals", source.seat, source, victim, most * (change.sign > 0), tags)
        is_changed = may_apply(t, self.doubt, event, self.context)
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
            self._heard(each, sign, event.tags, possible)

    # Other events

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
        other = self._sole_target(seat) if what == "hits" else None
        event = history.Event(what, seat, subject, other, cause=self.context.source)
        self._heard(event, change.sign or 1)

    def _sole_target(self, seat: str) -> Object | None:
        """The opposing hero, if the seat could have hit nothing else."""
        t, others = self.t, queries.opponents(self.t, seat)
        cards = (queries.card(t, each) for other in others for each in t.zone(other, "arena"))
        has_allies = any(each and "ally" in each.types for each in cards)
        return objects.hero(t, others[0]) if len(others) == 1 and not has_allies else None


def dealt(t: Table, doubt: doubts.Doubt, damage: history.Event, margin: doubts.Margin) -> None:
    """The amount of some damage is in doubt by that margin."""
    source, amount = objects.of(t, damage.subject or NO_OBJECT), damage.amount
    possible = range(int(amount + margin.low), int(min(amount + margin.high, _MOST_DAMAGE)) + 1)
    _Spreader(t, doubt, source.context, adds=True).dealt(damage, possible)


def may_apply(t: Table, doubt: doubts.Doubt, damage: history.Event, cause: Context) -> bool:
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
            if hole_triggers.may_trigger(t, each.grant.event, damage, each.context, damage.tags)
        ]
    for shield in shields:
        costs = footprints.of_effects((*shield.grant.costs, *shield.grant.then), doubt.hole.words)
        leave(t, doubt, costs, hole_triggers.as_deep_as(cause, shield.context))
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
