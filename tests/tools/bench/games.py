"""The load: whole table matches as a scribe would type them, with every pass implied.

Two simple players hold real shuffled decks. A line is kept only if the judge finds it legal,
or unverified because it turns on a card that nobody named. Each seed gives another game.
"""

import random
from dataclasses import dataclass
from hashlib import sha256
from itertools import combinations, cycle, islice, permutations

import msgspec

from support import needs, scenarios
from tablejudge.judge.desk import legal_moves
from tablejudge.judge.games.flesh_and_blood.decks import decklist
from tablejudge.judge.kernel.entry import Outcome
from tablejudge.judge.notation import lines

HAND = 4
MAX_LINES = 400


@dataclass(frozen=True)
class Side:
    hero: str
    weapon: str
    equipment: tuple[str, ...]
    deck: tuple[str, ...]


def _in_every_colour(names):
    colours = ("red", "yellow", "blue")
    return tuple(f"{name} ({colour})" for name in names.split(", ") for colour in colours) * 2


REAL = (
    Side(
        "Katsu, the Wanderer",
        "Harmonized Kodachi",
        ("Ironrot Helm", "Ironrot Legs"),
        _in_every_colour(
            "Head Jab, Leg Tap, Surging Strike, Rising Knee Thrust, Blackout Kick, Fluster Fist,"
            " Open the Center, Scar for a Scar, Snatch, Flic Flak"
        ),
    ),
    Side(
        "Bravo, Showstopper",
        "Anothos",
        ("Ironrot Plate", "Ironrot Gauntlet"),
        _in_every_colour(
            "Cartilage Crush, Crush Confidence, Debilitate, Raging Onslaught, Wounding Blow,"
            " Nimblism, Sloggism, Brutal Assault, Wounded Bull, Unmovable"
        ),
    ),
)
PRACTICE = (
    Side(
        "Wren",
        "Driftwood Sabre",
        ("Wicker Helm",),
        ("Skipping Stone", "Undertow", "Beachcomb", "Pebble Toss", "Read the Tide", "Breaker") * 10,
    ),
    Side(
        "Osk",
        "Slate Maul",
        ("Tarred Jerkin",),
        ("Keystone", "Pebble Toss", "Breaker", "Raise a Cairn", "Skipping Stone", "Beachcomb") * 10,
    ),
)


# The lists of this year and last in ../shared/decks, by format, with any hero that a file lacks.
_LISTS = (
    (
        ("fabrary_cindra_cc_sweden_nationals_2025.txt", ""),
        ("lines_dorinthea_cc_calling_las_vegas.txt", "Dorinthea Ironsong"),
        ("lines_jarl_cc_calling_edinburgh.txt", "Jarl Vetreidi"),
    ),
    (("fabrary_viserai_silver_age.txt", ""), ("fabtcg2026_lyath_silver_age_precon.txt", "")),
)


def _side(path, hero):
    """The list's first weapon, its first piece of equipment for each slot, and its whole deck."""
    found, _ = decklist.read(path.read_text("utf-8"))
    types = {each.card.key: dict(each.card.traits)["types"] for each in found.pool}
    weapons = [card for card in types if "Weapon" in types[card]]
    armour = [card for card in types if "Equipment" in types[card]]
    worn = [
        next((card for card in armour if slot in types[card]), None)
        for slot in ("Head", "Chest", "Arms", "Legs")
    ]
    deck = [card for card in found.copies().elements() if card not in (*weapons, *armour)]
    return Side(hero or found.hero.key, weapons[0], tuple(filter(None, worn)), tuple(deck))


def tournament_pairings():
    """Every pairing of two current lists of one format. There is none without ../shared/decks."""
    folder = needs.ROOT.parent / "shared" / "decks"
    if not folder.is_dir():
        return []
    formats = [[_side(folder / name, hero) for name, hero in each] for each in _LISTS]
    return [pair for sides in formats for pair in permutations(sides, 2)]


class Schedule:
    """Hands out games between these pairings in turn, and never the same game twice.

    Making a game takes far longer than recording it, so each is kept in the folder for later runs.
    """

    def __init__(self, pairings, folder):
        self._next, self._folder = enumerate(cycle(pairings)), folder
        folder.mkdir(exist_ok=True)

    def take(self, count):
        return [self.game(sides, seed) for seed, sides in islice(self._next, count)]

    def game(self, sides, seed, length=0):
        inputs = msgspec.json.encode([sides, seed, length])
        path = self._folder / f"{sha256(inputs).hexdigest()[:20]}.json"
        if not path.exists():
            path.write_bytes(msgspec.json.encode(play(sides, seed, length)))
        return msgspec.json.decode(path.read_bytes(), type=Game)


@dataclass(frozen=True)
class Game:
    header: str
    position: tuple[str, ...]
    plays: tuple[str, ...]
    is_won: bool = False

    @property
    def lines(self):
        return self.position + self.plays


def _number(traits, name):
    """An X or a star counts as 0."""
    return int("".join(filter(str.isdigit, traits.get(name, ""))) or 0)


