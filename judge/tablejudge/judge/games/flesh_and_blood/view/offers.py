"""The plays and activations that a seat with priority could declare, each with its clauses."""

from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement, product

from msgspec.structs import replace

from tablejudge.judge.kernel.budget import Budget, selections
from tablejudge.judge.kernel.declaration import Clause, Declaration
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..cards.card import Card
from ..effects import attacks, picks, targets
from ..model import queries, seating
from ..model.records import Context, Step
from ..objects import amounts, characteristics, objects
from ..objects.objects import Object
from ..play import permissions, price
from ..verbs import defend, play, use
from ..verbs.reading import (
    announce,
    card_choices,
    card_names,
    costs,
    modes_and_targets,
    passes,
    pitching,
)

Clauses = tuple[Clause, ...]


def most_points(t: Table, seat: str) -> int:
    hand = (queries.card(t, each) for each in t.zone(seat, "hand"))
    return pitching.held(t, seat) + sum(each.pitch or 0 for each in hand if each)


def pitches(
    t: Table, budget: Budget, seat: str, hand: Sequence[ObjectId], cost: int, chi: int = 0
) -> Iterator[tuple[Clauses, list[ObjectId]]]:
    """Each way to cover a cost, smallest card first, and the hand that is left."""
    short, short_of_chi = max(0, cost) + chi - pitching.held(t, seat), chi - t.value(seat, "chi")
    if short <= 0 and short_of_chi <= 0:
        yield (), list(hand)
        return
    held = filter(None, (queries.card(t, thing) for thing in hand))
    cards = sorted((card.pitch, "chi" in card.types, card.key) for card in held if card.pitch)
    for size in range(1, min(max(short, short_of_chi), len(cards)) + 1):
        if sum(value for value, _, _ in cards[-size:]) < short:
            continue  # Even the largest cards fall short, so no set of this size is worth a try.
        for chosen in budget.within(selections(cards, size)):
            values, of_chi, keys = zip(*chosen, strict=True)
            gives_chi = sum(value for value, is_chi in zip(values, of_chi, strict=True) if is_chi)
            spare = sum(values[:-1]) >= short and short_of_chi <= 0
            if not spare and short <= sum(values) and short_of_chi <= gives_chi:
                yield (Clause("pitch", keys),), _without(t, hand, keys)


def _without(t: Table, hand: Sequence[ObjectId], keys: Sequence[str]) -> list[ObjectId]:
    left = list(hand)
    for key in keys:
        left.remove(next(each for each in left if t.thing(each).card == key))
    return left


def plays(t: Table, budget: Budget, seat: str) -> Iterator[Declaration]:
    yield Declaration(seat, "pass")
    t.claim(seat, *t.zone(seat, "graveyard"))  # A shared one is its own, to play from.
    for zone in play.ZONES:
        for thing in sorted(
            t.zone(seat, zone)[: 1 if zone == "deck" else None], key=lambda each: t.thing(each).card
        ):
            card = queries.card(t, thing)
            hidden = zone in ("banished", "graveyard") and queries.is_face_down(t, thing)
            if card and card.timing and not hidden:
                yield from _ways_to_play(
                    t, budget, card, Context(seat, thing, card.key, played_from=zone)
                )
    on_chain = [each for each in t.zone("", "chain") if t.thing(each).owner == seat]
    permanents = (*t.zone(seat, "hero"), *t.zone(seat, "arena"))
    held = (
        each for zone in ("hand", "arsenal", "graveyard", "banished") for each in t.zone(seat, zone)
    )
    for thing in (*permanents, *on_chain, *held):
        card = queries.card(t, thing)
        uses = use.activations(t, thing)
        for index, ability in enumerate(uses):
            in_place = t.zone_of(thing) in ((ability.zone,) if ability.zone else objects.IN_PLAY)
            if card and in_place and (thing in permanents or not any(v.within(ability, v.Unknown))):
                copies = card_names.copies(t, permanents, card.key)
                many = thing in copies and ability.attack and len(copies) > 1
                name = card_names.with_copy(card.key, copies.index(thing) + 1 if many else 0)
                mode = (Clause("mode", (str(index + 1),)),) if len(uses) > 1 else ()
                for way in price.ways_to_pay(ability):
                    for clauses in _ways_to_use(t, budget, card, thing, way):
                        yield Declaration(seat, "use", (name,), (*mode, *clauses))
    yield from hidden_triggers(t, budget, seat)
    yield from _protections(t, seat)


