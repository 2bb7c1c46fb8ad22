"""Things that happen, for triggers ("when you play") and for history ("if you have played")."""

from typing import Any

from msgspec.structs import replace

from ... import abilities as v
from ..parser import require
from .shared import flat, kind, listed, merged, only, place, rule, rules, words

Events = tuple[v.EventPattern, ...]
HeroAction = tuple[Events, v.Bound]
"""What a hero does, and how often."""

_YOURS = "yours"
_ONCE = v.Bound(1)


def _hero(whose: v.Who) -> v.Selector:
    return v.Selector(v.HERO, whose=whose)


def changed(events: Events, **changes: Any) -> Events:
    return tuple(replace(each, **changes) for each in events)


def provided(events: Events, condition: v.Condition | None) -> Events:
    return tuple(replace(each, condition=v.both(each.condition, condition)) for each in events)


def about(events: Events, subject: v.Selector | str) -> Events:
    if isinstance(subject, str):
        return changed(events, own=True, by="you")
    return changed(events, subject=subject)


# What a hero does

words(
    "handled",
    {
        "(play | played)": "played",
        "(activate | activated)": "activated",
        "(pitch | pitched)": "pitched",
        "(discard | discarded)": "discarded",
        "(banish | banished)": "banished",
        "(destroy | destroyed)": "destroyed",
        "(create | created)": "created",
        "(boost | boosted)": "boosted",
        "(charge | charged)": "charged",
        "(crank | cranked)": "cranked",
        "(sharpen | sharpened)": "sharpened",
        "(attack | attacked) with": "attacks",
        "(defend | defended) with": "defends",
        "attack or defend with": "attacks or defends",
        "hit with": "hits",
    },
)
listed("handlings", "handled", "or")
words(
    "feat",
    {
        "(boost | boosted)": "boosted",
        "(charge | charged)": "charged",
        "(fuse | fused)": "fused",
        "(crank | cranked)": "cranked",
        "(transcend | transcended)": "transcended",
        "(wager | wagered)": "wagered",
        "(intimidate | intimidated) [a hero]": "intimidated",
        "(beat | beaten) chest": "beat chest",
        "(is | been) cheered": "cheered",
        "(is | been) booed": "booed",
        "(win | won) a clash": "won clash",
        "(win | won) a wager": "won wager",
        "(attack | attacked)": "attacks",
        "hit": "hits",
        "(gain | gained) {h}": "gained life",
        "(lose | lost) {h}": "lost life",
        "(protect | protected) another hero": "protected",
    },
)


def _handling(
    verbs: tuple[str, ...], some: tuple[v.Bound, v.Selector] | None, this: str
) -> HeroAction:
    whats: list[Any] = [what for verb in verbs for what in verb.split(" or ")]
    bound, subject = some or (_ONCE, this)
    return about(tuple(v.EventPattern(what) for what in whats), subject), bound


def _dealing(amount: v.Bound | None, tag: str, to: v.Selector | None) -> Events:
    return (v.EventPattern("deals", other=to, tags=(tag,) * bool(tag), amount=amount),)


def _from_hand() -> HeroAction:
    return (v.EventPattern("defends", subject=kind(card=True, states=("from hand",))),), _ONCE


rule("struck", "<a group>")
words("struck", {"you": _hero("you"), "your hero": _hero("you"), "them": _hero("them")})
rules(
    "hero action",
    {
        "<handlings> (<quantity> | <this>)": _handling,
        "discard a random <group>": lambda group: (
            (v.EventPattern("discarded", subject=group, tags=("random",)),),
            _ONCE,
        ),
        "<handled> your <ordinal> <group> each turn": lambda what, nth, group: (
            (v.EventPattern(what, subject=group, nth=nth),),
            _ONCE,
        ),
        "defended with a card from their hand": _from_hand,
        "<feat> [<bound> time]": lambda what, bound: ((v.EventPattern(what),), bound or _ONCE),
        "attacked <bound> time with <noun>": lambda bound, group: (
            (v.EventPattern("attacks", subject=group),),
            bound,
        ),
        "(attack | attacked) <a group>": lambda to: ((v.EventPattern("attacks", other=to),), _ONCE),
        "(intimidate | intimidated) a opponent": lambda: (
            (v.EventPattern("intimidated", other=_hero("opponents")),),
            _ONCE,
        ),
        "hit <a group>": lambda to: ((v.EventPattern("hits", other=to),), _ONCE),
        "<class> (fuse | fused)": lambda word: ((v.EventPattern("fused", tags=(word,)),), _ONCE),
        "(draw | drawn) (a | <bound>) card": lambda bound: (
            (v.EventPattern("drew", together=bound == _ONCE),),  # "1 or more" (CR 1.9.2a)
            bound or _ONCE,
        ),
        "(deal | dealt) <damage> [to <struck>]": lambda tag, to: (_dealing(None, tag, to), _ONCE),
        "(roll | rolled) [a] <faces> on a die": lambda faces: (
            (v.EventPattern("rolled", amount=faces),),
            _ONCE,
        ),
        "(win | won) a clash revealing this": lambda: (
            (v.EventPattern("won clash", own=True),),
            _ONCE,
        ),
        "(banish | banished) <a group> from boosting": lambda group: (
            (v.EventPattern("banished", subject=group, tags=("boosting",)),),
            _ONCE,
        ),
    },
)
listed("numbers", "digits", "(, | [,] or)")
rule("faces", "<numbers>", lambda n: only(n == tuple(range(n[0], n[-1] + 1)), v.Bound(n[0], n[-1])))
rule("faces", "<digits> or more", v.Bound)
rule("suffering", "(is | been) dealt <damage>", lambda tag: tag or "any")


