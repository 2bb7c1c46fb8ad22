"""Clauses, sentences and scripts: who does what, in what order and on what condition."""

from typing import Any

from msgspec.structs import replace

from ... import abilities as v
from ..parser import NotUnderstoodError, require
from .actions import choice
from .grants import give
from .shared import (
    Again,
    Instead,
    Modes,
    Otherwise,
    flat,
    listed,
    merged,
    only,
    rule,
    rules,
    with_x,
    words,
)

THEN = "(, | [,] (and | then | and then))"


def _by(who: v.Who, effects: v.Effects) -> v.Effects:
    return effects if who == "you" else (v.As(who, effects),)


def _mentions(root: object, word: str) -> bool:
    return f"'{word}'" in repr(root)


def _may(who: v.Who, effects: v.Effects) -> v.Effects:
    """ "You may put one ..., then put the rest ...": the rest goes there in any case."""
    end = next((n for n, each in enumerate(effects) if _mentions(each, "rest")), len(effects))
    if isinstance(effects[0], v.May) and effects[0].only_if:  # Retrieving is optional anyway.
        return _by(who, effects)
    return _by(who, (v.May(only(end, effects[:end])), *effects[end:]))


def _joined(one: v.Effects, rest: v.Effects | None, explicit: bool = False) -> v.Effects:
    """A verb with no subject goes on from the one before: "they discard a card, then draw"."""
    if not rest or explicit or not isinstance(last := one[-1], v.As):
        return one + (rest or ())
    if (
        isinstance(rest[0], v.As | v.Apply | v.Note)
        or _mentions(rest, "you")
        or v.Reveal(True) in rest
    ):
        return one + rest
    require(_mentions(rest, "them") or all(isinstance(e, v.Draw | v.Shuffle) for e in rest))
    return *one[:-1], replace(last, effects=last.effects + rest)


def _deals(source: Any, effects: v.Effects) -> v.Effects:
    (deal, *rest) = effects
    if rest or not isinstance(deal, v.Deal) or isinstance(source, v.Pick):
        raise NotUnderstoodError
    return (replace(deal, source=source),)


def _crowd(what: v.EventKind, who: v.Who | None, word: str | None) -> v.Effects:
    if who:
        return _by(who, (v.Note(what),))
    chosen = v.Is(v.Hero("actor"), v.Filter((word or "",)))
    return (v.As("anyone", (v.If(chosen, (v.Note(what),)),)),)


words("acclaim", {"cheers": "cheered", "boos": "booed"})
rules(
    "simple clause",
    {
        "<task>": lambda effects: effects,
        "<lasting>": lambda effects: effects,
        "<hero> <task>": lambda who, effects: _by(only(who != "you", who), effects),
        "(<pronoun> | <target>) <action>": lambda one, other, act: _deals(one or other, act),
        "have (<pronoun> | <target>) <action>": lambda one, other, act: _deals(one or other, act),
        "the crowd <acclaim> (<hero> | each <class> hero)": _crowd,
        "<pronoun> have hit": lambda what: (v.Note("hits", what),),
        "<recipient> (get | gain) <grant> or <grant>": lambda to, one, other: choice(
            (give(to, ((one,),)), give(to, ((other,),)))
        ),
        "each hero who do not have a card in their arsenal <task>": lambda effects: (
            v.As("anyone", (v.If(_EMPTY_ARSENAL, effects),)),
        ),
        "repeat this process <how often>": lambda times: (Again(times),),
    },
)
_EMPTY_ARSENAL: v.Compare = v.Compare(
    v.Count(v.Selector(v.ANY_CARD, ("arsenal",), "actor")), v.Bound(0, 0)
)

words("soon", {"when the combat chain closes": (v.EventPattern("chain closes", by="anyone"),)})
words(
    "soon",
    {"when (the | this) chain link resolves": (v.EventPattern("link resolves", by="anyone"),)},
)
rule("soon", "<moment>", lambda events: only(events[0].what == "end phase", events))
rules(
    "clause",
    {
        "<simple clause>": lambda effects: effects,
        "<simple clause> unless <hero> <task>": lambda effects, who, payment: (
            v.Unless(effects, who, payment),
        ),
        "<simple clause> unless <condition>": lambda effects, condition: (
            v.If(v.Not(condition), effects),
        ),
        "<task> <soon>": lambda effects, events: (v.DelayedTrigger(events, effects),),
    },
)
rule("own clause", "you <task>")


