"""An object's properties, worked out in the stages of CR 6.3.2, and the working of each number.

Stages 1 and 2 (copies and control) change the record of the card itself, in `effects.faces`.
Stage 6 (abilities) is in `continuous`, because it decides which other effects exist. Each property
is worked out only when it is asked for, so a line depends on nothing that it did not read.
"""

from collections.abc import Sequence
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from tablejudge.judge.kernel.facts import Part
from tablejudge.judge.kernel.ids import NO_OBJECT, ObjectId
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..cards.card import COLOURS, SLOTS, Card
from ..compiler.tokenise import CLASSES, TALENTS
from ..model import defaults, penalties, queries, slots
from ..model.records import Attack, AttackStatus, Context, Counters
from . import ability_index, amounts, continuous, filters, objects
from .objects import Granted, Object, ObjectLike

_AMOUNT = attrgetter("amount")
_BASE_SUBSTAGES = ("base", "double", "halve", "halve down")
"""CR 6.3.3: a base value is set, then multiplied, then divided."""


class Identity(NamedTuple):
    types: frozenset[str]
    names: tuple[str, ...]
    colours: tuple[str, ...]


# Stages 3 to 5: names, colours and types


def identity(t: Table, o: Object, card: Card) -> Identity:
    marks = o.context.marks + (o.last_known.marks if o.last_known else ())
    face = (card.side(marks) if card.sides else None) or card
    types = face.types
    names: tuple[str, ...] = (face.name,)
    colours: tuple[str, ...] = (card.colour,)
    if "demi-hero" in types and t.zone_of(o.thing) == "hero":
        types |= {"hero"}  # CR 8.1.11b
    if "universal" in card.keywords:
        types |= _classes_of_hero(t, o.seat)
    if "modular" in card.keywords:
        types |= {each for each in SLOTS if queries.status(t, o.thing, each)}
    may_change = ability_index.may_change(t, card, v.Trait, "property")
    losses = continuous.granted(t, o, v.Lose) if may_change else ()
    if losses:  # Only what is printed is lost (CR 6.3.6).
        lost = {each.grant.word for each in losses if each.grant.printed}
        names, colours = names * ("names" not in lost), colours * ("colours" not in lost)
        types -= {*CLASSES, *TALENTS} if "classes" in lost else set()
    if o.activation:
        types |= {o.activation.timing}
    if marks and (gained := {e.removeprefix("is ") for e in marks if e.startswith("is ")}):
        types |= gained.difference(COLOURS)
        colours += tuple(each for each in COLOURS if each in gained)
    if o.past:
        types |= _types_while_face_up(card)
    for each in continuous.granted(t, o, v.Trait, "property") if may_change else ():
        word, how = each.grant.word, each.grant.how
        if how == "type" and (word not in (*CLASSES, *TALENTS) or may_gain(t, o, "classes")):
            types |= {word}
        elif how == "class" and may_gain(t, o, "classes"):
            types |= _classes_of_hero(t, each.context.seat)
        elif how == "name" and may_gain(t, o, "names"):
            names += (word,)
        elif how == "colour" and may_gain(t, o, "colours"):
            colours += (word,)
    return Identity(types, names, colours)


def identity_may_differ(t: Table, o: Object, card: Card) -> bool:
    """Whether its names, colours or types could be other than printed."""
    if o.last_known or o.activation or card.sides or "demi-hero" in card.types:
        return True
    by_keyword = "universal" in card.keywords or "modular" in card.keywords
    return by_keyword or ability_index.may_change(t, card, v.Trait, "property")


def _classes_of_hero(t: Table, seat: str) -> frozenset[str]:
    hero = queries.card(t, queries.hero(t, seat))
    return hero.types.intersection(CLASSES) if hero else frozenset()


@lru_cache(maxsize=4096)
def _types_while_face_up(card: Card) -> set[str]:
    """A card that is remembered by name was in everyone's sight, wherever it came from."""
    statics = (each for each in card.abilities if isinstance(each, v.Static) and each.anywhere)
    grants = [e.grants for e in statics if (e.to, e.condition) == ("this", v.this_is("face up"))]
    return {each.word for each in v.within(grants, v.Trait) if each.how == "type"}


def made_so_by(t: Table, like: ObjectLike, state: str) -> str:
    """The source of an effect that keeps the object in a state such as `frozen`, or ""."""
    if not ability_index.is_given(t, v.Trait, "state"):
        return ""
    found = continuous.granted(t, like, v.Trait, "state", lambda each: each.word == state)
    return found[0].context.name if found else ""


# Stage 6: keywords


def may_gain(t: Table, o: Object, word: str) -> bool:
    return not continuous.loses(t, o, word, printed=False)


def _printed_keywords(o: Object) -> frozenset[str]:
    """A played permanent's go again is for its resolution, and not its attacks (CR 1.4.3a)."""
    if o.card and o.card.timing and (o.activation or (o.attack and o.attack.weapon)):
        return o.card.keywords - {"go again"}
    return o.card.keywords if o.card else frozenset()