class _Table:
    def __init__(self, sides, seed):
        self.sides, self.chance = dict(zip("AB", sides, strict=True)), random.Random(seed)
        seats = "".join(f"seat {seat}: {side.hero}\n" for seat, side in self.sides.items())
        self.header = f"game: flesh-and-blood\n{seats}"
        self.match, self.lines = scenarios.create(self.header), []
        self.library = self.match.referee.game.library(self.match.timeline.setup)
        self.hands, self.decks = {"A": [], "B": []}, {"A": [], "B": []}

    @property
    def state(self):
        return self.match.timeline.state

    def count(self, seat, zone):
        return len(self.state.zones.get(f"{seat} {zone}", ()))

    def traits(self, card):
        return dict(self.library.read(card).traits)

    def say(self, text, seat="", *spent):
        last = len(self.match.timeline)
        declaration, _ = self.match.parse(lines.tidy(text))
        decision = self.match.decide(declaration, scenarios.JUDGE, last, last + 1)
        if decision.verdict.outcome not in (Outcome.LEGAL, Outcome.UNVERIFIED):
            return False
        scenarios.declare(self.match, text)
        self.lines.append(text)
        for card in spent:
            self.hands[seat].remove(card)
        self.draw()
        return True

    def draw(self):
        for seat, hand in self.hands.items():
            del hand[self.count(seat, "hand") :]
            while len(hand) < self.count(seat, "hand"):
                if not self.decks[seat]:
                    deck = self.sides[seat].deck
                    self.decks[seat] = self.chance.sample(deck, len(deck))
                hand.append(self.decks[seat].pop())

    def pay(self, seat, verb, card):
        """With the fewest cards that will do."""
        rest, played = list(self.hands[seat]), [card] * (verb == "play")
        if played:
            rest.remove(card)
        rest.sort(key=lambda each: _number(self.traits(each), "pitch"), reverse=True)
        cost = _number(self.traits(card), "cost")
        floating = self.state.values.get(f"{seat} resources", 0)
        for pitch in (each for size in range(3) for each in combinations(rest, size)):
            if floating + sum(_number(self.traits(each), "pitch") for each in pitch) < cost:
                continue
            clause = f"; pitch {' + '.join(pitch)}" if pitch else ""
            if self.say(f"{seat} {verb} {card}{clause}", seat, *played, *pitch):
                return True
        return False

    def act(self, seat):
        """Returns the type line of what was played, or "" if nothing could be."""

        def keeps_going(card):
            traits = self.traits(card)
            return "go again" in traits.get("text", "").lower(), _number(traits, "power")

        for card in sorted(dict.fromkeys(self.hands[seat]), key=keeps_going, reverse=True):
            types = self.traits(card)["types"]
            if "Action" in types and self.pay(seat, "play", card):
                return types
        return "Attack" * self.pay(seat, "use", self.sides[seat].weapon)

    def defend(self, seat):
        hand = self.hands[seat]
        reactions = [each for each in hand if "Reaction" in self.traits(each)["types"]]
        blockers = [each for each in hand if each not in reactions]
        cards = blockers[: self.chance.choice((0, 0, 0, 1, 1, 2) if len(hand) > 2 else (0,))]
        armour = [each for each in self.sides[seat].equipment if self.chance.random() < 0.05]
        if cards or armour:
            self.say(f"{seat} defend {' + '.join((*cards, *armour))}", seat, *cards)
        if reactions and self.chance.random() < 0.3:
            self.pay(seat, "play", reactions[0])

    def answer(self):
        """Answer a question that no line can pass over, and say whether there was one."""
        for seat in self.match.referee.board(self.state).waiting_for:
            for option in legal_moves.options(self.match, seat).lines:
                if option.verb == "choose" and self.say(lines.write(option)):
                    return True
        return False

    def turn(self, seat, other):
        """Returns False if these simple players find no way to end it."""
        while not self.state.winner and (types := self.act(seat)):
            if "Attack" in types:
                self.defend(other)
        while not self.state.winner and not self.say(f"{seat} end"):
            if not (self.answer() or self.say("resolve")):
                return False
        return True


def play(sides, seed, length=0):
    """A game to its end, or to the turn in which it has MAX_LINES.

    With a `length`, a judge tops life and decks up until it is that long.
    """
    table = _Table(sides, seed)
    for seat, side in table.sides.items():
        assert table.say(f"set {seat} deck {len(side.deck) - HAND}")
        assert table.say(f"set {seat} arena {' + '.join((side.weapon, *side.equipment))}")
    laid, (seat, other) = len(table.lines), "AB"
    while not table.state.winner and len(table.lines) < (length or MAX_LINES):
        if not table.turn(seat, other):
            assert not length, table.lines
            break
        seat, other = other, seat
        if length and table.state.values[f"{other} life"] < 18:
            assert table.say(f"judge set {other} life 40")
        if length and table.count(seat, "deck") < 10:
            assert table.say(f"judge set {seat} deck 50")
    position, plays = tuple(table.lines[:laid]), tuple(table.lines[laid:])
    return Game(table.header, position, plays, bool(table.state.winner))
