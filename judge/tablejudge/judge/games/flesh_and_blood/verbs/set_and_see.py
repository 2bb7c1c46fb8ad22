"""`set`, `see` and `card`, where this game adds to what the kernel does."""

import re

from msgspec.structs import replace

from tablejudge.judge.kernel import position
from tablejudge.judge.kernel.base import implied
from tablejudge.judge.kernel.declaration import UNNAMED, Declaration, is_number, number
from tablejudge.judge.kernel.entry import Outcome
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import EVERYONE, Defined, Origin
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.wording import OBJECTS

from .. import abilities as v
from ..cards.card import COLOURS, NUMBERS, card_of, define
from ..effects import assets, moves
from ..model import defaults, queries
from ..model.defaults import COUNTER_WORDS
from ..model.instructions import Question
from ..model.match_records import Stage
from ..model.records import Context, Layer, Step
from ..objects import amounts, holes, objects, restrictions
from ..turn import deck_order, priority, results, shared_zones, start_of_game
from . import concede, present, see_link
from .reading import card_names, passes, pitching

_NOT_LAID_OUT = "The game is not laid out yet: each seat must `present`."
_STATE = re.compile(
    r"(?P<card>.+?)\s+(?P<state>tapped|marked|face\s+up|head|chest|arms|legs"
    r"|damage\s+(?P<count>[0-9]{1,2}))",
    re.I,
)
_COUNTER = re.compile(r"(?P<card>.+?)\s+(?P<name>[+-]1\s*\S+|\S+)\s+\+?(?P<count>-?\d+)")


def set_(t: Table, d: Declaration) -> None:
    words = d.words("set SEAT VALUE N", 3)
    if results.game(t).stage is Stage.PRESENTING:
        t.refuse(_NOT_LAID_OUT, "CR 4.1")
    if fold(words[0]) == "turn":
        start_of_game.begin_play(t)
        d.only("`turn N SEAT`")
        _set_turn(t, number(words[1], "The turn", least=1), t.seat(words[2]))
    elif fold(words[1]) == "games":
        d.only("one number")
        concede.set_games(t, t.seat(words[0]), words[2])
    elif fold(words[1]) in ("counter", "counters"):
        seat = t.seat(words[0])
        t.because("the position", origin=Origin.DECLARED)
        text = " +".join((words[2], *d.objects[1:]))
        thing, name, count = read_counter(t, seat, text, f"{seat} counter ")
        assets.set_counters(t, thing, name, count)
        defaults.state(t, defaults.counters_subject(thing, name))
    elif fold(words[1]) == "state":
        d.only("a card and its state")
        _set_state(t, t.seat(words[0]), words[2])
    else:
        position.set_position(t, d, lambda each: card_of(each).is_deck_card)
        seat, zone = t.seat(words[0]), fold(words[1])
        _check_zone(t, seat, zone)
        holes.stated(t, seat, zone)
        defaults.state(t, f"{seat} {zone}")
        if zone == "arena":
            defaults.state(t, *(f"{seat} {t.thing(each).card}" for each in t.zone(seat, zone)))
            present.place_macros(t, seat, tokens=False)
            _doubt_choices(t, seat)
        elif zone == "deck":
            listed = zip(t.zone(seat, zone), (words[2], *d.objects[1:]), strict=False)
            named = (thing for thing, text in listed if text != UNNAMED and not is_number(text))
            deck_order.set_placed(t, seat, named)
        elif zone == "hand":
            start_of_game.begin_play(t)


def _doubt_choices(t: Table, seat: str) -> None:
    """A position cannot say what was chosen as a permanent entered, which may still matter."""
    for o in (objects.of(t, each) for each in t.zone(seat, "arena")):
        for ability in v.within(o.card.abilities if o.card else (), v.Triggered):
            if ability.events[0].what == "enters" and _keeps_a_choice(
                t, ability.effects, o.context
            ):
                t.unverified(
                    f"The position does not say what was chosen for {o.context.name}, so that part"
                    " of it does nothing. Begin from before it was played."
                )


