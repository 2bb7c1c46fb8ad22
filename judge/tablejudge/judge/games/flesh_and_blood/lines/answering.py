"""`choose`, `order`, and `use` of an optional effect: answering the game's questions."""

from collections import Counter
from collections.abc import Sequence

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.declaration import UNNAMED, Declaration, is_number, number
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import Part
from tablejudge.judge.kernel.names import counted, fold
from tablejudge.judge.kernel.position import MOST_CARDS
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.wording import OBJECTS

from ..cards.card import Card, card_of
from ..rules import board, conditions, machine, picks, targets, triggers
from ..rules.records import Ordering, Question, Reply
from ..text import vocabulary as v
from . import costs, ending, naming, passing

_NO = ("no", "none", "nothing")
_PICK_CLAUSES = ("discard", "bottom", "banish", "reveal")


def choose(t: Table, d: Declaration) -> None:
    if not d.objects:
        raise UnreadableError("`choose` takes an answer: cards, a number, `yes` or `no`.")
    if len(d.objects) == 1 and _names_cards(d) and costs.name_late(t, d.actor, d.objects[0]):
        return
    found = _reach_question(t, d)
    asked = board.question(t)
    if not found or asked is None:
        if asked and asked.seat == d.actor:
            raise UnreadableError(f"{d.actor} is to choose {asked.text}, and that is no answer.")
        t.refuse(f"No question that this answers is put to {d.actor}.", "CR 1.8.6")
    word = fold(d.objects[0])
    match asked.kind:
        case "may" if word in ("yes", *_NO):
            t.line.say(OBJECTS, "yes" if word == "yes" else "no")
            _decide(t, d, asked, word == "yes", ())
        case "may" | "target":
            _decide(t, d, asked, True, d.objects, OBJECTS)
        case "roll":
            rolled = number(d.objects[0], "The roll", asked.most, 1)
            t.line.say(OBJECTS, str(rolled))
            machine.resume(t, asked, Reply(number=rolled))
        case "word":
            chosen = next(each for each in asked.words if fold(each) == word)
            t.line.say(OBJECTS, chosen)
            passing.declared(t, f"{d.actor} chose {chosen}")
            machine.resume(t, asked, Reply(word=chosen))
        case "order":
            order(t, d)
        case "arsenal" if word in _NO:
            t.line.say(OBJECTS, "none")
            machine.resume(t, asked, Reply())
        case "arsenal":
            machine.resume(t, asked, ending.arsenal(t, asked, d.only("one card"), OBJECTS))
        case "bottom":
            machine.resume(t, asked, ending.pitch_order(t, asked, d.objects, OBJECTS))
        case _:
            _give_cards(t, asked, d.objects)


def _reach_question(t: Table, d: Declaration) -> bool:
    """A question that the known cards settle takes a different answer only if no other will."""

    def fits() -> bool:
        return _is_answered_by(t, board.question(t), d)

    def is_open() -> bool:
        return fits() and not _needs_other_cards(t, board.question(t), d)

    return passing.seek(t, is_open) or passing.seek(t, fits)


def _give_cards(t: Table, asked: Question, texts: Sequence[str]) -> None:
    """Random picks that follow one another, as several intimidates do, can share a line."""

    def answer(some: Sequence[str]) -> None:
        cards = _read_cards(t, asked, some, OBJECTS)
        passing.declared(t, f"{asked.seat} chose for {asked.context.name}")
        machine.resume(t, asked, Reply(cards=cards))

    def asked_again() -> Question | None:
        again = board.question(t)
        return again if again and (again.seat, again.pick) == (asked.seat, asked.pick) else None

    if asked.pick and asked.pick.how == "random" and 0 < asked.most < len(texts):
        restore = t.savepoint()
        answer(texts[: asked.most])
        if passing.seek(t, asked_again) and (again := asked_again()):
            _give_cards(t, again, texts[asked.most :])
            return
        restore()
    answer(texts)


