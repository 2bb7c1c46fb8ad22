"""Card text to abilities. An ability is understood whole, or it is manual."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import cast

from lark import Lark, Token, Tree
from lark.exceptions import LarkError, VisitError
from lark.visitors import CollapseAmbiguities

from . import vocabulary as v
from .meaning import Bearer, meaning
from .phrases import NotUnderstoodError
from .reading import Reading
from .wording import paragraphs, words

MOST_WORDS = 120
"""Longer than any printed paragraph. It bounds the parser's work on a homemade card."""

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
    abilities: tuple[v.Ability, ...] = ()
    unbound: tuple[v.Effect, ...] = ()
    for paragraph in paragraphs(text):
        try:
            added, script = abilities, unbound
            for ability in _read(paragraph, name):
                if isinstance(ability, v.OnResolve) and bearer in ("defense", "other"):
                    added, script = _continued(added, script + ability.effects, bearer)
                else:
                    added += meaning(ability, bearer, added)
            abilities, unbound = added, script
        except NotUnderstoodError:
            abilities += (_manual(paragraph),)
            if _replaces_earlier_text(paragraph):
                return tuple(_manual(each) for each in paragraphs(text))
    return abilities


def _continued(
    abilities: tuple[v.Ability, ...], script: tuple[v.Effect, ...], bearer: Bearer
) -> tuple[tuple[v.Ability, ...], tuple[v.Effect, ...]]:
    """What a card does on resolving is one script: a later paragraph can refer to an earlier."""
    others = tuple(each for each in abilities if not isinstance(each, v.OnResolve))
    bound = meaning(v.OnResolve(script), bearer, others)
    return others + bound, tuple(effect for effect in script if effect != v.GoAgain())


def _replaces_earlier_text(paragraph: str) -> bool:
    return "instead" in paragraph and "would" not in paragraph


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
    if len(tokens) > MOST_WORDS:
        return []
    text = " ".join(tokens)
    try:
        # The lexer would split an unknown word into known ones, as "a" and "x" in "ax".
        if tuple(_parser().lex(text)) != tokens:
            return []
        forest = _parser().parse(text)
    except LarkError:
        return []
    return list(_Alternatives().transform(forest))


class _Alternatives(CollapseAmbiguities):
    """Lark's own stumbles over the None that stands for an absent `[part]`."""

    def __default__(self, data: str, children: list[object], meta: object) -> object:
        padded = [[None] if child is None else child for child in children]
        return super().__default__(data, padded, meta)  # type: ignore[no-untyped-call]


def _manual(paragraph: str) -> v.Manual:
    """Keep what can be read of an activation, so that it is still timed and paid for."""
    found = _ACTIVATION.match(paragraph)
    if not found:
        return v.Manual(paragraph)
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
    return v.Manual(paragraph, use)