def hidden_triggers(t: Table, budget: Budget, seat: str) -> Iterator[Declaration]:
    cloaked = (each for each in t.zone(seat, "arena") if queries.is_face_down(t, each))
    for thing in (*t.zone(seat, "hand"), *t.zone(seat, "arsenal"), *cloaked):
        hidden = use.hidden_trigger(card) if (card := queries.card(t, thing)) else None
        if card and hidden and t.zone_of(thing) == hidden.zone:
            rest = [each for each in t.zone(seat, "hand") if each != thing]
            ways = (
                pitches(t, budget, seat, rest, hidden.pay)
                if use.is_moment_for(t, seat, hidden)
                else ()
            )
            yield from (Declaration(seat, "use", (card.key,), each) for each, _ in ways)


def _protections(t: Table, seat: str) -> Iterator[Declaration]:
    link = queries.active_link(t)
    if link and queries.flow(t).step is Step.DEFEND and seat not in (link.seat, *link.targets):
        for thing in (*t.zone(seat, "hand"), *t.zone(seat, "arena")):
            card = queries.card(t, thing)
            able = defend.is_able(t, seat, thing)
            if card and able and characteristics.has_keyword(t, thing, "protect"):
                yield Declaration(seat, "defend", (card.key,))


def _is_time(t: Table, seat: str, timing: v.Timing, attack: bool) -> bool:
    affordable = timing != "action" or t.value(seat, "actions")
    return bool(affordable) and not passes.complaint(t, seat, "attack" if attack else timing)


def modes_of(t: Table, budget: Budget, card: Card, context: Context) -> Iterator[tuple[int, ...]]:
    choice = modes_and_targets.modal(card)
    if choice is None:
        yield ()
        return
    # X is not chosen yet. A line whose modes do not suit its payment fails its dry run.
    least = amounts.amount(t, choice.least, context)
    most = amounts.amount(t, choice.most, replace(context, x=len(choice.modes)))
    choose = combinations_with_replacement if choice.repeat else combinations
    for size in range(max(1, least) if most else 0, most + 1):
        yield from budget.within(choose(range(len(choice.modes)), size))


def _ways_to_play(t: Table, budget: Budget, card: Card, context: Context) -> Iterator[Declaration]:
    seat, zone, choice = context.seat, context.played_from, modes_and_targets.modal(card)
    origin = () if zone == "hand" else (Clause("from", (zone,)),)
    for modes in modes_of(t, budget, card, context):
        o = announce.pending(card, play.with_sides(card, list(modes), context))
        timing = play.timing_of(card, o.context)
        if not _is_time(t, seat, timing, card.is_attack):
            if timing != "action" or card.is_attack or not _is_time(t, seat, "instant", False):
                continue
            if not permissions.is_as_instant(t, o):
                continue
        if not permissions.is_playable(t, o):
            continue
        mode = (Clause("mode", tuple(str(each + 1) for each in modes)),) if modes else ()
        chosen = (a for each in modes for a in (choice.modes[each] if choice else ()))
        effects = modes_and_targets.resolution((*chosen, *card.abilities))
        for aim in _aims(t, budget, context, effects, o if card.is_attack else None):
            for payment in _payments(t, budget, o):
                yield Declaration(seat, "play", (card.key,), (*origin, *mode, *aim, *payment))


def _payments(t: Table, budget: Budget, o: Object) -> Iterator[Clauses]:
    assert o.card
    seat, extras = o.seat, [*dict.fromkeys(price.extra_costs(t, o))]
    hand = [each for each in t.zone(seat, "hand") if each != o.thing]
    used = permissions.relied_on(t, o)
    choices = ((False, True) if each.optional else (True,) for each in extras)
    for taken in budget.within(product(*choices)):
        paid = [each for each, is_taken in zip(extras, taken, strict=True) if is_taken]
        if sum(each.alternative for each in paid) > 1:
            continue
        has_x = o.card.x_costs or price.has_x(paid)
        is_open = has_x or any(v.Pay(None) in each.costs for each in paid)
        fixed = 0 if has_x else sum(price.points(t, each.costs, o.context) for each in paid)
        for more in budget.within(range(most_points(t, seat) + 1)) if is_open else (0,):
            context = replace(play.marked(permissions.marked(o.context, used), paid), x=more)
            parts = price.of(t, Object(o.id, o.card, context), paid, used)
            cost = sum(each.amount for each in parts) + more * (not has_x)
            pay = (Clause("pay", (str(fixed + more),)),) if fixed or is_open else ()
            for pitch, left in pitches(t, budget, seat, hand, cost):
                spent = [
                    _card_costs(t, budget, each.costs, each.mark, replace(o.context, x=more), left)
                    for each in paid
                ]
                for each in budget.within(product(*spent)):
                    yield *pay, *pitch, *sum(each, ())


