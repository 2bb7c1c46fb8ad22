"""Passing, resolving and ending the turn."""

import re
from collections.abc import Iterator

from tablejudge.judge.kernel.base import implied
from tablejudge.judge.kernel.declaration import UNNAMED
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.talk.plays import IncompleteError, Play
from tablejudge.judge.talk.reader import conceding
from tablejudge.judge.talk.scene import Scene
from tablejudge.judge.talk.search import Meaning

from ..model import queries
from . import moments, spoken_names


def resolve(scene: Scene, play: Play) -> Iterator[Scene]:
    about = play.head.one("about")
    of_attack = not (about and about.one("CARD")) or not moments.awaits_defenders(scene.t)
    if moments.last_verb(scene) == "resolve" or not of_attack or play.head.says("trigger"):
        yield moments.known(scene, play.head)
    else:
        yield scene.then("", "resolve")


def close(scene: Scene, play: Play) -> Iterator[Scene]:
    if moments.last_verb(scene) == "end":  # "That's all, I close the chain" is said out of order.
        last = scene.lines[-1]
        closed = scene.without_last().then("", "close")
        yield closed.then(last.actor, "end", arsenal=last.clause("arsenal") or None)
    else:
        yield scene.then("", "close")


def no_reaction(scene: Scene, play: Play) -> Iterator[Scene]:
    """Only when the defender has none either does the damage follow."""
    t, head = scene.t, play.head
    for acting, seat in scene.actors(play, moments.turn_player(t)):
        both = head.one("either") or head.says("nobody", "one", "neither")
        if t.own_seat:
            yield acting.then(seat, "pass")
        elif (both or seat != moments.turn_player(t)) and not moments.awaits_defenders(t):
            yield moments.ahead(acting)
        else:
            yield moments.known(acting, head)


def passes(scene: Scene, play: Play) -> Iterator[Scene]:
    t = scene.t
    unanswered = moments.open_attack(t)
    if play.head.says("ahead") and (
        unanswered or play.following or (queries.stack(t) and not scene.lines)
    ):
        yield scene  # It only lets the other player go on.
        return
    if unanswered and play.head.says("go"):
        raise UnreadableError(f"Say whether {play.head.quoted} means that the attack hits.")
    is_of_a_thing = "on" in play.beside - play.after  # As in "passes on his trigger".
    if is_of_a_thing or (
        play.head.says("pass") and play.beside and not (play.subject or play.joined)
    ):
        scene = scene.doubting(f"It is not clear that {play.head.quoted} ends the turn.")
    if play.head.says("priority") or t.own_seat or unanswered:
        for acting, seat in scene.actors(play, queries.flow(t).priority):
            is_bare = not (t.own_seat or play.head.says("priority"))
            note = f"{play.head.quoted} was taken to pass priority, and not to end the turn."
            yield acting.noting(note * (is_bare and seat == moments.turn_player(t))).then(
                seat, "pass"
            )
    else:
        yield from end(scene, play)


def end(scene: Scene, play: Play) -> Iterator[Scene]:
    t = scene.t
    if play.head.text() in ("end", "done") and play.after & play.beside and not play.subject:
        raise UnreadableError(f"It is not clear that {play.head.quoted} ends the turn.")
    if play.head.text() in ("be done", "done") and play.beside - play.after:
        raise UnreadableError(f"It is not clear that {play.head.quoted} ends the turn.")
    if play.following == "close" and not play.head.says("turn", "pass", "end"):
        yield scene.noting(f"{play.head.quoted} was taken to be about the chain, not the turn.")
        return
    named = scene.named(play.subject) or (
        () if scene.lines or not play.subject else scene.mentioned
    )
    if moments.has_just_ended(t) and moments.turn_player(t) not in named:
        play.take("whose")
        yield scene if scene.lines else moments.known(scene, play.head)
        return
    for acting, seat in scene.actors(play, moments.turn_player(t)):
        if seat != moments.turn_player(t) and (
            play.head.kind == "passes" or play.head.one("refill")
        ):
            yield (
                acting.then(seat, "pass")
                if play.head.kind == "passes"
                else moments.known(acting, play.head)
            )
        else:
            yield acting.then(seat, "end")


def _is_loading(scene: Scene) -> bool:
    """Whether a card that is still to resolve puts one into arsenal, as a bow does."""
    last = moments.last_play(scene)
    if scene.refused or not (last and last.verb in ("play", "use")) or moments.open_attack(scene.t):
        return False
    return bool(
        re.search(
            r"(?i)into your arsenal|reload", spoken_names.written(scene.t, last.objects[0]).text
        )
    )


def concede(scene: Scene, play: Play) -> Iterator[Scene]:
    """ "I concede" with an attack on the table is the defender's."""
    link = moments.open_attack(scene.t)
    yield from conceding(scene, play, link.target if link else "")


def arsenal(scene: Scene, play: Play) -> Iterator[Scene]:
    head = play.head
    if head.text() == "arsenal" and play.beside and moments.awaits_defenders(scene.t):
        raise UnreadableError(f"It is not clear what {head.quoted} means.")
    is_theirs = {*scene.mentioned} == {moments.turn_player(scene.t)}
    if moments.last_verb(scene) == "end":
        scene = scene.without_last()
    elif moments.has_just_ended(scene.t) and not (scene.lines or scene.t.own_seat or is_theirs):
        raise IncompleteError(f"That turn has ended. Say {head.quoted} with the end of it.")
    for acting, seat in scene.actors(play, moments.turn_player(scene.t)):
        named = head.one("named")
        if _is_loading(acting) and not head.says("end", "finish", "pass", "no", "not", "without"):
            meant = spoken_names.cards(acting.t, seat, named) if named else []
            yield from (e.on(acting).then(seat, "choose", e.card.key) for e in meant)
            yield from [] if meant else [acting.then(seat, "choose", "yes")]
            continue
        if head.says("no", "without", "not", "nothing", "skip"):
            yield (
                acting.then(seat, "choose", "none")
                if scene.t.own_seat
                else acting.then(seat, "end")
            )
            continue
        meant = spoken_names.cards(acting.t, seat, named) if named else []
        if any(not each.card.is_deck_card for each in meant):
            raise UnreadableError(f"That card cannot go into arsenal: {head.quoted}.")
        meant = [e for e in meant if e.card in spoken_names.in_hand(acting.t, seat)] or meant
        if len(meant) > 1 and implied(scene.t) and len({e.card.name for e in meant}) == 1:
            acting = acting.noting(
                f"No colour was said, so {meant[0].card.name} is an unknown card."
            )
            meant = []
        for after, text in [(e.on(acting), e.card.key) for e in meant] or [(acting, UNNAMED)]:
            own = scene.t.own_seat
            yield (
                after.then(seat, "choose", text) if own else after.then(seat, "end", arsenal=[text])
            )


MEANINGS: dict[str, Meaning] = {
    each.__name__: each for each in (resolve, close, no_reaction, passes, end, arsenal, concede)
}
