"""Installing the rules, and printing them."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

from rich.text import Text

from tablejudge.judge.kernel.aids.reference import Passage, Rule, RulesFound
from tablejudge.judge.kernel.text import counted, listing

from ..reference import rulebook, rules_sources
from .terminal import console, printable, say


def update(files: Sequence[Path], url: str | None) -> None:
    if files:
        found = rules_sources.from_files(files, lambda warning: say(warning, stderr=True))
    else:
        found = rules_sources.from_url(url or rules_sources.URL)
    rulebook.install(found)
    for document, (source, rules) in found.items():
        say(f"Installed the {document.title} from {source}: {counted(len(rules), 'rule')}.")


def _heading(each: Rule) -> str:
    """A glossary entry's citation already ends in its title."""
    return each.citation if each.citation.endswith(each.title) else f"{each.citation} {each.title}"


def rule(each: Rule, text: str) -> None:
    """Print a rule's citation and heading, with the text indented below."""
    console().print(Text(printable(_heading(each)), "bold"))
    for line in text.splitlines():
        for row in Text(printable(line)).wrap(console(), min(console().width, 100) - 2):
            say(f"  {row.plain.rstrip()}")


def passage(found: Passage, as_json: bool) -> None:
    if as_json:
        print(json.dumps(asdict(found)))
        return
    if found.rule.place:
        say(found.rule.place)
    for each in filter(None, (found.parent, found.rule, *found.subrules)):
        is_listed = each.title and len(found.subrules) > 20 and each is not found.rule
        rule(each, "" if is_listed else each.text)
    if found.others:
        others = [_heading(each) for each in found.others]
        say(f"See also {listing(others, 'and')}.")


def results(found: RulesFound, as_json: bool) -> None:
    if not as_json and (found.partial or not found.rules):
        say("No rule has all those words." + " These have some." * found.partial)
    for each in found.rules:
        if as_json:
            print(json.dumps(asdict(each)))
        else:
            rule(each, each.excerpt)
