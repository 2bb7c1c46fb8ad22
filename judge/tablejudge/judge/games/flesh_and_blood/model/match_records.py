"""What tournament procedure keeps: games and their results, time, penalties and consent."""

from enum import StrEnum

from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.facts import Audience
from tablejudge.judge.kernel.ids import NO_ENTRY, EntryNumber, ObjectId
from tablejudge.judge.kernel.records import PublicRecord, Record, stored

from .format_1 import upgrade
from .records import Layer


class MatchRecord(PublicRecord, frozen=True):
    """A record of the whole match, which stays when the table is cleared for the next game."""


class Stage(StrEnum):
    PRESENTING = "presenting"
    """The seats are choosing their cards, and nothing is on the table but heroes."""
    SET_UP = "set up"
    """The opening hands are laid out, and nobody has done anything with them."""
    PLAYING = "playing"
    OVER = "over"


@stored("Game")
class Game(MatchRecord, frozen=True):
    number: int = 1
    stage: Stage = Stage.PLAYING
    chooser: str = ""
    """Who says which seat goes first (CR 4.1.3)."""
    first: str = ""
    ready: tuple[str, ...] = ()
    """The seats that have presented."""
    tiebreak: bool = False
    laid_out: EntryNumber = NO_ENTRY
    """The entry that last cleared the table, or put a seat's cards on it."""


class EndedBy(StrEnum):
    """What ended a game."""

    LIFE = "life"
    CONCESSION = "concession"
    AGREEMENT = "agreement"
    TIME = "time"
    STALEMATE = "stalemate"
    RULING = "ruling"
    POSITION = "position"
    EFFECT = "effect"


@stored("Result")
class Result(MatchRecord, frozen=True):
    """The result of one game. The winner is a seat or DRAW."""

    game: int
    winner: str
    how: EndedBy


@stored("Out")
class Out(PublicRecord, frozen=True):
    """A seat that has lost while others play on (CR 4.5.1a)."""

    seat: str


@stored("Dropped")
class Dropped(MatchRecord, frozen=True):
    """A seat that is out of every later game too."""

    seat: str


@stored("Time")
class Time(MatchRecord, frozen=True):
    """Time has been called."""

    last_turn: int
    """0 in an elimination round, where no count of turns ends the game."""
    acted: tuple[str, ...] = ()
    """The seats that have since acted, or acknowledged an action."""


@stored("Standing")
class Standing(MatchRecord, frozen=True):
    """The seat that stood higher before the match."""

    seat: str


@stored("Agreed")
class Agreed(PublicRecord, frozen=True):
    """A seat's offer of a draw, which lapses when play goes on."""

    seat: str
    match: bool


@stored("IntellectPenalty")
class IntellectPenalty(MatchRecord, frozen=True):
    seat: str
    turns: int
    game: int


@stored("Presented")
class Presented(Record, frozen=True):
    """The cards that a seat starts the next game with."""

    seat: str
    arena: tuple[str, ...]
    deck: tuple[str, ...]
    size: int | None = None
    """How many cards the deck has, if nobody has said which they are."""

    def audience(self) -> Audience:
        return (self.seat,)


@stored("Placed")
class Placed(Record, frozen=True):
    """The cards of a deck whose places somebody knows. The others are its random part."""

    seat: str
    things: tuple[ObjectId, ...]


@stored("Fired")
class Fired(PublicRecord, frozen=True):
    """The entry in which a card's trigger last resolved, and how many times it did so there."""

    seat: str
    card: str
    entry: EntryNumber
    turn: int
    resolved: int
    nth: int
    """Which of that card's triggers in the entry was the last to resolve, counting missed ones."""


@stored("Missing")
class Missing(PublicRecord, frozen=True):
    """The players will not carry out that card's `nth` trigger from now."""

    seat: str
    card: str
    nth: int
    turn: int


@stored("Missed", upgrade)
class Missed(PublicRecord, frozen=True):
    """A trigger that was not carried out, kept so that a judge can still put it on the stack."""

    card: str
    layer: Layer
    entry: EntryNumber


@stored("Request")
class Request(PublicRecord, frozen=True):
    """A seat's manual effect that waits for consent."""

    seat: str
    text: str
    awaited: tuple[str, ...]


@stored("Requested")
class Requested(Record, frozen=True):
    """The line behind a request, which may name a hidden card."""

    said: Declaration

    def audience(self) -> Audience:
        return (self.said.actor,)