def _names_cards(d: Declaration) -> bool:
    return len(d.objects) > 1 or fold(d.objects[0]) not in ("yes", "top", "bottom", *_NO)


def _is_answered_by(t: Table, asked: Question | None, d: Declaration) -> bool:
    """A question that the answer plainly does not fit is passed over."""
    if asked is None or asked.seat != d.actor:
        return False
    word = fold(d.objects[0]) if len(d.objects) == 1 else ""
    names_cards = _names_cards(d)
    match asked.kind:
        case "may":
            takes_cards = bool(asked.pick or targets.on_offer(asked))
            return word in ("yes", *_NO) or (names_cards and takes_cards)
        case "roll":
            return is_number(word)
        case "word":
            return word in map(fold, asked.words)
        case "cards" if word in _NO:
            return not asked.least
        case "arsenal":
            return names_cards or word in _NO
        case "cards" | "target" | "order" | "bottom":
            return names_cards
    return False


def _needs_other_cards(t: Table, asked: Question | None, d: Declaration) -> bool:
    """Whether the known cards leave one answer only, and the line gives another."""
    if asked is None or asked.kind != "cards" or asked.pick is None or not asked.least:
        return False
    offered = picks.candidates(t, asked.owner, asked.pick)
    if asked.pick.how == "top":
        offered = offered[: asked.most]
    known = [each for thing in offered if (each := t.definition(thing))]
    if asked.pick.zone == "arena" or not asked.least == len(offered) == len(known):
        return False
    read = [t.library.readings(text, known, t.state.homemade) for text in d.objects]
    return Counter(each[0].key for each in read if each) != Counter(each.key for each in known)


def accept(t: Table, d: Declaration, card: Card) -> bool:
    """Take the card's next optional effect, if one comes before its activation would."""

    def offered() -> bool:
        asked = board.question(t)
        if asked is None or (asked.kind, asked.seat) != ("may", d.actor):
            return False
        bearer = board.card(t, asked.context.source)
        gained = asked.offer == asked.context.name and bearer is not None
        return card.key in (asked.offer, bearer.key if bearer and gained else "")

    restore = t.savepoint()
    passing.seek(t, lambda: offered() or (card.activations and passing.settled(t)))
    asked = board.question(t)
    if asked is None or not offered():
        restore()
        return False
    clause = next((each for each in (*_PICK_CLAUSES, "target") if d.has(each)), "")
    _decide(t, d, asked, True, d.clause(clause), clause)
    return True


def _decide(
    t: Table, d: Declaration, asked: Question, yes: bool, texts: Sequence[str], clause: str = ""
) -> None:
    """Accept or decline. The line may also name the cards that accepting would ask for."""
    if not yes:
        passing.declared(t, f"{d.actor} did not use {asked.offer}")
        machine.resume(t, asked, Reply())
        return
    if texts and asked.pick is None and clause in ("target", OBJECTS):
        passing.declared(t, f"{d.actor} used {asked.context.name}", "CR 1.8.3")
        machine.resume(t, asked, Reply(yes=True, cards=(_read_target(t, asked, texts, clause),)))
        return
    if texts and asked.pick is None:
        raise UnreadableError(f"{asked.offer} asks for no card here.")
    if asked.pick and not asked.most:
        t.refuse(f"{d.actor} has no card that {asked.offer} can take.", "CR 1.8.3b")
    cards = _read_cards(t, asked, texts, clause) if texts else ()
    costs.pay_resources(t, d, asked.offer, [Part(asked.pay, "printed")])
    passing.declared(t, f"{d.actor} used {asked.offer}", "CR 1.8.3")
    machine.resume(t, asked, Reply(yes=True))
    which = board.question(t)
    if cards and which and (which.kind, which.pick) == ("cards", asked.pick):
        machine.resume(t, which, Reply(cards=cards))


