"""A seat's buttons at a table, where its hand is unknown and so its plays cannot be listed."""

from collections.abc import Iterator
from dataclasses import replace

from tablejudge.judge.kernel.aids.suggestions import Move
from tablejudge.judge.kernel.declaration import UNNAMED
from tablejudge.judge.kernel.table import Table

from ... import abilities as v
from ...cards.card import COLOURS
from ...model import queries
from ...model.instructions import Question, QuestionKind
from ...model.records import Step
from ...turn import results
from . import next_moves

_TIMINGS = ("action", "instant", "attack reaction", "defense reaction")
_INTO_DECK = ("deck", "top", "bottom", "top or bottom", "fifth")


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
        *([_block(t, seat)] if asked and asked.seat == seat else []),
        replace(play, clauses=next_moves.ORIGINS),
        *(replace(each, label=f"Attack with {each.label}", likely=True) for each in attacks),
        *(replace(each, label=f"Use {each.label}") for each in others),
    )


def _block(t: Table, seat: str) -> Move:
    """Each choice is one defender. A line joins as many as there are."""
    lead = f"{seat} defend "
    numbers = (Move(f"Block {each}", f"{lead}{each}") for each in next_moves.BLOCKS)
    choices = (*numbers, *next_moves.defenders(t, seat, lead))
    return Move("Block…", lead, "card", choices=choices, seat=seat, likely=True)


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
            is_held = set(asked.pick.group.zones) <= {"hand", "arsenal"} and asked.pick.group.zones
            if not (is_held and 0 < asked.least == asked.most):
                yield from (Move("Yes", lead + "yes", likely=True), named)
                return
            yield Move("Yes", lead + " + ".join([UNNAMED] * asked.most), likely=True)
            if asked.most == 1 and not _stays_hidden(asked):
                yield replace(named, label="Yes, and name the card…")
        case QuestionKind.MAY if not asked.most:
            yield Move("Yes", lead + "yes", likely=True)
            for colour in COLOURS if asked.pay else ():
                yield Move(f"Yes, pitching {colour}", f"{lead}yes; pitch {colour}")


def _stays_hidden(asked: Question) -> bool:
    """Whether the offer takes any card, and puts it straight where nobody else sees it."""
    offer = asked.todo[0]
    then = offer.effects[1:2] if isinstance(offer, v.May) else ()
    takes_any = asked.pick is not None and asked.pick.group.kind == v.ANY_CARD
    return takes_any and any(isinstance(each, v.Send) and each.to in _INTO_DECK for each in then)
