"""A judge's partial fixes, which change the present state and make no passes (PPG 1.3)."""

from collections.abc import Sequence

from tablejudge.judge.kernel import knowledge, position
from tablejudge.judge.kernel.declaration import UNNAMED, Declaration, number
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import EVERYONE, Audience, Definition, Origin
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.names import fold, one_of
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import counted, listing
from tablejudge.judge.kernel.wording import OBJECTS

from ...effects import assets, moves
from ...model import queries, seating
from ...model.match_records import EndedBy, Stage
from ...model.records import INVENTORY, Layer, LayerKind
from ...objects import characteristics, holes
from ...turn import deck_order, priority, results
from .. import concede, set_and_see
from ..reading import card_names

RULE = "PPG 1.3"
_SHARED = ("chain", "stack")
_INVENTORY = "inventory"
_TURNABLE = ("arsenal", "banished", "graveyard", "arena")


def _seat(t: Table, text: str) -> str:
    seat = t.seat(text)
    if seating.is_out(t, seat):
        t.refuse(
            f"{seat} has left the game. Only a rewind or an amend brings them back.", "CR 4.5.1a"
        )
    if results.game(t).stage is Stage.PRESENTING:
        t.refuse("The next game is not laid out yet, so there is nothing to fix.", "CR 4.1")
    return seat


def _subject(t: Table, d: Declaration, usage: str) -> tuple[str, list[str]]:
    name, first = d.words(usage, 2)
    return _seat(t, name), [first, *d.objects[1:]]


def _ruled(t: Table, cause: str) -> None:
    t.because(f"the judge {cause}", RULE, Origin.RULED)


def _word(t: Table, lead: str, card: Definition | None, *audiences: Audience) -> None:
    """Write a card into the line. Only those in one of the audiences are told its name."""
    audience = EVERYONE if EVERYONE in audiences else tuple(s for a in audiences for s in a)
    t.line.confide(OBJECTS, lead + (card.key if card else UNNAMED), audience, lead + UNNAMED)


def set_value(t: Table, d: Declaration) -> None:
    _seat(t, d.words(position.JUDGE_SET.usage, 3)[0])
    position.judge_set(t, d)
    holes.stated(t, *position.subject(t, d))
    set_and_see.carry_on(t)


def _place(t: Table, d: Declaration, clause: str, *others: str) -> tuple[str, str]:
    word = fold(d.single(clause))
    return (word, "") if word in others else position.read_place(t, d, clause)


def _find(t: Table, things: Sequence[ObjectId], card: Definition | None) -> ObjectId | None:
    """An unnamed card is one that the record has no name for, if there is any."""
    if card:
        return knowledge.find(t, things, card)
    if t.setup.dealt:
        return next(iter(things), None)
    unknown = [each for each in things if not t.thing(each).card]
    return knowledge.find_unnamed(t, unknown or things[:1])


def _take(
    t: Table, seat: str, zone: str, place: str, text: str
) -> tuple[ObjectId, Definition | None]:
    if zone in _SHARED:
        things = tuple(each for each in t.zone("", zone) if t.thing(each).owner == seat)
    else:
        zone = INVENTORY if zone == _INVENTORY else zone
        things = t.zone(seat, zone)
    card = None if text == UNNAMED else t.read_card(text, knowledge.known(t, things))
    if zone not in _SHARED:
        return position.taken(t, seat, zone, place, card), card
    found = _find(t, things[::-1], card)
    if found is None:
        t.refuse(f"{seat} has no such card on the {zone}.")
    return found, card


