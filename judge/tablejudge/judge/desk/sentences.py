"""Lines in plain words: as a sentence of the log, and as the label of an option."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

from tablejudge.judge.desk import registry, verbs
from tablejudge.judge.desk.corrections import amend
from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel import penalties, redaction
from tablejudge.judge.kernel.aids.phrases import SUMMARY, Phrasebook
from tablejudge.judge.kernel.declaration import JUDGE, UNNAMED, Clause, Declaration
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.guide import Severity
from tablejudge.judge.kernel.ids import NO_ENTRY, EntryNumber
from tablejudge.judge.kernel.redaction import Viewer
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import counted, listing
from tablejudge.judge.notation import lines

T = TypeVar("T")

_TITLE = re.compile(r"(,| of the ).*")
_PLAIN = Phrasebook()
_VERBS = {
    "choose": ("{}", "chose {}"),
    "choose none": ("None", "chose none"),
    "lose": ("Lose {}", "lost {}"),
    "take": ("Take {}", "took {}"),
    "draw": ("Draw {}", "drew {}"),
    "set": ("Set {}", "set {}"),
    "see": ("Check {}", "showed {}"),
    "stop": ("Stop", "stopped"),
    "end": ("End the turn", "ended the turn"),
    "resolve": ("Resolve", "let play resolve"),
    "agree": ("Agree to a draw", "agreed to a draw"),
    "first": ("Let {} go first", "chose {} to go first"),
    "nonce": ("Cut the deck", "cut the deck"),
}
_FIXES = {
    "set": ("Set {seat}'s {}", "Correct a number"),
    "move": ("Move {seat}'s {}", "Move a card"),
    "mix": ("Mix {seat}'s {}", "Mix hidden cards"),
    "award": ("{seat} wins the match", "Rule on the result"),
    "award draw": ("The match is a draw", ""),
    "award nobody": ("Everyone loses the match", ""),
}
_CORRECTIONS = {
    verbs.REWIND.name: "Go back to just before",
    verbs.AMEND.name: "Correct the record of",
    verbs.INSERT.name: "Add what was missed before",
    verbs.STRIKE.name: "Strike out",
}
_CLAUSES = {lines.REASON: "", "source": "because of {}", "discard": "discarding {}"}


def names(match: Match, at: EntryNumber = NO_ENTRY) -> dict[str, str]:
    """What to call each seat: its player at an event, and otherwise its hero, for short."""
    seats = (match.timeline.setup_at(at) if at else match.timeline.setup).seats
    given = [match.tournament.players.get(e.name) or _short(e.hero) or e.name for e in seats]
    return {
        seat.name: name if given.count(name) == 1 else f"{name} ({seat.name})"
        for seat, name in zip(seats, given, strict=True)
    }


def _short(hero: str) -> str:
    return hero[:1].upper() + _TITLE.sub("", hero[1:])


def told(match: Match, said: Declaration) -> str:
    """Such as "Wren played Breaker (red), pitching Beachcomb (yellow)."."""
    book, called = _book(match), names(match)
    if said.actor == JUDGE:
        return f"A judge ruled: {_fix(book, said, called)}"
    if not said.actor and (stated := _stated(match, said, called)):
        return stated
    who = called.get(said.actor, "The table")
    order, phrase = _verb(book, said)
    if said.has(book.asking):
        phrase = f"asked to {order[:1].lower()}{order[1:]}"
    details = (_detail(book, each, called) for each in said.clauses if each.name != book.asking)
    return f"{who} {', '.join(filter(None, (_fill(phrase, said.objects, called), *details)))}."


def _stated(match: Match, said: Declaration, called: Mapping[str, str]) -> str:
    """A line of the position, or of what the table shows."""
    words = said.objects[0].split(" ", 2) if said.objects else []
    if said.verb not in ("set", "see") or len(words) < 3:
        return ""
    whose, what, first = words
    if said.verb == "see":
        return f"{called.get(whose, f'The {whose}')}'s {what} was said to be {first}."
    if whose not in called:
        return f"The record starts on {called[first]}'s {whose}." if first in called else ""
    sheet, things = match.referee.game.sheet, _fill("{}", (first, *said.objects[1:]), {})
    if what in sheet.values:
        things = f"{first} {what}"
    elif what in sheet.settable_zones:
        things = f"{counted(int(first), 'card') if first.isdecimal() else things} in {what}"
    else:
        things = f"{what} {things}"
    return f"{called[whose]} starts with {things}."


def ruled(match: Match, step: str, viewer: Viewer) -> str:
    """A step of a ruling, such as "Osk gets a warning for slow play."."""
    said = match.parse(lines.split_label(step)[1])[0]
    if said.actor != JUDGE:
        return told(match, said)
    if said.verb in _CORRECTIONS:
        return f"{_CORRECTIONS[said.verb]} {_earlier_play(match, said, viewer)}."
    return _fix(_book(match), said, names(match))


def _earlier_play(match: Match, said: Declaration, viewer: Viewer) -> str:
    with suppress(UnreadableError):
        entry = amend.find(match, "".join(said.objects))
        if seen := redaction.redact_line(entry, viewer).declaration:
            return f"“{told(match, seen).removesuffix('.')}”"
    return "an earlier play"


def _fix(book: Phrasebook, said: Declaration, called: Mapping[str, str]) -> str:
    if said.verb == verbs.PENALTY.name and said.objects:
        seats, infraction = penalties.offenders(said, [*called])
        who = listing([called[each] for each in seats], "and")
        level = said.single("level") or "penalty"
        article = "" if level == Severity.NONE else "an " if level.startswith("IP") else "a "
        gets = "gets" if len(seats) == 1 else "each get"
        return f"{who} {gets} {article}{level} for {infraction.replace('-', ' ')}."
    plain = f"{said.verb.capitalize()}: {{seat}} {{}}", "Put something right"
    whole, withheld = _find(said.verb, said.objects, book.fixes, _FIXES) or plain
    if not said.objects:
        return f"{withheld}."
    seat, _, first = said.objects[0].partition(" ")
    if seat not in called:
        seat, first = "", said.objects[0]
    if said.verb == "set":
        first = re.sub(r" (?=-?\d+$)", " to ", first)
    phrase = whole if seat else re.sub(r"\{seat\}('s)? ", "", whole)
    head = _fill(phrase, [*filter(None, (first, *said.objects[1:]))], called)
    words = (
        head.replace("{seat}", called.get(seat, "")),
        *(_detail(book, e, called) for e in said.clauses),
    )
    return f"{' '.join(filter(None, words))}."


def offered(match: Match, t: Table, said: Declaration) -> tuple[str, list[str], str]:
    """An option's label, the words for each clause, and its summary. `t` is its seat's view."""
    book, called = _book(match), names(match)
    special = book.in_context(t, said)
    label = _fill(special.get("") or _verb(book, said)[0], said.objects, called)
    details = [special.get(each.name) or _detail(book, each, called) for each in said.clauses]
    return label[:1].upper() + label[1:], details, special.get(SUMMARY, "")


def _verb(book: Phrasebook, said: Declaration) -> tuple[str, str]:
    regular = f"{said.verb.capitalize()} {{}}", f"{said.verb.removesuffix('e')}ed {{}}"
    return _find(said.verb, said.objects, book.verbs, _VERBS) or regular


def _book(match: Match) -> Phrasebook:
    return getattr(registry.load(match.timeline.setup.game), "phrases", _PLAIN)


def _find(word: str, objects: Sequence[str], *tables: Mapping[str, T]) -> T | None:
    numbers = f"{word} N" if objects and all(map(str.isdecimal, objects)) else word
    keys = (f"{word} {' + '.join(objects)}", numbers, word)
    return next((table[key] for table in tables for key in keys if key in table), None)


def _detail(book: Phrasebook, clause: Clause, called: Mapping[str, str]) -> str:
    phrase = _find(clause.name, clause.objects, book.clauses, _CLAUSES)
    plain = f"{called.get(clause.name, clause.name)} {{}}"
    return _fill(plain if phrase is None else phrase, clause.objects, called)


def _fill(phrase: str, objects: Sequence[str], called: Mapping[str, str]) -> str:
    named = [called.get(each, each) for each in objects if each != UNNAMED]
    if unseen := len(objects) - len(named):
        named.append("an unseen card" if unseen == 1 else counted(unseen, "unseen card"))
    joined = " and ".join(filter(None, (", ".join(named[:-1]), *named[-1:])))
    return phrase.replace("{}", joined).strip()
