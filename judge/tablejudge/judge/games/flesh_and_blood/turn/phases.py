"""The start and end of a turn (CR 4.2 to 4.4)."""

from itertools import product

from msgspec.structs import replace

from tablejudge.judge.kernel import knowledge, position
from tablejudge.judge.kernel.facts import Part, Shuffled
from tablejudge.judge.kernel.state import key
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import counted

from .. import abilities as v
from ..effects import assets, durations, equipment, moves, statuses, triggers
from ..model import defaults, penalties, queries, seating
from ..model.instructions import (
    Ask,
    Instruction,
    Question,
    QuestionKind,
    Reply,
    Resume,
    Task,
    TaskName,
)
from ..model.records import (
    Attack,
    Context,
    ContinuousEffect,
    Intimidated,
    Ordering,
    PastEvent,
    Shortfall,
    Status,
    Step,
    UnsureAction,
    Used,
)
from ..objects import amounts, characteristics, reads
from ..objects.history import Event
from . import quickstart, results, shared_zones


def before_the_game(t: Table, seat: str) -> v.Effects:
    """What a hero lets its seat do before drawing its opening hand (CR 4.1.5b)."""
    card = queries.card(t, queries.hero(t, seat))
    found = v.within(card.abilities if card else (), v.Triggered)
    return tuple(
        e for each in found if each.events[0].what == "start of game" for e in each.effects
    )


def draws_late(t: Table, seat: str) -> bool:
    """Whether the dealer holds back the seat's opening hand until such things are done."""
    return bool(before_the_game(t, seat) or (shared_zones.wanted(t) and not t.state.piles))


def begin_start_phase(t: Table) -> list[Instruction]:
    first: list[Instruction] = []
    if queries.flow(t).turn == 1:  # From the start, these follow from the hero and are no guess.
        for subject in (key(seat, name) for seat in t.seats for name in ("life", "hand")):
            position.stated(t, subject)
        for seat in queries.in_turn_order(t):
            for thing in t.zone(seat, "arena"):
                equipment.start_with(t, thing)
            if effects := before_the_game(t, seat):
                first += [Resume(queries.context_of(t, queries.hero(t, seat))), *effects]
        if t.setup.dealt and first:  # A seat searches its own deck, before any is shared.
            late = (seat for seat in queries.in_turn_order(t) if draws_late(t, seat))
            first += [
                Task(TaskName.SHARE_ZONES),
                *(Task(TaskName.OPENING_HAND, seat) for seat in late),
            ]
    queries.enter_step(t, Step.START)
    triggers.announce(t, Event("start of turn", queries.flow(t).seat))
    return first


def begin_action_phase(t: Table) -> None:
    queries.enter_step(t, Step.ACTION)
    triggers.announce(t, Event("action phase", queries.flow(t).seat))


def begin_end_phase(t: Table) -> list[Task]:
    queries.enter_step(t, Step.END)
    durations.end(t, lambda each: each.until == "action phase")
    _doubt_blood_debt(t, queries.flow(t).seat)
    triggers.announce(t, Event("end phase", queries.flow(t).seat))
    return [Task(TaskName.RETURN_INTIMIDATED)]


def _doubt_blood_debt(t: Table, seat: str) -> None:
    hero, debt = queries.card(t, queries.hero(t, seat)), v.Filter(keyword="blood debt")
    if hero and "shadow" in hero.types:
        amounts.amount(
            t, v.Count(v.Selector(debt, ("banished",), "you")), Context(seat, name=debt.keyword)
        )


def return_intimidated(t: Table) -> None:
    for record in t.all(Intimidated):
        t.because("intimidated cards returned", "CR 8.5.10")
        moves.move(t, record.card, "hand")


def end_of_turn_procedure(t: Table) -> list[Task]:
    queries.enter_step(t, Step.END_OF_TURN)
    seat = queries.flow(t).seat
    t.drop(*(each for each in t.all(Status) if each.name == "damage"))  # CR 4.4.3a
    if quickstart.applies(t):
        return [
            Task(TaskName.RETURN_PITCH, seat),
            Task(TaskName.FILL_ARSENAL, seat),
            Task(TaskName.REFILL, seat),
        ]
    pitch = [Task(TaskName.RETURN_PITCH, each) for each in queries.in_turn_order(t)]
    return [Task(TaskName.FILL_ARSENAL, seat), *pitch, Task(TaskName.REFILL, seat)]


def fill_arsenal(t: Table, seat: str, reply: Reply | None) -> None:
    if reply is None:
        possible = t.zone(seat, "hand") and characteristics.arsenal_room(t, seat)
        # At a table it is always asked, so that a card put there wrongly can be recorded.
        if possible or not t.setup.dealt:
            raise Ask(
                Question(seat, QuestionKind.ARSENAL, "a card for their arsenal, if any", most=1)
            )
        return
    for thing in reply.cards:
        t.because(f"{seat} put a card into arsenal", "CR 4.4.3b")
        moves.move(t, thing, "arsenal")


