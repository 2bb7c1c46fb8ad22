"""The table: a game's working copy of the state while it decides one line."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, groupby
from operator import attrgetter, itemgetter
from typing import Any, NoReturn, Protocol, TypeVar, cast

from msgspec.structs import replace

from tablejudge.judge.kernel import facts as f
from tablejudge.judge.kernel.entry import Finding, Outcome, Setup
from tablejudge.judge.kernel.errors import RefusedError, WithheldError
from tablejudge.judge.kernel.facts import (
    EVERYONE,
    MAX_THINGS,
    UNKNOWN,
    Audience,
    Definition,
    Fact,
    Origin,
    Part,
    Step,
)
from tablejudge.judge.kernel.ids import NO_ENTRY, EntryNumber, ObjectId
from tablejudge.judge.kernel.match import chance
from tablejudge.judge.kernel.names import Library, one_of
from tablejudge.judge.kernel.records import Default, Nonce, Record, Records
from tablejudge.judge.kernel.sheet import Sheet
from tablejudge.judge.kernel.state import Memo, State, Thing, evolve, key
from tablejudge.judge.kernel.wording import Wording

__all__ = ["Table"]

R = TypeVar("R", bound=Record)

MAX_EFFORT = 400_000
"""Cards looked at in one line, with each change counted as many, and as a look at every record.
Real lines need a few thousand. It is a count and not a time, so that a verdict is the same
anywhere."""
_EFFORT_OF_A_CHANGE = 40
_AMOUNT = attrgetter("amount")
_FACTS = itemgetter(1)
_PASSED = Step("everyone passed in turn", Origin.ASSUMED)


class _All(Protocol):
    def __call__(self, kind: type[R], /) -> tuple[R, ...]: ...


class Table:
    """A game's working copy of the state, while it decides one line.

    Every change is a fact, which is applied to the copy at once. The given state is left alone.
    """

    all: _All
    """The open records of a kind, oldest first."""

    def __init__(
        self,
        state: State,
        setup: Setup,
        sheet: Sheet,
        library: Library,
        *,
        entry: EntryNumber = NO_ENTRY,
        own_seat: str = "",
        sees: Callable[[Audience], bool] | None = None,
    ) -> None:
        self._before = state
        self._use(state.copy(), Records(state), state.memo)
        self.setup = setup
        self.seats = setup.names
        self.sheet = sheet
        self.library = library
        self.entry = entry
        """The number that this line will have."""
        self.own_seat = own_seat
        """Set when a seat declares for itself, and so may not act for another."""
        self.findings: list[Finding] = []
        self.line = Wording("", "")
        self._sees = sees
        self._steps: list[tuple[Step, list[Fact]]] = []
        self._passed = False
        self._consulted: set[str] = set()
        self._relied: tuple[str, ...] = ()
        self._effort = 0
        self._effort_of_a_change = _EFFORT_OF_A_CHANGE + sum(map(len, state.records.values()))

    def _use(self, state: State, records: Records, memo: Memo | None) -> None:
        self.state = state
        # Rules read records hundreds of times a line, so this is a dictionary's own method.
        self._records, self.all = records, cast("_All", records.__getitem__)
        self.memo: Any = memo
        """The game's `Memo` of the table as it stands, or None once that is out of date."""

    # Verdict

    def warn(self, message: str, rule: str = "") -> None:
        """A remark that leaves the line legal."""
        self._find(Finding(Outcome.LEGAL, message, rule))

    def illegal(self, message: str, rule: str = "", audience: Audience = EVERYONE) -> None:
        self._find(Finding(Outcome.ILLEGAL, message, rule, audience))

    def unverified(self, message: str, rule: str = "", bears_on: tuple[str, ...] = ()) -> None:
        self._find(Finding(Outcome.UNVERIFIED, message, rule, bears_on=bears_on))

    def contradiction(self, message: str, rule: str = "") -> None:
        self._find(Finding(Outcome.CONTRADICTION, message, rule))

    def refuse(self, message: str, rule: str = "") -> NoReturn:
        """The line is illegal, and there is no way to record it as having happened."""
        self.illegal(message, rule)
        raise RefusedError

    def _find(self, finding: Finding) -> None:
        if finding not in self.findings:
            self.findings.append(finding)

    def _give_up(self, why: str) -> NoReturn:
        self._find(Finding(Outcome.FAILED, f"{why} Nothing changed: a judge must rule on it."))
        raise RefusedError

    def spend(self) -> None:
        """Count one step of work, so that an endless loop fails the line and not the service."""
        self._effort += self._effort_of_a_change
        if self._effort > MAX_EFFORT:
            self._give_up("This line sets off more than can be worked out, perhaps a loop.")

    def rests_on(self) -> tuple[str, ...]:
        return tuple([each.text for each in self.defaults()])

    def rely_on(self, subject: str) -> None:
        """Note that the line's result could differ if the default for this subject were wrong."""
        self._relied += (subject,)

    def defaults(self, *, asked: bool = False) -> list[Default]:
        """The defaults that the line's result rests on.

        For a question, pass `asked`: its answer rests on every default that was looked at.
        """
        return [
            each
            for each in self.all(Default)
            if each.subject in self._relied
            or (each.subject in self._consulted and (asked or not each.question))
        ]

    # Facts

    def because(self, cause: str, rule: str = "", origin: Origin = Origin.DERIVED) -> None:
        """Begin a step. The cause is public: name cards in it through `name`."""
        step = Step(cause, origin, rule)
        if not self._steps or self._steps[-1][0] != step:
            self._steps.append((step, []))

    def aside(self, cause: str, origin: Origin = Origin.ASSUMED) -> None:
        """Note something without ending the step in progress."""
        self._steps.insert(max(0, len(self._steps) - 1), (Step(cause, origin), []))

    def passed(self) -> None:
        """Note, once a line, that it implied passes."""
        if not self._passed:
            self._passed = True
            self._steps.append((_PASSED, []))

    def emit(self, fact: Fact) -> None:
        self.spend()
        if self.state.piles and isinstance(fact, f.Created | f.Moved | f.Shuffled):
            fact = replace(fact, zone=self.state.piles.get(fact.zone, fact.zone))
        if self.memo and not self.memo.outlasts(fact, self.state):
            self.memo = None
        evolve(self.state, fact)
        if not self._steps:
            self.because("")
        self._steps[-1][1].append(fact)

    def steps(self) -> tuple[Step, ...]:
        steps = [Step(e.cause, e.origin, e.rule, tuple(facts)) for e, facts in self._steps]
        if bookkeeping := tuple(self._records.facts()):
            steps.append(Step("", facts=bookkeeping))
        decided = tuple(steps)
        self._before.next_memo = decided, self.memo
        return decided

    def facts(self) -> Iterator[Fact]:
        """The facts emitted so far. Changes to records are not among them."""
        return chain.from_iterable(map(_FACTS, self._steps))

    def savepoint(self) -> Callable[[], None]:
        """Returns a function that, called once, puts the table back as it is now."""
        steps = self._steps.copy()
        for step, facts in steps[-1:]:  # Only the last step can grow.
            steps[-1] = step, facts.copy()
        saved = steps, self._passed, self._relied, [*self.findings], self.line.copy()
        records, memo, last_id = self._records.copy(), self.memo, self.state.last_id

        def restore() -> None:
            self._steps, self._passed, self._relied, self.findings, self.line = saved
            # Few savepoints are used, so the state is folded again rather than copied for each.
            state = self._before.copy()
            for fact in self.facts():
                evolve(state, fact)
            state.last_id = last_id
            self._use(state, records, memo)

        return restore

    # Seats and values

    def seat(self, text: str) -> str:
        return one_of(text, self.seats, "a seat")

    def value(self, seat: str, name: str) -> int:
        name = f"{seat} {name}" if seat else name
        self._consulted.add(name)
        return self.state.values.get(name, 0)

    def set_value(self, seat: str, name: str, value: int, *working: Part) -> None:
        """Set a seat's value, or a shared one. It never goes below zero."""
        value = max(0, value)
        if working or self.state.values.get(key(seat, name), 0) != value:
            self.emit(f.ValueSet(key(seat, name), value, working))

    def add_value(self, seat: str, name: str, *working: Part) -> None:
        change = sum(map(_AMOUNT, working))
        self.set_value(seat, name, self.value(seat, name) + change, *working)

    @property
    def over(self) -> bool:
        return bool(self.state.winner)

    # Cards

    def zone(self, seat: str, name: str) -> tuple[ObjectId, ...]:
        """The things in a zone, top first."""
        name = f"{seat} {name}" if seat else name
        if self.state.piles:
            name = self.state.piles.get(name, name)
        self._consulted.add(name)
        things = self.state.zones.get(name, ())
        self._effort += len(things)
        return things

    def thing(self, thing: ObjectId) -> Thing:
        return self.state.things[thing]

    def zone_of(self, thing: ObjectId) -> str:
        """The zone's name without its seat, or "" for a thing that has ceased to exist."""
        found = self.state.things.get(thing)
        return found.zone.rpartition(" ")[2] if found else ""

    def definition(self, thing: ObjectId) -> Definition | None:
        card = self.state.things[thing].card
        return self.state.definitions[card] if card else None

    def name(self, thing: ObjectId) -> str:
        """What everyone may be told about a card."""
        found = self.state.things[thing]
        if found.audience != EVERYONE:
            return "a hidden card"
        return found.card or "an unknown card"

    def read_card(self, text: str, known: Sequence[Definition] = ()) -> Definition:
        """The card that a typed name means, as this match has pinned it."""
        found = self.library.read(text, known, self.state.homemade)
        return self.state.definitions.get(found.key, found)

    def card_keyed(self, text: str) -> Definition | None:
        """The card, if the text is just how the log writes it, and so needs no reading."""
        found = self.library.cards.get(text)
        if not found or self.state.homemade:
            return None
        is_alone = found.variant or len(self.library.named(text)) == 1
        return self.state.definitions.get(text, found) if is_alone else None

    def read_any_variant(self, text: str, known: Sequence[Definition] = ()) -> Definition:
        """Like `read_card`, but a scribe may leave out a variant, if the game can blend them."""
        if found := self.card_keyed(text):
            return found
        exact = self.setup.dealt or self.own_seat
        if not exact and (found := self.library.blended(text, known, self.state.homemade)):
            return self.state.definitions.get(found.key, found)
        return self.read_card(text, known)

    def pin(self, definition: Definition | None) -> str:
        if definition is None:
            return UNKNOWN
        if (card := definition.key) not in self.state.definitions:
            self.emit(f.Defined(definition))
        return card

    def create(
        self, seat: str, zone: str, definition: Definition | None, count: int = 1
    ) -> ObjectId:
        """Put `count` new cards into a zone, and return the id of the first."""
        if len(self.state.things) + count > MAX_THINGS:
            self._give_up(f"A match can hold {MAX_THINGS:,} cards and tokens, and no more.")
        card, thing = self.pin(definition), self._next_id()
        self.emit(f.Created(thing, seat, key(seat, zone), card, self._audience(seat, zone), count))
        return thing

    def move(
        self, thing: ObjectId, zone: str, *, top: bool = False, audience: Audience | None = None
    ) -> None:
        """Move a card to its owner's zone of that name, or to the shared one."""
        place, usual = self.sheet.place(self._handled(thing).owner, zone)
        self.emit(f.Moved(thing, place, usual if audience is None else audience, top))

    def is_shared(self, thing: ObjectId) -> bool:
        """Whether the card lies in a pile that seats share."""
        found = self.state.things.get(thing)
        return found is not None and found.zone in self.state.piles

    def claim(self, seat: str, *things: ObjectId) -> None:
        """Make the seat the owner of any of these cards that lie in a shared pile."""
        for thing in things if self.state.piles else ():
            if self.is_shared(thing) and self.thing(thing).owner != seat:
                self.emit(f.Claimed(thing, seat))

    def show(self, thing: ObjectId, audience: Audience = EVERYONE) -> None:
        self.emit(f.Shown(self._handled(thing).id, audience))

    def remove(self, thing: ObjectId) -> None:
        self.emit(f.Removed(thing))

    def _audience(self, seat: str, zone: str) -> Audience:
        return self.sheet.zone(zone).audience(seat)

    def withhold(self) -> None:
        """Stop a dry run here, because what follows turns on a record hidden from the caller."""
        if self._sees:
            raise WithheldError

    def _handled(self, thing: ObjectId) -> Thing:
        found = self.state.things[thing]
        # At a table a dry run can go on: a card that it may not see is simply unknown to it.
        if self._sees and self.setup.dealt and not self._sees(found.audience):
            raise WithheldError
        return found

    # Chance

    def chance(self, purpose: str, size: int, wanted: int) -> tuple[int, ...]:
        """Ask the dealer for `wanted` different numbers below `size`."""
        self.withhold()
        nonces = {nonce.seat: nonce.text for nonce in self.all(Nonce)}
        outcome = chance.permutation(
            self.setup.seed,
            [nonces.get(seat, "") for seat in self.seats],
            purpose,
            self.state.chances.get(purpose, 0),
            size,
        )[:wanted]
        self.emit(f.Chanced(purpose, outcome, size))
        return outcome

    def roll(self, purpose: str, sides: int, told: int = 0) -> int:
        """One die: the dealer's in a dealt match, and otherwise the one that the table `told`."""
        if self.setup.dealt:
            return self.chance(purpose, sides, 1)[0] + 1
        self.emit(f.Chanced(purpose, (told - 1,)))
        return told

    # Records

    def get(self, kind: type[R], number: ObjectId) -> R | None:
        for record in self.all(kind) if number else ():
            if record.id == number:
                return record
        return None

    def latest(self, kind: type[R]) -> R | None:
        records = self.all(kind)
        return records[-1] if records else None

    def put(self, record: R) -> R:
        """Open a record, or replace the one with its id."""
        if record.indexed:
            self.memo = None
        if record.id:
            return self._records.put(record)
        self.spend()
        self._effort_of_a_change += 1
        self.state.last_id += 1
        return self._records.add(replace(record, id=self.state.last_id))

    def drop(self, *records: Record) -> None:
        if not records:
            return
        for _, alike in groupby(records, type):
            self._records.drop(gone := tuple(alike))
            if gone[0].indexed:
                self.memo = None

    def _next_id(self) -> ObjectId:
        # Things and records share one sequence, so that a reference may be to either.
        self.state.last_id += 1
        return ObjectId(self.state.last_id)
