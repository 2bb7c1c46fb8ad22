"""Effects that forbid or allow something, and other continuous effects that are whole clauses."""

from msgspec.structs import replace

from ... import abilities as v
from ..parser import require
from .grants import defended_by, every, give, is_pick, on_hero
from .shared import (
    either,
    listed,
    merged,
    only,
    place,
    plain,
    rule,
    rules,
    state,
    words,
)


def _on_this(*grants: v.Grant) -> v.Effects:
    return (v.Apply("this", grants),)


def _no_reactions(group: v.Selector, zone: str | None) -> v.Effects:
    require("defense reaction" in group.kind.words)
    played = plain(merged(group, (zone and state(f"from {zone}")) or None))
    return _on_this(v.Forbid("play", replace(played, card=True), on_link=True))


def _of(who: v.Who, group: v.Selector) -> v.Selector:
    """A hero plays and defends with only their own cards."""
    return only(group.whose in ("anyone", who, "them" if who != "you" else ""), group)


def _played(group: v.Selector) -> v.Filter:
    """Of a card that is played, a zone is where it comes from."""
    require(len(group.zones) < 2 and (group.zones or group.whose == "anyone"))
    return merged(v.Selector(group.kind), *(state(f"from {each}") for each in group.zones)).kind


def _only_from(zone: str) -> v.Effects:
    others = (each for each in ("hand", "arsenal", "banished", "graveyard") if each != zone)
    elsewhere = either(state(f"from {each}") for each in others).kind
    return on_hero("you", None, v.Forbid("play", replace(elsewhere, card=True)))


_PITCH_OR_PLAY: tuple[v.Action, ...] = ("pitch", "play")
_ONCE_MORE = v.MayActivate(more=1)
_NAMED = v.Filter(card=True, names=(v.NAMED,))
words("barred", {"pitched": "pitch", "played": "play"})
words("barred", {"used to defend": "defend"})
listed("bars", "barred", "(, | [,] or)")
rules(
    "lasting",
    {
        "<recipient> [,] <predicates> [while <status>] [<duration>]": give,
        "<groups> cost <hero> <surcharge> [<duration>]": lambda group, who, cost, until: give(
            every(group, who), ((cost,),), None, until
        ),
        "<hero> (get | gain) <sign> <digits> {i} <duration>": lambda who, sign, n, until: on_hero(
            only(who != "you", who), until, v.Stat("intellect", sign * n)
        ),
        "the base {p} of <next> is halved , rounded up": lambda receiver: give(
            receiver, ((v.Stat("power", 0, "halve"),),)
        ),
        "the base <stat> [and <stat>] of <groups> is halved , rounded up": lambda a, b, group: give(
            every(group), (tuple(v.Stat(each, 0, "halve") for each in (a, b) if each),)
        ),
        "this [card] 's attack go again": lambda: _on_this(v.Keyword("go again")),
        "<hero> can't attack with <noun> [<duration>]": lambda who, group, until: on_hero(
            who, until, v.Forbid("play", replace(plain(group), attack=True))
        ),
        "<hero> can't pitch or play <group>": lambda who, group: on_hero(
            who, None, *(v.Forbid(each, plain(group)) for each in _PITCH_OR_PLAY)
        ),
        "<noun> can't be played this turn": lambda group: on_hero(
            "anyone", "turn", v.Forbid("play", replace(plain(group), card=True))
        ),
        "<hero> can't draw card [<duration>]": lambda who, until: on_hero(
            who, until, v.Forbid("draw")
        ),
        "<hero> can't gain {h} [<duration>]": lambda who, until: on_hero(
            who, until, v.Forbid("gain life")
        ),
        "your hero can't {u} <duration>": lambda until: on_hero(
            "you", until, v.Forbid("untap", v.HERO)
        ),
        "<hero> lose all hero card [effect and activated] ability <duration>": lambda who, until: (
            on_hero(who, until, v.Lose("abilities"))
        ),
        "<hero> can't play <group> [<duration>]": lambda who, group, until: on_hero(
            who, until, v.Forbid("play", replace(_played(_of(who, group)), card=True))
        ),
        "you can't play or activate card you own": lambda: on_hero(
            "you", None, v.Forbid("play", v.Filter(states=("owned",)))
        ),
        "<hero> can't play or activate more than <digits> action"
        " <duration>": lambda who, n, until: on_hero(who, until, v.Forbid("play", v.ANY_ACTION, n)),
        "you may only play card from <zone>": _only_from,
        "<hero> can't pitch <group> [<duration>]": lambda who, group, until: on_hero(
            who, until, v.Forbid("pitch", plain(group))
        ),
        "the named card can't be <bars> <duration>": lambda names, until: on_hero(
            "anyone", until, *(v.Forbid(name, _NAMED) for name in names)
        ),
        "<noun> can't be played [from <zone>] [to] (this | this 's) chain link": _no_reactions,
        "the defending hero can't defend this with <group>": lambda group: _on_this(
            defended_by(plain(group))
        ),
        "the defending hero must defend this with <a group> if able": lambda group: _on_this(
            v.Require("defend", only("equipment" in group.kind.words, _of("them", group).kind))
        ),
        "damage (that would be dealt by this | this would deal) can't be prevented": lambda: (
            _on_this(v.Forbid("prevent"))
        ),
        "you may defend with <group>": lambda group: on_hero(
            "you",
            None,
            v.MayDefend(only(group.zones == ("arsenal",), group.kind)),
        ),
        "you may attack a additional time with (<pronoun> | <target>) this turn": lambda a, b: (
            _again(only(not is_pick(b), a or b))
        ),
        "you may attack with (<pronoun> | <target>) a additional time this turn": lambda a, b: (
            _again(only(not is_pick(b), a or b))
        ),
        "you may attack with <pronoun> twice this turn": lambda what: _again(
            what, v.MayActivate(total=2)
        ),
    },
)
rule("qualifier", "from arsenal", lambda: place("anyone", "arsenal"))


def _again(what: v.Ref, uses: v.MayActivate = _ONCE_MORE) -> v.Effects:
    weapon = what if what == "the weapon" else v.Behind(what)
    return (v.Apply(weapon, (uses,), "turn"),)


# Permissions. A "you may" that only grants one is never asked.


def _may_play(what: v.Ref, zone: str | None, until: v.Until | None, instant: str) -> v.Effects:
    played = v.Filter(states=(f"from {zone}",)) if zone else None
    permission = v.MayPlay(played, bool(zone) or what != "this", bool(instant))
    return (v.Apply(what, (only(permission != v.MayPlay(), permission),), until or ""),)


words("as instant", {"as though (it | they) were (a | and) instant": "instant"})
rule("played thing", "<pronoun>")
words("played thing", {"them": "the card"})
rules(
    "lasting",
    {
        "you may play <played thing> [from your <zone>] [<duration>] [<as instant>]": _may_play,
        "you may play <group> [<duration>]": lambda group, until: (
            v.Apply(
                v.Selector(_played(only(group.whose == "you" and group.zones, group)), whose="you"),
                (v.MayPlay(from_there=True),),
                until or "",
            ),
        ),
        "you may play <next> <as instant>": lambda to, _: give(
            to, ((v.MayPlay(as_instant=True),),)
        ),
        "you may play <group> [<duration>] <as instant>": lambda group, until, _: give(
            every(only(not group.zones, group), "you"),
            ((v.MayPlay(as_instant=True),),),
            None,
            until,
        ),
    },
)
