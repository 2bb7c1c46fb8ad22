"""Setting up a table for a question that came with no header."""

import re
from collections.abc import Iterator
from functools import lru_cache

from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import Definition
from tablejudge.judge.kernel.names import Library, fold
from tablejudge.judge.talk import words
from tablejudge.judge.talk.names import How
from tablejudge.judge.talk.reader import Staging

from .. import abilities as v
from .. import heroes
from ..cards import catalogue
from ..cards.card import COLOURS, Card, card_of
from ..reference import card_search

_RESOURCES = 9
_LONGEST_NAME = 7
_INTERACTION = re.compile(
    r"(?i)\b(interacts?|interaction|works? (with|against)|versus|vs)\b"
    r"|^\W*(does|do|will|would)\b[^,.;]*\b(turns? on|trigger|enable|count for|stop|affect)\b"
)
_PREVENTING = re.compile(r"(?i)^\W*(does|do|will|would)\b[^,.;]*\bprevent(s|ed)?\b")
_AIMED = re.compile(r"(?i)^(.*) (?:against|into|on|in response to) ([^.;?]+)\W*$")
_BLOCKED = re.compile(r"(?i)\b(blocks?|defends?) (?:against )?(?!with)([^.;?]+) with ([^.;?]+)")
_ONLY_ASKING = re.compile(r"(?i)\W*(does|do|is|are|will)\b[^,.;]*$")
_SPEAKER = re.compile(r"(?i)\b(i|you|he|she|they|we|someone|a player|my opponent)\b")
_SUPPOSING = re.compile(
    r"(?i)\b(what happens( if| when)?|what if|suppose|if|when|can(?!['\u2019])|could|may)\b"
)
_ASKING_FIRST = re.compile(
    r"(?i)\W*(?:does|do|is|are|will|who|how|what(?! if))\b[^,.;]*? (?:if|when) (.+)"
)
_TAIL = re.compile(
    r"(?i)(?:(?<=[,.;]) *(?:and |so )?(?:does|do|is|are|will|would|what|how|who|why)\b"
    r"| (?:(?:does|do|will|would) (?!not|nothing|block|\d)|is (?:it|that|there) "
    r"|(?:what|how|who) ))[^,.;]*$"
)
"""What is asked about the plays, as in "does it hit?". It needs no comma before it."""
_STOPPING = re.compile(r"(?i)\b(pops?|blocks?|defends?|stops?|destroys?|kills?)\b")
_DEFENDING = re.compile(r"(?i)\b(pop|block|defend)")


def stagings(text: str) -> Iterator[Staging]:
    """The tables that the question may be about, the likeliest first."""
    real, practice = catalogue.installed_library(), catalogue.practice_library()
    of_practice = _heroes(practice, text) or not real.cards
    library = practice if of_practice else real
    named = _heroes(library, text)[:2]
    plain = [each for each in _plain_heroes(library) if each not in named]
    first, second = (*named, *plain)[:2]
    assumed: list[str] = []
    position, cards = ["set turn 5 A"], _cards(library, text)
    if "pitch" not in text.casefold():
        position += [f"set {seat} resources {_RESOURCES}" for seat in "AB"]
        assumed.append(f"Nothing was pitched, so each hero begins with {_RESOURCES} resources.")
    if re.search(r"(?i)\bfrom (\w+ )?arsenal", text):
        position += [f"set {seat} arsenal 1" for seat in "AB"]
        assumed.append("Each hero begins with a card in arsenal.")
    talks = [(each, False) for each in _told(library, text)]
    if len(cards) > 1 or (cards and talks and _ONLY_ASKING.match(text)):
        talks.append((" ".join(_meeting(cards, text)), True))
    if not talks:
        raise UnreadableError(
            "That cannot be played out. Name two cards, or say what each player does, in order."
        )
    keys, stand_ins = tuple(each.key for each in cards), (first, second)[len(named) :]
    for talk, is_invented in talks:
        for a, b in ((first, second), (second, first))[: 1 + bool(named)]:
            header = f"game: flesh-and-blood\nseat A: {a}\nseat B: {b}\n"
            yield Staging(header, (*position,), talk, (*assumed,), keys, stand_ins, is_invented)


def _told(library: Library, text: str) -> list[str]:
    """The plays in the asker's own words, without what is asked about them."""
    if _INTERACTION.search(text) or _PREVENTING.match(text):
        return []
    if supposed := _ASKING_FIRST.match(text):
        text = supposed[1]
    elif _ONLY_ASKING.match(text):
        return []
    return [_in_order(library, _SUPPOSING.sub("", _TAIL.sub("", text)))]


def _in_order(library: Library, text: str) -> str:
    """In "play this against that attack", the attack comes first."""
    found = _AIMED.match(_BLOCKED.sub(r"\1 with \3 against \2", text))
    played, met = (_cards(library, each) for each in found.groups()) if found else ([], [])
    if not (found and len(played) == len(met) == 1 and _attacks(met[0])):
        return text
    if played[0].timing == "action" and not _BLOCKED.search(text):
        return text
    seat = "A" if played[0].timing == "attack reaction" else "B"
    return f"A attacks with {_called(met[0])}. {_SPEAKER.sub(seat, found[1], 1)}"


