"""Attacks and reactions by their numbers, and the damage that follows."""

import re
from collections.abc import Iterator, Sequence

from tablejudge.judge.kernel.base import implied
from tablejudge.judge.kernel.declaration import UNNAMED
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.talk.grammar import Phrase
from tablejudge.judge.talk.plays import Play
from tablejudge.judge.talk.scene import Scene
from tablejudge.judge.talk.search import Meaning

from ..model.records import Attack
from ..objects import characteristics
from ..verbs.manual_effects import GAINED
from . import announced, blocking, effects, moments, payment, playing, retelling, spoken_names

_ARRIVING = ("through", "be", "home", "mark", "target", "blood")


def attack(scene: Scene, play: Play) -> Iterator[Scene]:
    power, words = play.head.one("power"), announced.keywords(play)
    assert power
    # In "5, blocks 3" the answer shows that the number is an attack.
    is_answered = play.following in ("block", "no_block") and not (
        moments.awaits_defenders(scene.t) or play.head.says("damage") or play.beside
    )
    if is_answered and play.head.kind == "numbers" and _has_an_action(scene):
        scene = scene.guessing(f"{play.head.quoted} was taken to be an attack.")
        play = play.as_(play.head._replace(kind="attack"))
    elif play.head.kind == "numbers" and _is_the_next_attack(scene, play):
        scene = scene.guessing(f"{play.head.quoted} was taken to be the next attack.")
        play = play.as_(play.head._replace(kind="attack"))
    if play.beside and (
        power.text() == "1"
        or (play.head.kind == "numbers" and not retelling.repeats(scene, power.number))
    ):
        raise UnreadableError(f"It is not clear what {power.quoted} refers to.")
    if any(each.number != power.number for each in play.take("total")):
        raise UnreadableError(f"{play.head.quoted} cannot have two powers.")
    if play.head.kind == "numbers" and power.says("damage") and moments.open_attack(scene.t):
        yield from take(scene, play.as_(power._replace(kind="amount")))
        return
    is_alone = play.head.kind == "numbers" and not (words or play.subject)
    if is_alone and _is_unknown_block(scene) and play.previous and not play.previous.says("all"):
        yield from blocking.block(scene, play.as_(power._replace(kind="sum")))  # "One card, 3."
        return
    if is_alone and retelling.repeats(scene, power.number):
        yield echoed(scene, play, power.number)
        return
    defends = moments.defender(scene.t) in scene.named(play.subject)
    if play.head.kind == "numbers" and defends and moments.awaits_defenders(scene.t):
        doubt = f"It is not clear whether {play.head.quoted} is a block."
        has_cards = any(each.kind == "defenders" for each in play.details)
        scene = (
            scene.guessing(f"{play.head.quoted} was taken to defend.")
            if has_cards
            else scene.doubting(doubt)
        )
        yield from blocking.block(scene, play.as_(power._replace(kind="sum")))
        return
    unmarked = play.head.kind == "numbers" and not words and power.text().isdigit()
    if unmarked and not (play.subject and play.head.says("for")):
        raise UnreadableError(f"It is not clear what {play.head.quoted} refers to.")
    if unmarked and play.subject and any(each.misheard for each in play.subject.walk()):
        scene = scene.doubting(f"{play.subject.quoted} may be a card.")
    for acting, seat in scene.actors(
        play, scene.actor if play.joined else moments.turn_player(scene.t)
    ):
        t, waiting = acting.t, moments.open_attack(acting.t)
        again = play.head.says("again") and "go again" not in words
        more = again or play.head.says("another", "more", "second", "third") or play.take("pitch")
        is_named = play.previous and play.previous.kind == "bare" and not (more or acting.lines)
        is_old = waiting and seat == waiting.seat and (is_named or playing.is_retold(acting, play))
        if is_old and (told := announced.announcing(acting, power.number)) is not acting:
            yield told.noting(f"{play.head.quoted} was taken to be the attack on the table.")
            continue
        if waiting and play.head.says("hit") and not (more or acting.lines):
            yield _landed(acting, play.head, waiting.target, power.number)
            continue
        if (
            waiting
            and play.head.kind == "numbers"
            and play.take("pitch")
            and moments.has_just(acting, "play", "use")
            and retelling.repeats(acting, power.number)
        ):
            raise UnreadableError(f"Say which attack {play.take('pitch')[0].quoted} is for.")
        if waiting and moments.has_just(acting, "play", "use") and not more:
            # "He plays it and swings for 6" is one attack.
            card = spoken_names.written(t, waiting.context.name)
            whole = play.as_(power._replace(kind="total"))
            if moments.awaits_defenders(t) or card.power is None:
                yield announced.checked(acting, seat, card, whole)
                continue
        if swung := _by_the_weapon(acting, seat, play, power):
            yield from swung
            continue
        for each in (*play.take("pitch"), *play.take("origin"), *play.take("floating")):
            note = f"{each.quoted} is not counted for an attack with no name."
            acting = acting.doubting(note) if each.one("CARD") else acting.straining(note)
        gains = [each for each in words if each in GAINED]
        for word in sorted(set(words) - set(gains)):
            acting = acting.noting(f'"{word}" is not counted for an attack with no name.')
        aimed = [s for each in play.take("target") for s in _seats(scene, each)]
        acting = playing.not_at_oneself(acting, seat, play)
        made = playing.taking_the_turn(acting, seat).then(
            seat, "attack", str(power.number), gains=gains or None,
            target=(aimed or scene.named(play.head)) if len(t.seats) > 2 else None,
        )  # fmt: skip
        is_spent = seat != moments.turn_player(t) or not moments.ahead(acting).t.value(
            seat, "actions"
        )
        is_wrong = (
            (power.number or 0) > announced.MOST_POWER and not play.head.one("attacking")
        ) or (waiting and is_spent and not (play.head.one("attacking") or play.head.says("then")))
        yield made.doubting(f"{play.head.quoted} may be no attack.") if is_wrong else made


