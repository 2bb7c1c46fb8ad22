"""What the rules read of the things that a hole can put in doubt."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.facts import EVERYONE, Part
from tablejudge.judge.kernel.ids import NO_OBJECT, ObjectId
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..abilities import footprints
from ..cards import keywords
from ..cards.card import Card
from ..model import queries
from ..model.instructions import Move, Proposal
from ..model.records import Context, PastEvent
from . import (
    amounts,
    characteristics,
    continuous,
    doubts,
    history,
    hole_triggers,
    holes,
    objects,
    spreading,
)
from .objects import Object

_AT_LEAST_0 = partial(max, 0)
_FROM_HIDING = {"from hand", "from deck", "from arsenal"}
_FORBIDDEN: dict[v.EventKind, tuple[v.Action, tuple[v.Aspect, ...]]] = {
    "pitched": ("pitch", ()),
    "drew": ("draw", ("hand", "deck")),
    "gained life": ("gain life", ("life",)),
    "created": ("create", ("arena",)),
    "destroyed": ("destroy", ("arena", "graveyard")),
    "revealed": ("reveal", ()),
    "searched": ("search", ("hand", "deck")),
    "equipped": ("equip", ("arena",)),
}
"""The events that a restriction can stop, and the counts that are then wrong."""


def notice(t: Table, event: history.Event) -> None:
    """Read what decided an event, and resolve the holes that were waiting for it."""
    if not doubts.possible(t):
        return
    subject = objects.of(t, event.subject) if event.subject else None
    match event.what:
        case "played" | "activated" if subject:
            _play(t, event, subject)
        case "defends" if subject and event.other:
            _defend(t, subject, objects.of(t, event.other))
        case "deals" if "physical" in event.tags and event.other:
            _set(t, event.other, "marked")  # The hit has ended that (CR 9.3.3).
        case "link resolves" if subject:
            go_again(t, subject, characteristics.has_keyword(t, subject, "go again"))
        case "tapped" if subject:
            _set(t, subject, "tapped")
    if event.what in _FORBIDDEN:
        action, counts = _FORBIDDEN[event.what]
        found = [e for e in _limits(t, event.seat, subject, "restriction", action) if e.change.word]
        doubts.rest_on(t, found, event.seat)
        if event.what == "created" and subject and t.zone_of(subject.thing) == "arena":
            unmade = v.Change(("presence",), until="cleared", sign=1, word="nowhere")
            spreading.spread(t, found, (unmade,), subject.context)
        else:
            spreading.spread(t, found, v.of_heroes(v.Hero(), counts), Context(event.seat))
    if subject:  # An ability that it has only on a condition in doubt is then found as a doubt.
        continuous.abilities(t, subject)
    for o in hole_triggers.bearers(t, event):
        hole_triggers.fire(t, o, event)
    if subject and subject.past and not _FROM_HIDING.isdisjoint(event.tags):
        hole_triggers.fire(t, subject, event, own=True)  # Only now may its holes be named.


def draw(t: Table, seat: str, things: Sequence[ObjectId]) -> None:
    """Cards from a deck whose order is in doubt may not be those that the record has on top."""
    if not (things and doubts.possible(t)):
        return
    is_known = any(queries.card(t, each) for each in things)
    if doubts.read_seat(t, seat, "deck" if is_known else "top", "top"):
        knowledge.blur(t, t.zone(seat, "deck"))
    holes.stated(t, seat, "top")


def _set(t: Table, o: objects.ObjectLike, state: str) -> None:
    """The rules have just given the object that state or ended it, whichever it had before."""
    found = doubts.read(t, o, "status", word=state)
    holes.settle(t, (each for each in found if each.change.word))


def _limits(
    t: Table, seat: str, o: Object | None, aspect: v.Aspect, action: str
) -> list[doubts.Doubt]:
    """The holes that may forbid the seat that action with the object."""
    found = doubts.of_seat(t, seat, aspect) + (doubts.on(t, o, aspect) if o else [])
    if o and o.activation and t.zone_of(o.thing) == "arena":
        found += doubts.on(t, o.thing, aspect)
    found = [each for each in found if each.change.is_of(action)]
    if link := queries.active_link(t):
        words = (f"{action} on link", f"must {action}", *[""] * (action == "defend"))
        found += (each for each in doubts.on(t, link, aspect) if each.change.word in words)
    return [each for each in found if each.change.sign <= 0 and doubts.may_fit(t, o, each)]


def _play(t: Table, event: history.Event, o: Object) -> None:
    o = replace(o, context=replace(o.context, marks=(*o.context.marks, *event.tags)))
    plays = [
        objects.recalled(t, replace(e.subject, marks=e.subject.marks + e.tags))
        for e in t.all(PastEvent)
        if e.subject and e.seat == event.seat and e.what in ("played", "activated")
    ]
    for doubt in _limits(t, event.seat, o, "restriction", "play"):
        if (
            not doubt.change.most
            or sum(doubts.may_fit(t, e, doubt) for e in plays) > doubt.change.most
        ):
            doubts.rest_on(t, (doubt,), event.seat)
    if o.activation and t.zone_of(o.thing) in ("arena", "hero"):
        doubts.rest_on(t, doubts.of_working(t, o.thing), event.seat)
    elif o.card and o.card.timing == "defense reaction" and (link := queries.active_link(t)):
        _defend(t, o, objects.of(t, link), joining=1)  # CR 7.4.2c
    if "action" in event.tags:  # As an instant, it would have cost no action point.
        early = [each for each in doubts.on(t, o, "timing") if doubts.may_fit(t, o, each)]
        doubts.rest_on(t, early, event.seat)
        spreading.spread(t, early, v.of_heroes(v.Hero(), ("actions",), 1, 1), o.context)
    # An effect that was waiting for this play has just given it power, which is an event.
    power = doubts.on(t, o, "power")
    waited = (e for e in power if e.effect and (e.effect.on == o.id or not e.hole.parsed))
    gains = [each for each in waited if each.change.sign >= 0 and o.attack]
    doubts.rest_on(t, [e for e in gains if not (e.change.word or e.change.condition)], event.seat)


def _defend(t: Table, o: Object, link: Object, joining: int = 0) -> None:
    doubts.read(t, o, "presence")
    there = amounts.still_defending(t, link.attack) if link.attack else []
    for doubt in _limits(t, o.seat, o, "defenders", "defend"):
        if (
            sum(doubts.may_fit(t, objects.of(t, e.card), doubt) for e in there) + joining
            > doubt.change.most
        ):
            doubts.rest_on(t, (doubt,), o.seat)


def cost(t: Table, seat: str, card: Card | None, points: int) -> None:
    """A card or its ability is about to be paid for, at that many points by the record."""
    if card and doubts.possible(t):
        o = doubts.announced(t, seat, card)
        paid = doubts.margin(doubts.on(t, o, "cost")).through(points, _AT_LEAST_0)
        doubts.rest_on(t, paid.doubts, seat)
        spreading.spread(t, paid.doubts, spreading.between("resources", paid.times(-1)), o.context)


def go_again(t: Table, o: Object, has_it: bool) -> None:
    if not doubts.possible(t) or queries.flow(t).seat != o.seat:
        return
    sign = -1 if has_it else 1
    found = [each for each in doubts.on(t, o, "go again") if each.change.sign != -sign]
    doubts.rest_on(t, found, o.seat)
    changes = (
        *v.of_heroes(v.Hero(), ("actions",), sign, 1),
        *v.may_happen(v.Hero(), "goes again", sign=sign),
    )
    spreading.spread(t, found, changes, o.context)


def move(t: Table, wanted: Move) -> None:
    """A card is about to leave play, or to become a new object."""
    if not doubts.possible(t):
        return
    thing, to = wanted.thing, wanted.zone
    o, origin, owner = objects.of(t, thing), t.zone_of(thing), t.thing(thing).owner
    # Its own holes hear of the move now, since it is about to lose them.
    tags = (to, f"from {origin}", *wanted.tags)
    for what in dict.fromkeys(filter(None, (wanted.named, *footprints.events_of_move(origin, to)))):
        hole_triggers.fire(t, o, history.Event(what, o.seat, o, tags=tags), own=True)
    for doubt in doubts.read(t, o, "counters"):  # Text may ask how many it last had.
        had = v.may_happen(v.Hero(), "counters", sign=doubt.change.sign, tag=doubt.change.word)
        spreading.leave(t, doubt, had, Context(o.seat))
    if origin == "arena":
        doubts.read(t, o, "status")
    is_shown = t.thing(thing).audience == EVERYONE
    left, arrives = footprints.zones_of(origin), footprints.zones_of(to)
    for doubt in doubts.read(t, o, "presence"):
        name = (o.context.name,) * is_shown
        counts = doubts.of_seat(t, o.seat, *left) if left else []
        if not doubt.change.word:  # Nothing says where it may be, so it may have stayed.
            stays = v.Change(("presence",), until="cleared", sign=-1, word=to)
            statics = v.within(keywords.printed(o.card) if o.card and is_shown else (), v.Static)
            lost = (e for each in statics for e in footprints.of_ability(each, doubt.hole.words))
            spreading.leave(t, doubt, (stays, *footprints.undone(lost)), o.context)
        elif arrives and arrives == footprints.zones_of(doubt.change.word):
            counts += doubts.of_seat(t, owner, *arrives)  # It is there by now in any case.
        else:
            spreading.leave(t, doubt, v.of_heroes(v.Hero(), arrives, -1, 1, name), Context(owner))
        holes.settle(t, (e for e in counts if (e.card, e.change.tokens) == (doubt.card, name)))


def damage(t: Table, dealt: Proposal, source: Object) -> None:
    if not doubts.possible(t):
        return
    victim = objects.of(t, dealt.other or queries.hero(t, dealt.seat))
    tags = dealt.tags or ("generic",)
    event = history.Event("deals", source.seat, source, victim, dealt.amount, tags)
    margin = _link(t, source) if "physical" in tags and source.attack else doubts.Margin()
    doubts.rest_on(t, margin.doubts, source.seat)
    worked_out = sum(part.amount for part in dealt.parts)
    if margin.through(worked_out, _AT_LEAST_0).doubts:
        for doubt in spreading.each_hole(margin.doubts):
            spreading.may_apply(t, doubt, event, source.context)
    if worked_out + margin.high > 0 or dealt.preventing:
        changed = _changing(t, dealt, event, worked_out + margin.low)
        margin = margin.plus(changed)
        for doubt in spreading.each_hole(e for e in changed.doubts if e.change.sign > 0):
            # More may have been left for a prevention.
            spreading.may_apply(t, doubt, event, source.context)
    margin = margin.through(worked_out, _AT_LEAST_0)
    doubts.rest_on(t, margin.doubts, source.seat)
    if not dealt.other:
        life = spreading.between("life", margin.times(-1))
        spreading.spread(t, margin.doubts, life, Context(dealt.seat))
    elif margin.doubts:
        dies = (v.Change(("presence",), "this", "cleared", word="destroy"),)
        spreading.spread(t, margin.doubts, dies, victim.context)
    may_miss = margin.through(dealt.amount, lambda amount: amount > 0).doubts
    for doubt in spreading.each_hole(margin.doubts):
        spreading.dealt(t, doubt, event, margin)
        if may_miss and "physical" in tags and queries.status(t, victim.thing, "marked"):
            unmarked = v.Change(("status",), until="cleared", word="marked")
            spreading.leave(t, doubt, (unmarked,), victim.context)


def _link(t: Table, attack: Object) -> doubts.Margin:
    """Of the attack's power less the defense against it."""
    assert attack.attack
    power = doubts.on(t, attack, "power")
    power += (each for each in doubts.on(t, attack, "keywords") if not each.change.word)
    margin = doubts.margin(power).through(_before_0(attack.attack.power), _AT_LEAST_0)
    defending = amounts.still_defending(t, attack.attack)
    for defender, part in zip(defending, attack.attack.defense, strict=False):
        found = doubts.margin(doubts.on(t, defender.card, "defense"))
        if gone := doubts.on(t, defender.card, "presence"):
            found = found.plus(doubts.Margin(-part.amount, 0, tuple(gone)))
        margin = margin.plus(found.through(_before_0(part.parts), _AT_LEAST_0).times(-1))
    return margin


