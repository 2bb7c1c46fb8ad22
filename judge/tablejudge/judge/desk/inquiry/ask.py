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
from tablejudge.judge.kernel.redaction import Viewer, redact_steps
from tablejudge.judge.notation import header, lines
from tablejudge.judge.talk.reader import Staging, Talk, Upshot

SCRIBE = Viewer(Recorder(Role.SCRIBE, "ask"))


@dataclass(frozen=True)
class Played:
    match: Match
    staging: Staging
    assumed: list[str]
    entries: list[Entry]
    upshot: Upshot

    @property
    def misfit(self) -> tuple[int, ...]:
        """The asker's own words come first if they play every card, even where that is illegal."""
        record = re.sub(r"; target [^;\n]*", "", self.match_file())
        missing = sum(each.partition(" (")[0] not in record for each in self.staging.cards)
        faults = sum(each.verdict.outcome in WRONG for each in self.entries)
        is_refused = not all(each.applied for each in self.entries)
        return is_refused, missing * (not is_refused), self.staging.is_invented, faults

    def answer(self) -> str:
        """What happened, in a sentence. It is "" if the words could not be played."""
        findings = [each for entry in self.entries for each in entry.verdict.findings]
        if wrong := next((each for each in findings if each.outcome is Outcome.ILLEGAL), None):
            return f"That is not allowed. {wrong.message}"
        if not (self.upshot.events and all(each.applied for each in self.entries)):
            return ""
        *first, last = self.upshot.events
        told = f"{', '.join(first)}, and {last}" if first else last
        unsure = f" That is not certain: {findings[0].message}" if findings else ""
        return f"{told[0].upper()}{told[1:]}.{unsure}"

    def working(self) -> list[Working]:
        """The last attack's numbers and each change to a total, with their terms."""
        found: list[Working] = []
        for question in self.upshot.questions:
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
    best = min((_play(talk, e) for e in talk.stagings(text)), key=lambda each: each.misfit)
    first = best.entries[0]
    if first.verdict.outcome is Outcome.UNREADABLE and not (
        first.line.said and first.line.said.choices
    ):
        raise UnreadableError(first.verdict.findings[0].message)
    if first.line.said and not (first.line.said.lines or first.line.said.choices):
        raise UnreadableError("That says no play.")
    return best


def _play(talk: Talk, staging: Staging) -> Played:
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
    entries, timeline = [e for e in since if e.kind is not Kind.AMEND], match.timeline
    steps = [s for e in entries for s in redact_steps(e, timeline.state_at(e.parent), SCRIBE)]
    told = [*(e.cause for e in steps), *(f.message for e in entries for f in e.verdict.findings)]
    matter = (hero for hero in staging.stand_ins if any(hero in each for each in told))
    assumed += (f"{each} stands in for a hero that was not named." for each in matter)
    t = match.referee.table(timeline.state, timeline.next, "", None)
    return Played(match, staging, assumed, entries, talk.upshot(t, steps))