def _is_the_next_attack(scene: Scene, play: Play) -> bool:
    """In a turn that is told by its numbers, a number alone goes on with the chain."""
    link, number = scene.t.latest(Attack), play.head.number
    if not link or moments.is_pending(scene.t) or play.previous or play.following or play.beside:
        return False
    is_bare = play.head.text().isdigit() and not (play.subject or play.details)
    is_new = not retelling.repeats(scene, number) and 0 < (number or 0) <= announced.MOST_POWER
    is_unnamed = "token" in spoken_names.written(scene.t, link.context.name).types
    return is_bare and is_new and is_unnamed and _has_an_action(scene)


def _is_unknown_block(scene: Scene) -> bool:
    return moments.last_verb(scene) == "defend" and {*scene.lines[-1].objects} == {UNNAMED}


def _has_an_action(scene: Scene) -> bool:
    return bool(moments.ahead(scene).t.value(moments.turn_player(scene.t), "actions"))


def _landed(scene: Scene, said: Phrase, seat: str, number: int | None) -> Scene:
    """In "hits her 36" the number is the damage or the life that is left, whichever agrees."""
    after = moments.ahead(scene)
    life = after.t.value(seat, "life")
    if number == life:
        return after.stating(seat, "life", life)
    if number == scene.t.value(seat, "life") - life:
        return after.noting(f"The {number} was taken to be the damage.")
    return after.doubting(f"It is not clear what the number in {said.quoted} is.")


def echoed(scene: Scene, play: Play, number: int | None) -> Scene:
    """A number with no verb is whichever of the record's it matches, as in "Snatch, four"."""
    said, after, link = play.head, moments.ahead(scene), moments.open_attack(scene.t)
    if not (link and (done := after.t.latest(Attack))):
        return moments.known(scene, said)
    if number == characteristics.total(done.power) and moments.has_just(scene, "play", "use"):
        return announced.announcing(scene, number)
    if number == characteristics.total(done.defense) and moments.has_just(scene, "defend"):
        return moments.known(scene, said)
    if number == characteristics.total(done.defense) and moments.has_just(scene, "play"):
        return scene.then("", "see", f"link defense {number}")
    last = moments.last_play(scene)
    if last and last.verb == "play" and not scene.refused:
        card = spoken_names.written(scene.t, last.objects[0])
        if f"+{number}" in card.text or (last.actor == link.target and number == card.defense):
            return moments.known(scene, said)
    is_life = number == after.t.value(link.target, "life") != scene.t.value(link.target, "life")
    if not is_life and number == done.damage and _is_unknown_block(scene):
        return after.doubting(f"It is not clear whether {said.quoted} is the damage.")
    if is_life or (number == done.damage and not moments.awaits_defenders(scene.t)):
        what = f"{link.target}'s life after the attack" if is_life else "the damage"
        return after.noting(f"{said.quoted} was taken to be {what}.")
    if number == done.damage and not (scene.lines or play.following):
        return after.doubting(f"It is not clear whether {said.quoted} is the damage.")
    return scene.noting(f"{said.quoted} agrees with the record, and was left out.")


