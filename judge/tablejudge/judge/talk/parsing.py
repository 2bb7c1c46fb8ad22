"""The cheapest ways to cover a breath with phrases, and what each of them leaves out."""

from collections.abc import Container, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from tablejudge.judge.talk.breath import ASKING, HELPING, LEAVING_OUT
from tablejudge.judge.talk.grammar import Lattice, Phrase, Span
from tablejudge.judge.talk.hearing import Hearing
from tablejudge.judge.talk.names import How
from tablejudge.judge.talk.words import FULL_STOP

_COST = {"filler": 0.6, "fallback": 1.35, "fragment": 1.6, "correction": 0.9, "left out": 0}
_HEDGE, _WEIGHTY, _ASIDE, _DENIAL = 5.0, 4.0, 2.2, 4.4
_RETELLING, _HOPELESS = 2.3, 5.0
_BEFORE_A_NAME = ("with", "and", "plus", "from")
_RETRACTING = ("no", "not", "nt", "never", "if", "unless", "back", "instead")
_CORRECTING = ("sorry", "wait", "oops", "meant", "nevermind", "mind", "undo", "wrong", "mistake")
_DENYING = ("no", "not", "never", "without")
_SUBJECTS = ("i", "he", "she", "they", "we")
_TAGS = ("yes", "right", "ok", "okay", "correct", "no")
_PURPOSE = ("to", "for", "so", "which")
_LONGEST_DENIAL, _MANY = 9, 12
_DESCRIBED = ("play", "subject", "CARD", "colour")
_ENDINGS = ("s", "ed", "ing", "ly")


_Way = tuple[float, tuple[Phrase, ...], tuple[int, ...]]
"""A cost, some phrases, and which of them say something. Ways that differ in fillers are one."""


Place = tuple[str, int, int]


def place(phrase: Phrase) -> Place:
    return phrase.kind, phrase.start, phrase.end


class Parse(NamedTuple):
    cost: float
    phrases: tuple[Phrase, ...] = ()

    @property
    def liberties(self) -> set[int]:
        """The places of the words that it leaves out, or takes for others."""
        leaves = (e for phrase in self.phrases for e in phrase.walk() if e.typed and not e.misheard)
        kept = {at for each in leaves for at in range(each.start, each.end)}
        return set(range(self.phrases[-1].end)) - kept


class Omission(NamedTuple):
    """A run of words that no phrase accounts for."""

    words: str
    weighty: frozenset[str]
    """The words in it that could change the record, unless the reading has them already."""
    places: range


def parses(
    hearing: Hearing, lattice: Lattice, most: int, *, loosely: bool, without: Container[Place] = ()
) -> list[Parse]:
    """Cheapest first. Fewer phrases cost less. `loosely` lets words be left out, at a price."""
    pauses = [each.pause for each in hearing.words]
    spans = [
        [e for e in found if e.end > at == e.phrases[0].first.start and _is_in_its_mood(hearing, e)]
        for at, found in enumerate(hearing.grammar.spans("_phrase", lattice))
    ]
    for start, end, cost in list(_omissions(hearing, spans)) if loosely else ():
        phrase = Phrase("left out", start, end, value="aside" * (cost in (_ASIDE, _DENIAL)))
        spans[start].append(Span(end, cost, (phrase,)))
    corrects = any(e.phrases[0].kind == "correction" for found in spans for e in found)
    ways: list[list[_Way]] = [[(0, (), ())], *([] for _ in spans)]
    for at, found in enumerate(spans):
        best = _cheapest(ways[at], most)
        for end, cost, (phrase,) in found if best else ():
            is_idle = phrase.kind == "fragment" and not corrects and len(spans) > 2
            if is_idle or (phrase.parts and place(phrase.parts[0]) in without):
                continue
            cost += _COST.get(phrase.kind, 1) + sum(pauses[at + 1 : end])
            gist = () if phrase.kind in ("filler", "left out") else (id(phrase),)
            may_open = not phrase.parts or phrase.parts[0].kind not in hearing.too_early
            ways[end] += [
                (so_far + cost, (*e, phrase), said + gist)
                for so_far, e, said in best
                if may_open or any(each.kind in ("play", "fallback") for each in e)
            ]
    return [Parse(cost, phrases) for cost, phrases, _ in _cheapest(ways[-1], most)]


