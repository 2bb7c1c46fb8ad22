"""Setting up the match at a tournament's table: its header, and who sits in which seat."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from tablejudge.judge.desk import new_match, registry
from tablejudge.judge.desk.tournament.log import Pairing, Player
from tablejudge.judge.desk.tournament.state import (
    SEATS,
    Round,
    Tournament,
    TournamentError,
    is_same_hero,
)
from tablejudge.judge.kernel.decks import DeckQuery, HasDecks
from tablejudge.judge.kernel.entry import Document, Policy, Seat, Setup
from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.kernel.text import listing
from tablejudge.judge.notation import header
from tablejudge.judge.notation.header import Header


def check_shared(*texts: str) -> Header:
    """Merge and check a tournament's header lines, and then a round's, which win over them."""
    shared = _over(*(header.parse(text, {}) for text in reversed(texts)))
    if shared.seats or {"seed", "level"} & set(shared.settings):
        raise SetupError("An event's header has no `seat`, `deck`, `seed` or `level` line.")
    if not shared.settings.get("game"):
        raise registry.none_named()
    game = registry.load(shared.settings["game"].casefold())
    seats = [Seat(name) for name in SEATS[: game.sheet.seats[0]]]
    bare = Header({"game": game.sheet.name}, seats)
    # Without heroes or decks a game may object whatever else is said, and that is no fault yet.
    problem = _problem(_over(Header(seats=seats), shared))
    if problem and problem != _problem(bare) and "dealt" not in shared.settings.values():
        raise SetupError(problem)
    return shared


def with_format(event: Tournament, name: str) -> str:
    """The event's header with another format, or with none."""
    if name == _option(event, "format"):
        return event.settings.header
    lines = event.settings.header.split("\n")
    kept = [each for each in lines if "format" not in map(fold, header.parse(each, {}).options)]
    text = "\n".join(kept).rstrip() + f"\noption format: {name}" * bool(name)
    for own in {"", *(each.own.header for each in event.rounds.values())}:
        check_shared(text, own)
    return text


def usual_minutes(shared: Header) -> int:
    """The usual length of a round in the header's format, or 0 if none is known."""
    game = registry.load(shared.settings["game"].casefold())
    usual = dict(game.sheet.guide.minutes if game.sheet.guide else ())
    named = {fold(name): value for name, value in shared.options.items()}.get("format")
    if named and isinstance(game, HasDecks):
        asked = Setup(game.sheet.name, (), Policy.RECORD, options=(("format", named),))
        named = game.decks.name_format(asked).option("format")
    return usual.get(named or next(iter(usual), ""), 0)


def games(event: Tournament, round_: Round) -> int:
    """How many games each match of the round is the best of."""
    said = _option(event, "games", round_)
    return int(said) if said.isdecimal() else 1


def deck_query(event: Tournament, text: str, time: int) -> DeckQuery:
    """A list to check for the event's format and ban list, and for its date or else that day."""
    documents = header.parse(event.settings.header, {}).documents
    bans = [line for each in documents if fold(each.name) == "bans" for line in each.lines]
    day = _option(event, "date") or str(event.day(time))
    return DeckQuery(
        text, _option(event, "format"), "", day, _option(event, "set"), "\n".join(bans)
    )


def _option(event: Tournament, name: str, round_: Round | None = None) -> str:
    texts = (round_.own.header if round_ else "", event.settings.header)
    shared = _over(*(header.parse(text, {}) for text in texts))
    return {fold(each): value for each, value in shared.options.items()}.get(name, "")


def prepare(
    event: Tournament, round_: Round, table: int, asked: Header, heroes: Sequence[str] = ()
) -> Setup:
    """Set a table up. Its own header may add to the tournament's, and may not differ from it.

    If that header has no seats, they are the pairing's, with `heroes` in place of its own.
    """
    pairing = event.pairing(round_, table)
    pairing = replace(pairing, heroes=event.heroes(pairing))
    if heroes and len(heroes) != len(pairing.players):
        count = len(pairing.players)
        raise TournamentError(f"Table {table} has {count} players: name a hero for each.")
    if asked.seats:
        _check_seats(pairing, asked.seats)
    else:
        seats = [Seat(*each) for each in zip(SEATS, heroes or pairing.heroes, strict=False)]
        asked = _over(Header(seats=seats), asked)
    asked = _over(Header(seats=_with_decklists(event, round_, pairing, asked)), asked)
    shared = check_shared(event.settings.header, round_.own.header)
    shared.settings["level"] = event.level(round_)
    setup = new_match.prepare(_over(shared, asked))
    if new_match.prepare(_over(asked, shared)) != setup:
        said = [f"`{name}: {value}`" for name, value in shared.settings.items()]
        said += [f"`option {name}: {value}`" for name, value in shared.options.items()]
        raise SetupError(
            f"Every table of round {round_.number} plays with {', '.join(said)}. Leave those lines"
            " out of the header, or make them agree."
        )
    return setup


