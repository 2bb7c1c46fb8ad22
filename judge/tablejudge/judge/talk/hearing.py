"""Everything that each word of a breath may be: a word of the grammar, a number or a name."""

import re
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from importlib.resources import files

from rapidfuzz import fuzz, process

from tablejudge.judge.kernel.names import fold
from tablejudge.judge.talk import words as english
from tablejudge.judge.talk.grammar import Grammar, Lattice, Phrase, Span
from tablejudge.judge.talk.names import How, Match, Names, likeness

_LONGEST_NAME = 8
_LONGEST_MISHEARD = 5
_COST = {How.WHOLE: 0, How.NICKNAME: 0.05, How.INITIALS: 0.3, How.PART: 0.4, How.SOUND: 0.8}
_SEAT_LIKENESS, _SEAT_LEAD = 52, 10
_WORD_LIKENESS = 80
_SHORT_NAME, _SHORT_LIKENESS, _LONG_LIKENESS = 9, 80, 71
"""A short word is like some card by chance, so it must be more like it than a long one."""
_PLAIN_LIKENESS = 80
"""Ordinary words, such as "head jam", are a name only if they are very like it."""
LEAVING_OUT = 1.9
_JOINTS = ("and", "but", "so", "then", "because", "since", "cause", "cuz", "as", "before")
_DETERMINERS = frozenset(("a", "an", "the", "that", "this", "what", "another", "some", "of"))
_EVERYDAY = frozenset(
    re.sub("#.*", "", (files(__package__) / "everyday.words").read_text("utf-8")).split()
)
ASKING = ("what", "how", "why", "whose", "which", "where", "who")
_OPENERS = (*_JOINTS, "ok", "okay", "wait", "sorry", "judge", "hey", "now")
HELPING = frozenset(("be", "do", "have", "can", "could", "will", "would", "should", "may"))
_ASKED_OF = ("i", "you", "he", "she", "we", "they", "there", "anything", "anyone", "anybody")
_ASKED_ABOUT = ("it", "that", "this", "the", "my", "his", "her", "your", "their", "everything")
_AFTER_A_STATEMENT = ("a", "an", "happened", "happens", "i", "we", "he", "she")
_ASSENT = re.compile(r"(?i)\? *(\w+,? ){0,3}(do (that|it|this)|will)\W*$")
_OWNING = ("a", "the", "my", "his", "her", "their")
_BEFORE_A_PRONOUN = ("this", "that", "another", "other")
_BEFORE_A_NUMBER = ("for", "at", "to", "by", "plus")


@lru_cache(maxsize=8192)
def _forms(grammar: Grammar, word: str) -> frozenset[str]:
    return frozenset(english.stems(word) & grammar.vocabulary)


@lru_cache(maxsize=8192)
def _is_everyday(word: str) -> bool:
    return not _EVERYDAY.isdisjoint(english.stems(word))


