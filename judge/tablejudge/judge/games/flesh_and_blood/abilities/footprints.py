"""The footprints of understood effects and grants, for when it is in doubt whether they apply."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import cast

from msgspec.structs import replace

from .. import abilities as v
from .holes import ANY_OBJECT, COUNTS, OF_OBJECTS, Aspect, Change, Unknown, may_happen, of_heroes
from .terms import EventKind, EventPattern, Filter, Hero, Next, Ref, Selector, Target, Until, Who

Changes = tuple[Change, ...]

_FORBIDDEN: dict[v.Action, Aspect] = {"defend": "defenders"}
_KEYWORDS: dict[str, Aspect] = {
    "go again": "go again",
    "dominate": "dominate",
    "overpower": "dominate",
    "power": "power",
    "defense": "defense",
    "abilities": "abilities",
    **dict.fromkeys(("names", "colours", "classes"), "types"),
}
_STATS: dict[str, Aspect] = {"weapon zones": "restriction", "evos": "arena"}
_ZONES: dict[str, Aspect] = {
    **{each: each for each in COUNTS},
    **dict.fromkeys(("top", "bottom", "top or bottom", "fifth", "pool"), "deck"),
    **dict.fromkeys(("discard", "destroy"), "graveyard"),
    **dict.fromkeys(("equipped", "exposed"), "arena"),
    "charge": "soul",
    "chi": "resources",
}
_SENT: dict[str, tuple[EventKind, ...]] = {
    "discard": ("discarded",),
    "destroy": ("destroyed", "destroyed uncontrolled"),
    "banished": ("banished",),
    "charge": ("charged",),
    "arena": ("enters",),
    "equipped": ("enters", "equipped"),
    "pitch": ("pitched",),
    "under": ("transformed",),
}
_BECOMES: dict[str, tuple[EventKind, ...]] = {
    "tapped": ("tapped",),
    "face up": ("turned up",),
    "sharpened": ("sharpened", "counters"),
    "transcended": ("transcended",),
}
_TRAITS = {"name": "names", "colour": "colours", "class": "classes"}
_COUNTED: dict[str, Aspect] = {"p": "power", "d": "defense"}
_STATES = ("tapped", "untapped", "marked", "face up", "face down", "unfrozen")
_ACTOR, _ANYONE = Hero("actor"), Hero("anyone")
_ORDER = Change(("deck",), _ACTOR, "cleared", word="order")
_OF_ITS_OWN = tuple(EventPattern(each, own=True) for each in ("attacks", "hits", "defends"))
OF_THE_SOURCE: tuple[EventKind, ...] = ("goes again", "wagered", "fragments", "cranked", "hits")
"""The card whose effect brings about such an event is its subject."""
COPY = "copy"
"""The word of a change to the `abilities` of a hero that may be copied, or may become a copy."""
END_PHASE = (EventPattern("end phase", by="anyone"),)


def holes(root: object) -> Iterator[Unknown]:
    """Those at or under the root, even in quoted text."""
    yield from v.within(root, Unknown)
    for text in v.within(root, v.Text):
        yield from holes(text.ability)


def keyword_aspect(word: str) -> Aspect:
    return _KEYWORDS.get(word, "keywords")


def zones_of(*places: str) -> tuple[Aspect, ...]:
    """A place that is no seat's zone, such as the combat chain, has no count to be in doubt."""
    return tuple(dict.fromkeys(_ZONES[each] for each in places if each in _ZONES))


def events_of_move(origin: str, to: str) -> tuple[EventKind, ...]:
    left: dict[str, tuple[EventKind, ...]] = {
        "arena": ("leaves",),
        "chain": ("leaves",),
        "graveyard": ("leaves graveyard",),
    }
    return *_SENT.get(to, ()), *left.get(origin, ()), "put"


def undone(changes: Iterable[Change]) -> Changes:
    """For what the record does, and the table may not have done."""

    def turned(node: v.Node) -> v.Node:
        return replace(node, sign=-node.sign) if isinstance(node, Change) else node

    found: Changes = v.rewritten(tuple(changes), turned)
    return found


