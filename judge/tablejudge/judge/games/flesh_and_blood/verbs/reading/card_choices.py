"""Reading the cards or targets that answer a question, and what is assumed if none are given."""

from collections import Counter
from collections.abc import Sequence

from tablejudge.judge.kernel import knowledge
from tablejudge.judge.kernel.declaration import UNNAMED, is_number, number
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.facts import EVERYONE, Audience, Definition
from tablejudge.judge.kernel.ids import NO_OBJECT, ObjectId
from tablejudge.judge.kernel.names import fold
from tablejudge.judge.kernel.position import MAX_CARDS
from tablejudge.judge.kernel.table import Table
from tablejudge.judge.kernel.text import counted

from ... import abilities as v
from ...cards.card import card_of
from ...effects import picks, targets
from ...model import defaults, queries
from ...model.instructions import DeclareTarget, Question, QuestionKind, Reply
from ...model.records import Context
from ...objects import amounts, filters
from . import card_names

NO = ("no", "none", "nothing")
ENDS = ("top", "bottom")


def must_answer(t: Table, asked: Question) -> None:
    t.refuse(f"{asked.seat} must first choose {asked.text}.", "CR 1.8.6")


def assume_declined(t: Table, asked: Question, did: str, do: str, line: str) -> None:
    """List among the defaults what a seat `did` by saying nothing, and ask if it chose to `do`."""
    seat, subject = asked.seat, f"entry {t.entry}: {asked.seat} {did}"
    text = f"{seat} {did} in entry {t.entry}"
    correction = f"judge insert {t.entry}: {seat} {line}"
    defaults.assume(t, subject, text, f"Did {seat} {do}?", correction)


def _is_public(t: Table, things: Sequence[ObjectId]) -> bool:
    return all(t.thing(each).audience == EVERYONE for each in things)


def _audience(t: Table, asked: Question, pick: v.Pick) -> Audience:
    zones = pick.group.zones
    hidden = "pool" in zones or any(
        each in ("hand", "deck", "arsenal", "inventory") for each in zones
    )
    return (asked.seat,) if hidden or not _is_public(t, asked.things) else EVERYONE


# Cards


def read_cards(
    t: Table, asked: Question, texts: Sequence[str], clause: str
) -> tuple[ObjectId, ...]:
    pick = asked.pick
    assert pick
    if asked.purpose == "opt" and texts and all(fold(each) in ENDS for each in texts):
        return _by_ends(t, asked, [fold(each) for each in texts], clause)
    if len(texts) == 1 and fold(texts[0]) in NO:
        texts = []
    elif len(texts) == 1 and is_number(texts[0]):
        texts = [UNNAMED] * number(texts[0], "The number of cards", MAX_CARDS)
    if not texts:
        t.line.say(clause, "none")
    seen = [t.state.definitions[key] for key in asked.cards]
    chosen: tuple[ObjectId, ...] = ()
    for text in texts:
        name, copy = card_names.split_copy(text)
        definition = None if text == UNNAMED else card_names.read_among(t, name, asked.things, seen)
        told = card_names.with_copy(definition.key, copy) if definition else UNNAMED
        t.line.confide(clause, told, _audience(t, asked, pick))
        chosen += (one_card(t, asked, definition, chosen, copy),)
    most = max(asked.most, len(chosen) == 1) if picks.is_of_arena(pick) else asked.most
    if not asked.least <= len(chosen) <= most:
        due = counted(most if len(chosen) > most else asked.least, "card")
        t.illegal(f"{asked.context.name} takes {due} here, not {len(chosen)}.", "CR 1.8.6")
    elif not picks.meets_needs(t, chosen, pick, asked.context):
        t.illegal(f"Those are not the cards that {asked.context.name} takes.", "CR 1.8.6")
    return chosen


def _by_ends(t: Table, asked: Question, ends: list[str], clause: str) -> tuple[ObjectId, ...]:
    """The cards that go to the bottom, given one word for all or one for each from the top down."""
    if len(ends) not in (1, len(asked.things)):
        raise UnreadableError(f"Say `top` or `bottom` once, or {len(asked.things)} times.")
    for each in ends:
        t.line.confide(clause, each, (asked.seat,))
    places = zip(asked.things, ends * len(asked.things), strict=False)
    return tuple(thing for thing, end in places if end == "bottom")