def _keeps_a_choice(t: Table, effects: v.Effects, context: Context) -> bool:
    chooses = any(any(v.within(effects, kind)) for kind in (v.Pick, v.NameCard, v.Choose))
    lasting = (each.until for each in v.within(effects, v.Apply))
    delayed = (each.until for each in v.within(effects, v.DelayedTrigger))
    if not chooses or "source leaves" not in (*lasting, *delayed):
        return False
    first = effects[0]
    return not isinstance(first, v.If) or amounts.answer(t, first.condition, context) is not False


def _set_state(t: Table, seat: str, text: str) -> None:
    found = _STATE.fullmatch(text)
    if not found:
        raise UnreadableError(
            "Give a card and `tapped`, `marked`, `face up`, `damage N` or its zone."
        )
    state, zones = " ".join(found["state"].casefold().split()), ("hero", "arena", "arsenal")
    name, copy = card_names.split_copy(found["card"])
    key = card_names.read_in_play(t, name, card_names.known_in(t, seat, *zones)).key
    things = card_names.copies(
        t, (each for zone in zones for each in t.zone(seat, zone)), key, copy
    )
    fitting = {"marked": ("hero",), "face up": ("arena", "arsenal"), "tapped": ("hero", "arena")}
    if not things or t.zone_of(things[0]) not in fitting.get(state, ("arena",)):
        t.refuse(f"{seat} has no such card that can be given that state.")
    t.because("the position", origin=Origin.DECLARED)
    t.line.say(OBJECTS, f"{seat} state {card_names.with_copy(key, copy)} {state}")
    if state == "face up":
        t.move(things[0], t.zone_of(things[0]), audience=EVERYONE)
    queries.set_status(t, things[0], state.rstrip(" 0123456789"), int(found["count"] or 1))


def _set_turn(t: Table, turn: int, seat: str) -> None:
    t.line.say(OBJECTS, f"turn {turn} {seat}")
    t.because("the position", origin=Origin.DECLARED)
    if (before := queries.flow(t).seat) != seat:
        t.set_value(seat, "actions", t.value(seat, "actions") or 1)
        t.set_value(before, "actions", 0)
    if not t.setup.dealt:
        t.put(replace(defaults.start(t), turn=turn))
    t.drop(*t.all(Question), *t.all(Layer))  # A dealt match has already opened its first turn.
    shared_zones.share(t)
    queries.change_flow(t, turn=turn, seat=seat, asking="", prompt="")
    queries.enter_step(t, Step.ACTION)


def _check_zone(t: Table, seat: str, zone: str) -> None:
    """A position must be one that the game could reach."""
    if zone not in t.sheet.settable_zones:
        return
    cards = [queries.card(t, thing) for thing in t.zone(seat, zone)]
    for place, card in enumerate(cards):
        if zone == "arena" and not (card and (card.becomes_permanent or not card.is_deck_card)):
            raise UnreadableError(
                "The arena holds named weapons, equipment, auras, items and tokens."
            )
        if card and zone == "arena":
            card_names.need_colour(card, "text", "power", "life", "defense")
        if card and "hero" in card.types:
            raise UnreadableError(f"{card.key} is a hero: name it in the header.")
        if card and zone in ("hand", "deck", "arsenal", "pitch") and not card.is_deck_card:
            raise UnreadableError(f"{card.key} is not a card that can be in a {zone}.")
        before = [each for each in cards[:place] if each]
        if (
            card
            and zone == "arena"
            and card.is_equipped
            and not restrictions.has_room(t, seat, card, before)
        ):
            t.contradiction(f"{seat} has no free zone for {card.key}.", "CR 4.1.4a")


def read_counter(
    t: Table, seat: str, text: str, lead: str = "", least: int = 0
) -> tuple[ObjectId, str, int]:
    found = _COUNTER.fullmatch(text)
    if not found:
        raise UnreadableError("Give a card, a kind of counter and a number, as in `CARD energy 2`.")
    name, copy = card_names.split_copy(found["card"])
    face_up = [each for each in t.zone(seat, "arsenal") if t.thing(each).audience == EVERYONE]
    known = [
        *card_names.known_in(t, seat, "hero", "arena"),
        *filter(None, map(t.definition, face_up)),
    ]
    definition = card_names.read_in_play(t, name, known)
    if card_names.copies(t, face_up, definition.key):
        things = card_names.copies(t, (*t.zone(seat, "arena"), *face_up), definition.key, copy)
    elif lead and not card_of(definition).is_equipped and "hero" not in card_of(definition).types:
        things = card_names.copies(t, t.zone(seat, "arena"), definition.key, copy)
    else:
        things = card_names.in_arena(t, seat, definition, copy)
    if not things:
        t.refuse(f"{definition.key} is not in {seat}'s arena, nor face up in arsenal.", "CR 1.15.1")
    counter, count = counter_name(found["name"]), number(found["count"], "The count", 99, least)
    word = next((word for word, each in COUNTER_WORDS.items() if each == counter), counter)
    t.line.say(OBJECTS, f"{lead}{card_names.with_copy(definition.key, copy)} {word} {count}")
    return things[0], counter, count


