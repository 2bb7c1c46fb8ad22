"""Keeping track of triggers, so that one can be said to have been missed (PPG 2.3)."""

from msgspec.structs import replace

from tablejudge.judge.kernel.facts import Origin
from tablejudge.judge.kernel.ids import NO_OBJECT
from tablejudge.judge.kernel.table import Table

from ..model import queries
from ..model.match_records import Fired, Missed, Missing
from ..model.records import Layer

RULE = "PPG 2.3"


def names(t: Table, layer: Layer) -> list[str]:
    """A gained ability goes by the card that gave it, and by the card that has it."""
    source = layer.context.source
    bearer = t.name(source) if source in t.state.things else ""
    return [n for n in dict.fromkeys((layer.context.name, bearer)) if n in t.state.definitions]


def fired(t: Table, seat: str, card: str) -> Fired | None:
    return next((e for e in t.all(Fired) if (e.seat, e.card) == (seat, card)), None)


def is_missed(t: Table, layer: Layer) -> bool:
    """Called as a trigger is about to resolve. The dealer misses none."""
    if t.setup.dealt:
        return False
    seat, cards = layer.context.seat, names(t, layer)
    turn = queries.flow(t).turn
    marks = [e for e in t.all(Missing) if (e.seat, e.turn) == (seat, turn) and e.card in cards]
    for mark in marks:
        t.put(replace(mark, nth=mark.nth - 1))
    if due := [mark for mark in marks if mark.nth == 1]:
        t.because(f"{seat} missed the trigger of {due[0].card}", RULE, Origin.DECLARED)
        t.drop(*due)
        t.put(Missed(due[0].card, layer, t.entry))
        return True
    for card in cards:
        last = fired(t, seat, card)
        resolved = last.resolved + 1 if last and last.entry == t.entry else 1
        skipped = [e for e in t.all(Missed) if (e.card, e.entry) == (card, t.entry)]
        nth = resolved + sum(each.layer.context.seat == seat for each in skipped)
        t.put(Fired(seat, card, t.entry, turn, resolved, nth, id=last.id if last else NO_OBJECT))
    return False