def either_way(changes: Iterable[Change]) -> Changes:
    found = tuple(changes)
    return *found, *(each for each in undone(found) if each not in found)


def scaled(changes: Iterable[Change], times: int) -> Changes:
    """For what may be done that many times or, with 0, any number of times."""

    def bound(node: v.Node) -> v.Node:
        return replace(node, most=node.most * times, by=None) if isinstance(node, Change) else node

    found: Changes = v.rewritten(tuple(changes), bound)
    return found


def _most(amount: v.Amount | None) -> int:
    return abs(amount) if isinstance(amount, int) else 0


def _sign(amount: v.Amount) -> int:
    if isinstance(amount, v.Sum):
        signs = {_sign(each) * _sign(amount.times) for each in amount.terms}
    elif isinstance(amount, v.Whether):
        signs = {_sign(each) for each in (amount.then, amount.otherwise) if each}
    else:
        return -1 if isinstance(amount, int) and amount < 0 else 1
    return signs.pop() if len(signs) == 1 else 0


def _then(effects: v.Effects, words: str, actor: Who = "you") -> Unknown:
    changes = of_effects(effects, words, actor)
    return Unknown(words, changes, parsed=True, optional=is_optional(effects))


def is_optional(effects: v.Effects) -> bool:
    """Whether they are "you may", and then only "if you do"."""
    first, *rest = effects or (None,)
    if_so = (isinstance(e, v.If) and (e.condition, e.otherwise) == (v.Did(), ()) for e in rest)
    return isinstance(first, v.May) and all(if_so)


# Grants


def of_grants(grants: Iterable[v.Grant], to: Ref | Next, until: Until, words: str) -> Changes:
    changes = (change for grant in grants for change in _of_grant(grant, words))
    return tuple(replace(each, of=to, until=until) for each in changes)


def _of_grant(grant: v.Grant, words: str) -> Iterable[Change]:
    match grant:
        case v.Stat(name, amount, how):
            sign, most = (_sign(amount), _most(amount)) if how == "add" else (0, 0)
            aspect = _STATS.get(name, cast("Aspect", name))
            word = name if name != aspect else how * (how != "add")
            by = amount if how == "base" or (how == "add" and not most) else None
            return (Change((aspect,), sign=sign, most=most, by=by, word=word),)
        case v.Keyword("cloaked"):  # Face down, it does nothing that its text says.
            return Change(("presence",)), Change(("status",), word="face down")
        case v.Keyword(word):
            return (Change((keyword_aspect(word),), sign=1, word=word),)
        case v.Lose("power", printed=False):
            gained = v.Bound(v.Sum((v.Number("this", "base power"), 1)))
            condition = v.Compare(v.Number("this", "power"), gained)
            return (Change(("power",), sign=-1, condition=condition),)
        case v.Lose(word):
            return (Change((keyword_aspect(word),), sign=-1, word=word),)
        case v.Forbid("prevent", kind):
            return (Change(("damage",), sign=1, word="prevent", kind=kind),)
        case v.Forbid(action, kind, beyond, on_link):
            limit, word = _FORBIDDEN.get(action, "restriction"), action + " on link" * on_link
            return (Change((limit,), sign=-1, most=_most(beyond), word=word, kind=kind),)
        case v.Require(action):
            return (Change((_FORBIDDEN.get(action, "restriction"),), word=f"must {action}"),)
        case v.MayPlay():
            boons: dict[Aspect, object] = {
                "place": grant.from_there,
                "timing": grant.as_instant,
                "cost": grant.cost or grant.free,
            }
            return (Change(tuple(each for each in boons if boons[each]), kind=grant.kind),)
        case v.MayActivate():
            return (Change(("limit", "timing") if grant.as_instant else ("limit",)),)
        case v.MayAttack():
            return (Change(("reach",)),)
        case v.MayDefend(kind):
            return (Change(("defenders",), sign=1, kind=kind),)
        case v.Trait("frozen", "state"):
            return Change(("status",), word="frozen"), Change(
                ("restriction",), sign=-1, word="play"
            )
        case v.Trait(word, how):
            only = word * (word != v.NAMED) if how in ("type", "state") else _TRAITS.get(how, "")
            return (Change(("status" if how == "state" else "types",), word=only),)
        case v.Replacement() | v.Prevention():
            return _of_replacement(grant, words)
        case v.Text(v.Static(to, inner, condition)):
            found = of_grants(inner, "this", "", words)
            return (_while(each, condition) for each in found) if to == "this" else scaled(found, 1)
        case v.Text(v.Triggered(events, effects)):
            return (Change(when=events, then=_then(effects, words)),)
        case v.Text():
            return (Change(("abilities",), sign=1),)
        case v.EntersWith(counter, amount):
            counters = _then((v.PutCounters("this", counter, amount),), words)
            return (Change(when=(EventPattern("enters", True),), then=counters, at_once=True),)
        case Unknown():
            return grant.footprint
    return ()