def _before_0(working: Sequence[Part]) -> int:
    """A number as it was before the rules raised it to 0 (CR 2.0.3c)."""
    return sum(each.amount for each in working if each.rule != "CR 2.0.3c")


def _changing(t: Table, dealt: Proposal, event: history.Event, least: float) -> doubts.Margin:
    """Of the replacement and prevention effects that holes may be."""
    source, victim = (objects.of(t, e or NO_OBJECT) for e in (event.subject, event.other))
    margin = doubts.Margin()
    for o in {e.id: e for e in (source, victim, *map(partial(objects.hero, t), t.seats))}.values():
        for doubt in doubts.on(t, o, "damage"):
            change = doubt.change
            if change.word == "prevent":
                applies = (
                    dealt.preventing and o.seat == source.seat and doubts.may_fit(t, source, doubt)
                )
            elif not change.when:
                applies = o in (source, victim)
            else:
                pattern = change.when[0]
                context = o.context if pattern.own else doubt.context
                applies = bool(o == victim or pattern.own or not change.word) and (
                    hole_triggers.may_trigger(t, pattern, event, context, event.tags)
                )
            if applies:
                margin = margin.plus(doubts.margin((doubt,)))
                hole_triggers.happen(t, doubt, doubt.context)
                if change.word == "pool" and change.most:
                    holes.narrow(t, (doubt,), least)
                elif least > 0:
                    hole_triggers.use_up(t, doubt, o)
    return margin


