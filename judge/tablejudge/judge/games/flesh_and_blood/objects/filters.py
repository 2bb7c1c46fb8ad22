"""Whether an object passes a filter. None stands for "that is not known"."""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..cards.card import COLOURS, SLOTS, Card, card_of
from ..model import defaults, queries, seating, slots
from ..model.records import INVENTORY, Attack, AttackStatus, Context, Intimidated, PastEvent
from . import amounts, characteristics, doubts, objects, references, restrictions, text_reads
from .objects import Answer, Object

_NO_THING = (-1,)
_WHOLE = "="
"""Begins a name that a player gave, which is no moniker of another card (CR 2.7.3c)."""
_BETWEEN_WORDS = str.maketrans(",:'-", "    ")
_WORN = (*SLOTS, "off-hand", "quiver")
_OF_COMBAT = ("go again", "dominate", "overpower", "phantasm")
"""Format 1 kept only these of an attack's last known keywords."""


def every(answers: Iterable[Answer]) -> Answer:
    found: Answer = True
    for answer in answers:
        if answer is False:
            return False
        found = found and answer
    return found


def some(answers: Iterable[Answer]) -> Answer:
    found: Answer = False
    for answer in answers:
        if answer:
            return True
        found = None if answer is None else found
    return found


# Printed cards


def admits(bound: v.Bound, number: int | None) -> bool:
    """The bound's ends are numbers by now. A missing number is not 0 (CR 1.8.7)."""
    least, most = bound.least, bound.most
    assert isinstance(least, int | None)
    assert isinstance(most, int | None)
    return number is not None and (least or 0) <= number <= (number if most is None else most)


def _singular(name: str) -> str:
    return name[:-1] if name.endswith(("s", "ae")) else name


def is_called(names: tuple[str, ...], types: frozenset[str], wanted: tuple[str, ...]) -> bool:
    """Whether a wanted name is a whole name, a split card's side or a short name, or its plural."""
    whole = {fold(part) for name in names for part in (name, *name.split("//"))}
    own = whole | {fold(name.split(",")[0]) for name in names}
    return any(
        fold(each) in whole
        if each.startswith(_WHOLE)
        else fold(each) in own or _singular(fold(each)) in own or each.casefold() in types
        for each in wanted
    )


def _has_in_name(name: str, words: str) -> bool:
    """Whether the name has those words, each as a whole word (CR 2.7.5)."""
    return not words or f" {words} " in f" {name.translate(_BETWEEN_WORDS)} "


def printed_number(card: Card, name: str) -> int | None:
    number: int | None = getattr(card, name.removeprefix("base "))
    return number


def has_printed(card: Card, keyword: str) -> bool:
    return card.mentions(keyword.removeprefix("base "))


def fits(card: Card, kind: v.Filter) -> bool:
    """Whether a card as printed is of a kind, leaving aside where it is and what state it is in."""
    if card.colours:
        return any(fits(each, kind) for each in card.colours)
    return (
        (card.is_attack or not kind.attack)
        and card.types.issuperset(kind.words)
        and card.types.isdisjoint(kind.without)
        and (not kind.any_of or any(fits(card, each) for each in kind.any_of))
        and all(admits(each.bound, printed_number(card, each.name)) for each in kind.having)
        and kind.colour in ("", card.colour)
        and (not kind.keyword or has_printed(card, kind.keyword))
        and (not kind.names or is_called((card.name,), card.types, kind.names))
        and _has_in_name(card.name, kind.name_has)
        and kind.things != _NO_THING
    )


@lru_cache(maxsize=4096)
def _is_fixed(kind: v.Filter) -> bool:
    ends = (end for each in v.within(kind, v.Bound) for end in (each.least, each.most))
    kinds = v.within(kind, v.Filter)
    open_ = any(each.like or v.NAMED in (*each.names, *each.words, each.colour) for each in kinds)
    return not open_ and all(isinstance(end, int | None) for end in ends)


