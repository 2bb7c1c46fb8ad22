"""Table talk that adds to an earlier line, or corrects it."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice, product
from typing import TYPE_CHECKING

from tablejudge.judge.desk import readings, verbs
from tablejudge.judge.desk.corrections import amend
from tablejudge.judge.desk.match import Match
from tablejudge.judge.desk.readings import Reading
from tablejudge.judge.kernel.declaration import JUDGE, UNNAMED, Clause, Declaration
from tablejudge.judge.kernel.entry import Entry, Kind, Recorder, Said
from tablejudge.judge.kernel.errors import UnreadableError
from tablejudge.judge.kernel.ids import EntryNumber
from tablejudge.judge.notation import lines
from tablejudge.judge.talk import words as english
from tablejudge.judge.talk.plays import IncompleteError

if TYPE_CHECKING:
    from tablejudge.judge.talk.reader import Change

_MOST_WORDS, _MOST_LINES = 30, 60
_JOINT = re.compile(r",? and (?=the |there |he |she |they |it |his |her )|[.;] (?=\w)")


def continuing(match: Match, text: str, who: Recorder, error: IncompleteError) -> Reading:
    """Words such as "pitching a blue" amend the breath before, or wait for the next one."""
    timeline = match.timeline
    moves = [e for e in timeline.lineage(timeline.last) if e.is_move and e.line.full][:20]
    breath = _last_breath(moves) if moves and not who.seat else []
    if breath and breath[0].kind is Kind.PLAY:
        first = breath[0].line
        words = first.said.words if first.said else lines.split_label(first.typed)[1]
        try:
            old, new = (
                readings.fitting(match, each, match.viewer(who), breath[0].parent, False)
                for each in (words, f"{words.rstrip('.')}, {text}")
            )
        except UnreadableError:
            pass
        else:
            # A pitch that the last play did not need is for the next. One that falls short is not.
            unseen = any(UNNAMED in each.clause("pitch") for each in old[0].lines)
            fits = unseen or new[0].faults <= old[0].faults or "pitch" not in text.casefold()
            changes = [_change(breath, old[0].lines, each.lines) for each in new]
            if fits and all(changes) and not new[0].doubts:
                if len(changes) == 1:
                    return Reading(Said(text, (changes[0],), new[0].notes), fits=True)
                choices = tuple((each,) for each in changes[: readings.MAX_CHOICES])
                return Reading(
                    Said(text, choices=choices), readings.unreadable(readings.offer(choices, ()))
                )
    if not error.may_wait:
        raise error
    return Reading(Said(text, notes=("That is kept for the play that you say next.",), waits=True))


def _last_breath(moves: list[Entry]) -> list[Entry]:
    """The entries of the latest breath, oldest first, from moves that are newest first."""
    count = next(
        (n for n, e in enumerate(moves, 1) if not (e.line.said and e.line.said.follows)), 0
    )
    return moves[:count][::-1]


def _change(breath: list[Entry], old: Sequence[Declaration], new: Sequence[Declaration]) -> str:
    """The one amend or insert that turns the old lines into the new, or ""."""
    for place, entry in enumerate(breath if len(breath) == len(old) else ()):
        for verb, rest in ((verbs.AMEND, old[place + 1 :]), (verbs.INSERT, old[place:])):
            if old != new and (old[:place], rest) == (new[:place], new[place + 1 :]):
                return _written(verb.name, entry.number, new[place])
    return ""


def _written(verb: str, entry: EntryNumber | str, said: Declaration | None) -> str:
    nested = (Clause(lines.NESTED, (lines.write(said),)),) if said else ()
    return lines.write(Declaration(JUDGE, verb, (str(entry),), nested))


def correcting(match: Match, who: Recorder, plain: Reading) -> Reading | None:
    """Offers the corrections that some words may mean, in place of their plain reading."""
    text = plain.said.words
    said = [each.text for each in english.split(text)]
    if who.seat or match.timeline.setup.dealt or len(said) > _MOST_WORDS:
        return None
    if plain.looked:  # What is offered, and whether anything is, must turn on no hidden card.
        plain = Reading(Said(text))
        with suppress(UnreadableError):
            plain = readings.read(match, text, match.viewer(who), match.timeline.last, False)
    told = plain.said.lines
    is_cued = "not" in said or not english.CORRECTING.isdisjoint(said)
    is_cued |= any(each.startswith(f"{JUDGE} {verbs.AMEND.name} ") for each in told)
    if plain.fits and (_is_a_story(told) or not is_cued):
        return None
    if (ways := _ways(match, text, who)) is None:
        if told or plain.said.choices:
            return None
        raise UnreadableError("That sounds like several corrections. Say one at a time.")
    if not any(ways):
        return Reading(Said(text, notes=("The record already has that.",))) if ways else None
    choices = [*islice(product(*filter(None, ways)), readings.MAX_CHOICES - 1)]
    if choices == [told]:
        return None
    # The words may be about the present after all, unless they say otherwise or retell an attack.
    if told and (not is_cued or all(e.startswith("see ") and " link " not in e for e in told)):
        choices.append(told)
    elif not is_cued:
        choices += filter(_is_a_story, plain.said.choices)
    del choices[readings.MAX_CHOICES :]
    message = readings.offer(choices, ("That sounds like a correction.",))
    return Reading(Said(text, choices=tuple(choices)), readings.unreadable(message))


def _is_a_story(told: Sequence[str]) -> bool:
    return sum(not each.startswith(("see ", "resolve")) for each in told) > 1


def _ways(match: Match, text: str, who: Recorder) -> list[list[str]] | None:
    """For each correction in the words, the lines that it may mean and that change something.

    None if only some of the words are a correction.
    """
    viewer, timeline = match.viewer(who), match.timeline
    past = [*filter(None, islice(amend.open_lines(match, timeline.last, who), _MOST_LINES))][::-1]

    def retell(entry: EntryNumber, words: str) -> list[Declaration]:
        try:
            found = readings.fitting(match, words, viewer, timeline[entry].parent, False)
        except UnreadableError:
            return []
        return [each.lines[0] for each in found if len(each.lines) == 1 and not each.doubts]

    def changes(words: str) -> list["Change"]:
        try:
            return readings.changes(match, words, viewer, past, retell)
        except UnreadableError:
            return []

    first, *others = [each for each in _JOINT.split(text) if len(each.split()) > 2] or [text]
    parts = [changes(first), *(changes(f"actually {each}") for each in others)] if others else []
    whole = changes(text)
    if not any(parts) or (whole and not all(parts) and whole not in parts):
        parts = [whole] * bool(whole)
    elif not all(parts) or len({each[0].entry for each in parts}) < len(parts):
        return None
    return [
        [_written(*e) for e in each if e.verb != "amend" or (e.entry, e.said) not in past]
        for each in parts
    ]
