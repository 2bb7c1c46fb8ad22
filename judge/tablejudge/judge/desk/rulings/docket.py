"""The docket: disputes, requests, signatures, time and the pad. It folds over every branch."""

from dataclasses import dataclass, replace

from tablejudge.judge.desk import verbs
from tablejudge.judge.kernel.declaration import JUDGE, Declaration
from tablejudge.judge.kernel.entry import Entry, Kind, Recorder, Role
from tablejudge.judge.kernel.ids import NO_ENTRY, EntryNumber


@dataclass(frozen=True)
class Dispute:
    """One dispute. Its numbers are entry numbers, and it is known by the entry that opened it."""

    number: EntryNumber
    first: EntryNumber = NO_ENTRY
    last: EntryNumber = NO_ENTRY
    """Both 0 if no play had been recorded, so that the disputed lines are still to come."""
    statements: tuple[EntryNumber, ...] = ()
    steps: tuple[EntryNumber, ...] = ()
    """The proposed ruling, a `propose` entry a step."""
    proposer: Recorder | None = None
    appeal: EntryNumber = NO_ENTRY
    confirmed: EntryNumber = NO_ENTRY
    """The entry by which the head judge confirmed these steps, or proposed the last of them."""
    closed: EntryNumber = NO_ENTRY
    """The entry that applied the ruling, or by which the seat withdrew its call."""

    @property
    def on_appeal(self) -> bool:
        return self.appeal > self.confirmed


@dataclass(frozen=True)
class TakeBack:
    number: EntryNumber
    seat: str
    target: EntryNumber
    allowed_by: tuple[str, ...] = ()
    stale: bool = False
    """The match has moved on since it was asked for."""


@dataclass(frozen=True)
class Mark:
    """One change on the life pad."""

    entry: EntryNumber
    seat: str
    before: int
    after: int


@dataclass(frozen=True)
class Docket:
    disputes: tuple[Dispute, ...] = ()
    take_back: TakeBack | None = None
    signatures: tuple[str, ...] = ()
    signed: EntryNumber = NO_ENTRY
    """The entry that made the result final."""
    clock: EntryNumber = NO_ENTRY
    """The entry that started the table's own clock."""
    extension: int = 0
    """In minutes."""
    penalties: tuple[EntryNumber, ...] = ()
    """The penalty entries of every branch. Only those that stand count."""
    marks: tuple[Mark, ...] = ()
    pad_taken: EntryNumber = NO_ENTRY
    """A judge last took the pad's totals as they stood before this entry."""

    def last_mark(self, seat: str) -> Mark | None:
        return next((each for each in reversed(self.marks) if each.seat == seat), None)

    @property
    def dispute(self) -> Dispute | None:
        """The open one."""
        return self.disputes[-1] if self.disputes and not self.disputes[-1].closed else None

    def is_affected_by(self, entry: Entry) -> bool:
        """Whether the entry could change the docket. Most plays cannot, so replay skips them."""
        if entry.kind is Kind.DESK or self.signatures or self.take_back:
            return True
        return entry.line.full is not None and entry.line.full.actor == JUDGE

    def after(self, entry: Entry, seats: int) -> "Docket":
        said = entry.line.full
        if not entry.applied or said is None or entry.kind is Kind.LOOK:
            return self
        if entry.kind is Kind.DESK:
            return self._after_desk_line(entry, said, seats)
        docket = self
        if verbs.says(said, verbs.PENALTY):
            docket = replace(docket, penalties=(*docket.penalties, entry.number))
        if docket.signatures and not docket.signed:
            # The signatures were for the result as it stood, so they lapse.
            docket = replace(docket, signatures=())
        if request := docket.take_back:
            granted = entry.kind is Kind.REWIND and entry.ruling and not request.stale
            docket = replace(docket, take_back=None if granted else replace(request, stale=True))
        return docket

    def _after_desk_line(self, entry: Entry, said: Declaration, seats: int) -> "Docket":
        request = self.take_back
        match said.verb:
            case "dispute":
                first, last = (*said.objects, *said.clause("to")) or ("0", "0")
                opened = Dispute(entry.number, EntryNumber(int(first)), EntryNumber(int(last)))
                return replace(self, disputes=(*self.disputes, opened), take_back=None)
            case "takeback":
                asked = TakeBack(entry.number, said.actor, EntryNumber(int(said.objects[0])))
                return replace(self, take_back=asked)
            case "allow" if request:
                allowed = replace(request, allowed_by=(*request.allowed_by, said.actor))
                return replace(self, take_back=allowed)
            case "deny" | "withdraw" if request:
                return replace(self, take_back=None)
            case "sign":
                signatures = (*self.signatures, said.actor)
                final = said.actor == JUDGE or len(signatures) == seats
                return replace(
                    self,
                    signatures=signatures,
                    signed=entry.number if final else NO_ENTRY,
                    take_back=None,
                )
            case "pad" if said.actor == JUDGE:
                return replace(
                    self, pad_taken=EntryNumber(int(next(iter(said.objects), entry.number)))
                )
            case "pad":
                seat, after = said.objects[0].split()
                mark = Mark(entry.number, seat, int(said.single("from")), int(after))
                return replace(self, marks=(*self.marks, mark))
            case "clock":
                return replace(self, clock=entry.number, extension=0)
            case "extend":
                return replace(self, extension=self.extension + EntryNumber(int(said.objects[0])))
        heard = _dispute_after(self.disputes[-1], entry, said)
        return replace(self, disputes=(*self.disputes[:-1], heard))


def _dispute_after(dispute: Dispute, entry: Entry, said: Declaration) -> Dispute:
    number, by_head = entry.number, entry.recorder.role is Role.HEAD_JUDGE
    match said.verb:
        case "statement":
            return replace(dispute, statements=(*dispute.statements, number))
        case "propose":
            steps = (*dispute.steps, number)
            return replace(
                dispute,
                steps=steps,
                proposer=entry.recorder,
                confirmed=number if by_head else NO_ENTRY,
            )
        case "withdraw" if said.actor == JUDGE:
            return replace(dispute, steps=(), proposer=None, confirmed=NO_ENTRY)
        case "appeal":
            return replace(dispute, appeal=number)
        case "confirm":
            return replace(dispute, confirmed=number)
    return replace(dispute, closed=number)