def _read_target(t: Table, asked: Question, texts: Sequence[str], clause: str) -> int:
    if len(texts) > 1:
        raise UnreadableError(f"{asked.context.name} takes one target.")
    aimed = targets.on_offer(asked)
    legal = targets.legal(t, aimed, asked.seat) if aimed else []
    if is_number(texts[0]):
        name = str(number(texts[0], "A defense value", 99))
    elif (name := texts[0]) != UNNAMED:
        known = knowledge.known(t, [targets.card_behind(t, each) for each in legal])
        name = t.read_card(name, known).key
    t.line.say(clause, name)
    found = [each for each in legal if targets.called(t, each) == name]
    if not found:
        t.refuse(f"{name} is not a legal target for {asked.context.name}.", "CR 1.8.5")
    return found[0]


def _read_cards(t: Table, asked: Question, texts: Sequence[str], clause: str) -> tuple[int, ...]:
    pick, owner = asked.pick, asked.owner
    assert pick
    if len(texts) == 1 and fold(texts[0]) in _NO:
        texts = []
    elif len(texts) == 1 and is_number(texts[0]):
        texts = [UNNAMED] * number(texts[0], "The number of cards", MOST_CARDS)
    if not texts:
        t.line.say(clause, "none")
    known = knowledge.known(t, picks.candidates(t, owner, pick))
    known += [t.state.definitions[key] for key in asked.cards]
    audience = t.sheet.zone(pick.zone).audience(owner) or (asked.seat,)
    chosen: tuple[int, ...] = ()
    for text in texts:
        definition = None if text == UNNAMED else t.read_card(text, known)
        t.line.confide(clause, definition.key if definition else UNNAMED, audience)
        if definition is None:
            chosen += _one_unnamed(t, asked, pick, chosen)
            continue
        if not conditions.fits(card_of(definition), pick.kind):
            t.illegal(f"That is not a card that {asked.context.name} can take.", "CR 1.8.6")
        if pick.zone == "arena":
            naming.in_arena(t, owner, definition)
        rest = [each for each in t.zone(owner, pick.zone) if each not in chosen]
        besides = (*chosen, *(rest[1:] if pick.how == "top" else ()))
        chosen += (knowledge.take(t, owner, pick.zone, definition, besides=besides),)
    most = max(asked.most, 1) if pick.zone == "arena" else asked.most
    if not asked.least <= len(chosen) <= most:
        due = counted(most if len(chosen) > most else asked.least, "card")
        t.illegal(f"{asked.context.name} takes {due} here, not {len(chosen)}.", "CR 1.8.6")
    return chosen


def _one_unnamed(t: Table, asked: Question, pick: v.Pick, chosen: tuple[int, ...]) -> tuple[int]:
    if t.setup.dealt:
        raise UnreadableError("In a dealt match, name the cards that you choose.")
    found = picks.unnamed(t, asked.owner, pick, 1, chosen)
    thing = found[0] if found else knowledge.take(t, asked.owner, pick.zone, None, besides=chosen)
    if pick.how != "search" and conditions.thing_fits(t, thing, pick.kind) is None:
        conditions.depends_on_unknown(t, asked.context.name)
    return (thing,)


def order(t: Table, d: Declaration) -> None:
    if not d.objects:
        raise UnreadableError("`order` takes cards: the first named resolves first.")
    seat, asked = d.actor, board.question(t)
    is_asked = asked is not None and (asked.kind, asked.seat) == ("order", seat)
    if t.setup.dealt and not is_asked:
        t.refuse(f"{seat} has no triggers to order now.", "CR 6.6.6b")
    known = naming.at_work(t, seat)
    keys = tuple(naming.read_in_play(t, text, known).key for text in d.objects)
    t.line.say(OBJECTS, *keys)
    passing.declared(t, f"{seat} gave an order for their triggers", "CR 6.6.6b")
    t.drop(*(each for each in t.all(Ordering) if each.seat == seat))
    t.put(Ordering(seat, keys))
    if asked and is_asked:
        machine.resume(t, asked, Reply())
        t.drop(*(each for each in t.all(Ordering) if each.seat == seat))
    elif board.stack(t):
        triggers.follow_ordering(t)
