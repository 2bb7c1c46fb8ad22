"""Finding the parts of a sentence that the grammar cannot parse, by the stems of its words."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ... import abilities as v
from ...abilities.footprints import widened
from ..grammar import GRAMMAR
from ..tokenise import OWN_NAME, Word

Words = tuple[Word, ...]

PERMANENTS = r"\b(item|aura|equipment|ally|weapon|token|permanent|landmark|dagger|evo)\b"
_ASIDES = (
    r"\bif you do\b( ,)?",
    r"(^|(?<=, )|(?<=then )|(?<=- ))(if|while|for each|during|as long as|when you do) ?[^,]*,",
    r"\b(for each|where x is|equal to|if|while)\b[^,]*?(?= ,|$| and («|(gain|get|go|it|draw)\b))",
    r"(?<!arena )\bwith (a |no |\w+ or \w+ )?([+-] 1 \{.\}|\w+) counter",
    r"\bwith (\w+ or \w+ |\w+ )?(base )?\{[pd]\}( (more|less) than (its base|\w+ \w+))?",
    r"\bwith (go again|dominate|overpower|phantasm|stealth|blood debt|ward|crank)\b",
    r"\bwith cost\b( \d+( or (less|more))?)?",
)
"""They say whether, how much or which, and change nothing themselves."""
_IN_A_LIST = re.compile(rf"{PERMANENTS}|(\{{[pd]\}}|a|\d+|and|or|non-|card|arm|leg|chest)$")


def said(words: Words) -> str:
    return " ".join(each.stem for each in words)


def span(pattern: str, words: Words) -> tuple[int, int] | None:
    """The places of the first word that matches, and of the one after the last."""
    text = said(words)
    if not (found := re.search(pattern, text)) or not found[0].strip():
        return None
    start = text.count(" ", 0, found.start() + 1)
    return start, start + len(found[0].split())


def sentences(words: Words) -> Iterator[Words]:
    """An item of a list counts as one, and a quotation stays whole."""
    start = depth = 0
    for place, word in enumerate(words):
        depth += (word.stem == "«") - (word.stem == "»")
        if word.stem in (".", "•", ";") and depth <= 0:
            yield from (words[start:place],) * (place > start)
            start = place + 1
    yield from (words[start:],) * (start < len(words))


def clauses(words: Words) -> Iterator[Words]:
    """Split a sentence into clauses, at each "then", and at a comma or "and" outside a list."""
    start = 0
    for place, (word, following) in enumerate(pairwise(words)):
        is_name = following.printed[:1].isupper() and not following.printed.startswith(OWN_NAME)
        goes_on = word.stem != "." and (is_name or _IN_A_LIST.match(following.stem))
        if word.stem in (".", ",", "and", "then", "unless") and not goes_on:
            yield from (words[start:place],) * (place > start)
            start = place + 1
    yield words[start:]


def without_asides(words: Words) -> Words:
    for pattern in _ASIDES:
        while found := span(pattern, words):
            words = words[: found[0]] + words[found[1] :]
    return words


def with_asides(part: Words, clause: Words, sentence: Words) -> Words:
    """A part of a clause as it stands in its sentence, so that "with stealth" narrows it again."""
    places = {id(word): place for place, word in enumerate(sentence)}
    last = places[id(part[-1])]
    end = next((places[id(each)] for each in clause if places[id(each)] > last), last + 1)
    return sentence[places[id(part[0])] : end]


def unquoted(words: Words) -> tuple[Words, list[Words]]:
    """The words with only an opening mark left of each quotation, and the quotations."""
    rest: list[Word] = []
    quotes: list[Words] = []
    inside = False
    for word in words:
        if word.stem in ("«", "»"):
            inside = word.stem == "«"
            quotes += [()] * inside
            rest += [word] * inside
        elif inside:
            quotes[-1] += (word,)
        else:
            rest.append(word)
    return tuple(rest), quotes


def names(words: Words) -> tuple[str, ...]:
    """The runs of capitalised words."""
    text = " ".join(each.printed for each in words)
    runs = re.findall(r"[A-Z][\w']*(?: (?:of )?[A-Z][\w']*)*", text)
    return tuple(each for run in runs if (each := re.sub(r"^(Create|X)\b ?", "", run)))


def permanents(stems: str, whose: v.Who) -> v.Selector:
    nouns = set(re.findall(PERMANENTS, stems))
    kinds = tuple(v.Filter((each,)) for each in sorted(nouns)) if "permanent" not in nouns else ()
    return v.Selector(v.Filter(any_of=kinds, states=("permanent",)), whose=whose)


def objects(subject: Words) -> v.Ref | v.Next:
    """What a noun phrase means: exactly if the grammar reads it, or else all that it could."""
    readings = GRAMMAR.read("recipient", subject)
    if len(readings) == 1 and _is_plain(to := readings[0][0]):
        return widened(to)
    about = said(subject)
    if re.search(r"\bdefending\b(?! hero)", about):
        return v.Selector(v.Filter(states=("defending",)))
    if re.match(r"(target|the|that) (?!next|first)[^,]*attack\b", about):
        return "attack"
    whose: v.Who = "you" if re.search(r"^your|you (control|play|own)", about) else "anyone"
    is_attack = re.search(r"\battack\b(?! reaction)", about)
    is_narrow = is_attack and not re.search(r"non-|\bor\b|\band\b|card", about)
    return v.Selector(v.ANY_ATTACK if is_narrow else v.Filter(), whose=whose)


def _is_plain(to: object) -> bool:
    """It has no word in it whose meaning depends on the rest of the text."""
    ends = (end for each in v.within(to, v.Bound) for end in (each.least, each.most))
    return (
        isinstance(to, v.Next | v.Selector | v.Target)
        and all(isinstance(each, int | None) for each in ends)
        and not any(v.NAMED in e.names or "other" in e.states for e in v.within(to, v.Filter))
    )
