"""What is taken for the answer to a question that the table passed over."""

from msgspec.structs import replace

from tablejudge.judge.kernel.base import implied
from tablejudge.judge.kernel.facts import Audience
from tablejudge.judge.kernel.ids import EntryNumber
from tablejudge.judge.kernel.records import Record, stored
from tablejudge.judge.kernel.table import Table

from ...model import queries
from ...model.instructions import OF_EFFECTS, Question, QuestionKind, Reply
from ...objects import amounts, restrictions
from . import card_choices

_DECLINED = {
    QuestionKind.DEFEND: "{seat} declared no defenders",
    QuestionKind.MAY: "{seat} declined the effect of {offer}",
}


@stored("PassedOver")
class PassedOver(Record, frozen=True):
    """A question whose answer the latest lines assumed. The real answer may still be given."""

    entry: EntryNumber
    turn: int
    asked: Question

    def audience(self) -> Audience:
        return (self.asked.seat,)


def pass_over(t: Table, asked: Question) -> Reply:
    if implied(t) and asked.kind in OF_EFFECTS:
        kept = replace(asked, todo=asked.todo[:1])
        t.put(PassedOver(t.entry, queries.flow(t).turn, kept))
    return reply(t, asked, unreported=implied(t))


def reply(t: Table, asked: Question, *, unreported: bool = False) -> Reply:
    """The answer to assume for a question that nobody answered.

    `unreported` means that the seat did not even pass, and only a later line implies an answer.
    """
    if asked.kind is QuestionKind.CARDS:
        return card_choices.assumed_cards(t, asked, unreported)
    if asked.kind is QuestionKind.TARGET:
        return card_choices.assumed_target(t, asked, unreported)
    if asked.kind is QuestionKind.NAME or asked.doubtful:
        if t.setup.dealt:
            card_choices.must_answer(t, asked)
        taken = f"{asked.words[0]} was taken" if asked.words else "it did nothing"
        told = f"{asked.seat} chooses {asked.text}; {taken}"
        if asked.words and asked.text.startswith("who "):
            told = f"It was not said {asked.text}, so the record has {asked.words[0]}"
        t.unverified(f"{told}. Insert a `choose` line.")
    if asked.kind is QuestionKind.DEFEND and (link := queries.active_link(t)):
        for each in restrictions.requiring(t, link, "defend"):
            if amounts.amount(t, each.grant.amount, each.context):
                name = each.context.name
                t.unverified(f"{name} requires an equipment to defend, if there is one.")
    if asked.kind is QuestionKind.ROLL:
        t.unverified(f"Nobody gave {asked.text}, so it did nothing. Insert a `choose` line.")
    elif asked.kind is QuestionKind.WORD and t.setup.dealt and "top" in asked.words:
        card_choices.must_answer(t, asked)
    elif asked.kind is QuestionKind.WORD:
        return Reply(
            word="" if "top" in asked.words else asked.words[0], words=asked.words[: asked.least]
        )
    elif asked.kind in _DECLINED and not asked.expected:
        t.aside(_DECLINED[asked.kind].format(seat=asked.seat, offer=asked.offer))
        if unreported and asked.kind is QuestionKind.MAY:
            line = f"use {asked.offer}"
            do = asked.text.partition("whether to ")[2] or line
            card_choices.assume_declined(t, asked, f"declined {asked.offer}", do, line)
    return Reply(yes=asked.expected)
