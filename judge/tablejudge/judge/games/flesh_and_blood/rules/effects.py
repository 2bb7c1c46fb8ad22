"""Carrying out one effect of the vocabulary. One that needs a reply asks before it acts."""

from typing import assert_never

from msgspec.structs import replace

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.facts import Origin, Part
from tablejudge.judge.kernel.table import Table

from ..cards.card import card_of
from ..text import vocabulary as v
from . import board, conditions, continuous, damage, lasting, moves, picks, targets
from .records import Ask, Context, Damage, Intimidated, Question, Reply, Todo

Result = tuple[Context, list[Todo]]
"""The context for what follows, and anything to do before it."""

_RANDOM_CARD = v.Pick("hand", whose="opponent", how="random")


def carry_out(t: Table, effect: v.Effect, context: Context, reply: Reply | None) -> Result:
    match effect:
        case v.If(condition, then, otherwise):
            return context, list(then if conditions.holds(t, condition, context) else otherwise)
        case v.May():
            return _may(t, effect, context, reply)
        case v.Pick():
            picked = picks.pick_cards(t, effect, context, reply)
            return replace(context, picked=picked, picked_as=effect.kind, did=bool(picked)), []
        case v.Roll(sides):
            return replace(context, roll=_roll(t, sides, context, reply)), []
        case v.GoAgain():
            return replace(context, go_again=True), []
        case v.Send():
            return _send(t, effect, context, reply), []
        case v.Deal(amount, who, arcane):
            parts = (Part(conditions.amount(t, amount, context), context.name),)
            dealt = Damage(board.seat_of(t, who, context), parts, arcane=arcane)
            return context, [damage.begin(t, dealt, context)] if dealt.seat else []
        case v.Give():
            lasting.give(t, effect, context)
        case v.Draw(amount, who):
            moves.draw(t, board.seat_of(t, who, context), conditions.amount(t, amount, context))
        case v.Gain(value, amount, who, lose):
            change = conditions.amount(t, amount, context) * (-1 if lose else 1)
            rule = "CR 8.5.12" if lose else "CR 8.5.7"
            moves.gain(t, board.seat_of(t, who, context), value, change, context.name, rule)
        case v.Intimidate():
            _intimidate(t, context, reply)
        case v.Create(token, count):
            for _ in range(count):
                create_token(t, context.seat, token)
        case v.Reveal():
            for thing in context.picked:
                t.show(thing)
        case v.Shuffle():
            t.because(f"{context.seat} shuffled", "CR 8.5.20")
            knowledge.shuffle(t, context.seat, "deck")
        case v.PutCounters():
            _put_counters(t, effect, context)
        case v.Wear(keyword):
            _wear(t, keyword, context.source)
        case v.Pay():
            pass  # It was paid as the offer was accepted.
        case _:
            assert_never(effect)
    return context, []


def _may(t: Table, effect: v.May, context: Context, reply: Reply | None) -> Result:
    aimed = next(v.within(effect.effects, v.Target), None)
    if reply is None:
        declared = bool(aimed and targets.still_legal(t, aimed, context))
        # A table may leave an optional target unsaid until the effect is accepted.
        open_aim = bool(aimed and not t.setup.dealt and targets.legal(t, aimed, context.seat))
        if picks.possible(t, effect.effects, context) and (not aimed or declared or open_aim):
            first = effect.effects[0]
            text = f"whether to use the optional effect of {context.name}"
            asked = Question(context.seat, "may", text, offer=context.name, expected=declared)
            if isinstance(first, v.Pick) and first.how != "search":
                inner = picks.question(t, first, context)
                asked = replace(inner, kind="may", text=text, offer=context.name)
            raise Ask(replace(asked, pay=first.amount or 0) if isinstance(first, v.Pay) else asked)
        return replace(context, did=False), []
    if not reply.yes:
        return replace(context, did=False), []
    if aimed and not targets.still_legal(t, aimed, context):
        aims = reply.cards or targets.sensible(t, aimed, context.seat)
        if len(aims) > 1:
            raise Ask(Question(context.seat, "target", f"the target of {context.name}"))
        context = replace(context, targets=(*context.targets, aims[0]))
    return replace(context, did=True), list(effect.effects)


