"""Cards that are named with no clear verb: a mention, a position, a block or a play."""

from collections.abc import Iterator
from itertools import chain

from tablejudge.judge.kernel.declaration import UNNAMED
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.talk.grammar import Phrase
from tablejudge.judge.talk.plays import Play
from tablejudge.judge.talk.scene import Scene
from tablejudge.judge.talk.search import Meaning, either

from ..cards.card import Card
from ..model.records import Attack
from . import announced, blocking, moments, playing, position, spoken_names
from .spoken_names import Meant

_BLOCKS = "{} was taken to defend."


def card(scene: Scene, play: Play) -> Iterator[Scene]:
    """A card that is named with no clear verb may be a mention, a position, a block or a play."""
    if play.head.kind == "bare" and (verbs := play.take("doing")):
        # In "plays from arsenal a red Snatch" a detail has come between the verb and the card.
        parts = (*verbs[0].parts, *play.head.parts)
        play = play.as_(play.head._replace(kind="card_play", parts=parts))
    t, head, named = scene.t, play.head, play.head.one("named")
    seat, link, is_bare = moments.defender(t), moments.open_attack(t), head.kind == "bare"
    meant = spoken_names.cards(t, seat or t.seats[0], named) if named else []
    if link and _is_in_defense(play) and all(blocking.can_block(each.card) for each in meant):
        yield from blocking.block(scene, play)
        return
    if is_bare and (weapon := _spoken_of(scene, play, meant)):
        told = scene.guessing(
            f"{head.quoted} was taken to be about {weapon.name}, and is no attack."
        )
        yield announced.checked(told, moments.turn_player(t), weapon, play)
        return
    is_paid = any(each.kind in ("pitch", "keywords") for each in play.details)
    if is_bare and meant and not is_paid:
        if link and not head.one("colour") and any(e.card.key == link.context.name for e in meant):
            attack_card = spoken_names.written(t, link.context.name)
            if not attack_card.is_equipped and not head.says("another", "second", "third"):
                yield announced.checked(moments.known(scene, head), link.seat, attack_card, play)
                return
        if (
            all("token" in each.card.types for each in meant)
            and (play.subject or play.details or _is_a_count(scene, head))
            and not (play.following == "attack" and any(e.card.power for e in meant))
            and not any(e.kind == "total" for e in play.details)
        ):
            if play.beside and scene.begun:
                scene = scene.doubting(f"No verb says what was done with {head.quoted}.")
            yield from position.controls(scene, play)
            return
        totals = (e.text() for e in play.details if e.kind == "total")
        is_level = any(each.removeprefix("at ").isdigit() for each in totals)
        if (
            is_level
            and not moments.awaits_defenders(t)
            and all(_stores_counters(each.card) for each in meant)
        ):  # "Tunic at 2."
            parts = (*head.parts, play.take("total")[0]._replace(kind="held"))
            yield from position.counters(scene, play.as_(head._replace(parts=parts)))
            return
    is_with = is_bare and head.first.value == "with" and moments.has_just(scene, "play", "use")
    if is_with and play.previous and play.previous.end == head.start:
        raise UnreadableError(f"Say what is done with {head.quoted}.")
    if is_bare and not any(
        e.kind in ("pitch", "keywords") and e.start > head.start for e in play.details
    ):
        scene = _with_no_verb(scene, play, meant)
    cards = [each.card for each in meant]
    theirs = seat in scene.named(play.subject) or (
        not scene.named(play.subject) and scene.actor == seat
    )
    idle = all(
        e.timing in ("action", "attack reaction", None) and e.defense is not None for e in cards
    )
    idle &= not _rules_out_a_block(scene, play)
    if link and not is_paid and idle and (cards or head.one("gear")):
        armour = all("equipment" in e.types and (is_bare or not e.activations) for e in cards)
        is_card = not named or spoken_names.is_sure(named) or head.one("colour") or play.details
        reacts = any(each.timing == "attack reaction" for each in cards)
        is_due = moments.awaits_defenders(t) or (_may_block(scene) and not reacts)
        offered = head.says("add", "throw", "toss", "drop") or bool(is_bare and is_due and is_card)
        # The defender has no other use for an action card now, whatever the verb.
        is_played = head.says("play", "cast") or head.one("attacking")
        is_named = seat in scene.named(play.subject)
        offered |= bool(
            is_named
            and is_due
            and is_card
            and not is_played
            and all(e.timing == "action" for e in cards)
            and cards
        )
        if theirs and ((armour and (cards or is_bare) and (is_card or not is_bare)) or offered):
            yield from blocking.block(scene, play)
            return
        is_laid = is_bare or head.says(
            "add", "throw", "toss", "drop", "put", "use", "lay", "spend", "sacrifice"
        )
        if is_laid and is_due and _are_the_defenders(scene, play):
            # In the attacker's own breath it is more likely played, as a reaction always is.
            onward = moments.has_just(scene, "play", "use") or reacts
            blocks = blocking.block(
                scene.guessing(_BLOCKS.format(head.quoted), 0.35 * onward), play
            )
            yield from either(playing.card_play(scene, play), blocks)
            return
    yield from playing.card_play(scene, play)


