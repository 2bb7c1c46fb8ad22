"""Questions: `show` gives a number, `why` its working, and both say what they rest on."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from tablejudge.judge.desk import verbs
from tablejudge.judge.desk.inquiry import outline
from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel import knowledge, redaction
from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.entry import Check, Entry, Kind, Outcome, Recorder, Verdict
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import ValueSet
from tablejudge.judge.kernel.game import Answer, Working
from tablejudge.judge.kernel.ids import NO_ENTRY, EntryNumber
from tablejudge.judge.kernel.names import fold, one_of
from tablejudge.judge.kernel.records import Default, Records
from tablejudge.judge.kernel.redaction import SeenCards, Viewer
from tablejudge.judge.kernel.state import key, split_key
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.notation import lines


@dataclass(frozen=True)
class Doubt:
    """An entry that could not be read or verified or, with no entry, a default of the position."""

    text: str
    entry: EntryNumber = NO_ENTRY
    outcome: Outcome | None = None
    question: str = ""
    correction: str = ""
    assumes_no: bool = False


def of_defaults(defaults: Iterable[Default | Check]) -> list[Doubt]:
    return [Doubt(e.text, NO_ENTRY, None, e.question, e.correction, e.assumes_no) for e in defaults]


def of_line(match: Match, entry: Entry) -> list[Doubt]:
    """The defaults that a line's verdict rests on, and those behind a score that it changed."""
    checks = {each.text: each for each in entry.verdict.checks}
    found = of_defaults(checks.get(text, Check(text, "", "")) for text in entry.verdict.rests_on)
    game = match.referee.game
    changed = {each.key for each in entry.facts if isinstance(each, ValueSet)}
    if scores := {each for each in changed if split_key(each)[1] == game.sheet.score}:
        standing = Records(match.timeline.state_at(entry.number))[Default]
        found += of_defaults(each for each in standing if each.subject in scores)
    return list(dict.fromkeys(found))


def of_verdict(entry: Entry, verdict: Verdict) -> Doubt:
    """Why a doubtful line is so. If it took effect though illegal, that is not the reason."""
    unsure = (each for each in verdict.findings if each.outcome is Outcome.UNVERIFIED)
    finding = next(unsure, verdict.findings[0]) if entry.applied else verdict.findings[0]
    return Doubt(finding.message, entry.number, finding.outcome)


def doubts(
    match: Match, at: EntryNumber, viewer: Viewer, defaults: Iterable[Default]
) -> list[Doubt]:
    found = []
    for entry in match.doubtful(at):
        if (verdict := redaction.redact_line(entry, viewer).verdict) and verdict.findings:
            found.append(of_verdict(entry, verdict))
    return found + list(dict.fromkeys(of_defaults(defaults)))


def ask(
    match: Match, text: str, who: Recorder, at: EntryNumber, request: str = ""
) -> tuple[Answer, list[Doubt]]:
    """Answer from the state just after an entry. Only a judge's look at hidden cards is logged."""
    question, verb = match.parse(lines.split_label(text)[1])
    if not verbs.is_question(verb):
        raise UnreadableError("A question begins with `show` or `why`.")
    viewer = match.viewer(who)
    t = _table(match, at, viewer)
    words = " +".join(question.objects).split(maxsplit=2)
    subject = tuple(map(fold, words))
    if not viewer.sees_history and subject[1:] != (t.sheet.score,):
        raise verbs.NotPermittedError(f"This token may ask only about {t.sheet.score}.")
    defaults: tuple[str, ...] = ()
    if answer := (own := match.referee.game.answer(t, question)):
        pass
    elif (verb.name, subject) == ("show", ("winner",)):
        answer = Answer(t.state.winner or "none")
    elif (verb.name, subject) == ("show", ("first", "illegal")):
        answer = Answer(_first_illegal(match, at, viewer))
    elif len(words) == 1 and subject[0] in t.sheet.shared_values:
        history, defaults = _history(match, at, subject[0])
        answer = Answer(t.value("", subject[0]), history if verb.name == "why" else ())
    elif len(words) < 2 or (verb.name == "why" and len(words) > 2):
        raise UnreadableError(f"The form is {_usages(t, question)}.")
    elif verb.name == "why" or (fold(words[1]) in t.sheet.values and len(words) == 2):
        seat, name = t.seat(words[0]), one_of(words[1], t.sheet.values, "a value")
        history, defaults = _history(match, at, key(seat, name))
        answer = Answer(t.value(seat, name), history if verb.name == "why" else ())
    else:
        answer = Answer(_count(match, t, words, who, at, request))
    if viewer.restricted:  # A written calculation is a note that players may not keep.
        answer = replace(answer, working=tuple(replace(e, parts=()) for e in answer.working))
    if not viewer.sees_history:
        return answer, []
    earlier = [each for each in t.all(Default) if each.text in defaults]
    return answer, doubts(match, at, viewer, [*t.defaults(asked=not own), *earlier])


