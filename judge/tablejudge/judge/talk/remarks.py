"""Whether words that were left out as a remark may tell of a play in a way of their own.

No list has every way to say that an attack hit, so this goes by where the words stand and by whom
they are about.
"""

import re
from collections.abc import Callable, Sequence

from tablejudge.judge.talk.breath import JOINTS
from tablejudge.judge.talk.grammar import Phrase
from tablejudge.judge.talk.hearing import Hearing
from tablejudge.judge.talk.parsing import Omission
from tablejudge.judge.talk.scene import Scene

_PERSONS = ("i", "my", "he", "him", "his", "she", "her", "they", "their")
_EXPLAINING = ("if", "which", "because", "since", "see", "know", "remember", "catch")
_ABOUT = ("at", "into", "against", "toward", "towards", "for", "to", "on", "of", "from")
_ITEM = re.compile(r"(?i)(and|plus) (an?|the|its|his|her|my|this|that|another)( \w+){0,2}")
_SOME_CARD = re.compile(r"(?i)(an?|some|another) \w+|something")
_PADDING = (*_PERSONS, *JOINTS, "about", "hard", "long", "all", "one", "1", "player")
_ENDINGS = ("s", "ed", "ing", "ly")


def changes_nothing(h: Hearing, omission: Omission, echoes: Callable[[], set[str]]) -> bool:
    """Whether the words only tell what somebody thinks, or what the text of a card just used makes.

    Every word must be accounted for, so an unknown verb beside them is still asked about.
    """
    places = [
        at
        for at in omission.places
        if not (h.is_in("_small", at) or h.is_noise(at) or h.words[at].text in _PADDING)
    ]
    seats = (range(at, e.end) for at in places for e in h.lattice[at].get("SEAT", ()) if not e.cost)
    named = {at for each in seats for at in each}
    rest = [at for at in places if at not in named]
    if rest and all(h.is_in("_musing", at) for at in rest):
        return "one" not in omission.words.replace("this one", "").split()
    things = [at for at in rest if not h.is_in("_making", at)]
    is_made = bool(things) and not named and any(h.is_in("_making", at) for at in omission.places)
    return (
        is_made
        and all(h.is_capitalised(at) or "CARD" in h.lattice[at] for at in things)
        and {h.words[at].text for at in things} <= echoes()
    )


def may_be_a_play(h: Hearing, phrases: Sequence[Phrase], omission: Omission, scene: Scene) -> bool:
    if not scene.lines:
        return bool(scene.questions) and _names_an_absent_seat(h, omission, scene)
    return (
        _names_an_absent_seat(h, omission, scene)
        or _says_what_a_number_is(h, omission, scene)
        or _is_the_last_word(h, phrases, omission, scene)
        or _stands_as_a_card(h, omission)
    )


def _names_an_absent_seat(h: Hearing, omission: Omission, scene: Scene) -> bool:
    """As in "and Bravo just marks his pad", where no line has anything to do with Bravo."""
    if any(each.verb in h.grammar.words_of("_resolving") for each in scene.lines):
        return False
    lines = scene.lines + scene.questions
    present = {e for line in lines for e in (line.actor, *" ".join(line.objects).split())}
    if present.isdisjoint(scene.t.seats) and not scene.lines:
        return False
    return any(
        present.isdisjoint(each.name for each in span.phrases[0].matches)
        for at in omission.places
        if h.before(at) not in _ABOUT
        for span in h.lattice[at].get("SEAT", ())
        if not (span.cost or span.phrases[0].misheard)
    )


