"""Card text to abilities. An ability is understood whole, or it is manual."""

import re
from contextlib import suppress
from functools import cache, lru_cache
from importlib.resources import files
from math import prod
from typing import cast

from lark import Lark, Token, Tree
from lark.exceptions import LarkError, VisitError
from lark.visitors import CollapseAmbiguities

from . import vocabulary as v
from .meaning import Bearer, meaning
from .phrases import NotUnderstoodError
from .reading import Reading
from .wording import paragraphs, words

# More than any printed card that the grammar reads. They bound the work on a homemade one.
MOST_LETTERS = 1200
MOST_WORDS = 80
MOST_TREES = 32

_HUGE = re.compile(r"[+-]?\d{3,}")
_GO_AGAIN = v.OnResolve((v.GoAgain(),))

# After a colon or a bullet, it would belong to that ability or mode.
_CLOSING_GO_AGAIN = re.compile(r'([^:•]*\."?) Go again\.?')
_ACTIVATION = re.compile(
    r"(?P<once>once per turn )?(?:\w+ (?:times )?per turn )?"
    r"(?P<timing>action|instant|attack reaction|defense reaction) - (?P<costs>[^:]*):(?P<body>.*)",
    re.IGNORECASE,
)


@cache
def _parser() -> Lark:
    grammar = files(__package__).joinpath("grammar.lark").read_text("utf-8")
    return Lark(grammar, lexer="basic", ambiguity="explicit")


def compile_text(text: str, name: str, bearer: Bearer) -> tuple[v.Ability, ...]:
    if len(text) > MOST_LETTERS:
        return (v.Manual(" ".join(text.split())),)
    abilities: tuple[v.Ability, ...] = ()
    unbound: tuple[v.Effect, ...] = ()
    interrupted = False
    for paragraph in paragraphs(text):
        try:
            added, script = abilities, unbound
            for ability in _read(paragraph, name):
                if isinstance(ability, v.OnResolve) and bearer in ("defense", "other"):
                    if interrupted:
                        # It must stand alone, or its "it" would skip the manual paragraph.
                        meaning(ability, bearer, added)
                    added, script = _continued(added, script + ability.effects, bearer)
                else:
                    added += meaning(ability, bearer, added)
            abilities, unbound = added, script
        except NotUnderstoodError:
            if _governs_other_text(paragraph):
                return tuple(a for each in paragraphs(text) for a in _keywords(each, name, bearer))
            abilities += _manual(paragraph, bearer)
            interrupted = True
    return abilities


def _continued(
    abilities: tuple[v.Ability, ...], script: tuple[v.Effect, ...], bearer: Bearer
) -> tuple[tuple[v.Ability, ...], tuple[v.Effect, ...]]:
    """What a card does on resolving is one script: a later paragraph can refer to an earlier."""
    others = tuple(each for each in abilities if not isinstance(each, v.OnResolve))
    bound = meaning(v.OnResolve(script), bearer, others)
    return others + bound, tuple(effect for effect in script if effect != v.GoAgain())


def _governs_other_text(paragraph: str) -> bool:
    """Whether it decides if the card's other paragraphs apply at all."""
    replaces = "instead" in paragraph.lower() and "would" not in paragraph
    opens_list = paragraph.endswith((";", ":"))
    # The halves of a split card, and a card that starts face down.
    return paragraph in ("//", "Cloaked") or (
        (replaces or opens_list) and not _ACTIVATION.match(paragraph)
    )


def _keywords(paragraph: str, name: str, bearer: Bearer) -> tuple[v.Ability, ...]:
    """A paragraph of keywords keeps its meaning. Any other is left manual."""
    with suppress(NotUnderstoodError):
        read = _read(paragraph, name)
        if all(isinstance(each, v.Keyword) or each == _GO_AGAIN for each in read):
            return tuple(each for ability in read for each in meaning(ability, bearer))
    return _manual(paragraph, bearer)


def _read(paragraph: str, name: str) -> tuple[v.Ability, ...]:
    tokens, names = words(paragraph, name)
    readings = set()
    for tree in _trees(tuple(tokens)):
        try:
            readings.add(Reading(names).transform(tree))
        except VisitError as error:
            if not isinstance(error.orig_exc, NotUnderstoodError):
                raise
    if len(readings) != 1:
        raise NotUnderstoodError
    return readings.pop()


@lru_cache(maxsize=8192)
def _trees(tokens: tuple[str, ...]) -> list[Tree[Token]]:
    if len(tokens) > MOST_WORDS or any(map(_HUGE.fullmatch, tokens)):
        return []
    text = " ".join(tokens)
    try:
        # The lexer would split an unknown word into known ones, as "a" and "x" in "ax".
        if tuple(_parser().lex(text)) != tokens:
            return []
        forest = _parser().parse(text)
    except LarkError:
        return []
    return list(_Alternatives().transform(forest)) if _count(forest) <= MOST_TREES else []


def _count(forest: Tree[Token]) -> int:
    """How many trees a forest holds. Ambiguities multiply, so count before unfolding them."""
    counts: dict[int, int] = {}
    for tree in forest.iter_subtrees():
        below = [counts.get(id(child), 1) for child in tree.children]
        counts[id(tree)] = sum(below) if tree.data == "_ambig" else prod(below)
    return counts[id(forest)]


class _Alternatives(CollapseAmbiguities):
    """Lark's own stumbles over the None that stands for an absent `[part]`."""

    def __default__(self, data: str, children: list[object], meta: object) -> object:
        padded = [[None] if child is None else child for child in children]
        return super().__default__(data, padded, meta)  # type: ignore[no-untyped-call]


def _manual(paragraph: str, bearer: Bearer) -> tuple[v.Ability, ...]:
    """Keep a closing go again, and enough of an activation for it to be timed and paid for."""
    found = _ACTIVATION.match(paragraph)
    if not found:
        closing = _CLOSING_GO_AGAIN.fullmatch(paragraph)
        if closing and bearer in ("attack", "aura", "other"):
            return v.Manual(closing[1]), v.Keyword("go again")
        return (v.Manual(paragraph),)
    sentences = [each.strip() for each in found["body"].lower().split(".")]
    costs = [each.strip() for each in found["costs"].lower().split(",")]
    paid: list[v.Effect] = [v.Pay(sum(c.count("{r}") for c in costs if not c.replace("{r}", "")))]
    if "destroy this" in costs:
        paid.append(v.Send("this", "destroy"))
    use = v.Activated(
        cast("v.Timing", found["timing"].lower()),
        tuple(paid),
        (v.GoAgain(),) if "go again" in sentences else (),
        once=bool(found["once"]),
        attack=sentences[0] == "attack",
    )
    return (v.Manual(paragraph, use),)
