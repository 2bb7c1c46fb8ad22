"""What players say of their life totals, before play or in the middle of it."""

from collections.abc import Iterator

from tablejudge.judge.kernel.declaration import JUDGE
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.records import Default
from tablejudge.judge.kernel.redaction import SeenValue
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.talk.plays import Play
from tablejudge.judge.talk.scene import Scene
from tablejudge.judge.talk.search import Meaning

from ..model.records import Attack
from . import combat, moments, position, retelling, spoken_names

FEW = 5
"""With no word for it, a smaller number is more likely a count of cards than a life total."""
_OF_LIFE = ("life", "health", "hp", "point", "on", "at", "to")
CLAIMING = ("say", "claim", "make", "think", "reckon", "insist", "believe")
_SLIP = 3
"""Two players' counts of one total seldom differ by more."""
_FAR = 12
"""A number with no owner may be no life total, if it is further than this from the record."""


def _is_assumed(t: Table, seat: str) -> bool:
    """Whether a seat has its hero's printed life only because nobody has given another."""
    is_default = any(each.subject == f"{seat} life" for each in t.all(Default))
    return is_default and t.value(seat, "life") == spoken_names.hero(t, seat).life


def _last_claim(scene: Scene) -> tuple[str, int] | None:
    """The seat and the total, if the last line is a check on a life total."""
    words = scene.lines[-1].objects[0].split() if moments.last_verb(scene) == "see" else []
    return (words[0], int(words[2])) if words[1:2] == ["life"] else None


def _life_is(
    scene: Scene, seat: str, life: int, *, falling: bool = False, is_claim: bool = False
) -> Scene:
    t = scene.t
    if not scene.begun:
        is_given = (
            moments.last_verb(scene) == "set" and f"{seat} life " in scene.lines[-1].objects[0]
        )
        return (scene.without_last() if falling and is_given else scene).setting(
            f"{seat} life {life}"
        )
    is_blocked = seat == moments.defender(t) and not moments.awaits_defenders(t)
    if is_claim and is_blocked and not _is_assumed(t, seat):
        return moments.ahead(scene).stating(seat, "life", life)
    if is_claim and (rival := _last_claim(scene)) and rival[0] == seat and rival[1] != life:
        # Two totals for one hero are two counts of the same turn, and so of the same moment.
        after = moments.ahead(scene.without_last())
        return after.stating(seat, "life", rival[1]).stating(seat, "life", life)
    after = moments.ahead(scene)
    is_struck = after.t.value(seat, "life") == life != t.value(seat, "life")
    if falling or is_struck or not moments.awaits_defenders(t):
        at_once = scene.stating(seat, "life", life)
        if at_once.faults == scene.faults and moments.open_attack(at_once.t):
            return at_once
        # Once the blocks are in, a lower total is a claim about what this attack leaves.
        now, then = (each.value(seat, "life") for each in (t, after.t))
        if falling or is_struck or (max(life, then) < now and not _is_assumed(t, seat)):
            return after.stating(seat, "life", life)
    if _is_assumed(t, seat) and t.value(seat, "life") != life:
        note = f"Nobody had given {seat}'s life, so {life} is taken as what it was at the start."
        return scene.setting(f"{seat} life {life}").straining(note, 0.1)
    # Once the block is known, a disputed total is on whichever side of the hit it is nearer to.
    nearest = min((scene, after), key=lambda e: abs(e.t.value(seat, "life") - life))
    return (scene if moments.awaits_defenders(t) else nearest).stating(seat, "life", life)