def _ways_to_use(
    t: Table, budget: Budget, card: Card, thing: ObjectId, ability: v.Activated
) -> Iterator[Clauses]:
    context = use.context_for(t, thing)
    seat = context.seat
    if not _is_time(t, seat, ability.timing, ability.attack):
        return
    cost = sum(each.amount for each in price.of(t, announce.pending(card, context, ability)))
    hand = [each for each in t.zone(seat, "hand") if each != thing]
    attack = announce.pending(card, context, ability) if ability.attack else None
    aims = _aims(t, budget, context, () if attack else ability.effects, attack)
    for pitch, left in pitches(
        t, budget, seat, hand, cost, price.points(t, ability.costs, context, "chi")
    ):
        ways = product(aims, _card_costs(t, budget, ability.costs, None, context, left))
        for aim, spent in budget.within(ways):
            yield *aim, *pitch, *spent


def _card_costs(
    t: Table,
    budget: Budget,
    due: v.Effects,
    mark: str | None,
    context: Context,
    hand: list[ObjectId],
) -> list[Clauses]:
    """Each way to name the cards that pay costs. A card that is not chosen is left unnamed."""
    choices: list[list[tuple[str, tuple[str, ...]]]] = []
    for place, pick in enumerate(due):
        if not isinstance(pick, v.Pick):
            continue
        clause, least = (
            costs.clause_for(due, place, mark),
            amounts.amount(t, pick.least, context),
        )
        offered = picks.candidates(t, pick, context)
        offered = [each for each in offered if t.zone_of(each) != "hand" or each in hand]
        if pick.how == "choose":
            keys = sorted(filter(None, (t.thing(each).card for each in offered)))
            choices.append([(clause, each) for each in budget.some(selections(keys, least))])
        else:
            choices.append([(clause, ())] * (len(offered) >= least))
    found = []
    for chosen in budget.some(product(*choices)):
        named: dict[str, tuple[str, ...]] = {}
        for clause, keys_ in chosen:
            fresh = (
                each for each in keys_ if clause != "reveal" or each not in named.get(clause, ())
            )
            named[clause] = (*named.get(clause, ()), *fresh)
        optional = mark is not None
        found.append(tuple(Clause(n, keys_) for n, keys_ in named.items() if keys_ or optional))
    return found


def _aims(
    t: Table, budget: Budget, context: Context, effects: v.Effects, attack: Object | None
) -> list[Clauses]:
    seat, needed = context.seat, targets.required(effects)
    near = seating.neighbours(t, seat)
    choices: list[list[tuple[str, ...]]] = []
    for target in targets.every(effects):
        if target not in needed and target not in targets.every(list(v.within(effects, v.May))):
            continue
        legal = targets.legal(t, target, context)
        if target.least == len(legal) == 1 and targets.is_hero(t, legal[0]):
            continue
        names = [each for each in card_choices.target_names(t, legal) if each != "?"]
        choose = combinations_with_replacement if target.repeat else combinations
        least, most = targets.limits(t, target, context)
        sizes = range(least if target in needed else 0, most + 1)
        choices.append(budget.some(each for size in sizes for each in choose(names, size)))
    if attack:
        reach, foes = permissions.attack_reach(t, attack), seating.opponents(t, seat)
        heroes: list[tuple[str, ...]] = [()]
        if len(near) > 1:
            heroes = [(each,) for each in (foes if reach.anyone else near)]
        heroes += (each for more in range(reach.more) for each in combinations(foes, more + 2))
        others = card_choices.target_names(t, attacks.attackable(t, seat))
        choices.append([*heroes, *((each,) for each in others)])
    every = (sum(each, ()) for each in budget.some(product(*choices)))
    return [(Clause("target", each),) if each else () for each in every]
