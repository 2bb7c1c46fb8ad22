"""What cards do, as players say it aloud. The record has mostly worked it out already."""

import re
from collections.abc import Callable, Iterable, Iterator

from tablejudge.judge.kernel.declaration import UNNAMED
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.redaction import SeenCards
from tablejudge.judge.talk.grammar import Phrase
from tablejudge.judge.talk.plays import IncompleteError, Play
from tablejudge.judge.talk.scene import Scene
from tablejudge.judge.talk.search import Meaning

from ..objects import doubts
from . import moments, payment, playing, spoken_names

_VALUES = {"resource": "resources", "action": "actions", "chi": "chi"}
_DESTINATIONS = {"discard": "graveyard", "banish": "banished", "sink": "deck", "bottom": "deck"}
_BARRIERS = ("arcane barrier", "spellvoid", "quell")
_DISCARDED_TO_PREVENT = re.compile(r"Discard [^:.]*:[^\n]*prevent")


def value_of(play: Play) -> str:
    return next((name for word, name in _VALUES.items() if play.head.says(word)), "life")


def by_hand(
    scene: Scene, play: Play, seat: str, verb: str, *objects: str, **clauses: Iterable[str] | None
) -> Iterator[Scene]:
    """Declare an effect that the record did not foresee, in the name of the likeliest card."""
    sources = doubts.at_work(scene.t)[:1] or [UNNAMED]
    for each in play.take("source"):
        named = each.one("named")
        meant = spoken_names.cards(scene.t, seat, named) if named else []
        sources = [e.card.key for e in meant if len(meant) == 1] or sources
    if (play.beside or play.take("source") or not (scene.begun or play.subject)) and sources == [
        UNNAMED
    ]:
        scene = scene.doubting(f"Nothing has been played that {play.head.quoted} could come from.")
    yield scene.then(seat, verb, *objects, **clauses, source=sources).straining(by=0.45)


def _foreseen(scene: Scene, play: Play, did: Callable[[Scene, str], object]) -> bool:
    """Whether the record has the subject do it, now or once what is pending has resolved."""
    after = moments.ahead(scene)
    play.take("source")
    play.take("whose")
    return any(did(after, seat) for seat in scene.named(play.subject) or scene.t.seats)


def _moved(scene: Scene) -> list[SeenCards]:
    return [each for each in scene.changes if isinstance(each, SeenCards)]


def gain(scene: Scene, play: Play) -> Iterator[Scene]:
    head, value = play.head, value_of(play)
    amount = 1 if head.number is None else head.number
    change = -amount if head.says("lose") else amount

    def did(after: Scene, seat: str) -> bool:
        steps = moments.steps_of(after, seat, value)
        return change in (*steps, sum(steps))

    if _foreseen(scene, play, did):
        # Life is what the players will ask about next, so the record catches up.
        is_apart = not (moments.open_attack(scene.t) or moments.has_just(scene, "play", "use"))
        catches_up = value == "life" and (change < 0 or is_apart)
        after = moments.ahead(scene) if catches_up else scene
        yield moments.awaited(scene, head) if after is scene else after
        return
    if named := head.one("named"):
        played = playing.for_effect(scene, play, named)
        yield from (e for e in played if any(did(moments.ahead(e), seat) for seat in e.t.seats))
        return
    for acting, seat in scene.actors(play):
        yield from by_hand(
            acting, play, seat, "lose" if change < 0 else "gain", f"{value} {amount}"
        )


def draw(scene: Scene, play: Play) -> Iterator[Scene]:
    def did(after: Scene, seat: str) -> bool:
        return any((e.source, e.zone) == (f"{seat} deck", f"{seat} hand") for e in _moved(after))

    if moments.has_just_ended(scene.t) or _foreseen(scene, play, did):
        yield moments.awaited(scene, play.head)
        return
    for acting, seat in scene.actors(play):
        accepted = acting.then(seat, "choose", "yes")
        if not accepted.refused and did(moments.ahead(accepted), seat):
            yield accepted
        else:
            yield from by_hand(acting, play, seat, "draw", str(play.head.number or 1))