def return_pitch(t: Table, seat: str, reply: Reply | None) -> None:
    pitched = t.zone(seat, "pitch")
    if reply is None and len(pitched) > (1 if t.setup.dealt else 0):
        text = "the order in which their pitch goes under their deck"
        raise Ask(Question(seat, QuestionKind.BOTTOM, text, least=len(pitched), most=len(pitched)))
    if not pitched:
        return
    t.because(f"{seat}'s pitch went under the deck", "CR 4.4.3c")
    above = t.zone(seat, "deck")
    # They move in their public order and are rearranged unseen, since the order is hidden.
    for thing in pitched:
        moves.move(t, thing, "deck")
    if reply and reply.cards:
        t.emit(Shuffled(key(seat, "deck"), (*above, *reply.cards)))
        knowledge.blur(t, sorted(reply.unsure))
    elif not t.setup.dealt:
        knowledge.blur(t, pitched)


def cards_due(t: Table, seat: str) -> int:
    return _short_of(t, seat, characteristics.intellect(t, seat))


def _short_of(t: Table, seat: str, intellect: int) -> int:
    short = intellect - len(t.zone(seat, "hand"))
    return max(0, min(short, len(t.zone(seat, "deck"))))


def refill(t: Table, seat: str, reply: Reply | None) -> None:
    """Lose unspent points and draw up to intellect.

    At a table this first waits for an answer, so that a wrong draw can be reported.
    """
    if reply is None and not t.setup.dealt and not seating.is_out(t, seat):
        raise Ask(Question(seat, QuestionKind.REFILL, "to draw up"))
    for tapped in t.all(Status):
        if tapped.name == "tapped" and queries.controller(t, tapped.card) == seat:
            statuses.tap(t, tapped.card, False)  # CR 4.4.3d
    for each, value in product(t.seats, ("resources", "chi", "actions")):
        if unspent := t.value(each, value):
            t.because("unspent points were lost", "CR 4.4.3e")
            assets.gain(t, each, value, -unspent, "unspent")
    for each in queries.in_turn_order(t) if queries.flow(t).turn == 1 else (seat,):
        reads.refill(t, each)
        intellect = characteristics.intellect(t, each)
        told = reply and reply.yes and each == seat
        count = reply.number if reply and told else _short_of(t, each, intellect)
        if len(t.zone(each, "deck")) < intellect:
            defaults.of_zone(t, each, "deck")
        if count:
            defaults.settle(t, key(each, "hand"))
            t.because(f"{each} drew {counted(count, 'card')}", "CR 4.4.3f")
            assets.draw(t, each, count)
        penalties.drew_up(t, each)


def pass_turn(t: Table) -> None:
    flow = queries.flow(t)
    extra = _take_extra_turn(t)
    durations.end(t, lambda each: each.last_turn <= flow.turn)
    t.drop(*t.all(Used), *t.all(Ordering), *t.all(Shortfall), *t.all(PastEvent))
    t.drop(*t.all(UnsureAction))
    t.drop(*(each for each in t.all(Status) if each.name == "sharpened"))
    t.drop(*t.all(Attack)[:-1])  # The last is kept to answer `why link`.
    if not results.time_runs_out(t):
        open_turn(t, flow.turn + 1, flow.seat if extra else seating.left_of(t, flow.seat))


def _take_extra_turn(t: Table) -> bool:
    """Whether the turn player takes an extra turn (CR 4.0.3c).

    Effects end on numbered turns, so if there is one, those numbers are moved to fit.
    """
    flow, state = queries.flow(t), "due an extra turn"
    hero = queries.hero(t, flow.seat)
    if not (due := queries.status(t, hero, state)):
        return False
    queries.set_status(t, hero, state, due - 1)
    own = seating.turn_of(t, flow.seat, flow.turn, flow.seat)
    for each in t.all(ContinuousEffect):
        early = each.until.endswith("starts")
        if (
            each.until.startswith(("their", "your"))
            and (turn := each.last_turn + early) > flow.turn
        ):
            turn = flow.turn + 1 if turn == own else turn + 1
            t.put(replace(each, first_turn=each.first_turn and turn, last_turn=turn - early))
    return True


def open_turn(t: Table, turn: int, seat: str) -> None:
    """The action point is given at once: nothing can spend it before the action phase."""
    t.because(f"turn {turn} is {seat}'s", "CR 4.3.2")
    queries.change_flow(t, turn=turn, seat=seat, step=Step.OPENING, priority=seat, passes=0)
    t.set_value(seat, "actions", 1, Part(1, "the turn's action point", "CR 4.3.2"))
