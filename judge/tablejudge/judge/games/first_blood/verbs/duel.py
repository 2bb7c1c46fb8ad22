"""`duel`, its answers `accept` and `decline`, and `part`, which ends it."""

from tablejudge.judge.kernel.base import opponent
from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.table import Table

from ..rules import battle, casualties, movement, phases, profile
from ..rules.phases import Step
from ..rules.records import Duel, ObjectiveKind, Warrior
from . import reading
from .command import use_ability


def duel(t: Table, d: Declaration) -> None:
    phases.reach(t, Step.COMMAND)
    own = reading.own_warrior(t, d)
    if not d.has("with"):
        raise UnreadableError("The form is `SEAT duel CHARACTER; with ENEMY`.")
    enemy = reading.warrior(t, opponent(t, d.actor), d.single("with"), "with")
    if battle.challenge(t) or battle.duel_of(t, own) or battle.duel_of(t, enemy):
        t.refuse("An earlier Duel is still open.", battle.cite("F18"))
    use_ability(t, own, "")
    if not enemy.is_character:
        battle.core(t, f"{enemy.title} is not a Character.", "F18")
    if profile.is_out_of_command(t, own, enemy):
        battle.core(t, f"{enemy.title} is out of Command Range.", "F18")
    if ("monster" in own.traits) != ("monster" in enemy.traits):
        battle.core(t, "Monsters duel only each other.", "F18")
    if own.elevated != enemy.elevated:
        battle.core(t, "No Duel crosses onto or off a Vantage Point.", "F18")
    battle.tell(t, f"{own.title} challenged {enemy.title}, and is Inspired", "F18")
    battle.change(t, own, inspired=True)
    t.put(Duel(own.id, enemy.id))


def _answered(t: Table, seat: str) -> tuple[Duel, Warrior, Warrior]:
    found = battle.challenge(t)
    if not found or found[2].seat != seat:
        t.refuse(f"{seat} has no challenge to answer.", battle.cite("F18"))
    return found


def accept(t: Table, d: Declaration) -> None:
    found, challenger, own = _answered(t, d.actor)
    battle.tell(t, f"{own.title} accepted the Duel", "F18")
    at, areas = reading.point(t, d, "at"), reading.areas(t, d)
    challenger = movement.put(t, challenger, at, own.areas if areas is None and not at else areas)
    movement.engage(t, challenger, [own.id, *(challenger.engaged if at else ())])
    battle.change(t, found, accepted=True)
    movement.pick_up(t, challenger)


def decline(t: Table, d: Declaration) -> None:
    found, challenger, own = _answered(t, d.actor)
    in_site = any(site.name in own.areas for site in battle.objectives(t, ObjectiveKind.SITE))
    if battle.holder(t, "Test of Honor") == challenger.seat:
        if in_site:
            t.illegal(f"{own.title} is in a Site, and cannot decline.", "R66")
        elif not own.at and battle.chosen(t, "geometry", "measured"):
            t.unverified(f"The record cannot tell if {own.title} is in a Site.", "R66")
    if own.broken or "dauntless" in own.traits:
        battle.core(t, f"{own.title} is Broken or Dauntless, and cannot decline.", "F18, F21")
    battle.tell(t, f"{own.title} declined the Duel", "F18")
    t.drop(found)
    if "dauntless" not in own.traits and ("monster" not in own.traits or own.injured):
        casualties.break_(t, battle.change(t, own, declined=True))


def part(t: Table, d: Declaration) -> None:
    warrior = reading.own_warrior(t, d)
    if not (found := battle.duel_of(t, warrior)):
        t.refuse(f"{warrior.title} is not in a Duel.", battle.cite("F18"))
    battle.tell(t, f"{warrior.title}'s Duel ended", "F18")
    t.drop(found)
