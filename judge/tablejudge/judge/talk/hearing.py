"""Everything that each word of a breath may be: a word of the grammar, a number or a name."""

import re
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from tablejudge.judge.talk import words as english
from tablejudge.judge.talk.breath import ASKING, HELPING, JOINTS, Breath, forms
from tablejudge.judge.talk.card_words import find_card
from tablejudge.judge.talk.grammar import Grammar, Lattice, Phrase, Span
from tablejudge.judge.talk.names import How, Match, Names, likeness

_LONGEST_NAME = 8
_LIKE_A_SEAT, _FEW = 75, 3
_WIDEST_GAP = 4.3
_DETERMINERS = frozenset(("a", "an", "the", "that", "this", "what", "another", "some", "of"))
_OPENERS = (*JOINTS, "ok", "okay", "wait", "sorry", "judge", "hey", "now")
_ASKED_OF = ("i", "you", "he", "she", "we", "they", "there", "anything", "anyone", "anybody")
_ASKED_ABOUT = ("it", "that", "this", "the", "my", "his", "her", "your", "their", "everything")
_AFTER_A_STATEMENT = ("a", "an", "happened", "happens", "i", "we", "he", "she")
_ASSENT = re.compile(r"(?i)\? *(\w+,? ){0,3}(do (that|it|this)|will)\W*$")
OWNING = ("a", "the", "my", "his", "her", "their")
_BEFORE_A_PRONOUN = ("this", "that", "another", "other")
_PLACES = ("first", "second", "third", "fourth", "last", "next", "final")
_BEFORE_A_NUMBER = ("for", "at", "to", "by", "plus", "remaining")


@lru_cache(maxsize=4096)
def _most_alike(text: str, names: frozenset[str]) -> float:
    near = (each for each in names if len(text) < 2 * len(each) < 4 * len(text))
    return max((likeness(text, each) for each in near), default=0)


class Company(NamedTuple):
    """Who and what a breath may name."""

    cards: Sequence[Names]
    seats: Mapping[str, set[str]]
    """The folded names by which each seat goes."""
    is_likely: Callable[[str], bool]
    """Whether a card may be in this match."""
    text_of: Callable[[str], frozenset[str]]
    seen: Container[str]
    """The names of the cards that are in this match."""
    too_early: Container[str]
    """The kinds of play that answer another, which this table has not had."""


