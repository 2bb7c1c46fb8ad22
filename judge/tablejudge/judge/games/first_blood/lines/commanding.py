"""The Command Phase: Vendetta's marks, Attunement, Command Abilities and Duels."""

from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import EVERYONE
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.wording import OBJECTS

from ..rules import battle, casualties, flow, profile
from ..rules.flow import Step
from ..rules.records import Duel, Mark, Phase, Warrior
from . import moving, reading

ATTUNEMENT_DICE = 6
UNNAMED_CARD = "a Card"


def must_mark(t: Table, seat: str) -> bool:
    now = battle.now(t)
    able = not now.rostered or bool(t.zone(battle.other(t, seat), "deployed"))
    return now.encounter == "Vendetta" and seat not in now.marked and able


def mark(t: Table, d: Declaration) -> None:
    flow.reach(t, Step.COMMAND)
    now, seat, enemy = battle.now(t), d.actor, battle.other(t, d.actor)
    name = d.only("one enemy Card") if d.objects or now.rostered else UNNAMED_CARD
    if now.encounter != "Vendetta":
        t.refuse("Cards are marked only in Vendetta.", "R54")
    if now.rostered:
        name = reading.card_name(t, enemy, name)
        if name not in battle.cards(t, enemy, "deployed"):
            t.refuse("Only a Card on the table can be marked.", "R54")
    if seat in now.marked:
        t.refuse(f"{seat} has already marked a Card this round.", "R54")
    if now.phase is not Phase.COMMAND:
        t.illegal("Cards are marked in the Command Phase.", "R54")
    sealed = battle.chosen(t, "vendetta-marks", "sealed") and now.phase is Phase.COMMAND
    if not sealed and now.supremacy == enemy and must_mark(t, enemy):
        t.illegal(f"{enemy} has Supremacy, and marks first.", "D20")
    t.line.confide(OBJECTS, name, (seat,) if sealed else EVERYONE)
    battle.tell(t, f"{seat} sealed a mark" if sealed else f"{seat} marked {name}", "R54")
    t.put(Mark(seat, name, sealed))
    battle.update(t, marked=(*now.marked, seat))
    if not must_mark(t, enemy):
        flow.open_marks(t)


def attune(t: Table, d: Declaration) -> None:
    flow.reach(t, Step.COMMAND)
    warrior, told = reading.own_warrior(t, d), reading.dice(t, d, "dice")
    if empowered := reading.flag(t, d, "empower"):
        battle.use_tactic(t, d.actor, "Empower")
        if warrior.at and not (warrior.carrying or "centre" in warrior.areas):
            t.illegal(f"{warrior.title} is neither in the Site nor carrying.", "R69")
    if not (parts := profile.spellcaster(t, warrior, empowered)):
        t.refuse(f"The roster gives {warrior.title} no `spellcaster N`.", battle.cite("F20"))
    if not (told or t.setup.dealt):
        raise UnreadableError("Give the dice, as `; dice 1 2 2 4 5 6`.")
    if battle.now(t).phase is not Phase.COMMAND:
        battle.core(t, "Attunement is rolled in the Command Phase.", "F10")
    if told and len(told) != ATTUNEMENT_DICE:
        battle.core(t, f"Attunement takes {ATTUNEMENT_DICE} dice.", "F20")
    dice = [t.roll(f"attune {d.actor}", 6, each) for each in told or [0] * ATTUNEMENT_DICE]
    needed = sum(part.amount for part in parts)
    essence = sum(die <= min(needed, 5) for die in dice)
    rolled = " ".join(map(str, dice))
    cause = f"{warrior.title} Attuned on {needed}, rolled {rolled} and has {essence} Essence"
    battle.derive(t, cause, "R69, F20" if len(parts) > 1 else "F20")


def _command(t: Table, warrior: Warrior, ability: str) -> None:
    if battle.now(t).phase is not Phase.COMMAND:
        battle.core(t, "Command Abilities are used in the Command Phase.", "F10")
    if not warrior.is_character:
        battle.core(t, f"{warrior.title} is not a Character.", "F10")
    if warrior.commanded:
        battle.core(t, f"{warrior.title} has used its Command Ability this round.", "F10")
    if warrior.declined:
        battle.core(t, f"{warrior.title} declined a Duel in this Command Phase.", "F18")
    elif warrior.broken and battle.holder(t, "Desperation") != warrior.seat:
        battle.core(t, f"{warrior.title} is Broken, and cannot use Command Abilities.", "F16")
    battle.change(t, warrior, commanded=True, ability=ability)


def command(t: Table, d: Declaration) -> None:
    flow.reach(t, Step.COMMAND)
    warrior, ability = reading.own_warrior(t, d), d.single("ability")
    if not fold(ability):
        raise UnreadableError("Name it, as `; ability NAME`.")
    t.line.say("ability", ability)
    battle.tell(t, f"{warrior.title} used {ability}")
    _command(t, warrior, ability)


def challenge(t: Table) -> tuple[Duel, Warrior, Warrior] | None:
    """The challenge that awaits an answer, with who gave it and who has it."""
    warriors = {each.id: each for each in battle.on_table(t)}
    waiting = (each for each in t.all(Duel) if not each.accepted)
    return next(((e, warriors[e.challenger], warriors[e.challenged]) for e in waiting), None)


def duel(t: Table, d: Declaration) -> None:
    flow.reach(t, Step.COMMAND)
    own = reading.own_warrior(t, d)
    if not d.has("with"):
        raise UnreadableError("The form is `SEAT duel CHARACTER; with ENEMY`.")
    enemy = reading.warrior(t, battle.other(t, d.actor), d.single("with"), "with")
    if challenge(t) or battle.duel_of(t, own) or battle.duel_of(t, enemy):
        t.refuse("An earlier Duel is still open.", battle.cite("F18"))
    _command(t, own, "")
    if not enemy.is_character:
        battle.core(t, f"{enemy.title} is not a Character.", "F18")
    if profile.in_command_range(own, enemy) is False:
        battle.core(t, f"{enemy.title} is out of Command Range.", "F18")
    if ("monster" in own.traits) != ("monster" in enemy.traits):
        battle.core(t, "Monsters duel only each other.", "F18")
    if own.elevated != enemy.elevated:
        battle.core(t, "No Duel crosses onto or off a Vantage Point.", "F18")
    battle.tell(t, f"{own.title} challenged {enemy.title}, and is Inspired", "F18")
    battle.change(t, own, inspired=True)
    t.put(Duel(own.id, enemy.id))


def _answered(t: Table, seat: str) -> tuple[Duel, Warrior, Warrior]:
    found = challenge(t)
    if not found or found[2].seat != seat:
        t.refuse(f"{seat} has no challenge to answer.", battle.cite("F18"))
    return found


def accept(t: Table, d: Declaration) -> None:
    found, challenger, own = _answered(t, d.actor)
    battle.tell(t, f"{own.title} accepted the Duel", "F18")
    at, areas = reading.point(t, d, "at"), moving.read_areas(t, d)
    challenger = moving.put(t, challenger, at, own.areas if areas is None and not at else areas)
    moving.engage(t, challenger, [own.id, *(challenger.engaged if at else ())])
    battle.change(t, found, accepted=True)
    moving.pick_up(t, challenger)


def decline(t: Table, d: Declaration) -> None:
    found, challenger, own = _answered(t, d.actor)
    in_site = any(site.name in own.areas for site in battle.objectives(t, "site"))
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
