"""Keeping what is understood around a hole: its trigger, condition, costs and other sentences."""

import re
from collections.abc import Callable
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from functools import partial
from typing import Any, cast

from msgspec.structs import replace

from ... import abilities as v
from ..bind import Scope
from ..classify import meaning
from ..grammar import GRAMMAR
from ..grammar.shared import While
from ..parser import NotUnderstoodError
from ..tokenise import words
from ..validate import Bearer
from . import placing
from .footprints import Reader
from .phrases import said, span
from .sentences import ACTIVATION, goes_on, is_go_again, leans, sentences, steps
from .terms import WAITS

_SECRET = re.compile(r"this is [\w ]*(face down|in your (hand|deck))")
_EXTRA_COST = re.compile(r"(if [^,]*, )?as a additional cost|you may [^.]* rather than pay")
_USED_FROM = re.compile(r"only while .* in your (graveyard|banished|arsenal)")


@dataclass
class Partial:
    """Reads the pieces of one paragraph that the grammar does not."""

    names: tuple[str, ...]
    bearer: Bearer
    reader: Reader = field(default_factory=Reader)

    def abilities(self, text: str) -> v.Abilities:
        if found := ACTIVATION.match(text):
            return self._activated(found)
        if keywords := self._read("keywords", text):
            word = keywords[0][0].word
            aspects: tuple[v.Aspect, ...] = ("cost", "go again") * (word == "boost")
            return (placing.about_this(text, "keywords", *aspects, keyword=word),)
        if _SECRET.search(self._stems(text)):
            # Acting on it would give the card away, so it waits for its owner to `use` it.
            return (placing.about_this(text),)
        return self._triggered(text) or self._statement(text)

    def label(self, paragraph: str) -> tuple[v.Abilities, str]:
        head, dash, rest = paragraph.partition(" - ")
        labels = self._read("label", head) if dash else []
        return ((v.Keyword(labels[0]),), rest) if labels else ((), paragraph)

    def continued(self, ability: v.Ability, text: str) -> v.Ability | None:
        """A source may give the last sentence of an ability a paragraph of its own."""
        resolves = isinstance(ability, v.Triggered | v.Activated) and not getattr(
            ability, "attack", 0
        )
        if (
            not (resolves and leans(text))
            or ACTIVATION.match(text)
            or span(WAITS, words(text, self.names))
        ):
            return None
        assert isinstance(ability, v.Triggered | v.Activated)
        return replace(ability, effects=(*ability.effects, self._hole(text)))

    def unread(self, text: str) -> v.Abilities:
        """One hole for all of the text."""
        return placing.placed(self._hole(text), None, self._stems(text), self.bearer)

    def skim(self, text: str) -> None:
        """Take in words that are understood, since a hole may refer back to them."""
        self._hole(text)

    def _hole(self, text: str) -> v.Unknown:
        return self.reader.hole(text, words(text, self.names))

    def _stems(self, text: str) -> str:
        return said(words(text, self.names))

    def _read(self, phrase: str, text: str) -> list[Any]:
        return GRAMMAR.read(phrase, words(text, self.names)) if text.strip() else []

    def _conditions(self, text: str) -> list[Any]:
        """The "if" stays in place, since a capital after it begins a name and not a sentence."""
        found = words(text, self.names)
        return GRAMMAR.read("condition", found, start=1) if len(found) > 1 else []

    def _meaning(self, read: Any) -> v.Abilities:
        """None if the reading cannot be bound."""
        with suppress(NotUnderstoodError):
            return meaning(read, deepcopy(self.bearer))
        return ()

    # Conditions and triggers

    def _condition(self, text: str) -> tuple[v.Condition | None, str]:
        """The opening "If ...," or "While ...," if it is understood, and the rest."""
        commas = re.finditer(r", (?!(\w+ ?){1,3}, (or|and) |or |and )", sentences(text)[0])
        for comma in reversed(list(commas)) if text.startswith(("If ", "While ")) else ():
            found = set()
            for read in self._conditions(text[: comma.start()]):
                with suppress(NotUnderstoodError):
                    scope = Scope(deepcopy(self.bearer), lambda *_: (), known=set(self.bearer.paid))
                    found.add(scope.node(read))
            if len(found) == 1 and not any(v.within(tuple(found), v.Target)):
                return found.pop(), text[comma.end() :]
        return None, text

    def _triggered(self, text: str) -> v.Abilities:
        holds_on = text.startswith("While") or self.bearer.role == "attack"
        condition, rest = self._condition(text) if holds_on else (None, text)
        if condition and not re.match(r"when|at the|once per turn|the \w+ time", rest):
            condition, rest = None, text  # An old trigger begins with "If".
        once = re.match(r"once per turn(?: effect -|,)? ", rest, re.IGNORECASE)
        rest = rest[once.end() :] if once else rest
        for comma in reversed(list(re.finditer(", ", sentences(rest)[0]))):
            readings = self._read("trigger", rest[: comma.start()])
            if len(readings) != 1:
                continue
            (events,) = readings
            if events[0].what == "chain closes" and re.search(r"(this|you) defended", rest):
                condition = v.both(condition, v.this_is("defending"))
            self.reader.it = "this" if events[0].own else "about"
            self.reader.other = "other" if events[0].what in ("defends", "defended") else None
            if events[0].by == "anyone" and not events[0].own:
                self.reader.they = "anyone"
            build = partial(_trigger, v.Triggered(events, (), bool(once)), condition)
            if found := self._script(rest[comma.end() :], build):
                return found
        return ()

    def _statement(self, text: str) -> v.Abilities:
        stems, (_, *others) = self._stems(text), sentences(text)
        if _EXTRA_COST.match(stems):
            return self._extra_cost(text, optional="you may" in stems.partition(" . ")[0])
        if others and self.bearer.role in ("other", "defender") and self.bearer.played:
            match self._script(text, v.OnResolve):
                case (v.OnResolve((first, *_)), *_) as kept if not isinstance(first, v.Unknown):
                    return kept
        condition, words_ = self._condition(text)
        # An "if" governs only the first part, and an evo that fails it does not enter the arena.
        if (others or "•" in text or "evo" in self.bearer.types) and text.startswith("If"):
            condition, words_ = None, text
        return placing.placed(self._hole(words_), condition, stems, self.bearer)

    def _extra_cost(self, text: str, *, optional: bool) -> v.Abilities:
        """Like one that is understood, an optional cost is paid only if the line says so."""
        first, *others = sentences(text)
        cost = re.sub(r"^.*ost to play [^,]*?(,| (?=you may))", "", first)
        changes = []
        for part in (cost, *[" ".join(others)] * bool(others)):
            then = replace(self._hole(part), words=text)
            # What the card gains is immediate (CR 5.4.4d), and anything else a trigger (CR 5.4.4c).
            at_once = part is cost or not any(isinstance(e.of, v.Hero) for e in then.footprint)
            is_either_way = "otherwise" in part.lower()
            at_once &= not is_either_way
            when = (v.EventPattern("played", own=True),) * (is_either_way or not optional)
            changes.append(v.Change(("payment",), when=when, then=then, at_once=at_once))
        return (v.Static("this", (v.Unknown(text, tuple(changes)),)),)

    # Activations

    def _activated(self, found: re.Match[str]) -> v.Abilities:
        self.reader = Reader()
        (limit, *_) = *self._read("limit", found["limit"] or ""), 0
        use = self._with_costs(
            v.Activated(cast("v.Timing", found["timing"].lower()), limit=limit), found["costs"]
        )
        from_hand = "discard this" in self._stems(found["costs"])
        prices = (each.words for each in v.within(use.costs, v.Unknown))
        statics = [
            placing.about_its_ability(e, "cost", from_hand)
            for e in prices
            if re.search(r"\{[rcx]\}", e)
        ]
        body: list[str] = []
        for sentence in sentences(found["body"].strip()):
            details = [each for each in self._read("step", sentence) if each[0] != "effects"]
            if details and self._meaning(longer := replace(use, **dict(details[:1]))):
                use = longer
            elif details[:1] == [("attack", True)]:
                use = replace(use, attack=True)
            elif is_go_again(sentence):
                use = replace(use, effects=(v.GoAgain(),))
            elif re.match(r"Activate this|This (ability )?costs", sentence):
                aspect: v.Aspect = "restriction" if sentence.startswith("Activate") else "cost"
                statics.append(placing.about_its_ability(sentence, aspect, from_hand))
                zone = _USED_FROM.search(sentence)
                use = replace(use, zone=zone[1]) if zone else use
            else:
                body.append(sentence)
        has_hole = any(v.within((use, *statics), v.Unknown))
        abilities = (self._with_effects(use, " ".join(body), has_hole), *statics)
        # Each of its parts may be understood, though the whole is not.
        is_whole = not any(v.within(abilities, v.Unknown))
        return *abilities, *(
            placing.about_its_ability(found[0], "restriction", from_hand),
        ) * is_whole

    def _with_costs(self, use: v.Activated, text: str) -> v.Activated:
        for part in text.split(", "):
            (costs, *_) = *self._read("costs", part), ()
            longer = replace(use, costs=use.costs + costs)
            points = all(isinstance(each, v.Pay) and each.amount is not None for each in costs)
            known = costs and (points or self._meaning(longer))
            use = longer if known else replace(use, costs=(*use.costs, self._hole(part)))
        return use

    def _with_effects(self, use: v.Activated, text: str, has_hole: bool) -> v.Activated:
        read = (
            ()
            if use.attack or not text
            else self._script(text, lambda e: replace(use, effects=e + use.effects), has_hole)
        )
        # One that cannot be bound, as on a card that is never in play, keeps its resource cost.
        plain = tuple(each for each in use.costs if isinstance(each, v.Pay | v.Unknown))
        bound = (
            read or self._meaning(use) or (replace(use, costs=plain, condition=None, surcharge=0),)
        )[0]
        assert isinstance(bound, v.Activated)
        bound = replace(bound, zone=use.zone or bound.zone)
        if read or not text:
            return bound
        hole = self._hole(text)
        if not use.attack:
            return replace(bound, effects=(hole, *bound.effects))
        # An attack has what is said of it from the start, and anything else is done at once.
        own = replace(hole, footprint=tuple(each for each in hole.footprint if each.of == "this"))
        rest = replace(hole, footprint=tuple(each for each in hole.footprint if each.of != "this"))
        return replace(
            bound,
            costs=bound.costs + (rest,) * bool(rest.footprint),
            effects=(v.Apply("this", (own,)), *bound.effects),
        )

    # Effects

    def _script(
        self, text: str, build: Callable[[v.Effects], Any], has_hole: bool = False
    ) -> v.Abilities:
        """The ability with each sentence that is understood in its place, and holes between."""
        effects: v.Effects = ()

        def extended(options: list[v.Effects]) -> v.Effects | None:
            found = {self._meaning(build(effects + each)): each for each in options}
            found.pop((), None)
            return effects + found.popitem()[1] if len(found) == 1 else None

        left = steps(text)
        while left:
            step = left.pop(0)
            # The grammar refused the whole, so the last sentence is a hole if no other is.
            may_be_known = has_hole or left or any(v.within(effects, v.Unknown))
            if may_be_known and (known := extended(self._read("script", step))):
                self.skim(step)
                effects = known
                continue
            while left and goes_on(step, left[0]):
                step += f" {left.pop(0)}"
            options = self._conditional(step)
            hole = self._hole(step)
            effects = extended(options) or (*effects, hole)
        with suppress(NotUnderstoodError):
            return meaning(build(effects), self.bearer)
        return ()

    def _conditional(self, step: str) -> list[v.Effects]:
        """The readings of a sentence as a hole with a condition that is understood."""
        found = re.fullmatch(r"(?:then )?if (.*?), (.*)", step, re.IGNORECASE)
        if not found or len(sentences(step)) > 1 or re.search(r"instead|otherwise|•|would", step):
            return []
        hole = deepcopy(self.reader).hole(found[2], words(found[2], self.names))
        return [(v.If(each, (hole,)),) for each in self._conditions(f"if {found[1]}")]


def _trigger(head: v.Triggered, condition: v.Condition | None, effects: v.Effects) -> Any:
    read = replace(head, effects=effects)
    return While(condition, read) if condition else read
