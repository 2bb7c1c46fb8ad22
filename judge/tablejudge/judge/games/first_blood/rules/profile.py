"""A Warrior's characteristics as the scenario and the Tactics change them, and the dice."""

from collections.abc import Sequence
from decimal import Decimal

from tablejudge.judge.kernel.facts import Part
from tablejudge.judge.kernel.table import Table

from . import battle, geometry
from .records import Warrior

_TO_OUTNUMBER = {"infantry": 1, "brute": 2, "cavalry": 2, "monster": 3}


def in_reach(one: Warrior, other: Warrior, reach: int) -> bool | None:
    """Whether the two bases are within `reach`, or None if that cannot be measured."""
    if not (one.at and one.base and other.at and other.base):
        return None
    return geometry.within((one.at,), (other.at,), reach + (one.base + other.base) / 2)


def in_command_range(leader: Warrior, other: Warrior) -> bool | None:
    reach = leader.numbers.get("command")
    return None if reach is None else in_reach(leader, other, reach)


def is_out_of_command(t: Table, leader: Warrior, other: Warrior) -> bool:
    """Whether it is measured to be out of range. Without coordinates the players' word is taken."""
    if leader.at and other.at and "command" not in leader.numbers:
        battle.unchecked(t, leader, "`command N`", "its Command Range", "F18")
    return in_command_range(leader, other) is False


def duelling_friends(t: Table, warrior: Warrior) -> list[Warrior]:
    friends = battle.on_table(t, warrior.seat)
    return [each for each in friends if each.id != warrior.id and battle.duel_of(t, each)]


def inspired_by_heroism(t: Table, warrior: Warrior) -> bool:
    """Whether it is measured to be within the Command Range of a friend who is duelling (R81)."""
    friends = duelling_friends(t, warrior) if battle.holder(t, "Heroism") == warrior.seat else []
    return any(in_command_range(each, warrior) for each in friends)


def attack(
    t: Table, warrior: Warrior, victim: Warrior | None = None, heroism: bool = False
) -> list[Part]:
    """The Attack dice, or nothing if the roster gives no Attack."""
    if "attack" not in warrior.numbers:
        return []
    parts = [Part(warrior.numbers["attack"], "on the roster")]
    if warrior.carrying and battle.now(t).mission == "Proving Grounds":
        parts.append(Part(1, "carrying an Artefact", "R45"))
    if warrior.inspired:
        parts.append(Part(1, "Inspired", battle.cite("F12")))
    elif heroism or inspired_by_heroism(t, warrior):
        parts.append(Part(1, "Inspired by Heroism", "R81"))
    if victim and _outnumbers(t, warrior, victim):
        parts.append(Part(1, "Outnumbering", battle.cite("F17")))
    return parts


def _outnumbers(t: Table, warrior: Warrior, victim: Warrior) -> bool:
    helpers = sum(
        each.id != warrior.id and not each.broken and len(battle.foes(t, each)) == 1
        for each in battle.foes(t, victim)
    )
    if helpers and _TO_OUTNUMBER.keys().isdisjoint(victim.traits):
        battle.unchecked(t, victim, "kind, such as `infantry`", "Outnumbering", "F17")
    return any(helpers >= _TO_OUTNUMBER.get(kind, helpers + 1) for kind in victim.traits)


def march(t: Table, warrior: Warrior) -> list[Part]:
    if "march" not in warrior.numbers:
        return []
    parts, now = [Part(warrior.numbers["march"], "on the roster")], battle.now(t)
    own = [each for each in now.activated if each[0] == warrior.seat]
    first = now.active and own == [now.activated[-1]] == [(warrior.seat, warrior.card)]
    if first and battle.holder(t, "Bloodthirsty") == warrior.seat:
        parts.append(Part(1, "Bloodthirsty", "R78"))
    return parts


def move_limit(t: Table, warrior: Warrior, reposition: bool) -> Decimal | None:
    if not (parts := march(t, warrior)):
        return None
    full = sum(part.amount for part in parts)
    pilfers = warrior.carrying and battle.holder(t, "Pilfer") == warrior.seat
    halved = not pilfers if reposition else "march" in warrior.actions
    return Decimal((full + 1) // 2 if halved else full)


def spellcaster(t: Table, warrior: Warrior, in_site: bool = False) -> list[Part]:
    if "spellcaster" not in warrior.numbers:
        return []
    parts = [Part(warrior.numbers["spellcaster"], "on the roster")]
    favoured = warrior.carrying or "centre" in warrior.areas
    if in_site or (favoured and battle.holder(t, "Empower") == warrior.seat):
        parts.append(Part(1, "Empower", "R69"))
    return parts


def hits(dice: Sequence[int], keep: int) -> list[int]:
    """The Hits among the dice: the lowest `keep` of them, less any 6 (F13)."""
    return [die for die in sorted(dice)[:keep] if die < 6]


def unblocked(scored: Sequence[int], blocks: Sequence[int]) -> int:
    """Count the Hits left when each block, weakest first, meets the easiest to cancel (F14)."""
    left = sorted(scored)
    for block in sorted(blocks, reverse=True):
        if left and block <= left[-1]:
            left.pop()
    return len(left)
