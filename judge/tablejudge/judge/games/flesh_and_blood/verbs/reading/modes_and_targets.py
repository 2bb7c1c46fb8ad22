"""Declaring modes and targets (CR 5.1.4)."""

from functools import lru_cache

from msgspec.structs import replace

from tablejudge.judge.kernel import position
from tablejudge.judge.kernel.declaration import Declaration, is_number, number
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.kernel.ids import NO_OBJECT, ObjectId
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import counted, listing

from ... import abilities as v
from ...cards.card import Card, card_of
from ...effects import picks, targets
from ...model import queries
from ...model.instructions import DeclareTarget
from ...model.records import Context
from ...objects import amounts, doubts, references, text_reads
from . import card_choices, card_names, hero_targets

_SECOND_SIDE = 500
"""Added to the target slots of a split card's second side, so that they clash with no others."""

Named = list[tuple[Definition, int]]
"""Cards that the line targets, each with its `@` number."""


@lru_cache(maxsize=4096)
def modal(card: Card) -> v.Modal | None:
    return next((each for each in card.abilities if isinstance(each, v.Modal)), None)


def resolution(abilities: v.Abilities) -> v.Effects:
    return tuple(e for each in abilities if isinstance(each, v.OnResolve) for e in each.effects)


def with_own_targets(side: v.Abilities) -> v.Abilities:
    """A split card's second side, whose targets are not the first one's (CR 1.8.5b)."""
    apart: v.Abilities = v.rewritten(
        side, lambda e: replace(e, slot=e.slot + _SECOND_SIDE) if isinstance(e, v.Target) else e
    )
    return apart


def choose_modes(t: Table, d: Declaration, card: Card, context: Context) -> list[int]:
    """The places of the chosen modes, in printed order. A split card's sides count as modes."""
    choice = modal(card)
    if choice is None:
        later = next(iter(v.within(card.abilities, v.Either)), None)
        if d.has("mode") and card.automated and later:
            raise UnreadableError(
                f"{card.key} asks for its choice later. Leave out `; mode`, and then `choose` "
                f"among {listing(later.words)}."
            )
        if d.has("mode") and card.automated:
            raise UnreadableError(f"{card.key} has no modes.")
        if d.has("mode"):
            t.line.say("mode", *(str(number(each, "A mode", 9, 1)) for each in d.clause("mode")))
            for hole in card.holes[:1]:
                doubts.mark(t, doubts.Doubt(hole, card.key), context.seat, "may have these modes")
        return []
    least, most = (amounts.amount(t, each, context) for each in (choice.least, choice.most))
    least = min(least, most if choice.repeat else len(choice.modes))
    if not (most or d.has("mode")):
        return []
    if d.has("mode"):
        chosen = sorted(n for text in d.clause("mode") for n in _read_mode(text, card, choice))
    elif least == len(choice.modes):
        chosen = list(range(1, least + 1))
    else:
        fitting = _sensible_modes(t, context, choice.modes)
        if len(fitting) > 1 or least != 1:
            choices = listing([f"`; mode {each}`" for each in fitting])
            raise UnreadableError(
                f"{card.key} needs {'a mode' if most == 1 else 'modes'}: {choices}."
            )
        chosen = fitting or [1]
    t.line.say("mode", *map(str, chosen))
    if not least <= len(chosen) <= most:
        due = counted(most if len(chosen) > most else least, "mode")
        t.illegal(f"{card.key} takes {due}, not {len(chosen)}.", "CR 1.7.5")
    if len(set(chosen)) < len(chosen) and not choice.repeat:
        t.refuse(f"A mode of {card.key} can be chosen only once.", "CR 1.7.5b")
    return [each - 1 for each in chosen]


def _read_mode(text: str, card: Card, choice: v.Modal) -> list[int]:
    sides = [fold(each) for each in card.name.split("//")] if choice.halves else []
    if sides and fold(text) in ("meld", "both"):
        return [1, 2]
    if fold(text) in sides:
        return [sides.index(fold(text)) + 1]
    return [number(text, f"The mode of {card.key}", len(choice.modes), 1)]


def _sensible_modes(t: Table, context: Context, modes: tuple[v.Abilities, ...]) -> list[int]:
    """The modes that have legal targets, preferring those that can target the current attack."""
    link = queries.active_link(t)
    aims = [[targets.legal(t, e, context) for e in targets.required(resolution(m))] for m in modes]
    possible = [n for n, legal in enumerate(aims, 1) if all(legal)]
    current = [n for n in possible if all(link and link.id in legal for legal in aims[n - 1])]
    return current if current and all(aims[n - 1] for n in possible) else possible


