"""Conditions: what follows "if", "while", "unless" and "only if"."""

from typing import Any

from msgspec.structs import replace

from ... import abilities as v
from .events import Events, HeroAction, about, changed, suffered, with_one_object
from .shared import (
    WEAPON_ZONES,
    TheyDid,
    flat,
    listed,
    merged,
    only,
    place,
    plain,
    plus,
    rule,
    rules,
    words,
)

Quantity = tuple[v.Bound, v.Selector]


def _unless(negated: object, condition: v.Condition) -> v.Condition:
    return v.Not(condition) if negated else condition


def _any(conditions: tuple[v.Condition, ...]) -> v.Condition:
    return conditions[0] if len(conditions) == 1 else v.AnyOf(conditions)


def _holds(who: v.Who, quantity: Quantity, zoned: bool | None = None) -> v.Compare:
    bound, group = quantity
    if "from hand" in group.kind.states and zoned:  # As in "no cards in hand".
        group = v.Selector(replace(group.kind, states=()), ("hand",))
    only(zoned in (None, bool(group.zones)), group)
    if group.whose == "them" and who not in ("them", "you"):
        group = replace(group, whose="anyone")  # "Their" is the subject's.
    return v.Compare(v.Count(merged(group, place(who))), bound)


def _equipped(bound: v.Bound, group: v.Selector) -> v.Compare:
    worn = v.Selector(v.Filter(states=("equipped",)), whose="you")
    return v.Compare(v.Count(merged(group, worn)), bound)


def _has_done(
    who: v.Who, no: object, hero_actions: tuple[HeroAction, ...], span: v.Span
) -> v.Condition:
    hero_actions = with_one_object(hero_actions)
    done = (
        v.Compare(v.Done(changed(events, by=who), span), bound) for events, bound in hero_actions
    )
    return _unless(no, _any(tuple(done)))


def _undergone(quantity: Quantity, events: Events, span: v.Span) -> v.Compare:
    return v.Compare(v.Done(about(changed(events, by="anyone"), quantity[1]), span), quantity[0])


def _life(who: v.Who, more: bool, other: v.Who, each: bool = False) -> v.Compare:
    # Less than some hero is less than the highest; less than each is less than the lowest.
    theirs = v.Life(other, lowest=more != each)
    return v.Compare(
        v.Life(who), v.Bound(plus(theirs, 1)) if more else v.Bound(None, plus(theirs, -1))
    )


def _this_way(quantity: Quantity, how: str) -> v.Compare:
    return v.Compare(v.ThisWay(how, plain(quantity[1])), quantity[0])


def _tally(events: Events, span: v.Span, bound: v.Bound | None = None) -> v.Compare:
    return v.Compare(v.Done(events, span), bound or v.Bound(1))


words("not", ("not",))
words("more", {"more": True, "less": False})
words("rival", {"(a | your) (opposing hero | opponent)": "opponents", "(them | that hero)": "them"})
words("rival", {"the attacking hero": "attacker", "the defending hero": "defender"})
listed("hero actions", "hero action", "or")

