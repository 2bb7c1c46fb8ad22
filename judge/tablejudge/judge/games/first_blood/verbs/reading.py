"""Reading a line's words. Whatever is read here is also written to its canonical form."""

import re
from collections.abc import Sequence
from decimal import Decimal

from tablejudge.judge.kernel.declaration import Declaration, number
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.names import fold, one_of
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import listing
from tablejudge.judge.kernel.wording import OBJECTS

from ..files.map_file import respelled
from ..rules import battle, geometry, scenario
from ..rules.geometry import Point
from ..rules.records import Objective, ObjectiveKind, Warrior

NOTHING = ("none", "nobody", "empty")
_FILLER = ("the", "site", "target", "zone", "critical", "battlefield", "deployment")


def areas(t: Table, d: Declaration) -> tuple[str, ...] | None:
    if not d.has("in"):
        return None
    texts = [each for each in d.clause("in") if fold(each) not in NOTHING]
    areas = tuple(dict.fromkeys(area(t, each) for each in texts))
    t.line.say("in", *areas or ("none",))
    return areas


def flag(t: Table, d: Declaration, name: str) -> bool:
    if d.clause(name):
        raise UnreadableError(f"`{name}` takes nothing after it.")
    if d.has(name):
        t.line.say(name)
    return d.has(name)


def amount(t: Table, d: Declaration, name: str, most: int = 99, least: int = 0) -> int | None:
    if not d.has(name):
        return None
    found = number(d.single(name), f"`{name}`", most, least)
    t.line.say(name, str(found))
    return found


def distance(t: Table, d: Declaration, name: str) -> Decimal | None:
    if not d.has(name):
        return None
    found = round(geometry.length(d.single(name), f"`{name}`"), 6)
    t.line.say(name, geometry.inches(found))
    return found


def points(t: Table, d: Declaration, name: str) -> list[Point]:
    if d.has(name) and not d.clause(name):
        raise UnreadableError(f"`{name}` takes a point, such as 12,7.5.")
    found = [geometry.point(each, battle.now(t).side) for each in d.clause(name)]
    for each in found:
        t.line.say(name, geometry.written(each))
    return found


def point(t: Table, d: Declaration, name: str) -> Point | None:
    d.single(name)
    return next(iter(points(t, d, name)), None)


def dice(t: Table, d: Declaration, name: str) -> list[int]:
    """The dice that the table rolled."""
    words = " ".join(d.clause(name) if name else d.objects).replace(",", " ").split()
    if words and t.setup.dealt:
        raise UnreadableError("The dealer rolls in a dealt match: leave the numbers out.")
    if d.has(name) and not words and not t.setup.dealt:
        raise UnreadableError(f"`{name}` takes the numbers rolled.")
    if len(words) > 40:
        raise UnreadableError("That is more than 40 dice.")
    found = [number(word, "A die", 6, 1) for word in words]
    if found or d.has(name):
        t.line.say(name, " ".join(map(str, found)))
    return found


def die(t: Table, d: Declaration, name: str = OBJECTS) -> int:
    """One die, or 0 when it is the dealer's to roll."""
    found = dice(t, d, name)
    if len(found) != 1 and not t.setup.dealt:
        raise UnreadableError(f"`{name or d.verb}` takes the one number rolled.")
    return found[0] if found else 0


def named(text: str, names: Sequence[str], what: str) -> str:
    """An exact name, or else a beginning that fits one."""
    fits = [each for each in names if fold(each) == fold(text)]
    fits = fits or [each for each in names if fold(text) and fold(each).startswith(fold(text))]
    if len(fits) > 1:
        raise UnreadableError(f'"{text}" could be {listing(fits)}. Say which.')
    return fits[0] if fits else one_of(text, names, what)


def need_rosters(t: Table) -> None:
    if not battle.now(t).rostered:
        raise UnreadableError("This names Warriors or Cards, so the header needs both rosters.")


def known(t: Table, seat: str) -> list[Warrior]:
    """A seat's Warriors that whoever typed the line may know of."""
    return [w for w in t.all(Warrior) if w.seat == seat and (w.shown or t.own_seat in ("", seat))]


def find_warrior(t: Table, seat: str, text: str) -> Warrior:
    """Find a Warrior by name or, if only one on the table has that role, by role."""
    need_rosters(t)
    warriors = {each.name: each for each in known(t, seat)}
    if fold(text) not in map(fold, warriors):
        roles = {fold(word) for word in text.split()}
        fits = [w.name for w in battle.on_table(t, seat) if roles and roles <= set(w.traits)]
        if len(fits) > 1:
            raise UnreadableError(f'"{text}" could be {listing(fits)}. Say which.')
        if fits:
            return warriors[fits[0]]
    return warriors[named(text, list(warriors), f"one of {seat}'s Warriors")]


def warrior(t: Table, seat: str, text: str, clause: str = OBJECTS) -> Warrior:
    """Find a Warrior that is on the table."""
    found = find_warrior(t, seat, text)
    if not found.on_table:
        t.refuse(f"{found.title} is not on the table.")
    t.line.say(clause, found.name)
    return found


def own_warrior(t: Table, d: Declaration) -> Warrior:
    return warrior(t, d.actor, d.only("one of that seat's Warriors"))


def card_name(t: Table, seat: str, text: str) -> str:
    need_rosters(t)
    names = list(dict.fromkeys(each.card for each in known(t, seat)))
    return named(text, names, f"one of {seat}'s Cards")


def card_in(t: Table, seat: str, name: str, *zones: str) -> ObjectId | None:
    things = (thing for zone in zones for thing in t.zone(seat, zone))
    return next((thing for thing in things if t.thing(thing).card == name), None)


def bare(text: str) -> str:
    """A place's name without the words that people put round it."""
    words = [word for word in text.split() if fold(word) not in _FILLER]
    return respelled(re.sub("['\u2019]s$", "", " ".join(words)))


def is_target(text: str) -> bool:
    return fold(bare(text)) in ("near", "centre", "far") or fold(text) in ("target", "thetarget")


def objective(t: Table, kind: ObjectiveKind, text: str) -> Objective:
    found = {each.name: each for each in battle.objectives(t, kind)}
    if not found:
        mission = battle.now(t).mission or "The scenario so far"
        raise UnreadableError(f"{mission} has no {kind.title()}s on the table.")
    if not bare(text) and len(found) == 1:
        return next(iter(found.values()))
    return found[one_of(bare(text), found, f"a {kind.title()} in {battle.now(t).mission}")]


def colour(t: Table, text: str) -> str:
    """A Zone, by its colour or its seat."""
    zones = {seat: battle.warband(t, seat).zone for seat in t.seats}
    word = one_of(bare(text), [*scenario.COLOURS, *zones], "a Zone")
    return zones.get(word, word)


def area(t: Table, text: str) -> str:
    sites = [each.name for each in battle.objectives(t, ObjectiveKind.SITE)]
    word = one_of(bare(text), [*sites, *scenario.COLOURS, *t.seats], "a Site or a Zone")
    return word if word in sites else colour(t, word)
