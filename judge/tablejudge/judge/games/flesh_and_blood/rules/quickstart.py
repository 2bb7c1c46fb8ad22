"""`rules: quickstart`: the publisher's introductory game, which has no stack and no priority."""

from tablejudge.judge.kernel.table import Table

from . import board, manual
from .records import Step

NAME = "quickstart"
RULE = "Quickstart"


def applies(t: Table) -> bool:
    return t.setup.rules == NAME


def acts_alone(t: Table) -> bool:
    """Outside the reactions only the turn player acts, so one pass ends a step."""
    return applies(t) and board.flow(t).step is not Step.REACTION


def moves_on(t: Table, step: Step) -> bool:
    """Whether a step that would give priority has nothing for anyone to do."""
    if not applies(t):
        return False
    if step is Step.ATTACK:
        # The attacker may use the attack's effects now, and manual ones need lines of their own.
        return t.setup.dealt and not manual.in_play(t)
    if step is Step.RESOLUTION:
        return not t.value(board.flow(t).seat, "actions") and not manual.in_play(t, manual.ACTIONS)
    return step in (Step.DEFEND, Step.DAMAGE)
