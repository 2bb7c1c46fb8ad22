"""Answering "what happens if" with no recorded match, by playing the words out."""

import re
from contextlib import suppress
from dataclasses import dataclass

from tablejudge.judge.desk import declare, new_match
from tablejudge.judge.desk.inquiry import explain
from tablejudge.judge.desk.match import Match
from tablejudge.judge.kernel.aids.reference import NotFoundError, Reference, Rule
from tablejudge.judge.kernel.entry import WRONG, Entry, Kind, Outcome, Recorder, Role
from tablejudge.judge.kernel.errors import SetupError, UnreadableError
from tablejudge.judge.kernel.game import Working
from tablejudge.judge.kernel.redaction import Viewer
from tablejudge.judge.notation import header, lines
from tablejudge.judge.talk.reader import Staging, Talk

SCRIBE = Viewer(Recorder(Role.SCRIBE, "ask"))


@dataclass(frozen=True)
class Played:
    match: Match
    staging: Staging
    assumed: list[str]
    entries: list[Entry]

    @property
    def faults(self) -> int:
        return sum((e.verdict.outcome in WRONG) + 9 * (not e.applied) for e in self.entries)

    def working(self) -> list[Working]:
        """The last attack's numbers and each change to a total, with their terms."""
        found: list[Working] = []
        for question in self.staging.questions:
            with suppress(UnreadableError):
                answer, _ = explain.ask(self.match, question, SCRIBE.who, self.match.timeline.last)
                found += (e for e in answer.working if not e.entry or e.before is not None)
        return found

    def rules(self, reference: Reference) -> list[Rule]:
        """The rules behind each finding, then of the cards' keywords, then behind each step."""

        def cited(citation: str) -> Rule:
            try:
                return reference.rule(citation).rule
            except (NotFoundError, SetupError):
                return Rule(citation, "", "")

        found = [cited(e.rule) for entry in self.entries for e in entry.verdict.findings if e.rule]
        found += (rule for key in self.staging.cards for rule in reference.card(key, "").keywords)
        found += (cited(e.rule) for entry in self.entries for e in entry.steps if e.rule)
        return [*{each.citation: each for each in found}.values()]

    def match_file(self) -> str:
        done = (e.line.full for e in self.match.timeline.standing() if e.is_move and e.applied)
        return self.staging.header + "".join(f"{lines.write(each)}\n" for each in done if each)


def ask(talk: Talk, text: str) -> Played:
    """Play the words at the table that they fit best. Raises UnreadableError if they fit none."""
    best = min(map(_play, talk.stagings(text)), key=lambda each: each.faults)
    first = best.entries[0]
    if first.verdict.outcome is Outcome.UNREADABLE and not (
        first.line.said and first.line.said.choices
    ):
        raise UnreadableError(first.verdict.findings[0].message)
    if first.line.said and not (first.line.said.lines or first.line.said.choices):
        raise UnreadableError("That says no play.")
    return best


def _play(staging: Staging) -> Played:
    match, who = (
        Match.create(new_match.prepare(header.parse(staging.header, {})), SCRIBE.who),
        SCRIBE.who,
    )
    for line in staging.position:
        declare.declare(match, line, who)
    assumed, entry = [*staging.assumed], declare.declare(match, staging.talk, who)
    said = entry.line.said
    # Which variant of a card it is seldom changes how it interacts, so the first one will do.
    plain = {re.sub(r" \(\w+\)", "", " ".join(each)) for each in said.choices} if said else set()
    if said and len(plain) == 1 < len(said.choices):
        assumed.append("Where no colour was said, the first was taken.")
        entry = declare.declare(match, "1", who)
    if entry.applied:
        declare.declare(match, "resolve", who)
    since = match.timeline.entries[entry.number - 1 :]
    return Played(match, staging, assumed, [e for e in since if e.kind is not Kind.AMEND])