class Hearing:
    """`seats` gives the folded names by which each seat goes. `is_likely` says whether a card may
    be in this match, and `seen` has the names of those that are."""

    def __init__(
        self,
        text: str,
        grammar: Grammar,
        cards: Sequence[Names],
        seats: Mapping[str, set[str]],
        is_likely: Callable[[str], bool],
        seen: Container[str],
    ) -> None:
        self._is_likely, self._seen = is_likely, seen
        self.text, self.words = text, english.split(text)
        self._grammar, self._cards, self._seats = grammar, cards, seats
        self._lattice: Lattice = [{} for _ in range(len(self.words) + 1)]
        self._plain = [bool(_forms(grammar, each.text)) for each in self.words]
        self.everyday = [
            e or _is_everyday(w.text) for e, w in zip(self._plain, self.words, strict=True)
        ]
        self.unknown = set(range(len(self.words)))
        """The places of the words that are no word of the grammar, number or whole name."""
        self._look_up()

    def typed(self, start: int, end: int) -> str:
        return self.text[self.words[start].start : self.words[end - 1].end]

    def as_written(self) -> Lattice:
        return self._skipping(set())

    def _look_up(self) -> None:
        for at, word in enumerate(self.words):
            self._add("WORD", at, at + 1, 0.05 if self.everyday[at] else 1.5, self.stem(at))
            if self._is_given_up(at):
                continue
            for form in sorted(_forms(self._grammar, word.text)):
                # In "A blocks" the capital is a seat, though it could be the article.
                seat = self.typed(at, at + 1) == "A" and self._is_before_verb(at + 1)
                self._add("word", at, at + 1, 0.02 * (form != word.text) + 1.2 * seat, form)
            before = self.words[at - 1].text if at and not word.pause else ""
            is_pronoun = word.text == "one" and (
                before in _BEFORE_A_PRONOUN
                or (
                    at > 1
                    and self.words[at - 2].text == "the"
                    and self.is_last(at)
                    and before not in _BEFORE_A_NUMBER
                )
            )
            if _forms(self._grammar, before) & self._grammar.words_of("_weighty") and (
                run_on := re.fullmatch("4([1-9])", word.text)
            ):
                # Dictation writes "attacks for six" as "attacks 46".
                self._add("NUMBER", at, at + 1, 0, run_on[1], misheard=True)
            for number, end in () if is_pronoun else english.numbers(self.words, at):
                self._add("NUMBER", at, end, 0, str(number))
                self._plain[at] = True
            for end, text in self._runs(at, _LONGEST_NAME):
                self._find_seat(at, end, text)
                self._find_card(at, end, text)
        self.unknown -= {at for at, plain in enumerate(self._plain) if plain}
        self._keep_names_whole()

    def _keep_names_whole(self) -> None:
        """ "Lava Burst" is one card, though each of its words is a part of others."""
        names = [e.phrases[0] for here in self._lattice for e in here.get("CARD", ())]
        for whole in (each for each in names if each.matches[0].how is How.WHOLE):
            for here in self._lattice[whole.start : whole.end]:
                kept = [
                    each
                    for each in here.pop("CARD", ())
                    if each.end > whole.end or each.phrases[0].matches[0].how is How.WHOLE
                ]
                here.update({"CARD": kept} if kept else {})

    def as_heard(self) -> Lattice:
        """Add what the words may have been, if dictation or a thumb got them wrong."""
        weighty = self.weighty
        for at, word in enumerate(self.words):
            # An ordinary word is taken for another only beside a word that tells of a play.
            beside = (e for e in (at - 2, at - 1, at + 1) if e in weighty and not self.is_hedge(e))
            is_suspect = at in self.unknown or next(beside, None) is not None
            for form in self._like(word.text, known=self.everyday[at]) if is_suspect else ():
                usual = at in self.unknown and english.HOMOPHONES.get(word.text) == form
                self._add("word", at, at + 1, 0.3 if usual else 1.2, form, misheard=True)
            after_for = at and self.words[at - 1].text in ("for", "four") and not word.pause
            counts = any(e.text.endswith("s") for e in self.words[at + 1 : at + 2])
            is_due = after_for or (at - 1 in weighty and (self.is_last(at) or counts))
            if is_due and (number := english.NUMBER_HOMOPHONES.get(word.text)):
                self._add("NUMBER", at, at + 1, 1.5, str(number), misheard=True)
            self._hear_names(at)
        return self._skipping({at for at in self.unknown if at not in weighty})

    def _hear_names(self, at: int) -> None:
        """Everyday words are a misheard name only where one is due."""
        is_due = self._is_name_due(at)
        for end, text in self._runs(at, _LONGEST_MISHEARD):
            if end - at > 2 and self.words[end - 1].pause:
                break
            unknown = self.unknown.intersection(range(at, end))
            is_strange = not all(self.everyday[each] for each in unknown)
            if is_strange or (unknown and at and is_due):
                self._hear_card(at, end, text)
            elif (
                is_due
                and 1 < end - at < 5
                and (unknown or (at and "CARD" not in self._lattice[at]))
            ):
                self._hear_card(at, end, text, _PLAIN_LIKENESS)
            if is_strange or (unknown and (end - at > 1 or end in self.weighty)):
                self._hear_seat(at, end, text)

    @cached_property
    def weighty(self) -> set[int]:
        """The places of the words that could change what is recorded."""
        found, listed = set(), self._grammar.words_of("_weighty")
        for at, word in enumerate(self.words):
            before = [each.text for each in self.words[max(0, at - 2) : at] if not word.pause]
            # In "what a block" the word is a noun, and tells of no block.
            noun = word.text in listed and not _DETERMINERS.isdisjoint(before)
            noun = noun and word.text in self._grammar.words_of("_nouns")
            noun |= word.text == "can" and bool(_ASSENT.search(self.text))
            if not noun and not listed.isdisjoint(_forms(self._grammar, word.text)):
                found.add(at)
            is_pronoun = word.text == "one" and before and before[-1] not in _BEFORE_A_NUMBER
            if english.numbers(self.words, at) and not is_pronoun:
                found.add(at)
            is_another_time = word.text in ("turn", "game", "round") and before[-1:] in (
                ["last"],
                ["next"],
            )
            if is_another_time or self._is_given_up(at):
                found.add(at)
            for end, _, (name,) in self._lattice[at].get("CARD", ()):
                # A sentence begins with a capital anyway, but no ordinary word stands alone there.
                begins = not at or word.pause >= english.FULL_STOP
                alone = self.is_last(at) and not self._plain[at]
                capital = name.typed[0].isupper() and (alone or not begins)
                sure = min(each.how for each in name.matches) <= How.NICKNAME
                if (capital and not name.misheard) or (sure and not all(self._plain[at:end])):
                    found.update(range(at, end))
        return found

    def stem(self, at: int) -> str:
        """A word in the grammar's form, or a number in digits."""
        if found := english.numbers(self.words, at):
            return str(found[0][0])
        word = self.words[at].text
        forms = _forms(self._grammar, word) or english.stems(word) & _EVERYDAY
        return min(forms & HELPING or forms, key=lambda e: (len(e), e), default=word)

    def is_noise(self, at: int) -> bool:
        return self.words[at].text in self._grammar.words_of("_noise")

    def is_last(self, at: int) -> bool:
        """Whether a word ends its clause."""
        return at + 1 >= len(self.words) or bool(self.words[at + 1].pause)

    def ends_clause(self, at: int) -> bool:
        return self.is_last(at) or self.words[at].text in _JOINTS

    def is_particular(self, at: int) -> bool:
        """Whether a word is a number, a colour or a part of a card's name."""
        stem = self.stem(at)
        return at in self.weighty and (
            stem in self._grammar.words_of("colour")
            or stem not in self._grammar.words_of("_weighty")
        )

    def is_hedge(self, at: int) -> bool:
        return not self._grammar.words_of("_hedge").isdisjoint(
            _forms(self._grammar, self.words[at].text)
        )

    def suppositions(self) -> Iterator[range]:
        """The rest of a sentence from a later "if" on, or a plan that was given up."""
        stops = [at for at, word in enumerate(self.words) if word.pause >= english.FULL_STOP]
        marks = [at + 1 for at, word in enumerate(self.words) if word.text == "?"]
        for at, word in enumerate(self.words[1:], 1):
            end = min(each for each in (*stops, *marks, len(self.words)) if each > at)
            is_question = word.pause and end in marks and word.text in ("any", "you")
            if is_question or (word.text == "if" and word.pause):
                yield range(at, end)
            if self._is_given_up(at):
                buts = (n for n in range(at, end) if self.words[n].text == "but")
                yield from (range(at - 1, each) for each in buts)

    def _is_given_up(self, at: int) -> bool:
        """ "Was going to" tells of something that may never have been done."""
        words = [each.text for each in self.words[max(0, at - 1) : at + 1]]
        was = words[0] in ("was", "were") and words[-1] in ("going", "gonna", "about")
        return was or words[-1] == "wanted"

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
            is_turned = second in _ASKED_OF or "SEAT" in self._lattice[at + 1]
            # "And has the Snatch" has lost its subject, and asks nothing.
            leads = first != "have" and self.words[at - 1].text != "and"
            is_turned |= (
                leads and second in _ASKED_ABOUT and (first != "be" or not clause.start or marked)
            )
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
            is_open = marked or (
                (first not in ("which", "who") or not at) and second not in _AFTER_A_STATEMENT
            )
            if (first in ASKING and is_open) or (first in HELPING and is_turned):
                found.update(range(at, clause.stop))
        return found

    def clauses(self) -> Iterator[range]:
        """The runs of words between punctuation, or between words such as "and"."""
        stops = [at for at, word in enumerate(self.words) if word.pause and at] + [len(self.words)]
        joints = [at for at, word in enumerate(self.words) if word.text in _JOINTS]
        for start in {0, *stops[:-1], *joints}:
            end = next(each for each in stops if each > start)
            yield from (range(start, at) for at in (*joints, end) if start < at <= end)

    def _add(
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
        self._lattice[at].setdefault(symbol, []).append(Span(end, cost, (phrase,)))

    def _runs(self, at: int, most: int) -> Iterator[tuple[int, str]]:
        text = ""
        for end, word in enumerate(self.words[at : at + most], at + 1):
            text += word.spelled
            yield end, text

    def _is_before_verb(self, at: int) -> bool:
        return any(
            e.text.endswith("s") and not e.text.endswith("ss") for e in self.words[at : at + 1]
        )

    def _find_seat(self, at: int, end: int, text: str) -> None:
        seats = [
            seat
            for seat, names in self._seats.items()
            if not names.isdisjoint((text, text[:-1] * (len(text) > 3 and text[-1] == "s")))
        ]
        if not seats and end - at == 1 and len(text) > 2 and not self._plain[at]:
            # Players cut a long name short, as in "Dori".
            short = (
                e for e, names in self._seats.items() if any(n.startswith(text) for n in names)
            )
            seats = list(short)
        if seats:
            # A seat called A is written as a capital, and "a" is more likely the article.
            article = self.typed(at, end) == "a"
            if not article or not at or self._is_before_verb(end):
                self._add(
                    "SEAT", at, end, 0.7 * article, matches=[Match(e, How.WHOLE) for e in seats]
                )
                self.unknown -= set(range(at, end))

    def _is_like_a_seat(self, text: str) -> bool:
        names = (name for each in self._seats.values() for name in each)
        return any(likeness(text, name) >= _WORD_LIKENESS - 5 for name in names)

    def _find_card(self, at: int, end: int, text: str) -> None:
        found = [match for names in self._cards for match in names.written(text)]
        if not found:
            return
        if all(self._plain[at:end]) or "SEAT" in self._lattice[at]:
            # Ordinary words, and a hero's name, are a card only when they are all of its name.
            sure = [each for each in found if each.how <= How.NICKNAME]
            longer = end - at > 1 and not all(self._plain[at:end])
            sure = [each for each in sure if each.how is How.WHOLE or "," not in each.name]
            found = sure or [each for each in found if longer and each.how is How.PART]
        elif not all(self.everyday[at:end]):
            # "My potion" is as sure as a nickname once the potion is on the table.
            found = [
                e._replace(how=How.NICKNAME) if e.how is How.PART and e.name in self._seen else e
                for e in found
            ]
            found.sort(key=lambda each: each.how)
        if (
            all(self.everyday[at:end])
            and self.typed(at, end).islower()
            and not self._is_name_due(at)
        ):
            if self._is_common_noun(at, end):
                return
            found = [each for each in found if each.how <= How.NICKNAME]
        if found and self._is_like_a_seat(text):
            # A demi-hero's name begins as its hero's does.
            titled = "SEAT" in self._lattice[at]
            found = [
                e
                for e in found
                if e.how is How.WHOLE or (e.how is How.NICKNAME and not (titled and "," in e.name))
            ]
        spelt_out = end - at == 1 or all(len(each.text) == 1 for each in self.words[at:end])
        spelt_out = (
            spelt_out
            and self.words[at].text != "i"
            and not (
                end - at == 1
                and self.typed(at, end).istitle()
                and self.typed(at, end)[1:].islower()
            )
        )
        # In lower case, letters that can be said as a word are more likely one.
        is_a_word = len(text) < 3 or (end - at == 1 and not set(text).isdisjoint("aeiou"))
        if not spelt_out or (is_a_word and self.typed(at, end).islower()):
            found = [each for each in found if each.how is not How.INITIALS]
        if found:
            how, likely = min(e.how for e in found), [e for e in found if self._is_likely(e.name)]
            vague = how is How.PART and end - at == 1 and len(likely) > 3
            cost = (
                _COST[how]
                + 0.8 * vague
                + 0.8 * (not likely and (how > How.NICKNAME or all(self.everyday[at:end])))
            )
            if all(self.everyday[at:end]):
                # "Swing big" is the card where somebody may have it.
                is_name = likely and how is How.WHOLE and end - at > 1
                cost += -0.5 - self.typed(end - 1, end).istitle() if is_name else 0.3
            cost += LEAVING_OUT * (how is How.PART and self._is_common_noun(at, end))
            self._add("CARD", at, end, cost, matches=found)
            if how <= How.NICKNAME and text not in english.HOMOPHONES:
                self.unknown -= set(range(at, end))

    def _is_name_due(self, at: int) -> bool:
        before = [
            self.stem(e) for e in range(max(0, at - 2), at) if self.words[e].text not in _OWNING
        ]
        return not before or before[-1] in ("with", "and", *self._grammar.words_of("_weighty"))

    def _is_common_noun(self, at: int, end: int) -> bool:
        """Whether a word is in lower case, from someone who gives names their capitals."""
        if end - at > 1 or not self.typed(at, end).islower():
            return False
        return bool(re.search(r"[a-z,] [A-Z][a-z']+ (of |the )*[A-Z][a-z]", self.text))

    def _like(self, word: str, *, known: bool) -> set[str]:
        found = {english.HOMOPHONES.get(word, "")} & self._grammar.vocabulary
        if not known and not found and len(word) > 4 and not word.startswith(("un", "non")):
            for stem in english.stems(word):
                near = process.extract(
                    stem, self._grammar.vocabulary, scorer=fuzz.ratio, score_cutoff=75, limit=None
                )
                alike = (e for e, _, _ in near if likeness(stem, e) >= _WORD_LIKENESS)
                found.update(each for each in alike if len(each) > 3)
        return set(sorted(found)[:4])

    def _is_all_needed(self, at: int, end: int, score: Callable[[str], float]) -> bool:
        """A name must not swallow the word next to it, which may matter."""
        texts = [each.spelled for each in self.words[at:end]]
        shorter = ("".join(texts[1:]) * (texts[1:2] != ["of"]), "".join(texts[:-1]))
        return all(score(each) < score("".join(texts)) for each in shorter if each)

    def _hear_card(self, at: int, end: int, text: str, floor: int = 0) -> None:
        listed = (e for e in range(at, end) if self.stem(e) in self._grammar.words_of("_weighty"))
        telling = [self.words[each].text for each in listed if not self.is_hedge(each)]
        least = _SHORT_LIKENESS if len(text) < _SHORT_NAME else _LONG_LIKENESS
        least = max(least, floor, _PLAIN_LIKENESS * bool(telling))

        def fits(match: Match) -> bool:
            name = fold(match.name)
            if any(word[:4] not in name for word in telling):
                return False  # The name would swallow a verb or a colour.
            return match.likeness >= least and self._is_all_needed(
                at, end, lambda heard: likeness(heard, name)
            )

        is_whole = self.words[end - 1].text not in (*_OWNING[1:], "of")
        if len(text) > 3 and is_whole and not self._is_like_a_seat(text):
            found = [each for names in self._cards for each in names.heard(text, least)]
            if found := [*filter(fits, found)]:
                cost = _COST[How.SOUND] + (100 - max(each.likeness for each in found)) / 20
                self._add("CARD", at, end, cost, matches=found, misheard=True)

    def _hear_seat(self, at: int, end: int, text: str) -> None:
        def score(seat: str, heard: str) -> float:
            return max((likeness(heard, e) for e in self._seats[seat] if len(e) > 2), default=0)

        if end - at > 3:
            return
        scores = {seat: score(seat, text) for seat in self._seats}
        best = max(scores, key=scores.__getitem__)
        least = _SEAT_LIKENESS if end - at == 1 else _WORD_LIKENESS - 10
        if scores[best] >= least and self._is_all_needed(at, end, lambda e: score(best, e)):
            close = [seat for seat in scores if scores[seat] > scores[best] - _SEAT_LEAD]
            found = [Match(seat, How.SOUND, scores[seat]) for seat in close]
            self._add("SEAT", at, end, (100 - scores[best]) / 35, matches=found, misheard=True)

    def _skipping(self, unknown: set[int]) -> Lattice:
        """A word such as "just" may come anywhere, so what follows it may also begin at it."""
        lattice = [dict(each) for each in self._lattice]
        for at in reversed(range(len(self.words))):
            if self.is_noise(at) or (at in unknown and not {at + 1, at + 2} <= unknown):
                cost = 0.2 if self.is_noise(at) else LEAVING_OUT
                cost += self.words[at].text == "then"  # It more often begins the next play.
                for symbol, spans in lattice[at + 1].items():
                    later = [each._replace(cost=each.cost + cost) for each in spans]
                    lattice[at][symbol] = [*lattice[at].get(symbol, ()), *later]
        for at, here in enumerate(lattice):
            here["!"] = [Span(at, 0.1, ())]
            if at < len(self.words) and not self.words[at].pause:
                here["^"] = [Span(at, 0, ())]
            if not at or "^" not in here:
                here["$"] = [Span(at, 0, ())]
        return lattice