def keywords_of(t: Table, o: Object) -> frozenset[str]:
    """Every keyword that it has now. To ask about one, use `has_keyword`, which reads less."""
    printed = _printed_keywords(o)
    if not ability_index.may_change(t, o.card, v.Keyword):
        return printed
    words = printed | {each.grant.word for each in continuous.granted(t, o, v.Keyword)}
    return frozenset(word for word in words if has_keyword(t, o, word))


def has_keyword(t: Table, like: ObjectLike, word: str) -> bool:
    """Whether a card or attack has a keyword now, or had it when it left play."""
    o = objects.of(t, like)
    printed = word in _printed_keywords(o)
    if known := o.last_known:
        return printed if known.keywords is None else word in known.keywords
    printed &= not (o.activation and not o.activation.attack)
    if not ability_index.may_change(t, o.card, v.Keyword, word):
        return printed
    if printed and not ability_index.is_given(t, v.Lose):
        return True
    losses = continuous.granted(t, o, v.Lose, wanted=lambda e: e.word in (word, "abilities"))
    lost = [each.grant for each in losses]
    if printed and not any(each.printed for each in lost):
        return True
    gained = continuous.granted(t, o, v.Keyword, word)
    return bool(gained) and not any(each.gained for each in lost)


# Stages 7 and 8: numbers


def total(parts: Sequence[Part]) -> int:
    return sum(map(_AMOUNT, parts))


def read_printed(t: Table, card: Card | None, name: str) -> None:
    """A result is about to rest on one of a card's printed numbers."""
    if card and card.colours and name in card.varying:
        t.unverified(
            f"The {name} of {card.key} depends on its colour. Amend a line to give it.",
            bears_on=queries.defending(t),
        )
    if card and name in card.disputed:
        t.unverified(
            f"The sources of card data differ on the {name} of {card.key}: see `cards show`."
        )


def _size(t: Table, o: Object, each: Granted[v.Stat]) -> int:
    stat = each.grant
    if isinstance(stat.amount, int):
        return stat.amount
    context = replace(each.context, about=o.id if stat.how == "add" else o.thing)
    if stat.how == "add" and each.context.about:
        context = each.context
    return continuous.once(stat, NO_OBJECT, o, lambda: amounts.amount(t, stat.amount, context)) or 0


def _gains(t: Table, o: Object, change: Granted[v.Stat]) -> bool:
    """Whether nothing stops the object from gaining that number from that effect."""
    name, context = change.grant.name, change.context
    for each in continuous.granted(t, o, v.Lose, wanted=lambda e: e.word == name and e.gained):
        # An effect that is put on an object keeps only the name of its source.
        is_own = context.name == o.context.name
        another = Object(
            NO_OBJECT, queries.named(t, context.name), Context(context.seat), past=True
        )
        source = o if is_own else another
        if not each.grant.source or filters.matches(t, source, each.grant.source, o.context):
            return False
    return True


def _label(change: Granted[v.Stat]) -> str:
    """Tells the effects on an attack apart. One source can have several static abilities."""
    if change.lasting:
        return f"effect {change.lasting.id}"
    return f"{change.context.source} {change.context.name}"


def open_gains(t: Table, o: Object) -> dict[str, tuple[int, Context]]:
    """The power that it has from effects which were not put on this one object, by effect."""
    found: dict[str, tuple[int, Context]] = {}
    for each in continuous.granted(t, o, v.Stat, "power", lambda e: e.how == "add"):
        if not (each.lasting and each.lasting.on) and (size := _size(t, o, each)) > 0:
            earlier, _ = found.get(_label(each), (0, None))
            found[_label(each)] = earlier + size * _gains(t, o, each), each.context
    return found


def _more_power(t: Table, o: Object, change: Granted[v.Stat], counted: set[str]) -> int:
    """What replacement effects add to such a gain (CR 6.2.5).

    An attack has a record of that. For any other object, it is what its own standing ones add.
    """
    for gain in o.attack.gains if o.attack else ():
        if gain.effect == _label(change):
            is_first = gain.effect not in counted
            counted.add(gain.effect)
            return gain.change * is_first
    found = continuous.granted(
        t, o, v.Replacement, "gains power", lambda e: e.event.own and not e.once
    )
    return sum(amounts.amount(t, each.grant.plus, each.context) for each in found)


def is_unmodifiable(t: Table, o: Object) -> bool:
    return bool(continuous.granted(t, o, v.Forbid, "modify"))


def _working(
    t: Table, o: Object, name: str, printed: Part | None, base: bool = False
) -> tuple[Part, ...]:
    """The parts that add up to an object's number. There are none if it has no such number."""
    read_printed(t, o.card, name)
    changes = continuous.granted(t, o, v.Stat, name)
    if not (changes or t.all(Counters)) or is_unmodifiable(t, o):
        return (printed,) if printed else ()
    return _changed(t, o, name, [printed] if printed else [], changes, base)


