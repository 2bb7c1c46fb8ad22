"""Taking one typed line into a match. Every line that its recorder may declare is appended."""

from msgspec.structs import replace

from tablejudge.judge.desk import amending, rewinding, verbs
from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel.entry import Entry, Kind, Line, Outcome, Recorder
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.judging import NONCE, refusal
from tablejudge.judge.notation import lines


def declare(match: Match, text: str, who: Recorder, request: str = "") -> Entry:
    """Returns the line's own entry. An amend also adds those that it decided again."""
    label, rest = lines.split_label(text)
    line, kind = Line(text, label), Kind.PLAY
    try:
        declaration, verb = match.parse(rest)
        if verbs.is_question(verb):
            kind = Kind.LOOK
            raise UnreadableError(f"`{verb.name}` is a question: ask it, rather than declare it.")
        verbs.check_authority(who, declaration, verb)
        line = replace(line, full=declaration)
        if verb in (verbs.UNDO, verbs.REWIND):
            kind = Kind.REWIND
            return rewinding.rewind(match, declaration, who, line, request)
        if verb in verbs.AMENDING:
            kind = Kind.AMEND
            return amending.amend(match, declaration, who, line, request)
    except UnreadableError as error:
        decision = refusal(Outcome.UNREADABLE, str(error))
    except rewinding.CannotError as error:
        decision = refusal(Outcome.ILLEGAL, str(error))
    else:
        if verb.position and (first := amending.first_play(match)):
            return amending.amend_position(match, declaration, first, who, line, request)
        kind = Kind.POSITION if verb.position or verb is NONCE else Kind.PLAY
        last = len(match.timeline)
        decision = match.decide(declaration, who, last, last + 1)
    return match.record(kind, who, line, decision, request=request)
