"""Checking a new match's header, and turning it into the set-up that the match stores."""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from tablejudge.judge.desk import registry, verbs
from tablejudge.judge.kernel.decks import HasDecks
from tablejudge.judge.kernel.declaration import JUDGE
from tablejudge.judge.kernel.entry import Document, Level, Policy, Seat, Setup
from tablejudge.judge.kernel.errors import SetupError, UnreadableError
from tablejudge.judge.kernel.facts import DRAW, EVERYONE, NOBODY, Audience
from tablejudge.judge.kernel.game import Game
from tablejudge.judge.kernel.names import fold, one_of
from tablejudge.judge.kernel.penalties import DOUBLE_LOSS
from tablejudge.judge.kernel.position import MAX_CARDS
from tablejudge.judge.kernel.sheet import Sheet, Speaker
from tablejudge.judge.kernel.text import listing
from tablejudge.judge.notation.header import Header, checked, read_decklist
from tablejudge.judge.notation.lines import tidy

_SEAT_NAME = re.compile(r"[^\W\d_][\w-]{0,23}")
_RESERVED = (JUDGE, DRAW, DOUBLE_LOSS, "none", "turn", "link", "winner", "first")


def prepare(header: Header) -> Setup:
    """The set-up that a header asks for, checked and canonical, without its secrets."""
    try:
        return _prepare(header)
    except UnreadableError as error:
        raise SetupError(str(error)) from None


def fits(asked: Setup, stored: Setup) -> bool:
    """Whether a prepared header asks for the stored match. It may leave the seed out."""
    seed = asked.seed and stored.seed
    return asked == replace(stored, seed=seed, seed_given=False, salt="", secret="")


def with_decks_of(other: Setup, setup: Setup) -> Setup:
    decks = {seat.name: seat.deck for seat in other.seats}
    return replace(setup, seats=tuple(replace(e, deck=decks.get(e.name, ())) for e in setup.seats))


def amended(setup: Setup, changes: Header) -> Setup:
    """The set-up with some lines of its header replaced. It keeps its seed and its secrets."""
    if fixed := changes.settings.keys() - {"rules", "policy", "level"}:
        raise SetupError(f"`{min(fixed)}:` cannot be amended. Create a new match.")
    seats = {fold(seat.name): seat for seat in setup.seats}
    for new in changes.seats:
        if (old := seats.get(fold(new.name))) is None:
            raise SetupError(f"There is no seat {new.name}. Name {listing(setup.names)}.")
        seats[fold(new.name)] = Seat(old.name, new.hero or old.hero, new.deck or old.deck)
    documents = {fold(each.name): each for each in (*setup.documents, *changes.documents)}
    settings = {"game": setup.game, "rules": setup.rules, "policy": setup.policy.value}
    settings |= {"cards": "dealt" if setup.dealt else "table", "level": setup.level or ""}
    options = dict(setup.options) | changes.options
    asked = Header(settings | changes.settings, [*seats.values()], options, [*documents.values()])
    kept = ("after_nonces", "seed", "seed_given", "salt", "secret")
    return replace(prepare(asked), **{name: getattr(setup, name) for name in kept})


