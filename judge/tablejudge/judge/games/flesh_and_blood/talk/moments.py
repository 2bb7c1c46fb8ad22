"""Where play stands in a scene, and where it is about to go."""

import re

from tablejudge.judge.kernel.base import implied
from tablejudge.judge.kernel.declaration import UNNAMED, Declaration
from tablejudge.judge.kernel.redaction import SeenValue
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.talk.grammar import Phrase
from tablejudge.judge.talk.plays import Play
from tablejudge.judge.talk.scene import Scene

from ..cards.card import COLOURS
from ..model import queries
from ..model.instructions import QuestionKind
from ..model.records import Attack, AttackStatus, Step

_WORKED_OUT = ("pay", "gain", "lose", "create", "destroy", "token", "weapon", "reaction")
"""Words for what a card does by itself."""
_ECHOES = {
    "play": ("play", "cast", "use", "attack", "swing", "reaction"),
    "use": ("use", "activate", "attack", "swing", "weapon", "equipment"),
    "attack": ("attack", "swing", "play"),
    "defend": ("block", "defend"),
    "resolve": ("hit", "take"),
    "end": ("end", "pass", "draw"),
    "pitch": ("pay",),
    "undo": (
        "wrong",
        "mistake",
        "oop",
        "oops",
        "sorry",
        "wait",
        "mean",
        "not",
        "block",
        "play",
        "attack",
        "take",
    ),
}


def said(play: Play, kind: str) -> list[Phrase]:
    """The phrases of one kind, whether they are among a play's details or inside its own words."""
    return [*play.head.all(kind), *play.take(kind)]


def turn_player(t: Table) -> str:
    return queries.flow(t).seat


def open_attack(t: Table) -> Attack | None:
    """The attack whose damage is still to come."""
    attack = t.latest(Attack)
    return (
        attack
        if attack and attack.damage is None and attack.status is not AttackStatus.CLOSED
        else None
    )


def defender(t: Table) -> str:
    """Whoever is being attacked, or would be. It is "" if there are several."""
    if attack := t.latest(Attack):
        return attack.target
    others = queries.opponents(t, turn_player(t))
    return others[0] if len(others) == 1 else ""


def awaits_defenders(t: Table) -> bool:
    early = queries.flow(t).step in (Step.LAYER, Step.ATTACK, Step.ACTION, Step.RESOLUTION)
    asked = queries.question(t)
    return bool(open_attack(t)) and (early or bool(asked and asked.kind is QuestionKind.DEFEND))


def is_pending(t: Table) -> bool:
    return bool(open_attack(t) or queries.stack(t) or queries.question(t))


def has_just_ended(t: Table) -> bool:
    return queries.flow(t).step is Step.OPENING


def ahead(scene: Scene) -> Scene:
    """The scene once all that is pending has resolved. A seat cannot look ahead."""
    return scene.then("", "resolve") if implied(scene.t) and is_pending(scene.t) else scene


def steps_of(scene: Scene, seat: str, value: str) -> list[int]:
    """Each recent change to one of a seat's numbers."""
    changes = (e for e in scene.changes if isinstance(e, SeenValue))
    return [each.after - each.before for each in changes if each.key == f"{seat} {value}"]


def known(scene: Scene, phrase: Phrase) -> Scene:
    """The words tell of something that needs no line."""
    return scene.noting(f"{phrase.quoted} needs no line: the record works that out.")


def unrecorded(scene: Scene, phrase: Phrase) -> Scene:
    """The words tell of something that the record could not be checked for."""
    return scene.noting(f"{phrase.quoted} is left to the card's own text, and was not recorded.")


def _numbers(scene: Scene) -> list[int]:
    """Those that the record has for this attack, and for the life totals."""
    t = ahead(scene).t
    found = [t.value(seat, "life") for seat in t.seats]
    if link := t.latest(Attack):
        found += [sum(part.amount for part in each) for each in (link.power, link.defense)]
        found.append(link.damage or 0)
    return found


def repeats(scene: Scene, number: int | None) -> bool:
    return scene.begun and number in _numbers(scene)


def echoes(scene: Scene) -> set[str]:
    """The words that only say again what a reading's lines have."""
    found = {word for line in scene.lines for word in _ECHOES.get(line.verb, ())}
    found.update(_WORKED_OUT if scene.lines else ())
    found.update(map(str, _numbers(scene) if scene.begun else ()))
    if any(
        UNNAMED in (*e.objects, *e.clause("arsenal"))
        or (e.objects[:1] and e.objects[0].isdigit() and e.verb == "defend")
        for e in scene.lines
    ):
        found.update(COLOURS)  # No line has room for the colour of a card with no name.
    if link := ahead(scene).t.latest(Attack):
        found.update(str(abs(part.amount)) for part in (*link.power, *link.defense))
    for line in (each for each in scene.lines if each.verb in ("play", "use")):
        card = queries.named(scene.t, line.objects[0]) if not scene.refused else None
        printed = (
            (card.cost, card.power, card.defense, *re.findall(r"\d+", card.text)) if card else ()
        )
        found.update(map(str, printed))
        found.update(
            str(len(each) // 3) for each in re.findall(r"(?:\{r\})+", card.text if card else "")
        )
    for each in (e for e in ahead(scene).changes if isinstance(e, SeenValue)):
        found.update(map(str, (each.before, abs(each.after - each.before))))
    found.update(
        str(len(scene.t.zone(seat, "hand"))) for seat in scene.t.seats if has_just_ended(scene.t)
    )
    for clause in (each for line in scene.lines for each in line.clauses):
        if UNNAMED not in clause.objects:
            found.update((clause.name, *_ECHOES.get(clause.name, ())))
    return found


def last_verb(scene: Scene) -> str:
    return scene.lines[-1].verb if scene.lines else ""


def last_play(scene: Scene) -> Declaration | None:
    """The breath's latest line, apart from the checks on the record."""
    return next((each for each in reversed(scene.lines) if each.verb != "see"), None)


def has_just(scene: Scene, *verbs: str) -> bool:
    return bool((last := last_play(scene)) and last.verb in verbs)