class Hearing(Breath):
    def __init__(self, text: str, grammar: Grammar, company: Company) -> None:
        super().__init__(text, grammar)
        self.cards, self.seats, self.is_likely, self.text_of, self.seen, self.too_early = company
        self._seat_names = frozenset(name for each in self.seats.values() for name in each)
        self.lattice: Lattice = [{} for _ in range(len(self.words) + 1)]
        self.plain = [bool(forms(grammar, each.text)) for each in self.words]
        self.unknown = set(range(len(self.words)))
        """The places of the words that are no word of the grammar, number or whole name."""
        self.named: set[int] = set()
        """The places of the words in a likely card's whole name, if it has several."""
        self.is_heard = False
        """Whether the lattice also has what the words may have been."""
        self._look_up()

    def seats_named(self) -> dict[str, int]:
        names = (e.phrases[0] for here in self.lattice for e in here.get("SEAT", ()) if e.cost == 0)
        return {seat.name: each.start for each in [*names][::-1] for seat in each.matches}

    def as_written(self) -> Lattice:
        return self.skipping({})

    def _look_up(self) -> None:
        for at, word in enumerate(self.words):
            self.add("WORD", at, at + 1, 0.05 if self.everyday[at] else 1.5, self.stem(at))
            if self.is_given_up(at):
                continue
            for form in sorted(forms(self.grammar, word.text)):
                # In "A blocks" the capital is a seat, though it could be the article.
                seat = self.typed(at, at + 1) == "A" and self._is_before_verb(at + 1)
                self.add("word", at, at + 1, 0.02 * (form != word.text) + 1.2 * seat, form)
            before = self.words[at - 1].text if at and not word.pause else ""
            is_pronoun = word.text == "one" and (
                before in _BEFORE_A_PRONOUN
                or (before in _PLACES and self.after(at) in ("was", "is", "s"))
                or (
                    at > 1
                    and self.words[at - 2].text == "the"
                    and (self.is_last(at) or before in _PLACES)
                    and before not in _BEFORE_A_NUMBER
                )
            )
            if forms(self.grammar, before) & self.grammar.words_of("_weighty") and (
                run_on := re.fullmatch("4([1-9])", word.text)
            ):
                # Dictation writes "attacks for six" as "attacks 46".
                self.add("NUMBER", at, at + 1, 0, run_on[1], misheard=True)
            if word.text == "four" and self.after(at) and self.stem(at + 1).isdigit():
                # Dictation writes "blocks for six" as "blocks four six".
                self.add("word", at, at + 1, 0, "for", misheard=True)
            for number, end in () if is_pronoun else english.numbers(self.words, at):
                self.add("NUMBER", at, end, 0, str(number))
                self.plain[at] = True
            for end, text in self.runs(at, _LONGEST_NAME):
                self._find_seat(at, end, text)
                find_card(self, at, end, text)
        self.unknown -= {at for at, plain in enumerate(self.plain) if plain}
        self._keep_names_whole()
        for at, here in enumerate(self.lattice[:-1]):
            if not (at in self.weighty or "SEAT" in here or self.is_name(at)):
                self.add("IDLE", at, at + 1, 0.1, self.stem(at))

    def _keep_names_whole(self) -> None:
        """ "Lava Burst" is one card, though each of its words is a part of others."""
        names = [e.phrases[0] for here in self.lattice for e in here.get("CARD", ())]
        for whole in (each for each in names if each.matches[0].how is How.WHOLE):
            is_sure = self.is_likely(whole.matches[0].name) and not whole.typed.count(",")
            if is_sure and whole.end - whole.start > 1:
                self.named.update(range(whole.start, whole.end))
            for here in self.lattice[whole.start : whole.end]:
                kept = [
                    each
                    for each in here.pop("CARD", ())
                    if each.end > whole.end
                    or each.phrases[0] is whole
                    or (each.phrases[0].matches[0].how is How.WHOLE and not is_sure)
                ]
                here.update({"CARD": kept} if kept else {})

    @cached_property
    def weighty(self) -> set[int]:
        """The places of the words that could change what is recorded."""
        found, listed = set(), self.grammar.words_of("_weighty")
        for at, word in enumerate(self.words):
            before = [each.text for each in self.words[max(0, at - 2) : at] if not word.pause]
            # In "what a block" the word is a noun, and tells of no block.
            noun = word.text in listed and not _DETERMINERS.isdisjoint(before)
            noun = noun and word.text in self.grammar.words_of("_nouns")
            noun |= word.text == "can" and bool(_ASSENT.search(self.text))
            if not noun and not listed.isdisjoint(forms(self.grammar, word.text)):
                found.add(at)
            is_pronoun = word.text == "one" and before and before[-1] not in _BEFORE_A_NUMBER
            if english.numbers(self.words, at) and not is_pronoun:
                found.add(at)
            is_another_time = word.text in ("turn", "game", "round") and before[-1:] in (
                ["last"],
                ["next"],
            )
            if is_another_time or self.is_given_up(at):
                found.add(at)
            for end, _, (name,) in self.lattice[at].get("CARD", ()):
                # A sentence begins with a capital anyway, but no ordinary word stands alone there.
                begins = not at or word.pause >= english.FULL_STOP
                alone = self.is_last(at) and not self.plain[at]
                capital = name.typed[0].isupper() and (alone or not begins)
                sure = min(each.how for each in name.matches) <= How.NICKNAME
                few = 0 < sum(self.is_likely(e.name) for e in name.matches[:9]) < _FEW
                is_apart = alone and not self.before(at)
                capital |= few and self.is_name(at) and (is_apart or name.typed[0].isupper())
                if (capital and not name.misheard) or (sure and not all(self.plain[at:end])):
                    found.update(range(at, end))
        return found

    def is_name(self, at: int) -> bool:
        """Whether a card's name may begin at a word that is no ordinary one."""
        return "CARD" in self.lattice[at] and not self.everyday[at]

    def is_particular(self, at: int) -> bool:
        """Whether a word is a number, a colour or a part of a card's name."""
        stem = self.stem(at)
        return at in self.weighty and (
            stem in self.grammar.words_of("colour") or stem not in self.grammar.words_of("_weighty")
        )

    @cached_property
    def questions(self) -> set[int]:
        """The places of the words that ask, as "did he block" does, and so tell of no play."""
        found: set[int] = set()
        for clause in () if _ASSENT.search(self.text) else self.clauses():
            at = next((e for e in clause if self.words[e].text not in _OPENERS), clause[-1])
            if at + 1 not in clause or not self.is_last(clause[-1]):
                continue
            first, second = self.stem(at), self.words[at + 1].text
            marked = self.words[clause[-1]].text == "?"
            is_turned = second in _ASKED_OF or "SEAT" in self.lattice[at + 1]
            # "And has the Snatch" has lost its subject, and asks nothing.
            leads = first != "have" and self.words[at - 1].text != "and"
            is_turned |= leads and second in _ASKED_ABOUT and (first != "be" or not at or marked)
            is_turned |= marked and not at
            if first == "if":  # "If I don't block, how much do I take" only supposes.
                stops = (
                    n
                    for n in range(at + 1, len(self.words))
                    if self.words[n].pause >= english.FULL_STOP
                )
                rest = range(at, next(stops, len(self.words)))
                found.update(
                    rest if any(self.words[n].text in ("how", "what") for n in rest) else ()
                )
            is_open = (
                marked
                or (first == "why" and not at)
                or ((first not in ("which", "who") or not at) and second not in _AFTER_A_STATEMENT)
            )
            if (first in ASKING and is_open) or (first in HELPING and is_turned):
                found.update(range(at, clause.stop))
        return found

    def add(
        self,
        kind: str,
        at: int,
        end: int,
        cost: float,
        value: str = "",
        matches: Sequence[Match] = (),
        *,
        misheard: bool = False,
    ) -> None:
        phrase = Phrase(kind, at, end, (), value, self.typed(at, end), (*matches,), misheard)
        symbol = value if kind == "word" else kind
        self.lattice[at].setdefault(symbol, []).append(Span(end, cost, (phrase,)))

    def runs(self, at: int, most: int) -> Iterator[tuple[int, str]]:
        text = ""
        for end, word in enumerate(self.words[at : at + most], at + 1):
            text += word.spelled
            yield end, text

    def _is_before_verb(self, at: int) -> bool:
        return any(
            e.text.endswith("s") and not e.text.endswith("ss") for e in self.words[at : at + 1]
        )

    def _find_seat(self, at: int, end: int, text: str) -> None:
        if end - at > 1 and self._seat_names.isdisjoint((text, text[:-1])):
            return
        seats = [
            seat
            for seat, names in self.seats.items()
            if not names.isdisjoint((text, text[:-1] * (len(text) > 3 and text[-1] == "s")))
        ]
        is_label = self.after(at).isdigit() and not self.is_in("_weighty", at)
        if not seats and end - at == 1 and len(text) > 2 and (not self.plain[at] or is_label):
            # Players cut a long name short, as in "Dori".
            short = (e for e, names in self.seats.items() if any(n.startswith(text) for n in names))
            whole = (e for names in self.cards for e in names.written(text) if e.how is How.WHOLE)
            seats = [] if (seats := list(short)) and any(whole) else seats  # "Gold" is no Goldmane.
        usual = english.HOMOPHONES.get(text, "") * self.text.islower()
        if (
            len(usual) > 1
            and usual in self._seat_names
            and not (seats or self.before(at) in OWNING)
        ):
            heard = [Match(e, How.SOUND) for e, names in self.seats.items() if usual in names]
            self.add("SEAT", at, end, 0.02, matches=heard, misheard=True)
        if seats:
            # A seat called A is written as a capital, and "a" is more likely the article.
            article = self.typed(at, end) == "a"
            if not article or not at or self._is_before_verb(end):
                self.add(
                    "SEAT", at, end, 0.7 * article, matches=[Match(e, How.WHOLE) for e in seats]
                )
                self.unknown -= set(range(at, end))

    def is_like_a_seat(self, text: str, least: float = 0) -> bool:
        return _most_alike(text, self._seat_names) >= max(least, _LIKE_A_SEAT)

    def is_name_due(self, at: int) -> bool:
        before = [
            self.stem(e) for e in range(max(0, at - 2), at) if self.words[e].text not in OWNING
        ]
        return not before or before[-1] in ("with", "and", *self.grammar.words_of("_weighty"))

    def skipping(self, idle: Mapping[int, float]) -> Lattice:
        """A word such as "just" may come anywhere, so what follows it may also begin at it."""
        lattice = [dict(each) for each in self.lattice]
        for at in reversed(range(len(self.words))):
            if self.is_noise(at) or at in idle:
                cost = 0.2 if self.is_noise(at) else idle[at]
                if self.words[at].text == "then":  # It more often begins the next play.
                    cost += 1 if self.before(at) == "and" and self.before(at - 1) else 2
                for symbol, spans in lattice[at + 1].items():
                    near = (each for each in spans if each.cost + cost < _WIDEST_GAP)
                    if later := [Span(e.end, e.cost + cost, e.phrases) for e in near]:
                        lattice[at][symbol] = [*lattice[at].get(symbol, ()), *later]
        for at, here in enumerate(lattice):
            if at < len(self.words) and not self.words[at].pause:
                here["^"] = [Span(at, 0, ())]
            if not at or "^" not in here:
                here["$"] = [Span(at, 0, ())]
        return lattice
