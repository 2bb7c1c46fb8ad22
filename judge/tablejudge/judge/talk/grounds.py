"""The last check on a reading. It looks at the words and the lines, and not at the phrases.

A term is a verb of the notation or a clause's name. A game's grammar may have two rules for each:

    _says_TERM    the words that are grounds for it. With none of them said, it is a guess.
    _needs_TERM   the words that call for it. If no line has it, they were not recorded.
"""

import re
from collections.abc import Iterable, Iterator, Sequence

from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.kernel.text import listing
from tablejudge.judge.talk.accounting import MAY_MATTER, Echoes
from tablejudge.judge.talk.breath import forms
from tablejudge.judge.talk.grammar import Phrase
from tablejudge.judge.talk.hearing import Hearing
from tablejudge.judge.talk.parsing import Omission
from tablejudge.judge.talk.remarks import may_be_a_play
from tablejudge.judge.talk.scene import Scene

_REACH = 4
"""How many words before a verb a "not" can stand."""
_LISTING = frozenset(("and", "plus"))


class Grounds:
    def __init__(
        self,
        hearing: Hearing,
        phrases: Sequence[Phrase],
        omissions: Sequence[Omission],
        echoes: Echoes,
    ) -> None:
        self._phrases, self._omissions, self._echoes = phrases, omissions, echoes
        self._hearing, self._grammar = hearing, hearing.grammar
        self._words = [{each.text, *forms(self._grammar, each.text)} for each in hearing.words]
        self._cards: list[Phrase] = []
        named = (e for each in phrases for e in each.all("named") if e.one("class"))
        self._described = [each.one("CARD") for each in named]
        self._told: list[int] = []
        """The places of the words that were read as telling of a play."""
        for phrase in (each for each in phrases if each.kind not in ("filler", "left out")):
            is_asked = bool(phrase.parts) and phrase.parts[0].kind.startswith("ask")
            for leaf in () if is_asked else (each for each in phrase.walk() if each.typed):
                self._words[leaf.start].add(leaf.value)
                self._cards += [leaf] * (leaf.kind == "CARD")
                self._told += [leaf.start] * (leaf.kind == "word")

    def checked(self, scene: Scene, suspicions: Iterable[str]) -> Scene:
        for line in scene.lines:
            for term, objects in _terms(line):
                scene = self._for_term(scene, line, term, objects)
        scene = self._for_names(self._for_verbs(scene))
        remarks = (
            e for e in self._omissions if may_be_a_play(self._hearing, self._phrases, e, scene)
        )
        doubts = (
            *(MAY_MATTER.format(e.words) for e in remarks),
            *self._figures(scene),
            *_losses(scene),
            *suspicions,
        )
        return scene.doubting(doubts[0]) if doubts and not scene.doubts else scene

    def _figures(self, scene: Scene) -> Iterator[str]:
        """A number that is said in passing, as in "link three", must agree with the record."""
        for each in (e for phrase in self._phrases for e in phrase.all("figure")):
            if str(each.number) not in self._echoes(scene):
                yield f"Nothing in the record agrees with {each.quoted}."

    def _for_term(
        self, scene: Scene, line: Declaration, term: str, objects: Sequence[str]
    ) -> Scene:
        grounds = self._grammar.rules_like("_says_").get(term)
        if not grounds or any(term in each for each in scene.notes):
            return scene
        if all(map(grounds.isdisjoint, self._words)):
            is_clause = line.has(term)
            lead, shown = (term, objects) if is_clause else (line.verb, line.objects)
            text = f"{line.actor * (not is_clause)} {lead} {' + '.join(shown)}".strip()
            if term in self._grammar.words_of("_never_assumed"):
                return scene.doubting(f"No word says `{term}`.")
            return scene.guessing(f"No word says `{term}`, so `{text}` is assumed.")
        names = {each.partition(" (")[0] for each in objects}
        said = [each for each in self._cards if any(e.name in names for e in each.matches)]
        for card in said if len(said) <= len(objects) else ():
            near = {word for at in self._clause(card) for word in self._words[at]}
            # A list goes on with "and", and "my boots, the Whisperers" are one card.
            is_listed = "then" not in near and not _LISTING.isdisjoint(near)
            if grounds.isdisjoint(near) and not (is_listed or card in self._described):
                name = next(each.name for each in card.matches if each.name in names)
                unsaid = f"No word beside {name} says `{term}`"
                if line.has(term):  # A card that is taken for a cost is most often a play.
                    return scene.doubting(f"{unsaid}.")
                scene = scene.placing(f"{unsaid}, so that is assumed.")
        return scene

    def _clause(self, card: Phrase) -> range:
        words = self._hearing.words
        start = next((at for at in range(card.start, 0, -1) if words[at].pause), 0)
        end = next((at for at in range(card.end, len(words)) if words[at].pause), len(words))
        return range(start, end)

    def _for_verbs(self, scene: Scene) -> Scene:
        has = {term for line in scene.lines for term, _ in _terms(line)}
        has -= {"pitch"} if scene.unpaid else set()
        quoted = " ".join(re.findall(r'"[^"]*"', " ".join(scene.notes)))
        needs = self._grammar.rules_like("_needs_")
        for at in self._told if scene.lines else ():
            terms = [term for term, words in needs.items() if not words.isdisjoint(self._words[at])]
            word = self._hearing.typed(at, at + 1)
            if terms and has.isdisjoint(terms) and word not in quoted and not self._is_denied(at):
                missing = f'"{word}" has no `{terms[0]}` in these lines.'
                is_loose = self._hearing.is_in("_figurative", at)
                scene = scene.guessing(missing) if is_loose else scene.doubting(missing)
        return scene

    def _for_names(self, scene: Scene) -> Scene:
        """A card's whole name, with its capitals, must not pass for the words of a phrase."""
        hearing = self._hearing
        for span in (
            e
            for at in self._told
            if at in hearing.named
            for e in hearing.lattice[at].get("CARD", ())
        ):
            name = span.phrases[0]
            if name.end - name.start > 1 and hearing.is_capitalised(name.end - 1):
                scene = scene.placing(f"{name.quoted} was not taken to be the card.")
        return scene

    def _is_denied(self, at: int) -> bool:
        near = self._words[max(0, at - _REACH) : at + 2]
        return not all(map(self._grammar.words_of("_denying").isdisjoint, near))


def _losses(scene: Scene) -> Iterator[str]:
    """A `set` gives a whole zone, but to speak of some cards says nothing of the others."""
    while before := scene.before:
        line = scene.lines[-1]
        seat, zone, *_ = (*" ".join(line.objects).split(), "", "")
        if (
            line.verb == "set"
            and seat in scene.t.seats
            and any(zone == e.name for e in scene.t.sheet.zones)
        ):
            old, new = (
                {e.t.thing(each).card for each in e.t.zone(seat, zone)} for e in (before, scene)
            )
            if lost := sorted(filter(None, old - new)):
                yield f"That takes {listing(lost)} out of {seat}'s {zone}."
        scene = before


def _terms(line: Declaration) -> Iterator[tuple[str, Sequence[str]]]:
    yield line.verb, line.objects
    yield from ((each.name, each.objects) for each in line.clauses)
    if line.verb in ("set", "see") and line.objects:  # What it states is a term too, as `life` is.
        yield from ((each, ()) for each in line.objects[0].split()[1:2])
