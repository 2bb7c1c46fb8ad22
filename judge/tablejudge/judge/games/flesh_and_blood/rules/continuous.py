"""Continuous effects (CR 6.2, 6.3): what a card or an attack is like right now, and why.

Nothing here is stored. Every supported change to a number adds or subtracts, so order is moot.
"""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from tablejudge.judge.kernel.facts import Part
from tablejudge.judge.kernel.table import Table

from ..text import vocabulary as v
from . import board, conditions, keywords, penalties
from .records import Attack, Context, Defender, Lasting

Wanted = Callable[[v.Grant], bool]


class Granted(NamedTuple):
    grant: v.Grant
    context: Context
    """Of the ability that grants it."""
    rule: str
    entry: int = 0


class Borne(NamedTuple):
    ability: v.Ability
    context: Context


def _context(t: Table, bearer: Attack | int) -> Context:
    return bearer.context if isinstance(bearer, Attack) else board.context_of(t, bearer)


def _printed(t: Table, bearer: Attack | int) -> tuple[v.Ability, ...]:
    name = _context(t, bearer).name
    return board.named(t, name).abilities if name else ()


def _is_one_of(t: Table, bearer: Attack | int, each: v.Each, source: str) -> bool:
    if isinstance(bearer, Attack):
        return each.nth in (0, bearer.nth) and conditions.attack_fits(t, bearer, each.kind)
    found = conditions.thing_fits(t, bearer, each.kind)
    if found is None:
        conditions.depends_on_unknown(t, source)
    return bool(found)


def _reaches(t: Table, lasting: Lasting, bearer: Attack | int) -> bool:
    if lasting.each:
        mine = lasting.seat == _context(t, bearer).seat
        return mine and _is_one_of(t, bearer, lasting.each, lasting.source)
    # A weapon's attack inherits what the weapon has (CR 1.4.3d).
    return lasting.on in ((bearer.id, bearer.card) if isinstance(bearer, Attack) else (bearer,))


def _from_outside(t: Table, bearer: Attack | int, wanted: Wanted) -> Iterator[Granted]:
    own = _context(t, bearer)
    for lasting in board.in_force(t):
        grants = [grant for grant in lasting.grants if wanted(grant)]
        if grants and _reaches(t, lasting, bearer):
            source = replace(own, name=lasting.source)
            yield from (Granted(grant, source, "CR 6.2.2", lasting.entry) for grant in grants)
    for thing in board.permanents(t, own.seat):
        for static in _printed(t, thing):
            if isinstance(static, v.Static) and isinstance(static.to, v.Each):
                source = board.context_of(t, thing)
                if any(map(wanted, static.grants)) and _is_one_of(
                    t, bearer, static.to, source.name
                ):
                    yield from _while_it_holds(t, static, source, wanted)


def _while_it_holds(t: Table, static: v.Static, context: Context, wanted: Wanted) -> list[Granted]:
    # A condition is read only when it matters, since reading it can make a line unverified.
    grants = [grant for grant in static.grants if wanted(grant)]
    if not grants or not conditions.holds(t, static.condition, context):
        return []
    combo = isinstance(static.condition, v.LastAttack)
    rule = keywords.RULES["combo"] if combo else "CR 6.2.3"
    return [Granted(grant, context, rule) for grant in grants]


def _is_ability(grant: v.Grant) -> bool:
    spelled = isinstance(grant, v.Keyword) and keywords.spelled_out(grant) is not None
    return spelled or isinstance(grant, v.Text)


def _borne(granted: Granted, own: Context) -> Iterator[Borne]:
    grant = granted.grant
    gained = grant.ability if isinstance(grant, v.Text) else grant
    if isinstance(gained, v.Ability):
        context = replace(own, name=granted.context.name)
        yield from (Borne(each, context) for each in keywords.expanded((gained,)))


def abilities(t: Table, bearer: Attack | int) -> list[Borne]:
    """Printed and gained. The context of a gained one is named for the card that gave it."""
    own = _context(t, bearer)
    borne = [Borne(each, own) for each in keywords.expanded(_printed(t, bearer))]
    if not isinstance(bearer, Attack):
        return borne  # Effects give text to attacks only, or to a weapon for its attacks.
    borne += [b for granted in _from_outside(t, bearer, _is_ability) for b in _borne(granted, own)]
    gained = list(_from_itself(t, borne, _is_ability))
    return borne + [each for granted in gained for each in _borne(granted, own)]


def _from_itself(t: Table, borne: list[Borne], wanted: Wanted) -> Iterator[Granted]:
    for ability, context in borne:
        if isinstance(ability, v.Static) and ability.to == "this":
            yield from _while_it_holds(t, ability, context, wanted)


def granted(t: Table, bearer: Attack | int, wanted: Wanted) -> list[Granted]:
    return [*_from_itself(t, abilities(t, bearer), wanted), *_from_outside(t, bearer, wanted)]


def has_keyword(t: Table, bearer: Attack | int, word: str) -> bool:
    """Whether a card or attack has a keyword now, or had it when it left the chain."""
    if isinstance(bearer, Attack) and bearer.last_keywords is not None:
        return word in bearer.last_keywords
    own = _context(t, bearer)
    if word == "go again" and board.forbids(t, own.seat, "no go again"):
        return False
    printed = board.named(t, own.name).keywords
    return word in printed or bool(granted(t, bearer, lambda g: g == v.Keyword(word)))


def _stat(t: Table, bearer: Attack | int, name: str, printed: Part) -> tuple[Part, ...]:
    parts = [printed]
    thing, symbol = _context(t, bearer).source, f"{{{name[0]}}}"
    for sign in (1, -1):
        counter = f"{sign:+}{symbol}"
        if count := board.counters(t, thing, counter):
            parts.append(Part(sign * count, f"{sign:+} {name} counters", "CR 1.15.2a"))
    for each in granted(t, bearer, lambda g: isinstance(g, v.Stat) and g.name == name):
        assert isinstance(each.grant, v.Stat)
        if change := conditions.amount(t, each.grant.amount, each.context):
            parts.append(Part(change, each.context.name, each.rule, each.entry))
    if (below := total(parts)) < 0:
        parts.append(Part(-below, "never below 0", "CR 2.0.3c"))
    return tuple(parts)


def total(parts: list[Part] | tuple[Part, ...]) -> int:
    return sum(part.amount for part in parts)


def power(t: Table, attack: Attack) -> tuple[Part, ...]:
    printed = board.named(t, attack.context.name).power or 0
    return _stat(t, attack, "power", Part(printed, "printed", "CR 2.9.2"))


def card_defense(t: Table, thing: int, stated: int | None = None) -> Part:
    card = board.card(t, thing)
    if card is None and stated is None:
        t.unverified("A defending card has no name and no value. Amend its line to give one.")
    printed = (
        Part(card.defense or 0, "printed", "CR 2.3.2") if card else Part(stated or 0, "stated")
    )
    parts = _stat(t, thing, "defense", printed)
    return Part(total(parts), t.name(thing), "CR 7.3.2", parts=parts)


def defense(t: Table, attack: Attack) -> tuple[Part, ...]:
    defenders: list[Defender] = conditions.still_defending(t, attack)
    return tuple(card_defense(t, each.card, each.stated) for each in defenders)


def intellect(t: Table, seat: str) -> int:
    hero = board.hero(t, seat)
    printed = board.named(t, t.thing(hero).card).intellect or 0
    printed -= penalties.lost(t, seat)
    return total(_stat(t, hero, "intellect", Part(printed, "printed")))
