"""Table talk at the desk: reading a breath with what its caller may know."""

import re

from msgspec.structs import replace

from tablejudge.judge.desk import readings, verbs
from tablejudge.judge.desk.corrections import amend, spoken
from tablejudge.judge.desk.match import Match
from tablejudge.judge.desk.readings import Reading
from tablejudge.judge.kernel import redaction
from tablejudge.judge.kernel.declaration import JUDGE, Clause, Declaration, is_number
from tablejudge.judge.kernel.entry import Finding, Outcome, Recorder, Said, Verdict
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.ids import EntryNumber
from tablejudge.judge.kernel.text import listing
from tablejudge.judge.notation import lines
from tablejudge.judge.notation.lines import BETWEEN_LINES
from tablejudge.judge.talk.plays import IncompleteError, NoPlayError, RemarkError

_ASKS_WHY = re.compile(r"(?i)show me |why(('s| is| was| are| am| does| did| do) | .*\?)")
_NAMES_NO_SEAT = re.compile(r"(?i)(set (one|a card)(,| and | then )|see and )")
_NOTATION = re.compile(
    r"(?i)\[|(set|see|card) (?!and )\w+ \w+ |judge \w+(:|$| \S+(:|$))|\w+ [a-z]*[^s\W] [^,.]*;"
)
"""A line of this shape that cannot be read is a slip in notation, which has its own advice."""
_IN_AN_ANSWER = frozenset(("the", "a", "one", "it", "was", "is", "s", "its"))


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
            return Reading(
                Said(offer.words, choice, offer.notes, (), offer.questions, settles=last.number)
            )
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
        reading = _hear_or_correct(match, text, who, strict)
    except UnreadableError as error:
        no_play = isinstance(error, NoPlayError) and _begins_as_notation(match, text)
        if strict or no_play or _NOTATION.match(text):
            return None
        if isinstance(error, RemarkError):
            return Reading(Said(text, notes=("That tells of no play, and was not recorded.",)))
        return Reading(Said(text), readings.unreadable(str(error)))
    except Exception as error:  # The words must still reach the log.
        match.faults.append(error)
        message = "The reader broke on these words, and nothing changed. Please report it."
        return Reading(Said(text), Verdict((Finding(Outcome.FAILED, message),)))
    return None if strict and not (reading.said.lines or reading.said.choices) else reading


def _hear_or_correct(match: Match, text: str, who: Recorder, strict: bool) -> Reading:
    try:
        reading = _hear(match, text, who, strict)
    except UnreadableError:
        if strict or not (correction := spoken.correcting(match, who, Reading(Said(text)))):
            raise
        return correction
    return reading if strict else spoken.correcting(match, who, reading) or reading


def _hear(match: Match, text: str, who: Recorder, strict: bool) -> Reading:
    if is_number(text) and len(text) < 3 and int(text) <= readings.MAX_CHOICES:
        raise UnreadableError("No choice is open. Say the play again.")
    last = match.timeline[match.timeline.last]
    if last.line.said and last.line.said.waits and last.recorder == who:
        text = f"{last.line.said.words.rstrip('.')} and {text}"
    try:
        return readings.read_as(match, text, who, last.number, strict)
    except IncompleteError as error:
        try:
            return spoken.continuing(match, text, who, error)
        except IncompleteError:
            # "No, I'm good, no blocks" corrects nothing that went before.
            if (rest := re.sub(r"(?i)^(no|correction)[,.!:] ", "", text)) == text:
                raise
            return readings.read_as(match, rest, who, last.number, strict)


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
        said = readings.read(match, text, match.viewer(who), at, False).said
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
        reading = readings.read_as(
            match, text, who, amend.find(match, said.objects[0]).parent, False
        )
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
