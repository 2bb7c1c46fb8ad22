"""Describing the game in progress, and answering questions about a chain link."""

import dataclasses
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.entry import Level
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import Part
from tablejudge.judge.kernel.game import Answer, Board, Figure, Panel, Tile, Working
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.names import fold, one_of
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import counted

from .. import abilities as v
from ..effects import targets
from ..model import penalties, queries
from ..model.records import (
    Attack,
    AttackStatus,
    ContinuousEffect,
    Counters,
    Layer,
    LayerKind,
    Shortfall,
    Status,
)
from ..objects import characteristics, holes
from ..objects.characteristics import total
from ..play import permissions
from ..turn import results
from ..verbs import see_link, set_and_see
from ..verbs.reading import card_names
from . import status

_KEYWORDS = ("go again", "dominate", "overpower")
_AGAIN = "may attack again"
_OF_A_SEAT: dict[str, Callable[[Table, str], int]] = {
    "games": lambda t, seat: results.wins(t)[seat],
    "intellect": characteristics.intellect,
    "penalty": lambda t, seat: held.turns if (held := penalties.penalty(t, seat)) else 0,
}


def describe(t: Table) -> Board:
    notes: dict[ObjectId, tuple[str, ...]] = {}
    for each in t.all(Counters):
        notes[each.card] = (*notes.get(each.card, ()), counted(each.count, f"{each.name} counter"))
    for state in t.all(Status):
        if state.name not in ("counted", "entered", "seen", "face up"):
            note = f"{state.count} damage" if state.name == "damage" else state.name
            notes[state.card] = (*notes.get(state.card, ()), note)
    for seat in t.seats:
        if about := status.hero_notes(t, seat):
            notes[queries.hero(t, seat)] = (*notes.get(queries.hero(t, seat), ()), *about)
        for thing in (*t.zone(seat, "hero"), *t.zone(seat, "arena")):
            if (card := queries.card(t, thing)) and not card.automated:
                notes[thing] = (*notes.get(thing, ()), "manual")
    panels: tuple[Panel, ...] = (
        _panel("Combat chain", [_link(t, link) for link in queries.links(t)]),
        *_stack_panels(t),
        Panel("Effects", tuple(_effects(t)), hint=True),
    )
    panels = tuple(panel for panel in panels if panel.rows)
    return dataclasses.replace(status.heading(t), panels=panels, notes=notes)


def _panel(title: str, shown: list[tuple[str, Tile]], *, hint: bool = False) -> Panel:
    return Panel(title, tuple(row for row, _ in shown), hint, tuple(tile for _, tile in shown))


def _stack_panels(t: Table) -> tuple[Panel, ...]:
    """Remembering a trigger is the player's job, so at a sanctioned table they stand apart."""
    layers = queries.stack(t)[::-1]
    shown = [_layer(t, layer) for layer in layers]
    others = [
        each
        for each, layer in zip(shown, layers, strict=True)
        if layer.kind is not LayerKind.TRIGGER
    ]
    if others == shown or t.setup.level in (None, Level.CASUAL):
        return (_panel("Stack", shown, hint=others != shown),)
    return _panel("Stack with triggers", shown, hint=True), _panel("Stack", others)


def _numbers(t: Table, attack: Attack) -> tuple[tuple[Part, ...], tuple[Part, ...]]:
    """Power and defense as the damage step found them, or as they stand if it is still to come."""
    if attack.damage is not None or attack.status is AttackStatus.CLOSED:
        return attack.power, attack.defense
    return attack.power if attack.gone else characteristics.power(
        t, attack
    ), characteristics.defense(t, attack)


def _link(t: Table, link: Attack) -> tuple[str, Tile]:
    power, defense = _numbers(t, link)
    words = tuple(word for word in _KEYWORDS if characteristics.has_keyword(t, link, word))
    defenders = tuple(part.source for part in defense)
    row = ", ".join(
        [f"{link.link}. {link.seat}: {link.context.name}", f"power {total(power)}", *words]
    )
    if defense:
        row += f"; defense {total(defense)} from {' + '.join(defenders)}"
    if link.damage is not None:
        row += f"; hit for {link.damage}" if link.damage else "; no damage"
    numbers = {"power": total(power), "defense": total(defense), "damage": link.damage}
    figures = tuple(
        Figure(name, amount, f"why link {link.link} {name}")
        for name, amount in numbers.items()
        if amount is not None
    )
    return row, Tile(link.seat, link.context.name, defenders, figures, words)


def _layer(t: Table, layer: Layer) -> tuple[str, Tile]:
    seat, name = layer.context.seat, layer.context.name
    if layer.kind is LayerKind.ATTACK and (attack := t.get(Attack, layer.context.attack)):
        power = total(_numbers(t, attack)[0])
        figure = Figure("power", power, "why link power" if attack == t.latest(Attack) else "")
        return f"{seat}: {name}, power {power}", Tile(seat, name, figures=(figure,))
    if layer.kind in (LayerKind.CARD, LayerKind.ATTACK):
        return f"{seat}: {name}", Tile(seat, name)
    return f"{seat}: {name} ({layer.kind})", Tile(seat, name, tags=(layer.kind,))


