"""Reading the parts of a sentence: noun phrases, conditions, durations and numbers."""

from collections.abc import Sequence

from lark import Token, Transformer, v_args
from msgspec.structs import asdict, replace

from . import vocabulary as v

Some = tuple[v.Amount, v.Amount | None]
"""The least and the most."""

_COLOURS = ("red", "yellow", "blue")
_ORDINALS = ("first", "second", "third", "fourth")


class NotUnderstoodError(Exception):
    """The words parse, but not to anything that the engine carries out."""


def joined(*words: Token) -> str:
    return " ".join(words)


def qualified(kind: v.Kind, qualifier: v.Kind | None) -> v.Kind:
    added = {name: value for name, value in asdict(qualifier or v.Kind()).items() if value}
    if any(getattr(kind, name) for name in added):
        raise NotUnderstoodError
    return replace(kind, **added)


@v_args(inline=True)
class Phrases(Transformer[Token, tuple[v.Ability, ...]]):
    def __init__(self, names: Sequence[tuple[str, ...]]) -> None:
        super().__init__()
        self._names = names

    def NAME(self, token: Token) -> tuple[str, ...]:
        return self._names[int(token[1:])]

    # Noun phrases

    def kind(
        self,
        either: tuple[str, ...] | None,
        modifiers: tuple[str, ...],
        head: v.Kind,
        qualifier: v.Kind | None,
    ) -> v.Kind:
        colours = [word for word in modifiers if word in _COLOURS]
        if len(colours) > 1 or set(either or ()) & set(_COLOURS):
            raise NotUnderstoodError
        without = tuple(word.removeprefix("non-") for word in modifiers if word.startswith("non-"))
        traits = tuple(w for w in modifiers if w not in _COLOURS and not w.startswith("non-"))
        kind = replace(head, words=traits + head.words, either=either or (), without=without)
        return qualified(replace(kind, colour="".join(colours)), qualifier)

    def modifiers(self, *words: str) -> tuple[str, ...]:
        return words

    alternatives = modifiers

    def trait(self, *words: Token) -> str:
        return joined(*words)

    non = marker = stat = less_or_more = trait

    def head(self, *tokens: Token) -> v.Kind:
        *words, last = (token.removesuffix("s") for token in tokens)
        if "reaction" in words:
            words = [" ".join(words)]
        if last == "card":
            return v.Kind(tuple(words), card=True)
        if last == "attack":
            return v.Kind(tuple(words), attack=True)
        return v.Kind((*words, last))

    def with_cost(self, bound: v.Bound) -> v.Kind:
        return v.Kind(cost=bound)

    def with_power(self, bound: v.Bound) -> v.Kind:
        return v.Kind(power=bound)

    def with_keyword(self, keyword: str) -> v.Kind:
        return v.Kind(keyword=keyword)

    def named(self, names: tuple[str, ...]) -> v.Kind:
        return v.Kind(names=names)

    def zone(self, name: Token, *_zone: Token) -> str:
        return str(name)

    def whose(self, word: Token) -> v.Who:
        return "you" if word in ("you", "your") else "they"

    who = whose

    def attacker(self) -> v.Who:
        return "attacker"

    def defender(self) -> v.Who:
        return "defender"

    def them(self) -> v.Who:
        return "they"

    def opponent(self) -> v.Who:
        return "opponent"

    def target_hero(self) -> v.Who:
        return "target"

    def counter(self, *words: str) -> str:
        if len(words) > 1 and (words[0] not in ("+1", "-1") or words[1] == "{i}"):
            raise NotUnderstoodError
        return "".join(words)

    # Recipients

    def this(self) -> v.Ref:
        return "this"

    own_attacks = this

    def it(self) -> v.Ref:
        return "it"

    def the_attack(self) -> v.Ref:
        return "attack"

    def target(self, kind: v.Kind, yours: object) -> v.Target:
        attacking = kind.attack or "attack" in kind.words
        return v.Target(kind, "attack" if attacking else "arena", yours is not None)

    def target_weapon(self) -> v.Target:
        return v.Target(v.Kind(("weapon",)), "arena")

    def target_defender(self, modifier: str | None) -> v.Target:
        kind = self.kind(None, (modifier,) if modifier else (), v.ANY_CARD, None)
        return v.Target(kind, "defending")

    def each(self, kind: v.Kind) -> v.Each:
        return v.Each(kind)

    def each_you_control(self, kind: v.Kind, qualifier: v.Kind | None) -> v.Each:
        return v.Each(qualified(kind, qualifier))

    def nth_attack(self, nth: int) -> v.Each:
        return v.Each(v.Kind(attack=True), nth)

    def your_hero(self) -> v.Hero:
        return v.Hero()

    def your_next(self, kind: v.Kind) -> v.Next:
        return v.Next(kind)

    def you_play_next(self, kind: v.Kind) -> v.Next:
        return v.Next(replace(kind, card=True))

    def their_first(self, kind: v.Kind) -> v.Next:
        return v.Next(kind, "they")

    # Durations

    def this_turn(self) -> v.Until:
        return "turn"

    def this_link(self) -> v.Until:
        return "link"

    def this_chain(self) -> v.Until:
        return "chain"

    def their_action_phase(self) -> v.Until:
        return "their action phase"

    def their_turn_ends(self) -> v.Until:
        return "their turn ends"

    # Conditions

    def did(self) -> v.Did:
        return v.Did()

    def holds(self, bound: v.Bound, kind: v.Kind, zone: str, qualifier: v.Kind | None) -> v.Holds:
        return v.Holds(zone, qualified(kind, qualifier), bound)

    def controls(self, bound: v.Bound, kind: v.Kind) -> v.Holds:
        if not {"aura", "item", "weapon", "equipment"} & set(kind.words) or kind.attack:
            raise NotUnderstoodError  # Cards on the chain are controlled too.
        return v.Holds("arena", kind, bound)

    def life_compared(self, word: str) -> v.LifeCompared:
        return v.LifeCompared(word == "less")

    def last_attack(self, names: tuple[str, ...]) -> v.LastAttack:
        return v.LastAttack(names)

    def defended_from_hand(self) -> v.DefendedFromHand:
        return v.DefendedFromHand()

    def defended_by(self, bound: v.Bound, kind: v.Kind) -> v.DefendedBy:
        return v.DefendedBy(kind, bound)

    def played_from(self, zone: str) -> v.PlayedFrom:
        return v.PlayedFrom(zone)

    def link_number(self, bound: v.Bound) -> v.LinkNumber:
        return v.LinkNumber(bound)

    def in_a_row(self, nth: int) -> v.HitsInARow:
        return v.HitsInARow(v.Bound(nth))

    def hits_in_a_row(self, streak: v.HitsInARow) -> v.HitsInARow:
        return streak

    def nth_hit(self, nth: int) -> v.HitsThisTurn:
        return v.HitsThisTurn(v.Bound(nth, nth))

    def has_not_hit(self) -> v.HitsThisTurn:
        return v.HitsThisTurn(self.none())

    def yours_has_hit(self, kind: v.Kind) -> v.HitsThisTurn:
        return v.HitsThisTurn(self.at_least_one(), kind)

    def has_counters(self, bound: v.Bound, counter: str) -> v.HasCounters:
        return v.HasCounters(counter, bound)

    def discarded_power(self, bound: v.Bound) -> v.PaidWith:
        return v.PaidWith(v.Kind(card=True, power=bound))

    def discarded_kind(self, kind: v.Kind) -> v.PaidWith:
        return v.PaidWith(kind)

    def picked_is(self, kind: v.Kind) -> v.PickedIs:
        return v.PickedIs(kind)

    # Numbers

    def resources(self, *symbols: Token) -> int:
        return len(symbols)

    def one(self) -> int:
        return 1

    def number(self, digits: Token) -> int:
        return int(digits)

    def x(self) -> str:
        return "x"

    def that_many(self) -> v.Count:
        return v.Count("that")

    def ordinal(self, word: Token) -> int:
        return _ORDINALS.index(word) + 1

    def exactly(self, amount: v.Amount) -> Some:
        return amount, amount

    def up_to(self, digits: Token) -> Some:
        return 0, int(digits)

    def any_number(self) -> Some:
        return 0, None

    def at_least_one(self) -> v.Bound:
        return v.Bound(1)

    def none(self) -> v.Bound:
        return v.Bound(0, 0)

    def equal(self, digits: Token) -> v.Bound:
        return v.Bound(int(digits), int(digits))

    def or_more(self, digits: Token) -> v.Bound:
        return v.Bound(int(digits))

    def or_less(self, digits: Token) -> v.Bound:
        return v.Bound(0, int(digits))

    def less_than(self, digits: Token) -> v.Bound:
        return v.Bound(0, int(digits) - 1)

    def each_hit(self) -> v.Count:
        return v.Count("hits")

    def each_in_zone(self, kind: v.Kind, zone: str) -> v.Count:
        return v.Count(zone, kind)

    def each_revealed(self, kind: v.Kind) -> v.Count:
        return v.Count("picked", kind)