def _while(change: Change, condition: v.Condition | None) -> Change:
    """An object's own static ability works out its condition and its amount as it applies."""
    some = v.Compare(change.by) if change.by and change.sign > 0 else None
    if change.by and change.sign < 0:
        some = v.Compare(v.Sum((change.by,), -1))
    return replace(change, by=None, condition=v.both(condition, some))


def _of_replacement(grant: v.Replacement | v.Prevention, words: str) -> Iterator[Change]:
    more = of_effects((*grant.costs, *grant.then), words)
    then = Unknown(words, more, parsed=True) if more else None
    if isinstance(grant, v.Prevention):
        source = Selector(grant.source) if grant.source else None
        tags = (grant.type,) * bool(grant.type)
        event = EventPattern("deals", grant.of_source, source, "anyone", None, tags, grant.size)
        yield Change(
            ("damage",),
            when=(event,),
            then=then,
            once=grant.lasts != "each" and grant.times == 1,
            sign=0 if grant.redirects else -1,
            most=_most(grant.amount),
            word="pool" if grant.lasts == "pool" else "shield",
        )
        return
    event, is_plain = grant.event, grant.times == 1 and grant.becomes is None and not grant.ends_it
    sign, most = (_sign(grant.plus), _most(grant.plus)) if is_plain else (0, 0)
    if event.what == "deals":
        yield Change(("damage",), when=(event,), then=then, once=grant.once, sign=sign, most=most)
        return
    doer = Hero() if event.own else Hero(hero(event.by).whose)
    changed: dict[str, Changes] = {
        "drew": (*of_heroes(doer, ("hand",), sign, most), *of_heroes(doer, ("deck",))),
        "gained life": of_heroes(doer, ("life",), sign, most),
        "lost life": of_heroes(doer, ("life",), -sign, most),
        "pitched": of_heroes(doer, ("resources",), sign, most),
        "put": of_heroes(doer, zones_of(*event.tags, grant.to)),
        "gains power": (Change(("power",), "about", sign=sign, most=most),),
        "sharpened": (Change(("counters", "power"), "about", sign=sign, most=most),),
        "created": of_heroes(_ANYONE, ("arena",)),
        "enters": (),
    }
    found = changed.get(event.what, of_heroes(_ANYONE, (*COUNTS, "history")))
    yield Change(
        when=(event,),
        then=Unknown(words, (*found, *more), parsed=True),
        once=grant.once,
        at_once=True,
    )


# Effects