rules(
    "fact",
    {
        "<hero> do [<not>]": lambda who, no: _unless(no, v.Did() if who == "you" else TheyDid()),
        "<hero> have <quantity>": lambda who, quantity: _holds(
            only(who != "anyone", who), quantity, True
        ),
        "<hero> [do <not>] control <quantity>": lambda who, no, quantity: _unless(
            no, _holds(who, quantity)
        ),
        "you have a <noun> equipped": lambda group: _equipped(v.Bound(1), group),
        "you have <bound> <noun> equipped": _equipped,
        "there is <quantity>": lambda quantity: _holds("anyone", quantity, True),
        "there is (no | <bound>) <counter> on <pronoun>": lambda bound, counter, on: v.Compare(
            v.CountersOn(on, counter), bound or v.Bound(0, 0)
        ),
        "<hero> have <more> ({h} | life) than <rival>": _life,
        "<hero> have <more> ({h} | life) than (each | all) other hero": lambda who, more: _life(
            who, more, "opponents", True
        ),
        "you have <bound> {h}": lambda bound: v.Compare(v.Life(), bound),
        "<hero> have [<not>] <hero actions> <span>": _has_done,
        "<hero> have [<not>] <suffering> <span>": lambda who, no, tag, span: _unless(
            no, _tally(suffered(who, tag), span)
        ),
        "you have <handled> <a group> and <a group> <span>": lambda what, one, other, span: v.AllOf(
            tuple(_tally((v.EventPattern(what, subject=each),), span) for each in (one, other))
        ),
        "you have controlled <a group> this turn": lambda group: v.AnyOf(
            (
                _holds("you", (v.Bound(1), group)),
                _tally(
                    tuple(v.EventPattern(e, subject=group) for e in ("leaves", "lost control")),
                    "turn",
                ),
            )
        ),
        "<quantity> (have been | was) <undergone> <span>": _undergone,
        "<a group> have hit <span>": lambda group, span: _tally(
            (v.EventPattern("hits", subject=group, by="anyone"),), span
        ),
        "<this> have [<not>] hit <span>": lambda _, no, span: _unless(
            no, _tally((v.EventPattern("hits", own=True),), span)
        ),
        "it is the <ordinal> time it have hit this turn": lambda nth: _tally(
            (v.EventPattern("hits", own=True),), "turn", v.Bound(nth, nth)
        ),
        "the last attack [on] this combat chain hit": lambda: _of("last attack", _is("hit")),
        "it is the <streak>": lambda streak: streak,
        "<hero> is [<not>] (a <class> | <class>)": lambda who, no, one, other: _unless(
            no, v.Is(v.Hero(who), v.Filter((one or other,)))
        ),
        "<hero> is marked": lambda who: v.Is(v.Hero(who), v.Filter(states=("marked",))),
        "it is [<not>] your turn": lambda no: _unless(no, v.YourTurn()),
        "it is a (opponent 's | opponent) turn": lambda: v.Not(v.YourTurn()),
        "<names> was the last attack this combat chain": lambda names: v.Is(
            "last attack", v.Filter(names=names)
        ),
        "<a group> was the last attack this combat chain": lambda group: v.Is(
            "last attack", plain(group)
        ),
        "<a group> is defending this chain link": lambda group: v.Compare(
            v.Defenders("attack", plain(group))
        ),
        "<quantity> (is | was) <way> this way": _this_way,
        "<quantity> (is | was) <way> [as a additional cost] to play (it | this)": _this_way,
        "<quantity> was banished from boosting this": lambda some: _this_way(some, "banished"),
        "you <do way> <a group> [and <a group>] this way": lambda how, one, other: v.both(
            _this_way((v.Bound(1), one), how), other and _this_way((v.Bound(1), other), how)
        ),
        "you win [the clash]": lambda: v.Is(v.Hero("winner"), v.Filter(states=("yours",))),
        "you is attacking with <a group> this chain link": lambda group: v.Is(
            "attack", merged(group, v.Selector(v.Filter(states=("yours",)))).kind
        ),
        "its <property> is <bound>": lambda name, bound: v.Compare(v.Number("it", name), bound),
        "damage is dealt this way": lambda: v.Compare(v.Variable("dealt")),
        "the number rolled is [a] <faces>": lambda faces: v.Compare(v.Variable("roll"), faces),
        "this is the only card equipped to your weapon zones": lambda: v.AllOf(
            (v.this_is("equipped"), v.Compare(v.Count(WEAPON_ZONES), v.Bound(1, 1)))
        ),
        "<pronoun> <predicate of it> [and <predicate of it>]": lambda what, one, other: _of(
            what, v.both(one, other)
        ),
        "<pronoun> 's {p} is more than its base [{p}]": lambda what: _of(what, _ABOVE_BASE),
    },
)
words("do way", {"discard": "discarded", "banish": "banished", "reveal": "revealed"})

# Stands in a predicate until `_of` gives it its subject.
_IT: Any = "the subject"
_ABOVE_BASE: v.Compare = v.Compare(
    v.Number(_IT, "power"), v.Bound(plus(v.Number(_IT, "base power"), 1))
)


def _of(what: v.Ref, predicate: v.Condition | None) -> Any:
    def named(node: v.Node) -> v.Node:
        found = {name: what for name in ("what", "of", "on") if getattr(node, name, "") == _IT}
        return replace(node, **found)

    return v.rewritten(predicate, named)


def _is(*states: str) -> v.Is:
    return v.Is(_IT, v.Filter(states=states))


