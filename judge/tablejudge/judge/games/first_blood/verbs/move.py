"""`move`, `retreat`, `stand` and `seize`. The players declare each result (D1)."""

from decimal import Decimal

from tablejudge.judge.kernel.base import opponent
from tablejudge.judge.kernel.declaration import Declaration, number
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.wording import OBJECTS

from ..rules import artefacts, battle, casualties, geometry, movement, phases, profile
from ..rules.geometry import Point
from ..rules.phases import Step
from ..rules.records import Marker, ObjectiveKind, Warrior
from . import reading

DRIVEN = 2


def _read_engaged(t: Table, d: Declaration) -> list[ObjectId]:
    engaged = []
    for text in d.clause("engaged"):
        if reading.is_target(text):
            target = reading.objective(t, ObjectiveKind.TARGET, text)
            casualties.check_target(t, "", target)
            t.line.say("engaged", target.name)
            engaged.append(target.id)
        elif fold(text) not in reading.NOTHING:
            engaged.append(reading.warrior(t, opponent(t, d.actor), text, "engaged").id)
    if d.has("engaged") and not engaged:
        t.line.say("engaged", "none")
    return engaged


def move(t: Table, d: Declaration) -> None:
    placed = reading.flag(t, d, "placed")
    phases.reach(t, Step.COMMAND if placed else Step.ACTION)
    before = reading.own_warrior(t, d)
    reposition, at = reading.flag(t, d, "reposition"), reading.point(t, d, "to")
    areas, length = reading.areas(t, d), reading.distance(t, d, "distance")
    battle.tell(t, f"{before.title} {'was Placed' if placed else 'moved'}")
    if not placed:
        _check_length(t, before, at, length, reposition)
        movement.spend(t, before, "reposition" if reposition else "march")
    left = battle.foes(t, before)
    warrior = battle.change(t, before, elevated=reading.flag(t, d, "vantage"))
    warrior = movement.put(t, warrior, at, areas)
    if d.has("engaged") or not at:
        movement.engage(t, warrior, _read_engaged(t, d))
    warrior = battle.change(t, warrior)
    battle.change(t, battle.warband(t, d.actor), tracked=True)
    if reposition and any(e.id not in warrior.engaged and not e.broken for e in left):
        battle.derive(t, f"{warrior.title} left an unbroken enemy", "F12")
        if "dauntless" not in warrior.traits:
            casualties.break_(t, warrior)
    elif not (placed or reposition) and _charges(t, before, warrior):
        battle.derive(t, f"{warrior.title} Charged, and is Inspired", "F12")
        battle.change(t, warrior, inspired=True)
    if d.clause("seize"):
        movement.pick_up(t, warrior, reading.point(t, d, "seize"))
    elif reading.flag(t, d, "seize"):
        _seize(t, warrior)
    else:
        movement.pick_up(t, warrior)


def _charges(t: Table, before: Warrior, after: Warrior) -> bool:
    own = {each.id for each in battle.standing(t) if each.friendly == after.seat}
    return bool(set(after.engaged) - set(before.engaged) - own)


def _check_length(
    t: Table, warrior: Warrior, to: Point | None, length: Decimal | None, reposition: bool
) -> None:
    if (limit := profile.move_limit(t, warrior, reposition)) is None:
        if length or (warrior.at and to):
            battle.unchecked(t, warrior, "`march N`", "the distance", "F12")
        return
    too_far = warrior.at and to and not geometry.within((warrior.at,), (to,), limit)
    if too_far or (length and length > limit):
        verb = "Reposition" if reposition else "March"
        battle.core(t, f"{warrior.title} may {verb} at most {limit}.", "F12")


def seize(t: Table, d: Declaration) -> None:
    phases.reach(t, Step.REVEAL if battle.now(t).rostered else Step.SUPREMACY)
    text = " ".join(d.objects).casefold().replace("artifact", "artefact")
    words = [word for word in text.split() if word not in ("a", "an", "artefact", "artefacts")]
    if battle.now(t).rostered:
        _seize(t, reading.own_warrior(t, d))
        return
    count = number(" ".join(words) or "1", "The count of Artefacts", 4, 1)
    if count > 1:
        t.line.say(OBJECTS, str(count))
    for _ in range(count):
        artefacts.seize(t, d.actor, None)


def _seize(t: Table, warrior: Warrior) -> None:
    if artefacts.touching(t, warrior) and artefacts.can_carry(warrior):
        movement.pick_up(t, warrior)
        return
    if warrior.at and 0 < artefacts.loose(t) == len(t.all(Marker)) and not warrior.carrying:
        t.contradiction(f"By its coordinates {warrior.title} touches no Artefact.", "R13")
    artefacts.seize(t, warrior.seat, warrior)


def retreat(t: Table, d: Declaration) -> None:
    phases.reach(t, Step.COMMAND)
    warrior = reading.own_warrior(t, d)
    foes = battle.foes(t, warrior)
    battle.tell(t, f"{warrior.title} was Driven Back", "F15")
    warrior = movement.put(t, warrior, reading.point(t, d, "to"), reading.areas(t, d))
    for foe in foes:
        if warrior.at and warrior.base and foe.at and foe.base:
            reach = DRIVEN + (warrior.base + foe.base) / 2
            if geometry.closer((warrior.at,), (foe.at,), reach):
                battle.core(t, f"{warrior.title} must end {DRIVEN} from {foe.title}.", "F15")
    if not warrior.at:
        movement.engage(t, warrior, [])
    movement.pick_up(t, warrior)


def stand(t: Table, d: Declaration) -> None:
    phases.reach(t, Step.COMMAND)
    warrior = reading.own_warrior(t, d)
    battle.use_tactic(t, d.actor, "Implacable")
    if not any(each.carrying for each in battle.foes(t, warrior)):
        t.illegal(f"{warrior.title} is not Engaged with an enemy carrier.", "R70")
    battle.tell(t, f"{warrior.title} refused to be Driven Back", "R70")
