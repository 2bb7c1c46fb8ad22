"""Declaring modes and targets (CR 5.1.4)."""

from msgspec.structs import replace

from tablejudge.judge.kernel import position
from tablejudge.judge.kernel.declaration import Declaration, is_number, number
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.kernel.names import fold, listing
from tablejudge.judge.kernel.table import Table

from ..cards.card import Card, card_of
from ..rules import board, seating, targets
from ..rules.records import Context
from ..text import vocabulary as v
from . import naming, reaching

Abilities = tuple[v.Ability, ...]


def modes_of(card: Card) -> tuple[Abilities, ...]:
    return next((each.modes for each in card.abilities if isinstance(each, v.Modal)), ())


def resolution(abilities: Abilities) -> tuple[v.Effect, ...]:
    return tuple(e for each in abilities if isinstance(each, v.OnResolve) for e in each.effects)


def choose_mode(t: Table, d: Declaration, card: Card) -> Abilities:
    modes = modes_of(card)
    if not modes:
        if d.has("mode") and card.automated:
            raise UnreadableError(f"{card.key} has no modes.")
        if d.has("mode"):
            t.line.say("mode", *(str(number(each, "A mode", 9, 1)) for each in d.clause("mode")))
        return ()
    if d.has("mode"):
        chosen = number(d.single("mode"), f"The mode of {card.key}", len(modes), 1)
    else:
        fitting = _sensible_modes(t, d.actor, modes)
        if len(fitting) > 1:
            choices = listing([f"`; mode {each}`" for each in fitting])
            raise UnreadableError(f"{card.key} needs a mode: {choices}.")
        chosen = fitting[0] if fitting else 1
    t.line.say("mode", str(chosen))
    return modes[chosen - 1]


def _sensible_modes(t: Table, seat: str, modes: tuple[Abilities, ...]) -> list[int]:
    """Those whose targets exist, preferring those that can aim at the current attack."""
    link = board.active_link(t)
    aims = [[targets.legal(t, each, seat) for each in v.within(mode, v.Target)] for mode in modes]
    possible = [n for n, legal in enumerate(aims, 1) if all(legal)]
    current = [n for n in possible if all(link and link.id in legal for legal in aims[n - 1])]
    return current or possible


def aim(
    t: Table, d: Declaration, card: Card, effects: tuple[v.Effect, ...], context: Context
) -> Context:
    """Match the line's targets to the effects, and assume any with one sensible candidate."""
    seats = {fold(seat): seat for seat in t.seats}
    named: list[tuple[Definition, int]] = []
    stated = [text for text in d.clause("target") if is_number(text)]
    for text in (text for text in d.clause("target") if text not in stated):
        if fold(text) in seats:
            context = replace(context, target_seat=seats[fold(text)])
            t.line.say("target", context.target_seat)
            continue
        name, copy = naming.split_copy(text)
        definition = naming.read_in_play(t, name, _targetable(t, d.actor))
        t.line.say("target", naming.with_copy(definition.key, copy))
        if heroes := [s for s in t.seats if t.thing(board.hero(t, s)).card == definition.key]:
            context = replace(context, target_seat=reaching.one_hero(t, d.actor, heroes))
        else:
            named.append((definition, copy))
    reaching.check_target(t, card, effects, context)
    optional = set(v.within(list(v.within(effects, v.May)), v.Target))
    wanted = list(dict.fromkeys(v.within(effects, v.Target)))
    chosen = {target: _take_named(t, d.actor, target, named) for target in wanted}
    for text in stated:
        chosen.update(_take_stated(t, d.actor, card, wanted, text))
    if named and wanted and card.automated:
        t.illegal(f"{named[0][0].key} is not a legal target for {card.key}.", "CR 1.8.5")
    for target in wanted:
        if not chosen[target] and target not in optional and not named:
            chosen[target] = _assumed(t, d.actor, card, target)
    # Recorded as it happened, an illegal reaction went on the attack in front of the players.
    link = board.active_link(t)
    misaimed = link and any(each.place == "attack" and not chosen[each] for each in wanted)
    return replace(
        context,
        targets=tuple(filter(None, chosen.values())),
        misaimed=link.id if link and misaimed else 0,
        hints=tuple(t.pin(definition) for definition, _ in named),
    )


def _targetable(t: Table, seat: str) -> list[Definition]:
    in_play = [card for each in t.seats for card in naming.known_in(t, each, "hero", "arena")]
    shared = naming.known_in(t, "", "stack", "chain")
    return [*in_play, *shared, *naming.known_in(t, seat, "graveyard")]


def _take_named(t: Table, seat: str, target: v.Target, named: list[tuple[Definition, int]]) -> int:
    for definition, copy in named:
        card = card_of(definition)
        if target.place == "arena" and card.is_equipped and card.types >= set(target.kind.words):
            arenas = (each for s in seating.opponents(t, seat) for each in t.zone(s, "arena"))
            theirs = naming.copies(t, arenas, card.key)
            if not theirs:
                naming.in_arena(t, seat, definition)
        legal = targets.legal(t, target, seat)
        alike = [each for each in legal if t.thing(targets.card_behind(t, each)).card == card.key]
        if found := alike[max(0, copy - 1) :]:
            named.remove((definition, copy))
            return found[0]
    return 0


def _take_stated(
    t: Table, seat: str, card: Card, wanted: list[v.Target], text: str
) -> dict[v.Target, int]:
    """A defender that nobody named goes by the defense that was given for it."""
    value = str(number(text, "A defense value", 99))
    t.line.say("target", value)
    for target in wanted:
        for each in targets.legal(t, target, seat):
            if targets.called(t, each) == value:
                return {target: each}
    raise UnreadableError(f"{card.key} can target no unnamed defender of defense {value}.")


def _assumed(t: Table, seat: str, card: Card, target: v.Target) -> int:
    legal = targets.legal(t, target, seat)
    if target.place == "arena":
        legal = [each for each in legal if t.thing(each).owner == seat] or legal
    if target.place != "attack" and len(names := list(dict.fromkeys(map(t.name, legal)))) > 1:
        raise UnreadableError(f"{card.key} could target {listing(names)}. Say `; target CARD`.")
    unseen_weapon = "weapon" in target.kind.words and not position.decklist(t, seat)
    if target.place == "arena" and unseen_weapon and not _owns_any(t, seat, legal):
        t.unverified(f"The record has no weapon of {seat}'s for {card.key}. Say `; target CARD`.")
        return 0
    if not legal:
        t.illegal(f"{card.key} has no legal target.", "CR 5.1.4a")
        return 0
    t.aside(f"{card.key} targets {t.name(targets.card_behind(t, legal[0]))}")
    return legal[0]


def _owns_any(t: Table, seat: str, things: list[int]) -> bool:
    return any(t.thing(each).owner == seat for each in things)