def one_card(
    t: Table,
    asked: Question,
    definition: Definition | None,
    chosen: Sequence[ObjectId],
    copy: int = 0,
    wrong: tuple[str, str] | None = None,
) -> ObjectId:
    """The card on offer that a name means. Any other is recorded as it happened, and flagged."""
    pick, context = asked.pick, asked.context
    assert pick
    rest = [each for each in asked.things if each not in chosen]
    if definition is None:
        return _one_unnamed(t, asked, pick, rest, chosen)
    if pick.how == "top":
        rest = rest[:1]
    seen = pick.how == "search" or "pool" in pick.group.zones
    if not (seen or definition.key in asked.cards):
        # The whole zone, because which of its cards are on offer can be a secret too.
        whole = [e for zone in pick.group.zones for e in t.zone(asked.owner or asked.seat, zone)]
        knowledge.refuse_guess(t, rest if pick.how == "top" else (*rest, *whole))
    rest = card_names.copies(t, rest, definition.key, copy) if copy else rest
    of_kind = filters.fits(card_of(definition), filters.fixed(t, pick.group.kind, context))
    named = [each for each in rest if t.thing(each).card == definition.key]
    find = knowledge.find_seen if seen else knowledge.find
    found = named[0] if named else find(t, rest, definition) if of_kind else None
    wrong = wrong or (f"That is not a card that {context.name} can take.", "CR 1.8.6")
    if found is not None:
        if card_of(definition).colours and picks.fits(t, found, pick, context) is None:
            amounts.depends_on_unknown(t, context.name)
        if pick.group.kind.where and picks.fits(t, found, pick, context) is False:
            t.illegal(*wrong)  # Its printed face could not show that.
        return found
    zone, owner = next(iter(pick.group.zones), "arena"), asked.owner or asked.seat
    if zone in ("pool", "links", "stack", "chain", "under"):
        t.refuse(*wrong)
    if zone == "inventory":
        thing = card_names.from_inventory(t, owner, definition)
    elif zone == "arena":
        # Whether the record would assume it can turn on a hidden card that this line has banished.
        unrecorded = not card_names.copies(t, t.zone(owner, "arena"), definition.key)
        if t.own_seat and unrecorded and card_of(definition).is_deck_card:
            t.refuse(*wrong)
        there = [each for each in card_names.in_arena(t, owner, definition) if each not in chosen]
        if not there:
            t.refuse(*wrong)
        thing = there[0]
    else:
        others = [each for each in t.zone(owner, zone) if each not in chosen]
        besides = (*chosen, *(others[1:] if pick.how == "top" else ()))
        thing = knowledge.take(t, owner, zone, definition, besides=besides)
    if (fits := picks.fits(t, thing, pick, context)) is None and card_of(definition).colours:
        amounts.depends_on_unknown(t, context.name)
    elif not fits:
        t.illegal(*wrong)
    return thing


def _one_unnamed(
    t: Table, asked: Question, pick: v.Pick, rest: list[ObjectId], chosen: Sequence[ObjectId]
) -> ObjectId:
    blind = [each for each in rest if asked.seat not in (*t.thing(each).audience, "")]
    blind = [each for each in blind if not _is_public(t, [each]) and t.zone_of(each) != "deck"]
    if t.setup.dealt:
        if blind and "pool" not in pick.group.zones:
            return blind[0]
        raise UnreadableError("In a dealt match, name the cards that you choose.")
    zone = next(iter(pick.group.zones), "arena")
    if rest:
        thing = picks.unnamed(t, blind or rest, pick, 1)[0]
    elif zone in ("pool", "arena", "links", "stack", "chain", "under", "inventory"):
        t.refuse(f"{asked.context.name} has no further card to take.", "CR 1.8.6")
    else:
        thing = knowledge.take(t, asked.owner or asked.seat, zone, None, besides=chosen)
    if pick.how != "search" and picks.fits(t, thing, pick, asked.context) is None:
        amounts.depends_on_unknown(t, asked.context.name)
    return thing