def counter_name(text: str) -> str:
    if signed := re.fullmatch(r"([+-]1)\s*\{?([pd])\w*\}?", text.casefold()):
        return f"{signed[1]}{{{signed[2]}}}"
    if not fold(text):
        raise UnreadableError(f'"{text}" is not a kind of counter.')
    return COUNTER_WORDS.get(text.casefold(), fold(text))


def see(t: Table, d: Declaration) -> None:
    """The table may be ahead of the record by what is on the stack, and that is no difference."""
    if results.game(t).stage is Stage.PRESENTING:
        t.refuse(_NOT_LAID_OUT, "CR 4.1")
    if fold(d.words("see SEAT VALUE N", 2)[0]) == "link":
        see_link.see(t, d)
        return
    if implied(t) and not position.agrees(t, d):
        passes.pass_until(t, lambda: passes.settled(t))
    seat, name = position.subject(t, d)
    if name == "resources":
        seen = number(d.words("see SEAT VALUE N", 3)[2], name)
        pitching.use_leeway(t, seat, seen - t.value(seat, name))
    before = set(t.state.things)
    zones = {thing: t.zone_of(thing) for thing in before}
    found = len(t.findings)
    position.see(t, d)
    if name == "resources":
        pitching.set_leeway(t, seat, 0)
    if name in t.sheet.values:
        defaults.settle(t, f"{seat} {name}")
    if holes.stated(t, seat, name):  # The record did not claim to know, so nothing contradicts it.
        t.findings[found:] = [replace(each, outcome=Outcome.LEGAL) for each in t.findings[found:]]
    if fold(d.objects[0].split()[1]) == "hand":
        start_of_game.begin_play(t)
    for thing in before:
        if t.zone_of(thing) != zones[thing]:
            moves.reset(t, thing)
    carry_on(t)


def after_move(t: Table, thing: ObjectId) -> None:
    card = queries.card(t, thing)
    if t.zone_of(thing) != "arena":
        moves.reset(t, thing)
        if card and "token" in card.types:
            t.remove(thing)


def carry_on(t: Table) -> None:
    """A fix can end the game, and can revive one that ended on a wrong life total."""
    if results.ended_on_wrong_life(t):
        results.reopen(t)
    priority.run(t)


def define_card(t: Table, d: Declaration) -> None:
    title, colon, types = d.only("`NAME (COLOUR): TYPES`").rpartition(":")
    name, colour = t.library.split(title.strip())
    types = " ".join(types.split())
    if not (colon and fold(name) and types) or "@" in name:
        raise UnreadableError("The form is `card NAME (COLOUR): TYPES; cost N; ...; text TEXT`.")
    numbers = {each: number(d.single(each), each, 99) for each in NUMBERS if d.has(each)}
    pitch = {"pitch": COLOURS.index(colour) + 1} if colour else {}
    # A line has no line breaks, so ` | ` parts one ability from the next.
    text = d.single("text").replace(" | ", "\n")
    definition = define(name, colour, types, text, **(pitch | numbers))
    if any(fold(key) == fold(definition.key) for key in t.state.definitions):
        t.refuse(f"This match already uses {definition.key}, and its definition is pinned.")
    t.line.say(OBJECTS, f"{definition.key}: {types}")
    for each, amount in numbers.items():
        t.line.say(each, str(amount))
    if text:
        t.line.say("text", d.single("text"))
    t.because(f"{definition.key} was defined", origin=Origin.DECLARED)
    t.emit(Defined(definition, homemade=True))