def _prepare(header: Header) -> Setup:
    def setting(name: str, *choices: str) -> str:
        return one_of(header.settings.get(name) or choices[0], choices, f"a value of `{name}:`")

    if not header.settings.get("game"):
        raise registry.none_named()
    game = registry.load(setting("game", *registry.names()))
    dealt = setting("cards", "table", "dealt") == "dealt"
    policies = ("enforce", "record") if dealt else ("record", "enforce")
    setup = Setup(
        game.sheet.name,
        tuple(_seated(game, seat, header) for seat in header.seats),
        Policy(setting("policy", *policies)),
        dealt,
        setting("rules", *game.sheet.rules),
        _options(game.sheet, header.options),
        _documents(game.sheet, header),
        setting("deal", "at once", "after nonces") == "after nonces",
        header.settings.get("seed", ""),
        level=Level(setting("level", *Level)) if header.settings.get("level") else None,
    )
    if not dealt and (setup.seed or setup.after_nonces):
        raise SetupError("`seed:` and `deal:` need `cards: dealt`. Nobody deals at a table.")
    if tidy(setup.seed) != setup.seed:
        raise SetupError("A seed is one line of text, without `#` or doubled spaces.")
    _check_seats(game.sheet, setup)
    if isinstance(game, HasDecks):
        setup = game.prepare(game.decks.name_format(setup))
        game.decks.admit(setup)
    else:
        setup = game.prepare(setup)
    # Copies stand together, as an export writes them, so that it deals the same.
    seats = [replace(seat, deck=tuple(Counter(seat.deck).elements())) for seat in setup.seats]
    readers = _readers(game.sheet, setup.names)
    documents = [replace(e, places=(), audience=readers[e.name]) for e in setup.documents]
    return replace(setup, seats=tuple(seats), documents=tuple(documents))


def _seated(game: Game, seat: Seat, header: Header) -> Seat:
    if seat.name not in header.decklists:
        return seat
    if isinstance(game, HasDecks):
        return checked(game.decks.read(seat, *header.decklists[seat.name]))
    hero, cards = read_decklist(*header.decklists[seat.name])
    return checked(Seat(seat.name, seat.hero or hero, tuple(cards)))


def _readers(sheet: Sheet, seats: Sequence[str]) -> dict[str, Audience]:
    """Each document that a match can have, and who may read it."""
    readers: dict[str, Audience] = {}
    for kind in sheet.documents:
        named = (
            {f"{kind.name} {s}": (s,) for s in seats} if kind.per_seat else {kind.name: EVERYONE}
        )
        readers |= dict.fromkeys(named, NOBODY) if kind.secret else named
    return readers


def _documents(sheet: Sheet, header: Header) -> tuple[Document, ...]:
    offered = _readers(sheet, [seat.name for seat in header.seats])
    found = {}
    for each in header.documents:
        name = one_of(each.name, offered, f"a file that {sheet.title} takes")
        if name in found or not each.lines:
            raise SetupError(f"The `{name}` file is {'given twice' if each.lines else 'empty'}.")
        found[name] = replace(each, name=name)
    return tuple(found[name] for name in sorted(found))


def _options(sheet: Sheet, asked: dict[str, str]) -> tuple[tuple[str, str], ...]:
    offered = {option.name: option for option in sheet.options}
    chosen = {name: option.choices[0] for name, option in offered.items() if option.choices}
    for name, value in asked.items():
        option = offered[one_of(name, offered, f"an option of {sheet.title}")]
        what = f"a value of `option {option.name}:`"
        chosen[option.name] = one_of(value, option.choices, what) if option.choices else tidy(value)
    return tuple(sorted(chosen.items()))


def _check_seats(sheet: Sheet, setup: Setup) -> None:
    if len(setup.seats) not in sheet.seats:
        least, most = sheet.seats[0], sheet.seats[-1]
        wanted = least if least == most else f"{least} to {most}"
        raise SetupError(f"{sheet.title} needs {wanted} `seat` lines, not {len(setup.seats)}.")
    taken = {
        *_RESERVED,
        *sheet.shared_values,
        *(v.name for v in verbs.of(sheet) if v.speaker is Speaker.TABLE),
    }
    for seat in setup.seats:
        if not _SEAT_NAME.fullmatch(seat.name) or fold(seat.name) in taken:
            raise SetupError(
                f'"{seat.name}" cannot name a seat. Use one short word that begins with a letter,'
                " is not a verb and is not another seat's name."
            )
        if len(seat.deck) > MAX_CARDS:
            raise SetupError(f"{seat.name}'s deck has more than {MAX_CARDS} cards.")
        taken.add(fold(seat.name))
