"""`defend`: declaring defenders (CR 7.3.2)."""

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.base import implied
from tablejudge.judge.kernel.declaration import UNNAMED, Declaration, is_number, number
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.names import fold, one_of
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.wording import OBJECTS

from .. import abilities as v
from ..cards.card import Card, card_of
from ..effects import defenders
from ..model import queries
from ..model.instructions import Question, QuestionKind, Reply
from ..model.records import Attack, AttackStatus, Defender, Step
from ..objects import amounts, characteristics, doubts, filters, objects, restrictions
from ..play import permissions
from ..turn import priority
from .reading import card_names, passes

_ZONES = ("hand", "arsenal", "banished", "graveyard", "pitch", "deck")


def _asked_to_defend(t: Table, seat: str) -> Question | None:
    asked = queries.question(t)
    return asked if asked and (asked.kind, asked.seat) == (QuestionKind.DEFEND, seat) else None


def can_defend(card: Card) -> bool:
    return card.defense is not None and card.timing != "defense reaction"


def already_defending(t: Table) -> set[ObjectId]:
    return {each.card for link in queries.links(t) for each in link.defenders}


def defend(t: Table, d: Declaration) -> None:
    seat = d.actor
    zone = one_of(d.single("from") or "hand", _ZONES, "a zone to defend from")
    texts = [text for text in d.objects if fold(text) not in ("none", "nothing")]
    if _protects(t, d, zone, texts):
        return
    if not passes.seek(t, lambda: _asked_to_defend(t, seat), in_rounds=True):
        passes.let_stack_resolve(t, d)
    link, asked = queries.active_link(t), _asked_to_defend(t, seat)
    if link and link.aimed_at and link.target == seat:
        t.refuse("Nothing can defend against an attack on an ally or an aura.", "CR 8.2.8d")
    if link is None or seat not in link.targets:
        t.refuse(f"No attack is waiting for {seat}'s defenders.", "CR 7.3.2a")
    if asked is None:
        complaint = "Defenders are declared once, as the defend step begins.", "CR 7.3.2"
        if not implied(t):
            t.refuse(*complaint)
        t.illegal(*complaint)

    declared: list[Defender] = []
    for text in texts:
        # Once the arsenal is empty, any others come from hand.
        emptied = zone == "arsenal" and bool(declared) and not t.zone(seat, zone)
        declared.append(_defender(t, seat, "hand" if emptied else zone, text, declared))
        if t.zone_of(declared[-1].card) not in objects.DEFENDING_FROM:
            passes.declared(t, f"{seat} defended", "CR 7.3.2")
            t.move(declared[-1].card, "chain")
    if zone != "hand":
        t.line.say("from", zone)
    joining = [(defenders.as_it_is(t, each.card), each.came_from) for each in declared]
    if limit := defenders.limit(t, link, seat, joining):
        doubts.unless_allowed(t, *limit, seat, ("defenders", "dominate"), link)
    passes.declared(t, f"{seat} defended" if texts else f"{seat} declared no defenders", "CR 7.3.2")
    _check_requirements(t, seat, link, declared)
    defenders.add(t, link, declared)
    if asked:
        priority.resume(t, asked, Reply())
    else:
        priority.run(t)


def _protects(t: Table, d: Declaration, zone: str, texts: list[str]) -> bool:
    """Whether the line adds cards with protect to another hero's defenders (CR 8.3.31)."""
    seat, attack = d.actor, t.latest(Attack)
    if (
        attack is None
        or attack.status is AttackStatus.CLOSED
        or seat in (attack.seat, *attack.targets)
    ):
        return False
    known = card_names.known_in(t, seat, "hand", "arena")
    if not texts or any(each == UNNAMED or is_number(each) for each in texts):
        return False
    if not all(_has_protect(t, seat, zone, t.read_card(each, known)) for each in texts):
        return False

    def in_defend_step() -> bool:
        flow = queries.flow(t)
        mine = implied(t) or flow.priority == seat
        return flow.step is Step.DEFEND and not flow.asking and mine

    link = queries.active_link(t) if passes.seek(t, in_defend_step) else None
    if link is None or link.aimed_at:
        t.refuse("A card with protect defends a hero in the defend step.", "CR 8.3.31")
    declared: list[Defender] = []
    passes.declared(t, f"{seat} protected {link.target}", "CR 8.3.31")
    for text in texts:
        declared.append(_defender(t, seat, zone, text, declared))
        if t.zone_of(declared[-1].card) != "arena":
            t.move(declared[-1].card, "chain")
    joining = [(defenders.as_it_is(t, each.card), each.came_from) for each in declared]
    if limit := defenders.limit(t, link, seat, joining):
        t.illegal(*limit)
    defenders.add(t, link, declared)
    priority.run(t)
    return True


def _has_protect(t: Table, seat: str, zone: str, definition: Definition) -> bool:
    """The record may not have met the card yet, so it is taken for a moment to see what it gets."""
    restore, card = t.savepoint(), card_of(definition)
    if card.is_equipped or card_names.copies(t, t.zone(seat, "arena"), card.key):
        things = card_names.in_arena(t, seat, definition)
    else:
        things = [knowledge.take(t, seat, zone, definition)]
    found = any(characteristics.has_keyword(t, each, "protect") for each in things)
    restore()
    return found


