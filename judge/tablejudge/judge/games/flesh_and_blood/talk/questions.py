"""Questions about the record. People word them freely, so they are read by their key words."""

import re
from collections.abc import Iterator, Sequence

from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.talk.grammar import Phrase
from tablejudge.judge.talk.plays import Play
from tablejudge.judge.talk.scene import Scene

from ..model.records import Attack
from . import moments, position, spoken_names

_TOPICS = {
    "first illegal": "illegal legal wrong mistake",
    "counter": "counter energy steam",
    "actions": "action ap",
    "resources": "resource float pool mana",
    "chi": "chi",
    "arsenal": "arsenal",
    "graveyard": "graveyard grave yard",
    "banished": "banish",
    "deck": "deck library",
    "soul": "soul",
    "intellect": "intellect",
    "life": "life health hp score ahead",
    "hand": "hand hold",
    "pitch": "pitch",
    "defense": "block defense defend",
    "power": "power big strong",
    "damage": "damage dmg through take hit deal connect leak",
    "turn": "turn",
}
"""What can be shown, with the words that ask for it. Of several, the first is meant."""
_LONGEST = 9
"""With more words than this, a question with no stop after it may have run on into a play."""
_OF_A_LINK = ("power", "defense", "damage")
_TELLING = ("get", "have", "see", "tell", "show", "explain", "check", "remind", "confirm", "know")
_OF_THE_RULES = re.compile(
    r"(?i)\b(allowed|permitted|rules?|supposed to (do|look)|what(.s| is) an? |who (gets|can|may)"
    r"|(how|what) (do|does) .*\b(work|mean|do))\b"
)
"""Such a question is about the game, and no number on this table answers it."""
_PLACES = ("first", "second", "third", "fourth", "fifth")


def ask(scene: Scene, play: Play) -> Iterator[Scene]:
    head = play.head
    # Only the bare verb asks, as in "tell me". "He told me" and "she shows" tell of somebody.
    if (
        head.first.value in (*_TELLING[3:8], "give")
        and head.first.typed.casefold() != head.first.value
    ):
        raise UnreadableError(f"It is not clear what {head.quoted} means.")
    if head.parts[0].kind == "lifes" and not head.says("?") and (scene.lines or play.beside):
        raise UnreadableError(f"It is not clear what {head.quoted} means.")
    text = re.sub(r"\bif\b.*?(?=\bhow\b|\bwhat\b|$)", "", head.text())
    words = {*text.split()}
    if head.says("if"):
        scene = scene.noting('The "if" was left out: this is the answer as the table stands.')
    who = _asked_about(play)
    topic = _topic(head, words, is_of_a_seat=who is not None)
    asks_why = bool(words & {"why", "explain", "walk", "break"}) or (
        "how" in words and not words & {"much", "many", "big", "look"}
    )
    if head.end - head.start > _LONGEST and "?" not in words:
        scene = scene.noting(f"{head.quoted} was taken as one question, and was not recorded.")
    asks_why |= text.startswith(("how do", "how come"))
    is_moot = topic in _OF_A_LINK and not scene.t.latest(Attack)
    is_moot |= head.first.value in ("can", "could", "should") and words.isdisjoint(_TELLING)
    is_moot |= topic == "arena" and not _stays(scene, head)
    is_moot |= bool(_OF_THE_RULES.search(head.quoted)) and topic != "first illegal"
    is_advice = words & {"should", "want"} and topic == "defense" and head.one("pronoun")
    is_moot |= bool(is_advice) and "be" not in words
    is_moot |= head.first.value in ("will", "would") and words.isdisjoint(
        ("how", "what", *_TELLING)
    )
    if not topic or is_moot:
        note = f"{head.quoted} asks for nothing that the record holds, and was not recorded."
        yield scene.noting(note)
    elif topic in ("turn", "first illegal"):
        yield scene.asking("show", topic)
    elif topic in _OF_A_LINK:
        link = ("link", *_place(head))
        yield scene.asking("why", *link) if asks_why else scene.asking("show", *link, topic)
    elif head.one("named") and any(topic == each.name for each in scene.t.sheet.zones):
        yield from _copies(scene, play.of(who), topic)
    elif topic == "counter":
        yield from _counters(scene, play.of(who))
    else:
        scene, seats = _seats(scene, play.of(who), topic, words)
        for seat in seats:
            scene = scene.asking("why" if asks_why else "show", seat, topic)
        yield scene


def _stays(scene: Scene, head: Phrase) -> bool:
    """Whether the card could be in the arena. "Has he the Pummel?" asks about a hand."""
    named = head.one("named")
    meant = spoken_names.cards(scene.t, scene.t.seats[0], named) if named else []
    return any(not e.card.is_deck_card or e.card.becomes_permanent for e in meant)


