"""The branching history of a match, and the state at any entry."""

import copy
from collections.abc import Callable, Iterator
from itertools import islice

from msgspec.structs import replace

from tablejudge.judge.kernel.entry import Entry, Kind, Setup
from tablejudge.judge.kernel.errors import FormatError
from tablejudge.judge.kernel.ids import NO_ENTRY, EntryNumber
from tablejudge.judge.kernel.match.pinned import Pinned
from tablejudge.judge.kernel.state import State, evolve_by

CHECKPOINT_EVERY = 32


class Timeline:
    """Entries form a tree by their parents. The line that stands ends at the last entry.

    The first entry holds the set-up. An amend of the set-up holds the new one, has no parent, and
    so begins another tree. States that the timeline hands out are shared: copy one to change it.
    """

    def __init__(self) -> None:
        self.entries: list[Entry] = []
        self.lens: Callable[[State], State] | None = None
        """A dry run sets this on its fork, to redact every state that the fork hands out."""
        self.pinned = Pinned()
        """The catalogue's cards as this match first used them, on whichever branch."""
        self._setups: tuple[tuple[EntryNumber, Setup], ...] = ()
        """Each set-up that has been in force, with the number of the entry from which it was."""
        self._standing: dict[EntryNumber, Entry] = {}
        self._state = State()
        self._lent = False
        """Whether `_state` has been handed out, and so must be copied before it is changed.

        In a replay it never is, which saves nearly all of the copying.
        """
        self._checkpoints = {0: State()}
        self._recent = 0, State()
        """The past state that was worked out last. The next one wanted usually follows from it."""

    def __len__(self) -> int:
        return len(self.entries)

    def __getitem__(self, number: EntryNumber) -> Entry:
        return self.entries[number - 1]

    @property
    def last(self) -> EntryNumber:
        return EntryNumber(len(self.entries))

    @property
    def next(self) -> EntryNumber:
        """The number that the next entry will have."""
        return EntryNumber(len(self.entries) + 1)

    @property
    def state(self) -> State:
        self._lent = True
        return self._state

    @property
    def has_winner(self) -> bool:
        return bool(self._state.winner)

    @property
    def setup(self) -> Setup:
        """The set-up in force."""
        return self._setups[-1][1]

    @property
    def setup_since(self) -> EntryNumber:
        """The entry from which the present set-up has been in force."""
        return self._setups[-1][0]

    def setup_at(self, number: EntryNumber) -> Setup:
        since, latest = self._setups[-1]
        if since <= number:
            return latest
        return next(setup for since, setup in reversed(self._setups) if since <= number)

    @property
    def opening(self) -> Entry:
        """The first entry, with the set-up that is in force."""
        return replace(self.entries[0], setup=self.setup)

    def fork(self) -> "Timeline":
        """A copy to try lines on. Entries and states are never changed, so they are shared."""
        self._lent = True
        twin = copy.copy(self)
        twin.entries, twin._standing = self.entries.copy(), self._standing.copy()
        twin._checkpoints = self._checkpoints.copy()
        return twin

    def add(self, entry: Entry) -> None:
        """Append an entry and apply its facts. After a FormatError the timeline is unusable."""
        last, number, parent = len(self.entries), entry.number, entry.parent
        if number != last + 1 or not 0 <= parent <= last:
            raise FormatError("is out of order")
        if parent != last or entry.setup or not parent:
            self._follow_setup(entry)
        state = self._state
        steps, memo = state.next_memo
        if self._lent or parent != last or self.lens:
            self._recent = parent, self._state if parent == last else self._folded(parent)
            state = self.state_at(parent).copy()
        defined = len(state.definitions)
        try:
            evolve_by(state, entry.steps)
        except (KeyError, ValueError) as error:
            raise FormatError(f"holds a fact that cannot be applied ({error!r})") from error
        state.memo = memo if steps is entry.steps and parent == last and not self.lens else None
        if len(state.definitions) > defined:
            new = islice(state.definitions.items(), defined, None)
            self.pinned = self.pinned.plus({k: e for k, e in new if e not in state.homemade})
        if parent != last:
            self._standing = {e.number: e for e in reversed(list(self.lineage(parent)))}
        self._standing[number] = entry
        self.entries.append(entry)
        self._state, self._lent = state, False
        if number % CHECKPOINT_EVERY == 0 or self.lens:
            self._checkpoints[number] = self.state

    def _follow_setup(self, entry: Entry) -> None:
        if bool(entry.setup) == bool(entry.parent):
            raise FormatError("has the wrong kind for its place")
        setup = entry.setup or self.setup_at(entry.parent)
        if self._setups and setup.fixed != self.setup.fixed:
            raise FormatError("changes the game, the seats or the seed")
        if not self._setups or setup is not self.setup:
            self._setups += ((entry.number, setup),)

    def lineage(self, number: EntryNumber) -> Iterator[Entry]:
        """That entry and those it follows, newest first."""
        while number:
            entry = self[number]
            yield entry
            number = entry.parent

    def lives(self, entry: Entry) -> list[EntryNumber]:
        """Every entry number that this line has had, newest first.

        Each amend gives it a new one.
        """
        numbers = [entry.number]
        while entry.replaces:
            entry = self[entry.replaces]
            numbers.append(entry.number)
        return numbers

    def revision_at(self, number: EntryNumber) -> EntryNumber:
        """The last entry up to that one that changed the state."""
        for place in reversed(range(number)):
            entry = self.entries[place]
            if entry.applied and entry.kind is not Kind.LOOK:
                return entry.number
        return NO_ENTRY

    def standing(self) -> list[Entry]:
        """The entries in force, oldest first."""
        return list(self._standing.values())

    def stands(self, number: EntryNumber) -> bool:
        return number in self._standing

    def state_at(self, number: EntryNumber) -> State:
        """The state just after an entry, on whichever branch it lies."""
        state = self.state if number == len(self.entries) else self._folded(number)
        return self.lens(state) if self.lens else state

    def _folded(self, number: EntryNumber) -> State:
        (recent, state), start, path = self._recent, number, []
        while start != recent and start not in self._checkpoints:
            path.append(self.entries[start - 1])
            start = path[-1].parent
        state = self._checkpoints.get(start, state)
        if path:
            state = state.copy()
            for entry in reversed(path):
                evolve_by(state, entry.steps)
            self._recent = number, state
        return state

    def taken_back_by(self, entry: Entry) -> list[Entry]:
        """The moves that this entry took back, oldest first. Only a rewind or an amend has any."""
        if entry.parent == entry.previous:
            return []
        kept = {each.number for each in self.lineage(entry.parent)}
        left = [e for e in self.lineage(entry.previous) if e.number not in kept and e.is_move]
        return left[::-1]