def _deals(bound: v.Bound | None, type_: str, to: v.Selector | None) -> v.Condition | None:
    dealt = v.Compare(v.Variable("dealt"), only(not type_, bound or v.Bound(1)))
    victim = (v.Is("victim", plain(to)),) if to else ()
    return v.AllOf((dealt, *victim, v.Is(_IT, v.Filter())))


def _defended(no: object, quantity: Quantity) -> v.Condition:
    return _unless(no, v.Compare(v.Defenders(_IT, plain(quantity[1])), quantity[0]))


rules(
    "status",
    {
        "<a group>": lambda group: v.Is(_IT, plain(group)),
        "<modifier>": lambda group: v.Is(_IT, plain(group)),
        "attacking <facing>": lambda to: v.Is(_IT, v.Filter(states=("attacking",), facing=to)),
        "defending <facing>": lambda to: v.Is(_IT, v.Filter(states=("defending",), facing=to)),
        "[<face>] in [your] <zone>": lambda face, zone: _is(*flat([[f"in {zone}"], face])),
        "on the stack": lambda: _is("in stack"),
        "under (a permanent | a object)": lambda: _is("in under"),
        "under a permanent other than <name>": lambda name: v.AllOf(
            (_is("in under"), v.Not(v.Is("host", v.Filter(names=(name,)))))
        ),
        "played from [your] <zone>": lambda zone: _is(f"from {zone}"),
        "played (as | at) chain link <bound>": lambda n: v.Compare(v.Number(_IT, "link"), n),
        "played <during>": lambda when: v.AllOf((v.Is(_IT, v.Filter()), when)),
        "(rune gated | <scrapped>)": lambda scrapped: _is("scrapped" if scrapped else "rune gated"),
        "your <ordinal> <noun> this turn": lambda nth, group: v.Is(
            _IT, replace(plain(group), nth=nth)
        ),
        "fused with <a group>": lambda group: v.AllOf(
            (_is("fused"), v.Compare(v.ThisWay("revealed", plain(group))))
        ),
        "the named card": lambda: v.Is(_IT, v.Filter(names=(v.NAMED,))),
    },
)
words("scrapped", ("scrapped",))
words("face", {"face up": ("face up",), "face down": ("face down",)})
rule(
    "statuses",
    "<status!> [[, <status!>] [,] or <status!>]",
    lambda *statuses: tuple(filter(None, statuses)),
)
rules(
    "predicate of it",
    {
        "(is | was) [<not>] <statuses>": lambda no, statuses: _unless(no, _any(statuses)),
        "is [<not>] defended by <quantity>": _defended,
        "is [<not>] defended by a card with equal or more {p}": lambda no: _defended(
            no, (v.Bound(1), v.Selector(v.Filter(having=(v.Having("power", v.Bound(_OWN_POWER)),))))
        ),
        "have <feature>": lambda group: only(
            not (group.kind.having or group.kind.counter), v.Is(_IT, group.kind)
        ),
        "have (<bound> <property> | <property> <bound>)": lambda b, name, other, c: v.Compare(
            v.Number(_IT, name or other), b or c
        ),
        "have {p} more than its base": lambda: _ABOVE_BASE,
        "have {p} more than the revealed card": lambda: v.Compare(
            v.Number(_IT, "power"), v.Bound(plus(v.Number("revealed", "power"), 1))
        ),
        "have (a | <bound>) <counter> [on it]": lambda bound, counter: v.Compare(
            v.CountersOn(_IT, counter), bound or v.Bound(1)
        ),
        "have no <counter> [on it]": lambda counter: v.Compare(
            v.CountersOn(_IT, counter), v.Bound(0, 0)
        ),
        "have been sharpened this turn": lambda: _is("sharpened"),
        "scrapped a card": lambda: _is("scrapped"),
        "scrapped <a group>": lambda group: only(
            group.kind != v.ANY_CARD, v.Compare(v.ThisWay("banished", plain(group)))
        ),
        "did not hit": lambda: v.Not(_is("hit")),
        "deals [<bound>] <damage> [to <a group>]": _deals,
    },
)
_OWN_POWER: v.Number = v.Number("this", "power")
rule("condition", "<fact>")
rule("condition", "<fact> and <fact>", v.both)
rule("condition", "<fact> or <fact>", lambda one, other: v.AnyOf((one, other)))
