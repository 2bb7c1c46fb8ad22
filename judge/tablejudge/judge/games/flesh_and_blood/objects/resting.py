"""What rests on a piece of card text that is in doubt, and so is in doubt in turn.

An effect is so at once, a trigger as it would resolve, and a static ability wherever the rules ask
for what it gives.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec.structs import astuple, replace

from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..abilities import effects_as_holes, footprints
from ..cards import keywords
from ..cards.card import Card
from ..model import queries
from ..model.records import Context
from . import (
    doubts,
    hole_triggers,
    spreading,
)
from .objects import Answer


def mark(t: Table, found: Sequence[doubts.Doubt], context: Context) -> None:
    for doubt in found:
        doubts.mark(t, doubt, context.seat, f"may change what {context.name} does")


def follow(
    t: Table, found: Sequence[doubts.Doubt], node: v.Node, context: Context, held: Answer = None
) -> None:
    """`held` is what the record makes of a condition."""
    if not found:
        return
    card = queries.named(t, context.name) if context.name in t.state.definitions else None
    resting = _resting_on(card, node) if card else ()
    if not resting:
        mark(t, found, context)
    for doubt in spreading.each_hole(found):
        for part in resting:
            _doubt_part(t, doubt, part, node, context, held)


Part = v.Static | v.Triggered | v.DelayedTrigger | v.Effects
"""What a piece of text can decide. Any other ability is decided as it is played."""


def _doubt_part(
    t: Table, doubt: doubts.Doubt, part: Part, node: v.Node, context: Context, held: Answer
) -> None:
    words = doubt.hole.words

    def turned(changes: footprints.Changes, decides: bool) -> footprints.Changes:
        if held is None or not decides:
            return footprints.either_way(footprints.scaled(_aimed(changes, node), 0))
        return footprints.undone(changes) if held else changes

    match part:
        case v.Static():
            changes = turned(footprints.of_ability(part, words), node == part.condition)
            spreading.leave(t, doubt, changes, context, adds=False)
        case v.Triggered() | v.DelayedTrigger():
            decides = any(node == each.condition for each in part.events)
            changes = turned(footprints.of_effects(part.effects, words), decides)
            if part.events[0].what != "state":
                hole_triggers.trigger(t, doubt, changes, context)
            elif doubts.on(t, context.source, "presence"):
                pass  # It may have triggered already, and gone.
            elif spreading.leave(t, doubt, changes, context, adds=False):
                mark(t, (doubt,), context)
        case (v.If(test, then, otherwise), *rest) if node == test and held is not None:
            taken, other = (then, otherwise) if held else (otherwise, then)
            changes = footprints.undone(footprints.in_place(taken, words))
            changes += footprints.in_place(other, words)
            changes += turned(footprints.of_effects(tuple(rest), words), False)
            if spreading.leave(t, doubt, changes, context):
                mark(t, (doubt,), context)
        case _:
            mark(t, (doubt,), context)
            spreading.leave(t, doubt, turned(footprints.in_place(part, words), False), context)


def gives_an_action(t: Table, node: v.Node, context: Context) -> bool:
    """Whether the turn player's go again, or an action point of theirs, rests on the node."""
    if context.name not in t.state.definitions or context.seat != queries.flow(t).seat:
        return False
    changes = (
        change
        for part in _resting_on(queries.named(t, context.name), node)
        for change in (
            footprints.of_effects(part, "")
            if isinstance(part, tuple)
            else footprints.of_ability(part, "")
        )
    )
    return any(e.sign > 0 and e.aspects in (("go again",), ("actions",)) for e in changes)


def _aimed(changes: footprints.Changes, node: v.Node) -> Iterator[v.Change]:
    """If it is in doubt whether an effect's filter takes in an object, the doubt goes on that one.

    An effect that waits for the next such object may then have been used up as well.
    """
    for change in changes:
        kind = change.of.kind if isinstance(change.of, v.Selector | v.Next) else None
        is_asked = isinstance(node, v.Filter) and node in v.within(kind, v.Filter)
        if is_asked and node == kind:
            yield replace(change, of="about")
        if not is_asked or isinstance(change.of, v.Next):
            yield change


@lru_cache(maxsize=4096)
def _resting_on(card: Card, node: v.Node) -> tuple[Part, ...]:
    """The smallest parts of the card's text that the node decides.

    A filter may have had its numbers filled in, and then it is those with any filter like it.
    """
    parts = tuple(_parts(keywords.printed(card), None))
    found = [part for each, part in parts if each == node]
    if not found and isinstance(node, v.Filter):
        found = [
            part for each, part in parts if isinstance(each, v.Filter) and each.words == node.words
        ]
    return tuple(dict.fromkeys(found))


def _parts(root: object, part: Part | None) -> Iterator[tuple[v.Node, Part]]:
    """Each node with the part that it is in."""
    if isinstance(root, tuple):
        for place, each in enumerate(root):
            rest = root[place + 1 :]
            if isinstance(each, v.Effect) and not isinstance(each, v.DelayedTrigger):
                may_fail = isinstance(each, v.PutCounters) and any(v.within(rest, v.Did))
                leaning = rest * (may_fail or effects_as_holes.leans(rest, each))
                yield from _parts(each, (each, *leaning))
            else:
                yield from _parts(each, part)
    elif isinstance(root, v.Node) and not isinstance(root, v.Unknown):
        part = root if isinstance(root, v.Static | v.Triggered | v.DelayedTrigger) else part
        yield root, part or ()
        yield from _parts(astuple(root), part)
