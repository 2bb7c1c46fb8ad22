"""Words that only say again what the record has, or what a card does by itself."""

import re
from functools import lru_cache

from tablejudge.judge.kernel.declaration import UNNAMED
from tablejudge.judge.kernel.redaction import SeenValue
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.talk import words
from tablejudge.judge.talk.scene import Scene

from ..cards.card import COLOURS, card_of
from ..model.records import Attack
from . import moments, spoken_names

_WORKED_OUT = ("pay", "gain", "lose", "create", "destroy", "token", "weapon", "reaction")
"""Words for what a card does by itself."""
_OF_DAMAGE = ("through", "deal", "damage")
_ECHOES = {
    "play": ("play", "cast", "use", "attack", "swing", "reaction"),
    "use": ("use", "activate", "attack", "swing", "weapon", "equipment"),
    "attack": ("attack", "swing", "play"),
    "defend": ("block", "defend"),
    "resolve": ("hit", "take"),
    "end": ("end", "pass", "draw"),
    "pitch": ("pay",),
    "undo": (
        *("wrong", "mistake", "oop", "oops", "sorry", "wait", "mean", "not"),
        *("block", "play", "attack", "take"),
    ),
}
_ALWAYS_NEWS = frozenset((
    *COLOURS, "attack", "block", "defend", "play", "take", "hit", "end", "pass", "boost",
    "fuse", "charge", "crank", "wager", "not", "no", "if", "instead", "or", "may", "can", "would",
))  # fmt: skip
"""A card's text may have these, but a player who says one is telling of something that happened."""


def text_of(t: Table, name: str) -> frozenset[str]:
    """The words for what a card or a seat's hero does, and for the attack that it may do it to."""
    card = (
        spoken_names.hero(t, name)
        if name in t.seats
        else card_of(spoken_names.printings(t, name)[0])
    )
    link = moments.open_attack(t)
    if card.power is not None:
        return _words(card.text) - {"arsenal"}  # An attack may have come from there.
    return _words(f"{card.text} {link.context.name if link else ''}")


@lru_cache(maxsize=4096)
def _words(text: str) -> frozenset[str]:
    found = {stem for each in words.split(text) for stem in words.stems(each.text)}
    # Players say "one" for "a", and "chant" for "Runechant".
    found |= {"1"} | {each[4:] for each in found if len(each) > 8}
    return frozenset(found | {f"{each}s" for each in found}) - _ALWAYS_NEWS


def _numbers(scene: Scene) -> list[int]:
    """Those that the record has for this attack, and for the life totals."""
    t = moments.ahead(scene).t
    found = [t.value(seat, "life") for seat in t.seats]
    if link := t.latest(Attack):
        found += [sum(part.amount for part in each) for each in (link.power, link.defense)]
        found.append(link.damage or 0)
    return found


def repeats(scene: Scene, number: int | None) -> bool:
    return scene.begun and number in _numbers(scene)


def echoes(scene: Scene) -> set[str]:
    """The words that only say again what a reading's lines have."""
    found = {word for line in scene.lines for word in _ECHOES.get(line.verb, ())}
    found -= set() if scene.t.latest(Attack) else {"attack", "swing"}
    found.update(_WORKED_OUT if scene.lines else ())
    numbers = _numbers(scene) if scene.begun else []
    # Once the blocks are in, to speak of the damage is to say that it was dealt.
    if moments.open_attack(scene.t) and not moments.awaits_defenders(scene.t):
        numbers = numbers[:-1]
    else:
        found.update(_OF_DAMAGE)
    found.update(map(str, numbers))
    if any(
        UNNAMED in (*e.objects, *e.clause("arsenal"))
        or (e.objects[:1] and e.objects[0].isdigit() and e.verb == "defend")
        for e in scene.lines
    ):
        found.update(COLOURS)  # No line has room for the colour of a card with no name.
    if link := moments.ahead(scene).t.latest(Attack):
        found.update(str(abs(part.amount)) for part in (*link.power, *link.defense))
        found.add(str(link.link))
    for line in (each for each in scene.lines if each.verb in ("play", "use")):
        card = spoken_names.written(scene.t, line.objects[0]) if not scene.refused else None
        printed = (
            (card.cost, card.power, card.defense, *re.findall(r"\d+", card.text)) if card else ()
        )
        found.update(map(str, printed), text_of(scene.t, card.name) if card else ())
        found.update(
            str(len(each) // 3) for each in re.findall(r"(?:\{r\})+", card.text if card else "")
        )
    found.update(str(scene.t.value(seat, "resources") or "") for seat in scene.t.seats)
    settled = moments.ahead(scene) if found.issuperset(_OF_DAMAGE) else scene
    for each in (e for e in settled.changes if isinstance(e, SeenValue)):
        found.update(map(str, (each.before, abs(each.after - each.before))))
    found.update(
        str(len(scene.t.zone(seat, "hand")))
        for seat in scene.t.seats
        if moments.has_just_ended(scene.t)
    )
    found.update("both" for e in scene.lines if e.verb == "defend" and len(e.objects) == 2)
    lives = [e.objects[0].split()[-1] for e in scene.lines if " life " in "".join(e.objects[:1])]
    found.update(each for each in lives if len(lives) > 1 or len(each) > 1)
    for clause in (each for line in scene.lines for each in line.clauses):
        if UNNAMED not in clause.objects:
            found.update((clause.name, *_ECHOES.get(clause.name, ())))
    return found