def fixed(t: Table, kind: v.Filter, context: Context) -> v.Filter:
    """The filter with its amounts, the word that was named, and what it is like filled in."""
    if _is_fixed(kind):
        return kind

    def named(words: tuple[str, ...], lead: str = "") -> tuple[str, ...]:
        given = v.UNTOLD if context.named in ("", v.UNTOLD) else lead + context.named
        return tuple(given if each == v.NAMED else each for each in words)

    kind = replace(
        kind,
        having=tuple(replace(e, bound=amounts.fixed(t, e.bound, context)) for e in kind.having),
        words=named(kind.words),
        names=named(kind.names, _WHOLE),
        colour=named((kind.colour,))[0],
        any_of=tuple(fixed(t, each, context) for each in kind.any_of),
        facing=kind.facing and fixed(t, kind.facing, context),
    )
    return _likened(t, kind, references.referred(t, kind.like, context)) if kind.like else kind


def _likened(t: Table, kind: v.Filter, others: list[Object]) -> v.Filter:
    alike, kind = kind.alike, replace(kind, like=None, alike="")
    if not alike:
        return replace(kind, things=tuple(each.thing for each in others) or _NO_THING)
    if alike in ("link", "together"):
        beside = (thing for each in others for thing in _defending_beside(t, each, alike))
        return replace(kind, things=tuple(beside) or _NO_THING)
    if any(e.card is None or (alike == "colour" and e.card.colours) for e in others):
        return replace(kind, names=(v.UNTOLD,))
    found = [characteristics.identity(t, each, each.card) for each in others if each.card]
    options = {
        "name": (v.Filter(names=each.names) for each in found if each.names),
        "colour": (v.Filter(colour=colour) for each in found for colour in each.colours if colour),
        "slot": (v.Filter((slot,)) for each in found for slot in _WORN if slot in each.types),
    }
    shared = tuple(replace(each, any_of=kind.any_of) for each in options[alike])
    return replace(kind, any_of=shared) if shared else replace(kind, things=_NO_THING)


def _defending_beside(t: Table, o: Object, alike: str) -> list[ObjectId]:
    link = o.attack or objects.defended_by(t, o.thing)
    defenders = link.defenders if link else ()
    events = {each.together for each in defenders if alike == "link" or each.card == o.thing}
    return [each.card for each in defenders if each.together in events]


def ignoring(kind: v.Filter, state: str) -> v.Filter:
    return replace(kind, states=tuple(each for each in kind.states if each != state))


# Objects


def matches(t: Table, o: Object, kind: v.Filter, context: Context) -> Answer:
    if o.card and o.card.colours:
        answers = {matches(t, replace(o, card=each), kind, context) for each in o.card.colours}
        return answers.pop() if len(answers) == 1 else None
    kind = kind if _is_fixed(kind) else fixed(t, kind, context)
    if doubts.possible(t):
        text_reads.matched(t, o, kind, context)
    if (kind.card and o.is_ability) or (kind.counter and not counters(t, o, kind.counter)):
        return False
    if kind.things and o.thing not in kind.things:
        return False
    if kind.whose and o.seat not in references.seats_of(t, kind.whose, context):
        return False
    if v.UNTOLD in kind.names or v.UNTOLD in kind.words or kind.colour == v.UNTOLD:
        return matches(t, o, replace(kind, names=(), words=(), colour=""), context) and None
    looks = _known(t, o, o.card, kind) if o.card else _unknown(t, o, kind)
    if looks is False:
        return False
    for state in kind.states:
        if not _is(t, o, state, context):
            return False
    if kind.facing and not ((other := faced(t, o)) and matches(t, other, kind.facing, context)):
        return False
    if kind.nth and _place_in_turn(t, o, replace(kind, nth=0), context) != kind.nth:
        return False
    if kind.where:
        looks = every((looks, amounts.answer(t, kind.where, replace(context, about=o.id))))
    if kind.any_of:
        return every((looks, some(matches(t, o, each, context) for each in kind.any_of)))
    return looks


def counters(t: Table, o: Object, name: str) -> int:
    if o.last_known and o.past:
        return dict(o.last_known.counters).get(name, 0)
    defaults.of_counters(t, o.thing, name)
    return queries.counters(t, o.thing, name)


