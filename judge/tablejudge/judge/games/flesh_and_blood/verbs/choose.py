"""`choose`, `order`, and `use` of an optional effect: answering the game's questions."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress

from tablejudge.judge.kernel.base import implied
from tablejudge.judge.kernel.declaration import Declaration, is_number, number
from tablejudge.judge.kernel.entry import WRONG
from tablejudge.judge.kernel.errors import RefusedError, UnreadableError
from tablejudge.judge.kernel.facts import Part
from tablejudge.judge.kernel.ids import ObjectId
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.wording import OBJECTS

from .. import abilities as v
from ..cards.card import Card
from ..effects import picks, targets
from ..model import queries
from ..model.instructions import Question, QuestionKind, Reply
from ..model.records import Ordering
from ..objects import ability_index, doubts
from ..turn import priority, stack
from . import end, manual_effects
from .reading import card_choices, card_names, costs, passes
from .reading.card_choices import ENDS, NO

_NAMING_A_PERMANENT = ("destroy", "with", "tap")


def choose(t: Table, d: Declaration) -> None:
    if not d.objects:
        raise UnreadableError("`choose` takes an answer: cards, a number, `yes` or `no`.")
    if len(d.objects) == 1 and _names_cards(d) and costs.name_late(t, d.actor, d.objects[0]):
        return
    if _is_for_a_hole(t, d):
        manual_effects.answer(t, d)
    else:
        _answer_next_question(t, d)


def _is_for_a_hole(t: Table, d: Declaration) -> bool:
    """Whether manual text resolves before any question that the line suits, and so asked for it.

    A later question has the line only if it is a right answer, and no number but a roll.
    """
    if not (holes := len(doubts.on_stack(t))):
        return False
    restore, is_its = t.savepoint(), False
    if _reach_question(t, d) and len(doubts.on_stack(t)) < holes:
        asked = queries.question(t)
        is_its = is_number(d.objects[0]) and not (asked and asked.kind is QuestionKind.ROLL)
        with suppress(RefusedError, UnreadableError):
            _answer_next_question(t, d)
        is_its |= any(each.outcome in WRONG for each in t.findings)
    restore()
    return is_its and any(queries.named(t, key).holes for key in doubts.on_stack(t))


def _answer_next_question(t: Table, d: Declaration) -> None:
    found = _reach_question(t, d)
    asked = queries.question(t)
    if not found or asked is None:
        if asked and asked.seat == d.actor:
            raise _no_answer(asked)
        if manual_effects.answer(t, d):
            return
        if options := _options_to_come(t, d.actor):
            raise _no_answer(options)
        t.refuse(f"No question that this answers is put to {d.actor}.", "CR 1.8.6")
    word = fold(d.objects[0])
    match asked.kind:
        case QuestionKind.MAY if word in ("yes", *NO):
            t.line.say(OBJECTS, "yes" if word == "yes" else "no")
            _decide(t, d, asked, word == "yes", ())
        case QuestionKind.MAY:
            _decide(t, d, asked, True, d.objects, OBJECTS)
        case QuestionKind.ROLL:
            rolled = number(d.objects[0], "The roll", asked.most, 1)
            t.line.say(OBJECTS, str(rolled))
            priority.resume(t, asked, Reply(number=rolled))
        case QuestionKind.ORDER:
            order(t, d)
        case QuestionKind.ARSENAL if word in NO:
            t.line.say(OBJECTS, "none")
            passes.declared(t, f"{d.actor} put no card into arsenal", "CR 4.4.3b")
            priority.resume(t, asked, Reply())
        case QuestionKind.ARSENAL:
            priority.resume(t, asked, end.arsenal(t, asked, d.only("one card"), OBJECTS))
        case QuestionKind.BOTTOM:
            priority.resume(t, asked, end.pitch_order(t, asked, d.objects, OBJECTS))
        case _:
            _answer(t, asked, d.objects, OBJECTS)


def _no_answer(asked: Question) -> UnreadableError:
    said = [f"`{word}` or `{place}`" for place, word in _numbered(asked).items()]
    options = f" Say {'; '.join(said)}." if said else ""
    return UnreadableError(
        f"{asked.seat} is to choose {asked.text}, and that is no answer.{options}"
    )


def _options_to_come(t: Table, seat: str) -> Question | None:
    """The next choice among a card's options that passing would put to the seat."""

    def put() -> Question | None:
        asked = queries.question(t)
        return asked if asked and asked.printed and asked.seat == seat else None

    restore = t.savepoint()
    found = put() if passes.seek(t, put) else None
    restore()
    return found


