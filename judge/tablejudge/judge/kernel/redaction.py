"""The one place that decides what a viewer may see.

Every view, option, answer, preview and log line is made from what this module returns.
"""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import blake2b

from msgspec import Struct
from msgspec.structs import replace

from tablejudge.judge.kernel import facts as f
from tablejudge.judge.kernel.declaration import JUDGE, Clause, Declaration
from tablejudge.judge.kernel.entry import Entry, Kind, Recorder, Role, Said, Seat, Setup, Verdict
from tablejudge.judge.kernel.facts import EVERYONE, NOBODY, UNKNOWN, Audience, Origin, Part
from tablejudge.judge.kernel.game import Board
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.match.timeline import Timeline
from tablejudge.judge.kernel.penalties import PENALTY
from tablejudge.judge.kernel.sheet import Seen, Sheet, Zone
from tablejudge.judge.kernel.state import State, Thing, evolve
from tablejudge.judge.kernel.text import counted


@dataclass(frozen=True)
class Viewer:
    who: Recorder
    looking: bool = False
    """A judge's look at hidden cards. Whoever sets this logs it first."""
    opened: bool = False
    """The result is signed off, so the game's secrets are open. What judges were told is not."""
    restricted: bool = False
    """Tournament rules allow only the present state and the history of the score."""

    @property
    def trusted(self) -> bool:
        # Scribes serve table matches only, whose record holds just what the table told it.
        return self.looking or self.who.role is Role.SCRIBE

    @property
    def sees_all(self) -> bool:
        return self.opened or self.trusted

    @property
    def sees_history(self) -> bool:
        return not self.restricted and self.who.role is not Role.TABLE_SCREEN

    def sees(self, audience: Audience) -> bool:
        return audience == EVERYONE or self.sees_all or self.who.seat in audience

    def anonymous(self) -> "Viewer":
        """This viewer without its token, so that viewers who see the same compare equal.

        Judges and scribes keep their tokens, because each sees more of the lines that they
        recorded.
        """
        if self.who.judges or self.who.role is Role.SCRIBE:
            return self
        who = Recorder(self.who.role, seat=self.who.seat)
        return Viewer(who, self.looking, self.opened, self.restricted)

    def wrote(self, entry: Entry) -> bool:
        if self.who.seat:
            return entry.recorder.seat == self.who.seat
        return entry.recorder.is_same(self.who)


def redact_state(state: State, viewer: Viewer) -> State:
    """The state without the faces and records that the viewer may not see.

    It keeps every definition, since a public record may name a card that is hidden again. So a
    game may look a definition up by its key, but must never list them.
    """
    if viewer.sees_all:
        return state
    seen = state.copy()
    for thing in state.things.values():
        if thing.card and thing.audience != EVERYONE and not viewer.sees(thing.audience):
            seen.things[thing.id] = replace(thing, card=UNKNOWN)
    for kind, records in state.records.items():
        for held in records.values():
            if held.audience != EVERYONE:
                visible = {n: e for n, e in records.items() if viewer.sees(e.audience)}
                seen.set_records(kind, visible)
                break
    return seen


def redact_setup(setup: Setup, viewer: Viewer) -> Setup:
    seats = tuple(
        seat if viewer.sees((seat.name,)) else Seat(seat.name, seat.hero) for seat in setup.seats
    )
    documents = tuple(each for each in setup.documents if viewer.sees(each.audience))
    seed, salt = (setup.seed, setup.salt) if viewer.looking or viewer.opened else ("", "")
    return replace(setup, seats=seats, documents=documents, secret="", seed=seed, salt=salt)


def onlooker(viewer: Viewer, setup: Setup) -> Viewer:
    """The players at a sanctioned table share the table screen's view, with no hidden card in it.

    A dealt match is the exception, because its players have no other way to see their hands.
    """
    shared = viewer.restricted and not setup.dealt
    return Viewer(Recorder(Role.TABLE_SCREEN), restricted=True) if shared else viewer


def redact_board(board: Board, sheet: Sheet, setup: Setup, viewer: Viewer) -> Board:
    if not viewer.restricted:
        return board
    plays = setup.dealt and viewer.who.seat in board.waiting_for
    return dataclasses.replace(
        board,
        status=board.brief if sheet.guide else board.status,
        prompt=board.prompt if plays else "",
        moment=board.moment if plays else "",
        routine=board.routine and plays,
        waiting_for=board.waiting_for if setup.dealt else (),
        panels=tuple(panel for panel in board.panels if not panel.hint),
    )


