"""What is taken for the answer to a question that the table passed over."""

from tablejudge.judge.kernel.facts import EVERYONE
from tablejudge.judge.kernel.table import Table

from ..rules import board, conditions, picks, targets
from ..rules.records import Question, Reply
from ..text import vocabulary as v
from . import naming

_DECLINED = {
    "defend": "{seat} declared no defenders",
    "may": "{seat} did not use {offer}",
}


def reply(t: Table, asked: Question) -> Reply:
    if asked.kind == "cards" and asked.pick:
        return Reply(cards=tuple(_cards(t, asked, asked.pick)))
    if asked.kind == "target" and (aimed := targets.on_offer(asked)):
        t.unverified(f"Nobody gave {asked.text}, so the first was taken. Insert a `choose` line.")
        return Reply(yes=True, cards=targets.sensible(t, aimed, asked.seat)[:1])
    if asked.kind == "roll":
        t.unverified(f"Nobody gave {asked.text}, so it did nothing. Insert a `choose` line.")
    elif asked.kind == "word" and t.setup.dealt and "top" in asked.words:
        _must_answer(t, asked)
    elif asked.kind == "word":
        return Reply(word="" if "top" in asked.words else asked.words[0])
    elif asked.kind in _DECLINED and not asked.expected:
        t.aside(_DECLINED[asked.kind].format(seat=asked.seat, offer=asked.offer))
    return Reply(yes=asked.expected)


def _must_answer(t: Table, asked: Question) -> None:
    t.refuse(f"{asked.seat} must first choose {asked.text}.", "CR 1.8.6")


def _cards(t: Table, asked: Question, pick: v.Pick) -> list[int]:
    for key in asked.context.hints if pick.zone == "arena" else ():
        card = board.named(t, key)
        if card.is_equipped and conditions.fits(card, pick.kind):
            naming.in_arena(t, asked.owner, t.state.definitions[key])
    offered = picks.candidates(t, asked.owner, pick)
    public = t.sheet.zone(pick.zone).audience(asked.owner) == EVERYONE
    if public and (hinted := _hinted(t, offered, asked.context.hints)):
        return hinted[: asked.most]
    # A search is taken to have found what it was made for.
    count = min(asked.most, 1) if pick.how == "search" and pick.least else asked.least
    open_choice = count < len(offered) and len({t.thing(each).card for each in offered}) > 1
    if t.setup.dealt and count and (open_choice or not public):
        _must_answer(t, asked)
    if public and count and open_choice:
        t.unverified(f"Nobody said which {asked.text}, so none was taken. Insert a `choose` line.")
        return []
    picked = picks.unnamed(t, asked.owner, pick, count, ())
    if picked and not public:
        t.aside(f"nobody named {asked.text}")
    if pick.how != "search" and None in (conditions.thing_fits(t, c, pick.kind) for c in picked):
        conditions.depends_on_unknown(t, asked.context.name)
    return picked


def _hinted(t: Table, offered: list[int], hints: tuple[str, ...]) -> list[int]:
    found: list[int] = []
    for key in hints:
        found += [each for each in offered if t.thing(each).card == key and each not in found][:1]
    return found