def _answer(t: Table, asked: Question, texts: Sequence[str], clause: str) -> None:
    if asked.kind is QuestionKind.CARDS:
        _give_cards(t, asked, texts, clause)
        return
    if asked.kind is QuestionKind.TARGET:
        reply = Reply(cards=card_choices.read_targets(t, asked, texts, clause))
    elif asked.kind is QuestionKind.NAME:
        reply = Reply(word=_card_name(t, texts[0]))
        t.line.say(clause, reply.word)
    else:
        words = tuple(filter(None, (_word(asked, text) for text in texts[: asked.most or 1])))
        t.line.say(clause, *words or ("none",))
        reply = Reply(word=" and ".join(words), words=words)
    passes.declared(t, f"{asked.seat} chose {reply.word or f'for {asked.context.name}'}")
    priority.resume(t, asked, reply)


def _numbered(asked: Question) -> dict[str, str]:
    """The open options by their places on the card, unless they are numbers themselves."""
    places = () if any(map(is_number, asked.printed)) else enumerate(asked.printed, 1)
    return {str(place): word for place, word in places if word in asked.words}


def _word(asked: Question, text: str) -> str:
    """The word on offer that the text is, numbers or alone begins; or "" if there is none."""
    text = _numbered(asked).get(text, text)
    exact = [each for each in asked.words if fold(each) == fold(text)]
    begun = [
        each for each in asked.words if len(fold(text)) > 2 and fold(each).startswith(fold(text))
    ]
    return exact[0] if exact else begun[0] if len(begun) == 1 else ""


def _are_options(asked: Question, texts: Sequence[str]) -> bool:
    if [fold(text) for text in texts] in ([each] for each in NO) and asked.most and not asked.least:
        return True
    enough = max(1, asked.least) <= len(texts) <= (asked.most or 1)
    words = Counter(_word(asked, text) for text in texts)
    return enough and not words - Counter(asked.words)


def _card_name(t: Table, text: str) -> str:
    split = (each.name for each in t.library.cards.values() if "//" in each.name)
    sides = {
        side.strip() for name in split for side in name.split("//") if fold(side) == fold(text)
    }
    names = sides or {each.name for each in t.library.readings(text, (), t.state.homemade)}
    return names.pop() if len(names) == 1 else t.read_card(text).name


def _reach_question(t: Table, d: Declaration) -> bool:
    """Pass until a question comes that this line answers, and say whether one came.

    If the known cards leave a question only one answer and the line gives another, that question is
    taken only when no other fits.
    """
    in_end_phase = queries.flow(t).step.startswith("end")

    def fits() -> bool:
        asked = queries.question(t)
        # Only a seat that is already ending its turn can mean the card for its arsenal.
        stray = asked is not None and asked.kind is QuestionKind.ARSENAL and not in_end_phase
        return not stray and is_answered_by(t, asked, d)

    def is_open() -> bool:
        asked = queries.question(t)
        return fits() and not (asked and card_choices.needs_other_cards(t, asked, d.objects))

    return passes.seek(t, is_open) or passes.seek(t, fits) or _in_end_phase(t, fits)


def _in_end_phase(t: Table, arrived: Callable[[], object]) -> bool:
    return implied(t) and passes.seek(t, arrived, into_end=True)


def _give_cards(t: Table, asked: Question, texts: Sequence[str], clause: str) -> None:
    """Answer a question with cards.

    One line can answer several like questions in a row, as for several intimidates.
    """

    def answer(some: Sequence[str]) -> None:
        cards = card_choices.read_cards(t, asked, some, clause)
        passes.declared(t, f"{asked.seat} chose for {asked.context.name}")
        priority.resume(t, asked, Reply(cards=cards))

    def asked_again() -> Question | None:
        again = queries.question(t)
        return again if again and (again.seat, again.pick) == (asked.seat, asked.pick) else None

    if asked.pick and 0 < asked.most < len(texts):
        restore = t.savepoint()
        answer(texts[: asked.most])
        if passes.seek(t, asked_again) and (again := asked_again()):
            _give_cards(t, again, texts[asked.most :], clause)
            return
        restore()
    answer(texts)


