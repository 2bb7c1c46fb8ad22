"""What the next line would pass over: a player's choice, or manual text that nobody declared."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from tablejudge.judge.kernel.aids.suggestions import Move, Offer
from tablejudge.judge.kernel.base import implied
from tablejudge.judge.kernel.budget import Budget
from tablejudge.judge.kernel.declaration import UNNAMED
from tablejudge.judge.kernel.errors import RefusedError, UnreadableError, WithheldError
from tablejudge.judge.kernel.table import Table

from ...model import queries
from ...model.instructions import OF_EFFECTS, Question, QuestionKind, Task, TaskName
from ...objects import doubts, holes
from ...objects.amounts import doubt_about
from ...turn import results
from ...verbs.reading import passes
from .. import legal_moves

MAX_ANSWERS = 12
MAX_LIKELY = 4
_WHETHER = "whether to "
_WORDS = {
    "power": "{p}",
    "life": "{h}",
    "resources": "{r}",
    "hand": "draw",
    "actions": "action point",
}


def offers(t: Table) -> tuple[Offer, ...]:
    if results.stopped(t):
        return ()
    urgent, choice = [*doubts.on_stack(t), *holes.open_cards(t)], None
    at_work = doubts.at_work(t)
    if implied(t):
        # These passes would be refused or withheld in a line too, and then there is no more to ask.
        with suppress(RefusedError, UnreadableError, WithheldError):
            choice = _choice(t)
            urgent += holes.open_cards(t)
        at_work += doubts.at_work(t)
        urgent += [key for key in at_work if any(key in each.message for each in t.findings)]
    manual = (_manual(t, key, key not in urgent) for key in dict.fromkeys((*urgent, *at_work)))
    return (*filter(None, (choice,)), *manual)


def hides_question(t: Table) -> bool:
    return bool(queries.flow(t).asking) and not queries.question(t)


def passed_over(before: Callable[[], Table], doubts: Sequence[str]) -> Offer | None:
    unanswered = " ".join(each for each in doubts if "`choose`" in each)
    if not (unanswered or any("nobody named" in each for each in doubts)) or hides_question(
        t := before()
    ):
        return None

    def is_meant() -> bool:
        asked = queries.question(t)
        if asked and asked.kind is QuestionKind.CARDS and doubt_about(asked.context.name) in doubts:
            return True
        return asked is not None and asked.text in unanswered

    with suppress(RefusedError, UnreadableError, WithheldError):
        return _put(t) if passes.pass_until(t, is_meant, into_end=True) else None
    return None


def _choice(t: Table) -> Offer | None:
    """The first question before the defenders or, once they are declared, before the link ends."""
    if hides_question(t):
        return None  # Its words are for the seat alone.
    passes.pass_until(t, lambda: _asks(t) or (passes.settled(t) and not queries.active_link(t)))
    return _put(t)


def _put(t: Table) -> Offer | None:
    asked = queries.question(t)
    if not asked or asked.kind not in OF_EFFECTS or asked.barred:
        return None
    moves = tuple(_answers(t, asked))
    card = t.state.definitions.get(asked.context.name)
    title = f"{asked.seat} chooses {asked.text}"
    if asked.text.startswith("who "):
        title = f"W{asked.text[1:]}?"
    elif asked.kind is QuestionKind.MAY and asked.text.startswith(_WHETHER):
        title = f"Did {asked.seat} {asked.text.removeprefix(_WHETHER)}?"
    return Offer(title, moves, card) if len(moves) > 1 else None


def _asks(t: Table) -> bool:
    """A table remembers who won a clash, so it is not asked for the two cards that were shown."""
    asked = queries.question(t)
    if not asked or asked.kind is not QuestionKind.CARDS:
        return bool(asked)
    return not any(isinstance(each, Task) and each.name is TaskName.CLASH for each in asked.todo)


def _answers(t: Table, asked: Question) -> Iterator[Move]:
    seat = asked.seat
    lead = f"{seat} choose "
    if asked.kind is QuestionKind.MAY:
        yield Move("Yes", f"{lead}yes", likely=True)
        yield Move("No", f"{lead}no", likely=True)
        return
    if asked.kind is not QuestionKind.NAME:
        for line in islice(legal_moves.answers(t, Budget(), asked), MAX_ANSWERS):
            if said := " + ".join(line.objects):
                yield Move(said[0].upper() + said[1:], lead + said)
    if asked.kind in (QuestionKind.CARDS, QuestionKind.NAME):
        yield Move("Name the card", lead, "card", seat=asked.owner or seat)
        yield Move("Not seen", lead + UNNAMED)


def _manual(t: Table, key: str, quiet: bool) -> Offer:
    """The buttons for declaring a card's manual text.

    The effects that its words suggest come first, and all others are one tap further.
    """
    card = queries.named(t, key)
    owners = (each.owner for each in reversed(t.state.things.values()) if each.card == key)
    owner = t.own_seat or next(filter(None, owners), queries.flow(t).seat)
    changes = [change for hole in card.holes for change in hole.footprint]
    changes += [change for each in changes if each.then for change in each.then.footprint]
    aspects: set[str] = {aspect for change in changes for aspect in change.aspects}
    aspects |= {"token"} if any(change.tokens for change in changes) else set()
    aspects |= {"damage"} if "life" in aspects else set()
    words = " ".join(hole.words for hole in card.holes).casefold()
    seats = (owner,) if t.own_seat else (owner, *(each for each in t.seats if each != owner))
    every = [each for seat in seats for each in _effects(seat, f"; source {key}")]
    # Words that may change everything still tend to name what they do change.
    named = {each for each in aspects if _WORDS.get(each, each) in words} or aspects
    likely = [move for aspect, move in every if aspect in named][:MAX_LIKELY]
    moves = (
        *(replace(each, likely=True) for each in likely),
        Move("Nothing", f"{owner} nothing; source {key}"),
        Move("Something else", choices=tuple(move for _, move in every)),
    )
    return Offer(f"What did {card.name} do?", moves, t.state.definitions[key], quiet)


def _effects(seat: str, source: str) -> Iterator[tuple[str, Move]]:
    """Each effect that a line can declare, with the aspect of a footprint that it changes."""
    numbered = (
        ("power", "'s attack gets power", "modify attack; power", ""),
        ("life", " gains life", "gain life", ""),
        ("damage", " takes damage", "take", ""),
        ("hand", " draws", "draw", ""),
        ("resources", " gains resources", "gain resources", ""),
        ("actions", " gains action points", "gain actions", ""),
        ("", " takes arcane damage", "take", "; arcane"),
        ("", " loses life", "lose life", ""),
        ("", "'s next attack gets power", "modify next attack; power", ""),
        ("", " prevents damage", "modify hero; shield", ""),
        ("intellect", " gets intellect", "modify hero; intellect", ""),
    )
    for aspect, label, line, rest in numbered:
        yield aspect, Move(seat + label, f"{seat} {line} ", "number", rest + source)
    for word in ("go again", "dominate", "overpower"):
        line = f"{seat} modify attack; gains {word}{source}"
        yield word, Move(f"{seat}'s attack gets {word}", line)
    token = Move(f"{seat} creates a token", f"{seat} token ", "card", source, type="token")
    yield "token", token
    for label, origin, to in (
        ("discards", "hand", "graveyard"),
        ("loses a permanent", "arena", "graveyard"),
        ("banishes from hand", "hand", "banished"),
        ("banishes from the deck", "deck", "banished"),
        ("returns a card to hand", "graveyard", "hand"),
    ):
        rest = f"; from {origin}; to {to}{source}"
        unseen = Move("Not seen", f"{seat} move {UNNAMED}{rest}")
        yield "", Move(f"{seat} {label}", f"{seat} move ", "card", rest, (unseen,), seat=seat)
