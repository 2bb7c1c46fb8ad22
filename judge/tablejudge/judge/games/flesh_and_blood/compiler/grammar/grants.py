"""Continuous effects: who gets what, and for how long."""

from typing import Any

from msgspec.structs import replace

from ... import abilities as v
from ..parser import NotUnderstoodError, require
from .nouns import WEAPONS
from .shared import (
    AND,
    CostTo,
    Quoted,
    either,
    first,
    flat,
    kind,
    listed,
    merged,
    only,
    place,
    plain,
    rule,
    rules,
    state,
    times,
    words,
)

Grants = tuple[v.Grant, ...]
Receiver = tuple[v.Recipient, v.Until]

words(
    "duration",
    {
        "(until [the] end of turn | this turn)": "turn",
        "this chain link": "link",
        "(this combat chain | until the combat chain closes)": "chain",
        "during their next turn": "their turn",
        "during their next action phase": "their action phase",
        "until the end of their next turn": "their turn ends",
        "during your next turn": "your turn",
        "until the start of your next turn": "your turn starts",
        "until the end of your next turn": "your turn ends",
        "while this is in the arena": "source leaves",
    },
)

# Keywords

words(
    "plain keyword",
    (
        "go again", "dominate", "overpower", "phantasm", "stealth", "boost", "battleworn",
        "blade break", "temper", "guardwell", "blood debt", "ambush", "beat chest", "cloaked",
        "crank", "ephemeral", "fragment", "legendary", "meld", "mirage", "modular", "perched",
        "protect", "rune gate", "scrap", "spectra", "suspense", "universal", "unlimited",
        "watery grave",
    ),
)  # fmt: skip
words("numbered keyword", ("piercing", "ward", "spellvoid", "arcane barrier", "arcane shelter"))
words("numbered keyword", ("quell", "heave"))
rule("keyword", "<plain keyword>", v.Keyword)
rule("keyword", "<numbered keyword> <number>", v.Keyword)

# What is given

words("stat", {"{p}": "power", "{d}": "defense", "{i}": "intellect"})
rules(
    "grant",
    {
        "<sign> <number> <stat> [<for each>]": lambda sign, n, name, each: v.Stat(
            name, times(times(sign, n), each)
        ),
        "that much <stat>": lambda name: v.Stat(name, v.Variable("that")),
        "<number> base <stat>": lambda n, name: v.Stat(name, n, "base"),
        "<keyword>": lambda keyword: keyword,
        "« <paragraph> »": Quoted,
    },
)
listed("grants", "grant", AND)
words("cheaper", {"less": -1, "more": 1})
rule("price", "(<resources> | <number> (resource point | {r}))", first)
rules(
    "change in cost",
    {
        "<price> <cheaper>": lambda price, sign: times(sign, price),
        "[a] additional <price>": lambda price: price,
    },
)
words("paid for", {"play": "play", "activate": "activate", "play or activate": ""})
rule(
    "surcharge",
    "<change in cost> [to <paid for>] [<for each>]",
    lambda change, verb, each: CostTo("cost", times(change, each), verb=verb or ""),
)


def _priced(grant: v.Grant, to: v.Recipient) -> v.Grant:
    """The engine changes the cost both to play and to activate, so only one of them may apply."""
    if not isinstance(grant, CostTo):
        return grant
    group = to.group if isinstance(to, v.Target) else to
    what = group.kind if isinstance(group, v.Selector | v.Next) else v.ANY_CARD
    require(not grant.verb or _ways_to_use(what) == {grant.verb})
    return v.Stat("cost", grant.amount)


def _ways_to_use(what: v.Filter) -> set[str]:
    if what.card or {"action", "instant", "arrow", "evo"} & set(what.words):
        return {"play"}
    if what.names or "ability" in what.states or {*WEAPONS, "ally"} & set(what.words):
        return {"activate"}
    return {way for each in what.any_of for way in _ways_to_use(each)} or {"play", "activate"}


def dealing(what: str) -> v.EventPattern:
    return v.EventPattern("deals", own=True, tags=(what,) * bool(only(what != "physical", what)))


def _more_damage(what: str, more: v.Amount | None) -> v.Replacement:
    return v.Replacement(dealing(what), more or 0, 1 if more else 2)


def defended_by(kind: v.Filter, most: int = 0) -> v.Forbid:
    return v.Forbid("defend", kind, most, on_link=True)


rule("more damage", "deal that much [<damage>] plus <number>", _more_damage)
rule("more damage", "deal double that much [<damage>]", lambda what: _more_damage(what, None))
rule("losable", "(<plain keyword> | <power>)", first)
rule("armament", "<digits> [base] {p}")
words("armament", {"base {p} equal to their ward": v.Number("about", "ward")})
words("power", {"{p}": "power"})
rules(
    "predicate",
    {
        "(get | gain | have) <grants>": lambda grants: grants,
        "cost <surcharge>": lambda cost: (cost,),
        "is <class> [in addition to its other (card | class | card type | class type | type)]": (
            lambda word: (v.Trait(word),)
        ),
        "is weapon with <armament> and (« <activated> » | <activated!>)": lambda power, a, b: (
            v.Trait("weapon"),
            v.Stat("power", power, "base"),
            Quoted((a or b,)),
        ),
        "count as a <name>": lambda name: (v.Trait(name, "name"),),
        "lose and can't gain <plain keyword>": lambda word: (v.Lose(word),),
        "lose <plain keyword>": lambda word: (v.Lose(word, gained=False),),
        "can't (gain | get) <losable>": lambda word: (v.Lose(word, printed=False),),
        "can't be defended by <group>": lambda group: (defended_by(plain(group)),),
        "can't be defended by more than <digits> <group>": lambda most, group: (
            defended_by(plain(group), most),
        ),
        "enter the arena with <count> <counter> [on it]": lambda count, counter: (
            v.EntersWith(counter, count),
        ),
        "instead <more damage>": lambda extra: (only("arcane" in extra.event.tags, extra),),
    },
)
listed("predicates", "predicate", AND)