def needs_other_cards(t: Table, asked: Question, texts: Sequence[str]) -> bool:
    """Whether the known cards leave one answer only, and the line gives another."""
    if asked.kind is not QuestionKind.CARDS or asked.pick is None or not asked.least:
        return False
    known = [each for thing in asked.things if (each := t.definition(thing))]
    if not asked.least == len(asked.things) == len(known):
        return False
    read = [t.library.readings(text, known, t.state.homemade) for text in texts]
    if picks.is_of_arena(asked.pick):  # The line may name equipment that the record has not met.
        kind = filters.fixed(t, asked.pick.group.kind, asked.context)
        cards = [card_of(each) for found in read for each in found]
        return bool(cards) and not any(e.is_equipped or filters.fits(e, kind) for e in cards)
    given, there = [each[0].key for each in read if each], [each.key for each in known]
    # Cards come off a deck in their order, so another order is for putting them back.
    return given != there if asked.pick.how == "top" else Counter(given) != Counter(there)


def assumed_cards(t: Table, asked: Question, unreported: bool) -> Reply:
    pick, context = asked.pick, asked.context
    assert pick
    if asked.purpose:
        if t.setup.dealt:
            must_answer(t, asked)
        t.aside(f"nobody gave {asked.text}")
        return Reply(unsure=asked.things)
    for key in context.hints if picks.is_of_arena(pick) else ():
        card = queries.named(t, key)
        if card.is_equipped and filters.fits(card, filters.fixed(t, pick.group.kind, context)):
            card_names.in_arena(t, asked.owner or asked.seat, t.state.definitions[key])
    offered = picks.candidates(t, pick, context) if not pick.group.zones else list(asked.things)
    public = _is_public(t, offered)
    if public and (hinted := _hinted(t, offered, context.hints)):
        return Reply(cards=tuple(hinted[: max(asked.most, 1)]))
    if not t.setup.dealt and (source := _attack_to_prevent(t, asked, offered)):
        t.unverified(
            f"Nobody said whose damage {context.name} prevents, so {t.name(source)} was taken."
        )
        return Reply(cards=(source,))
    # A search is taken to have found what it was made for.
    count = min(asked.most, 1) if pick.how == "search" and pick.least else asked.least
    open_choice = count < len(offered) and len({t.thing(each).card for each in offered}) > 1
    if t.setup.dealt and count and (open_choice or not public):
        must_answer(t, asked)
    # A seat that passes has said that it takes none of what it need not take.
    optional = unreported and not count and asked.most and offered and pick.how == "choose"
    if public and ((count and open_choice) or optional):
        t.unverified(f"Nobody said which {asked.text}, so none was taken. Insert a `choose` line.")
        return Reply()
    picked = offered[:count] if public else picks.unnamed(t, offered, pick, count)
    if unreported and not picked and (offered or picks.is_of_arena(pick)):
        what = f"card for {context.name}"
        assume_declined(t, asked, f"took no {what}", f"take a {what}", "choose CARDS")
    if picked and not public:
        t.aside(f"nobody named {asked.text}")
    if pick.how != "search" and None in (picks.fits(t, each, pick, context) for each in picked):
        amounts.depends_on_unknown(t, context.name)
    return Reply(cards=tuple(picked))


def _attack_to_prevent(t: Table, asked: Question, offered: list[ObjectId]) -> ObjectId:
    """For "a source of your choice", the attack that the seat is facing, if there is one."""
    link = queries.active_link(t)
    effects = tuple(each for each in asked.todo[1:2] if isinstance(each, v.Apply))
    sources = (each.source for each in v.within(effects, v.Prevention))
    if link and link.seat != asked.seat and any(e and e.like == "picked" for e in sources):
        return link.card if link.card in offered else NO_OBJECT
    return NO_OBJECT


def _hinted(t: Table, offered: list[ObjectId], hints: tuple[str, ...]) -> list[ObjectId]:
    found: list[ObjectId] = []
    for key in hints:
        found += [each for each in offered if t.thing(each).card == key and each not in found][:1]
    return found


# Targets