def aim(
    t: Table, d: Declaration, card: Card, effects: v.Effects, context: Context, attacks: bool
) -> Context:
    """Match the line's targets to the effects, and assume any with one sensible candidate."""
    if len(t.seats) == 2 and not d.has("target") and not _aims(effects):
        return context
    heroes, named, stated = _read_targets(t, d)
    context = replace(context, target_seat=heroes[0][0] if heroes else "")
    if attacks:
        context = hero_targets.with_more(t, card, [seat for seat, _ in heroes], context)
    hero_targets.check_target(t, card, effects, context, attacks)
    wanted, needed = targets.every(effects), targets.required(effects)
    chosen: dict[v.Target, list[ObjectId]] = {each: [] for each in wanted}

    def place_named(some: Named) -> None:
        for target, taken in chosen.items():
            todo = DeclareTarget(target, targets.is_beneficial(target, effects))
            while len(taken) < targets.limits(t, target, context)[1] and (
                found := _take_named(t, todo, some, taken, context)
            ):
                taken.append(found)

    placed = 0
    for seat, after in heroes:
        # Where the same things suit every target, only the line's order tells them apart.
        if len(wanted) > 1 and len({each.group for each in wanted}) == 1:
            place_named(first := named[: after - placed])
            named[: after - placed], placed = first, after - len(first)
        _place_hero(t, card, seat, chosen, context)
    place_named(named)
    for text in stated:
        _place_stated(t, card, text, chosen, context)
    stray = bool(named and wanted and card.automated and not any(v.within(effects, v.Pick)))
    if stray:
        t.illegal(f"{named[0][0].key} is not a legal target for {card.key}.", "CR 1.8.5")
    for target in needed:
        least = targets.limits(t, target, context)[0]
        while len(chosen[target]) < least and not stray:
            found = _assumed(
                t, card, DeclareTarget(target, targets.is_beneficial(target, effects)), context
            )
            if found in chosen[target] and not target.repeat:
                found = _another(t, card, target, chosen[target], context)
            if not found:
                break
            chosen[target].append(found)
    _keep_apart(t, card, chosen, context, len(d.clause("target")))
    for target, found_ in chosen.items():
        # A table may leave an optional target unsaid until the effect is accepted.
        if (
            found_
            or target in needed
            or (t.setup.dealt and target in targets.every(_offers(effects)))
        ):
            context = targets.declared(context, target, tuple(found_))
    _check_graveyard_targets(t, card, effects, context)
    # Recorded as it happened, an illegal reaction went on the attack in front of the players.
    link = queries.active_link(t)
    misaimed = link and any(
        references.is_for_attacks(e) and e.least and not chosen[e] for e in needed
    )
    return replace(
        context,
        illegal_target=link.id if link and misaimed else 0,
        hints=tuple(t.pin(definition) for definition, _ in named),
    )


def _keep_apart(
    t: Table, card: Card, chosen: dict[v.Target, list[ObjectId]], context: Context, stated: int
) -> None:
    """A target that must be another, and that the line left out, is one of those that remain."""
    for target in (each for each in chosen if each.another):
        taken = {each for other, found in chosen.items() if other != target for each in found}
        if taken.isdisjoint(chosen[target]):
            continue
        left = [each for each in targets.legal(t, target, context) if each not in taken]
        if stated >= len(chosen) or not left:
            t.illegal(f"{card.key} needs different targets.", "CR 1.8.5")
        elif len(left) > 1:
            raise UnreadableError(f"Name each target of {card.key}, as in `; target B + A`.")
        else:
            chosen[target] = left


def copy_named(d: Declaration) -> int:
    if not d.has("target"):
        return 0
    return max((card_names.split_copy(each)[1] for each in d.clause("target")), default=0)


def _offers(effects: v.Effects) -> list[v.May]:
    return list(v.within(effects, v.May))


@lru_cache(maxsize=4096)
def _aims(effects: v.Effects) -> bool:
    return bool(targets.every(effects)) or any(v.within(effects, v.Pick))


def _read_targets(t: Table, d: Declaration) -> tuple[list[tuple[str, int]], Named, list[str]]:
    """The seats, each with how many cards precede it; the cards; and unnamed defenders' values."""
    seats = {fold(seat): seat for seat in t.seats}
    heroes: list[tuple[str, int]] = []
    named: Named = []
    stated = [text for text in d.clause("target") if is_number(text)]
    for text in (text for text in d.clause("target") if text not in stated):
        if fold(text) in seats:
            heroes.append((seats[fold(text)], len(named)))
            t.line.say("target", seats[fold(text)])
            continue
        name, copy = card_names.split_copy(text)
        definition = card_names.read_in_play(t, name, _targetable(t, d.actor))
        t.line.say("target", card_names.with_copy(definition.key, copy))
        if alike := [s for s in t.seats if t.thing(queries.hero(t, s)).card == definition.key]:
            heroes.append((hero_targets.one_hero(t, d.actor, alike), len(named)))
        else:
            named.append((definition, copy))
    return heroes, named, stated


def _targetable(t: Table, seat: str) -> list[Definition]:
    in_play = [card for each in t.seats for card in card_names.known_in(t, each, "hero", "arena")]
    shared = card_names.known_in(t, "", "stack", "chain")
    return [*in_play, *shared, *card_names.known_in(t, seat, "graveyard")]


