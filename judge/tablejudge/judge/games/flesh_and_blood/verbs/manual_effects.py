"""Primitive lines that declare what manual text did. Each names its source, and is unverified."""

from typing import Any, cast

from msgspec.structs import replace

from tablejudge.judge.kernel import position
from tablejudge.judge.kernel.base import implied
from tablejudge.judge.kernel.declaration import UNNAMED, Declaration, is_number, number
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import Part
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.names import fold, one_of
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.wording import OBJECTS

from .. import abilities as v
from ..cards.card import Card, card_of, define
from ..effects import assets, moves
from ..model import queries, seating
from ..model.instructions import Instruction, Proposal
from ..model.records import Attack, AttackStatus, Context, ContinuousEffect, LayerKind, ManualText
from ..objects import doubts, holes
from ..turn import priority
from . import set_and_see
from .reading import card_names, passes, pitching

GAINED = ("go again", "dominate", "overpower", "phantasm")
_NO_SOURCE = define("an unnamed card", "", "Generic Token")


def declare(t: Table, d: Declaration) -> None:
    if not d.has("source"):
        raise UnreadableError("Name the card that does this, with `; source CARD`.")
    passes.let_stack_resolve(t, d)
    passes.note_response(t)
    if asked := queries.question(t):
        t.refuse(f"{asked.seat} must first choose {asked.text}.", "CR 1.11.5")
    source = _source(t, d)
    # The implied passes resolved this card's manual text and marked this line. The line itself says
    # what that text did, so take those marks off.
    doubts.unmark(t, source)
    if d.verb != "nothing":
        t.unverified(f"This effect of {source} was declared, not worked out.")
    passes.declared(t, f"an effect of {source}")
    _EFFECTS[d.verb](t, d, source)
    t.line.say("source", UNNAMED if source == _NO_SOURCE.key else source)
    priority.run(t)


def _source(t: Table, d: Declaration) -> str:
    if d.single("source") == UNNAMED and not t.own_seat:
        return t.pin(_NO_SOURCE)
    keys = doubts.at_work(t)
    in_play = [card for seat in t.seats for card in card_names.known_in(t, seat, "hero", "arena")]
    known = [*(t.state.definitions[key] for key in keys), *in_play]
    source = t.pin(card_names.read_in_play(t, d.single("source"), known))
    if t.own_seat == d.actor and source not in keys:
        t.refuse(f"{source} has no manual text at work, so a seat cannot declare its effect.")
    holes.declared(t, source, nothing=d.verb == "nothing", cost=d.has("cost"))
    return source


def _resolved(t: Table) -> list[str]:
    turn = queries.flow(t).turn
    return [each.card for each in reversed(t.all(ManualText)) if each.turn == turn]


def may_ask(t: Table) -> list[str]:
    """The cards whose manual text may have put a question."""
    return list(doubts.on_stack(t) or _resolved(t) or doubts.at_work(t))


def answer(t: Table, d: Declaration) -> bool:
    """Take a `choose` that fits no question as the answer to one that a hole asks."""
    passes.seek(t, lambda: doubts.on_stack(t) or _resolved(t))
    cards = may_ask(t)
    asking = [card for key in cards if (card := queries.named(t, key)).holes]
    if not asking:
        return False
    for text in d.objects:  # The engine cannot tell whether the answer names a hidden card.
        t.line.confide(OBJECTS, text, (d.actor,))
    _answered(t, d, asking[0])
    # It asks as it resolves. After a roll it has more to do, and may well ask again.
    if implied(t) and not is_number(d.objects[0]) and (waiting := len(doubts.on_stack(t))):
        passes.seek(t, lambda: len(doubts.on_stack(t)) < waiting)
    return True


def accept(t: Table, d: Declaration, card: Card) -> bool:
    """Take a `use` as accepting what the card's own hole offers, if one of those is at hand."""
    if d.has("respond") or not card.holes:
        return False
    if card.activations:  # Unless its trigger is waiting, it is being activated.
        layers = (
            e for e in queries.stack(t) if (e.kind, e.context.name) == (LayerKind.TRIGGER, card.key)
        )
        at_hand = any(v.within([each.effects for each in layers], v.Unknown))
    else:
        at_hand = passes.seek(t, lambda: card.key in (*doubts.on_stack(t), *_resolved(t)))
        at_hand |= card.key in doubts.at_work(t) and all(each.footprint for each in card.holes)
    if not at_hand:
        return False
    for clause in (each for each in d.clauses if each.name != "pitch"):
        t.line.say(clause.name)
        for text in clause.objects:
            t.line.confide(clause.name, text, (d.actor,))
    _answered(t, d, card)
    return True


def _answered(t: Table, d: Declaration, card: Card) -> None:
    passes.declared(t, f"{d.actor} chose for {card.key}")
    if not any(
        doubts.about(card.key, e.words) in f.message for e in card.holes for f in t.findings
    ):
        doubts.mark(t, doubts.Doubt(card.holes[0], card.key), d.actor, "may have asked this")
    pitching.pitch_all(t, d.actor, d.clause("pitch"), None)
    priority.run(t)