def turns_on_its_zone(card: Card, types: frozenset[str], kind: v.Filter) -> bool:
    """Whether the kind asks for the zone of a modular equipment, which nobody has given."""
    unplaced = "modular" in card.keywords and types.isdisjoint(SLOTS)
    return unplaced and not {*kind.words, *kind.without}.isdisjoint(SLOTS)


def _known(t: Table, o: Object, card: Card, kind: v.Filter) -> Answer:
    if kind.attack and not _is_attack(t, o, card):
        return False
    if kind.words or kind.without or kind.names or kind.colour or kind.name_has:
        types, names, colours = characteristics.identity(t, o, card)
        if turns_on_its_zone(card, types, kind) and t.zone_of(o.thing) == "arena":
            return None
        if not (
            types.issuperset(kind.words)
            and types.isdisjoint(kind.without)
            and kind.colour in ("", *colours)
            and (not kind.names or is_called(names, types, kind.names))
            and (not kind.name_has or any(_has_in_name(e, kind.name_has) for e in names))
        ):
            return False
    if kind.keyword and not _has(t, o, card, kind.keyword):
        return False
    return not kind.having or all(
        admits(each.bound, characteristics.number(t, o, each.name)) for each in kind.having
    )


def _has(t: Table, o: Object, card: Card, word: str) -> bool:
    """A label counts as a keyword, and so does a keyword that is not automated."""
    if word.startswith("base ") or (word not in card.keywords and card.mentions(word)):
        return has_printed(card, word)
    if o.activation or (o.last_known and word not in _OF_COMBAT):
        return word in card.keywords or characteristics.has_keyword(t, o, word)
    return characteristics.has_keyword(t, o, word)


def _is_attack(t: Table, o: Object, card: Card) -> bool:
    if o.attack or o.activation:
        return bool(o.attack or (o.activation and o.activation.attack))
    return (
        card.is_attack and "ability" not in o.context.marks and not objects.defended_by(t, o.thing)
    )


def _unknown(t: Table, o: Object, kind: v.Filter) -> Answer:
    """Whether an unnamed card fits a filter.

    It must be a deck-card. The answer is also known if all the cards that it could be agree.
    """
    rest = _of_deck_cards(kind)
    if rest is None or (kind.attack and objects.defended_by(t, o.thing)):
        return False
    if rest.colour and (colour := _pitched_as(t, o)):
        if colour != rest.colour:
            return False
        rest = replace(rest, colour="")
    if rest == v.ANY_CARD:
        return True
    if not t.zone_of(o.thing):
        return None
    can = knowledge.could_be(t, o.thing, lambda each: fits(card_of(each), rest))
    need_not = knowledge.could_be(t, o.thing, lambda each: not fits(card_of(each), rest))
    return None if can and need_not else can


@lru_cache(maxsize=4096)
def _of_deck_cards(kind: v.Filter) -> v.Filter | None:
    """What the filter asks of a deck-card's printed face, or None if no deck-card can pass it."""
    never = {"weapon", "equipment", "token", "hero"}
    if never & set(kind.words):
        return None
    without = tuple(each for each in kind.without if each not in never)
    rest = v.Filter(kind.words, without, (), kind.attack, True, kind.having, kind.keyword)
    return replace(rest, colour=kind.colour, names=kind.names, name_has=kind.name_has)


def _pitched_as(t: Table, o: Object) -> str:
    """The colour that was given for a pitched card that nobody named."""
    for deed in t.all(PastEvent):
        if deed.what == "pitched" and deed.subject and deed.subject.thing == o.thing:
            return next((each for each in deed.tags if each in COLOURS), "")
    return ""


