"""From the cards seen to the lines of play behind each total, and the question that parts them.

Every line of play is judged by the game itself, on a throwaway match. No stored match is read.
"""

import heapq
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from tablejudge.judge.desk import new_match
from tablejudge.judge.desk.inquiry.causes import changes_in
from tablejudge.judge.desk.inquiry.omissions import Allowance, Omission, Sums
from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel import landmarks
from tablejudge.judge.kernel.aids.recollection import OpenQuestion, Possibility, Reconstruction
from tablejudge.judge.kernel.entry import WRONG, Entry, Kind, Line, Outcome, Recorder, Role
from tablejudge.judge.kernel.errors import SetupError
from tablejudge.judge.kernel.game import Working
from tablejudge.judge.kernel.ids import FIRST_ENTRY, NO_ENTRY, EntryNumber
from tablejudge.judge.kernel.names import fold, nearest
from tablejudge.judge.kernel.text import listing
from tablejudge.judge.notation import header

MAX_LINES = 1200
"""How many lines one search may judge."""
MAX_TRIED = 300
"""How many ways of answering the open questions it may try."""
MAX_SUMS = 100_000
SHOWN = 3

_JUDGE = Recorder(Role.JUDGE)
_SURPRISE_OF_A_FAULT = 2
_FAR_BEHIND = 3
"""A line that is this much more surprising than the likeliest is not worth a judge's time."""


@dataclass(frozen=True)
class LineOfPlay:
    surprise: float
    answers: dict[str, Possibility]
    """By the text of each open question."""
    left_out: tuple[Omission, ...]
    sums: Sums
    doubts: tuple[str, ...]
    match_file: str

    @property
    def supposes(self) -> list[str]:
        return [each.statement for each in self.answers.values() if not each.usual]

    @cached_property
    def counting(self) -> dict[str, str]:
        """For each thing that could have been missed, the question and this line's answer."""
        missed = {each.what for each in self.left_out}
        return {
            f"Was {e.what} counted?": _counted(e.what, e.what not in missed)
            for e in self.sums.omissions
        }

    def answer(self, question: str) -> str:
        found = self.answers.get(question)
        return found.statement if found else self.counting.get(question, "")


@dataclass(frozen=True)
class WorkedBack:
    lines: dict[int, list[LineOfPlay]]
    """By total, the likeliest first."""
    question: str
    answers: dict[str, int]
    """Each answer to it, with the total that it points to."""
    complete: bool


def _counted(what: str, was: bool) -> str:
    return f"{what[0].upper()}{what[1:]} was {'counted' if was else 'left out'}"


def work_back(turn: Reconstruction, totals: Sequence[int], given: Sequence[str]) -> WorkedBack:
    player, sums = _Player(turn), Allowance(MAX_SUMS)
    settled = set(map(fold, given))
    open_answers = [_still_open(each, settled) for each in turn.questions]
    known = {each.statement for question in turn.questions for each in question.answers}
    of_counting = settled - set(map(fold, known))
    found: dict[int, list[LineOfPlay]] = {total: [] for total in totals}
    complete = True
    for tried, places in enumerate(_likeliest_first(turn.questions, open_answers)):
        if tried == MAX_TRIED or not player.allowance.lasted:
            complete = False
            break
        if not (right := player.play(places)):
            continue
        known |= {_counted(e.what, was) for e in right.sums.omissions for was in (True, False)}
        for left_out in ((), *right.sums.sets(1), *right.sums.sets(2, sums)):
            if (total := right.sums.totals(left_out)[-1]) in found:
                line = _with(right, left_out)
                if _agrees(line, of_counting):
                    found[total].append(line)
    for each in given:
        if fold(each) not in map(fold, known):
            near = [f'"{statement}"' for statement in nearest(each, sorted(known))]
            advice = f"Did you mean {listing(near)}?" if near else "Copy one that was offered."
            raise SetupError(f'"{each}" answers no question about these cards. {advice}')
    for lines in found.values():
        lines.sort(key=lambda each: each.surprise)
        lines[:] = [e for e in lines if e.surprise <= lines[0].surprise + _FAR_BEHIND]
    shown = {total: _distinct(lines) for total, lines in found.items()}
    return WorkedBack(shown, *_telling_question(found), complete and sums.lasted)


def _still_open(question: OpenQuestion, settled: set[str]) -> list[int]:
    """The places of its answers that are still possible, the likeliest first."""
    places = sorted(range(len(question.answers)), key=lambda n: question.answers[n].surprise)
    given = [n for n in places if fold(question.answers[n].statement) in settled]
    if len(given) > 1:
        raise SetupError(f'Two answers were given to "{question.text}" Give one.')
    return given or places


def _likeliest_first(
    questions: Sequence[OpenQuestion], options: Sequence[Sequence[int]]
) -> Iterator[list[int]]:
    """Every way to answer all the questions, in order of surprise, without listing them first."""
    heap = [(0.0, (0,) * len(options), 0)]
    while heap:
        surprise, ranks, first = heapq.heappop(heap)
        yield [places[rank] for places, rank in zip(options, ranks, strict=True)]
        # Only this question and later ones move on, so each combination is reached once.
        for n in range(first, len(ranks)):
            if len(pair := options[n][ranks[n] : ranks[n] + 2]) == 2:
                now, then = (questions[n].answers[place].surprise for place in pair)
                later = (*ranks[:n], ranks[n] + 1, *ranks[n + 1 :])
                heapq.heappush(heap, (round(surprise + then - now, 6), later, n))