def history(match: Match, at: EntryNumber, name: str, viewer: Viewer) -> list[Working]:
    """Each change to a value or to a zone's size, by its key, on the line up to an entry."""
    t = outline.table(match, match.timeline.state_at(at), viewer)
    if own := match.referee.game.answer(t, Declaration("", "why", (name,))):
        return [each for each in own.working if each.entry]
    if split_key(name)[1] in (*t.sheet.values, *t.sheet.shared_values):
        return list(_history(match, at, name)[0])
    sizes, size = [], 0
    for entry, state, _ in outline.walk(match.timeline, _standing(match, at)):
        for step in redaction.redact_steps(entry, state, viewer):
            cards = [each for each in step.changes if isinstance(each, SeenCards)]
            if by := sum(e.count * ((e.zone == name) - (e.source == name)) for e in cards):
                before, size = size if entry.kind is Kind.PLAY else None, size + by
                about = step.rule, entry.number, before, step.origin
                sizes.append(Working(step.cause, size, (), *about))
    return sizes


def drawing(match: Match, at: EntryNumber, viewer: Viewer) -> str | None:
    return match.referee.game.draw(_table(match, at, viewer))


def _usages(t: Table, question: Declaration) -> str:
    forms = [v.usage for v in (*verbs.QUESTIONS, *t.sheet.questions) if v.name == question.verb]
    return " or ".join(f"`{form}`" for form in forms)


def _table(match: Match, at: EntryNumber, viewer: Viewer) -> Table:
    state = redaction.redact_state(match.timeline.state_at(at), viewer)
    return match.referee_for(viewer, at).table(state)


def _count(
    match: Match, t: Table, words: list[str], who: Recorder, at: EntryNumber, request: str
) -> int:
    zones = [zone.name for zone in t.sheet.zones if not zone.shared]
    seat, zone = t.seat(words[0]), one_of(words[1], [*zones, *t.sheet.values], "a value or zone")
    if zone not in zones:
        raise UnreadableError(f"`show {seat} {zone}` takes nothing after it.")
    things = t.zone(seat, zone)
    if len(words) == 2:
        return len(things)
    viewer = match.viewer(who)
    if who.judges and not all(viewer.sees(t.thing(thing).audience) for thing in things):
        what = f"{seat} {zone} at entry {match.timeline.revision_at(at)}"
        t = _table(match, at, match.look(who, what, request))
    card = t.read_card(words[2], knowledge.known(t, things))
    return knowledge.certain(t, things)[card.key]


def _standing(match: Match, at: EntryNumber) -> list[Entry]:
    return list(match.timeline.lineage(at))[::-1]


def _first_illegal(match: Match, at: EntryNumber, viewer: Viewer) -> int | str:
    """A refused line never took effect, so it does not stand."""
    for entry in _standing(match, at):
        seen = redaction.redact_line(entry, viewer)
        illegal = seen.verdict and seen.verdict.outcome is Outcome.ILLEGAL
        if entry.is_move and entry.applied and illegal:
            return seen.label or entry.number
    return "none"


def _history(
    match: Match, at: EntryNumber, name: str
) -> tuple[tuple[Working, ...], tuple[str, ...]]:
    """Each change to a value on the line that leads to an entry, and the defaults behind them."""
    changes: list[Working] = []
    before: int | None = None
    defaults: tuple[str, ...] = ()
    for entry in _standing(match, at):
        for step in entry.steps:
            for fact in step.facts:
                if isinstance(fact, ValueSet) and fact.key == name:
                    shown = (
                        before if fact.working else None
                    )  # A position replaces; it does not add.
                    changes.append(
                        Working(
                            step.cause,
                            fact.value,
                            fact.working,
                            step.rule,
                            entry.number,
                            shown,
                            step.origin,
                        )
                    )
                    before = fact.value
        said = entry.line.full if entry.applied else None
        if said and said.verb in ("see", "set") and said.objects[:1] == (f"{name} {before}",):
            defaults = ()  # The table confirmed this number, so no earlier default matters.
        elif changes:
            defaults += entry.verdict.rests_on
    return tuple(changes), defaults