def life(scene: Scene, play: Play) -> Iterator[Scene]:
    head, was = play.head, play.head.one("was")
    is_an_order = head.first.typed.casefold() == "put" and head.one("patient") and not play.joined
    if is_an_order and not (
        moments.is_pending(scene.t) or scene.lines or retelling.repeats(scene, head.number)
    ):
        yield from fix(scene, play)
        return
    number = next(e.number for e in head.parts if e.kind == "NUMBER") or 0
    if head.text().isdigit() and play.after & {"down", "up", "ahead", "behind", "by"}:
        raise UnreadableError(f"Say whether {head.quoted} is a total or a difference.")
    if was and not (scene.begun or play.subject or head.says("from")) and len(scene.mentioned) == 2:
        first, second = sorted(scene.mentioned, key=scene.mentioned.__getitem__)
        note = f"{head.quoted} was taken in the order of the names."
        yield _life_is(_life_is(scene.noting(note), first, was.number or 0), second, number)
        return
    is_past = head.says("start", "begin") or head.first.typed in ("had", "was")
    steps = (e for e in scene.changes if isinstance(e, SeenValue) and e.key.endswith(" life"))
    if is_past and any(each.before == number for each in steps):
        yield moments.known(scene, head)
        return
    if head.kind == "loose_life" and (likewise := _likewise(scene, play, number)):
        yield from likewise
        return
    if number < FEW and not (scene.begun or head.says(*_OF_LIFE)):
        raise UnreadableError(f"Say what {head.quoted} counts.")
    after_damage = head.says("to", "on", "at") and moments.last_verb(scene) == "resolve"
    after = moments.ahead(scene)
    lives = ((after.t.value(e, "life"), scene.t.value(e, "life")) for e in scene.t.seats)
    after_damage |= head.says("to") and any(number == then != now for then, now in lives)
    is_introduced = scene.identities and not scene.begun
    is_of_life = play.subject or head.says("life", "health", "hp") or after_damage or is_introduced
    if head.kind == "loose_life" and not is_of_life and retelling.repeats(scene, number):
        yield combat.echoed(scene, play, number)
        return
    is_bare = scene.begun and head.text().isdigit() and not retelling.repeats(scene, number)
    if head.kind == "loose_life" and (not is_of_life or is_bare):
        raise UnreadableError(f"It is not clear what {head.quoted} refers to.")
    falling = bool(head.one("falling") or head.one("patient") or was or head.says("to"))
    rival = _last_claim(scene)
    is_rival = rival and abs(rival[1] - number) <= _SLIP and head.says("write", "note")
    is_claimed = is_rival or (head.says(*CLAIMING) and not head.one("lifes"))
    if is_claimed or _is_of_another(scene, play, number):
        yield _claimed(scene, play, number)
        return
    if head.says("say") and not scene.begun:
        raise UnreadableError(f"It is not clear what {head.quoted} refers to.")
    falling |= head.says("say")
    hurt = [s for s in scene.t.seats if moments.steps_of(after, s, "life")]
    if patient := head.one("patient"):
        play = play.of(patient)
    likely = (
        hurt[0] if len(hurt) == 1 and (falling or moments.last_verb(scene) == "resolve") else ""
    )
    struck = [e for e in hurt if after.t.value(e, "life") == number]
    likely = likely or next(iter(struck), "")
    play.take("source")
    for acting, seat in scene.actors(
        position.about(play, "lifes"), likely or moments.defender(scene.t) * falling * scene.begun
    ):
        if (
            was
            and was.number != acting.t.value(seat, "life")
            and not (hurt and not moments.is_pending(scene.t))
        ):
            acting = _life_is(acting, seat, was.number or 0)
        is_told = play.subject or head.one("lifes") or head.says("life", "health", "hp")
        if scene.begun and is_far(moments.ahead(acting).t, seat, number) and not is_told:
            acting = acting.doubting(f"{head.quoted} is far from {seat}'s life in the record.")
        is_claim = not play.after.isdisjoint((*CLAIMING, "but")) or head.says("should")
        is_claim |= head.says("have", "mark", "write") and head.one("patient") is not None
        yield _life_is(acting, seat, number, falling=falling, is_claim=is_claim)


def _is_of_another(scene: Scene, play: Play, number: int) -> bool:
    """In "Fai says she is on 25" that is not Fai, if it better fits another whose life changed."""
    speakers = scene.named(play.subject)
    if not (scene.begun and len(speakers) == 1 and play.after.intersection(CLAIMING)):
        return False
    after = moments.ahead(scene)
    hurt = [e for e in scene.others(speakers[0]) if moments.steps_of(after, e, "life")]
    if len(hurt) != 1 or play.head.one("lifes"):
        return False
    own, other = (abs(after.t.value(seat, "life") - number) for seat in (*speakers, *hurt))
    # A speaker whose life nobody has given may be giving it now.
    return other < own and (other <= _SLIP or not _is_assumed(scene.t, speakers[0]))


def is_far(t: Table, seat: str, number: int) -> bool:
    return abs(t.value(seat, "life") - number) > _FAR


