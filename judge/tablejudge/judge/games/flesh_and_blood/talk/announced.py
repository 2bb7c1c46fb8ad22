"""Checking the numbers and keywords that players announce for a card against the record."""

import re

from tablejudge.judge.kernel.base import implied
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.talk.plays import Play
from tablejudge.judge.talk.scene import Scene

from ..cards.card import Card
from ..model.records import Attack, UnsureAction
from ..objects import characteristics
from . import moments, retelling
from .moments import said

MOST_POWER = 14
"""A greater number is more likely a life total, unless a verb says that it attacks."""


def keywords(play: Play) -> list[str]:
    words = (e.text() for each in said(play, "keywords") for e in each.all("keyword"))
    return [*dict.fromkeys("go again" if each in ("ga", "goagain") else each for each in words)]


def announcing(scene: Scene, power: int | None) -> Scene:
    """A power that was said aloud goes in the log, so that a later correction is held to it."""
    is_open = moments.open_attack(scene.t) and implied(scene.t)
    after = scene.then("", "see", f"link power {power}") if is_open else scene
    return after if after.faults == scene.faults else scene


def _without_number(scene: Scene, number: int | None) -> Scene:
    if str(number) in retelling.echoes(scene):
        return scene.noting(f"The {number} was left out.")
    return scene.doubting(f'Nothing in the record agrees with "{number}".')


def _dealt(scene: Scene, seat: str, card: Card) -> set[int]:
    """The arcane damage that a card comes to, which other cards may have raised."""
    victims = scene.others(seat) if "arcane damage" in card.text else ()
    return {-step for each in victims for step in moments.steps_of(scene, each, "life")}


def checked(scene: Scene, seat: str, card: Card, play: Play) -> Scene:
    """Compare what the players said a card came to with the record. It can tell the colour."""
    totals, words = [each.number for each in said(play, "total")], keywords(play)
    denied = any(each.says("no", "without") for each in said(play, "keywords"))
    if not (totals or words or denied) or scene.refused:
        return scene
    after = moments.ahead(scene)
    attack, attacks = after.t.latest(Attack), card.power is not None
    power = characteristics.total(attack.power) if attack and attack.power else card.power
    defense = characteristics.total(attack.defense) if attack else None
    numbers = re.findall(r"(?<=\+)\d+|\d+(?= arcane| damage|\{h)", card.text)
    printed = {card.power} if attacks else {*map(int, numbers[:1])}
    if card.timing == "defense reaction":
        printed = {card.defense}
    is_pump = bool(moments.open_attack(scene.t)) and seat == moments.turn_player(scene.t)
    for total in totals:
        if total != power and (total or 0) > MOST_POWER and retelling.repeats(scene, total):
            raise UnreadableError(f"Say whose life the {total} is.")
        if card.timing == "defense reaction" and total not in printed and total == defense:
            scene = scene.then("", "see", f"link defense {total}")
        elif "roll" in card.text.casefold() and not attacks:
            scene = scene.then(seat, "choose", str(total))
        elif total == power and (attacks or (is_pump and total not in printed)):
            scene = announcing(scene, total)
        elif total == power or (not attacks and total in printed | _dealt(after, seat, card)):
            continue
        elif "equipment" in card.types:
            scene = _without_number(scene, total)
        elif total in printed or total == card.cost:
            scene = scene.straining(f"The record makes it {power}, and not {total}." * attacks, 0.2)
        elif implied(scene.t):
            found = power if attacks else next(iter(printed), power)
            note = f"The record makes {card.key} {found}, and not {total}."
            is_idle = found is None
            scene = (
                _without_number(scene, total).straining() if is_idle else scene.disagreeing(note)
            )
    if not implied(scene.t):
        return scene
    goes_again = bool(after.t.value(seat, "actions"))
    if denied and goes_again:
        scene = scene.straining(f"By the record, {card.key} has go again.")
    may_go_again = goes_again or bool(after.t.all(UnsureAction))
    for word in words:
        has = may_go_again if word == "go again" else word in card.text.casefold() or "hit" in word
        if not (has or (attack and characteristics.has_keyword(after.t, attack, word))):
            scene = scene.straining(f"By the record, {card.key} does not have {word}.")
    return scene