def _with_decklists(
    event: Tournament, round_: Round, pairing: Pairing, asked: Header
) -> list[Seat]:
    """Give each seat its player's card-pool, unless it has a deck or another hero of its own."""
    players = players_at(tuple(seat.name for seat in asked.seats), pairing.players) or ()
    # A round in another format, such as a draft, is not played with the registered lists.
    is_registered = _option(event, "format", round_) == _option(event, "format")
    seats = []
    for seat, player in zip(asked.seats, players, strict=True):
        listed = event.roster.of(player).decklist if is_registered else None
        has_own = seat.deck or seat.name in asked.decklists
        hero = (listed.hero if listed else "") or seat.hero
        if listed and not has_own and (not seat.hero or is_same_hero(seat.hero, hero)):
            seats.append(Seat(seat.name, hero, tuple(Counter(dict(listed.cards)).elements())))
        else:
            seats.append(seat)
    return seats


@lru_cache(maxsize=4096)
def players_at(seats: tuple[str, ...], players: tuple[Player, ...]) -> tuple[Player, ...] | None:
    """Each seat's player, going by the seats' names. None if the names leave it open."""
    if set(seats) == set(SEATS[: len(players)]):
        return tuple(players[SEATS.index(seat)] for seat in seats)
    fits = {seat: _named(seat, players) for seat in seats}
    found: dict[str, Player] = {}
    while sure := next((seat for seat in fits if len(fits[seat]) == 1), None):
        (found[sure],) = fits.pop(sure)
        fits = {seat: left - {found[sure]} for seat, left in fits.items()}
    return None if fits else tuple(found[seat] for seat in seats)


def _named(seat: str, players: Sequence[Player]) -> set[Player]:
    """The players whom a seat's name could mean. One that fits nobody could mean any."""
    name = fold(seat)
    return (
        {each for each in players if name in (fold(each.name), fold(each.id))}
        or {each for each in players if name in map(fold, each.name.split())}
        or {each for n, each in enumerate(players) if name in _places(n)}
        or set(players)
    )


def _places(place: int) -> tuple[str, ...]:
    return fold(SEATS[place]), *(f"{word}{place + 1}" for word in ("p", "player", "seat"))


def _check_seats(pairing: Pairing, seats: Sequence[Seat]) -> None:
    """A seat that is tied to the wrong player would give them the other's result and penalties."""
    table = f"Table {pairing.table} is {listing([str(each) for each in pairing.players], 'and')}"
    if len(seats) != len(pairing.players):
        raise SetupError(f"{table}, so it needs {len(pairing.players)} `seat` lines.")
    names = tuple(seat.name for seat in seats)
    lettered = listing(
        [f"`seat {s}` for {p}" for s, p in zip(SEATS, pairing.players, strict=False)], "and"
    )
    mend = f"Name the seats after the players, or write {lettered}, in the order of play."
    if not (players := players_at(names, pairing.players)):
        raise SetupError(f"{table}, and the seats' names do not say who is who. {mend}")
    paired = dict(zip(pairing.players, pairing.heroes, strict=True))

    def plays(player: Player, seat: Seat) -> bool:
        return is_same_hero(paired[player], seat.hero)

    for seat, player in zip(seats, players, strict=True):
        others = [each for each in players if plays(each, seat)]
        if seat.name in SEATS and others and paired[player] and player not in others:
            raise SetupError(
                f"Seat {seat.name} is {player}, and the pairings give {seat.hero} to {others[0]}."
                f" {mend}"
            )


def _over(*headers: Header) -> Header:
    """Merge headers. Where two have the same line, the earlier one wins."""
    merged = Header(seats=next((each.seats for each in headers if each.seats), []))
    documents: dict[str, Document] = {}
    for each in reversed(headers):
        merged.settings |= {name: value for name, value in each.settings.items() if value}
        merged.options |= each.options
        merged.decklists |= each.decklists
        documents |= {fold(document.name): document for document in each.documents}
    merged.documents = list(documents.values())
    return merged


def _problem(asked: Header) -> str:
    try:
        new_match.prepare(asked)
    except SetupError as error:
        return str(error)
    return ""
