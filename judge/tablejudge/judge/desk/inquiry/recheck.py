"""Deciding an old match again under today's rules and cards. Nothing is appended."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from tablejudge.judge.desk.inquiry import compare, forks, outline
from tablejudge.judge.desk.inquiry.compare import Difference
from tablejudge.judge.desk.inquiry.forks import LineComparison
from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel import redaction
from tablejudge.judge.kernel.entry import Entry, Kind, Outcome, Verdict
from tablejudge.judge.kernel.errors import SetupError, UnreadableError
from tablejudge.judge.kernel.facts import Defined, Definition, Step
from tablejudge.judge.kernel.ids import FIRST_ENTRY, EntryNumber
from tablejudge.judge.kernel.match.referee import Decision, Referee, refusal
from tablejudge.judge.kernel.redaction import SeenCards, Viewer
from tablejudge.judge.kernel.state import State, evolve


@dataclass(frozen=True)
class Rechecked:
    comparison: LineComparison
    differences: list[Difference] = field(default_factory=list)
    withheld: bool = False


@dataclass
class Recheck:
    checked: int = 0
    entries: list[Rechecked] = field(default_factory=list)
    cards: list[Difference] = field(default_factory=list)


def recheck(match: Match, viewer: Viewer) -> Recheck:
    """Decide every entry again on its recorded prior state, so one difference causes no more."""
    timeline, found = match.timeline, Recheck()
    game = match.referee.game
    opening = _opening(Referee(game, timeline.setup))
    # A game may pin all its cards at the start, and keep only their names in its library.
    today = game.library(timeline.setup).cards | _pinned(opening.steps)
    shown: set[str] = set()
    for entry, before, after in outline.walk(timeline, timeline.entries):
        shown |= _cards_seen(entry, before, viewer)
        if not _was_decided_there(entry):
            continue
        found.checked += 1
        # A card's new face is told once, below, and not at each entry that shows it.
        before, after = _with_cards(before, today), _with_cards(after, today)
        referee, said = Referee(game, timeline.setup_at(entry.number)), entry.line.full
        if entry.setup or not said:
            decision = _opening(referee, entry.number)
        else:
            decision = referee.decide(before, said, entry.number, entry.recorder.seat)
        again = replace(
            entry, verdict=decision.verdict, applied=decision.applied, steps=decision.steps
        )
        if again != entry and (other := _compare(match, entry, again, before, after, viewer)):
            found.entries.append(other)
    pinned = _pinned(step for entry in timeline.entries for step in entry.steps)
    for name in sorted(pinned if viewer.sees_all else shown & set(pinned)):
        found.cards += _errata(pinned[name], today.get(name))
    return found


def _was_decided_there(entry: Entry) -> bool:
    """Whether the entry's verdict came from the full state at its parent.

    A refused line's may not have: a seat's is judged on what the seat can see, and after an amend
    some are copied without being judged.
    """
    if entry.applied:
        return entry.is_move or entry.setup is not None
    plain = entry.kind is Kind.PLAY and not entry.replaces and not entry.recorder.seat
    return plain and entry.line.full is not None


def _with_cards(state: State, today: dict[str, Definition]) -> State:
    state, own = state.copy(), {each.key for each in state.homemade}
    changed = state.definitions.keys() & today.keys() - own
    state.definitions = state.definitions | {name: today[name] for name in changed}
    return state


def _pinned(steps: Iterable[Step]) -> dict[str, Definition]:
    defined = (fact for step in steps for fact in step.facts if isinstance(fact, Defined))
    return {fact.definition.key: fact.definition for fact in defined if not fact.homemade}


def _opening(referee: Referee, entry: EntryNumber = FIRST_ENTRY) -> Decision:
    try:
        return Decision(Verdict(), True, referee.opening(entry))
    except (SetupError, UnreadableError, KeyError):
        return refusal(Outcome.UNREADABLE, "The match cannot be set up from today's cards.")


def _compare(
    match: Match, entry: Entry, again: Entry, before: State, after: State, viewer: Viewer
) -> Rechecked | None:
    now = before.copy()
    for fact in again.facts:
        evolve(now, fact)
    # It never reaches the caller, and decides only whether there is anything to look at.
    everything = Viewer(viewer.who, looking=True)
    whole = forks.beside(everything, (entry, before), (again, before))
    comparable = again.applied or entry.setup is None
    if not whole.differs and not compare.differences(match, after, now, everything):
        return None
    comparison = forks.beside(viewer, (entry, before), (again, before))
    differences = compare.differences(match, after, now, viewer) if comparable else []
    uncovered = _cards_seen(again, before, viewer) - _cards_seen(entry, before, viewer)
    if (
        not viewer.sees_all
        and again.applied
        and (uncovered or not (differences or comparison.differs))
    ):
        blank = LineComparison(
            entry, comparison.line, comparison.verdict, again.applied, differs=True
        )
        return Rechecked(blank, withheld=True)
    return Rechecked(comparison, differences)


def _cards_seen(entry: Entry, before: State, viewer: Viewer) -> set[str]:
    steps = redaction.redact_steps(entry, before, viewer)
    return {c.card for step in steps for c in step.changes if isinstance(c, SeenCards) and c.card}


def _errata(old: Definition, new: Definition | None) -> Iterator[Difference]:
    if new is None:
        if old.traits:  # One without any, such as a roster's Card, was never in a catalogue.
            yield Difference(old.key, "pinned", "not among today's cards")
        return
    was, now = dict(old.traits), dict(new.traits)
    for trait in was | now:
        if was.get(trait) != now.get(trait):
            yield Difference(f"{old.key} {trait}", was.get(trait, ""), now.get(trait, ""))