# Who gets it

_OR_ABILITY = kind()

words(
    "manner",
    {
        "you play": kind(card=True),
        "you play or activate": _OR_ABILITY,
        "you play from arsenal": kind(card=True, states=("from arsenal",)),
        "you boost": state("boosted"),
        "you fuse": state("fused"),
        "you rune gate": state("rune gated"),
        "you charge to play": state("charged"),
    },
)


def _next(whose: v.Who, until: v.Until, *parts: v.Selector | None) -> Receiver:
    waits = plain(merged(*parts))
    return v.Next(replace(waits, card=False) if _OR_ABILITY in parts else waits, whose), until


def _your_next(
    the: str | None, group: v.Selector, manner: v.Selector | None, span: v.Until, more: Any
) -> Receiver:
    require(not the or manner)  # Or it could be anyone's.
    return _next("you", span, group, manner, more)


def every(group: v.Selector, whose: v.Who = "anyone") -> Receiver:
    return merged(only("hero" not in group.kind.words, group), place(whose)), ""


def _nth(the: str | None, nth: int, group: v.Selector, manner: v.Selector | None) -> Receiver:
    require(not the or manner or group.whose == "you")  # Or it would count everyone's plays.
    return every(merged(group, manner, kind(nth=nth)), "you")


def _together(*groups: v.Selector | None) -> v.Selector:
    """ "Cards and abilities they control": the last phrase says whose they all are."""
    *others, last = filter(None, groups)
    require(others[0].kind.card or others[0].kind.attack)
    return replace(either((*others, replace(last, whose="anyone"))), whose=last.whose)


words("the", ("the",))
words("they play", {"they play": kind(card=True)})
rule("groups", "<group>")
rule("groups", "<group> [, <group> ,] and <group>", _together)
rules(
    "next",
    {
        "(your | <the>) next <group> [<manner>] <span> [<qualifiers>]": _your_next,
        "the next <digits> <group> you play <span>": lambda times, group, span: (
            v.Next(replace(plain(group), card=True), times=times),
            span,
        ),
        "the next <group> <hero> play <span>": lambda group, who, span: _next(
            only(who not in ("you", "them"), who), span, group, kind(card=True)
        ),
        "(their | the) first <group> [<they play>] during their next turn": lambda group, how: (
            _next("them", "their turn", group, how)
        ),
        "the next <group> you defend with this turn": lambda group: (
            v.Next(plain(group), defends=True),
            "turn",
        ),
    },
)
rules(
    "recipient",
    {
        "(<pronoun> | <target>)": lambda one, target: (
            only(not is_pick(target), one or target),
            "",
        ),
        "they": lambda: ("the card", ""),
        "<next>": lambda receiver: receiver,
        "this [card] 's attack": lambda: ("this", ""),
        "<target> 's attack": lambda target: (target, ""),
        "[each | all] <groups>": every,
        "their <groups>": lambda group: every(group, "them"),
        "your <groups>": lambda group: every(group, "you"),
        "(your | <the>) <ordinal> <group> [<manner>] (each | this) turn": _nth,
        "your hero": lambda: (v.Hero(), ""),
    },
)


def is_pick(target: object) -> bool:
    return isinstance(target, v.Pick)


def give(
    receiver: Receiver,
    grants: tuple[Grants, ...],
    provided: v.Condition | None = None,
    until: v.Until | None = None,
) -> v.Effects:
    to, waits = receiver
    if to != "this" or provided:  # Only binding knows whether this card is played.
        grants = (tuple(_priced(each, to) for each in flat(grants)),)
    if provided:
        if not isinstance(provided, v.Is):
            raise NotUnderstoodError
        if isinstance(to, v.Selector):
            to = merged(to, v.Selector(provided.kind))
        elif provided.kind != v.Filter(states=("defending",)):
            require(not any(isinstance(each, Quoted | v.Trait) for each in flat(grants)))
            grants = ((v.Text(v.Static("this", flat(grants), v.Is("this", provided.kind))),),)
        else:  # Defense counts at no other time.
            require(all(isinstance(g, v.Stat) and g.name == "defense" for g in flat(grants)))
    require(not (waits and until) or (isinstance(to, v.Next) and to.defends))
    return (v.Apply(to, flat(grants), waits or until or ""),)


def on_hero(who: v.Who, until: v.Until | None, *grants: v.Grant) -> v.Effects:
    return (v.Apply(v.Hero(who), grants, until or ""),)