def _of_effect(effect: v.Effect, words: str) -> Changes:
    """Its references mean what they do in the effect. One that only chooses has no footprint."""
    match effect:
        case Unknown():
            return effect.footprint
        case v.Apply(to, grants, until):
            found = of_grants(grants, to, until, words)
            waits = isinstance(to, Next | Selector) or any(each.word == "base" for each in found)
            return scaled(found, 1) if waits else found
        case v.DelayedTrigger(events, effects, until, each, at_once):
            if not until and all(e.what in v.TURN_EVENTS for e in events):
                until = "cleared"  # CR 6.6.3a
            return (Change((), Hero(), until, events, _then(effects, words), not each, at_once),)
        case v.Draw(amount):
            return (
                *of_heroes(_ACTOR, ("hand",), 1, _most(amount)),
                *of_heroes(_ACTOR, ("deck",), -1, _most(amount)),
                *may_happen(_ACTOR, "drew", sign=1),
            )
        case v.Gain(_, _, _, ally) if ally:
            return _moved(ally, "destroy")
        case v.Gain(value, amount, lose):
            event: EventKind = "lost life" if lose else "gained life"
            return (
                *of_heroes(_ACTOR, zones_of(value), -1 if lose else 1, _most(amount)),
                *may_happen(_ACTOR, *(event,) * (value == "life"), sign=1),
            )
        case v.Pay(amount, value):
            return of_heroes(_ACTOR, zones_of(value), -1, _most(amount))
        case v.GoAgain():
            return of_heroes(_ACTOR, ("actions",), 1, 1)
        case v.Deal(amount, to, arcane, source):
            most, word = _most(amount) * (source == "this"), "arcane" if arcane else "generic"
            return (Change(("life",), to, "cleared", sign=-1, most=most, word=word),)
        case v.Intimidate(who):
            held = of_heroes(Hero(who), ("hand",), -1, 1) + of_heroes(
                Hero(who), ("banished",), 1, 1
            )
            back = Unknown(words, ())  # The card returns in the end phase (CR 8.5.10).
            return (
                *(replace(each, until="action phase") for each in held),
                Change((), Hero(who), "", END_PHASE, back, True, True),
                *may_happen(_ACTOR, "intimidated", sign=1),
            )
        case v.Create(name, amount, zone, whose):
            names = (name,) * (effect.copy_of is None and name != v.NAMED)
            return (
                *of_heroes(Hero(whose), zones_of(zone), 1, _most(amount), names),
                *of_heroes(Hero(whose), ("top",)) * (zone == "deck"),
                *may_happen(_ACTOR, "created", sign=1, cards=names),
                *may_happen(Hero(whose), *events_of_move("", zone), sign=1, cards=names),
            )
        case v.Send(what, to):
            return _moved(what, to)
        case v.PutCounters(on, counter, amount, remove):
            sign, most = -1 if remove else 1, _most(amount)
            numbers = [each for letter, each in _COUNTED.items() if f"{{{letter}}}" in counter]
            by = -sign if counter.startswith("-") else sign
            return (
                Change(("counters",), on, "cleared", sign=sign, most=most, word=counter),
                *(Change((each,), on, "cleared", sign=by, most=most) for each in numbers),
            )
        case v.Become(what, state):
            first, *others = _of_becoming(what, state, words)
            return replace(first, events=_BECOMES.get(state, ())), *others
        case v.Note(what):
            return may_happen(_ACTOR, what, sign=1)
        case v.Retarget():
            return of_heroes(_ANYONE, ("life",))
        case v.Opt():
            return _ORDER, *may_happen(_ACTOR, "opted", sign=1)
        case v.Shuffle():
            return (_ORDER,)
        case v.Clash():
            return may_happen(_ANYONE, "won clash", "clashed", "revealed", sign=1)
        case v.Roll():
            return may_happen(_ACTOR, "rolled", sign=1)
        case v.Transform(what, into):
            made = _of_effect(v.Create(into), words) if into else ()
            return *_moved(what, "under"), *made
        case v.Control(what):
            returns = (replace(each, of=what) for each in ending(effect.until, words))
            return *_moved(what, "arena"), *returns
        case v.Copy(what, of=Target() as hero_) if isinstance(widened(hero_), Hero):
            lasts = effect.until or "cleared"
            return (
                Change(("abilities", "types"), what, lasts, sign=-1, word=COPY),
                Change(("abilities",), hero_, lasts, sign=1, word=COPY),
                *ending(effect.until, words),
            )
        case v.Copy(what):
            return *anything(what, effect.until or "cleared", words), *ending(effect.until, words)
    return ()


def ending(until: Until, words: str) -> Changes:
    """When a copy or a change of control ends, the card that everyone sees changes back."""
    when = (EventPattern("end phase", by="opponents" if until.endswith("starts") else "anyone"),)
    return (Change((), Hero(), until, when, Unknown(words, ()), at_once=True),) * bool(until)


