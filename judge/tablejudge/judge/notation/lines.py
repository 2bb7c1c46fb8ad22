"""One line of notation. Input is loose and output is canonical."""

import re
from collections.abc import Sequence

from tablejudge.judge.kernel.declaration import JUDGE, Clause, Declaration
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.names import fold, one_of
from tablejudge.judge.kernel.sheet import Speaker, Verb

REASON = "reason"
NESTED = "line"
"""The clause that holds the line after the colon of `judge amend REF: LINE` and its like."""
BETWEEN_LINES = " / "
"""It joins the lines of one reading of table talk, so that they can be sent back as one text."""

_LABEL = re.compile(r"\[([^\]]*)\] ?")
_LABEL_TEXT = re.compile(r"(?!\d+$)[\w-]{1,40}")
_AMEND_OR_INSERT = re.compile(
    r"(judge (?:amend|insert) [^:;]*): ?(.*?)(; ?reason\b.*)?", re.IGNORECASE
)
_PROPOSAL = re.compile(r"(judge propose) ?: ?(.*)", re.IGNORECASE)
_TAIL = re.compile(r"; ?(reason|text)\b", re.IGNORECASE)
_HEADER = re.compile(
    r"(game|policy|cards|rules|seed|deal|level|(seat|deck|option|file|data) [^:;]+?) ?:", re.I
)


def tidy(text: str) -> str:
    """Single spaces, no control characters and no comment."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() else " " for c in text)
    text = " ".join(text.split())
    if "#" not in text:
        return text
    tail = _TAIL.search(text)
    if tail and "#" not in text[: tail.end()]:
        # Free text may say "table #4", so there a comment's `#` stands apart.
        return text[: tail.end()] + re.sub(r" #([ =!].*)?$", "", text[tail.end() :])
    return text.partition("#")[0].rstrip()


def is_header(text: str) -> bool:
    return bool(_HEADER.match(text))


def split_headers(text: str) -> list[str]:
    """The header lines in an amend of the set-up, where ` | ` stands for a line break."""
    found: list[str] = []
    for part in text.split(" | "):
        if found and not is_header(part):
            found[-1] += f" | {part}"
        else:
            found.append(part)
    return found


def split_label(text: str) -> tuple[str, str]:
    """The label, if there is a sound one, and the rest of the tidied line."""
    text = tidy(text)
    found = text.startswith("[") and _LABEL.match(text)
    if found and _LABEL_TEXT.fullmatch(label := found[1].strip()):
        return label, text[found.end() :]
    return "", text


def parse(text: str, seats: Sequence[str], verbs: Sequence[Verb]) -> tuple[Declaration, Verb]:
    """Read a line that has been through `split_label`."""
    if text.startswith("["):
        raise UnreadableError("A label is one word in brackets, and not a number: `[kick]`.")
    if is_header(text):
        raise UnreadableError(
            "A header line belongs at the start. To correct one, type `judge amend setup: LINE`."
        )
    nested: tuple[Clause, ...] = ()
    if nesting := _AMEND_OR_INSERT.fullmatch(text):
        text, nested = nesting[1] + (nesting[3] or ""), (Clause(NESTED, (nesting[2].strip(),)),)
    elif nesting := _PROPOSAL.fullmatch(text):  # A reason is the proposed line's own.
        text, nested = nesting[1], (Clause(NESTED, (nesting[2],)),)
    head, *rest = _parts(text)
    first, objects = _split_word(head)
    actor = _actor(first, seats)
    word, objects = _split_word(objects) if actor else (first, objects)
    verb = _verb(actor, word, seats, verbs)
    clauses = [_clause(each, verb, seats) for each in rest if each]
    return Declaration(actor, verb.name, objects, (*nested, *clauses)), verb


def _parts(text: str) -> list[tuple[str, ...]]:
    """The objects between each `;` and the next. Free text is one object."""
    tail = _TAIL.search(text)
    parts = (text[: tail.start()] if tail else text).split(";")
    found = [tuple(filter(None, map(str.strip, part.split("+")))) for part in parts]
    return [*found, (text[tail.start(1) :].strip(),)] if tail else found


def _actor(word: str, seats: Sequence[str]) -> str:
    if word in seats:
        return word
    return next((each for each in (*seats, JUDGE) if fold(each) == fold(word)), "")


def _split_word(objects: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    word, _, rest = (objects[0] if objects else "").partition(" ")
    return word, (rest, *objects[1:]) if rest else objects[1:]


def _verb(actor: str, word: str, seats: Sequence[str], verbs: Sequence[Verb]) -> Verb:
    speaker = Speaker.JUDGE if actor == JUDGE else Speaker.SEAT if actor else Speaker.TABLE
    wanted = word.casefold()
    for verb in verbs:
        if (verb.name == wanted or wanted in verb.aliases) and verb.speaker is speaker:
            return verb
    own = {name: v for v in verbs if v.speaker is speaker for name in (v.name, *v.aliases)}
    if not word:
        raise UnreadableError(f"{actor or 'The line'} needs a verb, such as `{next(iter(own))}`.")
    if other := next((v for v in verbs if word.casefold() in (v.name, *v.aliases)), None):
        raise UnreadableError(f"The form is `{other.usage}`.")
    if actor:
        return own[one_of(word, own, "a verb")]
    return own[one_of(word, [*seats, JUDGE, *own], "a seat or a verb")]


def _clause(part: tuple[str, ...], verb: Verb, seats: Sequence[str]) -> Clause:
    word, objects = _split_word(part)
    names = (*(seats if verb.seat_clauses else ()), *clauses_of(verb))
    return Clause(one_of(word, names, f"a clause of `{verb.name}`"), objects)


def clauses_of(verb: Verb) -> tuple[str, ...]:
    return (*verb.clauses, REASON) if verb.speaker is Speaker.JUDGE else verb.clauses


def write(declaration: Declaration, label: str = "") -> str:
    head = (f"[{label}]" if label else "", declaration.actor, declaration.verb)
    text = " ".join(filter(None, (*head, " + ".join(declaration.objects))))
    if not declaration.clauses:
        return text
    if declaration.has(NESTED):
        text += f": {declaration.single(NESTED)}"
    for clause in declaration.clauses:
        if clause.name != NESTED:
            text += f"; {clause.name} {' + '.join(clause.objects)}".rstrip()
    return text
