"""The game's description of itself: its values, zones and verbs."""

from dataclasses import replace

from tablejudge.judge.kernel import position
from tablejudge.judge.kernel.sheet import Option, Seen, Sheet, Speaker, Verb, Zone, verb

from .cards.card import NUMBERS
from .decks import formats
from .penalty_guide import GUIDE
from .verbs import (
    choose,
    concede,
    consent,
    defend,
    end,
    numbers,
    play,
    present,
    see_link,
    set_and_see,
    use,
)
from .verbs.reading.costs import ALIASES, CARD_CLAUSES
from .verbs.rulings import call_time, judge_fixes, missed, rechoose

_SEAT, _TABLE, _JUDGE = Speaker.SEAT, Speaker.TABLE, Speaker.JUDGE
_PLAYING = ("pitch", "mode", "target", "pay", "respond", *CARD_CLAUSES, *ALIASES)


def _by_hand(name: str, usage: str, summary: str, *clauses: str) -> Verb:
    usage = f"SEAT {name} {usage}".rstrip() + "; source CARD"
    return Verb(
        name,
        _SEAT,
        usage,
        f"Manual text: {summary}",
        (*clauses, "source", "respond", "ask"),
        handler=consent.declare_effect,
        bare=name == "nothing",
    )


_PROCEDURE = (
    verb(
        "SEAT concede",
        "Give up the game, or with `; match` the match.",
        concede.concede,
        ("match",),
        bare=True,
        after_end=True,
    ),
    verb(
        "SEAT agree draw",
        "Offer or accept an intentional draw.",
        concede.agree,
        ("match",),
        after_end=True,
    ),
    verb(
        "SEAT present; equip CARDS; without CARDS",
        "Choose the cards to start a game with.",
        present.present,
        ("equip", "without", "deck"),
        after_end=True,
    ),
    verb("SEAT first SEAT", "Choose who takes the first turn.", present.first, after_end=True),
    verb(
        "begin",
        "Begin the next game, with the same cards as before.",
        present.begin,
        ("first",),
        bare=True,
        after_end=True,
    ),
    verb(
        "SEAT missed CARD",
        "The card's latest trigger was not carried out.",
        missed.declare,
        ("next",),
        after_end=True,
    ),
    verb(
        "SEAT consent",
        "Allow another seat's manual effect.",
        consent.consent,
        bare=True,
        after_end=True,
    ),
    verb(
        "SEAT object",
        "Refuse a manual effect, or withdraw your own.",
        consent.object_,
        bare=True,
        after_end=True,
    ),
    verb(
        "judge consent", "Allow a seat's manual effect.", consent.consent, bare=True, after_end=True
    ),
    verb(
        "judge object", "Refuse a seat's manual effect.", consent.object_, bare=True, after_end=True
    ),
    verb(
        "judge time",
        "Call time. `; ended` if the turn player had finished.",
        call_time.call_time,
        ("ended",),
        lasting=True,
        bare=True,
        after_end=True,
    ),
    verb(
        "judge stalemate",
        "End a game that makes no progress.",
        call_time.stalemate,
        bare=True,
        after_end=True,
    ),
    verb(
        "judge standing SEAT",
        "Name the higher standing, for a drawn tiebreaker.",
        call_time.standing,
        lasting=True,
        after_end=True,
    ),
)
_FIXES = (
    replace(position.JUDGE_SET, handler=judge_fixes.set_value),
    replace(position.JUDGE_MOVE, handler=judge_fixes.move),
    verb(
        "judge draw SEAT N",
        "Make a missed draw. Without N, up to intellect.",
        judge_fixes.draw,
        after_end=True,
    ),
    verb(
        "judge reveal SEAT hand | judge reveal SEAT CARDS; from ZONE",
        "Have cards shown, to everyone or `; to SEAT`.",
        judge_fixes.reveal,
        ("from", "to"),
        after_end=True,
    ),
    verb(
        "judge turn SEAT CARD; in ZONE; face up",
        "Turn a card face up or face down.",
        judge_fixes.turn,
        ("in", "face"),
        after_end=True,
    ),
    verb(
        "judge counter SEAT CARD KIND N",
        "Add counters, remove them with -N, or move them `; to CARD`.",
        judge_fixes.counter,
        ("to",),
        after_end=True,
    ),
    verb(
        "judge shuffle SEAT",
        "Shuffle the random part of a deck, or `; all` of it.",
        judge_fixes.shuffle,
        ("all", "top", "bottom"),
        after_end=True,
    ),
    verb(
        "judge rechoose SEAT CARD; mode N; target X",
        "Make an illegal choice again, for something on the stack.",
        rechoose.rechoose,
        ("mode", "target"),
        after_end=True,
    ),
    verb(
        "judge trigger SEAT CARD",
        "Put a missed trigger on the stack now.",
        missed.stack_late,
        after_end=True,
    ),
    verb(
        "judge lose SEAT",
        "Apply a loss that should already have happened.",
        judge_fixes.lose,
        after_end=True,
    ),
)
_OPTIONS = (
    Option("games", "The match is the best of this many games.", ("1", "3", "5")),
    Option("round", "An elimination round cannot be drawn.", ("swiss", "elimination")),
    Option(
        "start",
        "Play begins with the decks as listed, or once each player has presented one.",
        ("listed", "present"),
    ),
    Option(
        "pitches", "Unseen, as in a broadcast, every play is taken as paid.", ("seen", "unseen")
    ),
    Option("first", "Who has the first turn of a dealt match.", ("seated", "random")),
)