def _spoken_of(scene: Scene, play: Play, meant: list[Meant]) -> Card | None:
    """The weapon that is attacking, in words such as "so my sword has go again"."""
    t, head = scene.t, play.head
    if not (link := t.latest(Attack)) or not link.weapon or scene.refused:
        return None
    if gear := head.one("gear"):
        meant = spoken_names.gear(t, link.seat, gear, "weapon")
    is_new = head.says("another", "other", "second") or play.following in ("block", "no_block")
    is_new |= any(each.kind not in ("keywords", "total") for each in play.details)
    is_new |= not play.after.isdisjoint(("again", "then", "now", "next", "come"))
    is_helped = moments.open_attack(t) and moments.has_just(scene, "play")
    is_object = is_helped and not play.after.isdisjoint(("give", "for", "on", "to", "so"))
    if is_new or not (play.runs_on or is_object):
        return None
    return next((each.card for each in meant if each.card.key == link.context.name), None)


def _rules_out_a_block(scene: Scene, play: Play) -> bool:
    """Whether "no blocks" has been said, or the card is aimed at a hero or comes from arsenal."""
    last = moments.last_play(scene)
    is_aimed = any(each.kind == "target" and each.one("SEAT") for each in play.details)
    is_stored = any(each.kind == "origin" and each.says("arsenal") for each in play.details)
    return is_aimed or is_stored or bool(last and last.objects == ("none",))


def _is_a_count(scene: Scene, head: Phrase) -> bool:
    said = head.one("count"), scene.lines
    return bool(all(said) if scene.begun else any(said))


def _is_in_defense(play: Play) -> bool:
    return any(each.kind == "in_defense" for each in play.details)


def _stores_counters(card: Card) -> bool:
    return "equipment" in card.types and " counter" in card.text


def _with_no_verb(scene: Scene, play: Play, meant: list[Meant]) -> Scene:
    """A card that is only named is taken as played, unless the words around it say otherwise."""
    head, unclear = play.head, f"It is not clear what was done with {play.head.quoted}."
    if play.is_mention:
        return scene.doubting(unclear)
    # "She has the Glint!" is how coverage tells of a reaction, and of nothing else.
    reacts = moments.open_attack(scene.t) and all(
        e.card.timing not in ("action", None) for e in meant
    )
    if "have" in play.after and not (meant and reacts):
        raise UnreadableError(f"Say where {head.quoted} is.")
    if (
        play.beside
        and spoken_names.is_weak(head)
        and all(e.start < head.start for e in play.details)
    ):
        raise UnreadableError(unclear)
    is_in_an_ability = moments.has_just(scene, "use") and not moments.open_attack(scene.t)
    if is_in_an_ability and play.beside & play.after and not (play.subject or play.details):
        return scene.doubting(unclear)  # The card may be its cost, or what it fetches.
    is_guess = play.beside or "have" in play.after
    return (
        scene.guessing(f"No verb says what was done with {head.quoted}.", 0.1)
        if is_guess
        else scene
    )


def _may_block(scene: Scene) -> bool:
    """Whether nobody has blocked yet, or this breath is still naming the defenders."""
    if moments.last_verb(scene) != "defend":
        return moments.awaits_defenders(scene.t)
    last = scene.lines[-1]
    is_spent = not moments.ahead(scene).t.value(moments.turn_player(scene.t), "actions")
    return last.objects == (UNNAMED,) or (is_spent and last.objects != ("none",))


def _are_the_defenders(scene: Scene, play: Play) -> bool:
    """Whether the defender may have every card that is named, and nobody else is the subject."""
    t, seat = scene.t, moments.defender(scene.t)
    names = (
        spoken_names.cards(t, seat, each, blocking.can_block) for each in play.head.all("named")
    )
    may_have = all(
        e.strain < spoken_names.UNLIKELY and blocking.can_block(e.card) for e in chain(*names)
    )
    is_weapon = (gear := play.head.one("gear")) and spoken_names.gear(
        t, moments.turn_player(t), gear, "weapon"
    )
    return may_have and not is_weapon and seat in (scene.named(play.subject) or [seat])


def listed(scene: Scene, play: Play) -> Iterator[Scene]:
    """Some cards with no verb are a block, if one is due and they may be the defender's."""
    named = moments.defender(scene.t) in scene.named(play.subject) or _is_in_defense(play)
    cards = (
        spoken_names.cards(scene.t, moments.defender(scene.t), e) for e in play.head.all("named")
    )
    if play.head.one("verb") and not (
        named and all(blocking.can_block(e.card) for e in chain(*cards))
    ):
        raise UnreadableError(f"Say what is done with {play.head.quoted}.")
    if play.is_mention or ("have" in play.after and play.following == "take"):
        scene = scene.doubting(f"It is not clear what was done with {play.head.quoted}.")
    is_vague = not (
        play.head.says("card", "hand") or play.head.one("CARD") or play.head.one("gear")
    )
    values = [each.number or 0 for each in play.head.all("each")]
    is_vague &= not play.head.says("block", "defense", "equipment", "armor", "gear", "for")
    is_vague |= play.head.text() == "card"
    # In "with my Isolate card and my boots" the list has not begun anew.
    is_vague |= play.head.first.value == "card" and play.previous is not None
    is_vague |= bool(play.beside) and not (named or play.head.one("CARD") or play.head.one("gear"))
    is_vague &= not (len(values) > 1 and max(values) <= blocking.MOST_DEFENSE)
    if is_vague or not (_may_block(scene) and (named or _are_the_defenders(scene, play))):
        raise UnreadableError(f"Say what is done with {play.head.quoted}.")
    yield from blocking.block(
        scene if named else scene.guessing(_BLOCKS.format(play.head.quoted)), play
    )


MEANINGS: dict[str, Meaning] = {"card_play": card, "bare": card, "listed": listed}
