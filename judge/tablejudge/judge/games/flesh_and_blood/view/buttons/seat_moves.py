"""A seat's buttons at a table, where its hand is unknown and so its plays cannot be listed."""

from collections.abc import Iterator
from dataclasses import replace

from tablejudge.judge.kernel.aids.suggestions import Move
from tablejudge.judge.kernel.declaration import UNNAMED
from tablejudge.judge.kernel.table import Table

from ...cards.card import COLOURS
from ...model import queries
from ...model.instructions import Question, QuestionKind
from ...model.records import Step
from ...turn import results
from . import next_moves

_TIMINGS = ("action", "instant", "attack reaction", "defense reaction")


def moves(t: Table, seat: str) -> tuple[Move, ...]:
    if results.stopped(t):
        return ()
    flow, asked = queries.flow(t), queries.question(t)
    if asked and asked.seat == seat and asked.kind is not QuestionKind.DEFEND:
        return tuple(_answers(asked))
    attacks = next_moves.uses(t, seat, attacking=True)[:2]
    others = next_moves.uses(t, seat, timings=_TIMINGS)
    link, likely = queries.active_link(t), ""
    if link and flow.step in (Step.ATTACK, Step.DEFEND, Step.REACTION):
        likely = "attack reaction" if seat == link.seat else "defense reaction"
    ways = [*attacks, *others]
    play = next_moves.play(t, "Play a card…", seat, likely, lambda _: True, ways)
    return (
        replace(play, clauses=next_moves.ORIGINS),
        *(replace(each, label=f"Attack with {each.label}", likely=True) for each in attacks),
        *(replace(each, label=f"Use {each.label}") for each in others),
    )


def _answers(asked: Question) -> Iterator[Move]:
    """The answers that take a card from the unknown hand."""
    lead = f"{asked.seat} choose "
    named = Move("Name the card…", lead, "card", seat=asked.seat)
    match asked.kind:
        case QuestionKind.ARSENAL:
            yield from (Move("Arsenal a card, face down", lead + UNNAMED, likely=True), named)
        case QuestionKind.CARDS | QuestionKind.NAME:
            yield named
        case QuestionKind.MAY if asked.pick:
            yield from (Move("Yes", lead + "yes", likely=True), named)
        case QuestionKind.MAY if not asked.most:
            yield Move("Yes", lead + "yes", likely=True)
            for colour in COLOURS if asked.pay else ():
                yield Move(f"Yes, pitching {colour}", f"{lead}yes; pitch {colour}")