def _moved(what: Ref, to: str) -> Changes:
    return (Change(("presence",), what, "cleared", sign=1, word=to),)


def _of_becoming(what: Ref, state: str, words: str) -> Changes:
    if state in _STATES:
        sign = -1 if state.startswith("un") else 1
        return (Change(("status",), what, "cleared", sign=sign, word=state.removeprefix("un")),)
    if state == "sharpened":
        counters = _of_effect(v.PutCounters(what, "+1{p}"), words)
        dull = Unknown(words, ())  # The counters come off in the end phase.
        return (
            *(replace(each, until="turn") for each in counters),
            Change(("status",), what, "turn", sign=1, word=state),
            Change((), what, "turn", END_PHASE, dull, True),
        )
    if state in ("negated", "transcended"):
        to = "hand" if state == "transcended" else "graveyard"
        return _moved(what, to)
    return anything(what, "cleared", words)


def anything(of: Ref | Next, until: Until, words: str) -> Changes:
    """The object may have become any other."""
    return Change(OF_OBJECTS, of, until), Change((), of, until, _OF_ITS_OWN, Unknown(words))


# Effects with no choice made


def hero(who: Who, actor: Who = "you") -> Hero:
    """A footprint knows no targets or winners, so it takes in every hero that one could be."""
    who = actor if who == "actor" else who
    if isinstance(who, Target):
        return hero(who.group.whose)
    return Hero(who if who in ("you", "opponents", "attacker", "defender", "they") else "anyone")


def widened(ref: Ref | Next, actor: Who = "you") -> Ref | Next:
    """The objects that a reference could come to mean, with no choice made."""
    match ref:
        case Target(group) if group.kind.attack or "attack" in group.kind.words:
            return "attack" if not group.kind.states else widened(group)
        case Target(group):
            is_hero = any("hero" in each.words for each in v.within(group.kind, Filter))
            return hero(group.whose) if is_hero else widened(group)
        case Selector(kind, zones, whose):
            return Selector(kind, zones, hero(whose, actor).whose)
        case Hero(whose):
            return hero(whose, actor)
        case Next():
            return replace(ref, whose=hero(ref.whose, actor).whose)
        case v.Behind():
            return Selector(Filter(any_of=(Filter(("weapon",)), v.ANY_ATTACK)), whose="you")
        case "victim":
            return Hero("anyone")
        case "this" | "about" | "other" | "attack":
            return ref
    return ANY_OBJECT


@lru_cache(maxsize=4096)
def of_effects(effects: v.Effects, words: str, actor: Who = "you") -> Changes:
    """Whatever is chosen in them. `words` are those of the hole that the doubt goes back to."""
    return scaled(_Choices(words, ANY_OBJECT).changes(effects, actor), 1)


@lru_cache(maxsize=4096)
def in_place(effects: v.Effects, words: str) -> Changes:
    """For effects that are about to be carried out, so that "it" and the targets are settled."""
    return tuple(_Choices(words, None).changes(effects, "actor"))


