"""What the words of a breath may have been, if dictation or a thumb got them wrong."""

from collections.abc import Callable
from functools import lru_cache

from rapidfuzz import fuzz, process

from tablejudge.judge.kernel.names import fold
from tablejudge.judge.talk import words as english
from tablejudge.judge.talk.breath import ASKING, HELPING, JOINTS, LEAVING_OUT
from tablejudge.judge.talk.grammar import Grammar, Lattice, Span
from tablejudge.judge.talk.hearing import OWNING, Hearing
from tablejudge.judge.talk.names import How, Match, likeness

_LONGEST_NAME, _LONGEST_WORD = 5, 3
"""How many words dictation may make of a card's name, and of one word."""
_BY_SOUND, _SMALL_GAP = 0.8, 0.9
_SEAT_LIKENESS, _SEAT_LEAD, _LONG_SEAT_LIKENESS = 52, 10, 70
_WORD_LIKENESS = 80
_SHORT_NAME, _SHORT_LIKENESS, _LONG_LIKENESS = 9, 80, 71
"""A short word is like some card by chance, so it must be more like it than a long one."""
_PLAIN_LIKENESS = 80
"""Ordinary words, such as "head jam", are a name only if they are very like it."""
_COMMON_LIKENESS = 85
"""So are words in lower case, in a sentence that has its capital and its stops."""
_AFTER_A_COLOUR = 6
"""A name is so likely there that it may be this much less like the words."""
_NO_NAME_BEGINS = ("with", "and", "from", "he", "she", "i", "s", "then")
_BEFORE_A_NUMBER = ("for", "four", "to", "at", "on", "and", "plus", "of")


def as_heard(hearing: Hearing, *, with_gaps: bool = False) -> Lattice:
    """`with_gaps` lets a phrase pass over any word that cannot matter, and do without "the"."""
    for at in () if hearing.is_heard else range(len(hearing.words)):
        _hear_word(hearing, at)
        _hear_names(hearing, at)
    for at in () if hearing.is_heard else range(len(hearing.words)):
        _hear_number(hearing, at)
    hearing.is_heard = True
    skipped = dict.fromkeys(hearing.unknown - hearing.weighty, LEAVING_OUT)
    if not with_gaps:
        return hearing.skipping(skipped)
    for at in range(len(hearing.words)):
        is_who = _is_who(hearing, at)
        is_inside = hearing.before(at) and hearing.after(at)
        matters = is_who or at in hearing.weighty or hearing.is_in("_mentioning", at)
        # "With everything" is not "everything", nor is "down 5" the same as "5".
        after = hearing.stem(at + 1) if is_inside else ""
        matters |= after.isdigit() or after == "everything"
        if is_inside and not (matters or hearing.words[at].text in JOINTS):
            skipped[at] = _SMALL_GAP if hearing.is_in("_small", at) else LEAVING_OUT
    lattice = hearing.skipping(skipped)
    for at, here in enumerate(lattice[:-1]):
        # With a "the", the verb of "she blocks" would be a noun, and tell of nothing.
        if not (at and hearing.is_in("_nouns", at) and _is_who(hearing, at - 1)):
            here["the"] = [*here.get("the", ()), Span(at, _SMALL_GAP, ())]
    return lattice


def _is_who(hearing: Hearing, at: int) -> bool:
    return "SEAT" in hearing.lattice[at] or hearing.is_in("pronoun", at)


def _hear_word(h: Hearing, at: int) -> None:
    word, is_unknown = h.words[at].text, at in h.unknown
    if "CARD" in h.lattice[at] and h.typed(at, at + 1).istitle() and not h.everyday[at]:
        return
    # An ordinary word is taken for another only beside a word that tells of a play.
    beside = (e for e in (at - 2, at - 1, at + 1) if e in h.weighty and not h.is_hedge(e))
    usual = english.HOMOPHONES.get(word, "")
    is_count = h.after(at).endswith("s") or "CARD" in h.lattice[at + 1]
    ahead = [each.text for each in h.words[at + 1 : at + 3]]
    is_itself = (h.stem(at).isdigit() and is_count) or (word == "and" and "turn" not in ahead)
    if usual in h.grammar.vocabulary and not is_itself:
        is_shade = usual in h.grammar.words_of("colour") and h.text.islower() and h.after(at)
        if is_unknown or is_shade or next(beside, None) is not None:
            h.add("word", at, at + 1, 0.3 if is_unknown else 1.2, usual, misheard=True)
        if is_unknown and not h.everyday[at]:  # A question is read by any of its words.
            h.add("WORD", at, at + 1, 0.3, usual, misheard=True)
    elif is_unknown and not h.everyday[at]:
        for form in _misspelt(h.grammar, word):
            h.add("word", at, at + 1, 1.2, form, misheard=True)
    for end, text in h.runs(at, _LONGEST_WORD):
        is_strange = not all(h.everyday[at:end]) and not h.unknown.isdisjoint(range(at, end))
        if is_strange or (end - at > 1 and text in h.grammar.words_of("_terms")):
            for form in _terms_like(h.grammar, text, is_one_word=end - at == 1):
                if all(h.stem(each) != form for each in range(at, end)):
                    h.add("word", at, end, 0.6, form, misheard=True)


