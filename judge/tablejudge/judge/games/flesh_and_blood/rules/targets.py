"""What a targeted effect can aim at (CR 1.8.5). Attacks and cards are both named by their ids."""

from tablejudge.judge.kernel.declaration import UNNAMED
from tablejudge.judge.kernel.table import Table

from ..text import vocabulary as v
from . import board, conditions, seating
from .records import Attack, Context, Question


def legal(t: Table, target: v.Target, seat: str) -> list[int]:
    """The likeliest first: the latest attack, and the seat's own permanents."""
    if target.place == "attack":
        attacks = [a for a in reversed(t.all(Attack)) if a.status != "closed" and not a.gone]
        # A weapon that attacks again takes its earlier attack off the chain (CR 7.2.2b).
        latest = {each.card: each for each in reversed(attacks)}.values()
        return [
            each.id
            for each in attacks
            if each in latest
            and conditions.attack_fits(t, each, target.kind)
            and (each.seat == seat or not target.yours)
        ]
    if target.place == "defending":
        links = reversed(board.links(t))
        things = [each.card for link in links for each in conditions.still_defending(t, link)]
    else:
        seats = (seat,) if target.yours else (seat, *seating.neighbours(t, seat))
        things = [thing for each in seats for thing in t.zone(each, "arena")]
    return [thing for thing in things if conditions.thing_fits(t, thing, target.kind)]


def sensible(t: Table, target: v.Target, seat: str) -> tuple[int, ...]:
    """The different things that a table could mean if it names none: this link's come first."""
    found, link = legal(t, target, seat), board.active_link(t)
    here = [link.id, *(each.card for each in link.defenders)] if link else []
    different: dict[str, int] = {}
    for each in [each for each in found if each in here] or found:
        different.setdefault(called(t, each), each)
    return tuple(different.values())


def called(t: Table, target: int) -> str:
    """A target's card or, for a defender that nobody named, the defense that was given for it."""
    defenders = (each for link in board.links(t) for each in link.defenders if each.card == target)
    stated = next((str(each.stated) for each in defenders if each.stated is not None), UNNAMED)
    return t.thing(card_behind(t, target)).card or stated


def still_legal(t: Table, target: v.Target, context: Context) -> list[int]:
    if context.misaimed and target.place == "attack":
        return [context.misaimed]
    return [each for each in legal(t, target, context.seat) if each in context.targets]


def on_offer(asked: Question) -> v.Target | None:
    """The target of the optional effect that a question is about."""
    return next(v.within(asked.todo[:1], v.Target), None)


def card_behind(t: Table, target: int) -> int:
    attack = t.get(Attack, target)
    return attack.card if attack else target