def _effects(t: Table) -> Iterator[str]:
    for effect in t.all(ContinuousEffect):
        # What is on an attack shows in its link.
        if any(v.within(effect.grants, v.Unknown)) or _is_spent(t, effect):
            continue
        if effect.later:
            yield f"{effect.seat}: a delayed trigger ({effect.source})"
        elif not t.get(Attack, effect.on) and (
            grants := list(filter(None, map(_grant, effect.grants)))
        ):
            later = (
                f" in turn {effect.first_turn}" if effect.first_turn > queries.flow(t).turn else ""
            )
            if grants == [_AGAIN] and not t.value(effect.seat, "actions"):
                grants = [f"{_AGAIN}, but only with an action point"]
            yield f"{_recipient(t, effect)}{later}: {', '.join(grants)} ({effect.source})"
    yield from (f"In doubt: {each}" for each in holes.open_cards(t))
    yield from (f"{each.seat}: {each.text}" for each in t.all(Shortfall))


def _is_spent(t: Table, effect: ContinuousEffect) -> bool:
    """Whether it gave only further uses of a card, and they have been taken."""
    if not effect.on or not effect.grants:
        return False
    if not all(
        isinstance(e, v.MayActivate) and e.attacks and not e.as_instant for e in effect.grants
    ):
        return False
    thing = targets.card_behind(t, effect.on)
    card = queries.card(t, thing)
    return card is not None and not any(
        each.attack and permissions.has_uses_left(t, thing, each, index)
        for index, each in enumerate(card.activations)
    )


def _grant(grant: v.Grant) -> str:
    match grant:
        case v.Prevention(amount, type_):
            return " ".join(filter(None, ("prevents", str(amount or "all"), type_, "damage")))
        case v.Replacement(event, int(plus)) if plus:
            what = {"deals": "damage", "created": "tokens"}.get(event.what, event.what)
            return " ".join((f"{plus:+}", *event.tags, what))
        case v.Trait(word):
            return f"is {word}"
        case v.Lose(word):
            return f"no {word}"
        case v.Stat(name, int(amount)):
            return f"{amount:+} {name}"
        case v.Keyword(word):
            return word
        case v.Forbid(action, what, beyond):
            return f"limited in what can {action}" if what or beyond else f"cannot {action}"
        case v.MayPlay(as_instant=as_instant):
            return "may be played" + " as an instant" * as_instant
        case v.MayActivate(attacks=attacks):
            return _AGAIN if attacks else "may be activated again"
    return "an ability"


def _recipient(t: Table, effect: ContinuousEffect) -> str:
    if selector := effect.next or effect.each:
        kind = selector.kind
        noun = " ".join((*kind.words, "attack" if kind.attack else "card" if kind.card else ""))
        for test in kind.having:
            least, most = test.bound.least, test.bound.most
            number = "costing" if test.name == "cost" else f"with {test.name}"
            noun += f" {number} {least}+" if most is None else f" {number} up to {most}"
        if effect.next:
            return f"{effect.seat}'s next {'defender' if effect.next.defends else noun.strip()}"
        return f"each of {effect.seat}'s: {noun.strip()}"
    thing = targets.card_behind(t, effect.on)
    return effect.seat if t.zone_of(thing) == "hero" else t.name(thing)


def answer(t: Table, question: Declaration) -> Answer | None:
    words = " +".join(question.objects).split()
    subject = [fold(word) for word in words]
    if subject[:1] == ["link"]:
        return _about_link(t, question.verb, words[1:])
    if question.verb == "show" and subject == ["turn"]:
        return Answer(queries.flow(t).turn)
    if question.verb == "show" and subject == ["game"]:
        return Answer(results.game(t).number)
    if question.verb == "show" and len(words) == 2 and subject[1] in _OF_A_SEAT:
        return Answer(_OF_A_SEAT[subject[1]](t, t.seat(words[0])))
    if question.verb == "show" and subject[1:2] == ["counter"] and len(words) > 3:
        seat = t.seat(words[0])
        name, copy = card_names.split_copy(" ".join(words[2:-1]))
        face_up = [each for each in t.zone(seat, "arsenal") if not queries.is_face_down(t, each)]
        known = [*card_names.known_in(t, seat, "hero", "arena"), *knowledge.known(t, face_up)]
        key = card_names.read_in_play(t, name, known).key
        places = (*t.zone(seat, "hero"), *t.zone(seat, "arena"), *face_up)
        things = card_names.copies(t, places, key, copy)
        return Answer(
            queries.counters(t, things[0], set_and_see.counter_name(words[-1])) if things else 0
        )
    return None


def _about_link(t: Table, verb: str, words: list[str]) -> Answer:
    attack = t.latest(Attack)
    if words and words[0].isdigit():
        numbered = [each for each in t.all(Attack) if str(each.link) == words[0]]
        attack, words = numbered[-1] if numbered else None, words[1:]
    if attack is None:
        raise UnreadableError("There is no such chain link in this turn.")
    wants_power = [fold(each) for each in words] == ["power"]
    power, defense = _numbers(t, replace(attack, defenders=()) if wants_power else attack)
    title = f"{attack.context.name}, link {attack.link}" if attack.link else attack.context.name
    working = {
        "power": Working(f"power of {title}", total(power), power),
        "defense": Working("defense", total(defense), defense),
    }
    if attack.damage is not None:
        parts = (Part(total(power), "power"), Part(-total(defense), "defense"), *attack.prevented)
        working["damage"] = Working("damage", attack.damage, parts, "CR 7.5.2")
    see_link.rely_on_defaults(t, attack, " ".join(words).casefold())
    if verb == "why" and not words:
        return Answer(total(power), tuple(working.values()))
    name = one_of(" ".join(words), ("power", "defense", "damage"), "something that a link has")
    found = working.get(name)
    return Answer(found.value, (found,) if verb == "why" else ()) if found else Answer(0)
