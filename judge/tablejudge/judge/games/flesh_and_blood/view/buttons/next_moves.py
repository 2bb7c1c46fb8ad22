"""What a table is likely to do next: attack, block, react, resolve or end the turn."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.aids.suggestions import LastPlay, Move
from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.kernel.table import Table

from ... import abilities as v
from ...cards.card import Card, card_of
from ...model import queries, seating
from ...model.records import Attack, AttackStatus, Step
from ...reference import card_search
from ...turn import results
from ...verbs import defend
from ...verbs.reading import card_names

BLOCKS = (2, 3, 4)
MAX_LIKELY = 24
ORIGINS = ("from arsenal", "from banished")
_SEEN_IN = ("hand", "arsenal", "graveyard", "pitch", "banished")


def _unresolved(t: Table) -> Attack | None:
    attacks = [
        each for each in t.all(Attack) if each.status in (AttackStatus.STACK, AttackStatus.ACTIVE)
    ]
    return attacks[-1] if attacks else None


def pending(t: Table) -> str:
    if results.stopped(t):
        return ""
    if attack := _unresolved(t):
        return attack.context.name
    return next((each.context.name for each in queries.stack(t)), "")


def moves(t: Table, last: LastPlay | None) -> tuple[Move, ...]:
    """The buttons, in two rows.

    They keep their places through a chain link, so that a judge can tap without looking.
    """
    if results.stopped(t):
        return () if t.over else (Move("Begin the next game", "begin", likely=True),)
    seat, attack = queries.flow(t).seat, _unresolved(t)
    weapons = uses(t, seat, attacking=True)
    unnamed = Move("Just a number", f"{seat} attack ", "number")
    attacks = play(t, "Attack", seat, "attack action", lambda e: e.is_attack, [*weapons, unnamed])
    if attack and attack.target:
        first = [*_blocks(t, attack, last)]
        first = first or [Move("Resolve", "resolve", likely=True)]
        end = Move("End turn", f"{seat} end")
        second = [attacks, _react(t, attack), _other_action(t, seat), end, _more(t, seat)]
    else:
        first = [replace(each, likely=True) for each in (attacks, *weapons[:2])]
        second = [_other_action(t, seat), Move("End turn", f"{seat} end")]
        second[1:1] = [Move("Resolve", "resolve")] * bool(queries.stack(t))
        second.append(_more(t, seat))
    return (*first, *(replace(each, row=1) for each in second))


def _blocks(t: Table, attack: Attack, last: LastPlay | None) -> Iterator[Move]:
    """Defenders are declared all at once (CR 7.3.2), so a further one amends that line."""
    seat, flow = attack.target, queries.flow(t)
    to_come = attack.status is AttackStatus.STACK or flow.step is Step.ATTACK
    if attack.aimed_at:
        return
    if to_come or (flow.step is Step.DEFEND and flow.asking == seat and not attack.defenders):
        lead, more = f"{seat} defend ", False
    elif last and (last.said.actor, last.said.verb) == (seat, "defend") and not last.said.clauses:
        before = "".join(f"{each} + " for each in last.said.objects)
        lead, more = f"judge amend {last.number}: {seat} defend {before}", True
    else:
        return
    if more:
        yield Move("Resolve", "resolve", likely=True)
    else:
        yield Move("No block", lead.strip(), likely=True)
    known = defenders(t, seat, lead)
    other = Move("A number", lead, "number")
    named = Move("A card", lead, "card", choices=known, seat=seat, type="equipment")
    for amount in BLOCKS:
        yield Move(f"+{amount}" if more else f"Block {amount}", f"{lead}{amount}", likely=not more)
    yield Move("+ Card" if more else "Block with", choices=(named, other))


def defenders(t: Table, seat: str, lead: str) -> tuple[Move, ...]:
    equipment = [each for each in t.zone(seat, "arena") if defend.is_able(t, seat, each)]
    cards = (*knowledge.known(t, equipment), *_likely(t, seat, defend.can_defend))
    return tuple(Move(each.key, lead + each.key, card=each) for each in dict.fromkeys(cards))


def _react(t: Table, attack: Attack) -> Move:
    def side(seat: str, timing: str) -> Move:
        ways = uses(t, seat, timings=(timing, "instant"))
        ways.append(Move("Just a number", f"{seat} react ", "number"))
        label = f"{_called(t, seat)} ({seat})"
        return play(t, label, seat, timing, lambda e: e.timing in (timing, "instant"), ways)

    sides = side(attack.seat, "attack reaction"), side(attack.target, "defense reaction")
    return Move("React", choices=sides)


def _other_action(t: Table, seat: str) -> Move:
    ways = uses(t, seat, timings=("action", "instant"))
    return play(t, "Play or use", seat, "", lambda e: not e.is_attack, ways)


def _more(t: Table, seat: str) -> Move:
    instants = (
        play(
            t,
            f"{_called(t, each)} ({each}) plays an instant",
            each,
            "instant",
            lambda e: e.timing == "instant",
            uses(t, each, timings=("instant",)),
        )
        for each in (seat, *seating.opponents(t, seat))
    )
    arsenal = Move("End turn with arsenal", f"{seat} end; arsenal ?")
    close = [Move("Close the chain", "close")] * bool(queries.links(t) or _unresolved(t))
    concede = (Move(f"{_called(t, each)} ({each}) concedes", f"{each} concede") for each in t.seats)
    missed = (_missed(t, each) for each in t.seats)
    return Move("More", choices=(arsenal, *close, *instants, *missed, *concede))


def _missed(t: Table, seat: str) -> Move:
    own = [each for each in t.zone("", "chain") if t.thing(each).owner == seat]
    cards = (*knowledge.known(t, own), *card_names.known_in(t, seat, "hero", "arena", "graveyard"))
    triggering = [
        e for e in dict.fromkeys(cards) if any(v.within(card_of(e).abilities, v.Triggered))
    ]
    lead = f"{seat} missed "
    known = tuple(Move(each.key, lead + each.key, card=each) for each in triggering[:MAX_LIKELY])
    label = f"{_called(t, seat)} ({seat}) missed a trigger"
    return Move(label, lead, "card", choices=known, seat=seat)


def _called(t: Table, seat: str) -> str:
    return t.name(queries.hero(t, seat)).partition(",")[0].partition(" of the ")[0]


def play(
    t: Table, label: str, seat: str, type_: str, fits: Callable[[Card], bool], ways: list[Move]
) -> Move:
    cards = _likely(t, seat, lambda e: bool(e.timing) and fits(e))
    known = (*ways, *(Move(e.key, f"{seat} play {e.key}", card=e) for e in cards))
    clauses = (*ORIGINS, *("respond",) * bool(queries.stack(t)))
    return Move(label, f"{seat} play ", "card", "", known, None, seat, type_, clauses)


def _likely(t: Table, seat: str, fits: Callable[[Card], bool]) -> list[Definition]:
    """What the seat has been seen with, and then its decklist, if the caller may know that."""
    on_chain = [each for each in t.zone("", "chain") if t.thing(each).owner == seat]
    seen = (*card_names.known_in(t, seat, *_SEEN_IN), *knowledge.known(t, on_chain))
    deck = next(each.deck for each in t.setup.seats if each.name == seat)
    listed = (t.library.cards[key] for key in dict.fromkeys(deck) if key in t.library.cards)
    return [each for each in dict.fromkeys((*seen, *listed)) if fits(card_of(each))][:MAX_LIKELY]


def uses(
    t: Table, seat: str, *, attacking: bool = False, timings: tuple[str, ...] = ("action",)
) -> list[Move]:
    """While a hand may hold a weapon that is not on record, the hero's usual ones are offered."""
    cards = list(card_names.known_in(t, seat, "arena", "hero"))
    hero = t.definition(queries.hero(t, seat))
    held = [card_of(each) for each in cards if "weapon" in card_of(each).types]
    if attacking and hero and len(held) < 2 and not any("2H" in each.type_line for each in held):
        usual = card_search.usual_weapons(t.library, hero, t.setup.option("format"))
        cards += [each for each in usual if not (held and "2H" in card_of(each).type_line)]
    return [
        Move(each.name, f"{seat} use {each.key}", card=each)
        for each in dict.fromkeys(cards)
        if any(e.attack == attacking and e.timing in timings for e in card_of(each).activations)
    ]
