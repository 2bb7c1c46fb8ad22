"""Holes in the place of effects that are understood, and the later words that lean on them."""

from collections.abc import Iterable

from msgspec.structs import astuple, replace

from .. import abilities as v
from .footprints import in_place
from .holes import Unknown
from .terms import Filter, Target

_LEFT: dict[type, tuple[str, ...]] = {
    v.Pick: ("picked", "rest", "owner", "that"),
    v.Reveal: ("rest", "revealed"),
    v.Send: ("picked", "rest", "moved", "discarded", "spent"),
    v.Create: ("picked", "created"),
    v.Transform: ("picked",),
    v.Deal: ("victim", "dealt", "that"),
    v.PutCounters: ("that",),
    v.Become: ("that",),
    v.Pay: ("that",),
    v.Roll: ("roll", "that"),
    v.Clash: ("winner", "loser", "picked", "revealed"),
    v.Choose: (v.NAMED, "that"),
    v.NameCard: (v.NAMED,),
}
"""What each effect leaves for the words after it to speak of."""


def leans(later: object, earlier: object) -> bool:
    """Whether words speak of how earlier effects turned out, beyond their having been done."""
    before = list(v.within(earlier, v.Node))
    left = {word for each in before for word in _LEFT.get(type(each), ())}
    left |= {each.name for each in before if isinstance(each, v.Let | v.Remember)}
    nodes = list(v.within(later, v.Node))
    plain = sum(e.condition == v.Did() and not e.otherwise for e in nodes if isinstance(e, v.If))
    for node in nodes:
        if not left.isdisjoint(_spoken(node)):
            return True
        left -= {"picked", "owner"} if isinstance(node, v.Pick | v.Create) else set()
    return nodes.count(v.Did()) > plain


def _spoken(node: v.Node) -> Iterable[object]:
    if isinstance(node, v.ThisWay):
        return ("revealed" if node.how == "revealed" else "spent",) * (node.how != "pitched")
    return (*node.names, *node.words, node.colour) if isinstance(node, Filter) else astuple(node)


def as_holes(effects: v.Effects, hole: Unknown) -> v.Effects:
    """Holes like that one in the place of the effects, under the same conditions and offers."""
    found: list[v.Effect] = []
    for place, effect in enumerate(effects):
        if leans(effects[place + 1 :], effect):
            together = _as_hole(effects[place:], hole)
            if isinstance(effect, v.Send) and effect.what == "picked":
                nothing = as_holes(effects[place + 1 :], hole)
                together = (v.If(v.Compare(v.Count("picked")), together, nothing),)
            return *found, *together
        match effect:
            case v.If(condition, then, otherwise):
                found.append(v.If(condition, as_holes(then, hole), as_holes(otherwise, hole)))
            case v.May(inner):
                found.append(replace(effect, effects=as_holes(inner, hole)))
            case _:
                found += _as_hole((effect,), hole)
    return tuple(found)


def _as_hole(effects: v.Effects, hole: Unknown) -> v.Effects:
    """Its ability still declares their targets."""
    arcane = any(each.arcane for each in v.within(effects, v.Deal))
    aimed = (v.Remember("target", each) for each in dict.fromkeys(v.within(effects, Target)))
    footprint = in_place(effects, hole.words)
    return *aimed, replace(hole, footprint=footprint, arcane=arcane, parsed=True)