def _changed(
    t: Table, o: Object, name: str, parts: list[Part], changes: list[Granted[v.Stat]], base: bool
) -> tuple[Part, ...]:
    def add(amount: int, each: "Granted[v.Stat]") -> None:
        if amount or not parts:
            parts.append(Part(amount, each.context.name, each.rule, each.entry))

    for how in _BASE_SUBSTAGES if changes else ():
        substage = (each for each in changes if each.grant.how == how)
        for each in sorted(substage, key=lambda each: continuous.timestamp(t, each)):
            if how == "base":
                add(_size(t, o, each) - total(parts), each)
            elif parts:
                half = (total(parts) + (how == "halve down")) // 2
                add(total(parts) if how == "double" else -half, each)
    if base or not parts:
        return tuple(parts)
    for sign in (1, -1):
        if count := queries.counters(
            t, o.thing, f"{sign:+}{{{'h' if name == 'life' else name[0]}}}"
        ):
            parts.append(Part(sign * count, f"{sign:+} {name} counters", "CR 1.15.2a"))
    counted: set[str] = set()
    for each in changes:
        if each.grant.how == "add" and ((change := _size(t, o, each)) < 0 or _gains(t, o, each)):
            # A gain that an effect put on this one object was replaced as it happened.
            is_open = change > 0 and not (each.lasting and each.lasting.on)
            add(
                change + (_more_power(t, o, each, counted) if is_open and name == "power" else 0),
                each,
            )
    if (below := total(parts)) < 0:
        parts.append(Part(-below, "never below 0", "CR 2.0.3c"))
    return tuple(parts)


def number(t: Table, o: Object, name: str) -> int | None:
    """Cost changes affect only the payment, so a cost is as printed (CR 2.2.4)."""
    assert o.card
    read_printed(t, o.card, name.removeprefix("base "))
    match name:
        case "ward":
            shields = v.within([each.ability for each in continuous.abilities(t, o)], v.Prevention)
            wards = (each.amount or 0 for each in shields if each.keyword == "ward")
            return sum(amounts.amount(t, each, o.context) for each in wards)
        case "damage":
            return o.attack.damage or 0 if o.attack else queries.status(t, o.thing, "damage")
        case "arcane":
            deals = (each.amount for each in v.within(o.card.abilities, v.Deal) if each.arcane)
            return next((amounts.amount(t, each, o.context) for each in deals), None)
        case "exposed":
            return len(slots.exposed(t, o.seat))
        case "life" if t.zone_of(o.thing) == "hero":
            defaults.rely(t, f"{o.seat} life")
            return t.value(o.seat, "life")
        case "intellect" if t.zone_of(o.thing) == "hero":
            return intellect(t, o.seat)
        case "cost":
            cost = o.card.cost
            return cost if cost is None else cost + o.card.x_costs * o.context.x
    printed = filters.printed_number(o.card, name)
    if name == "power" and o.attack and (o.attack.gone or o.attack.status is AttackStatus.CLOSED):
        return total(o.attack.power) if o.attack.power else printed
    if o.last_known and name in ("power", "defense") and not o.attack:
        known: int | None = getattr(o.last_known, name)
        return printed if known is None else known
    if name == "pitch" or o.past:
        return printed
    start = None if printed is None else Part(printed, "printed")
    parts = _working(t, o, name.removeprefix("base "), start, name.startswith("base "))
    return total(parts) if parts else None


def power(t: Table, attack: Attack) -> tuple[Part, ...]:
    o = objects.of(t, attack)
    return _working(t, o, "power", Part((o.card and o.card.power) or 0, "printed", "CR 2.9.2"))


def card_defense(t: Table, thing: ObjectId, stated: int | None = None) -> Part:
    card = queries.card(t, thing)
    if card is None and stated is None:
        t.unverified(
            "A defending card has no name and no value. Amend its line to give one.",
            bears_on=queries.defending(t),
        )
    if card and not card.keywords.isdisjoint(("battleworn", "temper", "guardwell")):
        defaults.of_counters(t, thing, "-1{d}")
    printed = (
        Part(card.defense or 0, "printed", "CR 2.3.2") if card else Part(stated or 0, "stated")
    )
    parts = _working(t, objects.of(t, thing), "defense", printed)
    return Part(total(parts), t.name(thing), "CR 7.3.2", parts=parts)


def defense(t: Table, attack: Attack) -> tuple[Part, ...]:
    defenders = amounts.still_defending(t, attack)
    return tuple([card_defense(t, each.card, each.stated) for each in defenders])


def arsenal_room(t: Table, seat: str) -> int:
    """How many of the seat's arsenal zones are empty (CR 3.3.3b)."""
    more = continuous.on_hero(t, seat, v.Stat, "arsenal")
    zones = 1 + sum(amounts.amount(t, each.grant.amount, each.context) for each in more)
    return max(0, zones - len(t.zone(seat, "arsenal")))


def intellect(t: Table, seat: str) -> int:
    hero = objects.hero(t, seat)
    printed = ((hero.card and hero.card.intellect) or 0) - penalties.lost(t, seat)
    return total(_working(t, hero, "intellect", Part(printed, "printed")))
