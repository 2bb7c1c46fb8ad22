"""Which cards may join an attack's defenders, and adding them (CR 7.3.2, 8.5.32)."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace

from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..cards import keywords
from ..cards.card import Card
from ..model import queries
from ..model.records import Attack, ContinuousEffect, Defender
from ..objects import amounts, characteristics, doubts, filters, objects, restrictions
from ..objects.history import Event
from . import durations, moves, triggers


def as_it_is(t: Table, thing: ObjectId) -> Card | None:
    """A card with the types that it has now, such as the zone of a modular equipment."""
    o = objects.of(t, thing)
    if o.card is None or o.card.colours:
        return o.card
    types, _, _ = characteristics.identity(t, o, o.card)
    return o.card if types == o.card.types else dataclasses.replace(o.card, types=types)


Joining = Sequence[tuple[Card | None, str]]
"""Cards, each with the zone that it comes from."""


def limit(t: Table, link: Attack, seat: str, new: Joining) -> tuple[str, str] | None:
    """Why the seat's cards cannot join the defenders, and the rule; or None if they can."""
    there = amounts.still_defending(t, link)
    broken = _limit(t, link, there, new)
    if broken and seat in link.targets and link.targets[1:]:
        own = [each for each in there if queries.controller(t, each.card) == seat]
        if not _limit(t, link, own, new):
            t.unverified(
                f"{link.context.name} limits its defenders, and the rules do not say whether those"
                " of different heroes count together. They were counted apart.",
                "CR 7.3.2f",
            )
            return None
    return broken


def _limit(
    t: Table, link: Attack, there: Sequence[Defender], new: Joining
) -> tuple[str, str] | None:
    old = [(as_it_is(t, d.card), d.came_from) for d in there]
    limits = {
        "dominate": ("card from hand", [zone == "hand" for _, zone in (*old, *new)]),
        "overpower": ("action card", [bool(c and "action" in c.types) for c, _ in (*old, *new)]),
    }
    for word, (what, counts) in limits.items():
        # Gaining the keyword late removes nobody, so only a newcomer that counts can break it.
        if sum(counts) < 2 or not any(counts[len(old) :]):
            continue
        doubts.read(t, link, "dominate", word=word)
        if characteristics.has_keyword(t, link, word):
            message = f"{link.context.name} has {word}, so only one {what} can defend it."
            return message, keywords.RULES[word]
    unnamed = len(old) + len(new) > 1 and any(card is None for card, _ in (*old, *new))
    if unnamed and characteristics.has_keyword(t, link, "overpower"):
        amounts.depends_on_unknown(t, "overpower")
    for each in restrictions.on_link(t, "defend"):
        kind = filters.fixed(t, each.grant.kind or v.Filter(), each.context)
        answers = [_is_of(card, zone, kind) for card, zone in (*old, *new)]
        least, most = amounts.tally(answers)
        allowed = restrictions.allowed(t, each)
        if least > allowed and True in answers[len(old) :]:
            return f"{each.context.name} does not let those cards defend.", "CR 7.3.2b"
        if most > allowed and None in answers:
            amounts.depends_on_unknown(t, each.context.name)
    return None


def _is_of(card: Card | None, zone: str, kind: v.Filter) -> bool | None:
    if any(each.startswith("from ") and each != f"from {zone}" for each in kind.states):
        return False
    if card:
        unsure = filters.turns_on_its_zone(card, card.types, kind)
        return None if unsure else filters.fits(card, kind)
    if "equipment" in kind.words:
        return False  # Equipment is always named.
    any_card = replace(kind, states=(), without=(), card=True) == v.ANY_CARD
    return (any_card and set(kind.without) <= {"equipment"}) or None


def add(t: Table, link: Attack, defenders: Sequence[Defender]) -> None:
    event = max((each.together + 1 for each in link.defenders), default=0)
    defenders = [replace(each, together=event) for each in defenders]
    from_hand = {each.card for each in defenders if each.came_from == "hand"}
    link = queries.change_attack(
        t,
        link.id,
        defenders=(*link.defenders, *defenders),
        defended_from_hand=link.defended_from_hand or bool(from_hand),
    )
    events = []
    for place, defender in enumerate(defenders):
        thing, seat = defender.card, queries.controller(t, defender.card)
        if t.zone_of(thing) not in objects.DEFENDING_FROM:
            moves.move(t, thing, "chain")
        for effect, waits_for in durations.awaiting_defender(t, seat):
            if effect.spares != thing:
                _offer_effect(t, effect, waits_for, objects.of(t, thing))
        tags = ("alone",) * (len(defenders) == 1) + ("with hand",) * bool(from_hand - {thing})
        tags += (f"from {defender.came_from}",)
        events.append(Event("defends", seat, thing, link, tags=tags))
        events.append(Event("defended", link.seat, link, thing, tags=("first",) * (place == 0)))
        if seat not in link.targets:
            events.append(Event("protected", seat, thing, queries.hero(t, link.target)))
    triggers.announce(t, *events)


def add_by_effect(t: Table, thing: ObjectId) -> bool:
    """A card that defends an earlier link leaves it for the active one (CR 7.0.5b, 7.0.5d)."""
    link, card, origin = queries.active_link(t), as_it_is(t, thing), t.zone_of(thing)
    earlier = objects.defended_by(t, thing)
    if link is None or earlier == link or t.thing(thing).owner not in link.targets:
        return False
    barred = restrictions.forbidding(t, "defend", t.thing(thing).owner, objects.of(t, thing))
    if barred or limit(t, link, t.thing(thing).owner, [(card, origin)]):
        return False  # CR 8.5.32a
    if earlier:
        rest = tuple(each for each in earlier.defenders if each.card != thing)
        queries.change_attack(t, earlier.id, defenders=rest)
    add(t, link, [Defender(thing, origin)])
    return True


def _offer_effect(
    t: Table, effect: ContinuousEffect, waits_for: v.Next, defender: objects.Object
) -> None:
    fits = filters.matches(t, defender, waits_for.only or waits_for.kind, defender.context)
    if fits is None:
        amounts.depends_on_unknown(t, effect.source)
    if fits:
        durations.attach(t, effect, defender.id)
    elif waits_for.only:
        t.drop(effect)
