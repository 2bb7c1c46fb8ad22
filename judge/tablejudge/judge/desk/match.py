"""One match: its timeline, and the making of new entries."""

import copy
import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from importlib.metadata import version
from typing import Any, Self

from msgspec.structs import replace

from tablejudge.judge.desk import registry, verbs
from tablejudge.judge.desk.rulings.docket import Docket
from tablejudge.judge.desk.tournament.match_context import TournamentContext
from tablejudge.judge.kernel import position, redaction
from tablejudge.judge.kernel.declaration import JUDGE, Declaration
from tablejudge.judge.kernel.entry import (
    FORMAT_VERSION,
    Entry,
    Kind,
    Level,
    Line,
    Outcome,
    Policy,
    Recorder,
    Role,
    Setup,
)
from tablejudge.judge.kernel.facts import EVERYONE, Created, Moved
from tablejudge.judge.kernel.ids import FIRST_ENTRY, NO_ENTRY, EntryNumber
from tablejudge.judge.kernel.match.referee import Decision, Referee, awaited_nonces, refusal
from tablejudge.judge.kernel.match.timeline import Timeline
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.kernel.redaction import Viewer
from tablejudge.judge.kernel.sheet import Verb
from tablejudge.judge.notation import lines

ENGINE = version("tablejudge")
_PUBLIC = (Role.SEAT, Role.TABLE_SCREEN, Role.SPECTATOR)
_SANCTIONED = (Level.COMPETITIVE, Level.PROFESSIONAL)
_UNSURE = (Outcome.UNREADABLE, Outcome.FAILED, Outcome.UNVERIFIED)
_NOWHERE = TournamentContext()
_MAX_REMEMBERED = 200


def _parse(text: str, game: str, seats: tuple[str, ...]) -> tuple[Declaration, Verb]:
    return lines.parse(text, seats, verbs.of(registry.load(game).sheet))


# A line is read several times on its way in, and `A end` comes from every table.
_remembered = lru_cache(maxsize=2048)(_parse)


def now() -> int:
    return time.time_ns() // 1000