def target_names(t: Table, things: Sequence[ObjectId]) -> list[str]:
    """What a line calls each of them, with `@2` for a second of one name."""
    names = [targets.called(t, each) for each in things]
    copies = (names[:n].count(name) for n, name in enumerate(names))
    return [card_names.with_copy(e, n and n + 1) for e, n in zip(names, copies, strict=True)]


def find_target(t: Table, things: Sequence[ObjectId], text: str) -> ObjectId | None:
    name, copy = card_names.split_copy(text)
    alike = [each for each in things if fold(targets.called(t, each)) == fold(name)]
    if not alike and name != UNNAMED and not is_number(name):
        cards = {each: t.thing(targets.card_behind(t, each)).card for each in things}
        known = [t.state.definitions[key] for key in cards.values() if key]
        read = t.library.readings(name, known, t.state.homemade)
        alike = [each for each, key in cards.items() if len(read) == 1 and key == read[0].key]
    return next(iter(alike[max(0, copy - 1) :]), None)


def unstated_target(t: Table, asked: Question, text: str) -> ObjectId:
    """Assume a weapon, equipment or token that the record lacks, if it is a legal target. Or 0."""
    aim, read = asked.todo[0], t.library.readings(text, (), t.state.homemade)
    if len(read) != 1 or not isinstance(aim, DeclareTarget):
        return NO_OBJECT
    return assume_target(t, aim, read[0], asked.context)


def assume_target(
    t: Table, aim: DeclareTarget, definition: Definition, context: Context
) -> ObjectId:
    """Take a named target to have been in play. One that is helped is first taken as one's own."""
    others = queries.in_reach(t, context.seat)
    seats = (context.seat, *others) if aim.own else (*others, context.seat)
    return card_names.assume_if(
        t, seats, definition, lambda thing: thing in targets.legal(t, aim.target, context)
    )


def read_targets(
    t: Table, asked: Question, texts: Sequence[str], clause: str
) -> tuple[ObjectId, ...]:
    if not asked.least and [fold(each) for each in texts] in ([each] for each in NO):
        t.line.say(clause, "none")
        return ()
    if len(texts) > asked.most:
        raise UnreadableError(f"{asked.context.name} takes {counted(asked.most, 'target')}.")
    names, chosen = dict(zip(asked.things, target_names(t, asked.things), strict=True)), []
    for text in texts:
        found = find_target(t, asked.things, text)
        if found is None and (found := unstated_target(t, asked, text) or None):
            names[found] = t.name(found)
        if found is None or found in chosen:
            name = text if is_number(text) or fold(text) in map(fold, t.seats) else ""
            name = name or t.read_card(card_names.split_copy(text)[0]).key
            t.refuse(f"{name} is not a legal target for {asked.context.name}.", "CR 1.8.5")
        t.line.say(clause, names[found])
        chosen.append(found)
    return tuple(chosen)


def _likely_targets(t: Table, asked: Question) -> tuple[ObjectId, ...]:
    """The likely answers. A choice of heroes that is not a target has no likelier answer."""
    aim = asked.todo[0]
    return (
        targets.sensible(t, aim, asked.context) if isinstance(aim, DeclareTarget) else asked.things
    )


def assumed_target(t: Table, asked: Question, unreported: bool) -> Reply:
    likely = _likely_targets(t, asked)
    if unreported and likely and not asked.least:
        t.unverified(f"Nobody gave {asked.text}, so none was taken. Insert a `choose` line.")
    elif unreported and not likely:
        what = f"target for {asked.context.name}"
        assume_declined(t, asked, f"had no {what}", f"have a {what}", "choose CARDS")
    elif not asked.least:
        t.aside(f"{asked.context.name} had no target")
    elif len(likely) > 1:
        t.unverified(f"Nobody gave {asked.text}, so the first was taken. Insert a `choose` line.")
    return Reply(cards=(likely * asked.least if len(likely) == 1 else likely)[: asked.least])


def has_an_obvious_target(t: Table, asked: Question) -> bool:
    """Whether a table's question has one likely target, and is asked only to allow another."""
    return not t.setup.dealt and asked.least > 0 and len(_likely_targets(t, asked)) < 2