def _place_hero(
    t: Table, card: Card, seat: str, chosen: dict[v.Target, list[ObjectId]], context: Context
) -> None:
    hero = queries.hero(t, seat)
    for_heroes = [each for each in chosen if references.names_heroes(each.group.kind)]
    for target in for_heroes:
        fits = any(o.id == hero for o, _ in references.members(t, target.group, context))
        if fits and len(chosen[target]) < targets.limits(t, target, context)[1]:
            chosen[target].append(hero)
            return
    if for_heroes:
        t.illegal(f"{seat} is not a legal target for {card.key}.", "CR 1.8.5")


def _take_named(
    t: Table, aim: DeclareTarget, named: Named, taken: list[ObjectId], context: Context
) -> ObjectId:
    target = aim.target
    for definition, copy in named:
        card = card_of(definition)
        legal = targets.legal(t, target, context) + targets.defending(t, target, context)
        alike = [each for each in legal if t.thing(targets.card_behind(t, each)).card == card.key]
        if not alike and (assumed := card_choices.assume_target(t, aim, definition, context)):
            alike = [assumed]
        if found := [each for each in alike[max(0, copy - 1) :] if each not in taken]:
            named.remove((definition, copy))
            return found[0]
    return NO_OBJECT


def _place_stated(
    t: Table, card: Card, text: str, chosen: dict[v.Target, list[ObjectId]], context: Context
) -> None:
    """A defender that nobody named goes by the defense that was given for it."""
    value = str(number(text, "A defense value", 99))
    t.line.say("target", value)
    for target, taken in chosen.items():
        for o, answer in references.members(t, target.group, context):
            if targets.called(t, o.id) == value and o.id not in taken:
                if answer is None:
                    amounts.depends_on_unknown(t, card.key)
                taken.append(o.id)
                return
    raise UnreadableError(f"{card.key} can target no unnamed defender of defense {value}.")


def _assumed(t: Table, card: Card, todo: DeclareTarget, context: Context) -> ObjectId:
    target, seat = todo.target, context.seat
    likely = list(targets.sensible(t, todo, context))
    in_arena = [each for each in likely if t.zone_of(each) == "arena"]
    mine = [each for each in in_arena if queries.controller(t, each) == seat]
    if (
        likely
        and targets.is_hero(t, likely[0])
        and not t.setup.dealt
        and len(in_arena) + 1 == len(likely)
    ):
        likely = likely[:1]  # An ally is a target only if the line says so.
    elif mine and todo.own:
        likely = mine
    if len(likely) > 1 and not references.is_for_attacks(target):
        names = [targets.called(t, each) for each in likely]
        raise UnreadableError(f"{card.key} could target {listing(names)}. Say `; target CARD`.")
    kind = target.group.kind
    of_gear = picks.is_of_arena(v.Pick(target.group)) and not references.is_for_attacks(target)
    unseen = not (mine or kind.states or position.decklist(t, seat))
    if of_gear and unseen and not references.names_heroes(kind):
        what = " ".join(kind.words) or "card"
        t.unverified(f"The record has no {what} of {seat}'s for {card.key}. Say `; target CARD`.")
        return NO_OBJECT
    if not likely:
        if any(answer is None for _, answer in references.members(t, target.group, context)):
            amounts.depends_on_unknown(t, card.key)
        else:
            _has_no_target(t, card, target.group, context)
        return NO_OBJECT
    aimed, link = targets.card_behind(t, likely[0]), queries.active_link(t)
    earlier = [each.card for each in queries.links(t) if link and each.card != link.card]
    if link and card.timing == "attack reaction" and aimed in earlier and not t.setup.dealt:
        t.unverified(
            f"{card.key} cannot target {link.context.name}, so it was taken to target"
            f" {t.name(aimed)}, on an earlier chain link.",
            "CR 1.8.5",
        )
    if not targets.is_hero(t, likely[0]):
        t.aside(f"{card.key} targets {t.name(aimed)}")
    return likely[0]


def _another(
    t: Table, card: Card, target: v.Target, taken: list[ObjectId], context: Context
) -> ObjectId:
    """One more of several targets, where the line left it out and all that are left are alike."""
    rest = [each for each in targets.legal(t, target, context) if each not in taken]
    names = list(dict.fromkeys(targets.called(t, each) for each in rest))
    if len(names) > 1:
        raise UnreadableError(f"{card.key} could target {listing(names)}. Say `; target CARD`.")
    if not rest:
        t.illegal(f"{card.key} has too few legal targets.", "CR 5.1.4a")
    return next(iter(rest), NO_OBJECT)


def _has_no_target(t: Table, card: Card, group: v.Selector, context: Context) -> None:
    text_reads.unless_there(t, f"{card.key} has no legal target.", "CR 5.1.4a", group, context)


def _check_graveyard_targets(t: Table, card: Card, effects: v.Effects, context: Context) -> None:
    """A card that must target one outside play, as in a graveyard, needs one to be there."""
    for pick in (each for each in effects if isinstance(each, v.Pick)):
        needed = pick.targeted and amounts.amount(t, pick.least, context)
        if needed and not picks.question(t, pick, context, whole=True).most:
            _has_no_target(t, card, pick.group, context)
        elif needed:
            text_reads.needs_one(t, pick.group, context)
