"""From a parse tree to vocabulary: one method for each rule of `grammar.lark`."""

from collections.abc import Sequence
from typing import Any, Literal, cast

from lark import Token, v_args
from msgspec.structs import replace

from . import vocabulary as v
from .phrases import (
    NotUnderstoodError,
    Phrases,
    Some,
    joined,
    qualified,
)

Effects = tuple[v.Effect, ...]
Moved = v.Ref | v.Target | v.Pick


def _flat(parts: Sequence[v.Effect | Effects]) -> Effects:
    return tuple(e for part in parts for e in (part if isinstance(part, tuple) else (part,)))


def _send(moved: Moved, to: v.Destination) -> Effects:
    return (moved, v.Send("picked", to)) if isinstance(moved, v.Pick) else (v.Send(moved, to),)


def _hero_rule(rule: v.Rule, until: v.Until) -> v.Give:
    return v.Give(v.Hero("they"), (rule,), until)


@v_args(inline=True)
class Reading(Phrases):
    """Reads what a paragraph says. Whether the engine can do that is `meaning.py`'s question."""

    def start(self, label: str | None, ability: Any) -> tuple[v.Ability, ...]:
        abilities = ability if isinstance(ability, tuple) else (ability,)
        if not isinstance(abilities[0], v.Ability):
            abilities = (v.OnResolve(abilities),)
        return (v.Keyword(label), *abilities) if label else abilities

    def label(self, word: Token, _dash: Token) -> str:
        return str(word)

    def keywords(self, *keywords: v.Keyword) -> tuple[v.Keyword, ...]:
        return keywords

    def keyword(self, *words: Token) -> v.Keyword:
        if words[-1].isdigit():
            return v.Keyword(joined(*words[:-1]), int(words[-1]))
        return v.Keyword(joined(*words))

    # Activated abilities

    def activated(
        self, once: object, timing: v.Timing, costs: Effects, use: v.Activated
    ) -> v.Activated:
        return replace(use, timing=timing, costs=costs, once=once is not None)

    def timing(self, *words: Token) -> str:
        return joined(*words)

    def costs(self, *costs: v.Effect | Effects) -> Effects:
        return _flat(costs)

    def free(self, zero: Token) -> v.Pay:
        if zero != "0":
            raise NotUnderstoodError
        return v.Pay(0)

    def destroy_this(self) -> v.Send:
        return v.Send("this", "destroy")

    def activation(self, *parts: Any) -> v.Activated:
        conditions = [part for part in parts if isinstance(part, v.Condition)]
        if len(conditions) > 1:
            raise NotUnderstoodError
        effects = _flat([part for part in parts if part != "attack" and part not in conditions])
        condition = conditions[0] if conditions else None
        return v.Activated("action", effects=effects, attack="attack" in parts, condition=condition)

    def attack(self) -> str:
        return "attack"

    def only_if(self, condition: v.Condition) -> v.Condition:
        return condition

    # Triggered abilities

    def triggered(self, once: object, event: v.Event, effects: Effects) -> v.Triggered:
        return v.Triggered(event, effects, once is not None)

    def event_and(self, event: v.Event, condition: v.Condition) -> v.Event:
        if event.condition:
            raise NotUnderstoodError
        return replace(event, condition=condition)

    def in_your_action_phase(self, event: v.Event) -> v.Event:
        return self.event_and(event, v.YourActionPhase())

    def first_hit(self, kind: v.Kind) -> v.Event:
        return v.Event("hits", (kind,), condition=v.HitsThisTurn(v.Bound(1, 1), kind))

    def start_of_turn(self) -> v.Event:
        return v.Event("start of turn")

    def start_of_phase(self, phase: v.Happening) -> v.Event:
        return v.Event(phase)

    def phase(self, word: Token) -> str:
        return f"{word} phase"

    def hits(self) -> v.Event:
        return v.Event("hits")

    def yours_hits(self, kind: v.Kind) -> v.Event:
        return v.Event("hits", (kind,))

    def yours_hits_in_a_row(self, kind: v.Kind, streak: v.HitsInARow) -> v.Event:
        return v.Event("hits", (kind,), condition=streak)

    def attacks(self) -> v.Event:
        return v.Event("attacks")

    def deals(self, least: Token) -> v.Event:
        return v.Event("deals", damage=int(least))

    def played(self) -> v.Event:
        return v.Event("played")

    def you_play(self, played: v.Kind, activated: v.Kind | None) -> v.Event:
        if activated and not (activated.attack and "weapon" in activated.words):
            raise NotUnderstoodError
        played = replace(played, card=True)
        return v.Event("played", (played, activated) if activated else (played,))

    def enters(self) -> v.Event:
        return v.Event("enters")

    def defends(self, attack: v.Kind | None) -> v.Event:
        return v.Event("defends", other=attack)

    def pitched(self) -> v.Event:
        return v.Event("pitched")

    def you_discard(self, kind: v.Kind) -> v.Event:
        return v.Event("discarded", (kind,))

    # Other abilities

    def extra_cost(self, condition: v.Condition | None, script: Effects) -> v.ExtraCost:
        match script:
            case (v.May(costs),):
                return v.ExtraCost(costs, True, (), condition)
            case (v.May(costs), v.If(v.Did(), then)):
                return v.ExtraCost(costs, True, then, condition)
        return v.ExtraCost(script, condition=condition)

    def modal(self, count: Token, *modes: v.Triggered | Effects) -> v.Modal:
        if count != "1":
            raise NotUnderstoodError
        return v.Modal(tuple(self.start(None, mode) for mode in modes))

    def replacement(self, send: Effects) -> v.InsteadOfGraveyard:
        match send:
            case (v.Send("it" | "this", "bottom" | "banished" as to),):
                return v.InsteadOfGraveyard(to)
        raise NotUnderstoodError

    def while_static(self, condition: v.Condition, give: v.Give) -> v.Static:
        # The condition's subject is the only thing that "it" can mean here.
        to = "this" if give.to == "it" and isinstance(condition, v.DefendedBy) else give.to
        if give.until or not (to == "this" or isinstance(to, v.Each)):
            raise NotUnderstoodError
        return v.Static(to if isinstance(to, v.Each) else "this", give.grants, condition)

    # Sentences

    def script(self, *sentences: v.Effect | Effects) -> Effects:
        return _flat(sentences)

    clauses = roll_table = script

    def go_again(self) -> v.GoAgain:
        return v.GoAgain()

    def if_then(self, condition: v.Condition, then: v.Effect | Effects) -> v.If:
        return v.If(condition, _flat([then]))

    def if_instead(self, condition: v.Condition, then: Effects) -> v.If:
        return v.If(condition, then, instead=True)

    def next_defender(self, kind: v.Kind, grants: tuple[v.Grant, ...]) -> v.Give:
        return v.Give(v.Next(v.ANY_CARD, defends=True, only=kind), grants)

    def double_damage(self) -> v.Give:
        return v.Give("this", (v.Rule("double damage"),))

    def until_end_of_turn(self, give: v.Give) -> v.Give:
        if give.until:
            raise NotUnderstoodError
        return replace(give, until="turn")

    def roll_row(self, *parts: Any) -> v.If:
        return v.If(v.Rolled(tuple(map(int, parts[:-1]))), parts[-1])

    def optional(self, effects: Effects) -> v.May:
        return v.May(effects)

    def may_play(self, until: v.Until) -> v.Give:
        return v.Give("it", (v.Rule("playable"),), until)

    def attack_again(self) -> v.Give:
        return v.Give("attack", (v.Rule("attack again"),), "turn")

    # Effects

    def draw(self, who: v.Who | None, amount: v.Amount, _cards: Token) -> v.Draw:
        return v.Draw(amount, who or "you")

    def gain(self, points: v.Gain) -> v.Gain:
        return points

    def resource_points(self, amount: int) -> v.Gain:
        return v.Gain("resources", amount)

    def life_points(self, number: Token, each: v.Count | None) -> v.Gain:
        return v.Gain("life", replace(each, times=int(number)) if each else int(number))

    def action_points(self, amount: v.Amount) -> v.Gain:
        return v.Gain("actions", amount)

    def resources_by_roll(self) -> v.Gain:
        return v.Gain("resources", v.Count("roll", over=2))

    def actions_by_roll(self) -> v.Gain:
        return v.Gain("actions", v.Count("roll", over=2))

    def lose_life(self, who: v.Who | None, number: Token) -> v.Gain:
        return v.Gain("life", int(number), who or "you", lose=True)

    def deal(self, number: Token, arcane: object, who: v.Who) -> v.Deal:
        return v.Deal(int(number), who, arcane is not None)

    def prevent(self, amount: int | Literal["x"], where_x: object) -> v.Give:
        if (amount == "x") != (where_x is not None):
            raise NotUnderstoodError
        shield = v.Stat("shield", v.Count("roll") if amount == "x" else amount)
        return v.Give(v.Hero(), (shield,), "turn")

    def intimidate(self) -> v.Intimidate:
        return v.Intimidate()

    def create(self, count: v.Amount, names: tuple[str, ...]) -> v.Create:
        if len(names) > 1 or not isinstance(count, int) or " and " in names[0]:
            raise NotUnderstoodError
        return v.Create(names[0], count)

    def roll(self, sides: Token) -> v.Roll:
        return v.Roll(int(sides))

    def discard(self, who: v.Who | None, count: v.Amount, random: object, kind: v.Kind) -> Effects:
        pick = v.Pick("hand", kind, count, count, who or "you", "random" if random else "choose")
        return _send(pick, "discard")

    def search(self, some: Some, kind: v.Kind) -> v.Pick:
        return v.Pick("deck", kind, *some, how="search")

    def reveal_top(self, number: Token | None, _cards: Token) -> Effects:
        count = int(number or 1)
        return v.Pick("deck", least=count, most=count, how="top"), v.Reveal()

    def reveal_from_hand(self, kind: v.Kind, qualifier: v.Kind | None) -> Effects:
        return v.Pick("hand", qualified(kind, qualifier)), v.Reveal()

    def reveal_picked(self) -> v.Reveal:
        return v.Reveal()

    def shuffle(self) -> v.Shuffle:
        return v.Shuffle()

    def shuffle_in(self, some: Some, kind: v.Kind, zone: str) -> Effects:
        pick = self.picked_from(some, kind, "you", zone)
        if isinstance(pick.least, v.Count):
            pick = replace(pick, how="all or none")
        return *_send(pick, "deck"), v.Shuffle()

    def put_counters(self, count: v.Amount, counter: str, on: v.Ref) -> v.PutCounters:
        return v.PutCounters(on, counter, count)

    def put_counters_on_theirs(self, count: v.Amount, counter: str, kind: v.Kind) -> Effects:
        pick = v.Pick("arena", kind, whose="they", how="by you")
        return pick, v.PutCounters("picked", counter, count)

    def remove_counters(self, count: v.Amount | str, counter: str, on: v.Ref) -> v.PutCounters:
        if isinstance(count, v.Count):
            raise NotUnderstoodError
        return v.PutCounters(on, counter, -count if isinstance(count, int) else None)

    def all(self) -> str:
        return "all"

    def pay(self, amount: int) -> v.Pay:
        return v.Pay(amount)

    def pay_any(self) -> v.Pay:
        return v.Pay(None)

    def no_draws(self, until: v.Until) -> v.Give:
        return _hero_rule(v.Rule("no draws"), until)

    def no_abilities(self, until: v.Until) -> v.Give:
        return _hero_rule(v.Rule("no abilities"), until)

    def no_go_again(self, until: v.Until) -> v.Give:
        return _hero_rule(v.Rule("no go again"), until)

    def destroy(self, moved: Moved) -> Effects:
        return _send(moved, "destroy")

    def banish(self, moved: Moved) -> Effects:
        return _send(moved, "banished")

    def put(self, moved: Moved, to: v.Destination) -> Effects:
        return _send(moved, to)

    def picked_from(self, some: Some, kind: v.Kind, whose: v.Who, zone: str) -> v.Pick:
        return v.Pick(zone, kind, *some, whose, "choose" if whose == "you" else "by you")

    def to_hand(self) -> str:
        return "hand"

    def to_arsenal(self) -> str:
        return "arsenal"

    def to_deck(self, end: str) -> str:
        return end

    deck_end = timing

    # Continuous effects

    def give(self, to: v.Recipient, grants: tuple[v.Grant, ...], until: v.Until | None) -> v.Give:
        theirs = isinstance(to, v.Next) and to.whose == "they"
        if theirs and until:
            raise NotUnderstoodError
        return v.Give(to, grants, "their turn" if theirs else until or "")

    def costs_less(self, to: v.Next, amount: int) -> v.Give:
        return self.costs_more(to, -amount)

    def costs_more(self, to: v.Next, amount: int) -> v.Give:
        return self.give(to, (v.Stat("cost", amount),), None)

    def grants(self, *grants: v.Grant) -> tuple[v.Grant, ...]:
        return grants

    def stat_change(self, signed: Token, stat: str, each: v.Count | None) -> v.Stat:
        name = {"{p}": "power", "{d}": "defense", "{i}": "intellect"}[stat]
        amount = replace(each, times=int(signed)) if each else int(signed)
        return v.Stat(cast("Literal['power', 'defense', 'intellect']", name), amount)

    def while_defending(self, signed: Token) -> v.Stat:
        return v.Stat("defense", int(signed))  # Defense counts at no other time.

    def that_much_power(self) -> v.Stat:
        return v.Stat("power", self.that_many())

    def gains_go_again(self) -> v.Keyword:
        return v.Keyword("go again")

    def gains_keyword(self, keyword: v.Keyword) -> v.Keyword:
        return keyword

    def gains_text(self, text: v.Triggered | v.Static | Effects) -> v.Grant:
        match text:
            case v.Triggered() | v.Static():
                return v.Text(text)
            case (v.Give("this", (v.Rule() as rule,), ""),):
                return rule
        raise NotUnderstoodError