def _names_cards(d: Declaration) -> bool:
    return any(fold(each) not in ("yes", *ENDS, *NO) for each in d.objects)


def is_answered_by(t: Table, asked: Question | None, d: Declaration) -> bool:
    """Whether the line could be an answer to this question. If not, the question is passed over."""
    if asked is None:
        return False
    # Nobody chooses a card that comes off the top of a deck, so its owner can name it too.
    off_top = implied(t) and asked.pick is not None and asked.pick.how in ("top", "random")
    if asked.seat != d.actor and not (off_top and asked.owner == d.actor):
        return False
    word = fold(d.objects[0]) if len(d.objects) == 1 else ""
    names_cards = _names_cards(d)
    match asked.kind:
        case QuestionKind.MAY if _asks_how_much(asked):
            return word in NO or is_number(word)
        case QuestionKind.MAY:
            return word in ("yes", *NO) or (names_cards and _leads_to(asked, d.objects))
        case QuestionKind.ROLL:
            return is_number(word)
        case QuestionKind.WORD:
            return _are_options(asked, d.objects)
        case QuestionKind.NAME:
            return bool(word) and names_cards and not is_number(word)
        case QuestionKind.CARDS if word in ("nobody", *map(fold, t.seats)):
            return False  # It is for a later question, such as who won a clash.
        case QuestionKind.CARDS if not names_cards:
            return (asked.purpose == "opt" and word != "yes") or (word in NO and not asked.least)
        case QuestionKind.ARSENAL:
            return names_cards or word in NO
        case QuestionKind.TARGET if word in NO:
            return not asked.least
        case QuestionKind.TARGET if card_choices.has_an_obvious_target(t, asked):
            return all(_is_a_target(t, asked, text) for text in d.objects)
        case QuestionKind.CARDS | QuestionKind.TARGET | QuestionKind.ORDER | QuestionKind.BOTTOM:
            return names_cards
    return False


def _is_a_target(t: Table, asked: Question, text: str) -> bool:
    if card_choices.find_target(t, asked.things, text):
        return True
    restore = t.savepoint()
    found = card_choices.unstated_target(t, asked, text)
    restore()
    return bool(found)


def _asks_how_much(asked: Question) -> bool:
    return asked.pick is None and asked.most > 0


def _leads_to(asked: Question, texts: Sequence[str]) -> bool:
    """Whether accepting the offer goes straight on to a choice that the texts could make."""
    offer = asked.todo[0]
    if asked.pick or not isinstance(offer, v.May):
        return bool(asked.pick)
    lead = offer.effects[0]
    if isinstance(lead, v.Either):
        places = (str(place) for place in range(1, len(lead.words) + 1))
        if fold(texts[0]) in (*map(fold, lead.words), *places):
            return True
    return bool(targets.every(lead)) or (isinstance(lead, v.Pick) and not is_number(texts[0]))


def offering(t: Table, asked: Question | None, seat: str) -> list[str]:
    """The cards by which `use` can accept the question, if it is an offer to that seat."""
    if asked is None or (asked.kind, asked.seat) != (QuestionKind.MAY, seat):
        return []
    bearer = queries.card(t, asked.context.source)
    return [asked.offer, *([bearer.key] if bearer and asked.offer == asked.context.name else ())]


def accept(t: Table, d: Declaration, card: Card, has_use: bool) -> bool:
    """Take the card's next optional effect, if one comes before its activation would."""
    if _accept(t, d, card, has_use):
        return True
    # The offer may have been left out for want of a token or equipment that nobody had set.
    for text in (each for clause in _NAMING_A_PERMANENT for each in d.clause(clause)):
        read = t.library.readings(text, (), t.state.homemade)
        if len(read) == 1 and card_names.assume_if(
            t, (d.actor,), read[0], lambda _: _accept(t, d, card, has_use)
        ):
            return True
    return False


