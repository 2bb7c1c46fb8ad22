"""A match's options: what is offered, and their typed reading."""

from dataclasses import dataclass
from functools import lru_cache

from msgspec.structs import replace

from tablejudge.judge.kernel.declaration import MAX_NUMBER, number
from tablejudge.judge.kernel.entry import Setup
from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.kernel.position import MAX_CARDS
from tablejudge.judge.kernel.sheet import Option

HAND = 3
ATTACKS = 3
HIGHEST_VALUE = 99
USUAL_MAX_VALUE = 5

OPTIONS = (
    Option("mode", "Advanced adds effects and special action cards.", ("regular", "advanced")),
    Option(
        "regular_effect_cards",
        "Whether a Regular game bars effect cards or plays them for their value.",
        ("reject", "ignore_text"),
    ),
    Option(
        "empty_deck",
        "Whether a player with no deck is out while others play on.",
        ("eliminated", "play_on"),
    ),
    Option(
        "empty_check",
        "Whether an attack's effects can still save an empty deck.",
        ("after_effects", "before_effects"),
    ),
    Option("special_required", "Whether Advanced demands a special action card.", ("yes", "no")),
    Option("effect_order", "Whose effect is first.", ("attacker_first", "defender_first")),
    Option(
        "restrict_whole_deck",
        "Whether the Character limits every card, or only the special action card.",
        ("no", "yes"),
    ),
    Option(
        "deck_order",
        "At a table: `recorded` takes each decklist as its shuffled order, top first.",
        ("unknown", "recorded"),
    ),
    Option("deck_min", "The fewest cards in a deck, without the Character."),
    Option("deck_max", "The most cards in a deck."),
    Option("max_copies", "The most copies of one card in a deck."),
    Option("max_value", "The highest value of a card: 5 unless set, a community-sourced figure."),
    Option("turn_limit", "The game is drawn when this turn ends. Each seat's turn counts."),
)
_MAXIMA = {
    "deck_min": MAX_CARDS,
    "deck_max": MAX_CARDS,
    "max_copies": MAX_CARDS,
    "max_value": HIGHEST_VALUE,
    "turn_limit": MAX_NUMBER,
}


@dataclass(frozen=True)
class Settings:
    advanced: bool
    bars_effect_cards: bool
    play_on: bool
    check_before_effects: bool
    special_required: bool
    defender_first: bool
    restrict_whole_deck: bool
    recorded: bool
    deck_min: int
    deck_max: int
    max_copies: int
    max_value: int
    turn_limit: int


def settings(setup: Setup) -> Settings:
    return _read(setup.options)


@lru_cache(maxsize=64)
def _read(options: tuple[tuple[str, str], ...]) -> Settings:
    chosen = dict(options)
    advanced = chosen["mode"] == "advanced"
    return Settings(
        advanced=advanced,
        bars_effect_cards=not advanced and chosen["regular_effect_cards"] == "reject",
        play_on=chosen["empty_deck"] == "play_on",
        check_before_effects=chosen["empty_check"] == "before_effects",
        special_required=chosen["special_required"] == "yes",
        defender_first=chosen["effect_order"] == "defender_first",
        restrict_whole_deck=chosen["restrict_whole_deck"] == "yes",
        recorded=chosen["deck_order"] == "recorded",
        # Set-up must leave a card in the deck.
        deck_min=max(HAND + advanced + 1, int(chosen.get("deck_min", 0))),
        deck_max=int(chosen.get("deck_max", MAX_CARDS)),
        max_copies=int(chosen.get("max_copies", MAX_CARDS)),
        max_value=int(chosen["max_value"]),
        turn_limit=int(chosen.get("turn_limit", 0)),
    )


def pinned(setup: Setup) -> Setup:
    """The set-up with its numeric options checked and in canonical form."""
    chosen = {"max_value": str(USUAL_MAX_VALUE)}
    for name, text in setup.options:
        if name not in _MAXIMA:
            chosen[name] = text
        elif fold(text) not in ("", "unset", "none"):
            chosen[name] = str(number(text, f"`option {name}:`", _MAXIMA[name], 1))
    setup = replace(setup, options=tuple(sorted(chosen.items())))
    rules = settings(setup)
    if rules.deck_max < rules.deck_min:
        raise SetupError(f"`option deck_max:` is below the smallest deck, {rules.deck_min} cards.")
    if rules.recorded and setup.dealt:
        raise SetupError("`option deck_order: recorded` is for a table. The dealer shuffles.")
    return setup
