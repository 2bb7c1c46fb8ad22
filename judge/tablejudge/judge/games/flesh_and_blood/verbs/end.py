"""`pass`, `resolve`, `close` and `end`: lines that only move the game on."""

from collections.abc import Sequence

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.declaration import UNNAMED, Declaration, number
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import counted

from ..model import defaults, queries
from ..model.instructions import Question, QuestionKind, Reply
from ..model.match_records import Time
from ..model.records import Step
from ..objects import characteristics, doubts
from ..turn import phases, priority, results
from .reading import card_names, default_answers, passes


def pass_(t: Table, d: Declaration) -> None:
    seat = d.actor

    def may_pass() -> bool:
        flow = queries.flow(t)
        return (flow.asking or flow.priority) == seat and flow.step is not Step.OPENING

    if not passes.seek(t, may_pass):
        flow = queries.flow(t)
        t.refuse(
            f"The game is waiting for {flow.asking or flow.priority}, not {seat}.", "CR 1.11.4"
        )
    passes.declared(t, f"{seat} passed", "CR 1.11.4")
    if asked := queries.question(t):
        priority.resume(t, asked, default_answers.reply(t, asked))
    else:
        priority.pass_priority(t)


def resolve(t: Table, _: Declaration) -> None:
    steps = (Step.ACTION, Step.RESOLUTION)
    passes.pass_until(t, lambda: passes.settled(t) and queries.flow(t).step in steps)


def close(t: Table, _: Declaration) -> None:
    passes.pass_until(t, lambda: passes.settled(t) and queries.flow(t).step is Step.ACTION)


def end(t: Table, d: Declaration) -> None:
    seat, flow = d.actor, queries.flow(t)
    if flow.seat != seat:
        t.refuse(f"It is {flow.seat}'s turn, so {seat} cannot end it.", "CR 4.3.4")
    if t.own_seat:
        _offer_to_end(t, d)
        return
    while queries.flow(t).turn == flow.turn and not results.stopped(t):
        asked = queries.question(t)
        if asked and asked.seat == seat and (reply := _end_phase_reply(t, d, asked)):
            priority.resume(t, asked, reply)
        elif asked and asked.kind is QuestionKind.ARSENAL and not (d.clauses or t.all(Time)):
            priority.resume(t, asked, Reply(), unasked=(QuestionKind.BOTTOM, QuestionKind.REFILL))
        else:
            passes.pass_round(t)
    unused = [each.name for each in d.clauses if not t.line.full().has(each.name)]
    if unused and not results.stopped(t):
        t.refuse(f"`; {unused[0]}` has nothing to apply to in this end phase.", "CR 4.4.3")


def _offer_to_end(t: Table, d: Declaration) -> None:
    """A seat cannot pass for its opponent, so for it `end` is one pass."""
    passes.open_turn(t)
    if d.clauses or not passes.settled(t) or queries.flow(t).step is not Step.ACTION:
        t.refuse("A seat ends its turn by passing, and is then asked for arsenal and pitch order.")
    t.line.verb = "pass"
    pass_(t, d)


def _end_phase_reply(t: Table, d: Declaration, asked: Question) -> Reply | None:
    if asked.kind is QuestionKind.ARSENAL and d.has("arsenal"):
        return arsenal(t, asked, d.single("arsenal") if d.clause("arsenal") else UNNAMED, "arsenal")
    if asked.kind is QuestionKind.BOTTOM and d.has("bottom"):
        return pitch_order(t, asked, d.clause("bottom"), "bottom")
    if asked.kind is QuestionKind.REFILL and d.has("draw"):
        drawn, due = number(d.single("draw"), "The cards drawn", 99), phases.cards_due(t, d.actor)
        t.line.say("draw", str(drawn))
        if drawn != due:
            defaults.of_zone(t, d.actor, "hand")
            message = f"{d.actor} drew {counted(drawn, 'card')} instead of {due}."
            doubts.unless_allowed(t, message, "CR 4.4.3f", d.actor, ("intellect", "hand"))
        return Reply(yes=True, number=drawn)
    return None


def arsenal(t: Table, asked: Question, text: str, clause: str) -> Reply:
    seat = asked.seat
    if text == UNNAMED and t.setup.dealt:
        raise UnreadableError("In a dealt match, name the card for the arsenal. It stays secret.")
    definition = None if text == UNNAMED else card_names.read_among(t, text, t.zone(seat, "hand"))
    t.line.confide(clause, definition.key if definition else UNNAMED, (seat,))
    if not characteristics.arsenal_room(t, seat):
        doubts.unless_allowed(t, f"{seat}'s arsenal is not empty.", "CR 4.4.3b", seat, ("arsenal",))
    return Reply(cards=(knowledge.take(t, seat, "hand", definition),))


def pitch_order(t: Table, asked: Question, texts: Sequence[str], clause: str) -> Reply:
    """The first card named goes under the deck first, so it is drawn first."""
    seat, pitched = asked.seat, t.zone(asked.seat, "pitch")
    if len(texts) != len(pitched):
        raise UnreadableError(f"Give the order of all {counted(len(pitched), 'pitched card')}.")
    known = card_names.known_in(t, seat, "pitch")
    definitions = [None if text == UNNAMED else t.read_card(text, known) for text in texts]
    placed: dict[int, ObjectId] = {}
    for place, definition in enumerate(definitions):
        t.line.confide(clause, definition.key if definition else UNNAMED, (seat,))
        if definition:
            rest = [each for each in pitched if each not in placed.values()]
            found = knowledge.find(t, rest, definition)
            if found is None:
                raise UnreadableError(f"{seat}'s pitch zone has no further {definition.key}.")
            placed[place] = found
    rest = [each for each in pitched if each not in placed.values()]
    if len(rest) > 1 and t.setup.dealt:
        raise UnreadableError("In a dealt match, name the cards. Their order stays secret.")
    order = tuple(placed.get(place) or rest.pop(0) for place in range(len(pitched)))
    return Reply(cards=order, unsure=tuple(set(order) - set(placed.values())))