def _says_what_a_number_is(h: Hearing, omission: Omission, scene: Scene) -> bool:
    """As in "three links" and "table 14", where the number went into a line as something else."""
    first, last = omission.places[0], omission.places[-1]
    lines = (each for each in scene.lines if each.verb != "see")
    numbers = {e for line in lines for e in " ".join(line.objects).split() if e.isdigit()}
    is_unit = (
        h.before(first)
        and h.stem(first - 1) in numbers
        and not h.is_in("_small", first)
        and h.words[first].text not in JOINTS
        and all(map(str.isdigit, omission.weighty))
    )
    is_label = h.after(last) and h.stem(last + 1) in numbers and not h.is_in("_small", last)
    is_a_verb = h.words[last].text.endswith(_ENDINGS) or h.stem(last) != h.words[last].text
    return bool(is_unit or (is_label and not is_a_verb))


def _is_the_last_word(
    h: Hearing, phrases: Sequence[Phrase], omission: Omission, scene: Scene
) -> bool:
    """A clause after the last play often tells how that was met, or that the turn is over."""
    told = [each for each in phrases if each.kind not in ("filler", "left out", "subject")]
    verbs, end = [each.verb for each in scene.lines if each.verb != "see"], len(h.words)
    is_ended = bool(verbs) and verbs[-1] in h.grammar.words_of("_ending")
    if is_ended:  # Then it is the clause before the end that may tell of a block.
        verbs, end = verbs[:-1], told.pop().start
    if not (told and verbs) or verbs[-1] == "set" or not told[-1].end <= omission.places[0] < end:
        return False
    rest = range(told[-1].end, omission.places.stop if is_ended else end)
    said = [h.stem(at) for at in rest]
    if verbs[-1] in h.grammar.words_of("_resolving") and (is_ended or "turn" not in said):
        return False
    opening = h.words[rest.start]
    is_clause = opening.pause or opening.text in (*JOINTS, *_PERSONS, "it")
    is_clause = is_clause or any(e.kind == "subject" and e.start in rest for e in phrases)
    # Whoever writes whole sentences marks a new clause, so "the resources he had left" is none.
    is_marked = any(h.words[at].pause or h.words[at].text in JOINTS for at in rest)
    trails = all(h.is_in("_small", at) or h.is_in("_trailing", at) for at in omission.places)
    if h.is_prose and trails and not is_marked:
        return False
    # Its verb is one that the lines have already, or it gives a reason or says what was not seen.
    is_understood = not all(map(str.isdigit, omission.weighty))
    if not is_clause or is_understood or not {*said[:5]}.isdisjoint(_EXPLAINING):
        return False
    if any(h.words[at].text in _PERSONS for at in rest):
        return True
    return not is_ended and bool(
        omission.weighty
        or any("SEAT" in h.lattice[at] or h.is_in("_outcomes", at) for at in rest)
        or re.match(r"(?i)((and|so) )?(it|that|no|not) ", h.typed(rest.start, rest.stop))
    )


def _stands_as_a_card(h: Hearing, omission: Omission) -> bool:
    """It follows a colour, points at something, goes on with a list, or may be a dictated name."""
    first, last = omission.places[0], omission.places[-1]
    is_shaded = h.before(first) in h.grammar.words_of("colour") and not h.plain[first]
    is_shown = omission.words == "with" and h.after(last) in ("this", "that")
    is_shown |= h.stem(max(0, first - 1)) == "play" and bool(_SOME_CARD.fullmatch(omission.words))
    is_shown |= bool(omission.weighty) and h.after(last) == "again" and h.stem(last) != "go"
    is_listed = h.before(first) and h.is_last(last) and _ITEM.fullmatch(omission.words)
    seats = (e.phrases[0] for here in h.lattice[:first] for e in here.get("SEAT", ()))
    is_a_syllable = any(each.end >= first for each in seats)  # As in "ben gee".
    rest = omission.places[is_a_syllable:]
    strange = (h.words[at].text for at in rest if at in h.unknown and not h.everyday[at])
    is_garbled = h.text.islower() and any(len(e) > 2 and not e.endswith(_ENDINGS) for e in strange)
    is_garbled |= h.text.islower() and not (h.named - h.weighty).isdisjoint(omission.places)
    return bool((is_shaded and "CARD" in h.lattice[first]) or is_shown or is_listed or is_garbled)
