"""The lines about the log itself, which every game has, and who may declare what."""

from tablejudge.judge.kernel.declaration import JUDGE, Declaration
from tablejudge.judge.kernel.entry import Recorder, Role
from tablejudge.judge.kernel.judging import NONCE
from tablejudge.judge.kernel.sheet import Sheet, Speaker, Verb

_TABLE, _JUDGE = Speaker.TABLE, Speaker.JUDGE

UNDO = Verb("undo", _TABLE, "undo", "Take back the last standing declaration.")
REWIND = Verb("rewind", _JUDGE, "judge rewind REF", "Go back to just before an entry.")
AMEND = Verb("amend", _JUDGE, "judge amend REF: LINE", "Replace an entry, keeping the later ones.")
INSERT = Verb("insert", _JUDGE, "judge insert REF: LINE", "Add a missed line before an entry.")
STRIKE = Verb("strike", _JUDGE, "judge strike REF", "Take an entry out, keeping the later ones.")
AMENDING = (AMEND, INSERT, STRIKE)

QUESTIONS = (
    Verb("show", _TABLE, "show SEAT VALUE | show SEAT ZONE [CARD]", "A number, or a count."),
    Verb(
        "show", _TABLE, "show winner | show first illegal", "The result; the first illegal entry."
    ),
    Verb("why", _TABLE, "why SEAT VALUE", "Each change to a value, with its entry and arithmetic."),
)


class NotPermittedError(Exception):
    """The caller's role does not allow this. Nothing is logged."""


def of(sheet: Sheet) -> tuple[Verb, ...]:
    return (*sheet.verbs, NONCE, UNDO, REWIND, *AMENDING, *QUESTIONS, *sheet.questions)


def is_question(verb: Verb) -> bool:
    return verb.speaker is _TABLE and verb.name in ("show", "why")


def check_authority(who: Recorder, declaration: Declaration, verb: Verb) -> None:
    if who.role is Role.SEAT and declaration.actor != who.seat and verb is not UNDO:
        raise NotPermittedError(
            f"Seat {who.seat} declares only its own plays, so the line must begin with {who.seat}."
        )
    if who.role is Role.SCRIBE and declaration.actor == JUDGE and verb not in AMENDING:
        raise NotPermittedError(f"`judge {verb.name}` needs a judge's token, not a scribe's.")