def move(t: Table, d: Declaration) -> None:
    """Several cards keep the order given: the first named ends up nearest the top."""
    seat, texts = _subject(t, d, position.JUDGE_MOVE.usage)
    source, from_place = _place(t, d, "from", *_SHARED, _INVENTORY)
    target, to_place = _place(t, d, "to", _INVENTORY)
    _ruled(t, f"moved {'a card' if len(texts) == 1 else counted(len(texts), 'card')} of {seat}'s")
    zone = INVENTORY if target == _INVENTORY else target
    things: list[ObjectId] = []
    for text in texts:
        thing, card = _take(t, seat, source, from_place, text)
        if thing in things:
            t.refuse(f"{seat} has no further such card in {source}.")
        lead = "" if things else f"{seat} "
        _word(t, lead, card, t.thing(thing).audience, t.sheet.zone(zone).audience(seat))
        if source in _SHARED:
            t.drop(
                *(
                    e
                    for e in t.all(Layer)
                    if e.kind is LayerKind.ATTACK and e.context.source == thing
                )
            )
        if zone != "arena":
            moves.reset(t, thing)
        # A card that is bound for the deck waits at the end that the next card is not taken from.
        on_top = from_place == "bottom" if len(texts) > 1 else to_place in ("", "top")
        t.move(thing, zone, top=zone == "deck" and on_top)
        things.append(thing)
    t.line.say("from", f"{source} {from_place}".strip())
    t.line.say("to", f"{target} {to_place}".strip())
    for thing in things:
        set_and_see.after_move(t, thing)
    if zone == "deck":
        _into_deck(t, seat, [each for each in things if t.zone_of(each)], to_place)
    set_and_see.carry_on(t)


def _into_deck(t: Table, seat: str, things: list[ObjectId], place: str) -> None:
    deck_order.set_placed(t, seat, {*deck_order.placed(t, seat), *things})
    deck = t.zone(seat, "deck")
    if place in ("", "top"):
        for thing in () if deck[: len(things)] == tuple(things) else things[::-1]:
            t.move(thing, "deck", top=True)
        return
    for thing in () if deck[-len(things) :] == tuple(things) else things:
        t.move(thing, "deck")
    if place == "random":
        part = deck_order.random_part(t, seat)
        if not part and len(deck) > len(things):
            t.refuse(f"{seat}'s deck has no random part. Use the top or the bottom.", RULE)
        _ruled(t, f"had it shuffled into the random part of {seat}'s deck")
        deck_order.shuffle_part(t, seat, part, things)


def shuffle(t: Table, d: Declaration) -> None:
    seat = _seat(t, d.only("a seat"))
    size, part = len(t.zone(seat, "deck")), deck_order.random_part(t, seat)
    t.line.say(OBJECTS, seat)
    kept = {
        e: number(d.single(e), f"The cards kept at the {e}", size)
        for e in ("top", "bottom")
        if d.has(e)
    }
    if d.has("all") and kept:
        raise UnreadableError(
            "Shuffle `; all` of the deck, or keep its `; top N` and `; bottom N`."
        )
    if d.has("all"):
        t.line.say("all")
        part = range(size)
    elif kept:
        for end, count in kept.items():
            t.line.say(end, str(count))
        part = range(kept.get("top", 0), size - kept.get("bottom", 0))
    if not part:
        t.refuse(f"{seat}'s deck has no random part. `; all` shuffles the whole of it.", RULE)
    # No count is given: the players may not be told how many cards a deck has.
    _ruled(t, f"had {'all' if len(part) == size else 'the random part'} of {seat}'s deck shuffled")
    deck_order.set_placed(t, seat, t.zone(seat, "deck") if kept else deck_order.placed(t, seat))
    deck_order.shuffle_part(t, seat, part)


def draw(t: Table, d: Declaration) -> None:
    name, _, count = d.only("a seat and a number").partition(" ")
    seat = _seat(t, name)
    short = max(0, characteristics.intellect(t, seat) - len(t.zone(seat, "hand")))
    cards = number(count, "The cards drawn", 99, 1) if count else short
    things = t.zone(seat, "deck")[:cards]
    if not things:
        t.refuse(
            f"{seat} has no cards to draw." if cards else f"{seat}'s hand is full. Give a number."
        )
    t.line.say(OBJECTS, f"{seat} {cards}")
    _ruled(t, f"had {seat} draw {counted(len(things), 'card')}")
    t.claim(seat, *things)
    for thing in things:
        t.move(thing, "hand")


