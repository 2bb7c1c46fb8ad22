"""`attack`: its Wounds as the players declare them, or as its dice give them."""

from collections.abc import Sequence

from tablejudge.judge.kernel.base import opponent
from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import counted
from tablejudge.judge.kernel.wording import OBJECTS

from ..rules import battle, casualties, movement, phases, profile
from ..rules.phases import Step
from ..rules.records import Objective, ObjectiveKind, Warrior
from . import reading
from .suffer import harm

Victim = Warrior | Objective
TARGET_DEFENSE = 3


def attack(t: Table, d: Declaration) -> None:
    phases.reach(t, Step.ACTION)
    victim = _victim(t, d)
    attacker = reading.warrior(t, d.actor, d.single("by"), "by") if d.has("by") else None
    ranged, heroism = reading.flag(t, d, "ranged"), reading.flag(t, d, "heroism")
    battle.tell(t, f"{attacker.title if attacker else d.actor} attacked {victim.title}")
    if heroism:
        _check_heroism(t, d.actor, attacker)
    duel = attacker and battle.duel_of(t, attacker)
    in_duel = bool(duel and victim.id in (duel.challenger, duel.challenged))
    if attacker:
        if not in_duel and (duel or (isinstance(victim, Warrior) and battle.duel_of(t, victim))):
            battle.core(t, "Duellists fight only each other.", "F18")
        attacker = _close_in(t, attacker, victim, ranged)
    wounds = reading.amount(t, d, "wounds")
    if wounds is None or any(map(d.has, ("dice", "blocks", "reroll", "reblock", "keep"))):
        rolled = _roll(t, d, attacker, victim, ranged, heroism)
        if wounds not in (None, rolled):
            battle.core(t, f"Those dice give {counted(rolled, 'Wound')}, not {wounds}.", "F13, F14")
        wounds = rolled if wounds is None else wounds
    if isinstance(victim, Objective):
        if d.has("resolve"):
            t.illegal("A Target never tests Resolve.", "R20")
            reading.dice(t, d, "resolve")
        casualties.damage(t, d.actor, victim, wounds)
    else:
        harm(t, d, victim, wounds, d.actor, in_duel)


def _victim(t: Table, d: Declaration) -> Victim:
    text = d.only("one enemy Warrior or Target")
    if battle.now(t).rostered and not reading.is_target(text):
        return reading.warrior(t, opponent(t, d.actor), text)
    target = reading.objective(t, ObjectiveKind.TARGET, text)
    t.line.say(OBJECTS, target.name)
    casualties.check_target(t, d.actor, target)
    return target


def _check_heroism(t: Table, seat: str, attacker: Warrior | None) -> None:
    battle.use_tactic(t, seat, "Heroism")
    friends = profile.duelling_friends(t, attacker) if attacker else []
    if attacker and all(profile.is_out_of_command(t, each, attacker) for each in friends):
        t.illegal(f"{attacker.title} is not in Command Range of a duelling friend.", "R81")


def _close_in(t: Table, attacker: Warrior, victim: Victim, ranged: bool) -> Warrior:
    """A Clash shows that the two are Engaged, which an unmeasured record may not have known."""
    if not ranged and victim.id not in attacker.engaged:
        if attacker.at and victim.at:
            battle.core(t, f"{attacker.title} is not Engaged with {victim.title}.", "F11")
        movement.engage(t, attacker, [*attacker.engaged, victim.id])
    return movement.spend(t, battle.change(t, attacker), "volley" if ranged else "clash")


def _roll(
    t: Table, d: Declaration, attacker: Warrior | None, victim: Victim, ranged: bool, heroism: bool
) -> int:
    numbers, target = attacker.numbers if attacker else {}, isinstance(victim, Objective)
    count = numbers.get("barrage")
    if attacker and not ranged:
        foe = battle.change(t, victim) if isinstance(victim, Warrior) else None
        parts = profile.attack(t, attacker, foe, heroism)
        count = sum(part.amount for part in parts) if parts else None
    dice = _dice(t, d, "dice", count, "F13")
    if attacker and count is None:
        lacks = "`barrage N`" if ranged else "`attack N`"
        battle.unchecked(t, attacker, lacks, "the number of dice", "F13")
    dice = _siegecraft(t, d, "reroll", dice, d.actor if target else "")
    keep = reading.amount(t, d, "keep")
    keep = numbers.get("volley" if ranged else "clash") if keep is None else keep
    if keep is None:
        raise UnreadableError("Say how many dice are kept, as `; keep N`, or give `; wounds N`.")
    hits, obscured = profile.hits(dice, keep), reading.flag(t, d, "obscured")
    blocks: list[int] = []
    if hits or d.has("blocks"):
        count = _defense(victim, ranged)
        count = None if count is None else count + (ranged and obscured)
        blocks = _dice(t, d, "blocks", count, "R19" if target else "F14")
        if isinstance(victim, Warrior) and count is None:
            battle.unchecked(t, victim, "`defense N`", "the number of blocks", "F14")
    owner = victim.friendly if isinstance(victim, Objective) else ""
    blocks = _siegecraft(t, d, "reblock", blocks, owner)
    wounds = profile.unblocked(hits, blocks)
    rolled = f"dice {_listed(dice)} give Hits {_listed(hits)}, and blocks {_listed(blocks)}"
    battle.derive(t, f"{rolled} leave {counted(wounds, 'Wound')}", "F13, F14")
    return wounds


def _listed(dice: Sequence[int]) -> str:
    return " ".join(map(str, dice)) or "none"


def _defense(victim: Victim, ranged: bool) -> int | None:
    if isinstance(victim, Objective):
        return TARGET_DEFENSE + ranged
    return max((v for k, v in victim.numbers.items() if k in ("defense", "evasion")), default=None)


def _dice(t: Table, d: Declaration, clause: str, count: int | None, rule: str) -> list[int]:
    told = reading.dice(t, d, clause)
    if t.setup.dealt and count is None:
        raise UnreadableError(
            "The dealer needs `; by WARRIOR` and the rosters' numbers. Or give `; wounds N`."
        )
    if not (t.setup.dealt or told or count == 0):
        raise UnreadableError(f"Give the numbers rolled as `; {clause} 1 3 5`, or `; wounds N`.")
    if told and count not in (None, len(told)):
        battle.core(t, f"The record expects {count} for `{clause}`, not {len(told)}.", rule)
    return [t.roll(f"{clause} {d.actor}", 6, each) for each in told or [0] * (count or 0)]


def _siegecraft(t: Table, d: Declaration, clause: str, dice: list[int], seat: str) -> list[int]:
    """Re-roll 6s for a seat. A 6 is worthless, so the dealer always takes the re-roll."""
    told, sixes = reading.dice(t, d, clause), dice.count(6)
    if d.has(clause) and seat:
        battle.use_tactic(t, seat, "Siegecraft")
    elif d.has(clause):
        t.illegal("Siegecraft re-rolls attacks on Targets, and a Friendly Target's blocks.", "R71")
    if len(told) > sixes:
        t.illegal(f"Only 6s are re-rolled, once each, and there are {sixes}.", "R71")
    if t.setup.dealt and seat and seat == battle.holder(t, "Siegecraft"):
        told = [0] * sixes
    again = [t.roll(f"{clause} {d.actor}", 6, each) for each in told[: len(dice)]]
    return sorted([*sorted(dice)[: len(dice) - len(again)], *again])
