"""Checking a decklist for an event, and finding whose it is."""

import re
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field

from tablejudge.judge.desk import registry
from tablejudge.judge.desk.tournament import seating
from tablejudge.judge.desk.tournament.log import Decklist, Player, Settings
from tablejudge.judge.desk.tournament.roster import bare_id, matching
from tablejudge.judge.desk.tournament.state import Tournament, TournamentError, is_same_hero
from tablejudge.judge.kernel.decks import DeckReport
from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.kernel.text import decode_text, listing

MAX_FILES = 200
MAX_BYTES = 100_000

_ID_LINE = re.compile(r"(?im)^\W*(?:gem|player) ?id\W*: *([0-9]+)")
_PLAYER_LINE = re.compile(r"(?im)^\W*(?:player|pilot)(?: name)?\W*: *(.+)")


@dataclass
class Imported:
    """What became of one file."""

    name: str
    report: DeckReport | None = None
    decklist: Decklist | None = None
    problem: str = ""
    warnings: list[str] = field(default_factory=list)


def check(event: Tournament, text: str, time: int) -> DeckReport:
    return registry.decks_of(event.settings.game).check(seating.deck_query(event, text, time))


def read(event: Tournament, name: str, data: bytes, whose: str, time: int) -> Imported:
    """A file that cannot be read or placed has a problem, and holds up no other."""
    found = Imported(name)
    try:
        if len(data) > MAX_BYTES:
            raise SetupError(f"A decklist can have {MAX_BYTES:,} bytes.")
        text = decode_text(data)
        report = found.report = check(event, text, time)
        player = event.player(whose) if whose else _owner(event.players(), name, text)
    except (SetupError, TournamentError) as error:
        found.problem = str(error)
        return found
    found.decklist = _attached(player, name, text, report)
    if report.unknown:
        found.warnings.append("Some cards are unknown, so its tables get the hero and no pool.")
    found.warnings += hero_differs(player, event.roster.of(player).hero, report.hero)
    return found


def _attached(player: Player, file: str, text: str, report: DeckReport) -> Decklist:
    cards = () if report.unknown else report.listed
    return Decklist(player, file, text, report.verdict, report.hero, cards)


def checked_afresh(event: Tournament, settings: Settings, time: int) -> list[Decklist]:
    """The lists that come out otherwise under new settings. A format can settle the hero, too."""
    changed = copy(event)
    changed.settings = settings
    found = []
    for player in event.players():
        if was := event.roster.of(player).decklist:
            new = _attached(player, was.file, was.text, check(changed, was.text, time))
            found += [new] * (new != was)
    return found


def hero_differs(player: Player, entered: str, listed: str) -> list[str]:
    differs = bool(entered and listed) and not is_same_hero(entered, listed)
    return [f"{player} is entered with {entered}, and their decklist has {listed}."] * differs


def without_rivals(imported: Sequence[Imported]) -> None:
    """Attach neither of two lists for one player, since only a judge can say which counts."""
    by_player: dict[Player, list[Imported]] = {}
    for each in imported:
        if each.decklist:
            by_player.setdefault(each.decklist.player, []).append(each)
    for player, rivals in by_player.items():
        for each in rivals if len(rivals) > 1 else ():
            names = listing([rival.name for rival in rivals], "and")
            each.decklist, each.problem = None, f"{names} are all for {player}. Import one."


def _owner(players: Sequence[Player], file: str, text: str) -> Player:
    """A wrong guess gives a player another's list, so part of a name counts only on its own."""
    if not players:
        raise TournamentError("The event has no players yet. Import the heroes or pairings first.")
    stem = re.sub(r"\.\w{1,5}$", "", re.split(r"[/\\]", file)[-1])
    stated = [*_ID_LINE.findall(text), *_PLAYER_LINE.findall(text)]
    for clue in stated[:2] or [stem]:
        words = re.findall(r"[^\W_]+", clue[:200])
        folded = set(map(fold, words))
        named = [e for e in players if _name_words(e) <= folded]
        longest = max((len(_name_words(each)) for each in named), default=0)
        named = [each for each in named if len(_name_words(each)) == longest]
        numbered = [e for e in players if e.id and bare_id(e.id) in map(bare_id, words)]
        fits = [each for each in named if each in numbered] or named or numbered
        fits = fits or [e for e in matching(players, " ".join(words)) if folded <= _name_words(e)]
        fits = fits or [e for e in players if fold(clue) == fold(e.name)]
        if len(fits) > 1:
            raise TournamentError(f"It could be for {listing([*map(str, fits)])}. Say whose it is.")
        if fits:
            return fits[0]
    raise TournamentError(
        f'"{(stated or [stem])[0][:80]}" is no player of the event. Name the file after its player'
        " or their id, or say whose it is."
    )


def _name_words(player: Player) -> set[str]:
    return set(map(fold, re.findall(r"[^\W_]+", player.name))) or {player.name}
