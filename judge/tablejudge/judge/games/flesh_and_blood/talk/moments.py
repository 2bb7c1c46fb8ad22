"""Where play stands in a scene, and where it is about to go."""

from tablejudge.judge.kernel.base import implied
from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.redaction import SeenValue
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.talk.accounting import NO_LINE
from tablejudge.judge.talk.grammar import Phrase
from tablejudge.judge.talk.plays import Play
from tablejudge.judge.talk.scene import Scene

from ..model import queries
from ..model.instructions import QuestionKind
from ..model.records import Attack, AttackStatus, Step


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


def too_early(t: Table) -> tuple[str, ...]:
    """With no attack on the table, cards with no verb are no block, nor a number its outcome."""
    return () if t.latest(Attack) else ("listed", "outcome", "comes_to")


def likely_speaker(t: Table) -> str:
    return defender(t) if awaits_defenders(t) else turn_player(t)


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
    return scene.noting(f"{phrase.quoted} {NO_LINE}")


def awaited(scene: Scene, phrase: Phrase) -> Scene:
    """The words tell of what a card will do, as soon as the next line lets it resolve."""
    if not queries.stack(scene.t) or open_attack(scene.t):
        return known(scene, phrase)
    return scene.noting(f"{phrase.quoted} follows with the next line, or with `resolve`.")


def unrecorded(scene: Scene, phrase: Phrase) -> Scene:
    """The words tell of something that the record could not be checked for."""
    note = f"{phrase.quoted} is left to the card's own text, and was not recorded."
    return scene.straining(note, 0.05)


def last_verb(scene: Scene) -> str:
    return scene.lines[-1].verb if scene.lines else ""


def last_play(scene: Scene) -> Declaration | None:
    """The breath's latest line, apart from the checks on the record."""
    return next((each for each in reversed(scene.lines) if each.verb != "see"), None)


def has_just(scene: Scene, *verbs: str) -> bool:
    return bool((last := last_play(scene)) and last.verb in verbs)
