"""The footprints of understood abilities, for when it is in doubt whether they apply."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from .. import abilities as v
from .holes import ANY_OBJECT, COUNTS, Aspect, Change, Unknown, may_happen, of_heroes
from .terms import (
    ANY_ATTACK,
    Behind,
    EventKind,
    Filter,
    Hero,
    Next,
    Ref,
    Selector,
    Target,
    Until,
    Who,
    within,
)

_FORBIDDEN: dict[v.Action, Aspect] = {"prevent": "damage", "untap": "status", "defend": "defenders"}
_KEYWORDS: dict[str, Aspect] = {
    "go again": "go again",
    "dominate": "dominate",
    "overpower": "dominate",
    "power": "power",
    "piercing": "power",
}
_ZONES: dict[str, Aspect] = {
    **{each: each for each in COUNTS},
    **dict.fromkeys(("top", "bottom", "top or bottom", "fifth"), "deck"),
    "discard": "graveyard",
    "destroy": "graveyard",
    "charge": "soul",
    "equipped": "arena",
    "chi": "resources",
}
_SENT: dict[str, tuple[EventKind, ...]] = {
    "discard": ("discarded", "put"),
    "destroy": ("destroyed", "put"),
    "banished": ("banished", "put"),
    "charge": ("charged", "put"),
}
_CAUSED: dict[type, tuple[EventKind, ...]] = {
    v.Draw: ("drew",),
    v.Deal: ("deals", "lost life"),
    v.Create: ("created", "enters"),
    v.Intimidate: ("intimidated",),
    v.Clash: ("won clash",),
    v.Roll: ("rolled",),
}
_COUNTED: dict[str, Aspect] = {"p": "power", "d": "defense"}


def holes(root: object) -> Iterator[Unknown]:
    """Those at or under the root, even in quoted text."""
    yield from within(root, Unknown)
    for text in within(root, v.Text):
        yield from holes(text.ability)


def keyword_aspect(word: str) -> Aspect:
    return _KEYWORDS.get(word, "keywords")


def hero(who: Who, actor: Who = "you") -> Hero:
    """A footprint knows no targets or winners, so it takes in every hero that one could be."""
    who = actor if who == "actor" else who
    if isinstance(who, Target):
        return hero(who.group.whose)
    return Hero(who if who in ("you", "opponents", "attacker", "defender") else "anyone")


def widened(ref: Ref | Next, actor: Who = "you") -> Ref | Next:
    """The objects that a reference could come to mean, with no choice made."""
    match ref:
        case Target(group) if group.kind.attack or "attack" in group.kind.words:
            return "attack" if not group.kind.states else widened(group)
        case Target(group):
            is_hero = any("hero" in each.words for each in within(group.kind, Filter))
            return hero(group.whose) if is_hero else widened(group)
        case Selector(kind, _, whose):
            return Selector(kind, (), hero(whose, actor).whose)
        case Hero(whose):
            return hero(whose, actor)
        case Next():
            return replace(ref, whose=hero(ref.whose, actor).whose)
        case Behind():
            return Selector(Filter(any_of=(Filter(("weapon",)), ANY_ATTACK)), whose="you")
        case "victim":
            return Hero("anyone")
        case "this" | "about" | "other" | "attack":
            return ref
    return ANY_OBJECT


def _sign(stat: v.Stat) -> int:
    if stat.how != "add" or not isinstance(stat.amount, int):
        return 0
    return 1 if stat.amount > 0 else -1


def of_grants(
    grants: Iterable[v.Grant], to: Ref | Next, until: Until, words: str
) -> Iterator[Change]:
    for grant in grants:
        match grant:
            case v.Stat(name):
                aspect: Aspect = (
                    "restriction" if name == "weapon zones" else "arena" if name == "evos" else name
                )
                yield Change((aspect,), to, until, sign=_sign(grant))
            case v.Keyword(word) | v.Lose(word):
                yield Change((keyword_aspect(word),), to, until)
            case v.Forbid(action) | v.Require(action):
                yield Change((_FORBIDDEN.get(action, "restriction"),), to, until)
            case v.MayPlay():
                boons: dict[Aspect, object] = {
                    "place": grant.from_there,
                    "timing": grant.as_instant,
                    "cost": grant.cost or grant.free,
                }
                yield Change(tuple(each for each in boons if boons[each]), to, until)
            case v.MayActivate():
                yield Change(("limit", "timing") if grant.as_instant else ("limit",), to, until)
            case v.MayAttack():
                yield Change(("reach",), to, until)
            case v.MayDefend():
                yield Change(("defenders",), to, until)
            case v.Trait(how="state"):
                yield Change(("status", "restriction"), to, until)
            case v.Replacement(event) if event.what != "deals":
                counts = of_heroes(Hero("anyone"), (*COUNTS, "history"))
                yield Change((), to, until, (event,), Unknown(words, counts), grant.once)
            case v.Prevention() | v.Replacement():
                yield Change(("damage",), to, until)
            case v.Text(v.Static(_, inner)):
                yield from of_grants(inner, to, until, words)
            case v.Text(v.Triggered(events, effects)):
                yield Change((), to, until, events, Unknown(words, of_effects(effects, words)))
            case v.Text():
                yield Change(("abilities",), to, until)
            case v.Trait():
                yield Change(("types",), to, until)
            case v.EntersWith():
                yield Change(("counters",), to, "cleared")
            case Unknown():
                yield from (replace(each, of=to, until=until) for each in grant.footprint)


@lru_cache(maxsize=4096)
def of_effects(effects: v.Effects, words: str, actor: Who = "you") -> tuple[Change, ...]:
    """`words` are those of the hole that the doubt goes back to."""
    found: list[Change] = []
    picked = Selector(zones=("hand",), whose=actor)
    for effect in effects:
        picked = effect.group if isinstance(effect, v.Pick) else picked
        found += _of_effect(effect, words, actor, picked)
        found += may_happen(hero(actor), *_events(effect))
    return tuple(dict.fromkeys(found))


def _events(effect: v.Effect) -> tuple[EventKind, ...]:
    match effect:
        case v.Note(what):
            return (what,)
        case v.Gain("life", _, lose):
            return ("lost life" if lose else "gained life",)
        case v.Send(_, to):
            return _SENT.get(to, ("put",))
    return _CAUSED.get(type(effect), ())


def _of_effect(effect: v.Effect, words: str, actor: Who, picked: Selector) -> Iterable[Change]:
    own = hero(actor)
    match effect:
        case Unknown():
            return effect.footprint
        case v.Apply(to, grants, until):
            return of_grants(grants, widened(to, actor), until, words)
        case v.DelayedTrigger(events, effects, until, each):
            then = Unknown(words, of_effects(effects, words, actor))
            return (Change((), Hero(), until, events, then, not each),)
        case v.As(who, effects):
            return of_effects(effects, words, hero(who).whose)
        case v.If(_, effects, more) | v.Unless(effects, _, more):
            return of_effects(effects + more, words, actor)
        case v.May(effects) | v.Repeat(_, effects) | v.RepeatWhile(effects) | v.ForEach(_, effects):
            return of_effects(effects, words, actor)
        case v.Either(_, options):
            return of_effects(sum(options, ()), words, actor)
        case v.Draw():
            return of_heroes(own, ("hand", "deck"))
        case v.Gain(value) | v.Pay(_, value):
            return of_heroes(own, (_ZONES[value],))
        case v.GoAgain():
            return of_heroes(own, ("actions",))
        case v.Deal(_, to):
            victim = widened(to, actor)
            return of_heroes(victim if isinstance(victim, Hero) else Hero("anyone"), ("life",))
        case v.Intimidate():
            return of_heroes(Hero("opponents"), ("hand",))
        case v.Create(name, whose=whose):
            return (Change(("arena",), hero(whose, actor), "cleared", tokens=(name,)),)
        case v.Send(what, to):
            origin = picked if what in ("picked", "rest") else Selector(whose="you")
            zones = (_ZONES.get(each, "deck") for each in (*(origin.zones or ("arena",)), to))
            return of_heroes(hero(origin.whose, actor), zones)
        case v.PutCounters(on, counter):
            number = [each for sign, each in _COUNTED.items() if f"{{{sign}}}" in counter]
            return (Change(("counters", *number), widened(on, actor), "cleared"),)
        case v.Become(what):
            return (Change(("status",), widened(what, actor), "cleared"),)
        case v.Retarget():
            return of_heroes(Hero("anyone"), ("life",))
        case v.Opt() | v.Shuffle():
            return of_heroes(own, ("deck",))
        case v.Transform() | v.Control() | v.Copy():
            return of_heroes(Hero("anyone"), ("arena",))
    return ()


def of_ability(ability: v.Ability | v.DelayedTrigger, words: str) -> Iterable[Change]:
    """What one use of it may change."""
    if isinstance(ability, v.Static):
        return of_grants(ability.grants, widened(ability.to), "", words)
    return of_effects(getattr(ability, "effects", ()), words)


def of_token(abilities: v.Abilities, words: str) -> Iterator[Change]:
    """What a token that may or may not be there would do, from the side of its controller."""
    for ability in abilities:
        if isinstance(ability, v.Triggered):
            events = tuple(replace(each, condition=None) for each in ability.events if not each.own)
            effects = tuple(each for each in ability.effects if each != v.Send("this", "destroy"))
            then = Unknown(words, of_effects(effects, words))
            if any(each.own and each.what == "enters" for each in ability.events):
                yield from then.footprint
            if events:
                yield Change(
                    ("token",), Hero(), "cleared", events, then, effects != ability.effects
                )
        elif isinstance(ability, v.Static) and ability.to != "this":
            for each in of_ability(ability, words):
                yield replace(each, aspects=(*each.aspects, "token"), until="cleared")