@lru_cache(maxsize=4096)
def _misspelt(grammar: Grammar, word: str) -> list[str]:
    found: set[str] = set()
    for stem in english.stems(word) if len(word) > 4 and not word.startswith(("un", "non")) else ():
        near = process.extract(
            stem, grammar.vocabulary, scorer=fuzz.ratio, score_cutoff=75, limit=None
        )
        found.update(e for e, _, _ in near if len(e) > 3 and likeness(stem, e) >= _WORD_LIKENESS)
    return sorted(found - {*ASKING, *HELPING})[:4]


def _terms_like(grammar: Grammar, text: str, *, is_one_word: bool) -> list[str]:
    """The game's own terms that some words sound like, or are short for, as "dom" is."""
    terms = sorted(grammar.words_of("_terms"))
    near = process.extract(text, terms, scorer=fuzz.ratio, score_cutoff=60, limit=2)
    cut = [e for e in terms if is_one_word and len(text) > 2 and e.startswith(text)]
    return cut or [each for each, _, _ in near if likeness(text, each) >= _WORD_LIKENESS]


def _hear_number(h: Hearing, at: int) -> None:
    before, after = h.before(at), h.after(at)
    if number := english.NUMBER_HOMOPHONES.get(h.words[at].text):
        counts = after.endswith("s") or (after and h.is_in("_counted", at + 1))
        is_due = before in _BEFORE_A_NUMBER or at - 1 in h.weighty or before in english.TENS
        is_a_word = h.words[at].text in ("to", "for")
        ends = not after or after in ("and", "then") or "SEAT" in h.lattice[at + 1]
        counts = counts or (after and "CARD" in h.lattice[at + 1])
        is_counting = counts and (not is_a_word or is_due or before in ("with", "has", "have"))
        if before in _BEFORE_A_NUMBER[:2] or is_counting or (is_due and (ends or not is_a_word)):
            cost = (
                1.5
                if is_a_word
                else 0.1
                if (is_counting or at - 1 in h.weighty) and h.text.islower()
                else 0.9
            )
            h.add("NUMBER", at, at + 1, cost, str(number), misheard=True)
            if before in english.TENS:
                whole = int(h.stem(at - 1)) + number
                h.add("NUMBER", at - 1, at + 1, 0.3, str(whole), misheard=True)


def _hear_names(h: Hearing, at: int) -> None:
    """Everyday words are a misheard name only where one is due."""
    is_due = h.is_name_due(at)
    # Dictation may get the first word of a name right, and no more, as in "fate four seen".
    is_open = "CARD" not in h.lattice[at] or (h.text.islower() and "," not in h.text)
    for end, text in h.runs(at, _LONGEST_NAME):
        if end - at > 2 and h.words[end - 1].pause:
            break
        unknown = h.unknown.intersection(range(at, end))
        is_strange = not all(h.everyday[each] for each in unknown)
        if is_strange or (unknown and at and is_due):
            _hear_card(h, at, end, text)
        elif is_due and 1 < end - at < 5 and (unknown or (at and is_open)):
            _hear_card(h, at, end, text, _PLAIN_LIKENESS)
        acts = h.after(end - 1) and (end in h.weighty or h.stem(end) in HELPING)
        if is_strange or (unknown and (end - at > 1 or acts)):
            _hear_seat(h, at, end, text)
        elif acts and end - at < _LONGEST_WORD and h.after(end - 1).endswith("s"):
            # "Draw my blocks" is Dromai's block, and "new has" is Nuu's.
            is_idle = not any(h.is_in(e, at) for e in ("_small", "subject", "filler", "_weighty"))
            if end - at > 1 or (is_idle and h.text.islower() and "SEAT" not in h.lattice[at]):
                _hear_seat(h, at, end, text)


