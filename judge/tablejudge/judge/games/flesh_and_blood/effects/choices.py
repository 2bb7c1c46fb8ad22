"""Optional effects, modes and chosen words (CR 1.8.3, 1.7.5, 1.8.6)."""

from msgspec.structs import replace

from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import listing

from .. import abilities as v
from ..model.instructions import Ask, Question, QuestionKind, Reply, Result
from ..model.records import Context
from ..objects import amounts, references, text_reads
from . import picks, targets

ANY_AMOUNT = 99


def skipped(effects: v.Effects, context: Context) -> Context:
    """What was not done picked nothing, so that a later "it" is nothing too."""
    picks_some = any(v.within(effects, v.Pick)) or any(v.within(effects, v.Create))
    for target in targets.every(effects):
        if not targets.is_declared(target, context):
            context = targets.declared(context, target, ())
    return replace(context, did=False, picked=() if picks_some else context.picked)


# Optional effects


def _declined(effect: v.May, context: Context) -> Context:
    slots = {each.slot for each in targets.every(effect.effects[:1])}
    kept = tuple(each for each in context.targets if each[0] not in slots)
    return skipped(effect.effects, replace(context, targets=kept, that=0))


def may(t: Table, effect: v.May, context: Context, reply: Reply | None) -> Result:
    first = effect.effects[0]
    if reply is None:
        if _is_on_offer(t, effect, context):
            raise Ask(_offer(t, effect, context))
        if hole := text_reads.offer_in_doubt(t, effect, context):
            return context, [replace(effect, effects=(hole,))]
        return _declined(effect, context), []
    if not reply.yes or not amounts.holds(t, effect.only_if, context):
        return _declined(effect, context), []
    context = replace(context, did=True)
    text_reads.accepted(t, effect, context)
    if isinstance(first, v.Pay):
        return replace(context, that=reply.number), list(effect.effects)
    if isinstance(first, v.Pick) and reply.cards:
        return picks.picked(t, first, reply.cards, context), list(effect.effects[1:])
    return context, list(effect.effects)


def _is_on_offer(t: Table, effect: v.May, context: Context) -> bool:
    for target in targets.every(effect.effects[:1]):
        declared = targets.is_declared(target, context)
        if not (references.present if declared else targets.legal)(t, target, context):
            return False
    if effect.only_if and not t.setup.dealt and amounts.answer(t, effect.only_if, context) is False:
        return False
    return _awaits_a_target(effect, context) or picks.possible(t, effect.effects, context)


def _awaits_a_target(effect: v.May, context: Context) -> bool:
    """Whether the effect picks among the cards of a target that has yet to be declared."""
    first = effect.effects[0]
    return isinstance(first, v.Pick) and bool(targets.undeclared(first, context))


def _offer(t: Table, effect: v.May, context: Context) -> Question:
    first, text = effect.effects[0], f"whether to use the optional effect of {context.name}"
    asked = Question(context.doer, QuestionKind.MAY, text)
    if (
        isinstance(first, v.Pick)
        and first.how == "choose"
        and not picks.takes_heroes(first)
        and not _awaits_a_target(effect, context)
    ):
        asked = replace(
            picks.question(t, first, context, whole=True), kind=QuestionKind.MAY, text=text
        )
    elif isinstance(first, v.Pay) and first.value == "resources":
        most = ANY_AMOUNT if first.amount is None else amounts.amount(t, first.amount, context)
        open_amount = first.up_to or first.amount is None
        asked = replace(asked, most=most) if open_amount else replace(asked, pay=most)
    aimed = targets.every(effect.effects[:1])
    expected = bool(aimed) and all(targets.is_declared(each, context) for each in aimed)
    barred = bool(effect.only_if) and amounts.answer(t, effect.only_if or v.Did(), context) is False
    return replace(asked, offer=context.name, expected=expected, barred=barred)


# Options and words


def options(t: Table, effect: v.Either, context: Context, reply: Reply | None) -> v.Effects:
    """The effects of the options that are chosen, in the order printed (CR 1.7.5b)."""
    offered = dict(zip(effect.words, effect.options, strict=True))
    words = tuple(word for word, each in offered.items() if _is_open(t, effect, each, context))
    least, most = (amounts.amount(t, each, context) for each in (effect.least, effect.most))
    pool = words * effect.repeats
    least, most = min(least, len(pool)), min(most, len(pool))
    if reply is not None:
        chosen = reply.words or (reply.word,)
    elif least == len(pool) or not most:
        chosen = pool[:most]
    else:
        chosen = _ask(t, context, effect, pool, least, most)
    return tuple(e for word, each in offered.items() for e in each * chosen.count(word))


def _is_open(t: Table, effect: v.Either, option: v.Effects, context: Context) -> bool:
    """A mode needs only its targets, since what it does may fail (CR 6.6.6a)."""
    if not effect.modal:
        return picks.possible(t, option, context)
    return all(targets.can_be_declared(t, each, context) for each in targets.required(option))


def word(t: Table, effect: v.Choose, context: Context, reply: Reply | None) -> Context:
    if effect.number:
        if reply is None:
            text = f"a number for {context.name}"
            raise Ask(Question(context.doer, QuestionKind.ROLL, text, least=1, most=ANY_AMOUNT))
        return replace(context, that=reply.number)
    words = tuple(each for each in effect.words if not context.number(f"chose {each}"))
    (chosen,) = (reply.word,) if reply else _ask(t, context, effect, words, 1, 1)
    context = context.having(f"chose {chosen}", 1) if effect.fresh else context
    return replace(context, named=chosen or v.UNTOLD)


def _ask(
    t: Table,
    context: Context,
    effect: v.Either | v.Choose,
    words: tuple[str, ...],
    least: int,
    most: int,
) -> tuple[str, ...]:
    if effect.random and t.setup.dealt:
        return tuple(words[n] for n in t.chance(f"random for {context.name}", len(words), most))
    some = "" if least == most == 1 else f"{most} of " if least == most else f"up to {most} of "
    text = f"{some}{listing(tuple(dict.fromkeys(words)))} for {context.name}"
    asked = Question(context.doer, QuestionKind.WORD, text, words=words, least=least, most=most)
    raise Ask(replace(asked, doubtful=True, printed=effect.words))
