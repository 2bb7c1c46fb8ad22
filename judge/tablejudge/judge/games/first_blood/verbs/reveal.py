"""`reveal`, `arrive` and `carrier`: bringing a Card's Warriors onto the table."""

from collections.abc import Sequence
from decimal import Decimal

from tablejudge.judge.kernel.base import opponent
from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import counted
from tablejudge.judge.kernel.wording import OBJECTS

from ..rules import artefacts, battle, battlefield, geometry, movement, phases
from ..rules.geometry import Point, Shape
from ..rules.phases import Step
from ..rules.records import Phase, Warrior
from . import reading
from .place import alternation, check_turn, placement_of, read_card

RELIEF = Decimal(6)
"""How far from its point on the edge the Relief Force may stand (R80)."""


def reveal(t: Table, d: Declaration) -> None:
    name, thing = read_card(t, d, Step.PLACE, "placed", "That Card is not waiting to be revealed.")
    t.line.say(OBJECTS, name)
    if phases.due(t)[0] is Step.FOG:
        phases.reach(t, Step.REVEAL)
    check_turn(t, d.actor, Step.REVEAL, alternation(t))
    placement = placement_of(t, thing)
    battle.tell(t, f"{d.actor} revealed Card {placement.number}: {name}")
    home = () if placement.neutral else (battle.warband(t, d.actor).zone,)
    theirs = battle.warband(t, opponent(t, d.actor)).zone
    for each in _bring_on(t, d, name, thing, home):
        if theirs in each.areas and placement.number == 1 and battle.holder(t, "Enmity"):
            t.illegal(f"{each.title} may not be Placed in the enemy Zone.", "R76")
    t.withhold()


def _bring_on(
    t: Table, d: Declaration, name: str, thing: ObjectId, home: tuple[str, ...]
) -> list[Warrior]:
    warriors, spots = battle.members(t, d.actor, name), reading.points(t, d, "at")
    if spots and len(spots) != len(warriors):
        raise UnreadableError(f"Give {counted(len(warriors), 'point')}, in the roster's order.")
    areas = reading.areas(t, d)
    t.move(thing, "deployed")
    t.show(thing)  # Knowledge cannot be taken back, so a seat cannot undo this alone.
    placed = []
    for n, each in enumerate(warriors):
        each = battle.change(t, each, on_table=True, shown=True, areas=home)
        placed.append(movement.put(t, each, spots[n] if spots else None, areas))
        movement.pick_up(t, placed[-1])
    return placed


def arrive(t: Table, d: Declaration) -> None:
    reading.need_rosters(t)
    phases.reach(t, Step.COMMAND)
    if not (held := t.zone(d.actor, "reserve")):
        t.refuse(f"{d.actor} has no Relief Force waiting.", "R80")
    name, side = t.thing(held[0]).card, battle.now(t).side
    if d.objects and reading.card_name(t, d.actor, d.only("one Card")) != name:
        t.refuse("That is not the Card that was held back.", "R80")
    t.line.say(OBJECTS, name)
    if battle.now(t).phase is not Phase.COMMAND:
        t.illegal("The Relief Force arrives in a Command Phase.", "R80")
    edge = reading.point(t, d, "edge")
    if edge and 0 not in edge and side not in edge:
        t.illegal(f"{geometry.written(edge)} is not on the table's edge.", "R80")
    elif edge and _deep_in(battlefield.zone(t, opponent(t, d.actor)), edge, side):
        t.illegal(f"{geometry.written(edge)} is in enemy Territory.", "R80")
    battle.tell(t, f"{d.actor}'s Relief Force arrived: {name}", "R80")
    for each in _bring_on(t, d, name, held[0], ()):
        if edge and each.at and each.base:
            if not geometry.within((edge,), (each.at,), RELIEF - each.base / 2):
                t.illegal(f"{each.title} is not wholly within {RELIEF} of the edge point.", "R80")
        elif battle.chosen(t, "geometry", "measured"):
            t.unverified("Without `; edge X,Y; at POINTS` the arrival is unchecked.", "R80")
    t.withhold()


def _deep_in(zone: Sequence[Shape], edge: Point, side: Decimal) -> bool:
    """Whether a point on the table's edge is inside the Zone, and not just at its end (D6)."""
    (x, y), hair = edge, Decimal("0.0000001")
    near = ((x - hair, y), (x + hair, y), (x, y - hair), (x, y + hair))
    beside = [p for p in near if min(p) >= 0 and max(p) <= side and (0 in p or side in p)]
    return all(geometry.covers(zone, p) for p in beside)


def carrier(t: Table, d: Declaration) -> None:
    if battle.now(t).mission != "Proving Grounds":
        t.refuse("Only Proving Grounds starts with carriers.", "R44")
    phases.reach(t, Step.CARRIER)
    warrior, band = reading.own_warrior(t, d), battle.warband(t, d.actor)
    if band.has_carrier or battle.now(t).phase is not Phase.SET_UP:
        t.refuse(f"{d.actor} already has its starting carrier.", "R44")
    check_turn(t, d.actor, Step.CARRIER, "R44")
    artefacts.check_carrier(t, warrior)
    battle.tell(t, f"{warrior.title} starts as a carrier", "R44")
    battle.change(t, warrior, carrying=True)
    battle.change(t, band, has_carrier=True)
    artefacts.add(t, d.actor, 1, "its starting carrier", "R44")