def zones(sheet: Sheet, viewer: Viewer) -> list[Zone]:
    """A sanctioned table is not told the size of a deck, unless that is the game's score."""
    return [
        zone
        for zone in sheet.zones
        if not viewer.restricted or zone.seen is not Seen.BY_NOBODY or zone.name == sheet.score
    ]


def faces(state: State, zone: str, viewer: Viewer) -> list[Thing]:
    """The cards in a zone that the viewer can name. The rest are only a count."""
    things = map(state.things.__getitem__, state.zones.get(zone, ()))
    named = [e for e in things if e.card and (e.audience == EVERYONE or viewer.sees(e.audience))]
    # Their order would be a record of what was played and pitched when.
    return sorted(named, key=lambda thing: thing.card) if viewer.restricted else named


def handle(setup: Setup, thing: Thing, viewer: Viewer) -> str:
    """An id for a card that lasts while the viewer can see it, and changes once they cannot."""
    if viewer.restricted:
        return ""
    lapses = 0
    for before, after in thing.lapses:
        lapses += viewer.sees(before) and not viewer.sees(after)
    whose = f"{viewer.who.seat}/{viewer.sees_all}/{thing.id}/{lapses}".encode()
    return blake2b(
        whose, key=setup.secret.encode()[: blake2b.MAX_KEY_SIZE], digest_size=6
    ).hexdigest()


class SeenCards(Struct, frozen=True):
    """Cards that moved, appeared (no source), vanished (no zone) or were shown (both the same)."""

    card: str
    source: str
    zone: str
    count: int = 1


class SeenValue(Struct, frozen=True):
    key: str
    before: int
    after: int
    working: tuple[Part, ...]


class SeenStep(Struct, frozen=True):
    cause: str
    origin: Origin
    rule: str
    changes: tuple[SeenCards | SeenValue, ...]


class SeenLine(Struct, frozen=True):
    declaration: Declaration | None = None
    typed: str = ""
    label: str = ""
    verdict: Verdict | None = None
    """None for somebody else's refused line: even why it was refused could betray a hand."""
    said: Said | None = None


def redact_line(entry: Entry, viewer: Viewer) -> SeenLine:
    line = entry.line
    if viewer.restricted and entry.applied and entry.is_move:
        # A player may learn that a line was refused, but not that one was flagged.
        return SeenLine(line.full if viewer.wrote(entry) else None)
    if viewer.trusted or viewer.wrote(entry) or (viewer.who.judges and _for_judges(entry)):
        return SeenLine(line.full, line.typed, line.label, entry.verdict, line.said)
    if viewer.opened and entry.kind is not Kind.DESK:
        return SeenLine(_without_reason(line.full), label=line.label, verdict=entry.verdict)
    if not entry.applied:
        return SeenLine()
    if viewer.opened:
        viewer = Viewer(viewer.who)
    declaration = line.full if viewer.sees(line.insiders) else line.public
    told = (e for e in entry.verdict.findings if viewer.who.judges or viewer.sees(e.audience))
    return SeenLine(declaration, verdict=replace(entry.verdict, findings=tuple(told)))


def _for_judges(entry: Entry) -> bool:
    """A statement, a proposed ruling or a penalty, which every judge may read without a look."""
    said = entry.line.full
    penalty = said is not None and (said.actor, said.verb) == (JUDGE, PENALTY.name)
    return entry.applied and (entry.kind is Kind.DESK or penalty)


def _without_reason(said: Declaration | None) -> Declaration | None:
    if said is None or said.actor != JUDGE:
        return said
    hidden = Clause("reason", ("withheld",))
    return replace(
        said, clauses=tuple(hidden if c.name == hidden.name else c for c in said.clauses)
    )


