"""What a hero can be told to do. Each phrase gives a tuple of effects."""

from typing import Any

from msgspec.structs import replace

from ... import abilities as v
from ..parser import NotUnderstoodError, require
from .shared import (
    AND,
    ONE_OPPONENT,
    SendTo,
    acting,
    cards,
    first,
    flat,
    listed,
    merged,
    only,
    place,
    rule,
    rules,
    state,
    times,
    words,
)

Place = tuple[v.Destination, str, v.Who | None, str]
"""A destination, the face, whose it is said to be, and a counter that the card gets there."""


def _within(chosen: Any, whose: v.Who, zone: str) -> Any:
    """A card to discard, reveal or charge is in a hand, whether or not the text says so."""
    if not isinstance(chosen, v.Pick) or chosen.group.zones:
        return chosen
    kind = replace(chosen.group.kind, states=tuple(set(chosen.group.kind.states) - {"from hand"}))
    return replace(chosen, group=merged(replace(chosen.group, kind=kind), place(whose, zone)))


def _held(objects: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(_within(each, "actor", "hand") for each in objects)


def send(objects: Any, to: v.Destination, face: Any = "", whose: v.Who | None = None) -> v.Effects:
    def located(each: Any) -> Any:
        in_hand = isinstance(each, v.Pick) and "from hand" in each.group.kind.states
        return _within(each, "actor", "hand") if in_hand else each

    each = tuple(map(located, objects if isinstance(objects, tuple) else (objects,)))
    if whose:
        return acting(each, lambda what: SendTo(what, to, face or "", whose=whose))
    return acting(each, lambda what: v.Send(what, to, face or ""))


def _put(objects: tuple[Any, ...], where: Place, late: v.Selector | None = None) -> v.Effects:
    to, face, whose, counter = where
    if late:  # "Put an item from your hand into the arena with cost 1."
        require(isinstance(objects[-1], v.Pick))
        objects = (*objects[:-1], replace(objects[-1], group=merged(objects[-1].group, late)))
    return send(objects, to, face, whose) + ((v.PutCounters("it", counter),) if counter else ())


def _into(
    face: str | None, whose: v.Who | None, zone: Any, late: str | None, counter: str
) -> Place:
    require(zone not in ("deck", "pitch") and (zone == "arsenal") == bool(face or late))
    return zone, face or late or "", whose, counter or ""


words("side", {"face up": "up", "face down": "down"})
words("end", ("top", "bottom", "top or bottom"))
rules(
    "destination",
    {
        "[<side>] (into | to | in) [<whose>] <zone> [<side>] [with a <counter>]": _into,
        "on [the] <end> [of <whose> deck] [in any order]": lambda end, whose: (end, "", whose, ""),
        "<side> into a empty arsenal zone you control": lambda face: ("arsenal", face, "you", ""),
        "back in any order": lambda: ("top", "", None, ""),
        "into <whose> deck fifth from the top": lambda whose: ("fifth", "", whose, ""),
        "into the arena": lambda: ("arena", "", None, ""),
        "onto the active chain link as a defending card": lambda: ("defending", "", None, ""),
    },
)

# Points

rules(
    "points",
    {
        "<resources>": lambda n: ("resources", n),
        "<chi>": lambda n: ("chi", n),
        "<count> {r}": lambda n: ("resources", n),
        "[life] <count> ({h} | life)": lambda n: ("life", n),
        "<count> action point": lambda n: ("actions", n),
        "{r} equal to <amount>": lambda n: ("resources", n),
        "{h} equal to <amount>": lambda n: ("life", n),
        "action point equal to <amount>": lambda n: ("actions", n),
    },
)

# Tokens

rule("made", "<capitals> [aura] [token]")
rule("made list", "<made> (, <made list> | [,] and [a] <made>)",
     lambda one, rest, last: (one, *(rest or (last,))))  # fmt: skip
rule("made choice", "<made> (, <made choice> | [,] or [a] <made>)",
     lambda one, rest, last: (one, *(rest or (last,))))  # fmt: skip
rules(
    "made where",
    {
        "under (<whose> | <hero>) control": lambda whose, who: ("arena", whose or who),
        "in <whose> <zone>": lambda whose, zone: (only(zone in ("hand", "banished"), zone), whose),
    },
)


def _create(count: v.Amount, names: Any, where: tuple[str, v.Who] | None) -> v.Effects:
    zone, whose = where or ("arena", "actor")
    every = names if isinstance(names, tuple) else (names,)
    return tuple(v.Create(name, count, zone, whose) for name in every)


def _create_one_of(names: tuple[str, ...], where: tuple[str, v.Who] | None) -> v.Effects:
    return (v.Either(names, tuple(_create(1, name, where) for name in names)),)


def _wager(prizes: Any, who: v.Who) -> v.Effects:
    require(who == "them")
    won = (v.Note("won wager"), *_create(1, prizes, None))
    settled = v.If(v.this_is("hit"), won, (v.As("defender", won),))
    trigger = v.Triggered((v.EventPattern("link resolves", own=True),), (settled,))
    return v.Apply("the attack", (v.Text(trigger),)), v.Note("wagered", "the attack")


def _search(whose: v.Who, what: Any, name: str | None) -> v.Effects:
    found = what or v.Pick(v.Selector(v.Filter(names=(name or "",))))
    require(found.how == "choose" and not found.group.zones)
    return (replace(found, group=merged(found.group, place(whose, "deck")), how="search"),)


def _counters(count: v.Amount | None, counter: str, on: Any, remove: bool = False) -> v.Effects:
    return acting(on, lambda what: v.PutCounters(what, counter, count, remove))


def _become(objects: Any, what: Any) -> v.Effects:
    return acting(objects, lambda each: v.Become(each, what))


def _turn(objects: tuple[Any, ...], side: str) -> v.Effects:
    return _become(objects, f"face {side}")


def _tap(objects: Any, what: str) -> v.Effects:
    """Only an untapped permanent can be tapped, so no other is offered."""
    able = state("untapped" if what == "tapped" else "tapped")
    if isinstance(objects, v.Pick):
        objects = replace(objects, group=merged(objects.group, able))
    return _become(objects, what)


def _remove(count: v.Amount | None, counter: str, on: Any) -> v.Effects:
    if isinstance(on, v.Pick) and on.how == "choose":
        on = replace(on, group=merged(on.group, v.Selector(v.Filter(counter=counter))))
    return _counters(count, counter, on, True)


def _shown(objects: tuple[Any, ...], look: bool = False) -> v.Effects:
    require(len(objects) == 1)
    chosen = _held(objects)[0]
    return (chosen, v.Reveal(look)) if isinstance(chosen, v.Pick) else (v.Reveal(look),)


def _equippable(chosen: Any) -> Any:
    if not isinstance(chosen, v.Pick):
        return chosen
    return replace(
        chosen, group=merged(only(chosen.group.zones, chosen.group), state("equippable"))
    )


def _exchange(chosen: v.Pick, who: v.Who) -> v.Effects:
    """The actor's own is set aside as the pool while the other's is picked."""
    mine, theirs = (replace(chosen, group=merged(chosen.group, place(e))) for e in ("actor", who))
    return mine, v.Reveal(look=True), theirs, v.Control("rest", who, exchange=True)


def _retrieve(chosen: v.Pick) -> v.Effects:
    able = _equippable(chosen)
    there = v.Compare(v.Count(able.group))
    return (v.May((v.Pay(1), able, v.Send("picked", "equipped")), there),)


def _distribute(most: tuple[v.Amount, v.Amount], counter: str, among: v.Pick) -> v.Effects:
    one = _counters(1, counter, replace(among, least=1 if most[0] else 0, most=1))
    return (v.Repeat(most[1], one),)


_FROM_HAND = v.Pick(cards("actor", "hand"))
RELOAD = v.If(
    v.Compare(v.Count(cards("actor", "arsenal")), v.Bound(0, 0)),
    (v.May((_FROM_HAND, v.Send("picked", "arsenal", "down"))),),
)

words("arcane", ("arcane",))
words("all", ("all",))
rule("bearer", "(<object> | <group>)", lambda one, every: first(one, every))
rules(
    "action",
    {
        "draw <count> card": lambda count: (v.Draw(count),),
        "draw card equal to <amount>": lambda count: (v.Draw(count),),
        "gain <points>": lambda points: (v.Gain(*points),),
        "lose <points>": lambda points: (v.Gain(points[0], points[1], lose=True),),
        "pay <points>": lambda points: (v.Pay(points[1], only(points[0] != "actions", points[0])),),
        "pay up to <resources>": lambda most: (v.Pay(most, up_to=True),),
        "pay any amount of {r}": lambda: (v.Pay(None),),
        "deal <count> [<arcane>] damage to <victim>": lambda count, arcane, to: (
            v.Deal(count, to, bool(arcane)),
        ),
        "deal [<arcane>] damage to <victim> equal to <amount>": lambda arcane, to, count: (
            v.Deal(count, to, bool(arcane)),
        ),
        "intimidate [<hero>]": lambda who: (v.Intimidate(who or ONE_OPPONENT),),
        "create <count> <made> [<made where>]": _create,
        "create a <made list> [<made where>]": lambda names, where: _create(1, names, where),
        "create a <made choice> [<made where>]": _create_one_of,
        "create <made> [<made where>] equal to <amount>": lambda name, where, count: _create(
            count, name, where
        ),
        "create a <made> with <count> <counter>": lambda name, count, counter: (
            v.Create(name, enters_with=v.EntersWith(counter, count)),
        ),
        "equip <object>": lambda what: send(_equippable(what), "equipped"),
        "attack with <object>": lambda what: _become(what, "attacking"),
        "equip [a] <made>": lambda name: (v.Create(name, 1, "equipped"),),
        "roll a <digits> [sided] die": lambda sides: (v.Roll(only(1 < sides <= 20, sides)),),
        "opt <count>": lambda count: (v.Opt(count),),
        "amp <count>": lambda n: (v.Apply(v.Hero(), (v.amp(n),), "turn"),),
        "reload": lambda: (RELOAD,),
        "transcend": lambda: (v.Become("this", "transcended"),),
        "return to the brood": lambda: (v.Become(v.Hero(), "uncopied"),),
        "charge your soul": lambda: (_FROM_HAND, v.Send("picked", "charge")),
        "name a card": lambda: (v.NameCard(),),
        "clash with <hero>": lambda who: (v.Clash(who),),
        "wager a (<made> | <made list>) with <hero>": lambda a, b, who: _wager(a or b, who),
        "discard <objects>": lambda objects: send(_held(objects), "discard"),
        "pitch <objects>": lambda objects: send(_held(objects), "pitch"),
        "destroy <objects>": lambda objects: send(objects, "destroy"),
        "banish <objects> [<side>]": lambda objects, side: send(objects, "banished", side),
        "(put | return) <objects> <destination>": _put,
        "put <objects> <destination> <qualifier>": lambda objects, where, late: _put(
            objects, where, only(late.kind.having, late)
        ),
        "put <objects> <destination> [,] and <objects> <destination>": lambda a, b, c, d: (
            _put(a, b) + _put(c, d)
        ),
        "add <object> to (this | the active) chain link as a defending card": lambda what: send(
            what, "defending"
        ),
        "shuffle <objects> into <whose> deck": lambda objects, whose: (
            *send(objects, "deck", whose=whose),
            v.Shuffle(),
        ),
        "shuffle [your deck]": lambda: (v.Shuffle(),),
        "shuffle their deck": lambda: (v.As("them", (v.Shuffle(),)),),
        "search <whose> deck for (<pick> | <name>)": _search,
        "[choose and] reveal <objects>": _shown,
        "look at <objects>": lambda objects: _shown(objects, look=True),
        "choose <pick>": lambda chosen: (chosen,),
        "retrieve <pick>": _retrieve,
        "put <count> <counter> on <object>": _counters,
        "remove (<count> | all) <counter> from <bearer>": _remove,
        "distribute <some> <counter> among <pick>": _distribute,
        "move <count> <counter> from <pronoun> (to | onto) <object>": lambda n, name, one, to: (
            *_counters(n, name, one, True),
            *_counters(v.Variable("that"), name, to),
        ),
        "turn <objects> <side>": _turn,
        "({t} | tap) <object>": lambda what: _tap(what, "tapped"),
        "({u} | untap) <object>": lambda what: _tap(what, "untapped"),
        "({t} | tap) your hero": lambda: _become(v.Hero(), "tapped"),
        "({u} | untap) your hero": lambda: _become(v.Hero(), "untapped"),
        "mark <victim>": lambda hero: _become(hero, "marked"),
        "sharpen <object>": lambda what: _become(what, "sharpened"),
        "awaken <object>": lambda what: _become(what, "awake"),
        "unfreeze <object>": lambda what: _become(what, "unfrozen"),
        "negate <object>": lambda what: _become(what, "negated"),
        "freeze <object> <duration>": lambda what, until: acting(
            what, lambda each: v.Apply(each, (v.Trait("frozen", "state"),), until)
        ),
        "transform <object> into [a] <made>": lambda what, name: acting(
            what, lambda each: v.Transform(each, name)
        ),
        "(steal | gain control of) <object>": lambda what: acting(what, v.Control),
        "give <hero> <pick>": lambda who, what: (what, v.Control("picked", who)),
        "exchange <pick> with <hero>": _exchange,
        "become [a] <name>": lambda name: (v.Copy(v.Hero("actor"), name),),
        "become a random <name>": lambda trait: (v.Copy(v.Hero("actor"), trait, random=True),),
    },
)


def scaled(effects: v.Effects, factor: v.Amount) -> v.Effects:
    """What "for each" makes of an action."""
    lead: Any = effects[0]
    if isinstance(lead, v.Pick) and lead.how == "choose" and lead.least == lead.most:
        count = times(lead.least, factor)
        return replace(lead, least=count, most=count, how="all or none"), *effects[1:]
    if len(effects) == 1 and isinstance(lead, v.Draw | v.Gain | v.Create | v.PutCounters):
        return (replace(lead, amount=times(only(lead.amount, lead.amount or 0), factor)),)
    raise NotUnderstoodError


_VERBS: dict[type, str] = {v.Draw: "draw", v.Gain: "gain", v.Create: "create", v.Pay: "pay"}


def choice(options: tuple[v.Effects, ...]) -> v.Effects:
    """A choice among effects. A player names an option by its verb, or else by its number."""

    def verb(effects: v.Effects) -> str:
        last = effects[-1]
        sent = {"banished": "banish"}.get(last.to, last.to) if isinstance(last, v.Send) else ""
        return sent or _VERBS.get(type(last), "")

    verbs = tuple(map(verb, options))
    if "" in verbs or len(set(verbs)) < len(verbs):
        verbs = tuple(str(number) for number in range(1, len(options) + 1))
    return (v.Either(verbs, options),)


rule("task", "<action>")
rule("task", "<action> <for each>", scaled)
rule("task", "<action> (twice | <thrice>)", lambda act, n: (v.Repeat(3 if n else 2, act),))
rule("task", "<action> or <action>", lambda one, other: choice((one, other)))
words("thrice", ("thrice",))

# Costs

rules(
    "cost",
    {
        "<resources>": lambda n: (v.Pay(n),),
        "<chi>": lambda n: (v.Pay(n, "chi"),),
        "0": lambda: (v.Pay(0),),
        "{t}": lambda: (v.Become("this", "tapped"),),
        "<action>": lambda effects: effects,
        "<action> <soon>": lambda effects, events: (v.DelayedTrigger(events, effects),),
    },
)
listed("cost list", "cost", AND)
rule("costs", "<cost list>", flat)
