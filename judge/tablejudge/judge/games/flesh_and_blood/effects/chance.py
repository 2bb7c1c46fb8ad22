"""Dice, clashes and intimidate: the effects that turn on chance or on hidden cards."""

from msgspec.structs import replace

from tablejudge.judge.kernel.facts import Origin, Part
from tablejudge.judge.kernel.ids import NO_OBJECT
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..model import queries
from ..model.instructions import (
    Ask,
    Proposal,
    Question,
    QuestionKind,
    Reply,
    Result,
    Task,
    TaskName,
)
from ..model.records import Context, Intimidated
from ..objects import characteristics, last_known, objects, references
from ..objects.history import Event
from . import moves, picks, replacement, triggers

_RANDOM_CARD = v.Pick(v.Selector(zones=("hand",), whose="actor"), how="random")
_SHOW_TOP = v.Pick(v.Selector(zones=("deck",), whose="actor"), how="top"), v.Reveal()
_NOBODY = "nobody"


def roll(t: Table, effect: v.Roll, context: Context, reply: Reply | None) -> Result:
    """Of several dice the highest counts. The roll then waits for any reroll (CR 8.5.28)."""
    seat, sides = context.doer, effect.sides
    one = Proposal("rolls", seat, (Part(1, context.name),))
    dice = (replacement.at_once(t, one, context) or one).amount
    if reply is None and not t.setup.dealt:
        text = f"the {'highest ' * (dice > 1)}number rolled for {context.name}"
        raise Ask(Question(seat, QuestionKind.ROLL, text, least=1, most=sides))
    rolled = told = reply.number if reply else 0
    if told or not reply:
        rolled = max(t.roll(f"roll {seat}", sides, told) for _ in range(1 if told else dice))
        origin = Origin.DECLARED if reply else Origin.DERIVED
        t.because(f"{seat} rolled {rolled} for {context.name}", "CR 8.5.18", origin)
    outcome = Proposal("rolled", seat, tags=(f"{sides} sided",), origin=(effect,))
    return replace(context, roll=rolled), [outcome]


def intimidate(t: Table, effect: v.Intimidate, context: Context, reply: Reply | None) -> Result:
    for seat in references.seats_of(t, effect.who, context)[:1]:
        taken = picks.pick_cards(t, _RANDOM_CARD, replace(context, actor=seat), reply)
        t.because(f"{context.name} intimidated {seat}", "CR 8.5.10")
        for thing in taken:
            moves.move(t, thing, "banished", audience=(seat,))
            t.put(Intimidated(thing))
        triggers.announce(t, Event("intimidated", context.doer, other=queries.hero(t, seat)))
    return context, []


# Clashes (CR 8.5.45)


def clash(t: Table, effect: v.Clash, context: Context) -> Result:
    context = replace(context, winner="", loser="", picked=())
    for rival in references.seats_of(t, effect.against, context)[:1]:
        theirs = v.As(effect.against, _SHOW_TOP)
        return context, [theirs, *_SHOW_TOP, Task(TaskName.CLASH, rival, (effect,))]
    return context, []


def _tops(t: Table, seats: tuple[str, ...]) -> dict[str, objects.Object]:
    return {seat: objects.of(t, deck[0]) for seat in seats if (deck := t.zone(seat, "deck"))}


def compare(t: Table, task: Task, context: Context, reply: Reply | None) -> Result:
    """Settle a clash. A card with no power loses to one with any, and a tie has no winner."""
    seats = (context.doer, task.seat)
    tops = _tops(t, seats)
    if reply is None and any(each.card is None for each in tops.values()):
        text = f"who won the clash for {context.name}"
        raise Ask(
            Question(context.doer, QuestionKind.WORD, text, words=(_NOBODY, *seats), doubtful=True)
        )
    more = {seat: _shown(t, seat, o, context) for seat, o in tops.items()}
    if reply is not None:
        winner = reply.word if reply.word in seats else ""
    else:
        powers = {seat: characteristics.number(t, o, "power") for seat, o in tops.items()}
        mine, theirs = (-1 if (p := powers.get(e)) is None else p + more[e] for e in seats)
        winner = "" if mine == theirs else seats[mine < theirs]
    context = replace(context, winner=winner, pool=tuple(each.id for each in tops.values()))
    return context, [_failure(t, seats[winner == seats[0]], task.seat, task.origin)]


def _shown(t: Table, seat: str, o: objects.Object, context: Context) -> int:
    """The power that a card gains by being revealed for a clash."""
    final = replacement.at_once(t, Proposal("shown in clash", seat, subject=o.id), context)
    triggers.announce(t, Event("shown in clash", seat))
    return final.amount if final else 0


def _failure(t: Table, seat: str, rival: str, origin: v.Effects) -> Proposal:
    """Failing to win is an outcome that an effect can replace (CR 6.4.11). Adding 1 wins."""
    top = next(iter(t.zone(seat, "deck")), NO_OBJECT)
    return Proposal("clashed", seat, subject=top, tags=("lost",), name=rival, origin=origin)


def settle_clash(t: Table, p: Proposal, context: Context) -> Result:
    seats, winner = (context.doer, p.name), p.seat if p.amount else context.winner
    if not winner and p.seat != p.name:
        return context, [replace(_failure(t, p.name, p.name, p.origin), tags=("lost", "tied"))]
    t.because(f"{winner or _NOBODY} won the clash", "CR 8.5.45")
    loser, tops = winner and seats[winner == seats[0]], _tops(t, seats)
    for seat, other in (seats, seats[::-1]):
        known = last_known.brief(t, tops[seat], public=True) if seat in tops else None
        shown, hero = objects.recalled(t, known) if known else None, queries.hero(t, other)
        if seat == winner:
            triggers.announce(t, Event("won clash", seat, shown, hero))
        triggers.announce(
            t, Event("clashed", seat, shown, hero, tags=("won" if seat == winner else "lost",))
        )
    return replace(context, winner=winner, loser=loser), []
