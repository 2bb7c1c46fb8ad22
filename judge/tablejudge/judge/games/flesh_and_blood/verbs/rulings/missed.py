"""`missed` and `judge trigger`: a trigger that the players did not carry out (PPG 2.3)."""

from msgspec.structs import replace

from tablejudge.judge.kernel.base import implied
from tablejudge.judge.kernel.declaration import Clause, Declaration, number
from tablejudge.judge.kernel.facts import Origin
from tablejudge.judge.kernel.ids import EntryNumber
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.wording import OBJECTS

from ...effects import triggers
from ...model import defaults, queries
from ...model.match_records import Fired, Missed, Missing
from ...model.records import Layer
from ...objects.history import Event
from ...turn import missed_triggers, priority, results
from ..reading import card_names, passes


def _card(t: Table, seat: str, text: str) -> str:
    keys = [each.card for each in t.all(Fired) if each.seat == seat]
    keys += [each.card for each in t.all(Missed)]
    known = [*(t.state.definitions[key] for key in keys), *card_names.at_work(t, seat)]
    return t.pin(card_names.read_in_play(t, text, known))


def _passes_over_it(t: Table, seat: str, card: str, *, stack_only: bool) -> bool:
    """Pass until the card's trigger has come and been missed, if it comes at all."""
    restore = t.savepoint()
    mark = t.put(Missing(seat, card, 1, queries.flow(t).turn))
    passes.pass_until(t, lambda: not t.get(Missing, mark.id) or (stack_only and passes.settled(t)))
    if t.get(Missing, mark.id):
        restore()
        return False
    return True


def _came_before(t: Table, seat: str, card: str) -> bool:
    """Miss a trigger of the start of the turn, which a position that begins later has skipped."""
    flow, before = queries.flow(t), t.all(Layer)
    if defaults.start(t).turn != flow.turn:
        return False
    restore = t.savepoint()
    triggers.announce(t, Event("start of turn", flow.seat), Event("action phase", flow.seat))
    layers = [
        each
        for each in t.all(Layer)
        if each not in before and each.context.seat == seat
        if card in missed_triggers.names(t, each)
        if not queries.status(t, each.context.source, "entered")
    ]
    restore()
    gone = [each.layer.context.source for each in t.all(Missed) if each.card == card]
    for layer in [each for each in layers if each.context.source not in gone][:1]:
        passes.declared(t, f"{seat} missed the trigger of {card}", missed_triggers.RULE)
        t.put(Missed(card, layer, t.entry))
        return True
    return False


def backdate(t: Table, d: Declaration) -> tuple[EntryNumber, Declaration] | None:
    """A trigger that the record has resolved is missed in the entry that resolved it.

    Deciding the later lines again then takes out its effect, and all that followed from it.
    """
    if d.has("next") or not implied(t):
        return None
    card = _card(t, d.actor, d.only("one card"))
    last = missed_triggers.fired(t, d.actor, card)
    if last is None:
        return None
    if _passes_over_it(t, d.actor, card, stack_only=last.turn == queries.flow(t).turn):
        return None
    return last.entry, Declaration(d.actor, d.verb, (card,), (Clause("next", (str(last.nth),)),))


def declare(t: Table, d: Declaration) -> None:
    seat = d.actor
    if t.setup.dealt:
        t.refuse(
            "The dealer carries out every trigger, so none can be missed.", missed_triggers.RULE
        )
    if t.own_seat:
        t.refuse("A judge or scribe records a missed trigger. Call a judge.", missed_triggers.RULE)
    card = _card(t, seat, d.only("one card"))
    t.line.say(OBJECTS, card)
    if d.has("next"):
        nth = number(d.single("next"), "Which trigger", 99, 1) if d.clause("next") else 1
        t.line.say("next", str(nth))
        passes.declared(t, f"{seat} is about to miss a trigger of {card}", missed_triggers.RULE)
        t.put(Missing(seat, card, nth, queries.flow(t).turn))
    elif not (_passes_over_it(t, seat, card, stack_only=False) or _came_before(t, seat, card)):
        manual = " Manual text does only what is declared." * bool(queries.named(t, card).holes)
        t.refuse(
            f"The record has no trigger of {card} for {seat} to miss.{manual}", missed_triggers.RULE
        )


def stack_late(t: Table, d: Declaration) -> None:
    d.only("a seat and one card")
    name, text = d.words("judge trigger SEAT CARD", 2)
    seat = t.seat(name)
    card = _card(t, seat, text)
    found = [e for e in t.all(Missed) if (e.layer.context.seat, e.card) == (seat, card)]
    if not found or results.stopped(t):
        t.refuse(f"No missed trigger of {card} waits. Record it with `{seat} missed CARD`.")
    t.line.say(OBJECTS, f"{seat} {card}")
    t.because(
        f"the judge put the missed trigger of {card} on the stack",
        missed_triggers.RULE,
        Origin.RULED,
    )
    t.drop(found[-1])
    t.put(replace(found[-1].layer, id=0, height=0, batch=0))
    queries.change_flow(t, passes=0)
    priority.run(t)
