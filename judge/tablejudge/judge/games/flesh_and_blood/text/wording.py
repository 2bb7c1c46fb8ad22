"""Turning printed card text into the paragraphs and words that the grammar reads."""

import hashlib
import re
import tomllib
from functools import cache
from importlib.resources import files

_REMINDER = re.compile(r"\*\([^)]*\)\*")
_WORD = re.compile(r"\{\w\}|@\d+|[+-]\d+|\d+|[a-z]+(?:['-][a-z]+)*|\S")
_PROPER = r"[A-Z][\w'!:-]*(?: (?:(?:of|the|for|a|to|and|in) )*[A-Z][\w'!:-]*)*"
_NAME_LIST = rf"{_PROPER}(?:(?:,? and/or|,? or|,) {_PROPER})*"
_NAMED = re.compile(
    rf"(?<=If ){_NAME_LIST}(?= was the last attack)"
    rf"|(?<=named ){_NAME_LIST}"
    rf"|(?:(?<=reate a )|(?<=reate an )|(?<=reate \d )){_PROPER}(?=(?: aura)? token)"
)
_SPECIALIZATION = re.compile(rf"(?:Legendary )?{_NAME_LIST} Specialization")


def paragraphs(text: str) -> list[str]:
    """One an ability, without markup or reminders. A list stays with the line that opens it."""
    text = _REMINDER.sub("", text).replace("*", "")
    text = text.translate(str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014", "''\"\"--"))
    text = re.sub(r"\s*\n\s*- ", " • ", text)
    return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def fingerprint(paragraph: str) -> str:
    return hashlib.sha256(paragraph.encode()).hexdigest()[:16]


@cache
def _overrides() -> dict[str, str]:
    data = tomllib.loads(files(__package__).joinpath("overrides.toml").read_text("utf-8"))
    return {old: each["reads"] for each in data["override"] for old in each["wordings"]}


def words(paragraph: str, own_name: str) -> tuple[list[str], list[tuple[str, ...]]]:
    """The grammar's words, and the card names that each `@N` among them stands for."""
    text = _overrides().get(fingerprint(paragraph), paragraph)
    if _SPECIALIZATION.fullmatch(text):
        legendary = ["legendary", ","] if text.startswith("Legendary ") else []
        return [*legendary, "specialization"], []
    names: list[tuple[str, ...]] = []

    def set_aside(found: re.Match[str]) -> str:
        # A name may itself hold a comma or an "or", so the whole counts as one reading too.
        names.append(tuple(dict.fromkeys([found[0], *re.split(r",? (?:and/)?or |, ", found[0])])))
        return f"@{len(names) - 1}"

    text = _NAMED.sub(set_aside, text.replace("@", "?"))
    text = re.sub(rf"(?<!\w){re.escape(own_name)}(?!\w)", "this", text)
    text = re.sub(r'"([^"]*?)(\.?)"', r"«\1»\2", text)
    return _WORD.findall(text.lower().rstrip(". ")), names