def _roll(t: Table, sides: int, context: Context, reply: Reply | None) -> int:
    if reply is None and not t.setup.dealt:
        text = f"the number rolled for {context.name}"
        raise Ask(Question(context.seat, "roll", text, least=1, most=sides))
    if reply and not reply.number:
        return 0
    roll = t.roll(f"roll {context.seat}", sides, reply.number if reply else 0)
    origin = Origin.DECLARED if reply else Origin.DERIVED
    t.because(f"{context.seat} rolled {roll} for {context.name}", "CR 8.5.18", origin)
    return roll


def _send(t: Table, effect: v.Send, context: Context, reply: Reply | None) -> Context:
    if isinstance(effect.what, v.Target):
        things = targets.still_legal(t, effect.what, context)
    elif effect.what == "picked":
        things = list(context.picked)
    else:
        here = t.zone_of(context.source) in ("arena", "chain", "stack")
        things = [context.source] if here else []
    to: str = effect.to
    if things and to == "top or bottom":
        if reply is None:
            text = f"the top or the bottom of their deck for {context.name}"
            raise Ask(Question(context.seat, "word", text, words=("top", "bottom")))
        to = reply.word or to
    if effect.what == "picked" and to in ("discard", "banished"):
        key = t.thing(things[0]).card if things else None
        context = replace(context, paid_with=key, paid_card=things[0] if things else 0)
    for thing in things:
        send(t, thing, to)
    return context


def send(t: Table, thing: int, to: str) -> None:
    owner = t.thing(thing).owner
    if to == "discard":
        moves.discard(t, thing)
    elif to == "destroy":
        moves.to_graveyard(t, thing)
    elif to == "arsenal" and t.zone(owner, "arsenal"):
        t.because(f"{owner}'s arsenal is full", "CR 3.3.2a")
    elif to in ("hand", "arsenal", "banished"):
        moves.move(t, thing, to)
    else:
        moves.move(t, thing, "deck", top=to == "top")
        if to == "top or bottom":
            knowledge.blur(t, t.zone(owner, "deck"))


def _intimidate(t: Table, context: Context, reply: Reply | None) -> None:
    picked = picks.pick_cards(t, _RANDOM_CARD, context, reply)
    seat = board.seat_of(t, "opponent", context)
    t.because(f"{context.name} intimidated {seat}", "CR 8.5.10")
    for thing in picked:
        moves.move(t, thing, "banished", audience=(seat,))
        t.put(Intimidated(thing))


def create_token(t: Table, seat: str, name: str) -> None:
    homemade = [each for each in t.state.homemade if each.name == name]
    tokens = [d for d in (*homemade, *t.library.named(name)) if "token" in card_of(d).types]
    if tokens:
        moves.enter_arena(t, t.create(seat, "arena", tokens[0]))
    else:
        t.unverified(f"The catalogue has no {name} token. Define it with a `card` line.")


def _put_counters(t: Table, effect: v.PutCounters, context: Context) -> None:
    for thing in context.picked if effect.on == "picked" else (context.source,):
        if t.zone_of(thing) not in ("arena", "hero"):
            continue
        if effect.amount is None:
            change = -board.counters(t, thing, effect.counter)
        else:
            change = conditions.amount(t, effect.amount, context)
        if change:
            moves.add_counters(t, thing, effect.counter, change)


def _wear(t: Table, keyword: str, thing: int) -> None:
    if t.zone_of(thing) == "arena":
        whole = continuous.card_defense(t, thing).amount
        moves.add_counters(t, thing, "-1{d}", 1 if keyword == "temper" else whole)
        if keyword == "temper" and not continuous.card_defense(t, thing).amount:
            moves.to_graveyard(t, thing)
