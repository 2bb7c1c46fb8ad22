"""Telling in a sentence how a question that was played out came out."""

from collections.abc import Iterator, Sequence

from tablejudge.judge.kernel.facts import Origin
from tablejudge.judge.kernel.redaction import SeenCards, SeenStep, SeenValue
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.talk.reader import Upshot

from ..model import queries
from ..model.records import Attack

_ROUTINE = ("CR 5.1", "CR 7.2.2", "CR 7.7")
"""Paying for a card, and putting it on the chain and taking it off, answer no question."""
_MOVES = {
    ("deck", "hand"): "{seat} drew {card}",
    ("hand", "graveyard"): "{seat} discarded {card}",
    ("", "arena"): "{seat} got {card}",
    **dict.fromkeys(
        (("chain", "graveyard"), ("arena", "graveyard"), ("arena", "")), "{card} was destroyed"
    ),
}
_UNITS = {"actions": "action point", "resources": "resource"}


def upshot(t: Table, steps: Sequence[SeenStep]) -> Upshot:
    derived = (e for e in steps if e.origin is Origin.DERIVED and not e.rule.startswith(_ROUTINE))
    events = [event for step in derived for event in _events(step)]
    questions = ("why A life", "why B life")
    if not (link := t.latest(Attack)):
        return Upshot(events, questions)
    name = link.context.name
    if queries.named(t, name).mentions("phantasm"):
        is_popped = any(
            e.cause == f"the trigger of {name} resolved" and f"{name} was destroyed" in _events(e)
            for e in steps
        )
        told = f"phantasm {'destroyed' if is_popped else 'did not destroy'} {name}"
        events = [told, *(e for e in events if not is_popped or e != f"{name} was destroyed")]
    if link.damage is None:  # Its power and its defense were never compared.
        return Upshot([*events, "the attack dealt no damage"], questions)
    missed = [f"{name} dealt no damage"] * (not link.damage)
    return Upshot([*missed, *events], ("why link", *questions))


def _events(step: SeenStep) -> Iterator[str]:
    if not step.cause.endswith(" resolved"):
        yield from [step.cause] * bool(step.rule and (step.changes or "clash" in step.cause))
        gone = (e for e in step.changes if isinstance(e, SeenCards) and e.source.endswith("arena"))
        yield from map(_of_cards, gone)
        return
    if step.cause.startswith("the trigger") and not step.changes:
        yield step.cause
    for change in step.changes:
        if isinstance(change, SeenValue):
            yield _of_value(change)
        elif change.source not in ("stack", change.zone):
            yield _of_cards(change)


def _of_value(change: SeenValue) -> str:
    seat, _, name = change.key.partition(" ")
    by = change.after - change.before
    unit = _UNITS.get(name, name) + "s" * (name in _UNITS and abs(by) > 1)
    return f"{seat} {'gained' if by > 0 else 'lost'} {abs(by)} {unit}"


def _of_cards(change: SeenCards) -> str:
    source, zone = (each.rpartition(" ")[2] for each in (change.source, change.zone))
    card = change.card or ("a card" if change.count == 1 else "cards")
    card = f"{change.count} {card}" if change.count > 1 else card
    form = _MOVES.get((source, zone), "{card} went to {seat}'s {zone}")
    return form.format(seat=(change.zone or change.source).partition(" ")[0], card=card, zone=zone)