def _later(events: Any, until: v.Until, effects: v.Effects, each: bool = False) -> v.Effects:
    return (v.DelayedTrigger(events, effects, until, each),)


def _if(condition: v.Condition, then: v.Effects) -> v.Effects:
    return (v.If(condition, then),)


def _until(until: v.Until, effects: v.Effects) -> v.Effects:
    def lasting(effect: v.Effect) -> v.Effect:
        if not isinstance(effect, v.Apply) or effect.until:
            raise NotUnderstoodError
        return replace(effect, until=until)

    return tuple(map(lasting, effects))


def _upgrade(base: v.Selector) -> v.Effects:
    worn = merged(base, v.Selector(v.Filter(states=("equipped",)), whose="you"))
    return v.Pick(worn), v.If(v.Did(), (v.Transform("picked"), v.Send("this", "equipped")))


rule("options", "• <script> [.] [<options>]", lambda one, rest: (one, *(rest or ())))

# A "may", an "if" or a delayed trigger takes in the rest of its sentence.
rules(
    "clauses",
    {
        f"<clause> [{THEN} <clauses>]": _joined,
        f"[<clause> {THEN}] <own clause> [{THEN} <clauses>]": lambda one, own, rest: flat(
            (one, own, rest)
        ),
        "<hero> may <clauses>": _may,
        "if <condition> [,] <clauses>": _if,
        "if <condition> , instead <clauses>": lambda condition, then: (Instead(condition, then),),
        "if <condition> , <clauses> instead": lambda condition, then: (Instead(condition, then),),
        "if <condition> , instead prevent <count>": lambda condition, count: (
            Instead(condition, (v.Apply(v.Hero(), (v.Prevention(count),)),)),
        ),
        "(when | whenever) <event> <duration> , <clauses>": lambda events, until, then: _later(
            events, until, then, each=True
        ),
        "<duration> , (when | whenever) <event> , <clauses>": lambda until, events, then: _later(
            events, until, then, each=True
        ),
        "the next time <event> <duration> , <clauses>": _later,
        "<duration> [,] <clauses>": _until,
        "choose 1 (; | :) <options!>": lambda options: (Modes(options),),
        "if you have a <noun> equipped , transform it into this , then equip this": _upgrade,
    },
)


def _row(faces: v.Bound, effects: v.Effects) -> v.If:
    return v.If(v.Compare(v.Variable("roll"), faces), effects)


def _same_twice(effects: v.Effects) -> v.Effects:
    """Damage to two targets that may be the same hero."""
    match effects:
        case (v.Deal(to=v.Target(group, 2, 2)) as deal,):
            return (replace(deal, to=v.Target(group, 2, 2, repeat=True)),)
    raise NotUnderstoodError


rule("row", "• <faces> - <script> [.]", _row)
rule("rows", "<row> [<rows>]", lambda row, rest: (row, *(rest or ())))
rules(
    "sentence",
    {
        "[then] <clauses> [<where>]": with_x,
        "when you do , <clauses>": lambda then: _if(v.Did(), then),
        "if <condition> , <clauses> , otherwise <clauses>": lambda condition, then, other: (
            v.If(condition, then),
            Otherwise(other),
        ),
        "otherwise [,] <clauses>": lambda effects: (Otherwise(effects),),
        "go again": lambda: (v.GoAgain(),),
        "whenever <event> <duration> ; <options!>": lambda events, until, then: _later(
            events, until, flat(then), each=True
        ),
        "on ; <rows!>": lambda rows: rows,
        "<action> . you may target the same hero twice": _same_twice,
    },
)
listed("sentences", "sentence", ".")
rule("script", "<sentences>", flat)


def _chosen_for_them(script: v.Effects, condition: v.Condition) -> tuple[Any, ...]:
    match script:
        case (v.As(who, (v.Pick() as pick, v.Reveal())) as theirs, *rest):
            hand = v.Pick(v.Selector(zones=("hand",), whose=who), 0, None, "all")
            mine = hand, v.Reveal(look=True), replace(pick, group=v.Selector(zones=("pool",)))
            return v.If(condition, (*mine, v.Reveal())), Otherwise((theirs,)), *rest
    raise NotUnderstoodError


rule(
    "script",
    "<sentences> . if <condition> , instead look at their hand and you choose the card",
    lambda sentences, condition: _chosen_for_them(flat(sentences), condition),
)
