"""What a tournament's log stores. Each tag and field name here is part of the stored format."""

from enum import StrEnum

import msgspec

from tablejudge.judge.kernel.decks import DeckVerdict
from tablejudge.judge.kernel.entry import Level, Recorder, reader
from tablejudge.judge.kernel.facts import Stored
from tablejudge.judge.kernel.guide import Severity


class Player(Stored, frozen=True, gc=False):
    name: str
    id: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.id})" if self.id else self.name


class Pairing(Stored, frozen=True, gc=False):
    table: int
    players: tuple[Player, ...]
    heroes: tuple[str, ...]
    """Each player's hero, or "" where it is not known."""


class _Change(Stored, frozen=True, tag_field="deed"):
    pass


class Settings(_Change, frozen=True, tag="settings"):
    game: str
    header: str
    level: Level
    time_zone: str
    minutes: int = 0
    open_records: bool = False


class RoundSettings(_Change, frozen=True, tag="roundsettings"):
    """A round's own settings. Where one is None, the round has the tournament's."""

    round: int
    level: Level | None = None
    minutes: int | None = None
    header: str = ""


class Paired(_Change, frozen=True, tag="paired"):
    round: int
    pairings: tuple[Pairing, ...]
    byes: tuple[Player, ...] = ()


class Renamed(_Change, frozen=True, tag="renamed"):
    """A file has put garbled names right. Each pair is a player as they were, and as they are."""

    players: tuple[tuple[Player, Player], ...]


class Started(_Change, frozen=True, tag="started"):
    round: int
    at: int
    """When the round's clock started. 0 sets it back to unstarted."""


class Extended(_Change, frozen=True, tag="extended"):
    round: int
    table: int
    minutes: int


class ExtensionStruck(_Change, frozen=True, tag="extension struck"):
    """It takes back the table's latest extension that no call gave."""

    round: int
    table: int


class Penalised(_Change, frozen=True, tag="penalised"):
    """A penalty that was given away from any recorded match."""

    round: int
    player: str
    infraction: str
    severity: Severity
    turns: int = 0
    circumstance: str = ""
    reason: str = ""
    deferred: bool = False


class Served(_Change, frozen=True, tag="served"):
    """A penalty, wherever it was given, has been served by hand or is due again."""

    player: str
    infraction: str
    given: int
    """The penalty's time."""
    served: bool


class CallKind(StrEnum):
    RULES_QUESTION = "rules question"
    PENALTY = "penalty"
    DECK_CHECK = "deck check"
    LIFE_TOTAL = "life total"
    OTHER = "other"


class Called(_Change, frozen=True, tag="called"):
    round: int
    table: int
    kind: CallKind
    note: str = ""
    seconds: int = 0
    minutes: int = 0
    """The extension that it gave."""
    penalties: tuple[int, ...] = ()
    """The entries of the penalties that were given with it."""


class Referred(_Change, frozen=True, tag="referred"):
    """A penalty for the head judge to confirm or, without one, the appeal of a ruling."""

    round: int
    table: int
    note: str
    penalty: Penalised | None = None
    call: int = 0
    """The entry of its call, of an appealed penalty that has no call, or 0."""


class Decided(_Change, frozen=True, tag="decided"):
    referral: int
    upheld: bool
    reason: str = ""
    penalty: int = 0
    """The entry of the penalty that was given."""


class Status(StrEnum):
    PLAYING = "playing"
    EXTRA_TURNS = "extra turns"
    FINISHED = "finished"


class Reported(_Change, frozen=True, tag="reported"):
    """What a judge or a file says of some tables."""

    round: int
    status: Status
    tables: dict[int, str]
    """Each table's winner: a seat by its letter, a draw, nobody, or "" if none is known."""


class Attended(_Change, frozen=True, tag="attended"):
    """A judge has come to a table, or has left it without logging a call."""

    round: int
    table: int
    present: bool


class Covered(_Change, frozen=True, tag="covered"):
    round: int
    table: int
    judge: str


class RoundDeleted(_Change, frozen=True, tag="round deleted"):
    round: int


class HeroesListed(_Change, frozen=True, tag="heroes"):
    heroes: tuple[tuple[Player, str], ...]


class Standing(Stored, frozen=True):
    rank: int = 0
    wins: int | None = None
    dropped: bool = False


class Ranked(_Change, frozen=True, tag="standings"):
    standings: tuple[tuple[Player, Standing], ...]


class Decklist(_Change, frozen=True, tag="decklist"):
    player: Player
    file: str
    text: str
    verdict: DeckVerdict
    hero: str = ""
    cards: tuple[tuple[str, int], ...] = ()
    """Each card with its copies. Empty unless all were known: part of a pool would mislead."""


class Struck(_Change, frozen=True, tag="struck"):
    """A penalty or a call is taken back."""

    entry: int
    reason: str


class TableNoted(_Change, frozen=True, tag="noted"):
    """Version 0.1.0 wrote this before a table's first penalty. It is read and has no effect."""

    round: int
    table: int


Change = (
    Settings
    | RoundSettings
    | Paired
    | Renamed
    | Started
    | Extended
    | ExtensionStruck
    | RoundDeleted
    | Penalised
    | Served
    | Struck
    | Called
    | Referred
    | Decided
    | Reported
    | Attended
    | Covered
    | HeroesListed
    | Ranked
    | Decklist
    | TableNoted
)


class TournamentEntry(Stored, frozen=True):
    change: Change = msgspec.field(name="deed")
    time: int
    by: Recorder
    request: str = ""
    format: int = 0
    """Stated once, by the first entry."""


encode = msgspec.json.Encoder().encode
decode = reader(TournamentEntry)