class _Player:
    """Plays lines on one branching match, so that a shared beginning is judged only once."""

    def __init__(self, turn: Reconstruction) -> None:
        self.turn, self.allowance = turn, Allowance(MAX_LINES)
        self.match = Match.create(new_match.prepare(header.parse(turn.header, {})), _JUDGE)
        self._judged: dict[tuple[EntryNumber, str], Entry] = {}
        self._changes: dict[int, list[Working]] = {}

    def play(self, places: Sequence[int]) -> LineOfPlay | None:
        """The line as the rules count it, or None if it cannot be played at all."""
        lines, at, entries = self.turn.lines(places), FIRST_ENTRY, []
        for text in lines:
            if (at, text) not in self._judged:
                self._judged[at, text] = self._judge(text, at)
            entries.append(self._judged[at, text])
            at = entries[-1].number
            if not entries[-1].applied:
                return None
        changes = [change for each in entries for change in self._changes[each.number]]
        stated = next(n for n, each in reversed(list(enumerate(changes))) if each.before is None)
        marks = landmarks.of(self.match.referee.game)
        answers = {q.text: q.answers[n] for q, n in zip(self.turn.questions, places, strict=True)}
        faults = sum(each.verdict.outcome in WRONG for each in entries)
        findings = (found for each in entries for found in each.verdict.findings)
        return LineOfPlay(
            sum(each.surprise for each in answers.values()) + faults * _SURPRISE_OF_A_FAULT,
            answers,
            (),
            Sums(marks, changes[stated].value, changes[stated + 1 :]),
            tuple(dict.fromkeys(e.message for e in findings if e.outcome is not Outcome.LEGAL)),
            "\n".join((self.turn.header, *lines, "")),
        )

    def _judge(self, text: str, at: EntryNumber) -> Entry:
        match = self.match
        self.allowance.spend(1)
        said, verb = match.parse(text)
        # These entries' numbers mean nothing to the caller, so no effect is told of its own.
        decision = match.decide(said, _JUDGE, at, NO_ENTRY)
        kind = Kind.POSITION if verb.position else Kind.PLAY
        entry = match.record(kind, _JUDGE, Line(text), decision, parent=at)
        changes = changes_in(match, [entry], self.turn.subject, match.viewer(_JUDGE))
        self._changes[entry.number] = [each for each in changes if each.entry == entry.number]
        return entry


def _with(right: LineOfPlay, left_out: tuple[Omission, ...]) -> LineOfPlay:
    surprise = right.surprise + sum(each.surprise for each in left_out)
    return LineOfPlay(surprise, right.answers, left_out, right.sums, right.doubts, right.match_file)


def _agrees(line: LineOfPlay, settled: set[str]) -> bool:
    """Whether a line of play fits what the players have said was counted and was left out."""
    if not settled:
        return True
    counted = {fold(_counted(each.what, True)) for each in line.left_out}
    missed = {fold(_counted(each.what, False)) for each in line.left_out}
    return not counted & settled and all(e in missed for e in settled if e.endswith("leftout"))


def _distinct(lines: Sequence[LineOfPlay]) -> list[LineOfPlay]:
    """The likeliest few. Lines with the same sums and slips are one story, told once."""
    stories: dict[object, LineOfPlay] = {}
    for each in lines:
        sums = tuple((change.title, change.value) for change in each.sums.changes)
        stories.setdefault((sums, tuple(slip.what for slip in each.left_out)), each)
    return list(stories.values())[:SHOWN]


def _telling_question(found: dict[int, list[LineOfPlay]]) -> tuple[str, dict[str, int]]:
    """The question whose answer most often points to the right total.

    With one total, it is the question on which that total's lines are most evenly divided.
    """
    found = {total: lines for total, lines in found.items() if lines}
    every = [line for lines in found.values() for line in lines]
    best: tuple[float, str, dict[str, int]] = (0.05, "", {})
    for question in dict.fromkeys(text for e in every for text in (*e.answers, *e.counting)):
        shares = _shares(found, question)
        # A line in which the question does not arise gives no answer to go by.
        shares.pop("", None)
        likeliest = {answer: max(by_total.values()) for answer, by_total in shares.items()}
        points = {
            answer: max(shares[answer], key=shares[answer].__getitem__)
            for answer in sorted(shares, key=lambda each: -likeliest[each])
        }
        if len(found) > 1:
            worth = sum(likeliest.values()) - 1 if len(set(points.values())) > 1 else 0
        else:
            worth = sum(likeliest.values()) - max(likeliest.values(), default=0)
        if worth > best[0] + 1e-9:
            best = worth, question, points
    return best[1:]


def _shares(found: dict[int, list[LineOfPlay]], question: str) -> dict[str, dict[int, float]]:
    """For each answer and total, the share of that total's likelihood that has the answer."""
    shares: dict[str, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for total, lines in found.items():
        whole = sum(math.exp(-each.surprise) for each in lines)
        for each in lines:
            shares[each.answer(question)][total] += math.exp(-each.surprise) / whole
    return shares
