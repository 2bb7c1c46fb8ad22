"""One turn as the players recall it: what is open about it, and each possibility as lines."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Generic, TypeVar

from tablejudge.judge.kernel.aids.recollection import OpenQuestion, Possibility, Recollection
from tablejudge.judge.kernel.declaration import is_number
from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.state import key
from tablejudge.judge.kernel.text import listing

from ..cards.card import Card, card_of, is_hero
from ..reference import card_search
from . import unstated

T = TypeVar("T")

_COLOUR_SURPRISE = {"red": 0, "blue": 0.5, "yellow": 0.9, "": 0}
_ORDINALS = (
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
)
_UNSEEN_CONDITION = re.compile(
    r"(?:If|While)[^.]*\b(?:pitch|discard|charged|fused|boosted|soul|graveyard|banish|arsenal)"
    r"[^.]*\+([1-9])\{p\}(?! counter)"
)
"""A bonus that turns on cards which the players were not asked for."""
_PLENTY = 40


@dataclass(frozen=True)
class _Choice(Generic[T]):
    """What each answer to one question stands for. With a single value, nothing is asked."""

    values: Sequence[T]
    question: int | None = None

    def of(self, answers: Sequence[int]) -> T:
        return self.values[0 if self.question is None else answers[self.question]]


@dataclass(eq=False)
class _Seen:
    """One card that was seen. An unnamed defender has no `card`, and is written as its defense."""

    label: str
    card: Card | None
    written: _Choice[str]
    link: "_Choice[_Seen | None]" = field(default_factory=lambda: _Choice([None]))
    """The attack that it defended or reacted to."""
    bonus: _Choice[int] = field(default_factory=lambda: _Choice([0]))

    def has(self, *types: str) -> bool:
        return bool(self.card and self.card.types & set(types))

    @property
    def attacks(self) -> bool:
        return self.has("attack") or (
            self.has("weapon") and bool(self.card and self.card.power is not None)
        )


class RecalledTurn:
    """Flesh and Blood's side of `kernel.recollection.Reconstruction`. Seat A attacks seat B."""

    subject = key("B", "life")
    assumed: tuple[str, ...] = (
        "Every cost was paid, and no optional effect was used.",
        "Nothing from an earlier turn was at work, unless a line says so.",
    )

    def __init__(self, recalled: Recollection) -> None:
        self.questions: list[OpenQuestion] = []
        self._before = recalled.before
        names = recalled.attacker, recalled.defender
        self._heroes = [
            card_of(card_search.read_hero(e, recalled.format, any_age=True)) for e in names
        ]
        attacker, defender = self._heroes
        self.header = f"game: flesh-and-blood\nseat A: {attacker.key}\nseat B: {defender.key}"
        read = [self._read(each) for each in recalled.played]
        read += [[] if is_number(each) else self._read(each) for each in recalled.defended]
        seen = self._labelled(read, [*recalled.played, *recalled.defended], len(recalled.played))
        self._played, self._defended = seen[: len(recalled.played)], seen[len(recalled.played) :]
        self._attacks = [each for each in self._played if each.attacks]
        self._ask_about_links()
        self._order = self._ask_about_order()
        self._defender_first = self._ask_about_reactions()
        self._unlisted = self._ask_about_other_defenders()
        self._position = self._ask_about_position()

    # What is open

    def _ask(self, text: str, answers: Sequence[tuple[Possibility, T]]) -> _Choice[T]:
        values = [value for _, value in answers]
        if len(answers) == 1:
            return _Choice(values)
        self.questions.append(OpenQuestion(text, tuple(each for each, _ in answers)))
        return _Choice(values, len(self.questions) - 1)

    def _read(self, text: str) -> list[Card]:
        """The colours of the card. Of several names, those that a hero here may have come first."""
        found = card_search.called(text, [each.key for each in self._heroes])
        if len(names := list(dict.fromkeys(each.name for each in found))) > 1:
            raise SetupError(f'"{text}" could be {listing(names)}. Say which.')
        if is_hero(found[0]) and found[0].key != self._heroes[0].key:
            raise SetupError(f"{found[0].key} is not the attacking hero.")
        return [card_of(each) for each in found]

    def _labelled(self, read: list[list[Card]], texts: list[str], played: int) -> list[_Seen]:
        names = [
            e[0].name if e else f"card that blocked {t}" for e, t in zip(read, texts, strict=True)
        ]
        found = []
        for place, (name, colours) in enumerate(zip(names, read, strict=True)):
            own = names[:played] if place < played else names[played:]
            others = names[played:] if place < played else names[:played]
            earlier = (names[:place] if place < played else names[played:place]).count(name)
            which = [_ORDINALS[earlier]] * (own.count(name) > 1)
            which += ["attacker's" if place < played else "defender's"][: name in others]
            label = " ".join(["the", *which[::-1], name]) if which or not colours else name
            if not colours:
                found.append(_Seen(label, None, _Choice([texts[place]])))
                continue
            defends_alike = len({each.defense for each in colours}) == 1
            if (
                place >= played
                and defends_alike
                and colours[0].timing not in ("instant", "defense reaction")
            ):
                colours = colours[:1]  # Its colour cannot matter.
            answers = [
                (
                    Possibility(_sentence(f"{label} was {e.colour}"), _COLOUR_SURPRISE[e.colour]),
                    e.key,
                )
                for e in colours
            ]
            seen = _Seen(label, colours[0], self._ask(f"What colour was {label}?", answers))
            if place < played and seen.attacks:
                seen.bonus = self._ask_about_bonus(seen.label, colours[0])
            found.append(seen)
        return found

    def _ask_about_bonus(self, label: str, card: Card) -> _Choice[int]:
        if not (found := _UNSEEN_CONDITION.search(card.text)):
            return _Choice([0])
        bonus = f"its own +{found[1]}"
        no = Possibility(_sentence(f"{label} did not get {bonus}"))
        yes = Possibility(_sentence(f"{label} got {bonus}"), 0.3)
        return self._ask(f"Did {label} get {bonus}?", [(no, 0), (yes, int(found[1]))])

    def _ask_about_links(self) -> None:
        """Defenders are likeliest to be listed in order, and a reaction just after its attack."""
        attacks, latest = self._attacks, 0
        for each in self._played:
            if each.attacks:
                latest = attacks.index(each)
            elif each.card and self._reacts(each.card) and attacks:
                answers = self._links(each, "was used on", latest, 1.5)
                each.link = self._ask(f"Which attack was {each.label} used on?", answers)
        defenders = [
            each
            for each in self._defended
            if not each.has("token", "aura", "item") or each.has("instant")
        ]
        if defenders and not attacks:
            raise SetupError(
                "None of the attacker's cards is an attack. Name the attack or weapon."
            )
        for place, each in enumerate(defenders):
            answers = self._links(each, "defended", min(place, len(attacks) - 1), 0.4)
            answers.append((Possibility(_sentence(f"{each.label} did not defend"), 3), None))
            each.link = self._ask(f"Which attack did {each.label} defend?", answers)

    @staticmethod
    def _reacts(card: Card) -> bool:
        timings = {card.timing} if card.timing else {each.timing for each in card.activations}
        return "attack reaction" in timings

    def _links(
        self, seen: _Seen, verb: str, likeliest: int, surprise: float
    ) -> list[tuple[Possibility, _Seen | None]]:
        only = len(self._attacks) == 1
        return [
            (
                Possibility(
                    _sentence(f"{seen.label} {verb} {each.label}"),
                    surprise * (n != likeliest),
                    only,
                ),
                each,
            )
            for n, each in enumerate(self._attacks)
        ]

    def _ask_about_order(self) -> _Choice[list[_Seen]]:
        """The order given, or that order with two neighbours the other way round."""
        listed = [each for each in self._played if not (each.link.values[0] or each.has("token"))]
        orders = [listed] + [
            [*listed[:n], listed[n + 1], listed[n], *listed[n + 2 :]]
            for n in range(len(listed) - 1)
            if listed[n].written.values != listed[n + 1].written.values
        ]
        answers = [
            (
                Possibility(
                    f"The order was {', then '.join(e.label for e in order)}", 2 * bool(n), not n
                ),
                order,
            )
            for n, order in enumerate(orders)
        ]
        return self._ask("In what order were the cards played?", answers)

    def _ask_about_reactions(self) -> _Choice[bool]:
        """The attacker may wait for a defense reaction, which turns on a reprise."""
        waits = [e for e in self._played if e.card and e.card.mentions("reprise")]
        answers = [e for e in self._defended if e.has("defense reaction")]
        if not (waits and answers):
            return _Choice([False])
        attacker, defender = waits[0].label, answers[0].label
        before = Possibility(_sentence(f"{attacker} came before {defender}"), 0.3)
        after = Possibility(_sentence(f"{attacker} came after {defender}"))
        return self._ask("Which reaction came first?", [(before, False), (after, True)])

    def _ask_about_other_defenders(self) -> _Choice[tuple[_Seen | None, int]]:
        answers: list[tuple[Possibility, tuple[_Seen | None, int]]] = [
            (Possibility("Nothing else defended", usual=True), (None, 0))
        ]
        for each in self._attacks:
            for defense, surprise in ((3, 3), (2, 3.3), (1, 3.3)):
                statement = f"Something else defended {each.label} for {defense}"
                answers.append((Possibility(statement, surprise), (each, defense)))
        return self._ask("Did anything else defend?", answers)

    def _ask_about_position(self) -> list[_Choice[str]]:
        seen = {
            seat: [hero, *(each.card for each in cards if each.card)]
            for seat, hero, cards in zip(
                "AB", self._heroes, (self._played, self._defended), strict=True
            )
        }
        choices = []
        for question, group in groupby(unstated.among(seen, {}), lambda each: each.question):
            found = list(group)
            answers = [(Possibility(found[0].otherwise, usual=True), "")]
            answers += [(Possibility(each.statement, each.surprise), each.line) for each in found]
            choices.append(self._ask(question, answers))
        life, attacker = self._before, self._heroes[0].name
        if re.search(r"(?:less|more) (?:\{h\}|life)", " ".join(e.text for e in seen["A"])):
            less = Possibility(f"{attacker} had less life"), "set A life 1"
            more = Possibility(f"{attacker} had more life", 0.3), f"set A life {life + 1}"
            choices.insert(0, self._ask("Who had less life?", [less, more]))
        # A `set` line must come before any play, and making a token is one.
        return sorted(choices, key=lambda each: not each.values[-1].startswith("set"))

    # Each possibility

    def lines(self, answers: Sequence[int]) -> list[str]:
        lines = ["set turn 5 A", f"set B life {self._before}"]
        for seat, cards in (("A", self._played), ("B", self._defended)):
            lines += [f"set {seat} resources {_PLENTY}", f"set {seat} hand {len(cards) + 4}"]
            if arena := self._arena(cards, answers):
                lines.append(f"set {seat} arena {' + '.join(arena)}")
        lines += filter(None, (each.of(answers) for each in self._position))
        for each in self._order.of(answers):
            lines.append(_played("A", each, answers))
            if each.attacks:
                lines += self._link(each, answers)
        return [*lines, "close"]

    def _arena(self, cards: Sequence[_Seen], answers: Sequence[int]) -> list[str]:
        """A one-handed weapon that is listed twice is a pair. Any other attacked twice."""
        arena = Counter[str]()
        for each in cards:
            stays = each in self._defended and not each.link.values[0]
            if each.card and (each.card.is_equipped or each.has("token") or stays):
                most = _PLENTY if not each.card.is_equipped else 2 if each.has("1h") else 1
                written = each.written.of(answers)
                arena[written] = min(most, arena[written] + 1)
        return list(arena.elements())

    def _link(self, attack: _Seen, answers: Sequence[int]) -> list[str]:
        """What follows an attack: its defenders, then the reactions of each seat."""
        defending = [each for each in self._defended if each.link.of(answers) is attack]
        reacting = [each for each in defending if each.has("defense reaction", "instant")]
        declared = [each.written.of(answers) for each in defending if each not in reacting]
        other, defense = self._unlisted.of(answers)
        declared += [str(defense)] * (other is attack)
        lines = [f"B defend {' + '.join(declared)}"] if declared else []
        if bonus := attack.bonus.of(answers):
            lines.insert(0, f"A modify attack; power {bonus}; source {attack.written.of(answers)}")
        ours = [_played("A", e, answers) for e in self._played if e.link.of(answers) is attack]
        theirs = [_played("B", each, answers) for each in reacting]
        return lines + (theirs + ours if self._defender_first.of(answers) else ours + theirs)


def _played(seat: str, seen: _Seen, answers: Sequence[int]) -> str:
    verb = "play" if seen.card and seen.card.is_deck_card else "use"
    return f"{seat} {verb} {seen.written.of(answers)}"


def _sentence(words: str) -> str:
    return words[0].upper() + words[1:]
