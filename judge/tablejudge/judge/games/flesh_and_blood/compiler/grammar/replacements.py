"""Prevention and replacement effects."""

from typing import Any

from msgspec.structs import replace

from ... import abilities as v
from ..parser import require
from .grants import dealing, on_hero
from .shared import (
    only,
    plain,
    rule,
    rules,
    words,
)

# Prevention

rule("prevent", "prevent <count> (of that damage | <damage> [that source would deal])",
     lambda count, type_: v.Prevention(count, type_ or ""))  # fmt: skip
rule("prevent", "prevent (it | that damage)", lambda: v.Prevention(None))
rules(
    "prevention",
    {
        "[instead] <prevent>": lambda shield: shield,
        "[instead] <action> (and | to) <prevent>": lambda cost, shield: replace(shield, costs=cost),
        "you may <action> to <prevent>": lambda cost, shield: replace(
            shield, costs=cost, optional=True
        ),
    },
)


def _shield(to: v.Ref, shield: v.Prevention, until: v.Until | None, **details: Any) -> v.Effects:
    require(shield.type in ("", details.get("type", shield.type)))
    return (v.Apply(to, (replace(shield, **details),), until or ""),)


rules(
    "shielding",
    {
        "prevent the next <count> <damage> that would be dealt to <victim> <duration>": (
            lambda count, type_, to, until: _shield(to, v.Prevention(count, type_, "pool"), until)
        ),
        "the next time <victim> would be dealt [<bound>] <damage> [<duration>] , <prevention>": (
            lambda to, size, type_, until, shield: _shield(
                to, shield, until, type=type_, size=size, lasts="next"
            )
        ),
        "the next <digits> time <victim> would be dealt <damage> <duration> , <prevention>": (
            lambda times, to, type_, until, shield: _shield(
                to, shield, until, type=type_, lasts="next", times=times
            )
        ),
        "(if | whenever) <victim> would be dealt <damage> [<duration>] , <prevention>": (
            lambda to, type_, until, shield: _shield(to, shield, until, type=type_)
        ),
    },
)


def _rewarded(shielding: tuple[v.Apply], then: v.Effects | None) -> v.Effects:
    (effect,) = shielding
    return (replace(effect, grants=tuple(replace(g, then=then or ()) for g in effect.grants)),)


rule("lasting", "<shielding> [. if you prevent damage this way , <clauses>]", _rewarded)

# Replacement


def _of_arcane(more: v.Replacement) -> v.Replacement:
    return replace(more, event=dealing("arcane"))


def _would_deal(
    subject: Any, what: str, to_a_hero: str | None, until: v.Until | None, more: v.Replacement
) -> v.Effects:
    event = dealing("arcane" if "arcane" in (what, *more.event.tags) else only(not what, ""))
    event = replace(event, other=v.Selector(v.HERO) if to_a_hero else None)
    return (v.Apply(subject, (replace(more, event=event),), until or ""),)


_REROLL = v.Replacement(
    v.EventPattern("rolled", by="anyone", tags=("6 sided",)),
    costs=(v.Send("this", "destroy"),),
    optional=True,
    again=True,
)
words("to a hero", ("to a hero",))


rules(
    "lasting",
    {
        "(if | whenever) <subject> would deal <damage> [<to a hero>] [<duration>] ,"
        " instead it <more damage>": _would_deal,
        "if <next> have a arcane damage effect , instead it <more damage>": lambda to, extra: (
            v.Apply(to[0], (_of_arcane(extra),), to[1]),
        ),
        "if it have a effect that deals arcane damage , instead that effect <more damage>": (
            lambda extra: (v.Apply("it", (_of_arcane(extra),)),)
        ),
        "if you would create 1 or more <noun> [<duration>] , instead create that many plus <digits>"
        " [of each of those token]": lambda group, until, more: on_hero(
            "you",
            until,
            v.Replacement(v.EventPattern("created", subject=v.Selector(plain(group))), more),
        ),
        "the next time you would sharpen a sword this turn ,"
        " instead sharpen it a additional time": (
            lambda: on_hero("you", "turn", v.Replacement(v.EventPattern("sharpened"), 1, once=True))
        ),
        "if you would roll 1 or more die <duration> , instead roll that many die plus 1 and ignore"
        " the lowest roll": lambda until: on_hero(
            "you", until, v.Replacement(v.EventPattern("rolls"), 1)
        ),
        "if a hero would roll 1 or more 6 sided die , instead after the roll you may destroy this ."
        " if you do , that hero reroll all 6 sided die rolled this way": lambda: on_hero(
            "you", None, _REROLL
        ),
        "if the next card you defend with this turn is <a group> , it (get | gain) <grants>": (
            lambda group, grants: (
                v.Apply(v.Next(v.ANY_CARD, defends=True, only=plain(group)), grants, "turn"),
            )
        ),
    },
)