def _is(t: Table, o: Object, state: str, context: Context) -> bool:
    thing, attack, zone = o.thing, o.attack, t.zone_of(o.thing)
    if state in o.context.marks or state == f"from {o.context.played_from}":
        return True
    match state:
        case "this":
            return thing == context.source
        case "yours":
            return o.seat == context.seat
        case "other":
            return thing != context.source
        case "not the chosen":
            return thing not in context.picked
        case "no attack":
            return not (o.card and _is_attack(t, o, o.card))
        case "ability":
            return o.is_ability
        case "hit":
            return bool(attack and attack.damage)
        case "link has hit":
            return bool(attack and attack.link_has_hit)
        case "arcane":
            return o.card is not None and _deals_arcane(o.card, o.context.marks)
        case "owned":
            return o.card is not None and "token" not in o.card.types
        case _ if o.past or not zone:
            return bool(zone) and state == f"in {zone}"
        case "in inventory":
            return zone == INVENTORY
        case "in an equipment zone":
            return zone == "arena" and bool(slots.zone_of(t, thing))
        case "intimidated":
            return any(each.card == thing for each in t.all(Intimidated))
        case "attacking":
            return any(each.card == thing and each.link for each in objects.live_attacks(t))
        case "defending":
            return objects.defended_by(t, thing) is not None
        case "on the chain" | "on the link":
            link = attack or objects.defended_by(t, thing)
            return bool(
                link
                and link.link
                and (state == "on the chain" or link.status is AttackStatus.ACTIVE)
            )
        case "off the link":
            return not any(
                e.card == thing and e.status is AttackStatus.ACTIVE for e in t.all(Attack)
            )
        case "with a soul":
            return bool(t.zone(o.seat, "soul"))
        case "permanent":
            return zone == "arena"
        case "equipped":
            return zone == "arena" and o.card is not None and slots.needs_a_zone(o.card)
        case "equippable":
            return o.card is not None and restrictions.can_equip(t, context.doer, o.card)
        case "face up" | "face down":
            return queries.is_face_down(t, thing) == (state == "face down")
        case "untapped":
            return not queries.status(t, thing, "tapped")
        case "marked":
            if zone == "hero" and not is_marked(t, thing):
                defaults.of_mark(t, thing)
            return is_marked(t, thing)
        case "frozen":
            return bool(characteristics.made_so_by(t, o, "frozen"))
    if state.startswith("from "):
        link = objects.defended_by(t, thing)
        origins = (
            each.came_from for each in (link.defenders if link else ()) if each.card == thing
        )
        return state.removeprefix("from ") in origins
    return state == f"in {zone}" or bool(queries.status(t, thing, state))


def is_marked(t: Table, thing: ObjectId) -> bool:
    by_token = characteristics.made_so_by(t, thing, "marked") and t.zone_of(thing) == "hero"
    return bool(queries.status(t, thing, "marked") or by_token)


def _deals_arcane(card: Card, marks: tuple[str, ...]) -> bool:
    worded = any(each.arcane for each in card.holes)
    played = card.side(marks) or card
    return worded or any(each.arcane for each in v.within(played.abilities, v.Deal))


def faced(t: Table, o: Object) -> Object | None:
    if defended := objects.defended_by(t, o.thing):
        return objects.of(t, defended)
    attack = o.attack or next((a for a in objects.live_attacks(t) if a.card == o.thing), None)
    if attack is None and o.pending:  # It is being priced, before its target is declared.
        return objects.hero(t, o.context.target_seat or seating.left_of(t, o.seat))
    return references.target_of(t, attack) if attack else None


def _place_in_turn(t: Table, o: Object, kind: v.Filter, context: Context) -> int:
    of_any_card = kind.card and "attack" not in kind.words
    if not of_any_card and (o.attack or (o.card and _is_attack(t, o, o.card))):
        mine = queries.attacks_this_turn(t, o.seat)
        before = [objects.of(t, each) for each in mine if not o.attack or each.id < o.id]
    else:
        plays = [e.subject for e in t.all(PastEvent) if (e.what, e.seat) == ("played", o.seat)]
        before = [objects.recalled(t, each) for each in plays if each]
        before = before[: next((n for n, e in enumerate(before) if e.thing == o.thing), None)]
    return 1 + sum(bool(matches(t, each, kind, context)) for each in before)
