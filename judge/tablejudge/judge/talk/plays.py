"""Sorting the phrases of a breath into plays: who did what, with which details."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile

from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.talk.breath import HELPING
from tablejudge.judge.talk.grammar import Phrase
from tablejudge.judge.talk.hearing import Hearing
from tablejudge.judge.talk.words import FULL_STOP

__all__ = ["IncompleteError", "Play"]

_PLAYS = ("play", "fallback")
_ANSWERS = ("answer", "answer_no", "taking")
"""The rules for ways to meet an attack. Any one of them can correct another."""
_GOING_ON = (*HELPING, "get", "go", "come", "through")
_CORRECTABLE = ("NUMBER", "colour", "CARD", "SEAT")


@dataclass(frozen=True)
class Play:
    head: Phrase
    """The phrase that says what was done. Its kind names the game's function for it."""
    subject: Phrase | None = None
    details: tuple[Phrase, ...] = ()
    joined: bool = False
    """It follows a named player's play with a bare "and", so it has the same subject."""
    beside: frozenset[str] = frozenset()
    """The words just before and after it in its clause that were left out. One may be its verb."""
    after: frozenset[str] = frozenset()
    """The words that lead up to it in its clause, be they fillers or left out."""
    is_mention: bool = False
    """Those words only speak of a card, as "he needs" does."""
    runs_on: bool = False
    """A verb such as "is" follows at once, so its last words may be that verb's subject."""
    previous: Phrase | None = None
    """The head of the play before it in the breath."""
    following: str = ""
    """The kind of the next play in the breath."""
    _taken: set[str] = field(default_factory=set, compare=False)

    def of(self, subject: Phrase | None) -> "Play":
        """The same play with another subject. Details that are taken from one are from both."""
        return replace(self, subject=subject)

    def as_(self, head: Phrase) -> "Play":
        """The same play with other words for what was done."""
        return replace(self, head=head)

    def take(self, kind: str) -> list[Phrase]:
        """The details of one kind. The caller is told of any that nobody takes."""
        self._taken.add(kind)
        return [each for each in self.details if each.kind == kind]

    def number(self, kind: str) -> int | None:
        """The number in the details of one kind, which must not give two."""
        numbers = {each.number for each in self.take(kind)}
        if len(numbers) > 1:
            said = " and ".join(each.quoted for each in self.take(kind))
            raise UnreadableError(f"One play cannot be both {said}.")
        return next(iter(numbers), None)

    def not_taken(self) -> list[Phrase]:
        return [each for each in self.details if each.kind not in self._taken]


class NoPlayError(UnreadableError):
    """Nothing in the words is like a play."""


class RemarkError(NoPlayError):
    """The words are everyday ones, and none of them could change the record."""


class IncompleteError(UnreadableError):
    """The words say more about a play of another breath."""

    def __init__(self, message: str, *, may_wait: bool = False) -> None:
        super().__init__(message)
        self.may_wait = may_wait
        """That breath may be the next one."""


def arrangements(phrases: Sequence[Phrase], hearing: Hearing) -> Iterator[list[Play]]:
    """The plays, in each way that the details can be shared out among them.

    In "plays X, pitches a blue and plays Y", the pitch may be for either card.
    """
    phrases, found = _corrected(phrases), []
    has_details = any(each.kind in ("detail", "lead") for each in phrases)
    for lean in ("usual", "forward", "back") if has_details else ("usual",):
        way = _arranged(phrases, hearing, lean)
        if any(_is_for_both(each) for play in way for each in play.details):
            way = paying_earlier(way)  # What pays for two plays is pitched for the first.
        way = _paying_for_each(way)
        if way not in found:
            found.append(way)
            yield way


def _is_for_both(detail: Phrase) -> bool:
    return bool(re.search(r"\b(for|pay|cover) both\b", detail.text()))