def comes_to(scene: Scene, play: Play) -> Iterator[Scene]:
    """ "That puts the sword at 5" gives the power of the attack that is on the table."""
    link, name = moments.open_attack(scene.t), play.head.one("CARD")
    power = next(each.number for each in play.head.parts if each.kind == "NUMBER")
    is_it = link and (not name or any(e.name in link.context.name for e in name.matches))
    if not is_it or (after := announced.announcing(scene, power)) is scene:
        raise UnreadableError(f"It is not clear what {play.head.quoted} refers to.")
    yield after


def _by_the_weapon(scene: Scene, seat: str, play: Play, power: Phrase) -> list[Scene]:
    """ "Swing for 6" uses a weapon that comes to 6, if it is on the table or was just helped."""
    t, last = scene.t, moments.last_play(scene)
    if scene.refused or not play.head.says("swing", "shoot", "stab", "poke", "slash"):
        return []
    helper = (
        spoken_names.written(t, last.objects[0]).text
        if last and last.verb in ("play", "use")
        else ""
    )
    is_helped = re.search(r"next (weapon|sword|dagger|axe)", helper)
    weapons = [each for each in spoken_names.in_arena(t, seat) if "weapon" in each.types]
    weapons = weapons or (spoken_names.usual_weapons(t, seat)[:1] if is_helped else [])
    found = []
    for each in dict.fromkeys(weapons):
        note = f"{play.head.quoted} was taken to be an attack with {each.name}."
        for paid, clauses in payment.paying(scene.noting(note), seat, each, play):
            swung = payment.paid_for(paid, play, seat, "use", each, **clauses)
            found.append(announced.announcing(swung, power.number))
    return [
        each
        for each in found
        if moments.last_verb(each) == "see" and each.faults < scene.faults + 1
    ]


def _seats(scene: Scene, target: Phrase) -> Sequence[str]:
    if target.one("named"):
        raise UnreadableError(f"Name the attack that is aimed {target.quoted}.")
    return scene.named(target)


def pump(scene: Scene, play: Play) -> Iterator[Scene]:
    head, t = play.head, scene.t
    if not moments.open_attack(t):
        raise UnreadableError(f"There is no attack for {head.quoted}.")
    words = head.says("defense", "block", "d", "dr", "dreact")
    likely = moments.defender(t) if words else moments.turn_player(t)
    goes_on = not play.subject and scene.actor and head.first.typed in ("reacts", "reacted")
    for acting, seat in scene.actors(play, scene.actor if goes_on else likely):
        if not (words or head.says("attack", "ar") or scene.named(play.subject)):
            pronoun = play.subject.text() if play.subject else ""
            if scene.heroes_called(pronoun) == scene.others(seat):
                acting = acting.doubting(f'It is not clear who "{pronoun}" is.')
            acting = acting.noting(f"Nobody was named, so the reaction is taken to be {seat}'s.")
        amount, link = head.number or 0, moments.ahead(acting).t.latest(Attack)
        if head.says("to") and link:
            amount -= characteristics.total(link.power)
        if not amount:
            yield moments.known(acting, head)
        elif amount > 0:
            after = acting.then(seat, "react", str(amount)).straining(by=0.1)
            what = "power" if seat == moments.turn_player(t) else "defense"
            for each in play.take("total"):
                if each.says("plus"):
                    raise UnreadableError(f"{each.quoted} does not go with {head.quoted}.")
                after = after.then("", "see", f"link {what} {each.number}")
            yield after


