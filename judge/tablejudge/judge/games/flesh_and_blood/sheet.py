"""The game's description of itself: its values, zones and verbs."""

from tablejudge.judge.kernel import position
from tablejudge.judge.kernel.sheet import Seen, Sheet, Speaker, Verb, Zone

from .cards.card import NUMBERS
from .decks import formats
from .guide import GUIDE
from .lines.costs import CARD_CLAUSES

_SEAT, _TABLE = Speaker.SEAT, Speaker.TABLE
_PLAYING = ("pitch", "mode", "target", "respond", *CARD_CLAUSES)


def _by_hand(name: str, usage: str, summary: str, *clauses: str) -> Verb:
    usage = f"SEAT {name} {usage}; source CARD"
    return Verb(name, _SEAT, usage, f"Manual text: {summary}", (*clauses, "source", "respond"))


SHEET = Sheet(
    name="flesh-and-blood",
    title="Flesh and Blood",
    seats=range(2, 9),
    rules=("comprehensive", "quickstart"),
    values=("life", "resources", "actions", "chi"),
    score="life",
    guide=GUIDE,
    options=formats.OPTIONS,
    documents=(formats.BAN_LIST,),
    zones=(
        Zone("hero", Seen.BY_ALL, settable=False),
        Zone("hand", Seen.BY_OWNER),
        Zone("deck", Seen.BY_NOBODY, ordered=True),
        Zone("arsenal", Seen.BY_OWNER),
        Zone("arena", Seen.BY_ALL),
        Zone("pitch", Seen.BY_ALL),
        Zone("graveyard", Seen.BY_ALL),
        Zone("banished", Seen.BY_ALL),
        Zone("soul", Seen.BY_ALL),
        Zone("under", Seen.BY_ALL, settable=False),
        Zone("stack", Seen.BY_ALL, shared=True, settable=False),
        Zone("chain", Seen.BY_ALL, shared=True, settable=False),
        position.ELSEWHERE,
    ),
    verbs=(
        Verb(
            "play", _SEAT, "SEAT play CARD; pitch CARDS", "Play a card.", (*_PLAYING, "from", "pay")
        ),
        Verb(
            "use",
            _SEAT,
            "SEAT use CARD; pitch CARDS",
            "Activate an ability, or accept a card's next optional effect.",
            _PLAYING,
            ("activate",),
        ),
        Verb("defend", _SEAT, "SEAT defend CARDS", "Declare defenders.", ("from",), ("block",)),
        Verb("choose", _SEAT, "SEAT choose ANSWER", "Answer the next question.", ("pitch",)),
        Verb("order", _SEAT, "SEAT order CARDS", "Say in what order triggers resolve."),
        Verb("pass", _SEAT, "SEAT pass", "Pass once."),
        Verb(
            "end", _SEAT, "SEAT end; arsenal CARD", "End the turn.", ("arsenal", "bottom", "draw")
        ),
        Verb("concede", _SEAT, "SEAT concede", "Give up."),
        Verb("resolve", _TABLE, "resolve", "Pass until the attack, or the stack, has resolved."),
        Verb("close", _TABLE, "close", "Resolve, then close the combat chain."),
        position.SET,
        position.SEE,
        position.JUDGE_SET,
        position.JUDGE_MOVE,
        Verb(
            "card",
            _TABLE,
            "card NAME (COLOUR): TYPES; cost N; power N; defense N; text TEXT",
            "Define a card that the catalogue lacks.",
            (*NUMBERS, "text"),
            position=True,
        ),
        _by_hand("gain", "VALUE N", "gain life, resources or actions."),
        _by_hand("lose", "VALUE N", "lose life, resources or actions."),
        _by_hand("take", "N", "take damage, which can be prevented.", "arcane"),
        _by_hand("draw", "N", "draw cards."),
        _by_hand("move", "CARD; from ZONE; to ZONE", "move one of your cards.", "from", "to"),
        _by_hand("counter", "CARD KIND N", "add counters, or with -N remove them."),
        _by_hand("token", "TOKENS", "create tokens."),
        _by_hand(
            "modify",
            "attack; power N",
            "change an attack, the next attack, the hero or a card for this turn.",
            *("power", "defense", "intellect", "cost", "shield", "gains"),
        ),
    ),
    questions=(
        Verb("show", _TABLE, "show link power|defense|damage", "A number of the latest link."),
        Verb("show", _TABLE, "show SEAT counter CARD KIND", "The counters on a card."),
        Verb("why", _TABLE, "why link [N]", "Every part of a link's power, defense and damage."),
    ),
)