def suffered(who: v.Who, tag: str) -> Events:
    return changed(_dealing(None, "" if tag == "any" else tag, _hero(who)), by="anyone")


# What an object does, or has done to it


def _put(face: object, whose: v.Who | None, zone: str, late: object) -> Events:
    only(zone in ("graveyard", "banished", "soul") or (zone == "arsenal" and (face or late)), zone)
    return (v.EventPattern("put", other=_hero(whose or "anyone"), tags=(zone,)),)


words("face up", ("face up",))
rules(
    "doing",
    {
        "attacks [<struck>]": lambda to: (v.EventPattern("attacks", other=to),),
        "hits [<struck>]": lambda to: (v.EventPattern("hits", other=to),),
        "deals [<bound>] <damage> [to <struck>]": _dealing,
        "defends [<a group>]": lambda attack: (v.EventPattern("defends", other=attack),),
        "defends alone": lambda: (v.EventPattern("defends", tags=("alone",)),),
        "defends together with (a | another) card from hand": lambda: (
            v.EventPattern("defends", tags=("with hand",)),
        ),
        "is defended by <a group>": lambda card: (v.EventPattern("defended", other=card),),
        "is defended [by 1 or more card]": lambda: (v.EventPattern("defended", tags=("first",)),),
        "is equipped": lambda: (v.EventPattern("enters"),),
        "enters the arena under your control": lambda: (v.EventPattern("enters", tags=(_YOURS,)),),
        "enters the arena": lambda: (v.EventPattern("enters"),),
        "leaves the arena": lambda: (v.EventPattern("leaves"),),
        "enters or leaves the arena": lambda: (v.EventPattern("enters"), v.EventPattern("leaves")),
        "dies": lambda: (v.EventPattern("leaves", tags=("graveyard",)),),
        "(get | gain) go again": lambda: (v.EventPattern("gains go again"),),
        "fragments": lambda: (v.EventPattern("fragments"),),
        "wagers": lambda: (v.EventPattern("wagered"),),
        "protects another hero": lambda: (v.EventPattern("protected"),),
        "is <undergone>": lambda events: events,
        "is the <streak>": lambda streak: (v.EventPattern("hits", condition=streak),),
    },
)
rule(
    "streak",
    "<ordinal> or higher chain link in a row to hit",
    lambda nth: v.Compare(v.Number("about", "streak"), v.Bound(nth)),
)
listed("doings", "doing", "or")
words("undergone", {each: (v.EventPattern(each),) for each in ("played", "pitched", "destroyed")})
words(
    "undergone", {each: (v.EventPattern(each),) for each in ("discarded", "banished", "sharpened")}
)
words(
    "undergone",
    {
        "played or activated": (v.EventPattern("played"), v.EventPattern("activated")),
        "discarded at random": (v.EventPattern("discarded", tags=("random",)),),
        "banished from boosting": (v.EventPattern("banished", tags=("boosting",)),),
        "charged to your soul": (v.EventPattern("charged"),),
        "turned face up": (v.EventPattern("turned up"),),
        "put or turned face up in [your] arsenal": (
            v.EventPattern("put", tags=("arsenal",)),
            v.EventPattern("turned up", tags=("arsenal",)),
        ),
    },
)
rule("undergone", "put [<face up>] into [<whose>] <zone> [<face up>] [from anywhere]", _put)