def reveal(t: Table, d: Declaration) -> None:
    seat, texts = _subject(t, d, "judge reveal SEAT CARDS; from ZONE")
    audience = tuple(map(t.seat, d.clause("to"))) or EVERYONE
    whom = "everyone" if audience == EVERYONE else listing(audience, "and")
    if not d.has("from"):
        zone = one_of(" + ".join(texts), ("hand", "arsenal", "banished"), "a zone to show whole")
        t.line.say(OBJECTS, f"{seat} {zone}")
        _ruled(t, f"had {seat}'s {zone} shown to {whom}")
        things = list(t.zone(seat, zone))
    else:
        zone, place = position.read_place(t, d, "from")
        _ruled(t, f"had {counted(len(texts), 'card')} of {seat}'s {zone} shown to {whom}")
        things = _find_all(t, seat, zone, place, texts, audience)
        t.line.say("from", f"{zone} {place}".strip())
    if audience != EVERYONE:
        t.line.say("to", *audience)
    for thing in things:
        t.show(thing, audience)


def _find_all(
    t: Table, seat: str, zone: str, place: str, texts: list[str], audience: Audience
) -> list[ObjectId]:
    """Cards that stay where they are. Those of a deck are named from one end inwards."""
    there = t.zone(seat, zone)[:: -1 if place == "bottom" else 1]
    found: list[ObjectId] = []
    for text in texts:
        card = None if text == UNNAMED else t.read_card(text, knowledge.known(t, there))
        rest = [each for each in there if each not in found][: 1 if zone == "deck" else None]
        thing = _find(t, rest, card)
        if thing is None:
            t.refuse(f"By the record, {seat} has no such card there.")
        _word(t, "" if found else f"{seat} ", card, audience, t.thing(thing).audience)
        found.append(thing)
    return found


def turn(t: Table, d: Declaration) -> None:
    d.only("a seat and one card")
    seat, (text,) = _subject(t, d, "judge turn SEAT CARD; in ZONE; face up")
    zone = one_of(d.single("in") or "arsenal", _TURNABLE, "a zone where a card has two faces")
    up = one_of(d.single("face") or "up", ("up", "down"), "a face") == "up"
    things = [each for each in t.zone(seat, zone) if (t.thing(each).audience == EVERYONE) != up]
    card = None if text == UNNAMED else t.read_card(text, knowledge.known(t, things))
    thing = _find(t, things, card)
    if thing is None:
        t.refuse(f"{seat} has no such card face {'down' if up else 'up'} in {zone}.")
    _word(t, f"{seat} ", card, EVERYONE)
    t.line.say("in", zone)
    t.line.say("face", "up" if up else "down")
    _ruled(t, f"turned a card in {seat}'s {zone} face {'up' if up else 'down'}")
    t.move(thing, zone, audience=EVERYONE if up else (seat,))


def counter(t: Table, d: Declaration) -> None:
    seat, texts = _subject(t, d, "judge counter SEAT CARD KIND N")
    thing, kind, change = set_and_see.read_counter(t, seat, " +".join(texts), f"{seat} ", least=-99)
    changes = [(thing, change)]
    if d.has("to"):
        name, copy = card_names.split_copy(d.single("to"))
        card = card_names.read_in_play(t, name, card_names.known_in(t, seat, "hero", "arena"))
        others = card_names.copies(
            t, (*t.zone(seat, "hero"), *t.zone(seat, "arena")), card.key, copy
        )
        others = [each for each in others if each != thing]
        if not others or change < 1:
            t.refuse(f"Counters move to another card in {seat}'s arena, one or more at a time.")
        t.line.say("to", card_names.with_copy(card.key, copy))
        changes = [(thing, -change), (others[0], change)]
    for each, amount in changes:
        has = queries.counters(t, each, kind)
        if has + amount < 0:
            t.refuse(f"{t.name(each)} has only {counted(has, f'{kind} counter')}.", "CR 1.15")
        _ruled(t, f"left {t.name(each)} with {counted(has + amount, f'{kind} counter')}")
        assets.set_counters(t, each, kind, has + amount)
    priority.run(t)


def lose(t: Table, d: Declaration) -> None:
    """A loss that should already have happened comes before any result reached since."""
    seat = _seat(t, d.only("a seat"))
    t.line.say(OBJECTS, seat)
    _ruled(t, f"applied a loss that {seat} should already have had")
    if results.game(t).stage is Stage.OVER:
        results.reopen(t)
    concede.forfeit(t, seat, EndedBy.RULING, f"{seat} should already have lost", RULE)
