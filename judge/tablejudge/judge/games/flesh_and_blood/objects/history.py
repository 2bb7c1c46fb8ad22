"""What has happened this turn, and whether it is what a trigger or a condition speaks of."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from tablejudge.judge.kernel.ids import NO_OBJECT, ObjectId
from tablejudge.judge.kernel.table import Table

from .. import abilities as v
from ..model import queries
from ..model.records import Attack, AttackStatus, Context, PastEvent, Step, TurnState
from . import amounts, filters, last_known, objects, references
from .objects import Answer, Object, ObjectLike


class Event(Struct, frozen=True, gc=False):
    """Something that has happened (CR 1.9)."""

    what: v.EventKind
    seat: str
    """Who did it."""
    subject: ObjectLike | None = None
    other: ObjectLike | None = None
    amount: int = 0
    tags: tuple[str, ...] = ()
    cause: ObjectId = NO_OBJECT
    """The card whose effect did it."""


def effect_tags(t: Table, context: Context, seat: str) -> tuple[str, ...]:
    """What sort of effect makes something happen, as that seat sees it."""
    card = objects.source(t, context).card
    tags = ("own effect" if context.seat == seat else "opposing effect",)
    of_action = ("action card effect",) * bool(card and "action" in card.types)
    return tags + of_action + ("wager",) * ("wager" in context.marks)


def remember(t: Table, happened: Event) -> None:
    h = happened
    if h.what in v.FORGOTTEN or t.all(TurnState)[-1].step is Step.OPENING:
        return
    subject = None if h.subject is None else last_known.brief(t, objects.of(t, h.subject))
    other = None if h.other is None else last_known.brief(t, objects.of(t, h.other))
    if h.what == "enters" and subject:  # Text asks what counters it came with.
        subject = replace(subject, counters=last_known.counters_on(t, subject.thing))
    t.put(PastEvent(h.what, h.seat, subject, other, h.amount, h.tags, h.cause))


def is_it(t: Table, event: v.EventPattern, happened: Event, context: Context) -> Answer:
    """Whether what happened is the event, leaving aside its condition and its ordinal."""
    if event.what != happened.what or not set(event.tags) <= set(happened.tags):
        return False
    if event.caused and happened.cause != context.source:
        return False
    subject, other = (e and objects.of(t, e) for e in (happened.subject, happened.other))
    if event.own:
        if not subject or subject.thing != context.source:
            return False
    elif event.by != "anyone":
        by_ally = "by ally" in happened.tags and not event.subject  # CR 8.2.8e
        if by_ally or happened.seat not in references.seats_of(t, event.by, context):
            return False
    if event.amount and not filters.admits(
        amounts.fixed(t, event.amount, context), happened.amount
    ):
        return False
    pairs = ((event.subject, subject), (event.other, other))
    return filters.every(_is_of(t, o or None, g, happened, context) for g, o in pairs if g)


def _is_of(
    t: Table, o: Object | None, group: v.Selector, happened: Event, context: Context
) -> Answer:
    if o is None:
        return False
    is_owned = "anywhere" in group.zones and t.zone_of(o.thing)
    seat = t.thing(o.thing).owner if is_owned else o.seat
    if seat not in references.seats_of(t, group.whose, context):
        return False
    # A zone is where it came from: "a card from your banished zone".
    origins = {*happened.tags, *o.context.marks, f"from {o.context.played_from}"}
    zones = [each for each in group.zones if each not in ("links", "anywhere")]
    if zones and not any(f"from {each}" in origins for each in zones):
        return False
    return filters.matches(t, o, group.kind, context)


def _since(t: Table, span: v.Span) -> int | None:
    """The id that the events of a span come after, or None if there is no such span now."""
    if span == "turn":
        return 0
    if span == "chain":
        return next(
            (each.id for each in t.all(Attack) if each.status is not AttackStatus.CLOSED), None
        )
    link = queries.latest_attack(t)
    begun = (e for e in t.all(PastEvent) if e.what == "attacks" and e.subject and link)
    return next((e.id for e in begun if e.subject and link and e.subject.id == link.id), None)


def done(t: Table, asked: v.Done, context: Context) -> "amounts.Range":
    since, whats = _since(t, asked.span), {each.what for each in asked.events}
    past_events = [
        e for e in t.all(PastEvent) if e.what in whats and since is not None and e.id > since
    ]
    if any("other" in each.states for each in v.within(asked, v.Filter)):
        # "Another" is other than the one that set off the trigger.
        past_events = [e for e in past_events if not (e.subject and e.subject.id == context.about)]
    answers = [(e, filters.some(is_it(t, event, _again(t, e), context) for event in asked.events))
               for e in past_events]  # fmt: skip

    if asked.latest:
        last = [(e, answer) for e, answer in answers if answer is not False][-1:]
        answers = [
            (
                e,
                answer
                and filters.matches(t, objects.recalled(t, e.subject), asked.latest, context),
            )
            for e, answer in last
            if e.subject
        ]

    def measured(found: list[PastEvent]) -> int:
        if asked.measure == "one name":
            names = (n for e in found if e.subject for n in last_known.names(t, e.subject))
            return max(Counter(names).values(), default=0)
        if asked.measure == "heroes":
            return len({each.seat for each in found})
        return sum(each.amount for each in found) if asked.measure == "total" else len(found)

    return amounts.Range(
        measured([past for past, answer in answers if answer]),
        measured([past for past, answer in answers if answer is not False]),
    )


def _again(t: Table, past: PastEvent) -> Event:
    subject, other = (objects.recalled(t, e) if e else None for e in (past.subject, past.other))
    return Event(past.what, past.seat, subject, other, past.amount, past.tags, past.cause)
