"""The lines about the log and the match, which every game has, and who may declare what."""

from tablejudge.judge.kernel.declaration import JUDGE, Declaration
from tablejudge.judge.kernel.entry import Recorder, Role
from tablejudge.judge.kernel.match.referee import NONCE
from tablejudge.judge.kernel.mix import MIX
from tablejudge.judge.kernel.penalties import AWARD as AWARD
from tablejudge.judge.kernel.penalties import PENALTY as PENALTY
from tablejudge.judge.kernel.sheet import Sheet, Speaker, Verb

_SEAT, _TABLE, _JUDGE = Speaker.SEAT, Speaker.TABLE, Speaker.JUDGE

UNDO = Verb("undo", _TABLE, "undo", "Take back the last standing declaration.")
REWIND = Verb("rewind", _JUDGE, "judge rewind REF", "Go back to just before an entry.", ("repair",))
AMEND = Verb(
    "amend", _JUDGE, "judge amend REF: LINE", "Replace an entry or, at `setup`, a header line."
)
INSERT = Verb("insert", _JUDGE, "judge insert REF: LINE", "Add a missed line before an entry.")
STRIKE = Verb("strike", _JUDGE, "judge strike REF", "Take an entry out, keeping the later ones.")
AMEND_VERBS = (AMEND, INSERT, STRIKE)

DISPUTE = Verb(
    "dispute", _JUDGE, "judge dispute [REF]; to REF", "Pause play over these entries.", ("to",)
)
CALL = Verb("dispute", _SEAT, "SEAT dispute [REF]; to REF", "Call a judge. Play pauses.", ("to",))
STATEMENT = Verb(
    "statement", _SEAT, "SEAT statement; text TEXT", "Tell the judges what happened.", ("text",)
)
PROPOSE = Verb("propose", _JUDGE, "judge propose: LINE", "Add a fix or a penalty to the ruling.")
WITHDRAW = Verb("withdraw", _JUDGE, "judge withdraw", "Drop the proposed ruling.")
APPEAL = Verb(
    "appeal", _SEAT, "SEAT appeal; text TEXT", "Take the ruling to the head judge.", ("text",)
)
CONFIRM = Verb("confirm", _JUDGE, "judge confirm", "As the head judge, uphold the ruling.")
APPLY = Verb(
    "apply", _JUDGE, "judge apply; took M:SS", "Carry the ruling out, and play on.", ("took",)
)

TAKEBACK = Verb("takeback", _SEAT, "SEAT takeback [REF]", "Ask to go back to before an entry.")
ALLOW = Verb("allow", _SEAT, "SEAT allow [REQUEST]", "Agree to a take-back.")
DENY = Verb("deny", _SEAT, "SEAT deny [REQUEST]", "Refuse a take-back.")
JUDGE_ALLOW = Verb("allow", _JUDGE, "judge allow [REQUEST]", "Grant a take-back.")
JUDGE_DENY = Verb("deny", _JUDGE, "judge deny [REQUEST]", "Refuse a take-back.")
DROP = Verb("withdraw", _SEAT, "SEAT withdraw", "Drop your own take-back request or judge call.")

SIGN = Verb("sign", _SEAT, "SEAT sign", "Agree to the result. It is final once every seat has.")
JUDGE_SIGN = Verb("sign", _JUDGE, "judge sign", "Make the result final, and open its secrets.")
CLOCK = Verb("clock", _JUDGE, "judge clock MINUTES", "Start this table's own clock.")
EXTEND = Verb(
    "extend",
    _JUDGE,
    "judge extend M:SS; check",
    "Add time for a delay or a deck check.",
    ("check",),
)
PAD = Verb("pad", _TABLE, "pad SEAT -N | pad SEAT +N | pad SEAT N", "Mark the players' life pad.")
TAKE_PAD = Verb(
    "pad", _JUDGE, "judge pad [MARK]", "Take the life pad's totals, now or before that entry."
)

DESK = (
    *(DISPUTE, CALL, STATEMENT, PROPOSE, WITHDRAW, APPEAL, CONFIRM, APPLY),
    *(TAKEBACK, ALLOW, DENY, JUDGE_ALLOW, JUDGE_DENY, DROP),
    *(SIGN, JUDGE_SIGN, CLOCK, EXTEND, PAD, TAKE_PAD),
)
"""Lines about the match. They change no state, and no rewind takes them back."""

NO_NEWS = ("pass", "resolve", "see", "consent")
"""The plays that an audience need not be told of."""

QUESTIONS = (
    Verb("show", _TABLE, "show SEAT VALUE | show SEAT ZONE [CARD]", "A number, or a count."),
    Verb(
        "show", _TABLE, "show winner | show first illegal", "The result; the first illegal entry."
    ),
    Verb("why", _TABLE, "why SEAT VALUE", "Each change to a value, with its entry and arithmetic."),
)

_EVERY_GAME = (NONCE, UNDO, REWIND, *AMEND_VERBS, PENALTY, AWARD, MIX, *DESK, *QUESTIONS)


class NotPermittedError(Exception):
    """The caller's role does not allow this. Nothing is logged."""


def of(sheet: Sheet) -> tuple[Verb, ...]:
    return (*sheet.verbs, *_EVERY_GAME, *sheet.questions)


def is_question(verb: Verb) -> bool:
    return verb.speaker is _TABLE and verb.name in ("show", "why")


def says(declaration: Declaration | None, verb: Verb) -> bool:
    """Whether a stored line is of that verb. A seat's and a judge's may share a name."""
    return (
        declaration is not None
        and declaration.verb == verb.name
        and (declaration.actor == JUDGE) == (verb.speaker is _JUDGE)
    )


def is_lasting(declaration: Declaration | None, sheet: Sheet) -> bool:
    if declaration is None or declaration.actor != JUDGE:
        return False
    return any(verb.lasting and says(declaration, verb) for verb in (PENALTY, *sheet.verbs))


def check_authority(who: Recorder, declaration: Declaration, verb: Verb) -> None:
    if who.role is Role.SEAT and declaration.actor != who.seat and verb not in (UNDO, PAD):
        raise NotPermittedError(
            f"Seat {who.seat} declares only its own plays, so the line must begin with {who.seat}."
        )
    if who.role is Role.SCRIBE and declaration.actor == JUDGE and verb not in AMEND_VERBS:
        raise NotPermittedError(f"`judge {verb.name}` needs a judge's token, not a scribe's.")
    if who.role is Role.SCRIBE and verb is SIGN:
        raise NotPermittedError("A signature is final, so it takes that seat's token or a judge's.")
    if verb is CONFIRM and who.role is not Role.HEAD_JUDGE:
        raise NotPermittedError("`judge confirm` needs the head judge's token.")