def _paying_for_each(way: list[Play]) -> list[Play]:
    """In "plays X and Y, pitching a blue for each" the play before has that pitch too."""
    shared = [*way]
    for place, play in enumerate(way):
        if costs := [e for e in play.details if e.kind == "pitch" and e.says("each", "apiece")]:
            if not place:
                raise UnreadableError(f"Say which plays {costs[0].quoted} is for.")
            shared[place - 1] = replace(way[place - 1], details=(*way[place - 1].details, *costs))
    return shared


def paying_earlier(way: list[Play]) -> list[Play]:
    """In "plays X, one floating, pitching a red" the pitch is for the play before last."""
    moved = [*way]
    for place, play in enumerate(way[1:]):
        if costs := [each for each in play.details if _is_for_both(each) or each.one("paying")]:
            rest = tuple(each for each in play.details if each not in costs)
            moved[place] = replace(moved[place], details=(*moved[place].details, *costs))
            moved[place + 1] = replace(play, details=rest)
    return moved


def _around(
    play: Phrase, phrases: Sequence[Phrase], hearing: Hearing
) -> tuple[frozenset[str], frozenset[str]]:
    """A play's `beside` and `after`."""
    kinds = {at: each.kind for each in phrases for at in range(each.start, each.end)}
    before = takewhile(
        lambda at: kinds.get(at) not in _PLAYS and not hearing.ends_clause(at),
        reversed(range(play.start)),
    )
    near = [*before, *[play.end] * (not hearing.ends_clause(play.end - 1))]
    # In "the captain throws it in" the verb that follows shows that these words are its subject.
    idle = ("left out", "play") if play.first.value == "the" else ("left out",)
    return (
        frozenset(hearing.stem(at) for at in near if kinds.get(at) in idle),
        frozenset(
            hearing.stem(at)
            for at in near
            if at < play.start and kinds.get(at) in ("filler", "left out")
        ),
    )


def _arranged(phrases: Sequence[Phrase], hearing: Hearing, lean: str) -> list[Play]:
    pauses = [each.pause for each in hearing.words]
    plays: list[Play] = []
    subject: Phrase | None = None
    held: list[Phrase] = []
    between: list[Phrase] = []

    def give_back() -> None:
        """Nothing follows for the held details, so they belong to the play before."""
        if held and not plays:
            message = f"Say what {held[0].quoted} is for, in the same breath."
            is_all = not any(each.kind in _PLAYS for each in phrases)
            raise IncompleteError(message, may_wait=is_all and held[0].one("paying") is not None)
        if held:
            whose = (subject._replace(kind="whose"),) if subject else ()
            plays[-1] = replace(plays[-1], details=(*plays[-1].details, *held, *whose))
            held.clear()
        elif subject and subject.one("SEAT") and not any(e.kind == "left out" for e in between):
            raise UnreadableError(f"Say what {subject.quoted} does.")

    for phrase in phrases:
        leading = any(each.kind == "lead" for each in between)
        if phrase.kind == "subject":
            # In "Katsu, he attacks" the pronoun adds nothing.
            if not (subject and phrase.one("pronoun") and not (held and plays and not leading)):
                if (subject and not leading) or (plays and not leading and lean != "forward"):
                    give_back()
                subject = phrase
        elif phrase.kind in ("play", "fallback"):
            if lean == "back" and held and plays and not leading:
                give_back()
            follows = bool(plays) and bool(plays[-1].subject or plays[-1].joined) and not subject
            joined = follows and [each.text() for each in between] == ["and"]
            beside, after = _around(phrase, phrases, hearing)
            mentions = after & hearing.grammar.words_of("_mentioning") or {"look", "for"} <= after
            mentions = mentions and phrase.first.value != "with"  # As in "keeps on with X".
            runs_on = not hearing.is_last(phrase.end - 1) and hearing.stem(phrase.end) in _GOING_ON
            play = Play(phrase.parts[0], subject, (*held,), joined, beside, after)
            plays.append(replace(play, is_mention=bool(mentions), runs_on=runs_on))
            subject, held, between = None, [], []
        elif phrase.kind in ("filler", "left out"):
            between.append(phrase)
        elif phrase.kind == "fragment" or (phrase.text().isdigit() and _has_a_remark(between)):
            raise UnreadableError(f"It is not clear what {phrase.quoted} refers to.")
        elif phrase.kind == "lead":
            held.append(phrase.parts[0])
            between.append(phrase)
        elif (
            subject
            or held
            or not plays
            or (lean == "forward" and _may_lead(phrase, between, pauses))
            or (lean != "back" and _opens_a_clause(phrase, between, hearing))
        ):
            held.append(phrase.parts[0])
        else:
            plays[-1] = replace(plays[-1], details=(*plays[-1].details, phrase.parts[0]))
            between = []
    if any(each.kind == "lead" for each in between):
        raise UnreadableError(f"Say what follows {held[-1].quoted}.")
    give_back()
    if not plays:
        raise NoPlayError("That says no play.")
    for place in range(1, len(plays)):
        if _came_first(plays[place - 1].head, plays[place].head, hearing):
            plays[place - 1 : place + 1] = plays[place], plays[place - 1]
    plays.sort(key=lambda each: each.head.kind != "identity")  # It tells who "I" was all along.
    heads = [None, *(each.head for each in plays), None]
    return [
        replace(each, previous=before, following=after.kind if after else "")
        for each, before, after in zip(plays, heads, heads[2:], strict=False)
    ]


