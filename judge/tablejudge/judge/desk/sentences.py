"""Lines in plain words: as a sentence of the log, and as the label of an option."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

from tablejudge.judge.desk import registry
from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel.aids.phrases import SUMMARY, Phrasebook
from tablejudge.judge.kernel.declaration import JUDGE, UNNAMED, Clause, Declaration
from tablejudge.judge.kernel.ids import NO_ENTRY, EntryNumber
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import counted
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
    "first": ("Let {} go first", "let {} go first"),
    "nonce": ("Cut the deck", "cut the deck"),
    "penalty": ("Give a penalty: {}", "gave a penalty: {}"),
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
    who = "A judge" if said.actor == JUDGE else called.get(said.actor, "The table")
    order, phrase = _verb(book, said)
    if said.has(book.asking):
        phrase = f"asked to {order[:1].lower()}{order[1:]}"
    details = (_detail(book, each, called) for each in said.clauses if each.name != book.asking)
    return f"{who} {', '.join(filter(None, (_fill(phrase, said.objects, called), *details)))}."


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
    keys = (f"{word} {' + '.join(objects)}", word)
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
