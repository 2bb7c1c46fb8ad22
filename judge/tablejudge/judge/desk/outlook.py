"""Looking ahead: the scores once what is pending has resolved, and the likely next lines."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from msgspec import structs

from tablejudge.judge.desk.corrections import amend
from tablejudge.judge.desk.match import Match
from tablejudge.judge.desk.scores import Score, scores
from tablejudge.judge.kernel import redaction
from tablejudge.judge.kernel.aids.suggestions import (
    BLANK,
    Move,
    Offer,
    Suggestions,
    Suggests,
)
from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.entry import Entry, Kind, Line, Outcome, Policy, Recorder
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.ids import NO_ENTRY, EntryNumber
from tablejudge.judge.kernel.match.referee import Referee
from tablejudge.judge.kernel.state import evolve_by
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.notation import lines

MAX_LINES_BACK = 30
MAX_PASSED_OVER = 3
MAX_REPLAYED = 6
_RESOLVE = Declaration("", "resolve")


@dataclass(frozen=True)
class Outlook:
    scores: tuple[Score, ...]
    pending: str = ""
    resolved_at: EntryNumber = NO_ENTRY
    """The entry of the preview in which that has resolved, or 0."""
    moves: tuple[Move, ...] = ()
    offers: tuple[Offer, ...] = ()


def outlook(preview: Match, at: EntryNumber, who: Recorder) -> Outlook:
    """The match must be a preview, because this adds an entry to it."""
    game = preview.referee.game
    if not isinstance(game, Suggests):
        return Outlook(scores(preview, at, at, who))
    if who.seat or preview.timeline.setup.dealt:
        offers = game.suggestions.offers(_table(preview, at, who))
        own = _seat_moves(preview, at, who, game.suggestions)
        return Outlook(scores(preview, at, at, who), moves=own, offers=offers)
    offers = game.suggestions.offers(_asking(preview, at, who, game.suggestions))
    is_open = at == preview.timeline.last and not preview.docket.signed
    if is_open:
        offers += tuple(islice(_passed_over(preview, at, who, game.suggestions), MAX_PASSED_OVER))
    moves = game.suggestions.moves(
        _table(preview, at, who), next(amend.open_lines(preview, at, who), None)
    )
    pending = game.suggestions.pending(_table(preview, at, who))
    resolved_at = _resolve(preview, at, who) if pending else NO_ENTRY
    if is_open and (card := _unnamed(preview, at, resolved_at or at, who, game.suggestions)):
        offers += (card,)
    return Outlook(scores(preview, at, resolved_at or at, who), pending, resolved_at, moves, offers)


def complete(preview: Match, at: EntryNumber, who: Recorder, text: str) -> Offer | None:
    game = preview.referee.game
    try:
        said, verb = preview.parse(text)
    except UnreadableError:
        return None
    if not isinstance(game, Suggests) or verb not in game.sheet.verbs:
        return None
    if who.seat not in ("", said.actor):
        return None
    decision = preview.decide(said, who, at, preview.timeline.next)
    before, after = _table(preview, at, who), None
    viewer = preview.viewer(who)
    referee = preview.referee_for(viewer, at)
    if not decision.applied and not referee.setup.dealt:
        # A table that refuses illegal plays refuses an unpaid one, which hides what it lacks.
        lenient = Referee(
            game, structs.replace(referee.setup, policy=Policy.RECORD), preview.timeline.pinned
        )
        decision = lenient.decide(before.state, said, preview.timeline.next, who.seat, viewer.sees)
    if decision.applied:
        state = before.state.copy()
        evolve_by(state, decision.steps)
        after = referee.table(state)
    return game.suggestions.complete(before, text, said, after)


def _seat_moves(
    match: Match, at: EntryNumber, who: Recorder, game: Suggestions
) -> tuple[Move, ...]:
    if match.timeline.setup.dealt:
        return ()
    viewer = match.viewer(who)
    referee, state = match.referee_for(viewer, at), _table(match, at, who).state

    def is_allowed(line: str) -> bool:
        said = match.parse(line)[0]
        decision = referee.decide(state, said, match.timeline.next, who.seat, viewer.sees)
        return decision.verdict.outcome is not Outcome.ILLEGAL

    def can_work(move: Move) -> bool:
        """What the line lacks, such as its pitch, is asked for after the tap."""
        if is_allowed(move.line):
            return True
        lacking = complete(match, at, who, move.line)
        return any(is_allowed(e.line) for e in (lacking.moves if lacking else ()) if not e.blank)

    found = game.seat_moves(_table(match, at, who), who.seat)
    return tuple(each for each in found if each.blank or can_work(each))


def _table(match: Match, at: EntryNumber, who: Recorder) -> Table:
    viewer = match.viewer(who)
    state = redaction.redact_state(match.timeline.state_at(at), viewer)
    sees = None if viewer.sees_all else viewer.sees
    return match.referee_for(viewer, at).table(state, match.timeline.next, who.seat, sees)


def _asking(match: Match, at: EntryNumber, who: Recorder, game: Suggestions) -> Table:
    """The table with a seat's open question, as far as the viewer could have worked it out.

    The stored question is the seat's secret. So the lines that led to it are decided again, as the
    viewer saw them and on the state that the viewer saw.
    """
    viewer, table, since = match.viewer(who), _table(match, at, who), []
    start = table
    for entry in islice(match.timeline.lineage(at), MAX_REPLAYED):
        if not game.hides_question(start):
            break
        since.append(entry)
        start = _table(match, entry.parent, who)
    if not since or game.hides_question(start):
        return table
    state, referee = start.state.copy(), match.referee_for(viewer, at, again=True)
    for entry in (each for each in reversed(since) if each.is_move and each.applied):
        said = redaction.redact_line(entry, viewer).declaration
        decision = said and referee.decide(state, said, entry.number, "", viewer.sees)
        if not decision or not decision.applied or decision.partial:
            return table
        evolve_by(state, decision.steps)
    return referee.table(state, match.timeline.next, "", viewer.sees)


def _passed_over(
    match: Match, at: EntryNumber, who: Recorder, game: Suggestions
) -> Iterator[Offer]:
    """The choices that recent lines are in doubt for, latest first."""
    for entry in islice(match.timeline.lineage(at), MAX_LINES_BACK):
        if not (doubts := _doubts(match, entry, who)):
            continue
        offer = game.passed_over(partial(_asking, match, entry.parent, who, game), doubts)
        said = entry.line.full
        # A line that answered "not seen" is in doubt too, but has not passed the choice over.
        if offer and not (said and offer.moves[0].line.startswith(f"{said.actor} {said.verb} ")):
            lead = f"judge insert {entry.number}: "
            moves = tuple(replace(each, line=lead + each.line) for each in offer.moves)
            yield replace(offer, moves=moves, entry=entry.number)


def _unnamed(
    match: Match, at: EntryNumber, then: EntryNumber, who: Recorder, game: Suggestions
) -> Offer | None:
    """The card to name for the latest line that is in doubt for one, up to the preview's `then`."""
    for entry in islice(match.timeline.lineage(then), MAX_LINES_BACK):
        if not (doubts := _doubts(match, entry, who)):
            continue
        plays = [
            *filter(
                None, islice(amend.open_lines(match, min(entry.number, at), who), MAX_LINES_BACK)
            )
        ]
        if gap := game.unnamed(_table(match, at, who), doubts, plays):
            lead, _, rest = f"judge amend {gap.number}: {lines.write(gap.blanked)}".partition(BLANK)
            move = Move("Name the card", lead, "card", rest, seat=gap.blanked.actor, likely=True)
            return Offer(gap.question, (move,), entry=min(entry.number, at))
    return None


def _doubts(match: Match, entry: Entry, who: Recorder) -> list[str]:
    if not (entry.is_move and entry.applied and entry.verdict.findings):
        return []
    verdict = redaction.redact_line(entry, match.viewer(who)).verdict
    return [each.message for each in verdict.findings] if verdict else []


def _resolve(preview: Match, at: EntryNumber, who: Recorder) -> EntryNumber:
    """A dry run that stops at a hidden card foretells nothing, since more might follow."""
    decision = preview.decide(_RESOLVE, who, at, preview.timeline.next)
    if not decision.applied or decision.partial:
        return NO_ENTRY
    return preview.record(Kind.PLAY, who, Line("resolve"), decision, parent=at).number
