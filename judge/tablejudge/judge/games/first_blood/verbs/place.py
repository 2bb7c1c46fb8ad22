"""`place`, and the Tactics that change it: `reserve`, `scout` and `redeploy`.

Causes and findings are public, so none of them names a Card that is still face down.
"""

from collections.abc import Sequence
from decimal import Decimal

from tablejudge.judge.kernel.base import opponent
from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.facts import EVERYONE
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.wording import OBJECTS

from ..rules import battle, battlefield, geometry, phases
from ..rules.geometry import Point, Shape
from ..rules.phases import Step
from ..rules.records import Objective, Phase, Placement, Terrain
from . import reading

SPACING, INCURSION, FORWARD = Decimal(9), Decimal(6), Decimal(9)
ENMITY_SLACK = Decimal(1)
"""A Card this little short of the nearest place may only have been measured roughly."""


def read_card(
    t: Table, d: Declaration, step: Step, zone: str, complaint: str
) -> tuple[str, ObjectId]:
    name = reading.card_name(t, d.actor, d.only("one of that seat's Cards"))
    phases.reach(t, step)
    thing = reading.card_in(t, d.actor, name, zone)
    if battle.now(t).phase is not Phase.SET_UP:
        t.refuse("Deployment is over.", "R6")
    if thing is None:
        # A refusal is shown to nobody else, so it does not betray the Relief Force.
        held = reading.card_in(t, d.actor, name, "reserve") is not None
        t.refuse(*(("That Card is held back.", "R80") if held else (complaint, "")))
    return name, thing


def check_turn(t: Table, seat: str, step: Step, rule: str) -> None:
    if phases.due(t) != (step, (seat,)):
        message = f"That is out of turn. {phases.prompt(t)}"
        if t.own_seat:
            t.refuse(message, battle.cite(rule))
        t.illegal(message, battle.cite(rule))


def alternation(t: Table) -> str:
    return "R65" if battle.chosen(t, "generation", "organised") else "F3"


def reserve(t: Table, d: Declaration) -> None:
    name, thing = read_card(t, d, Step.RESERVE, "waiting", "That Card is already placed.")
    t.line.confide(OBJECTS, name, (d.actor,))
    battle.use_tactic(t, d.actor, "Relief Force")
    if t.zone(d.actor, "reserve"):
        t.refuse("Only one Card is held back.", "R80")
    if t.all(Placement):
        t.illegal("The Relief Force is chosen before any Card is placed.", "R80")
    battle.tell(t, f"{d.actor} held back a Card", "R80")
    t.move(thing, "reserve")
    if phases.due(t) == (Step.RESERVE, (d.actor,)):
        phases.waive(t, Step.RESERVE)


def scout(t: Table, d: Declaration) -> None:
    name = reading.card_name(t, opponent(t, d.actor), d.only("one enemy Card"))
    t.line.say(OBJECTS, name)
    phases.reach(t, Step.SCOUT)
    if phases.due(t) != (Step.SCOUT, (d.actor,)):
        t.refuse(
            "Only Scouted's holder chooses an enemy Card, before any is placed, and only with"
            " `option revision: october-2026`.",
            battle.cite("R82, F7"),
        )
    battle.tell(t, f"{d.actor} chose {name} as the enemy's first Card", "F7")
    battle.update(t, scouted=name)
    phases.waive(t, Step.SCOUT)


def place(t: Table, d: Declaration) -> None:
    name, thing = read_card(t, d, Step.PLACE, "waiting", "That Card is already placed.")
    seat, enemy = d.actor, opponent(t, d.actor)
    number = 1 + sum(each.seat == seat for each in t.all(Placement))
    october = battle.chosen(t, "revision", "october-2026")
    surprised = battle.holder(t, "Surprise Attack")
    scouted = number == 1 and battle.holder(t, "Scouted") == enemy
    face_up = scouted or (october and surprised == enemy)
    audience = EVERYONE if face_up else (seat,)
    t.line.confide(OBJECTS, name, audience)
    check_turn(t, seat, Step.PLACE, "R72" if surprised and not october else alternation(t))
    wanted = battle.now(t).scouted
    if scouted and wanted != name and wanted in battle.cards(t, seat, "waiting"):
        t.illegal(f"{enemy} chose {wanted} to go first.", battle.cite("F7"))
    at, neutral = reading.point(t, d, "at"), reading.flag(t, d, "neutral")
    neutral |= bool(at and not geometry.covers(battlefield.zone(t, seat), at))
    placement = t.put(Placement(seat, number, thing, at, neutral))
    if neutral:
        _forward(t, placement)
    _check_spacing(t, placement)
    cause = f"{seat} placed {name} face up" if face_up else f"{seat} placed Card {number} face down"
    battle.tell(t, cause, "R82" if scouted else "F7" if face_up else "")
    t.move(thing, "placed", audience=audience)


