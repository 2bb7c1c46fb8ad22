"""The game's description of itself: its values, zones and verbs."""

from tablejudge.judge.kernel import position
from tablejudge.judge.kernel.sheet import DocumentKind, Seen, Sheet, Speaker, Verb, Zone

from .card_list import CARD_LIST
from .decks import DECK_ORDER
from .settings import OPTIONS

_SEAT, _TABLE = Speaker.SEAT, Speaker.TABLE
_PLAYING = ("with", "from", "special", "effect")

SHEET = Sheet(
    name="battle-cards",
    title="Coloring Battle Cards",
    seats=range(2, 1000),
    rules=("how-to-play",),
    values=("attacks", "limit"),
    score="deck",
    zones=(
        Zone("character", Seen.BY_ALL, settable=False),
        Zone("deck", Seen.BY_NOBODY, ordered=True),
        Zone("hand", Seen.BY_OWNER),
        Zone("special", Seen.BY_OWNER),
        Zone("played", Seen.BY_ALL, settable=False),
        Zone("discard", Seen.BY_ALL, ordered=True),
        position.ELSEWHERE,
    ),
    verbs=(
        Verb("attack", _SEAT, "SEAT attack SEAT; with CARD", "Attack with a Sword.", _PLAYING),
        Verb(
            "defend",
            _SEAT,
            "SEAT defend CARD",
            "Answer an attack with a Shield.",
            (*_PLAYING, "lose"),
            ("block",),
        ),
        Verb(
            "pass",
            _SEAT,
            "SEAT pass",
            "Take the hit, let an effect go by, or finish the present step.",
            ("lose",),
        ),
        Verb(
            "effect",
            _SEAT,
            "SEAT effect CARD; move SEAT CARDS; from ZONE; to ZONE; limit SEAT N",
            "Say what a card's effect did. `; more` keeps it open for another line.",
            ("move", "from", "to", "limit", "more"),
        ),
        Verb("discard", _SEAT, "SEAT discard CARDS", "Finish the Battle step and discard."),
        Verb(
            "end",
            _SEAT,
            "SEAT end; discard CARDS",
            "End the turn. The next seat picks up.",
            ("discard",),
        ),
        Verb(
            "pickup",
            _SEAT,
            "SEAT pickup CARDS",
            "Name or count the cards that this turn's Pickup drew.",
            aliases=("draw",),
        ),
        Verb(
            "special",
            _SEAT,
            "SEAT special CARD",
            "Choose the special action card in secret, or `none`.",
            aliases=("choose",),
        ),
        Verb("agree", _SEAT, "SEAT agree draw", "Offer or accept a draw.", aliases=("offer",)),
        Verb("concede", _SEAT, "SEAT concede", "Give up."),
        Verb("resolve", _TABLE, "resolve", "Pass until the attack has resolved."),
        Verb("first", _TABLE, "first SEAT", "Name the starting player.", position=True),
        position.SET,
        position.SEE,
        position.JUDGE_SET,
        position.JUDGE_MOVE,
        Verb("result", Speaker.JUDGE, "judge result SEAT|draw", "End the game by a ruling."),
    ),
    questions=(
        Verb("show", _TABLE, "show turn|active|step|damage", "Where play stands."),
        Verb("why", _TABLE, "why SEAT deck", "Each change to a deck, with entry and arithmetic."),
        Verb("why", _TABLE, "why damage", "The working of the latest attack."),
    ),
    options=OPTIONS,
    documents=(
        DocumentKind(CARD_LIST, "The organiser's cards: name, kind, value, effect, characters."),
        DocumentKind(
            DECK_ORDER, "Each shuffled deck, top first, as `SEAT: CARD + CARD`.", secret=True
        ),
    ),
)