def _of(subject: v.Selector | str, doings: tuple[Events, ...]) -> Events:
    events = (
        replace(each, tags=()) if each.tags == (_YOURS,) else replace(each, by="anyone")
        for each in flat(doings)
    )
    return about(tuple(events), subject)


def _by(who: v.Who, hero_action: HeroAction) -> Events:
    events, bound = hero_action
    require(who == "you" or not any(each.own for each in events))  # It would be anyone.
    return only(bound == _ONCE, tuple(e if e.own else replace(e, by=who) for e in events))


def with_one_object(hero_actions: tuple[HeroAction, ...]) -> tuple[HeroAction, ...]:
    """In "attacked or defended with a card", it is the attack too that is with that card."""
    last, bound = hero_actions[-1]
    if last[0].what != "defends":
        return hero_actions
    with_it = (replace(last[0], what="attacks"),), bound
    return tuple(
        with_it if each == ((v.EventPattern("attacks"),), _ONCE) else each for each in hero_actions
    )


def _by_either(who: v.Who, *hero_actions: HeroAction | None) -> Events:
    events = flat(_by(who, each) for each in with_one_object(tuple(filter(None, hero_actions))))
    return only(len({each.own for each in events}) == 1, events)


rule("subject", "<this>")
rule("subject", "<a group>", lambda group: only("hero" not in group.kind.words, group))
rule("subject", "<name> [, <name>]", lambda *parts: kind(names=(", ".join(filter(None, parts)),)))
rules(
    "happening",
    {
        "<subject> <doings>": _of,
        "<hero> <hero action> [or <hero action>]": _by_either,
        "<hero> <suffering>": suffered,
        "you deal or are dealt damage": lambda: (v.EventPattern("deals"), *suffered("you", "any")),
        "this banishes <a group>": lambda card: (
            v.EventPattern("banished", subject=card, caused=True),
        ),
        "the crowd (cheers | <boos>) you": lambda boos: (
            v.EventPattern("booed" if boos else "cheered"),
        ),
        "a activated ability or action card effect put this face up into a zone from your deck": (
            lambda: (v.EventPattern("put", own=True, tags=("from deck", "by action")),)
        ),
        "the combat chain closes": lambda: (v.EventPattern("chain closes", own=True),),
        "(this | the) chain link resolves": lambda: (v.EventPattern("link resolves", own=True),),
    },
)
words("boos", ("boos",))
rule("event", "<happening> [<during>] [[,] and <condition>]",
     lambda events, when, condition: provided(events, v.both(when, condition)))  # fmt: skip
words("during", {"during your turn": v.YourTurn(), "during your action phase": v.YourTurn(True)})
words("during", {"during a (opponent 's | opponent) turn": v.Not(v.YourTurn())})


def _is_a_condition(event: v.EventPattern) -> bool:
    return event.own and event.what in ("deals", "defended", "played")


words("phase", {"turn": "start of turn", "action phase": "action phase", "end phase": "end phase"})
words("phase owner", {"your": "you", "(each | the | each hero 's)": "anyone"})
words("phase owner", {"(your | each | a) (opponent | other hero) 's": "opponents"})
rule(
    "moment",
    "at the (start | beginning) of <phase owner> <phase>",
    lambda who, what: (v.EventPattern(what, by=who),),
)
rules(
    "trigger",
    {
        "(when | whenever) <event>": lambda events: events,
        # Cards before 2022 begin a trigger with "if" (CR 6.6.1).
        "if <event>": lambda events: only(not _is_a_condition(events[0]), events),
        "<moment> [or <trigger>]": lambda one, other: one + (other or ()),
        "the <ordinal> time <event> each turn": lambda nth, events: changed(
            only(v.FORGOTTEN.isdisjoint(each.what for each in events), events), nth=nth
        ),
        # The engine counts within a turn, which is as long as an attack is there (CR 6.6.5d).
        "the <ordinal> time <event>": lambda nth, events: changed(
            only(all(each.own and each.what == "deals" for each in events), events), nth=nth
        ),
    },
)


def contract(hero_action: HeroAction | None, victims: v.Selector | None) -> Events:
    if victims:
        return (v.EventPattern("banished", subject=merged(victims, place("opponents"))),)
    assert hero_action
    return _by("you", hero_action)


rule("contract", "(<hero action> | banish opponents 's <group>)", contract)
