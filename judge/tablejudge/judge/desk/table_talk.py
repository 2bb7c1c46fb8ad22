"""Table talk at the desk: reading a breath with what its caller may know."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from msgspec.structs import replace

from tablejudge.judge.desk import verbs
from tablejudge.judge.desk.corrections import amend
from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel import redaction
from tablejudge.judge.kernel.declaration import JUDGE, UNNAMED, Clause, Declaration, is_number
from tablejudge.judge.kernel.entry import Entry, Finding, Kind, Outcome, Recorder, Said, Verdict
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import Step
from tablejudge.judge.kernel.ids import EntryNumber
from tablejudge.judge.kernel.redaction import SeenCards, SeenValue, Viewer
from tablejudge.judge.kernel.state import State, evolve_by
from tablejudge.judge.kernel.text import listing
from tablejudge.judge.notation import lines
from tablejudge.judge.notation.lines import BETWEEN_LINES
from tablejudge.judge.talk.plays import IncompleteError, NoPlayError, RemarkError
from tablejudge.judge.talk.scene import Scene, Trial

if TYPE_CHECKING:
    from tablejudge.judge.talk.reader import Talk

MAX_CHOICES = 12
_ASKS_WHY = re.compile(r"(?i)show me |why(('s| is| was| are| am| does| did| do) | .*\?)")
_NAMES_NO_SEAT = re.compile(r"(?i)(set (one|a card)(,| and | then )|see and )")
MAX_TRIALS = 250
"""The lines that may be tried for one breath. It is a count, so a reading is the same anywhere."""
_NOTATION = re.compile(
    r"(?i)\[|(set|see|card) (?!and )\w+ \w+ |judge \w+(:|$| \S+(:|$))|\w+ [a-z]*[^s\W] [^,.]*;"
)
"""A line of this shape that cannot be read is a slip in notation, which has its own advice."""
_IN_AN_ANSWER = frozenset(("the", "a", "one", "it", "was", "is", "s", "its"))


class _TooManyError(Exception):
    """The reader must not go on to other readings, as it would after an UnreadableError."""


class Reading(NamedTuple):
    said: Said
    verdict: Verdict = Verdict()
    """Why there are no lines to record, if that is a fault."""


def chosen(match: Match, text: str, who: Recorder) -> Reading | None:
    """The reading, if the text picks one of the choices that this caller was just offered."""
    last = match.timeline[match.timeline.last]
    offer = last.line.said
    if offer and offer.choices and last.recorder == who:
        words = set(re.findall(r"\w+", text.casefold())) - _IN_AN_ANSWER
        texts = [BETWEEN_LINES.join(each) for each in offer.choices]
        picked = [n for n, each in enumerate(texts) if text in (str(n + 1), each)]
        if not picked and len(texts) > 1 and 0 < len(words) < 3 and not is_number(text):
            # "The red one" picks the choice that has the word more often than any other does.
            counts = [min(map(re.findall(r"\w+", e.casefold()).count, words)) for e in texts]
            picked = [n for n, count in enumerate(counts) if count == max(counts) > 0]
        if len(picked) == 1:
            choice = offer.choices[picked[0]]
            return Reading(Said(offer.words, choice, (), (), offer.questions, settles=last.number))
    parts = text.split(BETWEEN_LINES)
    if len(parts) > 1 and all(_is_a_play(match, each) for each in parts):
        return Reading(Said(text, tuple(parts)))
    return None


def _is_a_play(match: Match, text: str) -> bool:
    try:
        said, verb = match.parse(text)
    except UnreadableError:
        return False
    free_text = said.has("text") or said.has(lines.REASON) or verb.name == "card"
    return verb in match.referee.game.sheet.verbs and not free_text


def read(match: Match, text: str, who: Recorder, *, strict: bool = False) -> Reading | None:
    """None if the text is better answered as faulty notation. With `strict`, it parses as such."""
    if not hasattr(match.referee.game, "talk") or lines.is_header(text) or match.docket.signed:
        return None
    if _NOTATION.match(text) and (
        strict or text.split()[0] in (*match.timeline.setup.names, JUDGE)
    ):
        return None
    try:
        reading = _hear(match, text, who, strict)
    except UnreadableError as error:
        no_play = isinstance(error, NoPlayError) and _begins_as_notation(match, text)
        if strict or no_play or _NOTATION.match(text):
            return None
        if isinstance(error, RemarkError):
            return Reading(Said(text, notes=("That tells of no play, and was not recorded.",)))
        return Reading(Said(text), _unreadable(str(error)))
    except Exception as error:  # The words must still reach the log.
        match.faults.append(error)
        message = "The reader broke on these words, and nothing changed. Please report it."
        return Reading(Said(text), Verdict((Finding(Outcome.FAILED, message),)))
    return None if strict and not (reading.said.lines or reading.said.choices) else reading


def _hear(match: Match, text: str, who: Recorder, strict: bool) -> Reading:
    if is_number(text) and len(text) < 3 and int(text) <= MAX_CHOICES:
        raise UnreadableError("No choice is open. Say the play again.")
    last = match.timeline[match.timeline.last]
    if last.line.said and last.line.said.waits and last.recorder == who:
        text = f"{last.line.said.words.rstrip('.')} and {text}"
    try:
        return _read_as(match, text, who, last.number, strict)
    except IncompleteError as error:
        try:
            return _continuing(match, text, who, error)
        except IncompleteError:
            # "No, I'm good, no blocks" corrects nothing that went before.
            if (rest := re.sub(r"(?i)^(no|correction)[,.!:] ", "", text)) == text:
                raise
            return _read_as(match, rest, who, last.number, strict)


def _begins_as_notation(match: Match, text: str) -> bool:
    words = text.split()
    return not is_number(text) and (
        len(words) < 2 or words[0] in (*match.timeline.setup.names, JUDGE)
    )


def priming(match: Match, who: Recorder) -> str:
    """Words like those that a speech model should expect here, from what the caller may see."""
    viewer = match.viewer(who)
    setup = redaction.redact_setup(match.timeline.setup, viewer)
    state = redaction.redact_state(match.timeline.state, viewer)
    keys = [each.card for each in state.things.values() if each.card]
    keys += [key for seat in setup.seats for key in seat.deck]
    names = dict.fromkeys((*match.tournament.players.values(), *(e.split(" (")[0] for e in keys)))
    heroes = [each.hero.partition(",")[0] or each.name for each in setup.seats]
    talk = getattr(match.referee.game, "talk", None)
    # The model copies the style of what comes last, so that is a sentence and not a list.
    return f"{', '.join(names)}. {talk().example.format(*heroes) if talk else ''}"


def asks_why(text: str) -> bool:
    """Whether it is a question in plain words, though it begins as notation would."""
    return bool(_ASKS_WHY.match(text))


def is_plain_speech(text: str) -> bool:
    """Whether it is talk, such as "set one, pass", though it parses as notation."""
    return asks_why(text) or bool(_NAMES_NO_SEAT.match(text))


def question(match: Match, text: str, who: Recorder, at: EntryNumber) -> str:
    """The `show` or `why` line that a question in plain words means, or "" if it is notation."""
    text = lines.split_label(text)[1]
    plain = asks_why(text) or not re.match(r"(?i)(show|why)\b", text)
    if not (plain and hasattr(match.referee.game, "talk")):
        return ""
    try:
        said = _read(match, text, match.viewer(who), at, False).said
    except NoPlayError:
        return ""
    if len(said.questions) > 1:
        raise UnreadableError(f"That could be {listing([f'`{e}`' for e in said.questions])}.")
    return said.questions[0] if said.questions and not (said.lines or said.choices) else ""


def with_nested_talk(match: Match, said: Declaration, who: Recorder) -> Declaration:
    """An amend or an insert whose new line is table talk, with that line in notation."""
    if said.verb not in (verbs.AMEND.name, verbs.INSERT.name) or len(said.objects) != 1:
        return said
    label, text = lines.split_label(said.single(lines.NESTED))
    if not hasattr(match.referee.game, "talk") or lines.is_header(text) or _NOTATION.match(text):
        return said
    try:
        match.parse(text)
    except UnreadableError:
        pass
    else:
        return said
    try:
        reading = _read_as(match, text, who, amend.find(match, said.objects[0]).parent, False)
    except NoPlayError:
        if _begins_as_notation(match, text):
            return said
        raise
    if len(reading.said.lines) != 1:
        ways = [f"`{BETWEEN_LINES.join(e)}`" for e in reading.said.choices or [reading.said.lines]]
        raise UnreadableError(f"`{said.verb}` takes one sure line, and that is {listing(ways)}.")
    nested = Clause(lines.NESTED, (f"[{label}] " * bool(label) + reading.said.lines[0],))
    return replace(
        said, clauses=tuple(nested if e.name == nested.name else e for e in said.clauses)
    )


def _continuing(match: Match, text: str, who: Recorder, error: IncompleteError) -> Reading:
    """Words such as "pitching a blue" amend the breath before, or wait for the next one."""
    timeline = match.timeline
    moves = [e for e in timeline.lineage(timeline.last) if e.is_move and e.line.full][:20]
    breath = _last_breath(moves) if moves and not who.seat else []
    if breath and breath[0].kind is Kind.PLAY:
        first = breath[0].line
        words = first.said.words if first.said else lines.split_label(first.typed)[1]
        try:
            old, new = (
                _readings(match, each, match.viewer(who), breath[0].parent, False)
                for each in (words, f"{words.rstrip('.')}, {text}")
            )
        except UnreadableError:
            pass
        else:
            # A pitch that the last play did not need is for the next. One that falls short is not.
            unseen = any(UNNAMED in each.clause("pitch") for each in old[0].lines)
            fits = unseen or new[0].faults <= old[0].faults or "pitch" not in text.casefold()
            changes = [_change(breath, old[0].lines, each.lines) for each in new]
            if fits and all(changes) and not new[0].doubts:
                if len(changes) == 1:
                    return Reading(Said(text, (changes[0],), new[0].notes))
                choices = tuple((each,) for each in changes[:MAX_CHOICES])
                return Reading(Said(text, choices=choices), _unreadable(_offer(choices, ())))
    if not error.may_wait:
        raise error
    return Reading(Said(text, notes=("That is kept for the play that you say next.",), waits=True))


def _last_breath(moves: list[Entry]) -> list[Entry]:
    """The entries of the latest breath, oldest first, from moves that are newest first."""
    count = next(
        (n for n, e in enumerate(moves, 1) if not (e.line.said and e.line.said.follows)), 0
    )
    return moves[:count][::-1]


def _change(breath: list[Entry], old: Sequence[Declaration], new: Sequence[Declaration]) -> str:
    """The one amend or insert that turns the old lines into the new, or ""."""
    for place, entry in enumerate(breath if len(breath) == len(old) else ()):
        for verb, rest in ((verbs.AMEND, old[place + 1 :]), (verbs.INSERT, old[place:])):
            if old != new and (old[:place], rest) == (new[:place], new[place + 1 :]):
                nested = Clause(lines.NESTED, (lines.write(new[place]),))
                return lines.write(Declaration(JUDGE, verb.name, (str(entry.number),), (nested,)))
    return ""


def _read_as(match: Match, text: str, who: Recorder, at: EntryNumber, strict: bool) -> Reading:
    hidden = match.timeline.state_at(at).things.values()
    viewer = match.viewer(who)
    may_look = who.judges and not match.previewer and not match.timeline.setup.dealt
    if may_look and any(each.card and not viewer.sees(each.audience) for each in hidden):
        # As with notation, a hidden card may settle a judge's line that then takes effect. But
        # choices and refusals would be a look that nobody logged, so they come from the open view.
        try:
            reading = _read(match, text, Viewer(who, looking=True), at, strict)
        except UnreadableError:
            pass
        else:
            if reading.said.lines:
                return reading
    return _read(match, text, viewer, at, strict)


def _readings(
    match: Match, text: str, viewer: Viewer, at: EntryNumber, strict: bool
) -> list[Scene]:
    """The readings that fit the table best."""
    referee = match.referee_for(viewer, at)
    talk: Talk = referee.game.talk()  # type: ignore[attr-defined]
    start, library = _scene(match, viewer, at, strict), referee.game.library(referee.setup)
    try:
        found = talk.read(text, start, library, match.tournament.players)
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


def _read(match: Match, text: str, viewer: Viewer, at: EntryNumber, strict: bool) -> Reading:
    best = _readings(match, text, viewer, at, strict)
    begun = _last_play(match, at) is not None
    written = tuple(dict.fromkeys(_written(each, begun) for each in best))
    scene, doubts = best[0], [*dict.fromkeys(e for each in best for e in each.doubts)]
    questions = tuple(dict.fromkeys(lines.write(e) for each in best for e in each.questions))
    notes = () if viewer.restricted else tuple(dict.fromkeys(scene.notes))
    if len(written) > 1 or doubts:
        if not (choices := tuple(filter(None, written))[:MAX_CHOICES]):
            raise UnreadableError(" ".join((*doubts, "That leaves nothing to record.")))
        message = _offer(choices, doubts, more=len(written) > len(choices))
        return Reading(Said(text, (), (), choices, questions), _unreadable(message))
    refused = scene.refused
    if refused and (len(scene.lines) > 1 or refused.verdict.outcome is Outcome.UNREADABLE):
        whole = f"It was read as `{BETWEEN_LINES.join(written[0])}`"
        note = f"{whole}. `{lines.write(refused.line)}` was refused, so nothing was recorded."
        return Reading(Said(text, notes=(*notes, note)), refused.verdict)
    return Reading(Said(text, written[0], notes, questions=questions))


def _written(scene: Scene, begun: bool) -> tuple[str, ...]:
    """What was said of the position in mid-play goes first, or else in before the first play."""
    lead = f"{JUDGE} {verbs.INSERT.name} {amend.START}: " * begun
    early = [lead + lines.write(each.line) for each in scene.trials if each.early]
    rest = [each.line for each in scene.trials if not each.early]
    place = next((n for n, each in enumerate(rest) if each.verb != "set"), len(rest))
    return (*map(lines.write, rest[:place]), *early, *map(lines.write, rest[place:]))


def _unreadable(message: str) -> Verdict:
    return Verdict((Finding(Outcome.UNREADABLE, message),))


def _offer(choices: Sequence[Sequence[str]], doubts: Sequence[str], *, more: bool = False) -> str:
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
