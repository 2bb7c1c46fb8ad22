"""Words that correct an earlier line, such as "actually the block on Snatch was for 2, not 3".

They are sorted into what points at the line, what was wrong and what is right. That is looser than
the grammar, so each result is only offered.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from tablejudge.judge.kernel.aids.suggestions import LastPlay
from tablejudge.judge.kernel.declaration import Clause, Declaration
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.talk.contrast import Contrast, Name
from tablejudge.judge.talk.hearing import Hearing
from tablejudge.judge.talk.reader import Change, Retell

from ..cards.card import COLOURS, card_of
from . import spoken_names

_BLOCKING = ("block", "defend", "defense", "blocker", "unblocked", "undefended", "front")
_PITCHING = ("pitch", "pay", "paid")
_STARTING = ("start", "begin", "beginning", "originally")
_ADDING = ("also", "too", "well", "add", "another", "extra", "second")
_PLACES = {"first": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "last": -1, "previous": -2}
_PLACED = ("attack", "link", "chain", "swing", "block", "one", "")
_IDLE = (*_BLOCKING, *_PITCHING, *_ADDING, "link", "attack", "swing", "throw", "put", "play")
_MOST_ALIKE = 3


def changes(
    t: Table, hearing: Hearing, past: Sequence[LastPlay], retell: Retell
) -> Iterator[Change]:
    """`past` has the recent lines, oldest first."""
    words = Contrast(hearing, _played(t, past))
    if words.looks_back or words.says(*_STARTING, "unblocked", "undefended"):
        yield from _Corrector(t, words, past, retell).changes()


def _name_of(text: str) -> str:
    return text.partition(" @")[0].partition(" (")[0]


def _cards(said: Declaration) -> list[str]:
    return [*said.objects, *(text for each in said.clauses for text in each.objects)]


def _played(t: Table, past: Sequence[LastPlay]) -> set[str]:
    """The names of the cards in the lines of play."""
    texts = (text for each in past if each.said.verb != "set" for text in _cards(each.said))
    return {*map(_name_of, texts)} & {each.name for each in t.state.definitions.values()}


def _with_card(said: Declaration, old: str, *new: str) -> Declaration:
    def put(texts: tuple[str, ...]) -> tuple[str, ...]:
        at = texts.index(old) if old in texts else None
        return texts if at is None else (*texts[:at], *new, *texts[at + 1 :])

    clauses = tuple(replace(each, objects=put(each.objects)) for each in said.clauses)
    return replace(said, objects=put(said.objects), clauses=clauses)


class _Corrector:
    def __init__(self, t: Table, words: Contrast, past: Sequence[LastPlay], retell: Retell) -> None:
        self.t, self.words, self.past, self.retell = t, words, past, retell
        recorded = _played(t, past)
        self.old = [each for each in words.names if not recorded.isdisjoint(each.cards)]
        self.new = [each for each in words.names if each not in self.old]
        self.attacks = self._attacks()
        self.meant, self.pointer = self._pointed_at(self.attacks)

    def changes(self) -> Iterator[Change]:
        words, attacks = self.words, {_name_of(e.said.objects[0]) for e in self.attacks}
        others = [each for each in self.old if attacks.isdisjoint(each.cards)]
        is_added = self.pointer and self.new and not (words.wrong or words.is_denial)
        if "before" in words.stems and self.pointer:
            told = words.told(range(words.stems.index("before")), "also")
            for line in self.meant:
                yield from (
                    Change("insert", line.number, e) for e in self.retell(line.number, told)
                )
        elif words.says(*_PITCHING):
            yield from self._paid()
        elif others and not (self.pointer and words.says(*_BLOCKING)):
            yield from self._other_card(others[0])
        elif words.says(*_BLOCKING):
            for attack in self.meant:
                yield from self._blocked(attack)
        elif is_added and words.says("on", "against", "response", "add"):
            for attack in self.meant:
                yield from [*self._reacted(attack)] or self._blocked(attack)
        elif self.pointer or words.says("attack"):
            yield from self._other_card(self.old[0] if self.old and words.wrong else None)
        elif not words.names:
            yield from self._other_life()

    def _is_more(self) -> bool:
        places = [each for each in self.words.right if each not in self.pointer]
        return bool(self.words.among(places, *_ADDING))

    def _is_attack(self, said: Declaration) -> bool:
        card = said.objects and self.t.state.definitions.get(said.objects[0].partition(" @")[0])
        has_power = card and said.verb in ("play", "use") and card_of(card).power is not None
        return said.verb == "attack" or bool(has_power)

    def _attacks(self) -> list[LastPlay]:
        """Those of the latest turn that had any."""
        found: list[LastPlay] = []
        for each in reversed(self.past):
            if each.said.verb == "end" and found:
                break
            if self._is_attack(each.said):
                found.insert(0, each)
        return found

    def _pointed_at(self, lines: list[LastPlay]) -> tuple[list[LastPlay], list[int]]:
        """The lines that may be meant, and the places of the words that say which."""
        words, pointer = self.words, list[int]()
        for name in self.old:
            is_means = "with" in words.stems[max(0, name.places[0] - 3) : name.places[0]]
            named = [e for e in lines if _name_of(e.said.objects[0]) in name.cards]
            if named and not (is_means and words.says(*_BLOCKING)):
                lines, pointer = named, [*name.places]
                break
        for at in words.right:
            stem, after = words.stems[at], words.hearing.after(at)
            if stem in _PLACES and (after in _PLACED or at + 1 in pointer):
                return lines[_PLACES[stem] :][:1], [*pointer, at, *[at + 1] * (after == "one")]
            if stem == "link" and after and words.stems[at + 1].isdigit():
                return lines[max(int(words.stems[at + 1]) - 1, 0) :][:1], [*pointer, at, at + 1]
        return lines[-_MOST_ALIKE:] if pointer else lines[-1:], pointer

    def _link(self, attack: LastPlay) -> tuple[list[LastPlay], Sequence[LastPlay]]:
        """The blocks and reactions of an attack, and all the lines after it."""
        since = self.past[self.past.index(attack) + 1 :]
        is_of_it = ("defend", "play", "use", "react", "choose")
        link = takewhile(lambda e: e.said.verb in is_of_it and not self._is_attack(e.said), since)
        return [*link], since

    def _blocked(self, attack: LastPlay) -> Iterator[Change]:
        words, (link, since) = self.words, self._link(attack)
        declared = next((each for each in link if each.said.verb == "defend"), None)
        rest = words.told([e for e in words.right if e not in self.pointer], *_IDLE)
        is_none = words.is_denial or words.says("unblocked", "undefended")
        if not (at := declared or next(iter(since), None)) or not (rest or is_none):
            return
        told = "no blocks" if is_none else f"blocks {'with ' * bool(self.new)}{rest}"
        for said in self.retell(at.number, told.replace("with with", "with")):
            if said.verb == "defend":
                earlier = at.said.objects if declared and self._is_more() else ()
                said = replace(said, objects=(*earlier, *said.objects))
                yield Change("amend" if declared else "insert", at.number, said)

    def _reacted(self, attack: LastPlay) -> Iterator[Change]:
        link, since = self._link(attack)
        card = self.words.typed(self.new[0])
        for at in since[len(link) :][:1]:
            told = " ".join(("reacts with", *self.words.among(self.words.right, *COLOURS), card))
            found = [e for seat in self.t.seats for e in self.retell(at.number, f"{seat} {told}")]
            for said in (each for each in found if each.verb == "play"):
                timing = spoken_names.written(self.t, said.objects[0]).timing
                if timing != ("defense", "attack")[said.actor != attack.said.actor] + " reaction":
                    yield Change("insert", at.number, said)

    def _paid(self) -> Iterator[Change]:
        words = self.words
        played = [each for each in self.past if each.said.verb in ("play", "use")]
        meant, pointer = (self.meant, self.pointer) if self.pointer else self._pointed_at(played)
        if not pointer:  # Without a word of contrast, it is a pitch for the last play.
            is_other = words.wrong or words.is_denial or words.says("be")
            meant = [each for each in played if is_other and each.said.has("pitch")][-1:]
        rest = words.told([e for e in words.right if e not in pointer], *_IDLE, "for", "with")
        for number, old in meant:
            others = tuple(each for each in old.clauses if each.name != "pitch")
            if words.is_denial:
                yield Change("amend", number, replace(old, clauses=others))
                continue
            earlier = old.clause("pitch") if self._is_more() else ()
            for said in self.retell(
                number, f"{old.actor} {old.verb}s {old.objects[0]}, pitching {rest}"
            ):
                pitch = Clause("pitch", (*earlier, *said.clause("pitch")))
                yield Change("amend", number, replace(old, clauses=(pitch, *others)))

    def _other_card(self, name: Name | None) -> Iterator[Change]:
        """A card was another card, colour or number, or was never there."""
        words = self.words
        if name:
            lines = [(e, c) for e in self.past for c in _cards(e.said) if _name_of(c) in name.cards]
        else:
            lines = [(each, each.said.objects[0]) for each in self.meant]
        colours = words.among(words.right, *COLOURS)
        numbers = words.among([each for each in words.right if each not in self.pointer])
        is_changed = words.is_correction or words.says("be", "make")
        for (number, said), text in lines[-_MOST_ALIKE:]:
            if (self.new or colours) and is_changed:
                title = self.new[-1].cards[0] if self.new else _name_of(text)
                for card in spoken_names.printings(self.t, title):
                    if card.variant in colours or not (colours and card.variant):
                        yield Change("amend", number, _with_card(said, text, card.key))
            elif numbers and (text.isdigit() or said.verb == "defend"):
                yield Change("amend", number, _with_card(said, text, numbers[-1]))
            elif words.is_denial and not (self.new or words.says("reaction", "react")):
                is_whole = said.objects == (text,) and said.verb != "defend"
                yield (
                    Change("strike", number)
                    if is_whole
                    else Change("amend", number, _with_card(said, text))
                )

    def _other_life(self) -> Iterator[Change]:
        """A hero began on another total, or the table showed another."""
        words, seats = self.words, self.words.hearing.seats_named()
        right, wrong = words.among(words.right), words.among(words.wrong)
        is_start = words.says(*_STARTING)
        if len(right) != 1 or not (wrong or is_start or (seats and words.has_typed("was", "had"))):
            return
        unstated = {*seats}
        for number, said in (each for each in self.past if each.said.verb in ("set", "see")):
            seat, value, life = (*said.objects[0].split(), "")[:3]
            if value == "life" and (seat in seats or not seats):
                unstated -= {seat} if said.verb == "set" else set()
                if life in wrong if wrong else said.verb == "set":
                    yield Change(
                        "amend", number, replace(said, objects=(f"{seat} life {right[0]}",))
                    )
        for seat in unstated if is_start else ():
            yield Change("insert", "start", Declaration("", "set", (f"{seat} life {right[0]}",)))
