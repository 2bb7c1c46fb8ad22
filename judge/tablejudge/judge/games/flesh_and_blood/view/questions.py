"""An effect's question as its seat reads it: what is asked, and what the answer will do."""

import re

from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..model.instructions import Proposal, Question, QuestionKind

_FATES = {
    "discard": "to discard",
    "destroy": "to destroy",
    "banished": "to banish",
    "charge": "to charge",
    "arsenal": "to put into arsenal",
    "top": "to put on top of the deck",
    "bottom": "to put on the bottom of the deck",
}
# A card prints only the keyword, which does not say what a yes gives up.
_KEYWORDS = {
    "arcane barrier": "Pay {pay} to prevent that much arcane damage.",
    "spellvoid": "Destroy it to prevent arcane damage.",
    "quell": "Pay {pay} to prevent that much damage. It is then destroyed in the end phase.",
    "crank": "Remove a steam counter from it to gain an action point.",
    "reload": "Put a card from your hand face down into your empty arsenal.",
    "retrieve": "Pay {r} to equip it.",
}


def intimidates(asked: Question) -> bool:
    return any(isinstance(each, v.Intimidate) for each in asked.todo[:1])


def worded(t: Table, asked: Question) -> str:
    """The question, with the rows of its card that may have asked it."""
    name = asked.offer or asked.context.name
    if intimidates(asked):
        return (
            f"{name} intimidates you. Banish a random card from your hand, face down."
            " It comes back in the end phase."
        )
    card = t.state.definitions.get(name)
    if not card or name not in asked.text:
        return ""
    text = dict(card.traits).get("text", "").replace("**", "")
    rows = [each.strip() for each in text.splitlines() if each.strip()]
    if asked.kind is QuestionKind.MAY:
        return _offer(asked, name, rows)
    question = asked.text.replace(f" for {name}", f"{_fate(asked)} for {name}")
    question = question.replace("which of the top 1 card go", "whether the top card goes")
    # A row that is only a keyword, such as Go again, asks nothing.
    return f"{asked.seat} chooses {question}.{_quoted([e for e in rows if re.search('[.:]', e)])}"


def _offer(asked: Question, name: str, rows: list[str]) -> str:
    is_replacing = any(isinstance(each, Proposal) for each in asked.todo[:1])
    own = "crank" if is_replacing and "Crank" in rows else ""
    keyword = next((each for each in _KEYWORDS if f"the {each} of" in asked.text), own)
    if keyword:
        pay = "{r}" * asked.pay or "any number of {r}"
        return f"Use the {keyword} of {name}? {_KEYWORDS[keyword].replace('{pay}', pay)}"
    rows = [e for e in rows if re.search(r"(?i)\b(may|unless|reload)\b", e)] or rows
    told = " ".join(rows).casefold()
    meanings = (f" {e.capitalize()}: {_KEYWORDS[e]}" for e in ("reload", "retrieve") if e in told)
    # "Use it?" would leave open whether a yes pays, or takes what comes of not paying.
    is_a_way_out = asked.pay and re.search(r"unless|if (they|you) don't", told)
    question = f"Pay {'{r}' * asked.pay} for {name}?" if is_a_way_out else f"Use {name}?"
    return question + _quoted(rows) + "".join(meanings)


def _fate(asked: Question) -> str:
    match asked.todo[:2]:
        case (v.Pick(), v.Send("picked", to)) if to in _FATES:
            return f" {_FATES[to]}"
    return ""


def _quoted(rows: list[str]) -> str:
    return f" “{' '.join(rows)}”" if rows else ""
