"""The outline of a match: its branches, and the turns and chain links along one."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel import landmarks, redaction
from tablejudge.judge.kernel.entry import Entry, Kind
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.ids import NO_ENTRY, EntryNumber
from tablejudge.judge.kernel.landmarks import Landmark
from tablejudge.judge.kernel.match.referee import awaited_nonces
from tablejudge.judge.kernel.match.timeline import Timeline
from tablejudge.judge.kernel.names import Library, fold
from tablejudge.judge.kernel.redaction import Viewer
from tablejudge.judge.kernel.state import State, evolve
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import listing

_NO_CATALOGUE = Library((), {})


@dataclass(frozen=True)
class Branch:
    first: EntryNumber
    tip: EntryNumber
    parent: EntryNumber


@dataclass
class Stretch:
    """The entries of one turn, chain link or the like."""

    name: str
    title: str
    depth: int
    entries: list[EntryNumber] = field(default_factory=list)


def branches(timeline: Timeline) -> list[Branch]:
    starts = [e for e in timeline.entries if e.number == 1 or e.parent != e.previous]
    tips = [*(each.previous for each in starts[1:]), timeline.last]
    return [Branch(e.number, tip, e.parent) for e, tip in zip(starts, tips, strict=True)]


def line(timeline: Timeline, through: EntryNumber = NO_ENTRY) -> list[Entry]:
    """The whole branch on which an entry was recorded, oldest first. 0 is the one in force."""
    tip = next(each.tip for each in branches(timeline) if each.tip >= (through or timeline.last))
    return list(timeline.lineage(tip))[::-1]


def walk(timeline: Timeline, entries: Sequence[Entry]) -> Iterator[tuple[Entry, State, State]]:
    """Each entry with the states before and after it, without folding any twice."""
    state, at = State(), 0
    for entry in entries:
        before = state if entry.parent == at else timeline.state_at(entry.parent)
        state, at = before.copy(), entry.number
        for fact in entry.facts:
            evolve(state, fact)
        yield entry, before, state


def table(match: Match, state: State, viewer: Viewer) -> Table:
    """What a viewer sees, for a game to describe. The match has pinned its cards."""
    referee = match.referee_for(viewer)
    seen = redaction.redact_state(state, viewer)
    return Table(seen, referee.setup, referee.game.sheet, _NO_CATALOGUE)


def in_progress(match: Match, state: State, viewer: Viewer) -> list[Landmark]:
    t = table(match, state, viewer)
    return [] if awaited_nonces(t) else list(landmarks.of(match.referee.game).in_progress(t))


def is_played(entry: Entry) -> bool:
    """Whether the entry belongs to a turn.

    Every refused line counts, because other viewers must not learn what kind of line it was.
    """
    return entry.kind is Kind.PLAY or not entry.applied


def stretches(match: Match, entries: Sequence[Entry], viewer: Viewer) -> list[Stretch]:
    """The turns and links in order of play. A repeated name gets a letter, as in `link 1b`."""
    found: list[Stretch] = []
    current: dict[int | str, Stretch] = {}
    uses: Counter[str] = Counter()
    before: list[Landmark] = []
    for entry, _, state in walk(match.timeline, entries):
        after = in_progress(match, state, viewer)
        if is_played(entry):
            marks = [*before, *(each for each in after if each.record)]
            here: dict[int | str, Stretch] = {}
            for mark in marks:
                identity = mark.record or mark.name
                if identity not in here and identity not in current:
                    name = mark.name + _letter(uses[mark.name])
                    uses[mark.name] += 1
                    current[identity] = Stretch(name, mark.title, mark.depth)
                    found.append(current[identity])
                here[identity] = current[identity]
            for stretch in here.values():
                stretch.entries.append(entry.number)
            current = here
        before = after
    return found


def _letter(earlier: int) -> str:
    return "" if not earlier else chr(ord("a") + earlier) if earlier < 26 else f"-{earlier + 1}"


def find(among: Sequence[Stretch], text: str) -> Stretch:
    """The stretch with that name, or else the latest that fits, as for "link 2" or "turn"."""

    def words(name: str) -> list[str]:
        return list(filter(None, map(fold, name.split())))

    typed = words(text)

    def names(each: Stretch) -> list[list[str]]:
        own = words(each.name)
        return [own[start:end] for start in range(len(own)) for end in (len(own), len(own) - 1)]

    for fits in (
        [each for each in among if fold(each.name) == fold(text)],
        [each for each in among if typed and typed in names(each)],
        [e for e in among if not e.depth and typed in (["turn", *words(e.name)[1:]], ["turn"])],
    ):
        if fits:
            return fits[-1]
    latest = listing([each.name for each in reversed(among)], "and")
    fix = f"It has {latest}." if among else "Give a range of entries."
    raise UnreadableError(f'This branch has no "{text}". {fix}')