def _came_first(told_first: Phrase, head: Phrase, hearing: Hearing) -> bool:
    """As the card did in "swings after playing X" and in "swings, but first I play X"."""
    words = " ".join(each.text for each in hearing.words[told_first.end : head.start])
    is_after = hearing.before(head.start) == "after" and head.first.typed.endswith("ing")
    is_after = is_after and hearing.before(head.start - 1) not in ("", "and", "then")
    is_earlier = is_after or bool(re.search(r"\bbut (first|before)( that)?( \w+)?$", words))
    return is_earlier and head.kind == told_first.kind == "card_play"


def _has_a_remark(between: Sequence[Phrase]) -> bool:
    """Whether so much has come since the last play that a bare number is no longer about it."""
    omitted = sum(each.end - each.start for each in between if each.kind == "left out")
    return omitted > 2 or (omitted > 0 and any(each.says("and") for each in between))


def _opens_a_clause(detail: Phrase, between: Sequence[Phrase], hearing: Hearing) -> bool:
    """In "and out of the arsenal comes X" the zone is that of the card which follows."""
    is_new = hearing.words[detail.start].pause >= FULL_STOP or any(
        each.says("and", "then") for each in between
    )
    return detail.parts[0].kind == "origin" and is_new and not hearing.ends_clause(detail.end - 1)


def _may_lead(detail: Phrase, between: Sequence[Phrase], pauses: Sequence[float]) -> bool:
    """Whether a cost may be for the next play. "X, paying 2" is always about X."""
    verb = detail.one("paying")
    participle = verb is not None and verb.first.typed.casefold().endswith("ing")
    new_sentence = pauses[detail.start] >= FULL_STOP or any(each.says("then") for each in between)
    return verb is not None and (new_sentence or not participle)