def take(scene: Scene, play: Play) -> Iterator[Scene]:
    """ "Takes 4" resolves the attack, and then the 4 is a check on the record."""
    t, head = scene.t, play.head
    blocking.check_about(scene, head)
    if head.kind == "lands" and head.says("take") and play.beside:
        raise UnreadableError(f"It is not clear what {head.quoted} means.")
    said_amount = head.one("amount") or next(iter(play.take("total")), None)
    if said_amount and said_amount.kind == "total" and not said_amount.says("for", "be"):
        raise UnreadableError(f"It is not clear what {said_amount.quoted} refers to.")
    amount = 0 if head.one("nothing") else said_amount.number if said_amount else None
    arcane = head.says("arcane") or bool(play.take("source") and _is_of_no_attack(scene, play))
    # "It does four" says how big an attack is that was just played, and not that it has hit.
    is_new = moments.has_just(scene, "play", "use") and moments.awaits_defenders(t)
    if is_new and head.says("do") and (after := announced.announcing(scene, amount)) is not scene:
        yield after
        return
    if head.kind != "take" and not head.says("take", "let", "allow"):
        if (
            said_amount
            and amount
            and not (arcane or moments.is_pending(t) or retelling.repeats(scene, amount))
        ):
            # With no attack on the table, "hits for 6" tells of a new one.
            if play.beside and head.first.kind == "NUMBER":
                scene = scene.doubting(f"{head.quoted} may be no attack.")
            for each in attack(scene, play.as_(said_amount._replace(kind="power"))):
                yield moments.ahead(each) if head.says("deal", "do", "damage") else each
            return
        play.take("whose")
        play.take("target")
        victims = [(scene, each) for each in scene.named(head) or [moments.defender(t)] if each]
    else:
        victims = scene.actors(play, moments.defender(t))
    for acting, seat in victims:
        if not implied(t):
            yield acting.then(
                seat, *("defend", "none") if moments.awaits_defenders(t) else ("pass",)
            )
            continue
        after, link = moments.ahead(acting), moments.open_attack(t)
        if link and link.target != seat and not arcane:
            raise UnreadableError(f"The attack is on {link.target}, so {seat} cannot take it.")
        losses = [-each for each in moments.steps_of(after, seat, "life") if each < 0]
        last = after.t.latest(Attack)
        dealt = (last.damage or 0) if last else 0
        agrees = amount in (None, sum(losses), dealt, sum(losses) - dealt or None, *losses)
        if amount is None and after is acting and not last:
            raise UnreadableError(f"There is no attack for {head.quoted}.")
        only_arcane = arcane or amount not in (None, dealt, sum(losses))
        if agrees and (after is acting or (only_arcane and link)):
            yield moments.known(acting, head)
        elif agrees:
            yield after
        elif (arcane and (link or not losses)) or not (last or losses):
            kind = () if head.says("arcane") else None
            yield from effects.by_hand(acting, play, seat, "take", str(amount), arcane=kind)
        else:
            counted = dealt if last else sum(losses)
            life = max(0, after.t.value(seat, "life") + counted - (amount or 0))
            note = f"The record makes the damage {counted}, and not {amount}."
            yield after.stating(seat, "life", life).noting(note)


def outcome(scene: Scene, play: Play) -> Iterator[Scene]:
    """A clause that tells how the attack came out, whatever its other words."""
    head, after = play.head, moments.ahead(scene)
    is_nothing = head.says("no", "nothing", "none")
    link = after.t.latest(Attack) if moments.open_attack(scene.t) else None
    is_to_come = not {"to", "will", "gonna", "need"}.isdisjoint((*play.after, *head.text().split()))
    is_vague = head.says("for") or (head.first.kind == "NUMBER" and not head.says(*_ARRIVING))
    is_to_come |= is_vague and moments.awaits_defenders(scene.t)
    if not link or is_to_come or is_nothing == bool(link.damage):
        raise UnreadableError(f"It is not clear what {head.quoted} means.")
    if head.number not in (None, link.damage):
        raise UnreadableError(f"The record makes the damage {link.damage}, despite {head.quoted}.")
    play.take("whose")
    yield after.guessing(f"{head.quoted} was taken to be the end of the attack.")


def idiom(scene: Scene, play: Play) -> Iterator[Scene]:
    """With no attack to take, "takes the stage" is only a figure of speech."""
    if moments.is_pending(scene.t) or play.head.says("card", "damage", "arcane", "life", "up"):
        raise UnreadableError(f"It is not clear what {play.head.quoted} means.")
    for acting, _ in scene.actors(play) if play.subject else [(scene, "")]:
        yield acting.guessing(f"{play.head.quoted} was left out.")


def _is_of_no_attack(scene: Scene, play: Play) -> bool:
    link, name = scene.t.latest(Attack), play.take("source")[0].one("CARD")
    return not (link and name and any(e.name in link.context.name for e in name.matches))


MEANINGS: dict[str, Meaning] = {
    **dict.fromkeys(("attack", "numbers"), attack),
    **dict.fromkeys(("take", "hit", "lands"), take),
    **{each.__name__: each for each in (pump, comes_to, outcome, idiom)},
}