def redact_steps(entry: Entry, before: State, viewer: Viewer) -> list[SeenStep]:
    """What the viewer saw happen in an entry, given the state that it started from."""
    if viewer.restricted:
        return []
    state, steps = before.copy(), []
    sees = _everything if viewer.sees_all else viewer.sees
    for step in entry.steps:
        changes: list[SeenCards | SeenValue] = []
        for fact in step.facts:
            if type(fact) is f.Noted:
                continue  # Records are private, and nothing that is seen depends on them.
            if change := _seen(state, fact, sees):
                _gather(changes, change)
            evolve(state, fact)
        if step.cause or changes:
            steps.append(SeenStep(step.cause, step.origin, step.rule, tuple(changes)))
    return steps


def _everything(_: Audience) -> bool:
    return True


def _seen(
    state: State, fact: f.Fact, sees: Callable[[Audience], bool]
) -> SeenCards | SeenValue | None:
    if type(fact) is f.Moved or type(fact) is f.Shown:
        thing = state.things[fact.thing]
        card = thing.card if sees(thing.audience) or sees(fact.audience) else UNKNOWN
        return SeenCards(card, thing.zone, fact.zone if type(fact) is f.Moved else thing.zone)
    if type(fact) is f.ValueSet:
        return SeenValue(fact.key, state.values.get(fact.key, 0), fact.value, fact.working)
    if type(fact) is f.Created:
        return SeenCards(fact.card if sees(fact.audience) else UNKNOWN, "", fact.zone, fact.count)
    if type(fact) is f.Removed:
        thing = state.things[fact.thing]
        return SeenCards(thing.card if sees(thing.audience) else UNKNOWN, thing.zone, "")
    return None  # Any other kind of fact is private.


def _gather(changes: list[SeenCards | SeenValue], change: SeenCards | SeenValue) -> None:
    """Add a change to the list, joining it to the last if both move the same card the same way.

    The changes are already redacted, so the joining cannot show that hidden cards are copies.
    """
    last = changes[-1] if changes else None
    if (
        type(last) is SeenCards
        and type(change) is SeenCards
        and (last.card, last.source, last.zone) == (change.card, change.source, change.zone)
    ):
        changes[-1] = replace(last, count=last.count + change.count)
    else:
        changes.append(change)


def gave_information(entry: Entry, before: State, seat: str) -> bool:
    """Whether an entry drew, revealed, shuffled or rolled. Playing one's own card is none."""
    for fact in entry.facts:
        if isinstance(fact, f.Chanced | f.Shown):
            return True
        if isinstance(fact, f.Moved) and (thing := before.things.get(fact.thing)):
            unseen = thing.audience != EVERYONE and seat not in thing.audience
            if unseen and not set(fact.audience) <= set(thing.audience):
                return True
        if isinstance(fact, f.Noted):
            # Another seat's secret, such as a committed choice, has been acted on.
            held = before.records.get(fact.kind, {})
            audiences = (held[n].audience for n in (*fact.held, *fact.closed) if n in held)
            if any(each not in (EVERYONE, NOBODY) and seat not in each for each in audiences):
                return True
    return False


def learned(timeline: Timeline, entry: Entry, viewer: Viewer) -> list[str]:
    """What the seats saw on the branch that an entry left, and may not see where it goes.

    For judges only: where a card has gone back to would tell a seat when it was drawn.
    """
    left = timeline.taken_back_by(entry) if entry.kind is Kind.REWIND else []
    if not left or not viewer.who.judges:
        return []
    now, state = timeline.state_at(entry.number), timeline.state_at(left[0].parent).copy()
    seen: dict[str, dict[ObjectId, str]] = {seat: {} for seat in timeline.setup.names}
    for fact in (fact for each in left for fact in each.facts):
        if type(fact) is not f.Noted:  # A dry run's state lacks the private records.
            evolve(state, fact)
        if isinstance(fact, f.Moved | f.Shown) and (thing := now.things.get(fact.thing)):
            for seat, cards in seen.items():
                if {seat, *EVERYONE} & set(fact.audience) and not {seat, *EVERYONE} & set(
                    thing.audience
                ):
                    card = state.things[fact.thing].card or "an unnamed card"
                    cards[thing.id] = f"{card}, now in {thing.zone}"
    if viewer.sees_all:
        return [
            f"{seat} has seen {card}" for seat, cards in seen.items() for card in cards.values()
        ]
    return [
        f"{seat} has seen {counted(len(cards), 'card')} now hidden from them"
        for seat, cards in seen.items()
        if cards
    ]
