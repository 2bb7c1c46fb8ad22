"""Counting a Warrior's Actions, standing it somewhere, and what it then Engages or Seizes."""

from tablejudge.judge.kernel.base import opponent
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import listing

from . import artefacts, battle, battlefield, geometry, profile, sites
from .geometry import Point
from .records import Phase, Warrior

COMBAT = ("clash", "inspire", "reposition", "combat rally")
ACTIONS_EACH = 2
ENGAGEMENT = 1


def spend(t: Table, warrior: Warrior, action: str) -> Warrior:
    """Count an Action against the core rules."""
    now, title = battle.now(t), warrior.title
    if now.phase is not Phase.ACTION:
        battle.core(t, "Actions are taken in the Action Phase.", "F8")
    elif now.activated and (not now.active or now.activated[-1] != (warrior.seat, warrior.card)):
        battle.core(t, f"{title} is not on the active Card.", "F10")
    if len(warrior.actions) >= ACTIONS_EACH:
        battle.core(t, f"{title} has had its {ACTIONS_EACH} Actions.", "F11")
    elif action in warrior.actions and action != "march":
        battle.core(t, f"{title} cannot repeat {action.title()}.", "F11")
    if warrior.broken and "rally" not in action:
        battle.core(t, f"{title} is Broken, and can only Rally.", "F16")
    # Engagement with a Target alone allows both kinds of Action (R21).
    if action not in COMBAT and battle.foes(t, warrior):
        battle.core(t, f"{title} is Engaged, so it takes only Combat Actions.", "F11")
    if action in COMBAT and not warrior.engaged:
        battle.core(t, f"{title} is not Engaged, so it takes no Combat Actions.", "F11")
    return battle.change(t, warrior, actions=(*warrior.actions, action))


def put(t: Table, warrior: Warrior, at: Point | None, areas: tuple[str, ...] | None) -> Warrior:
    """Stand a Warrior somewhere. With neither a point nor areas, it stays in the same areas."""
    before = warrior.areas
    if at:
        if not warrior.base:
            raise UnreadableError(f"Measuring needs a `base` for {warrior.title} in the roster.")
        if min(*at, *(battle.now(t).side - each for each in at)) < warrior.base / 2:
            t.warn(f"{warrior.title}'s base overhangs the table's edge.")
        measured = battlefield.areas_at(t, at, warrior.base)
        if areas is not None and not set(areas) <= set(measured):
            where = listing(measured, "and") or "no Site or Zone"
            t.contradiction(f"By its coordinates {warrior.title} is in {where}.", "D6")
        areas = measured
        for target in battle.standing(t):
            if geometry.closer((at,), (target.at,), (warrior.base + target.across) / 2):
                t.illegal(f"{warrior.title} stands on {target.title}, which is Impassable.", "R17")
    warrior = battle.change(t, warrior, at=at, areas=before if areas is None else areas)
    sites.overtake(t, warrior.seat, {*before} ^ {*warrior.areas})
    if at:
        engage(t, warrior, _in_range(t, warrior))
    return battle.change(t, warrior)


def _in_range(t: Table, warrior: Warrior) -> list[ObjectId]:
    assert warrior.at
    assert warrior.base
    enemies = battle.on_table(t, opponent(t, warrior.seat))
    found = [each.id for each in enemies if profile.in_reach(warrior, each, ENGAGEMENT)]
    for target in battle.standing(t):
        reach = ENGAGEMENT + (warrior.base + target.across) / 2
        if geometry.within((warrior.at,), (target.at,), reach):
            found.append(target.id)
    return found


def engage(t: Table, warrior: Warrior, engaged: list[ObjectId]) -> None:
    """Make these all that it is Engaged with, from both sides."""
    battle.change(t, warrior, engaged=tuple(dict.fromkeys(engaged)))
    for each in battle.on_table(t, opponent(t, warrior.seat)):
        rest = [n for n in each.engaged if n != warrior.id]
        battle.change(t, each, engaged=(*rest, *[warrior.id] * (each.id in engaged)))
    duel = battle.duel_of(t, warrior)
    if duel and not {duel.challenger, duel.challenged} & set(engaged):
        battle.derive(t, "the duellists parted", "F18")
        t.drop(duel)


def pick_up(t: Table, warrior: Warrior, which: Point | None = None) -> None:
    """Touching an Artefact Seizes it, whether or not anyone says so (R13, D27)."""
    markers = artefacts.touching(t, warrior) if artefacts.can_carry(warrior) else []
    markers = [each for each in markers if which in (None, each.at)]
    if len({each.at for each in markers}) > 1:
        spots = listing([geometry.written(each.at) for each in markers])
        raise UnreadableError(f"{warrior.title} touches two Artefacts. Add `; seize {spots}`.")
    if markers:
        artefacts.seize(t, warrior.seat, warrior, markers[0])
    elif which:
        t.refuse(f"{warrior.title} cannot Seize an Artefact at {geometry.written(which)}.", "R13")
