"""Words that correct an earlier line, such as "actually the block on Snatch was for 2, not 3".

They are sorted into what points at the line, what was wrong and what is right. That is looser than
the grammar, so each result is only offered.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import replace

from tablejudge.judge.kernel.aids.suggestions import LastPlay
from tablejudge.judge.kernel.declaration import Clause, Declaration
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.talk.hearing import Hearing
from tablejudge.judge.talk.reader import Change, Retell
from tablejudge.judge.talk.words import CORRECTING

from ..cards.card import COLOURS, card_of
from . import spoken_names

_BLOCKING = ("block", "defend", "defense", "blocker", "unblocked", "undefended")
_PITCHING = ("pitch", "pay", "paid")
_PLAYING = ("play", "use", "attack", "swing")
_STARTING = ("start", "begin", "beginning", "originally")
_PLACES = {"first": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "last": -1, "previous": -2}
_MOST_ALIKE = 3
_IDLE = frozenset((
    *CORRECTING, *_BLOCKING, *_PITCHING, "be", "have", "do", "get", "no", "oh", "ok", "i", "he",
    "she", "they", "it", "that", "on", "against", "to", "of", "only", "also", "too", "s", "link",
    "attack", "swing", "the", "my", "his", "her", "their", "bad", "turn", "out", "fact", "in",
    "really", "should", "make",
))  # fmt: skip


class _Name(NamedTuple):
    """Some words, and the cards that they may mean."""

    places: range
    cards: tuple[str, ...]


class _Words:
    def __init__(self, hearing: Hearing) -> None:
        self.hearing = hearing
        self.names = [*_names(hearing)]
        named = {at for each in self.names for at in each.places}
        self.stems = ["" if at in named else hearing.stem(at) for at in range(len(hearing.words))]
        self.wrong = self._wrong()
        """The places of what the record has, as in "not 3"."""
        self.right = [at for at in range(len(self.stems)) if at not in self.wrong]
        self.is_correction = bool(self.wrong) or any(e.text in CORRECTING for e in hearing.words)
        self.is_denial = self.says("not", "never", "unblocked", "undefended", "nothing")
        self.is_denial |= any(self._is_at(at, "no", *_BLOCKING[:4]) for at in self.right)

    def _is_at(self, at: int, first: str, *second: str) -> bool:
        return self.stems[at] == first and any(e in second for e in self.stems[at + 1 : at + 2])

    def _wrong(self) -> range:
        for at, stem in enumerate(self.stems):
            is_contrast = stem == "not" and self.stems[at - 1] not in ("do", "be", "have")
            if is_contrast or self._is_at(at, "instead", "of") or self._is_at(at, "rather", "than"):
                ends = (e for e in range(at, len(self.stems)) if self.hearing.is_last(e))
                return range(at, next(ends) + 1)
            if stem == "from" and "to" in self.stems[at + 1 : at + 4]:
                return range(at, self.stems.index("to", at))
        return range(0)

    def says(self, *stems: str) -> bool:
        return any(self.stems[at] in stems for at in self.right)

    def among(self, places: Sequence[int], *stems: str) -> list[str]:
        """The colours or, with no `stems`, the numbers at some places."""
        said = (self.stems[at] for at in places)
        return [each for each in said if (each in stems if stems else each.isdigit())]

    def rest(self, pointer: Sequence[int]) -> str:
        """What is right, without the words that only lead up to it or point at its line."""
        seats = (e.phrases[0] for here in self.hearing.lattice for e in here.get("SEAT", ()))
        skipped = {*pointer, *(at for e in seats if e.typed != "a" for at in range(e.start, e.end))}
        skipped -= {at for e in self.names if e.places[0] not in pointer for at in e.places}
        kept = (at for at in self.right if at not in skipped and self.stems[at] not in _IDLE)
        return " ".join(self.hearing.typed(at, at + 1) for at in kept)


def _names(hearing: Hearing) -> Iterator[_Name]:
    at = 0
    while at < len(hearing.words):
        spans = hearing.lattice[at].get("CARD", ()) if "SEAT" not in hearing.lattice[at] else ()
        span = max(spans, key=lambda each: each.end, default=None)
        if span:
            yield _Name(range(at, span.end), tuple(each.name for each in span.phrases[0].matches))
        at = span.end if span else at + 1


def changes(
    t: Table, hearing: Hearing, past: Sequence[LastPlay], retell: Retell
) -> Iterator[Change]:
    """`past` has the recent lines, oldest first."""
    words = _Words(hearing)
    attacks = _attacks(t, past)
    meant, pointer = _pointed_at(words, attacks)
    if not (words.is_correction or words.says(*_STARTING) or (pointer and _is_past(hearing))):
        return
    if "before" in words.stems and pointer:
        told = " ".join(e.text for e in hearing.words[: words.stems.index("before")])
        told = " ".join(e for e in told.split() if e not in (*CORRECTING, "i", "also"))
        for attack in meant:
            yield from (Change("insert", attack.number, e) for e in retell(attack.number, told))
    elif words.says(*_BLOCKING):
        for attack in meant:
            yield from _blocked(t, words, pointer, past[past.index(attack) :], retell)
    elif words.says(*_PITCHING):
        played = [each for each in past if each.said.verb in ("play", "use")]
        meant, pointer = (meant, pointer) if pointer else _pointed_at(words, played)
        for play in meant[-_MOST_ALIKE:] if pointer or words.is_denial else ():
            yield from _paid(words, pointer, play, retell)
    elif words.names or pointer or words.says("attack"):
        yield from _other_card(t, words, past, meant if pointer or not words.names else ())
    else:
        yield from _other_life(words, past)


def _is_past(hearing: Hearing) -> bool:
    return any(
        e.text in ("was", "were", "been", "did") or e.text.endswith("ed") for e in hearing.words
    )


def _card_name(text: str) -> str:
    return text.partition(" @")[0].partition(" (")[0]


def _is_attack(t: Table, said: Declaration) -> bool:
    card = said.objects and t.state.definitions.get(said.objects[0].partition(" @")[0])
    has_power = card and said.verb in ("play", "use") and card_of(card).power is not None
    return said.verb == "attack" or bool(has_power)


def _attacks(t: Table, past: Sequence[LastPlay]) -> list[LastPlay]:
    """Those of the latest turn that had any."""
    found: list[LastPlay] = []
    for each in reversed(past):
        if each.said.verb == "end" and found:
            break
        if _is_attack(t, each.said):
            found.insert(0, each)
    return found


def _pointed_at(words: _Words, attacks: list[LastPlay]) -> tuple[list[LastPlay], list[int]]:
    """The attacks that may be meant, and the places of the words that say which."""
    pointer: list[int] = []
    for name in (each for each in words.names if each.places[0] in words.right):
        is_means = "with" in words.stems[max(0, name.places[0] - 3) : name.places[0]]
        named = [e for e in attacks if _card_name(e.said.objects[0]) in name.cards]
        if named and not (is_means and words.says(*_BLOCKING)):
            attacks, pointer = named, [*name.places]
            break
    for at in words.right:
        if (place := _PLACES.get(words.stems[at])) is not None:
            is_one = words.stems[at + 1 : at + 2] == ["1"] and words.hearing.after(at) == "one"
            return attacks[place:][:1], [*pointer, at, *[at + 1] * is_one]
    return attacks if pointer else attacks[-1:], pointer


def _blocked(
    t: Table, words: _Words, pointer: list[int], since: Sequence[LastPlay], retell: Retell
) -> Iterator[Change]:
    """`since` begins with the attack."""
    link = takewhile(lambda e: e.said.verb != "end" and not _is_attack(t, e.said), since[1:])
    declared, rest = next((e for e in link if e.said.verb == "defend"), None), words.rest(pointer)
    if not (at := declared or next(iter(since[1:]), None)) or not (rest or words.is_denial):
        return
    told = "no blocks" if words.is_denial else f"blocks {rest}"
    for said in (e for e in retell(at.number, told) if e.verb == "defend"):
        if declared and words.says("also", "too", "well"):
            said = replace(at.said, objects=(*at.said.objects, *said.objects))
        yield Change("amend" if declared else "insert", at.number, said)


def _paid(words: _Words, pointer: list[int], play: LastPlay, retell: Retell) -> Iterator[Change]:
    old, rest = play.said, words.rest(pointer).removesuffix(" for").removeprefix("for ")
    others = tuple(each for each in old.clauses if each.name != "pitch")
    if words.is_denial:
        yield Change("amend", play.number, replace(old, clauses=others))
        return
    told = f"{old.actor} {old.verb}s {old.objects[0]}, pitching {rest.removeprefix('with ')}"
    for said in (each for each in retell(play.number, told) if each.has("pitch")):
        pitch = Clause("pitch", said.clause("pitch"))
        yield Change("amend", play.number, replace(old, clauses=(pitch, *others)))


def _other_card(
    t: Table, words: _Words, past: Sequence[LastPlay], meant: Sequence[LastPlay]
) -> Iterator[Change]:
    """A card was another colour, was another card, or was never played."""
    right = [each for each in words.names if each.places[0] in words.right]
    wrong = next((each for each in words.names if each not in right), None)
    old = (wrong or next(iter(right), _Name(range(0), ()))).cards
    places = [(e, text) for e in past for text in _cards(e.said) if _card_name(text) in old]
    if not wrong and meant and (not places or words.says(*_PLACES)):
        places = [(each, each.said.objects[0]) for each in meant]
    colours, numbers = words.among(words.right, *COLOURS), words.among(words.right)
    for line, text in places:
        if text.isdigit() and numbers:
            yield Change("amend", line.number, _with_card(line.said, text, numbers[-1]))
        elif words.is_denial:
            if words.says(*_PLAYING) and line.said.verb in _PLAYING:
                yield Change("strike", line.number)
        elif words.says("be", "change", "make") or wrong:
            names = right[-1].cards if right else (_card_name(text),)
            name = _card_name(text) if _card_name(text) in names else names[0]
            for card in spoken_names.printings(t, name):
                if card.variant in colours or (not colours and name != _card_name(text)):
                    yield Change("amend", line.number, _with_card(line.said, text, card.key))


def _cards(said: Declaration) -> list[str]:
    return [*said.objects, *(text for each in said.clauses for text in each.objects)]


def _with_card(said: Declaration, old: str, new: str) -> Declaration:
    def put(texts: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new if each == old else each for each in texts)

    clauses = tuple(replace(each, objects=put(each.objects)) for each in said.clauses)
    return replace(said, objects=put(said.objects), clauses=clauses)


def _other_life(words: _Words, past: Sequence[LastPlay]) -> Iterator[Change]:
    """A hero began on another total, or the table showed another."""
    right, wrong = words.among(words.right), words.among(words.wrong)
    stated = [e for e in past if e.said.verb in ("set", "see") and " life " in e.said.objects[0]]
    seats = words.hearing.seats_named()
    is_earlier = words.says(*_STARTING) or any(
        e.text in ("was", "had") for e in words.hearing.words
    )
    if len(right) != 1 or not (wrong or (seats and is_earlier)):
        return
    for line in stated:
        seat, _, life = line.said.objects[0].split()
        is_meant = life in wrong if wrong else line.said.verb == "set"
        if is_meant and (seat in seats or not seats):
            said = replace(line.said, objects=(f"{seat} life {right[0]}",))
            yield Change("amend", line.number, said)
    unstated = seats.keys() - {e.said.objects[0].split()[0] for e in stated if e.said.verb == "set"}
    if len(seats) == 1 and unstated and words.says(*_STARTING):
        yield Change("insert", "start", Declaration("", "set", (f"{min(seats)} life {right[0]}",)))
