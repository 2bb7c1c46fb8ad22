"""How a judge opens and closes the story of a call: with two life totals, and with two claims.

People word these in endless ways, and only the names and the numbers matter. So they are picked out
of the words, without the grammar.
"""

from collections.abc import Iterator, Sequence

from tablejudge.judge.talk import words as english
from tablejudge.judge.talk.hearing import Hearing
from tablejudge.judge.talk.scene import Scene

from ..model.records import Attack
from . import life_totals, moments

_CLAIMING = frozenset((*life_totals.CLAIMING, "adamant", "pad", "write", "written", "swear"))
_PLAYING = frozenset((
    "play", "attack", "swing", "pitch", "react", "block", "defend", "use", "take", "concede",
    "pass", "gain", "draw", "discard",
))  # fmt: skip
_GOING_ON = frozenset(
    ("then", "plays", "attacks", "swings", "pitches", "reacts", "concedes", "passes")
)
"""Even after a "because", these tell of a further play."""
_REASONS = frozenset(("because", "as", "since", "cause", "not", "so"))
_COUNTED = frozenset((
    "damage", "power", "block", "resource", "float", "card", "counter", "cost", "more", "arcane",
))  # fmt: skip
_ZONES = frozenset(("hand", "arsenal", "soul", "graveyard", "banish", "mark", "token", "turn"))
_REACH, _LONGEST_CLOSE = 5, 32


def _stems(hearing: Hearing, places: range) -> list[str]:
    return [hearing.stem(at) for at in places]


def _numbers(hearing: Hearing, places: range) -> Iterator[tuple[int, int]]:
    """The place of each number that counts nothing else, and its value."""
    end = 0
    for at in places:
        if at >= end and "NUMBER" in hearing.lattice[at] and at not in hearing.named:
            for number, end in english.numbers(hearing.words, at):
                counts = not hearing.is_last(end - 1) and hearing.stem(end) in _COUNTED
                if not counts and hearing.before(at) not in ("for", "plus", "minus", "by"):
                    yield at, number


def _seat_before(hearing: Hearing, at: int, reach: int) -> str:
    """The seat that is named last in the few words before a place."""
    names = (e for n in range(max(at - reach, 0), at) for e in hearing.lattice[n].get("SEAT", ()))
    seats = [e.phrases[0].matches for e in names if e.phrases[0].typed != "a"]
    return seats[-1][0].name if seats and len(seats[-1]) == 1 else ""


def _only_pairs_them(hearing: Hearing, at: int) -> bool:
    """As the verb does in "Fang is attacking Jarl" and in "Ira playing against Kayo"."""
    after = at + 1 + (hearing.after(at) == "against")
    return hearing.words[at].text in ("attacking", "playing") and "SEAT" in hearing.lattice[after]


def opening(hearing: Hearing, scene: Scene) -> Scene | None:
    """Words before the first play that name no card: "I've got Ira at 29 against Kayo at 20"."""
    places = range(len(hearing.words))
    stems = _stems(hearing, places)
    told = {stems[at] for at in places if not _only_pairs_them(hearing, at)}
    told -= {"turn"} if "start" in stems else set()
    if scene.begun or any(map(hearing.is_name, places)) or told & (_PLAYING | _ZONES):
        return None
    totals = {
        seat: number
        for at, number in _numbers(hearing, places)
        if stems[at - 1] not in ("table", "round", "game")
        if number >= life_totals.FEW or stems[at - 1] in ("on", "at")
        if (seat := _seat_before(hearing, at, _REACH))
    }
    if "both" in stems and len(totals) == 1:
        totals = dict.fromkeys(scene.t.seats, *totals.values())
    for seat, number in totals.items():
        scene = scene.setting(f"{seat} life {number}")
    what = "was taken to give only life totals" if totals else "was left out"
    return scene.noting(f'"{hearing.text}" {what}.')


def closes_at(hearing: Hearing, clauses: Sequence[range]) -> int | None:
    """The place from which the words only tell what each player makes of the total."""
    for clause in (each for each in clauses if len(hearing.words) - each.start <= _LONGEST_CLOSE):
        rest = _stems(hearing, range(clause.start, len(hearing.words)))
        reason = next((at for at, stem in enumerate(rest) if stem in _REASONS), len(rest))
        stems = _stems(hearing, clause)
        is_claim = _CLAIMING.intersection(stems) or ({"have", "get"} & {*stems} and clause.start)
        if is_claim and any(_numbers(hearing, clause)) and _PLAYING.isdisjoint(rest[:reason]):
            is_of_a_card = any(map(hearing.is_name, range(clause.start, clause.start + reason)))
            goes_on = any(each.text in _GOING_ON for each in hearing.words[clause.start :])
            if not (is_of_a_card or goes_on) and _ZONES.isdisjoint(rest[:reason]):
                return clause.start
    return None


def closing(hearing: Hearing, scene: Scene) -> Scene | None:
    """Each claim is checked against what the turn comes to."""
    if not scene.t.latest(Attack):
        return None
    scene, claims = moments.ahead(scene), list[tuple[str, int]]()
    lives = scene.t
    for at, number in _numbers(hearing, range(len(hearing.words))):
        lead = _stems(hearing, range(max(at - 3, 0), at))
        is_on = lead[-1:] in (["on"], ["at"], ["to"])
        pronoun = next((e for e in lead if e in ("he", "she")), "") if is_on else ""
        seat = _seat_before(hearing, at, 3) if is_on and _CLAIMING.isdisjoint(lead) else ""
        is_own = not {"himself", "herself", "myself"}.isdisjoint(lead)
        if not seat or is_own:
            seat = life_totals.whose(scene, number, pronoun, claims[-1] if claims else None)
        if life_totals.is_far(lives, seat, number):
            if not claims:
                return None  # It may be no life total, so the grammar must say what it is.
        elif (seat, number) not in claims:
            claims.append((seat, number))
    for seat, number in claims:
        scene = scene.stating(seat, "life", number)
    about = " and ".join(dict.fromkeys(f"{seat}'s" for seat, _ in claims))
    return scene.noting(f'"{hearing.text}" was taken to be about {about} life.') if claims else None
