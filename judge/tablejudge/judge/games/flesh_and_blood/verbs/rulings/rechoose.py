"""`judge rechoose`: an illegal mode or target is made again, with a legal one (PPG 1.3)."""

from msgspec.structs import replace

from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.entry import Outcome
from tablejudge.judge.kernel.errors import RefusedError, UnreadableError
from tablejudge.judge.kernel.facts import Origin
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.wording import OBJECTS

from ... import abilities as v
from ...cards.card import Card
from ...effects import durations
from ...model import queries
from ...model.records import Attack, AttackStatus, Context, Layer, LayerKind
from ...turn import priority
from ..reading import announce, card_names, modes_and_targets
from .judge_fixes import RULE

USAGE = "judge rechoose SEAT CARD; mode N; target X"


def rechoose(t: Table, d: Declaration) -> None:
    d.only("a seat and one card")
    name, text = d.words(USAGE, 2)
    seat = t.seat(name)
    key = t.pin(card_names.read_in_play(t, text, card_names.at_work(t, seat)))
    if not (d.has("mode") or d.has("target")):
        raise UnreadableError(f"The form is `{USAGE}`.")
    t.line.say(OBJECTS, f"{seat} {key}")
    t.because(f"the judge had {seat} choose again for {key}", RULE, Origin.RULED)
    said, card = replace(d, actor=seat), queries.named(t, key)
    layers = [e for e in queries.stack(t) if (e.context.seat, e.context.name) == (seat, key)]
    if not layers:
        t.refuse(f"{key} is not on the stack. Fix what it did, or rewind to its line.", RULE)
    layer = layers[-1]
    if d.has("mode"):
        layer = _with_modes(t, said, card, layer)
    blank = replace(layer.context, targets=(), target_seat="", illegal_target=0, hints=())
    attack = t.get(Attack, blank.attack) if layer.kind is LayerKind.ATTACK else None
    if attack and not d.has("target"):
        blank = replace(blank, target_seat=layer.context.target_seat)
    context = modes_and_targets.aim(t, said, card, layer.effects, blank, bool(attack))
    if attack and not d.has("target"):
        context = replace(context, more_seats=layer.context.more_seats)
    if attack:
        context = _attack_again(t, said, attack, context)
    if any(each.outcome is Outcome.ILLEGAL for each in t.findings):
        raise RefusedError
    t.put(replace(layer, context=context, undeclared=False))
    priority.run(t)


def _with_modes(t: Table, d: Declaration, card: Card, layer: Layer) -> Layer:
    choice, context = modes_and_targets.modal(card), layer.context
    if choice is None or choice.halves or layer.kind not in (LayerKind.CARD, LayerKind.ATTACK):
        t.refuse(f"{card.key} has no mode that can be chosen again. Rewind to its line.", RULE)
    modes = modes_and_targets.choose_modes(t, d, card, context)
    abilities = tuple(ability for each in modes for ability in choice.modes[each])
    bearer = context.attack or context.source
    durations.end(t, lambda each: (each.on, each.source) == (bearer, card.key))
    gained = v.as_grants(abilities)
    announce.give(t, context, bearer, tuple(gained))
    return replace(layer, effects=modes_and_targets.resolution((*abilities, *card.abilities)))


def _attack_again(t: Table, d: Declaration, attack: Attack, context: Context) -> Context:
    if d.has("target"):
        t.put(
            replace(attack, status=AttackStatus.CLOSED)
        )  # Its wrong target does not tie the chain.
        context, target, aimed_at = announce.attack_target(
            t, context, modes_and_targets.copy_named(d)
        )
        attack = replace(attack, target=target, aimed_at=aimed_at)
    t.put(replace(attack, context=context))
    return context
