"""Fetching the text of the rules: by download, or from files."""

from collections.abc import Callable, Sequence
from pathlib import Path

from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.text import decode_text

from ..cards import sources
from . import rules_text
from .rules_text import DOCUMENTS, Document, NotRulesError, Numbered

URL = "https://rules.fabtcg.com/txt/latest/"

Fetched = dict[Document, tuple[str, list[Numbered]]]
"""Each document's source and rules."""


def from_url(url: str) -> Fetched:
    """Download one document, or all three from a folder. If any fails, so does the whole."""
    is_file = url.casefold().endswith(".txt")
    found: Fetched = {}
    for each in [url] if is_file else [f"{url.rstrip('/')}/{e.file}" for e in DOCUMENTS]:
        _add(found, sources.download(each), each)
    return found


def from_files(paths: Sequence[Path], warn: Callable[[str], None]) -> Fetched:
    """A folder may hold other text files too. `warn` is told of each that is passed over."""
    found: Fetched = {}
    for path in paths:
        if not path.is_dir():
            _add(found, sources.read(path), path.name)
            continue
        before = len(found)
        for each in sorted(path.glob("[!.]*.[tT][xX][tT]")):
            try:
                _add(found, sources.read(each), each.name)
            except NotRulesError:
                warn(f"{each.name} is none of the three documents, and was passed over.")
        if len(found) == before:
            raise SetupError(f"{path} holds no rules. Give the folder of {DOCUMENTS[0].file}.")
    return found


def _add(found: Fetched, data: bytes, source: str) -> None:
    try:
        text = decode_text(data)
    except SetupError as error:
        raise NotRulesError(f"{source}: {error}") from None
    document, rules = rules_text.read(text, source)
    if document in found:
        both = f"{found[document][0]} and {source}"
        raise SetupError(f"{both} are both the {document.title}. Give one with --file.")
    found[document] = source, rules