SHEET = Sheet(
    name="flesh-and-blood",
    title="Flesh and Blood",
    seats=range(2, 9),
    rules=("comprehensive", "quickstart"),
    values=("life", "resources", "actions", "chi"),
    score="life",
    guide=GUIDE,
    options=(*formats.OPTIONS, *_OPTIONS),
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
        verb("SEAT play CARD; pitch CARDS", "Play a card.", play.play, (*_PLAYING, "from")),
        verb(
            "SEAT use CARD; pitch CARDS",
            "Activate an ability, or accept a card's next optional effect.",
            use.use,
            _PLAYING,
            ("activate",),
        ),
        verb("SEAT defend CARDS", "Declare defenders.", defend.defend, ("from",), ("block",)),
        verb(
            "SEAT attack POWER; gains KEYWORDS",
            "Attack with a card or weapon that nobody can name.",
            numbers.attack,
            ("gains", "target"),
        ),
        verb("SEAT react N", "Add power or defense with an unnamed reaction.", numbers.react),
        verb("SEAT choose ANSWER", "Answer the next question.", choose.choose, ("pitch",)),
        verb("SEAT order CARDS", "Say in what order triggers resolve.", choose.order),
        verb("SEAT pass", "Pass once.", end.pass_, bare=True),
        verb(
            "SEAT end; arsenal CARD",
            "End the turn.",
            end.end,
            ("arsenal", "bottom", "draw"),
            bare=True,
        ),
        verb(
            "resolve", "Pass until the attack, or the stack, has resolved.", end.resolve, bare=True
        ),
        verb("close", "Resolve, then close the combat chain.", end.close, bare=True),
        replace(position.SET, handler=set_and_see.set_),
        replace(
            position.SEE, usage=f"{position.SEE.usage} | {see_link.USAGE}", handler=set_and_see.see
        ),
        *_PROCEDURE,
        *_FIXES,
        verb(
            "card NAME (COLOUR): TYPES; cost N; power N; defense N; text TEXT",
            "Define a card that the catalogue lacks.",
            set_and_see.define_card,
            (*NUMBERS, "text"),
            position=True,
            after_end=True,
        ),
        _by_hand("gain", "VALUE N", "gain life, resources or actions."),
        _by_hand("lose", "VALUE N", "lose life, resources or actions."),
        _by_hand("take", "N", "take damage, which can be prevented.", "arcane"),
        _by_hand("draw", "N", "draw cards."),
        _by_hand("move", "CARD; from ZONE; to ZONE", "move one of your cards.", "from", "to"),
        _by_hand("counter", "CARD KIND N", "add counters, or with -N remove them."),
        _by_hand("token", "TOKENS", "create tokens."),
        _by_hand("nothing", "", "it did nothing, so nothing that it may change is in doubt."),
        _by_hand(
            "modify",
            "attack; power N",
            "change an attack, the next attack, the hero or a card for this turn.",
            *("power", "defense", "intellect", "cost", "shield", "gains"),
        ),
    ),
    questions=(
        verb("show link power|defense|damage", "A number of the latest link."),
        verb("show SEAT counter CARD KIND", "The counters on a card."),
        verb(
            "show SEAT games|intellect|penalty",
            "Games won, intellect, or the refills left of an intellect penalty.",
        ),
        verb("why link [N]", "Every part of a link's power, defense and damage."),
    ),
)
