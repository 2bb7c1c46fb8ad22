"""The last check on a reading. It looks at the words and the lines, and not at the phrases.

A term is a verb of the notation or a clause's name. A game's grammar may have two rules for each:

    _says_TERM    the words that are grounds for it. With none of them said, it is a guess.
    _needs_TERM   the words that call for it. If no line has it, they were not recorded.
"""

import re
from collections.abc import Iterator, Sequence

from tablejudge.judge.kernel.declaration import Declaration
from tablejudge.judge.talk.breath import forms
from tablejudge.judge.talk.grammar import Phrase
from tablejudge.judge.talk.hearing import Hearing
from tablejudge.judge.talk.scene import Scene

_REACH = 4
"""How many words before a verb a "not" can stand."""
_LISTING = frozenset(("and", "plus"))


class Grounds:
    def __init__(self, hearing: Hearing, phrases: Sequence[Phrase]) -> None:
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

    def checked(self, scene: Scene) -> Scene:
        for line in scene.lines:
            for term, objects in _terms(line):
                scene = self._for_term(scene, line, term, objects)
        return self._for_names(self._for_verbs(scene))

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
            return scene.guessing(f"No word says `{term}`, so `{text}` is assumed.")
        names = {each.partition(" (")[0] for each in objects}
        said = [each for each in self._cards if any(e.name in names for e in each.matches)]
        for card in said if len(said) <= len(objects) else ():
            near = {word for at in self._clause(card) for word in self._words[at]}
            # A list goes on with "and", and "my boots, the Whisperers" are one card.
            is_listed = "then" not in near and not _LISTING.isdisjoint(near)
            if grounds.isdisjoint(near) and not (is_listed or card in self._described):
                name = next(each.name for each in card.matches if each.name in names)
                scene = scene.placing(f"No word beside {name} says `{term}`, so that is assumed.")
        return scene

    def _clause(self, card: Phrase) -> range:
        words = self._hearing.words
        start = next((at for at in range(card.start, 0, -1) if words[at].pause), 0)
        end = next((at for at in range(card.end, len(words)) if words[at].pause), len(words))
        return range(start, end)

    def _for_verbs(self, scene: Scene) -> Scene:
        has = {term for line in scene.lines for term, _ in _terms(line)}
        quoted = " ".join(re.findall(r'"[^"]*"', " ".join(scene.notes)))
        needs = self._grammar.rules_like("_needs_")
        for at in self._told if scene.lines else ():
            terms = [term for term, words in needs.items() if not words.isdisjoint(self._words[at])]
            word = self._hearing.typed(at, at + 1)
            if terms and has.isdisjoint(terms) and word not in quoted and not self._is_denied(at):
                scene = scene.guessing(f'"{word}" has no `{terms[0]}` in these lines.')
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


def _terms(line: Declaration) -> Iterator[tuple[str, Sequence[str]]]:
    yield line.verb, line.objects
    yield from ((each.name, each.objects) for each in line.clauses)
    if line.verb in ("set", "see") and line.objects:  # What it states is a term too, as `life` is.
        yield from ((each, ()) for each in line.objects[0].split()[1:2])
