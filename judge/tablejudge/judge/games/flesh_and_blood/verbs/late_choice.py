"""A choice that comes just after the line that implied its default goes in before that line."""

from collections.abc import Callable

from tablejudge.judge.kernel.base import implied
from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.ids import EntryNumber
from tablejudge.judge.kernel.table import Table

from ..cards.card import card_of
from ..model import queries
from ..model.instructions import Question, QuestionKind
from . import choose, manual_effects
from .reading import card_names, passes
from .reading.default_answers import PassedOver

_ONLY_PASS = ("resolve", "close", "end", "pass")


def forget(t: Table, d: Declaration) -> None:
    """Forget the questions that were passed over, once somebody has done more than pass.

    From then on, answering one of them needs `judge insert`.
    """
    for each in t.all(PassedOver):
        if d.verb not in _ONLY_PASS or each.turn < queries.flow(t).turn - 1:
            t.drop(each)


def backdate(t: Table, d: Declaration) -> tuple[EntryNumber, Declaration] | None:
    passed = [each for each in t.all(PassedOver) if each.asked.seat == d.actor]
    if not (passed and d.objects and implied(t)) or d.has("respond"):
        return None
    if d.verb == "choose" and manual_effects.may_ask(t):
        return None  # It may answer that text instead, and is marked as doing so.
    answers = _answers(t, d, passed)
    late = [each for each in passed if answers(each.asked)]
    if not late:
        return None

    def is_still_to_come() -> bool:
        asked = queries.question(t)
        # Any card answers these two kinds, so they would swallow every late choice.
        return (
            asked is not None
            and asked.kind not in (QuestionKind.ARSENAL, QuestionKind.BOTTOM)
            and answers(asked)
        )

    same_turn = late[-1].turn == queries.flow(t).turn
    if passes.pass_until(t, is_still_to_come, into_end=same_turn):
        return None
    return late[-1].entry, d


def _answers(t: Table, d: Declaration, passed: list[PassedOver]) -> Callable[[Question], bool]:
    if d.verb == "choose":
        return lambda asked: choose.is_answered_by(t, asked, d)
    keys = [key for each in passed for key in choose.offering(t, each.asked, d.actor)]
    known = [t.state.definitions[key] for key in keys if key in t.state.definitions]
    card = card_of(card_names.read_in_play(t, card_names.split_copy(d.objects[0])[0], known))
    # For a permanent that is still there to be activated, that is what the line means.
    usable = card.activations and card_names.copies(t, queries.permanents(t, d.actor), card.key)
    return lambda asked: not usable and card.key in choose.offering(t, asked, d.actor)