def _accept(t: Table, d: Declaration, card: Card, has_use: bool) -> bool:
    def offered() -> bool:
        return card.key in offering(t, queries.question(t), d.actor)

    if has_use and d.has("respond") and not offered():
        return False  # A response goes on the stack, before any offer that resolving would make.
    restore = t.savepoint()
    came = passes.seek(t, lambda: offered() or (has_use and passes.settled(t)), in_rounds=True)
    if not (came or has_use):
        _in_end_phase(t, offered)
    asked = queries.question(t)
    if asked is None or not offered():
        # Unless the offer may yet be found, it is activated, and the stack resolves for that too.
        if not has_use or card.holes or any(map(d.has, _NAMING_A_PERMANENT)):
            restore()
        return False
    clause = next(
        (each for each in (*costs.CARD_CLAUSES, "target", "mode", "pay") if d.has(each)), ""
    )
    _decide(t, d, asked, True, d.clause(clause), clause)
    return True


def _decide(
    t: Table, d: Declaration, asked: Question, yes: bool, texts: Sequence[str], clause: str = ""
) -> None:
    """Accept or decline. The line may also make the choice that accepting leads to."""
    if not yes:
        passes.declared(t, f"{d.actor} declined the effect of {asked.offer}")
        priority.resume(t, asked, Reply())
        return
    unmet = asked.pick and not asked.most and not picks.is_of_arena(asked.pick)
    if asked.barred or unmet:
        t.refuse(f"{d.actor} has no card that {asked.offer} can take.", "CR 1.8.3b")
    paid = asked.pay
    cards: tuple[ObjectId, ...] = ()
    if _asks_how_much(asked):
        if len(texts) != 1:
            raise UnreadableError(f"Say how much is paid for {asked.offer}, as in `; pay 2`.")
        paid, texts = number(texts[0], "The payment", asked.most), ()
        t.line.say(clause, str(paid))
    elif asked.pick and texts:
        cards, texts = card_choices.read_cards(t, asked, texts, clause), ()
    costs.pay_points(t, d, asked.offer, [Part(paid, "printed")])
    passes.declared(t, f"{d.actor} used {asked.offer}", "CR 1.8.3")
    priority.resume(t, asked, Reply(yes=True, number=paid, cards=cards))
    _follow_up(t, asked, texts, clause)


def _follow_up(t: Table, accepted: Question, texts: Sequence[str], clause: str) -> None:
    def following() -> Question | None:
        asked = queries.question(t)
        if (
            not asked
            or asked.seat != accepted.seat
            or asked.kind not in (QuestionKind.CARDS, QuestionKind.TARGET, QuestionKind.WORD)
        ):
            return None
        # A prevention is offered in the middle of another card's effect.
        same = asked.context.source == accepted.context.source
        return asked if same or asked.context.name == accepted.offer else None

    asked = following()
    if asked and asked.kind is QuestionKind.WORD and clause in asked.words:
        priority.resume(t, asked, Reply(word=clause))  # "Discard a card or destroy an item"
        if not texts:
            t.line.say(clause)
        asked = following()
    if texts and asked:
        _answer(t, asked, texts, clause)
    elif texts and not _leads_to(accepted, texts):
        raise UnreadableError(f"{accepted.offer} asks for no card here.")
    elif texts:
        t.line.say(clause, *texts)  # There was only one to take.


def _has_replacements(t: Table) -> bool:
    return not ability_index.of(t).given.isdisjoint(((v.Prevention, ""), (v.Replacement, "")))


def order(t: Table, d: Declaration) -> None:
    if not d.objects:
        raise UnreadableError("`order` takes cards: the first named resolves first.")
    seat, asked = d.actor, queries.question(t)
    is_asked = asked is not None and (asked.kind, asked.seat) == (QuestionKind.ORDER, seat)
    if t.setup.dealt and not (is_asked or _has_replacements(t)):
        t.refuse(f"{seat} has no triggers to order now.", "CR 6.6.6b")
    sources = (each.source for each in queries.in_force(t) if each.seat == seat)
    known = [*card_names.at_work(t, seat), *filter(None, map(t.state.definitions.get, sources))]
    keys = tuple(card_names.read_in_play(t, text, known).key for text in d.objects)
    t.line.say(OBJECTS, *keys)
    passes.declared(t, f"{seat} gave an order for their triggers", "CR 6.6.6b")
    t.drop(*(each for each in t.all(Ordering) if each.seat == seat))
    t.put(Ordering(seat, keys))
    if asked and is_asked:
        priority.resume(t, asked, Reply())
        t.drop(*(each for each in t.all(Ordering) if each.seat == seat))
    elif queries.stack(t):
        stack.follow_ordering(t)