def _forward(t: Table, placement: Placement) -> None:
    seat, band = placement.seat, battle.warband(t, placement.seat)
    if band.tactic and band.tactic != "Forward Deployment":
        t.illegal(f"Without Forward Deployment, a Card goes in {seat}'s own Zone.", "R77")
    else:
        battle.use_tactic(t, seat, "Forward Deployment")
        if band.tactic_spent:
            t.illegal("Only one Card may go in Neutral Territory.", "R77")
        battle.change(t, band, tactic_spent=True)
    if placement.at:
        theirs = battlefield.zone(t, opponent(t, seat))
        _check_gap(t, placement.at, theirs, FORWARD, "the enemy Zone", "R77")


def _footprint(t: Table, at: Point) -> Shape:
    size = t.setup.option("card-size")
    return geometry.around(at, *geometry.sides(size, "A Card")) if size else (at,)


def _check_gap(
    t: Table, at: Point, shapes: Sequence[Shape], gap: Decimal, what: str, rule: str
) -> None:
    if any(geometry.within(_footprint(t, at), shape, gap) for shape in shapes):
        t.illegal(f"The Card must be more than {gap} from {what}.", rule)
    elif shapes and not t.setup.option("card-size"):
        t.unverified(
            f"The Card's centre is more than {gap} from {what}, but its edges cannot be measured"
            " without `option card-size:`.",
            rule,
        )


def _check_spacing(t: Table, placement: Placement) -> None:
    if not placement.at:
        if battle.chosen(t, "geometry", "measured"):
            t.unverified("Without `; at X,Y` the Card's Zone and spacing are unchecked.", "R52")
        return
    if placement.number == 1 and battle.holder(t, "Enmity"):
        _check_enmity(t, placement.seat, placement.at)
        return
    enemies = [_footprint(t, e.at) for e in t.all(Placement) if e.at and e.seat != placement.seat]
    close = battle.holder(t, "Incursion") == placement.seat
    gap, rule = (INCURSION, "R75") if close else (SPACING, "R52")
    _check_gap(t, placement.at, enemies, gap, "enemy Cards", rule)


def _check_enmity(t: Table, seat: str, at: Point) -> None:
    """A first Card goes as near to the table's centre as its own Zone allows (R76)."""
    middle, zone = battle.now(t).side / 2, battlefield.zone(t, seat)
    centre, size = (middle, middle), t.setup.option("card-size")
    if geometry.is_nearest(_footprint(t, at), zone, centre):
        return
    rule = f"Under Enmity the first Card goes as near to the centre as {seat}'s Zone allows"
    if not size:
        t.unverified(f"{rule}, which cannot be measured without `option card-size:`.", "R76")
        return
    width, depth = geometry.sides(size, "A Card")
    # An Impassable piece near the centre may keep the Card off by as much as the piece is wide.
    pieces: list[Objective | Terrain] = [*battle.standing(t), *t.all(Terrain)]
    slack = ENMITY_SLACK + sum(
        each.across
        for each in pieces
        if geometry.within((each.at,), (centre,), each.across / 2 + max(width, depth))
    )
    if geometry.is_nearest(geometry.around(at, width + 2 * slack, depth + 2 * slack), zone, centre):
        t.unverified(f"{rule}. It is a little further, so see whether it could be nearer.", "R76")
    else:
        t.illegal(f"{rule}, and {geometry.written(at)} is well short of that.", "R76")


def placement_of(t: Table, thing: ObjectId) -> Placement:
    return next(each for each in t.all(Placement) if each.thing == thing)


def redeploy(t: Table, d: Declaration) -> None:
    name, thing = read_card(t, d, Step.PLACE, "placed", "That Card is not waiting to be revealed.")
    # Everyone sees which face-down Card is picked up, but not its face.
    t.line.confide(OBJECTS, name, t.thing(thing).audience, f"Card {placement_of(t, thing).number}")
    battle.use_tactic(t, d.actor, "Fog of War")
    early = phases.before(t, Step.FOG)
    late = Step.FOG.name in battle.now(t).waived or any(t.zone(s, "deployed") for s in t.seats)
    if early or late:
        t.illegal("One Card is redeployed, after all are placed and before any reveal.", "R73")
    at = reading.point(t, d, "at")
    placement = battle.change(t, placement_of(t, thing), at=at, neutral=False)
    if at and not geometry.covers(battlefield.zone(t, d.actor), at):
        t.illegal(f"A redeployed Card goes in {d.actor}'s own Zone.", "R73")
    _check_spacing(t, placement)
    battle.tell(t, f"{d.actor} redeployed Card {placement.number}", "R73")
    if d.actor == battle.holder(t, "Fog of War"):
        phases.waive(t, Step.FOG)
