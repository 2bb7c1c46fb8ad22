"""Finding the cards that a line names, and assuming equipment and tokens that nobody set."""

import re
from collections.abc import Callable, Iterable, Sequence

from tablejudge.judge.kernel import knowledge, position
from tablejudge.judge.kernel.errors import RefusedError, UnreadableError
from tablejudge.judge.kernel.facts import EVERYONE, Definition, Identified, Moved, Origin
from tablejudge.judge.kernel.ids import NO_OBJECT, ObjectId
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import listing

from ...cards.card import Card, card_of
from ...effects import equipment
from ...model import defaults, queries, slots
from ...model.instructions import Question
from ...model.records import INVENTORY, Assumed, Attack, Layer
from ...objects import restrictions
from . import card_pool

_COPY = re.compile(r"(.*?)\s*@\s*([1-9][0-9]?)")


def known_in(t: Table, seat: str, *zones: str) -> list[Definition]:
    return [card for zone in zones for card in knowledge.known(t, t.zone(seat, zone))]


def at_work(t: Table, seat: str) -> list[Definition]:
    """A seat's permanents, and the sources of what it has on the stack and the chain."""
    contexts = [each.context for each in t.all(Layer)] + [each.context for each in t.all(Attack)]
    contexts += [each.context for each in t.all(Question)]
    names = [each.name for each in contexts if each.name and each.seat == seat]
    return [*known_in(t, seat, "hero", "arena"), *(t.state.definitions[name] for name in names)]


def split_copy(text: str) -> tuple[str, int]:
    """`Name @2` is the second copy in play; 0 is whichever suits the line."""
    found = _COPY.fullmatch(text)
    return (found[1], int(found[2])) if found else (text, 0)


def with_copy(key: str, copy: int) -> str:
    return f"{key} @{copy}" if copy else key


def read_in_play(t: Table, text: str, known: Sequence[Definition]) -> Definition:
    """Like `read_card`, but "Bravo" means the Bravo at this table rather than a younger one."""
    definition = t.read_card(text, known)
    if definition not in known and "hero" in card_of(definition).types:
        return next((each for each in known if fold(each.name).startswith(fold(text))), definition)
    return definition


def need_colour(card: Card, *matters: str) -> None:
    """Ask for a colour that was left out, if the colours differ in something that matters now."""
    if differing := [each for each in matters if each in card.varying]:
        keys = listing([f"{card.name} ({each.colour})" for each in card.colours])
        raise UnreadableError(
            f'"{card.name}" could be {keys}, which differ in {differing[0]}. Say which.'
        )


def check_colours(t: Table) -> None:
    """An effect may put a card into play that could do without its colour where it was."""
    for fact in t.facts():
        if type(fact) is Moved and fact.zone.endswith("arena"):
            card = queries.card(t, fact.thing)
            if card and "text" in card.varying:
                t.unverified(
                    f"What {card.key} does depends on its colour. Amend a line to give it."
                )


def read_among(
    t: Table, text: str, things: Sequence[ObjectId], also: Sequence[Definition] = ()
) -> Definition:
    """A card among these. Its colour may be left out, unless that leaves two that are face up."""
    if found := t.card_keyed(text):
        return found
    known = [*knowledge.known(t, things), *also]
    shown = knowledge.known(t, [each for each in things if t.thing(each).audience == EVERYONE])
    readings = t.library.readings(text, known, t.state.homemade)
    read = t.read_card if any(each in shown for each in readings) else t.read_any_variant
    return read(text, known)


def copies(t: Table, things: Iterable[ObjectId], key: str, copy: int = 0) -> list[ObjectId]:
    held = t.state.things
    found = [thing for thing in things if held[thing].card == key]
    if copy > len(found):
        raise UnreadableError(f"There is no copy {copy} of {key} in play.")
    return found[copy - 1 : copy] if copy else found


def assume_equipped(t: Table, seat: str, definition: Definition) -> ObjectId:
    """A weapon or equipment that is named without having been set was there all along."""
    card = card_of(definition)
    spare = card_pool.left_open(t, seat, card)
    if position.decklist(t, seat) and spare is None:
        t.contradiction(f"By the decklist, {seat} does not have {card.key} equipped.")
    elif slots.needs_a_zone(card) and not restrictions.can_equip(t, seat, card):
        t.contradiction(f"By the record, {seat} has no free zone for {card.key}.", "CR 4.1.4a")
    if t.setup.dealt:
        raise RefusedError
    t.because(f"{seat} had {card.key} equipped", origin=Origin.ASSUMED)
    if spare is not None:
        t.remove(spare)
    thing = t.create(seat, "arena", definition)
    t.put(Assumed(thing))
    equipment.start_with(t, thing, late=True)
    return thing


def may_be_unstated(t: Table, seat: str, card: Card) -> bool:
    """Whether the seat may have had this all along, though the record has none in its arena."""
    if t.setup.dealt or copies(t, t.zone(seat, "arena"), card.key):
        return False
    if "token" in card.types and not t.own_seat and defaults.is_unstated(t, f"{seat} {card.key}"):
        return True
    gone = copies(t, (*t.zone(seat, "graveyard"), *t.zone(seat, "banished")), card.key)
    return card.is_equipped and not gone


def in_arena(t: Table, seat: str, definition: Definition, copy: int = 0) -> list[ObjectId]:
    """The copies of a seat's permanent. Empty if the only ones have been destroyed."""
    here = copies(t, (*t.zone(seat, "hero"), *t.zone(seat, "arena")), definition.key, copy)
    gone = copies(t, (*t.zone(seat, "graveyard"), *t.zone(seat, "banished")), definition.key)
    if here or gone:
        return here
    if card_of(definition).is_equipped:
        return [assume_equipped(t, seat, definition)]
    if may_be_unstated(t, seat, card_of(definition)):
        t.because(f"{seat} had a {definition.key} token", origin=Origin.ASSUMED)
        return [t.create(seat, "arena", definition)]
    if "hero" in card_of(definition).types:
        t.refuse(f"{definition.key} is not {seat}'s hero.", "CR 5.2.2")
    return [knowledge.take(t, seat, "arena", definition)]


def assume_if(
    t: Table, seats: Iterable[str], definition: Definition, serves: Callable[[ObjectId], bool]
) -> ObjectId:
    """Assume that a seat had a permanent which nobody set, and return it, or 0.

    The seats are tried in order, and the first is kept for which `serves` accepts the permanent.
    """
    for seat in seats:
        if may_be_unstated(t, seat, card_of(definition)):
            restore = t.savepoint()
            thing = in_arena(t, seat, definition)[0]
            if serves(thing):
                return thing
            restore()
    return NO_OBJECT


def from_inventory(t: Table, seat: str, definition: Definition) -> ObjectId:
    """Find a card in the inventory. With no decklist, it is taken to have been there."""
    for thing in t.zone(seat, INVENTORY) if "demi-hero" in card_of(definition).types else ():
        if (front := t.definition(thing)) and card_of(front).back == definition.key:
            t.emit(Identified(thing, t.pin(definition)))  # A twin-card is both faces (CR 9.1.4).
    if position.decklist(t, seat) or copies(t, t.zone(seat, INVENTORY), definition.key):
        return knowledge.take(t, seat, INVENTORY, definition)
    t.because(f"{seat} had that card in their inventory", origin=Origin.ASSUMED)
    return t.create(seat, INVENTORY, definition)
