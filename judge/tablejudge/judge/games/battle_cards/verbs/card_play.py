"""Playing one card, as a Sword or a Shield, from the hand or as the special action card."""

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.declaration import UNNAMED, Declaration, is_number
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import Definition, Origin
from tablejudge.judge.kernel.names import fold, one_of
from tablejudge.judge.kernel.state import key
from tablejudge.judge.kernel.table import Table

from .. import cite
from ..card_list import CARD_LIST
from ..cards import SWORD, Card, card_of
from ..rules import deck_history
from ..rules.battle import Played
from ..settings import settings
from . import reading

_NONE = "none"


def stop_dry_run(t: Table) -> None:
    """End a dealt match's dry run here. A played card counts as a reveal, where they all end."""
    if t.setup.dealt:
        t.withhold()


def play(t: Table, d: Declaration, text: str, kind: str, clause: str) -> Played:
    """Put the card on the table and write it into the line's `clause`."""
    seat, said = d.actor, _source_said(d)
    text = f"{kind} {text}" if is_number(text) else text
    definition = reading.card(t, seat, text, *([said] if said else ["hand", "special"]))
    if definition is None and t.setup.dealt:
        raise UnreadableError("In a dealt match, name the card that is played.")
    source = said or _source(t, seat, definition)
    t.line.say(clause, definition.key if definition else UNNAMED)
    if source == "special":
        _judge_special(t, seat, d)
    thing = knowledge.take(t, seat, source, definition, fits=lambda c: card_of(c).kind == kind)
    deck_history.catch_up(t, f"{seat} played a card that the record had missed", Origin.OBSERVED)
    t.move(thing, "played")
    if t.own_seat:
        t.show(thing)  # A reveal, so that the seat cannot take the card back on its own.
    # An unnamed card is known all the same if only one could have been played.
    definition = t.definition(thing)
    card = card_of(definition) if definition else None
    if card is None:
        t.unverified(f"Nobody named the card, which must be a {kind}.", _rule(kind))
    else:
        _judge_card(t, seat, card, kind, source)
    return Played(thing, _has_effect(t, d, card))


def _rule(kind: str) -> str:
    return cite.ATTACK if kind == SWORD else cite.DEFENSE


def _source_said(d: Declaration) -> str:
    if d.clause("special") or [*map(fold, d.clause("effect"))] not in ([], [_NONE]):
        raise UnreadableError("`; special` takes nothing after it, and `; effect` only `none`.")
    said = d.has("from") and one_of(d.single("from"), ("hand", "special"), "a place to play from")
    if d.has("special") and said == "hand":
        raise UnreadableError("A card is from the hand or is the special, not both.")
    return "special" if d.has("special") else said or ""


def _source(t: Table, seat: str, definition: Definition | None) -> str:
    """The zone that the card came from: the hand, unless only the special can be that card."""

    def may_hold(zone: str) -> bool:
        return any(
            knowledge.could_be(t, thing, lambda each: definition in (None, each))
            for thing in t.zone(seat, zone)
        )

    return "special" if not may_hold("hand") and may_hold("special") else "hand"


def _judge_special(t: Table, seat: str, d: Declaration) -> None:
    t.line.say("from", "special")
    if not settings(t.setup).advanced:
        t.illegal("A Regular game has no special action cards.", cite.REGULAR)
    elif not t.zone(seat, "special"):
        t.illegal(f"{seat} has no special action card left.", cite.ONE_SPECIAL)
    elif not _source_said(d):
        t.aside(f"the card was {seat}'s special, since it cannot have been in the hand")


def _judge_card(t: Table, seat: str, card: Card, kind: str, source: str) -> None:
    if card.kind != kind:
        use = "An attack" if kind == SWORD else "A defense"
        t.illegal(f"{use} takes a {kind}, and {card.name} is a {card.kind}.", _rule(kind))
    judge_allowed(t, seat, card, card.name, special=source == "special")
    most = settings(t.setup).max_copies
    # Only cards that everyone has seen are counted, so that the verdict betrays no hand.
    shown = [
        each for zone in ("played", "discard") for each in t.state.zones.get(key(seat, zone), ())
    ]
    if sum(t.thing(each).card == card.name for each in shown) > most:
        t.illegal(f"{seat} has shown more than {most} of {card.name}.", cite.DECK_LIMITS)


def judge_allowed(t: Table, seat: str, card: Card, called: str, *, special: bool) -> None:
    """Whether the seat may have the card at all. `called` is how everyone may hear it named."""
    rules, character = settings(t.setup), reading.character(t, seat)
    if not 1 <= card.value <= rules.max_value:
        message = f"Values run from 1 to {rules.max_value}, so {called} is not a card of this game."
        t.illegal(message, cite.CARD_VALUES)
    if card.effect and rules.bars_effect_cards:
        t.illegal(f"A Regular game has no effect cards, and {called} is one.", cite.EFFECT_CARDS)
    if (special or rules.restrict_whole_deck) and not card.usable_by(character):
        rule = cite.USABLE_SPECIAL if special else cite.WHOLE_DECK
        if character:
            t.illegal(f"{character} cannot use {called}.", rule)
        else:
            t.unverified(f"Only some Characters can use {called}, and {seat}'s is unnamed.", rule)


def _has_effect(t: Table, d: Declaration, card: Card | None) -> bool:
    """Whether the card has an effect, by the card list or, with no list, by the line's clause."""
    advanced, listed = settings(t.setup).advanced, bool(card and card.effect)
    name = card.name if card else "The card"
    is_known = t.setup.dealt or t.setup.document(CARD_LIST)
    claimed = d.has("effect") and not d.clause("effect")
    if claimed:
        t.line.say("effect")
        if not advanced:
            t.illegal("A Regular game has no effects.", cite.REGULAR)
        elif card and not listed and is_known:
            t.illegal(f"{name} has no effect.", cite.EFFECT_TIMING)
    elif d.has("effect"):
        t.line.say("effect", _NONE)
    elif advanced and card and not is_known:
        t.unverified(
            f"With no card list, the record cannot tell whether {name} has an effect. End the line"
            " with `; effect` or `; effect none`.",
            cite.DECLARED_EFFECT,
        )
    if not (claimed or (advanced and listed)):
        return False
    t.unverified(
        f"{name} has an effect that the judge does not run. Declare it after damage, with"
        f" `{d.actor} effect`.",
        cite.DECLARED_EFFECT,
    )
    return True
