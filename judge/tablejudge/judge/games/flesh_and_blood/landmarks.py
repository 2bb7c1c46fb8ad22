"""Turns, chain links and the terms of damage, for an investigation."""

from collections.abc import Iterator

from tablejudge.judge.kernel.facts import Part
from tablejudge.judge.kernel.game import Working
from tablejudge.judge.kernel.landmarks import Landmark, Landmarks
from tablejudge.judge.kernel.state import key
from tablejudge.judge.kernel.table import Table

from .model import queries
from .model.records import Attack, AttackStatus
from .objects.characteristics import total
from .recollection import unstated
from .turn import results


def _in_progress(t: Table) -> Iterator[Landmark]:
    flow, links = queries.flow(t), len(queries.links(t))
    game = f"game {results.game(t).number} " * (results.best_of(t) > 1)
    if game:
        yield Landmark(game.strip())
    if results.stopped(t) and not t.over:
        return
    yield Landmark(f"{game}turn {flow.turn}", f"{flow.seat}'s turn", int(bool(game)))
    for attack in t.all(Attack):
        if attack.status in (AttackStatus.STACK, AttackStatus.QUEUED, AttackStatus.ACTIVE):
            links += not attack.link  # It is announced, and will be the next.
            name = f"{game}turn {attack.turn} link {attack.link or links}"
            yield Landmark(name, attack.context.name, 1 + bool(game), attack.id)


def _blocked(before: Table, after: Table) -> Iterator[tuple[str, Working]]:
    for attack in after.all(Attack):
        earlier = before.get(Attack, attack.id)
        if attack.damage == 0 and attack.target and (not earlier or earlier.damage is None):
            terms = (
                Part(total(attack.power), "power", parts=attack.power),
                Part(-total(attack.defense), "defense", parts=attack.defense),
                *attack.prevented,
            )
            title = f"{attack.context.name} dealt no damage"
            life = before.value(attack.target, "life")
            change = Working(title, life, (Part(0, "damage", parts=terms),), "CR 7.5.2")
            yield key(attack.target, "life"), change


LANDMARKS = Landmarks(
    _in_progress,
    came_to_nothing=_blocked,
    unstated=unstated.in_record,
    bases=("printed", "stated", "power", "defense", "damage"),
    limits=("never below",),
    subtracted=("damage", "defense"),
)