def _seats(scene: Scene, play: Play, topic: str, words: set[str]) -> tuple[Scene, Sequence[str]]:
    """Whose number is asked for. With no word of that, it is everybody's who could have one."""
    t, who = scene.t, play.subject
    spender = moments.turn_player(t) * (topic in ("resources", "actions"))
    if who is None:
        return scene, [spender] if spender else t.seats
    found = scene.actors(play, moments.defender(t) * ("block" in words))
    if len(found) == 1:
        return scene, [found[0][1]]
    if len(t.seats) > 2:
        return scene.noting(f"{who.quoted} names no seat, so there is an answer for each."), t.seats
    if who.says("opponent", "opp"):
        seat = moments.defender(t)
    elif who.says("i", "my", "me") and (scene.mentioned or not spender):
        seat = min(found, key=lambda each: each[0].faults)[1]
    elif len(scene.mentioned) == 1 and not who.says("you", "your"):
        (seat,) = scene.mentioned
    else:
        seat = spender or moments.defender(t)
    return scene.noting(f"{who.quoted} was taken to be {seat}."), [seat]


def _asked_about(play: Play) -> Phrase | None:
    """A name counts for more than a pronoun, and "you" is whoever is spoken to by name."""
    kinds = ("lifes", "owner", "subject")
    whos = [each for each in play.head.walk() if each.kind in kinds and not each.says("we")]
    # In "can you tell me" the "you" is the judge.
    whos = [e for e in whos if not (e.says("you") and _word_at(play.head, e.end) in _TELLING[2:])]
    spoken_to = play.head.one("addressed") or play.subject
    if named := next((each for each in whos if each.one("SEAT")), None):
        return named
    if not whos or (spoken_to and spoken_to.one("SEAT") and whos[-1].says("you", "your")):
        return spoken_to
    return next((each for each in whos if each.says("opponent", "opp")), whos[-1])


def _word_at(head: Phrase, at: int) -> str:
    return next((each.value for each in head.walk() if each.start == at and each.value), "")


def _topic(head: Phrase, words: set[str], *, is_of_a_seat: bool) -> str:
    found = next((topic for topic, each in _TOPICS.items() if words & {*each.split()}), "")
    is_coming = bool(words & {"come", "swing", "attack"}) and "through" not in words
    is_coming &= not (found == "damage" and words & {"make", "deal", "take", "do", "cause"})
    if is_coming and found in ("", "damage", "turn") and not head.one("link"):
        return "power" if words & {"for", "at", "much", "why", "in", "total"} else found
    if found == "turn" and words & {"the", "this", "a"} and not words & {"what", "which", "whose"}:
        return ""
    if found:
        return found
    if words & {"lose", "drop", "down"}:
        return (
            "life" if is_of_a_seat and not head.text().startswith(("if", "how much")) else "damage"
        )
    if head.one("named") and words & {"many", "any", "have"} and not words & {"again", "dominate"}:
        return "arena"
    is_how_much = words & {"what", "how", "why", "where"} or head.number is not None
    if "card" in words and "many" in words:
        return "hand"
    is_at = words & {"at", "on", "to"} or any(
        each.isdigit() and int(each) > 4 and "have" in words for each in words
    )
    if is_of_a_seat and is_at and is_how_much and not head.one("named"):
        return "life"
    is_of_a_number = (
        words & {"at", "for", "total", "why", "much"} or head.one("gear") or head.one("named")
    )
    return (
        "power"
        if is_of_a_number and not is_of_a_seat and head.first.value not in ("can", "do", "could")
        else ""
    )


def _place(head: Phrase) -> list[int]:
    if not (link := head.one("link")):
        return []
    return [link.number or next(n for n, word in enumerate(_PLACES, 1) if link.says(word))]


def _copies(scene: Scene, play: Play, zone: str) -> Iterator[Scene]:
    named = play.head.one("named")
    assert named
    for _, seat in scene.actors(play):
        for each in spoken_names.cards(scene.t, seat, named):
            asked = each.on(scene).asking("show", seat, zone, each.card.key)
            yield asked.straining(by=0.1 * (not spoken_names.makes(scene.t, seat, each.card)))


def _counters(scene: Scene, play: Play) -> Iterator[Scene]:
    named, gear = play.head.one("named"), play.head.one("gear")
    for _, seat in scene.actors(play):
        meant = spoken_names.cards(scene.t, seat, named) if named else []
        meant += spoken_names.gear(scene.t, seat, gear, "weapon") if gear else []
        if not meant:
            raise UnreadableError(f"Name the card in {play.head.quoted}.")
        for each in meant:
            kind = position.counter_kind(play.head, each.card)
            elsewhere = each.card not in spoken_names.in_arena(scene.t, seat)
            asked = each.on(scene).asking("show", seat, "counter", each.card.key, kind)
            yield asked.straining(by=0.1 * elsewhere)
