"""Keywords that are shorthand for other abilities (CR 8.3). The rest are read where they apply."""

import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING

from .. import abilities as v

if TYPE_CHECKING:
    from .card import Card

RULES = {
    "dominate": "CR 8.3.4",
    "arcane barrier": "CR 8.3.8",
    "spellvoid": "CR 8.3.15",
    "quell": "CR 8.3.19",
    "ward": "CR 8.3.20",
    "overpower": "CR 8.3.22",
    "arcane shelter": "CR 8.3.37",
    "combo": "CR 8.4.1",
}

_TOKENS = tomllib.loads(files(__package__).joinpath("keywords.toml").read_text("utf-8"))
_DESTROY = v.Send("this", "destroy")
_DENT = v.PutCounters("this", "-1{d}")
_BREAK_AT_ZERO = v.If(v.Compare(v.Number("this", "defense"), v.Bound(0, 0)), (_DESTROY,))
WEAR: dict[str, v.Effects] = {
    "battleworn": (_DENT,),
    "blade break": (_DESTROY,),
    "temper": (_DENT, _BREAK_AT_ZERO),
    "guardwell": (v.PutCounters("this", "-1{d}", v.Number("this", "defense")),),
}
_SIX_OR_MORE = (v.Having("power", v.Bound(6)),)
_GATE_TOKENS = v.Count(v.Selector(v.Filter(names=(_TOKENS["rune gate"],)), whose="you"))
_RUNE_GATE = v.Compare(_GATE_TOKENS, v.Bound(v.Number("this", "cost")))


def _when(event: v.EventPattern, *effects: v.Effect, anywhere: bool = False) -> v.Triggered:
    return v.Triggered((event,), effects, anywhere=anywhere)


def _prevents(keyword: v.Keyword, type_: v.DamageType, cost: v.Effect, *then: v.Effect) -> v.Static:
    optional = keyword.word not in ("ward", "arcane shelter")
    shield = v.Prevention(
        keyword.number, type_, costs=(cost,), optional=optional, then=then, keyword=keyword.word
    )
    return v.Static(v.Hero(), (shield,))


def _yours(zone: str, kind: v.Filter) -> v.Pick:
    return v.Pick(v.Selector(kind, (zone,), "you"))


def _fusion(keyword: v.Keyword) -> v.Effects:
    """The cost of fusing: reveal a card of each element. One card can stand for several."""
    kinds = tuple(v.Filter((element,), card=True) for element in keyword.of)
    if keyword.number == len(kinds):
        return tuple(step for kind in kinds for step in (_yours("hand", kind), v.Reveal()))
    either = v.Selector(v.Filter(any_of=kinds), ("hand",), "you")
    return v.Pick(either, 1, len(kinds)), v.Reveal()