def whose(scene: Scene, number: int, pronoun: str, last: tuple[str, int] | None) -> str:
    """The seat whose life a claim is about. `last` is the claim before it."""
    t = moments.ahead(scene).t
    seats = scene.heroes_called(pronoun) or t.seats
    if last and last[0] in seats and abs(number - last[1]) <= _SLIP:
        return last[0]

    def distance(seat: str) -> float:
        """A dispute is mostly about whoever was attacked, so another must fit much better."""
        gap = abs(t.value(seat, "life") - number)
        if t.latest(Attack) and seat != moments.defender(t):
            return gap + (_FAR // 2 if gap else _SLIP) + 0.5
        return gap

    return min(seats, key=distance)


def _claimed(scene: Scene, play: Play, number: int) -> Scene:
    """In "she says 26" the total may be anyone's: the nearest, or else the one just spoken of."""
    if not scene.begun:
        raise UnreadableError(f"It is not clear what {play.head.quoted} refers to.")
    if named := scene.named(play.head.one("claimed")):
        return _life_is(scene, named[0], number, falling=True, is_claim=True)
    t, last = moments.ahead(scene).t, _last_claim(scene)
    seat = whose(scene, number, play.head.text("pronoun"), last)
    note = f"{play.head.quoted} was taken to be about {seat}'s life."
    speakers = [scene.actor] if play.joined else scene.named(play.subject)
    if is_far(t, seat, number):
        scene = scene.doubting(note)
    elif last or seat not in speakers:
        scene = scene.noting(note)
    return _life_is(scene, seat, number, falling=True, is_claim=True)


def _likewise(scene: Scene, play: Play, number: int) -> list[Scene]:
    """In "Puffin has two Gold, and Gravy has one" the second number counts the same thing."""
    last = scene.lines[-1] if moments.last_verb(scene) == "set" else None
    if not (last and play.subject and number < FEW + 2) or play.head.says("life", "on", "at"):
        return []
    first, what, thing = (*last.objects[0].split(" ", 2), "")[:3]
    if what == "arena" and {thing, *last.objects[1:]} == {thing} and number:
        said = [thing] * number
    elif what in ("hand", "arsenal", "soul") and thing.isdigit():
        said = [str(number)]
    else:
        return []
    return [
        acting.setting(f"{seat} {what} {said[0]}", *said[1:]).noting(
            f"The {number} was taken to count the same for {seat}."
        )
        for acting, seat in scene.actors(play)
        if seat != first
    ]


def lives(scene: Scene, play: Play) -> Iterator[Scene]:
    if pairs := play.head.all("theirs"):
        if scene.named(play.subject) and not pairs[0].says("for", "to"):
            # In "Katsu 20 Olympia 22 Katsu attacks" each number goes with the name before it.
            raise UnreadableError(f"Say whose totals {play.head.quoted} are.")
        scenes = [scene]
        for pair in pairs:
            ways = (way for each in scenes for way in each.actors(play.of(pair)))
            scenes = [_life_is(each, seat, pair.number or 0) for each, seat in ways]
        yield from scenes
        return
    numbers, seats = [int(each.value) for each in play.head.all("NUMBER")], scene.t.seats
    if len(numbers) == 1:
        numbers *= len(seats)
    if len(numbers) != len(seats):
        raise UnreadableError(f"Say whose totals {play.head.quoted} are.")
    is_loose = not play.head.says("life", "health", "hp", "score", "on", "at")
    lives = (moments.ahead(scene).t.value(seat, "life") for seat in seats)
    if scene.begun and is_loose and sorted(numbers) != sorted(lives):
        raise UnreadableError(f"It is not clear what {play.head.quoted} refers to.")
    orders = [numbers, numbers[::-1]]
    if leader := scene.named(play.head.one("patient") or play.head.one("lifes")):
        orders = [each for each in orders if each[seats.index(leader[0])] == max(numbers)]
    for order in orders:
        after = scene
        for seat, number in zip(seats, order, strict=True):
            after = _life_is(after, seat, number)
        yield after


def relative(scene: Scene, play: Play) -> Iterator[Scene]:
    """One total is given by the other: "Bravo is 3 behind Katsu", "on 20, same as Katsu"."""
    head, others = play.head, scene.named(play.head.one("patient"))
    if len(others) != 1 or len(scene.t.seats) != 2:
        raise UnreadableError(f"Name the player in {head.quoted}.")
    other, seat = others[0], scene.others(others[0])[0]
    if other in scene.named(play.subject):
        raise UnreadableError(f"It is not clear whom {head.quoted} is about.")
    lead = (head.number or 0) * (-1 if head.says("behind", "below", "less", "fewer") else 1)
    if not play.subject and scene.lines and f"{seat} life " in "".join(scene.lines[-1].objects):
        seat, other, lead = other, seat, -lead
    elif not play.subject or (scene.begun and not head.says(*_OF_LIFE)):
        raise UnreadableError(f"It is not clear what {head.quoted} refers to.")
    total = scene.t.value(other, "life") + lead
    if _is_assumed(scene.t, other):
        scene = scene.doubting(f"Nobody has given {other}'s life.")
    yield _life_is(scene.guessing(f"{head.quoted} puts {seat}'s life at {total}."), seat, total)


def fix(scene: Scene, play: Play) -> Iterator[Scene]:
    """Somebody asks outright for a life total to be changed."""
    for acting, seat in scene.actors(position.about(play, "lifes", "patient")):
        words = f"{seat} life {play.head.number}"
        yield acting.then(JUDGE, "set", words) if acting.begun else acting.setting(words)


MEANINGS: dict[str, Meaning] = {
    "loose_life": life,
    **{each.__name__: each for each in (life, lives, relative, fix)},
}
