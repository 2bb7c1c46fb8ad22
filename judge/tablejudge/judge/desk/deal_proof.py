"""Every use that a dealt match made of its seed, so that the seed can be held to them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from tablejudge.judge.desk.inquiry import outline
from tablejudge.judge.kernel.facts import Chanced, Shuffled
from tablejudge.judge.kernel.ids import EntryNumber, ObjectId
from tablejudge.judge.kernel.match import card_trail, chance
from tablejudge.judge.kernel.match.timeline import Timeline
from tablejudge.judge.kernel.records import Nonce, Records
from tablejudge.judge.kernel.state import State, evolve


@dataclass(frozen=True)
class Chance:
    entry: EntryNumber
    purpose: str
    occurrence: int
    size: int
    outcome: tuple[int, ...]
    nonces: tuple[str, ...]
    cards_before: tuple[str, ...] = ()
    cards_after: tuple[str, ...] = ()

    def follows_from(self, seed: str) -> bool:
        order = chance.permutation(seed, self.nonces, self.purpose, self.occurrence, self.size)
        return order[: len(self.outcome)] == self.outcome


def chances(timeline: Timeline) -> Iterator[Chance]:
    """On all branches. They hold every secret of the deal."""
    for entry, before, after in outline.walk(timeline, timeline.entries):
        if not any(isinstance(fact, Chanced) for fact in entry.facts):
            continue
        given = {each.seat: each.text for each in Records(after)[Nonce]}
        nonces = tuple(given.get(seat, "") for seat in timeline.setup.names)
        state, shuffling = before.copy(), False
        found: list[Chance] = []
        for fact in entry.facts:
            if isinstance(fact, Chanced):
                shuffling = card_trail.is_shuffle(fact)
                about = fact.purpose, state.chances.get(fact.purpose, 0), fact.size, fact.outcome
                found.append(Chance(entry.number, *about, nonces))
            elif isinstance(fact, Shuffled) and shuffling:
                was, now = _cards(state, state.zones.get(fact.zone, ())), _cards(state, fact.order)
                found[-1], shuffling = replace(found[-1], cards_before=was, cards_after=now), False
            evolve(state, fact)
        yield from found


def _cards(state: State, things: tuple[ObjectId, ...]) -> tuple[str, ...]:
    return tuple(state.things[thing].card for thing in things)
