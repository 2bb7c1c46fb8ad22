"""Trying the readings of a breath on the table that its caller may see."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from tablejudge.judge.desk import verbs
from tablejudge.judge.desk.corrections import amend
from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel import redaction
from tablejudge.judge.kernel.aids.suggestions import LastPlay
from tablejudge.judge.kernel.declaration import JUDGE, Declaration
from tablejudge.judge.kernel.entry import Entry, Finding, Kind, Outcome, Recorder, Said, Verdict
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import Step
from tablejudge.judge.kernel.ids import EntryNumber
from tablejudge.judge.kernel.names import Library
from tablejudge.judge.kernel.redaction import SeenCards, SeenValue, Viewer
from tablejudge.judge.kernel.state import State, evolve_by
from tablejudge.judge.kernel.text import listing
from tablejudge.judge.notation import lines
from tablejudge.judge.notation.lines import BETWEEN_LINES
from tablejudge.judge.talk.scene import Scene, Trial

if TYPE_CHECKING:
    from tablejudge.judge.talk.reader import Change, Retell, Talk

MAX_CHOICES = 12
MAX_TRIALS = 500
"""The lines that may be tried for one breath. It is a count, so a reading is the same anywhere."""


class _TooManyError(Exception):
    """The reader must not go on to other readings, as it would after an UnreadableError."""


class Reading(NamedTuple):
    said: Said
    verdict: Verdict = Verdict()
    """Why there are no lines to record, if that is a fault."""
    fits: bool = False
    """It has lines or questions, and the table finds no fault with them."""
    looked: bool = False
    """It was read with the hidden cards in view."""


def read_as(match: Match, text: str, who: Recorder, at: EntryNumber, strict: bool) -> Reading:
    hidden = match.timeline.state_at(at).things.values()
    viewer = match.viewer(who)
    may_look = who.judges and not match.previewer and not match.timeline.setup.dealt
    if may_look and any(each.card and not viewer.sees(each.audience) for each in hidden):
        # As with notation, a hidden card may settle a judge's line that then takes effect. But
        # choices and refusals would be a look that nobody logged, so they come from the open view.
        try:
            reading = read(match, text, Viewer(who, looking=True), at, strict)
        except UnreadableError:
            pass
        else:
            if reading.said.lines:
                return reading._replace(looked=True)
    return read(match, text, viewer, at, strict)


def _talk(match: Match) -> "Talk":
    return match.referee.game.talk()  # type: ignore[attr-defined, no-any-return]


def _given(
    match: Match, viewer: Viewer, at: EntryNumber, strict: bool
) -> tuple[Scene, Library, Mapping[str, str]]:
    referee = match.referee_for(viewer, at)
    library = referee.game.library(referee.setup)
    return _scene(match, viewer, at, strict), library, match.tournament.players


def changes(
    match: Match, text: str, viewer: Viewer, past: Sequence[LastPlay], retell: "Retell"
) -> list["Change"]:
    """The corrections to some recent lines that the words may mean."""
    talk, given = _talk(match), _given(match, viewer, match.timeline.last, False)
    return [*dict.fromkeys(talk.changes(given[0].t, talk.hear(text, *given), past, retell))]


def fitting(match: Match, text: str, viewer: Viewer, at: EntryNumber, strict: bool) -> list[Scene]:
    """The readings that fit the table best."""
    try:
        found = _talk(match).read(text, *_given(match, viewer, at, strict))
    except _TooManyError:
        raise UnreadableError(
            "That has too many readings. Say it in parts, with colours."
        ) from None
    # At a sanctioned table, to tell a player which reading is legal would be a hint.
    fewest = min(each.faults for each in found)
    best = [each for each in found if each.faults < fewest + 0.01 or viewer.restricted]
    if viewer.restricted or any(each.doubts or each.refused for each in best):
        return best
    fullest = max(best, key=lambda each: len(each.lines))
    return [fullest] if all(each.does_the_same_as(fullest) for each in best) else best


def read(match: Match, text: str, viewer: Viewer, at: EntryNumber, strict: bool) -> Reading:
    best = fitting(match, text, viewer, at, strict)
    begun = _last_play(match, at) is not None
    written = tuple(dict.fromkeys(_written(each, begun) for each in best))
    scene, doubts = best[0], [*dict.fromkeys(e for each in best for e in each.doubts)]
    questions = tuple(dict.fromkeys(lines.write(e) for each in best for e in each.questions))
    notes = () if viewer.restricted else tuple(dict.fromkeys(scene.notes))
    if len(written) > 1 or doubts:
        if not (choices := tuple(filter(None, written))[:MAX_CHOICES]):
            raise UnreadableError(" ".join((*doubts, "That leaves nothing to record.")))
        message = offer(choices, doubts, more=len(written) > len(choices))
        left_out = tuple(e for e in notes if len(choices) == 1 and e not in message)
        return Reading(Said(text, (), left_out, choices, questions), unreadable(message))
    refused = scene.refused
    if refused and (len(scene.lines) > 1 or refused.verdict.outcome is Outcome.UNREADABLE):
        whole = f"It was read as `{BETWEEN_LINES.join(written[0])}`"
        note = f"{whole}. `{lines.write(refused.line)}` was refused, so nothing was recorded."
        return Reading(Said(text, notes=(*notes, note)), refused.verdict)
    fits = bool(written[0] or questions) and not scene.has_fault
    return Reading(Said(text, written[0], notes, questions=questions), fits=fits)


def _written(scene: Scene, begun: bool) -> tuple[str, ...]:
    """What was said of the position in mid-play goes first, or else in before the first play."""
    lead = f"{JUDGE} {verbs.INSERT.name} {amend.START}: " * begun
    early = [lead + lines.write(each.line) for each in scene.trials if each.early]
    rest = [each.line for each in scene.trials if not each.early]
    place = next((n for n, each in enumerate(rest) if each.verb != "set"), len(rest))
    return (*map(lines.write, rest[:place]), *early, *map(lines.write, rest[place:]))


def unreadable(message: str) -> Verdict:
    return Verdict((Finding(Outcome.UNREADABLE, message),))


def offer(choices: Sequence[Sequence[str]], doubts: Sequence[str], *, more: bool = False) -> str:
    listed = [f"({n}) `{BETWEEN_LINES.join(each)}`" for n, each in enumerate(choices, 1)]
    if len(choices) == 1:
        return " ".join((*doubts, f"To record it as {listed[0]} all the same, answer 1."))
    question = f"That could be {listing(listed + ['others'] * more)}."
    return " ".join((*doubts[:3], question, "Answer with the number, or say more."))


def _scene(match: Match, viewer: Viewer, at: EntryNumber, strict: bool) -> Scene:
    timeline, referee, seat = match.timeline, match.referee_for(viewer, at), viewer.who.seat
    sees = None if viewer.sees_all else viewer.sees

    def changes(steps: tuple[Step, ...], before: State) -> tuple[SeenCards | SeenValue, ...]:
        seen = redaction.redact_steps(replace(timeline[at], steps=steps), before, viewer)
        return tuple(change for step in seen for change in step.changes)

    tried: dict[tuple[int, Declaration], tuple[State, Trial]] = {}

    def attempt(state: State, line: Declaration) -> Trial:
        """Readings share most of their lines. The state is kept, so that its id stays its own."""
        if (id(state), line) not in tried:
            if len(tried) >= MAX_TRIALS:
                raise _TooManyError
            tried[id(state), line] = state, decide(state, line)
        return tried[id(state), line][1]

    def decide(state: State, line: Declaration) -> Trial:
        if line.verb == verbs.UNDO.name:
            return Trial(line, Verdict(), True, state)
        decision = referee.decide(state, line, timeline.next, seat, sees)
        if not decision.wording:
            return Trial(line, decision.verdict, False, state)
        after = state.copy()
        evolve_by(after, decision.steps)
        seen = redaction.redact_state(after, viewer)
        return Trial(line, decision.verdict, True, seen, changes(decision.steps, state))

    last = _last_play(match, at)
    return Scene(
        redaction.redact_state(timeline.state_at(at), viewer),
        lambda state: referee.table(state, timeline.next, seat, sees),
        attempt,
        begun=last is not None,
        strict=strict,
        hints=not viewer.restricted,
        changes=changes(last.steps, timeline.state_at(last.parent)) if last else (),
    )


def _last_play(match: Match, at: EntryNumber) -> Entry | None:
    """The latest line of play, unless a line of the position has come since."""
    sheet = match.referee.game.sheet
    for entry in match.timeline.lineage(at):
        if entry.is_move and entry.applied and not verbs.is_lasting(entry.line.full, sheet):
            return entry if entry.kind is Kind.PLAY else None
    return None
