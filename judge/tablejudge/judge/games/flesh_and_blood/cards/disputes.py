"""A card on whose text or types the sources differ.

The newer source's card is played. Each part that the other reads differently gets a hole beside it,
so the lines that reach that part are marked, and no others.
"""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from .. import abilities as v
from ..abilities import footprints
from . import keywords

_OF_PLAYING: tuple[v.Aspect, ...] = ("cost", "timing", "place", "limit", "restriction", "reach")
_TIMINGS = {"action", "attack", "instant", "attack reaction", "defense reaction"}


def of_types(ours: frozenset[str], theirs: frozenset[str]) -> v.Abilities:
    if ours == theirs:
        return ()
    return (_about_this("types", "timing") if (ours ^ theirs) & _TIMINGS else _about_this("types"),)


def of_text(ours: v.Abilities, theirs: v.Abilities) -> v.Abilities:
    """Our abilities, with the holes for where theirs differ."""
    found: list[v.Ability] = []
    lone: list[v.Ability] = []
    unmatched = [each for each in theirs if each not in ours]
    for ability in ours:
        twin = next((each for each in unmatched if _is_twin(ability, each)), None)
        if ability in theirs:
            found.append(ability)
        elif twin:
            unmatched.remove(twin)
            found.append(_with_holes(ability, twin))
        else:
            found.append(ability)
            lone.append(ability)
    differing = keywords.expanded((*lone, *unmatched))
    return (*found, *dict.fromkeys(hole for each in differing for hole in _beside(each)))


def _is_twin(one: Any, other: Any) -> bool:
    """Whether they differ only in what they do, and not in when they do it."""
    if type(one) is not type(other):
        return False
    if isinstance(one, v.Modal):
        return len(one.modes) == len(other.modes) and replace(one, modes=other.modes) == other
    return hasattr(one, "effects") and replace(one, effects=other.effects) == other


def _with_holes(ours: Any, theirs: Any) -> Any:
    if isinstance(ours, v.Modal):
        return replace(ours, modes=tuple(map(of_text, ours.modes, theirs.modes)))
    first, second = ours.effects, theirs.effects
    if len(first) == len(second):
        pairs = list(zip(first, second, strict=True))
        if all(a == b or _is_twin(a, b) for a, b in pairs):
            return replace(
                ours, effects=tuple(a if a == b else _with_holes(a, b) for a, b in pairs)
            )
    # It goes last, so that no "if you do" comes to be about it.
    return replace(ours, effects=(*first, _hole((*first, *second))))


def _beside(ability: v.Ability) -> Iterator[v.Ability]:
    """The holes that mark the lines in which an ability of one source alone would work."""
    match ability:
        case v.Triggered(events, effects, once, anywhere):
            yield v.Triggered(events, (_hole(effects),), once, anywhere, at_once=True)
        case v.OnResolve(effects):
            yield v.OnResolve((_hole(effects),))
        case v.Static(_, grants):
            changes = footprints.of_grants(grants, "this", "", v.DISPUTE)
            yield replace(ability, grants=(_either_way(changes),))
        case v.Keyword(word):
            yield _about_this(footprints.keyword_aspect(word))
        case _:
            yield _about_this(*_OF_PLAYING)


def _hole(effects: v.Effects) -> v.Unknown:
    return _either_way(footprints.of_effects(effects, v.DISPUTE))


def _either_way(changes: footprints.Changes) -> v.Unknown:
    """The record may have done too much as well as too little."""
    return v.Unknown(v.DISPUTE, footprints.either_way(footprints.scaled(changes, 0)))


def _about_this(*aspects: v.Aspect) -> v.Static:
    return v.Static("this", (v.Unknown(v.DISPUTE, (v.Change(aspects),)),), anywhere=True)