def _check_requirements(t: Table, seat: str, link: Attack, declared: list[Defender]) -> None:
    for each in restrictions.requiring(t, link, "defend"):
        kind, context = each.grant.kind or v.Filter(), each.context
        things = (
            *queries.permanents(t, seat),
            *(e.card for e in declared if e.came_from == "hand"),
        )
        able = {
            thing
            for thing in things
            if is_able(t, seat, thing) or t.zone_of(thing) == "chain"
            if filters.matches(t, objects.of(t, thing), kind, context)
        }
        due = min(len(able), amounts.amount(t, each.grant.amount, context))
        if sum(defender.card in able for defender in declared) < due:
            t.illegal(f"{context.name} requires an equipment to defend.", "CR 1.0.2")


def is_able(t: Table, seat: str, thing: ObjectId) -> bool:
    """Whether a known card could be declared as a defender from where it is."""
    card, zone = queries.card(t, thing), t.zone_of(thing)
    if card is None or not can_defend(card) or thing in already_defending(t):
        return False
    if zone in ("arena", "hero"):
        return "equipment" in card.types and not queries.is_face_down(t, thing)
    return zone == "hand" or _may_defend_from_arsenal(t, seat, thing)


def _may_defend_from_arsenal(t: Table, seat: str, thing: ObjectId) -> bool:
    in_arsenal = t.zone_of(thing) == "arsenal"
    return in_arsenal and permissions.may_defend_from_arsenal(t, seat, objects.of(t, thing))


def _check_restrictions(t: Table, seat: str, thing: ObjectId, name: str) -> None:
    if bar := restrictions.forbidding(t, "defend", seat, objects.of(t, thing)):
        t.illegal(f"{bar.context.name} does not let {name} defend.", "CR 1.0.2")


def _defender(t: Table, seat: str, zone: str, text: str, declared: list[Defender]) -> Defender:
    if text == UNNAMED or is_number(text):
        return _unnamed(t, seat, zone, text)
    name, copy = card_names.split_copy(text)

    def armour() -> list[Definition]:
        return [each for each in card_names.known_in(t, seat, "arena") if can_defend(card_of(each))]

    definition = t.card_keyed(name) or card_names.read_among(t, name, t.zone(seat, zone), armour())
    card = card_of(definition)
    card_names.need_colour(card, "defense")
    t.line.say(OBJECTS, card_names.with_copy(card.key, copy))
    if card.defense is None:
        t.illegal(f"{card.key} has no defense value.", "CR 7.3.2b")
    elif card.timing == "defense reaction":
        t.illegal(f"{card.key} is a defense reaction: it is played, not declared.", "CR 7.3.2a")
    if card.is_equipped or ("equipment" in card.types and definition in armour()):
        return _equipment(t, seat, definition, copy, declared)
    thing = knowledge.take(t, seat, zone, definition)
    if not _may_defend_from_arsenal(t, seat, thing):
        _check_zone(t, seat, zone, card)
    _check_restrictions(t, seat, thing, card.key)
    return Defender(thing, zone)


def _check_zone(t: Table, seat: str, zone: str, card: Card | None) -> None:
    if zone != "hand":
        message = f"A card cannot be declared as a defender from {zone}."
        doubts.unless_allowed(t, message, "CR 7.3.2a", seat, ("defenders",), card)


def _unnamed(t: Table, seat: str, zone: str, text: str) -> Defender:
    if t.setup.dealt:
        raise UnreadableError("In a dealt match, name the cards that defend.")
    stated = None if text == UNNAMED else number(text, "A defense value", 99)
    t.line.say(OBJECTS, UNNAMED if stated is None else str(stated))
    if stated is None:
        t.unverified(
            "A defending card has no name and no value. Amend its line to give one.",
            bears_on=queries.defending(t),
        )
    _check_zone(t, seat, zone, None)

    def fits(definition: Definition) -> bool:
        card = card_of(definition)
        return can_defend(card) and stated in (None, card.defense)

    thing = knowledge.take(t, seat, zone, None, fits=fits)
    _check_restrictions(t, seat, thing, "that card")
    return Defender(thing, zone, stated)


def _equipment(
    t: Table, seat: str, definition: Definition, copy: int, declared: list[Defender]
) -> Defender:
    things = card_names.in_arena(t, seat, definition, copy)
    if not things:
        doubts.unless_kept(t, "CR 7.3.2a", seat, card_of(definition))
        gone = (*t.zone(seat, "graveyard"), *t.zone(seat, "banished"))
        return Defender(card_names.copies(t, gone, definition.key)[0], "arena")
    busy = already_defending(t) | {each.card for each in declared}
    free = [thing for thing in things if thing not in busy]
    if free and queries.is_face_down(t, free[0]):
        t.refuse("Face-down equipment cannot defend.", "CR 7.3.2a")
    if not free:
        t.illegal(f"{definition.key} is already defending on this combat chain.", "CR 7.3.2b")
    _check_restrictions(t, seat, (free or things)[0], definition.key)
    return Defender((free or things)[0], "arena")
