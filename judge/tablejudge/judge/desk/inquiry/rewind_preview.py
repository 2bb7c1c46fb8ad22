"""A rewind before it is made: what to do at the table, and what it cannot take back."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from tablejudge.judge.desk.corrections import rewind_repair
from tablejudge.judge.desk.inquiry import outline
from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel import facts as f
from tablejudge.judge.kernel import landmarks, redaction
from tablejudge.judge.kernel.entry import Entry
from tablejudge.judge.kernel.facts import EVERYONE, Audience
from tablejudge.judge.kernel.ids import NO_ENTRY, EntryNumber
from tablejudge.judge.kernel.match import card_trail
from tablejudge.judge.kernel.match.card_trail import Journey
from tablejudge.judge.kernel.redaction import Viewer
from tablejudge.judge.kernel.state import State, Thing, evolve, split_key
from tablejudge.judge.kernel.text import counted, listing
from tablejudge.judge.notation import lines


class CrossingKind(StrEnum):
    DRAW = "draw"
    LOOK = "look"
    REVEAL = "reveal"
    SHUFFLE = "shuffle"
    ROLL = "roll"


@dataclass(frozen=True)
class Instruction:
    text: str
    entry: EntryNumber = NO_ENTRY


@dataclass(frozen=True)
class Crossing:
    kind: CrossingKind
    entry: EntryNumber
    text: str


@dataclass(frozen=True)
class Preview:
    """What a rewind would take back, and what to do at the table. Each list is newest first."""

    taken_back: list[Entry]
    instructions: list[Instruction]
    crossings: list[Crossing]
    knowledge: dict[str, list[str]]


def preview(match: Match, parent: EntryNumber, viewer: Viewer) -> Preview:
    """Describe a rewind that would go back to just after `parent`."""
    return _Previewer(match, parent, viewer).preview()


def _whose(name: str) -> str:
    seat, rest = split_key(name)
    return f"{seat}'s {rest}" if seat else f"the {rest}"


def _cards(card: str, count: int) -> str:
    if card:
        return card if count == 1 else f"{count} {card}"
    return "a card" if count == 1 else counted(count, "card")


def _all(cards: Counter[str]) -> str:
    return " + ".join(_cards(card, count) for card, count in cards.items())


def _roll(steps: Sequence[f.Step]) -> str:
    """A game tells the result of a roll in the step that asks for it, or in the next."""
    told = (step.cause for step in steps if "roll" in step.cause)
    return next(told, f"chance decided: {steps[0].cause}".removesuffix(": "))


def _among(seat: str, audience: Audience) -> bool:
    return seat in audience or EVERYONE[0] in audience


class _Previewer:
    def __init__(self, match: Match, parent: EntryNumber, viewer: Viewer) -> None:
        self.match, self.viewer, self.parent = match, viewer, parent
        self.timeline, self.sheet = match.timeline, match.referee.game.sheet
        self.left = rewind_repair.left_behind(match.timeline, parent)
        self.fork = self.left[0].parent if self.left else parent
        """The last entry that both branches share. It is `parent` unless a rewind is undone."""
        self.then = self.timeline.state_at(self.fork)
        self.journeys = card_trail.journeys(self.then, self.left, viewer)

    def preview(self) -> Preview:
        steps = [*self._card_steps(), *self._value_steps()]
        instructions = sorted(steps, key=lambda each: -each.entry)
        instructions += [*self._marker_steps(), *self._steps_forward()]
        moves = [entry for entry in self.left if entry.is_move and entry.applied]
        knowledge = {seat: list(self._known_to(seat)) for seat in self.timeline.setup.names}
        return Preview(moves[::-1], instructions, list(self._crossings())[::-1], knowledge)

    # At the table

    def _place(self, zone: str, end: str) -> str:
        ordered = zone and end and self.sheet.zone(split_key(zone)[1]).ordered
        return f"the {end} of {_whose(zone)}" if ordered else _whose(zone)

    def _undoing(self, way: Journey) -> str:
        """The instruction that reverses a card's movement, with `{}` where its name goes."""
        in_sight = way.card and way.is_seen_by == EVERYONE  # It can be found wherever it lies.
        here = self._place(way.zone, "" if in_sight else way.zone_end)
        there = self._place(way.source, way.source_end)
        if not way.source:
            return f"remove {{}} from {here}" if way.zone else ""
        if not way.zone:
            return f"put {{}} back in {there}"
        was_up, is_up = way.was_seen_by == EVERYONE, way.is_seen_by == EVERYONE
        if way.source == way.zone and (here == there or in_sight or not way.moved):
            turn = f"turn {{}} in {here} face {'up' if was_up else 'down'}"
            return turn if was_up != is_up else ""
        seat, name = split_key(way.source)
        unusual = not was_up and self.sheet.zone(name).audience(seat) == EVERYONE
        return f"return {{}} from {here} to {there}{', face down' * unusual}"

    def _card_steps(self) -> Iterator[Instruction]:
        undone = [(way.entry, self._undoing(way), way.card) for way in reversed(self.journeys)]
        for (entry, form, card), run in groupby(each for each in undone if each[1]):
            yield Instruction(form.replace("{}", _cards(card, len([*run])), 1), entry)

    def _value_steps(self) -> Iterator[Instruction]:
        now = self.timeline.state.values
        first: dict[str, EntryNumber] = {}
        for entry in reversed(self.left):
            first |= {e.key: entry.number for e in entry.facts if isinstance(e, f.ValueSet)}
        for name, number in first.items():
            if (was := self.then.values.get(name, 0)) != now[name]:
                yield Instruction(f"{_whose(name)} {now[name]} to {was}", number)

    def _marker_steps(self) -> Iterator[Instruction]:
        """Counters and the like, on cards that lay in the open then."""
        referee, viewer = self.match.referee_for(self.viewer), self.viewer
        was, now = (redaction.redact_state(s, viewer) for s in (self.then, self.timeline.state))
        notes_then, notes_now = referee.board(was).notes, referee.board(now).notes
        for thing in was.things.values():
            before, after = notes_then.get(thing.id, ()), notes_now.get(thing.id, ())
            if thing.audience == EVERYONE and thing.card and before != after:
                marks = listing(before, "and") or "no counter"
                yield Instruction(f"{thing.card} in {_whose(thing.zone)} has {marks} again")

    def _steps_forward(self) -> Iterator[Instruction]:
        for entry in reversed(list(self.timeline.lineage(self.parent))):
            said = redaction.redact_line(entry, self.viewer).declaration
            if said and entry.number > self.fork and entry.is_move and entry.applied:
                yield Instruction(f"carry out again: {lines.write(said)}", entry.number)

    # What cannot be taken back

    def _crossings(self) -> Iterator[Crossing]:
        for entry, before, after in outline.walk(self.timeline, self.left):
            state, shuffled = before.copy(), card_trail.shuffled(entry)
            found: list[tuple[CrossingKind, str, str]] = []
            for place, step in enumerate(entry.steps):
                for fact in step.facts:
                    if card_trail.is_shuffle(fact):
                        zone = _whose(shuffled.pop(0)) if shuffled else "a deck"
                        found.append((CrossingKind.SHUFFLE, f"{zone} was shuffled", ""))
                    elif isinstance(fact, f.Chanced):
                        found.append((CrossingKind.ROLL, _roll(entry.steps[place : place + 2]), ""))
                    elif isinstance(fact, f.Moved | f.Shown):
                        found += self._sighting(state.things[fact.thing], fact, shuffled)
                    evolve(state, fact)
            for (kind, form), run in groupby(found, lambda each: each[:2]):
                cards = _all(Counter(card for *_, card in run))
                yield Crossing(kind, entry.number, form.replace("{}", cards, 1))
            for seat, what in self._disclosed(before, after):
                yield Crossing(CrossingKind.REVEAL, entry.number, f"{seat}'s {what} was revealed")

    def _sighting(
        self, thing: Thing, fact: f.Moved | f.Shown, to_shuffle: list[str]
    ) -> Iterator[tuple[CrossingKind, str, str]]:
        sees, seats = self.viewer.sees, self.timeline.setup.names
        card = thing.card if sees(thing.audience) or sees(fact.audience) else ""
        new = [s for s in seats if _among(s, fact.audience) and not _among(s, thing.audience)]
        if isinstance(fact, f.Moved) and rewind_repair.is_draw(thing.zone, fact.zone):
            if thing.zone in to_shuffle:
                yield CrossingKind.LOOK, f"{thing.owner} searched their deck and took {{}}", card
            else:
                yield CrossingKind.DRAW, f"{thing.owner} drew {{}}", card
        elif new and fact.audience == EVERYONE:
            # A card played from a hand is told of as knowledge, and is no event of its own.
            if isinstance(fact, f.Shown) or not thing.audience:
                yield CrossingKind.REVEAL, f"everyone saw {{}} from {_whose(thing.zone)}", card
        elif new:
            who = listing(new, "and")
            yield CrossingKind.LOOK, f"{who} saw {{}} from {_whose(thing.zone)}", card

    def _disclosed(self, before: State, after: State) -> Sequence[tuple[str, str]]:
        tables = (outline.table(self.match, each, self.viewer) for each in (before, after))
        return list(landmarks.of(self.match.referee.game).disclosed(*tables))

    def _known_to(self, seat: str) -> Iterator[str]:
        seen = Counter(
            (self._place(way.source, way.source_end), way.card)
            for way in self.journeys
            if _among(seat, way.witnesses) and not _among(seat, way.was_seen_by)
        )
        for place in dict.fromkeys(place for place, _ in seen):
            cards = Counter({card: n for (where, card), n in seen.items() if where == place})
            yield f"{_all(cards)} from {place}"
        for entry, before, after in outline.walk(self.timeline, self.left):
            for other, what in self._disclosed(before, after):
                if other != seat:
                    yield f"{other}'s {what} of entry {entry.number}"
        played = [
            str(entry.number)
            for entry in self.left
            if entry.applied and entry.is_move and (said := entry.line.public)
            if said.actor in self.timeline.setup.names and said.actor != seat
        ]
        if played:
            entries = "entry" if len(played) == 1 else "entries"
            yield f"what was played against them in {entries} {listing(played, 'and')}"
