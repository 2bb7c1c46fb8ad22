"""`defend`: declaring defenders (CR 7.3.2)."""

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.declaration import UNNAMED, Declaration, is_number, number
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.kernel.names import fold, one_of
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.wording import OBJECTS

from ..cards.card import Card, card_of
from ..rules import board, combat, machine, manual
from ..rules.records import Defender, Question, Reply
from . import naming, passing

_ZONES = ("hand", "arsenal", "banished", "graveyard", "pitch", "deck")


def _asked_to_defend(t: Table, seat: str) -> Question | None:
    asked = board.question(t)
    return asked if asked and (asked.kind, asked.seat) == ("defend", seat) else None


def can_defend(card: Card) -> bool:
    return card.defense is not None and card.timing != "defense reaction"


def already_defending(t: Table) -> set[int]:
    return {each.card for link in board.links(t) for each in link.defenders}


def defend(t: Table, d: Declaration) -> None:
    seat = d.actor
    zone = one_of(d.single("from") or "hand", _ZONES, "a zone to defend from")
    texts = [text for text in d.objects if fold(text) not in ("none", "nothing")]
    if not passing.seek(t, lambda: _asked_to_defend(t, seat)):
        passing.let_stack_resolve(t, d)
    link, asked = board.active_link(t), _asked_to_defend(t, seat)
    if link is None or link.target != seat:
        t.refuse(f"No attack is waiting for {seat}'s defenders.", "CR 7.3.2a")
    if asked is None:
        complaint = "Defenders are declared once, as the defend step begins.", "CR 7.3.2"
        if not passing.implied(t):
            t.refuse(*complaint)
        t.illegal(*complaint)

    defenders: list[Defender] = []
    for text in texts:
        defenders.append(_defender(t, seat, zone, text, defenders))
        if t.zone_of(defenders[-1].card) != "arena":
            passing.declared(t, f"{seat} defended", "CR 7.3.2")
            t.move(defenders[-1].card, "chain")
    if zone != "hand":
        t.line.say("from", zone)
    joining = [(board.card(t, each.card), each.came_from) for each in defenders]
    if limit := combat.limit_on_defenders(t, link, joining):
        manual.unless_allowed(t, *limit, manual.DEFENDING)
    passing.declared(
        t, f"{seat} defended" if texts else f"{seat} declared no defenders", "CR 7.3.2"
    )
    combat.add_defenders(t, link, defenders)
    if defenders:
        manual.could_have_changed(t, "what can defend")
    if asked:
        machine.resume(t, asked, Reply())
    else:
        machine.run(t)


def _defender(t: Table, seat: str, zone: str, text: str, declared: list[Defender]) -> Defender:
    if text == UNNAMED or is_number(text):
        return _unnamed(t, seat, zone, text)
    name, copy = naming.split_copy(text)
    armour = [each for each in naming.known_in(t, seat, "arena") if can_defend(card_of(each))]
    definition = t.read_card(name, [*naming.known_in(t, seat, zone), *armour])
    card = card_of(definition)
    t.line.say(OBJECTS, naming.with_copy(card.key, copy))
    if card.defense is None:
        t.illegal(f"{card.key} has no defense value.", "CR 7.3.2b")
    elif card.timing == "defense reaction":
        t.illegal(f"{card.key} is a defense reaction: it is played, not declared.", "CR 7.3.2a")
    if card.is_equipped or ("equipment" in card.types and definition in armour):
        return _equipment(t, seat, definition, copy, declared)
    _check_zone(t, zone, card)
    return Defender(knowledge.take(t, seat, zone, definition), zone)


def _check_zone(t: Table, zone: str, card: Card | None) -> None:
    if zone != "hand":
        message = f"A card cannot be declared as a defender from {zone}."
        manual.unless_allowed(t, message, "CR 7.3.2a", manual.DEFENDING, card)


def _unnamed(t: Table, seat: str, zone: str, text: str) -> Defender:
    if t.setup.dealt:
        raise UnreadableError("In a dealt match, name the cards that defend.")
    stated = None if text == UNNAMED else number(text, "A defense value", 99)
    t.line.say(OBJECTS, UNNAMED if stated is None else str(stated))
    if stated is None:
        t.unverified("A defending card has no name and no value. Amend its line to give one.")
    _check_zone(t, zone, None)

    def fits(definition: Definition) -> bool:
        card = card_of(definition)
        return can_defend(card) and stated in (None, card.defense)

    return Defender(knowledge.take(t, seat, zone, None, fits=fits), zone, stated)


def _equipment(
    t: Table, seat: str, definition: Definition, copy: int, declared: list[Defender]
) -> Defender:
    things = naming.in_arena(t, seat, definition, copy)
    if not things:
        t.illegal(f"{definition.key} is no longer in the arena.", "CR 7.3.2a")
        gone = (*t.zone(seat, "graveyard"), *t.zone(seat, "banished"))
        return Defender(naming.copies(t, gone, definition.key)[0], "arena")
    busy = already_defending(t) | {each.card for each in declared}
    free = [thing for thing in things if thing not in busy]
    if not free:
        t.illegal(f"{definition.key} is already defending on this combat chain.", "CR 7.3.2b")
    return Defender((free or things)[0], "arena")