def refill(t: Table, seat: str) -> None:
    """Drawing up to intellect settles the size of a hand, unless it may be above that."""
    if not doubts.possible(t):
        return
    if seat == queries.flow(t).seat:
        for thing in queries.permanents(t, seat):  # They have just been untapped.
            _set(t, thing, "tapped")
        for each in t.seats:  # And their pitch has gone under their decks.
            pitched = doubts.margin(doubts.read_seat(t, each, "pitch"))
            spreading.spread(t, pitched.doubts, spreading.between("deck", pitched), Context(each))
    held, intellect = len(t.zone(seat, "hand")), characteristics.intellect(t, seat)
    hand = doubts.margin(doubts.of_seat(t, seat, "hand"))
    limit = doubts.margin(doubts.of_seat(t, seat, "intellect"))
    short = limit.plus(hand.through(held, _AT_LEAST_0).times(-1))
    drawn = short.through(intellect - held, _AT_LEAST_0)
    doubts.rest_on(t, drawn.doubts, seat)
    if len(t.zone(seat, "deck")) <= intellect:
        doubts.read_seat(t, seat, "deck")
    size = max(held, intellect)
    after = doubts.Margin(
        max(held + hand.low, intellect + limit.low) - size,
        max(held + hand.high, intellect + limit.high) - size,
    )
    holes.settle(t, hand.doubts)
    spreading.spread(t, short.doubts, spreading.between("hand", after), Context(seat))
    spreading.spread(t, drawn.doubts, spreading.between("deck", drawn.times(-1)), Context(seat))
