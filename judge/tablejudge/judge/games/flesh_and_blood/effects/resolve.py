"""Carrying out one instruction. One that needs a reply asks before it changes anything."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablejudge.judge.kernel.facts import EVERYONE, Part
from tablejudge.judge.kernel.ids import NO_OBJECT
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..model.instructions import (
    Arrange,
    Ask,
    DeclareTarget,
    Instruction,
    Proposal,
    Question,
    QuestionKind,
    Recall,
    Reply,
    Result,
    Resume,
    SetActor,
    Task,
    TaskName,
)
from ..model.records import Context
from ..objects import (
    amounts,
    characteristics,
    holes,
    lasting,
    objects,
    references,
    restrictions,
    text_reads,
)
from ..objects.history import Event
from . import (
    assets,
    chance,
    choices,
    damage,
    durations,
    faces,
    picks,
    replacement,
    retargeting,
    send,
    statuses,
    targets,
    tokens,
    triggers,
)

_NESTING = (v.If, v.May, v.DelayedTrigger, v.Either, v.Repeat, v.RepeatWhile, v.ForEach)


def step(t: Table, todo: Instruction, context: Context, reply: Reply | None) -> Result:
    match todo:
        case Proposal():
            if found := replacement.active(t, todo, context):
                return context, replacement.apply_next(t, todo, found, context, reply)
            return _happen(t, todo, context, reply)
        case SetActor(seat):
            return replace(context, actor=seat), []
        case Recall(picked, picked_as, name):
            context = context.having(name, picked) if name else context
            return replace(context, picked=picked, picked_as=picked_as), []
        case Resume():
            return todo.context, []
        case DeclareTarget():
            return targets.aim(t, todo, context, reply), []
        case Arrange():
            send.arrange(t, todo, context, reply)
            return context, []
        case Task():
            assert todo.name is TaskName.CLASH, "The other tasks are the turn's."
            return chance.compare(t, todo, context, reply)
    if not isinstance(todo, _NESTING) and (undeclared := targets.undeclared(todo, context)):
        return context, [
            *(DeclareTarget(e, targets.is_beneficial(e, (todo,))) for e in undeclared),
            todo,
        ]
    return _carry_out(t, todo, context, reply)


def settle(t: Table, todo: Sequence[Instruction], context: Context) -> Context:
    """Do things that nobody is asked about, as in paying a cost."""
    left = list(todo)
    while left:
        t.spend()
        try:
            context, first = step(t, left[0], context, None)
        except Ask:
            context, first = step(t, left[0], context, Reply())
        left[:1] = first
    return context


def _happen(t: Table, p: Proposal, context: Context, reply: Reply | None) -> Result:
    """The event occurs, as replacement effects have left it (CR 6.5.6)."""
    match p.what:
        case "deals":
            return damage.deal(t, p, context), []
        case "created":
            return tokens.create(t, p, context, reply)
        case "clashed":
            return chance.settle_clash(t, p, context)
        case "won wager":  # What follows is the prize, which the winner takes (CR 8.5.46b).
            context = replace(context, actor=p.seat) if p.amount else context
            triggers.announce(
                t, Event("won wager", context.doer, p.subject or None, cause=context.source)
            )
            context = replace(context, marks=(*context.marks, "wager"))
        case "drew":
            drawn = assets.draw(t, p.seat, p.amount, objects.source(t, context))
            return replace(context, did=drawn == p.amount), []
        case "gained life":
            assets.gain(t, p.seat, "life", p.amount, context.name, "CR 8.5.7")
        case "lost life":
            assets.gain(t, p.seat, "life", -p.amount, context.name, "CR 8.5.12", p.tags)
        case "sharpened":
            statuses.sharpen(t, p, context)
        case "rolled":
            triggers.announce(t, Event("rolled", p.seat, amount=context.roll, tags=p.tags))
        case "enters" if t.zone_of(p.subject) == "arena":
            kinds: tuple[v.EventKind, ...] = (
                ("enters", "equipped") if "equipped" in p.tags else ("enters",)
            )
            triggers.announce(t, *(Event(each, p.seat, p.subject, tags=p.tags) for each in kinds))
            return context, []
    return replace(context, did=True), []


def _carry_out(t: Table, effect: v.Effect, context: Context, reply: Reply | None) -> Result:
    """The effects that lead to other instructions."""
    seat = context.doer
    match effect:
        case v.If(condition, then, otherwise):
            if offer := text_reads.conditional_offer(t, effect, context):
                return context, [*offer]
            if amounts.holds(t, condition, context):
                return context, [*then, *_recall(then, context)]
            if otherwise:
                return context, [*otherwise, *_recall(otherwise, context)]
            return choices.skipped(then, context), _recall(then, context)
        case v.May():
            return choices.may(t, effect, context, reply)
        case v.Either():
            return replace(context, did=False), [*choices.options(t, effect, context, reply)]
        case v.Unless(effects, who, payment):
            paying = v.As(who, (v.May(payment),))
            return replace(context, did=False), [paying, v.If(v.Not(v.Did()), effects)]
        case v.As(who, effects):
            seats = references.seats_of(t, who, context)
            steps = [each for seat in seats for each in (SetActor(seat), *effects)]
            after = SetActor(context.actor), *_recall(effects, context)
            return replace(context, did=False), [*steps, *after]
        case v.Repeat(times, effects):
            return context, [*effects] * amounts.amount(t, times, context)
        case v.RepeatWhile(effects, condition):
            return context, [*effects, v.If(condition, (effect,))]
        case v.ForEach(each, effects, name):
            # A chain link is still there when its attack has gone.
            of_links = isinstance(each, v.Selector) and "links" in each.zones
            there = references.referred if of_links else references.present
            found = [o.id for o in there(t, each, context)]
            rounds = [step for o in found for step in (Recall((o,), None, name), *effects)]
            return objects.follow(t, context, found), [*rounds]
        case v.Pick():
            text_reads.pick(t, effect, context)
            return picks.picked(t, effect, picks.pick_cards(t, effect, context, reply), context), []
        case v.Send():
            return send.send(t, effect, context, reply)
        case v.Opt():
            return context, send.opt(t, effect, context, reply)
        case v.Deal():
            return replace(context, dealt=0), damage.from_effect(t, effect, context)
        case v.Draw(amount):
            return replace(context, did=False), [_amount_of(t, "drew", seat, amount, context)]
        case v.Gain("life", ally=ally) if ally:
            damage.change_life(t, effect, ally, context)
            return replace(context, did=True), []
        case v.Gain("life", amount, lose):
            what: v.EventKind = "lost life" if lose else "gained life"
            change = _amount_of(t, what, seat, amount, context)
            tags = (effect.keyword,) * bool(effect.keyword)
            return replace(context, did=False), [replace(change, tags=tags)]
        case v.Create():
            return tokens.propose(t, effect, context)
        case v.Transform():
            return tokens.transform(t, effect, context)
        case v.Become():
            return statuses.become(t, effect, context)
        case v.Note("won wager", about):
            sides = (
                *references.seats_of(t, "attacker", context),
                *references.seats_of(t, "defender", context),
            )
            loser = next((each for each in sides if each != seat), seat)
            attacks = references.referred(t, about, context) if about else ()
            attack = next((each.id for each in attacks), NO_OBJECT)
            return context, [Proposal("won wager", loser, subject=attack, tags=("lost",))]
        case v.Roll():
            return chance.roll(t, effect, context, reply)
        case v.Intimidate():
            return chance.intimidate(t, effect, context, reply)
        case v.Clash():
            return chance.clash(t, effect, context)
        case v.Let(name, amount):
            return context.having(name, amounts.amount(t, amount, context)), []
        case v.Remember(name, ref, also):
            found = [o.id for o in references.referred(t, ref, context) if o.id]
            before = [o.id for o in references.referred(t, v.Remembered(name), context) if also]
            return context.having(name, tuple(dict.fromkeys((*before, *found)))), []
    return _at_once(t, effect, replace(context, did=True), reply), []


def _amount_of(
    t: Table, what: v.EventKind, seat: str, amount: v.Amount, context: Context
) -> Proposal:
    return Proposal(what, seat, (Part(max(0, amounts.amount(t, amount, context)), context.name),))


def _at_once(t: Table, effect: v.Effect, context: Context, reply: Reply | None) -> Context:
    """The effects that lead to no others."""
    seat = context.doer
    match effect:
        case v.Apply():
            durations.give(t, effect, context)
        case v.DelayedTrigger():
            lasting.delay(t, effect, context)
        case v.Gain(value, amount, lose):
            change = max(0, amounts.amount(t, amount, context)) * (-1 if lose else 1)
            assets.gain(t, seat, value, change, context.name, "CR 8.5.12" if lose else "CR 8.5.7")
        case v.Control():
            return faces.control(t, effect, context)
        case v.Copy():
            return faces.copy(t, effect, context, reply)
        case v.Retarget():
            retargeting.retarget(t, effect, context, reply)
        case v.Shuffle():
            return send.shuffle(t, effect, context)
        case v.Reveal(look):
            return _reveal(t, look, context)
        case v.PutCounters():
            if effect.remove:
                text_reads.removal(t, effect, context)
            return statuses.put_counters(t, effect, context)
        case v.Note():
            _note(t, effect, context)
        case v.NameCard(of) if of:
            o = next(iter(references.referred(t, of, context)), None)
            if o is None or o.card is None:
                amounts.depends_on_unknown(t, context.name)
                return replace(context, named=v.UNTOLD)
            names = characteristics.identity(t, o, o.card).names
            return replace(context, named=" // ".join(names) or v.UNTOLD)
        case v.NameCard():
            if reply is None:
                raise Ask(Question(seat, QuestionKind.NAME, f"a card's name for {context.name}"))
            return replace(context, named=reply.word or v.UNTOLD)
        case v.Choose():
            return choices.word(t, effect, context, reply)
        case v.Unknown():
            return replace(context, did=holes.resolve(t, effect, context))
        case v.GoAgain():
            return replace(context, go_again=True)
        case v.Pay(amount, "life"):
            assets.gain(t, seat, "life", -amounts.amount(t, amount or 0, context), context.name)
        case v.Pay():
            pass  # Resources were paid as the offer was accepted.
        case _:
            raise AssertionError(effect)
    return context


def _recall(effects: v.Effects, context: Context) -> list[Instruction]:
    """A token that is made on the side does not become the "it" of the sentences after."""
    makes = context.picked and any(each.zone == "arena" for each in v.within(effects, v.Create))
    aside = makes and not any(v.within(effects, v.Pick))
    return [Recall(context.picked, context.picked_as)] if aside else []


def _reveal(t: Table, look: bool, context: Context) -> Context:
    seat, things = context.doer, tuple(each for each in context.picked if t.zone_of(each))
    if things and not look and restrictions.is_stopped(t, "reveal", seat):
        things = ()
    for thing in things:
        t.show(thing, (seat,) if look else EVERYONE)
    shown = () if look else tuple(send.spend(t, "revealed", each) for each in things)
    seen = (references.spent(t, each, context) for each in shown)
    triggers.announce(t, *(Event("revealed", seat, each, cause=context.source) for each in seen))
    return replace(context, pool=things, spent=context.spent + shown, did=bool(things))


def _note(t: Table, effect: v.Note, context: Context) -> None:
    about = references.referred(t, effect.about, context) if effect.about else []
    if effect.what == "hits":
        for o in about if t.zone_of(context.victim) else ():
            damage.hit(t, o, context.victim, context.dealt)
        return
    for o in about if effect.what == "wagered" else ():
        replacement.at_once(t, Proposal("wagered", context.doer, subject=o.id), context)
    if effect.what in ("cheered", "booed"):
        t.because(f"the crowd {effect.what} {context.doer}", "CR 8.5.57")
    triggers.announce(
        t, Event(effect.what, context.doer, next(iter(about), None), cause=context.source)
    )
