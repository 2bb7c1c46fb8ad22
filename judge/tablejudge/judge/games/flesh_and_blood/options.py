"""The lines that a seat could declare now, worked out from what that seat can see."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice, permutations, product

from tablejudge.judge.kernel.declaration import Clause, Declaration
from tablejudge.judge.kernel.game import Options
from tablejudge.judge.kernel.table import Table

from .cards.card import Card
from .lines import aiming, costs, defending, naming, passing, playing, reaching, stacking, using
from .rules import board, combat, conditions, picks, results, targets
from .rules.records import Context, Question, Step
from .text import vocabulary as v

MOST_LINES = 300
"""A pick among many cards has thousands of answers. Past this, a client composes its own."""

Clauses = tuple[Clause, ...]


def options(t: Table, seat: str) -> Options:
    flow, asked = board.flow(t), board.question(t)
    if results.stopped(t) or (flow.asking or flow.priority) != seat:
        return Options()
    if flow.step is Step.OPENING:
        passing.open_turn(t)
        asked = board.question(t)
    found = _answers(t, asked) if asked else _plays(t, seat)
    lines = tuple(islice(_distinct(found), MOST_LINES + 1))
    complete = len(lines) <= MOST_LINES
    if asked and asked.kind == "cards":
        return Options(lines[:MOST_LINES], complete, asked.cards, asked.least, asked.most)
    return Options(lines[:MOST_LINES], complete)


def _distinct(lines: Iterable[Declaration]) -> Iterator[Declaration]:
    seen = set()
    for line in lines:
        if line not in seen:
            seen.add(line)
            yield line


def _keys(t: Table, things: Iterable[int]) -> list[str]:
    return sorted(card for thing in things if (card := t.thing(thing).card))


def _subsets(keys: Sequence[str], least: int, most: int) -> Iterator[tuple[str, ...]]:
    return (each for size in range(least, most + 1) for each in combinations(keys, size))


def _answers(t: Table, asked: Question) -> Iterator[Declaration]:
    seat = asked.seat

    def choose(*objects: str, clauses: Clauses = ()) -> Declaration:
        return Declaration(seat, "choose", objects or ("none",), clauses)

    match asked.kind:
        case "may":
            yield choose("no")
            if asked.pick and asked.cards:
                yield from (choose(*each) for each in _subsets(asked.cards, 1, asked.most))
            else:
                hand = t.zone(seat, "hand")
                yield from (
                    choose("yes", clauses=each) for each, _ in _pitches(t, seat, hand, asked.pay)
                )
        case "cards":
            yield from (choose(*each) for each in _subsets(asked.cards, asked.least, asked.most))
        case "target" if aimed := targets.on_offer(asked):
            yield from (choose(targets.called(t, each)) for each in targets.legal(t, aimed, seat))
        case "word":
            yield from map(choose, asked.words)
        case "roll":
            yield from (choose(str(face)) for face in range(1, asked.most + 1))
        case "order":
            yield from (Declaration(seat, "order", each) for each in permutations(asked.cards[:6]))
        case "arsenal":
            yield choose()
            yield from map(choose, _keys(t, t.zone(seat, "hand")))
        case "bottom":
            pitched = _keys(t, t.zone(seat, "pitch"))
            yield from (choose(*each) for each in islice(permutations(pitched), 5040))
        case "defend":
            yield from _defenses(t, seat)
    if not t.setup.dealt:
        yield Declaration(seat, "pass")


def _defenses(t: Table, seat: str) -> Iterator[Declaration]:
    busy = defending.already_defending(t)
    able = [
        (card, zone)
        for zone in ("hand", "arena")
        for thing in t.zone(seat, zone)
        if (card := board.card(t, thing)) and defending.can_defend(card) and thing not in busy
        if zone == "hand" or "equipment" in card.types
    ]
    able.sort(key=lambda each: each[0].key)
    link = board.active_link(t)
    for size in range(len(able) + 1):
        for chosen in combinations(able, size):
            if link and not combat.limit_on_defenders(t, link, chosen):
                yield Declaration(seat, "defend", tuple(card.key for card, _ in chosen))


def _pitches(
    t: Table, seat: str, hand: Sequence[int], cost: int
) -> Iterator[tuple[Clauses, list[int]]]:
    """Each way to cover a cost, smallest card first, and the hand that is left."""
    short = cost - t.value(seat, "resources")
    if short <= 0:
        yield (), list(hand)
        return
    cards = [
        (card.pitch, card.key, thing)
        for thing in hand
        if (card := board.card(t, thing)) and card.pitch
    ]
    for size in range(1, min(short, len(cards)) + 1):
        for chosen in combinations(sorted(cards), size):
            values, keys, things = zip(*chosen, strict=True)
            if sum(values[:-1]) < short <= sum(values):
                yield (Clause("pitch", keys),), [each for each in hand if each not in things]


def _plays(t: Table, seat: str) -> Iterator[Declaration]:
    yield Declaration(seat, "pass")
    for zone in ("hand", "arsenal", "banished"):
        for thing in sorted(t.zone(seat, zone), key=lambda each: t.thing(each).card):
            card = board.card(t, thing)
            if card is None or card.timing is None:
                continue
            allowed = zone != "banished" or playing.playable(t, thing)
            if allowed and _is_time(t, seat, card.timing, card.is_attack):
                origin = () if zone == "hand" else (Clause("from", (zone,)),)
                for clauses in _ways_to_play(t, seat, thing, card):
                    yield Declaration(seat, "play", (card.key,), (*origin, *clauses))
    permanents = (*t.zone(seat, "hero"), *t.zone(seat, "arena"))
    for thing in permanents:
        card = board.card(t, thing)
        for index, (ability, _) in enumerate(card.activations if card else ()):
            if card and _is_time(t, seat, ability.timing, ability.attack):
                copies = naming.copies(t, permanents, card.key)
                copy = copies.index(thing) + 1 if ability.attack and len(copies) > 1 else 0
                mode = (Clause("mode", (str(index + 1),)),) if len(card.activations) > 1 else ()
                changes = stacking.cost_changes(stacking.next_effects(t, seat, card, ability))
                cost = using.resource_cost(ability) + sum(part.amount for part in changes)
                payments = _pitches(t, seat, t.zone(seat, "hand"), cost)
                for aim, (pitch, _) in product(
                    _aims(t, seat, ability.effects, ability.attack), payments
                ):
                    name = naming.with_copy(card.key, copy)
                    yield Declaration(seat, "use", (name,), (*mode, *aim, *pitch))


def _is_time(t: Table, seat: str, timing: v.Timing, attack: bool) -> bool:
    affordable = timing != "action" or t.value(seat, "actions")
    return bool(affordable) and not passing.complaint(t, seat, "attack" if attack else timing)


def _ways_to_play(t: Table, seat: str, thing: int, card: Card) -> Iterator[Clauses]:
    hand = [each for each in t.zone(seat, "hand") if each != thing]
    changes = stacking.cost_changes(stacking.next_effects(t, seat, card))
    cost = (card.cost or 0) + sum(part.amount for part in changes)
    extra = costs.extra_cost(card)
    if extra and not conditions.holds(t, extra.condition, Context(seat, thing, card.key)):
        extra = None
    modes: list[tuple[Clauses, aiming.Abilities]] = [
        ((Clause("mode", (str(n),)),), mode) for n, mode in enumerate(aiming.modes_of(card), 1)
    ]
    for chosen, mode in modes or [((), ())]:
        for aim in _aims(t, seat, aiming.resolution((*card.abilities, *mode)), card.is_attack):
            for paid in _payments(t, seat, extra):
                pay = (Clause("pay", (str(paid),)),) if paid else ()
                for pitch, left in _pitches(t, seat, hand, cost + paid):
                    for spent in _card_costs(t, seat, extra, left):
                        yield *chosen, *aim, *pay, *pitch, *spent


def _payments(t: Table, seat: str, extra: v.ExtraCost | None) -> Sequence[int]:
    if extra is None or not isinstance(offer := extra.costs[0], v.Pay):
        return (0,)
    if offer.amount is None:
        return range(t.value(seat, "resources") + 3 * len(t.zone(seat, "hand")) + 1)
    return (0, offer.amount) if extra.optional else (offer.amount,)


def _card_costs(
    t: Table, seat: str, extra: v.ExtraCost | None, hand: list[int]
) -> Iterator[Clauses]:
    pick = extra.costs[0] if extra else None
    if extra is None or extra.optional or not isinstance(pick, v.Pick):
        yield ()
    if extra is None or not isinstance(pick, v.Pick):
        return
    clause = costs.clause_of(extra)
    offered = [e for e in picks.candidates(t, seat, pick) if pick.zone != "hand" or e in hand]
    if pick.how == "choose":
        yield from ((Clause(clause, (key,)),) for key in _keys(t, offered))
    elif offered:
        yield (Clause(clause),) if extra.optional else ()


def _aims(t: Table, seat: str, effects: tuple[v.Effect, ...], attack: bool) -> Iterator[Clauses]:
    optional = set(v.within(list(v.within(effects, v.May)), v.Target))
    choices: list[list[str]] = []
    for target in dict.fromkeys(v.within(effects, v.Target)):
        keys = [
            t.thing(targets.card_behind(t, each)).card for each in targets.legal(t, target, seat)
        ]
        names = [
            naming.with_copy(key, keys[:n].count(key) + 1 if key in keys[:n] else 0)
            for n, key in enumerate(keys)
            if key
        ]
        choices.append([*names, ""] if target in optional else names)
    if heroes := reaching.heroes_on_offer(t, seat, effects, attack):
        choices.append(heroes)
    for chosen in product(*choices):
        yield (Clause("target", named),) if (named := tuple(filter(None, chosen))) else ()