def _is_in_its_mood(hearing: Hearing, span: Span) -> bool:
    """Words that ask are never read as a play that was made, nor a statement as a question."""
    phrase = span.phrases[0]
    if phrase.kind == "correction" and phrase.text() == "no" and hearing.after(phrase.start):
        return not hearing.is_in("_nouns", phrase.end)  # "No block" corrects nothing.
    if phrase.kind == "correction" and phrase.first.typed.casefold() in ("making", "makes", "made"):
        return False  # "Three more, making it eleven" corrects nothing either.
    asks = phrase.kind == "play" and phrase.parts[0].kind.startswith("ask")
    if hearing.questions.isdisjoint(range(phrase.start, phrase.end)):
        return not (asks and hearing.stem(phrase.start) in (*ASKING, *HELPING))
    return asks or phrase.kind == "filler" or phrase.one("request") is not None


def _cheapest(ways: list[_Way], most: int) -> list[_Way]:
    kept: dict[tuple[int, ...], _Way] = {}
    ways.sort(key=itemgetter(0))
    for each in ways:
        if len(kept) == most or each[0] > ways[0][0] + _HOPELESS:
            break
        kept.setdefault(each[2], each)
    return [*kept.values()]


def _omissions(hearing: Hearing, spans: list[list[Span]]) -> Iterator[tuple[int, int, float]]:
    for at in range(len(spans)):
        weight = _HEDGE if hearing.is_hedge(at) else _WEIGHTY
        yield at, at + 1, weight if at in hearing.weighty else LEAVING_OUT
    yield from ((each.start, each.stop, _ASIDE) for each in hearing.suppositions())
    yield from ((each.start, each.stop, _ASIDE) for each in _asking_leave(hearing))
    for clause in hearing.clauses():
        # "No blocks" is a play, whatever stands beside it.
        whole = [e for e in spans[clause.start] if e.end == clause.stop]
        whole += (e for at in clause if hearing.words[at].text == "no" for e in spans[at])
        if _is_denial(hearing, clause) and all(e.phrases[0].kind != "play" for e in whole):
            yield clause.start, clause.stop, _DENIAL
    yield from ((each.start, each.stop, _RETELLING) for each in _retellings(hearing))
    # A remark such as "not much that he can do" is left out whole, if it tells of no play.
    for clause in hearing.clauses():
        kinds = {e.phrases[0].kind for at in clause for e in spans[at] if _is_telling(e, clause)}
        if len(clause) > 1 and not kinds & {"play", "lead"} and _is_remark(hearing, clause):
            yield clause.start, clause.stop, _ASIDE


def _asking_leave(hearing: Hearing) -> Iterator[range]:
    """An opening such as "now I can react, yes?", which names nothing and is then acted on."""
    words = [each.text for each in hearing.words]
    if "?" in words[:-1]:
        opening = range(words.index("?") + 1)
        is_tagged = words[opening.stop - 2] in _TAGS and not {"can", "may"}.isdisjoint(words[:4])
        if is_tagged and not any(map(hearing.is_particular, opening)):
            yield opening


def _retellings(hearing: Hearing) -> Iterator[range]:
    """Runs such as "to make a Runechant", which have only what a card named before them says."""
    told: set[str] = set()
    texts = []
    for at, here in enumerate(hearing.lattice[:-1]):
        texts.append(frozenset(told))
        named = (
            e for kind in ("CARD", "SEAT") for span in here.get(kind, ()) for e in span.phrases
        )
        names = [e.name for each in named if len(each.matches) < _MANY for e in each.matches]
        for name in hearing.seats if hearing.is_in("_ability", at) else names:
            told |= hearing.text_of(name)
    for clause in hearing.clauses() if told else ():
        purposes = (at for at in clause[1:] if hearing.words[at].text in _PURPOSE)
        for start in (clause.start, *purposes):
            rest = range(start, clause.stop)
            stems = [hearing.stem(at) for at in rest if _may_be_news(hearing, at)]
            if len(rest) > 1 and stems and texts[start].issuperset(stems):
                yield rest


def _may_be_news(hearing: Hearing, at: int) -> bool:
    return at in hearing.weighty or hearing.is_name(at) or hearing.is_in("_nouns", at)


def _is_telling(span: Span, clause: range) -> bool:
    """Whether a phrase lies in a clause, and rests on no lower-case word being part of a name."""
    cards = span.phrases[0].all("CARD")
    vague = (e for e in cards if e.typed.islower() and e.matches[0].how >= How.PART)
    return span.end <= clause.stop and (not any(vague) or bool(span.phrases[0].one("colour")))