def _is_all_needed(h: Hearing, at: int, end: int, score: Callable[[str], float]) -> bool:
    """A name must not swallow the word next to it, which may matter."""
    texts = [each.spelled for each in h.words[at:end]]
    shorter = ("".join(texts[1:]) * (texts[1:2] != ["of"]), "".join(texts[:-1]))
    # After a colour the name has begun, even if its first word adds little to the likeness.
    is_begun = h.before(at) in h.grammar.words_of("colour") and at not in h.weighty
    whole = score("".join(texts))
    slack = (_AFTER_A_COLOUR * is_begun, 0)
    return all(
        score(each) < whole + more for each, more in zip(shorter, slack, strict=True) if each
    )


def _hear_card(h: Hearing, at: int, end: int, text: str, floor: int = 0) -> None:
    is_whole = h.words[end - 1].text not in (*OWNING[1:], "of", "with", "then")
    is_whole &= h.words[at].text not in _NO_NAME_BEGINS or h.after(at) == "of"
    if len(text) < 4 or not is_whole:
        return
    if h.has_capitals and h.typed(at, end).islower():
        return
    if not h.named.isdisjoint(range(at, end)):
        return
    if h.is_capitalised(at) and h.plain[end - 1] and h.typed(end - 1, end).islower():
        return  # In "a Herald comes" the name is over.
    listed = (e for e in range(at, end) if h.stem(e) in h.grammar.words_of("_weighty"))
    telling = [h.words[each].text for each in listed if not h.is_hedge(each)]
    least = _SHORT_LIKENESS if len(text) < _SHORT_NAME else _LONG_LIKENESS
    is_shaded = h.before(at) in h.grammar.words_of("colour")
    is_common = h.is_prose and h.typed(at, end).islower() and not is_shaded
    least = max(least, floor, _PLAIN_LIKENESS * bool(telling), _COMMON_LIKENESS * is_common)
    if is_shaded and not telling:
        least -= _AFTER_A_COLOUR * (not h.unknown.isdisjoint(range(at, end)))

    def fits(match: Match) -> bool:
        name = fold(match.name)
        if any(word[:4] not in name for word in telling):
            return False  # The name would swallow a verb or a colour.
        heads = (name, fold(match.name.partition(",")[0]))
        return _is_all_needed(h, at, end, lambda heard: max(likeness(heard, e) for e in heads))

    found = [each for names in h.cards for each in names.heard(text, least) if fits(each)]
    if found and h.is_in("_small", at):
        rest = text.removeprefix(h.words[at].spelled)
        others = [e.likeness for names in h.cards for e in names.heard(rest, least)]
        found = [each for each in found if each.likeness > max(others, default=0)]
    if found and not h.is_like_a_seat(text, max(e.likeness for e in found) - _SEAT_LEAD):
        cost = _BY_SOUND + (100 - max(each.likeness for each in found)) / 20
        # With no verb, as in "raiden for three", nothing else could have what follows.
        cost -= _BY_SOUND * (not at and h.after(end - 1) in ("for", "off", "pitch", "pitching"))
        h.add("CARD", at, end, cost, matches=found, misheard=True)


def _hear_seat(h: Hearing, at: int, end: int, text: str) -> None:
    def score(seat: str, heard: str) -> float:
        return max((likeness(heard, e) for e in h.seats[seat] if len(e) > 2), default=0)

    if end - at > _LONGEST_WORD or (h.has_capitals and h.typed(at, end).islower()):
        return
    scores = {seat: score(seat, text) for seat in h.seats}
    best = max(scores, key=scores.__getitem__)
    is_common = h.typed(at, end).islower() and any(map(h.is_capitalised, range(len(h.words))))
    is_loose = end - at == 1 and not is_common and h.before(at) not in ("from", "in", *OWNING)
    least = _SEAT_LIKENESS if is_loose else _LONG_SEAT_LIKENESS
    # Before a verb, a name may take in a last word that is nothing else, as in "a rack knee".
    is_spare = end in h.weighty and end - 1 in h.unknown and scores[best] >= _LONG_SEAT_LIKENESS
    is_spare = is_spare and h.text.islower() and end - 2 in h.unknown
    if scores[best] >= least and (is_spare or _is_all_needed(h, at, end, lambda e: score(best, e))):
        close = [seat for seat in scores if scores[seat] > scores[best] - _SEAT_LEAD]
        found = [Match(seat, How.SOUND, scores[seat]) for seat in close]
        acts = end - at > 1 and h.after(end - 1).endswith("s") and end in h.weighty
        h.add("SEAT", at, end, (100 - scores[best]) / 35 - 0.6 * acts, matches=found, misheard=True)