def _attacks(card: Card) -> bool:
    return card.is_attack or "weapon" in card.types


def _called(card: Card) -> str:
    return f"{card.colour} {card.name}".strip()


def _runs(text: str, most: int) -> Iterator[tuple[int, int, str]]:
    said = [each.spelled for each in words.split(text)]
    for at in range(len(said)):
        for end in range(min(len(said), at + most), at, -1):
            yield at, end, "".join(said[at:end])


@lru_cache(maxsize=4)
def _all_heroes(library: Library) -> list[Definition]:
    return sorted(heroes.among(library), key=lambda each: len(each.name))


def _heroes(library: Library, text: str) -> list[str]:
    """The heroes that are named, in order. A first name alone means the shortest that fits."""
    called: dict[str, str] = {}
    for hero in _all_heroes(library):
        called[fold(hero.name)] = hero.key
        if len(first := fold(re.split("[ ,]", hero.name)[0])) > 2 and first != "the":
            called.setdefault(first, hero.key)
    found = {at: called[e] for at, _, e in reversed([*_runs(text, 6)]) if e in called}
    by_first_name = {fold(key.split()[0]): key for _, key in sorted(found.items(), reverse=True)}
    return [
        e for e in dict.fromkeys(found[at] for at in sorted(found)) if e in by_first_name.values()
    ]


@lru_cache(maxsize=4)
def _plain_heroes(library: Library) -> list[str]:
    """Heroes whose text does nothing unless it is activated come first: they change no answer."""
    every = [card_of(each) for each in _all_heroes(library)]
    short = [
        e for e in every if re.match(r"[* ]*(Once per Turn )?Action", e.text) and "\n" not in e.text
    ]
    quiet = [e for e in short if all(isinstance(a, v.Activated) for a in e.abilities)]
    return [*{fold(e.name.split()[0]): e.key for e in (*every[:3], *quiet)}.values()][::-1]


def _cards(library: Library, text: str) -> list[Card]:
    names, found, covered = card_search.spoken(library), [], 0
    said = [each.text for each in words.split(text)]
    for at, end, run in _runs(text, _LONGEST_NAME):
        sure = [each for each in names.written(run) if each.how <= How.NICKNAME]
        sure = [each for each in sure if each.how is How.WHOLE] or sure
        if len(sure) == 1 and at >= covered:
            covered, printed = end, library.named(sure[0].name)
            shade = next(
                (e for e in (*said[at - 1 : at], *said[end : end + 1]) if e in COLOURS), "red"
            )
            found.append(card_of(next((e for e in printed if e.variant == shade), printed[0])))
    return found


def _the_attack(cards: list[Card], text: str) -> Card | None:
    """In "does this pop that?" the attack is the second of them."""
    attacks, verb = [*filter(_attacks, cards)], _STOPPING.search(text)
    is_reversed = verb and not re.search(r"(?i)\b(with|if|when)\b", text)
    phantasms = [each for each in attacks if each.mentions("phantasm")]
    return next(iter(phantasms or (attacks[::-1] if is_reversed else attacks)), None)


def _meeting(cards: list[Card], text: str) -> Iterator[str]:
    """Sentences in which the cards meet: A attacks with help, and B has whatever answers."""
    attack, prevents = _the_attack(cards, text), bool(_PREVENTING.match(text))
    rest = [each for each in cards if each is not attack]
    guards = ("ward", "arcane barrier", "spellvoid")
    for card in (each for each in rest if not each.is_deck_card):
        defends = card.defense is not None or any(map(card.mentions, guards))
        yield f"{'B' if defends else 'A'} has {_called(card)} in play."
    actions = [each for each in rest if each.timing == "action" and not each.is_attack]
    actions = [each for each in actions if not (each.defense and _DEFENDING.search(text))]
    yield from (f"A plays {_called(each)}." for each in actions)
    later = [e for e in rest if e not in actions and (e.timing or e.defense is not None)]
    if not attack and any("arcane" in each.text for each in actions):
        barriers = [each for each in rest if any(map(each.mentions, guards[1:]))]
        yield from (f"B prevents the damage with {_called(each)}." for each in barriers)
        instants = (each for each in later if each.timing == "instant")
        yield from (f"B plays {_called(each)} in response." for each in instants)
        return
    yield f"A attacks with {_called(attack)}." if attack else "A attacks for 4."
    for card in [e for e in later if prevents and e.timing and "prevent" in e.text.casefold()]:
        later.remove(card)
        yield f"B prevents the damage with {_called(card)}."
    if blockers := [e for e in later if e.defense is not None and e.timing in ("action", None)]:
        yield f"B blocks with {' and '.join(map(_called, blockers))}."
    # An attack reaction comes last, because it often asks what has defended.
    reacting = (each for each in later if each not in blockers)
    for card in sorted(reacting, key=lambda each: each.timing == "attack reaction"):
        yield f"{'A' if card.timing == 'attack reaction' else 'B'} plays {_called(card)}."