def _is_denial(hearing: Hearing, clause: range) -> bool:
    """Whether a clause only says that something did not happen, as "no attacks this turn" does."""
    words = [hearing.stem(at) for at in clause]
    opens = [n for n, word in enumerate(words[:4]) if word in _DENYING]
    if not opens or not opens[0] + 1 < len(words) <= _LONGEST_DENIAL or words[-1] in ("it", "that"):
        return False
    rest = zip(clause[opens[0] + 1 :], words[opens[0] + 1 :], strict=True)
    is_one = not any(
        hearing.is_particular(at) or word in _CORRECTING + _SUBJECTS for at, word in rest
    )
    return is_one and hearing.weighty.isdisjoint(clause[: opens[0]])


def _is_remark(hearing: Hearing, clause: range) -> bool:
    words = [hearing.words[at].text for at in clause]
    if not any(hearing.everyday[at] for at in clause):
        return False
    ending = words if len(words) < 4 else [e for e in words[-2:] if e != "back" or "take" in words]
    if any(each in _RETRACTING for each in ending) or any(each in _CORRECTING for each in words):
        return False
    return all(at not in hearing.weighty or hearing.is_hedge(at) for at in clause)


def left_out(hearing: Hearing, phrases: Sequence[Phrase]) -> Iterator[Omission]:
    said = [each for each in phrases if each.kind != "left out"]
    leaves = (e for phrase in said for e in phrase.walk() if e.typed and _is_read(hearing, e))
    used = {at for each in leaves for at in range(each.start, each.end)}
    asides = {at for e in phrases if e.value == "aside" for at in range(e.start, e.end)}
    # A word just before one of these is an adjective, an adverb or a player's name.
    openings = {e.start for each in said for e in each.walk() if e.kind in _DESCRIBED}
    plays = {each.start for each in said if each.kind == "play"}
    for is_used, places in groupby(range(len(hearing.words)), used.__contains__):
        run = list(places)
        if is_used or all(map(hearing.is_noise, run)):
            continue
        weighty = {hearing.stem(at) for at in run if at in hearing.weighty and at not in asides}
        # A number with no verb means little by itself, so the words beside it may say what it is.
        weighty.update(
            str(each.number)
            for each in said
            if each.kind == "fallback" and each.one("NUMBER") and not each.one("CARD")
            if (each.start == run[-1] + 1 and not hearing.is_last(run[-1]))
            or (each.end == run[0] and not hearing.is_last(each.end - 1))
        )
        words = hearing.typed(run[0], run[-1] + 1)
        if "about the" not in words:
            weighty.update(hearing.stem(at) for at in run if hearing.is_in("_telling", at))
        if not asides.issuperset(run):
            weighty.update(hearing.stem(at) for at in run if hearing.is_in("_bearing", at))
        # Without its subject, a play would be given to whoever's moment it is.
        is_subject = run[-1] + 1 in plays and hearing.before(run[-1] + 1) and not asides & {*run}
        if is_subject and any(not e.cost for e in hearing.lattice[run[-1]].get("SEAT", ())):
            weighty.add(words)
        if run[-1] + 1 not in openings and any(_may_be_a_name(hearing, at) for at in run):
            weighty.add(words)
        yield Omission(words, frozenset(weighty), range(run[0], run[-1] + 1))


def _is_read(hearing: Hearing, leaf: Phrase) -> bool:
    """A question takes in any word, but a strange one has not been understood for that."""
    is_strange = leaf.start in hearing.unknown and not hearing.everyday[leaf.start]
    return leaf.kind != "WORD" or leaf.misheard or not is_strange


def _may_be_a_name(hearing: Hearing, at: int) -> bool:
    """Whether an unknown word stands where a card's name would."""
    if not at or at not in hearing.unknown or hearing.everyday[at]:
        return False
    word, before = hearing.words[at], hearing.words[at - 1].text
    if hearing.typed(at, at + 1)[0].isupper() and word.pause < FULL_STOP:
        return True
    # After "and", a run of several words is a clause, and a word with a verb's ending is a verb.
    alone = hearing.is_last(at) or hearing.is_last(at + 1) or before == "with"
    follows = before in _BEFORE_A_NAME and alone and not word.pause
    return follows and not word.text.endswith(_ENDINGS)
