"""Noticing triggers, and putting them on the stack (CR 6.6)."""

from dataclasses import dataclass

from msgspec.structs import replace

from tablejudge.judge.kernel.table import Table

from ..text import vocabulary as v
from . import board, conditions, continuous, keywords
from .records import Ask, Attack, Context, Layer, Ordering, Question, Reply, Task, Used


@dataclass(frozen=True)
class Happened:
    what: v.Happening
    seat: str
    bearer: Attack | int | None = None
    """The attack or card that it happened to."""
    other: Attack | int | None = None
    damage: int = 0
    context: Context | None = None
    """Of the play, when a card that is no attack is played."""


def announce(t: Table, happened: Happened) -> None:
    """Make a waiting layer for each ability that this triggers: the card's own come first."""
    bearer = happened.bearer
    if bearer is not None:
        for ability, context in continuous.abilities(t, bearer):
            if isinstance(ability, v.Triggered) and not ability.event.kinds:
                _consider(t, ability, happened.context or context, happened)
    places = [("", thing) for thing in board.permanents(t, happened.seat)]
    if happened.what == "end phase":
        banished = conditions.cards_in(t, happened.seat, "banished")
        places += [("banished", thing) for thing in banished]
    for zone, thing in places:
        card = board.card(t, thing)
        for ability in keywords.expanded(card.abilities) if card else ():
            if not isinstance(ability, v.Triggered) or ability.zone != zone:
                continue
            if ability.event.kinds or bearer is None:
                _consider(t, ability, board.context_of(t, thing), happened)


def _is_of(t: Table, bearer: Attack | int | None, kinds: tuple[v.Kind, ...], name: str) -> bool:
    if isinstance(bearer, Attack):
        return any(conditions.attack_fits(t, bearer, kind) for kind in kinds)
    answers = [conditions.thing_fits(t, bearer, kind) for kind in kinds] if bearer else []
    if None in answers and True not in answers:
        conditions.depends_on_unknown(t, name)
    return True in answers


def _consider(t: Table, ability: v.Triggered, context: Context, happened: Happened) -> None:
    event = ability.event
    if event.what != happened.what or happened.damage < event.damage:
        return
    attacks = [each for each in (happened.bearer, happened.other) if isinstance(each, Attack)]
    context = replace(context, about=attacks[0].id if attacks else 0)
    use = Used(context.source, event.what)
    if (
        (ability.once and uses(t, use))
        or not conditions.holds(t, event.condition, context)
        or (event.kinds and not _is_of(t, happened.bearer, event.kinds, context.name))
        or (event.other and not _is_of(t, happened.other, (event.other,), context.name))
    ):
        return
    if ability.once:
        t.put(use)
    t.put(Layer("trigger", context, ability.effects))


def uses(t: Table, use: Used) -> int:
    return sum((each.card, each.ability) == (use.card, use.ability) for each in t.all(Used))


def waiting(t: Table, seat: str = "") -> list[Layer]:
    return [each for each in t.all(Layer) if not each.height and seat in ("", each.context.seat)]


def stack_in_order(t: Table, layers: list[Layer]) -> None:
    """Stack triggers so that they resolve in the order given."""
    for layer in reversed(layers):
        board.push(t, replace(layer, batch=min(each.id for each in layers)))


def first_to_stack(t: Table, reply: Reply | None) -> list[Task]:
    """The turn player names who stacks first, and each orders their own (CR 6.6.6b)."""
    seats = [seat for seat in board.in_turn_order(t) if waiting(t, seat)]
    if len(seats) > 1:
        if reply is None:
            text = "who stacks their triggers first"
            raise Ask(Question(seats[0], "word", text, words=tuple(seats)))
        seats.sort(key=lambda seat: seat != reply.word)
    return [Task("order triggers", seat) for seat in seats]


def order_triggers(t: Table, seat: str, reply: Reply | None) -> None:
    layers = waiting(t, seat)
    names = tuple(layer.context.name for layer in layers)
    ordered = any(each.seat == seat for each in t.all(Ordering))
    # Nobody can act between the triggers of the close step, and keywords there do not interact.
    wear_only = all(_is_wear(layer) for layer in layers)
    if len(set(names)) > 1 and reply is None and not ordered and not wear_only:
        raise Ask(Question(seat, "order", "the order in which their triggers resolve", cards=names))
    stack_in_order(t, layers)
    follow_ordering(t)


def _is_wear(layer: Layer) -> bool:
    wear = (v.PutCounters("this", "-1{d}", 1), v.Send("this", "destroy"))
    return all(effect in wear or isinstance(effect, v.Wear) for effect in layer.effects)


def follow_ordering(t: Table) -> None:
    """Rearrange the triggers that are about to resolve, if their seat has said in what order."""
    top = board.stack(t)[-1]
    seat = top.context.seat
    batch = [e for e in reversed(board.stack(t)) if (e.batch, e.context.seat) == (top.batch, seat)]
    for ordering in t.all(Ordering):
        if top.batch and len(batch) > 1 and ordering.seat == seat:
            rest, ordered = batch.copy(), []
            for name in ordering.cards:
                if found := next((each for each in rest if name in _names(t, each)), None):
                    rest.remove(found)
                    ordered.append(found)
            if ordered:
                t.drop(ordering)
                for layer, place in zip([*ordered, *rest], batch, strict=True):
                    t.put(replace(layer, height=place.height))
                return


def _names(t: Table, layer: Layer) -> tuple[str, ...]:
    """A gained ability goes by the card that gave it, and by the card that has it."""
    card = board.card(t, layer.context.source)
    return layer.context.name, card.key if card else ""
