"""Stating and asking a seat's numbers, for a game with no more to say about them than that.

The game's grammar lists what can be counted in the rule `counted`.
"""

from collections.abc import Iterator, Mapping

from tablejudge.judge.talk.plays import Play
from tablejudge.judge.talk.scene import Scene
from tablejudge.judge.talk.search import Meaning

PHRASES = """
play = <count> | <ask_count>
count = (be (on | at) | [be | go | drop] [down | up] to | have [get]) NUMBER [<counted>] [left]
ask_count = <_what> <whose_count> <counted> | <_what> <subject> (on | at)
  | <_what> <counted> [do] <subject> have [left]
whose_count = my | his | her | their | your | SEAT s
"""


def meanings(names: Mapping[str, str], usual: str) -> dict[str, Meaning]:
    """`names` gives the value or zone that a word stands for, and `usual` is meant otherwise."""

    def name(play: Play) -> str:
        return next((each for word, each in names.items() if play.head.says(word)), usual)

    def count(scene: Scene, play: Play) -> Iterator[Scene]:
        for acting, seat in scene.actors(play):
            yield acting.stating(seat, name(play), play.head.number)

    def ask_count(scene: Scene, play: Play) -> Iterator[Scene]:
        for _, seat in scene.actors(play.of(play.head.one("whose_count"))):
            scene = scene.asking("show", seat, name(play))
        yield scene

    return {"count": count, "ask_count": ask_count}
