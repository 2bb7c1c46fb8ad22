"""`terrain` and `artefact`: what the organiser puts on the table."""

from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.ids import NO_OBJECT
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.wording import OBJECTS

from ..rules import artefacts, battle, battlefield, geometry
from ..rules.battlefield import TERRAIN_GAP
from ..rules.records import Marker, Phase, Terrain
from . import reading


def artefact(t: Table, d: Declaration) -> None:
    if not d.objects:
        raise UnreadableError("The form is `artefact X,Y`.")
    for text in d.objects:
        at = geometry.point(text, battle.now(t).side)
        t.line.say(OBJECTS, geometry.written(at))
        if len(t.all(Marker)) >= artefacts.loose(t):
            t.refuse("The record has no loose Artefact that lacks a place.", "R12")
        battle.tell(t, f"an Artefact lies at {geometry.written(at)}", "R12")
        t.put(Marker(at))
    for piece in t.all(Terrain):
        if blocked := battlefield.obstructed(t, piece):
            t.warn(f"Shift {piece.name} the least distance that makes room for {blocked}.", "R9")


def terrain(t: Table, d: Declaration) -> None:
    """Put a piece down or, if it is already there, shift it."""
    text = d.only("a name for the piece")
    before = next((each for each in t.all(Terrain) if fold(each.name) == fold(text)), None)
    name = before.name if before else text
    t.line.say(OBJECTS, name)
    at, across = reading.point(t, d, "at"), reading.distance(t, d, "size")
    across = across or (before.across if before else None)
    if not (at and across):
        raise UnreadableError("The form is `terrain NAME; at X,Y; size DIAMETER`.")
    if battle.now(t).phase is not Phase.SET_UP:
        t.illegal("Terrain goes down before the battle.", "R3")
    battle.tell(t, f"{name} stands at {geometry.written(at)}", "R9" if before else "R3")
    piece = t.put(Terrain(name, at, across, id=before.id if before else NO_OBJECT))
    for each in t.all(Terrain):
        reach = (across + each.across) / 2 + TERRAIN_GAP
        if each.id != piece.id and geometry.closer((at,), (each.at,), reach):
            t.illegal(f"{name} is less than {TERRAIN_GAP} from {each.name}.", "R3")
    if blocked := battlefield.obstructed(t, piece):
        t.illegal(f"{name} leaves no room for {blocked}.", "R9")
