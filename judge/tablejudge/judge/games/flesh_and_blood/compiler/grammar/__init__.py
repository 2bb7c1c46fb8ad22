"""The grammar of card text. Each module adds its phrases to the one `GRAMMAR`."""

from . import (
    abilities,
    actions,
    amounts,
    conditions,
    events,
    grants,
    nouns,
    permissions,
    replacements,
    sentences,
)
from .shared import GRAMMAR

__all__ = [
    "GRAMMAR",
    "abilities",
    "actions",
    "amounts",
    "conditions",
    "events",
    "grants",
    "nouns",
    "permissions",
    "replacements",
    "sentences",
]
