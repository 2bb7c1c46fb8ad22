"""`attack` and `react`: a turn by its numbers alone, when nobody recalls the cards."""

from msgspec.structs import replace

from tablejudge.judge.kernel.base import implied
from tablejudge.judge.kernel.declaration import Declaration, number
from tablejudge.judge.kernel.entry import Outcome
from tablejudge.judge.kernel.facts import Part
from tablejudge.judge.kernel.names import one_of
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.wording import OBJECTS

from .. import abilities as v
from ..cards.card import card_of, define
from ..effects import defenders, moves
from ..model import queries
from ..model.records import Attack, Context, Defender, Layer, LayerKind
from ..objects import characteristics
from ..objects.objects import Object
from ..turn import priority
from .manual_effects import GAINED
from .reading import announce, modes_and_targets, passes

_UNNAMED_ATTACK = "Unnamed attack"
_NO_TARGET = ("CR 5.1.4a", "CR 1.8.5")


def attack(t: Table, d: Declaration) -> None:
    """A token stands in for the card or weapon, so that no zone gains or loses a card."""
    seat, power = d.actor, _stated(t, d, "The power")
    definition = define(f"{_UNNAMED_ATTACK} for {power}", "", "Generic Token - Attack", power=power)
    card = card_of(definition)
    if late := passes.reach_window(t, d, "attack"):
        t.illegal(*late)
    t.unverified(
        "No card was named for this attack, so its cost and its text were not counted.",
        bears_on=queries.defending(t),
    )
    passes.declared(t, f"{seat} attacked for {power}")
    thing = t.create(seat, "arena", definition)
    moves.move(t, thing, "stack")
    context = modes_and_targets.aim(t, d, card, (), Context(seat, thing, card.key), True)
    context = announce.declare_attack(t, context, weapon=False)
    words = [one_of(each, GAINED, "a keyword of an attack") for each in d.clause("gains")]
    for word in words:
        t.line.say("gains", word)
    announce.give(t, context, context.attack, tuple(map(v.Keyword, words)))
    if t.value(seat, "actions"):
        t.add_value(seat, "actions", Part(-1, card.key, "CR 8.1.1c"))
    announce.finish(t, [Layer(LayerKind.ATTACK, context)], Object(thing, card, context), True)
    # The number that was said is the whole power, so a bonus that the record knows is in it.
    if passes.seek(t, lambda: passes.settled(t)) and (link := queries.active_link(t)):
        counted = characteristics.total(characteristics.power(t, link))
        if counted != power:
            said = replace(context, name="already in the number given")
            announce.give(t, said, link.id, (v.Stat("power", power - counted),))


def react(t: Table, d: Declaration) -> None:
    """The attacker's reaction adds to the power, and the defender's to the defense."""
    seat, amount = d.actor, _stated(t, d, "The amount")
    passes.let_stack_resolve(t, d)
    if not (link := queries.active_link(t)):
        t.refuse("There is no attack to react to.", "CR 7.4.2")
    attacking = seat == link.seat
    if late := passes.reach_window(t, d, "attack reaction" if attacking else "defense reaction"):
        t.illegal(*late)
    t.unverified(
        "No card was named for this reaction, so its cost and its text were not counted.",
        bears_on=queries.defending(t),
    )
    passes.declared(t, f"{seat} reacted for {amount}")
    if attacking:
        announce.give(t, Context(seat, name="a reaction"), link.id, (v.Stat("power", amount),))
    else:
        types = "Generic Token - Defense Reaction"
        thing = t.create(
            seat, "arena", define(f"Unnamed reaction for {amount}", "", types, defense=amount)
        )
        t.move(thing, "chain")
        defenders.add(t, queries.attack(t, link.id), [Defender(thing, "stack")])
    priority.run(t)


def _stated(t: Table, d: Declaration, what: str) -> int:
    amount = number(d.only("a number"), what, 99)
    if not implied(t):
        t.refuse("Name the card. Only a judge or a scribe at a table can record by numbers alone.")
    t.line.say(OBJECTS, str(amount))
    return amount


def is_unnamed(link: Attack | None) -> bool:
    return link is not None and link.context.name.startswith(_UNNAMED_ATTACK)


def doubt_target(t: Table) -> None:
    """Nobody can tell whether an attack with no name is a legal target."""
    if is_unnamed(queries.active_link(t)):
        message = "The attack has no name, so it is not known to be a legal target."
        t.findings[:] = [
            replace(e, outcome=Outcome.UNVERIFIED, message=message) if e.rule in _NO_TARGET else e
            for e in t.findings
        ]
