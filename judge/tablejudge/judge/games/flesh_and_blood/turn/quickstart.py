"""`rules: quickstart`: the publisher's introductory game, which has no stack and no priority."""

from tablejudge.judge.kernel.facts import Created, Moved
from tablejudge.judge.kernel.state import split_key
from tablejudge.judge.kernel.table import Table

from ..cards.card import Card
from ..model import queries
from ..model.records import Step
from ..objects import doubts

NAME = "quickstart"
RULE = "Quickstart"
NO_EQUIPMENT = "The Quickstart game is played without equipment."


def applies(t: Table) -> bool:
    return t.setup.rules == NAME


def sets_aside(t: Table, card: Card) -> bool:
    return applies(t) and "equipment" in card.types and "weapon" not in card.types


def check_equipment(t: Table) -> None:
    """Flag any equipment that the line has set or assumed, since this game has none."""
    for fact in t.facts() if applies(t) else ():
        if isinstance(fact, Created | Moved) and split_key(fact.zone)[1] == "arena":
            card = queries.card(t, fact.thing)
            if card and sets_aside(t, card):
                t.illegal(NO_EQUIPMENT, RULE)


def acts_alone(t: Table) -> bool:
    """Outside the reactions only the turn player acts, so one pass ends a step."""
    return t.setup.rules == NAME and queries.flow(t).step is not Step.REACTION


def moves_on(t: Table, step: Step) -> bool:
    """Whether a step that would give priority has nothing for anyone to do."""
    if t.setup.rules != NAME:
        return False
    if step is Step.ATTACK:
        # The attacker may use the attack's effects now, and manual ones need lines of their own.
        return t.setup.dealt and not doubts.at_work(t)
    if step is Step.RESOLUTION:
        seat = queries.flow(t).seat
        return not t.value(seat, "actions") and not doubts.of_seat(t, seat, "actions")
    return step in (Step.DEFEND, Step.DAMAGE)
