"""Whether some words, as they were written, are a card's name, and how likely that is."""

import re
from typing import TYPE_CHECKING

from tablejudge.judge.talk import words as english
from tablejudge.judge.talk.breath import LEAVING_OUT
from tablejudge.judge.talk.names import How, Match

if TYPE_CHECKING:
    from tablejudge.judge.talk.hearing import Hearing

_COST = {How.WHOLE: 0, How.NICKNAME: 0.05, How.INITIALS: 0.3, How.PART: 0.4}
_SPELT_APART = {"two": "to", "too": "to", "four": "for", "fore": "for", "in": "and", "an": "and"}
_NO_NAMES = ("_weighty", "_noise", "_small", "_counted", "filler", "_copies")


def find_card(h: "Hearing", at: int, end: int, text: str) -> None:
    found = [match for names in h.cards for match in names.written(text)]
    if not (found := found or _with_a_slip(h, at, end)):
        return
    if h.typed(at, end).islower() and (h.has_capitals or h.is_prose):
        is_plain = all(h.everyday[at:end])
        is_a_verb = h.is_prose and h.has_capitals and text.endswith(("s", "ed"))
        is_a_verb &= end - at == 1 and "SEAT" in h.lattice[at - 1]
        found = [
            e
            for e in found
            if (e.how <= How.NICKNAME and not is_plain and not is_a_verb)
            or e.name in h.seen
            or (e.how is How.PART and not h.is_prose and not is_plain)
            or h.before(at) in ("my", "his", "her", *h.grammar.words_of("colour"))
        ]
    stands = "SEAT" not in h.lattice[at] and _stands_as_a_name(h, at, end)
    if stands and all(h.everyday[at:end]):
        found = [e for e in found if e.how <= How.NICKNAME or h.is_likely(e.name)]
    elif all(h.plain[at:end]) or "SEAT" in h.lattice[at]:
        # Ordinary words, and a hero's name, are a card only when they are all of its name.
        sure = [each for each in found if each.how <= How.NICKNAME]
        longer = end - at > 1 and not all(h.plain[at:end])
        sure = [each for each in sure if each.how is How.WHOLE or "," not in each.name]
        found = sure or [each for each in found if longer and each.how is How.PART]
    elif not all(h.everyday[at:end]):
        # "My potion" is as sure as a nickname once the potion is on the table.
        found = [
            e._replace(how=How.NICKNAME) if e.how is How.PART and e.name in h.seen else e
            for e in found
        ]
        found.sort(key=lambda each: each.how)
    if all(h.everyday[at:end]) and h.typed(at, end).islower() and not (stands or h.is_name_due(at)):
        if _is_common_noun(h, at, end):
            return
        found = [each for each in found if each.how <= How.NICKNAME]
    is_shaded = stands and h.before(at) in h.grammar.words_of("colour")  # "Red Bolt" is no Boltyn.
    if any(e.how > How.WHOLE for e in found) and not is_shaded and h.is_like_a_seat(text):
        # A demi-hero's name begins as its hero's does.
        titled = "SEAT" in h.lattice[at]
        found = [
            e
            for e in found
            if e.how is How.WHOLE or (e.how is How.NICKNAME and not (titled and "," in e.name))
        ]
    spelt_out = end - at == 1 or all(len(each.text) == 1 for each in h.words[at:end])
    spelt_out = (
        spelt_out
        and h.words[at].text != "i"
        and not (end - at == 1 and h.typed(at, end).istitle() and h.typed(at, end)[1:].islower())
    )
    # In lower case, letters that can be said as a word are more likely one.
    is_a_word = len(text) < 3 or (end - at == 1 and not set(text).isdisjoint("aeiou"))
    if not spelt_out or (is_a_word and h.typed(at, end).islower()):
        found = [each for each in found if each.how is not How.INITIALS]
    if found:
        how, likely = min(e.how for e in found), [e for e in found if h.is_likely(e.name)]
        vague = how is How.PART and end - at == 1 and len(likely) > 3
        cost = (
            _COST[how]
            + 0.8 * vague
            + 0.8 * (not likely and (how > How.NICKNAME or all(h.everyday[at:end])))
        )
        if all(h.plain[at:end]) and h.typed(at, end).islower() and not h.text.islower():
            cost += 1.5  # As "over the top" is, after a name with its capital.
        if all(h.everyday[at:end]):
            # "Swing big" is the card where somebody may have it.
            is_name = likely and how is How.WHOLE and end - at > 1
            cost += -0.5 - h.typed(end - 1, end).istitle() if is_name else 0.3
        cost += LEAVING_OUT * (how is How.PART and _is_common_noun(h, at, end))
        h.add("CARD", at, end, cost, matches=found)
        if how <= How.NICKNAME and text not in english.HOMOPHONES:
            h.unknown -= set(range(at, end))


def _with_a_slip(h: "Hearing", at: int, end: int) -> list[Match]:
    """A whole name that is used as a verb ("swings big"), or has "two" for its "to"."""
    texts = [each.spelled for each in h.words[at:end]]
    if end - at == 3 and re.fullmatch(
        r"(?i)[a-z][24][a-z]+", typed := h.typed(at, end)
    ):  # As in "Z2S".
        letters = typed.casefold().replace("2", "t").replace("4", "f")
        found = [e for names in h.cards for e in names.written(letters)]
        return [each._replace(how=How.NICKNAME) for each in found if h.is_likely(each.name)]
    if end - at < 2 or not (texts[0].endswith(("s", "ed")) or _SPELT_APART.keys() & texts[1:]):
        return []
    ways = (
        [re.sub("[sd]$", "", texts[0]), *texts[1:]],
        [_SPELT_APART.get(e, e) for e in texts],
    )
    found = [e for way in ways for names in h.cards for e in names.written("".join(way))]
    is_idiom = texts[0].endswith("s") and (not h.text.islower() or texts[1] in ("it", "the"))
    return [e for e in found if e.how is How.WHOLE and h.is_likely(e.name) and not is_idiom]


def _is_common_noun(h: "Hearing", at: int, end: int) -> bool:
    return end - at == 1 and h.has_capitals and h.typed(at, end).islower()


def _stands_as_a_name(h: "Hearing", at: int, end: int) -> bool:
    """Whether an ordinary word is placed as only a name is: "red Kick", "Crater + Steps"."""
    if h.is_in("colour", at) or h.stem(at).strip("123456789") in ("", "i"):
        return False
    is_shaded = h.before(at) in h.grammar.words_of("colour")
    is_opening = not at and h.after(end - 1) in ("for", "off")
    if (
        not at
        and h.after(end - 1) == "it"
        and end + 1 < len(h.words)
        and h.is_in("colour", end + 1)
    ):
        return True  # "Press it, red."
    is_idle = not any(h.is_in(e, at) for e in ("_weighty", "_noise", "play", "detail"))
    # Between a colour and the end of its clause, even a word of the grammar is a name.
    is_closed = h.is_last(end - 1) or h.after(end - 1) in ("for", "off", "pitching")
    is_idle |= is_shaded and is_closed and not any(h.is_in(e, at) for e in _NO_NAMES)
    is_shaded = is_shaded and not (h.before(at - 1) == "the" and h.is_last(end - 1))
    return h.is_capitalised(at) or ((is_shaded or is_opening) and is_idle)