def create(scene: Scene, play: Play) -> Iterator[Scene]:
    tokens = []
    for named in play.head.all("named"):
        meant = spoken_names.cards(scene.t, scene.t.seats[0], named, lambda e: "token" in e.types)
        if not (meant := [each for each in meant if "token" in each.card.types]):
            if not (moments.has_just(scene, "play", "use") and play.head.says("make", "create")):
                raise UnreadableError(f"{named.quoted} is not a token.")
            yield moments.unrecorded(scene, play.head)
            return
        if len(meant) > 1:
            raise UnreadableError(f"Give the whole name of the token {named.quoted}.")
        scene = meant[0].on(scene)
        tokens += [meant[0].card.key] * spoken_names.count(named)
    made = [e.card for e in _moved(moments.ahead(scene)) if not e.source for _ in range(e.count)]
    if all(made.count(each) >= tokens.count(each) for each in tokens):
        play.take("source")
        play.take("whose")
        yield moments.awaited(scene, play.head)
        return
    if not scene.begun and play.head.says("get"):
        raise UnreadableError(f"Say who has {play.head.quoted}.")
    for acting, seat in scene.actors(play):
        hero = spoken_names.hero(scene.t, seat)
        is_own = not play.head.one("patient") and len(tokens) == 1 and not scene.lines
        if is_own and spoken_names.is_made_by_ability(hero, tokens[0]):
            play.take("source")
            acting = acting.guessing(f"{play.head.quoted} was taken to be a use of {hero.name}.")
            for paid, clauses in payment.paying(acting, seat, hero, play):
                yield payment.paid_for(paid, play, seat, "use", hero, **clauses)
            continue
        given = play.head.one("patient")
        for owner in (scene.named(given) or scene.others(seat)) if given else [seat]:
            yield from by_hand(acting, play, owner, "token", *tokens)


def _answering(scene: Scene, seat: str, *answers: str) -> Scene:
    """Answer a question, even one that "takes it" has just passed over."""
    after = scene.then(seat, "choose", *answers)
    if after.refused and moments.last_verb(scene) == "resolve":
        earlier = scene.without_last().then(seat, "choose", *answers)
        return after if earlier.refused else earlier.then("", "resolve")
    return after


def choose(scene: Scene, play: Play) -> Iterator[Scene]:
    head, found, is_roll = play.head, False, play.head.kind in ("roll", "die")
    play.take("source")
    for said in (*play.take("keywords"), *play.take("total")):
        scene = moments.unrecorded(scene, said)
    for acting, seat in scene.actors(play, scene.actor * (head.kind == "decline")):
        if named := head.one("named"):
            ways = [(e.on(acting), e.card.key) for e in spoken_names.cards(scene.t, seat, named)]
            if head.says("name", "call"):
                ways = [(ways[0][0], spoken_names.cards(scene.t, seat, named)[0].card.name)]
        elif head.kind == "choose" and head.says("top", "bottom", "under"):
            ways = [(acting, "top" if head.says("top") else "bottom")]
        else:
            word = (
                "no" if head.kind == "decline" else str(head.number or "yes") if is_roll else "yes"
            )
            ways = [(acting, word)]
        for start, answer in ways:
            after = _answering(start, seat, answer)
            if not after.refused:
                found = True
                yield after
    if found:
        return
    names = {e.name for each in head.all("CARD") for e in each.matches}
    moved = _moved(moments.ahead(scene))
    happened = [e for e in moved if e.source and (not names or e.card.partition(" (")[0] in names)]
    to = next((zone for word, zone in _DESTINATIONS.items() if head.says(word)), "")
    happened = [each for each in happened if each.zone.endswith(to)]
    hidden = [e for e in happened if names or e.source.endswith(("hand", "deck", "arsenal"))]
    if head.text() == "decline" and moments.awaits_defenders(scene.t):
        refused = scene.then(moments.defender(scene.t), "defend", "none")
        yield refused.guessing(f"{head.quoted} was taken to mean that none defend.")
    elif head.kind == "decline" or (head.kind == "pick" and hidden):
        yield moments.known(scene, head)
    else:
        error = UnreadableError if scene.lines else IncompleteError
        raise error(f"No card in the record asks for {head.quoted}.")


def roll(scene: Scene, play: Play) -> Iterator[Scene]:
    """In "rolls a 6 on the Leathers" the card is used first, unless its die is already due."""
    named = play.head.one("named")
    rolled = play.as_(play.head._replace(parts=tuple(e for e in play.head.parts if e is not named)))
    is_used = named and not moments.is_pending(scene.t)
    for each in playing.for_effect(scene, play, named) if named and is_used else [scene]:
        yield from choose(each, rolled)