class Match:
    """One match in memory. Its owner must store each new entry before telling anyone of it."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.timeline = Timeline()
        self.docket = Docket()
        self.tournament = _NOWHERE
        self.faults: list[Exception] = []
        """What broke in each `failed` line, until the owner has logged it."""
        self.previewer: Viewer | None = None
        self.halted = False
        """A dry run has reached something that its caller may not learn."""
        self._ruling = NO_ENTRY
        self._requests: dict[tuple[str, str, str], EntryNumber] = {}
        self.settled: frozenset[EntryNumber] = frozenset()
        """The entries that offered choices, one of which has since been taken."""
        self._doubtful = [NO_ENTRY]
        """For each entry, the number of the latest doubtful one in its lineage, or 0."""
        for entry in entries:
            self.add(entry)

    @classmethod
    def create(cls, setup: Setup, recorder: Recorder) -> Self:
        seed = (setup.seed or secrets.token_hex(16)) if setup.dealt else ""
        salt, secret = secrets.token_hex(16), secrets.token_hex(16)
        setup = replace(setup, seed=seed, seed_given=bool(setup.seed), salt=salt, secret=secret)
        steps = Referee(registry.load(setup.game), setup).opening()
        first = Entry(
            FIRST_ENTRY, NO_ENTRY, Kind.SETUP, now(), recorder, ENGINE, applied=True, steps=steps
        )
        return cls([replace(first, setup=setup, format=FORMAT_VERSION)])

    @property
    def referee(self) -> Referee:
        return self.referee_for()

    def referee_for(
        self, viewer: Viewer | None = None, at: EntryNumber = NO_ENTRY, *, again: bool = False
    ) -> Referee:
        """The referee for the set-up in force, or at an entry. A viewer's lacks its secrets."""
        setup = self.timeline.setup_at(at) if at else self.timeline.setup
        seen = redaction.redact_setup(setup, viewer) if viewer else setup
        return Referee(registry.load(setup.game), seen, self.timeline.pinned, again)

    def viewer(self, who: Recorder) -> Viewer:
        signed = bool(self.docket.signed)
        sanctioned = self.timeline.setup.level in _SANCTIONED and not self.tournament.open_records
        # An event goes on after the match, and the cards would give a player's list away to their
        # opponent, or to a spectator who may be the next opponent's scout.
        scouts = bool(self.tournament.players) and (
            who.role is Role.SEAT
            or (who.role is Role.SPECTATOR and not self.tournament.open_records)
        )
        return Viewer(
            who,
            opened=signed and who.role is not Role.TABLE_SCREEN and not scouts,
            restricted=sanctioned and not signed and who.role in _PUBLIC,
        )

    def check_may_see_seed(self) -> None:
        """The seed foretells every shuffle and roll, and with it the last nonce picks the deal."""
        setup = self.timeline.setup
        if not setup.dealt or setup.seed_chosen or self.docket.signed:
            return
        if setup.level:
            raise verbs.NotPermittedError(
                "That would give away the seed, which in a match with a level stays shut until the"
                " result is signed off. A judge can `look` at the cards."
            )
        if awaited_nonces(self.referee.table(self.timeline.state)):
            raise verbs.NotPermittedError("That would give away the seed before the nonces are in.")

    def fork(self) -> Self:
        """A throwaway copy to try lines on."""
        twin = copy.copy(self)
        twin.timeline, twin._doubtful = self.timeline.fork(), self._doubtful.copy()
        twin._requests, twin.faults = self._requests.copy(), []
        return twin

    def preview(self, viewer: Viewer) -> Self:
        """A fork on which lines are decided with only what the viewer may know."""
        twin = self.fork()
        twin.previewer = viewer
        twin.timeline.lens = lambda state: redaction.redact_state(state, viewer)
        return twin

    def add(self, entry: Entry) -> Entry:
        self.timeline.add(entry)
        if self.docket.is_affected_by(entry):
            self.docket = self.docket.after(entry, len(self.timeline.setup.seats))
        if entry.request:
            self._requests[entry.recorder.request_key(entry.request)] = entry.number
        if entry.line.said and entry.line.said.settles:
            self.settled |= {entry.line.said.settles}
        findings = entry.verdict.findings  # An illegal line can be unverified as well.
        unsure = bool(findings) and any(each.outcome in _UNSURE for each in findings)
        if not entry.applied:
            # What a scribe records did happen, even where the record could not take it in.
            happened = self.timeline.setup.policy is Policy.RECORD and not entry.recorder.seat
            unsure |= happened or self.took_effect(entry)
        doubtful = self._doubtful
        doubtful.append(entry.number if unsure and entry.is_move else doubtful[entry.parent])
        return entry

    def docket_at(self, number: EntryNumber) -> Docket:
        """The docket as it was just after an entry."""
        if number == self.timeline.last:
            return self.docket
        docket = Docket()
        for entry in self.timeline.entries[:number]:
            if docket.is_affected_by(entry):
                docket = docket.after(entry, len(self.timeline.setup.seats))
        return docket

    def took_effect(self, entry: Entry) -> bool:
        """Whether this line has ever been applied, before an amend or since."""
        return any(self.timeline[number].applied for number in self.timeline.lives(entry))

    def has_used(self, card: str) -> bool:
        return fold(card) in map(fold, self.timeline.state.definitions)

    def append(self, kind: Kind, recorder: Recorder, line: Line, **more: Any) -> Entry:
        """Add an entry that follows the last one, unless it is given a parent."""
        number, last = self.timeline.next, self.timeline.last
        entry = Entry(number, last, kind, now(), recorder, ENGINE, line, ruling=self._ruling)
        return self.add(replace(entry, **more))

    @contextmanager
    def carrying_out(self, ruling: Entry) -> Iterator[None]:
        """Mark the entries that are appended meanwhile as caused by this one."""
        self._ruling = ruling.number
        try:
            yield
        finally:
            self._ruling = NO_ENTRY

    def answered(self, who: Recorder, request: str) -> Entry | None:
        """The entry that this caller has already made with that request id, if there is one."""
        number = self._requests.get(who.request_key(request))
        return self.timeline[number] if number else None

    def doubtful(self, at: EntryNumber) -> list[Entry]:
        """The unreadable, unverified and unapplied lines that the state at an entry rests on."""
        return [*self.latest_doubtful(at)][::-1]

    def latest_doubtful(self, at: EntryNumber) -> Iterator[Entry]:
        """The lines that `doubtful` gives, newest first."""
        while number := self._doubtful[at]:
            if number not in self.settled:
                yield self.timeline[number]
            at = self.timeline[number].parent

    def parse(self, text: str) -> tuple[Declaration, Verb]:
        setup = self.timeline.setup
        parse = _parse if len(text) > _MAX_REMEMBERED else _remembered
        return parse(text, setup.game, setup.names)

    def decide(
        self,
        declaration: Declaration,
        who: Recorder,
        at: EntryNumber,
        number: EntryNumber,
        *,
        again: bool = False,
    ) -> Decision:
        """Judge a line against the state at an entry, for the entry that will have `number`."""
        state = self.timeline.state_at(at)

        def foreseen(viewer: Viewer) -> Decision:
            seen = redaction.redact_state(state, viewer)
            referee = self.referee_for(viewer, at, again=again)
            return referee.decide(seen, declaration, number, who.seat, viewer.sees)

        if self.previewer and not self.previewer.sees_all:
            decision = foreseen(self.previewer)
            self.halted |= decision.partial
        else:
            referee = self.referee_for(None, at, again=again)
            decision = referee.decide(state, declaration, number, who.seat)
            # A refused line costs a seat nothing, so it must not tell what it would have found.
            if who.seat and not decision.applied and not decision.error:
                blind = foreseen(Viewer(who))
                decision = decision if blind.applied else blind
        if not again and self._arranges_the_deal(declaration, decision):
            message = "In a match with a level, only the dealer lays out cards. Use `judge move`."
            return refusal(Outcome.ILLEGAL, message)
        if decision.error:
            self.faults.append(decision.error)
        return decision

    def _arranges_the_deal(self, said: Declaration, decision: Decision) -> bool:
        """Whether a `set` line would choose the cards of a dealt match that has a `level:`."""
        setup = self.timeline.setup
        if not (setup.dealt and setup.level and verbs.says(said, position.SET)):
            return False
        return any(isinstance(e, Moved | Created) for step in decision.steps for e in step.facts)

    def record(
        self, kind: Kind, who: Recorder, line: Line, decision: Decision, **more: Any
    ) -> Entry:
        """Add a decided line."""
        if wording := decision.wording:
            insiders = wording.insiders()
            masked = None if insiders == EVERYONE else wording.public()
            line = replace(line, full=wording.full(), masked=masked, insiders=insiders)
        verdict, applied, steps = decision.verdict, decision.applied, decision.steps
        return self.append(kind, who, line, verdict=verdict, applied=applied, steps=steps, **more)

    def look(self, who: Recorder, what: str, request: str = "") -> Viewer:
        """Log a judge's look at hidden cards, and return a viewer who may see them.

        A retry of a request is not logged twice, unless it asks to see something else.
        """
        if not who.judges:
            raise verbs.NotPermittedError("Only a judge can look at hidden cards.")
        request = request and f"{request} {who.id} {what}"
        if not self.answered(who, request):
            said = Declaration(JUDGE, "look", (what,))
            line = Line(lines.write(said), full=said, insiders=EVERYONE)
            self.append(Kind.LOOK, who, line, applied=True, request=request)
        return Viewer(who, looking=True)