class _Choices:
    """Follows what "it" could mean through the effects of one ability.

    With `None` for that, the effects stand in their ability, which has made its choices so far.
    """

    def __init__(self, words: str, picked: Ref | None) -> None:
        self.words, self.picked, self.in_place = words, picked, picked is None
        self.done: list[v.Effect] = []
        self.count = 0
        """The most cards that have been picked, or 0 if that is not known."""

    def changes(self, effects: v.Effects, actor: Who) -> Iterator[Change]:
        for effect in effects:
            self.done.append(effect)
            match effect:
                case v.As(who, inner):
                    yield from self.changes(inner, self._seat(who, actor))
                case v.If(_, inner, more) | v.Unless(inner, _, more):
                    yield from self.changes(inner + more, actor)
                case v.May(inner):
                    yield from self.changes(inner, actor)
                case v.Either(_, options):
                    yield from scaled(self.changes(sum(options, ()), actor), effect.repeats)
                case v.Repeat(_, inner) | v.RepeatWhile(inner) | v.ForEach(_, inner):
                    yield from scaled(self.changes(inner, actor), 0)
                case _:
                    yield from self._of_one(effect, actor)
                    self._follow(effect, actor)

    def _of_one(self, effect: v.Effect, actor: Who) -> Iterator[Change]:
        amount = getattr(effect, "amount", None)
        if isinstance(effect, v.PutCounters) and effect.remove and effect.counter:
            held = v.CountersOn(effect.on, effect.counter)
            amount = v.Whether(v.Compare(held), held if amount is None else amount, 0)
        for each in _of_effect(effect, self.words):
            by = each.by if amount is None or isinstance(amount, int) else amount
            if each.of == "picked" and each.aspects == ("presence",):
                each = replace(each, most=self.count)
            is_known = len(self.done) == 1  # What is done before it may change the amount.
            yield replace(each, of=self._widened(each.of, actor), by=by if is_known else None)

    def _follow(self, effect: v.Effect, actor: Who) -> None:
        if isinstance(effect, v.Pick):
            self.count = _most(effect.most) * (effect.how != "all")
        match effect:
            case v.Pick(group) if "pool" not in group.zones:
                self.picked = replace(group, whose=self._seat(group.whose, actor))
            case v.Pick() if self.picked is None:
                self.picked = Selector(zones=("deck",))
            case v.Create(name, _, zone):
                self.picked = Selector(Filter(names=(name,)), (zone,) * (zone != "arena"))
            case v.Send("picked", to) if self.picked is None or isinstance(self.picked, Selector):
                whose = self.picked.whose if self.picked else "anyone"
                self.picked = Selector(zones=zones_of(to) * (to != "arena"), whose=whose)

    def _widened(self, ref: Ref | Next, actor: Who) -> Ref | Next:
        if ref in ("picked", "rest") and self.picked:
            return self.picked
        if ref == _ACTOR:
            return Hero(actor)
        is_unsettled = ref in ("victim", Hero("victim"), Hero("winner"), Hero("loser"))
        return ref if self.in_place and not is_unsettled else widened(ref, actor)

    def _seat(self, who: Who, actor: Who) -> Who:
        found = self._widened(Hero(who), actor)
        return found.whose if isinstance(found, Hero) else "anyone"


def of_ability(ability: v.Ability | v.DelayedTrigger, words: str) -> Changes:
    """What one use of it may change."""
    if isinstance(ability, v.Static):
        return of_grants(ability.grants, widened(ability.to), "", words)
    return of_effects(getattr(ability, "effects", ()), words)


def of_permanent(abilities: v.Abilities, words: str, most: int) -> Iterator[Change]:
    """What up to so many copies that may or may not be there would do, as their controller sees it.

    A change that is `once` is the end of them.
    """
    triggers = list(v.within(abilities, v.Triggered))

    def on_own(*kinds: EventKind) -> v.Effects:
        heard = (each for each in triggers if any(e.own and e.what in kinds for e in each.events))
        return tuple(effect for each in heard for effect in each.effects)

    def elsewhere(change: Change, always: bool = True) -> Change:
        footprint = change.then.footprint if change.then else ()
        goes = any((each.aspects, each.of) == (("presence",), "this") for each in footprint)
        if goes:
            footprint += of_effects(on_own("leaves", "destroyed"), words)
            footprint += may_happen(Hero(), "destroyed", "leaves", sign=1, tag="graveyard")
        kept = tuple(each for each in footprint if each.of != "this")
        return replace(
            change,
            aspects=(*change.aspects, "token"),
            until="cleared",
            then=change.then and replace(change.then, footprint=kept),
            once=goes and always,
        )

    found = [each for each in of_effects(on_own("enters"), words) if each.of != "this"]
    for ability in triggers:
        if events := tuple(each for each in ability.events if not each.own):
            waiting = Change((), Hero(), "", events, _then(ability.effects, words))
            sends = (each for each in ability.effects if isinstance(each, v.Send))
            found.append(elsewhere(waiting, any(each.what == "this" for each in sends)))
    for static in v.within(abilities, v.Static):
        found += map(elsewhere, of_ability(static, words) if static.to != "this" else ())
    yield from scaled(found, most)