def _corrected(phrases: Sequence[Phrase]) -> list[Phrase]:
    """Carry out each "no wait" and "I mean": what follows replaces the last thing of its kind."""
    kept: list[Phrase] = []
    correction: Phrase | None = None
    subject: list[Phrase] = []
    is_mended = False
    for phrase in phrases:
        if phrase.kind == "correction" and phrase.text() == "actually" and _ends_in_subject(kept):
            continue  # In "he actually blocks" it corrects nothing.
        if phrase.kind == "correction":
            correction = correction if correction and not correction.one("apology") else phrase
        elif not correction or phrase.kind == "left out":
            kept.append(phrase)
        elif phrase.kind == "subject" and not (kept and kept[-1].kind == "subject"):
            subject = [phrase]
        elif phrase.kind != "filler":
            if not _replace_last(kept, phrase, subject):
                said = any(each.kind in (*_PLAYS, "detail") for each in kept)
                # "Sorry, he blocks" only begins a sentence, and "sorry, it was blue" does not.
                if not correction.one("apology") or _is_bare(phrase):
                    raise _unclear(correction, said)
                if said and phrase.kind in _PLAYS and not subject:
                    raise _unclear(correction, said)
                kept += [*subject, phrase]
            correction, subject, is_mended = None, [], True
    # "Hang on, let me read that" takes nothing back, though "he blocks, hang on" may.
    said = any(each.kind not in ("filler", "left out", "subject") for each in kept)
    said &= not (is_mended and correction is not None and correction.says("my", "apologies"))
    if correction and (not correction.one("apology") or (said and not correction.says("sorry"))):
        raise _unclear(correction, True)
    if correction and subject and said:
        raise _unclear(correction, True)
    return kept


def _ends_in_subject(phrases: list[Phrase]) -> bool:
    return [each.kind for each in phrases if each.kind != "filler"][-1:] == ["subject"]


def _unclear(correction: Phrase, said: bool) -> UnreadableError:
    return (UnreadableError if said else IncompleteError)(
        f"It is not clear what {correction.quoted} corrects. Say the whole play again; if it is"
        " already recorded, `undo` it first."
    )


def _is_bare(phrase: Phrase) -> bool:
    return phrase.kind == "fragment" or phrase.parts[0].kind in ("bare", "shade")


def _replace_last(kept: list[Phrase], new: Phrase, subject: list[Phrase]) -> bool:
    slots = [each for each in new.walk() if each.kind in _CORRECTABLE]
    for place in reversed(range(len(kept))):
        old = kept[place]
        if old.kind in ("filler", "left out"):
            continue
        if _is_bare(new) and slots:
            if changed := _with_slots(old, slots):
                kept[place] = changed
                return True
        elif _is_alike(old, new):
            if new.kind in _PLAYS and any(each.kind in _PLAYS for each in kept[place + 1 :]):
                return False
            if place and old.kind == "fallback" and _ends_in_number(kept[place - 1], old):
                return False  # "Two cards, sorry, one card" does not leave the two standing.
            before = [each for each in kept[:place] if each.kind in ("subject", *_PLAYS)][-1:]
            # A number went with the old play, and a cost is likely to hold for the new one.
            rest = [e for e in kept[place + 1 :] if e.one("paying") or not e.one("NUMBER")]
            kept[place:] = [new, *rest]
            if subject and new.kind in _PLAYS:
                own = before and before[0].kind == "subject"
                kept[kept.index(before[0]) if own else place : place] = subject
            return True
    return False


def _ends_in_number(phrase: Phrase, following: Phrase) -> bool:
    return any(each.end == following.start for each in phrase.all("NUMBER"))


def _is_alike(old: Phrase, new: Phrase) -> bool:
    if "subject" in (old.kind, new.kind):
        return old.kind == new.kind
    answers = all(any(e.kind in _ANSWERS for e in each.walk()) for each in (old, new))
    return answers or old.parts[0].kind == new.parts[0].kind


def _with_slots(old: Phrase, slots: list[Phrase]) -> Phrase | None:
    """The phrase with its last number, colour or name changed, or None if it has no such thing."""
    for slot in slots:
        if not (found := old.all(slot.kind)):
            if slot.kind != "colour" or not (cards := old.all("CARD")):
                return None
            old = _swapped(old, cards[-1], (slot, cards[-1]))
        else:
            old = _swapped(old, found[-1], (slot,))
    return old


def _swapped(phrase: Phrase, old: Phrase, new: tuple[Phrase, ...]) -> Phrase:
    parts = (new if part is old else (_swapped(part, old, new),) for part in phrase.parts)
    return phrase._replace(parts=tuple(each for part in parts for each in part))
