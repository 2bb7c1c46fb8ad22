"""`effect`: what a card's text did, as its owner declares it. Only the timing can be judged."""

from tablejudge.judge.kernel import position
from tablejudge.judge.kernel.base import implied
from tablejudge.judge.kernel.declaration import UNNAMED, Declaration, number
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import Definition, Origin, Part
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import counted
from tablejudge.judge.kernel.wording import OBJECTS, Wording

from .. import cite
from ..rules import battle, deck_history, elimination, timing, turns
from ..rules.records import Stage, open_attack
from ..settings import settings
from . import reading


def effect(t: Table, d: Declaration) -> None:
    seat = d.actor
    if d.clause("more") or (not d.has("move") and (d.has("from") or d.has("to"))):
        raise UnreadableError("A move is `; move SEAT CARDS; from ZONE; to ZONE`, then `; more`.")
    timing.require_set_up(t)
    named = reading.card(t, seat, d.only("one card"), "played") if d.objects else None
    thing = _due(t, seat, named)
    name = t.name(thing) if thing else named.key if named else "a card"
    if source := (t.definition(thing) if thing else None) or named:
        t.line.say(OBJECTS, source.key)
    t.unverified(f"The effect of {name} is recorded as {seat} declared it.", cite.DECLARED_EFFECT)
    cause = f"the effect of {seat}'s {name}" if source else f"an effect of {seat}'s"
    t.because(cause, cite.EFFECT_TIMING, Origin.DECLARED)
    if d.has("move"):
        _move(t, d)
        deck_history.catch_up(t, cause, Origin.DECLARED, cite.DECLARED_EFFECT)
    if d.has("limit"):
        _set_limit(t, d, cause)
    attack = open_attack(t)
    if d.has("more"):
        t.line.say("more")
    elif attack and thing:
        battle.effect_done(t, attack, thing)
    if not attack:
        elimination.check_decks(t)
        turns.move_on(t)


def _due(t: Table, seat: str, named: Definition | None) -> ObjectId | None:
    """The card whose effect this is, once play has reached it. None if no such effect is due."""

    def fault(message: str, rule: str) -> None:
        # A seat's effect can move an opponent's cards, so it is never kept out of its time.
        if t.own_seat:
            t.refuse(message, rule)
        t.illegal(message, rule)

    attack = open_attack(t)
    if attack and attack.stage is Stage.DEFENSE:
        if not implied(t):
            t.refuse(
                f"Effects follow damage, and {attack.target} has yet to answer.", cite.EFFECT_TIMING
            )
        battle.take_in_full(t, attack)
        if t.over:
            t.refuse("The game ends before any effect: `resolve` shows how.", cite.WINNING)
        attack = open_attack(t)
    waiting = attack.effects if attack else ()
    for thing in waiting:
        if t.thing(thing).owner == seat and (not named or t.definition(thing) in (None, named)):
            if thing != waiting[0]:
                fault(f"The effect of {t.name(waiting[0])} comes first.", cite.EFFECT_ORDER)
            return thing
    if settings(t.setup).advanced:
        fault(
            f"No such effect of {seat}'s is due. With no card list, the line that plays an effect"
            " card says `; effect`.",
            cite.EFFECT_TIMING,
        )
    else:
        fault("A Regular game has no effects.", cite.REGULAR)
    return None


def _move(t: Table, d: Declaration) -> None:
    first, *more = d.clause("move") or ("",)
    whose, _, text = first.partition(" ")
    if not text:
        raise UnreadableError("Say whose cards move, as `; move SEAT CARDS` or `; move SEAT N`.")
    owner = t.seat(whose)
    source, from_place = position.read_place(t, d, "from")
    target, to_place = position.read_place(t, d, "to")
    if t.own_seat and source != "discard" and (owner != t.own_seat or from_place):
        # Naming a card that is not there is refused, which would let a seat search for one.
        cards = reading.cards(t, owner, (text, *more))
        if any(cards):
            t.refuse(f"{d.actor} cannot see those cards: give a count.", cite.DECLARED_EFFECT)
    else:
        cards = reading.cards(t, owner, (text, *more), source)
    if not cards:
        raise UnreadableError("`; move` takes at least one card. Leave it out if none moved.")
    if len(cards) > (held := len(t.zone(owner, source))):
        message = f"{owner}'s {source} has {counted(held, 'card')}, and an effect creates none."
        t.refuse(message, cite.DECLARED_EFFECT)
    line, lead = t.line, f"{owner} "
    for card in cards:
        # The kernel words a move as a whole line. Here it is one object of a clause.
        t.line = Wording("", "")
        position.move(t, d, owner, card.key if card else UNNAMED)
        line.confide("move", lead + t.line.full().objects[0], t.line.insiders(), lead + UNNAMED)
        lead = ""
    t.line = line
    t.line.say("from", f"{source} {from_place}".strip())
    t.line.say("to", f"{target} {to_place}".strip())


def _set_limit(t: Table, d: Declaration, cause: str) -> None:
    whose, _, text = d.single("limit").rpartition(" ")
    seat, limit = t.seat(whose) if whose else d.actor, number(text, "The attack limit", 99)
    t.line.say("limit", f"{seat} {limit}")
    t.set_value(seat, "limit", limit, Part(limit - t.value(seat, "limit"), cause))