def _nothing(_t: Table, _d: Declaration, _source: str) -> None:
    """Do nothing: naming the source has already cleared its doubts."""


def _gain_or_lose(t: Table, d: Declaration, source: str) -> None:
    d.only("a value and a number")
    words = d.words(f"SEAT {d.verb} VALUE N", 2)
    amount, value = words if words[0][0].isdigit() else words[::-1]
    value = one_of(value, t.sheet.values, "a value")
    change = number(amount, "The amount")
    t.line.say(OBJECTS, f"{value} {change}")
    assets.gain(t, d.actor, value, change if d.verb == "gain" else -change, source)


def _take(t: Table, d: Declaration, source: str) -> None:
    amount = number(d.only("an amount of damage"), "The damage")
    t.line.say(OBJECTS, str(amount))
    if d.has("arcane"):
        t.line.say("arcane")
    context = Context(seating.left_of(t, d.actor), name=source)
    dealt = Proposal("deals", d.actor, (Part(amount, source),), tags=("arcane",) * d.has("arcane"))
    priority.perform(t, [dealt], context)


def _draw(t: Table, d: Declaration, _source: str) -> None:
    count = number(d.only("a number of cards"), "The cards drawn", 99) if d.objects else 1
    t.line.say(OBJECTS, str(count))
    assets.draw(t, d.actor, count)


def _move(t: Table, d: Declaration, _source: str) -> None:
    text = d.only("one card")
    if t.own_seat == d.actor and text != UNNAMED and position.read_place(t, d, "from")[0] == "deck":
        t.refuse("A seat cannot name a card in its deck: that would be a look. Call a judge.")
    set_and_see.after_move(t, position.move(t, d, d.actor, text))


def _counter(t: Table, d: Declaration, _source: str) -> None:
    text = " +".join(d.objects)
    thing, name, count = set_and_see.read_counter(t, d.actor, text, least=-99)
    assets.add_counters(t, thing, name, count)


def _token(t: Table, d: Declaration, _source: str) -> None:
    if not d.objects:
        raise UnreadableError("`token` takes the tokens that are created.")
    entering: list[Instruction] = []
    for text in d.objects:
        definition = t.read_card(text)
        if "token" not in card_of(definition).types:
            raise UnreadableError(f"{definition.key} is not a token.")
        t.line.say(OBJECTS, definition.key)
        entering += moves.enter_arena(t, t.create(d.actor, "arena", definition))
    priority.perform(t, entering, Context(d.actor))


def _modify(t: Table, d: Declaration, source: str) -> None:
    text = d.only("`attack`, `next attack`, `hero` or a card in play")
    effect = ContinuousEffect((), source, t.entry, d.actor, queries.flow(t).turn)
    if fold(text) == "nextattack":
        text, effect = "next attack", replace(effect, next=v.Next(v.Filter(attack=True)))
    elif fold(text) == "attack":
        own = [
            a for a in t.all(Attack) if a.seat == d.actor and a.status is not AttackStatus.CLOSED
        ]
        if not own:
            t.refuse(f"{d.actor} has no attack to modify.")
        text, effect = "attack", replace(effect, on=own[-1].id)
    elif fold(text) == "hero":
        text, effect = "hero", replace(effect, on=queries.hero(t, d.actor))
    else:
        text, thing = _card_in_play(t, d.actor, text)
        effect = replace(effect, on=thing)
    t.line.say(OBJECTS, text)
    t.put(replace(effect, grants=_grants(t, d)))


def _card_in_play(t: Table, seat: str, text: str) -> tuple[str, ObjectId]:
    name, copy = card_names.split_copy(text)
    shared = [each for zone in ("stack", "chain") for each in reversed(t.zone("", zone))]
    things = [each for each in (*shared, *t.zone(seat, "arena")) if t.thing(each).owner == seat]
    key = t.read_card(name, [each for thing in things if (each := t.definition(thing))]).key
    found = card_names.copies(t, things, key, copy)
    if not found:
        t.refuse(f"{seat} has no {key} in play to modify.")
    return card_names.with_copy(key, copy), found[0]


def _grants(t: Table, d: Declaration) -> tuple[v.Grant, ...]:
    grants: list[v.Grant] = []
    for name in ("power", "defense", "intellect", "cost", "shield"):
        if d.has(name):
            amount = number(d.single(name), f"The change in {name}", 99, -99)
            t.line.say(name, str(amount))
            shield = v.Prevention(max(0, amount), lasts="pool")
            grants.append(shield if name == "shield" else v.Stat(cast("Any", name), amount))
    for text in d.clause("gains"):
        word = one_of(text, GAINED, "a keyword that can be gained")
        t.line.say("gains", word)
        grants.append(v.Keyword(word))
    if not grants:
        raise UnreadableError("Say what changes, as in `; power 2` or `; gains go again`.")
    return tuple(grants)


_EFFECTS = {
    "gain": _gain_or_lose,
    "lose": _gain_or_lose,
    "take": _take,
    "draw": _draw,
    "move": _move,
    "counter": _counter,
    "token": _token,
    "modify": _modify,
    "nothing": _nothing,
}