@cache
def spelled_out(keyword: v.Keyword) -> v.Abilities:
    word, number = keyword.word, keyword.number
    if word in WEAR:
        return (
            _when(
                v.EventPattern("chain closes", True, condition=v.this_is("defending")), *WEAR[word]
            ),
        )
    match word:
        case "ward":
            return (_prevents(keyword, "", _DESTROY),)
        case "spellvoid" | "arcane shelter":
            return (_prevents(keyword, "arcane", _DESTROY),)
        case "arcane barrier":
            return (_prevents(keyword, "arcane", v.Pay(number)),)
        case "quell":
            breaks = v.DelayedTrigger((v.EventPattern("end phase", by="anyone"),), (_DESTROY,))
            return (_prevents(keyword, "", v.Pay(number), breaks),)
        case "piercing":
            defended = v.Compare(v.Defenders("this", v.Filter(("equipment",))))
            return (v.Static("this", (v.Stat("power", number),), defended),)
        case "phantasm":
            popper = v.Filter(("attack", "action"), ("illusionist",), having=_SIX_OR_MORE)
            destroy = v.Send("this", "destroy", keyword=word)
            still = v.If(v.Compare(v.Defenders("this", popper)), (destroy,))
            return (_when(v.EventPattern("defended", True, other=v.Selector(popper)), still),)
        case "mirage":
            popper = v.Filter(without=("illusionist",), attack=True, having=_SIX_OR_MORE)
            facing = v.Is("this", v.Filter(states=("defending",), facing=popper))
            return (
                _when(v.EventPattern("state", True, condition=facing), _DESTROY, anywhere=True),
            )
        case "fragment":
            sturdy = v.Selector(v.Filter(having=(v.Having("defense", v.Bound(2)),)))
            weaker = v.Apply("this", (v.Stat("power", -2),)), v.Note("fragments", "this")
            return (_when(v.EventPattern("defended", True, other=sturdy), *weaker),)
        case "spectra":
            return (_when(v.EventPattern("targeted", True), _DESTROY),)
        case "blood debt":
            event = v.EventPattern("end phase", condition=v.this_is("in banished"))
            return (_when(event, v.Gain("life", 1, lose=True, keyword=word), anywhere=True),)
        case "watery grave":
            sunk = v.EventPattern("put", True, tags=("graveyard", "from arena"))
            return (_when(sunk, v.Become("this", "face down")),)
        case "crank":
            crank = v.Replacement(
                v.EventPattern("enters", True),
                costs=(v.PutCounters("this", "steam", remove=True),),
                optional=True,
                then=(v.Note("cranked", "this"), v.Gain("actions", 1)),
            )
            return (v.Static("this", (crank,)),)
        case "ephemeral":
            return (v.instead_of_graveyard("nowhere"),)
        case "rune gate":
            banished = v.Filter(states=("from banished",))
            gate = v.MayPlay(banished, from_there=True, free=True, mark="rune gated")
            return (v.Static("this", (gate,), v.AllOf((v.Is("this", banished), _RUNE_GATE))),)
        case "suspense":
            spent = v.Compare(v.CountersOn("this", "suspense"), v.Bound(0, 0))
            return (
                v.Static("this", (v.EntersWith("suspense", 2),)),
                _when(
                    v.EventPattern("start of turn"), v.PutCounters("this", "suspense", remove=True)
                ),
                _when(v.EventPattern("state", True, condition=spent), _DESTROY),
            )
        case "heave" if isinstance(number, int):
            heave = v.Send("this", "arsenal", "up"), v.Note("heaved", "this")
            surges = v.Create(_TOKENS[word], number)
            return (v.Hidden("end phase", "hand", (*heave, surges), number),)
        case "boost":
            top = v.Pick(v.Selector(zones=("deck",), whose="you"), how="top")
            hit = v.Compare(v.ThisWay("banished", v.Filter(("mechanologist",))))
            again = v.If(hit, (v.Apply("this", (v.Keyword("go again"),)),))
            return (
                v.ExtraCost((top, v.Send("picked", "banished")), True, (again,), mark="boosted"),
            )
        case "fusion":
            return (v.ExtraCost(_fusion(keyword), True, mark="fused"),)
        case "scrap":
            junk = _yours(
                "graveyard", v.Filter(any_of=(v.Filter(("item",)), v.Filter(("equipment",))))
            )
            return (v.ExtraCost((junk, v.Send("picked", "banished")), True, mark="scrapped"),)
        case "beat chest":
            big = _yours("hand", v.Filter(card=True, having=_SIX_OR_MORE))
            return (v.ExtraCost((big, v.Send("picked", "discard")), True, mark="beat chest"),)
    return ()


def expanded(abilities: v.Abilities) -> v.Abilities:
    spelled = (a for each in abilities if isinstance(each, v.Keyword) for a in spelled_out(each))
    return (*abilities, *spelled)


@lru_cache(maxsize=16384)
def printed(card: "Card") -> v.Abilities:
    return expanded(card.abilities)