def clash(scene: Scene, play: Play) -> Iterator[Scene]:
    """The record asks whoever began the clash, and the players only say how it came out."""
    head, shown = play.head, [each.number or 0 for each in play.head.all("shown")]
    if len(shown) == 1 and not head.says("win", "lose", "take"):
        if not any(not _answering(scene, e, e).refused for e in scene.t.seats):
            raise UnreadableError(f"No clash in the record asks for {head.quoted}.")
        note = f"{head.quoted} does not tell who won the clash, and was not recorded."
        yield scene.noting(note)
        return
    scene = scene.noting(f"Of {head.quoted}, only the winner is recorded." * bool(shown))
    if head.one("tie") or (len(shown) > 1 and shown[0] == shown[1]):
        outcomes = [(scene, "nobody")]
    else:
        lost = head.says("lose") or (len(shown) > 1 and shown[0] < shown[1])
        play = play.of(head.one("winner") or play.subject)
        is_known = scene.named(play.subject) or scene.pronouns or scene.mentioned
        if play.subject and not is_known:  # Either player may be the one who says it.
            scene = scene.doubting(f"It is not clear who {play.subject.quoted} is.")
        outcomes = [(e, e.others(seat)[0] if lost else seat) for e, seat in scene.actors(play)]
    for acting, winner in outcomes:
        answers = (_answering(acting, seat, winner) for seat in scene.t.seats)
        if not (answered := next((each for each in answers if not each.refused), None)):
            raise UnreadableError("No clash in the record is waiting for its winner.")
        yield answered


def prevent(scene: Scene, play: Play) -> Iterator[Scene]:
    t, named = scene.t, play.head.one("named")
    if play.head.says("block") and not play.head.says("arcane", "ab", "barrier"):
        raise UnreadableError(f"{play.head.quoted} prevents no damage.")
    for acting, seat in scene.actors(play, moments.defender(t)):
        if named:
            meant = spoken_names.cards(t, seat, named)
        else:
            worn = spoken_names.in_arena(t, seat)
            meant = [spoken_names.Meant(e) for e in worn if any(map(e.mentions, _BARRIERS))]
        if not meant:
            raise UnreadableError(f"Name the card in {play.head.quoted}.")
        for each in meant:
            if each.card.mentions("ward"):
                yield moments.unrecorded(each.on(acting), play.head)
                continue
            used = [(e.verb, e.objects) for e in scene.lines[-1:]] == [("use", (each.card.key,))]
            if used and not play.take("pitch"):
                yield moments.known(acting, play.head)
                continue
            for paid, clauses in payment.paying(each.on(acting), seat, each.card, play):
                is_held = each.card.is_deck_card and each.card not in spoken_names.in_arena(t, seat)
                verb = (
                    "play"
                    if is_held and not _DISCARDED_TO_PREVENT.search(each.card.text)
                    else "use"
                )
                responds = {"respond": ()} if verb == "play" and not moments.open_attack(t) else {}
                yield payment.paid_for(paid, play, seat, verb, each.card, **clauses, **responds)


def _is_activated(scene: Scene, named: Phrase) -> bool:
    return all(e.card.activations for e in spoken_names.cards(scene.t, scene.t.seats[0], named))


def trigger(scene: Scene, play: Play) -> Iterator[Scene]:
    named = play.head.one("named")
    if named and play.head.says("pop") and _is_activated(scene, named):
        raise UnreadableError(f"Say who uses {named.quoted}.")
    play.take("total")
    play.take("whose")
    for acting, seat in scene.actors(play) if named else ():
        meant = spoken_names.cards(scene.t, seat, named) if named else []
        if len(meant) == 1 and not meant[0].card.activations:
            accepted = meant[0].on(acting).then(seat, "use", meant[0].card.key)
            if (
                not accepted.refused
                and meant[0].card.automated
                and not meant[0].card.mentions("ward")
            ):
                yield accepted
                return
    yield moments.unrecorded(scene, play.head)


def breaks(scene: Scene, play: Play) -> Iterator[Scene]:
    yield moments.unrecorded(scene, play.head)


def denied(scene: Scene, play: Play) -> Iterator[Scene]:
    yield scene.noting(f"{play.head.quoted} tells of nothing that happened, and was not recorded.")


def missed(scene: Scene, play: Play) -> Iterator[Scene]:
    named = play.head.one("named")
    assert named
    for acting, seat in scene.actors(play):
        for each in spoken_names.cards(scene.t, seat, named):
            yield each.on(acting).then(seat, "missed", each.card.key)


MEANINGS: dict[str, Meaning] = {
    **dict.fromkeys(("choose", "pick", "die", "decline"), choose),
    "denied": denied,
    "roll": roll,
    **{e.__name__: e for e in (gain, draw, create, clash, prevent, trigger, breaks, missed)},
}
