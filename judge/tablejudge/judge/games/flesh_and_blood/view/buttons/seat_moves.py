"""A seat's buttons at a table, where its hand is unknown and so its plays cannot be listed."""

from dataclasses import replace

from tablejudge.judge.kernel.aids.suggestions import Move
from tablejudge.judge.kernel.declaration import UNNAMED
from tablejudge.judge.kernel.table import Table

from ...model import queries
from ...model.instructions import QuestionKind
from ...model.records import Step
from ...turn import results
from . import next_moves

_TIMINGS = ("action", "instant", "attack reaction", "defense reaction")


def moves(t: Table, seat: str) -> tuple[Move, ...]:
    if results.stopped(t):
        return ()
    flow, asked = queries.flow(t), queries.question(t)
    if asked and asked.seat == seat and asked.kind is not QuestionKind.DEFEND:
        named = Move("Name the card…", f"{seat} choose ", "card", seat=seat)
        if asked.kind is QuestionKind.ARSENAL:
            return Move("Arsenal a card, face down", f"{seat} choose {UNNAMED}", likely=True), named
        return (named,) if asked.kind in (QuestionKind.CARDS, QuestionKind.NAME) else ()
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
